"""Record what a release offers, into `recorded`. It needs Playwright and Chromium.

python tests/compat/record.py RELEASE/bin/python
"""

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

HERE = Path(__file__).resolve().parent
GIVEN, RECORDED = HERE / "given", HERE / "recorded"


def played(handout):
    """Play each problem by the hints, which misses it, and every other one again unaided."""
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.set_default_timeout(10_000)
        page.goto(handout.as_uri())
        for number in range(1, page.locator("[data-standing]").count() + 1):
            problem, cards = page.locator(f"#problem-{number}"), []
            problem.locator(".play summary").click()
            problem.locator(".felt").wait_for()
            while problem.locator(".felt button").count():
                problem.locator("button[name=hint]").click()
                cards.append(problem.locator(".hinted").get_attribute("aria-label"))
                problem.locator(".hinted").click()
            if number % 2:
                page.reload()
                problem.locator(".play summary").click()
                for card in cards:
                    problem.get_by_role("button", name=card, exact=True).click()
        return {
            "storage": page.evaluate("({...localStorage})"),
            "shown": page.locator("[data-standing]").all_inner_texts(),
        }


def record(python, scratch):
    def release(*words):
        subprocess.run([python, "-m", *map(str, words)], cwd=scratch, check=True)

    shutil.rmtree(RECORDED, ignore_errors=True)
    (library := RECORDED / "library").mkdir(parents=True)
    for game in ("bridge", "femkort", "schnapsen"):
        table, out = GIVEN / f"{game}.csv", library / f"{game}.toml"
        release("tutor", "library", table, "--game", game, "--out", out)
    release("tutor.tools.survey", RECORDED / "survey.log", "--no-long", "--sample", 3, "--article")
    release("tutor", "lessons", "--file", library, "--out", scratch)
    progress = played(scratch / "handout-library.html")
    (RECORDED / "progress.json").write_text(json.dumps(progress, indent=1) + "\n")
    # From the scratch folder Python finds these tests, but not the checkout's `tutor`.
    (scratch / "tests").symlink_to(HERE.parent)
    release("tests.compat.offers")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        record(Path(sys.argv[1]).absolute(), Path(folder))
