"""Data that ships with the package: codebook, lexicons, prompts, presets and templates."""
