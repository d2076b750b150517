"""One file for each question. Each has `answer(frames)`, which gives tables and findings."""
