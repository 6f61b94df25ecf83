"""A line for several suits as a few rules: what its English is rendered from.

Whoever follows it cashes his winners as soon as they are enough, and passes over a step whose card
has gone or whose hand is out of reach.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from itertools import groupby
from operator import or_
from typing import Literal, NamedTuple

from tactics.cards import EAST, NO_CARD, WEST, Card, Defender
from tactics.position import Position
from tutor.model.conventions import short_hand_first
from tutor.model.rules import FROM_THE_TOP, Plan, only
from tutor.model.several.layouts import JointSet
from tutor.model.several.spots import Spot
from tutor.model.several.tableau import Tableau, top_winners
from tutor.model.trick import Trick, leaders

Sweep = Literal["", "winners", "top"]
SignKind = Literal["lost", "second", "gone", "seen", "void", "long", "broken", "last", "short"]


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

    def sees(self, signs: "Iterable[Sign]") -> bool:
        return all(sign.holds(self) for sign in signs)


def lies_of(visits: Iterable[Visit]) -> JointSet:
    return reduce(or_, (each.spot.lies for each in visits), 0)


def parted(visits: Iterable[Visit], signs: "Sequence[Sign]") -> tuple[list[Visit], list[Visit]]:
    """Those at which all the signs hold, and the others."""
    parts: tuple[list[Visit], list[Visit]] = [], []
    for visit in visits:
        parts[not visit.sees(signs)].append(visit)
    return parts


class Sign(NamedTuple):
    """Something that declarer has seen, or that he has not if it is `denied`.

    lost: the last step's trick. second: second hand played this card to it. gone: every card of
    this run has been played. seen: fewer `cards` of it are left. void: the defender, or
    either, has shown out. long: he is known to have had so many `cards` or more. broken: the
    defenders have no card left. last: no further trick may be lost. short: his top tricks fall
    so many `cards` short of the target, or more.
    """

    kind: SignKind
    at: int = 0
    card: Card = NO_CARD
    defender: Defender | None = None
    cards: int = 0
    denied: bool = False

    @property
    def names_a_suit(self) -> bool:
        return self.kind not in ("lost", "second", "last", "short")

    def holds(self, visit: Visit) -> bool:
        return self._is_seen(visit) != self.denied

    def _is_seen(self, visit: Visit) -> bool:
        missing, trick = visit.tableau.suits[self.at].missing, visit.trick
        sides = (EAST, WEST) if self.defender is None else (self.defender,)
        match self.kind:
            case "lost":
                return trick is not None and not trick.won
            case "second":
                return trick is not None and trick.second == self.card
            case "gone" | "seen":
                return missing.count(self.card) < max(1, self.cards)
            case "void":
                return any((self.at, side) in visit.voids for side in sides)
            case "long":
                lengths = visit.lengths[self.at]
                return lengths is not None and any(lengths[e] >= self.cards for e in sides)
            case "broken":
                return not missing
            case "short":
                return visit.tableau.footing.need - visit.tableau.winners >= self.cards
            case "last":
                return visit.tableau.footing.lose == 0


class Instruction(NamedTuple):
    """One round of a suit: a step, with any replies.

    A `sweep` is instead as many rounds as there are, each with a highest card and the shorter
    hand's first: of its "winners" only, or from the "top" whether they win or lose.
    """

    at: int
    plan: Plan = FROM_THE_TOP
    sweep: Sweep = ""

    def plans(self, position: Position) -> list[Plan]:
        """What it may mean for the next round. With none it is passed over, or has ended."""
        if not self.sweep:
            return [self.plan] * bool(self.plan.step_in(position).cards(position))
        is_on = leaders(position) and (self.sweep == "top" or top_winners(position))
        return [*map(only, short_hand_first(position))] if is_on and not position.under_way else []


@dataclass(frozen=True, eq=False)
class Script:
    """The first of the `cases` whose signs all hold is followed. With none, the `order` is carried
    out, and `then` follows it. The `visits` are those that come to the order, the likeliest first.
    """

    cases: tuple[tuple[tuple[Sign, ...], "Script"], ...]
    order: Instruction
    then: "Script | None"
    visits: tuple[Visit, ...] = ()
    passed_over: JointSet = 0  # the lies on which the order may not be playable

    @property
    def is_a_cash(self) -> bool:
        """Whether the order can never lose a trick."""
        at, plan, sweep = self.order
        are_masters = (each.tableau.suits[at].is_master(plan.step.high) for each in self.visits)
        return sweep == "winners" if sweep else all(are_masters)

    @cached_property
    def without_cases(self) -> "Script":
        return replace(self, cases=())

    @property
    def main_line(self) -> tuple["Script", ...]:
        return self, *(self.then.main_line if self.then else ())

    @property
    def steps(self) -> Iterator["Script"]:
        """Those of the main line and of every case."""
        for step in self.main_line:
            yield from (each for _, branch in step.cases for each in branch.steps)
            yield step

    @property
    def stretches(self) -> list[list["Script"]]:
        """The main line, parted wherever it turns to another suit."""
        return [[*steps] for _, steps in groupby(self.main_line, lambda each: each.order.at)]

    @property
    def is_in_a_long_suit(self) -> bool:
        """Whether a good break could give declarer a long card."""
        positions = (each.tableau.suits[self.order.at] for each in self.visits)
        return any(2 * each.rounds > len(each.missing) + 1 for each in positions)


def chained(steps: Sequence[Script], then: Script | None) -> Script:
    """These steps in turn, without their cases, and `then` the rest."""
    return replace(steps[0], cases=(), then=chained(steps[1:], then) if steps[1:] else then)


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
    wins: JointSet
