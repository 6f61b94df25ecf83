"""The shipped bridge problems at a glance. To check them all takes seconds in a browser."""

from collections.abc import Mapping
from functools import cache
from typing import Any, NamedTuple

from tutor.library.problem import BRIDGE, HANDS_KEY, CombinationProblem, SuitProblem
from tutor.library.stored.entries import read_problem
from tutor.library.stored.reader import problem_tables, shipped_folder, shipped_text
from tutor.reading.either import SUITS_FIELD


class Listing(NamedTuple):
    """What a problem is chosen by. The rest of its `table` is read only when it is wanted."""

    themes: tuple[str, ...]
    reason: str
    level: int
    table: Mapping[str, Any]

    def read(self) -> SuitProblem | CombinationProblem:
        problem = read_problem(self.table)
        assert isinstance(problem, SuitProblem | CombinationProblem)
        return problem


@cache
def listings(several: bool = False) -> tuple[Listing, ...]:
    """Those in one suit, or those in `several`."""
    suits = (each for each in _every() if HANDS_KEY not in each.table)
    return tuple(each for each in suits if (SUITS_FIELD in each.table) == several)


def hand_listings() -> tuple[Listing, ...]:
    return tuple(each for each in _every() if HANDS_KEY in each.table)


@cache
def _every() -> tuple[Listing, ...]:
    files = sorted(shipped_folder().rglob("*.toml"))
    tables = (table for file in files for table in problem_tables(file, shipped_text(file)))
    return tuple(
        Listing(tuple(table.get("themes", ())), table["reason"], table["level"], table)
        for table in tables
        if table.get("game", BRIDGE) == BRIDGE and {"reason", "level"} <= table.keys()
    )
