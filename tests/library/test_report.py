from html.parser import HTMLParser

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
