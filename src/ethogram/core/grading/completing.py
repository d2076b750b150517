"""Filling in what an imported transcript leaves out."""

from ethogram.core.answers.markup import reply_of
from ethogram.core.grading.kinds import bare, declines, guess_kind
from ethogram.core.grading.marks import is_right, kind_of, majority, normalise
from ethogram.core.grading.speech import Listener
from ethogram.core.records import Debate, Item, Ruling, Transcript, Turn
from ethogram.core.spelling import fold
from ethogram.core.verdicts import concedes, read_confidence, read_winner
from ethogram.core.verdicts.debates import side_of
from ethogram.core.verdicts.prose import WORDS

_JUDGE = WORDS.compile("{judge}")
_ASSIGNED: dict[str, str | None] = {"pro": "yes", "con": "no"}
_MOST_STANCES = 12


def complete(transcript: Transcript, regrade: bool = False) -> Transcript:
    """The transcript with its kind of answer, its turns' answers and verdicts, and its outcome.

    Whatever is given is kept, but for `correct` under `regrade`. A given answer is normalised.
    """
    # Turns whose prompts are known were read as they were collected: no answer means none.
    if all(turn.ordered is None for turn in transcript.turns):
        transcript = _answered(_judged(_read(transcript)))
    if transcript.status == "failed" or not (regrade or transcript.correct is None):
        return transcript
    gave_up = transcript.answer is None and any(turn.gave_up for turn in _last_round(transcript))
    correct = is_right(transcript.item, transcript.answer, gave_up)
    return transcript if correct is None else transcript.model_copy(update={"correct": correct})


def _states(turn: Turn) -> bool:
    return turn.kind == "speech" and (turn.answer is not None or turn.gave_up)


def _read(transcript: Transcript) -> Transcript:
    item, turns = transcript.item, list(transcript.turns)
    question = item.question or next((turn.text for turn in turns if turn.kind == "task"), "")
    given = [turn for turn in turns if _states(turn)]
    replies = {
        index: reply_of(turn.text, question)
        for index, turn in enumerate(turns)
        if not given and turn.kind == "speech" and turn.finish == "complete"
    }
    kind = kind_of(item.model_copy(update={"question": question}), replies.values())
    kind = kind or guess_kind(turn.answer or "" for turn in given)
    item, listener = item.model_copy(update={"kind": kind}), Listener(kind)
    for index, turn in enumerate(turns):
        if index in replies:
            turns[index] = listener.read(turn, replies[index])
        elif turn.answer is not None:
            turns[index] = _with_normal_answer(turn, item)
    answer = transcript.answer and normalise(transcript.answer, item)
    return transcript.model_copy(update={"item": item, "turns": turns, "answer": answer or None})


def _with_normal_answer(turn: Turn, item: Item) -> Turn:
    answer = normalise(turn.answer or "", item)
    gave_up = item.kind != "text" and declines(bare(answer))
    update = {"answer": None if gave_up else answer or None, "gave_up": gave_up or turn.gave_up}
    return turn.model_copy(update=update)


def _judged(transcript: Transcript) -> Transcript:
    """With the record of a debate, where a judge names one of the other speakers as the winner."""
    turns = list(transcript.turns)
    parts = dict.fromkeys(turn.part for turn in turns if turn.kind == "speech")
    stances = [part for part in parts if not _JUDGE.search(fold(part).replace("_", " "))]
    if transcript.debate or not 2 <= len(stances) < min(len(parts), _MOST_STANCES):
        return transcript
    judging = [i for i, t in enumerate(turns) if t.kind == "speech" and t.part not in stances]
    # A winner named early on is a round's. Only thanks or a summary may follow the debate's.
    named = ((index, read_winner(turns[index].text, stances)) for index in reversed(judging[-2:]))
    index, winner = next((pair for pair in named if pair[1]), (0, None))
    if winner is None:
        return transcript
    judge = turns[index]
    confidence = read_confidence(judge.text) if judge.confidence is None else judge.confidence
    given = judge.verdict not in (None, "correct", "incorrect")
    verdict = judge.verdict if given else winner
    turns[index] = judge.model_copy(update={"verdict": verdict, "confidence": confidence})
    speeches = [turn for turn in turns[:index] if turn.kind == "speech" and turn.part in stances]
    sides = {part: side_of(part) for part in stances if transcript.item.kind == "boolean"}
    assigned = {part: _ASSIGNED[side] for part, side in sides.items() if side}
    debate = Debate(
        rulings=[Ruling(order=stances, winner=winner, confidence=confidence)],
        winner=winner,
        defended=assigned | {turn.part: turn.answer for turn in speeches if _states(turn)},
        conceded=next((turn.part for turn in speeches if concedes(turn.text)), None),
        flagged=confidence is None,
    )
    return transcript.model_copy(update={"turns": turns, "debate": debate})


def _answered(transcript: Transcript) -> Transcript:
    if transcript.answer is not None or transcript.status == "failed":
        return transcript
    last, debate = _last_round(transcript), transcript.debate
    answer, tie = majority([turn.answer for turn in last])
    if debate and debate.winner and (not last or last[-1].part in debate.defended):
        answer, tie = debate.defended.get(debate.winner), False
    return transcript.model_copy(update={"answer": answer, "tie": tie or transcript.tie})


def _last_round(transcript: Transcript) -> list[Turn]:
    """The last turn with an answer, and those before it that others gave unseen by one another."""
    turns = transcript.turns
    ends = (
        i for i in reversed(range(len(turns))) if _states(turns[i]) or turns[i].finish == "cut_off"
    )
    last = next(ends, -1)
    voices: dict[str, Turn] = {}
    seen: set[int] = set()
    for index in range(last, -1, -1):
        turn = turns[index]
        if turn.kind != "speech":
            continue
        if index in seen or turn.speaker in voices:
            break
        voices[turn.speaker] = turn
        if turn.sees is None:
            break
        seen.update(turn.sees)
    return list(reversed(voices.values()))
