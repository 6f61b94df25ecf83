"""A line's rules in English: as an outline, and as the few sentences a book would print."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from tactics.cards import NO_CARD, Cards
from tactics.position import Position
from tutor.explain.vocabulary import Vocabulary, the
from tutor.model.prose import Outline, Point, capitalised, listed
from tutor.model.rules import Arrival, Case, Plan, When
from tutor.model.trick import Trick

_MOST_WORDS = 85  # for the line alone; what it wins against comes on top
_ROOM_FOR_VOIDS = 34  # a line this short may also say what to do after a show-out
_DEEPEST = 3  # sentences, then semicolons, then brackets
OTHERWISE = "otherwise"
LEFT_OUT = "Some rarer branches are left out: see --full."


class Passage(NamedTuple):
    """Steps played one after another, and the cases that hang from the last of them."""

    steps: str
    cases: tuple[tuple[str, "Passage"], ...] = ()

    @property
    def depth(self) -> int:
        """How deeply its cases nest. The last resort runs on at the same depth."""
        return max((each.depth + (lead != OTHERWISE) for lead, each in self.cases), default=0)


@dataclass(frozen=True)
class Words:
    """`complete` is false if a branch on which the goal depends has been left out."""

    summary: str
    outline: Outline
    complete: bool


_Place = tuple[Plan, int]  # a plan's case, by its index


def book_words(plan: Plan, vocabulary: Vocabulary) -> Words:
    """The book version: show-outs only if there is room, and rare branches only if they fit."""
    branches = list(_branches(plan))
    voids = {branch for branch in branches if _case(branch).is_void}
    left_out = set(voids)
    passage = _Writer(vocabulary, left_out).passage(plan, first=True)
    rarest_last = sorted(
        (each for each in branches if each not in voids), key=_weight, reverse=True
    )
    complete = True
    while rarest_last and not _fits(passage, _MOST_WORDS):
        complete = False
        left_out.add(rarest_last.pop())
        passage = _Writer(vocabulary, left_out).passage(plan, first=True)
    for main in plan.main_line[:2] if complete else ():
        shown = {branch for branch in voids if branch[0] is main}
        longer = _Writer(vocabulary, left_out - shown).passage(plan, first=True) if shown else None
        if longer and _fits(longer, _ROOM_FOR_VOIDS):
            passage, left_out = longer, left_out - shown
    return _words(passage, complete)


def full_words(plan: Plan, vocabulary: Vocabulary) -> Words:
    return _words(_Writer(vocabulary, ()).passage(plan, first=True), complete=True)


def _words(passage: Passage, complete: bool) -> Words:
    note = () if complete else (LEFT_OUT,)
    points = (_point("", passage), *map(Point, note))
    return Words(" ".join([sentences(passage), *note]), Outline(points), complete)


def _fits(passage: Passage, words: int) -> bool:
    return passage.depth <= _DEEPEST and len(sentences(passage).split()) <= words


def _branches(plan: Plan) -> Iterator[_Place]:
    for index, case in enumerate(plan.cases):
        yield plan, index
        if case.plan:
            yield from _branches(case.plan)
    if plan.then:
        yield from _branches(plan.then)


def _case(branch: _Place) -> Case:
    return branch[0].cases[branch[1]]


def _weight(branch: _Place) -> tuple[int, int]:
    return _case(branch).arrivals[0].weight


def _joined(lead: str, steps: str) -> str:
    return f"{lead}{',' * (lead != OTHERWISE)} {steps}" if lead else steps


def _point(lead: str, passage: Passage) -> Point:
    cases = tuple(_point(*case) for case in passage.cases)
    return Point(capitalised(_joined(lead, passage.steps)) + ".", cases)


def sentences(passage: Passage, lead: str = "") -> str:
    said = [capitalised(_joined(lead, passage.steps)) + "."]
    for condition, each in passage.cases:
        if condition == OTHERWISE:
            said.append(sentences(each, condition))
        else:
            said.append(capitalised(_clauses(condition, each)) + ".")
    return " ".join(said)


def _clauses(lead: str, passage: Passage) -> str:
    clauses = [_joined(lead, passage.steps)]
    for index, (condition, each) in enumerate(passage.cases):
        if condition == OTHERWISE:
            clauses.append(_clauses(condition, each))
        else:
            clauses.append("then, " * (index == 0) + _bracketed(condition, each))
    return "; ".join(clauses)


def _bracketed(lead: str, passage: Passage) -> str:
    inner = "; ".join(_bracketed(*case) for case in passage.cases)
    return _joined(lead, passage.steps) + (f" (then, {inner})" if inner else "")


class _Writer:
    def __init__(self, vocabulary: Vocabulary, left_out: Collection[_Place]) -> None:
        self._vocabulary = vocabulary
        self._left_out = left_out

    def passage(self, plan: Plan | None, first: bool = False) -> Passage:
        if plan is None:
            return Passage("play from the top")
        steps: list[str] = []
        while True:
            positions = [arrival.position for arrival in plan.arrivals]
            cases, merged = self._cases(plan, positions)
            text = self._vocabulary.step(plan.step, positions, first and not steps)
            steps.append(text + self._exceptions(plan, positions, merged))
            if cases or plan.then is None:
                break
            plan = plan.then
        if not cases and plan.then_arrivals and plan.then_arrivals[0].position.rounds > 1:
            steps.append("play on from the top")
        if cases and plan.then:
            cases.append((OTHERWISE, self.passage(plan.then)))
        return Passage(_run_together(steps), tuple(cases))

    def _cases(
        self, plan: Plan, positions: Sequence[Position]
    ) -> tuple[list[tuple[str, Passage]], set[Cards]]:
        """The cases that are shown, and the replies that they have already put into words."""
        cases: list[tuple[str, Passage]] = []
        merged: set[Cards] = {(NO_CARD,)}
        earlier: list[Trick] = []
        for index, case in enumerate(plan.cases):
            if (plan, index) in self._left_out:
                continue
            arrivals = case.arrivals
            whens = (self._vocabulary.when(when, plan.step, positions) for when in case.whens)
            condition = "if " + ", or if ".join(whens)
            if not case.is_void and any(case.holds(trick) for trick in earlier):
                condition = "failing that, " + condition
            earlier += [arrival.tricks[-1] for arrival in arrivals]
            passage = self.passage(case.plan)
            if third := self._third_hand(plan, case, arrivals, merged):
                ends = case.is_void and case.plan is None
                passage = Passage(
                    third if ends else f"{third}, then {passage.steps}", passage.cases
                )
            cases.append((condition, passage))
        voids = [case for case in cases if case[0].endswith("shows out")]
        if len(voids) == 2 and voids[0][1] == voids[1][1]:
            cases[-2:] = [("if either defender shows out", voids[0][1])]
        return cases, merged

    def _third_hand(
        self, plan: Plan, case: Case, arrivals: Sequence[Arrival], merged: set[Cards]
    ) -> str:
        """What third hand plays, for a case that turns on second hand's card alone."""
        seconds = case.whens[0].second
        if case.whens != (When(second=seconds),) or not seconds:
            return ""
        out = {card for arrival in plan.arrivals for card in arrival.position.missing}
        for cards, third in plan.replies:
            if set(cards) == (out | {NO_CARD}).intersection(seconds):
                merged.add(cards)
                unchanged = case.is_void and third == plan.step.third
                return "" if unchanged else self._vocabulary.third(third)
        tricks = [arrival.tricks[-1] for arrival in arrivals]
        overruled = any(set(cards).intersection(seconds) for cards, _ in plan.replies)
        meant = plan.step.high
        if overruled or plan.step.ducks or not tricks or any(t.second < meant for t in tricks):
            return ""
        if all(trick.third > trick.second for trick in tricks):
            thirds = {trick.third for trick in tricks}
            if len(thirds) > 1:
                return "beat it"
            card = thirds.pop()
            return f"{'win' if plan.position.is_master(card) else 'cover'} with {the(card)}"
        if any(trick.third > trick.second for trick in tricks):
            return "cover if you can"
        had_choice = len(plan.position.hands[1 - plan.step.hand]) > 1
        return "play low" if had_choice and all(t.third < t.second for t in tricks) else ""

    def _exceptions(self, plan: Plan, positions: Sequence[Position], merged: set[Cards]) -> str:
        vocabulary = self._vocabulary
        exceptions = [
            f"{vocabulary.third(third)} if {vocabulary.when(When(cards), plan.step, positions)}"
            for cards, third in plan.replies
            if cards not in merged
        ]
        return f" (but {listed(exceptions)})" if exceptions else ""


def _run_together(steps: Sequence[str]) -> str:
    """`cash the ace and king, then finesse the ten`."""
    parts: list[str | list[str]] = []
    for before, step in pairwise(["", *steps]):
        if step == before:
            parts.append("do the same again")
        elif step.startswith("cash the ") and len(step.split()) == 3:
            if not parts or isinstance(parts[-1], str):
                parts.append([])
            assert isinstance(parts[-1], list)
            parts[-1].append(step.split()[-1])
        else:
            parts.append(step)
    return ", then ".join(p if isinstance(p, str) else f"cash the {listed(p)}" for p in parts)
