"""Problems solved afresh, with every cross-check that needs no stored answer."""

from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, partial
from time import process_time

from tactics.plays import Tactic
from tactics.position import Position
from tactics.seven import SEVEN, Definition
from tutor.endgames.games import GAMES
from tutor.engine.mixing.contest import contest
from tutor.engine.search.clock import Clock, TimeUp
from tutor.engine.solver import Analysis
from tutor.explain.answer import Answer, Teacher
from tutor.explain.grading import grade
from tutor.library.openings import Opening, written
from tutor.library.problem import EndgameProblem, Printed, Problem, ProblemAnswer, SuitProblem
from tutor.library.themes import MIXED, level_of, opening_tactic, themes_of
from tutor.model.errors import InputError
from tutor.model.line import BrokenLine, rounds_of
from tutor.model.messages import describe
from tutor.model.question import Goal, Question
from tutor.model.rules import LOW, Step
from tutor.system.workers import ordered_map


@dataclass(frozen=True)
class Finding:
    """Today's answer to one problem. Only a sound one may be stored."""

    problem: Problem
    today: ProblemAnswer = ProblemAnswer()
    faults: tuple[str, ...] = ()  # where the tutor contradicts itself
    optimum: Fraction | None = None  # what the exhaustive search finds, if it beats the tactics
    proven: bool = True
    honest: Fraction | None = None  # against honest defenders, if a printed figure is off
    line_values: tuple[Fraction | None, ...] = ()  # of each printed figure's line
    unread_lines: tuple[str, ...] = ()  # why any of those lines could not be read
    opens_with: Tactic | None = None
    tactics: frozenset[Tactic] = frozenset()
    seconds: float = 0.0

    @property
    def is_sound(self) -> bool:
        return self.proven and not self.faults and self.optimum is None


def solve_all(
    problems: Iterable[Problem],
    jobs: int | None = None,
    time_limit: float | None = None,
    tactics: tuple[Definition, ...] = SEVEN,
) -> Generator[Finding, None, None]:
    """A finding for each problem. Those that share a holding are solved together, in a row."""
    work = partial(solve_together, time_limit=time_limit, tactics=tactics)
    with closing(ordered_map(work, batches(problems), jobs, lost=_lost)) as solved:
        for findings in solved:
            yield from findings


def batches(problems: Iterable[Problem]) -> list[list[Problem]]:
    alike: dict[object, list[Problem]] = {}
    for problem in problems:
        if isinstance(problem, SuitProblem):
            alike.setdefault(replace(problem.question, goal=None), []).append(problem)
        else:
            alike.setdefault(problem.position, []).append(problem)
    return list(alike.values())


def _lost(batch: Sequence[Problem], error: Exception) -> list[Finding]:
    return [Finding(problem, faults=(describe(error),)) for problem in batch]


def solve_together(
    batch: Sequence[Problem],
    time_limit: float | None = None,
    tactics: tuple[Definition, ...] = SEVEN,
) -> list[Finding]:
    """The findings for one of `batches`."""
    findings, solver = [], None
    for problem in batch:
        started = process_time()
        try:
            if isinstance(problem, SuitProblem):
                solver = solver or SuitSolver(problem.question, Clock(time_limit), tactics)
                finding = solver.solve(problem)
            else:
                finding = _solve_endgame(problem)
        except TimeUp:
            finding = Finding(problem, proven=False)
        except BrokenLine as error:
            finding = Finding(problem, faults=(f"the line cannot be replayed: {error}",))
        except Exception as error:  # whatever befalls one problem, the rest go on
            finding, solver = Finding(problem, faults=(describe(error),)), None
        findings.append(replace(finding, seconds=process_time() - started))
    return findings


def _solve_endgame(problem: EndgameProblem) -> Finding:
    game = GAMES[problem.game]
    answer = game.solve(problem.position)
    first = tuple(card.code for card in problem.position.legal if card in answer.best)
    today = ProblemAnswer(answer.value, first, answer.themes, game.difficulty(answer))
    return Finding(problem, today)


class SuitSolver:
    """Solves the goals of one holding under one set of conditions."""

    def __init__(
        self, question: Question, clock: Clock, tactics: tuple[Definition, ...] = SEVEN
    ) -> None:
        self.analysis = Analysis(question.holding, question.conditions, clock, tactics=tactics)
        self.teacher = Teacher(self.analysis, question.seats)

    @cached_property
    def _honest(self) -> Analysis:
        ours = self.analysis
        return Analysis(ours.holding, replace(ours.conditions, defence="honest"), ours.clock)

    def solve(self, problem: SuitProblem) -> Finding:
        (goal,) = problem.question.goals
        if problem.value_key == "takes":
            return self._contested(problem, goal)
        answer = self.teacher.answer(goal.tricks)
        proof = answer.proof
        finding = Finding(problem, ProblemAnswer(proof.value), tuple(_contradictions(answer)))
        if proof.claimed != proof.value or not proof.proven:
            short = proof.exhaustive if proof.exhaustive != proof.value else None
            return replace(finding, optimum=short, proven=proof.exhaustive is not None)
        graded = [_graded(answer, printed) for printed in problem.printed]
        return replace(
            finding,
            today=self._result(answer),
            line_values=tuple(None if isinstance(each, str) else each for each in graded),
            unread_lines=tuple(each for each in graded if isinstance(each, str)),
            honest=self._against_honest(problem, answer),
            opens_with=opening_tactic(answer),
            tactics=_tactics_of([answer]),
        )

    def _contested(self, problem: SuitProblem, goal: Goal) -> Finding:
        """Matchpoints and IMPs. The best is worth 0 against itself, so its tricks are stored."""
        analysis, planner = self.analysis, self.analysis.planner
        outcome = contest(analysis, goal.contract)
        answers = [Answer(self.teacher, outcome.lines[line]) for line in outcome.mix]
        takes: dict[int, Fraction] = {}
        for answer, share in zip(answers, outcome.mix.values(), strict=True):
            for tricks, chance in answer.distribution.items():
                takes[tricks] = takes.get(tricks, 0) + share * chance
        today = ProblemAnswer(tuple(sorted(takes.items(), reverse=True)))
        faults = tuple(fault for answer in answers for fault in _contradictions(answer))
        if not outcome.proven:
            optimum = outcome.exposure if outcome.finished else None
            return Finding(problem, today, faults, optimum, proven=outcome.finished)
        if len(answers) > 1 and not outcome.must_mix:
            return Finding(problem, today, faults, proven=False)
        demands = [analysis.layouts.demand(line) for line in outcome.mix]
        ask, steps = planner.search.prover.ask, planner.moves.steps(planner.start)
        own = [plan.step for answer in answers if (plan := answer.proof.planned.plan)]
        able = [s for s in steps if any(ask(planner.starting_with(s), d) >= 0 for d in demands)]
        first = first_plays(planner.start, own + able)
        offered = len(first_plays(planner.start, steps))
        themes = [theme for answer in answers for theme in themes_of(answer)]
        themes += [goal.kind] + [MIXED] * (len(answers) > 1)
        level = max(level_of(answer, len(first), offered) for answer in answers)
        today = replace(today, first=first, themes=tuple(dict.fromkeys(themes)), level=level)
        opens_with = opening_tactic(answers[0])
        return Finding(problem, today, faults, opens_with=opens_with, tactics=_tactics_of(answers))

    def _result(self, answer: Answer) -> ProblemAnswer:
        planner = self.analysis.planner
        steps = [] if answer.is_hopeless else answer.rivals.first_plays(exact=True)
        first = first_plays(planner.start, steps)
        offered = first_plays(planner.start, planner.moves.steps(planner.start))
        level = level_of(answer, len(first), len(offered))
        return ProblemAnswer(answer.proof.value, first, themes_of(answer), level)

    def _against_honest(self, problem: SuitProblem, answer: Answer) -> Fraction | None:
        figure = answer.proof.value * (100 if answer.target else 1)
        agreed = all(printed.agrees(figure) for printed in problem.printed)
        if agreed or self.analysis.conditions.defence != "best":
            return None
        if (honest := self._honest.prove(answer.target).exhaustive) is None:
            raise TimeUp
        return honest


def _tactics_of(answers: Iterable[Answer]) -> frozenset[Tactic]:
    lines = (answer.proof.planned.line for answer in answers if not answer.is_hopeless)
    rounds = (each for line in lines if line for each in rounds_of(line))
    return frozenset(reply.tactic for each in rounds for reply in each.replies)


def _graded(answer: Answer, printed: Printed) -> Fraction | str | None:
    """What the source's line makes, or why it cannot be read."""
    if not printed.line:
        return None
    try:
        graded = grade(answer, printed.line)
    except InputError as error:
        return f"the line given by {printed.source} cannot be read: {error}"
    if not graded.exact:
        raise TimeUp
    return graded.value


def first_plays(start: Position, steps: Sequence[Step]) -> tuple[str, ...]:
    """The steps in cards, less those that only repeat another."""

    def repeats(step: Step, opening: Opening) -> bool:
        if step.lead == LOW and start.is_master(step.third):
            return Step(1 - step.hand, step.third, LOW) in steps
        # If any card of second hand's beats both, third hand's real choice goes by another name.
        return not step.ducks and bool(start.missing) and max(opening[1:]) < start.missing[-1]

    named = {step: Opening(step.hand, *cards) for step in steps if (cards := step.cards(start))}
    kept = [opening for step, opening in named.items() if not repeats(step, opening)]
    return written(start, kept or named.values())


def _contradictions(answer: Answer) -> Iterator[str]:
    proof = answer.proof
    if proof.claimed != proof.value:
        yield f"the planner claims {proof.claimed}, but its line makes {proof.value} when replayed"
    elif proof.value > proof.bound:
        yield f"the line makes {proof.value}, but the exhaustive search allows only {proof.bound}"
    else:
        try:
            if (as_read := answer.value_as_read()) != proof.value:
                yield f"the line makes {proof.value}, but the explanation's rules make {as_read}"
        except Exception as error:
            yield f"the explanation's rules cannot be followed: {describe(error)}"
