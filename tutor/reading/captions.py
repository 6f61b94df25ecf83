"""What a teacher adds to a problem: its title, notes and suit."""

from collections.abc import Mapping
from typing import Final, NamedTuple

from tutor.reading.values import is_blank, read_choice

_SUITS: Final = {"S": "♠♤", "H": "♥♡", "D": "♦♢", "C": "♣♧"}
_SPELLINGS: Final = {
    spelling: suit
    for suit, name in zip(_SUITS, ("spade", "heart", "diamond", "club"), strict=True)
    for spelling in (name[0], name, f"{name}s", *_SUITS[suit])
}
_TITLES: Final = ("title", "name")
_NOTES: Final = ("note", "notes", "comment", "comments")
_ANSWER_NOTES: Final = ("answer_note", "answer_notes", "answer")
WORD_COLUMNS: Final = (*_TITLES, *_NOTES, *_ANSWER_NOTES)


class Captions(NamedTuple):
    """`note` stands with the question. `suit` is a letter, or empty if none was chosen."""

    title: str = ""
    note: str = ""
    answer_note: str = ""
    suit: str = ""


def read_suit(value: object) -> str:
    return "" if is_blank(value) else read_choice("suit", value, _SPELLINGS, "write S, H, D or C")


def read_captions(cells: Mapping[str, object]) -> Captions:
    """With no `suit`, a symbol among the cards names it."""

    def joined(columns: tuple[str, ...], joint: str) -> str:
        return joint.join(dict.fromkeys(str(cells[each]) for each in columns if each in cells))

    cards = f"{cells.get('north')}{cells.get('south')}"
    marked = next((_SPELLINGS[char] for char in cards if char in "".join(_SUITS.values())), "")
    return Captions(
        joined(_TITLES, ": "),
        joined(_NOTES, "\n"),
        joined(_ANSWER_NOTES, "\n"),
        read_suit(cells.get("suit")) or marked,
    )
