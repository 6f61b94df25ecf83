"""What the app shows for a link or for stored progress. The recording and the tests both look."""

import json
import re
from pathlib import Path

PROGRESS = "#/v1/practise?view=progress"
SCREEN = "[data-screen]:not([hidden])"


def wait_for(page, words):
    """The text that fits a pattern, once the screen has it."""
    pattern = re.compile(words)
    page.locator(SCREEN).get_by_text(pattern).locator("visible=true").first.wait_for()
    return pattern.search(page.locator(SCREEN).inner_text())[0]


def complaints(page):
    return page.locator(".fault:visible, .notice:visible").all_inner_texts()


def standing(page):
    """The Progress view: its totals, each kind of reason, and the links of the practice list."""
    page.locator(".bookings li").first.wait_for()
    kinds = page.locator(".strengths li").evaluate_all(
        """(rows) => rows.map(({children: [name, , score]}) => [name.textContent.toLowerCase(), {
            tried: Number(score.textContent.match(/of (\\d+)/)[1]), offered: name.matches("a")}])"""
    )
    return {
        "totals": re.findall(r"\d+", page.locator(".totals").inner_text())[:2],
        "kinds": dict(kinds),
        "list": sorted(page.locator(".bookings a").evaluate_all("(all) => all.map((a) => a.hash)")),
    }


def exported(page):
    with page.expect_download() as download:
        page.locator(SCREEN).get_by_role("button", name="Export").click()
    return Path(download.value.path()).read_text(encoding="utf-8")


def fill_storage(page, items):
    page.evaluate("(items) => { Object.assign(localStorage, items); }", items)


def read(path):
    return json.loads(path.read_text(encoding="utf-8"))
