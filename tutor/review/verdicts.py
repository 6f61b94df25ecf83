"""Declarer's cards judged, each on what he could know when he played it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Final, Literal, NamedTuple

from tactics.cards import RUFF, Cards
from tutor.coach import kept_to
from tutor.engine import TooLong
from tutor.model.played import tricks_won
from tutor.model.question import Goal
from tutor.model.text.figures import percent
from tutor.model.text.messages import describe
from tutor.model.text.prose import counted
from tutor.reading.deals import Board, Damaged, TableCard
from tutor.review.excuses import deal_reason
from tutor.review.turns import AVERAGE, TableTurn, solver_for, turns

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
        taken, like = [], None
        for card in (turn.card, self.rival):
            solver = solver_for(turn.question.holding, turn.conditions_after(card))
            try:
                layout = solver.layouts.with_west(left)
                like = solver.following(None, solver.aim(None)).results(like)
            except (KeyError, TooLong):  # with the first, a defender has false-carded
                return None
            taken.append(like[layout])
        return taken[0], taken[1]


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
    seen = turn.coach(AVERAGE)
    values = {(each.seat, card): each.value for each in seen.verdicts for card in each.cards}
    averages = {card: values[turn.seen_as(card)] for equals in turn.options for card in equals}
    if len(set(averages.values())) == 1:
        return None
    judged = JudgedCard(turn, averages)
    if not judged.cost:
        return judged
    if (verdict := seen.verdict(*turn.seen_as(turn.card))).is_right:
        return replace(judged, verdict="plays-for", note=kept_to(verdict))
    if goal := _target_played_for(judged):
        return replace(judged, verdict="plays-for", note=goal)
    if reason := deal_reason(turn, judged.rival, judged.cost):
        return replace(judged, verdict="explained", note=reason)
    if (verdict := turn.verdict(Goal("matchpoints"))).is_right:
        note = "It is as good as any at matchpoints." if verdict.is_best else kept_to(verdict)
        return replace(judged, verdict="plays-for", note=note)
    return replace(judged, verdict="slight" if judged.cost < SLIGHT else "doubtful")


def _target_played_for(judged: JudgedCard) -> str:
    """One for which the card beats its rival, if there is one."""
    turn, rival, lesser = judged.turn, judged.turn.seen_as(judged.rival), ""
    question = turn.question
    for target in range(question.holding.rounds, tricks_won(question.conditions.played), -1):
        verdict = turn.verdict(Goal("tricks", target))
        if not verdict.turn.is_open or not verdict.plays_for_it(*rival):
            continue
        tricks, chance = counted(target, "trick"), verdict.value
        if chance > (other := verdict.turn.verdict(*rival).value) and verdict.is_best:
            return f"It plays for {tricks}: {percent(chance)}, against {percent(other)}."
        equal = f"It is as good as any for {tricks}: {percent(chance)}."
        lesser = lesser or (equal if verdict.is_best and 0 < chance < 1 else kept_to(verdict))
    return lesser
