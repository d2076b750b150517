"""Inspect Scout's grep scanner, called directly on transcripts in memory: turns a second of CPU.

python scout.py SPEECH.json LANGUAGE

It makes one pass for each line that it reads.
"""

import asyncio
import json
import sys
import time
import tomllib
from pathlib import Path

from inspect_ai.model import ChatMessageAssistant
from inspect_scout import Transcript, grep_scanner


async def main(speech: str, language: str) -> None:
    chats = json.loads(Path(speech).read_text())
    transcripts = [
        Transcript(transcript_id=str(n), messages=[ChatMessageAssistant(content=t) for t in chat])
        for n, chat in enumerate(chats)
    ]
    patterns = tomllib.loads(Path(__file__).with_name("keywords.toml").read_text("utf-8"))
    scan = grep_scanner(patterns[language], regex=True, word_boundary=language == "en")
    for _ in sys.stdin:
        start = time.process_time()
        for transcript in transcripts:
            await scan(transcript)
        print(sum(map(len, chats)) / (time.process_time() - start), flush=True)


asyncio.run(main(*sys.argv[1:]))
