"""A suit combination as it was asked: the cards, what is known, and the goal."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from tactics.cards import JACK, Cards, Defender, Holding
from tactics.position import NO_RUFFS
from tutor.model.played import DEFENDERS, History, gone, shown_by_lead

# Nobody can ask for "eager" defenders: they are the people that a practical line is chosen for.
Defence = Literal["best", "honest", "eager", "beginner"]
GoalKind = Literal["tricks", "average", "matchpoints", "imps"]
Strain = Literal["C", "D", "H", "S", "NT"]
Doubled = Literal["", "X", "XX"]

ANY_POINTS = (0, 10)


@dataclass(frozen=True)
class Conditions:
    """What the table adds to the book's question. The defaults are the book's."""

    vacant: tuple[int, int] = (13, 13)  # West's, East's
    west: Cards = ()  # cards known to be West's
    east: Cards = ()
    west_length: tuple[int, int] = (0, 13)  # least, greatest
    east_length: tuple[int, int] = (0, 13)
    entries: tuple[int | None, int | None] = (None, None)  # North's, South's; None is unlimited
    lead: int | None = None  # NORTH, SOUTH, or either
    defence: Defence = "best"
    west_points: tuple[int, int] = ANY_POINTS  # least, greatest, in this suit
    east_points: tuple[int, int] = ANY_POINTS
    ruffs: tuple[int, int] = NO_RUFFS  # North's, South's, from now on
    lose: int | None = None  # rounds that can be lost from now on
    danger: Defender | None = None  # play stops when he wins a round
    played: History = ()
    distrust: bool = False  # whether an honour that falls may be a false card

    @property
    def located(self) -> Cards:
        return self.west + self.east

    @property
    def counts_points(self) -> bool:
        return (self.west_points, self.east_points) != (ANY_POINTS, ANY_POINTS)

    def runs(self, holding: Holding) -> tuple[Cards, ...]:
        """The defenders' unplayed cards, in the runs within which nothing tells them apart."""
        apart = self.located + (() if self.distrust else shown_by_lead(self.played))
        if self.counts_points:
            apart += tuple(card for card in holding.missing if card >= JACK)
        if self.danger is not None:  # it matters whose card is higher, if either can win
            lowest = min(holding.north + holding.south)
            apart += tuple(card for card in holding.missing if card > lowest)
        seen = gone(self.played, DEFENDERS)
        left = (tuple(card for card in run if card not in seen) for run in holding.runs(apart))
        return tuple(filter(None, left))


def points(held: Cards) -> int:
    return sum(card - JACK + 1 for card in held if card >= JACK)


BOOK = Conditions()


class Bid(NamedTuple):
    level: int
    strain: Strain
    doubled: Doubled = ""

    def __str__(self) -> str:
        return f"{self.level}{self.strain}{self.doubled}"


@dataclass(frozen=True)
class Contract:
    """What IMPs are scored on: `needs` tricks from this suit make the contract exactly."""

    level: int
    strain: Strain
    needs: int
    doubled: Doubled = ""
    vulnerable: bool = False

    @property
    def bid(self) -> Bid:
        return Bid(self.level, self.strain, self.doubled)

    def __str__(self) -> str:
        return f"{self.bid}, {'vulnerable' if self.vulnerable else 'not vulnerable'}"


@dataclass(frozen=True)
class Goal:
    kind: GoalKind
    tricks: int | None = None  # for "tricks": at least this many
    contract: Contract | None = None  # for "imps"


@dataclass(frozen=True)
class Seats:
    """What to call the four hands, since a real declarer may sit anywhere."""

    north: str = "North"
    south: str = "South"
    west: str = "West"
    east: str = "East"


@dataclass(frozen=True)
class Question:
    """With no `goal`, every trick target and then the average are asked."""

    holding: Holding
    conditions: Conditions = BOOK
    goal: Goal | None = None
    seats: Seats = Seats()

    @property
    def goals(self) -> tuple[Goal, ...]:
        if self.goal:
            return (self.goal,)
        targets = (Goal("tricks", tricks) for tricks in range(1, self.holding.rounds + 1))
        return (*targets, Goal("average"))
