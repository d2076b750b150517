"""Labelling turns: rules, answer tracking, a small learned model and an LLM judge."""
