"""What one suit of a whole hand is worth to each side by itself, if everybody sees the cards."""

from collections.abc import Callable, Sequence
from copy import copy
from functools import reduce
from operator import or_
from typing import NamedTuple

from tactics.cards import EAST, WEST, Card, Defender, Hand
from tutor.engine.hand.game import HandGame
from tutor.engine.hand.layouts import HandLayouts
from tutor.engine.hand.splits import holdings
from tutor.engine.hand.suits import NOBODY, FirstCard, Sequel, Splits, SuitState
from tutor.model.hand.following import level_of
from tutor.model.hand.plan import OUT, HeldCard, Level
from tutor.model.hand.question import DEFENDING, DealtCard, WholeHand, WholeTrick, first_hand

WestHoldings = frozenset[frozenset[Card]]  # of one suit, as dealt


class SuitLead(NamedTuple):
    """The card led, and the one meant to be played opposite, each counted from the lowest held."""

    hand: Hand
    led: int
    third: int


class SuitOutlook:
    def __init__(
        self,
        hand: WholeHand,
        layouts: HandLayouts,
        game: HandGame,
        suit: int,
        card: DealtCard | None,
    ) -> None:
        """`card` is the first of declarer's to the trick in hand, if that is settled."""
        self._suit, self._state, self._floors = suit, game.start[0][suit], layouts.floors
        self._left, trick = hand.left, hand.tricks[-1]
        bits = {split[:2]: 1 << at for at, split in enumerate(layouts.splits[suit])}
        self._bits = {
            west: bits[tuple(len(west.intersection(run)) for run in layouts.runs[suit]), len(west)]
            for west, _ in holdings(hand, suit)
        }
        self._under_way: Sequence[FirstCard] = ()
        if trick.cards and trick.cards[0].suit == suit:
            choices = game.under_way(False)[1]
            held = hand.left[first_hand(trick.leader)][suit][::-1]
            place = card and card.suit == suit and HeldCard(suit, held.index(card.rank))
            self._under_way = [first for first in choices if first.card == place] or choices

    @property
    def possible(self) -> WestHoldings:
        return self._holdings(self._state.possible)

    def gives(self, tricks: int, losers: int, start: Sequence[SuitLead] = ()) -> WestHoldings:
        """To declarer, with entries to spare. The trick in hand counts if won, but not if lost.

        In any other suit he keeps to his `start` for as long as second hand plays low.
        """
        if not self._under_way:
            return self._holdings(_started(self._state, tricks, losers, start))
        made = 0
        for first in self._under_way:
            made |= _made(first, lambda _, o: o.then.makes(tricks - o.is_won, losers))
        return self._holdings(made)

    def costs(self, tricks: int, defender: Defender, entries: int) -> WestHoldings:
        """Where the defenders take so many tricks with him on lead, counting their later `entries`.

        One of those is his.
        """
        owed = defender if entries else NOBODY
        return self._holdings(self._state.beats_us(defender, tricks, entries, owed))

    def after(self, trick: WholeTrick) -> "SuitOutlook":
        """A whole trick, starting with the one in hand."""
        cards = {player: card for player, card in trick.plays() if card.suit == self._suit}
        north, south = (
            self._state.steps[hand][self._left[hand][self._suit][::-1].index(cards[hand].rank)]
            if hand in cards
            else OUT
            for hand in (0, 1)
        )
        east, west = (
            level_of(self._left, self._floors, cards[DEFENDING + defender])
            if DEFENDING + defender in cards and trick.cards[0].suit == self._suit
            else OUT
            for defender in (EAST, WEST)
        )
        later = copy(self)
        later._state, later._under_way = self._state.after(north, south, east, west), ()
        later._left = tuple(
            tuple(
                tuple(rank for rank in ranks if (suit, rank) not in trick.cards)
                for suit, ranks in enumerate(hand)
            )
            for hand in self._left
        )
        return later

    def _holdings(self, splits: Splits) -> WestHoldings:
        splits &= self._state.possible
        return frozenset(west for west, bit in self._bits.items() if bit & splits)


def _made(first: FirstCard, then: Callable[[Level, Sequel], Splits]) -> Splits:
    """Where one of declarer's second cards leads to success, whatever the defenders play."""
    fails = 0
    for level, failing, seconds in first.cases:
        for _, outcomes in seconds:
            failing &= reduce(or_, (each.splits & ~then(level, each) for each in outcomes), 0)
        fails |= failing
    return ~fails


def _started(state: SuitState, tricks: int, losers: int, start: Sequence[SuitLead]) -> Splits:
    if not start or losers < 0 or tricks <= 0:
        return state.makes(tricks, losers)
    (hand, led, third), *rest = start
    step = state.steps[hand][led]
    reply = state.steps[1 - hand][third]
    free = state.trick(hand, OUT, step, False)
    cases = (
        (case[0], case[1], state.trick(hand, OUT, step, False, (case[0], reply)).cases[0][2])
        if OUT < case[0] <= max(step, reply)
        else case
        for case in free.cases
    )

    def then(level: Level, outcome: Sequel) -> Splits:
        is_kept = OUT < level <= max(step, reply) and len(outcome.then.theirs) > 0
        won = outcome.is_won
        return _started(outcome.then, tricks - won, losers - 1 + won, rest if is_kept else ())

    return _made(free._replace(cases=tuple(cases)), then)


def outlooks(hand: WholeHand, layouts: HandLayouts, card: DealtCard | None) -> list[SuitOutlook]:
    game = HandGame(hand, layouts)
    return [SuitOutlook(hand, layouts, game, suit, card) for suit in range(4)]
