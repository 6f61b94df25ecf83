"""The layouts and their odds, worked out again from the deal and the play, in sympy."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from sympy import Integer, Rational, binomial, prod

from tactics.cards import JACK, NO_CARD, RUFF, Card, Cards, Holding
from tutor.model.played import CLOCKWISE, SMALL, History
from tutor.model.question import Conditions


class Split(NamedTuple):
    """The defenders' unplayed cards, and the lengths that West and East were dealt.

    `ways` counts the choices of them from their runs, times the chance of the cards played.
    """

    east: Cards
    west: Cards
    lengths: tuple[int, int]
    ways: Rational

    def weight(self, vacant: tuple[int, int]) -> Rational:
        west, east = (room - length for room, length in zip(vacant, self.lengths, strict=True))
        return self.ways * binomial(west + east, west) if min(west, east) >= 0 else Integer(0)


def splits(holding: Holding, known: Conditions) -> list[Split]:
    """Those that fit all that is known but the vacant places."""
    believed = list(_splits(holding, known, believing=not known.distrust))
    if any(split.weight(known.vacant) for split in believed):
        return believed
    return list(_splits(holding, known, believing=False))


def cards_from(seat: str, history: History) -> Iterator[tuple[Card, Card]]:
    """Each of a seat's cards in turn, with the highest that lay on the trick before it."""
    for leader, cards, thrown in history:
        turn = (CLOCKWISE.index(seat) - CLOCKWISE.index(leader)) % len(CLOCKWISE)
        if thrown:
            yield from ((card, NO_CARD) for card in cards if seat == leader)
        elif turn < len(cards):
            yield cards[turn], max((NO_CARD, *cards[:turn]))


def _splits(holding: Holding, known: Conditions, believing: bool) -> Iterator[Split]:
    runs = known.runs(holding)
    for counts in product(*(range(len(run) + 1) for run in runs)):
        shared = list(zip(runs, counts, strict=True))
        west = tuple(run[0] for run, count in shared for _ in run[:count])
        east = tuple(run[0] for run, count in shared for _ in run[count:])
        ways, lengths = prod((binomial(len(run), count) for run, count in shared), Integer(1)), []
        for seat, left, located, length, points in (
            ("W", west, known.west, known.west_length, known.west_points),
            ("E", east, known.east, known.east_length, known.east_points),
        ):
            played = list(cards_from(seat, known.played))
            dealt = [*left, *(card for card, _ in played if card not in (NO_CARD, RUFF))]
            count = sum(max(0, card - JACK + 1) for card in dealt) if known.counts_points else 0
            fits = length[0] <= len(dealt) <= length[1] and points[0] <= count <= points[1]
            fits = fits and set(located) <= set(dealt)
            ways *= _chance_of(played, dealt, holding, believing) if fits else 0
            lengths.append(len(dealt))
        if ways:
            yield Split(east, west, (lengths[0], lengths[1]), ways)


def _chance_of(
    played: list[tuple[Card, Card]], dealt: list[Card], holding: Holding, believing: bool
) -> Rational:
    """That a defender who was dealt these cards would play just those."""
    run_of = {card: run for run in holding.runs() for card in run}
    chance, held = Integer(1), [run_of[card] for card in dealt]
    for card, under in played:
        if card in (NO_CARD, RUFF):
            chance *= int(not held)
            continue
        run = run_of[card]
        if run[-1] <= SMALL:
            chance /= sum(each[-1] <= SMALL for each in held)
        else:
            chance /= held.count(run)
            chance *= int(not (believing and under > run[0] and min(held) < run))
        held.remove(run)
    return chance
