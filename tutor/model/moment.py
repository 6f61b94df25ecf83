"""A suit part-way through its play, card by card, as declarer sees it."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from tactics.cards import EAST, NO_CARD, RUFF, TEN, WEST, Card, Cards, Defender, Hand
from tactics.position import UNLIMITED, Position
from tutor.model.conventions import from_the_top, top_tricks
from tutor.model.layouts import Held, Layout, Layouts, Results
from tutor.model.line import Round
from tutor.model.question import Defence
from tutor.model.trick import (
    FOURTH,
    Seating,
    Stop,
    Trick,
    after_lead,
    after_trick,
    card_to_beat,
    defenders_cards,
    leaders,
    on_the_table,
    stop_after,
    third_hands_cards,
    without,
)


class Equals(NamedTuple):
    """Cards of one hand between which there is nothing to choose."""

    hand: Hand
    cards: Cards


@dataclass(frozen=True, eq=False)
class Moment:
    """`position` is as the trick began, and `cards` are the fields of its `Trick` so far.

    `held` has what the defenders have left, on each layout that fits their cards. On those that
    are `usual`, each of their cards was the obvious one: the one that a beginner plays.
    """

    defence: Defence
    position: Position
    held: Mapping[Layout, Held]
    usual: frozenset[Layout]
    tricks: tuple[Trick, ...] = ()
    cards: tuple[int, ...] = ()
    won: int = 0
    stopped: Stop | None = None

    @classmethod
    def start(
        cls, layouts: Layouts, defence: Defence | None = None, only: Layout | None = None
    ) -> "Moment":
        held = {layout: layout.held for layout in ((only,) if only else layouts.all)}
        defence = defence or layouts.conditions.defence
        return cls(defence, layouts.start, held, frozenset(held), won=layouts.won)

    @property
    def is_declarers(self) -> bool:
        return len(self.cards) in (0, 3)

    @property
    def is_forced(self) -> bool:
        """Whether the next card was on the table before the question was asked."""
        trick = self.position.under_way
        return trick is not None and trick[len(self.cards) or 1] is not None

    @property
    def is_over(self) -> bool:
        return not self.cards and not leaders(self.position)

    @cached_property
    def history(self) -> tuple[int, ...]:
        return (*(card for trick in self.tricks for card in trick), *self.cards)

    @property
    def defender(self) -> Defender:
        """Who is to play, when declarer is not."""
        return self.cards[0] if len(self.cards) == 2 else 1 - self.cards[0]

    @property
    def to_beat(self) -> Card:
        """Declarer's card that is winning the trick, when a defender is to play."""
        return self.cards[1] if len(self.cards) == 2 else card_to_beat(*self.cards[1:])

    @property
    def _faced(self) -> tuple[Seating, Card]:
        if len(self.cards) == 2:
            return after_lead(self.position, self.cards[1])
        return FOURTH, self.to_beat

    def owed(self, wanted: Results) -> int:
        """The most tricks that are still wanted on any layout."""
        return max(0, *(wanted[layout] - self.won for layout in self.held))

    def is_routine(self, wanted: Results) -> bool:
        """Whether the top cards will do. With few entries, even their order needs care."""
        sure = top_tricks(self.position) if self.position.entries == UNLIMITED else 0
        return self.owed(wanted) <= sure

    def likeliest(self, layouts: Iterable[Layout]) -> list[Layout]:
        return sorted(layouts, key=lambda each: (each not in self.usual, -each.weight, each.place))

    def choices(self) -> list[Equals]:
        """Every legal card, with the one that plays from the top first and then the low ones."""
        position = self.position
        if self.cards:
            hands = {1 - self.cards[0]: third_hands_cards(position, self.cards[0])}
        else:
            hands = {hand: position.playable(hand) for hand in leaders(position)}
        found = [
            Equals(hand, tuple(cards))
            for hand, held in hands.items()
            for _, cards in groupby(held, self._rung)
        ]
        plain = self._plain_card()
        return sorted(found, key=lambda each: (plain not in each.cards, each.cards))

    def _rung(self, card: Card) -> tuple[int, ...]:
        position = self.position
        fences = list(position.missing)
        fences += filter(None, (on_the_table(position, defender) for defender in (EAST, WEST)))
        if position.entries != UNLIMITED:  # it then matters which of our hands wins
            fences += position.hands[card in position.hands[0]]
        covered = card >= TEN and self.defence == "beginner"  # he covers the ten, but not the nine
        return sum(fence > card for fence in fences), covered, card == RUFF

    def _plain_card(self) -> Card:
        step = from_the_top(self.position)
        lead, third = step.cards(self.position) or (NO_CARD, NO_CARD)
        if not self.cards:
            return lead
        hand, led, second = self.cards
        if (theirs := self.position.facing(second)) > led:
            return self.position.cheapest_over(1 - hand, theirs)
        return third if (hand, led) == (step.hand, lead) else NO_CARD

    def play(self, hand: Hand, card: Card) -> "Moment":
        """After declarer's card."""
        cards = (*self.cards, card) if self.cards else (hand, card)
        return Moment(
            self.defence, self.position, self.held, self.usual, self.tricks, cards, self.won
        )

    def tries(self) -> Iterator["Moment"]:
        """The moment after each of declarer's choices."""
        return (self.play(hand, cards[-1]) for hand, cards in self.choices())

    @cached_property
    def replies(self) -> dict[Card, "Moment"]:
        """The moment after each card that the defender might play: lowest first, then none."""
        defender = self.defender
        if (played := on_the_table(self.position, defender)) is not None:
            return {played: self._after(played, self.held, self.usual)}
        turn, to_beat = self._faced
        left: dict[Card, dict[Layout, Held]] = {}
        usual: dict[Card, list[Layout]] = {}
        for layout, held in self.held.items():
            his = held[defender]
            for card in defenders_cards(his, self.defence, turn, to_beat):
                rest = without(his, card)
                after = (held[0], rest) if defender == WEST else (rest, held[1])
                left.setdefault(card, {})[layout] = after
            if layout in self.usual:
                (obvious,) = defenders_cards(his, "beginner", turn, to_beat)
                usual.setdefault(obvious, []).append(layout)
        return {
            card: self._after(card, left[card], frozenset(usual.get(card, ())))
            for card in sorted(left, key=lambda card: (card == NO_CARD, card))
        }

    def _after(self, card: Card, held: Mapping[Layout, Held], usual: frozenset[Layout]) -> "Moment":
        cards = (*self.cards, card)
        if len(cards) < len(Trick._fields):
            return Moment(self.defence, self.position, held, usual, self.tricks, cards, self.won)
        trick = Trick._make(cards)
        position, tricks = after_trick(self.position, trick), (*self.tricks, trick)
        won, stopped = self.won + trick.won, stop_after(self.position, trick)
        return Moment(self.defence, position, held, usual, tricks, (), won, stopped)

    def along(self, current: Round) -> dict[Card, tuple[Round | None, "Moment"]]:
        """Where each of the defender's cards leaves a line, with third hand's answer played."""
        if len(self.cards) == 2:
            return {
                card: (current, after.play(1 - current.hand, current.reply(card).third))
                for card, after in self.replies.items()
            }
        second = self.cards[2]
        return {card: (current.after(second, card), after) for card, after in self.replies.items()}
