"""The play so far as it was read, the cards that are left, and what the defenders' cards show."""

from collections.abc import Iterator

from tactics.cards import ACE, EAST, KING, NO_CARD, RUFF, WEST, Cards
from tutor.explain.vocabulary import pips, rank_name, spaced, the
from tutor.model.layouts import Layouts
from tutor.model.played import (
    DEFENDERS,
    HANDS,
    Clues,
    Compass,
    Fall,
    Played,
    falls,
    gone,
    honour_led,
)
from tutor.model.question import Seats
from tutor.model.text.prose import Block, Outline, Point, capitalised, counted, listed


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
    """The honour led, and high cards that fell under higher ones, if they rule anything out."""
    history, missing = layouts.conditions.played, layouts.holding.missing
    clues, found = Clues(layouts.holding, history, believing=True), dict[Compass, Fall]()
    out, led = set(missing), []
    for fall in falls(history, DEFENDERS):
        if fall == honour_led(history):
            is_telling = fall.card - 1 in out or (fall.card + 1 in out and fall.card < KING)
            led = [fall] * is_telling
        elif clues.is_forced(fall) and min(out) < clues.runs[fall.card][-1]:
            found.setdefault(fall.seat, fall)
        out.discard(fall.card)
    return [*led, *found.values()]


def assumptions(layouts: Layouts, seats: Seats) -> list[str]:
    """A sentence for each thing that the odds believe of the defenders' cards."""
    if layouts.conditions.distrust or layouts.false_carded:
        return []
    return [
        f"{_his(fall, seats)} is believed: he had no card smaller than it or its equals."
        if fall.under
        else _what_the_lead_shows(fall, layouts.holding.missing, seats)
        for fall in believed(layouts)
    ]


def _his(fall: Fall, seats: Seats) -> str:
    return f"{seat_name(fall.seat, seats)}'s {rank_name(fall.card)}"


def _what_the_lead_shows(lead: Fall, missing: Cards, seats: Seats) -> str:
    above, below, shows = lead.card + 1, lead.card - 1, []
    if below in missing:
        sequence = [below, above] if above == ACE and ACE in missing else [below]
        shows.append(f"he has {the(sequence, 'or')} too, unless he had only one or two cards")
    if above in missing and above != ACE:
        shows.append(f"he does not have {the(above)}")
    top = "the top of a sequence or of a short suit" if below in missing else "a true card"
    return f"{_his(lead, seats)} is taken to be {top}: {', and '.join(shows)}."


def inferences(layouts: Layouts, seats: Seats) -> Iterator[str]:
    known, true_cards = layouts.conditions, believed(layouts)
    cards = listed([_his(fall, seats) for fall in true_cards])
    if true_cards and known.distrust:
        yield f"{cards} may have been {'false cards' if len(true_cards) > 1 else 'a false card'}."
    elif layouts.false_carded:
        yield f"Somebody has false-carded: no layout fits {cards} being true, so none is believed."
    yield from assumptions(layouts, seats)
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
