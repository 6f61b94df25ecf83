"""A suit part-way through its play, as declarer sees it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from tactics.cards import NO_CARD, TEN, Card, Cards, Hand
from tactics.position import UNLIMITED, Position
from tutor.engine.search.demands import Demand, Follow, Layout, Layouts
from tutor.model.conventions import from_the_top, top_tricks
from tutor.model.question import Defence
from tutor.model.trick import Trick, after_trick, leaders, without


class Equals(NamedTuple):
    """Cards of one hand between which there is nothing to choose."""

    hand: Hand
    cards: Cards


@dataclass(frozen=True, eq=False)
class Moment:
    """`position` is as the trick began, and `cards` are the fields of its `Trick` so far.

    `where` is the layouts that fit the defenders' cards, and `usual` those on which each was
    the obvious card. Both are numbered as at the start, like every demand given to a moment.
    """

    layouts: Layouts
    position: Position
    where: Demand
    usual: Demand
    tricks: tuple[Trick, ...] = ()
    cards: tuple[int, ...] = ()
    won: int = 0
    shift: int = 0  # what West's cards in finished tricks have added to a layout's number

    @classmethod
    def start(cls, layouts: Layouts, position: Position) -> "Moment":
        return cls(layouts, position, layouts.possible, layouts.possible)

    @property
    def is_declarers(self) -> bool:
        return len(self.cards) in (0, 3)

    @property
    def is_over(self) -> bool:
        return not self.cards and not leaders(self.position)

    @property
    def history(self) -> tuple[int, ...]:
        return (*(card for trick in self.tricks for card in trick), *self.cards)

    @property
    def defender(self) -> int:
        """Who is to play, when declarer is not."""
        return self.cards[0] if len(self.cards) == 2 else 1 - self.cards[0]

    def left(self, demand: Demand) -> Demand:
        """What a demand on the whole line still asks of `position`."""
        return (demand & self.where) >> self.shift + self.won * self.layouts.size

    def owed(self, demand: Demand) -> int:
        """The most tricks that a demand still asks for on any layout."""
        return -(-self.left(demand).bit_length() // self.layouts.size)

    def is_routine(self, demand: Demand) -> bool:
        """Whether the top cards will do. With few entries, even their order needs care."""
        sure = top_tricks(self.position) if self.position.entries == UNLIMITED else 0
        return self.owed(demand) <= sure

    def fitting(self, pairs: Demand) -> list[Layout]:
        """The layouts still possible among these pairs, the most plausible first."""
        layouts, found = self.layouts, self.layouts.everywhere(pairs) & self.where
        return sorted(
            (each for each in layouts.all if found & layouts.pair(each, 1)),
            key=lambda each: (not self.usual & layouts.pair(each, 1), -each.weight),
        )

    def choices(self) -> list[Equals]:
        """Every legal card, with the one that plays from the top first and then the low ones."""
        hands = (1 - self.cards[0],) if self.cards else leaders(self.position)
        found = [
            Equals(hand, tuple(cards))
            for hand in hands
            for _, cards in groupby(self.position.hands[hand] or (NO_CARD,), self._rung)
        ]
        plain = self._plain_card()
        return sorted(found, key=lambda each: (plain not in each.cards, each.cards))

    def _rung(self, card: Card) -> tuple[int, ...]:
        position = self.position
        fences = list(position.missing)
        if position.entries != UNLIMITED:  # it then matters which of our hands wins
            fences += position.hands[card in position.hands[0]]
        # A beginner covers the ten, but not the nine.
        covered = card >= TEN and self.layouts.conditions.defence == "beginner"
        return sum(fence > card for fence in fences), covered

    def _plain_card(self) -> Card:
        step = from_the_top(self.position)
        lead, third = step.cards(self.position) or (NO_CARD, NO_CARD)
        if not self.cards:
            return lead
        hand, led, second = self.cards
        if second > led:
            return self.position.cheapest_over(1 - hand, second)
        return third if (hand, led) == (step.hand, lead) else NO_CARD

    def play(self, hand: Hand, card: Card) -> "Moment":
        return replace(self, cards=(*self.cards, card) if self.cards else (hand, card))

    def tries(self) -> Iterator["Moment"]:
        """The moment after each choice."""
        return (self.play(hand, cards[-1]) for hand, cards in self.choices())

    @cached_property
    def replies(self) -> list[tuple[Card, "Moment"]]:
        """Each card that the defender might play, lowest first, and the moment after it."""
        layouts, (hand, lead, *later) = self.layouts, self.cards
        missing, shift, to_beat = self.position.missing, self.shift, lead or None
        if later:
            second, best = later[0], max(lead, later[1])
            missing, to_beat = without(missing, second), best if best > second else None
            shift += hand * layouts.stride(second)  # West plays second to South

        def cards_of(kind: Defence) -> tuple[Follow, ...]:
            if kind == "best":
                return layouts.legal(missing, self.defender)
            return layouts.habits(kind, missing, self.defender, not later, to_beat)

        obvious = {each.card: each.where << shift for each in cards_of("beginner")}
        found = []
        for card, held, step, _ in cards_of(layouts.conditions.defence):
            if where := self.where & held << shift:
                usual = self.usual & where & obvious.get(card, 0)
                found.append((card, self._after(card, where, usual, shift + step)))
        return found

    def _after(self, card: Card, where: Demand, usual: Demand, shift: int) -> "Moment":
        if len(self.cards) == 2:
            return replace(self, cards=(*self.cards, card), where=where, usual=usual)
        trick = Trick._make((*self.cards, card))
        position, tricks = after_trick(self.position, trick), (*self.tricks, trick)
        return Moment(self.layouts, position, where, usual, tricks, (), self.won + trick.won, shift)
