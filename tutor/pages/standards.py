"""What a student is held to: what a wrong card costs, and the layout that shows it up."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import chain
from typing import NamedTuple

from tutor.engine import Judge
from tutor.explain.answer import Answer
from tutor.explain.ideas import Rival
from tutor.explain.scoring.answer import Scored
from tutor.model.figures import figure
from tutor.model.layouts import Layout, Layouts, Results
from tutor.model.line import Line
from tutor.model.moment import Moment
from tutor.model.prose import counted


@dataclass(frozen=True)
class Standard:
    """`line` is a best line. `cost` says what is lost by a card that is worth a given value.

    `rivals` are the tempting lines that the answer prices.
    """

    judge: Judge
    line: Line
    layouts: Layouts
    cost: Callable[[Fraction], str]
    rivals: Sequence[Rival] = ()

    def beside_the_answer(self, moment: Moment, own: Fraction) -> str:
        """Why the last card, which is worth `own`, seems to cost more in the answer."""
        for rival in self.rivals:
            if rival.value < own and _is_its_mistake(rival, moment):
                return (
                    "That prices this one card. The answer's lower figure is for"
                    f" {rival.name} as a plan, whatever the defenders play."
                )
        return ""


def _is_its_mistake(rival: Rival, moment: Moment) -> bool:
    here, fork, step = moment.position, rival.fork, rival.fork.other.step
    lengths, forks_lengths = ([*map(len, each.hands)] for each in (here, fork.position))
    if lengths != forks_lengths or moment.cards[0] != step.hand:
        return False
    if len(moment.cards) > 2 and moment.cards[2] > max(moment.cards[1::2]):
        return False  # the rival would cover second hand's card, or play low
    held = zip(chain(*here.hands), chain(*fork.position.hands), strict=True)
    played = zip(moment.cards[1::2], step.cards(fork.position) or (), strict=False)
    return all(here.are_equals(*pair) for pair in chain(held, played))


def for_tricks(answer: Answer) -> Standard | None:
    """For a target or the average. None if the line is unproven."""
    solver, target, best = answer.solver, answer.target, answer.proof.value
    if not answer.proof.proven:
        return None

    def cost(own: Fraction) -> str:
        lost, before, after = (figure(each, target, True) for each in (best - own, best, own))
        if target is None:
            return f"It costs {lost} in tricks: your average falls from {before} to {after}."
        made = counted(target, "trick")
        return f"It costs {lost}: the chance of {made} falls from {before} to {after}."

    return Standard(solver.judge(solver.aim(target), best), answer.proof.line, solver.layouts, cost)


def head_to_head(scored: Scored) -> Standard | None:
    """To hold the best line, or the best mix, to a tie. None if it is unproven."""
    if not scored.outcome.proven:
        return None
    answer, rival = scored.mix[0].answer, "line" if len(scored.mix) == 1 else "mix"

    def cost(own: Fraction) -> str:
        return f"Head to head, the best {rival} now wins by a net {scored.worth(-own)} ({-own})."

    solver = answer.solver
    return Standard(solver.judge(scored.aim, Fraction()), answer.proof.line, solver.layouts, cost)


class Punishment(NamedTuple):
    """A best line takes `tricks` on `layout`. Playing on for `wanted` takes fewer."""

    layout: Layout
    tricks: int
    wanted: Results
    fatal: bool  # so would any other way of playing on


def punishment(judge: Judge, moment: Moment, best: Results, own: Results) -> Punishment:
    """For a wrong card, whose best line takes `own` where a best line of all takes `best`."""
    gain, nothing = judge.aim.gain, (0,) * len(best)
    wants = [
        (layout, tricks)
        for layout in moment.likeliest(moment.held)
        for tricks in range(1, best[layout] + 1)
        if gain(layout, tricks) > gain(layout, tricks - 1)
    ]
    for layout, tricks in wants:
        if not judge.can_take(moment, _raised(nothing, layout, tricks)):
            return Punishment(layout, best[layout], own, fatal=True)
    # No one layout is lost yet, but they cannot all be kept, or the card would be right.
    for layout, tricks in wants:
        if not judge.can_take(moment, more := _raised(own, layout, tricks)):
            return Punishment(layout, best[layout], own, fatal=False)
        own = more
    raise AssertionError("a card that keeps a best line's tricks was judged wrong")


def played_out(
    judge: Judge, moment: Moment, layout: Layout, wanted: Results, deny: int = 0
) -> Iterator[Moment]:
    """The moment after each card: declarer takes what is `wanted`, and is kept from `deny`."""
    denied = _raised(wanted, layout, deny)
    while not moment.is_over:
        if moment.is_declarers:
            moment = next(each for each in moment.tries() if judge.can_take(each, wanted))
        else:
            tries = [after for after in moment.replies.values() if layout in after.held]
            tries.sort(key=lambda each: layout not in each.usual)
            moment = next(each for each in tries if not deny or not judge.can_take(each, denied))
        yield moment


def _raised(results: Results, layout: Layout, tricks: int) -> Results:
    return (*results[: layout.place], max(tricks, results[layout]), *results[layout.place + 1 :])
