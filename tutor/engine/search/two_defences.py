"""Two kinds of defender in one search.

Each layout gets a second copy, its *shadow*, on which the defenders follow other habits.
Declarer cannot tell the copies apart, so one line must serve for both.
"""

from tactics.cards import Card, Cards, Defender, Holding
from tutor.engine.search.demands import Demand, Follow, Layouts
from tutor.engine.search.weights import Scale
from tutor.model.question import Conditions


class Shadowed(Layouts):
    """The conditions' fallible defenders on the layouts, and best defence on their shadows."""

    def __init__(self, holding: Holding, conditions: Conditions) -> None:
        super().__init__(holding, conditions, copies=2)
        self._half = self.size // 2
        self._plain = self.closed((1 << self._half) - 1 << (self.rounds - 1) * self.size)
        self.possible |= self.shadow(self.possible)
        self._merged: dict[object, tuple[Follow, ...]] = {}

    def shadow(self, demand: Demand) -> Demand:
        return (demand & self._plain) << self._half

    def in_shadow(self, scale: Scale) -> Scale:
        return Scale({self.shadow(pair): weight for pair, weight in scale.weights.items()})

    def follows(
        self, missing: Cards, defender: Defender, second: bool, to_beat: Card | None
    ) -> tuple[Follow, ...]:
        key = missing, defender, second, to_beat
        if (found := self._merged.get(key)) is None:
            narrowed = {each.card: each.where for each in self.narrower(*key)}
            found = self._merged[key] = tuple(
                legal._replace(where=where)
                for legal in self.legal(missing, defender)
                if (where := legal.where & (narrowed.get(legal.card, 0) | ~self._plain))
            )
        return found

    def narrower(
        self, missing: Cards, defender: Defender, second: bool, to_beat: Card | None
    ) -> tuple[Follow, ...]:
        """What the defender will play on the layouts themselves."""
        return super().follows(missing, defender, second, to_beat)
