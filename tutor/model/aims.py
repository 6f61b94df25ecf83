"""What declarer plays for. Goals differ only in what so many tricks are worth on each layout."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from math import lcm

from tutor.model.duplicate import swing
from tutor.model.layouts import Layout, Layouts, Results, Target, score
from tutor.model.question import Contract

Mix = Mapping[Results, Fraction]  # how often each line is played


@dataclass(frozen=True, eq=False)
class Aim:
    """`worth[layout][tricks] / unit` is what that result adds to a line's value.

    A further trick is never worth less. `target` is set if no further trick is worth more.
    """

    worth: tuple[tuple[int, ...], ...]
    unit: int
    target: Target = None

    @classmethod
    def tricks(cls, layouts: Layouts, target: Target) -> "Aim":
        scores = [score(tricks, target) for tricks in range(layouts.holding.rounds + 1)]
        worth = (tuple([layout.weight * each for each in scores]) for layout in layouts.all)
        return cls(tuple(worth), layouts.total, target)

    def value(self, results: Results) -> Fraction:
        taken = zip(self.worth, results, strict=True)
        return Fraction(sum([worth[tricks] for worth, tricks in taken]), self.unit)

    def gain(self, layout: Layout, tricks: int) -> int:
        """How much better so many tricks are than none."""
        return self.worth[layout][tricks] - self.worth[layout][0]

    def needed(self, results: Results) -> Results:
        """The results, less the tricks that add nothing."""
        taken = zip(self.worth, results, strict=True)
        return tuple([worth.index(worth[tricks]) for worth, tricks in taken])


class HeadToHead:
    """What one line wins from another: IMPs for the `contract`, or matchpoints if there is none."""

    def __init__(self, layouts: Layouts, contract: Contract | None) -> None:
        self.layouts = layouts
        self.contract = contract
        counts = range(layouts.holding.rounds + 1)
        self._swings = [[swing(contract, ours, theirs) for theirs in counts] for ours in counts]

    def swings(self, ours: Results, theirs: Results) -> list[int]:
        """What the first line wins from the second, on each layout."""
        return [self._swings[one][other] for one, other in zip(ours, theirs, strict=True)]

    def net(self, ours: Results, theirs: Results) -> Fraction:
        """The same, on the average deal."""
        swings, layouts = self.swings(ours, theirs), self.layouts
        return Fraction(sum([each.weight * swings[each] for each in layouts.all]), layouts.total)

    def against(self, mix: Iterable[tuple[Results, Fraction]]) -> Aim:
        """To win as much as possible from these lines, each played so often.

        Each number of tricks has a worth of its own against the mix. That holds for IMPs too,
        although their differences do not add up from trick to trick.
        """
        played = list(mix)
        parts = lcm(*(share.denominator for _, share in played))
        shares = [(line, int(share * parts)) for line, share in played]
        worth = (
            tuple(
                layout.weight * sum(share * row[line[layout]] for line, share in shares)
                for row in self._swings
            )
            for layout in self.layouts.all
        )
        return Aim(tuple(worth), parts * self.layouts.total)
