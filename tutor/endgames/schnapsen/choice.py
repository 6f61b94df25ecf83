"""A card under consideration, with the facts that the named ideas ask about."""

from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from tutor.endgames.cards import OpenHand, PackCard, Player
from tutor.endgames.game import Move, Playout, played_out
from tutor.endgames.schnapsen.rules import SchnapsenDeal
from tutor.endgames.schnapsen.search import sound_card, worth

SchnapsenLine = Playout[SchnapsenDeal]


class PlayedTrick(NamedTuple):
    leader: Player
    lead: PackCard
    reply: PackCard
    after: SchnapsenDeal

    @property
    def taker(self) -> Player:
        return self.after.leader

    @property
    def winning_card(self) -> PackCard:
        return self.lead if self.taker == self.leader else self.reply

    @property
    def ruffed(self) -> bool:
        return self.taker != self.leader and self.reply.suit != self.lead.suit

    @property
    def discarded(self) -> bool:
        return self.taker == self.leader and self.reply.suit != self.lead.suit


def tricks(line: Iterable[Move[SchnapsenDeal]]) -> tuple[PlayedTrick, ...]:
    return tuple(
        PlayedTrick(m.position.leader, led, m.card, m.after)
        for m in line
        if (led := m.position.led)
    )


class BestCard:
    """A best card, and the `rest` of the line that follows it."""

    def __init__(self, position: SchnapsenDeal, card: PackCard, rest: SchnapsenLine) -> None:
        self.position, self.card, self.rest = position, card, rest
        self.me = position.mover
        self.mine, self.his = position.hands[self.me], position.hands[1 - self.me]
        self.value = worth(position, self.me)
        self.line = Move(position, card, position.play(card)), *rest
        self.tricks = tricks(self.line)  # this trick, and those after it
        self.later_wins = tuple(trick for trick in self.tricks[1:] if trick.taker == self.me)

    @cached_property
    def worse(self) -> OpenHand:
        """The legal cards that would score less."""
        play, me = self.position.play, self.me
        return tuple(card for card in self.position.legal if worth(play(card), me) < self.value)

    @property
    def next_lead(self) -> "BestCard":
        """The line's second lead, when this card is a lead and wins."""
        return BestCard(self.rest[1].position, self.rest[1].card, self.rest[2:])

    @property
    def takes_last_trick(self) -> bool:
        """Whether the line goes the whole way, and its last trick wins the game."""
        end = self.line[-1].after
        return not end.hands[self.me] and end.leader == self.me and self.value > 0

    def refutation(self, card: PackCard) -> tuple[PlayedTrick, ...]:
        """The tricks of best play after another card."""
        after = self.position.play(card)
        return tricks((Move(self.position, card, after), *played_out(after, sound_card)))
