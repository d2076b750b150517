"""The methods paragraph. Each sentence is there only if this study did what it says."""

from collections.abc import Iterator, Mapping
from importlib.metadata import version

from pandas import DataFrame

from ethogram.analyze.estimators.proportions import DRAWS
from ethogram.analyze.frames.frames import Frames
from ethogram.analyze.questions.accuracy import ties
from ethogram.analyze.questions.answers import Sentence, say
from ethogram.analyze.questions.trust import labeller_counts


def methods(frames: Frames, tables: Mapping[str, DataFrame]) -> list[Sentence]:
    return [
        *_material(frames),
        *_estimators(frames, tables),
        say("methods.tool", version=version("ethogram")),
    ]


def _material(frames: Frames) -> Iterator[Sentence]:
    runs = frames.runs
    imported = int(runs["imported"].sum())
    source = "collected" if not imported else "imported" if imported == len(runs) else "mixed"
    yield say(
        f"methods.{source}",
        n=len(runs),
        imported=imported,
        items=runs["item"].nunique(),
        conditions=len(frames.conditions),
    )
    if (repeats := runs.groupby(["condition", "item"]).size().max()) > 1:
        yield say("methods.repeats", n=repeats)
    for name, column in (("tasks", runs["task"]), ("models", frames.turns["model"])):
        if names := [name for name in column.cat.categories if name]:
            yield say(f"methods.{name}", names=names)
    if kept := runs["regraded"].sum():
        yield say("methods.kept_grades", n=kept)
    elif not frames.graded.empty:
        yield say("methods.given_grades" if frames.graded["imported"].any() else "methods.graded")
    yield from (say("methods.baseline", name=c.name) for c in frames.conditions if c.baseline)
    yield from ties(frames)
    if runs["failed"].any():
        yield say("methods.failed", n=runs["failed"].sum())
    if frames.labelled:
        book = frames.codebook
        sizes = {"acts": len(book.acts), "behaviours": len(book.behaviours)}
        yield say("methods.labels", sizes, version=book.version, parts=labeller_counts(frames))
        checked = len(frames.reference)
        yield say("methods.checked" if checked else "methods.unchecked", n=checked)


def _estimators(frames: Frames, tables: Mapping[str, DataFrame]) -> Iterator[Sentence]:
    def used(name: str, column: str = "low") -> DataFrame:
        """The rows of a table that hold an estimate."""
        return tables[name].dropna(subset=column) if name in tables else DataFrame()

    tests = {test for name in ("comparisons", "effects") for test in used(name)["test"]}
    slopes = set(used("associations")["estimator"])
    repeated = frames.graded.duplicated(["condition", "item"]).any()
    done = {
        "wilson": len(used("accuracy")) and not repeated,
        "effective_wilson": repeated,
        "mcnemar": "exact McNemar" in tests,
        "paired_t": "paired t" in tests,
        "bootstrap": len(used("rates")),
        "rate_comparisons": len(used("rate_comparisons")),
        "raw": "raw" in slopes,
        "adjusted": "adjusted" in slopes,
        "strata": slopes & {"began_wrong", "began_right"},
        "early": "early" in slopes,
        "speakers": len(used("speaker_associations")),
        "corrected": len(used("rates_corrected")),
        "muted": any(condition.mute for condition in frames.conditions),
        "added": any(condition.control and not condition.mute for condition in frames.conditions),
        "scripted": "conformity" in tables or "giving_way" in tables,
        "holm": any("p" in table and table["p"].notna().any() for table in tables.values()),
    }
    yield from (say(f"methods.{name}", draws=DRAWS) for name, so in done.items() if so)
