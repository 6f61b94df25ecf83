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
    extras: list[int]
    answer: Demand | None = None


class HittingSets:
    """Branch and bound over independent parts, remembering each part between calls."""

    def __init__(self, weights: dict[Demand, int], effort: int) -> None:
        # Powers of two hash alike, so a pair goes by its place, and tables are lists.
        self._weights = [0] * max(weights, default=0).bit_length()
        for pair, weight in weights.items():
            self._weights[pair.bit_length() - 1] = weight
        self.effort = effort
        self._parts: dict[frozenset[Demand], _Part] = {}
        self._places = cache(_places)

    def least_cost(self, refutations: list[Demand]) -> tuple[int, list[int]]:
        """A lower bound, and what giving up each pair would add to it.

        Each refutation in turn takes as much as all its pairs have left to give.
        """
        left, total = self._weights.copy(), 0
        spent = 0  # the pairs with nothing left
        for refuted in refutations:
            if not refuted & spent:
                places = self._places(refuted)
                share = min(map(left.__getitem__, places))
                total += share
                for place in places:
                    left[place] -= share
                    if not left[place]:
                        spent |= 1 << place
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
        cost = sum(map(self._weights.__getitem__, _places(given_up)))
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
        pull: dict[int, float] = {}
        for refuted in group:
            places = self._places(refuted)
            share = 1 / len(places) ** 2
            for place in places:
                pull[place] = pull.get(place, 0) + share
        # A pair that would take the cost to the limit has to be kept.
        room, extras = limit - part.first_bound, part.extras
        if kept := sum([1 << place for place in pull if extras[place] >= room]):
            rest = [refuted & ~kept for refuted in group]
            part.cost, part.answer = (all(rest) and self.lightest(rest, limit)) or (limit, None)
            return
        place = max(pull, key=lambda each: pull[each] * self._weights[each])
        pair, weight, answer = 1 << place, self._weights[place], None
        if found := self.lightest([refuted & ~pair for refuted in group], limit):
            limit, answer = found
        if found := self.lightest([each for each in group if not each & pair], limit - weight):
            limit, answer = found[0] + weight, found[1] | pair
        part.cost, part.answer = limit, answer


def _places(pairs: Demand) -> list[int]:
    return [pair.bit_length() - 1 for pair in bits(pairs)]


def _connected(refutations: list[Demand]) -> list[list[Demand]]:
    """Groups that share no pair, the smallest group and the smallest refutations first."""
    spans: list[Demand] = []
    for refuted in refutations:
        if spans and refuted | spans[-1] == spans[-1]:
            continue
        apart = []
        for span in spans:
            if span & refuted:
                refuted |= span
            else:
                apart.append(span)
        spans = [*apart, refuted]
    ordered = sorted(set(refutations), key=int.bit_count)
    if len(spans) == 1:
        return [ordered]
    return sorted(([each for each in ordered if each & span] for span in spans), key=len)
