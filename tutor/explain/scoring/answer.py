"""The outcome of a contest, with what is said about it."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Literal

from tutor.engine.mixing.contest import Outcome
from tutor.engine.mixing.stakes import Stakes, Tricks
from tutor.explain.answer import Answer, Teacher
from tutor.model.figures import decimal, percent
from tutor.model.prose import counted, listed


@dataclass(frozen=True, eq=False)
class ScoredLine:
    """`weight` is how often it is played: never, if it only closes the circle."""

    name: str
    weight: Fraction
    tricks: Tricks
    answer: Answer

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
    outcome: Outcome

    @property
    def kind(self) -> Literal["matchpoints", "imps"]:
        return "imps" if self.outcome.stakes.contract else "matchpoints"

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
            ScoredLine(
                _name(place), mix.get(tricks, Fraction()), tricks, Answer(self.teacher, proof)
            )
            for place, (tricks, proof) in enumerate(proofs)
        )

    @property
    def mix(self) -> tuple[ScoredLine, ...]:
        return tuple(line for line in self.lines if line.weight)

    @cached_property
    def distribution(self) -> dict[int, Fraction]:
        """The chance of each number of tricks over the whole mix, the most first."""
        chances: dict[int, Fraction] = {}
        for line in self.mix:
            for tricks, chance in line.answer.distribution.items():
                chances[tricks] = chances.get(tricks, 0) + line.weight * chance
        return dict(sorted(chances.items(), reverse=True))

    @cached_property
    def greedy(self) -> ScoredLine:
        """The line for the most tricks on average."""
        proof = self.outcome.average
        tricks = self.outcome.stakes.replayed(proof.results)
        known = (line for line in self.lines if line.tricks == tricks)
        return next(known, ScoredLine("", Fraction(), tricks, Answer(self.teacher, proof)))

    def net(self, rival: Tricks) -> Fraction:
        """What the mix wins from a line."""
        net = self.outcome.stakes.net
        return sum((line.weight * net(line.tricks, rival) for line in self.mix), Fraction())

    @cached_property
    def against_best(self) -> Fraction:
        """What the mix nets against its best reply when both tables meet best defence."""
        analysis, outcome = self.teacher.analysis, self.outcome
        if analysis.conditions.defence == "best":
            return self.value
        defended = self.teacher.sound
        stakes, replay = Stakes(defended.layouts, outcome.stakes.contract), defended.replay
        challenge = stakes.challenge(
            (stakes.replayed(replay.results(line.answer.proof.planned.line)), line.weight)
            for line in self.mix
        )
        reply = defended.exhaustive.best(challenge.scale, analysis.clock, challenge.par)
        return -challenge.net(reply.bound)

    def worth(self, net: Fraction) -> str:
        """A net score, as a share of deals at matchpoints and a deal's IMPs otherwise."""
        if self.kind == "matchpoints":
            return percent(net)
        places = 2
        while net and not float(decimal(net, places)):
            places += 1
        return f"{decimal(net, places)} IMPs a deal"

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


def _name(place: int) -> str:
    return chr(ord("A") + place) if place < 26 else str(place + 1)
