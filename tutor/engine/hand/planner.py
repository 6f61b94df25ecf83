"""Planning a hand: a sketch on a sample, made deeper while it pays, then every layout."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Final, NamedTuple

from tactics.cards import NO_CARD, Card
from tutor.engine.hand.effort import Effort
from tutor.engine.hand.game import HandGame
from tutor.engine.hand.layouts import MOST, SKETCH, SKETCHED, HandLayouts, HandLies, share
from tutor.engine.hand.schemes import GAIN, Scheme, reopened, sketches
from tutor.engine.hand.search import Opposition, Rollouts
from tutor.engine.hand.temptations import Enticement, Lure, Yielding
from tutor.engine.search.clock import Clock
from tutor.model.hand.following import PlanInPlay
from tutor.model.hand.plan import OUT, HeldCard, Strategy
from tutor.model.hand.question import WholeHand

GLIMPSED: Final = sum(1 << bit for bit in range(3, SKETCH, 9))
EFFORT: Final = 40_000  # positions, for the sketches; mending may take a few times more


@dataclass(frozen=True)
class FoundPlan:
    """A plan, with the layouts on which no defence beats it."""

    hand: WholeHand
    layouts: HandLayouts
    won: HandLies
    plan: Strategy | None
    is_cut_short: bool = False  # the search ran out of steps, far below what its sketch makes

    @property
    def value(self) -> Fraction:
        return self.layouts.chance(self.won)

    @property
    def declarer(self) -> PlanInPlay:
        return PlanInPlay.of(self.hand, self.plan, self.layouts.floors)

    def makes(self, west: Sequence[Sequence[Card]]) -> bool:
        """If West was dealt this hand."""
        return bool(self.won & self.layouts.dealt(west))


class _Trial(NamedTuple):
    """A sketch, mended to meet every defence; and the work that it took."""

    sketch: Scheme
    mended: Scheme
    size: int

    @property
    def worth(self) -> int:
        """Of the sketch's layouts. A longer mending will save some of those that were lost."""
        kept = (share(self.mended.won) + 1) / (share(self.sketch.won & GLIMPSED) + 1)
        return int((kept + (1 - kept) / 4) * share(self.sketch.won))


class Strategist:
    def __init__(
        self, hand: WholeHand, clock: Clock | None = None, most: int = MOST, lowest: Card = NO_CARD
    ) -> None:
        self.hand, self.layouts = hand, HandLayouts(hand, most, lowest)
        self.game, self._effort = HandGame(hand, self.layouts), Effort(clock or Clock())

    @property
    def steps(self) -> int:
        return self._effort.steps

    @property
    def hope(self) -> float:
        """Roughly, the most that a plan could make."""
        scheme = Scheme(Rollouts(self.game, Opposition.DOGGED, self._effort))
        return float(self.layouts.chance(scheme.hope_among(self.layouts.every)))

    def plans(self, effort: int = EFFORT) -> Iterator[tuple[int, ...] | FoundPlan]:
        """The suits that the best sketch so far plays on, from time to time; and last the plan."""
        schemes: list[Scheme] = []
        for schemes in sketches(self.game, self._effort, effort):
            yield tuple(schemes[0].search.game.sources)
        soundest = self._soundest(schemes, effort)
        self._leader = soundest.sketch
        yield self._finished(soundest, effort)

    def best(self, effort: int = EFFORT) -> FoundPlan:
        *_, best = self.plans(effort)
        assert isinstance(best, FoundPlan)
        return best

    def claimed(self) -> FoundPlan | None:
        """If the hand on lead can cash enough tricks however the cards lie."""
        (suits, hand, need, _), every = self.game.start, self.layouts.every
        claim = self.game.cashier.claim(suits, hand, every, need)
        return FoundPlan(self.hand, self.layouts, every, claim) if claim else None

    def rival(
        self, temptations: Iterable[Enticement], effort: int = EFFORT
    ) -> tuple[Enticement, FoundPlan] | None:
        """The first that is clearly worse than the plan that has been found, and how it fares."""
        end = min(self._effort.steps + effort // 2, 3 * effort)
        for temptation in temptations:
            if self._effort.steps > end or self._effort.clock.is_up:
                break
            sketch = self._tempted(temptation, effort)
            is_tempting = temptation.lure is not Lure.THESE_SUITS or share(sketch.won) > SKETCH / 8
            # Unless its fault is known, it must fall short even for a player who sees the cards.
            most = sketch.won if temptation.is_explained else self._hope(sketch, temptation)
            if is_tempting and share(most) + 2 * GAIN < share(self._leader.won):
                if (trial := self._tested(sketch, GLIMPSED, effort // 20)).size > effort // 12:
                    return None
                rival = self._finished(trial, effort // 2)
                # If the full defence cut it down, the search may have done it less than justice.
                is_fair = share(sketch.won) - share(rival.won & SKETCHED) < 10 * GAIN
                return (temptation, rival) if is_fair else None
        return None

    def _hope(self, sketch: Scheme, temptation: Enticement) -> HandLies:
        lure, suits, hand, card, _ = temptation
        if lure is not Lure.THIS_CARD:
            return sketch.hope if lure is Lure.THESE_SUITS else sketch.won
        place = HeldCard(suits[0], self.hand.left[hand][suits[0]][::-1].index(card))
        firsts = (first for first in self.game.under_way(False)[1] if first.card == place)
        search = Rollouts(self.game, Opposition.DOGGED, self._effort)
        return Scheme(search, next(firsts, None)).hope

    def _tempted(self, temptation: Enticement, effort: int) -> Scheme:
        (lure, suits, hand, card, _), leader = temptation, self._leader
        if lure is Lure.THESE_SUITS:
            search = Rollouts(self.game.within(suits), Opposition.DOGGED, self._effort)
        else:
            held = self.hand.left[hand][suits[0]][::-1]
            place = HeldCard(suits[0], held.index(card)) if card else None
            led = self.game.under_way(False)[0][1] if self.game.is_under_way else OUT
            yielding = Yielding(temptation, self.game.start, led, place)
            search = Rollouts(
                leader.search.game, Opposition.DOGGED, self._effort, yielding=yielding
            )
        scheme = Scheme(search)
        for guide in (leader.plan, None):
            scheme.improve(SKETCHED, 0, 0, guide)
        for depth in (1, 2):
            if share(scheme.won) + 2 * GAIN < share(leader.won):
                scheme.deepen(depth, effort // 15)
        return scheme

    def _soundest(self, schemes: list[Scheme], effort: int) -> _Trial:
        """A sketch may owe its lead to a defence that never switches. If so, others are tested."""
        best = self._tested(schemes[0], GLIMPSED, effort // 4)
        outlines, end = {schemes[0].outline}, min(self._effort.steps + effort, 3 * effort)
        if best.worth + 4 * GAIN < share(schemes[0].won):
            for sketch in reopened(schemes, best.worth + 3 * GAIN, effort):
                is_worthy = share(sketch.won) > best.worth + 3 * GAIN
                if is_worthy and sketch.outline not in outlines and self._effort.steps < end:
                    outlines.add(sketch.outline)
                    trial = self._tested(sketch, GLIMPSED, effort // 5)
                    best = trial if trial.worth > best.worth + GAIN else best
        return best

    def _tested(
        self, sketch: Scheme, lies: HandLies, steps: int, guide: Scheme | None = None
    ) -> _Trial:
        scheme, start, lies = self._wary(guide or sketch), self._effort.steps, lies & sketch.won
        scheme.improve(lies, 1, steps, sketch.plan)
        size = self._effort.steps - start
        if size < steps // 6 and scheme.won != lies:
            scheme.improve(lies, 2, steps // 6, scheme.plan)
        return _Trial(sketch, scheme, size)

    def _finished(self, trial: _Trial, effort: int) -> FoundPlan:
        """On every layout that the sketch can make; but a large plan gives up the rarest."""
        sketch, tested, size = self._tested(trial.sketch, SKETCHED, effort * 5 // 4, trial.mended)
        spread = Scheme(
            Rollouts(sketch.search.game, Opposition.DOGGED, self._effort, sketch.search)
        )
        spread.search.improvises = is_small = size < effort // 3
        lies = self.layouts.likeliest(1 if is_small else 0.97 if size < effort else 0.9)
        spread.improve(lies, is_small, effort // 20, sketch.plan)
        lies = spread.won
        scheme, start = self._wary(tested), self._effort.steps
        scheme.improve(lies, 0, 0, tested.plan)
        if self._effort.steps - start < effort // 4:
            scheme.search.trifle = 0
            for depth in (1, 2):
                if scheme.won != lies:
                    scheme.improve(lies, depth, effort // 4 // depth, scheme.plan)
        is_cut_short = 2 * size >= effort and 3 * share(scheme.won & SKETCHED) < 2 * share(
            sketch.won
        )
        return FoundPlan(self.hand, self.layouts, scheme.won, scheme.plan, is_cut_short)

    def _wary(self, earlier: Scheme) -> Scheme:
        return Scheme(Rollouts(earlier.search.game, Opposition.EVERY, self._effort, earlier.search))
