"""Figures for a paper, each drawn from the table of the same name."""
