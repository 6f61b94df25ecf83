"""Play it out, Practise and the stored progress, in Chromium at the width of a phone."""

import json

from tests.app.test_in_browser import SOON
from tests.compat.screens import exported

OVERFLOW = "document.documentElement.scrollWidth - document.documentElement.clientWidth"
FINESSE = "north=AQ&south=32&tricks=2"
PROGRESS = "#/v1/practise?view=progress"
LESSONS = "suit-tutor.progress.v1"
ARTICLE = "bridge;north=AT32;south=954;tricks=2"
TABLE = '.live:visible:not([aria-busy="true"])'


def shows(page, words, within=".live .says"):
    page.locator(f"{within}:visible", has_text=words).wait_for()


def play(page, *cards):
    """By the keyboard, which is never taken for a double tap."""
    for card in cards:
        page.locator(TABLE).get_by_label(card, exact=True).press("Enter")


def stored(page):
    return page.evaluate("({...localStorage})")


def take_in(page, contents):
    file = {"name": "progress.json", "mimeType": "application/json", "buffer": contents}
    page.get_by_label("A file of progress").set_input_files(file)


def test_ask_leads_to_the_table_where_a_wrong_card_is_priced_and_undone(served, phone):
    page = phone(f"{served.address}#/v1/ask?{FINESSE}")
    shows(page, "50.00%", ".reply")
    page.get_by_role("link", name="Play it out").click()
    play(page, "North: ace")
    shows(page, "falls from 50.00%")
    page.reload()
    shows(page, "This layout is an example")
    verdict = page.locator(".live .wrong").bounding_box()
    assert 0 <= verdict["y"] < page.locator(".bar nav").bounding_box()["y"] - verdict["height"]
    page.get_by_role("button", name="Undo").click()
    page.locator(TABLE).get_by_label("South: 2").dblclick(delay=60)
    shows(page, "Play from North")
    assert page.url.endswith("cards=S2")
    page.get_by_role("button", name="Hint").click()
    page.locator(".live .hinted").press("Enter")
    shows(page, "✓ Right")
    assert page.evaluate(OVERFLOW) == 0


def test_all_four_hands_are_played_and_the_position_opens_in_ask(served, phone):
    page = phone(served.address + "#/v1/play?north=AT876&south=K543&tricks=5")
    page.get_by_role("button", name="I play all four").click()
    shows(page, "Which card is led?")
    play(page, "West leads", "West: 2", "North: 6", "East: jack", "South: king")
    play(page, "South: 3", "West: 9")
    shows(page, "Best: the ten from North 64.71%")
    assert page.evaluate(OVERFLOW) == 0
    page.get_by_role("link", name="Position in Ask").click()
    shows(page, "64.71%", ".reply")


def test_a_miss_counts_once_shows_in_another_tab_and_comes_back(served, phone):
    other = phone(served.address + PROGRESS)
    page = phone(f"{served.address}#/v1/practise?{FINESSE}")
    play(page, "North: ace")
    shows(page, "Not the ace")
    page.reload()
    shows(page, "Not the ace")
    shows(other, SOON, ".bookings")
    shows(other, "Finesse0 of 1", ".strengths")
    page.evaluate("const later = Date.now() + 11 * 60_000; Date.now = () => later; null")
    page.get_by_role("button", name="Next problem").click()
    play(page, "South: 2")
    shows(page, "Play from North")
    has_king_gone = page.locator('.live .trick [data-card="K"]').count()
    page.locator(TABLE).get_by_label("Type a card").fill("a" if has_king_gone else "q")
    page.keyboard.press("Enter")
    shows(page, "✓ Right")
    play(page, "South: 3")
    shows(page, "Play from North")
    play(page, "North: queen" if has_king_gone else "North: ace")
    shows(page, "Well played")
    shows(other, "1 of 2", ".strengths")
    shows(other, "In 1 day", ".bookings")
    page.get_by_role("button", name="Next problem").click()
    shows(page, "library", ".whose")
    assert page.evaluate(OVERFLOW) == other.evaluate(OVERFLOW) == 0


def test_what_cannot_be_read_is_kept_and_an_import_only_adds(served, phone):
    page = phone(served.address)
    before = {
        LESSONS: json.dumps({"format": 1, "problems": {ARTICLE: "missed"}}),
        "suit-tutor.app.torn": '{"format": 1, "at',
        "suit-tutor.app.later": '{"format": 2}',
    }
    page.evaluate("(items) => { Object.assign(localStorage, items); }", before)
    page.goto(served.address + PROGRESS)
    shows(page, "A 10 3 2 opposite 9 5 4", ".bookings")
    shows(page, "newer version of the tutor. One record of your progress is damaged", ".trouble")
    assert before.items() <= stored(page).items()
    file, kept = exported(page).encode(), stored(page)

    page.evaluate("localStorage.clear()")
    solved = {"format": 1, "problems": {"bridge;north=AQ;south=32;tricks=2": "solved"}}
    for contents, words in [
        (json.dumps(solved).encode(), "Added one record"),
        (file, "Added 3 records"),
        (file, "already have everything"),
        (file[:-9], "Nothing has changed"),
    ]:
        take_in(page, contents)
        shows(page, words, ".imported")
    shows(page, "1 solved in 2 attempts", ".totals")
    del kept[LESSONS], kept["suit-tutor.reminded"]
    assert kept.items() < stored(page).items()


def test_when_storage_is_full_the_user_is_told_and_nothing_is_lost(served, phone):
    page = phone(f"{served.address}#/v1/play?{FINESSE}")
    page.evaluate("""() => {
        for (let size = 1 << 22; size; size >>= 1) {
            try { localStorage.filler = (localStorage.filler ?? "") + "x".repeat(size); } catch {}
        }
    }""")
    page.get_by_role("button", name="Add to practice").click()
    shows(page, "storage is full", ".notice")
    page.evaluate(f"localStorage.clear(); location.hash = '{PROGRESS}'")
    shows(page, "Due now", ".bookings")
    page.get_by_role("link", name="A Q opposite 3 2").click()
    play(page, "North: ace")
    shows(page, "Not the ace")
    assert len(stored(page)) == 2 and not page.locator(".notice").count()
