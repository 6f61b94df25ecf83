import pytest

from tactics.cards import Holding, cards
from tutor.model.errors import InputError
from tutor.model.question import Question, Seats
from tutor.reading.deals.pbn import read_pbn
from tutor.review.suits import actual_cards, choose_declarer, suit_questions

# 18, 12, 9 and 1 high-card points.
STRONG, SOUND, FAIR = "543.A32.AKQJ.A85", "KJ9.QJT.7654.KQ4", "AQ2.K54.T98.7632"
WEAK = "T876.9876.32.JT9"
DEAL = f"N:{WEAK} {FAIR} {SOUND} {STRONG}"


def board(deal=DEAL, declarer=""):
    return next(read_pbn(f'[Deal "{deal}"]\n[Declarer "{declarer}"]'))


def test_the_seat_asked_for_comes_before_the_files():
    assert choose_declarer(board(declarer="N"), "E").seat == "E"
    assert choose_declarer(board(declarer="N")).seat == "N"


def test_otherwise_the_stronger_hand_of_the_stronger_side_declares():
    declarer = choose_declarer(board())
    assert declarer.seat == "W" and "more high-card points, 27 to 13" in declarer.reason


def test_north_and_south_declare_when_the_points_are_level():
    level = board("N:AKQJT98765432... .AKQJT98765432.. ..AKQJT98765432. ...AKQJT98765432")
    declarer = choose_declarer(level)
    assert declarer.seat == "S" and "each side has 20" in declarer.reason
    assert list(suit_questions(level, "S")) == ["S", "D"]


def test_declarer_takes_the_engines_south_seat_under_his_own_name():
    seats = Seats(north="East", south="West", west="North", east="South")
    assert suit_questions(board(), "W")["S"] == Question(Holding.of("AQ2", "543"), seats=seats)
    assert actual_cards(board(), "W", "S") == (cards("T876"), cards("KJ9"))


def test_the_questions_do_not_depend_on_the_defenders_cards():
    swapped = board(f"N:{SOUND} {FAIR} {WEAK} {STRONG}")
    assert suit_questions(swapped, "W") == suit_questions(board(), "W")


def test_hidden_hands_neither_declare_nor_show_a_layout():
    partial = board(f"N:{WEAK} - {SOUND} -", declarer="E")
    assert choose_declarer(partial).seat == "S"
    assert actual_cards(partial, "S", "H") is None
    with pytest.raises(InputError, match="East's cards are not shown"):
        choose_declarer(partial, "E")
