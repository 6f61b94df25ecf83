"""Second looks at a question from the table: the cards already played, and what it assumes."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from tactics.cards import NO_CARD, RUFF, Card, Cards, Hand
from tactics.position import NO_RUFFS, UNLIMITED
from tutor.engine import Solver
from tutor.explain.answer import Answer, Teacher
from tutor.explain.conditions.so_far import believed, seat_name
from tutor.explain.vocabulary import the
from tutor.model.figures import figure
from tutor.model.layouts import Target
from tutor.model.mentions import Mention, Mentioning
from tutor.model.moment import Moment
from tutor.model.played import HANDS, SMALL, History, falls
from tutor.model.prose import capitalised, counted, listed
from tutor.model.question import Conditions
from tutor.model.rules import as_played, only
from tutor.model.trick import on_the_table


class Misplay(NamedTuple):
    """`card` left `kept` of the `best` that was there to be had, by playing `better`."""

    trick: int
    card: Card
    better: str
    best: Fraction
    kept: Fraction


def verdict_so_far(teacher: Teacher, target: Target, any_goal: bool) -> str:
    """Empty if declarer has had no choice. With `any_goal`, playing for a target is no fault."""
    judged, faults = 0, []
    for number, hand, card, solver in _choices(teacher.solver):
        turn = _declarers_turn(solver)
        if len(turn.choices()) < 2:
            continue
        if (worths := _worths(solver, turn.play(hand, card), target)) is None:
            return "Time ran out before the cards already played could be judged."
        judged += 1
        best, kept = worths
        for_a_target = (
            any_goal
            and kept < best
            and any(
                (each := _worths(solver, turn.play(hand, card), goal))
                and 0 < each[0] == each[1] < 1
                for goal in solver.goals
            )
        )
        if kept < best and not for_a_target:
            right = next(
                (hand, cards)
                for hand, cards in turn.choices()
                if _worths(solver, turn.play(hand, cards[0]), target) == (best, best)
            )
            faults.append(Misplay(number, card, _play(teacher, turn, *right), best, kept))
    if not faults:
        return f"Your {'cards so far were' if judged > 1 else 'card so far was'} right." * bool(
            judged
        )
    worst, *others = sorted(faults, key=lambda each: each.kept - each.best)
    rest = f" {capitalised(counted(len(others), 'other card'))} cost less." if others else ""
    return _fault(worst, target) + rest


def _choices(solver: Solver) -> Iterator[tuple[int, int, Card, Solver]]:
    """Each of declarer's cards, with the question as it stood just before."""
    known = solver.conditions
    for index, played in enumerate(known.played):
        for count, (seat, card, _) in enumerate([] if played.thrown else played.falls):
            if seat in HANDS:
                started = (played._replace(cards=played.cards[:count]),) if count else ()
                before = _earlier(known, (*known.played[:index], *started))
                yield index + 1, HANDS.index(seat), card, solver.under(before)


def _earlier(known: Conditions, history: History) -> Conditions:
    """Stoppers, entries and the danger hand hold only from now on; ruffs since were there."""
    ruffs = [
        left + sum(fall.card == RUFF for fall in falls(known.played, seat))
        - sum(fall.card == RUFF for fall in falls(history, seat))
        for seat, left in zip(HANDS, known.ruffs, strict=True)
    ]  # fmt: skip
    eased = replace(known, lose=None, danger=None, entries=UNLIMITED, lead=None)
    return replace(eased, played=history, ruffs=(ruffs[0], ruffs[1]))


def _declarers_turn(solver: Solver) -> Moment:
    moment, trick = Moment.start(solver.layouts), solver.start.under_way
    if trick and trick.lead is not None:
        second = on_the_table(solver.start, trick.hand)
        assert second is not None
        return moment.play(trick.hand, trick.lead).replies[second]
    return moment


def _worths(solver: Solver, after: Moment, target: Target) -> tuple[Fraction, Fraction] | None:
    """The most that could be made, and the most after declarer's last card."""
    proof = solver.best_line(target)
    rules, aim = as_played(after.history), solver.aim(target)
    if not proof.proven or rules is None:
        return None
    if solver.can_take(rules, aim.needed(proof.line.results), among="every card"):
        return proof.value, proof.value
    tried = solver.following(rules, aim, at_most=proof.value)
    return (proof.value, tried.value) if tried.exact else None


def _named(card: Card) -> str:
    return {NO_CARD: "a discard", RUFF: "a ruff"}.get(card) or the(card)


def _play(teacher: Teacher, turn: Moment, hand: Hand, equals: Cards) -> str:
    is_low = equals[-1] == turn.position.lowest(hand) and NO_CARD < equals[0] <= SMALL
    return f"{'a low card' if is_low else _named(equals[0])} from {teacher.vocabulary.hand(hand)}"


def _fault(fault: Misplay, target: Target) -> str:
    goal = counted(target, "trick") if target else "the most tricks"
    figures = f"{figure(fault.best, target)} against {figure(fault.kept, target)}"
    beats = f"{fault.better} was better than {_named(fault.card)}"
    return f"At trick {fault.trick}, {beats} for {goal}: {figures}."


def has_asides(known: Conditions) -> bool:
    """Whether `if_false` or `without_them` could have anything to say."""
    may_stop = known.lose is not None or known.danger is not None
    return bool(known.played) or may_stop or known.ruffs != NO_RUFFS


def if_false(answer: Answer) -> str:
    """Empty unless doubting the honours that were believed changes the card to play now."""
    solver, target, seats = answer.solver, answer.target, answer.teacher.vocabulary.seats
    known, layouts, plan = solver.conditions, solver.layouts, answer.proof.line.rules
    if known.distrust or layouts.false_carded or not (cards := believed(layouts)):
        return ""
    doubting = solver.under(replace(known, distrust=True))
    other = Teacher(doubting, seats).answer(target)
    if other.is_hopeless or not other.proof.proven or other.proof.line.rules is None:
        return ""
    if plan and not answer.is_hopeless:
        best = other.proof.value
        tried = doubting.following(only(plan.step), doubting.aim(target), at_most=best)
        if not tried.exact or tried.value == best:
            return ""
    whose = listed([f"{seat_name(f.seat, seats)}'s {the(f.card)[4:]}" for f in cards], "or")
    play = other.words.summary
    return Mentioning(
        f"If {whose} may be a false card, the play changes ({figure(other.proof.value, target)}",
        Mention("distrust", aside=" with {}"),
        f"): {play[0].lower()}{play[1:]}",
    )


def without_them(answer: Answer) -> str:
    """What the ruffs are worth, or the stoppers and the danger hand cost. Empty if nothing."""
    solver, target, known = answer.solver, answer.target, answer.solver.conditions
    if solver.start.may_stop:
        eased, supposing = (
            replace(known, lose=None, danger=None),
            "If you could lose the lead freely",
        )
    elif known.ruffs != NO_RUFFS:
        eased, supposing = replace(known, ruffs=NO_RUFFS), "With no ruff"
    else:
        return ""
    other = solver.under(eased).best_line(target)
    if not other.proven or other.value == answer.proof.value:
        return ""
    if not other.value:
        return f"{supposing}, it could not be done."
    worth = "chance" if target else "average"
    return f"{supposing}, the {worth} would be {figure(other.value, target)}."
