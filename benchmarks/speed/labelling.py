"""Our labellers beside Inspect Scout's grep, in turns for a second of CPU.

Run as a script, it times our side on a study, and writes the same speech for Scout.
"""

import json
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median

from measuring import HERE, Bench, Row, run

PASSES = 9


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
    speech = bench.scratch / f"{corpus}.json"
    ours = run(sys.executable, __file__, bench.imported(corpus), speech)
    theirs = run(bench.peers_python, HERE / "peers" / "scout.py", speech, language, PASSES)
    return [float(rate) for rate in (ours.output + theirs.output).split()]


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
    rate(builtin.label)  # Loads the tokenizers and compiles the cues.
    for label in (builtin.rules.label, builtin.label):
        print(median(rate(label) for _ in range(PASSES)))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
