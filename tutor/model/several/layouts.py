"""The joint layouts of several suits: one layout of each, weighed together.

A set of them is one integer, with a digit of its bit's number for West's share of each run. So a
defender's card is a mask, and West's also a shift, after which sets speak of the cards left.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, reduce
from math import comb, gcd, prod
from operator import and_
from typing import NamedTuple

from tactics.cards import NO_CARD, RUFF, WEST, Card, Cards, Defender, Holding
from tactics.position import EITHER, NO_RUFFS, UNLIMITED, Position
from tutor.model.errors import InputError
from tutor.model.layouts import Layout, Layouts
from tutor.model.memory import remembered
from tutor.model.played import DEFENDERS, HANDS, gone
from tutor.model.question import BOOK, Conditions
from tutor.model.several.question import Combination, Suit
from tutor.model.several.tableau import Footing, Liberties, Tableau

JointSet = int  # a set of joint layouts
JointLayout = tuple[Layout, ...]
_ROOM = 26
_FEW, _MANY = 5_000, 25_000  # joint layouts (set by benchmark)


class Followed(NamedTuple):
    """A defender may play the `card` on the lies `where`. What is left is then `shift` lower."""

    card: Card
    where: JointSet
    shift: int


@dataclass(frozen=True)
class _Blurred(Holding):
    small: Card

    def runs(self, apart: Cards = ()) -> tuple[Cards, ...]:
        runs = super().runs(apart)
        low = sum((run for run in runs if run[0] <= self.small), ())
        return (*(run for run in runs if run[0] > self.small), *[low] * bool(low))


def _asked(question: Combination, suit: Suit) -> tuple[Holding, Conditions]:
    known = replace(suit.known, danger=question.danger if question.ranks_matter else None)
    return _Blurred(*suit.holding.hands, suit.small) if suit.small else suit.holding, known


def _size(question: Combination) -> int:
    asked = (_asked(question, suit) for suit in question.suits)
    return prod(len(run) + 1 for holding, known in asked for run in known.runs(holding))


def within_reach(question: Combination, most: int | None = None, below: Card = RUFF) -> Combination:
    """The question itself, or else one with fewer layouts that is no easier for declarer.

    It makes equals only of cards `below` this one, so long as the layouts can be held at all.
    """
    most = most or _MANY
    if question.danger is not None and _size(question) > min(most, _FEW):
        question = replace(question, ranks_matter=False)
    while _size(question) > most:
        tries = [
            (runs[-2][0], at)
            for at, suit in enumerate(question.suits)
            if replace(suit.known, ruffs=NO_RUFFS) == BOOK
            and len(runs := _asked(question, suit)[0].runs()) > 1
        ]
        if min(tries, default=(RUFF,))[0] >= below and _size(question) <= _MANY:
            break
        if not tries:
            cause = f"these suits can lie in over {_MANY:,} ways that must be told apart"
            raise InputError(f"{cause}; leave out a suit, or what is known of one")
        small, at = min(tries)
        suits = [*question.suits]
        suits[at] = suits[at]._replace(small=small)
        question = replace(question, suits=(*suits,))
    return question


class JointLayouts:
    def __init__(self, question: Combination) -> None:
        self.question = question
        self.suits = tuple(Layouts(*_asked(question, suit)) for suit in question.suits)
        self.rules = Liberties(question.open_suits, question.no_exit, question.danger)
        self._digits: dict[tuple[int, Card], tuple[int, int]] = {}  # the stride, and the base
        self.size = 1
        for at, suit in enumerate(self.suits):
            for run in suit.runs:
                self._digits[at, run[0]] = self.size, len(run) + 1
                self.size *= len(run) + 1
        self.follows = remembered(self._follows)
        self._shares = remembered(self._find_shares)
        self.weigh = remembered(self._weigh)
        self._kinds = self._by_weight()
        self.all: JointSet = sum(self._kinds.values())
        self.total = self._weigh(self.all)

    @cached_property
    def start(self) -> Tableau:
        question, lead = self.question, self.question.lead
        suits = tuple(
            Position(*each.start[:2], ruffs=each.start.ruffs, under_way=each.start.under_way)
            for each in self.suits
        )
        defender = DEFENDERS.index(lead) if lead and lead in DEFENDERS else None
        on_lead = tuple(hand for hand in EITHER if lead in (None, HANDS[hand]))
        footing = Footing(
            question.tricks - question.won,
            question.lose,
            question.entries,
            EITHER if question.entries == UNLIMITED else on_lead,
            defender if question.open_suits else None,
        )
        return Tableau(suits, footing)

    def place(self, at: int, west: Cards) -> int:
        """How far these cards of West's move a layout's bit."""
        return sum(self._digits[at, card][0] for card in west if card)

    def _by_weight(self) -> dict[int, JointSet]:
        """The layouts of each weight. Suits are joined by West's length, all that they share."""
        kinds, dealt = {(0, 1): 1}, 0
        for at, suit in enumerate(self.suits):
            missing, seen = len(suit.holding.missing), len(gone(suit.conditions.played, "W"))
            joined = Counter[tuple[int, int]]()
            for layout in suit.all:
                west, shift = len(layout.west) + seen, self.place(at, layout.west)
                ways = layout.weight // comb(_ROOM - missing, _ROOM // 2 - west)
                for (held, weight), lies in kinds.items():
                    joined[held + west, weight * ways] |= lies << shift
            kinds, dealt = joined, dealt + missing
        (room, other), found = self.question.vacant, Counter[int]()
        for (held, weight), lies in kinds.items():
            if held <= room and dealt - held <= other:
                found[weight * comb(room + other - dealt, room - held)] |= lies
        unit = gcd(*found)
        return {weight // unit: lies for weight, lies in found.items()}

    @cached_property
    def _planes(self) -> list[JointSet]:
        """The layouts whose weights have each binary digit."""
        digits = range(max(self._kinds, default=0).bit_length())
        return [sum(lies for each, lies in self._kinds.items() if each >> at & 1) for at in digits]

    def _weigh(self, lies: JointSet) -> int:
        return sum([(lies & plane).bit_count() << at for at, plane in enumerate(self._planes)])

    def chance(self, lies: JointSet) -> Fraction:
        return Fraction(self.weigh(lies), self.total)

    def _find_shares(self, at: int, card: Card, least: int, most: int) -> JointSet:
        """Where West has from `least` to `most` of this run."""
        stride, base = self._digits[at, card]
        block = (1 << stride * (most + 1)) - (1 << stride * least)
        period = stride * base
        while period < self.size:
            block |= block << period
            period *= 2
        return block & (1 << self.size) - 1

    def _follows(self, at: int, missing: Cards, defender: Defender) -> tuple[Followed, ...]:
        """His cards in this suit, the lowest first, and then none."""
        found, voids = [], [(1 << self.size) - 1]
        for card in sorted(set(missing)):
            left, is_west = missing.count(card), defender == WEST
            where = self._shares(at, card, int(is_west), left - (not is_west))
            found.append(Followed(card, where, self._digits[at, card][0] * is_west))
            voids.append(self._shares(at, card, *[0 if is_west else left] * 2))
        return (*found, Followed(NO_CARD, reduce(and_, voids), 0))

    def lying(self, at: int, layouts: Iterable[Layout]) -> JointSet:
        """Where this suit lies in one of these ways."""
        runs = [run[0] for run in self.suits[at].runs]
        found = 0
        for layout in layouts:
            shares = (self._shares(at, card, *[layout.west.count(card)] * 2) for card in runs)
            found |= reduce(and_, shares, self.all)
        return found

    def lengths(self, at: int, lies: JointSet) -> tuple[int, int]:
        """East's and West's in this suit as dealt, on one of these lies."""
        return self.lengths_of(at, self._layout(lies.bit_length() - 1)[at])

    def lengths_of(self, at: int, layout: Layout) -> tuple[int, int]:
        suit = self.suits[at]
        west = len(layout.west) + len(gone(suit.conditions.played, "W"))
        return len(suit.holding.missing) - west, west

    def only(self, layouts: JointLayout) -> JointSet:
        return 1 << sum(self.place(at, each.west) for at, each in enumerate(layouts))

    def likeliest(self, lies: JointSet) -> Iterator[JointLayout]:
        for weight in sorted(self._kinds, reverse=True):
            some = lies & self._kinds[weight]
            while some:
                place = some.bit_length() - 1
                some ^= 1 << place
                yield self._layout(place)

    def _layout(self, place: int) -> JointLayout:
        wests: list[Cards] = [()] * len(self.suits)
        for (at, card), (stride, base) in self._digits.items():
            wests[at] += (card,) * (place // stride % base)
        return tuple(suit.with_west(west) for suit, west in zip(self.suits, wests, strict=True))
