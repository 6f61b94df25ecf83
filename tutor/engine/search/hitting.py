"""The lightest set of pairs to give up so that no refuted demand stays whole."""

from dataclasses import dataclass
from functools import cache

from tutor.engine.search.clock import EffortSpent
from tutor.engine.search.demands import Demand, bits


@dataclass
class _Part:
    """A connected group of refutations: a bound on its cost, exact once `answer` is set."""

    cost: int
    first_bound: int
    extras: dict[Demand, int]
    answer: Demand | None = None


class HittingSets:
    """Branch and bound over independent parts, remembering each part between calls."""

    def __init__(self, weights: dict[Demand, int], effort: int) -> None:
        self._weights = weights
        self.effort = effort
        self._parts: dict[frozenset[Demand], _Part] = {}
        self.pairs = cache(lambda refuted: tuple(bits(refuted)))

    def least_cost(self, refutations: list[Demand]) -> tuple[int, dict[Demand, int]]:
        """A lower bound, and what giving up each pair would add to it.

        Each refutation in turn takes as much as all its pairs have left to give.
        """
        left, total = self._weights.copy(), 0
        for refuted in refutations:
            pairs = self.pairs(refuted)
            if share := min(map(left.__getitem__, pairs)):
                total += share
                for pair in pairs:
                    left[pair] -= share
        return total, left

    def lightest(self, refutations: list[Demand], limit: int) -> tuple[int, Demand] | None:
        """The cost and pairs of the lightest hitting set, or None if it reaches `limit`."""
        self.effort -= len(refutations)
        if self.effort < 0:
            raise EffortSpent
        given_up = 0
        for refuted in refutations:
            if not refuted & (refuted - 1):
                given_up |= refuted
        cost = sum(map(self._weights.__getitem__, bits(given_up)))
        if cost >= limit:
            return None
        groups = _connected([refuted for refuted in refutations if not refuted & given_up])
        parts = [self._part(group) for group in groups]
        cost += sum(part.cost for part in parts)
        for group, part in zip(groups, parts, strict=True):
            if cost >= limit:
                return None
            cost -= part.cost
            if part.answer is None:
                self._branch(group, part, limit - cost)
            cost += part.cost
            given_up |= part.answer or 0
        return (cost, given_up) if cost < limit else None

    def _part(self, group: list[Demand]) -> _Part:
        key = frozenset(group)
        if (part := self._parts.get(key)) is None:
            bound, extras = self.least_cost(group)
            part = self._parts[key] = _Part(bound, bound, extras)
        return part

    def _branch(self, group: list[Demand], part: _Part, limit: int) -> None:
        """Keep or give up the pair that is heaviest and stands in the most small refutations."""
        pull: dict[Demand, float] = {}
        for refuted in group:
            pairs = self.pairs(refuted)
            share = 1 / len(pairs) ** 2
            for pair in pairs:
                pull[pair] = pull.get(pair, 0) + share
        # A pair that would take the cost to the limit has to be kept.
        room, extras = limit - part.first_bound, part.extras
        if kept := sum([pair for pair in pull if extras[pair] >= room]):
            rest = [refuted & ~kept for refuted in group]
            part.cost, part.answer = (all(rest) and self.lightest(rest, limit)) or (limit, None)
            return
        pair = max(pull, key=lambda each: pull[each] * self._weights[each])
        weight, answer = self._weights[pair], None
        if found := self.lightest([refuted & ~pair for refuted in group], limit):
            limit, answer = found
        if found := self.lightest([each for each in group if not each & pair], limit - weight):
            limit, answer = found[0] + weight, found[1] | pair
        part.cost, part.answer = limit, answer


def _connected(refutations: list[Demand]) -> list[list[Demand]]:
    """Groups that share no pair, the smallest group and the smallest refutations first."""
    spans: list[Demand] = []
    for refuted in refutations:
        apart = []
        for span in spans:
            if span & refuted:
                refuted |= span
            else:
                apart.append(span)
        spans = [*apart, refuted]
    ordered = sorted(set(refutations), key=int.bit_count)
    return sorted(([each for each in ordered if each & span] for span in spans), key=len)
