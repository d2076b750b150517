"""Drawing a study's sample for people to label."""

from collections.abc import Sequence
from pathlib import Path

from ethogram.analyze.validation.blank_sheet import write_guide, write_sheet
from ethogram.analyze.validation.draws import Candidate, chances, draw, earlier_draws, keep_draws
from ethogram.analyze.validation.sheet_words import sheet_id
from ethogram.core.codebook import Codebook, study_codebook
from ethogram.core.errors import InputError
from ethogram.core.labels import settled
from ethogram.core.nouns import counted
from ethogram.core.records import Sample
from ethogram.core.result import Result
from ethogram.core.store import Store
from ethogram.core.tables import write_table

MAX_TURNS = 50_000
_ENDINGS = (".xlsx", ".csv", ".tsv")


def draw_sheet(
    store: Store, path: Path, *, turns: int, seed: int, behaviours: Sequence[str]
) -> Result:
    _check(path, turns)
    codebook = study_codebook(store).only(behaviours)
    candidates = _candidates(store, codebook)
    key, new = draw(chances(candidates, turns), seed)
    transcripts = [found for name in new.drawn if (found := store.transcript(name))]
    conditions = frozenset(condition.name for condition in store.conditions())
    altered = write_sheet(path, transcripts, codebook, conditions)
    earlier = earlier_draws(store)
    keep_draws(store, {key: new} | earlier)
    write_key(store)
    guide = "its second sheet"
    if path.suffix.lower() != ".xlsx":
        guide = str(store.folder / "validation" / "codebook.csv")
        write_guide(Path(guide), codebook)
    spoken = sum(turn.counts for transcript in transcripts for turn in transcript.turns)
    notes = [
        f"Wrote {counted(spoken, 'turn')} to label, from {len(transcripts):,} of "
        f"{counted(len(candidates), 'transcript')}, to {path}. The codebook is in {guide}.",
        'Put 1 under each act that a turn shows, and 1 under "checked" in every row that is done.',
        f"Then run: ethogram validate {store.folder} --labels {path}",
    ]
    if not any(candidate.shown for candidate in candidates):
        notes.append("No act is labelled yet, so rare ones were not oversampled.")
    if key in earlier:
        notes.append("This is the same draw as before. For other transcripts, give another --seed.")
    elif earlier:
        notes.append("This draw is independent of the earlier ones, and may overlap them.")
    return Result(notes + altered)


def write_key(store: Store) -> None:
    """For the study's owner and not for coders: the real ids, and the chances."""
    if sample := store.document("sample", Sample):
        drawn = dict.fromkeys(name for one in earlier_draws(store).values() for name in one.drawn)
        transcripts = filter(None, map(store.transcript, drawn))
        rows = ((sheet_id(one), one.id, sample.chances.get(one.id)) for one in transcripts)
        columns = ["sheet_id", "transcript", "chance"]
        write_table(store.folder / "validation" / "sample.csv", columns, rows)


def _check(path: Path, turns: int) -> None:
    if path.suffix.lower() not in _ENDINGS:
        raise InputError(f"{path}: end the name in one of {', '.join(_ENDINGS)}.")
    if path.exists():
        raise InputError(f"{path} exists, and may hold someone's labels. Name a new file.")
    if not 1 <= turns <= MAX_TURNS:
        raise InputError(f"--turns {turns}: give a number from 1 to {MAX_TURNS:,}.")


def _candidates(store: Store, codebook: Codebook) -> list[Candidate]:
    acts = codebook.acts
    candidates = []
    for transcript, final in settled(store):
        if spoken := sum(turn.counts for turn in transcript.turns):
            shown = (act for act in acts if any(turn.values.get(act) for turn in final.values()))
            candidates.append(Candidate(transcript.id, spoken, frozenset(shown)))
    if not candidates:
        raise InputError(f"{store.folder} holds no speech to label. Collect or import some first.")
    return candidates
