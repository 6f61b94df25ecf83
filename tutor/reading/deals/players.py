"""One person's hands, out of any number of boards."""

from collections.abc import Sequence
from typing import Final

from tutor.model.errors import InputError
from tutor.model.messages import printable, quoted
from tutor.model.prose import listed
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
    if not names:
        raise InputError("the boards name no players; leave out --player")
    wanted = _plain(name)
    fitting = [wanted] if wanted in names else [each for each in names if wanted and wanted in each]
    if len(fitting) > 1:
        choices = _some([names[each] for each in fitting])
        raise InputError(f"{quoted(name)} fits several players; choose {choices}")
    if not fitting:
        raise InputError(f"no player is called {quoted(name)}; choose {_some([*names.values()])}")
    if not any(_plain(declarer_name(board)) == fitting[0] for board in read):
        declarers = [*filter(None, dict.fromkeys(map(declarer_name, read)))]
        advice = f"choose {_some(declarers)}" if declarers else "leave out --player"
        raise InputError(f"{printable(names[fitting[0]])} declared none of the boards; {advice}")
    return [b for b in boards if isinstance(b, Damaged) or _plain(declarer_name(b)) == fitting[0]]


def _plain(name: str) -> str:
    return " ".join(name.casefold().split())


def _some(names: Sequence[str]) -> str:
    shown = [*map(printable, sorted(names, key=str.casefold)[:_MOST_NAMED])]
    more = [f"one of {len(names) - len(shown)} more"] * (len(names) > len(shown))
    return listed([*shown, *more], "or")
