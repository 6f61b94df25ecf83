"""The conditions as they were read, in sentences."""

from collections.abc import Iterator
from dataclasses import replace

from tactics.cards import Holding
from tactics.position import UNLIMITED
from tutor.explain.vocabulary import the
from tutor.model.prose import counted, listed, number
from tutor.model.question import BOOK, Conditions, Seats

_HIGH = 9  # nobody draws an inference from the choice between lower cards


def differs_from_book(known: Conditions) -> bool:
    """Who is on lead is no difference by itself, and the book meets the same defenders."""
    return replace(known, lead=None, defence=BOOK.defence) != BOOK


def facts(known: Conditions, seats: Seats) -> Iterator[str]:
    if known.vacant != BOOK.vacant:
        west, east = known.vacant
        yield f"{seats.west} has {west} vacant place{'s' * (west != 1)} and {seats.east} {east}."
    for name, located, length in (
        (seats.west, known.west, known.west_length),
        (seats.east, known.east, known.east_length),
    ):
        held = [f"holds {the(located)}"] if located else []
        if length != BOOK.west_length:
            held.append(f"has {length_words(*length)} in the suit")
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
        yield f"{first if known.lead is None else f'{hands[known.lead]} is on lead'}."
    elif known.lead is not None:
        yield f"{hands[known.lead]} is on lead, which changes nothing while entries are unlimited."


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
        if placed and placed != high:
            name = seats.west if placed[0] in known.west else seats.east
            return (
                f"A card seen to fall is not a located card: if you know of {the(placed[0])} only "
                f"because {name} played it, restricted choice applies and these odds do not. "
                "Give that trick with --played instead."
            )
    return ""
