"""The case for a line in several suits: the reason, and what another order makes."""

from collections.abc import Callable
from typing import Final, NamedTuple

from tutor.explain.ideas import Reason
from tutor.explain.several.chances import chance_clauses, trick_count
from tutor.explain.several.defence import (
    chiefly_a_throw_in,
    hold_up,
    long_hand,
    testing_late,
    their_suit_last,
    their_winner_first,
    throw_in,
)
from tutor.explain.several.ideas import (
    barren,
    cash_first,
    counting,
    crossing,
    duck_early,
    few_entries,
    finding_out,
    for_a_drop,
    free_test,
    keeping_entries,
    loser_in_reserve,
    order_of_losers,
    precaution,
    testing,
)
from tutor.explain.several.rivals import JointRival
from tutor.explain.several.study import JointStudy
from tutor.explain.several.yields import yields
from tutor.model.text.figures import percent, places_apart
from tutor.model.text.prose import capitalised


class JointIdea(NamedTuple):
    """Its condition gives its words, or none if it does not hold."""

    name: str
    condition: Callable[[JointStudy], str]


HOLD_UP, THROW_IN, TESTING = JOINT_PLAYS = "hold-up", "throw-in", "testing a suit"
_CASH_FIRST, _COMBINING = "cash first", "combining chances"
_IDEAS: Final = (
    JointIdea(HOLD_UP, hold_up),
    JointIdea(THROW_IN, chiefly_a_throw_in),
    JointIdea(TESTING, testing),
    JointIdea(_CASH_FIRST, cash_first),
    JointIdea("order of losers", their_winner_first),
    JointIdea("order of losers", order_of_losers),
    JointIdea("order of losers", their_suit_last),
    JointIdea("order of losers", testing_late),
    JointIdea("duck", duck_early),
    JointIdea(_COMBINING, loser_in_reserve),
    JointIdea(THROW_IN, throw_in),
    JointIdea(_COMBINING, keeping_entries),
    JointIdea(_COMBINING, finding_out),
    JointIdea(_COMBINING, few_entries),
)
JOINT_IDEAS: Final = (*dict.fromkeys(each.name for each in _IDEAS),)


class JointArgument(NamedTuple):
    """`names` are the named plays that apply, and `comparison` says how other orders fare."""

    reason: Reason | None = None
    names: tuple[str, ...] = ()
    rival: JointRival | None = None
    comparison: str = ""


def argue(study: JointStudy) -> JointArgument:
    held = {name for name, holds in _IDEAS if name in JOINT_PLAYS and holds(study)}
    names = tuple(name for name in JOINT_PLAYS if name in held)
    return JointArgument(_reason(study), names, study.rival, _comparison(study))


def _reason(study: JointStudy) -> Reason | None:
    found = ((name, text) for name, idea in _IDEAS if (text := idea(study)))
    kind, words = next(found, (_COMBINING, ""))
    said = [*trick_count(study.names, study.book, study.additions), barren(study)]
    said += [free_test(study) * (kind == _CASH_FIRST or not words), words]
    said += [finding_out(study) * (words != finding_out(study))]
    said += [crossing(study), counting(study), long_hand(study) * (kind != THROW_IN)]
    wins = study.plain_wins, study.book.wins
    if each_suit := yields(study):
        said += [
            each_suit,
            f"in all, the line makes {percent(study.combiner.layouts.chance(wins[1]))}",
        ]
    else:
        said += chance_clauses(
            study.additions, study.long_shot, study.remainder, study.names, *wins
        )
        said.append(for_a_drop(study))
    if kind != _CASH_FIRST:
        said.append(cash_first(study) or precaution(study))
    return Reason(kind, (*filter(None, said),)) if any(said) else None


def _comparison(study: JointStudy) -> str:
    said, rival, layouts = [], study.rival, study.combiner.layouts
    told = layouts.chance(study.book.wins)
    if equal := study.equal:
        value, best = equal.attained.value, study.combiner.proof.attained.value
        near = f"almost as good, at {percent(value, places_apart([value, best], scale=100))}"
        said.append(f"{capitalised(equal.name)} is {near if value < best else 'just as good'}.")
    if close := study.guess:
        said.append(close.words(study.names))
    if rival:
        (_, value, bound), name = rival.attained, capitalised(rival.name)
        there = ""
        if lie := study.fatal_lie:
            # A suit that they must run may be blocked, which their equal cards do not show.
            is_theirs = any(at in layouts.rules.open_suits for at, _ in lie.parts)
            may_block = is_theirs and (layouts.question.lose or 0) > 1
            fails = "nearly always fails" if may_block or lie.lies & rival.possible else "fails"
            there = f": it {fails} when {lie.turned.words(study.names)}"
        figure = percent(bound, places_apart([bound, told], scale=100))
        worth = f"makes {'at most ' * (value < bound)}{figure}" if bound else "never succeeds"
        said.append(f"{name} {worth}{there}.")
    elif (eager := study.without_hold_up) is not None and hold_up(study):
        said.append(f"The same line without the hold-up makes {percent(layouts.chance(eager))}.")
    return " ".join(said)
