import copy
import pickle

import pytest
from sympy import Rational

from tutor.api.endgames import femkort, schnapsen
from tutor.model.errors import InputError


def test_femkort_gives_the_trace_the_winner_and_every_winning_card():
    result = femkort("♠K ♥Q", ["QS", "AH"], lead="E")
    assert (result.trace, result.winner, result.winning_moves) == (0, "E", ("QS",))
    assert result.confirmed
    assert result.summary == result.explanation.summary


def test_femkort_takes_any_number_of_suits_and_ranks():
    # West wins all 40 pairs of stars, and loses the one pair in each of 41 other suits.
    west = [("stars", 2 * n + 1) for n in range(40)] + [(f"suit {n}", 1) for n in range(41)]
    east = [("stars", 2 * n) for n in range(40)] + [(f"suit {n}", 2) for n in range(41)]
    result = femkort(west, east, led=("stars", 1))
    assert (result.trace, result.winner, result.confirmed) == (-1, "E", False)
    assert ("stars", 2) in result.winning_moves


@pytest.mark.parametrize(
    ("west", "cause"),
    [(7, "give text or a list"), ([7], "a suit and a rank"), ([("S", 13)], "use one form")],
)
def test_femkort_refuses_what_is_not_a_hand(west, cause):
    with pytest.raises(InputError, match=cause):
        femkort(west, "AS")


def test_schnapsen_hands_out_sympy_rationals():
    # Martin Tompa, The Schnapsen Log 034; values by cpatrasciuc's schnapsen-card-game.
    fifth = {"led": "QS", "face_up": "KD", "unseen": ["TH", "QH", "TC", "QC", "JD"]}
    result = schnapsen("QS", "AC KC AD TD QD", trump="D", points=(30, 16), **fifth)
    assert result.value == result.moves["QD"] == Rational(9, 5)
    assert (result.moves["AD"], result.moves["AC"]) == (Rational(8, 5), 1)
    assert all(isinstance(value, Rational) for value in (result.value, *result.moves.values()))


def test_no_trick_at_the_closing_is_not_taken_for_a_missing_argument():
    closed = {"closed_by": "leader", "points_at_close": 0}
    assert schnapsen("AS", "JS", trump="H", points=(60, 40), **closed).value == 3


def test_results_can_be_pickled_copied_and_hashed():
    ending = schnapsen("TS TC QD", "AS AC KC", trump="D", points=(52, 19))
    assert ending.moves == {"TS": 1, "TC": -1, "QD": -1}
    for result in (ending, femkort("KS QH", "QS AH")):
        assert {pickle.loads(pickle.dumps(result)), copy.deepcopy(result)} == {result}
