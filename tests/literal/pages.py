"""The bridge problems on lesson pages, as a reader of the page sees them."""

import re
from fractions import Fraction
from html.parser import HTMLParser
from typing import NamedTuple

EMPTY = {"area", "br", "col", "hr", "img", "input", "link", "meta", "wbr"}


class Element(NamedTuple):
    tag: str
    attributes: dict
    children: list

    @property
    def elements(self):
        return [child for child in self.children if isinstance(child, Element)]

    def walk(self):
        yield self
        for child in self.elements:
            yield from child.walk()

    def having(self, name):
        return [each for each in self.walk() if name in each.attributes.get("class", "").split()]

    def text(self):
        """Its words, without those of any list inside it."""
        parts = (child for child in self.children if isinstance(child, str) or child.tag != "ul")
        return "".join(part if isinstance(part, str) else part.text() for part in parts)


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.root = Element("", {}, [])
        self.open = [self.root]
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        element = Element(tag, {name: value or "" for name, value in attrs}, [])
        self.open[-1].children.append(element)
        if tag not in EMPTY:
            self.open.append(element)

    def handle_endtag(self, tag):
        if tag not in EMPTY:
            while self.open.pop().tag != tag:
                pass

    def handle_data(self, data):
        self.open[-1].children.append(data)


class Problem(NamedTuple):
    key: str
    headline: str
    outlines: list  # one for each line printed

    @property
    def fields(self):
        fields = re.split(r";(?=\w+=)", self.key)[1:]  # the play so far has semicolons too
        return dict(field.split("=", 1) for field in fields)


def points(element):
    """The points of the list directly inside an element."""
    items = (item for child in element.elements if child.tag == "ul" for item in child.elements)
    return [{"text": " ".join(item.text().split()), "cases": points(item)} for item in items]


def bridge_problems(html):
    page = Page(html).root
    for section in page.having("example") + page.having("problem"):
        attributes = [each.attributes for each in section.walk()]
        keys = [each.get("data-problem") or each.get("data-standing") for each in attributes]
        key = next(filter(None, keys), None)
        if key is None:
            raise ValueError(f"a problem has no progress key: {section.attributes}")
        is_one_suit = not re.search(r";suits=|;north=\w*\.", key)  # he knows no more
        if key.startswith("bridge;") and is_one_suit:
            lines = [each for each in section.walk() if each.attributes.get("data-topic") == "line"]
            headline = " ".join(each.text() for each in section.having("headline"))
            yield Problem(key, headline, list(filter(None, map(points, lines))))


def states(headline, value):
    """Whether a headline has figures, and each is this value, exact or rounded."""
    figures = re.findall(r"(\d+/\d+|\d+(?:\.\d+)?)(%?)", headline.partition(":")[2])
    for figure, percent in figures:
        places = len(figure.partition(".")[2])
        slack = Fraction(1, 2 * 10**places) if places else 0
        if abs(Fraction(figure) - value * (100 if percent else 1)) > slack:
            return False
    return bool(figures)
