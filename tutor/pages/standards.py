"""What a student is held to: the judge of his cards, and the words for what a wrong one costs."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction

from tutor.engine import Judge
from tutor.explain.answer import Answer
from tutor.explain.scoring.answer import Scored
from tutor.model.figures import figure
from tutor.model.layouts import Layouts
from tutor.model.line import Line
from tutor.model.prose import counted


@dataclass(frozen=True)
class Standard:
    """`line` is a best line. `cost` says what is lost by a card that is worth a given value."""

    judge: Judge
    line: Line
    layouts: Layouts
    cost: Callable[[Fraction], str]


def for_tricks(answer: Answer) -> Standard | None:
    """For a target or the average. None if the line is unproven."""
    solver, target, best = answer.solver, answer.target, answer.proof.value
    if not answer.proof.proven:
        return None

    def cost(own: Fraction) -> str:
        lost, before, after = (figure(each, target, True) for each in (best - own, best, own))
        if target is None:
            return f"It costs {lost} in tricks: your average falls from {before} to {after}."
        made = counted(target, "trick")
        return f"It costs {lost}: the chance of {made} falls from {before} to {after}."

    return Standard(solver.judge(solver.aim(target), best), answer.proof.line, solver.layouts, cost)


def head_to_head(scored: Scored) -> Standard | None:
    """To hold the best line, or the best mix, to a tie. None if it is unproven."""
    if not scored.outcome.proven:
        return None
    answer, rival = scored.mix[0].answer, "line" if len(scored.mix) == 1 else "mix"

    def cost(own: Fraction) -> str:
        return f"Head to head, the best {rival} now wins by a net {scored.worth(-own)} ({-own})."

    solver = answer.solver
    return Standard(solver.judge(scored.aim, Fraction()), answer.proof.line, solver.layouts, cost)
