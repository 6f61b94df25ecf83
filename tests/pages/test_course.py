import json
import re
from collections import Counter
from dataclasses import replace

import pytest

from tutor.cli import run
from tutor.library.stored.reader import shipped
from tutor.pages.course.introductions import introduction
from tutor.pages.course.syllabus import Pick, in_order, set_problems, syllabus
from tutor.pages.glossary import Linker, glossary

LESSONS = syllabus()


def test_the_course_covers_bridge_and_both_endgames():
    games = Counter(lesson.game for lesson in LESSONS)
    assert games["bridge"] >= 15 and games["femkort"] >= 3 and games["schnapsen"] >= 3


def test_each_lesson_follows_its_prerequisites_however_they_are_listed():
    for lessons in (LESSONS, in_order(LESSONS[::-1])):
        slugs = [lesson.slug for lesson in lessons]
        assert all(set(each.after) <= set(slugs[:at]) for at, each in enumerate(lessons))


def test_each_lesson_has_an_example_and_five_to_ten_exercises_from_easy_to_hard():
    for slug, (_, *exercises) in set_problems([e for e in LESSONS if not e.top], shipped()).items():
        levels = [problem.level or 0 for problem in exercises]
        assert 5 <= len(exercises) <= 10, slug
        assert levels == sorted(levels), slug


def test_the_last_lesson_is_the_first_fifty_that_find_gives_and_moves_no_other(capsys):
    assert run(["find", "--count", "50", "--json"]) == 0
    found = [json.loads(line)["id"] for line in capsys.readouterr().out.splitlines()]
    problems = set_problems(LESSONS, shipped())
    assert [each.id for each in problems.pop(LESSONS[-1].slug)[1:]] == found
    assert problems == set_problems(LESSONS[:-1], shipped())


def test_exercises_are_picked_by_theme_and_by_the_reason_that_they_turn_on():
    lesson = replace(LESSONS[1], exercises=(), reasons=["pin"], pick=Pick(all=["finesse-4"]))
    _, *exercises = set_problems([lesson], shipped())[lesson.slug]
    assert exercises
    assert all("finesse-4" in each.themes and each.stored.reason == "pin" for each in exercises)


def test_no_introduction_has_a_figure_written_into_it():
    for lesson in LESSONS:
        assert not re.search(r"%|per cent|\d[./]\d", re.sub("{{.*?}}", "", lesson.introduction))


def test_figures_in_an_introduction_are_the_published_ones():
    text = '{{ split(3, 2) }} {{ lie(2, 2) }}\n\n{{ chance("Q5432/J96", 3, "low to the queen") }}'
    assert introduction(text) == ("67.83% 6.78%", "47.48%")


def test_a_term_is_linked_once_and_the_text_round_it_is_escaped():
    text = Linker("glossary.html").passage("bridge")
    linked = '<a class="term" href="glossary.html#term-safety-play">Safety play</a>'
    assert text("<Safety play> & safety play") == f"&lt;{linked}&gt; &amp; safety play"


@pytest.mark.parametrize(
    "term",
    [
        "Bummerl",
        "marriage",
        "closing",
        "trump-jack exchange",
        "trace",
        "dummy",
        "declarer",
        "play from the top",
        "marked finesse",
        "second hand",
    ],
)
def test_the_glossary_has_the_terms_that_the_lessons_lean_on(term):
    assert term in [each.name for each in glossary()]


def test_every_link_in_the_course_leads_somewhere(course):
    pages = {page.name: page.read_text(encoding="utf-8") for page in course.iterdir()}
    ids = {name: re.findall(r' id="([^"]+)"', page) for name, page in pages.items()}
    assert len(pages) == len(LESSONS) + 2
    for name, page in pages.items():
        assert len(ids[name]) == len(set(ids[name])), name
        for link in set(re.findall(r'(?:href|src)="([^"]*)"', page)) - {"data:,"}:
            file, _, anchor = link.partition("#")
            assert not anchor or anchor in ids[file or name], link
            assert not file or file in pages, link


def test_every_problem_in_the_course_is_proven_and_has_a_card_to_get_wrong(course, drills_in):
    for lesson in LESSONS:
        page = (course / lesson.page).read_text(encoding="utf-8")
        headlines = re.findall(r'<p class="headline">(.*?)</p>', page)
        is_planned = lesson.pick and "whole hand" in lesson.pick.all  # no plan is proved best
        assurance = "against any defence" if is_planned else "confirmed by exhaustive search"
        assert all(assurance in each for each in headlines), lesson.slug
        drills = drills_in(page)
        assert len(drills) + page.count('class="diagram suits"') == len(headlines), lesson.slug
        for drill in drills:
            choices = [each for node in drill["nodes"] for each in node.get("choices", ())]
            assert not all(each["right"] for each in choices), (lesson.slug, drill["seats"])


def test_each_problem_on_false_cards_has_the_defenders_side(course, drills_in):
    page = (course / "mandatory-false-cards.html").read_text(encoding="utf-8")
    assert page.count('data-topic="false-cards"') == len(drills_in(page))
