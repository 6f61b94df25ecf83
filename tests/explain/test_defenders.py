from dataclasses import replace
from fractions import Fraction
from math import comb

import pytest
from hypothesis import given

from tactics.cards import QUEEN, WEST
from tests.plain import plain_chances, plain_front
from tests.samples import answer_for, holdings, seeded, small_holdings
from tutor.engine import Solver
from tutor.explain.defence.falsecards import duties
from tutor.explain.defence.slips import Lapse, extra_chances
from tutor.explain.sections import explanation
from tutor.model.question import BOOK


def said(answer, topic, full=True):
    return repr([each for each in explanation(answer, full).sections if each.topic == topic])


# The Official Encyclopedia of Bridge prints the honest figures, as 12% and 33%.
@pytest.mark.parametrize(
    ("holding", "tricks", "best", "honest"),
    [("J983/AK2", 4, "351/3220", "39/322"), ("AK762/J98", 5, "689/2300", "377/1150")],
)
def test_forbidding_wests_false_queen_gives_the_book_figure(holding, tricks, best, honest):
    answer = answer_for(holding, tricks)
    duty = duties(answer.solver, answer.proof).found[0]
    assert answer.proof.value == Fraction(best)
    assert (duty.ban, duty.value) == ((WEST, 1, True, (QUEEN,)), Fraction(honest))
    assert "From Q10, West must be ready to false-card with the queen" in said(
        answer, "false-cards"
    )
    assert answer_for(holding, tricks, defence="honest").proof.value == Fraction(honest)


def test_no_false_card_is_claimed_where_none_matters():
    answer = answer_for("AQ/32", 2)
    assert duties(answer.solver, answer.proof) == ([], True)


def test_an_extra_chance_names_the_mistake():
    answer = answer_for("AT832/54", 3)
    (chance,) = extra_chances(answer.solver, answer.proof)
    assert chance.slip[:3] == (WEST, 1, Lapse.NO_SPLIT)
    assert chance.worth == Fraction(comb(20, 9), comb(26, 13))  # one layout of a 4-2 break
    assert "From KQJ9, West may fail to split his honours" in said(answer, "extra-chances")


@pytest.mark.parametrize(("holding", "tricks"), [("Axx/QJx", 3), ("AT32/954", 2)])
def test_nobody_is_expected_to_duck_a_trick_that_is_plainly_his(holding, tricks):
    answer = answer_for(holding, tricks)
    assert extra_chances(answer.solver, answer.proof) == []


@seeded(20)
@given(holdings(least=6, most=9))
def test_the_extra_chances_are_no_more_than_beginners_give_away(holding):
    solver = Solver(holding)
    for proof in map(solver.best_line, solver.goals):
        hoped = solver.layouts.value(solver.results(proof.line, "beginner"), proof.target)
        assert sum(each.worth for each in extra_chances(solver, proof)) <= hoped - proof.value


def test_going_up_in_front_of_the_honours_is_a_rise():
    assert "From Kx, East must be ready to rise with the king" in said(
        answer_for("Axx/QJx", 3), "false-cards"
    )


def test_no_rise_is_claimed_in_a_plain_double_finesse():
    assert "rise" not in said(answer_for("AQT3/75", 3), "false-cards")


def test_playing_one_of_touching_honours_is_a_split_and_no_rise():
    text = said(answer_for("AT832/54", 3), "false-cards")
    assert "split his high cards" in text
    assert "rise" not in text


def test_a_hopeful_line_says_what_it_gives_up():
    answer = answer_for("J983/AK2", 4, defence="honest")
    assert answer.against_best < Fraction(351, 3220)
    assert "to the sound line's 10.90%" in said(answer, "against-best")


@seeded(8)
@given(small_holdings())
def test_nothing_is_given_up_where_false_cards_are_no_help(holding):
    honest, chances = replace(BOOK, defence="honest"), plain_chances(holding)
    best, hoped = (
        max(sum(chances[west] * line[west] for west in line) for line in plain_front(holding, each))
        for each in (BOOK, honest)
    )
    answer = answer_for(str(holding), defence="honest")
    assert answer.proof.value == hoped
    assert answer.against_best == best if hoped == best else answer.against_best <= best
