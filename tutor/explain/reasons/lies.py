"""Reasons that only weigh the lies on which each line wins."""

from fractions import Fraction

from tutor.explain.contrast import MOST, Contrast
from tutor.explain.evidence import Evidence
from tutor.explain.layouts.pictures import weight

_FREAK = Fraction(1, 10)  # of the gains
_LONG_SHOT = Fraction(1, 4)


def safety_play(case: Contrast) -> str | None:
    """The rival is the line for the most tricks, and never makes the target if the line fails."""
    if not case.rival.is_greedy or case.losses or case.gained is None:
        return None
    return f"{case.doing} is a safety play against {case.gained.noun}, and risks only overtricks"


def assume_the_lie(evidence: Evidence) -> str | None:
    """Even with the cards in view the target needs one plain lie, and the line plays for it."""
    layouts, target = evidence.solver.layouts, evidence.proof.target
    possible = [each for each in layouts.all if target and evidence.double_dummy[each] >= target]
    if not possible or 2 * weight(possible) > layouts.total:
        return None
    found = evidence.pictures.of(possible, possible)
    if found is None or len(found.layouts) < len(possible) or len(found.parts) > 1:
        return None
    if all(map(evidence.scores, possible)):
        return f"nothing works unless {found.claim}, so play for that"
    guess = not found.holder and 2 * weight(filter(evidence.scores, possible)) == found.weight
    return f"only {found.held} will do, so pick a defender and play him for it" if guess else None


def best_hope(case: Contrast) -> str | None:
    """A long shot that comes off on one plain lie, where the rival has no chance at all."""
    evidence, proof = case.evidence, case.evidence.proof
    if case.rival.value or not proof.target or not proof.proven or proof.value > _LONG_SHOT:
        return None
    found = evidence.pictures.of(case.gains, case.gains)
    if found is None or len(found.layouts) < len(case.gains):
        return None
    return f"you need a lucky lie, and {found.noun} is as good a hope as any"


def guess_with_an_edge(case: Contrast) -> str | None:
    """Each loss is matched by a gain, and the line has something over."""
    if not case.losses or case.edge is None:
        return None
    return f"{case.doing} has an extra chance when {case.edge.clause}; the rest is an even guess"


def main_chance(case: Contrast) -> str | None:
    """The rival is worth under half as much, and one lie accounts for most of the line's wins."""
    evidence, proof = case.evidence, case.evidence.proof
    if not proof.target or 2 * case.rival.value >= proof.value or proof.value > MOST:
        return None
    made = list(filter(evidence.scores, evidence.solver.layouts.all))
    found = evidence.pictures.of(made, made)
    if found is None or found.weight < MOST * weight(made) or len(found.parts) > 1:
        return None
    if not case.gains_mostly(found.layouts.__contains__):
        return None
    return f"your main chance is that {found.claim}, so {case.advice}"


def likelier_position(case: Contrast) -> str | None:
    """The line gains on one plain lie, and the rival on a rarer one. A freak goes unnamed."""
    if case.losses and case.gained and weight(case.losses) <= _FREAK * weight(case.gains):
        return f"{case.doing} gains when {case.gained.clause}, and hardly ever costs"
    return case.odds and f"{case.odds}, so {case.advice}"


def extra_chance(case: Contrast) -> str | None:
    """The line does all that the rival does, and copes with one more lie."""
    if case.losses or case.gained is None:
        return None
    if case.risks_overtricks:
        return f"{case.doing} guards against {case.gained.noun}, and risks only overtricks"
    return f"{case.doing} costs nothing, and gains when {case.gained.clause}"
