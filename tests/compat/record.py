"""Record what the last of `RELEASES` offers and stores. It needs Playwright and Chromium.

python -m tests.compat.record RELEASE/bin/python
"""

import csv
import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from urllib.parse import quote, urlencode

from playwright.sync_api import sync_playwright

from tests.compat import screens
from tests.compat.offers import GIVEN, HERE, RECORDED, RELEASES, STORED, app

KEPT = STORED / RELEASES[-1]
CHANCE = r"\d+\.\d\d%"
DEAL = quote((GIVEN / "night.lin").read_text(encoding="utf-8").strip())
# Each link, with a pattern for something on the screen that depends on its fields.
LINKS = {
    "ask?north=AT32&south=954&tricks=2&vacant=7,10": CHANCE,
    "ask?north=ADB&south=432&letters=de&tricks=3&west=9&east_length=1-5&west_length=2-6": CHANCE,
    "ask?north=AQJ&south=432&tricks=3&entries=1,0&lead=S&defence=honest": CHANCE,
    "ask?north=AT876&south=K543&tricks=5&played=S:K+2+6+J%3B+S:3+9": CHANCE,
    "ask?north=AKJ32&south=654&tricks=5&played=N:A+Q+4+7&distrust=yes": CHANCE,
    "ask?north=AQ2&south=43&tricks=3&ruffs=0,1&lose=0&danger=E&west_points=0-4": CHANCE,
    "ask?north=AQ&south=32&tricks=2&line=cash+the+ace&east_points=0-3": r"\b0\.\d\d%",
    "ask?north=AKQT2&south=43&goal=imps&contract=3NT&needs=4&vulnerable=yes": r"3NT",
    "play?north=AQ&south=32&tricks=2&cards=NA&deal=abc": CHANCE,
    "play?north=AQ&south=32&tricks=2&cards=S2&lie=K54": r"real cards",
    "play?north=AT876&south=K543&tricks=5&hands=four&cards=SK,W2,N6,EJ,S3,W9": CHANCE,
    "practise?north=AKJ2&south=543&tricks=4&source=list&attempt=a1&deal=b2&cards=N2": CHANCE,
    "practise?theme=safety+play&level=3": r"Safety play, level 3",
    "learn?page=glossary": r"Restricted choice",
    f"deals?text={DEAL}&player=Ann": r"3NT by South \(Ann\)",
    f"deals?text={DEAL}&view=boards&board=1&declarer=E": r"Board 1",
    "endgames?game=femkort&west=KS+8H+KD&east=AS+9H+2D&lead=E": r"\w+ wins the last trick",
    "endgames?game=schnapsen&leader=KH+QH+TC&follower=AH+AC+JS&trump=H&points=30,41"
    "&closed_by=leader&points_at_close=35": r"You \w+ \d game point",
    "endgames?game=schnapsen&leader=QD&follower=TS+KS+JS+JC+AD&trump=H&points=13,35&led=QD"
    "&face_up=AH&unseen=AS+JH+KC+TD+JD": r"You can expect \S+",
    "endgames?game=schnapsen&leader=KC+QC+JD&follower=AH+JH+TD&trump=S&points=41,47"
    "&led=QC": r"win \d game point",
}


def write(name, value):
    (KEPT / name).write_text(json.dumps(value, indent=1) + "\n")


def played(page, handout):
    """Play each problem by the hints, which misses it, and every other one again unaided."""
    page.goto(handout.as_uri())
    for number in range(1, page.locator("[data-standing]").count() + 1):
        problem, cards = page.locator(f"#problem-{number}"), []
        problem.locator(".play summary").click()
        problem.locator(".felt").wait_for()
        while problem.locator(".felt button").count():
            problem.locator("button[name=hint]").press("Enter")
            cards.append(problem.locator(".hinted").get_attribute("aria-label"))
            problem.locator(".hinted").press("Enter")
        if number % 2:
            page.reload()
            problem.locator(".play summary").click()
            for card in cards:
                problem.get_by_role("button", name=card, exact=True).press("Enter")
    return {
        "storage": page.evaluate("({...localStorage})"),
        "shown": page.locator("[data-standing]").all_inner_texts(),
    }


def open_afresh(page, address):
    page.goto("about:blank")
    page.goto(address, wait_until="networkidle")


def links(page, home):
    """Each address as the app itself then holds it; and the links of every kind and lesson."""
    shared = {}
    for link, pattern in LINKS.items():
        open_afresh(page, f"{home}#/v1/{link}")
        shows = screens.wait_for(page, pattern)
        assert not screens.complaints(page), link
        shared[page.evaluate("location.hash")] = shows
    open_afresh(page, f"{home}#/v1/learn")
    page.locator(".leaf a[href*='page=']").first.wait_for(state="attached")
    pages = "(all) => all.map((a) => new URLSearchParams(a.hash.split('?')[1]).get('page'))"
    values = "(all) => all.map((option) => option.value).filter(Boolean)"
    return {
        "shared": shared,
        "page": sorted({*page.locator("a[href*='learn?page=']").evaluate_all(pages)}),
        "theme": page.locator("#practise-theme option").evaluate_all(values),
        "reason": page.locator("#practise-reason option").evaluate_all(values),
    }


def practise(page, home):
    """Miss a problem of every kind, solve one, list two and drop one."""
    with (GIVEN / "kinds" / "bridge.csv").open(encoding="utf-8") as table:
        for row in csv.DictReader(table):
            words = ("suit", "title", "answer_note")
            fields = {name: text for name, text in row.items() if text and name not in words}
            page.goto(f"{home}#/v1/practise?{urlencode(fields)}")
            screens.wait_for(page, "A wrong card, a hint")
            page.get_by_role("button", name="Show the answer").click()
            screens.wait_for(page, "It counts as a miss")
    page.goto(f"{home}#/v1/practise?north=AQ&south=2&tricks=1&deal=a&cards=NA,S2")
    screens.wait_for(page, "Kind of reason: ")
    for question in ("north=K2&south=43&tricks=1", "north=AJT&south=432&goal=average"):
        open_afresh(page, f"{home}#/v1/play?{question}")
        page.get_by_role("button", name="Add to practice").click()
    page.goto(home + screens.PROGRESS)
    page.get_by_label("Remove K 2 opposite 4 3").click()
    open_afresh(page, home + screens.PROGRESS)


def record(python, scratch):
    def release(*words):
        subprocess.run([python, "-m", *map(str, words)], cwd=scratch, check=True)

    KEPT.mkdir()  # what a release stored is never recorded twice
    for tables, folder in ((GIVEN, KEPT / "library"), (GIVEN / "kinds", KEPT / "kinds")):
        folder.mkdir()
        for game in ("bridge", "femkort", "schnapsen"):
            table, out = tables / f"{game}.csv", folder / f"{game}.toml"
            release("tutor", "library", table, "--game", game, "--out", out)
    release("tutor.tools.survey", KEPT / "survey.log", "--no-long", "--sample", 3, "--article")
    release("tutor", "lessons", "--file", KEPT / "library", "--out", scratch)
    with sync_playwright() as playwright, app(python, cwd=scratch) as home:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        write("progress.json", lessons := played(page, scratch / "handout-library.html"))
        write("links.json", links(page, home))
        screens.fill_storage(page, lessons["storage"])
        practise(page, home)
        shown = screens.standing(page)
        write("app.json", {"storage": page.evaluate("({...localStorage})"), "shown": shown})
        (KEPT / "export.json").write_text(screens.exported(page), encoding="utf-8")
    shutil.rmtree(RECORDED)
    RECORDED.mkdir()
    # From the scratch folder Python finds these tests, but not the checkout's `tutor`.
    (scratch / "tests").symlink_to(HERE.parent)
    release("tests.compat.offers")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        record(Path(sys.argv[1]).absolute(), Path(folder))
