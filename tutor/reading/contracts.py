"""A contract as players and deal files write it: `3NT`, `4♠X`, `6n`, `2 hearts doubled`."""

import re
from typing import Final

from tutor.model.question import Bid, Doubled, Strain
from tutor.reading.values import tidy

_SPELLINGS: Final[dict[Strain, str]] = {
    "C": "c|clubs?|♣|♧",
    "D": "d|diamonds?|♦|♢",
    "H": "h|hearts?|♥|♡",
    "S": "s|spades?|♠|♤",
    "NT": "nt?|notrumps?|sa",
}
_DOUBLES: Final[dict[Doubled, str]] = {
    "": "",
    "X": r"[x×*]|doubled",
    "XX": r"[x×*]{2}|redoubled",
}


def bid_named(value: object) -> Bid | None:
    """The bid that `value` spells, if it does."""
    text = re.sub("[ -]", "", tidy(value).lower())
    for strain, spelling in _SPELLINGS.items():
        for doubled, ending in _DOUBLES.items():
            if re.fullmatch(f"[1-7](?:{spelling})(?:{ending})", text):
                return Bid(int(text[0]), strain, doubled)
    return None
