"""A plan for a whole hand, as a graph of tricks.

It knows a card of declarer's by its suit and place, and a defender's by its level. So one node
serves for every position that differs only in spot cards. A case that is not listed is given up.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Final, NamedTuple

from tactics.cards import Card
from tutor.model.hand.question import Chair

# How many of declarer's cards in the suit a defender's card beats, as the trick begins.
Level = int
OUT: Final = -1  # the level of a discard, and of a card that is not yet due


def shed(suit: int, level: Level) -> Level:
    """Stands for a discard, in a plan that watches them. Its level is taken as it is played."""
    return OUT - 1 - suit - 4 * level


class HeldCard(NamedTuple):
    """A card in the hand that is to play, counting from the lowest of its suit."""

    suit: int
    above: int


@dataclass(frozen=True, eq=False, slots=True)
class Ply:
    """The first of declarer's two cards to a trick, and the second by the card between them."""

    card: HeldCard
    replies: Mapping[Level, "Rejoinder"]


@dataclass(frozen=True, eq=False, slots=True)
class Rejoinder:
    """`after` goes by the level of fourth hand, if a defender, and by who leads next."""

    card: HeldCard
    after: Mapping[tuple[Level, Chair], "Strategy"]


@dataclass(frozen=True, eq=False, slots=True)
class Wait:
    """A defender is on lead: a `Ply` for each suit and level."""

    turns: Mapping[tuple[int, Level], Ply]


@dataclass(frozen=True, eq=False, slots=True)
class Claim:
    """Enough winners, in an order that works: each trick's lead, and the card from opposite."""

    tricks: tuple[tuple[HeldCard, HeldCard], ...]


Strategy = Ply | Wait | Claim
MADE: Final = Claim(())

# For each suit, the rank that the defenders' lower cards are raised to. It only helps them.
Raised = tuple[Card, ...]
