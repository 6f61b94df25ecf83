"""The best line found within some restriction, on declarer or on the defenders."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple

from tactics.cards import Card, Cards, Defender
from tactics.position import Position
from tutor.engine.search.clock import Clock, TimeUp
from tutor.engine.search.demands import Follow
from tutor.engine.search.game import Node
from tutor.engine.search.optimum import Optimum, Search
from tutor.engine.search.prover import Metered
from tutor.engine.search.repertoire import EveryCard, Lead
from tutor.engine.search.two_defences import TwoDefences
from tutor.engine.search.weights import AimWeights, Weights
from tutor.model.aims import Aim
from tutor.model.layouts import Layout, Layouts, Results
from tutor.model.line import Proof
from tutor.model.question import Conditions
from tutor.model.trick import FOURTH, SECOND, Seating

_LOW_LEAD = 7  # to play high on a higher lead is to cover, which needs no telling


@dataclass(frozen=True, eq=False)
class Attempt:
    """No such line passes `bound`. If none was `found` as good as was asked, `value` is idle."""

    _search: Search
    _node: Node
    _weights: AimWeights
    _average: AimWeights
    _optimum: Optimum
    _clock: Clock

    @property
    def found(self) -> bool:
        return self._optimum.met is not None

    @property
    def value(self) -> Fraction:
        return self._weights.value(self._optimum.value)

    @property
    def bound(self) -> Fraction:
        return self._weights.value(self._optimum.bound)

    @property
    def exact(self) -> bool:
        """False if time ran out before the value was shown to be the most."""
        return self._optimum.finished

    @property
    def needed(self) -> Results:
        """The tricks that its value rests on."""
        demands = self._search.demands
        return demands.results(demands.closed((self._optimum.met or 0) & self._weights.domain))

    def results(self, like: Results | None = None) -> Results:
        """What it takes when it throws no trick away. Given the choice, it is `like` another."""
        search, average = self._search, self._average
        demand = search.demands.of(self.needed)
        with suppress(TimeUp), self._clock.strictly():
            for wanted in (search.demands.of(like) if like else 0, average.domain):
                demand = search.topped_up(self._node, demand, wanted, average)
        return search.demands.results(demand)


class Ban(NamedTuple):
    """A false card, or else a rise on a low lead, with any of `cards` on one round."""

    defender: Defender
    round: int
    false: bool
    cards: Cards


class _Banned(TwoDefences):
    """Best defence on the copies; on the layouts, best defence but for the banned play."""

    def __init__(self, layouts: Layouts, ban: Ban) -> None:
        # Any fallible kind will do: it stops the search from assuming best defence.
        super().__init__(Layouts(layouts.holding, replace(layouts.conditions, defence="honest")))
        self._ban = ban
        if not ban.false:
            self.alert = self.at_best(self.alert)
        self.before = len(layouts.start.missing) - 2 * (ban.round - 1)
        if (trick := layouts.start.under_way) and ban.round > 1:
            self.before += (trick.second is not None) + trick.defender_led

    def narrower(
        self, missing: Cards, defender: Defender, turn: Seating, to_beat: Card
    ) -> tuple[Follow, ...]:
        ban, legal = self._ban, self.legal(missing, defender)
        if defender != ban.defender or len(missing) != self.before - (turn == FOURTH):
            return legal
        if ban.false:
            plain = self.habits("honest", missing, defender, turn, to_beat)
        elif turn == SECOND and to_beat <= _LOW_LEAD:
            plain = self.habits("beginner", missing, defender, turn, to_beat)
        else:
            return legal
        return (
            *(each for each in plain if each.card in ban.cards),
            *(each for each in legal if each.card not in ban.cards),
        )


class _BannedCards(EveryCard):
    """Once the banned round is past, the defence is best, and fewer cards need be tried."""

    def __init__(self, demands: _Banned, known: Conditions) -> None:
        super().__init__(demands.conditions)
        self._later, self._left = EveryCard(known), demands.before - 1

    def leads(self, position: Position) -> Sequence[Lead]:
        if len(position.missing) < self._left:
            return self._later.leads(position)
        return super().leads(position)

    def thirds(self, position: Position, lead: Lead, second: Card) -> Sequence[Card]:
        if len(position.missing) < self._left:
            return self._later.thirds(position, lead, second)
        return super().thirds(position, lead, second)


class BannedSearch:
    """Every legal card, while a defender's play is banned. It serves every goal."""

    def __init__(self, layouts: Layouts, ban: Ban) -> None:
        self.demands = _Banned(layouts, ban)
        self._prover = Metered(self.demands, _BannedCards(self.demands, layouts.conditions))
        self._search = Search(self._prover)

    def best(self, weights: Weights, clock: Clock, floor: int, ceiling: int | None) -> Optimum:
        with self._prover.metered(clock):
            return self._search.best(weights, clock, floor, ceiling)


class Denial:
    """A proven goal solved again, while a defender's play is banned."""

    def __init__(self, search: BannedSearch, proof: Proof, clock: Clock) -> None:
        self._search, self._proof, self._clock = search, proof, clock
        self._demands = search.demands
        self._weights = AimWeights(self._demands, Aim.tricks(self._demands.layouts, proof.target))

    def gains(self, banned: Collection[Layout], least: Fraction = Fraction()) -> bool:
        """Whether declarer gains when the play is banned on just these layouts."""
        value = self._proof.value
        floor = max(self._weights.weight(value), self._weights.weight(value + least) - 1)
        return self._best(banned, floor, floor + 1).met is not None

    def value(self, banned: Collection[Layout]) -> Fraction | None:
        """What declarer can then make, if that is more and is proved."""
        optimum = self._best(banned, self._weights.weight(self._proof.value))
        return self._weights.value(optimum.value) if optimum.met and optimum.finished else None

    def _best(self, banned: Collection[Layout], floor: int, ceiling: int | None = None) -> Optimum:
        demands, where = self._demands, self._demands.on(banned)
        pairs = self._weights.of_pair.items()
        weights = Weights({pair & where or demands.at_best(pair): weight for pair, weight in pairs})
        return self._search.best(weights, self._clock, floor, ceiling)
