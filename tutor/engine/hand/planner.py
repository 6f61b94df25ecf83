"""Planning a hand: a sketch on a sample, made deeper while it pays, then every layout."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations
from typing import Final

from tactics.cards import Card
from tutor.engine.hand.game import Game
from tutor.engine.hand.layouts import MOST, SKETCH, SKETCHED, HandLayouts, Lies, share, weight
from tutor.engine.hand.search import Defence, Effort, Search
from tutor.engine.hand.temptations import Lure, Temptation, Yielding
from tutor.engine.search.clock import Clock
from tutor.model.hand.following import Declarer
from tutor.model.hand.plan import Place, Plan, Turn, Wait
from tutor.model.hand.question import DEFENDING, WholeHand, first_hand

EFFORT: Final = 60_000  # positions
GAIN: Final = 4  # of the sketch's layouts: a scheme that cannot add more is not tried
TRIFLE: Final = weight(0b1111)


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


@dataclass
class Scheme:
    """Where the extra tricks are to come from, and the best sketch of how."""

    search: Search
    bound: int
    won: Lies = 0
    plan: Plan | None = None
    depth: int = 0


class Planner:
    def __init__(self, hand: WholeHand, clock: Clock | None = None, most: int = MOST) -> None:
        self.hand, self.layouts = hand, HandLayouts(hand, most)
        self.game, self._effort = Game(hand, self.layouts), Effort(clock or Clock())

        self._tried: list[Scheme] = []

    def plans(self, effort: int = EFFORT) -> Iterator[Planned]:
        schemes = self._tried = self._schemes(effort)
        for scheme in _leading(schemes)[:3]:
            self._deepen(scheme, 2, effort // 8)
        self._widen(schemes, effort)
        if leader := _leading(schemes)[:1]:
            self._deepen(leader[0], 3, effort // 8)
        best = None
        for scheme in _leading(schemes)[:3]:
            if best is None or share(scheme.won) > share(best.won) + GAIN:
                tested = self._tested(scheme, effort // (6 if best else 3))
                best = max(best or tested, tested, key=lambda each: share(each.won))
        if best is None:
            yield Planned(self.hand, self.layouts, 0, None)
        else:
            yield self._finished(best, effort // 6)

    def best(self, effort: int = EFFORT) -> Planned:
        *_, best = self.plans(effort)
        return best

    def rival(
        self, temptations: Iterable[Temptation], value: Fraction, effort: int = EFFORT
    ) -> tuple[Temptation, Planned] | None:
        """The first that is clearly worse than the plan that has been found, and how it fares."""
        leader = _leading(self._tried)[0]
        for temptation in temptations:
            sketch = self._tempted(temptation, leader, effort)
            if share(sketch.won) + 2 * GAIN < min(share(leader.won), int(value * SKETCH)):
                rival = self._finished(self._tested(sketch, effort // 8), effort // 20)
                # If the full defence cut it down, the search may have done it less than justice.
                cut = value * SKETCH / share(leader.won) * share(sketch.won) - rival.value * SKETCH
                return (temptation, rival) if cut < 8 * GAIN else None
        return None

    def _tempted(self, temptation: Temptation, leader: Scheme, effort: int) -> Scheme:
        lure, suits, hand, card = temptation
        if lure is Lure.THESE_SUITS:
            search = Search(self.game.within(suits), Defence.DOGGED, self._effort)
        else:
            held = self.hand.left[hand][suits[0]][::-1]
            place = Place(suits[0], held.index(card)) if card else None
            yielding = Yielding(temptation, self.game.start, place)
            search = Search(leader.search.game, Defence.DOGGED, self._effort, yielding=yielding)
        scheme = Scheme(search, self._bound(search.game))
        for guide in (leader.plan, None):
            self._keep(scheme, self._solve(search, SKETCHED, 0, guide))
        for depth in (1, 2):
            if share(scheme.won) + 2 * GAIN < share(leader.won):
                self._deepen(scheme, depth, effort // 20)
        return scheme

    def claimed(self) -> Planned | None:
        """If the hand on lead can cash enough tricks however the cards lie."""
        (suits, hand, need, _), every = self.game.start, self.layouts.every
        claim = self.game.cashier.claim(suits, hand, every, need)
        return Planned(self.hand, self.layouts, every, claim) if claim else None

    def _schemes(self, effort: int) -> list[Scheme]:
        """From the fewest suits up."""
        schemes: list[Scheme] = []
        useful = [at for at, suit in enumerate(self.game.start[0]) if suit.prospects[1]]
        for size in range(len(useful) + 1):
            games = map(self.game.within, combinations(useful, size))
            fresh = (
                Scheme(Search(game, Defence.DOGGED, self._effort), self._bound(game))
                for game in games
            )
            for scheme in sorted(fresh, key=lambda each: -each.bound):
                most = max((share(each.won) for each in schemes), default=-GAIN)
                if scheme.bound > min(most + GAIN, SKETCH - 1) and most < SKETCH:
                    self._borrow(scheme, schemes)
                    self._deepen(scheme, 1, effort // 20)
                    schemes.append(scheme)
        return schemes

    def _widen(self, schemes: list[Scheme], effort: int) -> None:
        """The best plan, with whatever other chances it can take on the way."""
        for leader in _leading(schemes)[:1]:
            scheme = Scheme(
                Search(self.game, Defence.DOGGED, self._effort, leader.search),
                self._bound(self.game),
                plan=leader.plan,
            )
            if scheme.bound > share(leader.won):
                self._deepen(scheme, 1, effort // 10)
                schemes.append(scheme)

    def _borrow(self, scheme: Scheme, schemes: list[Scheme]) -> None:
        sources = {*scheme.search.game.sources}
        within = [each for each in schemes if sources > {*each.search.game.sources}]
        for guide in (None, *(each.plan for each in _leading(within)[:1])):
            self._keep(scheme, self._solve(scheme.search, SKETCHED, 0, guide))

    def _keep(self, scheme: Scheme, result: tuple[Lies, Plan | None]) -> None:
        if weight(result[0]) > weight(scheme.won):
            scheme.won, scheme.plan = result

    def _deepen(self, scheme: Scheme, depth: int, steps: int, lies: Lies = SKETCHED) -> None:
        self._effort.allow(steps)
        self._keep(scheme, self._solve(scheme.search, lies, depth, scheme.plan))

    def _tested(self, sketch: Scheme, steps: int) -> Scheme:
        search = Search(sketch.search.game, Defence.EVERY, self._effort, sketch.search, sketch.won)
        scheme = Scheme(search, sketch.bound, *self._solve(search, SKETCHED, 0, sketch.plan))
        self._effort.allow(steps)
        for depth, search.trifle in ((1, TRIFLE * 4), (1, TRIFLE), (2, TRIFLE), (2, 0)):
            self._keep(scheme, self._solve(search, SKETCHED, depth, scheme.plan))
        return scheme

    def _finished(self, sketch: Scheme, steps: int) -> Planned:
        every = self.layouts.every
        owed = every if sketch.won == SKETCHED else sketch.won
        search = Search(sketch.search.game, Defence.EVERY, self._effort, sketch.search, owed)
        scheme = Scheme(search, sketch.bound, *self._solve(search, every, 0, sketch.plan))
        self._effort.allow(steps)
        for depth in (1, 2):
            self._keep(scheme, self._solve(search, every, depth, scheme.plan))
        return Planned(self.hand, self.layouts, scheme.won, scheme.plan)

    def _bound(self, game: Game) -> int:
        state = game.start
        if not self.hand.tricks[-1].cards:
            return share(game.hope(state, SKETCHED))
        hand, hope = first_hand(state[1]), 0
        for first in game.under_way(False)[1]:
            for _, suits in game.plays(state[0], hand, first.suit, first.card):
                hope |= game.hope_first(state, suits, hand, first, SKETCHED)
        return share(hope)

    def _solve(
        self, search: Search, lies: Lies, depth: int, guide: Plan | None
    ) -> tuple[Lies, Plan | None]:
        state = self.game.start
        if not self.hand.tricks[-1].cards:
            return search.solve(state, lies, depth, guide)
        key, choices = search.game.under_way(search.wary)
        if isinstance(guide, Wait):
            guide = guide.turns[key]
        won, turn = search.turn(
            state, choices, lies, depth, guide if isinstance(guide, Turn) else None
        )
        return won, Wait({key: turn}) if turn and state[1] >= DEFENDING else turn


def _leading(schemes: list[Scheme]) -> list[Scheme]:
    """Of equals, the simplest first."""
    return sorted(schemes, key=lambda each: -share(each.won))
