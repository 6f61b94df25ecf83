"""What a sketch does in each suit, and in what order, to be done again after another defence."""

from typing import NamedTuple

from tactics.cards import Hand
from tutor.engine.hand.suits import SuitState
from tutor.model.hand.plan import OUT, Level, Ply, Rejoinder
from tutor.model.hand.question import Chair


class AgendaItem(NamedTuple):
    """The cards of one trick, and no more. `needed` is how many of our cards were left."""

    weight: int
    needed: int
    turn: Ply
    crosses: bool


class Agenda:
    def __init__(self) -> None:
        self._items: dict[tuple[SuitState, Chair, Level], AgendaItem] = {}

    def note(self, suit: SuitState, leader: Chair, led: Level, item: AgendaItem) -> None:
        """Of two ways to play a suit from the same position, the commoner is kept."""
        key = suit, leader, led
        if key not in self._items or self._items[key].weight < item.weight:
            replies = {
                level: Rejoinder(reply.card, {})
                for level, reply in item.turn.replies.items()
                if reply.card.suit == suit.suit.at  # a discard depends on the other suits
            }
            self._items[key] = item._replace(turn=Ply(item.turn.card, replies))

    @property
    def first_suit(self) -> int | None:
        """That declarer sets to work on."""
        leads = (
            item for (_, _, led), item in self._items.items() if led == OUT and not item.crosses
        )
        first = max(leads, key=lambda item: item.weight * item.needed, default=None)
        return first.turn.card.suit if first else None

    def meeting(self, suit: SuitState, leader: Chair, led: Level) -> Ply | None:
        item = self._items.get((suit, leader, led))
        return item.turn if item else None

    def lead(self, suits: tuple[SuitState, ...], hand: Hand) -> Ply | None:
        """The earliest that is still to do, unless the other hand has work that comes first."""
        here, there = (
            {suit: item for suit in suits if (item := self._items.get((suit, who, OUT)))}
            for who in (hand, 1 - hand)
        )
        work = {suit: item for suit, item in here.items() if not item.crosses}
        waiting = [i.needed for suit, i in there.items() if not i.crosses and suit not in work]
        ready = [item for item in work.values() if item.needed >= max(waiting, default=0)]
        ready = ready or [item for item in here.values() if item.crosses and waiting]
        return max(ready, key=lambda item: item.needed).turn if ready else None
