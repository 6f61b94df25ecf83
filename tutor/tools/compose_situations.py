"""Textbook positions from the table, and the rule that keeps those with something to teach.

No answer is written here. Each position is solved, and is set for a target only if a wrong play
is on offer and the situation has a say in the right one.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Final, NamedTuple

from tutor.coach import Coach
from tutor.engine import Solver
from tutor.library.making import suit_problem
from tutor.library.openings import next_cards
from tutor.library.problem import Problem
from tutor.library.solving import first_plays
from tutor.model.conventions import top_tricks
from tutor.model.question import Goal, Question, Seats
from tutor.reading.questions import read_question

Prove = Callable[[Sequence[Problem]], list[Problem]]  # answered, less any that is unsound
_LEAST_CHANCE: Final = 5  # a target is forlorn if it is made less than one time in so many


class Textbook(NamedTuple):
    """Each of the `holdings` is tried in each of the `situations`.

    With `against_book`, some first play that is best in the book must now be wrong.
    """

    holdings: str
    situations: tuple[Mapping[str, object], ...]
    against_book: bool = False


def _each(key: str, *values: object, **fixed: object) -> tuple[Mapping[str, object], ...]:
    return tuple({key: value, **fixed} for value in values)


def _after(holdings: str, *plays: str) -> Textbook:
    return Textbook(holdings, _each("played", *plays))


_DEFENDERS_LEADS: Final = (
    # A short honour in dummy: now or never, unless the closed hand can look after it.
    _after("Q3/AJ2 J3/AT2 J3/AK2 K3/Q42 Q3/K42 K3/J42 Q3/KT2 J3/KT2", "W:5"),
    _after("J3/AQ2 T3/AJ2 T3/AK2 J3/K42 K3/AJ2", "W:5"),
    _after("Q3/A542 J3/AK42 T3/AKQ2 T3/AQ2", "W:6"),
    # With three cards there is time to play low.
    _after("Q43/AT2 Q43/J52 K43/J52 J43/K52 A43/Q52 J43/AT2 J43/KT2 T43/AJ2 Q43/KT2", "W:6"),
    _after("A43/QT2 K43/QT2 J43/AQ2 K43/AJ2 Q43/AJ2 T43/KJ2 J43/AK2 K43/JT2 A43/JT2", "W:6"),
    # Tenaces that are led through.
    _after("AJ9/432 AQT/432 KJ9/432 AQ9/432 KT9/432 AJT/432 QT4/A32 AJ4/T32", "W:5"),
    _after("AT3/Q2 AJ3/K42 KT3/J42 AQ3/J2", "E:5"),
    # The top of a sequence is led: cover, or keep the tenace over the leader?
    Textbook("KT3/A42 AT3/K42 KT43/A52", _each("played", "W:Q", west="J")),
    Textbook("Q93/A42 K93/AQ2 AQ9/432", _each("played", "W:J", west="T")),
)

_MID_SUIT: Final = (
    # One of two equal honours has fallen.
    _after("AT987/K654 AT9876/K54", "S:K 2 7 Q; S:4 3"),
    _after("AT98/K7654 AT987/K654", "S:K 2 8 J; S:4 3"),
    _after("KT987/A654 KT9876/A54", "S:A 2 7 J; S:4 3"),
    _after("AKQ9/654", "N:A 2 4 3; N:K T 5 7; S:6 8"),
    _after("AKQ92/54", "N:A J 4 3; S:5 6"),
    _after("AK92/Q54", "N:A 3 4 6; N:2 J Q 7; S:5 8"),
    _after("AQ92/K54", "N:A 3 4 6; N:2 T K 7; S:5 8"),
    _after("AJT/432 AJT9/432 AJT98/432", "S:2 5 T K; S:3 6"),
    _after("AJT87/6543", "S:3 2 T Q; S:4 9"),
    _after("AJT98/6543", "S:3 2 T K; S:4 7"),
    _after("AJT987/543", "S:3 2 T Q; S:4 6"),
    _after("AQ987/K65", "N:7 T K 2; S:5 3"),
    # A first finesse has been taken, and it is time for the second.
    _after("AQ987/654 AQ98/654 AQ9/654", "S:4 2 9 J; S:5 3"),
    _after("KQT/654 KQT9/654", "S:4 2 K 3; S:5 7", "S:4 2 K A; S:5 7"),
    _after("AJ9/654 KJ9/654", "S:4 2 9 Q; S:5 3"),
    _after("AQT/654 AQT9/654", "S:4 2 T J; S:5 3"),
    # Nothing has fallen: finesse, or play for the drop?
    _after("AKJ87/6543", "N:A 9 3 2; S:4 T"),
    _after("AKJT9/6543", "N:A 7 3 2; S:4 8"),
    _after("AKJT9/654 AKJT/654", "N:A 2 4 3; S:5 7"),
    _after("AKQT/654", "N:A 2 4 3; N:K 7 5 8; S:6 9"),
    _after("AKQT9/54", "N:A 2 4 3; S:5 6"),
    # Somebody has shown out.
    _after("AKT32/Q954", "N:A - 4 6; S:5 7", "N:A 6 4 -; N:2 7"),
    _after("AQT32/K954 KQT32/A654", "N:Q - 4 7; S:5 8"),
)

_RUFFS: Final = (
    Textbook("KQJ/- KQJT/- AQJT/2 AKJT/2 KQT9/2 AJT9/2 KJT9/2 AQT9/2", _each("ruffs", "0,1")),
    Textbook("AQJT9/2 AKJT9/32 AQJT9/32 KQJT9/2 AKJT/32 AQJT2/3", _each("ruffs", "0,1")),
    Textbook("AK432/65 AKQ32/4 A5432/K6 AKJ43/52 AKQT2/43 AKQ432/5", _each("ruffs", "0,1")),
    Textbook("AK5432/76 AQ432/K5 AKJ432/65 AQ5432/6 AKJ32/4 AQJ32/4", _each("ruffs", "0,1")),
    Textbook("AK432/5 AK5432/6 A65432/7 AQ432/5 AKJ32/4 QJT9/- AQJT/-", _each("ruffs", "0,2")),
)

_STOPPERS: Final = (
    Textbook(
        "AKQ32/54 AK432/765 AKT32/654 AQT32/654 AJT32/654"
        " AKT432/65 AQ5432/876 AQT2/543 AK92/J43 AJ432/K65 AKJ432/65 AQJ32/654 AKT92/43"
        " AQ9/432 AQT/432 KQT2/543 A5432/Q876 AT987/Q654 AKJ/432",
        _each("lose", 0, 1),
        against_book=True,
    ),
)

_DANGER: Final = (
    Textbook(
        "KJT9/A876 AJT98/K765 AJT98/K76 AKJ32/7654 AKJ98/T765 AQT98/J765"
        " AKT98/765 AKQ98/76 AKJT9/876 AQJT9/8765 AKT987/65"
        " AQT98/K76 AK987/J654 KQT98/A76 AJ987/K654 AKQT9/87",
        _each("danger", "E", "W"),
        against_book=True,
    ),
    # The danger hand sits over the long suit, so the round must be lost to second hand.
    Textbook(
        "AKT987/654 AKT98/7654 AK987/6543 AK9876/543 AKQ987/65 AKT9/876 AKQ98/765 AKT987/6",
        _each("danger", "E"),
        against_book=True,
    ),
)

_POINTS: Final = (
    Textbook(
        "AQJ32/7654 AQT98/765 AJT98/7654 KJ98/765 AQT/432 KQT9/876 AJ9/432"
        " AQT98/7654 KJT98/7654 AQ987/J654",
        _each("west_points", "0-2", "3-10"),
        against_book=True,
    ),
    Textbook(
        "AQT32/654 AJ98/765 KQT32/654 AQ9/432", _each("east_points", "3-10"), against_book=True
    ),
)

_MIXED: Final = (
    Textbook("AQ3/542", _each("danger", "E", played="W:6")),
    Textbook("Q3/AT2 AQ3/542 AJ3/K42", _each("lose", 0, played="W:6")),
    Textbook("AQ2/3 AQJ/3 KJ2/3", _each("ruffs", "0,1", played="W:6")),
)

TEXTBOOK: Final = (*_DEFENDERS_LEADS, *_MID_SUIT, *_RUFFS, *_STOPPERS, *_DANGER, *_POINTS, *_MIXED)


def situations(prove: Prove, textbook: Sequence[Textbook] = TEXTBOOK) -> Iterator[Problem]:
    """Each position once, for the highest target that teaches something."""
    for holdings, tried, against_book in textbook:
        for holding in holdings.split():
            for situation in tried:
                question = read_question({"north": holding, **situation})
                plain = read_question({"north": holding}) if against_book else None
                yield from _highest_lesson(prove, question, plain)


def _highest_lesson(prove: Prove, question: Question, plain: Question | None) -> list[Problem]:
    solver = Solver(question.holding, question.conditions)
    offered, sure = _offered(solver), solver.layouts.won + top_tricks(solver.start)
    for goal in reversed([goal for goal in question.goals if (goal.tricks or 0) > sure]):
        for problem in prove([suit_problem(replace(question, goal=goal))]):
            value, first = problem.stored.value, set(problem.stored.first or ())
            if isinstance(value, tuple) or _LEAST_CHANCE * (value or 0) < 1:
                continue
            teaches = 0 < len(first) < offered or any(question.conditions.ruffs)
            if teaches and plain:
                book = prove([suit_problem(replace(plain, goal=goal))])
                teaches = any(not first.issuperset(each.stored.first or ()) for each in book)
            if teaches or value == 1:  # below a certain target there is nothing to learn
                return [problem] * teaches
    return []


def _offered(solver: Solver) -> int:
    if solver.start.under_way:
        return len(next_cards(Coach(solver, Goal("average"), Seats()).now))
    return len(first_plays(solver.start, solver.plays(solver.start)))
