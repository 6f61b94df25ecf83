"""The ways the missing cards can lie, and demands on them held in one integer.

A *demand* is a set of (layout, at least k tricks). Bit `(k - 1) * size + layout` stands for
one such pair, and a layout's number counts West's cards in each run, as mixed-radix digits.
So a defender's card masks a demand and perhaps shifts it, and a trick won shifts it by `size`.
"""

from collections.abc import Iterable, Iterator
from itertools import product
from math import comb, prod
from typing import NamedTuple

from tactics.cards import NO_CARD, TEN, WEST, Card, Cards, Defender, Holding
from tutor.model.question import Conditions, Defence
from tutor.model.trick import without

Demand = int


class Layout(NamedTuple):
    """Each defender's cards, named by their runs' top cards. `weight` counts deals."""

    number: int
    west: Cards
    east: Cards
    weight: int


class Follow(NamedTuple):
    """A card a defender may play: `(demand & where) >> shift` is what is then left to meet."""

    card: Card
    where: Demand
    shift: int
    missing: Cards


def bits(demand: Demand) -> Iterator[Demand]:
    """Each single pair of a demand."""
    while demand:
        bit = demand & -demand
        yield bit
        demand ^= bit


class Layouts:
    """Every layout that the conditions allow, and what the defenders may play on each."""

    def __init__(self, holding: Holding, conditions: Conditions, copies: int = 1) -> None:
        self.conditions = conditions
        self.rounds = holding.rounds
        self.runs = holding.runs(conditions.west + conditions.east)
        # A located card needs no digit: while it is missing, its owner has it.
        self._free = [run for run in self.runs if run[0] not in conditions.west + conditions.east]
        self._stride: dict[Card, int] = {}
        self.size = 1
        for run in self._free:
            self._stride[run[0]] = self.size
            self.size *= len(run) + 1
        self.size *= copies
        self._one_level = (1 << self.size) - 1
        self._every_level = sum(1 << k * self.size for k in range(self.rounds))
        self._everything = self.up_to(self.rounds)
        self._west_has = {
            run[0]: [self._where_west_has(run, count) for count in range(len(run) + 1)]
            for run in self._free
        }
        self.all = tuple(sorted(self._enumerate()))
        self.total = sum(layout.weight for layout in self.all)
        self.possible = sum(1 << layout.number for layout in self.all) * self._every_level
        self._follows: dict[object, tuple[Follow, ...]] = {}

    def _where_west_has(self, run: Cards, count: int) -> Demand:
        stride = self._stride[run[0]]
        numbers = (n for n in range(self.size) if n // stride % (len(run) + 1) == count)
        return sum(1 << number for number in numbers) * self._every_level

    def _enumerate(self) -> Iterator[Layout]:
        known = self.conditions
        for shares in product(*(range(len(run) + 1) for run in self._free)):
            split = list(zip(self._free, shares, strict=True))
            west = [run[0] for run, held in split for _ in range(held)] + [*known.west]
            east = [run[0] for run, held in split for _ in run[held:]] + [*known.east]
            lengths = known.west_length, known.east_length
            limits = zip((west, east), lengths, known.vacant, strict=True)
            if all(low <= len(held) <= min(high, room) for held, (low, high), room in limits):
                others = sum(known.vacant) - len(west) - len(east)
                ways = prod(comb(len(run), held) for run, held in split)
                yield Layout(
                    sum(self._stride[run[0]] * held for run, held in split),
                    tuple(sorted(west, reverse=True)),
                    tuple(sorted(east, reverse=True)),
                    ways * comb(others, known.vacant[0] - len(west)),
                )

    def stride(self, card: Card) -> int:
        """What one of West's cards adds to a layout's number."""
        return self._stride.get(card, 0)

    def up_to(self, tricks: int) -> Demand:
        """So many tricks on every layout."""
        return (1 << max(tricks, 0) * self.size) - 1

    def level(self, tricks: int) -> Demand:
        """The pairs for exactly this number of tricks."""
        return self._one_level << (tricks - 1) * self.size

    def pair(self, layout: Layout, tricks: int) -> Demand:
        return 1 << (tricks - 1) * self.size + layout.number

    def closed(self, demand: Demand) -> Demand:
        """With every pair that it implies: three tricks are at least two."""
        step = self.size
        while lower := demand >> step:
            demand |= lower
            step *= 2
        return demand

    def implying(self, pair: Demand) -> Demand:
        """A single pair, and the pairs for more tricks on the same layout."""
        return pair * self._every_level & self._everything

    def everywhere(self, demand: Demand) -> Demand:
        """Every level of the layouts that the demand mentions."""
        return (self.closed(demand) & self._one_level) * self._every_level

    def tricks(self, demand: Demand, layout: Layout) -> int:
        """How many tricks a closed demand asks for on a layout."""
        return (demand >> layout.number & self._every_level).bit_count()

    def demand(self, tricks: Iterable[int]) -> Demand:
        """The closed demand for so many tricks on each of `all`."""
        asked = zip(self.all, tricks, strict=True)
        return self.closed(sum(self.pair(layout, count) for layout, count in asked if count))

    def holds(self, missing: Cards, defender: Defender, card: Card) -> Demand:
        """Where the defender still has a card of this run."""
        if card not in self._stride:
            owner = self.conditions.west if defender == WEST else self.conditions.east
            return self.up_to(self.rounds) if card in owner else 0
        left = missing.count(card)
        shares = self._west_has[card]
        return sum(shares[1 : left + 1] if defender == WEST else shares[:left])

    def follows(
        self, missing: Cards, defender: Defender, second: bool, to_beat: Card | None
    ) -> tuple[Follow, ...]:
        """The defender's cards, lowest first, and then his showing out.

        `to_beat` is declarer's card that is winning the trick so far, if one is. Only
        fallible defenders care about it, or whether they sit `second`.
        """
        if self.conditions.defence == "best":
            return self.legal(missing, defender)
        return self.habits(self.conditions.defence, missing, defender, second, to_beat)

    def habits(
        self, kind: Defence, missing: Cards, defender: Defender, second: bool, to_beat: Card | None
    ) -> tuple[Follow, ...]:
        """`follows` for an honest defender or a beginner."""
        key = kind, missing, defender, second, to_beat
        if (found := self._follows.get(key)) is None:
            legal = self.legal(missing, defender)
            willing = _willing(kind, {each.card: each.where for each in legal}, second, to_beat)
            found = self._follows[key] = tuple(
                follow._replace(where=where) for follow in legal if (where := willing[follow.card])
            )
        return found

    def legal(self, missing: Cards, defender: Defender) -> tuple[Follow, ...]:
        """Every card the defender could play, whether or not his kind ever would."""
        key = missing, defender
        if (found := self._follows.get(key)) is None:
            found = self._follows[key] = tuple(self._find_legal(missing, defender))
        return found

    def fitting(self, missing: Cards) -> Demand:
        """The layouts, at every level, on which West has no more of a run than is left."""
        fitting = self._everything
        for card, shares in self._west_has.items():
            fitting &= sum(shares[: missing.count(card) + 1])
        return fitting

    def _find_legal(self, missing: Cards, defender: Defender) -> Iterator[Follow]:
        consistent = self.fitting(missing)
        held = {
            card: self.holds(missing, defender, card) & consistent for card in reversed(missing)
        }
        for card, where in held.items():
            if where:
                shift = self.stride(card) if defender == WEST else 0
                yield Follow(card, where, shift, without(missing, card))
        for where in held.values():
            consistent &= ~where
        if consistent:
            yield Follow(NO_CARD, consistent, 0, missing)


def _willing(
    kind: Defence, held: dict[Card, Demand], second: bool, to_beat: Card | None
) -> dict[Card, Demand]:
    """Narrow where each card is held to where this kind of defender would play it."""
    winners = {card: where for card, where in held.items() if to_beat and card > to_beat}
    lowest, cheapest = _first_held(held), _first_held(winners)
    if kind == "honest":
        high = winners if second else cheapest
        return {card: where | high.get(card, 0) for card, where in lowest.items()}
    if second and (to_beat or 0) < TEN:
        return lowest
    can_win = sum(cheapest.values())
    return {card: cheapest.get(card, where & ~can_win) for card, where in lowest.items()}


def _first_held(held: dict[Card, Demand]) -> dict[Card, Demand]:
    """Where each card is the first of these that the defender has."""
    first, earlier = {}, 0
    for card, where in held.items():
        first[card] = where & ~earlier
        earlier |= where
    return first
