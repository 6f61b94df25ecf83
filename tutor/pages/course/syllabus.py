"""The lessons in `reports/course`: their order, and the problems that each takes from a library."""

import tomllib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from importlib.resources import files
from itertools import chain, islice, zip_longest
from math import prod
from typing import Any

from tutor.explain import JOINT_PLAYS
from tutor.library.problem import (
    BRIDGE,
    SEVERAL_SUITS,
    WHOLE_HAND,
    CombinationProblem,
    EndgameProblem,
    HandProblem,
    Library,
    Problem,
    SuitProblem,
)
from tutor.library.selection import Selection
from tutor.library.stored.entries import read_problem
from tutor.library.themes import SITUATIONS, table_themes
from tutor.pages.templates import source

_TELLING = Fraction(1, 100)  # the least that the tempting line must give away
_TIDY = 36  # layouts; with more, the small cards matter more than the idea


@dataclass(frozen=True)
class Pick:
    """`count` problems with `all` these themes, `any` of those and none of `without`."""

    all: Sequence[str] = ()
    any: Sequence[str] = ()
    without: Sequence[str] = ()
    levels: Sequence[int] = (1, 5)
    defence: str = "best"
    count: int = 6


@dataclass(frozen=True)
class Lesson:
    """With no `example`, the easiest problem picked is worked as the example.

    Its problems turn on one of `reasons`, the kinds of docs/solve.md that are its idea.
    `west_holds` gives the layout on which the example is played out. `top` sets so many of the
    problems most worth learning, in that order, even those that another lesson has.
    """

    slug: str
    part: str
    title: str
    blurb: str
    introduction: str
    game: str = BRIDGE
    after: Sequence[str] = ()
    reasons: Sequence[str] = ()
    full: bool = False
    example: Mapping[str, Any] | None = None
    west_holds: str = ""
    exercises: Sequence[Mapping[str, Any]] = ()
    pick: Pick | None = None
    top: int = 0

    @property
    def page(self) -> str:
        return f"{self.slug}.html"


def in_order(lessons: Sequence[Lesson]) -> tuple[Lesson, ...]:
    """Each after its prerequisites, and otherwise as given."""
    ordered: dict[str, Lesson] = {}
    while waiting := [each for each in lessons if each.slug not in ordered]:
        ready = next((each for each in waiting if ordered.keys() >= set(each.after)), None)
        if ready is None:
            raise ValueError(f"no order of the lessons meets the needs of {waiting[0].slug}")
        ordered[ready.slug] = ready
    return tuple(ordered.values())


@cache
def syllabus() -> tuple[Lesson, ...]:
    lessons = []
    names = (file.name for file in files("tutor.reports").joinpath("course").iterdir())
    for name in sorted(name for name in names if name.endswith(".toml")):
        part = tomllib.loads(source(f"course/{name}"))
        for slug, entry in part["lesson"].items():
            pick = Pick(**entry["pick"]) if "pick" in entry else None
            lessons.append(Lesson(slug, part["part"], **entry | {"pick": pick}))
    return in_order(lessons)


def set_problems(lessons: Sequence[Lesson], library: Library) -> dict[str, list[Problem]]:
    """For each lesson its example, then its exercises from easy to hard.

    No picked holding comes twice. Lessons with the fewest candidates choose first.
    """
    chosen = {lesson.slug: [*_written(lesson)] for lesson in lessons}
    taken = {_cards(problem) for each in lessons if not each.top for problem in chosen[each.slug]}
    candidates = {each.slug: _candidates(each, library.problems) for each in lessons}
    for lesson in sorted(lessons, key=lambda each: len(candidates[each.slug])):
        if pick := lesson.pick:
            fresh = _unseen(_varied(candidates[lesson.slug], pick), taken)
            picked = islice(fresh, pick.count + (not lesson.example))
            chosen[lesson.slug] += sorted(picked, key=_level)
        if lesson.top:
            chosen[lesson.slug] += Selection().of(library.problems)[: lesson.top]
    return chosen


def _written(lesson: Lesson) -> Iterator[Problem]:
    for fields in filter(None, (lesson.example, *lesson.exercises)):
        yield read_problem({"id": lesson.slug, "game": lesson.game, **fields})


def _level(problem: Problem) -> int:
    return problem.level or 0


def _cards(problem: Problem) -> object:
    """Holdings that differ only in their smallest cards are one exercise in each situation."""
    if isinstance(problem, EndgameProblem):
        return problem.position
    if isinstance(problem, CombinationProblem):  # much the same chance means much the same play
        chance = problem.stored.value
        return (
            (problem.stored.reason, round(chance, 2))
            if isinstance(chance, Fraction)
            else problem.id
        )
    if isinstance(problem, HandProblem):
        return problem.question
    question = problem.question
    hands = frozenset(tuple(max(card, 7) for card in hand) for hand in question.holding.hands)
    return hands, SITUATIONS.intersection(table_themes(question.conditions))


def _unseen(problems: Iterable[Problem], taken: set[object]) -> Iterator[Problem]:
    for problem in problems:
        if (cards := _cards(problem)) not in taken:
            taken.add(cards)
            yield problem


def _candidates(lesson: Lesson, problems: Sequence[Problem]) -> list[Problem]:
    if (pick := lesson.pick) is None:
        return []
    easiest, hardest = pick.levels
    return [
        problem
        for problem in problems
        if problem.game == lesson.game
        and easiest <= _level(problem) <= hardest
        and (themes := set(problem.themes)).issuperset(pick.all)
        and themes.isdisjoint(pick.without)
        and not (pick.any and themes.isdisjoint(pick.any))
        and isinstance(problem, CombinationProblem) == (SEVERAL_SUITS in pick.all)
        and isinstance(problem, HandProblem) == (WHOLE_HAND in pick.all)
        and (not isinstance(problem, SuitProblem) or _suits(problem, pick))
        and (not lesson.reasons or _turns_on(problem, lesson.reasons))
    ]


def _turns_on(problem: Problem, reasons: Sequence[str]) -> bool:
    """A theme says only that a play occurs in the line. The reason says why the line wins.

    A play in several suits is named only if the line would make less without it.
    """
    reason, price = problem.stored.reason, problem.stored.gives_away or 0
    return reason in reasons and (price >= _TELLING or reason in JOINT_PLAYS)


def _suits(problem: SuitProblem, pick: Pick) -> bool:
    """A trick target, under table conditions only in a lesson that is about them."""
    known = problem.question.conditions
    return (
        problem.question.goals[0].kind == "tricks"
        and known.defence == pick.defence
        and {*table_themes(known)} <= {*pick.all, *pick.any}
    )


def _varied(problems: Sequence[Problem], pick: Pick) -> Iterator[Problem]:
    """In rotation through the themes asked for and the levels, the clearest of each first."""

    def rotation(piles: Iterable[Iterable[Problem]]) -> Iterator[Problem]:
        return filter(None, chain.from_iterable(zip_longest(*piles)))

    def by_level(pile: list[Problem]) -> Iterator[Problem]:
        levels = sorted(set(map(_level, pile)))
        return rotation([each for each in pile if _level(each) == level] for level in levels)

    clearest = sorted(problems, key=_clutter)
    themed = [[each for each in clearest if theme in each.themes] for theme in pick.any]
    return rotation(map(by_level, themed or [clearest]))


def _clutter(problem: Problem) -> tuple[object, ...]:
    """Last come forlorn hopes, fussy small cards, and problems with many right first plays."""
    if isinstance(problem, EndgameProblem):
        return len(problem.themes), problem.id
    if isinstance(problem, CombinationProblem | HandProblem):
        return len(problem.themes), -(problem.stored.gives_away or 0), problem.id
    holding, value = problem.question.holding, problem.stored.value
    layouts = prod(len(run) + 1 for run in holding.runs())
    is_forlorn = not isinstance(value, tuple) and 5 * (value or 0) < 1
    ties = len(problem.stored.first or ())
    return layouts > _TIDY, is_forlorn, ties, holding.rounds, layouts, problem.id
