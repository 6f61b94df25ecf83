"""The conditions as they were read, in sentences."""

from collections.abc import Iterator
from dataclasses import replace

from tactics.cards import Holding
from tactics.position import UNLIMITED, Position
from tutor.explain.vocabulary import the
from tutor.model.played import gone
from tutor.model.question import ANY_POINTS, BOOK, Conditions, Seats
from tutor.model.text.mentions import Mention, Mentioning
from tutor.model.text.prose import counted, listed, number

_HIGH = 9  # nobody draws an inference from the choice between lower cards


def differs_from_book(known: Conditions) -> bool:
    """Whether the book's line can be played here, but may no longer be best.

    Who is on lead is no difference by itself, and the book meets the same defenders.
    """
    if known.played or any(known.ruffs) or known.lose is not None or known.danger is not None:
        return False
    return replace(known, lead=None, defence=BOOK.defence) != BOOK


def facts(known: Conditions, seats: Seats) -> Iterator[str]:
    if known.vacant != BOOK.vacant:
        west, east = known.vacant
        yield f"{seats.west} has {west} vacant place{'s' * (west != 1)} and {seats.east} {east}."
    for name, located, length, points in (
        (seats.west, known.west, known.west_length, known.west_points),
        (seats.east, known.east, known.east_length, known.east_points),
    ):
        held = [f"holds {the(located)}"] if located else []
        if length != BOOK.west_length:
            held.append(f"has {length_words(*length)} in the suit")
        if points != ANY_POINTS:
            held.append(f"has {_points(*points)} in the suit")
        if held:
            yield f"{name} {', and '.join(held)}."
    hands = seats.north, seats.south
    if known.entries != UNLIMITED:
        counts = [
            f"{'unlimited' if count is None else number(count).replace('no', 'none')} to {name}"
            for name, count in zip(hands, known.entries, strict=True)
        ]
        yield f"Outside entries: {listed(counts)}."
        first = "Either hand may lead first"
        if known.lead is not None or not any(not played.thrown for played in known.played):
            yield f"{first if known.lead is None else f'{hands[known.lead]} is on lead'}."
    elif known.lead is not None:
        yield f"{hands[known.lead]} is on lead, which changes nothing while entries are unlimited."
    yield from _means(known, seats)


def _means(known: Conditions, seats: Seats) -> Iterator[str]:
    hands = zip((seats.north, seats.south), known.ruffs, strict=True)
    if ruffs := [f"{name} can ruff {_times(count)}" for name, count in hands if count]:
        yield f"{listed(ruffs)}. Trumps are drawn, so the defenders neither ruff nor overruff."
    more = " more" * bool(known.played)
    if known.lose == 0:
        yield "You cannot afford to lose a round now: play stops if you do."
    elif known.lose is not None:
        rounds = counted(known.lose, f"{more.strip()} round".strip())
        yield f"You can afford to lose {rounds}: play stops at the next."
    if known.danger is not None:
        name = (seats.east, seats.west)[known.danger]
        yield f"{name} is the danger hand: play stops if he wins a round."


def _times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count) or f"{number(count)} times"


def _points(least: int, most: int) -> str:
    if least == most:
        return counted(most, "point")
    if most == ANY_POINTS[1]:
        return f"at least {counted(least, 'point')}"
    return (f"{number(least)} to " if least else "at most ") + counted(most, "point")


def idle_ruffs(start: Position, seats: Seats) -> str:
    """Empty unless a hand with ruffs will never be void while its partner has a card to lead."""
    names = zip((seats.north, seats.south), start.hands, start.ruffs, strict=True)
    idle = [name for name, held, ruffs in names if ruffs and len(held) == start.rounds]
    why = "so the ruffs there change nothing: only the shorter hand can ruff this suit."
    return f"{listed(idle)} will follow to every round, {why}" if idle else ""


def length_words(least: int, most: int) -> str:
    """`at least three cards`, `one to three cards`."""
    if least == most:
        return "exactly " * bool(most) + counted(most, "card")
    if most == BOOK.west_length[1]:
        return f"at least {counted(least, 'card')}"
    return (f"{number(least)} to " if least else "at most ") + counted(most, "card")


def located_warning(holding: Holding, known: Conditions, seats: Seats) -> str:
    """Empty unless a located high card has an equal that is still to be found."""
    unplayed = {card for run in known.runs(holding) for card in run}
    for run in holding.runs():
        high = [card for card in run if card >= _HIGH and card in unplayed]
        placed = [card for card in high if card in known.located]
        if placed and placed != high and not set(high).intersection(gone(known.played)):
            name = seats.west if placed[0] in known.west else seats.east
            return Mentioning(
                f"A card seen to fall is not a located card: if you know of {the(placed[0])} only "
                f"because {name} played it, restricted choice applies and these odds do not.",
                Mention("played", aside=" Give that trick with {} instead."),
            )
    return ""
