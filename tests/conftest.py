import shutil

import pytest

from tutor.system.collector import collect_less


def pytest_configure():
    collect_less()  # as the command does, which saves a quarter of the time


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A file's tests share a process, and so do all that need the course: it is slow to build."""
    for item in items:
        group = (
            "course"
            if "course" in item.fixturenames
            else f"{item.path.parent.name}-{item.path.stem}"
        )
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
