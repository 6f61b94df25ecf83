"""A marriage just led. The leader's points may have been counted before it, or after."""

from dataclasses import replace

from tutor.endgames.game import SolvedEnding
from tutor.endgames.schnapsen.rules import SchnapsenDeal
from tutor.endgames.schnapsen.story import continued, outcome
from tutor.model.text.prose import Explanation, capitalised


def told_both_ways(
    given: SolvedEnding[SchnapsenDeal], added: SolvedEnding[SchnapsenDeal]
) -> Explanation:
    """Both results. Points that cannot include the marriage have their own result last."""
    own, worth = given.explanation, given.position.marriage_led
    opening, *rest = own.sections
    if added.values == given.values:
        same = f"Adding the {worth} changes no card's result."
        return replace(own, sections=(replace(opening, blocks=(*opening.blocks, same)), *rest))
    cases = {f"if the {worth} is already counted": given, f"if the {worth} is to be added": added}
    if not given.position.may_include_marriage:
        cases = {f"with his {worth} added": added, "if he did not declare it": given}
    results, summaries, sections = [], [], [opening]
    for case, answer in cases.items():
        mark = "added-" * (answer is added)  # a topic names one section
        _, plan, *detail = (replace(s, topic=mark + s.topic) for s in answer.explanation.sections)
        results.append(f"{outcome(answer.position, answer.value)} {case}")
        summaries.append(f"{capitalised(case)}: {continued(answer.explanation.summary)}")
        sections += [replace(plan, heading=capitalised(case)), *detail]
    headline = f"{results[0]}, and {continued(results[1])}"
    if added.value == given.value:
        headline = f"{outcome(given.position, given.value)}, whether or not the {worth} is added"
    headline += "; confirmed by exhaustive search" * (not added.position.over)
    return Explanation(headline, " ".join(summaries), tuple(sections), own.names)
