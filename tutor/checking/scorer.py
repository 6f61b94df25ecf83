"""The scorer of record: a line's tricks on each layout, weighed by odds of its own."""

from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from tactics.cards import Cards, Holding
from tutor.checking.odds import splits
from tutor.checking.walk import Walk
from tutor.model.graph import Graph, line_graph, plain_graph
from tutor.model.line import Line
from tutor.model.question import Conditions

if TYPE_CHECKING:
    import networkx as nx


class Scorer:
    """For the lines of one question. `runs` only spell the defenders' cards in their graphs.

    It works on plain mappings and Fractions, which cost nothing to load.
    """

    graph: Callable[[Line, tuple[Cards, ...]], "Graph | nx.MultiDiGraph[str]"]
    graph = staticmethod(plain_graph)

    def __init__(self, holding: Holding, known: Conditions, runs: tuple[Cards, ...]) -> None:
        self._holding, self._known, self._runs = holding, known, runs
        self._splits = [each for each in splits(holding, known) if each.deals(known.vacant)]

    @staticmethod
    def ratio(deals: int, choices: int) -> Any:
        return Fraction(deals, choices)

    def distribution(self, line: Line) -> dict[int, Fraction]:
        """The chance of each number of tricks, when the defenders hold the line to the fewest."""
        graph = self.graph(line, self._runs) if line.first_round else None
        walk = Walk(graph, self._holding, self._known)
        deals, weights = Counter[tuple[int, int]](), dict[int, Any]()
        for split in self._splits:
            tricks = walk.fewest(split.east, split.west)
            deals[tricks, split.choices] += split.deals(self._known.vacant)
        for (tricks, choices), count in deals.items():
            weights[tricks] = weights.get(tricks, 0) + self.ratio(count, choices)
        total = sum(weights.values())
        return {tricks: Fraction(weight / total) for tricks, weight in weights.items()}


class SympyScorer(Scorer):
    """The same over the networkx graph that the Python API hands out, in sympy's Rationals."""

    graph = staticmethod(line_graph)

    @staticmethod
    def ratio(deals: int, choices: int) -> Any:
        from sympy import Rational  # slower to load than most answers are to find

        return Rational(deals, choices)
