"""The outcome of a contest, with what is said about it."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Literal

from tutor.engine import Contest
from tutor.explain.answer import Answer, Teacher
from tutor.model.aims import Aim
from tutor.model.layouts import Results
from tutor.model.question import Contract
from tutor.model.text.figures import decimal, percent
from tutor.model.text.prose import counted, listed


@dataclass(frozen=True, eq=False)
class ScoredLine:
    """`weight` is how often it is played: never, if it only closes the circle."""

    name: str
    weight: Fraction
    answer: Answer

    @property
    def results(self) -> Results:
        return self.answer.proof.line.results

    @property
    def takes(self) -> str:
        """`3 tricks (25.61%), 2 (57.49%) or 1 (16.89%)`."""
        (most, chance), *fewer = self.answer.distribution.items()
        if not fewer:
            return f"{counted(most, 'trick')} however the cards lie"
        first = f"{most} trick{'s' * (most != 1)} ({percent(chance)})"
        return listed([first, *(f"{tricks} ({percent(each)})" for tricks, each in fewer)], "or")

    @property
    def summary(self) -> str:
        words = self.answer.words.summary
        return words if self.answer.is_hopeless else f"{words} This takes {self.takes}."


@dataclass(frozen=True, eq=False)
class Scored:
    teacher: Teacher
    outcome: Contest

    @property
    def kind(self) -> Literal["matchpoints", "imps"]:
        return "imps" if self.outcome.scoring.contract else "matchpoints"

    @property
    def value(self) -> Fraction:
        """The net score against the best reply; if time ran out, the least that it can be."""
        return -self.outcome.exposure

    @property
    def exhaustive(self) -> Fraction | None:
        """What the best of all mixes nets: nothing, since the other table can copy it."""
        return Fraction() if self.outcome.finished else None

    @cached_property
    def lines(self) -> tuple[ScoredLine, ...]:
        """The most played first."""
        mix, proofs = self.outcome.mix, self.outcome.lines.items()
        return tuple(
            ScoredLine(_name(place), mix.get(results, Fraction()), Answer(self.teacher, proof))
            for place, (results, proof) in enumerate(proofs)
        )

    @property
    def mix(self) -> tuple[ScoredLine, ...]:
        return tuple(line for line in self.lines if line.weight)

    @cached_property
    def distribution(self) -> dict[int, Fraction]:
        """The chance of each number of tricks over the whole mix, the most first."""
        return self.outcome.distribution

    @cached_property
    def greedy(self) -> ScoredLine:
        """The line for the most tricks on average."""
        proof = self.outcome.average
        known = (line for line in self.lines if line.results == proof.line.results)
        return next(known, ScoredLine("", Fraction(), Answer(self.teacher, proof)))

    @cached_property
    def better(self) -> "Scored | None":
        """The answer among all legal lines, if the tactics fall short of it."""
        return Scored(self.teacher, self.outcome.better) if self.outcome.better else None

    @cached_property
    def aim(self) -> Aim:
        """To win as much as possible from the mix."""
        return self.outcome.scoring.against(self.outcome.mix.items())

    def net(self, rival: Results) -> Fraction:
        """What the mix wins from a line."""
        return -self.aim.value(rival)

    @cached_property
    def against_best(self) -> Fraction:
        """What the mix nets against its best reply when both tables meet best defence."""
        solver, scoring = self.teacher.solver, self.outcome.scoring
        if solver.conditions.defence == "best":
            return self.value
        mix = ((solver.results(line.answer.proof.line, "best"), line.weight) for line in self.mix)
        return -solver.against("best").following(None, scoring.against(mix), above=Fraction()).bound

    def worth(self, net: Fraction) -> str:
        return net_score(net, self.outcome.scoring.contract)

    def fares(self, net: Fraction) -> str:
        """What a rival with this net score does: `loses to the mix by a net 3.65%`."""
        ours = "the line above" if len(self.mix) == 1 else "the mix"
        if not net:
            return f"breaks even with {ours}"
        return f"{'beats' if net > 0 else 'loses to'} {ours} by a net {self.worth(abs(net))}"

    @property
    def summary(self) -> str:
        if len(self.mix) == 1:
            return self.mix[0].summary
        parts = (
            f"Line {line.name} ({percent(line.weight)}): {line.answer.words.summary}"
            for line in self.mix
        )
        opening = "No single line is best, so mix" if self.outcome.must_mix else "Mix"
        return f"{opening} {counted(len(self.mix), 'line')}. {' '.join(parts)}"


def net_score(net: Fraction, contract: Contract | None) -> str:
    """A share of deals at matchpoints, and a deal's IMPs in a contract."""
    if contract is None:
        return percent(net)
    places = 2
    while net and not float(decimal(net, places)):
        places += 1
    return f"{decimal(net, places)} IMPs a deal"


def _name(place: int) -> str:
    return chr(ord("A") + place) if place < 26 else str(place + 1)
