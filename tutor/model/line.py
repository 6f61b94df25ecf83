"""A line of play, in its three forms: what is said, what is played, and what it takes."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from tactics.cards import NORTH, Card, Cards, Hand
from tactics.plays import Tactic, Variation
from tactics.position import Entries
from tutor.model.errors import Contradiction
from tutor.model.layouts import Results, Target
from tutor.model.rules import Plan

Sequels = tuple[tuple[Cards, "Round | None"], ...]  # the next round, by fourth hand's card


class Reply(NamedTuple):
    """Third hand's card against some of second hand's, and the next round after fourth's.

    A defender's card goes by its run's top card, and showing out is NO_CARD.
    """

    second: Cards
    third: Card
    tactic: Tactic
    variation: Variation | None
    then: Sequels

    def after(self, fourth: Card) -> "Round | None":
        for cards, following in self.then:
            if fourth in cards:
                return following
        raise BrokenLine("a card from fourth hand has no answer")


@dataclass(frozen=True, eq=False, slots=True)
class Round:
    """One round and all that follows it. None in its place means no more tricks."""

    hand: Hand
    lead: Card
    replies: tuple[Reply, ...]

    def reply(self, second: Card) -> Reply:
        for reply in self.replies:
            if second in reply.second:
                return reply
        raise BrokenLine("a card from second hand has no answer")

    def after(self, second: Card, fourth: Card) -> "Round | None":
        return self.reply(second).after(fourth)


@dataclass(frozen=True, eq=False)
class Line:
    """`rules` are for people, `first_round` answers every legal card, and `results` compare it.

    `need` is the target that the rules are written for. It is None when they play for every
    trick, which they also do when the target is certain from the start.
    """

    rules: Plan | None
    need: Target
    first_round: Round | None
    results: Results
    by_tactics: bool = True


@dataclass(frozen=True, eq=False)
class Proof:
    """A line for a goal, and how it stands. No line passes `bound`.

    `exhaustive` is None if time ran out first. If it is above `value`, the tactics fall short,
    and `better` has a line that reaches it.
    """

    target: Target
    line: Line
    value: Fraction
    bound: Fraction
    exhaustive: Fraction | None
    better: "Proof | None" = None

    @property
    def proven(self) -> bool:
        return self.exhaustive == self.value

    @property
    def is_routine(self) -> bool:
        """Whether the top cards alone are certain to make the target."""
        return self.target is not None and self.line.need is None and self.value == 1


class Needs(NamedTuple):
    """Outside entries that a line uses."""

    north: int
    south: int

    @classmethod
    def most(cls, several: Iterable["Needs"]) -> "Needs":
        """Enough for any one of these."""
        return cls(*map(max, zip(*several, strict=True)))

    def and_one(self, hand: Hand) -> "Needs":
        return Needs(self.north + (hand == NORTH), self.south + (hand != NORTH))

    def exceeds(self, entries: Entries) -> bool:
        return any(has is not None and need > has for need, has in zip(self, entries, strict=True))


class BrokenLine(Contradiction):
    """A line that cannot be played as it stands."""


def rounds_of(start: Round) -> list[Round]:
    """Every round of a line, earlier rounds first."""
    found = {start: None}
    queue = [start]
    for current in queue:
        for reply in current.replies:
            for _, following in reply.then:
                if following is not None and following not in found:
                    found[following] = None
                    queue.append(following)
    return queue
