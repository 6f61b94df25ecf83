"""Declarer's cards judged, each on what he could know when he played it."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Final, Literal, NamedTuple

from tactics.cards import RUFF, Cards
from tutor.engine import TooLong
from tutor.model.figures import percent
from tutor.model.messages import describe
from tutor.model.played import tricks_won
from tutor.model.prose import counted
from tutor.reading.deals import Board, Damaged, TableCard
from tutor.review.excuses import deal_reason
from tutor.review.turns import TableTurn, turns
from tutor.review.worth import actual_tricks, best_value, holds_at_matchpoints

CardVerdict = Literal["best", "plays-for", "explained", "slight", "doubtful"]

SLIGHT: Final = Fraction(1, 10)  # of a trick: the bidding could easily tip so little
_CLOSE: Final = Fraction(1, 25), Fraction(1, 2)  # the margins of a decision worth praising


@dataclass(frozen=True, eq=False)
class JudgedCard:
    """`averages` has what each card that he could play leaves; `note` says why it is no mistake."""

    turn: TableTurn
    averages: Mapping[TableCard, Fraction]
    verdict: CardVerdict = "best"
    note: str = ""

    @property
    def most(self) -> Fraction:
        return max(self.averages.values())

    @property
    def cost(self) -> Fraction:
        return self.most - self.averages[self.turn.card]

    @property
    def best(self) -> list[TableCard]:
        return [card for card, average in self.averages.items() if average == self.most]

    @property
    def rival(self) -> TableCard:
        """What to compare it with: a best card, or for a best card the next that might tempt."""
        worse = [card for card, average in self.averages.items() if average < self.most]
        others = self.best if self.cost else [*filter(self._tempts, worse)] or worse
        seat = self.turn.card.seat
        return max(others, key=lambda card: (self.averages[card], card.seat == seat, -card.rank))

    @property
    def margin(self) -> Fraction:
        return self.most - self.averages[self.rival]

    @property
    def is_well_found(self) -> bool:
        """Whether it is best in a close decision: a finesse or the drop, or not to cash."""
        turn = self.turn
        if self.cost or turn.is_their_lead or not self._tempts(self.rival):
            return False
        is_a_choice = turn.is_winning(turn.card) if turn.trick else not self._tempts(turn.card)
        return is_a_choice and _CLOSE[0] <= self.margin <= _CLOSE[1]

    def _tempts(self, card: TableCard) -> bool:
        turn = self.turn
        return turn.is_winning(card) if turn.trick else turn.is_master(card.rank)

    @property
    def wests_cards(self) -> Cards | None:
        """What declarer's left-hand opponent really had left. No verdict depends on it."""
        turn = self.turn
        if (west := turn.theirs[0]) not in turn.board.hands:
            return None
        return tuple(c for c in turn.board.held(west, turn.suit) if c in turn.out(turn.suit))

    def as_the_cards_lay(self) -> tuple[int, int] | None:
        """The tricks that the card and its rival lead to on the actual layout, if that is known."""
        turn = self.turn
        if (left := self.wests_cards) is None:
            return None
        played, rival = map(turn.conditions_after, (turn.card, self.rival))
        with suppress(TooLong):
            return actual_tricks(turn.question.holding, played, rival, left)
        return None


class TableReview(NamedTuple):
    """`too_slow` are the turns that were left unjudged, since the search would take too long."""

    board: Board
    cards: tuple[JudgedCard, ...]
    too_slow: tuple[TableTurn, ...]


def review_table(board: Board | Damaged) -> TableReview | Damaged:
    """Damaged if the board is, or if its play cannot be right."""
    if isinstance(board, Damaged):
        return board
    if board.play.fault:
        return Damaged(board.number, board.label, board.play.fault)
    cards, too_slow = [], []
    for turn in turns(board):
        try:
            cards += [judged] if (judged := judge_turn(turn)) else []
        except TooLong:
            too_slow.append(turn)
        except Exception as error:  # whatever befalls one card, the other boards go on
            return Damaged(board.number, board.label, f"trick {turn.number}: {describe(error)}")
    return TableReview(board, tuple(cards), tuple(too_slow))


def judge_turn(turn: TableTurn) -> JudgedCard | None:
    """None if the card was forced, or if every card was as good."""
    question = turn.question
    if len(turn.options) < 2 or (turn.trick and RUFF in question.conditions.played[-1].cards):
        return None
    averages: dict[TableCard, Fraction] = {}
    for equals in turn.options:
        value = best_value(question.holding, turn.conditions_after(equals[-1]))
        averages |= dict.fromkeys(equals, value)
    if len(set(averages.values())) == 1:
        return None
    judged = JudgedCard(turn, averages)
    return _with_verdict(judged) if judged.cost else judged


def _with_verdict(judged: JudgedCard) -> JudgedCard:
    turn = judged.turn
    if goal := _target_played_for(judged):
        return replace(judged, verdict="plays-for", note=goal)
    if reason := deal_reason(turn, judged.rival, judged.cost):
        return replace(judged, verdict="explained", note=reason)
    before, after = turn.question.conditions, turn.conditions_after(turn.card)
    if holds_at_matchpoints(turn.question.holding, before, after):
        return replace(judged, verdict="plays-for", note="It is as good as any at matchpoints.")
    return replace(judged, verdict="slight" if judged.cost < SLIGHT else "doubtful")


def _target_played_for(judged: JudgedCard) -> str:
    """A target that the best card for the average is also sure of is nothing to play for."""
    turn, holding = judged.turn, judged.turn.question.holding
    before = turn.question.conditions
    after, rival = map(turn.conditions_after, (turn.card, judged.rival))
    equal = ""
    for target in range(holding.rounds, tricks_won(before.played), -1):
        chance = best_value(holding, after, target)
        if not chance or chance < best_value(holding, before, target):
            continue
        tricks, other = counted(target, "trick"), best_value(holding, rival, target)
        if chance > other:
            return f"It plays for {tricks}: {percent(chance)}, against {percent(other)}."
        if chance < 1:
            equal = equal or f"It is as good as any for {tricks}: {percent(chance)}."
    return equal
