"""The first plays that are as good as the line's own."""

from tactics.position import Position
from tutor.engine import Solver, Thoroughness
from tutor.model.line import Proof
from tutor.model.rules import LOW, Step, only


def best_first_plays(solver: Solver, proof: Proof, exact: bool = False) -> list[Step]:
    """Every first play that some best line makes, the line's own first.

    Unless `exact`, a tie that only a long search would find may be missed.
    """
    start, own = solver.start, proof.line.rules and proof.line.rules.step
    steps = [step for step in solver.plays(start) if step != own and not _is_disguised(start, step)]
    tied = [own] if own else []
    tied += [step for step in steps if proof.value and _ties(solver, proof, step, exact)]
    # Leading low to a master adds nothing to cashing it.
    return [
        step
        for step in tied
        if step == own or step.lead != LOW or Step(1 - step.hand, step.third, LOW) not in tied
    ]


def _ties(solver: Solver, proof: Proof, step: Step, exact: bool) -> bool:
    rules, aim, best = only(step), solver.aim(proof.target), proof.value
    if solver.can_take(rules, aim.needed(proof.line.results)):
        return True
    among: Thoroughness = "tactics" if exact else "quick"
    return solver.following(rules, aim, at_least=best, at_most=best, among=among).found


def _is_disguised(position: Position, step: Step) -> bool:
    """Whether third hand will always have to cover, which makes it a lead to a higher card."""
    lowest, high = position.missing[-1:], step.high
    covers = bool(lowest and position.cheapest_over(1 - step.hand, lowest[0]))
    return not step.ducks and covers and high < lowest[0]
