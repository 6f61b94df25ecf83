"""What would change if an honour were doubted, or without the ruffs, stoppers and danger hand."""

from dataclasses import replace

from tactics.position import NO_RUFFS
from tutor.explain.answer import Answer, Teacher
from tutor.explain.conditions.known import idle_ruffs
from tutor.explain.conditions.so_far import believed, seat_name
from tutor.explain.vocabulary import the
from tutor.model.question import Conditions
from tutor.model.rules import only
from tutor.model.text.figures import figure
from tutor.model.text.mentions import Mention, Mentioning
from tutor.model.text.prose import listed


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
    """What the ruffs are worth, or the stoppers and the danger hand cost, if they do."""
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
    if not other.proven:
        return ""
    if other.value == answer.proof.value:
        is_said = idle_ruffs(solver.start, answer.teacher.vocabulary.seats)
        return "The ruff adds nothing here." * (not (solver.start.may_stop or is_said))
    if not other.value:
        return f"{supposing}, it could not be done."
    worth = "chance" if target else "average"
    return f"{supposing}, the {worth} would be {figure(other.value, target)}."
