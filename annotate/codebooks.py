"""Reading a user's codebook, which extends the built-in one."""

import re
from pathlib import Path

from pydantic import Field

from ethogram.annotate.folding import fold_phrase
from ethogram.core.codebook import Act, Behaviour, Codebook, builtin_codebook
from ethogram.core.errors import suggest
from ethogram.core.records import Record
from ethogram.core.settings import Settings

MOST_ACTS = 100
_NAME = re.compile(r"[^\W\d_][\w-]{0,39}")
_COLUMNS = re.compile(
    "transcript|turn|item|condition|speaker|role|kind|text|answer|correct|question|context|coder"
)


class _OwnAct(Act):
    definition: str = ""
    """A built-in act keeps its own where this is left out."""


class _OwnCodebook(Record):
    name: str | None = None
    acts: dict[str, _OwnAct] = Field(default_factory=dict)
    behaviours: dict[str, Behaviour] = Field(default_factory=dict)


def read_codebook(path: Path) -> Codebook:
    """The built-in codebook, with the acts, behaviours, examples and cues that the file adds."""
    file = Settings(path)
    own, base = file.parse(_OwnCodebook), builtin_codebook()
    if not own.acts and not own.behaviours:
        raise file.error([], "it adds nothing. Write an act under [acts.NAME], with a definition.")
    if len(own.acts) > MOST_ACTS:
        raise file.error(["acts"], f"{len(own.acts):,} acts are past the limit of {MOST_ACTS}.")
    _check_names(file, own, base)
    acts = base.acts | {name: _act(file, name, act, base) for name, act in own.acts.items()}
    behaviours = dict(base.behaviours)
    for name, behaviour in own.behaviours.items():
        _check_members(file, name, behaviour, acts)
        known = behaviours.get(name, behaviour)
        members = list(dict.fromkeys(known.acts + behaviour.acts))
        behaviours[name] = Behaviour(acts=members, zh=behaviour.zh or known.zh)
    return Codebook(name=own.name or base.name, acts=acts, behaviours=behaviours)


def _act(file: Settings, name: str, own: _OwnAct, base: Codebook) -> Act:
    known = base.acts.get(name, Act(definition=""))
    if not (definition := own.definition.strip() or known.definition):
        raise file.error(["acts", name], 'a new act needs a line such as definition = "Asks why."')
    if not all(map(fold_phrase, own.cues)):
        raise file.error(["acts", name, "cues"], "one cue is empty. Remove it.")
    if wild := [cue for cue in own.cues if "*" in cue]:
        why = (
            f'cues are plain text, so "{wild[0]}" is no wildcard. Write out each form of the word.'
        )
        raise file.error(["acts", name, "cues"], why)
    return Act(
        definition=definition,
        zh=own.zh or known.zh,
        yes=known.yes + own.yes,
        no=known.no + own.no,
        cues=own.cues,
    )


def _check_names(file: Settings, own: _OwnCodebook, base: Codebook) -> None:
    """Each name heads a column, and sheets' headers are read without regard to case."""
    taken = {name: ("acts", name) for name in base.acts}
    taken |= {name: ("behaviours", name) for name in base.behaviours}
    places = [("acts", name) for name in own.acts] + [("behaviours", n) for n in own.behaviours]
    for place in places:
        name = place[1]
        key = name.casefold().replace("-", "_")
        if not _NAME.fullmatch(name):
            why = "a name starts with a letter and has up to 40 letters, digits, - and _."
        elif _COLUMNS.fullmatch(key):
            why = f'exports and sheets already have a column "{name}". Choose another name.'
        elif (other := taken.setdefault(key, place))[0] != place[0]:
            why = (
                f'"{other[1]}" is already under [{other[0]}], and an act and a behaviour cannot '
                "share a name. Choose another. An act is also counted without any behaviour."
            )
        elif other != place:
            why = (
                f'"{other[1]}" is already under [{other[0]}]. Spell it so, or choose another name.'
            )
        else:
            continue
        raise file.error(place, why)


def _check_members(file: Settings, name: str, behaviour: Behaviour, acts: dict[str, Act]) -> None:
    place = ["behaviours", name, "acts"]
    if not behaviour.acts:
        raise file.error(place, "a behaviour needs at least one act.")
    for act in behaviour.acts:
        if act not in acts:
            raise file.error(place, f'unknown act "{act}". {suggest(act, acts)}')
