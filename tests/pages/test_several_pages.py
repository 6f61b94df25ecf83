"""Problems in several suits, on written pages."""

import pytest

from tests.literal.pages import Page, bridge_problems

TABLE = """north,south,suits,tricks,lose,lead,attack,title
,,H:KQJT/432 S:32/A54,4,4,W,S,<b>Patience
AQ,32,,2,,,,
"""


def hands(html):
    (diagram,) = Page(html).root.having("suits")
    return [" ".join(each.text().split()) for each in diagram.having("hand")]


def test_suits_as_arguments_make_a_page_with_their_diagram_and_answer(lessons):
    status, _, pages = lessons("S:AKQ2/543", "H:AQ/32", "--tricks", 5, "--lose", 0)
    page = pages["S-AKQ2-543-H-AQ-32-tricks-5-lose-0.html"]
    assert status == 0 and "67.76%" in page
    assert hands(page) == ["North ♠ A K Q 2 ♥ A Q", "South ♠ 5 4 3 ♥ 3 2"]
    assert [each.text() for each in Page(page).root.having("red")] == ["♥", "♥"]


def test_one_suit_with_no_exit_is_such_a_problem(lessons):
    status, _, pages = lessons("D:432/AQT", "--tricks", 2, "--no-exit")
    assert status == 0 and hands(*pages.values()) == ["North ♦ 4 3 2", "South ♦ A Q 10"]


@pytest.mark.parametrize("only", ["questions", "answers"])
def test_a_table_may_mix_them_with_single_suits_and_only_the_key_tells(lessons, tmp_path, only):
    (tmp_path / "week.csv").write_text(TABLE)
    status, _, pages = lessons("--file", tmp_path / "week.csv", "--only", only)
    (page,) = pages.values()
    assert status == 0 and "&lt;b&gt;Patience" in page and "West is on lead" in page
    assert hands(page)[0] == "North ♠ 3 2 ♥ K Q J 10"
    for telling in ("71.42%", "50.00%", "term-hold-up"):
        assert (telling in page) == (only == "answers")


def test_the_literal_reader_passes_over_them(lessons, tmp_path):
    (tmp_path / "week.csv").write_text(TABLE)
    (page,) = lessons("--file", tmp_path / "week.csv")[2].values()
    assert [each.fields["north"] for each in bridge_problems(page)] == ["AQ"]


def test_the_play_so_far_stands_with_the_question(lessons):
    asked = "S:AKQ2/543", "H:AQ/32", "--tricks", 5, "--lose", 0, "--played", "S:N:A 6 3 7"
    (page,) = lessons(*asked, "--only", "questions")[2].values()
    (posed,) = Page(page).root.having("posed")
    assert any("East 6" in each.text() for each in posed.walk() if each.tag == "li")
    assert hands(page)[0] == "North ♠ A played K Q 2 ♥ A Q"
