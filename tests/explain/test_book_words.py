"""The printed line reads as a book's would, and can still be followed to the letter."""

import pytest
from hypothesis import given

from tactics.cards import letters
from tests.literal.reader import Reading
from tests.samples import answer_for, holdings, seeded
from tutor.engine import Solver
from tutor.explain.answer import Teacher
from tutor.model.question import BOOK, Seats


def read_literally(answer, **conditions):
    holding = answer.solver.holding
    north, south = letters(holding.north), letters(holding.south)
    return Reading(north, south, answer.summary, answer.target, conditions).value


@pytest.mark.parametrize(
    ("holding", "tricks", "line"),
    [
        ("AJT/432", 2, "Lead low from South and finesse the jack, then finesse the ten."),
        ("AQJT983/72", 7, "Lead low from South and finesse the queen, then finesse the jack."),
        ("JT9/AQ2", 3, "Run the jack from North, then finesse the queen."),
        ("AJT/Q93", 3, "Run the queen from South, then finesse the jack."),
        ("AK32/QJ4", 4, "Cash the queen and jack, then cash the ace and king."),
        ("AKJ9/432", 3, "Cash the ace and king, then lead towards the jack."),
        (
            "AJ543/T62",
            4,
            "Lead low from South and finesse the jack. If it loses, cash the ace. "
            "Otherwise play on from the top.",
        ),
        (
            "Q932/AT",
            3,
            "Lead low from North and finesse the ten, then cash the ace. But if East plays an "
            "honour on the first round, win with the ace, then lead low from North and finesse the "
            "ten again.",
        ),
        (
            "KQ98/432",
            3,
            "Lead low from South and finesse the nine, then keep leading from South, "
            "just covering West's card.",
        ),
        (
            "AKQ762/T83",
            6,
            "Cash the ace and king. But if East shows out on the first round, take the marked "
            "finesse.",
        ),
        ("A8742/KQJ", 5, "Cash the king, queen and jack."),
        ("AKQ5432/-", 7, "Cash the ace, king and queen."),
    ],
)
def test_a_textbook_holding_gets_the_textbook_line(holding, tricks, line):
    answer = answer_for(holding, tricks)
    assert answer.words.summary == line
    assert read_literally(answer) == answer.proof.value


@pytest.mark.parametrize(
    ("holding", "tricks", "clumsy"),
    [
        ("AQ4/T32", 2, "If West plays low, play the ace"),
        ("AJ94/K32", 4, "or lower"),
        ("J952/AQ7", 3, "or lower"),
        ("AJ43/T2", 2, "or higher"),
        ("AQT5/432", 3, "just cover"),
        ("Q5432/AT", 2, "lead the ten to"),
        ("AQJ32/7654", 4, "shows out, repeat"),
        ("AQ82/963", 3, "if you still hold"),
        ("KQJ65/82", 4, "your high cards"),
        ("KQ32/J94", 3, "or if"),
        ("QT954/7632", 3, "does not appear"),
        ("KT7654/832", 4, "or lower"),
        ("J5/AT74", 2, "Otherwise"),
        ("J87/KQ94", 3, "plays low"),
        ("JT932/4", 1, "no honour appears"),
    ],
)
def test_a_clumsy_phrase_gives_way_to_a_plain_one(holding, tricks, clumsy):
    answer = answer_for(holding, tricks)
    assert clumsy not in answer.summary
    assert read_literally(answer) == answer.proof.value


def test_a_condition_with_three_clauses_is_left_out():
    # West's king, a short jack, or a singleton king with East.
    assert answer_for("AQ4/T32", 2).condition is None


def test_nobody_is_told_to_cross_without_an_entry():
    answer = answer_for("AJ92/T63", 3, entries="0,1", lead="S")
    assert read_literally(answer, entries=[0, 1], lead="S") == answer.proof.value


@seeded(15)
@given(holdings(least=7, most=10))
def test_every_summary_reaches_its_value_when_followed_to_the_letter(holding):
    teacher = Teacher(Solver(holding, BOOK), Seats())
    for answer in map(teacher.answer, teacher.solver.goals):
        if not answer.is_hopeless:
            assert read_literally(answer) == answer.proof.value
