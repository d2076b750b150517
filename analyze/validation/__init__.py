"""Sheets for people to label, and each labeller's scores against them."""
