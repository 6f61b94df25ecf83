import gc
import os
import shutil

import pytest

from tutor.system.collector import collect_less


def pytest_configure():
    collect_less()  # as the command does, which saves a quarter of the time
    # Else each of the hundreds of processes that the tests start would compile the whole tutor.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


def pytest_runtest_logfinish():
    """What a test leaves in the caches is not scanned again, which would come to take seconds."""
    gc.collect()
    gc.freeze()


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A file's tests share a process, and so do all that need the course, or the app running.

    Each of those is then started once; and as large groups go first, neither is left till last.
    """
    for item in items:
        group = f"{item.path.parent.name}-{item.path.stem}"
        if "course" in item.fixturenames:
            group = "course"
            item.add_marker("course")
        elif {"served", "runtime"} & {*item.fixturenames}:
            group = "app"
        item.add_marker(pytest.mark.xdist_group(group))


@pytest.fixture(autouse=True)
def usual_width(monkeypatch):
    """Lines break where they do in a pipe, whatever the terminal that runs the tests."""
    monkeypatch.delenv("COLUMNS", raising=False)


@pytest.fixture(scope="session")
def browser():
    api = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed")
    names = ("chromium", "chromium-browser", "google-chrome", "chrome")
    program = next(filter(None, map(shutil.which, names)), None)
    with api.sync_playwright() as playwright:
        if program is None and not shutil.which(playwright.chromium.executable_path):
            pytest.skip("no Chromium: put one on PATH, or run `playwright install chromium`")
        launched = playwright.chromium.launch(executable_path=program, args=["--disable-gpu"])
        yield launched
        launched.close()


@pytest.fixture
def visit(browser):
    """Opens a file on a phone-sized screen. Any console error or fetch then fails the test."""
    contexts, faults = [], []

    def open_page(path, before="", **options):
        context = browser.new_context(viewport={"width": 375, "height": 800}, **options)
        contexts.append(context)
        if before:
            context.add_init_script(before)
        page = context.new_page()
        page.on("console", lambda message: faults.append(message.text))
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda sent: sent.url.startswith("file:") or faults.append(sent.url))
        page.goto(path.as_uri())
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults
