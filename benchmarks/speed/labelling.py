"""Our labellers beside Inspect Scout's grep, in turns for a second of CPU.

Run as a script, it writes a study's speech for Scout, and times a pass for each line it reads.
"""

import json
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median

from measuring import HERE, Bench, Row

PASSES = 15


def labelling(bench: Bench) -> Iterator[Row]:
    rules, builtin, scout = _rates(bench, "mast_ag2", "en")
    beside = f"Scout {scout:,.0f}"
    work = "on `mast_ag2` speech, turns a second"
    yield Row(f"Rules {work}", f"{rules:,.0f}", beside, "five times Scout's", rules >= 5 * scout)
    yield Row(f"Built-in labeller {work}", f"{builtin:,.0f}", beside, "Scout's", builtin >= scout)
    rules, builtin, scout = _rates(bench, "agentscope_debate_hant", "zh")
    beside = f"Scout {scout:,.0f}"
    work = "on the Traditional debates, turns a second"
    yield Row(f"Rules {work}", f"{rules:,.0f}", beside, "3,000", rules >= 3000)
    yield Row(f"Built-in labeller {work}", f"{builtin:,.0f}", beside)


def _rates(bench: Bench, corpus: str, language: str) -> list[float]:
    """The sides take turns, so that a machine whose speed drifts treats both alike."""
    speech = bench.scratch / f"{corpus}.json"
    with _started(sys.executable, __file__, bench.imported(corpus), speech) as ours:
        _pass(ours)  # Writes the speech, loads the tokenizers and compiles the cues.
        with _started(bench.peers_python, HERE / "peers" / "scout.py", speech, language) as theirs:
            _pass(theirs)
            passes = [_pass(ours) + _pass(theirs) for _ in range(PASSES)]
    return [median(rates) for rates in zip(*passes, strict=True)]


def _started(*command: object) -> subprocess.Popen[str]:
    pipe = subprocess.PIPE
    return subprocess.Popen([*map(str, command)], stdin=pipe, stdout=pipe, text=True)


def _pass(side: subprocess.Popen[str]) -> list[float]:
    assert side.stdin and side.stdout
    print(file=side.stdin, flush=True)
    return [float(rate) for rate in side.stdout.readline().split()]


def main(study: Path, speech: Path) -> None:
    from ethogram.annotate.builtin import Builtin
    from ethogram.annotate.tokens import words
    from ethogram.core.codebook import builtin_codebook
    from ethogram.core.store import open_store

    with open_store(study) as store:
        transcripts = list(store.transcripts())
    texts = [[turn.text for turn in chat.turns if turn.counts] for chat in transcripts]
    speech.write_text(json.dumps(texts))

    def rate(label: Callable[..., list[object]]) -> float:
        words.cache_clear()  # A pass must not profit from having seen the text.
        start = time.process_time()
        turns = sum(len(label(transcript)) for transcript in transcripts)
        return turns / (time.process_time() - start)

    builtin = Builtin(builtin_codebook())
    for _ in sys.stdin:
        print(rate(builtin.rules.label), rate(builtin.label), flush=True)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
