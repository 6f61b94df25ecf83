"""A line's results beside its rival's: layout by layout, and as the chance of so many tricks."""

from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from tutor.explain import Notation
from tutor.model.layouts import Layouts, Results, score


class OddsRow(NamedTuple):
    """Layouts that are written alike. `edge` is how the first line fares against the second."""

    west: str
    east: str
    chance: Fraction
    tricks: tuple[int, ...]
    edge: int


@dataclass(frozen=True)
class Odds:
    """`at_least` has each line's chance of each number of tricks or more, the fewest first."""

    name: str
    rival: str
    lies: tuple[OddsRow, ...]
    legend: str
    at_least: tuple[tuple[int, tuple[Fraction, ...]], ...]
    target: int | None
    results: tuple[Results, ...]  # the line's, and then any rival's


def odds(
    layouts: Layouts,
    own: tuple[str, Results],
    rival: tuple[str, Results] | None,
    target: int | None,
) -> Odds:
    """Each line comes with its name."""
    lines = (own, rival) if rival else (own,)
    notation = Notation(layouts, lambda layout: tuple(each[layout] for _, each in lines))
    rows = notation.by_break(notation.rows())
    lies = []
    for row in rows:
        west, east = row.text.removeprefix("any ").split("|")
        if row.text.startswith("any "):
            west, east = f"any {west}", f"any {east}"
        scores = [score(tricks, target) for tricks in row.result]
        lies.append(OddsRow(west, east, row.chance, row.result, scores[0] - scores[-1]))
    taken = [tricks for row in rows for tricks in row.result]
    at_least = tuple(
        (tricks, tuple(layouts.value(results, tricks) for _, results in lines))
        for tricks in range(max(1, min(taken)), max(1, *taken) + 1)
    )
    legend, results = notation.legend(rows), tuple(each for _, each in lines)
    return Odds(own[0], rival[0] if rival else "", tuple(lies), legend, at_least, target, results)
