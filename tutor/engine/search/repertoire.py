"""Which cards declarer will consider: all that tells one search from another."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from tactics.cards import Card, Hand
from tactics.position import Position
from tutor.model.trick import Trick

Lead = tuple[Hand, Card]


class Repertoire(ABC):
    #: Whether it can always play its highest cards to separate tricks, given the entries.
    takes_sure_tricks = False

    @abstractmethod
    def leads(self, position: Position) -> Sequence[Lead]: ...

    @abstractmethod
    def thirds(self, position: Position, lead: Lead, second: Card) -> Sequence[Card]: ...

    def after(self, position: Position, trick: Trick) -> "Repertoire":
        """What applies to the next round. Only a scripted line changes as it goes."""
        return self
