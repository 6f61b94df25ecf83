"""Where the words and cards of a decision tree go, in pixels.

A row wraps so that a phone shows the picture at full size. Words are set to a width that is given
here, so nothing collides whatever the reader's font.
"""

from dataclasses import dataclass
from textwrap import wrap
from typing import Final, NamedTuple

DEEDS: Final = ("ruffs", "discards")
INDENT: Final = 18
_PHONE: Final = 324  # the column of text on a screen 360 wide
_LETTER: Final = 7
_CARD: Final = 23
_GAP: Final = 5
_ARROW: Final = 25  # with a gap at each end
_MARK: Final = 18
_AFTER_FORK: Final = 12
_AFTER_NUMBER: Final = 18
_PLAY_HEIGHT: Final = 34
_WORDS_HEIGHT: Final = 24


class Label(NamedTuple):
    """Words that start at `x`, `y` from their row's own point."""

    x: int
    y: int
    text: str

    @property
    def width(self) -> int:
        return len(self.text) * _LETTER

    @property
    def end(self) -> int:
        return self.x + self.width


class TreePlay(NamedTuple):
    """A seat and its card, or its deed. An arrow leads to it if it `follows` something."""

    seat: Label
    card: str
    follows: bool

    @property
    def face(self) -> Label:
        return Label(self.seat.end + _GAP, self.seat.y, self.card)

    @property
    def is_deed(self) -> bool:
        return self.card in DEEDS

    @property
    def end(self) -> int:
        return self.face.end if self.is_deed else self.face.x + _CARD


class TreeRow(NamedTuple):
    """A defender's card in words, declarer's `plays`, or both. A line joins it to `parent`."""

    x: int
    y: int
    parent: tuple[int, int] | None
    case: str = ""
    round: int | None = None
    plays: tuple[tuple[str, str], ...] = ()
    mark: str = ""

    @property
    def _room(self) -> int:
        return _PHONE - self.x - _MARK

    @property
    def case_lines(self) -> list[Label]:
        lines = wrap(self.case, (self._room - _AFTER_FORK) // _LETTER)
        return [Label(_AFTER_FORK, at * _WORDS_HEIGHT, text) for at, text in enumerate(lines)]

    @property
    def placed(self) -> list[TreePlay]:
        """Each play after what comes before it, or on a new line."""
        end, y = next(((line.end, line.y) for line in reversed(self.case_lines)), (0, 0))
        placed = []
        for seat, card in self.plays:
            play = TreePlay(Label(end + _ARROW if end else _AFTER_NUMBER, y, seat), card, bool(end))
            if end and play.end > self._room:
                y += _PLAY_HEIGHT
                play = TreePlay(Label(_AFTER_FORK + _ARROW, y, seat), card, follows=True)
            placed.append(play)
            end = play.end
        return placed

    @property
    def tail(self) -> Label:
        """The mark, after all the rest."""
        if self.plays:
            last = self.placed[-1]
            return Label(last.end + _GAP, last.seat.y, self.mark)
        return Label(self.case_lines[-1].end + _GAP, self.case_lines[-1].y, self.mark)

    @property
    def above(self) -> int:
        """How far the row reaches above its own point."""
        return (_PLAY_HEIGHT if self.plays else _WORDS_HEIGHT) // 2

    @property
    def height(self) -> int:
        return self.tail.y + 2 * self.above


@dataclass(frozen=True)
class Tree:
    rows: tuple[TreeRow, ...]
    width: int = _PHONE

    @property
    def height(self) -> int:
        return sum(row.height for row in self.rows)
