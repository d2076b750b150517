"""Inspect Scout's grep scanner, called directly on transcripts in memory: turns a second of CPU.

python scout.py SPEECH.json LANGUAGE PASSES
"""

import asyncio
import json
import sys
import time
import tomllib
from pathlib import Path
from statistics import median

from inspect_ai.model import ChatMessageAssistant
from inspect_scout import Transcript, grep_scanner


async def main(speech: str, language: str, passes: str) -> None:
    chats = json.loads(Path(speech).read_text())
    transcripts = [
        Transcript(transcript_id=str(n), messages=[ChatMessageAssistant(content=t) for t in chat])
        for n, chat in enumerate(chats)
    ]
    patterns = tomllib.loads(Path(__file__).with_name("keywords.toml").read_text("utf-8"))
    scan = grep_scanner(patterns[language], regex=True, word_boundary=language == "en")
    rates = []
    for _ in range(1 + int(passes)):
        start = time.process_time()
        for transcript in transcripts:
            await scan(transcript)
        rates.append(sum(map(len, chats)) / (time.process_time() - start))
    print(median(rates[1:]))


asyncio.run(main(*sys.argv[1:]))
