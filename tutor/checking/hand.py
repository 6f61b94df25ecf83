"""A plan for a whole hand, tried at a real table: real cards, discards and any lead.

It has its own dealer and its own rules, and knows of the plan only the cards that it plays.
"""

from collections.abc import Callable, Iterator, Sequence, Set
from fractions import Fraction
from itertools import chain, islice, product
from math import comb, prod, sqrt
from random import Random
from typing import Final, Protocol, Self

from tutor.model.errors import Contradiction
from tutor.model.hand.question import DealtCard, WholeHand

DEFENCES: Final = 400
_SHUFFLES: Final = 20_000
_PILOT: Final = 400
_DOUBT: Final = 5  # standard errors
NORTH, EAST, SOUTH, WEST = range(4)
Deal = tuple[frozenset[DealtCard], ...]  # clockwise from dummy
Defending = Callable[[Sequence[DealtCard]], Sequence[DealtCard]]  # which legal cards to try


class Performer(Protocol):
    def card(self) -> DealtCard | None: ...
    def after(self, card: DealtCard) -> Self: ...


def check_plan(
    hand: WholeHand, value: Fraction, player: Performer, claimed: Sequence[Deal], dealt: int
) -> None:
    """The claimed deals must be as common as `value` says, and made against each defence tried."""
    dealer = Random(0)
    expected = value * dealt
    if abs(len(claimed) - expected) > _DOUBT * (sqrt(expected * (1 - value)) + 1):
        raise Contradiction(f"a plan of {value} claims {len(claimed)} deals of {dealt}")
    for deal in dealer.choices(claimed, k=DEFENCES) if claimed else ():
        if defence := beaten(hand, deal, player, lambda legal: [dealer.choice(legal)]):
            raise Contradiction(f"a plan fails after {' '.join(map(str, defence))}")


def beaten(
    hand: WholeHand, deal: Deal, player: Performer, defenders: Defending = list
) -> tuple[DealtCard, ...]:
    """The play that defeats the `player`, if there is one. He starts after the hand's own play."""

    def search(
        table: _Felt, player: Performer, played: tuple[DealtCard, ...]
    ) -> tuple[DealtCard, ...]:
        if table.ours >= 6 + hand.level:
            return ()
        legal = table.legal()
        if table.theirs > 7 - hand.level:
            return played
        if table.seat in (EAST, WEST):
            cards = defenders(legal)
        elif (ours := player.card()) in legal:
            cards = [ours]
        else:
            return played
        for card in cards:
            if defence := search(table.after(card), player.after(card), (*played, card)):
                return defence
        return ()

    table = _Felt(deal)
    for card in hand.played:
        table = table.after(card)
    return search(table, player, hand.played)


class _Felt:
    def __init__(
        self,
        held: Deal,
        seat: int = WEST,
        trick: tuple[DealtCard, ...] = (),
        ours: int = 0,
        theirs: int = 0,
    ) -> None:
        self.held, self.seat, self.trick, self.ours, self.theirs = held, seat, trick, ours, theirs

    def legal(self) -> list[DealtCard]:
        cards = sorted(self.held[self.seat])
        return [card for card in cards if self.trick and card.suit == self.trick[0].suit] or cards

    def after(self, card: DealtCard) -> "_Felt":
        held = (*self.held[: self.seat], self.held[self.seat] - {card}, *self.held[self.seat + 1 :])
        trick, seat = (*self.trick, card), (self.seat + 1) % 4
        if len(trick) < 4:
            return _Felt(held, seat, trick, self.ours, self.theirs)
        highest = max(each for each in trick if each.suit == trick[0].suit)
        seat = (seat + trick.index(highest)) % 4
        return _Felt(held, seat, (), self.ours + 1 - seat % 2, self.theirs + seat % 2)


def deals(hand: WholeHand, dealer: Random) -> Iterator[Deal]:
    """Shuffled deals, as often as each is likely. They run out if few fit what is known."""
    north, south = (
        frozenset(DealtCard(suit, rank) for suit, ranks in enumerate(cards) for rank in ranks)
        for cards in hand.hands
    )
    theirs = {DealtCard(suit, rank) for suit in range(4) for rank in range(2, 15)} - north - south
    placed = {EAST: set(hand.shown[0].cards), WEST: set(hand.shown[1].cards)}
    table, follows, voids = _Felt((frozenset(),) * 4), [], []
    for card in hand.played:
        if table.seat in placed:
            placed[table.seat].add(card)
            if table.trick and table.trick[0].suit == card.suit:
                follows.append(card)
            elif table.trick:
                voids.append((EAST + WEST - table.seat, table.trick[0].suit))
        table = table.after(card)
    for partner, suit in voids:
        placed[partner] |= {card for card in theirs - {*hand.played} if card.suit == suit}
    shuffled = _shuffled(hand, theirs - placed[EAST] - placed[WEST], placed[WEST], dealer)
    fitting = (west for west in shuffled if _fits(hand, frozenset(theirs - west), west))
    # A defender chooses among equals at random, so a deal that gave him more choices is rarer.
    choices = (
        (
            west,
            prod(
                _equals(hand, card, west if card in west else theirs - west, theirs)
                for card in follows
            ),
        )
        for west in fitting
    )
    pilot = [*islice(choices, _PILOT if follows else 1)]
    fewest = min((ways for _, ways in pilot), default=1)
    for west, ways in chain(pilot, choices):
        if dealer.randrange(ways) < fewest:
            yield north, frozenset(theirs - west), south, west


def _shuffled(
    hand: WholeHand, free: set[DealtCard], west: set[DealtCard], dealer: Random
) -> Iterator[frozenset[DealtCard]]:
    """West's hand: first a shape that the bidding allows, as often as it is dealt; then cards."""
    suits = [sorted(card for card in free if card.suit == suit) for suit in range(4)]
    counts = []
    for suit, cards in enumerate(suits):
        held, out = sum(card.suit == suit for card in west), len(hand.missing(suit))
        (least, most), (low, high) = (shown.lengths[suit] for shown in hand.shown)
        allowed = range(max(low, out - most), min(high, out - least) + 1)
        counts.append([more for more in range(len(cards) + 1) if held + more in allowed])
    shapes = [shape for shape in product(*counts) if sum(shape) + len(west) == 13]
    ways = [prod(map(comb, map(len, suits), shape)) for shape in shapes]
    for shape in dealer.choices(shapes, ways, k=_SHUFFLES) if shapes else ():
        yield frozenset(chain(west, *map(dealer.sample, suits, shape)))


def _fits(hand: WholeHand, east: frozenset[DealtCard], west: frozenset[DealtCard]) -> bool:
    for cards, shown in zip((east, west), hand.shown, strict=True):
        if not shown.points[0] <= sum(max(c.rank - 10, 0) for c in cards) <= shown.points[1]:
            return False
    suit, rank = hand.played[0]
    if hand.distrust or rank not in (11, 12, 13):
        return True
    if (suit, rank + 1) in west:
        return rank == 13
    return (suit, rank - 1) not in east or sum(card.suit == suit for card in west) <= 2


def _equals(hand: WholeHand, card: DealtCard, held: Set[DealtCard], theirs: set[DealtCard]) -> int:
    """How many cards that touch it he had to choose from."""
    gone, count = hand.played[: hand.played.index(card)], 1
    for step in (-1, 1):
        other = card
        while (other := DealtCard(card.suit, other.rank + step)) in theirs:
            count += other in held and other not in gone
    return count
