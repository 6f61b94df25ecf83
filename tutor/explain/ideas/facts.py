"""All that a reason can state. Each docstring is the exact meaning, and `wording` has the words.

The target is the goal's, unless a fact names other `tricks`.
"""

from dataclasses import dataclass
from fractions import Fraction
from typing import Final

from tactics.cards import Card, Cards, Defender, Hand
from tutor.explain.approach import Approach
from tutor.explain.ideas.story import Incident
from tutor.explain.layouts.lies import Lie

MOST: Final = Fraction(2, 3)
NEARLY_ALL: Final = Fraction(4, 5)
ALL_BUT: Final = Fraction(19, 20)


@dataclass(frozen=True)
class Need:
    """Outside the lie no line makes the target, even with the cards in view."""

    lie: Lie
    tricks: int | None


@dataclass(frozen=True)
class Hope:
    """`MOST` of the line's wins are in the lie, and it wins on `NEARLY_ALL` of the lie.

    If it `is_exact`, the line wins on the whole lie and nowhere else. It `is_enough` if and only
    if the line wins on `ALL_BUT` a little of the lie.
    """

    lie: Lie
    tricks: int | None
    is_exact: bool
    is_enough: bool


@dataclass(frozen=True)
class Chance:
    """The line wins on the whole lie, and somewhere else."""

    lie: Lie
    tricks: int | None


@dataclass(frozen=True)
class Danger:
    """The line fails on the whole lie, and nowhere else."""

    lie: Lie
    tricks: int | None


@dataclass(frozen=True)
class OnlyABreak:
    """The line and its rival both make the target unless a defender was dealt so many cards."""

    long: int
    short: int


@dataclass(frozen=True)
class Certain:
    """The line makes the target on every layout."""


@dataclass(frozen=True)
class Example:
    """With these hands the line makes the `tricks`, and a natural defence brings the `incidents`.

    The hands are as dealt. Whichever cards the `small` ones are, the tricks are still made.
    If it `adds` them, they are outside the lie hoped for, and any rival fails there.
    """

    hands: tuple[Cards, Cards]  # East's and West's
    small: Cards
    incidents: tuple[Incident, ...]
    tricks: int
    adds: bool = False


@dataclass(frozen=True)
class Mishap:
    """After the rival's play, no way of going on makes the example's tricks.

    The `incident` is what befalls its card, on a trick after which that is so.
    """

    incident: Incident | None
    stops_play: bool


@dataclass(frozen=True)
class Gains:
    """On the whole lie the line does better than the rival's play, however that is followed up."""

    play: Approach
    lie: Lie


@dataclass(frozen=True)
class TwoChances:
    """The line makes the target on some layouts where fourth hand beats the card, by a second lead
    through a defender, and on some where he cannot beat it.
    """

    card: Card


@dataclass(frozen=True)
class SparesAnHonour:
    """In the example a low card is led in place of this `card`, and the defender's honour is
    captured on that trick. It `is_later` than the first that is still to play.
    """

    defender: Defender
    card: Card
    is_later: bool


@dataclass(frozen=True)
class Likelier:
    """One lie is dealt more often than the other. The line does better than the rival on most of
    the first, and worse on most of the second.
    """

    more: Lie
    less: Lie
    finesses: bool


@dataclass(frozen=True)
class CostsNothing:
    """With the cards in view, the target can be made after this cash wherever it could before."""

    tricks: int


@dataclass(frozen=True)
class RestrictedChoice:
    """After the defender's honour, so many deals have the other guarded with his partner, to so
    many on which it falls next. Those `fallen` have been played.
    """

    defender: Defender
    honours: Cards
    fallen: Cards
    alone: int
    both: int


@dataclass(frozen=True)
class Marked:
    """The defender has these cards on every layout that fits what is known."""

    defender: Defender
    cards: Cards


@dataclass(frozen=True)
class NoWayIn:
    """The longer hand has no outside entry, and the shorter has a card to lead after this one."""

    hand: Hand


@dataclass(frozen=True)
class Unblocks:
    """The card is played first from this hand, the shorter, where the rival spends one of the
    longer hand's, which has no outside entry. With entries to spare, the rival would do as well.
    """

    hand: Hand
    card: Card


@dataclass(frozen=True)
class KeepsLead:
    """The card is run from a hand with few entries. With more, the rival would do as well."""

    hand: Hand
    card: Card


@dataclass(frozen=True)
class ShortHandFirst:
    """The shorter hand has only masters, so a master led from the other would swallow one."""

    hand: Hand


@dataclass(frozen=True)
class KeepsOver:
    """In the example the card is still held when a later lead through the defender wins a
    finesse, or captures a high card of his.
    """

    card: Card
    defender: Defender


@dataclass(frozen=True)
class MayStop:
    """Play stops when the `danger` hand wins a round, or else when more than `lose` are lost."""

    danger: Defender | None
    lose: int | None


@dataclass(frozen=True)
class RuffsACover:
    """A card is run through the defender, toward a hand that is void and can ruff."""

    defender: Defender


@dataclass(frozen=True)
class ComesRound:
    """A defender leads, and second hand plays low, so that this hand plays last.

    If it `has_tenace`, it holds cards above and just below a missing honour.
    """

    hand: Hand
    has_tenace: bool


@dataclass(frozen=True)
class PutsUp:
    """Second hand plays a card that is no master on the card `led`. It may have had one guard."""

    card: Card
    led: Card
    is_doubleton: bool


@dataclass(frozen=True)
class HoldUpIsFree:
    """Winning this trick and ducking it are worth the same, in this suit."""


Fact = (
    Need
    | Hope
    | Chance
    | Danger
    | OnlyABreak
    | RuffsACover
    | ComesRound
    | PutsUp
    | Certain
    | Example
    | Gains
    | TwoChances
    | SparesAnHonour
    | Likelier
    | CostsNothing
    | RestrictedChoice
    | Marked
    | NoWayIn
    | Unblocks
    | KeepsLead
    | ShortHandFirst
    | KeepsOver
    | MayStop
    | HoldUpIsFree
)
