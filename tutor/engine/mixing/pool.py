"""The lines met so far, and the mix of them that none of them beats."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from tutor.model.aims import HeadToHead, Mix
from tutor.model.layouts import Results


class Pool:
    def __init__(self, scoring: HeadToHead, *lines: Results) -> None:
        self.scoring = scoring
        self._nets: dict[Results, dict[Results, Fraction]] = {}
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
        shares = equilibrium([[self._nets[one][other] for other in self] for one in self])
        played = sorted(zip(self, shares, strict=True), key=lambda each: -each[1])
        return {line: share for line, share in played if share}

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
    """How often to play each line, given what each row wins from each column."""
    from sympy import Matrix, Rational  # slow to load, and most holdings have one best line
    from sympy.solvers.simplex import linprog

    # With every payoff made positive, playing nothing is feasible and the simplex starts there.
    lift = 1 + max(map(max, nets))
    lifted = Matrix([[Rational(net + lift) for net in row] for row in nets])
    _, amounts = linprog(Matrix([[-1] * len(nets)]), lifted, Matrix([1] * len(nets)))
    shares = [Fraction(str(amount)) for amount in amounts]
    return [share / sum(shares) for share in shares]
