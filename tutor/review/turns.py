"""Each of declarer's turns to play, with what he could know at the time."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Final

from tactics.cards import NO_CARD, RUFF, SUIT, Card, Cards, Holding
from tutor.coach import Coach, Turn, Verdict
from tutor.engine import Allowance, Settings, Solver
from tutor.model.played import Compass, History, Played
from tutor.model.question import Conditions, Goal, Question
from tutor.reading.deals import (
    HAND_SIZE,
    SEATS,
    SUIT_NAMES,
    Board,
    Direction,
    TableCard,
    TableTrick,
    real_seats,
    seat_after,
    shown_out,
    tricks_to,
    winner,
)
from tutor.review.diagram import BOOK_TRICKS

STEPS: Final = 20_000  # for the searches behind one verdict, after which they raise TooLong
AVERAGE: Final = Goal("average")


def solver_for(holding: Holding, known: Conditions) -> Solver:
    """Its limit is in steps, so a review comes out the same on every machine."""
    return Solver(holding, known, Settings(Allowance(STEPS)))


@dataclass(frozen=True, eq=False)
class TableTurn:
    """Declarer or dummy is about to play `card` to the unfinished `trick`, which may be empty.

    Nothing here looks at a defender's hand, or at a card played later.
    """

    board: Board
    declarer: Direction
    earlier: tuple[TableTrick, ...]
    trick: TableTrick
    card: TableCard

    @property
    def number(self) -> int:
        return len(self.earlier) + 1

    @property
    def suit(self) -> str:
        return self.card.suit

    @property
    def ours(self) -> tuple[Direction, Direction]:
        """Dummy and declarer: North and South to `solve`."""
        return seat_after(self.declarer, 2), self.declarer

    @property
    def theirs(self) -> tuple[Direction, Direction]:
        """West and East to `solve`."""
        return seat_after(self.declarer, 1), seat_after(self.declarer, 3)

    @property
    def partner(self) -> Direction:
        return seat_after(self.card.seat, 2)

    @property
    def contract_tricks(self) -> int:
        assert self.board.contract
        return BOOK_TRICKS + self.board.contract.level

    @property
    def was_made(self) -> bool:
        """The contract, in the end. No verdict depends on it."""
        return (self.board.taken or 0) >= self.contract_tricks

    @property
    def follows_suit(self) -> bool:
        """A lead does too."""
        return not self.trick or self.trick[0].suit == self.suit

    @cached_property
    def won(self) -> int:
        return tricks_to(self.declarer, self.earlier, self.board.trumps)

    @cached_property
    def seen(self) -> tuple[TableCard, ...]:
        return tuple(card for trick in (*self.earlier, self.trick) for card in trick)

    def left(self, seat: Direction, suit: str) -> Cards:
        """What declarer or dummy still holds."""
        assert seat in self.ours
        held = self.board.held(seat, suit)
        return tuple(rank for rank in held if (seat, suit, rank) not in self.seen)

    @cached_property
    def in_hand(self) -> tuple[TableCard, ...]:
        """Dummy's cards, and declarer's."""
        held = ((seat, suit) for seat in self.ours for suit in SUIT_NAMES)
        return tuple(TableCard(*each, rank) for each in held for rank in self.left(*each))

    def out(self, suit: str) -> Cards:
        """What the defenders still hold between them."""
        return self._out[suit]

    @cached_property
    def _out(self) -> dict[str, Cards]:
        known = {(card.suit, card.rank) for card in (*self.in_hand, *self.seen)}
        return {suit: tuple(r for r in SUIT if (suit, r) not in known) for suit in SUIT_NAMES}

    @property
    def is_their_lead(self) -> bool:
        return bool(self.trick) and self.trick[0].seat in self.theirs

    def is_master(self, rank: Card) -> bool:
        """Whether no defender can beat this card of the suit, short of a ruff."""
        theirs = [c.rank for c in self.trick if c.suit == self.suit and c.seat in self.theirs]
        return all(rank > other for other in (*self.out(self.suit), *theirs))

    @cached_property
    def question(self) -> Question:
        """The position before the card, as `solve` would be asked it."""
        holding = Holding(*(self.board.held(seat, self.suit) for seat in self.ours))
        known = Conditions(vacant=self._vacant(), played=self.history(self.suit))
        return Question(holding, known, AVERAGE, real_seats(self.declarer))

    def history(self, suit: str) -> History:
        tricks = (*self.earlier, self.trick)
        return tuple(each for trick in tricks for each in self._in_the_suit(trick, suit))

    def after(self, card: TableCard) -> History:
        """The play so far, had he played this card."""
        played = self.question.conditions.played
        if not self.trick:
            return *played, Played(self.compass(card.seat), (card.rank,))
        return *played[:-1], played[-1]._replace(cards=(*played[-1].cards, card.rank))

    def conditions_after(self, card: TableCard) -> Conditions:
        return replace(self.question.conditions, played=self.after(card))

    def coach(self, goal: Goal, known: Conditions | None = None) -> Turn:
        """The turn as the coach sees it; `known` are other conditions to suppose."""
        question = self.question
        solver = solver_for(question.holding, known or question.conditions)
        return Coach(solver, goal, question.seats, is_answered=False).now

    def verdict(self, goal: Goal, known: Conditions | None = None) -> Verdict:
        """On the card that he played."""
        return self.coach(goal, known).verdict(*self.seen_as(self.card))

    def seen_as(self, card: TableCard) -> tuple[Compass, Card]:
        return self.compass(card.seat), card.rank

    def compass(self, seat: Direction) -> Compass:
        """The seat as `solve` calls it."""
        return seat_after("S", SEATS.index(seat) - SEATS.index(self.declarer))

    def _vacant(self) -> tuple[int, int]:
        """From the other suits that are counted out."""
        counted = [suit for suit in SUIT_NAMES if suit != self.suit and self._is_counted_out(suit)]
        west, east = (sum(self._length(seat, suit) for suit in counted) for seat in self.theirs)
        return HAND_SIZE - west, HAND_SIZE - east

    def _is_counted_out(self, suit: str) -> bool:
        return not self.out(suit) or not shown_out(self.earlier, suit).isdisjoint(self.theirs)

    def _length(self, defender: Direction, suit: str) -> int:
        """The least that he was dealt."""
        played = sum(card.seat == defender and card.suit == suit for card in self.seen)
        has_the_rest = seat_after(defender, 2) in shown_out(self.earlier, suit)
        return played + has_the_rest * len(self.out(suit))

    def _in_the_suit(self, trick: TableTrick, suit: str) -> Iterator[Played]:
        if trick and trick[0].suit == suit:
            ranks = (self._rank(trick[: turn + 1]) for turn in range(len(trick)))
            yield Played(self.compass(trick[0].seat), tuple(ranks))
        else:
            thrown = (card for card in trick if card.suit == suit)
            yield from (Played(self.compass(c.seat), (c.rank,), thrown=True) for c in thrown)

    def _rank(self, so_far: Sequence[TableCard]) -> Card:
        """Of the last card. An underruff is as good as a discard."""
        card = so_far[-1]
        if card.suit == so_far[0].suit:
            return card.rank
        return RUFF if winner(tuple(so_far), self.board.trumps) == card.seat else NO_CARD

    @cached_property
    def options(self) -> list[tuple[TableCard, ...]]:
        """The cards of the suit that he could play, with equals together, the highest first.

        He could lead from either hand, since `solve` takes entries for granted.
        """
        found: list[tuple[TableCard, ...]] = []
        on_the_table = [card.rank for card in self.trick if card.suit == self.suit]
        for seat in (self.card.seat,) if self.trick else (self.card.seat, self.partner):
            others = [*self.out(self.suit), *self.left(seat_after(seat, 2), self.suit)]
            by_place: dict[int, tuple[TableCard, ...]] = {}
            for rank in self.left(seat, self.suit):
                place = sum(other > rank for other in others + on_the_table)
                by_place[place] = (*by_place.get(place, ()), TableCard(seat, self.suit, rank))
            found += by_place.values()
        return found

    def equals(self, card: TableCard) -> tuple[TableCard, ...]:
        return next(each for each in self.options if card in each)


def turns(board: Board) -> Iterator[TableTurn]:
    """Every card of declarer's or dummy's."""
    if not (declarer := board.declarer) or declarer not in board.hands:
        return
    tricks = board.play.tricks
    for place, trick in enumerate(tricks):
        for turn, card in enumerate(trick):
            if card.seat in (declarer, seat_after(declarer, 2)):
                yield TableTurn(board, declarer, tricks[:place], trick[:turn], card)
