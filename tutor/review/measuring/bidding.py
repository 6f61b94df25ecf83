"""What a defender's calls plainly show.

Files do not say what a call meant, though declarer could have asked. So each call has its natural
readings, the most telling first, and it shows the first that is true of the hand. If none is, it
was a convention, and shows nothing.
"""

from collections.abc import Iterator, Sequence
from typing import Final, NamedTuple

from tutor.model.question import points
from tutor.reading.deals import SUIT_NAMES, Board, Call, Direction, seat_after

POINTS: Final = "points"
_ALL: Final = 40
_STRAINS: Final = "CDHSN"


class Range(NamedTuple):
    """`of` is a suit, for its length as dealt, or else `POINTS`."""

    of: str
    least: int = 0
    most: int = _ALL


_Reading = list[Range]
_BALANCED: Final = [Range(suit, 2, 5) for suit in SUIT_NAMES]


def shown(board: Board, seat: Direction) -> dict[str, Range]:
    """For each suit, and for `POINTS`."""
    hand = {suit: len(board.held(seat, suit)) for suit in SUIT_NAMES}
    hand[POINTS] = sum(map(points, board.hands[seat]))
    known = {of: Range(of) for of in hand}
    for readings in _readings(board.auction, seat):
        true = (each for each in readings if all(low <= hand[of] <= high for of, low, high in each))
        for of, least, most in next(true, ()):
            known[of] = Range(of, max(least, known[of].least), min(most, known[of].most))
    return known


def _readings(auction: Sequence[Call], seat: Direction) -> Iterator[list[_Reading]]:
    side = seat, seat_after(seat, 2)
    for place, call in enumerate(auction):
        bids = [each for each in auction[:place] if each.name[0].isdigit()]
        is_first = all(each.name == "P" for each in auction[:place] if each.seat in side)
        if call.seat != seat or call.name == "XX":
            continue
        if call.name == "P":
            if not bids:
                yield [[Range(POINTS, most=11)]]
            if is_first and all(bid.name < "2" for bid in bids):
                yield from ([[Range(suit, most=6)]] for suit in SUIT_NAMES)
                yield [[Range(POINTS, most=15)]]
        elif call.name == "X":
            if is_first:
                yield from _first_double(bids)
        elif call.name.endswith("NT"):
            if is_first:
                strengths = (15, 18), (12, 14), (19, 22), (10, 12)
                yield [[Range(POINTS, *each), *_BALANCED] for each in strengths]
        else:
            yield from _suit_bid(call, bids, is_first)


def _first_double(bids: Sequence[Call]) -> Iterator[list[_Reading]]:
    theirs = bids[-1].name[1:]
    if theirs in SUIT_NAMES:
        unbid = [suit for suit in SUIT_NAMES if all(bid.name[1:] != suit for bid in bids)]
        takeout = [Range(theirs, most=2), *(Range(suit, 3) for suit in unbid)]
        yield [[Range(POINTS, 10), *takeout], [Range(POINTS, 10)], [Range(theirs, 4)]]


def _suit_bid(call: Call, bids: Sequence[Call], is_first: bool) -> Iterator[list[_Reading]]:
    level, suit = int(call.name[0]), call.name[1]
    bidders = {bid.seat for bid in bids if bid.name[1:] == suit}
    is_jump = _height(call) - (_height(bids[-1]) if bids else -1) > len(_STRAINS)
    if seat_after(call.seat, 2) in bidders:
        lengths = [3]
    elif call.seat in bidders or (is_first and is_jump):
        lengths = [7, 6, 5] if level > 2 and is_first else [6, 5]
    elif not bids:
        lengths = [5, 4] if suit in "SH" else [3]
    else:
        lengths = [5, 4] if is_first or level > 1 else [4]
    yield [[Range(suit, length)] for length in lengths]
    if is_first and is_jump:
        yield [[Range(POINTS, 3, 11)]]
    elif is_first:
        yield [[Range(POINTS, least)] for least in ((8, 6) if bids else (11, 9))]
    elif not bidders:
        yield [[Range(POINTS, 5)]]


def _height(bid: Call) -> int:
    return len(_STRAINS) * (int(bid.name[0]) - 1) + _STRAINS.index(bid.name[1])
