"""Limits on a search: the user's, in seconds, and the tutor's own, in steps."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from time import monotonic
from typing import Final

GRACE: Final = 0.4  # seconds after the limit in which a line that is nearly found may be finished
_last_moment: ContextVar[float | None] = ContextVar("last_moment", default=None)


class TimeUp(Exception):
    """The user's time limit has passed."""


class EffortSpent(Exception):
    """A method has used its allowance. Counting steps keeps the answers repeatable."""


class Clock:
    def __init__(self, seconds: float | None = None) -> None:
        self._deadline = None if seconds is None else monotonic() + seconds

    @property
    def is_limited(self) -> bool:
        return self._deadline is not None

    @property
    def is_up(self) -> bool:
        return self._deadline is not None and monotonic() > self._deadline

    def share(self, part: float) -> "Clock":
        """For so much of the time that is left."""
        return Clock(None if self._deadline is None else part * (self._deadline - monotonic()))

    def check(self, steps: int = 1) -> None:
        """A step is about as much work as searching one position."""
        if self.is_up:
            raise TimeUp

    @contextmanager
    def strictly(self) -> Iterator[None]:
        """For work that can be given up: once the grace is over, `heed_time` breaks it off."""
        token = _last_moment.set(None if self._deadline is None else self._deadline + GRACE)
        try:
            yield
        finally:
            _last_moment.reset(token)


def heed_time() -> None:
    """The searches call this at every position, where no clock is at hand."""
    if (last := _last_moment.get()) is not None and monotonic() > last:
        raise TimeUp


class TooLong(Exception):
    """An allowance is spent."""


class Allowance(Clock):
    """A limit counted in steps of the search, so that a page comes out the same every time."""

    def __init__(self, steps: int, within: Clock | None = None) -> None:
        """It also ends when the time runs out on a clock that it is `within`."""
        super().__init__()
        self._deadline = within._deadline if within else None
        self._steps = steps

    def check(self, steps: int = 1) -> None:
        super().check()
        self._steps -= steps
        if self._steps < 0:
            raise TooLong
