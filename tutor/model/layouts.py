"""The ways the missing cards can lie, and how often each is dealt."""

from collections.abc import Iterable
from copy import copy
from fractions import Fraction
from math import comb, prod
from typing import NamedTuple

from tactics.cards import Cards, Holding
from tutor.model.question import Conditions
from tutor.model.trick import first_position

Held = tuple[Cards, Cards]  # East's cards and West's, each named by its run's top card
Results = tuple[int, ...]  # the tricks that a line takes on each layout: `results[layout]`
Target = int | None  # at least so many tricks; None is the most on average


class Layout(NamedTuple):
    """Each defender's cards, named by their runs' top cards. `weight` counts deals."""

    place: int
    east: Cards
    west: Cards
    weight: int

    def __index__(self) -> int:
        return self.place

    @property
    def held(self) -> Held:
        return self.east, self.west


def shares(missing: Cards, known: Conditions) -> list[Held]:
    """Every way that the defenders can share these cards, whatever room they have."""
    ways: list[Held] = [((), ())]
    for card in dict.fromkeys(missing):
        left = missing.count(card)
        counts = [1] if card in known.west else [0] if card in known.east else range(left + 1)
        ways = [
            (east + (card,) * (left - count), west + (card,) * count)
            for count in counts
            for east, west in ways
        ]
    return ways


def score(tricks: int, target: Target) -> int:
    """What so many tricks count for: one if they make the target, or all if there is none."""
    return tricks if target is None else int(tricks >= target)


class Layouts:
    """Every layout that the conditions allow."""

    def __init__(self, holding: Holding, conditions: Conditions) -> None:
        self.holding = holding
        self.conditions = conditions
        self.runs = holding.runs(conditions.located)
        self.start = first_position(holding, conditions)
        weighed = [(*held, self._weight(*held)) for held in shares(self.start.missing, conditions)]
        possible = [each for each in weighed if each[-1]]
        self.all = tuple(Layout(place, *each) for place, each in enumerate(possible))
        self.total = sum(layout.weight for layout in self.all)
        self._by_west = {layout.west: layout for layout in self.all}
        self._names = {card: run[0] for run in self.runs for card in run}

    def _weight(self, east: Cards, west: Cards) -> int:
        known = self.conditions
        room_west, room_east = known.vacant
        if not (
            known.west_length[0] <= len(west) <= min(known.west_length[1], room_west)
            and known.east_length[0] <= len(east) <= min(known.east_length[1], room_east)
        ):
            return 0
        others = room_west + room_east - len(west) - len(east)
        ways = prod([comb(len(run), west.count(run[0])) for run in self.runs])
        return ways * comb(others, room_west - len(west))

    def reweighed(self, known: Conditions) -> "Layouts":
        """The same layouts, with other vacant places or lengths. Some may weigh nothing."""
        other = copy(self)
        other.conditions = known
        other.all = tuple(each._replace(weight=other._weight(*each.held)) for each in self.all)
        other.total = sum(layout.weight for layout in other.all)
        return other

    def with_west(self, cards: Cards) -> Layout:
        """The layout on which West holds these cards."""
        return self._by_west[tuple([self._names[card] for card in cards])]

    def chance(self, layouts: Iterable[Layout]) -> Fraction:
        return Fraction(sum(layout.weight for layout in layouts), self.total)

    def value(self, results: Results, target: Target) -> Fraction:
        """The chance of the target, or with none the average."""
        taken = zip(self.all, results, strict=True)
        scores = [layout.weight * score(tricks, target) for layout, tricks in taken]
        return Fraction(sum(scores), self.total)

    def distribution(self, results: Results) -> dict[int, Fraction]:
        """The chance of each number of tricks, the most first."""
        return {
            tricks: self.chance(layout for layout in self.all if results[layout] == tricks)
            for tricks in sorted(set(results), reverse=True)
        }
