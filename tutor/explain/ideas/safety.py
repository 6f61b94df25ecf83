"""The safety play: giving up a chance of more tricks to make surer of the target."""

from fractions import Fraction
from typing import NamedTuple

from tutor.engine import Solver
from tutor.model.layouts import Layout, Results
from tutor.model.line import Proof


class Safety(NamedTuple):
    """Beside `greedy`, the best line found for the average, which has the lower chance."""

    greedy: Results
    guards: tuple[Layout, ...]
    greedy_chance: Fraction
    cost: Fraction  # in tricks, on average


def safety_play(solver: Solver, proof: Proof) -> Safety | None:
    """The line makes the target more often than the greediest, and gives up an overtrick to."""
    target, layouts = proof.target, solver.layouts
    if target is None or not proof.value:
        return None
    ours = proof.line.results
    greedy = max(solver.greediest(), key=solver.aim(target).value)
    cost = layouts.value(greedy, None) - layouts.value(ours, None)
    overtricks = any(greedy[each] > max(ours[each], target) for each in layouts.all)
    if cost <= 0 or not overtricks or (chance := layouts.value(greedy, target)) >= proof.value:
        return None
    guards = tuple(each for each in layouts.all if greedy[each] < target <= ours[each])
    return Safety(greedy, guards, chance, cost)
