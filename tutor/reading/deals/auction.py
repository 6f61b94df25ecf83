"""Who declares what, from an auction or from a contract as files write it."""

import re
from collections.abc import Sequence
from itertools import takewhile
from typing import Final, NamedTuple

from tutor.model.question import Bid
from tutor.reading.contracts import bid_named
from tutor.reading.deals.board import SEATS, Call, Direction, seat_after

# A dash by itself, and PBN's ^S, stand for a seat that made no call.
_CALL: Final = re.compile(
    r"[1-7] ?(?:NT?|[CDHS♣♦♥♠])|AP|ALL ?PASS|PASS|P|REDOUBLE|RDBL|XX|R|DOUBLE|DBL|X|D|\^S"
    r"|(?<!\S)-+(?!\S)"
)
_ANNOTATION: Final = re.compile(r"=[0-9]+=|\$[0-9]+")
_MOST_CALLS: Final = 319  # the longest legal auction
_LONGEST: Final = 20_000  # characters of an auction or a play, with their comments
_VULNERABLE: Final = {
    **dict.fromkeys(("none", "love", "-", "o", "0"), ""),
    **dict.fromkeys(("ns", "n-s", "n/s", "n"), "NS"),
    **dict.fromkeys(("ew", "e-w", "e/w", "e"), "EW"),
    **dict.fromkeys(("all", "both", "b"), "NESW"),
}


class Bidding(NamedTuple):
    """As much as is known of how the auction ended."""

    declarer: Direction | None = None
    contract: Bid | None = None
    passed_out: bool = False

    def filled_from(self, other: "Bidding") -> "Bidding":
        if self.passed_out or not any(self):
            return self if self.passed_out else other
        if other.passed_out and not self.contract:
            return other
        return Bidding(self.declarer or other.declarer, self.contract or other.contract)


PASSED_OUT: Final = Bidding(passed_out=True)


def seat_named(text: str) -> Direction | None:
    """From `N` or `north`. PBN's caret marks that dummy and declarer changed roles."""
    letter = text.strip().lstrip("^")[:1].upper()
    return letter if letter in SEATS else None


def sides_named(text: str) -> frozenset[Direction] | None:
    """The vulnerable seats."""
    sides = _VULNERABLE.get(text.strip().lower())
    return None if sides is None else frozenset(sides)


def stated_contract(text: str, declarer: str = "") -> Bidding:
    """From `3NT` or `Pass`, or with the declarer and the result run in, as in `4SWx-1`."""
    text = text.strip().upper()
    if re.fullmatch("P|AP|(ALL ?)?PASS(ED)?( ?OUT)?", text):
        return PASSED_OUT
    whole = re.fullmatch(r"([1-7](?:NT?|[CDHS]))(X*) ?([NESW]?)(X*) ?(?:=|[+-][0-9]+)?", text)
    if whole:
        return Bidding(seat_named(declarer or whole[3]), bid_named(whole[1] + whole[2] + whole[4]))
    return Bidding(seat_named(declarer), bid_named(text))


def without_comments(text: str) -> str:
    """Braces hold a comment, and brackets an explanation, which may have brackets of its own."""
    text = re.sub(r"\{[^}]*+\}?", " ", text[:_LONGEST])
    if text.count("(") != text.count(")"):  # as after `1) strong`, or a smiley
        return re.sub(r"\((?:[^()]*+\))++|\([^)]*+\)?", " ", text)
    kept, depth = [], 0
    for char in text:
        depth += char == "("
        kept.append(" " if depth else char)
        depth -= char == ")" and depth > 0
    return "".join(kept)


def calls_in(first: Direction, auction: str) -> tuple[Call, ...]:
    """As far as the closing pass. Alert marks and note numbers are passed over.

    Calls may be run together, as in `1Sp2Sppp`.
    """
    words = _CALL.findall(_ANNOTATION.sub(" ", without_comments(auction)).upper())
    calls: list[Call] = []
    for turn, word in enumerate(words[:_MOST_CALLS]):
        seat, is_open = seat_after(first, turn), any(call.name != "P" for call in calls)
        if word[0] == "A":
            calls += (Call(seat_after(seat, more), "P") for more in range(_passes_to_come(calls)))
        elif word[0] == "P" or (word[0] == "-" and is_open):
            calls.append(Call(seat, "P"))
        elif word[0].isdigit():
            calls.append(Call(seat, str(bid_named(word))))
        elif word[0] not in "^-" and is_open:
            calls.append(Call(seat, "XX" if word == "XX" or word[0] == "R" else "X"))
        if not _passes_to_come(calls):
            break
    return tuple(calls)


def _passes_to_come(calls: Sequence[Call]) -> int:
    passes = len([*takewhile(lambda call: call.name == "P", reversed(calls))])
    return len(SEATS) - (passes < len(calls)) - passes


def final_contract(calls: Sequence[Call], was_played: bool = False) -> Bidding:
    """Nothing is known of an unfinished auction, unless the deal `was_played` all the same."""
    contract: Bid | None = None
    declarer = None
    first_to_bid: dict[tuple[int, str], Direction] = {}
    for seat, name in calls:
        if name[0].isdigit() and (contract := bid_named(name)):
            declarer = first_to_bid.setdefault((SEATS.index(seat) % 2, contract.strain), seat)
        elif contract and name != "P":
            contract = contract._replace(doubled="XX" if name == "XX" else "X")
    if not _passes_to_come(calls):
        return Bidding(declarer, contract, passed_out=not contract)
    return Bidding(declarer, contract) if was_played else Bidding()
