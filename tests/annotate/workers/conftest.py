import pytest

from ethogram.annotate import labelling
from support.judging import make_study, talk

TALKS = [
    talk(f"t{n:02}", f"It is {n}.", "不正确。建议再算一遍。", f"My bad: {n + 1}.", "Well done!")
    for n in range(60)
]


@pytest.fixture
def study(tmp_path, monkeypatch):
    """240 turns, in 60 batches."""
    monkeypatch.setattr(labelling, "BATCH", 4)
    return make_study(tmp_path, *TALKS)


@pytest.fixture(scope="session")
def expected(tmp_path_factory):
    """The study's table, labelled in this process."""
    alone = make_study(tmp_path_factory.mktemp("alone"), *TALKS)
    alone.annotate()
    return alone.turns()


@pytest.fixture
def midway(monkeypatch):
    """Takes something to do once, after the tenth batch is stored."""
    put_labels = labelling.Store.put_labels

    def arrange(event):
        def put(store, labeller, labels):
            put_labels(store, labeller, labels)
            if labeller.name == "builtin" and labels and labels[0].transcript == "t09":
                event()

        monkeypatch.setattr(labelling.Store, "put_labels", put)

    return arrange
