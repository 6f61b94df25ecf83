"""The boards of a file, reviewed in order. Each suit is solved once, however often it comes."""

from collections import Counter
from collections.abc import Collection, Generator, Sequence
from contextlib import closing
from functools import partial
from typing import NamedTuple

from tactics.cards import Cards
from tutor.model.errors import InputError
from tutor.model.question import Question
from tutor.model.text.messages import describe
from tutor.reading.deals import SUIT_NAMES, Board, Damaged, Direction
from tutor.review.suit_study import Studied, Style, study
from tutor.review.suits import Declarer, actual_cards, choose_declarer, suit_questions
from tutor.system.workers import ordered_map

_Study = tuple[Studied, ...] | str  # or why it failed


class SuitReview(NamedTuple):
    """No `goals` if it offers no choice. `defenders` are declarer's left and right, if shown."""

    suit: str
    question: Question
    goals: tuple[Studied, ...]
    defenders: tuple[Cards, Cards] | None


class Review(NamedTuple):
    board: Board
    declarer: Declarer
    suits: tuple[SuitReview, ...]


class _Posed(NamedTuple):
    board: Board
    declarer: Declarer
    questions: dict[str, Question]


def reviews(
    boards: Sequence[Board | Damaged],
    declarer: Direction | None = None,
    style: Style = Style(),  # noqa: B008
    jobs: int | None = None,
    suits: Collection[str] = SUIT_NAMES,
) -> Generator[Review | Damaged, None, None]:
    """One for each board. Closing the generator ends the worker processes."""
    posed = [_posed(board, declarer, suits) for board in boards]
    uses = Counter(
        question
        for each in posed
        if isinstance(each, _Posed)
        for question in each.questions.values()
    )
    kept: dict[Question, _Study] = {}
    studies = ordered_map(partial(_study, style), list(uses), jobs, lost=_failure)

    def studied(question: Question) -> _Study:
        found = kept.pop(question) if question in kept else next(studies)
        uses[question] -= 1
        if uses[question]:
            kept[question] = found
        return found

    with closing(studies):
        for each in posed:
            if isinstance(each, Damaged):
                yield each
            else:
                yield _review(each, [*map(studied, each.questions.values())])


def _posed(
    board: Board | Damaged, asked: Direction | None, suits: Collection[str]
) -> _Posed | Damaged:
    if isinstance(board, Damaged):
        return board
    try:
        declarer = choose_declarer(board, asked)
    except InputError as error:
        return Damaged(board.number, board.label, str(error))
    questions = suit_questions(board, declarer.seat)
    return _Posed(board, declarer, {suit: questions[suit] for suit in questions if suit in suits})


def _study(style: Style, question: Question) -> _Study:
    try:
        return study(style, question)
    except Exception as error:  # whatever befalls one suit, the other boards go on
        return _failure(question, error)


def _failure(question: Question, error: Exception) -> _Study:
    return f"{question.holding}: {describe(error)}"


def _review(posed: _Posed, studies: Sequence[_Study]) -> Review | Damaged:
    board, declarer, questions = posed
    suits = []
    for (suit, question), goals in zip(questions.items(), studies, strict=True):
        if isinstance(goals, str):
            return Damaged(board.number, board.label, goals)
        suits.append(SuitReview(suit, question, goals, actual_cards(board, declarer.seat, suit)))
    return Review(board, declarer, tuple(suits))
