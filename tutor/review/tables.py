"""A file may record a board once for each table that played it. Here it is one board again."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from tutor.reading.deals import Board
from tutor.review.suits import Declarer, choose_declarer


class Dealt(NamedTuple):
    """`board` is the first record that has `declarer` playing it."""

    board: Board
    declarer: Declarer
    other_numbers: tuple[int, ...] = ()  # under which the file has the same cards


def each_board_once(records: Iterable[Board]) -> list[Dealt]:
    """In the file's order. The cards say which records are of one board, since numbers repeat."""
    tables: dict[frozenset[object], list[Board]] = {}
    for record in records:
        tables.setdefault(frozenset(record.hands.items()), []).append(record)
    return [_with_numbers(_as_most_played_it(each), each) for each in tables.values()]


def _with_numbers(dealt: Dealt, tables: Sequence[Board]) -> Dealt:
    others = {table.number for table in tables} - {dealt.board.number}
    return dealt._replace(other_numbers=tuple(sorted(others)))


def _as_most_played_it(tables: Sequence[Board]) -> Dealt:
    """A table that passed the board out, or names no declarer, has no say."""
    played = [table for table in tables if table.declarer in table.hands]
    if not played:
        return Dealt(tables[0], choose_declarer(tables[0]))
    ((seat, times),) = Counter(table.declarer for table in played).most_common(1)
    board = next(table for table in played if table.declarer == seat)
    declarer = choose_declarer(board)
    if times < len(tables):
        declarer = replace(declarer, reason=f"as recorded at {times} of {len(tables)} tables")
    return Dealt(board, declarer)
