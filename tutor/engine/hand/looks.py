"""Two looks at a hand: first with declarer's spot cards worth nothing, and then with them.

Spot cards multiply the defences that a plan must meet, so the first look often finds far more.
"""

from collections.abc import Iterable, Iterator
from typing import Final

from tactics.cards import TEN
from tutor.engine.hand.planner import EFFORT, FoundPlan, Strategist
from tutor.engine.hand.temptations import Enticement
from tutor.engine.search.clock import Clock
from tutor.model.hand.question import WholeHand

WORTH_A_LOOK: Final = 0.02  # the least that might be gained


class HandPlanner:
    def __init__(self, hand: WholeHand, clock: Clock) -> None:
        self._hand, self._clock = hand, clock
        self._chosen = Strategist(hand, clock, lowest=TEN)
        self.layouts, self._steps = self._chosen.layouts, 0

    def plans(self) -> Iterator[tuple[int, ...] | FoundPlan]:
        """The suits that a sketch plays on, from time to time; and each better plan."""
        for found in self._chosen.plans():
            yield found
        assert isinstance(found, FoundPlan)
        self._steps = self._chosen.steps
        if found.value > 1 - WORTH_A_LOOK or self._steps > 2 * EFFORT or self._clock.is_up:
            return
        closer = Strategist(self._hand, self._clock)
        is_other = closer.layouts.floors != self.layouts.floors
        if is_other and closer.hope > found.value + WORTH_A_LOOK:
            second = closer.best(EFFORT if self._steps < EFFORT / 2 else EFFORT // 2)
            self._steps += closer.steps
            if second.value > found.value:
                self._chosen = closer
                yield second

    def rival(self, temptations: Iterable[Enticement]) -> tuple[Enticement, FoundPlan] | None:
        return self._chosen.rival(temptations) if self._steps < 3 * EFFORT else None
