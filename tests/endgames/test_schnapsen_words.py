"""The positions are from Martin Tompa's Schnapsen Log; the counts were added up by hand."""

from tutor.cli.terminal import render
from tutor.endgames.schnapsen.game import SCHNAPSEN

TEMPO = {"leader": "TS TC QD", "follower": "AS AC KC", "trump": "D", "points": "52,19"}
FIFTH = {"leader": "KS QS", "follower": "AS TS AH QH KD", "points": "37,28", "led": "QS"}
FIFTH |= {"face_up": "JD", "unseen": "KH TH TD QD"}


def solved(fields, **changes):
    return SCHNAPSEN.solve(SCHNAPSEN.read(fields | changes))


def text(answer):
    return " ".join(render(answer.explanation).split())


def rows(answer, topic):
    (section,) = (section for section in answer.explanation.sections if section.topic == topic)
    return section.blocks[-1].rows


def test_the_line_carries_a_running_count():
    assert rows(solved(TEMPO), "line") == (
        ("You", "♠10", "♠A", "52", "40", "tempo"),
        ("He", "♣A", "♣10", "52", "61", ""),
        ("He", "♣K", "♦Q", "59", "61", ""),
    )


def test_each_wrong_card_is_refuted_to_the_end_of_the_game():
    assert (
        "♣10 loses 1 game point. He wins with ♣A. Then he forces out your ♦Q with ♣K; you lead "
        "♠10 and he wins with ♠A. He takes the last trick with nobody at 66, so he scores 1 game "
        "point."
    ) in text(solved(TEMPO))
    assert "♦Q loses 1 game point. He discards ♣K." in text(solved(TEMPO))


def test_a_smaller_win_names_the_threshold_it_misses():
    answer = solved(TEMPO, leader="AC KC AD TD JD", follower="TH QH TC QC KD", points="22,30")
    assert "♦J wins only 1 game point, since he gets to 33." in text(answer)


def test_the_fifth_trick_has_a_result_for_each_unseen_card_and_their_spread():
    answer = solved(FIFTH)
    # Two wins and two losses of one point: the mean is 0, and each lies 1 from it.
    assert rows(answer, "layouts")[-1] == ("♦K", "-1", "+1", "+1", "-1", "0", "1.00")
    assert SCHNAPSEN.record(answer)["variance"] == {
        "AS": "0",
        "TS": "0",
        "AH": "0",
        "QH": "0",
        "KD": "1",
    }


def test_a_score_that_does_not_add_up_is_answered_with_a_warning():
    assert "warning" not in SCHNAPSEN.record(solved(TEMPO))
    miscounted = solved(TEMPO, points="52,9")
    assert "come to 110, but the pack holds 120" in text(miscounted)
    assert "come to 110" in SCHNAPSEN.record(miscounted)["warning"]


def test_a_best_card_with_no_named_idea_is_not_given_one():
    answer = solved(
        TEMPO, leader="KS AD TH KH AS", follower="QS KD TC JD TS", trump="C", points="11,40"
    )
    assert "no named idea accounts for it" in answer.explanation.summary
