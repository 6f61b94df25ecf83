"""A line for several suits as a few rules: what its English is rendered from.

Whoever follows it cashes his winners as soon as they are enough, and passes over a step whose card
has gone or whose hand is out of reach.
"""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from tactics.cards import EAST, NO_CARD, WEST, Card, Defender
from tutor.model.rules import Plan
from tutor.model.several.spots import Spot
from tutor.model.several.tableau import Tableau
from tutor.model.trick import Trick

SignKind = Literal["lost", "second", "gone", "seen", "void", "long", "broken", "last"]


class Visit(NamedTuple):
    """Declarer is on lead. `trick` is the one that his last step began, in the suit `at`.

    For each suit, `lengths` has East's and West's as dealt, once either has shown out.
    """

    spot: Spot
    lengths: tuple[tuple[int, int] | None, ...]
    voids: frozenset[tuple[int, Defender]]
    at: int | None = None
    trick: Trick | None = None

    @property
    def tableau(self) -> Tableau:
        assert isinstance(self.spot.tableau, Tableau)
        return self.spot.tableau


class Sign(NamedTuple):
    """Something that declarer has seen, or that he has not if it is `denied`.

    lost: the last step's trick. second: second hand played this card to it. gone: every card of
    this run has been played. seen: fewer `cards` of it are left. void: the defender, or
    either, has shown out. long: he is known to have had so many `cards` or more. broken: the
    defenders have no card left. last: no further trick may be lost.
    """

    kind: SignKind
    at: int = 0
    card: Card = NO_CARD
    defender: Defender | None = None
    cards: int = 0
    denied: bool = False

    def holds(self, visit: Visit) -> bool:
        return self._is_seen(visit) != self.denied

    def _is_seen(self, visit: Visit) -> bool:
        missing, trick = visit.tableau.suits[self.at].missing, visit.trick
        match self.kind:
            case "lost":
                return trick is not None and not trick.won
            case "second":
                return trick is not None and trick.second == self.card
            case "gone" | "seen":
                return missing.count(self.card) < max(1, self.cards)
            case "void":
                sides = (EAST, WEST) if self.defender is None else (self.defender,)
                return any((self.at, side) in visit.voids for side in sides)
            case "long":
                lengths = visit.lengths[self.at]
                return lengths is not None and lengths[self.defender or 0] >= self.cards
            case "broken":
                return not missing
            case "last":
                return visit.tableau.footing.lose == 0


class Instruction(NamedTuple):
    """One round of a suit: a step, with any replies."""

    at: int
    plan: Plan


@dataclass(frozen=True, eq=False)
class Script:
    """The first of the `cases` whose signs all hold is followed. With none, the `order` is carried
    out, and `then` follows it. The `visits` are those that come to the order, the likeliest first.
    """

    cases: tuple[tuple[tuple[Sign, ...], "Script"], ...]
    order: Instruction
    then: "Script | None"
    visits: tuple[Visit, ...] = ()
    passed_over: int = 0  # the lies on which the order may not be playable

    @property
    def main_line(self) -> tuple["Script", ...]:
        return self, *(self.then.main_line if self.then else ())


class Guard(NamedTuple):
    """How declarer meets their leads of one suit.

    Second hand plays low, unless the other hand cannot beat the card led and he can. Fourth hand
    wins as cheaply as he can. `seconds` may name another card for East's leads and for West's: it
    is played if it beats theirs, or always if it is LOW. On the rounds that are `held_up` both
    hands play low; or with `keeps_top`, as usual except that no master is played.
    """

    held_up: tuple[int, ...] = ()
    keeps_top: bool = False
    seconds: tuple[Card | None, Card | None] = (None, None)


class Playbook(NamedTuple):
    """A `Guard` for each suit, and the script. It makes on `wins`."""

    guards: tuple[Guard, ...]
    script: Script | None
    wins: int
