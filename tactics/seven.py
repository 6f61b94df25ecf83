"""The seven tactics. docs/tactics.md defines each in words and compares the article's.

Each function yields the plays its tactic offers from one hand. Cards with nothing missing
between them are equals, and only one of them is offered.
"""

from collections.abc import Callable, Iterator
from functools import lru_cache

from tactics.cards import NO_CARD, Card, Cards, Hand
from tactics.plays import Play, Tactic
from tactics.position import Position

Definition = Callable[[Position, Hand], Iterator[Play]]


@lru_cache(maxsize=1 << 10)
def distinct(position: Position, hand: Hand) -> Cards:
    """The lowest card of each group of equals in the hand, highest group first."""
    held = position.hands[hand]
    return tuple(
        card
        for card, below in zip(held, (*held[1:], NO_CARD), strict=False)
        if below == NO_CARD or not position.are_equals(card, below)
    )


def has_cover(position: Position, hand: Hand, card: Card) -> bool:
    """Whether the hand can beat some missing card that beats `card`, or can ruff it."""
    best = position.playable(hand)[0]
    for theirs in position.missing:
        if theirs < best:
            return theirs > card
    return False


def in_sequence(position: Position, card: Card) -> bool:
    """Whether the card has an equal in either of declarer's hands."""
    ours = position.hands[0] + position.hands[1]
    return sum([position.are_equals(card, other) for other in ours]) > 1


@lru_cache(maxsize=8)  # two tactics ask in turn
def finesse_cards(position: Position, hand: Hand) -> Cards:
    """Cards opposite `hand` that might win a trick which its lowest card would not."""
    low, top = position.lowest(hand), position.top_missing
    tries = [card for card in distinct(position, 1 - hand) if low < card <= top]
    return tuple([card for card in tries if not position.are_equals(card, low)])


@lru_cache(maxsize=8)
def leads_to_run(position: Position, hand: Hand) -> Cards:
    """Cards that may lose, with a cover card opposite and a card there to play under them."""
    low = position.lowest(1 - hand)
    covered = [card for card in distinct(position, hand) if has_cover(position, 1 - hand, card)]
    return tuple([card for card in covered if low < card or position.are_equals(low, card)])


def cash(position: Position, hand: Hand) -> Iterator[Play]:
    """Win with a master: lead it, or lead low to it."""
    top, low = position.top_missing, position.lowest(hand)
    if master := position.cheapest_over(hand, top):
        yield Play(Tactic.CASH, hand, master, position.lowest(1 - hand))
    if low < top and (master := position.cheapest_over(1 - hand, top)):
        yield Play(Tactic.CASH, hand, low, master)


def duck(position: Position, hand: Hand) -> Iterator[Play]:
    """Play low from both hands, whatever second hand does, for the sake of a later round."""
    lead, third = position.lowest(hand), position.lowest(1 - hand)
    if position.rounds > 1 and not position.is_master(max(lead, third)):
        yield Play(Tactic.DUCK, hand, lead, third)


def sequence(position: Position, hand: Hand) -> Iterator[Play]:
    """Lead a card to force out a higher one, with no cover card opposite."""
    low = position.lowest(1 - hand)
    for card in distinct(position, hand):
        if position.is_master(card) or has_cover(position, 1 - hand, card):
            continue
        # A card that every missing card beats forces nothing, unless there is none better.
        if card > position.missing[-1] or position.are_equals(card, position.hands[hand][0]):
            yield Play(Tactic.SEQUENCE, hand, card, low)


def finesse_1(position: Position, hand: Hand) -> Iterator[Play]:
    """Lead low to the lower card of a tenace."""
    for card in finesse_cards(position, hand):
        if has_cover(position, 1 - hand, card):
            yield Play(Tactic.FINESSE_1, hand, position.lowest(hand), card)


def finesse_2(position: Position, hand: Hand) -> Iterator[Play]:
    """Run a card from a sequence toward a cover card."""
    for card in leads_to_run(position, hand):
        if in_sequence(position, card):
            yield Play(Tactic.FINESSE_2, hand, card, position.lowest(1 - hand))


def finesse_3(position: Position, hand: Hand) -> Iterator[Play]:
    """Lead low toward a card that has no cover card with it."""
    for card in finesse_cards(position, hand):
        if not has_cover(position, 1 - hand, card):
            yield Play(Tactic.FINESSE_3, hand, position.lowest(hand), card)


def finesse_4(position: Position, hand: Hand) -> Iterator[Play]:
    """Run a card that has no equal toward a cover card, to pin or finesse the card below it."""
    for card in leads_to_run(position, hand):
        if not in_sequence(position, card) and is_backed(position, hand, card):
            yield Play(Tactic.FINESSE_4, hand, card, position.lowest(1 - hand))


def is_backed(position: Position, hand: Hand, card: Card) -> bool:
    """Whether leading the card costs nothing, or may promote a lower card of declarer's."""
    if card == position.lowest(hand):
        return True
    ours = position.hands[0] + position.hands[1]
    next_best = max(other for other in ours if other < card)
    return next_best > position.missing[-1]


# Where two tactics play the same cards, the earlier gives the play its name.
SEVEN: tuple[Definition, ...] = (cash, finesse_1, finesse_2, finesse_3, sequence, finesse_4, duck)


def omitting(tactic: Tactic) -> tuple[Definition, ...]:
    """The other six."""
    return tuple(other for other in SEVEN if other.__name__ != tactic.name.lower())
