"""The data card: what a corpus holds, who labelled it, and how well."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from importlib.metadata import version
from pathlib import Path

from ethogram.analyze.export.corpus import Corpus
from ethogram.core.atomic import replacing
from ethogram.core.records import About

_LISTED = 50
_AGREEMENT = {
    "labeller": "Labeller",
    "language": "Language",
    "behaviour": "Act or behaviour",
    "n": "Turns",
    "positives": "Positives",
    "precision": "Precision",
    "recall": "Recall",
    "kappa": "κ",
    "kappa_low": "κ low",
    "kappa_high": "κ high",
}


def card_of(path: Path) -> Path:
    return path.with_name(f"{path.name}.card.md")


def write_card(corpus: Corpus, path: Path, notes: Sequence[str]) -> Path:
    """Call it once the corpus is written, and so counted."""
    card = card_of(path)
    sections = {
        f"# Data card: {_text(path.name)}": _summary(corpus, notes),
        "## Sources": _sources(corpus),
        "## Counts": _counts(corpus),
        "## Codebook": _codebook(corpus),
        "## Labellers": _labellers(corpus),
        "## Measured agreement": _agreement(corpus),
    }
    text = "\n\n".join(part for title, parts in sections.items() for part in (title, *parts))
    with replacing(card) as draft:
        draft.write_text(f"{text}\n", encoding="utf-8", errors="replace")
    return card


def _text(value: object) -> str:
    """Users' names and definitions stay text where the card is rendered."""
    if isinstance(value, float):
        return "" if value != value else f"{value:.2f}"
    flat = re.sub(r"[\s\x00-\x1f]+", " ", "" if value is None else str(value))
    return re.sub(r"([\\`*|\[\]])", r"\\\1", flat).replace("<", "&lt;")


def _table(columns: Iterable[str], rows: Iterable[Iterable[object]]) -> str:
    header = list(columns)
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join(f"| {' | '.join(map(_text, line))} |" for line in lines)


def _top(title: str, unit: str, counts: Counter[str]) -> Iterator[str]:
    rows = [(name, n) for name, n in counts.most_common() if name]
    if rest := rows[_LISTED:]:
        rows[_LISTED:] = [(f"{len(rest):,} more", sum(n for _, n in rest))]
    if rows:
        yield _table((title, unit), rows)


def _summary(corpus: Corpus, notes: Sequence[str]) -> Iterator[str]:
    yield f"Written by ethogram {version('ethogram')}."
    if about := corpus.store.document("about", About):
        yield from map(_text, about.notice.values())
    for name, wanted in corpus.filters._asdict().items():
        if wanted:
            yield f"Only these {name} are kept and counted: {_text(', '.join(wanted))}."
    yield from map(_text, notes)


def _sources(corpus: Corpus) -> Iterator[str]:
    counts = corpus.counts
    files = Counter({name or "collected by ethogram": n for name, n in counts.sources.items()})
    yield from _top("Source", "Transcripts", files)
    yield from _top("Task", "Transcripts", counts.tasks)
    yield from _top("Model", "Turns", counts.models)
    yield "Questions and transcripts keep the licences of their sources."


def _counts(corpus: Corpus) -> Iterator[str]:
    counts = corpus.counts
    yield f"{counts.conditions.total():,} transcripts and {counts.kinds.total():,} turns."
    rows = (
        (name, n, *(counts.outcomes[name, outcome] for outcome in (True, False, None)))
        for name, n in counts.conditions.items()
    )
    yield _table(("Condition", "Transcripts", "Correct", "Wrong", "Unknown"), rows)
    yield from _top("Kind of turn", "Turns", counts.kinds)
    yield "Only `speech` is labelled. An empty or missing label is unknown, not absent."


def _codebook(corpus: Corpus) -> Iterator[str]:
    book, values = corpus.codebook, corpus.counts.values
    meanings = {name: act.definition for name, act in book.acts.items()}
    meanings |= {name: f"Any of: {', '.join(b.acts)}." for name, b in book.behaviours.items()}
    yield f"Version {_text(book.version)}."
    rows = (
        (name, meaning, values[name, True], values[name, True] + values[name, False])
        for name, meaning in meanings.items()
    )
    yield _table(("Act or behaviour", "Definition", "Turns that show it", "Turns labelled"), rows)


def _labellers(corpus: Corpus) -> Iterator[str]:
    if not corpus.labellers:
        yield "None: the corpus is not labelled yet."
        return
    final = corpus.counts.labellers
    rows = ((by.name, by.kind, by.version, by.model, final[by.name]) for by in corpus.labellers)
    yield _table(("Labeller", "Kind", "Version", "Model", "Turns whose final label it gave"), rows)
    yield (
        "Final labels are a machine's: the judge's where it answered, else the trained model's, "
        "else the built-in labeller's. Reference labels only score these."
    )


def _agreement(corpus: Corpus) -> Iterator[str]:
    if any(labeller.kind == "reference" for labeller in corpus.labellers):
        from ethogram.analyze.validation.scoring import score_labellers

        scores = score_labellers(corpus.store)
        if not scores.empty:
            yield "Cohen's κ against the reference labels, over the whole study, with 95% limits."
            cells = scores[list(_AGREEMENT)].astype(object)
            yield _table(_AGREEMENT.values(), cells.where(cells.notna(), None).to_numpy())
            return
    yield (
        "No agreement was measured on this study, so how accurate its labels are is not known. "
        "`ethogram sample` and `ethogram validate` measure it."
    )
