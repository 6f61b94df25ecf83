"""A board as a file records it: four hands, and how it was bid."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Final

from tactics.cards import SUIT, Cards, letter
from tutor.model.errors import InputError
from tutor.model.messages import quoted
from tutor.model.prose import listed
from tutor.model.question import Bid
from tutor.reading.contracts import bid_named
from tutor.reading.holdings import card_name, card_named

Direction = str  # N, E, S or W
FullHand = tuple[Cards, ...]  # spades, hearts, diamonds, clubs

SEATS: Final[tuple[Direction, ...]] = ("N", "E", "S", "W")  # clockwise
SEAT_NAMES: Final = dict(zip(SEATS, ("North", "East", "South", "West"), strict=True))
SUIT_NAMES: Final = {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs"}
_HAND_SIZE: Final = 13
_CALL: Final = re.compile(r"[1-7](?:NT?|[CDHS])|AP|PASS|P|XX|X|RDBL|R|DBL|D")
_MOST_CALLS: Final = 319  # the longest legal auction
_PASSES: Final = {"P": 1, "PASS": 1, "AP": 3}


def seat_after(seat: Direction, steps: int = 1) -> Direction:
    """One step is the left-hand opponent, two is partner."""
    return SEATS[(SEATS.index(seat) + steps) % len(SEATS)]


@dataclass(frozen=True)
class Board:
    """`hands` has all four seats, or one partnership's if the file shows no more."""

    number: int
    hands: Mapping[Direction, FullHand]
    declarer: Direction | None = None
    contract: Bid | None = None
    vulnerable: frozenset[Direction] | None = None  # None if the file does not say


@dataclass(frozen=True)
class Damaged:
    """A board that could not be read."""

    number: int
    reason: str

    def __str__(self) -> str:
        return f"board {self.number}: {self.reason}"


def hand_text(hand: FullHand) -> str:
    """`AK2.Q54.T98.7632`."""
    return ".".join("".join(map(letter, suit)) for suit in hand)


def read_hand(seat: Direction, suits: Sequence[str]) -> FullHand:
    """A hand from the text of its four suits."""
    hand = []
    for name, text in zip(SUIT_NAMES.values(), suits, strict=True):
        if len(text) > 2 * _HAND_SIZE:
            raise InputError(f"{SEAT_NAMES[seat]} has more {name} than there are")
        held = []
        for word in text.strip("-").replace("10", "T"):
            card = card_named(word)
            if card is None:
                raise InputError(f"{quoted(word)} in {SEAT_NAMES[seat]}'s {name} is not a card")
            held.append(card)
        hand.append(tuple(sorted(held, reverse=True)))
    return tuple(hand)


def read_board(
    number: int,
    hands: Callable[[], Mapping[Direction, FullHand]],
    played: tuple[Direction | None, Bid | None] | None,
    vulnerable: str | None,
) -> Board | Damaged:
    """Damaged if `hands` cannot read the cards, or they are no deal. `vulnerable` is as `NS`."""
    try:
        deal = _complete_deal(hands())
    except InputError as error:
        return Damaged(number, str(error))
    declarer, contract = played or (None, None)
    sides = None if vulnerable is None else frozenset(vulnerable)
    return Board(number, deal, declarer, contract, sides)


def _complete_deal(written: Mapping[Direction, FullHand]) -> dict[Direction, FullHand]:
    """The hands, checked, with a missing fourth hand filled in from the other three."""
    hands = {seat: written[seat] for seat in SEATS if any(written.get(seat, ()))}
    for seat, hand in hands.items():
        if (size := sum(map(len, hand))) != _HAND_SIZE:
            raise InputError(f"{SEAT_NAMES[seat]}'s hand should have 13 cards, not {size}")
    undealt = tuple(_undealt(hands, suit, name) for suit, name in enumerate(SUIT_NAMES.values()))
    if len(hands) >= len(SEATS) - 1:
        return {seat: hands.get(seat, undealt) for seat in SEATS}
    if not any(seat_after(seat, 2) in hands for seat in hands):
        raise InputError("the deal does not show both hands of either side")
    return hands


def _undealt(hands: Mapping[Direction, FullHand], suit: int, name: str) -> Cards:
    dealt = [card for hand in hands.values() for card in hand[suit]]
    if len(set(dealt)) < len(dealt):
        card = max(dealt, key=dealt.count)
        holders = [SEAT_NAMES[seat] for seat, hand in hands.items() if card in hand[suit]]
        raise InputError(f"{card_name(card)} of {name} is dealt twice, to {listed(holders)}")
    return tuple(card for card in SUIT if card not in dealt)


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
