"""What a script may ask declarer to notice, with how hard each thing is to read."""

from collections.abc import Iterator, Sequence

from tactics.cards import EAST, TEN, WEST
from tutor.model.several.layouts import JointLayouts
from tutor.model.several.script import Sign, Visit


def noticeable(layouts: JointLayouts, visits: Sequence[Visit]) -> Iterator[tuple[int, Sign]]:
    """The plainest first."""
    steps = {visit.at for visit in visits}
    if len(steps) == 1 and (last := steps.pop()) is not None:
        yield from ((1, Sign("lost", last, denied=denied)) for denied in (False, True))
    else:
        last = None
    gaps = sorted({visit.tableau.footing.need - visit.tableau.winners for visit in visits})
    for gap in (each for each in gaps[1:] if each > 1):
        yield from ((1, Sign("short", cards=gap, denied=denied)) for denied in (True, False))
    for at, suit in enumerate(layouts.suits):
        voids = (Sign("void", at, defender=side) for side in (WEST, EAST, None))
        # Nobody would say that a defender "shows out" on the thirteenth card of an even break.
        even = [each for each in visits if len({*(each.lengths[at] or ())}) == 1]
        yield from ((1, sign) for sign in voids if not any(map(sign.holds, even)))
        for run in (run for run in suit.runs if run[-1] >= TEN - 1):
            yield from (
                (1 + denied, Sign("gone", at, run[0], denied=denied)) for denied in (False, True)
            )
            if len(run) > 1:
                yield 2, Sign("seen", at, run[0], cards=len(run))
            if at == last:
                yield 2, Sign("second", at, run[0], visits[0].trick and visits[0].trick.hand)
        yield from ((2, Sign("broken", at, denied=denied)) for denied in (False, True))
        known = {count for visit in visits for count in visit.lengths[at] or ()}
        for side in (None, WEST, EAST):
            longer = (count for count in sorted(known) if 2 * count > len(suit.holding.missing))
            yield from ((3, Sign("long", at, defender=side, cards=count)) for count in longer)
    yield from ((3, Sign("last", denied=denied)) for denied in (False, True))
