"""The ways in which one suit may lie, given the lead, the play and the bidding."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import combinations, groupby
from math import lcm, prod
from typing import Final, NamedTuple

from tactics.cards import EAST, WEST, Card, Cards
from tutor.model.hand.question import DEFENDING, WholeHand
from tutor.model.question import points

_WHOLE: Final = lcm(*range(1, 14))  # so that a choice among equals leaves a whole number


class SuitSplit(NamedTuple):
    """West's cards of each run, of those still out."""

    counts: tuple[int, ...]
    length: int  # as dealt
    ways: Counter[int]  # its weight, by West's points in the suit


def theirs_left(hand: WholeHand, suit: int) -> Cards:
    """As this trick began, less any that have been thrown on it."""
    *done, trick = hand.tricks
    gone = {card for each in done for card in each.cards}
    gone |= {card for card in trick.cards if card.suit != trick.cards[0].suit}
    return tuple(rank for rank in hand.missing(suit) if (suit, rank) not in gone)


def runs_of(hand: WholeHand, suit: int, floor: Card) -> tuple[Cards, ...]:
    """The defenders' cards that a plan does not tell apart, lowest run first."""
    ours = hand.left[0][suit] + hand.left[1][suit]
    levels = groupby(
        theirs_left(hand, suit)[::-1], lambda rank: sum(card < max(rank, floor) for card in ours)
    )
    return tuple(tuple(run) for _, run in levels)


def holdings(hand: WholeHand, suit: int) -> Iterator[tuple[frozenset[Card], int]]:
    """Each holding that West may have been dealt, with its weight."""
    missing = frozenset(hand.missing(suit))
    plays = [
        (player - DEFENDING, card.rank, at > 0 and trick.cards[0].suit == suit)
        for trick in hand.tricks
        for at, (player, card) in enumerate(trick.plays())
        if player >= DEFENDING and card.suit == suit
    ]
    placed = [
        {rank for who, rank, _ in plays if who == defender}
        | {card.rank for card in hand.shown[defender].cards if card.suit == suit}
        for defender in (EAST, WEST)
    ]
    voids = [defender for defender in (EAST, WEST) if hand.is_void(defender, suit)]
    free = sorted(missing - placed[EAST] - placed[WEST])
    for size in range(len(free) + 1):
        for more in combinations(free, size):
            west = frozenset((*placed[WEST], *more))
            held = missing - west, west
            spans = (shown.lengths[suit] for shown in hand.shown)
            if (
                all(
                    low <= len(cards) <= high
                    for cards, (low, high) in zip(held, spans, strict=True)
                )
                and all(len(held[d]) == sum(who == d for who, _, _ in plays) for d in voids)
                and hand.fits_lead(suit, west, len(west))
            ):
                yield west, _chance_of(plays, held, missing)


def _chance_of(
    plays: list[tuple[int, Card, bool]], held: tuple[frozenset[Card], ...], missing: frozenset[Card]
) -> int:
    """A defender who follows suit chooses among his equals at random."""
    left, choices = [set(cards) for cards in held], []
    for defender, rank, follows in plays:
        if follows:
            touches = (range(min(rank, card), max(rank, card)) for card in left[defender])
            choices.append(sum(missing.issuperset(between) for between in touches))
        left[defender].remove(rank)
    return int(_WHOLE ** len(choices)) // prod(choices)


def splits(hand: WholeHand, suit: int, runs: tuple[Cards, ...]) -> list[SuitSplit]:
    ways: dict[tuple[tuple[int, ...], int], Counter[int]] = defaultdict(Counter)
    for west, weight in holdings(hand, suit):
        counts = tuple(len(west.intersection(run)) for run in runs)
        ways[counts, len(west)][points(tuple(west))] += weight
    return [SuitSplit(*key, each) for key, each in ways.items()]
