"""The one record of progress that Learn and Practise share, in Chromium on a phone."""

import json

import pytest

from tests.app.test_playing_in_browser import (
    LESSONS,
    OVERFLOW,
    PROGRESS,
    play,
    shows,
    stored,
    take_in,
)
from tests.compat.screens import exported, fill_storage

MINUTE, DAY = 60_000, 86_400_000
LESSON = "#/v1/learn?page=simple-finesse"


def go(page, address):
    page.evaluate("(address) => { location.hash = address; }", address)


def wait(page, milliseconds):
    page.evaluate(
        "(wait) => { const now = Date.now; Date.now = () => now() + wait; }", milliseconds
    )


def misses(count, at=0):
    """Storage with so many missed problems, the first of them AQ opposite 32."""
    questions = ({"north": "AQ", "south": f"{3 + n}2", "tricks": "2"} for n in range(count))
    record = {"format": 1, "result": "missed", "reason": "finesse"}
    return {
        f"suit-tutor.app.{at}-{n}": json.dumps({**record, "at": at + n, "question": question})
        for n, question in enumerate(questions)
    }


def finesse(table):
    """AQ opposite 32, played right."""
    table.get_by_label("South: 2").press("Enter")
    table.locator(".says", has_text="Play from North").wait_for()
    cards = ["ace", "queen"][:: 1 if table.locator('.trick [data-card="K"]').count() else -1]
    table.get_by_label(f"North: {cards[0]}").press("Enter")
    table.get_by_label("South: 3").press("Enter")
    table.locator(".says", has_text="Play from North").wait_for()
    table.get_by_label(f"North: {cards[1]}").press("Enter")
    table.locator(".says", has_text="Well played").wait_for()


def test_a_lessons_miss_is_due_in_practise_is_made_good_there_and_travels_in_a_file(served, phone):
    page = phone(served.address + LESSON)
    example = page.locator("#example")
    example.get_by_text("Play it", exact=True).click()
    example.get_by_label("North: ace").press("Enter")
    example.get_by_role("button", name="Replay").click()
    finesse(example)
    (record,) = map(json.loads, stored(page).values())
    assert (record["result"], record["reason"]) == ("missed", "finesse")

    wait(page, 2 * DAY)
    go(page, PROGRESS)
    shows(page, "Due now", ".bookings")
    shows(page, "0 solved in 1 attempt", ".totals")
    go(page, "#/v1/practise")
    finesse(page.locator(".problems-view .live"))
    go(page, LESSON)
    shows(page, "✓ solved", "#example .standing")
    page.locator("#problem-1").get_by_text("Play it", exact=True).click()
    page.locator("#problem-1").get_by_role("button", name="Hint").click()

    go(page, "#/v1/learn")
    file = exported(page)
    page.evaluate("localStorage.clear()")
    go(page, PROGRESS)
    take_in(page, file.encode())
    shows(page, "Added 3 records", ".imported")
    go(page, LESSON)
    shows(page, "✓ solved", "#example .standing")
    shows(page, "try again", "#problem-1 .standing")


def test_an_older_pages_miss_is_due_and_has_its_reason_though_no_library_has_it(served, phone):
    page = phone(served.address)
    older = {"format": 1, "problems": {"bridge;north=AQ;south=75;tricks=2": "missed"}}
    fill_storage(page, {LESSONS: json.dumps(older)})
    go(page, PROGRESS)
    shows(page, "Due now", ".bookings")
    shows(page, "Finesse0 of 1", ".strengths")


def test_a_double_tap_removes_one_problem_and_undo_brings_it_back_as_it_was(served, phone):
    page = phone(served.address)
    fill_storage(page, before := misses(3, at=page.evaluate("Date.now()")))
    go(page, PROGRESS)
    page.get_by_label("Remove A Q opposite 3 2").dblclick(delay=150)
    shows(page, "2 problems on your list", ".coming")
    page.get_by_label("Undo the removal of A Q opposite 3 2").dblclick(delay=150)
    page.get_by_label("Remove A Q opposite 5 2").click()
    assert page.evaluate(OVERFLOW) == 0
    page.reload()
    shows(page, "2 problems on your list, none due now", ".coming")
    shows(page, "A Q opposite 3 2", ".bookings")
    assert before.items() < stored(page).items()


@pytest.mark.parametrize("is_granted", [True, False])
def test_lasting_storage_is_asked_for_and_without_it_an_export_is_offered(
    served, phone, is_granted
):
    def next_problem():
        page.get_by_role("button", name="Next problem").click()
        shows(page, "A wrong card, a hint", ".whose")
        page.get_by_role("button", name="Show the answer").click()
        return page.locator(".notice").count()

    page = phone(f"{served.address}#/v1/practise?north=AQ&south=92&tricks=2")
    page.evaluate(
        """(isGranted) => {
            navigator.storage.persist = async () => { window.asked = true; return isGranted; };
            navigator.storage.persisted = async () => isGranted && window.asked;
        }""",
        is_granted,
    )
    fill_storage(page, misses(2, at=DAY))
    play(page, "North: ace")
    shows(page, "Not the ace")
    assert page.evaluate("window.asked") and not page.locator(".notice").count()
    assert next_problem() == (not is_granted)
    if not is_granted:
        with page.expect_download():
            page.locator(".notice").get_by_role("button", name="Export").click()
        fill_storage(page, misses(3, at=page.evaluate("Date.now()") + MINUTE))
        assert not next_problem()
        wait(page, 6 * DAY)
        assert next_problem()


def test_solve_it_in_ask_takes_a_holding_however_it_is_typed(served, phone):
    page = phone(served.address + "#/v1/learn")
    link = page.get_by_role("link", name="Solve it in Ask")
    for typed, fields in {
        "♠A 10 x x opposite 9 x x": "north=ATxx&south=9xx",
        "void KQJ": "north=-&south=KQJ",
        "A J 9 x x x": "north=AJ9&south=xxx",
        "A J 9": None,
        "AJ9 xxx": "north=AJ9&south=xxx",
    }.items():
        page.get_by_label("Find a holding").fill(typed)
        assert (link.get_attribute("href").split("?")[1] if link.count() else None) == fields
    link.click()
    shows(page, "A J 9 opposite 4 3 2", ".answering")


def test_a_problem_in_mid_suit_has_its_earlier_tricks_and_its_cards_on_one_screen(served, phone):
    page = phone(served.address)
    page.set_viewport_size({"width": 360, "height": 640})
    played = "N:A 4 2 6; N:K 8 3 7"
    go(page, f"#/v1/practise?north=AKQT&south=532&tricks=4&vacant=7,11&played={played}")
    page.locator(".problems-view .felt button").first.wait_for()
    rows = page.locator(".earlier tbody tr").all_inner_texts()
    assert [row.replace("led", "").split() for row in rows] == [
        ["1", "6", "A", "4", "2", "won"],
        ["2", "7", "K", "8", "3", "won"],
    ]
    top, last = (
        page.locator(f".problems-view {each}").bounding_box() for each in (".posing", ".says")
    )
    assert (
        top["y"] >= -1
        and last["y"] + last["height"] <= page.locator(".bar nav").bounding_box()["y"]
    )
