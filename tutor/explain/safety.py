"""The safety play: giving up a chance of more tricks to make surer of the target."""

from fractions import Fraction
from typing import NamedTuple

from tutor.engine.search.demands import Layout
from tutor.engine.solver import Analysis, Proof


class Safety(NamedTuple):
    """Beside the best line found for the average, which makes the target with `greedy_chance`."""

    guards: tuple[Layout, ...]
    greedy_chance: Fraction
    cost: Fraction  # in tricks, on average


def safety_play(analysis: Analysis, proof: Proof) -> Safety | None:
    """The line makes the target more often than the greediest, and gives up an overtrick to."""
    target, layouts = proof.target, analysis.layouts
    if target is None or not proof.value:
        return None
    scale, average = analysis.scale(target), analysis.scale(None)
    ours = proof.planned.demand
    greedy = max(analysis.likely_best(None), key=scale.weigh)
    cost = average.weigh(greedy) - average.weigh(ours)
    overtricks = greedy & ~ours & ~layouts.up_to(target)
    if cost <= 0 or not overtricks or scale.weigh(greedy) >= scale.weigh(ours):
        return None
    guards = tuple(each for each in layouts.all if layouts.pair(each, target) & ours & ~greedy)
    return Safety(guards, analysis.chance(scale.weigh(greedy)), analysis.chance(cost))
