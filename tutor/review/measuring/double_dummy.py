"""The double-dummy solver, DDS, as the library endplay ships it. Nothing else knows of either."""

import struct
from functools import cache, lru_cache
from importlib.machinery import PathFinder
from importlib.util import find_spec, module_from_spec
from types import ModuleType
from typing import Final

from tactics.cards import SUIT
from tutor.reading.deals import SEATS, SUIT_NAMES, TableCard
from tutor.review.measuring.open_table import OpenTable

_STRAINS: Final = (*SUIT_NAMES, None)
_DEAL: Final = struct.Struct("8i16I")  # the strain, the leader, the trick's suits and ranks, hands
_MOST: Final = -1  # as a target
_ALL_THAT_REACH_IT, _ALL_CARDS = 2, 3


@cache
def _library() -> ModuleType | None:
    """Only endplay's private binding is loaded, and so pyproject.toml caps its version.

    Its public `solve_board` brings numpy and matplotlib, at 0.6 s and 75 MB in every process; takes
    half as long again over each of a table's many small endings; and cannot limit the threads.
    """
    package = find_spec("endplay")
    spec = package and PathFinder.find_spec("endplay._dds", package.submodule_search_locations)
    if not (spec and spec.loader):
        return None
    binding = module_from_spec(spec)
    try:
        spec.loader.exec_module(binding)
    except (ImportError, OSError, RuntimeError):  # it was built for another machine
        return None
    binding.SetMaxThreads(1)  # tables are shared out among processes
    return binding


def has_solver() -> bool:
    return _library() is not None


def tricks_after(table: OpenTable) -> dict[TableCard, int]:
    """All the tricks that declarer ends with, after each card that he or dummy may play now."""
    return {card: table.won + tricks for card, tricks in _solved(table, _MOST, _ALL_CARDS)}


def cards_that_make(table: OpenTable, target: int) -> list[TableCard]:
    """Those of declarer's or dummy's that still lead to so many tricks in all."""
    if not 0 < (wanted := target - table.won) <= table.tricks_left:
        return table.legal * (wanted <= 0)
    return [card for card, tricks in _solved(table, wanted, _ALL_THAT_REACH_IT) if tricks >= wanted]


def best_cards(table: OpenTable) -> list[TableCard]:
    """Those that take the most tricks for the side that is to play."""
    if len(legal := table.legal) == 1:
        return legal
    return [card for card, _ in _solved(table, _MOST, _ALL_THAT_REACH_IT)] or legal


@lru_cache(maxsize=1 << 13)
def _solved(table: OpenTable, target: int, which: int) -> tuple[tuple[TableCard, int], ...]:
    """Cards, each with the further tricks of the side that plays it."""
    dds, trick = _library(), table.trick
    assert dds
    blanks = [0] * (len(SEATS) - 1 - len(trick))
    deal = _DEAL.pack(
        _STRAINS.index(table.trumps),
        SEATS.index(trick[0].seat if trick else table.seat),
        *(_STRAINS.index(card.suit) for card in trick),
        *blanks,
        *(card.rank for card in trick),
        *blanks,
        *table.holdings,
    )
    found = dds.futureTricks()
    dds.SolveBoard(dds.deal.from_buffer_copy(deal), target, which, 1, found, 0)
    rows = zip(found.suit[: found.cards], found.rank, found.equals, found.score, strict=False)
    return tuple(
        (TableCard(table.seat, "SHDC"[suit], rank), tricks)
        for suit, top, equals, tricks in rows
        for rank in ([r for r in SUIT if r == top or equals >> r & 1] if equals else [top])
    )
