"""The play so far as it was read, the cards that are left, and what the defenders' cards show."""

from collections.abc import Iterator

from tactics.cards import EAST, NO_CARD, RUFF, WEST
from tutor.explain.vocabulary import pips, spaced, the
from tutor.model.layouts import Layouts
from tutor.model.played import DEFENDERS, HANDS, Clues, Compass, Fall, Played, falls, gone
from tutor.model.prose import Block, Outline, Point, capitalised, counted, listed
from tutor.model.question import Seats


def seat_name(seat: Compass, seats: Seats) -> str:
    return {"N": seats.north, "E": seats.east, "S": seats.south, "W": seats.west}[seat]


def play_so_far(layouts: Layouts, seats: Seats) -> Iterator[Block]:
    if history := layouts.conditions.played:
        points = (Point(f"{at}. {_trick(each, seats)}") for at, each in enumerate(history, start=1))
        yield Outline((Point("Played so far:", tuple(points)),))
        yield _left(layouts, seats)
        yield from filter(None, [" ".join(inferences(layouts, seats))])


def _trick(played: Played, seats: Seats) -> str:
    if played.thrown:
        cards = listed([f"the {pips(card)}" for card in played.cards])
        return f"{seat_name(played.seat, seats)} threw {cards} on another suit."
    deeds = {NO_CARD: "shows out", RUFF: "ruffs"}
    said = [
        f"{seat_name(seat, seats)} {deeds.get(card) or pips(card)}"
        for seat, card, _ in played.falls
    ]
    return ", ".join(said) + (" …" if played.is_under_way else ".")


def _left(layouts: Layouts, seats: Seats) -> str:
    spent = gone(layouts.conditions.played, HANDS)
    north, south = (
        spaced(tuple(card for card in held if card not in spent), "none")
        for held in layouts.holding.hands
    )
    out = spaced(tuple(card for run in layouts.runs for card in run), "none")
    won = f"{capitalised(counted(layouts.won, 'trick'))} won, and counted below. " * bool(
        layouts.won
    )
    return f"{won}Left: {seats.north} {north}, {seats.south} {south}, the defenders {out}."


def believed(layouts: Layouts) -> list[Fall]:
    """The high cards that fell under higher ones, where a lower card might have been played."""
    known, holding = layouts.conditions, layouts.holding
    clues, found = Clues(holding, known.played, believing=True), dict[Compass, Fall]()
    seen = list(falls(known.played, DEFENDERS))
    for at, fall in enumerate(seen):
        if clues.is_forced(fall):
            lowest = next(run[-1] for run in holding.runs() if fall.card in run)
            earlier = [each.card for each in seen[:at]]
            if any(card < lowest and card not in earlier for card in holding.missing):
                found.setdefault(fall.seat, fall)
    return list(found.values())


def inferences(layouts: Layouts, seats: Seats) -> Iterator[str]:
    known, true_cards = layouts.conditions, believed(layouts)
    cards = listed([f"{seat_name(f.seat, seats)}'s {the(f.card)[4:]}" for f in true_cards])
    if true_cards and known.distrust:
        yield f"{cards} may have been {'false cards' if len(true_cards) > 1 else 'a false card'}."
    elif layouts.false_carded:
        yield f"Somebody has false-carded: no layout fits {cards} being true, so none is believed."
    elif true_cards:
        each = "are believed: neither had a" if len(true_cards) > 1 else "is believed: he had no"
        yield f"{cards} {each} smaller card to play."
    for defender in (WEST, EAST):
        name, partner = (seat_name(DEFENDERS[each], seats) for each in (defender, 1 - defender))
        placed = [run for run in layouts.runs if run[0] in layouts.placed[1 - defender]]
        theirs = tuple(card for run in placed for card in run if card not in known.located)
        if any(fall.shows_out for fall in falls(known.played, DEFENDERS[defender])) and theirs:
            yield f"{name} has shown out, so {partner} has the rest."
        elif theirs:
            yield f"{partner} must have {the(theirs)}."
    if not true_cards and not any(layouts.placed) and layouts.runs:
        clues = Clues(layouts.holding, known.played, believing=True)
        if any(map(clues.is_small, gone(known.played, DEFENDERS))):
            yield "The defenders' small cards are taken to be played at random."
