"""The tactics as Frank and Basin's article defines them, to measure what widening them gains."""

from collections.abc import Iterator

from tactics import seven
from tactics.cards import Hand
from tactics.plays import Play
from tactics.position import Position
from tactics.seven import Definition


def sequence(position: Position, hand: Hand) -> Iterator[Play]:
    """Only with enough equal top cards to play one on every trick."""
    ours = sorted(position.hands[0] + position.hands[1], reverse=True)
    if position.are_equals(ours[0], ours[position.rounds - 1]):
        plays = seven.sequence(position, hand)
        yield from (play for play in plays if position.are_equals(play.lead, ours[0]))


def finesse_3(position: Position, hand: Hand) -> Iterator[Play]:
    """Only with a lower card beside the finesse card, to duck with."""
    low = position.lowest(1 - hand)
    yield from (play for play in seven.finesse_3(position, hand) if low < play.third)


def finesse_4(position: Position, hand: Hand) -> Iterator[Play]:
    """Only with a single missing card between the lead and declarer's next card."""
    ours = position.hands[0] + position.hands[1]
    for play in seven.finesse_4(position, hand):
        next_best = max(card for card in ours if card < play.lead)
        if sum(next_best < card < play.lead for card in position.missing) == 1:
            yield play


AS_PRINTED: tuple[Definition, ...] = (
    seven.cash,
    seven.finesse_1,
    seven.finesse_2,
    finesse_3,
    sequence,
    finesse_4,
    seven.duck,
)
