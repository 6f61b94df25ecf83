"""Two kinds of defender in one search.

Each layout gets a second copy, on which the defence is best. Declarer cannot tell the copies
apart, so one line must serve for both.
"""

from tactics.cards import Card, Cards, Defender
from tutor.engine.search.demands import Demand, Demands, Follow
from tutor.engine.search.weights import Weights
from tutor.model.layouts import Layouts
from tutor.model.trick import Seating


class TwoDefences(Demands):
    """The conditions' fallible defenders on the layouts, and best defence on their copies."""

    def __init__(self, layouts: Layouts) -> None:
        super().__init__(layouts, copies=2)
        self._half = self.size // 2
        self._plain = self.closed((1 << self._half) - 1 << (self.rounds - 1) * self.size)
        self.possible |= self.at_best(self.possible)
        self.alert |= self.at_best(self._plain)
        self._merged: dict[object, tuple[Follow, ...]] = {}

    def at_best(self, demand: Demand) -> Demand:
        """The same demand, made against best defence."""
        return (demand & self._plain) << self._half

    def doubled(self, demand: Demand) -> Demand:
        """A demand on the layouts alone, made on both copies."""
        half, level = self._half, (1 << self._half) - 1
        plain = sum([(demand >> k * half & level) << k * self.size for k in range(self.rounds)])
        return plain | plain << half

    def weights_at_best(self, weights: Weights) -> Weights:
        return Weights({self.at_best(pair): weight for pair, weight in weights.of_pair.items()})

    def follows(
        self, missing: Cards, defender: Defender, turn: Seating, to_beat: Card
    ) -> tuple[Follow, ...]:
        key = missing, defender, turn, to_beat
        if (found := self._merged.get(key)) is None:
            narrowed = {each.card: each.where for each in self.narrower(*key)}
            found = self._merged[key] = tuple(
                legal.only(where)
                for legal in self.legal(missing, defender)
                if (where := legal.where & (narrowed.get(legal.card, 0) | ~self._plain))
            )
        return found

    def narrower(
        self, missing: Cards, defender: Defender, turn: Seating, to_beat: Card
    ) -> tuple[Follow, ...]:
        """What the defender will play on the layouts themselves."""
        return super().follows(missing, defender, turn, to_beat)
