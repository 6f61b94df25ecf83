"""Facts about the defenders' hands that no layout could satisfy together."""

from dataclasses import replace
from typing import Final, NamedTuple

from tactics.cards import JACK, Cards, Holding
from tutor.model.errors import InputError
from tutor.model.layouts import Layouts
from tutor.model.question import ANY_POINTS, Conditions
from tutor.model.text.mentions import Mention, Mentioning
from tutor.model.text.prose import counted, listed
from tutor.model.trick import first_position
from tutor.reading.holdings import card_name

NOTHING_TO_DISTRUST: Final = Mentioning(
    "only cards that have been played can be distrusted; add ", Mention("played")
)
NOBODY_ON_LEAD: Final = Mentioning(
    "the last trick of the play is unfinished, so nobody is on lead; drop ", Mention("lead")
)


class _Limit(NamedTuple):
    """A bound on a defender's length in the suit, and the fact that sets it."""

    cards: int
    fact: str


def refuse_conflicts(holding: Holding, known: Conditions) -> None:
    """Raise an error that names the facts in conflict, unless some layout fits them all."""
    _refuse_misplaced_cards(holding, known)
    missing = len(holding.missing)
    out = f"{counted(missing, 'card')} {'is' if missing == 1 else 'are'} missing"
    west = _limits("West", known.west, known.west_length, known.vacant[0])
    east = _limits("East", known.east, known.east_length, known.vacant[1])
    # Any split within both defenders' limits can be dealt, so these are all the conflicts.
    for least, most in (west, east):
        if least.cards > most.cards:
            raise _conflict([least], most.fact)
    floors, ceilings = zip(west, east, strict=True)
    if sum(limit.cards for limit in floors) > missing:
        too_few = f"only {out}" if missing else out
        raise _conflict([limit for limit in floors if limit.cards], too_few)
    if sum(limit.cards for limit in ceilings) < missing:
        raise _conflict(list(ceilings), out)
    if known.counts_points:
        _refuse_points(holding, known)


def refuse_idle(holding: Holding, known: Conditions) -> None:
    """Raise an error if some condition has no meaning beside the others."""
    start = first_position(holding, known)
    if known.distrust and not known.played:
        raise InputError(NOTHING_TO_DISTRUST)
    if known.lead is not None and start.under_way:
        raise InputError(NOBODY_ON_LEAD)


def _refuse_points(holding: Holding, known: Conditions) -> None:
    if Layouts(holding, replace(known, danger=None)).all:
        return
    ranges = {"West": known.west_points, "East": known.east_points}
    facts = " and ".join(
        f"{seat} has {'' if least == most else f'{least} to '}{counted(most, 'point')}"
        for seat, (least, most) in ranges.items()
        if (least, most) != ANY_POINTS
    )
    alone = Conditions(west_points=known.west_points, east_points=known.east_points)
    honours = [card_name(card) for card in holding.missing if card >= JACK]
    if Layouts(holding, alone).all:
        cause = "that fits no layout with what else is known"
    else:
        cause = f"the points missing are in {listed(honours)}" if honours else "none are missing"
    raise InputError(f"{facts} in this suit, but {cause}; change one of these facts")


def _refuse_misplaced_cards(holding: Holding, known: Conditions) -> None:
    holders = {
        "North": holding.north,
        "South": holding.south,
        "West": known.west,
        "East": known.east,
    }
    for card in known.west + known.east:
        seats = [seat for seat, held in holders.items() if card in held]
        if len(seats) > 1:
            raise InputError(f"{card_name(card)} is given to {listed(seats)}; only one can hold it")


def _limits(
    seat: str, located: Cards, length: tuple[int, int], vacant: int
) -> tuple[_Limit, _Limit]:
    shortest, longest = length
    floors = (
        _Limit(shortest, f"{seat} has at least {counted(shortest, 'card')}"),
        _Limit(len(located), f"{seat} holds {listed([card_name(card) for card in located])}"),
    )
    at_most = f"has at most {counted(longest, 'card')}" if longest else "is void"
    ceilings = (
        _Limit(vacant, f"{seat} has {counted(vacant, 'vacant place')}"),
        _Limit(longest, f"{seat} {at_most}"),
    )
    return max(floors, key=lambda limit: limit.cards), min(ceilings, key=lambda limit: limit.cards)


def _conflict(limits: list[_Limit], other: str) -> InputError:
    facts = " and ".join(limit.fact for limit in limits)
    return InputError(f"{facts}, but {other}; change one of these facts")
