"""The decision to explain, with the layouts that could show why it is right."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Final, NamedTuple

from tactics.cards import EAST, TEN, WEST, Cards
from tutor.explain.approach import Approach
from tutor.explain.ideas.facts import Example, Mishap
from tutor.explain.ideas.rivals import Rival
from tutor.explain.ideas.stages import Stage
from tutor.explain.ideas.story import (
    Fate,
    Incident,
    PlayedOut,
    incidents,
    instead,
    mishap,
    play_out,
    real_hands,
)
from tutor.explain.ideas.study import LineStudy
from tutor.model.layouts import Layout, LayoutSet, Results, score
from tutor.model.played import DEFENDERS, gone
from tutor.model.rules import Plan

_MOST_TRIED: Final = 4  # kinds of layout
_MOST_TOLD: Final = 5  # incidents
_DULL: Final = (Fate.CONCEDES, Fate.LOSES, Fate.GOES_IN)
_TYPICAL: Final = 2  # an example is at most so many times rarer than the likeliest


class Scene(NamedTuple):
    """The line on one layout. It makes the decision on the trick numbered `at`."""

    played: PlayedOut
    incidents: Sequence[Incident]
    at: int

    @property
    def fate(self) -> Fate | None:
        """Of the trick on which the decision is made."""
        fates = (each.fate for each in self.incidents if each.trick == self.at)
        return next((fate for fate in fates if fate is not Fate.GOES_IN), None)

    def later(self, *fates: Fate) -> list[Incident]:
        return [each for each in self.incidents if each.trick > self.at and each.fate in fates]


@dataclass(frozen=True, eq=False)
class Decision:
    """With no rival, it is the line's first play that does more than cash."""

    study: LineStudy
    rival: Rival | None
    equal: Rival | None = None

    @property
    def stage(self) -> Stage:
        return self.rival.fork.stage if self.rival else self.study.key

    @property
    def own(self) -> Approach:
        return self.stage.own

    @property
    def other(self) -> Approach | None:
        return self.rival.fork.other if self.rival else None

    @cached_property
    def gains(self) -> LayoutSet:
        """Where the line does better for the goal than the rival, or than play from the top."""
        if self.rival:
            return self._where(1)
        return self._where(1, self.study.from_the_top) or self.study.wins

    @cached_property
    def losses(self) -> LayoutSet:
        return self._where(-1)

    @cached_property
    def fatal(self) -> LayoutSet:
        """Where the rival's play does worse than the line, however it is followed up."""
        solver, rival = self.study.solver, self.rival
        return self._where(
            1, solver.double_dummy(rival.rules, self.study.target) if rival else None
        )

    def _where(self, sign: int, theirs: Results | None = None) -> LayoutSet:
        ours, target = self.study.proof.line.results, self.study.target
        theirs = theirs or (self.rival.results if self.rival else ours)
        return self.study.solver.layouts.where(
            lambda each: sign * (score(ours[each], target) - score(theirs[each], target)) > 0
        )

    def scene(self, suits: Callable[[Scene], object] = bool) -> Scene | None:
        """The likeliest that suits."""
        return next(filter(suits, self._scenes), None)

    @cached_property
    def _scenes(self) -> list[Scene]:
        study, at, found = self.study, len(self.stage.path) - 1, []
        for layout in self._typical():
            played = play_out(study.solver, study.proof.line, layout, study.target)
            told = incidents(played, study.solver.layouts.runs) if played.tricks else []
            is_lively = any(each.fate not in _DULL and each.trick >= at for each in told)
            if is_lively and (not self.rival or _reaches(played, self.rival.rules, self.own, at)):
                found.append(Scene(played, told, at))
        return found

    def _typical(self) -> Iterator[Layout]:
        """One of each kind that gains, the likeliest first. Those on which the rival's play is
        fatal count for more, and those whose mirror image the line loses for less.
        """
        kinds, lost = dict[object, list[Layout]](), {each.east for each in self.losses}
        for layout in self.gains:
            kind = len(layout.west), *(card for card in layout.west if card >= TEN - 1)
            kinds.setdefault(kind, []).append(layout)
        weights = Counter[Layout]()
        for alike in kinds.values():
            each = max(alike, key=lambda layout: (layout.weight, -layout.place))
            point = (4 if each in self.fatal else 1) * (1 if each.west in lost else 16)
            weights[each] = point * sum(layout.weight for layout in alike)
        top = weights.most_common(_MOST_TRIED)
        return (layout for layout, weight in top if _TYPICAL * weight >= top[0][1])

    def example(self, scene: Scene, hoped: Cards, adds: bool) -> Example:
        """No card that has been `hoped` for is written as an x."""
        layouts, told = self.study.solver.layouts, _telling(scene)
        mishap = self.mishap(scene)
        spoken = [each for each in told if each.fate is not Fate.CONCEDES or each.theirs > TEN]
        spoken += [mishap.incident] if mishap and mishap.incident else []
        small = self._small(scene.played.layout, spoken, hoped)
        left, history = real_hands(scene.played.layout, layouts.runs), layouts.conditions.played
        played = [gone(history, seat) for seat in DEFENDERS]
        east, west = (tuple(sorted(left[d] + played[d], reverse=True)) for d in (EAST, WEST))
        named = {card for run in layouts.runs for card in run if card not in small}
        lowest = min({*named, *(each.theirs for each in spoken if each.theirs), TEN - 1})
        spent = tuple(card for cards in played for card in cards if card < lowest)
        # An x reads as lower than every card that is spelt, and some that were played are.
        spelt = min((card for cards in played for card in cards if card >= lowest), default=15)
        small = tuple(card for card in small if card < spelt)
        tricks = self.study.target or self.study.proof.line.results[scene.played.layout]
        return Example((east, west), small + spent, tuple(told), tricks, adds)

    def _small(self, layout: Layout, spoken: Sequence[Incident], hoped: Cards) -> Cards:
        """The runs below every card that is spoken of, whose place changes nothing."""
        study, runs = self.study, self.study.solver.layouts.runs
        results, target = study.proof.line.results, study.target
        cards = [*hoped, *(each.theirs for each in spoken if each.theirs)]
        cards += [each.ours for each in spoken if each.fate in (Fate.WINS, Fate.FORCES, Fate.PINS)]
        named = sum(run[0] >= min(cards, default=15) or run[-1] >= TEN for run in runs)

        def kind(each: Layout) -> list[int]:
            return [len(each.west), *(each.west.count(run[0]) for run in runs[:named])]

        def matters(each: Layout) -> bool:
            is_worse = score(results[each], target) < score(results[layout], target)
            is_let_off = layout in self.fatal and each not in self.fatal  # the rival, that is
            return (is_worse or is_let_off) and kind(each) == kind(layout)

        while any(map(matters, study.solver.layouts.all)):
            named += 1
        return tuple(card for run in runs[named:] for card in run)

    def mishap(self, scene: Scene) -> Mishap | None:
        """What defeats the rival's card on the same layout, unless the line's fares alike."""
        study, layout = self.study, scene.played.layout
        if self.other is None or layout not in self.fatal:
            return None
        tricks = study.target or study.proof.line.results[layout]
        wanted = tuple(tricks * (each is layout) for each in study.solver.layouts.all)
        solver, starts = study.solver, scene.played.starts[: scene.at + 1]
        judge = solver.judge(solver.aim(study.target), solver.settings.clock, [])
        for end in instead(starts[-1], self.other.step):
            if not judge.can_take(end, wanted):
                found = mishap(PlayedOut(layout, starts, end.tricks), solver.layouts.runs)
                are_equals = starts[-1].position.are_equals
                is_news = found and not any(
                    each[3:] == found[3:] and each.ours and are_equals(each.ours, found.ours)
                    for each in scene.incidents
                    if each.trick == scene.at or each.ours == found.ours
                )
                return Mishap(found if is_news else None, bool(end.stopped))
        return Mishap(None, stops_play=False)


def _telling(scene: Scene) -> list[Incident]:
    """As far as the last gain. If that is long, what comes before the decision goes first."""
    last = max(each.trick for each in scene.incidents if each.fate not in _DULL)
    told = [each for each in scene.incidents if each.trick <= last]
    lost = [each for each in told if each.fate is Fate.CONCEDES]
    ranked = sorted((each for each in told if each not in lost), key=lambda e: e.trick < scene.at)
    # Lost tricks are counted aloud, so all of them are told or none.
    kept = ranked[:_MOST_TOLD] + lost * (len(ranked) < _MOST_TOLD)
    return [each for each in told if each in kept]


def _reaches(played: PlayedOut, rules: Plan, own: Approach, at: int) -> bool:
    """Whether the play comes to the fork, and the line's card there is the one in question."""
    plan: Plan | None = rules
    for trick in played.tricks[:at]:
        plan = plan and plan.after(trick)
    if plan is None or len(played.tricks) <= at:
        return False
    position, trick = played.starts[at].position, played.tricks[at]
    if not (own.step.cards(position) and plan.step.cards(position)):
        return False
    return own.step.led(position) == (trick.hand, trick.lead)
