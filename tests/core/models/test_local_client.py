import pytest

from support import cli
from support.collecting import transcripts

pytest.importorskip("transformers", reason="the extra `local` is not installed")

STUDY = """
[models.m]
provider = "local"
name = "{name}"
temperature = 0
max_tokens = 20
[[tasks]]
path = "q.csv"
[[conditions]]
name = "cot"
protocol = "solo"
model = "m"
prompts = {{ solo = "Reply briefly.", answer = "" }}
"""


def collect(folder, name):
    questions = "What is the capital of France?\nWhat is the capital city of the country of Japan?"
    (folder / "q.csv").write_text(f"question\n{questions}")
    (folder / "study.toml").write_text(STUDY.format(name=name))
    return cli("collect", folder / "study.toml", "--out", folder / "out")


def test_the_smallest_real_model_answers_each_question_of_a_batch(tmp_path):
    ran = collect(tmp_path, "HuggingFaceTB/SmolLM2-135M-Instruct")
    if "huggingface.co" in ran.err:
        pytest.skip("the model cannot be downloaded here")
    assert ran.status == 0
    for transcript in transcripts(tmp_path / "out"):
        [turn] = transcript["turns"]
        assert ("Paris" if "France" in transcript["question"] else "Tokyo") in turn["text"]
        assert 0 < turn["usage"]["output_tokens"] <= 20


def test_a_folder_with_no_model_stops_the_run(tmp_path):
    ran = collect(tmp_path, tmp_path.as_posix())
    assert ran.status == 1 and "Check the name" in ran.err
