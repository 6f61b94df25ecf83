from fractions import Fraction
from math import inf

import pytest

from tactics.cards import Holding, letter
from tactics.plays import Tactic
from tactics.seven import omitting
from tests.samples import answer_for
from tutor.engine import Clock, Settings, Solver
from tutor.engine.search import clock
from tutor.explain.sections import headline
from tutor.model.question import BOOK


# The first two are Frank and Basin's. The third wins unless East has both honours: 1 - 6/25.
@pytest.mark.parametrize(
    ("holding", "tricks", "chance", "first_trick"),
    [
        ("AT32/954", 2, "9259/16100", "29"),
        ("Q5432/J96", 3, "1157/2300", "2J"),
        ("AJT92/6543", 4, "19/25", "3J"),
    ],
)
def test_known_answers(holding, tricks, chance, first_trick):
    proof = answer_for(holding, tricks).proof
    line = proof.line.first_round
    assert (proof.value, proof.proven) == (Fraction(chance), True)
    assert letter(line.lead) + letter(line.replies[0].third) == first_trick


@pytest.mark.parametrize(
    ("holding", "average"),
    [("AKQJT98765432/-", 13), ("-/2", 0), ("A/-", 1), ("AKQJT98/765432", 7), ("AQ/32", "3/2")],
)
def test_the_ends_of_the_range_work(holding, average):
    assert answer_for(holding).proof.value == Fraction(average)


# Each of these once defeated a narrower definition of the tactics.
@pytest.mark.parametrize(
    ("holding", "tricks"), [("QJ854/6", 2), ("KQ85/T73", 3), ("AJ43/986", 2), ("A6/Q9542", 2)]
)
def test_the_tactics_reach_the_optimum_where_it_took_widening(holding, tricks):
    assert answer_for(holding, tricks).proof.proven


def test_a_card_led_to_be_run_may_be_overtaken_by_a_finesse():
    assert answer_for("AJ732/96", 2, vacant="7,7").proof.proven


def test_a_master_may_be_led_over_an_equal_to_keep_the_lead():
    assert answer_for("K9653/AJT", entries="1,0", lead="N").proof.proven


def test_a_planner_without_the_finesse_falls_short_and_both_figures_are_shown():
    holding = Holding.of("J652", "AQ94")  # the jack must be run
    proof = Solver(holding, BOOK, Settings(tactics=omitting(Tactic.FINESSE_2))).best_line(4)
    assert not proof.proven and proof.value < proof.exhaustive == Solver(holding).best_line(4).value
    assert "fall short" in headline(proof)
    assert f"({proof.value})" in headline(proof) and f"({proof.exhaustive})" in headline(proof)


def test_a_search_out_of_time_is_unproven_with_a_true_upper_bound(monkeypatch):
    monkeypatch.setattr(clock, "GRACE", inf)
    proof = Solver(Holding.of("KJ97", "2"), BOOK, Settings(Clock(-1))).best_line(1)
    assert proof.exhaustive is None and not proof.proven
    assert 0 < proof.value <= Fraction(193783, 305900) <= proof.bound < 1  # a reference search's
    assert "unproven" in headline(proof) and "best" not in headline(proof)
