"""A suit combination as it was asked: the cards, what is known, and the goal."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from tactics.cards import Cards, Holding

# Nobody can ask for "eager" defenders: they are the people that a practical line is chosen for.
Defence = Literal["best", "honest", "eager", "beginner"]
GoalKind = Literal["tricks", "average", "matchpoints", "imps"]
Strain = Literal["C", "D", "H", "S", "NT"]
Doubled = Literal["", "X", "XX"]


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

    @property
    def located(self) -> Cards:
        return self.west + self.east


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
