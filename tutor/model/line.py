"""A complete line: what declarer plays, round by round, to every legal card."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from tactics.cards import Card, Cards, Hand
from tactics.plays import Tactic, Variation


class Reply(NamedTuple):
    """Third hand's card against some of second hand's, and the next round after fourth's.

    A defender's card goes by its run's top card, and showing out is NO_CARD.
    """

    second: Cards
    third: Card
    tactic: Tactic
    variation: Variation | None
    then: tuple[tuple[Cards, "Round | None"], ...]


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
        for cards, following in self.reply(second).then:
            if fourth in cards:
                return following
        raise BrokenLine("a card from fourth hand has no answer")


class BrokenLine(Exception):
    """A line that cannot be played as it stands."""


Branch = tuple[Card, Card, Tactic, Variation | None, Iterable[tuple[Card, Round | None]]]


class Rounds:
    """Makes each distinct round once, so that branches played alike merge."""

    def __init__(self) -> None:
        self._made: dict[object, Round] = {}

    def make(self, hand: Hand, lead: Card, branches: Iterable[Branch]) -> Round:
        """A branch is second hand's card, third hand's, the tactic and the sequels."""
        alike: dict[
            tuple[Card, Tactic, Variation | None, tuple[tuple[Cards, Round | None], ...]], Cards
        ] = {}
        for second, third, tactic, variation, sequels in branches:
            fourths: dict[Round | None, Cards] = {}
            for fourth, following in sequels:
                fourths[following] = (*fourths.get(following, ()), fourth)
            key = (
                third,
                tactic,
                variation,
                tuple([(cards, then) for then, cards in fourths.items()]),
            )
            alike[key] = (*alike.get(key, ()), second)
        whole = hand, lead, tuple([Reply(seconds, *key) for key, seconds in alike.items()])
        if (made := self._made.get(whole)) is None:
            made = self._made[whole] = Round(*whole)
        return made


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
