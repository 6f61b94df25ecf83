"""A notrump position played to the end by the planner, against defenders who know the plan."""

from collections.abc import Sequence
from typing import Final

from tutor.engine import Strategist
from tutor.model.hand.question import DealtCard, Shown, WholeHand
from tutor.reading.deals import HAND_SIZE, SUIT_NAMES, Direction, TableCard, winner
from tutor.review.measuring.bidding import POINTS, shown
from tutor.review.measuring.open_table import OpenTable
from tutor.review.turns import TableTurn

_FIRST_TRICK: Final = 5  # before it a plan takes many seconds, and often falls well short
_EFFORT: Final = 20_000  # positions


def can_be_planned(turn: TableTurn) -> bool:
    """The planner knows nothing of trumps, or of a lead out of turn."""
    leaders = [trick[0].seat for trick in (*turn.earlier, (*turn.trick, turn.card))]
    due = [turn.theirs[0], *(winner(trick, None) for trick in turn.earlier)]
    return not turn.board.trumps and turn.number >= _FIRST_TRICK and leaders == due


def made_by_plan(turn: TableTurn, layouts: Sequence[OpenTable], card: TableCard) -> frozenset[int]:
    """The places of the layouts on which the best plan found after this card makes the contract."""
    board, (west, east), suits = turn.board, turn.theirs, [*SUIT_NAMES]
    assert board.contract
    hand = WholeHand(
        (board.hands[turn.ours[0]], board.hands[turn.declarer]),
        board.contract.level,
        tuple(DealtCard(suits.index(each.suit), each.rank) for each in (*turn.seen, card)),
        shown=(_shown(turn, east), _shown(turn, west)),
        distrust=True,  # so that it allows for every layout of the sample
    )
    planned = Strategist(hand).best(_EFFORT)
    gone = {suit: [c.rank for c in turn.seen if c[:2] == (west, suit)] for suit in suits}
    return frozenset(
        place
        for place, table in enumerate(layouts)
        if planned.makes([(*table.held(west, suit), *gone[suit]) for suit in suits])
    )


def _shown(turn: TableTurn, seat: Direction) -> Shown:
    known = shown(turn.board, seat)
    lengths = tuple((known[suit].least, min(known[suit].most, HAND_SIZE)) for suit in SUIT_NAMES)
    return Shown(lengths=lengths, points=(known[POINTS].least, known[POINTS].most))
