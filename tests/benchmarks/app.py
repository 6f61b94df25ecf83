"""The static site in Chromium: its download, its start, and its answers beside native ones.

    python -m tests.benchmarks.app HOLDINGS.csv [--count N]

The file has the columns north and south. Times by the clock need an idle machine. The CPU time
beside them is that of all Chromium's processes, and depends less on what else is running.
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
from time import perf_counter, process_time
from urllib.parse import urlencode

from playwright.sync_api import sync_playwright

from tests.app.hosts import static_host
from tutor.app.hosting import pyodide
from tutor.app.hosting.site import site
from tutor.app.service import respond, warm_up
from tutor.system.writing import write_site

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


def native(holding):
    """Seconds by the clock, and of CPU."""
    started, used = perf_counter(), process_time()
    respond(json.dumps({"request": "ask", "fields": holding}), lambda event: None)
    return perf_counter() - started, process_time() - used


class Visitor:
    """Each of its timings is in seconds by the clock, and of CPU."""

    def __init__(self, context):
        self._context = context
        self._session = context.browser.new_browser_cdp_session()
        self._page = None

    def visit(self, address):
        if self._page:
            self._page.close()
        self._page = self._context.new_page()
        before = self._cpu()
        self._page.goto(address + ARTICLE, wait_until="commit")
        self.usable = self._page.evaluate(UNTIL, '[data-seat="north"]')
        return self._page.evaluate(UNTIL, ".reply .assumptions"), self._used_since(before)

    def ask(self, holding):
        before, address = self._cpu(), f"#/v1/ask?{urlencode(holding)}"
        return self._page.evaluate(ASK, address), self._used_since(before)

    def _cpu(self):
        processes = self._session.send("SystemInfo.getProcessInfo")["processInfo"]
        return {each["id"]: each["cpuTime"] for each in processes}

    def _used_since(self, before):
        return sum(seconds - before.get(process, 0) for process, seconds in self._cpu().items())


def medians(timings):
    clock, cpu = map(median, zip(*timings, strict=True))
    return f"{clock:.2f} s ({cpu:.2f} s of CPU)"


def measure(context, host, holdings):
    visitor = Visitor(context)
    first = visitor.visit(host.address)
    files = [Path(each) / "index.html" if Path(each).is_dir() else Path(each) for each in host.sent]
    size = sum(len(gzip.compress(file.read_bytes(), 6)) for file in files) / 1e6
    print(f"First visit: {size:.1f} MB gzipped, cards can be tapped at {visitor.usable:.2f} s")
    print("First answer:", medians([first]))
    print("Return visit:", medians(visitor.visit(host.address) for _ in range(RETURNS)))
    warm_up()
    shown, plain = zip(*((visitor.ask(each), native(each)) for each in holdings), strict=True)
    print("Median answer:", medians(shown), "against a native", medians(plain))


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
