"""A study as compact frames that hold no text, made in one pass over the store."""
