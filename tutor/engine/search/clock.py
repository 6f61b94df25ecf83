"""Limits on a search: the user's, in seconds, and the tutor's own, in steps."""

from time import monotonic


class TimeUp(Exception):
    """The user's time limit has passed."""


class EffortSpent(Exception):
    """A method has used its allowance. Counting steps keeps the answers repeatable."""


class Clock:
    def __init__(self, seconds: float | None = None) -> None:
        self._deadline = None if seconds is None else monotonic() + seconds

    def check(self) -> None:
        if self._deadline is not None and monotonic() > self._deadline:
            raise TimeUp


class TooLong(Exception):
    """An allowance is spent."""


class Allowance(Clock):
    """A limit counted in steps of the search, so that a page comes out the same every time."""

    def __init__(self, steps: int) -> None:
        super().__init__()
        self._steps = steps

    def check(self) -> None:
        self._steps -= 1
        if self._steps < 0:
            raise TooLong
