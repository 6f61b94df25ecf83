import json

import pytest

from tactics.cards import Holding
from tutor.cli import run
from tutor.reading.deals.pbn import read_pbn
from tutor.review import boards as evening
from tutor.review.suit_study import AsItLay, offers_choice
from tutor.review.suits import suit_questions

DUMMY, DECLARER = "AQ2.K54.T98.7632", "543.A32.AKQJ.A85"
WITH_KING, WITHOUT = "KJ9.QJT.7654.KQ4", "T876.9876.32.JT9"


def game(left, right, number=1):
    """East declares, so South sits in front of dummy's ace-queen."""
    return f'[Board "{number}"]\n[Deal "E:{DECLARER} {left} {DUMMY} {right}"]\n[Declarer "E"]\n\n'


ONSIDE, OFFSIDE = game(WITH_KING, WITHOUT), game(WITHOUT, WITH_KING, 2)


@pytest.fixture
def deal(tmp_path, capsys):
    def deal(text, *options):
        path = tmp_path / "evening.pbn"
        path.write_text(text)
        status = run(["deal", str(path), "--jobs", "1", *options])
        out = capsys.readouterr().out
        told = (
            [*map(json.loads, out.splitlines())] if "--json" in options else " ".join(out.split())
        )
        return status, told

    return deal


@pytest.mark.parametrize("hands", ["AQ/32", "K2/43", "AJ432/K765", "KJ/32"])
def test_a_suit_offers_a_choice_if_playing_from_the_top_can_be_bettered(hands):
    assert offers_choice(Holding.of(*hands.split("/")))


@pytest.mark.parametrize("hands", ["AK2/Q3", "AKQ2/543", "5432/876", "A32/K54", "KQJ/-", "2/-"])
def test_top_cards_and_small_cards_offer_none(hands):
    assert not offers_choice(Holding.of(*hands.split("/")))


def test_a_handout_gets_the_suits_with_a_choice_under_the_real_seats():
    questions = suit_questions(next(read_pbn(ONSIDE)), "E").values()
    (question,) = (each for each in questions if offers_choice(each.holding))
    assert (question.holding, question.seats.north) == (Holding.of("AQ2", "543"), "West")


def test_by_default_a_suit_that_matters_gets_one_line(deal):
    _, text = deal(ONSIDE + OFFSIDE)
    assert "Board 1 ♠ AQ2 / 543 1.50 takes 2 Cash the ace, then lead towards the queen." in text
    assert "Board 2 ♠ AQ2 / 543 1.50 takes 1 " in text
    assert "♥" not in text


def test_one_suit_may_be_asked_for(deal):
    (board,) = deal(ONSIDE, "--suit", "hearts", "--json")[1]
    assert [suit["suit"] for suit in board["suits"]] == ["H"]


def test_a_suit_is_explained_under_the_real_seat_names(deal):
    status, text = deal(ONSIDE, "--board", "1")
    assert status == 0
    assert "Each suit is treated alone" in text
    assert "no choice in hearts, diamonds or clubs" in text
    assert "SPADES: West A Q 2 opposite East 5 4 3" in text
    assert "the ace drops North's king" in text
    assert "On the actual layout it takes two tricks, so it succeeds." in text


def test_the_lines_do_not_depend_on_the_defenders_cards_but_their_fate_does(deal):
    _, boards = deal(ONSIDE + OFFSIDE, "--json")
    onside, offside = (board["suits"][0] for board in boards)
    assert (onside["west"], offside["west"]) == ("KJ9", "T876")
    assert [goal.pop("actual")["tricks"] for goal in onside["goals"]][1] == 2
    assert [goal.pop("actual")["tricks"] for goal in offside["goals"]][1] == 1
    assert onside["goals"] == offside["goals"]


def test_without_the_defenders_hands_the_lines_are_given_but_not_tried(deal):
    hidden = game("-", "-")
    assert "cannot be tried" in deal(hidden, "--suit", "S")[1]
    (board,) = deal(hidden, "--json")[1]
    assert {goal["actual"] for goal in board["suits"][0]["goals"]} == {None}


def test_a_board_played_again_is_neither_solved_nor_told_twice(deal, monkeypatch):
    asked, study = [], evening.study
    monkeypatch.setattr(evening, "study", lambda *given: asked.append(given) or study(*given))
    _, text = deal(ONSIDE + OFFSIDE + ONSIDE)
    assert len(asked) == 4
    assert (text.count("♠ AQ2 / 543"), text.count("as at the earlier table")) == (2, 1)


def test_several_processes_give_the_same_boards_in_order_past_a_damaged_one(deal):
    text = ONSIDE + game("KJ9", WITHOUT, 7) + OFFSIDE
    status, boards = deal(text, "--json", "--jobs", "2")
    assert (status, boards) == deal(text, "--json")
    assert status == 1
    assert [(each["board"], "error" in each) for each in boards] == [(1, 0), (7, 1), (2, 0)]


def test_the_full_account_adds_the_layouts(deal):
    assert "South|North" in deal(ONSIDE, "--full")[1]
    assert "South|North" not in deal(ONSIDE)[1]


@pytest.mark.parametrize(
    ("fate", "ending"),
    [
        (AsItLay(2, 3, 3), "three tricks, so it succeeds."),
        (AsItLay(2, 1, 1), "one trick, so it fails, as every line does."),
        (AsItLay(2, 1, 2), "one trick, so it fails; a declarer who saw the cards could take two."),
        (AsItLay(None, 2, 2), "two tricks; no line takes more."),
        (AsItLay(None, 2, 3), "two tricks; a declarer who saw the cards could take three."),
    ],
)
def test_a_failure_is_told_apart_from_a_wrong_guess(fate, ending):
    assert str(fate) == f"On the actual layout it takes {ending}"
