from fractions import Fraction

import pytest

from tutor.api.report import report, settings
from tutor.pages.suit_problems import worked_suit
from tutor.reading.questions import read_question


def worked(north, south, west=None, **fields):
    (only,) = worked_suit(
        report(
            read_question({"north": north, "south": south, **fields}),
            settings(),
            settings(of_record=False),
        ),
        west,
    )
    return only


def drawn(tree):
    return [(row.case, [card for _, card in row.plays]) for row in tree.rows]


def test_the_tree_of_a_simple_finesse_has_one_fork():
    assert drawn(worked("AQ", "32", tricks=2).tree) == [
        ("", ["2"]),
        ("West plays the jack or lower", ["Q"]),
        ("West plays the king", ["A"]),
    ]


def test_the_tree_of_the_articles_problem_forks_on_easts_first_card():
    rows = drawn(worked("AT32", "954", tricks=2).tree)
    low, honour = rows.index(("East plays low", ["9"])), rows.index(("East plays an honour", ["4"]))
    assert rows[low + 1][1][0] == "A"
    assert rows[honour + 1][1][0] == "9"


def test_the_layouts_add_up_and_those_that_differ_make_up_the_gap():
    odds = worked("AKJ32", "654", tricks=5).odds
    assert sum(lie.chance for lie in odds.lies) == 1
    # With eight cards the finesse wins half of the 3-2 breaks, and the drop two fifths.
    three_two = Fraction(78, 115)
    assert odds.at_least[-1] == (5, (three_two / 2, three_two * 2 / 5))
    assert sum(lie.chance * lie.edge for lie in odds.lies) == three_two / 10
    assert {(lie.west, lie.east) for lie in odds.lies if lie.edge} == {("Qxx", "xx"), ("xxx", "Qx")}


@pytest.mark.parametrize(
    ("north", "south", "tricks"), [("AQ9", "432", 2), ("AJ9", "432", 2), ("AKJT2", "543", 5)]
)
def test_the_walk_through_plays_real_cards_and_succeeds_where_the_rival_fails(north, south, tricks):
    walk = worked(north, south, tricks=tricks).walkthrough
    assert walk.rivals_tricks < tricks <= walk.won == sum(trick.won for trick in walk.tricks)
    for place, seat in enumerate(walk.seats):
        played = [trick.cards[place] for trick in walk.tricks if trick.cards[place] != "–"]
        assert len(played) == len(set(played) & set(seat.cards))
    assert len({card for seat in walk.seats for card in seat.cards}) == 13


def test_a_lesson_can_choose_the_layout_to_walk_through():
    west, _, east, _ = worked("AT987", "K654", west=(11, 3, 2), tricks=5).walkthrough.seats
    assert (len(west.cards), east.cards) == (3, ("Q",))
