import re
import tomllib

from ethogram.analyze.estimators.estimates import Reason
from ethogram.core.files import DATA

EN, ZH = (tomllib.loads((DATA / f"report/{name}.toml").read_text("utf-8")) for name in ("en", "zh"))


def test_both_languages_have_the_same_sentences_with_the_same_fields():
    def fields(texts):
        return {
            (group, key): set(re.findall(r"\{(\w+)", text))
            for group in texts.keys() - {"term", "reason", "column"}
            for key, text in texts[group].items()
        }

    assert fields(ZH) == fields(EN)


def test_chinese_has_every_term_and_reason():
    assert EN["term"].keys() <= ZH["term"].keys()
    assert set(ZH["reason"]) == {reason.name.lower() for reason in Reason}
