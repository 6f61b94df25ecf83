"""The parts of an answer that were left unfinished, so that none is dropped in silence."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Final, Literal, TypeVar

from tutor.engine import Clock, TimeUp
from tutor.model.text.prose import Section

T = TypeVar("T")
Extra = Literal[
    "reason",
    "names",
    "ties",
    "practical",
    "extra_chances",
    "false_cards",
    "fewest_entries",
    "asides",
    "book",
    "sound_line",
]
_NAMES: Final[dict[Extra, str]] = {
    "reason": "the reason and the rivals",
    "names": "the names of the plays",
    "ties": "other plays that are as good",
    "practical": "the practical line",
    "extra_chances": "extra chances",
    "false_cards": "the defenders' side",
    "fewest_entries": "ways to save an entry",
    "asides": "what the conditions change",
    "book": "the comparison with the book",
    "sound_line": "the comparison with the sound line",
}


class Unfinished:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._parts: set[Extra] = set()

    @property
    def parts(self) -> list[Extra]:
        return [part for part in _NAMES if part in self._parts]

    def add(self, part: Extra) -> None:
        self._parts.add(part)

    def in_time(self, part: Extra, work: Callable[[], T]) -> T | None:
        """What the work comes to, or None if time runs out before it is done."""
        if not self._clock.is_up:
            with suppress(TimeUp), self._clock.strictly():
                found = work()
                if not self._clock.is_up:
                    return found
        self.add(part)
        return None

    def sections(self) -> Iterator[Section]:
        if names := [_NAMES[part] for part in self.parts]:
            why = "when time ran out" if self._clock.is_up else "because the search is long"
            yield Section("cut-short", "", (f"Cut short {why}: {'; '.join(names)}.",))
