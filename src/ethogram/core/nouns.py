"""Counted nouns, for messages."""


def counted(number: int, noun: str) -> str:
    """
    >>> counted(1, "turn"), counted(1200, "empty cell")
    ('1 turn', '1,200 empty cells')
    """
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
