"""The static site in Chromium: its download, its start, and its answers beside native ones.

    python -m tests.benchmarks.app HOLDINGS.csv [--count N]

The file has the columns north and south. Times are by the clock, so use an idle machine.
"""

import argparse
import csv
import gzip
import json
import shutil
import tempfile
from pathlib import Path
from random import Random
from statistics import median
from time import perf_counter

from playwright.sync_api import sync_playwright

from tests.app.hosts import static_host
from tutor.app.hosting import pyodide
from tutor.app.hosting.site import site
from tutor.app.hosting.site_folder import write_site
from tutor.app.service import respond, warm_up

ARTICLE = "#/v1/ask?north=AT32&south=954"
RETURNS = 5
# Each gives the page's own clock, which starts when the page is opened.
UNTIL = """(selector) => new Promise((resolve) => {
  const look = () => document.querySelector(selector) && resolve(performance.now() / 1000);
  const changes = { subtree: true, childList: true, attributes: true };
  new MutationObserver(look).observe(document, changes);
  look();
})"""
ASK = f"""async (address) => {{
  const started = performance.now() / 1000;
  document.querySelector(".reply").replaceChildren();
  location.hash = address;
  return await ({UNTIL})(".reply .assumptions") - started;
}}"""


def native_seconds(holding):
    started = perf_counter()
    respond(json.dumps({"request": "ask", "fields": holding}), lambda event: None)
    return perf_counter() - started


def opened(context, address):
    """The page, when its cards could first be tapped, and when it had answered."""
    page = context.new_page()
    page.goto(address + ARTICLE, wait_until="commit")
    usable = page.evaluate(UNTIL, '[data-seat="north"]')
    return page, usable, page.evaluate(UNTIL, ".reply .assumptions")


def measure(context, host, holdings):
    page, usable, answered = opened(context, host.address)
    files = [Path(each) / "index.html" if Path(each).is_dir() else Path(each) for each in host.sent]
    size = sum(len(gzip.compress(file.read_bytes(), 6)) for file in files) / 1e6
    print(
        f"First visit: {size:.1f} MB gzipped; usable at {usable:.1f} s; answer at {answered:.1f} s"
    )
    returns = []
    for _ in range(RETURNS):
        page.close()
        page, _, answered = opened(context, host.address)
        returns.append(answered)
    print(f"Return visit: answer at {median(returns):.1f} s, the median of {RETURNS}")
    warm_up()
    pairs = [
        (
            page.evaluate(ASK, "#/v1/ask?north={north}&south={south}".format(**each)),
            native_seconds(each),
        )
        for each in holdings
    ]
    shown, native = map(median, zip(*pairs, strict=True))
    print(f"Median answer: {shown:.2f} s against {native:.2f} s, or {shown / native:.1f} times")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("holdings", type=Path)
    parser.add_argument("--count", type=int, default=30)
    given = parser.parse_args()
    rows = csv.DictReader(given.holdings.read_text("utf-8").splitlines())
    distinct = sorted({(row["north"], row["south"]) for row in rows})
    sample = Random(1).sample(distinct, min(given.count, len(distinct)))
    holdings = [{"north": north, "south": south} for north, south in sample]
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        write_site(Path(folder, "site"), site(pyodide.from_npm()))
        # A profile on disk, as a visitor has.
        context = playwright.chromium.launch_persistent_context(
            Path(folder, "profile"),
            executable_path=shutil.which("chromium"),
            args=["--disable-gpu"],
        )
        with static_host(Path(folder, "site")) as host:
            measure(context, host, holdings)
        context.close()


if __name__ == "__main__":
    main()
