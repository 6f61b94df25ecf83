"""The words of a line."""

from tutor.explain.line.trick_under_way import rest_of_trick
from tutor.explain.line.words import (
    OTHERWISE,
    Passage,
    Words,
    book_words,
    is_brief,
    sentences,
    step_words,
)

# All that a reader must know beyond the words. Pages and the app say it beside a line.
CONVENTION = (
    "If second hand beats the card that you meant to play, cover as cheaply as you can, "
    "or play low if you cannot."
)

__all__ = [
    "CONVENTION",
    "OTHERWISE",
    "Passage",
    "Words",
    "book_words",
    "is_brief",
    "rest_of_trick",
    "sentences",
    "step_words",
]
