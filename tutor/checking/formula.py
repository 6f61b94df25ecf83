"""A line's value as a formula in West's and East's vacant places, `Vw` and `Ve`."""

from typing import TYPE_CHECKING

from sympy import Expr, Poly, Rational, factor, prod, symbols

from tactics.cards import Holding
from tutor.checking.odds import splits
from tutor.checking.walk import Walk
from tutor.model.layouts import Target, score
from tutor.model.question import Conditions

if TYPE_CHECKING:
    import networkx as nx

_PLACES = symbols("Vw Ve")


def formula(
    graph: "nx.MultiDiGraph[str] | None", holding: Holding, known: Conditions, target: Target
) -> Expr:
    """A line has no answer to a layout that its own vacant places ruled out, so that counts 0."""
    walk, made, possible = Walk(graph, holding, known), dict[int, Rational](), dict[int, Rational]()
    for split in splits(holding, known):
        ways, length = Rational(split.ways, split.choices), split.lengths[0]
        counts = split.deals(known.vacant) and score(walk.fewest(split.east, split.west), target)
        made[length] = made.get(length, 0) + ways * counts
        possible[length] = possible.get(length, 0) + ways
    missing = len(holding.missing)
    return factor(_dealt(made, missing) / _dealt(possible, missing))


def _dealt(ways: dict[int, Rational], missing: int) -> Expr:
    """The ways to put the cards into vacant places, given the ways by West's length."""
    west, east = (Poly(each, *_PLACES) for each in _PLACES)
    total = west * 0
    for length, count in ways.items():
        places = [west - n for n in range(length)] + [east - n for n in range(missing - length)]
        total += prod(places) * count
    return total.as_expr()
