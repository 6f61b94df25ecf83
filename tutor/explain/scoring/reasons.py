"""Why a line or a mix is right at matchpoints or IMPs, and what it is set against."""

from fractions import Fraction

from tutor.explain.ideas import Reason
from tutor.explain.scoring.answer import Scored
from tutor.model.text.figures import percent

SCORING = "scoring"  # the kind of reason that is no idea about the cards


def _is_the_greediest(scored: Scored) -> bool:
    only, *others = scored.mix
    return not others and only.answer.proof.value >= scored.greedy.answer.proof.value


def scored_reason(scored: Scored) -> Reason | None:
    """A line that also takes the most tricks on average has the same reason as that goal."""
    if len(scored.mix) > 1:
        if not scored.outcome.must_mix:
            return None
        return Reason(SCORING, ("every single line loses to some other, so vary your play",))
    if _is_the_greediest(scored):
        return scored.mix[0].answer.reason
    layouts, contract = scored.teacher.solver.layouts, scored.outcome.scoring.contract
    ours, theirs = scored.mix[0].results, scored.greedy.results
    if contract and (safe := layouts.value(ours, contract.needs)) > (
        greedy := layouts.value(theirs, contract.needs)
    ):
        words = (
            f"the contract is worth more than overtricks, and this line makes it {percent(safe)} "
            f"of the time, and the line for the most tricks {percent(greedy)}"
        )
        return Reason(SCORING, (words,))
    better = layouts.chance(each for each in layouts.all if ours[each] > theirs[each])
    worse = layouts.chance(each for each in layouts.all if ours[each] < theirs[each])
    if contract or better <= worse:
        fares = scored.fares(-scored.net(theirs)).replace("the line above", "this one")
        return Reason(SCORING, (f"the line for the most tricks {fares}",))
    words = (
        "matchpoints reward how often you gain, not by how much, and this line beats the one for "
        f"the most tricks on {percent(better)} of deals while losing on {percent(worse)}"
    )
    return Reason(SCORING, (words,))


def scored_rivals(scored: Scored) -> list[tuple[str, Fraction]]:
    """Each rival's words, and its net score against the line or the mix."""
    if not _is_the_greediest(scored):
        return [(scored.greedy.answer.words.summary, scored.aim.value(scored.greedy.results))]
    solver, most = scored.teacher.solver, scored.outcome.exposure
    return [
        (rival.summary, solver.following(rival.rules, scored.aim, at_most=most).value)
        for rival in scored.mix[0].answer.rivals
    ]
