"""Femkort and Schnapsen in Chromium. The scores are counted by hand."""

import pytest

from tutor.pages.course.syllabus import syllabus


@pytest.fixture
def ending(lessons, tmp_path, visit):
    def ending(game, **fields):
        keys = "".join(f'{key} = "{value}"\n' for key, value in fields.items())
        path = tmp_path / "ending.toml"
        path.write_text(f'format = 1\n[[problem]]\nid = "e"\ngame = "{game}"\n{keys}')
        assert lessons("--file", path)[0] == 0
        return visit(tmp_path / "out" / "handout-ending.html")

    return ending


def play(page, card):
    page.fill("input[name=card]", card)
    page.keyboard.press("Enter")
    return page.inner_text(".says")


def test_the_opponents_marriage_is_announced_with_the_points_it_brings(ending):
    page = ending("schnapsen", leader="JS JD QD", follower="AS KH QH", trump="C", points="10,5")
    said = play(page, "JS")  # the ace and jack make 13, and the marriage 20
    assert "He declares a marriage in hearts for 20." in said
    assert "You have 10, he has 38." in said


def test_a_marriage_that_ends_the_game_is_announced(ending):
    page = ending("schnapsen", leader="JS JD QD", follower="AS KH QH", trump="H", points="10,20")
    said = play(page, "JS")
    assert "he declares 40 in hearts" in said and "73" in said


def test_a_marriage_that_waits_for_a_trick_is_announced_twice(ending):
    page = ending("schnapsen", leader="KH QH AS", follower="JH JS JD", trump="C", points="0,30")
    said = play(page, "KH")
    assert "You declare a marriage in hearts for 20, to count when you win a trick." in said
    assert "That trick brings in the 20 that you declared." in said


FIFTH = {
    **{"leader": "JC", "follower": "AC KS QS JS JD", "led": "JC", "points": "20,20"},
    **{"face_up": "TH", "unseen": "AH KH AD TD KD"},
}


@pytest.mark.parametrize(
    ("card", "draw"),
    [("AC", "and he draws the face-up ♥10."), ("JD", "you duck and draw ♥10.")],
)
def test_the_trumps_the_face_up_card_and_the_draw_are_shown(ending, card, draw):
    page = ending("schnapsen", **FIFTH)
    assert "Trumps: ♥ hearts" in page.inner_text(".stock")
    assert page.locator(".stock .card:visible").count() == 2
    assert page.inner_text(".stock .red") == "♥10"
    assert draw in play(page, card)
    assert page.locator(".stock .card").count() == 0
    page.click("button[name=undo]")
    assert page.locator(".stock .card").count() == 2


def test_after_a_wrong_card_each_trick_has_its_score_and_the_marriage_its_place(ending):
    hands = {"leader": "AS JS JD QD TC", "follower": "TS KH QH AD AC"}
    page = ending("schnapsen", **hands, trump="C", points="20,13")
    said = play(page, "JS")
    assert said.count("declares") == 1
    assert said.index("is worth -2") < said.index("♠10") < said.index("♣A") < said.index("declares")
    # The ten and jack make 12, the ace and ten 21, and the marriage 20.
    assert page.locator(".side tbody i").all_inner_texts() == [
        "lost: you 20, he 25",
        "lost: you 20, he 46",
        "marriage: you 20, he 66",
    ]


@pytest.mark.parametrize(
    "fields",
    [
        {"game": "femkort", "west": "2S 3H", "east": "AS AH"},
        {
            "game": "schnapsen",
            "leader": "JS JD",
            "follower": "AS AD",
            "trump": "C",
            "points": "40,54",
        },
    ],
)
def test_an_ending_that_is_lost_whatever_is_played_earns_no_praise(ending, fields):
    page = ending(**fields)
    assert "to win" not in page.inner_text(".ask")
    assert "they all lose" in play(page, page.locator(".felt button").first.inner_text())
    while page.locator(".felt button").count():
        page.locator(".felt button").first.press("Enter")
    said = page.inner_text(".says")
    assert "No play of yours does better" in said and "Well played" not in said
    assert page.inner_text(".standing") == ""


def test_a_forced_card_is_not_called_any_card(ending):
    page = ending("femkort", west="AH 3S 2S", east="KH 5S 4S", lead="E", led="KH")
    said = play(page, "AH")
    assert "You had no choice" in said and "Any card" not in said


def test_east_is_told_whose_trace_is_given(ending):
    page = ending("femkort", west="KH 9H QD", east="AH 8H KD", lead="E")
    assert "a minus is in East's favour" in page.inner_text(".posed")
    page.click("details.answer > summary")
    assert "East by two to one, so West's trace is -1" in page.inner_text("details.answer")


def test_the_course_says_that_closing_leaves_cards_hidden():
    (lesson,) = (each for each in syllabus() if each.slug == "counting-to-66")
    assert "stay hidden" in lesson.introduction
