"""Where a script makes, found quickly by working back from the end.

It keeps no memory of the play, so it reads only signs that the cards now held will show.
"""

from collections.abc import Callable, Iterator
from functools import cache, partial

from tactics.cards import ACE
from tactics.position import UNLIMITED, Position
from tutor.model.conventions import third_hand
from tutor.model.memory import remembered
from tutor.model.several.following import Disciple, guarding, is_enough
from tutor.model.several.layouts import JointLayouts, JointSet
from tutor.model.several.script import Guard, Instruction, Sign, Visit
from tutor.model.several.spots import Spot, their_leads, tricks
from tutor.model.several.tableau import Finish, Tableau, top_winners

Orders = tuple[Instruction, ...]
LastSuit = tuple[Sign, Orders, Orders]  # what is played last if the sign holds, and if it does not


class Gauge:
    def __init__(self, layouts: JointLayouts, spends: Callable[[int], object]) -> None:
        self.layouts, self._spends = layouts, spends
        self._every = (1 << layouts.size) - 1
        self._disciple = Disciple(layouts, ())
        self._numbers: dict[tuple[tuple[Guard, ...], Orders, LastSuit | None], int] = {}
        self._scripts: list[tuple[tuple[Guard, ...], Orders, LastSuit | None, frozenset[int]]] = []
        self._makes = remembered(self._find)

    def wins(self, guards: tuple[Guard, ...], orders: Orders, fork: LastSuit | None) -> JointSet:
        return self.layouts.all & self._from(self.layouts.start, self._number(guards, orders, fork))

    def _number(self, guards: tuple[Guard, ...], orders: Orders, fork: LastSuit | None) -> int:
        if (key := (guards, orders, fork)) not in self._numbers:
            live = {each.at for each in (*orders, *sum(fork[1:] if fork else (), ()))}
            self._numbers[key] = len(self._scripts)
            self._scripts.append((*key, frozenset(live).union(self.layouts.rules.open_suits)))
        return self._numbers[key]

    def _from(self, tableau: Tableau | Finish, script: int) -> JointSet:
        """Of a suit that nobody will lead again, only the number of its winners matters."""
        if isinstance(tableau, str):
            return -(tableau == "made")
        if tableau.footing.entries == UNLIMITED:
            live, suits = self._scripts[script][-1], enumerate(tableau.suits)
            kept = [each if at in live else _solid(top_winners(each)) for at, each in suits]
            tableau = Tableau((*kept,), tableau.footing)
        return self._makes(tableau, script)

    def _find(self, tableau: Tableau, script: int) -> JointSet:
        self._spends(1)
        fails = 0
        for (after, lies, moved), rest in self._sequels(tableau, script):
            fails |= lies & ~(self._from(after, rest) << moved)
        return ~fails

    def _sequels(self, tableau: Tableau, script: int) -> Iterator[tuple[Spot, int]]:
        guards, orders, fork, _ = self._scripts[script]
        layouts, spot = self.layouts, Spot(tableau, self._every)
        if (at := tableau.under_way) is not None and (trick := tableau.suits[at].under_way):
            card, last = guarding(guards[at], tableau, at, self._disciple.round_of(tableau, at))
            ends = tricks(layouts, spot, at, (trick.hand, card), last)
            yield from ((each, script) for *_, each in ends)
        elif tableau.footing.defender is not None:
            yield from ((each, script) for _, each in their_leads(layouts, spot))
        elif is_enough(tableau):
            return
        elif orders:
            order, rest = orders[0], self._number(guards, orders[1:], fork)
            plans = order.plans(position := tableau.suit(order.at))
            yield from [(spot, rest)] * (not plans)
            for plan in plans:
                lead = plan.step_in(position).led(position)
                ends = tricks(layouts, spot, order.at, lead, partial(third_hand, position, plan))
                yield from ((each, script if order.sweep else rest) for *_, each in ends)
        elif fork:
            sign, if_so, otherwise = fork
            orders = if_so if sign.holds(Visit(spot, (), frozenset())) else otherwise
            yield spot, self._number(guards, orders, None)
        else:
            yield spot._replace(tableau="stopped"), script


@cache
def _solid(winners: int) -> Position:
    return Position(((*range(ACE, ACE - winners, -1),), ()), ())
