"""The engine's door for several suits: the best line, its proof, and what any position is worth."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cached_property, partial
from typing import Final, NamedTuple, TypeVar

from tactics.position import UNLIMITED
from tutor.checking.several import JointScorer
from tutor.engine.analysis import Settings
from tutor.engine.search.clock import Allowance, Clock, TimeUp, TooLong
from tutor.engine.search.tactical import Tactical
from tutor.engine.several.floors import Floors
from tutor.engine.several.game import Forks, JointGame
from tutor.engine.several.losses import EveryLoss, LightLosses
from tutor.engine.several.pursuit import Pursuit
from tutor.engine.several.suits import EveryJointCard
from tutor.model.errors import Contradiction, InputError
from tutor.model.question import Conditions
from tutor.model.several.layouts import JointLayouts, JointSet, within_reach
from tutor.model.several.question import Combination
from tutor.model.several.spots import Spot
from tutor.model.text.figures import percent

# Steps of the search. With few layouts, 30,000 take about a second (set by benchmark).
_AT_ONCE: Final = 12_000
_TO_FIND: Final = 55_000
_TO_PROVE: Final = 70_000
_BITS_A_STEP: Final = 8_000  # so many more layouts double the cost of a step
_WIDTHS: Final = (1, 3, 8)
_HASTY: Final = 2  # options tried at each choice
_Found = TypeVar("_Found")


class Attained(NamedTuple):
    """One line makes on `wins`, and none has a chance above `bound`."""

    wins: JointSet
    value: Fraction
    bound: Fraction

    @property
    def proven(self) -> bool:
        return self.value == self.bound


class JointProof(NamedTuple):
    """The `line` begins at `start`, and is None if it never makes.

    It may need a play that is not `by_tactics`.
    """

    attained: Attained
    start: Spot
    line: Pursuit | None
    by_tactics: bool


class Combiner:
    """With no time limit its searches are limited in steps, so that its answers repeat."""

    def __init__(self, question: Combination, settings: Settings | None = None) -> None:
        self.question, self.settings = question, settings or Settings()
        self.layouts = JointLayouts(within_reach(question))
        if not self.layouts.total:
            cause = "no lie of the cards fits all that is known"
            raise InputError(f"{cause}; check the lengths, cards and vacant places")
        has_entries = question.entries == UNLIMITED
        self._game = JointGame(self.layouts, EveryJointCard(has_entries, question.no_exit))
        known = Conditions(entries=question.entries, danger=question.danger)
        self._planner = JointGame(self.layouts, Tactical(known))

    def within(self, steps: int, work: Callable[[], _Found]) -> _Found | None:
        """None if it takes more steps, or passes the time limit. What it learned is kept."""
        clock: Clock = self.settings.clock
        steps = steps * _BITS_A_STEP // (_BITS_A_STEP + self.layouts.size)
        self._game.clock = self._planner.clock = Allowance(steps, clock)
        try:
            return work()
        except (TooLong, TimeUp):
            return None
        finally:
            self._game.clock = self._planner.clock = Clock()

    def spend(self, steps: int) -> None:
        """Count other work against the steps of `within`."""
        self._game.clock.check(steps)

    def _patiently(self, steps: int, work: Callable[[], _Found]) -> _Found | None:
        """A time limit takes the place of the steps."""
        return self.within(1 << 60 if self.settings.clock.is_limited else steps, work)

    @property
    def is_blurred(self) -> bool:
        """Whether some of the defenders' cards were taken to be higher than they are."""
        return self.layouts.question != self.question

    @property
    def whole(self) -> Spot:
        """The question as it was asked."""
        return self._losing(self.question.lose)

    def _losing(self, most: int | None) -> Spot:
        start = self.layouts.start
        tableau = start._replace(footing=start.footing._replace(lose=most))
        return Spot(tableau if start.footing.need > 0 else "made", self.layouts.all)

    def _first_line(self) -> tuple[Spot, JointSet]:
        """If none is found at once, one that loses fewer tricks is kept in reserve."""
        lose, weigh = self.question.lose, self.layouts.weigh
        start = self._losing(lose)
        if (wins := self.within(_AT_ONCE, partial(self.quick, [start]))) is not None:
            return start, wins
        found = start, 0
        for fewer in map(self._losing, range(_WIDTHS[-1] if lose is None else lose)):
            wins = self.within(_AT_ONCE // 2, partial(self.quick, [fewer], options=_HASTY))
            if wins is None:
                break
            found = max(found, (fewer, wins), key=lambda each: weigh(each[1]))
        self.settings.say(f"Finding a line: {percent(self.layouts.chance(found[1]))} so far")
        wins = self._patiently(_TO_FIND, partial(self.quick, [start], options=_HASTY))
        return (start, wins) if wins and weigh(wins) >= weigh(found[1]) else found

    @cached_property
    def proof(self) -> JointProof:
        self.settings.say("Finding a line")
        (start, wins), whole = self._first_line(), self.whole
        self.settings.say(f"Proving a line that makes {percent(self.layouts.chance(wins))}")
        attained = self.best([whole], _TO_PROVE, wins)
        start = start if attained.wins == wins else whole
        if isinstance(start.tableau, str):
            return JointProof(attained, start, None, by_tactics=True)
        forks = self._planner.among([start])
        by_tactics = self.within(_TO_FIND, lambda: self._planner.all_make(forks, attained.wins))
        game = self._planner if by_tactics else self._game
        line = Pursuit(game, start.tableau, attained.wins) if attained.wins else None
        self.settings.say("Scoring the line")
        score = JointScorer(self.layouts.question).chance(line)
        if not attained.value <= score <= attained.bound:
            figures = f"{attained.value}, scores {score}, and none may pass {attained.bound}"
            raise Contradiction(f"the line for {self.question} is said to make {figures}")
        attained = Attained(
            attained.wins, score, Fraction(1) if self.is_blurred else attained.bound
        )
        return JointProof(attained, start, line, by_tactics is not False)

    def possible(self, spots: Sequence[Spot], among: JointSet = -1) -> JointSet:
        """The lies on which the target can be made, with the cards in view, from all these."""
        return self._game.possible_after(self._game.among(spots), self.layouts.all & among)

    def can_make(self, spots: Sequence[Spot], wanted: JointSet) -> bool:
        """Whether one line makes on all these lies, whichever spot the defenders bring about."""
        return self._game.all_make(self._game.among(spots), wanted)

    def quick(
        self,
        spots: Sequence[Spot],
        among: JointSet = -1,
        width: int = 1,
        options: int | None = None,
    ) -> JointSet:
        """The heaviest set found that one line makes. A lie that reaches no spot counts as made."""
        forks = self._game.among(spots)
        care = self._game.possible_after(forks, self.layouts.all & among)
        return care ^ LightLosses(self._game, width, options).after(forks, care, 0, 0, [])[0]

    def best(self, spots: Sequence[Spot], steps: int, known: JointSet = 0) -> Attained:
        """The same, with as much of a proof as the steps allow. One line makes on `known`."""
        forks, layouts = self._game.among(spots), self.layouts
        unsearched = layouts.all
        for where, shift, after in forks:
            unsearched &= ~(after.lost << shift & where)
        found = [known, layouts.weigh(unsearched)]  # kept up to date, in case it is broken off
        self._patiently(steps, lambda: self._close_in(spots, forks, found))
        wins, bound = found
        if layouts.weigh(wins) > bound:
            raise Contradiction(f"a line for {self.question} passes the bound on all lines")
        return Attained(wins, layouts.chance(wins), Fraction(bound, layouts.total))

    def _close_in(self, spots: Sequence[Spot], forks: Forks, found: list[int]) -> None:
        weigh, care = self.layouts.weigh, self.possible(spots)
        found[1] = most = weigh(care)
        found[0] = found[0] or self.quick(spots, options=_HASTY)
        if (gap := most - weigh(found[0])) > 0:
            portions = Floors(self._game).portions(forks, care, 0, gap)
            found[1] = most - sum(each.floor for each in portions)
        for width in _WIDTHS:
            if weigh(found[0]) < found[1]:
                found[0] = max(found[0], self.quick(spots, width=width), key=weigh)
        if weigh(found[0]) < found[1]:
            losses = EveryLoss(self._game).after(
                forks, care, 0, care, 0, most - weigh(found[0]), []
            )
            found[0] = max([found[0], *(care ^ each for each in losses)], key=weigh)
            found[1] = weigh(found[0])
