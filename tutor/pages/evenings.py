"""A handout from an evening's deals: each suit that offered a choice, and how it really lay."""

from dataclasses import replace
from functools import partial
from os.path import exists
from typing import Final

from tutor.api.report import report, settings
from tutor.deals.board import SEAT_NAMES, SUIT_NAMES, Board, Damaged
from tutor.deals.choices import Forecast, choices
from tutor.deals.links import is_link
from tutor.deals.sources import read_boards
from tutor.deals.suits import actual_cards, choose_declarer
from tutor.deals.telling import ALONE
from tutor.endgames.cards import SYMBOLS
from tutor.model.prose import Section
from tutor.model.question import Goal, GoalKind
from tutor.pages.handouts import Handout, Job, handout, refuse_too_many
from tutor.pages.real_cards import spread
from tutor.pages.suit_problems import worked_suit
from tutor.pages.worked import Exercise
from tutor.reading.values import read_choice

MOST_BOARDS: Final = 64
_GOALS: Final[dict[str, GoalKind]] = {"average": "average", "matchpoints": "matchpoints"}


def has_deals(source: str) -> bool:
    return source.lower().endswith((".pbn", ".lin")) or _is_pasted(source)


def _is_pasted(source: str) -> bool:
    return is_link(source) and not exists(source)


def evening_handout(source: str, goal: object, full: bool, time_limit: float | None) -> Handout:
    """A board played at several tables from the same seat is set once."""
    advice = "for deals choose average or matchpoints"
    asked = Goal(read_choice("goal", goal or "average", _GOALS, advice))
    boards = read_boards(source)
    entries: dict[object, tuple[str, Job] | str] = {}
    for board in boards:
        if isinstance(board, Damaged):
            entries[board] = str(board)
        else:
            key = board.number, *board.hands.items(), choose_declarer(board).seat
            entries[key] = f"board {board.number}", partial(_suits, board, asked, full, time_limit)
    refuse_too_many(source, len(entries), MOST_BOARDS, "boards")
    made = handout("Deal" if _is_pasted(source) else source, list(entries.values()))
    return replace(made, kind="An evening’s deals", preface=ALONE)


def _suits(board: Board, goal: Goal, full: bool, time_limit: float | None) -> list[Exercise]:
    declarer, exercises = choose_declarer(board), []
    for suit, question in choices(board, declarer.seat).items():
        answered = report(replace(question, goal=goal), settings(time_limit), full).at_its_best
        (worked,) = worked_suit(answered)
        afterword = []
        if held := actual_cards(board, declarer.seat, suit):
            seats, fate = question.seats, Forecast.of(answered.answers[0]).fate(held[0])
            lay = f"{seats.west} held {spread(held[0])} and {seats.east} {spread(held[1])}. {fate}"
            afterword.append(Section("actual", "How the line would have fared", (lay,)))
        worked = replace(
            worked,
            suit=SYMBOLS[suit],
            facts=(f"{SEAT_NAMES[declarer.seat]} is declarer, {declarer.reason}.",),
            afterword=tuple(afterword),
        )
        exercises.append(Exercise(worked, f"Board {board.number}, {SUIT_NAMES[suit]}"))
    return exercises
