"""The glossary, and links to it from running text."""

import re
import tomllib
from collections.abc import Callable
from functools import cache
from typing import Final, NamedTuple

from markupsafe import Markup

from tutor.library.problem import BRIDGE
from tutor.pages.templates import source

_LINK: Final = Markup('<a class="term" href="{}#{}">{}</a>')


class Term(NamedTuple):
    """`forms` are the other ways that it is written; `games` are where it is linked."""

    name: str
    meaning: str
    games: tuple[str, ...]
    forms: tuple[str, ...] = ()

    @property
    def is_bridge(self) -> bool:
        return BRIDGE in self.games

    @property
    def anchor(self) -> str:
        return "term-" + re.sub(r"\W+", "-", self.name.lower())


@cache
def glossary() -> tuple[Term, ...]:
    terms = (
        Term(name, entry["meaning"], tuple(entry["games"]), tuple(entry.get("forms", ())))
        for name, entry in tomllib.loads(source("glossary.toml")).items()
    )
    return tuple(sorted(terms, key=lambda term: term.name.lower()))


@cache
def _finder(game: str) -> tuple[re.Pattern[str], dict[str, Term]]:
    terms = {
        form.lower(): term
        for term in glossary()
        if game in term.games
        for form in (term.name, *term.forms)
    }
    longest_first = "|".join(map(re.escape, sorted(terms, key=len, reverse=True)))
    return re.compile(rf"(?<![\w-])({longest_first})(?![\w-])", re.IGNORECASE | re.ASCII), terms


class Linker:
    """Links terms to the glossary on `page`, and remembers which it has `used`."""

    def __init__(self, page: str = "") -> None:
        self._page = page
        self._used: set[Term] = set()

    @property
    def used(self) -> list[Term]:
        return [term for term in glossary() if term in self._used]

    def passage(self, game: str) -> Callable[[str], Markup]:
        """A function that escapes text, and links each term the first time that it meets it."""
        pattern, terms = _finder(game)
        seen: set[Term] = set()

        def link(written: str) -> str:
            if (term := terms[written.lower()]) in seen:
                return written
            seen.add(term)
            self._used.add(term)
            return _LINK.format(self._page, term.anchor, written)

        def linked(text: str) -> Markup:
            parts = pattern.split(text)
            parts[1::2] = map(link, parts[1::2])
            return Markup().join(parts)

        return linked
