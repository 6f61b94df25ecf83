"""Demands on the layouts, each held in one integer.

A *demand* is a set of (layout, at least k tricks). Bit `(k - 1) * size + layout` stands for
one such pair, and a layout's number counts West's cards in each run, as mixed-radix digits.
So a defender's card masks a demand and perhaps shifts it, and a trick won shifts it by `size`.
Only the tricks still to be played are counted; `of` and `results` allow for those already won.
"""

from collections.abc import Iterable, Iterator
from itertools import accumulate
from typing import Final

from tactics.cards import NO_CARD, WEST, Card, Cards, Defender, Hand
from tactics.position import Position
from tutor.model.layouts import Layout, Layouts, Results
from tutor.model.memory import remembered
from tutor.model.question import Defence
from tutor.model.trick import (
    FOURTH,
    SECOND,
    Seating,
    after_lead,
    on_the_table,
    preferences,
    without,
)

Demand = int


class Follow:
    """A card a defender may play: `(demand & where) >> shift` is what is then left to meet.

    The searches read these in their innermost loops, where a named tuple is too slow.
    """

    __slots__ = ("card", "key", "missing", "shift", "where")

    def __init__(self, card: Card, where: Demand, shift: int, missing: Cards) -> None:
        self.card: Final = card
        self.where: Final = where
        self.shift: Final = shift
        self.missing: Final = missing
        self.key: Final = bytes(missing)  # which, unlike a tuple, remembers its hash

    def only(self, where: Demand) -> "Follow":
        return self if where == self.where else Follow(self.card, where, self.shift, self.missing)


def bits(demand: Demand) -> Iterator[Demand]:
    """Each single pair of a demand."""
    while demand:
        bit = demand & -demand
        yield bit
        demand ^= bit


class Demands:
    """The demands on some layouts, and the defenders' cards compiled into masks and shifts."""

    def __init__(self, layouts: Layouts, copies: int = 1) -> None:
        self.layouts = layouts
        self.conditions = layouts.conditions
        self._defence = layouts.conditions.defence
        self.rounds = max(layouts.start.rounds, 1)
        # A run that is placed needs no digit: while it is missing, its owner has it.
        self._placed = layouts.placed
        free = [run for run in layouts.runs if run[0] not in self._placed[0] + self._placed[1]]
        self._stride: dict[Card, int] = {}
        self.size = 1
        for run in free:
            self._stride[run[0]] = self.size
            self.size *= len(run) + 1
        self.size *= copies
        self._one_level = (1 << self.size) - 1
        self._every_level = sum(1 << k * self.size for k in range(self.rounds))
        self._everything = self.up_to(self.rounds)
        self._west_has = {
            run[0]: [self._where_west_has(run, count) for count in range(len(run) + 1)]
            for run in free
        }
        self._west_has_at_most = {card: [*accumulate(has)] for card, has in self._west_has.items()}
        self._numbers = [self.number(layout.west) for layout in layouts.all]
        self.possible = self.on(layouts.all)
        # Where the defenders will go up with a high card if they have to.
        self.alert = 0 if self.conditions.defence == "beginner" else self._everything
        self._follows: dict[object, tuple[Follow, ...]] = {}
        # The searches ask for these at every turn.
        self.legal = remembered(self._legal)
        self._cards = remembered(self._find_cards)
        self.fitting = remembered(self._fitting)
        self.endings = remembered(self._endings)
        self._losing = remembered(self._find_losing)

    def _where_west_has(self, run: Cards, count: int) -> Demand:
        stride = self._stride[run[0]]
        block = (1 << stride) - 1 << count * stride
        return (
            sum([block << n for n in range(0, self.size, stride * (len(run) + 1))])
            * self._every_level
        )

    def number(self, west: Iterable[Card]) -> int:
        """What these cards of West's add to a layout's number."""
        return sum([self._stride.get(card, 0) for card in west])

    def on(self, layouts: Iterable[Layout]) -> Demand:
        """Every level of these layouts."""
        return sum([1 << self._numbers[layout] for layout in layouts]) * self._every_level

    def up_to(self, tricks: int) -> Demand:
        """So many tricks on every layout."""
        return (1 << max(tricks, 0) * self.size) - 1

    def level(self, tricks: int) -> Demand:
        """The pairs for exactly this number of tricks."""
        return self._one_level << (tricks - 1) * self.size

    def pair(self, layout: Layout, tricks: int) -> Demand:
        return 1 << (tricks - 1) * self.size + self._numbers[layout]

    def pairs(self, tricks: int) -> list[Demand]:
        """The same for each layout in turn."""
        first = 1 << (tricks - 1) * self.size
        return [first << number for number in self._numbers]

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

    def results(self, demand: Demand) -> Results:
        """How many tricks a closed demand asks for on each layout."""
        won, levels = self.layouts.won, self._every_level
        return tuple([won + (demand >> n & levels).bit_count() for n in self._numbers])

    def of(self, results: Results) -> Demand:
        """The closed demand for so many tricks on each layout."""
        asked, won = zip(self._numbers, results, strict=True), self.layouts.won
        return self.closed(sum([1 << (k - won - 1) * self.size + n for n, k in asked if k > won]))

    def _holds(self, card: Card, left: int, defender: Defender) -> Demand:
        """Where the defender has one of the cards that are left of this run."""
        if card not in self._stride:
            return self._everything if card in self._placed[defender] else 0
        return ~self._west_has[card][0 if defender == WEST else left]

    def shares(self, card: Card, left: int, defender: Defender) -> list[Demand]:
        """Entry k is where the defender has just k of the cards that are left of this run."""
        if card not in self._stride:
            return [0] * left * (card in self._placed[defender]) + [self._everything]
        wests = self._west_has[card][: left + 1]
        return wests if defender == WEST else wests[::-1]

    def seconds(
        self, position: Position, hand: Hand, lead: Card, kind: Defence | None = None
    ) -> tuple[Follow, ...]:
        """The cards of the defender after `hand`, if he is of the conditions' kind or `kind`."""
        missing = position.missing
        if position.under_way:
            if (card := on_the_table(position, hand)) is not None:
                return (Follow(card, self.fitting(missing), 0, missing),)
            return self._cards(missing, hand, *after_lead(position, lead), kind)
        if (kind or self._defence) == "best":
            return self.legal(missing, hand)
        return self._cards(missing, hand, SECOND, lead, kind)

    def fourths(
        self,
        position: Position,
        hand: Hand,
        missing: Cards,
        to_beat: Card,
        kind: Defence | None = None,
    ) -> tuple[Follow, ...]:
        """The same for his partner, when these cards are still `missing`."""
        if position.under_way and (card := on_the_table(position, 1 - hand)) is not None:
            return (Follow(card, self.fitting(missing), 0, missing),)
        if (kind or self._defence) == "best":
            return self.legal(missing, 1 - hand)
        return self._cards(missing, 1 - hand, FOURTH, to_beat, kind)

    def _endings(self, missing: Cards, hand: Hand, to_beat: Card) -> tuple[Follow, ...]:
        """Fourth hand's cards to a fresh trick, as `ending` gives them."""
        return self.ending(self.follows(missing, 1 - hand, FOURTH, to_beat), to_beat)

    def ending(self, fourths: tuple[Follow, ...], to_beat: Card) -> tuple[Follow, ...]:
        """Each shift includes the trick, if declarer wins it. The cards that win it for the
        defenders come first: they are the likeliest to refute a line.
        """
        winners = [each for each in fourths if each.card >= to_beat]
        return *winners, *[self._losing(each) for each in fourths if each.card < to_beat]

    def _find_losing(self, follow: Follow) -> Follow:
        return Follow(follow.card, follow.where, follow.shift + self.size, follow.missing)

    def _find_cards(
        self, missing: Cards, defender: Defender, turn: Seating, to_beat: Card, kind: Defence | None
    ) -> tuple[Follow, ...]:
        if kind is None:
            return self.follows(missing, defender, turn, to_beat)
        if kind == "best":
            return self.legal(missing, defender)
        return self.habits(kind, missing, defender, turn, to_beat)

    def follows(
        self, missing: Cards, defender: Defender, turn: Seating, to_beat: Card
    ) -> tuple[Follow, ...]:
        """The defender's cards, lowest first, and then his showing out.

        `to_beat` is declarer's card that is winning the trick so far, if one is. Only
        fallible defenders care about it, or about their `turn`.
        """
        if self.conditions.defence == "best":
            return self.legal(missing, defender)
        return self.habits(self.conditions.defence, missing, defender, turn, to_beat)

    def habits(
        self, kind: Defence, missing: Cards, defender: Defender, turn: Seating, to_beat: Card
    ) -> tuple[Follow, ...]:
        """`follows` for an honest defender or a beginner."""
        legal, lists = self.legal(missing, defender), preferences(missing, kind, turn, to_beat)
        key = legal, lists
        if (found := self._follows.get(key)) is None:
            has = {each.card: each.where for each in legal}
            willing = {NO_CARD: has.get(NO_CARD, 0)}
            for cards in lists:
                earlier = 0
                for card in filter(has.get, cards):
                    willing[card] = willing.get(card, 0) | has[card] & ~earlier
                    earlier |= has[card]
            found = self._follows[key] = tuple(
                [each.only(where) for each in legal if (where := willing.get(each.card))]
            )
        return found

    def _legal(self, missing: Cards, defender: Defender) -> tuple[Follow, ...]:
        """Every card the defender could play, whether or not his kind ever would."""
        follows, fitting = [], self.fitting(missing)
        void = fitting
        for card in dict.fromkeys(reversed(missing)):
            if where := self._holds(card, missing.count(card), defender) & fitting:
                shift = self._stride.get(card, 0) if defender == WEST else 0
                follows.append(Follow(card, where, shift, without(missing, card)))
                void &= ~where
        return (*follows, Follow(NO_CARD, void, 0, missing)) if void else tuple(follows)

    def _fitting(self, missing: Cards) -> Demand:
        """The layouts, at every level, on which West has no more of a run than is left."""
        fitting = self._everything
        for card, at_most in self._west_has_at_most.items():
            fitting &= at_most[missing.count(card)]
        return fitting
