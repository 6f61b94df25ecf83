"""Boards from a file or a link. The format is told by the contents, not by the name."""

from collections.abc import Iterator
from os import PathLike
from os.path import exists
from typing import Final

from tutor.deals.bbo import NO_CARDS, is_link, looks_like_lin, read_lin, read_links
from tutor.deals.board import Board, Damaged
from tutor.deals.pbn import looks_like_pbn, read_pbn
from tutor.model.errors import InputError
from tutor.model.prose import listed
from tutor.system.files import file_name, open_text

MOST_MEGABYTES: Final = 50
_MOST_NAMED: Final = 12  # board numbers in a message


def read_boards(source: str | PathLike[str]) -> list[Board | Damaged]:
    """The boards of a file, of standard input for `-`, or of a pasted link or LIN record."""
    if (
        isinstance(source, str)
        and (is_link(source) or looks_like_lin(source))
        and not exists(source)
    ):
        name, text = "the pasted text", source
    else:
        name = file_name(source)
        with open_text(source, megabytes=MOST_MEGABYTES, wanted="PBN or LIN") as file:
            text = file.read()
    boards = list(boards_in(text))
    if not boards:
        raise InputError(f"{name} has no deals; give a PBN file, a LIN file or a hand-viewer link")
    if boards == [Damaged(1, NO_CARDS)]:
        raise InputError(NO_CARDS)
    return boards


def boards_in(text: str) -> Iterator[Board | Damaged]:
    """The boards in text of any of the three kinds."""
    if looks_like_pbn(text):
        return read_pbn(text)
    # LIN chat quotes links, and a link may hold LIN, so it is the part before any `?` that tells.
    if any(looks_like_lin(line.partition("?")[0]) for line in text.splitlines()):
        return read_lin(text)
    return read_links(text) if is_link(text) else read_lin(text)


def boards_numbered(boards: list[Board | Damaged], number: int) -> list[Board | Damaged]:
    """Every table's record of one board."""
    if found := [board for board in boards if board.number == number]:
        return found
    numbers = sorted({board.number for board in boards})
    if len(numbers) > _MOST_NAMED:
        there = f"the numbers run from {numbers[0]} to {numbers[-1]}, and --list shows them"
    else:
        there = f"choose {listed([*map(str, numbers)], 'or')}"
    raise InputError(f"there is no board {number}; {there}")
