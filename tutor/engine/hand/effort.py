"""How much a search of a whole hand may spend, and on what."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from tutor.engine.hand.layouts import HandLies, weight
from tutor.engine.search.clock import Clock


class Effort:
    """Counts positions. Once it is spent, a search tries no more cards than it must."""

    def __init__(self, clock: Clock) -> None:
        self.clock, self.steps, self.limit = clock, 0, 0

    def allow(self, steps: int) -> None:
        self.limit = self.steps + steps

    @contextmanager
    def part(self, share: float) -> Iterator[None]:
        """So that the first of several tasks cannot use up what is left."""
        limit = self.limit
        self.limit = min(limit, self.steps + int(share * (limit - self.steps)) + 1)
        try:
            yield
        finally:
            self.limit = limit

    @property
    def is_spent(self) -> bool:
        return self.steps >= self.limit or self.clock.is_up


class Outdone(Exception):
    """An `Audition` is over."""


@dataclass
class Audition:
    """A card followed by habit alone. It is broken off once it has lost too much to be chosen."""

    allowed: int
    lost: HandLies = 0

    def lose(self, lies: HandLies) -> None:
        self.lost |= lies
        if weight(self.lost) >= self.allowed:
            raise Outdone
