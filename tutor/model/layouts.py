"""The ways the missing cards can lie, and how often each is dealt."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from copy import copy
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from math import comb, lcm, prod
from typing import NamedTuple

from tactics.cards import EAST, WEST, Cards, Defender, Holding
from tutor.model.played import DEFENDERS, Clues, gone, tricks_won
from tutor.model.question import Conditions, points
from tutor.model.trick import first_position

Held = tuple[Cards, Cards]  # East's cards and West's, each named by its run's top card
Results = tuple[int, ...]  # the tricks that a line takes on each layout: `results[layout]`
Target = int | None  # at least so many tricks; None is the most on average


class Layout(NamedTuple):
    """Each defender's unplayed cards, named by their runs' top cards. `weight` counts deals."""

    place: int
    east: Cards
    west: Cards
    weight: int

    def __index__(self) -> int:
        return self.place

    @property
    def held(self) -> Held:
        return self.east, self.west


class LayoutSet:
    """Some of one question's layouts."""

    __slots__ = ("_bits", "_every", "_weigh")

    def __init__(self, bits: int, every: tuple[Layout, ...], weigh: Callable[[int], int]) -> None:
        self._bits, self._every, self._weigh = bits, every, weigh

    @property
    def weight(self) -> int:
        return self._weigh(self._bits)

    def shared(self, other: "LayoutSet") -> int:
        """The weight of the layouts that are in both."""
        return self._weigh(self._bits & other._bits)

    def __and__(self, other: "LayoutSet") -> "LayoutSet":
        return LayoutSet(self._bits & other._bits, self._every, self._weigh)

    def __or__(self, other: "LayoutSet") -> "LayoutSet":
        return LayoutSet(self._bits | other._bits, self._every, self._weigh)

    def __sub__(self, other: "LayoutSet") -> "LayoutSet":
        return LayoutSet(self._bits & ~other._bits, self._every, self._weigh)

    def __le__(self, other: "LayoutSet") -> bool:
        return not self._bits & ~other._bits

    def __eq__(self, other: object) -> bool:
        return isinstance(other, LayoutSet) and self._bits == other._bits

    def __hash__(self) -> int:
        return hash(self._bits)

    def __bool__(self) -> bool:
        return bool(self._bits)

    def __contains__(self, layout: Layout) -> bool:
        return bool(self._bits >> layout.place & 1)

    def __iter__(self) -> Iterator[Layout]:
        return filter(self.__contains__, self._every)


def shares(missing: Cards, placed: Held) -> list[Held]:
    """Every way to share these cards, whatever room there is, that leaves `placed` runs alone."""
    ways: list[Held] = [((), ())]
    for card in dict.fromkeys(missing):
        left = missing.count(card)
        counts = [left] if card in placed[1] else [0] if card in placed[0] else range(left + 1)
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
    """Every layout that the conditions allow.

    Results and targets count the tricks already `won`. If no layout fits honours that were played
    truly, somebody has `false_carded`, and none is believed.
    """

    def __init__(self, holding: Holding, conditions: Conditions) -> None:
        self.holding = holding
        self.conditions = conditions
        self.won = tricks_won(conditions.played)
        self._gone = [gone(conditions.played, seat) for seat in DEFENDERS]
        self._lay_out(conditions)
        self.false_carded = not self.all
        if self.false_carded:
            self._lay_out(replace(conditions, distrust=True))
        self.total = sum(layout.weight for layout in self.all)
        self._by_west = {layout.west: layout for layout in self.all}
        self._names = {card: run[0] for run in self.runs for card in run}

    @cached_property
    def placed(self) -> Held:
        """The runs that are wholly East's on every layout, and those that are wholly West's."""
        east, west = ({card for each in self.all for card in each.held[side]} for side in (0, 1))
        return tuple(east - west), tuple(west - east)

    @cached_property
    def may_hold(self) -> tuple[Defender, ...]:
        """The defenders whose showing out would be news."""
        return tuple(side for side in (EAST, WEST) if any(each.held[side] for each in self.all))

    def _lay_out(self, known: Conditions) -> None:
        self.runs = known.runs(self.holding)
        self.start = first_position(self.holding, known)
        every = shares(self.start.missing, (known.east, known.west))
        self._plausible = dict.fromkeys(every, 1)
        if known.played:
            clues = Clues(self.holding, known.played, believing=not known.distrust)
            chances = {held: clues.likelihood(*held) for held in every}
            scale = lcm(*(chance.denominator for chance in chances.values()))
            self._plausible = {held: int(chance * scale) for held, chance in chances.items()}
        weighed = [(*held, weight) for held in every if (weight := self._weight(*held))]
        self.all: tuple[Layout, ...] = tuple(Layout(at, *each) for at, each in enumerate(weighed))

    def _weight(self, east: Cards, west: Cards) -> int:
        known = self.conditions
        ways = prod([comb(len(run), west.count(run[0])) for run in self.runs])
        ways *= self._plausible[east, west]
        east, west = east + self._gone[0], west + self._gone[1]  # the conditions speak of the deal
        room_west, room_east = known.vacant
        if not (
            known.west_length[0] <= len(west) <= min(known.west_length[1], room_west)
            and known.east_length[0] <= len(east) <= min(known.east_length[1], room_east)
        ):
            return 0
        if known.counts_points and not (
            known.west_points[0] <= points(west) <= known.west_points[1]
            and known.east_points[0] <= points(east) <= known.east_points[1]
        ):
            return 0
        others = room_west + room_east - len(west) - len(east)
        return ways * comb(others, room_west - len(west))

    def reweighed(self, known: Conditions) -> "Layouts":
        """The same layouts, with other vacant places or lengths. Some may weigh nothing."""
        other = copy(self)
        vars(other).pop("_weigh", None)
        other.conditions = known
        other.all = tuple(each._replace(weight=other._weight(*each.held)) for each in self.all)
        other.total = sum(layout.weight for layout in other.all)
        return other

    def need(self, target: Target) -> Target:
        """The tricks still wanted. Once a target is made, the play is for the most."""
        return target - self.won if target and target > self.won else None

    def with_west(self, cards: Cards) -> Layout:
        """The layout on which West holds these cards."""
        return self._by_west[tuple([self._names[card] for card in cards])]

    def set_of(self, layouts: Iterable[Layout]) -> LayoutSet:
        return LayoutSet(sum({1 << each.place for each in layouts}), self.all, self._weigh)

    def where(self, holds: Callable[[Layout], object]) -> LayoutSet:
        return self.set_of(filter(holds, self.all))

    @cached_property
    def _weigh(self) -> Callable[[int], int]:
        alike = Counter[int]()
        for each in self.all:
            alike[each.weight] += 1 << each.place
        return _SetWeights(alike).__getitem__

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


class _SetWeights(dict[int, int]):
    """The weight of each set of layouts, worked out when it is first wanted."""

    def __init__(self, alike: Mapping[int, int]) -> None:
        self._kinds = [*alike.items()]  # each weight, with the layouts that have it

    def __missing__(self, bits: int) -> int:
        self[bits] = found = sum([each * (bits & some).bit_count() for each, some in self._kinds])
        return found
