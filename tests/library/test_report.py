from datetime import date
from html.parser import HTMLParser

import pytest

GOOD = 'id = "good"\nnorth = "AQ"\nsouth = "32"\ntricks = 2\nchance = "1/2"\n'
BOOK = '[[problem.printed]]\npercent = 50\nsource = "<img src=x>"'
BAD = GOOD.replace("good", "<script>bad</script>").replace("1/2", "2/3")


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.links, self.sections = set(), [], {}
        self._words = []
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.links += [value for name, value in attributes if name in ("src", "href")]
        if tag == "section":
            self._words = self.sections[dict(attributes)["id"]] = []

    def handle_data(self, data):
        self._words += data.split()

    def text(self, section):
        return " ".join(self.sections[section])


def test_the_report_puts_failures_first_and_stands_alone(library, tutor, tmp_path):
    report = tmp_path / "report.html"
    assert tutor("check", library(GOOD + BOOK, BAD), "--html", report).status == 1
    page = Page(report)
    assert list(page.sections) == ["failures", "totals", "book", "tactics", "slowest"]
    assert "<script>bad</script> : regression Stored 2/3 (66.67%), today 1/2" in page.text(
        "failures"
    )
    assert "good <img src=x> 50% 50.00% 1/2" in page.text("book")
    assert "finesse-1 2 2 100%" in page.text("tactics")
    assert page.tags.isdisjoint({"script", "img"})
    assert all(link.startswith(("#", "data:")) for link in page.links)


def test_a_report_replaces_an_earlier_one_but_no_other_file(library, tutor, tmp_path):
    path, report = library(GOOD), tmp_path / "report.html"
    for _ in range(2):
        assert tutor("check", path, "--html", report).status == 0
    before = path.read_text()
    assert (tutor("check", path, "--html", path).status, path.read_text()) == (2, before)


def test_a_library_with_nothing_readable_still_gets_its_report(library, tutor, tmp_path):
    report = tmp_path / "report.html"
    assert tutor("check", library('id = "empty"'), "--html", report).status == 1
    assert list(Page(report).sections) == ["failures", "totals"]


def test_the_report_gives_its_date_and_filter(library, tutor, tmp_path):
    path, report, before = library(GOOD, BAD), tmp_path / "report.html", date.today()
    tutor("check", path, "--id", "good", "--theme", "bridge", "--html", report)
    text = report.read_text(encoding="utf-8")
    assert any(f"on {day.day} {day:%B} {day.year}." in text for day in (before, date.today()))
    assert "<code>--id good --theme bridge</code>" in text
    tutor("check", path, "--html", report)
    assert "No filter was used" in report.read_text(encoding="utf-8")


def test_a_stored_value_is_shown_as_written_with_its_own_line(library, tutor, tmp_path, visit):
    decoy = 'note = """\n[[problem]]\nchance = "as below"\n"""\n'
    path, report = library(decoy + GOOD.replace("1/2", "40/100")), tmp_path / "report.html"
    tutor("check", path, "--html", report)
    shown = visit(report).inner_text("#failures")
    assert "Stored 40/100 (40.00%), today 1/2 (50.00%)" in shown
    assert shown.endswith("club.toml, line 12")


@pytest.mark.parametrize(
    ("text", "start"),
    [
        (GOOD + 'first = ["N A"]', "first"),
        (GOOD.replace('"32"', '"3Z"'), "south"),
        (GOOD + 'west_length = "5-2"', "west_length"),
        (f"{GOOD}{BOOK}\n{BOOK.replace('50', '60')}", "percent = 60"),
        (f'{GOOD}{BOOK}\nline = "cash the ace"\nline_chance = "1/3"', "line_chance"),
        (f'{GOOD}{BOOK}\nline = "gibberish"', "line ="),
    ],
)
def test_a_failure_points_at_the_key_that_is_wrong(library, check, text, start):
    path = library(GOOD.replace("good", "sound"), text)
    for flags in ((), ("--update",)):  # an update moves the lines, and mends some faults
        failed = check(path, *flags)["failed"]
        lines = path.read_text().splitlines()
        assert failed or flags
        assert all(lines[each["line"] - 1].startswith(start) for each in failed)


def test_two_different_averages_never_look_equal(library, check):
    # The ace and a finesse: one trick, and another half the time.
    text = GOOD.replace("tricks = 2", 'goal = "average"').replace(
        'chance = "1/2"', 'average = "1.4999"'
    )
    (failed,) = check(library(text))["failed"]
    assert "stored 1.4999 (1.4999), today 3/2 (1.5000)" in failed["reason"]
