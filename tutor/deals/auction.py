"""The contract and the declarer, from the calls."""

import re
from typing import Final

from tutor.deals.board import Direction, seat_after
from tutor.reading.contracts import Bid, bid_named

_CALL: Final = re.compile(r"[1-7](?:NT?|[CDHS])|AP|PASS|P|XX|X|RDBL|R|DBL|D")
_MOST_CALLS: Final = 319  # the longest legal auction
_PASSES: Final = {"P": 1, "PASS": 1, "AP": 3}


def final_contract(dealer: Direction, auction: str) -> tuple[Direction, Bid] | None:
    """Declarer and contract, unless the deal was passed out or the auction is unfinished.

    Calls may be run together, as in `1Sp2Sppp`. Alert marks and note numbers are passed over.
    """
    contract: Bid | None = None
    declarer, passes = dealer, 0
    first_to_bid: dict[tuple[int, str], Direction] = {}
    for turn, match in zip(range(_MOST_CALLS), _CALL.finditer(auction.upper()), strict=False):
        call = match[0]
        passes = passes + _PASSES[call] if call in _PASSES else 0
        if contract and passes >= 3:
            return declarer, contract
        if call[0].isdigit() and (contract := bid_named(call)):
            side = turn % 2
            declarer = first_to_bid.setdefault((side, contract.strain), seat_after(dealer, turn))
        elif contract and not passes:
            contract = contract._replace(doubled="XX" if call in ("XX", "R", "RDBL") else "X")
    return None
