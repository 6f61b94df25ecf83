"""Both ways of running the app, in Chromium at the width of a phone."""

import gzip
import re
from pathlib import Path

from tutor.app.deals import EXAMPLE
from tutor.app.hosting import site
from tutor.system.writing import write_site

OVERFLOW = "document.documentElement.scrollWidth - document.documentElement.clientWidth"
ARTICLE = "#/v1/ask?north=AT32&south=954&tricks=2"
SOON = re.compile("In (10|9|8) minutes")  # on a slow machine some have passed


def tap(page, seat, ranks):
    page.click(f'[data-takes="{seat}"]')
    for rank in ranks:
        page.click(f'[data-rank="{rank}"]')


def shows(page, words, within=".reply"):
    page.locator(f'{within}:not([aria-busy="true"])', has_text=words).wait_for()


def stop_a_long_search_and_ask_again(page):
    page.evaluate("location.hash = '#/v1/ask?north=KJ975&south=3'")
    shows(page, "not yet proved")
    page.get_by_role("button", name="Stop").click()
    shows(page, "Stopped")
    assert "not yet proved" in page.inner_text(".reply")
    page.evaluate("location.hash = '#/v1/ask?north=AJT92&south=6543&tricks=4'")
    shows(page, "76.00%")


def learn_review_and_solve_an_ending(page):
    page.evaluate("location.hash = '#/v1/learn?page=simple-finesse'")
    page.locator("#problem-1").wait_for()
    page.evaluate("location.hash = '#/v1/deals'")
    shows(page, "restricted choice", ".moment")
    club = f"pn|Søren,B,C,D|{EXAMPLE}".encode("cp1252")
    page.set_input_files(".picker input", {"name": "a", "mimeType": "text/plain", "buffer": club})
    shows(page, "Søren", ".dealt")
    page.evaluate("location.hash = '#/v1/endgames?game=schnapsen'")
    shows(page, "You win 1 game point", ".solved")


def play_and_practise(page):
    page.evaluate("location.hash = '#/v1/play?north=AQ&south=32&tricks=2&hands=four&cards=S2,WK'")
    shows(page, "The chance of two tricks is 100%", ".live .says")
    page.evaluate("location.hash = '#/v1/play?suits=S:AKQ2/543+H:AQ/32&tricks=5&lose=0&cards=SH2'")
    shows(page, "falls from 67.76%", ".live .says")
    page.evaluate("location.hash = '#/v1/practise?theme=pin'")
    page.locator(".problems-view").get_by_role("button", name="Hint").click()
    page.get_by_role("link", name="Progress").click()
    shows(page, SOON, ".bookings")


def test_cards_are_tapped_in_and_out_and_a_reload_keeps_the_question(served, phone):
    page = phone(served.address)
    tap(page, "north", "AT32")
    tap(page, "south", "954")
    page.get_by_role("combobox", name="Play for").select_option("2")
    shows(page, "57.51%")
    assert page.url.endswith("#/v1/ask?north=A+10+3+2&south=9+5+4&tricks=2")
    assert page.evaluate(OVERFLOW) == 0
    tap(page, "south", "8")
    shows(page, "opposite 9 8 5 4", ".answering")
    tap(page, "south", "8")
    shows(page, "57.51%")
    page.reload()
    shows(page, "57.51%")
    assert page.get_by_role("textbox", name="South's cards").input_value() == "9 5 4"


def test_conditions_and_own_lines_are_typed_and_mistakes_are_marked_as_text(served, phone):
    page = phone(served.address + "#/v1/ask?north=AQ&south=xx&tricks=2&vacant=12,<b>")
    east = page.locator('[data-field="vacant"]:visible').get_by_label("East")
    shows(page, 'Vacant "12,<b>"', ".fault")
    assert east.get_attribute("aria-invalid") == "true"
    east.select_option(label="9")
    shows(page, "75.00%")
    assert page.get_attribute('[data-rank="3"]', "data-seat") == "south"
    east.select_option(label="5")
    page.get_by_text("Your own line", exact=True).click()
    page.get_by_label("How would you play it?").fill("finesse the queen")
    shows(page, "60.00%", ".grades .topic")
    assert page.locator(".fault").count() == page.evaluate(OVERFLOW) == 0


def test_the_goals_are_tabs_and_share_copies_the_link(served, phone):
    page = phone(served.address + "#/v1/ask?north=AJ32&south=K954")
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    shows(page, "opposite K 9 5 4", "h2.repeats")  # the answer, and not the example of that holding
    page.get_by_role("tab", selected=True).press("Home")
    assert "safety play" in page.get_by_role("tabpanel").inner_text()
    page.get_by_role("button", name="Share").click()
    shows(page, "Link copied", "#share")
    assert page.evaluate("navigator.clipboard.readText()") == page.url


def test_a_link_from_a_newer_version_is_not_misread(served, phone):
    page = phone(served.address + "#/v2/ask?north=AQ&south=32")
    shows(page, "newer version", ".notice")
    page.goto(served.address + ARTICLE + "&squeeze=W")
    page.get_by_role("button", name="Leave it out").click()
    shows(page, "57.51%")


def test_the_servers_search_shows_its_best_so_far_and_can_be_stopped(served, phone):
    stop_a_long_search_and_ask_again(phone(served.address))


def test_the_site_runs_from_a_sub_folder_then_offline_and_then_updates(
    runtime, host, phone, tmp_path, monkeypatch
):
    folder, address = tmp_path / "our club" / "tutor", host.address + "our%20club/tutor/"
    write_site(folder, site.site(runtime))
    page = phone(address)
    assert "safety play" in page.text_content(".reply")
    page.goto(address + ARTICLE)
    shows(page, "57.51%")
    sent = [Path(file) for file in host.sent if Path(file).is_file()]
    assert sum(len(gzip.compress(file.read_bytes(), 1)) for file in sent) < 10_000_000
    page.close()

    host.is_up = False
    page = phone(address + "#/v1/ask?north=AQ&south=32&tricks=2&line=finesse+the+queen")
    shows(page, "50.00%", ".grades .topic")
    stop_a_long_search_and_ask_again(page)
    page.evaluate("location.hash = '#/v1/ask?suits=S:AK32/654+H:AQ/32&tricks=4&lose=1'")
    shows(page, "67.76%")
    learn_review_and_solve_an_ending(page)
    play_and_practise(page)

    newer = site.assets() | {"news.js": b""}
    monkeypatch.setattr(site, "assets", lambda: newer)
    write_site(folder, site.site(runtime))
    host.is_up, host.sent = True, []
    page.evaluate("navigator.serviceWorker.ready.then((site) => site.update()).then(() => {})")
    with page.expect_event("load"):
        page.get_by_role("button", name="Update").click()
    (edition,) = folder.glob("app-*")
    assert page.get_attribute("script", "src") == f"{edition.name}/main.js"
    assert not [file for file in host.sent if "pyodide-" in file]
