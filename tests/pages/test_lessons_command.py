import html
import re

import pytest

from tutor.api.report import report, settings
from tutor.model.text.prose import Outline, Table
from tutor.reading.questions import read_question

HOSTILE = "</script><img src=x onerror=alert(1)> & {{ 7 * 7 }}"
PBN = """
[Board "7"]
[Deal "N:J65.K32.8432.432 AQ2.QJT9.AKQ.AKQ T987.654.765.765 K43.A87.JT9.JT98"]
[Declarer "W"]

[Board "8"]
[Deal "N:AKQ.AKQ.AKQ.AKQJ - 2.2.2.2 -"]
"""


def words(page):
    text = re.sub(r"<(script|style)\b.*?</\1>", "", page, flags=re.DOTALL)
    return " ".join(html.unescape(re.sub(r"<[^>]+>", "", text)).split())


def sentences(block):
    if isinstance(block, Table):
        return [cell for row in block.rows for cell in row]
    points = block.points if isinstance(block, Outline) else None
    if points is None:
        return [block]
    return [text for point in points for text in (point.text, *sentences(Outline(point.cases)))]


def test_a_page_says_all_that_the_terminal_says(lessons):
    status, _, pages = lessons("AT32", "954", "--tricks", 2)
    text = words(pages["AT32-954-tricks-2.html"])
    (told,) = report(read_question({"north": "AT32/954", "tricks": 2}), settings()).explanations
    assert status == 0
    assert "57.51% (9259/16100)" in text
    for section in told.sections:
        for said in [section.heading, *(s for block in section.blocks for s in sentences(block))]:
            assert said in text


def test_with_no_goal_each_target_worth_asking_is_set(lessons):
    text = words(lessons("AQT", "432")[2]["AQT-432.html"])
    asked = re.findall(r"How do you play for (.+?)\?", text)
    assert asked == ["two tricks", "three tricks", "the most tricks on average"]


def test_table_conditions_are_in_the_question_and_the_file_name(lessons):
    _, _, pages = lessons("AKJ32", "7654", "--tricks", 5, "--vacant", "12,7", "--entries", "-,1")
    page = pages["AKJ32-7654-tricks-5-vacant-12-7-entries-any-1.html"]
    assert "12 vacant places" in words(page.partition('class="play')[0])


@pytest.mark.parametrize(
    "question",
    ["AKQ - --tricks 3", "2 - --tricks 1", "AKQJT98765432 -", "AQT9 5432 --goal matchpoints"],
)
def test_odd_questions_get_a_page(lessons, question):
    status, said, pages = lessons(*question.split())
    assert (status, said, len(pages)) == (0, "", 1)


def test_the_same_question_gives_the_same_bytes(lessons, tmp_path):
    assert lessons("KJ9", "432") == lessons("KJ9", "432", out=tmp_path / "again")


def test_a_teachers_text_stays_text(lessons, tmp_path):
    table = tmp_path / "<b>week & 3.csv"
    table.write_text(f'north,south,tricks,title,notes\nAQ,32,2,"{HOSTILE}","Look: {HOSTILE}"\n')
    _, _, pages = lessons("--file", table)
    page = pages["handout-b-week-3.html"]
    assert "<img" not in page and "<b>week" not in page
    assert words(page).count(HOSTILE) == 3  # the note, and the title over question and answer
    assert "<b>week & 3" in words(page)


def test_a_bad_row_is_named_and_the_rest_are_written(lessons, tmp_path, drills_in):
    table = tmp_path / "class.csv"
    table.write_text("north,south\nAQ,32\nAQ,A2\nKQ2,543\n")
    status, said, pages = lessons("--file", table, "--tricks", 2)
    assert status == 1
    assert said.count("\n") == 1 and "row 3" in said
    assert len(drills_in(pages["handout-class.html"])) == 2


def test_a_library_handout_has_its_titles_and_notes_and_may_mix_games(lessons, tmp_path, drills_in):
    library = tmp_path / "club.toml"
    library.write_text(
        'format = 1\n[[problem]]\nid = "a"\nnorth = "AQ"\nsouth = "32"\ntricks = 2\n'
        'title = "Warming up"\nnote = "Who plays first?"\n'
        '[[problem]]\nid = "b"\ngame = "femkort"\nwest = "AH 8H"\neast = "KH 9H"\n'
    )
    status, _, pages = lessons("--file", library, "--title", "Tuesday")
    page = pages["handout-club.html"]
    assert (status, len(drills_in(page))) == (0, 2)
    assert all(each in words(page) for each in ("Tuesday", "Warming up", "Who plays first?"))


def test_an_evenings_file_sets_each_suit_with_a_choice_under_its_real_seats(lessons, tmp_path):
    evening = tmp_path / "monday.pbn"
    evening.write_text(PBN)
    status, said, pages = lessons("--file", evening)
    text = words(pages["handout-monday.html"])
    assert status == 1 and "board 8" in said
    assert set(re.findall(r"Board 7, (\w+)", text)) == {"hearts"}
    assert "Run the queen from East" in text or "Run the nine from East" in text
    assert "North held K 3 2 and South 6 5 4. On the actual layout it takes three tricks" in text


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("AQ A2", "ace"),
        ("AQ 32 --file x.csv", "one or the other"),
        ("--tricks 2", "--tricks does not apply to the course"),
        ("--file nowhere.csv", "cannot read"),
        ("--file x.pbn --vacant 7,9", "--vacant does not apply to deals"),
    ],
)
def test_bad_input_gets_one_line_and_writes_nothing(lessons, arguments, cause):
    status, said, pages = lessons(*arguments.split())
    assert (status, said.count("\n"), pages) == (2, 1, {})
    assert cause in said


def test_too_long_a_table_is_refused(lessons, tmp_path):
    table = tmp_path / "long.csv"
    table.write_text("north,south\n" + "AQ,32\n" * 201)
    status, said, _ = lessons("--file", table)
    assert status == 2 and "201 problems" in said


def test_the_tutor_replaces_its_own_page_but_not_one_that_was_edited(lessons, tmp_path):
    first = lessons("AQ", "32")
    assert lessons("AQ", "32") == first
    page = tmp_path / "out" / "AQ-32.html"
    edited = first[2][page.name].replace("How do you", "How would you")
    page.write_text(edited, encoding="utf-8")
    status, _, pages = lessons("AQ", "32")
    assert (status, pages.pop(page.name), [*pages]) == (0, edited, ["AQ-32-2.html"])


def test_the_course_is_refused_whole_if_a_strangers_file_is_in_the_way(lessons, tmp_path):
    (tmp_path / "out").mkdir()
    (tmp_path / "out" / "index.html").write_text("my own site")
    status, said, pages = lessons()
    assert (status, pages) == (2, {"index.html": "my own site"})
    assert "index.html" in said


def test_a_file_in_place_of_the_folder_is_refused(lessons, tmp_path):
    (tmp_path / "out").write_text("mine")
    status, said, _ = lessons("AQ", "32")
    assert status == 2 and "not a folder" in said
