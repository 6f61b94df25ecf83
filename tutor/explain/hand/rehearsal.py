"""The plan, played on real deals against everyday defence: what a teacher would show."""

from collections.abc import Iterator
from typing import NamedTuple

from tactics.cards import Hand
from tutor.checking.hand import EAST, WEST, Deal
from tutor.explain.hand.counting import cashable
from tutor.model.hand.following import PlanInPlay
from tutor.model.hand.plan import Claim
from tutor.model.hand.question import (
    DEFENDING,
    Chair,
    DealtCard,
    FullHand,
    WholeHand,
    WholeTrick,
    first_hand,
)


class SeenTrick(NamedTuple):
    """One trick, with the cards that were left when it began."""

    trick: WholeTrick
    hands: tuple[FullHand, ...]
    out: frozenset[DealtCard]
    is_claimed: bool
    meant: DealtCard | None = None  # from third hand, had second hand played low

    @property
    def suit(self) -> int:
        return self.trick.cards[0].suit

    @property
    def we_lead(self) -> bool:
        return self.trick.leader < DEFENDING

    @property
    def is_won(self) -> bool:
        return self.trick.winner < DEFENDING

    def card(self, player: int) -> DealtCard:
        return dict(self.trick.plays())[player]

    def held(self, hand: Hand) -> list[DealtCard]:
        """In the suit led, highest first."""
        return [DealtCard(self.suit, rank) for rank in self.hands[hand][self.suit]]

    def tops(self, suit: int) -> int:
        out = tuple(card.rank for card in self.out if card.suit == suit)
        return cashable(self.hands[0][suit], self.hands[1][suit], out, len(out))

    def above(self, card: DealtCard) -> list[DealtCard]:
        """The defenders' cards that beat it, highest first."""
        return sorted((c for c in self.out if c.suit == card.suit and c > card), reverse=True)


def rehearse(
    hand: WholeHand, deal: Deal, declarer: PlanInPlay, shunned: int | None = None
) -> Iterator[SeenTrick]:
    """Until the plan has no more to say. The defenders lead a `shunned` suit only if they must."""
    held = [set(deal[seat]) - {*hand.played} for seat in (EAST, WEST)]
    trick = hand.tricks[-1]
    out = frozenset((*held[0], *held[1], *(c for p, c in trick.plays() if p >= DEFENDING)))
    is_careful = False  # until declarer has won a trick, they simply go on with their suit
    while True:
        hands, is_claimed = declarer.hands, isinstance(declarer.next, Claim)
        meant = None
        while len(trick.cards) < 4:
            if len(trick.cards) == 1 and trick.leader < DEFENDING and not is_claimed:
                lowest = min((c for c in out if c.suit == trick.cards[0].suit), default=None)
                meant = declarer.after(lowest).card() if lowest else None
            if (player := trick.to_play) < DEFENDING:
                if (card := declarer.card()) is None:
                    return
            elif not held[player - DEFENDING] or (
                isinstance(declarer.next, Claim) and not declarer.next.tricks
            ):
                return
            else:
                mine, led = sorted(held[player - DEFENDING]), hand.played[0].suit
                if trick.cards:
                    card = _follow(mine, trick, hands, out, led)
                else:
                    mine = [each for each in mine if each.suit != shunned] or mine
                    card = _lead(mine, player, hands, out, led, is_careful)
                held[player - DEFENDING].remove(card)
            trick, declarer = trick.after(card), declarer.after(card)
        yield SeenTrick(trick, hands, out, is_claimed, meant)
        is_careful |= trick.winner < DEFENDING
        trick, out = WholeTrick(trick.winner), out - {*trick.cards}


def _lead(
    held: list[DealtCard],
    player: Chair,
    hands: tuple[FullHand, ...],
    out: frozenset[DealtCard],
    attacked: int,
    is_careful: bool,
) -> DealtCard:
    """Their own suit, unless it is declarer's or gives him a trick; or else a solid one of his."""

    def card_of(suit: int) -> DealtCard:
        top, *below = [card for card in held if card.suit == suit][::-1]
        is_master = top.rank > max(hands[0][suit] + hands[1][suit], default=0)
        is_solid = is_master or (below and below[0].rank == top.rank - 1)
        return top if is_solid or len(below) < 2 else below[-1]

    def merit(card: DealtCard) -> tuple[bool, bool, int]:
        theirs = [each for each in out if each.suit == card.suit]
        best = max([card, *(each for each in theirs if each not in held)]).rank
        last = hands[1 - first_hand(player)][card.suit]
        is_gift = is_careful and any(best < rank < max(theirs).rank for rank in last)
        is_gift |= max(len(cards[card.suit]) for cards in hands) >= max(len(theirs) - 1, 4)
        masters = sum(rank > max(theirs).rank for cards in hands for rank in cards[card.suit])
        return not is_gift, card.suit == attacked, masters

    return max(map(card_of, sorted({card.suit for card in held})), key=merit)


def _follow(
    held: list[DealtCard],
    trick: WholeTrick,
    hands: tuple[FullHand, ...],
    out: frozenset[DealtCard],
    attacked: int,
) -> DealtCard:
    suit = trick.cards[0].suit
    if not (cards := [card for card in held if card.suit == suit]):
        return min(held, key=lambda card: (card.rank > 9, card.suit != attacked, card.rank))
    best = max(card for card in trick.cards if card.suit == suit)
    higher = [card for card in cards if card > best]
    if len(trick.cards) == 1 or not higher:
        return cards[0]
    if len(trick.cards) == 2:
        is_partners = trick.winner >= DEFENDING and best.rank > 9
        return cards[0] if is_partners else higher[-1]
    if trick.winner >= DEFENDING:
        return cards[0]
    # He holds off while that may cut declarer off from a long suit.
    short, long = sorted(len(hand[suit]) for hand in hands)
    ours = hands[0][suit] + hands[1][suit]
    below = max((card.rank for card in out if card.suit == suit and card < best), default=0)
    is_solid, is_master = sum(rank > below for rank in ours) > 2, higher[-1].rank > max(ours)
    return cards[0] if is_master and is_solid and 0 < short < long - 1 else higher[0]
