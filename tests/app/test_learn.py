"""The Learn screen."""

import json
import re
from html import unescape

import pytest

from tests.app.test_in_browser import OVERFLOW, shows
from tutor.app.course_plan import PlannedProblem, made_plan
from tutor.app.events import Listener
from tutor.app.learn import course_page
from tutor.library.stored.entries import read_problem
from tutor.library.stored.reader import shipped
from tutor.model.errors import InputError
from tutor.pages.course.syllabus import set_problems, syllabus


def parts_of(page, **fields):
    said = []
    course_page({"page": page, **fields}, Listener(said.append))
    return [each["html"] for each in said if each["event"] == "part"]


@pytest.mark.parametrize("lesson", ["cashing", "endplays"])
def test_the_contents_count_the_problems_that_a_lesson_sets(lesson):
    (contents,) = parts_of("index")
    tally = re.search(rf'href="{lesson}.html">[^\n]*data-tally="([^"]*)"', contents)[1]
    _, *exercises = parts_of(lesson)
    keys = [re.search('data-standing="([^"]*)"', each)[1] for each in exercises]
    assert unescape(tally).split("|") == [*map(unescape, keys)]


def test_the_plan_sets_the_very_problems_of_the_written_course():
    written = set_problems(syllabus(), shipped())
    for slug, planned in json.loads(made_plan()).items():
        for each, problem in zip(planned, written[slug], strict=True):
            read = read_problem(PlannedProblem(*each).entry)
            assert (read.fields, read.level) == (problem.fields, problem.level)
            assert read.captions == problem.captions


def test_a_lesson_sends_only_what_the_page_lacks_and_first_what_it_seeks():
    _, one, _, three, four, *rest = parts_of("endplays")
    assert parts_of("endplays", have=[0, 2], first=4) == [four, one, three, *rest]


def test_an_unknown_lesson_is_named():
    with pytest.raises(InputError, match='no lesson "squeezes"'):
        parts_of("squeezes")


def test_a_lesson_is_played_and_its_problems_and_terms_lead_on(served, phone):
    page = phone(served.address + "#/v1/learn")
    page.get_by_label("Find a holding").fill("AJ9 xxx")
    shows(page, "found", "#count")
    page.locator("#contents").get_by_role("link", name="The simple finesse").click()
    problem = page.locator("#problem-1")
    problem.get_by_text("Play it", exact=True).click()
    problem.get_by_role("button", name="Hint").click()
    key = problem.locator(".play").get_attribute("data-problem")
    assert "try again" in problem.locator(".standing").inner_text()
    assert page.evaluate(OVERFLOW) == 0

    problem.get_by_role("link", name="Open in Ask").click()
    shows(page, "confirmed")
    assert f"north={page.get_by_label('''North's cards''').first.input_value()};" in key
    page.go_back()
    assert "Hint." in problem.locator(".says").inner_text()

    page.locator(".introduction a.term").first.click()
    page.locator(".glossary .sought").wait_for()
    page.get_by_role("link", name="Contents").click()
    page.locator(".again li:visible").first.wait_for()


def test_a_problem_in_several_suits_is_played_in_play(served, phone):
    page = phone(served.address + "#/v1/learn?page=the-hold-up")
    link = page.locator("#example").get_by_role("link", name="Play it")
    link.wait_for()
    assert page.evaluate(OVERFLOW) == 0
    link.click()
    page.get_by_role("button", name="Hint").wait_for()
    assert "#/v1/play?" in page.url and "suits=S:32" in page.url
