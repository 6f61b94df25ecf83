"""One draft of the rules for several suits.

A step is chosen for all the ways in which the play may stand. A case is added where one step cannot
serve them all and enough is at stake.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import combinations
from typing import Final, NamedTuple

from tutor.engine.several.effort import is_odd
from tutor.engine.several.outlook import Outlook
from tutor.engine.several.signs import noticeable
from tutor.model.several.following import Disciple
from tutor.model.several.layouts import JointSet
from tutor.model.several.script import Instruction, Script, Sign, Visit, lies_of, parted
from tutor.model.several.spots import Spot
from tutor.model.several.tableau import Tableau, top_winners

_VITAL: Final = Fraction(1, 40)  # a case that adds so much is added even when there are too many
_SPARE_CASES: Final = 5
_SIGNS_TRIED: Final = 6


class Taste(NamedTuple):
    """Of steps that do equally well: whether a cash is preferred, and a suit to begin with.

    A case must add more than `least` to the chance, and there may be so many `cases`. Only so
    many of the likeliest `visits` are looked at. A more natural step may cost so much `slack`.
    """

    cashes: bool
    suit: int
    least: Fraction
    cases: int
    visits: int
    slack: Fraction = Fraction(0)


class Scribe:
    """`orders` gives the instructions that may be played at a visit."""

    def __init__(
        self,
        guide: Outlook,
        disciple: Disciple,
        orders: Callable[[Visit], list[Instruction]],
        taste: Taste,
    ) -> None:
        self._guide, self._disciple, self._orders = guide, disciple, orders
        self._weigh, total = guide.layouts.weigh, guide.layouts.total
        self._cashes, self._cases_left = taste.cashes, taste.cases
        self._visits, self._slack = taste.visits, taste.slack * total
        self._least, self._vital = taste.least * total, _VITAL * total

    def draft(
        self, visits: Sequence[Visit], wanted: JointSet, among: JointSet, suit: int
    ) -> Script | None:
        """For the `wanted` lies, or others `among` these that weigh as much."""
        here = [each for each in visits if isinstance(each.spot.tableau, Tableau)]
        here.sort(key=lambda each: -self._weigh(each.spot.lies & wanted))
        del here[self._visits :]
        among &= ~lies_of([each for each in visits if each.spot.tableau == "stopped"])
        cases: list[tuple[tuple[Sign, ...], Script]] = []
        while here and here[0].spot.lies & wanted:
            order, kept = self._best_order(here, wanted, among, suit)
            if order is None:
                break
            found = self._out_of_reach(here, order, wanted)
            least = self._least if self._cases_left > 0 else self._vital
            is_short = self._weigh(wanted) - self._weigh(kept) > least
            if is_short and not found and self._cases_left > -_SPARE_CASES:
                found = self._case(here, order, wanted, suit)
            if found is None:
                after = self._disciple.onward(here, order)
                return Script((*cases,), order, self.draft(after, kept, among, order.at))
            self._cases_left, among = self._cases_left - len(found), wanted
            chosen, here = parted(here, found)
            if branch := self.draft(chosen, wanted, wanted, suit):
                cases.append((found, branch))
        return replace(cases[-1][1], cases=(*cases[:-1], *cases[-1][1].cases)) if cases else None

    def _out_of_reach(
        self, visits: Sequence[Visit], order: Instruction, wanted: JointSet
    ) -> tuple[Sign, ...] | None:
        """A trick just lost may have cut declarer off from the hand that is to lead."""
        cut_off, rest = parted(visits, lost := (Sign("lost", visits[0].at or 0),))
        is_cut_off = not any(e.tableau.footing.can_lead(order.plan.step.hand) for e in cut_off)
        is_vital = self._weigh(lies_of(cut_off) & wanted) > self._vital
        return lost if rest and is_cut_off and is_vital and not order.sweep else None

    def _spots(self, visits: Sequence[Visit], order: Instruction) -> list[Spot]:
        self._guide.spend(len(visits))
        return [each.spot for each in self._disciple.onward(visits, order)]

    def _best_order(
        self, visits: Sequence[Visit], wanted: JointSet, among: JointSet, suit: int
    ) -> tuple[Instruction | None, JointSet]:
        guide, weigh = self._guide, self._weigh
        live = [each for each in visits if each.spot.lies & among]
        elsewhere = wanted & ~lies_of(live)  # made already, or in another case
        among = among & lies_of(live) | elsewhere
        best: tuple[Instruction | None, JointSet] = None, elsewhere
        staked = [each for each in visits if each.spot.lies & wanted]
        orders = sorted(self._orders(visits[0]), key=lambda each: self._rank(each, staked, suit))
        tried: list[tuple[int, int, Instruction, list[Spot]]] = []
        enough = weigh(wanted) - self._slack
        for order in orders:
            spots = self._spots(live, order)
            if (most := weigh(guide.possible(spots, among))) < enough:
                tried.append((-most, len(tried), order, spots))
            elif guide.can_make(spots, wanted):
                return order, wanted
            elif weigh(kept := guide.quick(spots, among)) >= enough:
                return order, kept
            elif weigh(kept) > weigh(best[1]):
                best = order, kept
        for less, _, order, spots in sorted(tried):
            if -less > weigh(best[1]) and weigh(kept := guide.quick(spots, among)) > weigh(best[1]):
                best = order, kept
        return best

    def _rank(self, order: Instruction, visits: Sequence[Visit], suit: int) -> tuple[object, ...]:
        """A step that names a card comes before a sweep, if the card is always there."""
        (at, plan, sweep), position = order, visits[0].tableau.suits[order.at]
        is_idle = top_winners(position) == position.rounds  # nothing can be set up in it
        is_cash = sweep == "winners" if sweep else position.is_master(plan.step.high)
        is_vague = bool(sweep) or 2 * (
            not all(order.plans(each.tableau.suit(at)) for each in visits)
        )
        is_awkward = is_odd(position, order) or bool(plan.replies)
        return is_awkward, is_idle, at != suit, is_cash != self._cashes, is_vague

    def _case(
        self, visits: Sequence[Visit], order: Instruction, wanted: JointSet, suit: int
    ) -> tuple[Sign, ...] | None:
        """Signs that part the visits that the order serves from some that another does."""
        live = [each for each in visits if each.spot.lies & wanted]
        weights = [self._weigh(each.spot.lies & wanted) for each in live]

        def served(order: Instruction) -> int:
            keeps = (self._guide.can_make(self._spots([each], order), wanted) for each in live)
            return sum(keep << at for at, keep in enumerate(keeps))

        every = (1 << len(live)) - 1
        if not (bad := every & ~served(order)):
            return None
        worst = live[max(range(len(live)), key=lambda at: weights[at] * (bad >> at & 1))]
        rivals = (each for each in self._orders(worst) if not each.plan.replies)
        serves = {order: every & ~bad} | {each: served(each) for each in rivals}
        seen: dict[int, tuple[int, tuple[Sign, ...]]] = {}
        for cost, sign in noticeable(self._guide.layouts, live):
            where = sum(sign.holds(each) << at for at, each in enumerate(live))
            seen[where] = min(seen.get(where, (cost, (sign,))), (cost, (sign,)), key=lambda e: e[0])
        for one, other in combinations([each for each in seen if each & bad], 2):
            (cost, first), (more, second) = seen[one], seen[other]
            seen.setdefault(one & other, (cost + more + 2, first + second))

        def weight(some: int) -> int:
            return sum(each for at, each in enumerate(weights) if some >> at & 1)

        def order_for(some: int) -> Instruction:
            return max(serves, key=lambda each: weight(some & serves[each]))

        def promise(where: int) -> float:
            """The signs may pick out the visits that want another order, or all the others."""
            sides = where, every & ~where
            gains = (weight(e & bad) - 2 * weight(e & ~serves[order_for(e)]) for e in sides)
            return max(gains) / (6 + seen[where][0])

        def outcome(where: int) -> int:
            """What is kept if each side of the case then plays one order."""
            chosen, rest = parted(live, seen[where][1])
            spots = self._spots(chosen, order_for(where)) + self._spots(
                rest, order_for(every & ~where)
            )
            return self._weigh(self._guide.quick(spots, wanted))

        likely = sorted((e for e in seen if 0 < e < every), key=promise, reverse=True)
        best = max((e for e in likely[:_SIGNS_TRIED] if promise(e) > 0), key=outcome, default=None)
        return seen[best][1] if best else None
