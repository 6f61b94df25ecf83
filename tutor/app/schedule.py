"""When a missed problem comes back. It is worked out from the problem's history, by FSRS."""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from typing import Final

from fsrs import Card as Memory
from fsrs import Rating, Scheduler

_SOON: Final = (timedelta(minutes=10),)
# With no fuzz, the same history gives the same day on every device.
_SCHEDULER: Final = Scheduler(learning_steps=_SOON, relearning_steps=_SOON, enable_fuzzing=False)
_RATINGS: Final = {"solved": Rating.Good, "missed": Rating.Again}
_MILLISECONDS: Final = 1000


def due_at(history: Sequence[tuple[float, str]]) -> float:
    """Times are in milliseconds since 1970. To be `listed` makes a problem due at once."""
    memory, due = Memory(card_id=0), 0.0
    for at, result in sorted(history):
        due = at
        if result in _RATINGS:
            when = datetime.fromtimestamp(at / _MILLISECONDS, UTC)
            memory, _ = _SCHEDULER.review_card(memory, _RATINGS[result], when)
            due = memory.due.timestamp() * _MILLISECONDS
    return due
