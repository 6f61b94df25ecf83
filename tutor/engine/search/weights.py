"""What each pair of a demand is worth. Goals differ in nothing else."""

from collections.abc import Callable, Hashable
from functools import cached_property
from operator import getitem

from tutor.engine.search.demands import Demand, Layout, Layouts


class Scale:
    """Whole-number weights on pairs. Pairs that are worth nothing are left out."""

    def __init__(self, weights: dict[Demand, int]) -> None:
        self.weights = weights
        self.domain = sum(weights)
        self.total = sum(weights.values())
        alike: dict[int, Demand] = {}
        for pair, weight in weights.items():
            alike[weight] = alike.get(weight, 0) | pair
        self._alike = list(alike.items())

    @classmethod
    def of(cls, layouts: Layouts, worth: Callable[[Layout, int], int]) -> "Scale":
        """`worth(layout, k)` is what the k-th trick adds on one deal with that layout."""
        return cls(
            {
                layouts.pair(layout, tricks): layout.weight * gain
                for tricks in range(1, layouts.rounds + 1)
                for layout in layouts.all
                if (gain := worth(layout, tricks))
            }
        )

    @classmethod
    def target(cls, layouts: Layouts, tricks: int) -> "Scale":
        return cls({layouts.pair(layout, tricks): layout.weight for layout in layouts.all})

    @classmethod
    def average(cls, layouts: Layouts) -> "Scale":
        return cls.of(layouts, lambda layout, tricks: 1)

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
                weight = self.weights.get(1 << skip + 8 * byte + bit, 0)
                table += [lighter + weight for lighter in table]
            tables.append(table)
        return lambda pairs: sum(map(getitem, tables, (pairs >> skip).to_bytes(length, "little")))


class Bundles:
    """Pairs that are kept or given up together. Each bundle goes by its lowest pair."""

    def __init__(self, layouts: Layouts, kind: Callable[[Layout], Hashable] | None = None) -> None:
        self._members: dict[Demand, Demand] = {}
        self._names: dict[Demand, Demand] = {}
        kinds: dict[Hashable, list[Layout]] = {}
        for layout in layouts.all if kind else ():
            kinds.setdefault(kind and kind(layout), []).append(layout)
        for alike in kinds.values():
            for tricks in range(1, layouts.rounds + 1) if len(alike) > 1 else ():
                pairs = [layouts.pair(layout, tricks) for layout in alike]
                self._members[pairs[0]] = sum(pairs)
                self._names.update(dict.fromkeys(pairs, pairs[0]))

    def __bool__(self) -> bool:
        return bool(self._members)

    def name(self, pair: Demand) -> Demand:
        return self._names.get(pair, pair)

    def members(self, name: Demand) -> Demand:
        return self._members.get(name, name)
