"""What the page asks, and what it is told while it waits."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from time import monotonic
from typing import Final

from tutor.api.report import settings
from tutor.engine import Clock, Settings
from tutor.model.errors import InputError
from tutor.model.text.messages import describe

Message = Mapping[str, object]  # a JSON object

PATIENCE: Final = 1.0  # seconds that a search runs before the first sketch
_SKETCH_SHARE: Final = 4  # a sketch gets a quarter of the time gone; the next is at four times it


class Misfilled(InputError):
    """Bad input, and the fields of the form at which to show it."""

    def __init__(self, error: InputError, *fields: str) -> None:
        super().__init__(describe(error))
        self.fields = fields


@dataclass(frozen=True)
class Listener:
    """The page that waits for one request."""

    send: Callable[[Message], None]

    def tell(self, event: str, **values: object) -> None:
        self.send({"event": event, **values})

    def settings(self, sketch: Callable[[Settings], Message] | None = None) -> Settings:
        """For a search that says what it is doing.

        While a long one runs, `sketch` is now and then given a short time limit of its own, and
        what it returns is sent as the best so far.
        """

        def say(doing: str) -> None:
            self.tell("progress", doing=doing)

        def interlude(seconds: float) -> None:
            if sketch:
                self.tell("so-far", **sketch(settings(seconds, of_record=False)))

        return Settings(_Interludes(interlude), say)


class _Interludes(Clock):
    """It never runs out, but breaks off the search at ever longer intervals."""

    def __init__(self, interlude: Callable[[float], None]) -> None:
        super().__init__()
        self._interlude = interlude
        self._started = monotonic()
        self._due = PATIENCE

    def check(self, steps: int = 1) -> None:
        if (spent := monotonic() - self._started) > self._due:
            self._interlude(spent / _SKETCH_SHARE)
            self._due = (monotonic() - self._started) * _SKETCH_SHARE
