"""A question sheet and its key, and the names and suits of handouts."""

import re
import zlib
from bisect import bisect_right
from pathlib import Path

import pytest

from tutor.cli import run

WEEK = Path(__file__).parents[1] / "reading" / "workbooks" / "week3.xlsx"
TABLE = "north,south,tricks\nAQ,32,2\n"
PBN = '[Deal "N:J65.K32.8432.432 AQ2.QJT9.AKQ.AKQ T987.654.765.765 K43.A87.JT9.JT98"]'
TITLES = ["1 The simple finesse", "2 Two chances", "3 Nine never?", "4 Safety"]


@pytest.fixture(scope="module")
def halves(tmp_path_factory):
    folder = tmp_path_factory.mktemp("halves")
    for only in ("questions", "answers"):
        flags = "--only", only, "--suit", "D", "--out", str(folder), "--jobs", "1"
        assert run(["lessons", "--file", str(WEEK), *flags]) == 0
    return folder / "handout-week3-questions.html", folder / "handout-week3-answers.html"


def test_a_sheet_and_its_key_are_numbered_alike(visit, halves):
    for path in halves:
        headings = visit(path).locator(".posed h2").all_inner_texts()
        assert [each.strip() for each in headings] == TITLES


def test_the_sheet_has_no_answer_even_in_its_source(halves):
    sheet, key = (path.read_text(encoding="utf-8").partition("</style>")[2] for path in halves)
    for answer in ("50.00%", "Lead low", "Half the time", "exhaustive", "<svg"):
        assert answer in key and answer not in sheet
    assert "%" not in sheet and "<script" not in sheet
    assert "Eight ever" in sheet


def test_the_key_shows_each_answer_unfolded_on_screen_and_on_paper(visit, halves):
    page = visit(halves[1])
    for media in ("screen", "print"):
        page.emulate_media(media=media)
        assert page.locator(".headline:visible").count() == len(TITLES)
        assert page.get_by_text("Count the vacant places.").is_visible()


@pytest.mark.parametrize(("half", "paper"), [(0, "Letter"), (0, "A4"), (1, "Letter")])
def test_a_sheet_that_just_overfills_a_page_prints_no_blank_one(visit, halves, half, paper):
    def printed(height):
        """The runs of text on each page, under a heading so high. A page's number is one."""
        page.evaluate("(px) => { document.querySelector('h1').style.height = `${px}px`; }", height)
        streams = re.findall(rb"stream\n(x.*?)\nendstream", page.pdf(format=paper), re.DOTALL)
        return [runs for each in streams if (runs := zlib.decompress(each).count(b"\nBT\n"))]

    page, heights = visit(halves[half]), range(40, 900, 3)
    fewest = len(printed(heights[0]))
    spills = bisect_right(heights, fewest, key=lambda height: len(printed(height)))
    assert min(printed(heights[spills])) > 1


def test_a_rows_own_suit_outranks_the_option(visit, halves):
    pips = visit(halves[0]).locator(".hand.north .pip").all_inner_texts()
    assert pips == ["♥", "♦", "♣", "♦"]


@pytest.mark.parametrize("words", [("AQ", "32", "--suit", "h"), ("♥AQ", "32")])
def test_a_single_problem_is_shown_in_its_suit(lessons, words):
    (page,) = lessons(*words, "--tricks", 2, "--only", "questions")[2].values()
    assert set(re.findall("[♠♥♦♣]", page)) == {"♥"}


def test_a_library_keeps_a_tables_names_notes_and_suits(lessons, tmp_path):
    library = tmp_path / "club.toml"
    assert run(["library", str(WEEK), "--out", str(library), "--jobs", "1"]) == 0
    (page,) = lessons("--file", library)[2].values()
    question, _, answer = page.partition("<main")[2].partition('<details class="answer">')
    assert "The simple finesse" in question and "♥" in question
    assert "Half the time" in answer and "Half the time" not in question


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (("AQ", "32", "--only", "both"), "choose questions or answers"),
        (("AQ", "32", "--suit", "NT"), "write S, H, D or C"),
        (("--only", "answers"), "--only does not apply to the course"),
    ],
)
def test_a_bad_choice_is_refused(lessons, words, cause):
    status, said, pages = lessons(*words)
    assert (status, pages) == (2, {}) and cause in said


def test_a_handout_replaces_only_the_one_from_its_own_file(lessons, tmp_path):
    (table := tmp_path / "week3.csv").write_text(TABLE)
    (deals := tmp_path / "week3.pbn").write_text(PBN)
    first = lessons("--file", table)[2]["handout-week3.html"]
    lessons("--file", deals, "--only", "questions")
    for _ in range(2):
        pages = lessons("--file", deals)[2]
    assert pages.pop("handout-week3.html") == first
    assert set(pages) == {"handout-week3-pbn.html", "handout-week3-pbn-questions.html"}
    table.write_text(TABLE.replace("AQ", "KJ"))
    assert lessons("--file", table)[2]["handout-week3.html"] != first
