"""One person's hands, out of any number of boards."""

from collections.abc import Sequence
from typing import Final
from unicodedata import normalize

from tutor.model.errors import InputError
from tutor.model.text.mentions import Mention, Mentioning
from tutor.model.text.messages import printable, quoted
from tutor.model.text.prose import listed
from tutor.reading.deals.board import Board, Damaged

_MOST_NAMED: Final = 40


def declarer_name(board: Board) -> str:
    return board.players.get(board.declarer or "", "")


def declared_by(boards: Sequence[Board | Damaged], name: str) -> list[Board | Damaged]:
    """Case does not matter, and part of a name will do if it fits one player.

    A board that could not be read stays, since it may have been one of them.
    """
    read = [board for board in boards if isinstance(board, Board)]
    names = {_plain(each): each for board in read for each in board.players.values()}
    leave_out = Mentioning("leave out ", Mention("player"))
    if not names:
        raise InputError(Mentioning("the boards name no players; ", leave_out))
    wanted = _plain(name)
    fitting = [wanted] if wanted in names else [each for each in names if wanted and wanted in each]
    fitting = fitting or [each for each in names if _fits_by_plain_letters(wanted, each)]
    if len(fitting) > 1:
        choices = _some([names[each] for each in fitting])
        raise InputError(f"{quoted(name)} fits several players; choose {choices}")
    if not fitting:
        raise InputError(f"no player is called {quoted(name)}; choose {_some([*names.values()])}")
    if not any(_plain(declarer_name(board)) == fitting[0] for board in read):
        declarers = [*filter(None, dict.fromkeys(map(declarer_name, read)))]
        advice = f"choose {_some(declarers)}" if declarers else leave_out
        cause = f"{printable(names[fitting[0]])} declared none of the boards; "
        raise InputError(Mentioning(cause, advice))
    return [b for b in boards if isinstance(b, Damaged) or _plain(declarer_name(b)) == fitting[0]]


def _fits_by_plain_letters(part: str, name: str) -> bool:
    """An accented letter fits any, since it may have been typed plain or saved in another code."""
    for start in range(len(name) - len(part) + 1):
        pairs = [(a, b) for a, b in zip(part, name[start:], strict=False) if (a + b).isascii()]
        if 2 * len(pairs) > len(part) and all(a == b for a, b in pairs):
            return True
    return False


def _plain(name: str) -> str:
    return " ".join(normalize("NFC", name).casefold().split())


def _some(names: Sequence[str]) -> str:
    shown = [*map(printable, sorted(names, key=str.casefold)[:_MOST_NAMED])]
    more = [f"one of {len(names) - len(shown)} more"] * (len(names) > len(shown))
    return listed([*shown, *more], "or")
