"""How a line and its rival fare as the vacant places change, laid out for drawing."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from math import ceil, floor
from typing import Final, NamedTuple

from tutor.model.layouts import Layouts, Results, Target
from tutor.model.text.figures import decimal, figure

_SPREAD: Final = 6  # the most by which one defender's places fall short of the other's
_STEPS: Final = tuple(Fraction(hundredths, 100) for hundredths in (1, 2, 5, 10, 25, 50, 100, 200))
_MOST_STEPS: Final = 4
_LEFT, _RIGHT, _TOP, _BOTTOM = 52, 318, 12, 152  # the plot's edges, in pixels


class VacantPoint(NamedTuple):
    """`values` are the line's, and then any rival's."""

    vacant: tuple[int, int]
    values: tuple[Fraction, ...]


@dataclass(frozen=True)
class VacantChart:
    """From West's having the most room to East's. `asked` is the question's own places."""

    points: tuple[VacantPoint, ...]
    asked: tuple[int, int]
    target: Target
    ticks: tuple[Fraction, ...]

    def x(self, place: int) -> int:
        return _LEFT + (_RIGHT - _LEFT) * place // (len(self.points) - 1)

    def y(self, value: Fraction) -> str:
        share = (value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0])
        return decimal(_BOTTOM - (_BOTTOM - _TOP) * share, 1)

    def tick(self, value: Fraction) -> str:
        return f"{value * 100}%" if self.target else decimal(value)

    def figure(self, value: Fraction) -> str:
        return figure(value, self.target)

    @property
    def upsets(self) -> tuple[VacantPoint | None, VacantPoint | None]:
        """The nearest places, on West's side and on East's, at which the rival is ahead."""
        here = [point.vacant for point in self.points].index(self.asked)
        west, east = (
            next((point for point in side if point.values[-1] > point.values[0]), None)
            for side in (self.points[:here][::-1], self.points[here + 1 :])
        )
        return west, east


class Vacancies:
    """The same layouts at other vacant places: one defender keeps his, and the other has fewer."""

    def __init__(self, layouts: Layouts) -> None:
        self._asked = asked = layouts.conditions.vacant
        self._places = {layout.held: layout.place for layout in layouts.all}
        most = max(asked)
        spread = min(most, max(_SPREAD, most - min(asked)))
        tried = (
            Layouts(layouts.holding, replace(layouts.conditions, vacant=vacant))
            for gap in range(-spread, spread + 1)
            for vacant in [(most - max(gap, 0), most + min(gap, 0))]
        )
        # Where there is room for a layout that the question rules out, the line does not say.
        self._tables = [
            table
            for table in tried
            if table.all
            and table.false_carded == layouts.false_carded
            and all(layout.held in self._places for layout in table.all)
        ]

    def chart(self, lines: Sequence[Results], target: Target) -> VacantChart | None:
        """None if the vacant places make no difference."""
        points = tuple(
            VacantPoint(
                table.conditions.vacant, tuple(self._value(table, each, target) for each in lines)
            )
            for table in self._tables
        )
        if len({point.values for point in points}) < 2:
            return None
        values = [value for point in points for value in point.values]
        return VacantChart(points, self._asked, target, _ticks(min(values), max(values)))

    def _value(self, table: Layouts, line: Results, target: Target) -> Fraction:
        return table.value(tuple(line[self._places[each.held]] for each in table.all), target)


def _ticks(least: Fraction, most: Fraction) -> tuple[Fraction, ...]:
    """Round figures that enclose these two."""
    fitting = (step for step in _STEPS if ceil(most / step) - floor(least / step) <= _MOST_STEPS)
    step = next(fitting, _STEPS[-1])
    return tuple(step * count for count in range(floor(least / step), ceil(most / step) + 1))
