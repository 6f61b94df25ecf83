"""Which cards declarer will consider: all that tells one search from another."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from tactics.cards import NO_CARD, Card, Cards, Hand
from tactics.position import UNLIMITED, Position
from tutor.model.question import Conditions
from tutor.model.trick import Trick, leaders, third_hands_cards

Lead = tuple[Hand, Card]


class Repertoire(ABC):
    #: Whether it can always play its highest cards to separate tricks, given the entries.
    takes_sure_tricks = False
    #: Whether its search may use the reductions of docs/developers/search.md.
    is_reduced = True
    #: Whether it cares what the cards are called, beyond their order.
    minds_ranks = False

    @abstractmethod
    def leads(self, position: Position) -> Sequence[Lead]: ...

    @abstractmethod
    def thirds(self, position: Position, lead: Lead, second: Card) -> Sequence[Card]: ...

    def after(self, position: Position, trick: Trick) -> "Repertoire":
        """What applies to the next round. Only a scripted line changes as it goes."""
        return self


class EveryCard(Repertoire):
    """Every legal card, with no idea what a tactic is."""

    takes_sure_tricks = True

    def __init__(self, conditions: Conditions) -> None:
        self._higher_is_better = conditions.entries == UNLIMITED and conditions.defence == "best"

    def leads(self, position: Position) -> Sequence[Lead]:
        can_turn = self._higher_is_better and position.is_plain
        return [
            (hand, card)
            for hand in leaders(position)
            for card in dict.fromkeys(reversed(position.playable(hand)))
            if not (can_turn and _is_better_led_to(card, position.hands[1 - hand]))
        ]

    def thirds(self, position: Position, lead: Lead, second: Card) -> Sequence[Card]:
        held = third_hands_cards(position, lead[0])
        # Of the cards that cannot win the trick, the lowest is as good as any.
        # See docs/developers/search.md.
        useless = max(lead[1], second) if self._higher_is_better else NO_CARD
        return [card for card in dict.fromkeys(held) if card > useless or card == held[-1]]


class Unreduced(EveryCard):
    """The same with no shortcut at all, as a check on the shortcuts."""

    is_reduced = False

    def __init__(self) -> None:
        self._higher_is_better = False


def _is_better_led_to(card: Card, opposite: Cards) -> bool:
    """With no higher card opposite, leading toward it does all that leading it would."""
    return bool(opposite) and opposite[-1] < card >= opposite[0]
