"""Problems solved afresh, with every cross-check that needs no stored answer."""

from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from itertools import chain
from random import Random
from time import process_time

from tactics.cards import NO_CARD
from tactics.plays import Tactic
from tactics.position import Position
from tutor.api.report import settings
from tutor.coach import Coach
from tutor.endgames.games import GAMES
from tutor.engine import Settings, Solver, TimeUp
from tutor.explain import (
    Answer,
    JointAnswer,
    PlanAnswer,
    Reason,
    Scored,
    Teacher,
    best_first_plays,
    scored_reason,
)
from tutor.library.combining import joint_answer
from tutor.library.hands import hand_answer
from tutor.library.openings import next_cards, read_opening, written
from tutor.library.problem import (
    CombinationProblem,
    EndgameProblem,
    HandProblem,
    Printed,
    Problem,
    ProblemAnswer,
    SuitProblem,
    question_of,
)
from tutor.library.themes import MIXED, NO_CHOICE, level_of, opening_tactic, themes_of
from tutor.model.aims import Aim
from tutor.model.errors import InputError
from tutor.model.layouts import Target
from tutor.model.line import rounds_of
from tutor.model.played import HANDS
from tutor.model.question import Goal, Question
from tutor.model.rules import LOW, Plan, Step, only
from tutor.model.text.messages import describe
from tutor.own_line import grade
from tutor.system.workers import ordered_map

_ONE_IN, _FEWEST_UNREDUCED, _UNREDUCED_STEPS = 5, 20, 100_000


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
    also_best: tuple[str, ...] = ()  # stored first plays that are best, though no tactic lists them
    opens_with: Tactic | None = None
    tactics: frozenset[Tactic] = frozenset()
    unreduced: bool = False  # whether it was proved again with the search's reductions off
    seconds: float = 0.0

    @property
    def is_sound(self) -> bool:
        return self.proven and not self.faults and self.optimum is None


def solve_all(
    problems: Sequence[Problem],
    jobs: int | None = None,
    time_limit: float | None = None,
    advance: Callable[[], None] = lambda: None,
) -> list[Finding]:
    """A finding for each problem, in their order. Those with one holding are solved together."""
    work = partial(solve_together, time_limit=time_limit, unreduced=_seeded_share(problems))
    findings = {}
    with closing(ordered_map(work, batches(problems), jobs, lost=_lost)) as solved:
        for finding in chain.from_iterable(solved):
            findings[finding.problem.place, finding.problem.id] = finding
            advance()
    return [findings[problem.place, problem.id] for problem in problems]


def _seeded_share(problems: Sequence[Problem]) -> frozenset[str]:
    """The ids of those to prove twice. A fault in a reduction would mislead both searches alike."""
    suits = (each for each in problems if isinstance(each, SuitProblem))
    ids = sorted(each.id for each in suits if each.value_key in ("chance", "average"))
    count = min(len(ids), max(_FEWEST_UNREDUCED, len(ids) // _ONE_IN))
    return frozenset(Random(0).sample(ids, count))


def batches(problems: Iterable[Problem]) -> list[list[Problem]]:
    alike: dict[object, list[Problem]] = {}
    for problem in problems:
        if isinstance(problem, SuitProblem):
            alike.setdefault(replace(problem.question, goal=None), []).append(problem)
        else:
            alike.setdefault(question_of(problem), []).append(problem)
    return list(alike.values())


def _lost(batch: Sequence[Problem], error: Exception) -> list[Finding]:
    return [Finding(problem, faults=(describe(error),)) for problem in batch]


def solve_together(
    batch: Sequence[Problem], time_limit: float | None = None, unreduced: Container[str] = ()
) -> list[Finding]:
    """The findings for one of `batches`."""
    findings, solver = [], None
    for problem in batch:
        started = process_time()
        try:
            if isinstance(problem, SuitProblem):
                solver = solver or SuitSolver(problem.question, settings(time_limit))
                finding = solver.solve(problem)
                if problem.id in unreduced and finding.is_sound:
                    finding = solver.proved_again(finding, problem.question.goals[0].tricks)
            elif isinstance(problem, CombinationProblem):
                finding = joint_finding(
                    problem, JointAnswer(problem.question, settings(time_limit))
                )
            elif isinstance(problem, HandProblem):
                finding = hand_finding(problem, settings(time_limit))
            else:
                finding = _solve_endgame(problem)
        except TimeUp:
            finding = Finding(problem, proven=False)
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


def hand_finding(problem: HandProblem, how: Settings) -> Finding:
    """The plan has been played out apart by the time that its value is known."""
    answer = PlanAnswer(problem.question, how)
    today = hand_answer(answer)
    if how.clock.is_up:
        return Finding(problem, ProblemAnswer(today.value), proven=False)
    return Finding(problem, today, faults=("no plan is found",) * (not answer.planned))


def joint_finding(problem: CombinationProblem, answer: JointAnswer) -> Finding:
    """The line has been scored apart by the time that its value is known."""
    if not answer.proven:
        return Finding(problem, ProblemAnswer(answer.value), proven=False)
    today, told = joint_answer(answer), answer.value_as_told
    answer.combiner.settings.clock.check()  # words that were cut short are not to be stored
    fault = f"no line passes {answer.value}, but the explanation's rules make {told}"
    sources = (each.source for each in problem.printed if each.line)
    unread = "cannot be graded in several suits; make it a note"
    return Finding(
        problem,
        today,
        faults=(fault,) * (told > answer.value),
        line_values=(None,) * len(problem.printed),
        unread_lines=tuple(f"the line given by {each} {unread}" for each in sources),
    )


class SuitSolver:
    """Solves the goals of one holding under one set of conditions."""

    def __init__(self, question: Question, how: Settings) -> None:
        self.solver = Solver(question.holding, question.conditions, how)
        self.teacher = Teacher(self.solver, question.seats)

    def solve(self, problem: SuitProblem) -> Finding:
        (goal,) = problem.question.goals
        if problem.value_key == "takes":
            return self._contested(problem, goal)
        answer = self.teacher.answer(goal.tricks)
        proof = answer.proof
        if proof.exhaustive is None:
            return Finding(problem, ProblemAnswer(proof.value), proven=False)
        finding = Finding(problem, ProblemAnswer(proof.value), tuple(_contradictions(answer)))
        if not proof.proven:
            return replace(finding, optimum=proof.exhaustive)
        finding = _with_reason(finding, answer.reason, _gives_away(answer))
        graded = [_graded(answer, printed) for printed in problem.printed]
        has_leads = not answer.is_hopeless and not self.solver.start.under_way
        steps = best_first_plays(self.solver, proof, exact=True) if has_leads else []
        return replace(
            self._described(finding, [answer], steps, self.solver.aim(goal.tricks), proof.value),
            line_values=tuple(None if isinstance(each, str) else each for each in graded),
            unread_lines=tuple(each for each in graded if isinstance(each, str)),
            honest=self._against_honest(problem, answer),
        )

    def proved_again(self, finding: Finding, target: Target) -> Finding:
        if (optimum := self.solver.best_unreduced(target, _UNREDUCED_STEPS)) is None:
            return finding
        faults = (f"with its reductions off, the search finds {optimum}",)
        return replace(finding, unreduced=True, faults=faults * (optimum != finding.today.value))

    def _contested(self, problem: SuitProblem, goal: Goal) -> Finding:
        """Matchpoints and IMPs. The best is worth 0 against itself, so its tricks are stored."""
        solver = self.solver
        scored = Scored(self.teacher, solver.best_mix(goal.contract, patient=True))
        outcome, answers = scored.outcome, [line.answer for line in scored.mix]
        today = ProblemAnswer(tuple(scored.distribution.items()))
        if not outcome.proven and not outcome.finished:
            return Finding(problem, today, proven=False)
        faults = tuple(fault for answer in answers for fault in _contradictions(answer))
        if not outcome.proven:
            return Finding(problem, today, faults, outcome.exposure)
        if len(answers) > 1 and not outcome.must_mix:
            return Finding(problem, today, faults, proven=False)
        steps = solver.plays(solver.start)
        own = [plan.step for answer in answers if (plan := answer.proof.line.rules)]
        able = [s for s in steps if any(solver.can_take(only(s), line) for line in outcome.mix)]
        finding = _with_reason(Finding(problem, today, faults), scored_reason(scored))
        return self._described(finding, answers, own + able, scored.aim, Fraction())

    def _described(
        self, finding: Finding, answers: list[Answer], steps: list[Step], aim: Aim, best: Fraction
    ) -> Finding:
        """With its first plays, themes, level and tactics, once `answers` are proven best."""
        problem, start = finding.problem, self.solver.start
        if isinstance(problem, SuitProblem) and start.under_way and not answers[0].is_hopeless:
            first, offered = self._next_cards(problem.question.goals[0])
        else:
            first = first_plays(start, steps)
            offered = len(first_plays(start, self.solver.plays(start)))
        themes = [theme for answer in answers for theme in themes_of(answer)]
        if isinstance(problem, SuitProblem) and problem.value_key == "takes":
            themes += [problem.question.goals[0].kind] + [MIXED] * (len(answers) > 1)
        level = max(level_of(answer, len(first), offered) for answer in answers)
        unlisted = (play for play in problem.stored.first or () if play not in first)
        return replace(
            finding,
            today=replace(
                finding.today, first=first, themes=(*dict.fromkeys(themes),), level=level
            ),
            also_best=tuple(play for play in unlisted if self._is_best(play, aim, best)),
            opens_with=opening_tactic(answers[0]),
            tactics=_tactics_of(answers),
        )

    def _next_cards(self, goal: Goal) -> tuple[tuple[str, ...], int]:
        """Declarer's best cards to the trick under way, and how many choices he has in all."""
        choices = next_cards(Coach(self.solver, goal, self.teacher.vocabulary.seats).now)
        right = (
            each for each in choices if each.keeps_to(each.turn.answered or each.turn.face_value)
        )
        steps = (Step(HANDS.index(each.seat), each.card, NO_CARD) for each in right)
        return written(self.solver.start, steps), len(choices)

    def _is_best(self, play: str, aim: Aim, best: Fraction) -> bool:
        """By exhaustive search, so that a stored play outlives any change to the tactics."""
        if self.solver.start.under_way:  # every card has been tried already
            return False
        hand, lead, third = read_opening(self.solver.start, play)
        return self._reaches(only(Step(hand, lead, third or LOW)), aim, best)

    def _reaches(self, rules: Plan | None, aim: Aim, best: Fraction) -> bool:
        return self.solver.following(rules, aim, at_least=best, at_most=best).found

    def _against_honest(self, problem: SuitProblem, answer: Answer) -> Fraction | None:
        figure = answer.proof.value * (100 if answer.target else 1)
        agreed = all(printed.agrees(figure) for printed in problem.printed)
        if agreed or self.solver.conditions.defence != "best":
            return None
        if (honest := self.solver.against("honest").best_line(answer.target).exhaustive) is None:
            raise TimeUp
        return honest


def _with_reason(finding: Finding, reason: Reason | None, price: Fraction | None = None) -> Finding:
    kind = reason.kind if reason else NO_CHOICE
    return replace(finding, today=replace(finding.today, reason=kind, gives_away=price))


def _gives_away(answer: Answer) -> Fraction:
    if (trap := answer.argument.rivals.trap) is None:
        return Fraction()
    if not trap.exact:
        raise TimeUp
    return answer.proof.value - trap.value


def _tactics_of(answers: Iterable[Answer]) -> frozenset[Tactic]:
    lines = (answer.proof.line.first_round for answer in answers if not answer.is_hopeless)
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

    def repeats(step: Step, opening: Step) -> bool:
        if step.lead == LOW and start.is_master(step.third):
            return Step(1 - step.hand, step.third, LOW) in steps
        # If any card of second hand's beats both, third hand's real choice goes by another name.
        return not step.ducks and bool(start.missing) and opening.high < start.missing[-1]

    named = {step: Step(step.hand, *cards) for step in steps if (cards := step.cards(start))}
    kept = [opening for step, opening in named.items() if not repeats(step, opening)]
    return written(start, kept or named.values())


def _contradictions(answer: Answer) -> Iterator[str]:
    if (as_read := answer.value_as_read()) != answer.proof.value:
        yield f"the line makes {answer.proof.value}, but the explanation's rules make {as_read}"
