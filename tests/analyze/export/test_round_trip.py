"""Whatever a study holds comes back from its export."""

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import ethogram
from ethogram.core import records as r
from ethogram.core.codebook import Act, Behaviour, Codebook, study_codebook
from ethogram.core.store import open_store

TEXT = st.text(max_size=8) | st.sampled_from(
    ["=1+1", "None", "007", "user", "甲\r\n\u2028\x1b", ""]
)
NUMBER = st.floats(allow_nan=False, allow_infinity=False)
VALUES = st.dictionaries(TEXT, st.none() | st.booleans() | NUMBER | st.lists(TEXT), max_size=2)
BOOK = Codebook(
    name="mine",
    acts={"joke": Act(definition="Jokes.", cues=["哈哈"]), "text": Act(definition="Writes.")},
    behaviours={"play": Behaviour(acts=["joke"])},
)
LABELLERS = [
    r.Labeller(name=f"{kind}:{n}", kind=kind, version=f"v{n}", codebook=BOOK.version, model="m")
    for n, kind in enumerate(["builtin", "judge", "judge", "reference"])
]


def every_field(record, **chosen):
    """So that a field added later is covered without a change here."""
    inferred = {
        name: st.from_type(f.annotation)
        for name, f in record.model_fields.items()
        if name not in chosen
    }
    return st.builds(record, **inferred, **chosen)


@st.composite
def transcripts(draw, name):
    turns = [
        draw(
            every_field(
                r.Turn,
                speaker=TEXT,
                text=TEXT,
                sees=st.none() | st.permutations(range(at)),
                confidence=st.none() | NUMBER,
                settings=VALUES,
            )
        )
        for at in range(draw(st.integers(0, 3)))
    ]
    ruling = every_field(r.Ruling, confidence=NUMBER)
    return draw(
        every_field(
            r.Transcript,
            id=st.just(name),
            item=every_field(r.Item, id=TEXT, gold=st.none() | TEXT, tags=VALUES),
            condition=st.sampled_from(["a", "团队", ""]),
            turns=st.just(turns),
            repeat=st.integers(0, 3),
            debate=st.none() | every_field(r.Debate, rulings=st.lists(ruling, max_size=1)),
            fork=st.none() | every_field(r.Fork),
            source=st.just("log.json"),
        )
    )


def labels(transcript, turn):
    return every_field(
        r.Label,
        transcript=st.just(transcript.id),
        turn=st.just(turn),
        values=st.dictionaries(st.sampled_from(BOOK.columns), st.booleans()),
        evidence=st.sampled_from([{}, {"joke": [(0, 1), (1, 2)]}]),
        confidence=st.dictionaries(st.just("joke"), st.floats(0, 1)),
    )


def contents(folder):
    with open_store(folder) as store:
        book = study_codebook(store)
        labellers = store.labellers(book.version)
        documents = store.document("sample", r.Sample), store.document("about", r.About)
        return book, labellers, store.conditions(), documents, list(store.labelled(labellers))


@settings(max_examples=20, suppress_health_check=[HealthCheck.too_slow])
@given(st.data(), st.lists(TEXT, min_size=1, max_size=3, unique=True))
def test_json_lines_loses_nothing(tmp_path_factory, data, names):
    root = tmp_path_factory.mktemp("trip")
    made = [data.draw(transcripts(name)) for name in names]
    with open_store(root / "a", create=True) as store:
        store.put_transcripts(made)
        store.put_conditions(
            [r.Condition(name="团队", against=["a"], factors={"t": 1.0, "r": True})]
        )
        store.put_document("codebook", BOOK)
        store.put_document("sample", r.Sample(chances={names[0]: 0.25}))
        store.put_document("about", r.About(notice={"en": "Scripted."}))
        for labeller in LABELLERS:
            drawn = (data.draw(labels(t, at)) for t in made for at in range(len(t.turns))[::2])
            store.put_labels(labeller, list(drawn))
    ethogram.Study(root / "a").export(root / "a.jsonl")
    again = ethogram.Study(root / "b")
    assert again.import_logs(root / "a.jsonl").problems == []
    again.import_logs(root / "a.jsonl")
    assert contents(root / "b") == contents(root / "a")
    again.export(root / "b.jsonl")
    assert (root / "b.jsonl").read_bytes() == (root / "a.jsonl").read_bytes()
