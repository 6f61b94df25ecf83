"""What a student plays for: the scale on which his cards are judged, and its words for a loss."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction

from tutor.engine.search.clock import Clock
from tutor.engine.search.demands import Demand
from tutor.engine.search.weights import Scale
from tutor.explain.answer import Answer
from tutor.explain.scoring.answer import Scored
from tutor.model.figures import figure
from tutor.model.line import Round
from tutor.model.prose import counted
from tutor.pages.judging import Judge


@dataclass(frozen=True)
class Aim:
    """A best line meets `demand`; it is `line`, unless that is None.

    `cost` says what is lost by a card whose best line has a given value.
    """

    judge: Judge
    line: Round | None
    demand: Demand
    target: int | None
    cost: Callable[[int], str]


def achieved(answer: Answer, scale: Scale) -> Demand:
    """What the explained line takes, so far as it counts on this scale."""
    layouts, results = answer.teacher.analysis.layouts, answer.proof.results
    taken = layouts.demand(results[layout.west] for layout in layouts.all)
    return layouts.closed(taken & scale.domain)


def tricks_aim(answer: Answer) -> Aim | None:
    """For a target or the average. None if the optimum is not known."""
    proof, analysis, target = answer.proof, answer.teacher.analysis, answer.target
    if (best := proof.exhaustive) is None:
        return None
    scale, optimum = analysis.scale(target), int(best * analysis.layouts.total)
    line, demand = proof.planned.line, achieved(answer, scale)
    if not proof.proven:  # the tactics fall short, and the student may do better
        met = analysis.exhaustive.best(scale, Clock(), optimum - 1, optimum).met
        line, demand = None, analysis.layouts.closed((met or 0) & scale.domain)

    def cost(weight: int) -> str:
        own = Fraction(weight, analysis.layouts.total)
        lost, before, after = (figure(each, target, True) for each in (best - own, best, own))
        if target is None:
            return f"It costs {lost} in tricks: your average falls from {before} to {after}."
        made = counted(target, "trick")
        return f"It costs {lost}: the chance of {made} falls from {before} to {after}."

    return Aim(Judge(analysis.exhaustive, scale, optimum), line, demand, target, cost)


def scored_aim(scored: Scored) -> Aim | None:
    """To hold the best line, or the best mix, to a tie head to head. None if it is unproven."""
    if not scored.outcome.proven:
        return None
    answer = scored.mix[0].answer
    challenge = scored.outcome.stakes.challenge((line.tricks, line.weight) for line in scored.mix)
    rival = "line" if len(scored.mix) == 1 else "mix"

    def cost(weight: int) -> str:
        lost = -challenge.net(weight)
        return f"Head to head, the best {rival} now wins by a net {scored.worth(lost)} ({lost})."

    judge = Judge(scored.teacher.analysis.exhaustive, challenge.scale, challenge.par)
    return Aim(judge, answer.proof.planned.line, achieved(answer, challenge.scale), None, cost)
