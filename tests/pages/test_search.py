"""The index's search in Chromium. One page serves each test's many queries."""

import shlex

import pytest

from tactics.cards import letter
from tutor.app.course_plan import outline
from tutor.cli.question_options import hand_fields
from tutor.model.errors import InputError
from tutor.pages.glossary import glossary
from tutor.pages.templates import render, source
from tutor.reading.holdings import read_typed_hands

READ = [
    "AT32 954",
    "a1032 954",
    "AJ9 765",
    "♠AJ9 ♠xxx",
    "♥\ufe0fAJ9 xXx",
    "A-J-9 x-x-x",
    "A,Q,10 ×××",
    "9JA 234",
    "AKQJ -",
    "— KQ10",
    "void KQJ",
    "ＡＱ ３２",
    "AT32/954",
    "AT32|954",
    "'A 10 3 2 / 9 5 4'",
    "A 10 x x opposite 9 x x",
    "'AQ opp. 32'",
    "'AQ facing void'",
]
REFUSED = ["AA2 543", "AQ A2", "AQ 3Z", "ARD 432", "- -", "AQ/32/54", "xxxxxxx xxxxxxx", "A1 32"]


def as_solve_reads(typed):
    try:
        hands = read_typed_hands(**hand_fields(shlex.split(typed)))
    except InputError:
        return []
    return [[{"named": "".join(map(letter, hand.named)), "small": hand.small} for hand in hands]]


@pytest.fixture(scope="module")
def contents(tmp_path_factory):
    """They list every problem of the course, and need none of them worked out."""
    folder = tmp_path_factory.mktemp("contents")
    for name in ("index", "glossary"):
        page = render(f"{name}.html.j2", chapters=outline(), terms=glossary())
        (folder / f"{name}.html").write_text(page, encoding="utf-8")
    return folder / "index.html"


@pytest.fixture
def index(visit, contents):
    return visit(contents)


def found(index, typed):
    index.fill("#holding", typed)
    return index.locator("#found a").all_inner_texts()


def test_the_search_reads_and_refuses_what_solve_does(index):
    script = source("app/pages/holdings.js") + "window.readings = readings;"
    index.add_script_tag(content=script, type="module")
    index.wait_for_function("() => window.readings")
    for typed in READ + REFUSED:
        expected = as_solve_reads(typed)
        assert bool(expected) == (typed in READ), typed
        assert index.evaluate("text => readings(text)", typed) == expected, typed


def test_a_holding_is_found_however_its_hands_are_parted_and_whatever_its_small_cards(index):
    for typed in ("AJ9 765", "A J 9 x x x", "AJ9-xxx", "♠AJ9 xxx", "x x x A J 9", "aj9, 432"):
        assert "A J 9 opposite 4 3 2" in found(index, typed), typed
        assert "found" in index.inner_text("#count"), typed
    for typed in ("AT32 954", "9 5 4 / a 10 3 2", "a10xx opposite 9xx", "AT32", "AT32/"):
        assert "A 10 3 2 opposite 9 5 4" in found(index, typed), typed
    assert set(found(index, "AJ9 765")) == {"A J 9 opposite 4 3 2"}
    assert set(found(index, "KQJ -")) == {"K Q J opposite a void"}


def test_a_theme_finds_its_problems(index):
    assert "A 9 4 3 2 opposite Q 10 8" in found(index, "pin")
    assert "A K J 2 opposite 5 4 3" in found(index, "Safety plays")
    assert "A Q opposite 3 2" not in found(index, "restricted choice")
    assert found(index, "throw-in") and found(index, "femkort")
    assert not found(index, "gardening") and "Nothing found" in index.inner_text("#count")


def test_every_term_of_the_glossary_is_found_in_each_of_its_spellings(index):
    for term in glossary():
        for typed in (term.name, *term.forms):
            assert term.name.lower() in map(str.lower, found(index, typed)), typed
    found(index, "tenace")
    index.locator("#found").get_by_role("link", name="Tenace", exact=True).click()
    assert index.inner_text(":target").startswith("Tenace")


def test_a_holding_that_is_not_there_gets_the_nearest(index):
    assert found(index, "AT32 9654")[0] == "A 10 3 2 opposite 9 5 4"
    assert "nearest" in index.inner_text("#count")
