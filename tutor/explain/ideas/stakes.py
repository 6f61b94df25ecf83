"""What a line needs of the cards, or has to fear from them, in the plainest true words."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Final

from tactics.cards import TEN
from tutor.explain.ideas.decision import Decision
from tutor.explain.ideas.facts import (
    MOST,
    NEARLY_ALL,
    Certain,
    Chance,
    Danger,
    Hope,
    Need,
    OnlyABreak,
)
from tutor.explain.layouts.lies import Lie, likeness
from tutor.model.layouts import LayoutSet

Stakes = Need | Chance | Hope | Danger | OnlyABreak | Certain
_LIKELY: Final = Fraction(1, 2)
_ALL_BUT: Final = Fraction(19, 20)
_RARE: Final = Fraction(1, 3)
_TOO_VAGUE: Final = 27
_A_MISFIT: Final = 40  # words that it is worth spending to be wholly right, and not wholly wrong


def stakes(decision: Decision) -> Stakes | None:
    """For the most tricks on average, it speaks of the number that is most in doubt."""
    study, layouts = decision.study, decision.study.solver.layouts
    results, tricks = study.proof.line.results, None
    if study.target is None:
        tricks = min({*results}, key=lambda each: abs(layouts.value(results, each) - _LIKELY))
    target, best = study.target or tricks or 0, study.solver.double_dummy()
    wins = layouts.where(lambda each: results[each] >= target)
    if study.target and (found := _only_a_break(decision)):
        return found
    if wins.weight == layouts.total:
        return Certain() if study.target and not decision.rival else None
    possible = layouts.where(lambda each: best[each] >= target)
    rated = (each for each in _rated(decision, wins, possible, tricks) if each[0] < _TOO_VAGUE)
    if plainest := min(rated, key=lambda each: each[0], default=None):
        return plainest[1]
    enough = [lie for lie in study.lies.within(wins) if likeness(lie, wins) >= _RARE]
    lie = min(enough, key=lambda e: (e.is_a_list, _effort(e, wins)), default=None)
    if lie and _is_fair(lie, wins):
        return Hope(lie, tricks, lie.layouts == wins)
    return lie and Chance(lie, tricks)


def _only_a_break(decision: Decision) -> OnlyABreak | None:
    """For a line whose whole point is to cope with one."""
    layouts, wins = decision.study.solver.layouts, decision.study.wins
    if decision.rival is None or layouts.conditions.played:
        return None
    risks = (each for each in layouts.all if each in decision.gains or each not in wins)
    long, dealt = min(max(map(len, each.held)) for each in risks), len(layouts.holding.missing)
    bad = layouts.where(lambda each: max(map(len, each.held)) >= long)
    return OnlyABreak(long, dealt - long) if bad.weight <= _RARE * layouts.total else None


def _rated(
    decision: Decision, wins: LayoutSet, possible: LayoutSet, tricks: int | None
) -> Iterator[tuple[float, Stakes]]:
    near, layouts = decision.study.lies.near, decision.study.solver.layouts
    own = decision.study.first.own
    is_a_guess = 2 * wins.weight == possible.weight
    for lie in near(possible) if is_a_guess or wins.weight >= NEARLY_ALL * possible.weight else ():
        like = possible if is_a_guess else wins
        is_tight = possible <= lie.layouts and likeness(lie, like) >= _ALL_BUT
        if is_tight and lie.layouts.weight < NEARLY_ALL * layouts.total:
            yield _effort(lie, like) - 2, Need(lie, tricks)
    for lie in filter(lambda lie: _is_fair(lie, wins), near(wins)):
        if lie.layouts == wins or wins.weight < NEARLY_ALL * layouts.total:
            # To hope roughly for a drop is no reason to finesse, nor for a spot card to lead up.
            drops = any(clause.verb == "falls" for clause in lie.ways[0]) and lie.is_one_clause
            is_beside = own.leads_up and lie.names_cards and max(lie.cards) < min(own.card, TEN)
            odd = 8 * (lie.layouts != wins and bool(is_beside or (drops and own.against)))
            yield _effort(lie, wins) + odd, Hope(lie, tricks, lie.layouts == wins)
    if wins.weight >= _LIKELY * layouts.total:
        failures = layouts.set_of(layouts.all) - wins
        extra = 16 * (NEARLY_ALL - Fraction(wins.weight, layouts.total))
        for lie in (lie for lie in near(failures) if lie.layouts == failures):
            yield lie.effort + float(extra), Danger(lie, tricks)


def _each_way_helps(lie: Lie, wanted: LayoutSet) -> bool:
    return all(part.shared(wanted) >= MOST * part.weight for part in lie.parts)


def _is_fair(lie: Lie, wanted: LayoutSet) -> bool:
    shared = lie.layouts.shared(wanted)
    least = NEARLY_ALL if lie.is_one_clause else _ALL_BUT  # more detail reads as a promise
    is_fair = shared >= MOST * wanted.weight and shared >= least * lie.layouts.weight
    # That two cards fall in three rounds is, roughly, an even break in disguise.
    is_disguised = lie.layouts != wanted and any(c.verb == "fall" for way in lie.ways for c in way)
    return is_fair and not is_disguised and _each_way_helps(lie, wanted)


def _effort(lie: Lie, wanted: LayoutSet) -> float:
    misfit = 1 - likeness(lie, wanted)  # a rough count of cards says nothing of the honours
    return lie.effort + _A_MISFIT * misfit * (1 if lie.names_cards else 3) + bool(misfit)
