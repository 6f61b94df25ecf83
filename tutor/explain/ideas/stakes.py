"""What a line needs of the cards, or has to fear from them, in the plainest true words."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Final

from tactics.cards import TEN
from tutor.explain.ideas.decision import Decision
from tutor.explain.ideas.facts import (
    ALL_BUT,
    MOST,
    NEARLY_ALL,
    Certain,
    Chance,
    Danger,
    Hope,
    Need,
    OnlyABreak,
)
from tutor.explain.layouts.finding import VAGUE, likeness
from tutor.explain.layouts.lies import Lie
from tutor.model.layouts import LayoutSet

Stakes = Need | Chance | Hope | Danger | OnlyABreak | Certain
_LIKELY: Final = Fraction(1, 2)
_RARE: Final = Fraction(1, 3)
_BLURRED: Final = Fraction(1, 15)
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
        return _hope(lie, wins, tricks)
    in_doubt = (e for e in study.lies.near(wins) if e.layouts.weight < ALL_BUT * layouts.total)
    if rough := [lie for lie in in_doubt if _is_fair(lie, wins) and len(lie.ways) == 1]:
        return _hope(min(rough, key=lambda e: _effort(e, wins)), wins, tricks)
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
        is_tight = possible <= lie.layouts and likeness(lie, like) >= ALL_BUT
        is_tight &= not _is_disguised(lie, like)
        if is_tight and lie.layouts.weight < NEARLY_ALL * layouts.total:
            yield _effort(lie, like) - 2, Need(lie, tricks)
    for lie in filter(lambda lie: _is_fair(lie, wins), near(wins)):
        if lie.layouts == wins or wins.weight < NEARLY_ALL * layouts.total:
            # To hope roughly for a drop is no reason to finesse, nor for a spot card to lead up.
            drops = any(clause.verb == "falls" for clause in lie.ways[0]) and lie.is_one_clause
            is_beside = own.leads_up and lie.names_cards and max(lie.cards) < min(own.card, TEN)
            odd = 8 * (lie.layouts != wins and bool(is_beside or (drops and own.against)))
            # Nor is a lie on which the rival often does better.
            odd += 5 * (lie.layouts.shared(decision.losses) > _BLURRED * lie.layouts.weight)
            # A break, or much detail, reads as a promise.
            hope = _hope(lie, wins, tricks)
            odd += 6 * (not hope.is_enough and not (lie.is_one_clause and lie.names_cards))
            yield _effort(lie, wins) + odd, hope
    if wins.weight >= _LIKELY * layouts.total:
        failures = layouts.set_of(layouts.all) - wins
        extra = 16 * (NEARLY_ALL - Fraction(wins.weight, layouts.total))
        for lie in (lie for lie in near(failures) if lie.layouts == failures):
            yield lie.effort + float(extra), Danger(lie, tricks)


def _hope(lie: Lie, wins: LayoutSet, tricks: int | None) -> Hope:
    is_enough = lie.layouts.shared(wins) >= ALL_BUT * lie.layouts.weight
    return Hope(lie, tricks, lie.layouts == wins, is_enough)


def _each_way_helps(lie: Lie, wanted: LayoutSet) -> bool:
    return all(part.shared(wanted) >= MOST * part.weight for part in lie.parts)


def _is_fair(lie: Lie, wanted: LayoutSet) -> bool:
    shared = lie.layouts.shared(wanted)
    is_fair = shared >= MOST * wanted.weight and shared >= NEARLY_ALL * lie.layouts.weight
    return is_fair and not _is_disguised(lie, wanted) and _each_way_helps(lie, wanted)


def _is_disguised(lie: Lie, wanted: LayoutSet) -> bool:
    """That two cards fall in three rounds is, roughly, an even break; and so is it that a defender
    has any of three.
    """
    is_vague = lie.is_one_clause and len(lie.cards) > 2 and lie.ways[0][0].effort >= VAGUE
    falls = any(clause.verb == "fall" for way in lie.ways for clause in way)
    return lie.layouts != wanted and (is_vague or falls)


def _effort(lie: Lie, wanted: LayoutSet) -> float:
    misfit = 1 - likeness(lie, wanted)  # a rough count of cards says nothing of the honours
    return lie.effort + _A_MISFIT * misfit * (1 if lie.names_cards else 3) + bool(misfit)
