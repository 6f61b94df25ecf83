"""The data behind Play it, for any of the three games. The script only walks it.

A drill is a graph of turns and endings. A card of an open hand goes by its *slot*, its place
among the cards that the hand still holds, so equal cards can share all that follows them.
"""

import json
from collections.abc import Sequence
from functools import partial
from typing import Final, NamedTuple

from jinja2.utils import htmlsafe_json_dumps
from markupsafe import Markup

from tactics.cards import Cards
from tutor.model.question import Seats
from tutor.pages.card_faces import card_texts

FORMAT: Final = 1
MOST_BYTES: Final = 2_000_000
FACE_DOWN: Final = "?"  # in place of a card
_compact = partial(json.dumps, ensure_ascii=False, separators=(",", ":"))

# ("play", seat, slot), ("show", seat, card), ("hold", seat, cards), ("trick", its result),
# ("say", seat, a sentence about his card) or ("draw", seat), with which the stock is gone
TableEvent = tuple[object, ...]


class TooLarge(Exception):
    """The data would pass `MOST_BYTES`."""


class NoChoice(Exception):
    """The student would have no card to play."""


class Seat(NamedTuple):
    """`place` is a point of the compass. A hand that the student cannot see has no `cards`."""

    name: str
    place: str
    cards: tuple[str, ...] | None


def seated(names: Seats, **hands: Cards | None) -> tuple[Seat, ...]:
    """A suit's hands by their places, in the order given."""
    return tuple(
        Seat(getattr(names, place), place, None if held is None else card_texts(held))
        for place, held in hands.items()
    )


class Stock(NamedTuple):
    """What lies beside the table: the `label` names the trumps, and `cards` are yet to be drawn."""

    label: str
    cards: tuple[str, ...]


class Continuation(NamedTuple):
    """What happens up to the next turn or the ending, whose number is `node`."""

    events: tuple[TableEvent, ...]
    node: int


class CardChoice(NamedTuple):
    """Equal cards. The opponents take the `branches` in rotation, one for each replay.

    A hand that is out of the suit has no `slots`: its choice is the `face` of a ruff or a discard.
    """

    seat: int
    slots: tuple[int, ...]
    right: bool
    branches: tuple[Continuation, ...]
    remark: str = ""
    face: str = ""


class Drill:
    """Numbers each distinct turn, ending and sentence once.

    One that `is_hopeless` is lost alike however it is played, so it earns no praise and no mark.
    """

    def __init__(self, seats: Sequence[Seat], stock: Stock | None = None) -> None:
        self._seats, self._stock = seats, stock
        self.is_hopeless = False
        self._bytes = 0
        self._nodes: dict[str, int] = {}
        self._texts: dict[str, int] = {}

    def turn(self, prompt: str, choices: Sequence[CardChoice]) -> int:
        """The first right choice is the hint."""
        listed = [each._asdict() | {"remark": self._text(each.remark)} for each in choices]
        for choice in listed:
            if not choice["face"]:
                del choice["face"]
        return self._node({"prompt": self._text(prompt), "choices": listed})

    def ending(self, *sentences: str) -> int:
        return self._node({"ending": [self._text(each) for each in sentences if each]})

    def message(self, start: Continuation, *restarts: Continuation) -> dict[str, object]:
        """If an opponent is first to play, the `restarts` vary his card from replay to replay."""
        drill: dict[str, object] = {
            "format": FORMAT,
            "seats": [seat._asdict() for seat in self._seats],
            "start": start,
            "restarts": restarts,
            "nodes": [json.loads(node) for node in self._nodes],
            "texts": list(self._texts),
        }
        if self._stock:
            drill["stock"] = self._stock._asdict()
        if self.is_hopeless:
            drill["isHopeless"] = True
        return drill

    def data(self, start: Continuation, *restarts: Continuation) -> Markup:
        """The same, as JSON that is safe inside a script element."""
        made = htmlsafe_json_dumps(self.message(start, *restarts), _compact)
        if len(made.encode()) > MOST_BYTES:
            raise TooLarge
        return made

    def _node(self, node: object) -> int:
        return self._number(_compact(node), self._nodes)

    def _text(self, text: str) -> int:
        return self._number(text, self._texts)

    def _number(self, entry: str, numbers: dict[str, int]) -> int:
        if entry not in numbers:
            numbers[entry] = len(numbers)
            self._bytes += len(entry)
            if self._bytes > MOST_BYTES:
                raise TooLarge
        return numbers[entry]
