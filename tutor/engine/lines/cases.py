"""Sorting the ways a trick can go into the fewest, plainest cases."""

from collections.abc import Iterator, Mapping, Sequence, Set
from functools import cache, lru_cache
from itertools import permutations
from typing import NamedTuple

from tactics.cards import ACE, NO_CARD, TEN, Card, Cards
from tutor.engine.lines import difficulty
from tutor.model.rules import Case, Plan, When
from tutor.model.trick import Trick

Ways = int  # a set of the ways a trick can go, one bit each


class Sorted(NamedTuple):
    cost: int
    cases: tuple[Case, ...]
    otherwise: Plan | None


def card_groups(runs: Sequence[Cards], seen: Set[Card]) -> list[Cards]:
    """Groups of runs that have a short name, the plainest first."""
    tops = tuple(run[0] for run in runs)
    honours = tuple(run[0] for run in runs if run[-1] >= TEN)
    groups: list[Cards] = [(top,) for top in tops if top >= TEN]
    groups += [honours, tops[len(honours) :]]
    groups += [(top,) for top in tops]
    groups += [tops[:cut] for cut in range(1, len(tops))]
    groups += [tops[cut:] for cut in range(1, len(tops))]
    groups += [tops[first : first + 2] for first in range(len(tops))]
    return [group for group in dict.fromkeys(groups) if not seen.isdisjoint(group)]


@lru_cache(maxsize=1 << 8)
def _sayable(
    runs: tuple[Cards, ...], seconds: frozenset[Card], fourths: frozenset[Card]
) -> list[When]:
    """Everything that can be said of a trick with these cards, the plainest first."""
    return list(_whens(runs, card_groups(runs, seconds), card_groups(runs, fourths)))


def _whens(runs: Sequence[Cards], seconds: list[Cards], fourths: list[Cards]) -> Iterator[When]:
    high = [
        group
        for group in dict.fromkeys(seconds + fourths)
        if min(group) >= TEN or runs[-1][0] not in group
    ]
    void = (NO_CARD,)
    yield from (When(second=void), When(fourth=void), When(either=void))
    yield from (When(second=group) for group in seconds if group in high)
    yield from (When(won=False), When(won=True))
    yield from (When(either=group) for group in high)
    yield from (When(fourth=group) for group in fourths if group in high)
    yield from (When(neither=group) for group in high)
    yield from (When(second=group) for group in seconds if group not in high)
    yield from (When(fourth=group) for group in fourths if group not in high)
    for won in (False, True):
        yield from (When(second=group, won=won) for group in seconds)
        yield from (When(fourth=group, won=won) for group in fourths)
    yield from (When(second=one, fourth=other) for one in seconds for other in fourths)


class Sorter:
    """`tricks` lists the ways that matter; the tricks of one way share the defenders' cards.

    `replied` are second hand's cards that must be mentioned anyway, for third hand's sake.
    """

    def __init__(
        self, runs: Sequence[Cards], tricks: Sequence[Sequence[Trick]], replied: Sequence[Cards]
    ) -> None:
        self._all = (1 << len(tricks)) - 1
        # The likeliest way in which second hand plays low reads best as the main line.
        self._quiet = 1 << min(range(len(tricks)), key=lambda at: tricks[at][0].second or ACE + 1)
        self._said: dict[Ways, tuple[int, When]] = {}
        by_second: dict[int, Ways] = {}
        by_fourth: dict[int, Ways] = {}
        won = lost = 0
        for index, alike in enumerate(tricks):
            bit, first = 1 << index, alike[0]
            by_second[first.second] = by_second.get(first.second, 0) | bit
            by_fourth[first.fourth] = by_fourth.get(first.fourth, 0) | bit
            won |= bit * any(trick.won for trick in alike)
            lost |= bit * any(not trick.won for trick in alike)

        in_second = cache(lambda group: sum([by_second.get(card, 0) for card in group]))
        in_fourth = cache(lambda group: sum([by_fourth.get(card, 0) for card in group]))
        out = tuple(run for run in runs if run[0] in by_second or run[0] in by_fourth)
        for when in _sayable(out, frozenset(by_second), frozenset(by_fourth)):
            where = in_second(when.second) if when.second else self._all
            if when.fourth:
                where &= in_fourth(when.fourth)
            if when.either:
                where &= in_second(when.either) | in_fourth(when.either)
            if when.neither:
                where &= ~(in_second(when.neither) | in_fourth(when.neither))
            if when.won is not None:
                if where & won & lost:
                    continue
                where &= won if when.won else lost
            if where:
                self._offer(out, where, when)
        for seconds in replied:
            if seconds == (NO_CARD,) or NO_CARD not in seconds:
                self._said[in_second(seconds)] = 1, When(second=seconds)
        for index, alike in enumerate(tricks):
            exact = When(second=(alike[0].second,), fourth=(alike[0].fourth,))
            self._offer(out, 1 << index, exact)

    def _offer(self, out: tuple[Cards, ...], where: Ways, when: When) -> None:
        known = self._said.get(where)
        if known is None or known[0] > difficulty.STEP + 1:
            weight = difficulty.of_condition(out, when)
            if known is None or weight < known[0]:
                self._said[where] = weight, when

    def sort(
        self,
        works: dict[Plan | None, Ways],
        costs: Mapping[Plan | None, int],
        asides: Set[Plan | None],
    ) -> Sorted:
        """The cases, and the plan for everything else, which is none of the `asides`.

        Some plan must work for every way.
        """
        main = [plan for plan in works if plan not in asides]
        orders = permutations(main) if len(main) <= 3 else _rotations(main)
        extra = [plan for plan in works if plan in asides]
        drafts = (
            self._in_order([*order[:at], *extra, *order[at:]], works, costs)
            for order in orders
            for at in {0, len(order) - 1 if extra else 0}
        )
        return min(drafts, key=lambda draft: (draft[0].cost, draft[1]))[0]

    def _in_order(
        self,
        order: Sequence[Plan | None],
        works: dict[Plan | None, Ways],
        costs: Mapping[Plan | None, int],
    ) -> tuple[Sorted, bool]:
        """Show-outs come first if they can. Also whether the quietest way has been made a case."""
        voids, cases, taken, shown, cost = list[Case](), list[Case](), 0, 0, 0
        for index, plan in enumerate(order[:-1]):
            later = 0
            for other in order[index + 1 :]:
                later |= works[other]
            needed, whens, leans = self._all & ~later & ~taken, [], False
            while needed:
                where = self._plainest(needed, works[plan] | shown, taken, works[order[-1]])
                weight, when = self._said[where]
                whens.append(when)
                leans |= bool(where & ~works[plan] & ~shown)
                cost += weight
                needed &= ~where
                taken |= where
                shown |= where * (when.is_void and not leans and all(e.is_void for e in whens))
            if whens:
                case = Case(tuple(whens), plan)
                (voids if case.is_void and not leans else cases).append(case)
                cost += costs[plan] + difficulty.NESTING * bool(plan and plan.cases)
                cost += difficulty.LEANING * leans + difficulty.ALTERNATIVE * len(whens[1:])
                cost += difficulty.NEEDLESS * (plan is None and not case.is_void)
        otherwise = order[-1] if self._all & ~taken else None
        found = Sorted(cost + costs[otherwise], (*voids, *cases), otherwise)
        return found, bool(taken & self._quiet)

    def _plainest(self, needed: Ways, served: Ways, taken: Ways, easy: Ways) -> Ways:
        """The condition that settles most for its cost. The `easy` ways need no case at all."""
        said, allowed, hard = self._said, served | taken, ~(taken | easy)

        def worth(where: Ways) -> float:
            extra = difficulty.LEANING * bool(where & ~served)
            weight, when = said[where]
            return (where & (needed if when.is_void else hard)).bit_count() / (weight + extra)

        return max((where for where in said if where & needed and not where & ~allowed), key=worth)


def _rotations(plans: list[Plan | None]) -> Iterator[list[Plan | None]]:
    """Each of the first few plans as the last resort, with the rarer ones sorted out first."""
    for last in plans[:4]:
        yield [*(plan for plan in reversed(plans) if plan is not last), last]
