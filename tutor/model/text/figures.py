"""Exact numbers as they are displayed. Nothing is rounded anywhere else."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Protocol

_QUOTED = 30  # the largest number in odds that anyone would remember


class Exact(Protocol):
    """An int, a Fraction or a sympy Rational."""

    @property
    def numerator(self) -> int: ...
    @property
    def denominator(self) -> int: ...


def decimal(value: Exact, places: int = 2, scale: int = 1) -> str:
    """`value * scale` to so many places, halves rounded away from zero."""
    top, bottom = int(value.numerator) * scale, int(value.denominator)
    units = (2 * abs(top) * 10**places + bottom) // (2 * bottom)
    whole, part = divmod(units, 10**places)
    sign = "-" if top < 0 and units else ""
    return f"{sign}{whole}.{part:0{places}}" if places else f"{sign}{whole}"


def percent(chance: Exact, places: int = 2) -> str:
    """A percentage, with extra places where rounding would claim a false 0% or 100%."""
    if chance.denominator == 1:
        return f"{100 * int(chance.numerator)}%"
    while (text := decimal(chance, places, 100)).rstrip("0").rstrip(".") in ("", "0", "100"):
        places += 1
    return text + "%"


def places_apart(values: Iterable[Fraction], least: int = 2, scale: int = 1) -> int:
    """The fewest decimal places at which no two different values look alike."""
    different, places = set(values), least
    while len({decimal(value, places, scale) for value in different}) < len(different):
        places += 1
    return places


def figure(value: Exact, target: int | None, exact: bool = False) -> str:
    """The chance of a `target`, or with none an average; `exact` adds the fraction."""
    if value.denominator == 1:
        return str(value) if target is None else percent(value)
    shown = decimal(value, 4) if target is None else percent(value)
    return f"{shown} ({value})" if exact else shown


def odds(more: int, fewer: int) -> str:
    """`11 to 6`, as players quote odds: exact if both numbers are small, or else `about 3 to 2`."""
    ratio = Fraction(more, fewer)
    if ratio.numerator <= _QUOTED:
        return f"{ratio.numerator} to {ratio.denominator}"
    for lower in range(1, _QUOTED):
        higher = round(ratio * lower)
        # The edge over evens must be about right, and not only the ratio.
        if abs(Fraction(higher, lower) - ratio) <= min(ratio / 20, (ratio - 1) / 5):
            return f"about {higher} to {lower}"
    return "by a whisker"
