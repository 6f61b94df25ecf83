"""Positions and leads with the real cards: what can follow, and which cards keep a demand."""

from functools import cached_property
from weakref import proxy

from tactics.cards import NO_CARD, Card, Cards, Defender
from tactics.plays import Play
from tactics.position import Position
from tutor.engine.search.clock import heed_time
from tutor.engine.search.demands import Demand, Follow
from tutor.engine.search.game import Node
from tutor.engine.search.prover import Prover
from tutor.engine.search.repertoire import Lead
from tutor.engine.search.tactical import Tactical
from tutor.model.conventions import careless_tricks, top_tricks
from tutor.model.trick import (
    Trick,
    after_trick,
    card_to_beat,
    leaders,
    new_trick,
    plain_position,
    spend,
    without,
)


class Places:
    """Makes each position's `Place` once. A place is far quicker to look up than a position.

    What points back to its maker does so weakly, so that they are all freed with no collector.
    """

    def __init__(self, prover: Prover, tactical: Tactical) -> None:
        self.prover, self.tactical = prover, tactical
        self._all: dict[Position, Place] = {}
        self.plain: dict[tuple[Cards, Cards], dict[bytes, Place]] = {}  # by `Follow.key`

    def of(self, position: Position) -> "Place":
        if (found := self._all.get(position)) is None:
            found = self._all[position] = Place(proxy(self), position)
        return found


class Place:
    def __init__(self, places: Places, position: Position) -> None:
        self._places, self.position = places, position
        self._leads: dict[Lead, Led] = {}
        self._node: Node | None = None

    @property
    def node(self) -> Node:
        """The search's."""
        if self._node is None:
            self._node = self._places.prover.node(self.position)
        return self._node

    @cached_property
    def sure(self) -> int:
        """The tricks that need no words. There are no words for a suit that cannot be led."""
        position = self.position
        return careless_tricks(position) if leaders(position) else position.rounds

    @cached_property
    def sure_with_care(self) -> int:
        return top_tricks(self.position)

    def led(self, lead: Lead) -> "Led":
        if (found := self._leads.get(lead)) is None:
            found = self._leads[lead] = Led(self._places, proxy(self), lead)
        return found


class Outcome:
    """How a trick ends. Masks and shifts apply to what second hand's card has left."""

    __slots__ = ("legal", "place", "shift", "trick", "void", "where", "won")

    def __init__(
        self,
        trick: Trick,
        won: bool,
        place: Place,
        where: Demand,
        shift: int,
        legal: Follow,
        void: Defender | None,
    ) -> None:
        self.trick, self.won, self.place = trick, won, place
        self.where = where  # where fourth hand would play this card
        self.shift = shift  # includes the trick, if won
        self.legal = legal  # where he could
        self.void = void  # who turns out to have none of the suit


class Led:
    """It remembers its answers."""

    def __init__(self, places: Places, place: Place, lead: Lead) -> None:
        heed_time()
        position = self.position = place.position
        self.lead, self._place, self._places = lead, place, places
        self._prover, self._tactical = places.prover, places.tactical
        self._demands = demands = places.prover.demands
        self._follows = {each.card: each for each in demands.seconds(position, *lead)}
        self.legal = demands.seconds(position, *lead, "best")
        self._is_plain = position.is_plain
        self._answers: dict[Card, dict[Card, Play]] = {}
        self._outcomes: dict[tuple[Card, Card], list[Outcome]] = {}
        self._keeps: dict[tuple[Card, Card, Demand], bool] = {}

    def seconds(self, demand: Demand) -> dict[Card, Demand]:
        """What is left of the demand after each card from second hand, where anything is."""
        return {
            card: left
            for card, each in self._follows.items()
            if (left := (demand & each.where) >> each.shift)
        }

    def answers(self, second: Card) -> dict[Card, Play]:
        if (found := self._answers.get(second)) is None:
            found = self._answers[second] = self._tactical.answers(self.position, self.lead, second)
        return found

    def tactic(self, second: Card, third: Card) -> Play | None:
        """The tactic that plays these cards or their equals, if any does."""
        answers = self._answers.get(second) or self.answers(second)
        if third in answers or self._tactical.varied:
            return answers.get(third)
        for card, tactic in answers.items():
            if self.position.are_equals(card, third):
                return tactic
        return None

    def holds(self, second: Card, third: Card, left: Demand) -> bool:
        """Whether a tactic plays third hand's card, and it keeps what is `left` within reach."""
        return self.tactic(second, third) is not None and self.keeps(second, third, left)

    def keeps(self, second: Card, third: Card, left: Demand) -> bool:
        """The same, whether or not a tactic plays the card."""
        if not left:
            return True
        key = second, third, left
        if (found := self._keeps.get(key)) is None:
            found = self._keeps[key] = self._try(second, third, left)
        return found

    def _try(self, second: Card, third: Card, left: Demand) -> bool:
        prover, node = self._prover, self._place.node
        if node.is_levelled:  # the search has the trick ready
            return prover.keeps(node, self.lead, self._follows[second], third, left)
        for outcome in self.outcomes(second, third):
            rest = (left & outcome.where) >> outcome.shift
            if rest and prover.ask(outcome.place.node, rest) < 0:
                return False
        return True

    def third_for(self, second: Card, usual: Card, left: Demand) -> Card | None:
        """A card for third hand that holds: the `usual` one, if it will do."""
        if self.holds(second, usual, left):
            return usual
        return next((card for card in self.answers(second) if self.keeps(second, card, left)), None)

    def outcomes(self, second: Card, third: Card) -> list[Outcome]:
        if (found := self._outcomes.get((second, third))) is None:
            found = self._outcomes[second, third] = self._find_outcomes(second, third)
        return found

    def _find_outcomes(self, second: Card, third: Card) -> list[Outcome]:
        position, (hand, card), demands = self.position, self.lead, self._demands
        to_beat, missing = card_to_beat(card, second, third), without(position.missing, second)
        follows = demands.fourths(position, hand, missing, to_beat)
        legal = demands.fourths(position, hand, missing, to_beat, "best")
        willing = None if follows is legal else {each.card: each.where for each in follows}
        places, hands = self._places, spend(position.hands, hand, card, third)
        plain = places.plain.setdefault(hands, {}) if self._is_plain else None
        may_show_out, outcomes = demands.layouts.may_hold, []
        void = hand if second == NO_CARD and hand in may_show_out else None
        for follow in legal:
            fourth = follow.card
            trick, won = new_trick((hand, card, second, third, fourth)), to_beat > fourth
            if plain is None:
                after = places.of(after_trick(position, trick))
            elif follow.key in plain:
                after = plain[follow.key]
            else:
                after = plain[follow.key] = places.of(plain_position(hands, follow.missing))
            where = follow.where if willing is None else willing.get(fourth, 0)
            shift = follow.shift + won * demands.size
            shows_out = fourth == NO_CARD and void is None and 1 - hand in may_show_out
            outcomes.append(
                Outcome(trick, won, after, where, shift, follow, 1 - hand if shows_out else void)
            )
        return outcomes
