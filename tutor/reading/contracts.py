"""A contract as players and deal files write it: `3NT`, `4♠X`, `6n`, `2 hearts doubled`."""

import re
from typing import Final, Literal, NamedTuple

from tutor.reading.values import tidy

Strain = Literal["C", "D", "H", "S", "NT"]
Doubled = Literal["", "X", "XX"]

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


class Bid(NamedTuple):
    level: int
    strain: Strain
    doubled: Doubled = ""

    def __str__(self) -> str:
        return f"{self.level}{self.strain}{self.doubled}"


def bid_named(value: object) -> Bid | None:
    """The bid that `value` spells, if it does."""
    text = re.sub("[ -]", "", tidy(value).lower())
    for strain, spelling in _SPELLINGS.items():
        for doubled, ending in _DOUBLES.items():
            if re.fullmatch(f"[1-7](?:{spelling})(?:{ending})", text):
                return Bid(int(text[0]), strain, doubled)
    return None
