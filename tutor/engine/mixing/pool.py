"""The lines met so far, and the mix of them that none of them beats."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import lcm

from tutor.model.aims import HeadToHead, Mix
from tutor.model.layouts import Results


class Pool:
    def __init__(self, scoring: HeadToHead, *lines: Results) -> None:
        self.scoring = scoring
        self._nets: dict[Results, dict[Results, Fraction]] = {}
        self._playing: list[Results] = []
        for line in lines:
            self.add(line)

    def __iter__(self) -> Iterator[Results]:
        return iter(self._nets)

    def add(self, line: Results) -> None:
        nets = self._nets.setdefault(line, {})
        for other in self._nets:
            nets[other] = self.scoring.net(line, other)
            self._nets[other][line] = -nets[other]

    def mix(self) -> Mix:
        """A single line if one will do, the earliest; else the most played line comes first."""
        for line, nets in self._nets.items():
            if min(nets.values()) >= 0:
                return {line: Fraction(1)}
        # Most lines are soon left behind, so the game is solved among those that gain on it.
        playing, mix = [*self._playing], dict[Results, Fraction]()
        newcomers = [line for line in self if line not in playing][-1:]
        while newcomers or not mix:
            playing += newcomers
            shares = equilibrium([[self._nets[one][other] for other in playing] for one in playing])
            mix = {line: share for line, share in zip(playing, shares, strict=True) if share}
            newcomers = [line for line in self if line not in playing and self._gains(line, mix)]
        self._playing = [*mix]
        return dict(sorted(mix.items(), key=lambda each: -each[1]))

    def _gains(self, line: Results, mix: Mix) -> bool:
        return sum(self._nets[line][other] * share for other, share in mix.items()) > 0

    def circle(self, mix: Mix) -> tuple[Results, ...]:
        """Lines of which each beats the next, and the last the first. Every line must be beaten.

        It keeps to the lines of the mix where it can.
        """
        walk, line = [], next(iter(mix))
        while line not in walk:
            walk.append(line)
            nets = self._nets[line]
            beaters = [other for other in self if nets[other] < 0]
            line = max(beaters, key=lambda other: (other in mix, other in walk, -nets[other]))
        return line, *reversed(walk[walk.index(line) + 1 :])


def equilibrium(nets: Sequence[Sequence[Fraction]]) -> list[Fraction]:
    """How often to play each line, given what each row wins from each column.

    This is the simplex method, in whole numbers over one denominator. A browser has no sympy.
    """
    size, unit = len(nets), lcm(*(net.denominator for row in nets for net in row))
    whole = [[int(net * unit) for net in row] for row in nets]
    # With every payoff made positive, playing nothing is feasible and the simplex starts there.
    lift = unit + max(map(max, whole))
    rows = [
        [*(net + lift for net in row), *(int(at == place) for at in range(size)), 1]
        for place, row in enumerate(whole)
    ]
    gains = [int(at < size) for at in range(2 * size + 1)]
    basis, denominator = list(range(size, 2 * size)), 1
    # Taking the first of equal choices (Bland's rule) keeps it from going round in circles.
    while (column := next((at for at, gain in enumerate(gains) if gain > 0), None)) is not None:
        limits = (place for place, row in enumerate(rows) if row[column] > 0)
        place = min(limits, key=lambda at: (Fraction(rows[at][-1], rows[at][column]), basis[at]))
        pivot = rows[place]
        gains, *rows = (
            [
                (each * pivot[column] - row[column] * part) // denominator
                for each, part in zip(row, pivot, strict=True)
            ]
            for row in (gains, *rows)
        )
        rows[place], basis[place], denominator = pivot, column, pivot[column]
    amounts = {column: row[-1] for column, row in zip(basis, rows, strict=True)}
    shares = [amounts.get(column, 0) for column in range(size)]
    return [Fraction(share, sum(shares)) for share in shares]
