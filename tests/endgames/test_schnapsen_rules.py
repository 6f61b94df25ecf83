"""Each value here was counted by hand, or is credited beside it."""

from fractions import Fraction
from random import Random

import pytest

from tutor.endgames.schnapsen.game import SCHNAPSEN
from tutor.endgames.schnapsen.second_search import second_opinion
from tutor.tools import dealing


def position(leader, follower, trump, points, **more):
    fields = {"leader": leader, "follower": follower, "trump": trump, "points": points}
    return SCHNAPSEN.read(fields | more)


def values(*fields, **more):
    return {card.code: v for card, v in SCHNAPSEN.values(position(*fields, **more)).items()}


@pytest.mark.parametrize(
    ("follower", "legal"),
    [("AS JS KH", {"AS"}), ("QS JS KH", {"QS", "JS"}), ("AD JH KH", {"JH", "KH"})],
)
def test_the_follower_heads_the_trick_else_follows_else_trumps(follower, legal):
    assert set(values("KS JC QC", follower, "H", "20,20", led="KS")) == legal


def test_a_follower_with_neither_the_suit_nor_a_trump_plays_anything():
    assert set(values("KS JC", "AD TC", "H", "20,20", led="KS")) == {"AD", "TC"}


@pytest.mark.parametrize(("his", "won"), [(0, 3), (4, 2), (32, 2), (33, 1), (65, 1)])
def test_reaching_66_scores_by_the_losers_points(his, won):
    assert values("AS", "JS", "H", (53, his)) == {"AS": won}


def test_the_last_trick_wins_one_when_nobody_reaches_66():
    assert values("AS", "JS", "H", "52,55") == {"AS": 1}
    assert values("JS", "AS", "H", "65,42") == {"JS": -1}


def test_a_marriage_ends_the_game_before_the_trick_is_played():
    assert values("KS QS", "AS TS", "H", "46,46") == {"KS": 1, "QS": 1}
    assert values("KS QS", "AS TS", "H", "45,47") == {"KS": -1, "QS": -1}


def test_the_trump_marriage_is_worth_forty():
    assert values("KS QS", "AS TS", "S", "26,40")["KS"] == 1
    assert values("KS QS", "AS TS", "S", "25,40")["KS"] == -1


def test_a_marriage_waits_for_a_first_trick():
    assert values("KS QS", "AS TS", "S", "0,60") == {"KS": -3, "QS": -3}
    assert values("JS AH", "AS JH", "D", "40,0", pending="0,60")["JS"] == -1
    assert values("JS AH", "AS JH", "D", "40,0")["JS"] == 1


@pytest.mark.parametrize(("at_close", "won", "lost"), [(0, 3, -3), (20, 2, -2), (33, 1, -2)])
def test_a_closed_game_scores_by_the_points_at_the_closing(at_close, won, lost):
    closed = {"closed_by": "leader", "points_at_close": at_close}
    assert values("AS", "JS", "H", "53,50", **closed) == {"AS": won}
    assert values("AS", "JS", "H", "52,50", **closed) == {"AS": lost}  # the last trick is no help
    assert values("JS", "AS", "H", "52,60", **closed) == {"JS": lost}


def test_the_fifth_trick_is_valued_over_the_unseen_card():
    # Martin Tompa, The Schnapsen Log 004; values by cpatrasciuc's schnapsen-card-game.
    fifth = {"led": "TS", "face_up": "JH", "unseen": "AS TH TC AD KD"}
    assert values("TS", "KH QH AC TD QD", "H", "26,5", **fifth) == {
        "KH": Fraction(-2, 5),
        "QH": Fraction(-4, 5),
        **dict.fromkeys(["AC", "TD", "QD"], -2),
    }


def test_the_winner_of_the_fifth_trick_draws_the_hidden_card_and_the_loser_the_trump():
    start = position(
        "KS QS AH TH JC", "AS JH KH QH JD", "D", "20,20", led="KS", face_up="AD", unseen="AC"
    )
    drawn = {
        card.code: {held.code for held in after.hands[1]} - {held.code for held in start.hands[1]}
        for card in start.legal
        for after in start.layouts(card)
    }
    assert drawn == {"AS": {"AC"}, "JD": {"AC"}, "KH": {"AD"}, "QH": {"AD"}, "JH": {"AD"}}


@pytest.mark.parametrize(
    ("deal", "count"),
    [
        (dealing.exhausted, 150),
        (dealing.closed, 80),
        (dealing.replying, 150),
        (dealing.fifth_trick, 10),
    ],
)
def test_two_searches_that_share_no_rules_agree(deal, count):
    random = Random(1)
    for _ in range(count):
        start = deal(random)
        assert SCHNAPSEN.values(start) == second_opinion(start)
