from fractions import Fraction

import pytest
from hypothesis import given

from tests.samples import answer_for, at_the_table, holdings, seeded
from tutor.engine import Solver
from tutor.explain.answer import Teacher
from tutor.explain.layouts.notation import Notation
from tutor.explain.ties import best_first_plays
from tutor.model.question import BOOK, Seats
from tutor.model.rules import Plan
from tutor.own_line import grade


def answers(holding, conditions=BOOK):
    teacher = Teacher(Solver(holding, conditions), Seats())
    return [teacher.answer(target) for target in teacher.solver.goals]


@seeded(15)
@given(holdings(least=5, most=10))
def test_the_rules_and_the_conventions_alone_make_what_the_line_makes(holding):
    for answer in answers(holding):
        assert answer.value_as_read() == answer.proof.value


@seeded(40)
@given(at_the_table())
def test_they_do_under_any_conditions(question):
    for answer in answers(*question):
        assert answer.value_as_read() == answer.proof.value


def test_rules_with_a_branch_cut_off_make_less():
    answer = answer_for("AT32/954", 2)
    solver, plan = answer.solver, answer.proof.line.rules
    results = solver.as_read(Plan(plan.step, then=plan.then))
    assert solver.layouts.value(results, 2) < answer.proof.value


@seeded(15)
@given(holdings(least=6, most=9))
def test_the_printed_english_reads_back_as_a_best_line(holding):
    for answer in answers(holding):
        if answer.proof.line.rules and not answer.is_hopeless:
            assert grade(answer, answer.words.summary).value == answer.proof.value


@pytest.mark.parametrize(
    ("holding", "tricks", "condition"),
    [
        ("AQ/32", 2, "when West has the king"),
        ("AJT92/6543", 4, "when West has the king or queen"),
        ("AKQ2/543", 4, "when the suit breaks 3-3"),
        ("AQT/432", 3, "when West has both the king and jack"),
        ("AJ432/K765", 5, "when the queen is singleton or doubleton"),
        ("AT32/954", 2, None),
    ],
)
def test_a_condition_is_given_where_one_is_plain(holding, tricks, condition):
    assert answer_for(holding, tricks).condition == condition


@seeded(25)
@given(holdings(least=5, most=10))
def test_the_winning_layouts_are_distinct_and_add_up_to_the_chance(holding):
    for answer in answers(holding)[:-1]:
        results, target = answer.proof.line.results, answer.target
        made = [tricks >= target for tricks in results]
        notation = Notation(answer.solver.layouts, lambda each, made=made: made[each])
        for rows in (notation.rows(bool), notation.by_break(notation.rows(bool))):
            assert sum((row.chance for row in rows), Fraction()) == answer.proof.value
            assert len({row.text for row in rows}) == len(rows)


def test_equal_first_plays_are_all_found():
    answer = answer_for("K654/Q732", 3)  # either defender may hold the doubleton ace
    assert {
        (step.hand, step.third)
        for step in best_first_plays(answer.solver, answer.proof, exact=True)
    } >= {
        (0, 12),
        (1, 13),
    }
