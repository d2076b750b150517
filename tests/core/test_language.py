import pytest

from ethogram.core.language import language_of


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("答案是18。", "zh"),
        ("請重新思考", "zh"),
        ("这题的 key point 是 unit price。", "zh"),
        ("运行这段：\n```python\nfor name in list_of_names: print(name, end=comma)\n```", "zh"),
        (r"得 \frac{1}{2} \times \text{x}", "zh"),
        ("The character 水 means water.", "en"),
        ("18", "en"),
        ("", "en"),
        ("🙂 é", "en"),
    ],
)
def test_language_is_that_of_the_prose(text, language):
    assert language_of(text) == language
