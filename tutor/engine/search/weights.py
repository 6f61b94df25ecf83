"""What each pair of a demand is worth. Goals differ in nothing else."""

from collections.abc import Callable, Hashable
from fractions import Fraction
from functools import cached_property, lru_cache
from operator import getitem

from tutor.engine.search.demands import Demand, Demands
from tutor.model.aims import Aim
from tutor.model.layouts import Layout


class Weights:
    """Whole-number weights on pairs. Pairs that are worth nothing are left out."""

    def __init__(self, of_pair: dict[Demand, int]) -> None:
        self.of_pair = of_pair
        self.domain = sum(of_pair)
        self.total = sum(of_pair.values())
        alike: dict[int, Demand] = {}
        for pair, weight in of_pair.items():
            alike[weight] = alike.get(weight, 0) | pair
        self._alike = list(alike.items())

    def weigh(self, demand: Demand) -> int:
        return sum([weight * (demand & pairs).bit_count() for weight, pairs in self._alike])

    @cached_property
    def quick_weigh(self) -> Callable[[Demand], int]:
        """`weigh` for pairs of the domain, a byte at a time: dear to set up, cheap to call."""
        skip = (self.domain & -self.domain).bit_length() - 1
        length = ((self.domain >> skip).bit_length() + 7) // 8
        tables = []
        for byte in range(length):
            table = [0]
            for bit in range(8):
                weight = self.of_pair.get(1 << skip + 8 * byte + bit, 0)
                table += [lighter + weight for lighter in table]
            tables.append(table)

        @lru_cache(maxsize=1 << 15)
        def weigh(pairs: Demand) -> int:
            return sum(map(getitem, tables, (pairs >> skip).to_bytes(length, "little")))

        return weigh


class AimWeights(Weights):
    """The weights for an aim, and the way between a demand's weight and a line's value."""

    def __init__(self, demands: Demands, aim: Aim) -> None:
        won = demands.layouts.won
        more = range(1, demands.layouts.start.rounds + 1)
        super().__init__(
            {
                pair: gain
                for tricks in more
                if aim.target in (None, won + tricks)
                for pair, worth in zip(demands.pairs(tricks), aim.worth, strict=True)
                if (gain := worth[won + tricks] - worth[won + tricks - 1])
            }
        )
        self._unit = aim.unit
        self.par = -sum([worth[won] for worth in aim.worth])  # the weight of a line worth nothing

    def value(self, weight: int) -> Fraction:
        return Fraction(weight - self.par, self._unit)

    def weight(self, value: Fraction) -> int:
        return int(value * self._unit) + self.par


class Bundles:
    """Pairs that are kept or given up together. Each bundle goes by its lowest pair."""

    def __init__(self, demands: Demands, kind: Callable[[Layout], Hashable]) -> None:
        self._members: dict[Demand, Demand] = {}
        self._names: dict[Demand, Demand] = {}
        kinds: dict[Hashable, list[Layout]] = {}
        for layout in demands.layouts.all:
            kinds.setdefault(kind(layout), []).append(layout)
        for alike in kinds.values():
            for tricks in range(1, demands.rounds + 1) if len(alike) > 1 else ():
                pairs = [demands.pair(layout, tricks) for layout in alike]
                self._members[pairs[0]] = sum(pairs)
                self._names.update(dict.fromkeys(pairs, pairs[0]))

    def __bool__(self) -> bool:
        return bool(self._members)

    def name(self, pair: Demand) -> Demand:
        return self._names.get(pair, pair)

    def members(self, name: Demand) -> Demand:
        return self._members.get(name, name)
