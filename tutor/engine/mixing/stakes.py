"""What one line wins from another, and the scale on which a reply to a mix is weighed."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from math import lcm
from typing import NamedTuple

from tutor.engine.lines.replay import Results
from tutor.engine.search.demands import Demand, Layout, Layouts
from tutor.engine.search.weights import Scale
from tutor.model.duplicate import imps, overtricks, score
from tutor.model.question import Contract

Tricks = tuple[int, ...]  # all that scoring knows of a line: its result on each layout, in order
Mix = Mapping[Tricks, Fraction]  # how often each line is played


class Challenge(NamedTuple):
    """A line that weighs `par` on the `scale` breaks even with the mix that this was made for."""

    scale: Scale
    par: int
    unit: int

    def net(self, weight: int) -> Fraction:
        return Fraction(weight - self.par, self.unit)


class Stakes:
    """IMPs for the `contract`, or matchpoints if there is none."""

    def __init__(self, layouts: Layouts, contract: Contract | None) -> None:
        self.layouts = layouts
        self.contract = contract
        counts = range(layouts.rounds + 1)
        self._edges = [[_edge(contract, ours, theirs) for theirs in counts] for ours in counts]

    def edge(self, ours: int, theirs: int) -> int:
        """What so many tricks win from so many, on one deal."""
        return self._edges[ours][theirs]

    def net(self, ours: Tricks, theirs: Tricks) -> Fraction:
        """What the first line wins from the second, on the average deal."""
        deals = zip(self.layouts.all, ours, theirs, strict=True)
        won = sum([layout.weight * self._edges[one][other] for layout, one, other in deals])
        return Fraction(won, self.layouts.total)

    def challenge(self, mix: Iterable[tuple[Tricks, Fraction]]) -> Challenge:
        """A further trick never scores less, so each has a worth of its own against the mix.

        That holds for IMPs too, although their differences do not add up from trick to trick.
        """
        layouts, played = self.layouts, list(mix)
        parts = lcm(*(share.denominator for _, share in played))
        shares = [(line, int(share * parts)) for line, share in played]
        won: dict[Layout, list[int]] = {
            layout: [sum(share * row[line[at]] for line, share in shares) for row in self._edges]
            for at, layout in enumerate(layouts.all)
        }
        scale = Scale.of(layouts, lambda layout, k: won[layout][k] - won[layout][k - 1])
        par = -sum(layout.weight * won[layout][0] for layout in layouts.all)
        return Challenge(scale, par, parts * layouts.total)

    def asked(self, demand: Demand) -> Tricks:
        """The tricks of a closed demand."""
        return tuple([self.layouts.tricks(demand, layout) for layout in self.layouts.all])

    def replayed(self, results: Results) -> Tricks:
        return tuple([results[layout.west] for layout in self.layouts.all])


def _edge(contract: Contract | None, ours: int, theirs: int) -> int:
    if contract is None:
        return (ours > theirs) - (ours < theirs)
    one, other = (score(contract, overtricks(contract, tricks)) for tricks in (ours, theirs))
    return imps(one - other)
