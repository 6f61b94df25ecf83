"""The layout that shows up a wrong card, and the rest of the play on it."""

from collections.abc import Iterator
from typing import NamedTuple

from tutor.engine import Judge
from tutor.model.layouts import Layout, Results
from tutor.model.moment import Moment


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
