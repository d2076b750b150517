"""Turning labelled transcripts into tables, figures, a report and a corpus."""
