"""The LLM judge: one blind request for each speech turn, live or through batch files."""

from ethogram.annotate.judge.judging import check_judging, judge_study

__all__ = ["check_judging", "judge_study"]
