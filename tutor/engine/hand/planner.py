"""Planning a hand: a sketch on a sample, made deeper while it pays, then every layout."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Final

from tactics.cards import Card
from tutor.engine.hand.game import Game
from tutor.engine.hand.layouts import MOST, SKETCH, SKETCHED, HandLayouts, Lies, share
from tutor.engine.hand.schemes import GAIN, Scheme, sketches
from tutor.engine.hand.search import Defence, Effort, Search
from tutor.engine.hand.temptations import Lure, Temptation, Yielding
from tutor.engine.search.clock import Clock
from tutor.model.hand.following import Declarer
from tutor.model.hand.plan import Place, Plan
from tutor.model.hand.question import WholeHand

LIKELY: Final = 0.97  # of all deals: the rest are given up, if the plan is a large one
EFFORT: Final = 40_000  # positions, for the sketches; mending may take a few times more


@dataclass(frozen=True)
class Planned:
    """A plan, with the layouts on which no defence beats it."""

    hand: WholeHand
    layouts: HandLayouts
    won: Lies
    plan: Plan | None

    @property
    def value(self) -> Fraction:
        return self.layouts.chance(self.won)

    @property
    def declarer(self) -> Declarer:
        return Declarer.of(self.hand, self.plan, self.layouts.floors)

    def makes(self, west: Sequence[Sequence[Card]]) -> bool:
        """If West was dealt this hand."""
        return bool(self.won & self.layouts.dealt(west))


class Planner:
    def __init__(self, hand: WholeHand, clock: Clock | None = None, most: int = MOST) -> None:
        self.hand, self.layouts = hand, HandLayouts(hand, most)
        self.game, self._effort = Game(hand, self.layouts), Effort(clock or Clock())

    def plans(self, effort: int = EFFORT) -> Iterator[tuple[int, ...] | Planned]:
        """The suits that the best sketch so far plays on, from time to time; and last the plan."""
        schemes: list[Scheme] = []
        for schemes in sketches(self.game, self._effort, effort):
            yield tuple(schemes[0].search.game.sources)
        tested: list[tuple[Scheme, Scheme, int]] = []
        end = self._effort.steps + 2 * effort
        for sketch in schemes:
            most = max((share(each.won) for each, *_ in tested), default=-SKETCH)
            is_new = all(share(sketch.won ^ each.won) > GAIN for _, each, _ in tested)
            if (
                is_new
                and share(sketch.won) > most + 3 * GAIN
                and (steps := end - self._effort.steps) > effort // 2
            ):
                scheme = self._tested(sketch, steps)
                tested.append((scheme, sketch, steps - (end - self._effort.steps)))
        best, self._leader, spent = max(tested, key=lambda each: share(each[0].won))
        yield self._finished(best, self._leader, spent, effort)

    def best(self, effort: int = EFFORT) -> Planned:
        *_, best = self.plans(effort)
        assert isinstance(best, Planned)
        return best

    def claimed(self) -> Planned | None:
        """If the hand on lead can cash enough tricks however the cards lie."""
        (suits, hand, need, _), every = self.game.start, self.layouts.every
        claim = self.game.cashier.claim(suits, hand, every, need)
        return Planned(self.hand, self.layouts, every, claim) if claim else None

    def rival(
        self, temptations: Iterable[Temptation], effort: int = EFFORT
    ) -> tuple[Temptation, Planned] | None:
        """The first that is clearly worse than the plan that has been found, and how it fares."""
        for temptation in temptations:
            sketch = self._tempted(temptation, effort)
            if share(sketch.won) + 2 * GAIN < share(self._leader.won):
                start = self._effort.steps
                tested = self._tested(sketch, effort // 2)
                if (spent := self._effort.steps - start) > effort // 2:
                    return None
                rival = self._finished(tested, sketch, spent, effort // 4)
                # If the full defence cut it down, the search may have done it less than justice.
                is_fair = share(sketch.won) - share(rival.won & SKETCHED) < 10 * GAIN
                return (temptation, rival) if is_fair else None
        return None

    def _tempted(self, temptation: Temptation, effort: int) -> Scheme:
        (lure, suits, hand, card), leader = temptation, self._leader
        if lure is Lure.THESE_SUITS:
            search = Search(self.game.within(suits), Defence.DOGGED, self._effort)
        else:
            held = self.hand.left[hand][suits[0]][::-1]
            place = Place(suits[0], held.index(card)) if card else None
            yielding = Yielding(temptation, self.game.start, place)
            search = Search(leader.search.game, Defence.DOGGED, self._effort, yielding=yielding)
        scheme = Scheme(search)
        for guide in (leader.plan, None):
            scheme.improve(SKETCHED, 0, 0, guide)
        for depth in (1, 2):
            if share(scheme.won) + 2 * GAIN < share(leader.won):
                scheme.deepen(depth, effort // 15)
        return scheme

    def _tested(self, sketch: Scheme, steps: int) -> Scheme:
        """The sketch, mended to meet every defence."""
        scheme, start = self._wary(sketch), self._effort.steps
        scheme.improve(sketch.won, 1, steps, sketch.plan)
        if self._effort.steps - start < steps // 8 and scheme.won != sketch.won:
            scheme.improve(sketch.won, 2, steps // 8, scheme.plan)
        return scheme

    def _finished(self, tested: Scheme, sketch: Scheme, spent: int, effort: int) -> Planned:
        """The same on every layout that the sketch can make, and not only on its sample."""
        spread = Scheme(Search(sketch.search.game, Defence.DOGGED, self._effort, sketch.search))
        spread.improve(self.layouts.every, 1, effort // 20, sketch.plan)
        lies = spread.won & self.layouts.likeliest(LIKELY) if spent > effort // 2 else spread.won
        scheme, start = self._wary(tested), self._effort.steps
        scheme.improve(lies, 0, 0, tested.plan)
        if self._effort.steps - start < effort // 4:
            scheme.search.trifle = 0
            for depth in (1, 2):
                if scheme.won != lies:
                    scheme.improve(lies, depth, effort // 4 // depth, scheme.plan)
        return Planned(self.hand, self.layouts, scheme.won, scheme.plan)

    def _wary(self, earlier: Scheme) -> Scheme:
        return Scheme(Search(earlier.search.game, Defence.EVERY, self._effort, earlier.search))
