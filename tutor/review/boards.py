"""The boards of a file, reviewed in order. Each question is solved once, however often it comes."""

from collections import Counter
from collections.abc import Collection, Generator, Sequence
from contextlib import closing
from functools import partial
from typing import NamedTuple

from tactics.cards import Cards
from tutor.model.errors import InputError
from tutor.model.hand.question import WholeHand
from tutor.model.question import Question
from tutor.model.text.messages import describe
from tutor.reading.deals import SUIT_NAMES, Board, Damaged, Direction
from tutor.reading.hand.question import board_lead, read_board_hand
from tutor.review.plan_study import StudiedPlan, study_plan
from tutor.review.suit_study import StudiedSuit, Style, study
from tutor.review.suits import (
    Declarer,
    actual_cards,
    choose_declarer,
    is_notrump,
    questions_with_entries,
)
from tutor.system.workers import ordered_map

_Asked = Question | WholeHand
_Study = StudiedSuit | StudiedPlan | str  # or why it failed


class SuitReview(NamedTuple):
    """`defenders` are declarer's left and right, if shown."""

    suit: str
    question: Question
    studied: StudiedSuit
    defenders: tuple[Cards, Cards] | None


class Review(NamedTuple):
    """It `lacks_lead` if nothing else kept it from having a `plan`."""

    board: Board
    declarer: Declarer
    suits: tuple[SuitReview, ...]
    plan: StudiedPlan | None
    lacks_lead: bool
    asked: tuple[_Asked, ...]


class _Posed(NamedTuple):
    board: Board
    declarer: Declarer
    questions: dict[str, Question]
    hand: WholeHand | None
    lacks_lead: bool

    @property
    def asked(self) -> list[_Asked]:
        return [*filter(None, [self.hand]), *self.questions.values()]


def reviews(
    boards: Sequence[Board | Damaged],
    declarer: Direction | None = None,
    style: Style = Style(),  # noqa: B008
    jobs: int | None = None,
    suits: Collection[str] = SUIT_NAMES,
    plans: bool = True,
) -> Generator[Review | Damaged, None, None]:
    """One for each board. Closing the generator ends the worker processes."""
    posed = [_posed(board, declarer, suits, plans) for board in boards]
    uses = Counter(asked for each in posed if isinstance(each, _Posed) for asked in each.asked)
    kept: dict[_Asked, _Study] = {}
    studies = ordered_map(partial(_study, style), list(uses), jobs, lost=_failure)

    def studied(asked: _Asked) -> _Study:
        found = kept.pop(asked) if asked in kept else next(studies)
        uses[asked] -= 1
        if uses[asked]:
            kept[asked] = found
        return found

    with closing(studies):
        for each in posed:
            yield each if isinstance(each, Damaged) else _review(each, [*map(studied, each.asked)])


def _posed(
    board: Board | Damaged, asked: Direction | None, suits: Collection[str], plans: bool
) -> _Posed | Damaged:
    if isinstance(board, Damaged):
        return board
    try:
        declarer = choose_declarer(board, asked)
        wants_plan = plans and is_notrump(board, declarer.seat)
        is_led = board_lead(board, declarer.seat) is not None
        hand = read_board_hand(board, declarer.seat, {}) if wants_plan and is_led else None
    except InputError as error:
        return Damaged(board.number, board.label, str(error))
    questions = questions_with_entries(board, declarer.seat)
    chosen = {suit: questions[suit] for suit in questions if suit in suits}
    return _Posed(board, declarer, chosen, hand, wants_plan and not is_led)


def _study(style: Style, asked: _Asked) -> _Study:
    try:
        return study(style, asked) if isinstance(asked, Question) else study_plan(style, asked)
    except Exception as error:  # whatever befalls one suit or plan, the other boards go on
        return _failure(asked, error)


def _failure(asked: _Asked, error: Exception) -> _Study:
    return f"{asked.holding if isinstance(asked, Question) else 'the plan'}: {describe(error)}"


def _review(posed: _Posed, studies: Sequence[_Study]) -> Review | Damaged:
    board, declarer = posed.board, posed.declarer
    for failure in (each for each in studies if isinstance(each, str)):
        return Damaged(board.number, board.label, failure)
    studied = (each for each in studies if isinstance(each, StudiedSuit))
    suits = (
        SuitReview(suit, question, each, actual_cards(board, declarer.seat, suit))
        for (suit, question), each in zip(posed.questions.items(), studied, strict=True)
    )
    plan = next((each for each in studies if isinstance(each, StudiedPlan)), None)
    return Review(board, declarer, (*suits,), plan, posed.lacks_lead, (*posed.asked,))
