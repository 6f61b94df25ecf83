"""Sorting the ways a trick can go into the fewest, plainest cases."""

from collections.abc import Iterator, Sequence
from itertools import permutations

from tactics.cards import ACE, NO_CARD, TEN, Cards
from tutor.model.rules import Case, Plan, When, count_rules
from tutor.model.trick import Trick

Ways = int  # a set of the ways a trick can go, one bit each


def card_groups(runs: Sequence[Cards], seen: set[int]) -> list[Cards]:
    """Groups of runs that have a short name, the plainest first."""
    tops = tuple(run[0] for run in runs)
    honours = tuple(run[0] for run in runs if run[-1] >= TEN)
    groups: list[Cards] = [(top,) for top in tops if top >= TEN]
    groups += [honours, tops[len(honours) :]]
    groups += [(top,) for top in tops]
    groups += [tops[:cut] for cut in range(1, len(tops))]
    groups += [tops[cut:] for cut in range(1, len(tops))]
    groups += [tops[first : first + 2] for first in range(len(tops))]
    return [group for group in dict.fromkeys(groups) if seen.intersection(group)]


def _whens(runs: Sequence[Cards], tricks: Sequence[Sequence[Trick]]) -> Iterator[When]:
    """Everything that can be said of a trick, the plainest first."""
    seconds = card_groups(runs, {alike[0].second for alike in tricks})
    fourths = card_groups(runs, {alike[0].fourth for alike in tricks})
    high = [group for group in dict.fromkeys(seconds + fourths) if runs[-1][0] not in group]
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


def _parts(when: When) -> int:
    return sum(1 for part in when if part not in ((), None))


class Sorter:
    """`tricks` lists the ways that matter; the tricks of one way share the defenders' cards."""

    def __init__(self, runs: Sequence[Cards], tricks: Sequence[Sequence[Trick]]) -> None:
        self._all = (1 << len(tricks)) - 1
        # The likeliest way in which second hand plays low reads best as the main line.
        self._quiet = 1 << min(range(len(tricks)), key=lambda at: tricks[at][0].second or ACE + 1)
        self._said: dict[Ways, When] = {}
        by_second: dict[int, Ways] = {}
        by_fourth: dict[int, Ways] = {}
        won = lost = 0
        for index, alike in enumerate(tricks):
            bit, first = 1 << index, alike[0]
            by_second[first.second] = by_second.get(first.second, 0) | bit
            by_fourth[first.fourth] = by_fourth.get(first.fourth, 0) | bit
            won |= bit * any(trick.won for trick in alike)
            lost |= bit * any(not trick.won for trick in alike)

        def among(played: dict[int, Ways], group: Cards) -> Ways:
            return sum(played.get(card, 0) for card in group)

        for when in _whens(runs, tricks):
            where = among(by_second, when.second) if when.second else self._all
            if when.fourth:
                where &= among(by_fourth, when.fourth)
            if when.either:
                where &= among(by_second, when.either) | among(by_fourth, when.either)
            if when.neither:
                where &= ~(among(by_second, when.neither) | among(by_fourth, when.neither))
            if when.won is not None:
                if where & won & lost:
                    continue
                where &= won if when.won else lost
            if where:
                self._said.setdefault(where, when)
        for index, alike in enumerate(tricks):
            exact = When(second=(alike[0].second,), fourth=(alike[0].fourth,))
            self._said.setdefault(1 << index, exact)

    def sort(self, works: dict[Plan | None, Ways]) -> tuple[tuple[Case, ...], Plan | None]:
        """The cases, and the plan for everything else. Some plan must work for every way."""
        plans = list(works)
        orders = permutations(plans) if len(plans) <= 3 else _rotations(plans)
        _, cases, otherwise = min(
            (self._in_order(order, works) for order in orders), key=lambda each: each[0]
        )
        return cases, otherwise

    def _in_order(
        self, order: Sequence[Plan | None], works: dict[Plan | None, Ways]
    ) -> tuple[tuple[int, int], tuple[Case, ...], Plan | None]:
        cases, taken, cost = [], 0, 0
        for index, plan in enumerate(order[:-1]):
            later = 0
            for other in order[index + 1 :]:
                later |= works[other]
            needed, whens = self._all & ~later & ~taken, []
            while needed:
                allowed = works[plan] | taken
                where = max(
                    (where for where in self._said if not where & ~allowed),
                    key=lambda where: (where & needed).bit_count(),
                )
                whens.append(self._said[where])
                # A case that leans on an earlier one is harder to read.
                cost += 2 + 2 * _parts(whens[-1]) + bool(where & ~works[plan])
                # Books set second hand's card apart first, since it comes first.
                cost += not whens[-1].second
                needed &= ~where
                taken |= where
            if whens:
                cases.append(Case(tuple(whens), plan))
                cost += 4 * count_rules(plan) + 2 * (plan is None)
        otherwise = order[-1] if self._all & ~taken else None
        return (cost + 4 * count_rules(otherwise), taken & self._quiet), tuple(cases), otherwise


def _rotations(plans: list[Plan | None]) -> Iterator[list[Plan | None]]:
    """Each of the first few plans as the last resort, with the rarer ones sorted out first."""
    for last in plans[:3]:
        yield [*(plan for plan in reversed(plans) if plan is not last), last]
