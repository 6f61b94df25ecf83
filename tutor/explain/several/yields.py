"""What each suit gives as the line plays it, for when the chances are too many to list."""

from collections.abc import Iterator
from dataclasses import replace

from tactics.position import UNLIMITED
from tutor.explain.several.names import SuitNames
from tutor.explain.several.needs import JointNeeds
from tutor.explain.several.study import JointStudy
from tutor.model.several.question import Combination
from tutor.model.several.script import Guard, Script, chained
from tutor.model.several.tableau import top_winners
from tutor.model.text.prose import number


def yields(study: JointStudy) -> str:
    """Only if the line has no cases, and the listed chances would leave out too much."""
    layouts, line = study.combiner.layouts, study.main_line
    told = [each.chance for each in study.additions]
    is_short = len(told) > 1 and layouts.chance(study.book.wins) - sum(told) > min(told)
    is_free = (layouts.question.entries, layouts.question.danger) == (UNLIMITED, None)
    is_free &= layouts.start.under_way is None
    if not (is_short and is_free) or any(each.cases for each in line):
        return ""
    said = []
    for at in dict.fromkeys(each.order.at for each in line):
        steps = [Script((), e.order._replace(at=0), None) for e in line if e.order.at == at]
        if extras := [*_extras(study, at, chained(steps, None))]:
            said.append(f"{study.names.plural(at)} give {', and '.join(extras[:2])}")
    opening = "given time" if layouts.rules.open_suits else "played like this"
    return f"{opening}, {'; '.join(said)}" if said[1:] else ""


def _extras(study: JointStudy, at: int, script: Script) -> Iterator[str]:
    """The most first, each with a condition that is enough."""
    question, start = study.combiner.layouts.question, study.combiner.layouts.start
    alone = Combination(question.suits[at : at + 1], 0, question.lose, seats=question.seats)
    tops = top_winners(start.suits[at])
    most, before = min(start.suits[at].rounds - tops, start.footing.need - start.winners), 0
    for extra in range(most, 0, -1):
        suit = study.combiner.beside(replace(alone, tricks=alone.won + tops + extra))
        wins = suit.disciple((Guard(),)).playbook(script, suit.whole).wins
        if wins == suit.layouts.all:
            yield f"{number(extra)} more in any case"
            return
        names = SuitNames(suit.layouts)
        for lie in JointNeeds(names, suit.spend).making_up(wins, 0, 1) if wins & ~before else ():
            if lie.lies & ~before:
                yield f"{number(extra)} more if {lie.words(names)}"
        before = wins
