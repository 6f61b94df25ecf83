"""Seeded layouts of the unseen cards, each as likely as declarer should have thought it.

All that is known of a layout is known suit by suit, but for the number of a defender's cards and
points. So each suit's splits are weighed apart and joined by those two sums, and no layout is
ever drawn only to be thrown away.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import combinations
from random import Random
from typing import Final, TypeVar

from tactics.cards import Cards, Holding
from tutor.model.played import Clues
from tutor.model.question import points
from tutor.reading.deals import (
    HAND_SIZE,
    SUIT_NAMES,
    Direction,
    TableCard,
    shown_out,
)
from tutor.review.measuring.bidding import POINTS, Range, shown
from tutor.review.measuring.habits import naturalness
from tutor.review.measuring.open_table import OpenTable
from tutor.review.turns import TableTurn

_FALSE_CARD: Final = 1 / 20  # the weight of a layout on which an honour of his misleads

_Key = TypeVar("_Key")
_Sums = tuple[int, int]  # the cards and the points that were dealt to the left-hand opponent
_Splits = Mapping[_Sums, Mapping[Cards, float]]  # what he has left in a suit, and its weight


def layouts(turn: TableTurn, seed: str = "") -> Iterator[OpenTable]:
    """Without end. They do not depend on the card that he played."""
    west, east = turn.theirs
    known = {seat: shown(turn.board, seat) for seat in turn.theirs}
    splits = {suit: _splits(turn, suit, known) for suit in SUIT_NAMES}
    totals = {s: {sums: sum(each.values()) for sums, each in splits[s].items()} for s in splits}
    ways: list[Mapping[_Sums, float]] = [{(0, 0): 1.0}]  # to deal no suit, one suit, two...
    for suit in SUIT_NAMES:
        ways.append(_joined(ways[-1], totals[suit]))
    theirs = 40 - sum(points(held) for seat in turn.ours for held in turn.board.hands[seat])
    whole = {
        (cards, his): weight
        for (cards, his), weight in ways.pop().items()
        if cards == HAND_SIZE
        and _within(known[west][POINTS], his)
        and _within(known[east][POINTS], theirs - his)
    }
    random = Random(f"{seed}{turn.in_hand}{turn.seen}")
    while True:
        (cards, his), unseen = _drawn(random, whole), []
        for suit, others in zip(reversed(SUIT_NAMES), reversed(ways), strict=True):
            weights = {
                (length, count): weight * others.get((cards - length, his - count), 0)
                for (length, count), weight in totals[suit].items()
            }
            sums = _drawn(random, weights)
            left = _drawn(random, splits[suit][sums])
            cards, his = cards - sums[0], his - sums[1]
            unseen += [TableCard(west if r in left else east, suit, r) for r in turn.out(suit)]
        yield OpenTable.at(turn, unseen)


def _drawn(random: Random, weights: Mapping[_Key, float]) -> _Key:
    return random.choices([*weights], [*weights.values()])[0]


def _within(known: Range, count: int) -> bool:
    return known.least <= count <= known.most


def _joined(some: Mapping[_Sums, float], more: Mapping[_Sums, float]) -> dict[_Sums, float]:
    both: dict[_Sums, float] = defaultdict(float)
    for (cards, his), weight in some.items():
        for (more_cards, more_points), other in more.items():
            both[cards + more_cards, his + more_points] += weight * other
    return both


def _splits(turn: TableTurn, suit: str, known: Mapping[Direction, Mapping[str, Range]]) -> _Splits:
    out, tricks = turn.out(suit), (*turn.earlier, turn.trick)
    gone = {s: tuple(c.rank for c in turn.seen if (c.seat, c.suit) == (s, suit)) for s in known}
    holding = Holding(*(turn.board.held(seat, suit) for seat in turn.ours))
    # A discard is chosen from the whole hand, so it says nothing of what is left in its suit.
    followed = tuple(each for each in turn.history(suit) if not each.thrown)
    believed, doubted = (Clues(holding, followed, believing) for believing in (True, False))
    void = shown_out(tricks, suit)
    found: dict[_Sums, dict[Cards, float]] = defaultdict(dict)
    for west in (each for size in range(len(out) + 1) for each in combinations(out, size)):
        east = tuple(rank for rank in out if rank not in west)
        left = dict(zip(turn.theirs, (west, east), strict=True))
        if any(left[seat] for seat in left if seat in void) or not all(
            _within(known[seat][suit], len(left[seat] + gone[seat])) for seat in left
        ):
            continue
        weight = float(believed.likelihood(east, west))
        weight = weight or doubted.likelihood(east, west) * _FALSE_CARD
        for seat, held in left.items():
            for trick in reversed(tricks):  # each card goes back into his hand
                for place, card in enumerate(trick):
                    if card.seat == seat:
                        held += (card.rank,) * (card.suit == suit)
                        weight *= naturalness(turn, trick, place, suit, held)
        dealt = west + gone[turn.theirs[0]]
        found[len(dealt), points(dealt)][west] = weight
    return found
