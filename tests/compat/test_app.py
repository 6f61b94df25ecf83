"""The links that the release's app shared, and the progress that it stored and exported."""

import json
import re
from collections import Counter

import pytest

from tests.app.conftest import phone  # noqa: F401
from tests.compat import screens
from tests.compat.breaks import today
from tests.compat.offers import RELEASES, STORED, app
from tutor.app import service, supply
from tutor.reading.either import read_either

LATEST = 10  # attempts that Progress shows of each kind


def each_release(name):
    """The file of every release that stored one."""
    files = (STORED / release / name for release in RELEASES)
    return [pytest.param(file, id=file.parent.name) for file in files if file.exists()]


@pytest.fixture(scope="module")
def home():
    with app() as address:
        yield address


@pytest.fixture
def page(home, phone):  # noqa: F811
    opened = phone(home + screens.PROGRESS)
    opened.set_default_timeout(60_000)
    screens.wait_for(opened, "Nothing yet")
    return opened


@pytest.mark.parametrize("file", each_release("links.json"))
def test_a_shared_link_shows_what_it_showed(file, home, page):
    for link, shown in screens.read(file)["shared"].items():
        if shown in page.locator("body").text_content():  # left there by an earlier link
            page.goto("about:blank")
        page.goto(home + link)
        screens.wait_for(page, re.escape(shown))
        assert screens.complaints(page) == [], link


def asked(request, **fields):
    """What a screen is answered. A browser would take too long over every kind and lesson."""
    events = []
    service.respond(json.dumps({"request": request, "fields": fields}), events.append)
    last = json.loads(events[-1])
    assert last["event"] == "answer", last
    return last


@pytest.mark.parametrize("noun", ["theme", "reason"])
@pytest.mark.parametrize("file", each_release("links.json"))
def test_a_link_to_a_kind_of_problem_still_sets_one_of_that_kind(file, noun, monkeypatch):
    monkeypatch.setattr(supply, "_DEALT_SHARE", 0)
    for name in screens.read(file)[noun]:
        listing = supply.listed_as(read_either(asked("next", **{noun: name})["question"]))
        assert today(noun, name) in (listing.themes if noun == "theme" else [listing.reason])


@pytest.mark.parametrize("file", each_release("links.json"))
def test_a_link_to_a_lesson_still_finds_it(file):
    for name in screens.read(file)["page"]:
        asked("course", page=name, have=[*range(100)])


def assert_nothing_is_lost(page, stored):
    """`stored` is the release's folder."""
    page.reload()
    shown, was = screens.standing(page), screens.read(stored / "app.json")["shown"]
    assert screens.complaints(page) == []
    assert (shown["totals"], shown["list"]) == (was["totals"], was["list"])
    assert "cannot read" not in page.locator(".bookings").inner_text()

    records = screens.read(stored / "export.json")["records"]
    reasons = [each["reason"] for each in records.values() if "reason" in each]
    for reason, tried in Counter(today("reason", each) for each in reasons).items():
        assert shown["kinds"][reason]["tried"] >= min(tried, LATEST), reason
    for reason in reasons:
        assert shown["kinds"][today("reason", reason)]["offered"] >= was["kinds"][reason]["offered"]
    assert records.items() <= json.loads(screens.exported(page))["records"].items()


@pytest.mark.parametrize("file", each_release("app.json"))
def test_the_progress_in_a_browsers_storage_opens_whole(file, page):
    screens.fill_storage(page, screens.read(file)["storage"])
    assert_nothing_is_lost(page, file.parent)


@pytest.mark.parametrize("file", each_release("export.json"))
def test_an_exported_file_is_imported_whole(file, page):
    page.get_by_label("A file of progress").set_input_files(file)
    screens.wait_for(page, f"Added {len(screens.read(file)['records'])} records")
    assert_nothing_is_lost(page, file.parent)


@pytest.mark.parametrize("file", each_release("progress.json"))
def test_the_app_takes_in_the_progress_of_the_lesson_pages(file, page):
    (text,) = (storage := screens.read(file)["storage"]).values()
    results = json.loads(text)["problems"]
    screens.fill_storage(page, storage)
    page.reload()
    shown = screens.standing(page)
    assert shown["totals"] == [str(text.count('"solved"')), str(len(results))]
    missed = [key for key in results if key.startswith("bridge") and results[key] == "missed"]
    assert len(shown["list"]) == len(missed)
