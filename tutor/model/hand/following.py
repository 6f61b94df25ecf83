"""Following a plan with real cards, under the full rules.

A plan supposes that a defender keeps all his cards, and that his low cards are higher than they
are. So declarer pretends that this is so: when a defender shows out of a suit that he has thrown,
a thrown card counts as played. The plan allows for whoever really wins such a trick.
"""

from typing import NamedTuple

from tactics.cards import Cards, Hand
from tutor.model.hand.plan import (
    OUT,
    Claim,
    HeldCard,
    Level,
    Ply,
    Raised,
    Rejoinder,
    Strategy,
    Wait,
    shed,
)
from tutor.model.hand.question import DEFENDING, Chair, DealtCard, FullHand, WholeHand, WholeTrick


def level_of(hands: tuple[FullHand, ...], floors: Raised, card: DealtCard) -> Level:
    rank = max(card.rank, floors[card.suit])
    return sum(ours < rank for ours in hands[0][card.suit] + hands[1][card.suit])


class PlanInPlay(NamedTuple):
    """A plan, part of the way through. It has no card once it is given up or complete."""

    hands: tuple[FullHand, ...]  # as the trick began
    floors: Raised
    trick: WholeTrick
    next: Strategy | Rejoinder | None
    thrown: frozenset[tuple[Chair, DealtCard]] = frozenset()

    @classmethod
    def of(cls, hand: WholeHand, plan: Strategy | None, floors: Raised) -> "PlanInPlay":
        declarer = cls(hand.left, floors, WholeTrick(hand.tricks[-1].leader), plan)
        for card in hand.tricks[-1].cards:
            declarer = declarer.after(card)
        return declarer._replace(thrown=frozenset())  # the plan was made knowing of those

    def card(self) -> DealtCard | None:
        """When one of his hands is to play."""
        if isinstance(self.next, Ply | Rejoinder):
            return self._real(self.trick.to_play, self.next.card)
        if isinstance(self.next, Claim) and self.next.tricks:
            return self._real(self.trick.to_play, self.next.tricks[0][bool(self.trick.cards)])
        return None

    def _real(self, hand: Hand, place: HeldCard) -> DealtCard:
        ranks = self.hands[hand][place.suit]
        card = DealtCard(place.suit, ranks[-1 - place.above])
        return card if self.trick.cards or card.rank < 9 else _top_equal(ranks, card)

    def after(self, card: DealtCard) -> "PlanInPlay":
        hands, floors, trick, next_, thrown = self
        player, level = trick.to_play, OUT
        trick = trick.after(card)
        led = trick.cards[0].suit
        if player < DEFENDING:
            wanted, held = self.card(), hands[player][card.suit]
            is_kept = wanted and _top_equal(held, card) == _top_equal(held, wanted)
            next_ = next_ if is_kept else None
        else:
            shown: DealtCard | None = card
            if card.suit != led:
                kept = (each for who, each in thrown if who == player and each.suit == led)
                shown = min(kept, default=None)
                thrown = thrown - {(player, shown)} | {(player, card)}
            level = level_of(hands, floors, shown) if shown else OUT
            if card.suit != led:
                level = self._watched(card, trick) or level
            if isinstance(next_, Wait):
                next_ = next_.turns.get((led, level))
            elif isinstance(next_, Ply):
                next_ = next_.replies.get(level)
        if len(trick.cards) < 4:
            return PlanInPlay(hands, floors, trick, next_, thrown)
        if isinstance(next_, Rejoinder):
            next_ = next_.after.get((level, trick.winner))
        elif isinstance(next_, Claim):
            next_ = Claim(next_.tricks[1:]) if trick.winner < DEFENDING else None
        return PlanInPlay(_left(hands, trick), floors, WholeTrick(trick.winner), next_, thrown)

    def _watched(self, card: DealtCard, trick: WholeTrick) -> Level | None:
        """If the plan has a case for this very discard, there is no need to pretend."""
        level = shed(card.suit, level_of(_left(self.hands, trick), self.floors, card))
        if isinstance(self.next, Rejoinder):
            return level if (level, trick.winner) in self.next.after else None
        return level if isinstance(self.next, Ply) and level in self.next.replies else None


def _top_equal(held: Cards, card: DealtCard) -> DealtCard:
    """Touching cards are the same to a plan, and a player leads the highest."""
    return _top_equal(held, card._replace(rank=card.rank + 1)) if card.rank + 1 in held else card


def _left(hands: tuple[FullHand, ...], trick: WholeTrick) -> tuple[FullHand, ...]:
    return tuple(
        tuple(_without(ranks, suit, trick) for suit, ranks in enumerate(hand)) for hand in hands
    )


def _without(ranks: Cards, suit: int, trick: WholeTrick) -> Cards:
    gone = [card.rank for card in trick.cards if card.suit == suit]
    return tuple([rank for rank in ranks if rank not in gone]) if gone else ranks
