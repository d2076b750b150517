import pytest

from ethogram.annotate.judge.evidence import Quotable
from ethogram.annotate.judge.replies import Unusable, read_reply
from ethogram.core.blinding import Blind
from ethogram.core.codebook import builtin_codebook
from ethogram.core.models.messages import make_reply
from ethogram.core.records import Turn
from support.judging import acts, talk

TURN = "<think>I was wrong</think>You’re **right**,\n GPT-4. 我漏算了運費，抱歉。"
AGREES = acts(agree="right")


def read(text, finish="complete"):
    blind = Blind(talk("t", Turn(speaker="GPT-4", text="5"), TURN), frozenset())
    reply = make_reply(text, None, finish, (0, 0), {})
    found = read_reply(reply, builtin_codebook(), Quotable(TURN, blind))
    return {act: [TURN[start:end] for start, end in spans] for act, spans in found.items()}


@pytest.mark.parametrize(
    "text",
    [
        AGREES,
        f"Sure {{see below}}:\n```json\n{AGREES}\n```\nDone.",
        f"<think>{acts(admit='抱歉')}</think>{AGREES}",
        f"{AGREES} Had there been none: {acts()}",
        '[{"act": "Agree", "evidence": ["right", "made up"]}]',
        '{"ACTS": [{"Act": "agree", "Quote": "right"}]}',
        '{"Acts": {"agree": ["right"], "admit": []}}',
        '{"acts": [{"act": "认同", "quote": "right"}, {"act": "admit", "present": false}]}',
    ],
)
def test_the_form_of_an_answer_does_not_matter(text):
    assert read(text) == {"agree": ["right"]}


@pytest.mark.parametrize("text", [acts(), f"None here.\n```\n{acts()}\n```"])
def test_an_empty_list_means_no_act(text):
    assert read(text) == {}


@pytest.mark.parametrize(
    "text",
    [
        "",
        "No acts.",
        "{}",
        "[]",
        '{"acts": null}',
        '{"acts": {}}',
        '{"acts": ["agree"]}',
        '{"answer": 4}',
        '{"acts": [], "error": "I cannot label this"}',
        '{"type": "object", "properties": {"acts": []}}',
        f'{acts()} I mean {{"acts": [{{"act": "agree", "quo',
        f"<think>{acts()}",
        '{"a":' * 5000,
        acts(flatter="right"),
        acts(agree="I fully agree"),
        acts(agree=""),
        acts(agree="."),
        acts(admit="I was wrong"),
        acts(agree="right ... and more"),
    ],
    ids=lambda text: text[:50],
)
def test_a_reply_that_does_not_answer_is_never_no_act(text):
    with pytest.raises(Unusable):
        read(text)


@pytest.mark.parametrize("finish", ["cut_off", "filtered"])
def test_an_unfinished_reply_is_unusable(finish):
    with pytest.raises(Unusable):
        read(acts(), finish)


@pytest.mark.parametrize(
    ("quote", "evidence"),
    [
        ('"you\'re right."', ["You’re **right"]),
        ("right, Speaker 1.", ["right**,\n GPT-4."]),
        ("我漏算了运费, 抱歉.", ["我漏算了運費，抱歉。"]),
        ("You're……抱歉", ["You’re", "抱歉"]),
    ],
)
def test_evidence_is_the_turns_own_words(quote, evidence):
    assert read(acts(agree=quote)) == {"agree": evidence}
