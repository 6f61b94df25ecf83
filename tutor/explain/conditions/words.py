"""The comparison with the book, in English."""

from collections.abc import Callable
from fractions import Fraction
from typing import get_args

from tutor.explain.conditions.book import BookLine, Count, Turning
from tutor.explain.conditions.entries import needs_words
from tutor.explain.conditions.known import length_words
from tutor.explain.line import is_brief
from tutor.explain.vocabulary import the
from tutor.model.question import BOOK, Conditions, Seats
from tutor.model.text.prose import Section, counted


def book_section(
    book: BookLine, known: Conditions, seats: Seats, makes: Callable[[Fraction], str], full: bool
) -> Section:
    """`makes` says what a value amounts to for the goal: `makes 47.50%`."""
    needs = f"needs {needs_words(book.needs, seats)}"
    told = (f"The book's line: {book.words}",) * (full or is_brief(book.words))
    it = "It" if told else "The book's line"
    if not book.changed:
        text = "The book's line is still best here."
        if book.short:
            start = "Nothing beats following the book's line as far as the entries allow."
            return Section("book", "", (start, *told))
        if book.turning:
            text += f" It would change once {_beaten(book.turning, seats)}."
        return Section("book", "", (text,))
    if book.value is None:
        fate = f"{it} {needs}, and cannot even be started here."
    elif book.short:
        fate = f"{it} {needs}. Followed as far as the entries allow, it {makes(book.value)}."
    else:
        fate = f"Here {it.lower()} {makes(book.value)}. {_cause(book.turning, known, seats)}"
    cause = "The entries change" if book.short else "What is known changes"
    return Section("book", f"{cause} the line.", (*told, fate))


def _cause(turning: Turning | None, known: Conditions, seats: Seats) -> str:
    if turning:
        return (
            f"Turning point: leave it once {_beaten(turning, seats)}."
            f" It is still best {_stands(turning)}."
        )
    located = sorted(known.west + known.east, reverse=True)
    counts = sum(getattr(known, fact) != getattr(BOOK, fact) for fact in get_args(Count))
    if known.counts_points and not located and not counts:
        return "The turning point is knowing where the points lie."
    if located and counts < 2 and not known.counts_points:
        return f"The turning point is knowing who holds {the(located)}."
    return "There is no one turning point: without any one count, the other facts are enough."


def _beaten(turning: Turning, seats: Seats) -> str:
    if turning.fact != "vacant":
        name = seats.west if turning.fact == "west_length" else seats.east
        return f"{name} is known to have {length_words(*turning.beaten)}"
    west, east = turning.beaten
    if west == east:
        return f"each defender is down to {counted(west, 'vacant place')}"
    short, long = (seats.west, seats.east) if west < east else (seats.east, seats.west)
    fewer = counted(abs(west - east), "vacant place")
    return f"{short} has {fewer} fewer than {long} ({min(west, east)} to {max(west, east)})"


def _stands(turning: Turning) -> str:
    if turning.fact == "vacant":
        return "at {} to {}".format(*sorted(turning.stands))
    if turning.stands == BOOK.west_length:
        return "if nothing is known of his length"
    return f"if he is only known to have {length_words(*turning.stands)}"
