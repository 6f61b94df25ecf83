"""The duplicate scoring table and the IMP scale."""

from bisect import bisect_right
from typing import Final

from tutor.model.question import Contract

_BOOK: Final = 6  # the tricks that a contract's level is counted from
_ALL_TRICKS: Final = 13
_GAME: Final = 100
_TIMES: Final = {"": 1, "X": 2, "XX": 4}
# The least difference in points that is worth 1, 2, ... 24 IMPs.
_IMP_STEPS: Final = (
    *(20, 50, 90, 130, 170, 220, 270, 320, 370, 430, 500, 600),
    *(750, 900, 1100, 1300, 1500, 1750, 2000, 2250, 2500, 3000, 3500, 4000),
)


def imps(difference: int) -> int:
    """What a difference in points is worth, with its sign."""
    won = bisect_right(_IMP_STEPS, abs(difference))
    return won if difference > 0 else -won


def overtricks(contract: Contract, in_suit: int) -> int:
    """Negative if the contract fails. No deal has more than thirteen tricks."""
    return min(in_suit - contract.needs, _ALL_TRICKS - _BOOK - contract.level)


def points(contract: Contract, over: int) -> int:
    """Declarer's score with so many overtricks, or undertricks if negative."""
    return _made(contract, over) if over >= 0 else -_penalty(contract, -over)


def swing(contract: Contract | None, ours: int, theirs: int) -> int:
    """What so many tricks in the suit win from so many: IMPs, or with no contract a matchpoint."""
    if contract is None:
        return (ours > theirs) - (ours < theirs)
    one, other = (points(contract, overtricks(contract, tricks)) for tricks in (ours, theirs))
    return imps(one - other)


def _made(contract: Contract, over: int) -> int:
    vulnerable, times = contract.vulnerable, _TIMES[contract.doubled]
    each = 20 if contract.strain in ("C", "D") else 30
    bid = (each * contract.level + 10 * (contract.strain == "NT")) * times
    bonus = (500 if vulnerable else 300) if bid >= _GAME else 50
    bonus += {6: (500, 750), 7: (1000, 1500)}.get(contract.level, (0, 0))[vulnerable]
    if contract.doubled:
        bonus += 25 * times
        each = (100 if vulnerable else 50) * times
    return bid + bonus + each * over


def _penalty(contract: Contract, down: int) -> int:
    if not contract.doubled:
        return down * (100 if contract.vulnerable else 50)
    first = (200, 300, 300) if contract.vulnerable else (100, 200, 200)
    doubled = sum(first[:down]) + 300 * max(down - len(first), 0)
    return doubled * _TIMES[contract.doubled] // 2
