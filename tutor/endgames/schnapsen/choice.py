"""A card under consideration, with the facts that the named ideas ask about."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from tutor.endgames.cards import Card, Hand, Seat
from tutor.endgames.game import Move
from tutor.endgames.schnapsen.rules import Position
from tutor.endgames.schnapsen.search import best_cards, worth

Line = tuple[Move[Position], ...]


class Trick(NamedTuple):
    leader: Seat
    lead: Card
    reply: Card
    after: Position

    @property
    def taker(self) -> Seat:
        return self.after.leader

    @property
    def winning_card(self) -> Card:
        return self.lead if self.taker == self.leader else self.reply

    @property
    def ruffed(self) -> bool:
        return self.taker != self.leader and self.reply.suit != self.lead.suit

    @property
    def discarded(self) -> bool:
        return self.taker == self.leader and self.reply.suit != self.lead.suit


def tricks(line: Iterable[Move[Position]]) -> tuple[Trick, ...]:
    return tuple(
        Trick(m.position.leader, led, m.card, m.after) for m in line if (led := m.position.led)
    )


def best_play(position: Position) -> Iterator[Move[Position]]:
    """The search's own line, without reasons."""
    while not position.over:
        card = best_cards(position)[0]
        yield Move(position, card, after := position.play(card))
        position = after


@dataclass(frozen=True)
class Choice:
    """A best card, and the `rest` of the line that follows it."""

    position: Position
    card: Card
    rest: Line

    @property
    def me(self) -> Seat:
        return self.position.mover

    @property
    def mine(self) -> Hand:
        return self.position.hands[self.me]

    @property
    def his(self) -> Hand:
        return self.position.hands[1 - self.me]

    @cached_property
    def value(self) -> int:
        return worth(self.position, self.me)

    @cached_property
    def worse(self) -> Hand:
        """The legal cards that would score less."""
        play, me = self.position.play, self.me
        return tuple(card for card in self.position.legal if worth(play(card), me) < self.value)

    @cached_property
    def line(self) -> Line:
        return Move(self.position, self.card, self.position.play(self.card)), *self.rest

    @cached_property
    def tricks(self) -> tuple[Trick, ...]:
        """This trick, and those after it."""
        return tricks(self.line)

    @cached_property
    def later_wins(self) -> tuple[Trick, ...]:
        return tuple(trick for trick in self.tricks[1:] if trick.taker == self.me)

    @property
    def next_lead(self) -> "Choice":
        """The line's second lead, when this card is a lead and wins."""
        return Choice(self.rest[1].position, self.rest[1].card, self.rest[2:])

    @property
    def takes_last_trick(self) -> bool:
        """Whether the line goes the whole way, and its last trick wins the game."""
        end = self.line[-1].after
        return not end.hands[self.me] and end.leader == self.me and self.value > 0

    def refutation(self, card: Card) -> tuple[Trick, ...]:
        """The tricks of best play after another card."""
        after = self.position.play(card)
        return tricks((Move(self.position, card, after), *best_play(after)))
