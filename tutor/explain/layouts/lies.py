"""Sets of layouts as a player names them: `West has the king and the suit breaks 3-2`.

Lengths are those that were dealt. A lie is true on exactly its layouts. An x is any lower card up
to the ten, unless the words say otherwise.
"""

from collections.abc import Sequence
from typing import Final, NamedTuple

from tactics.cards import Card, Cards
from tutor.explain.vocabulary import pips, rank_name
from tutor.model.layouts import LayoutSet

_INFINITIVES: Final = {
    "has": "to have",
    "started with": "to have started with",
    "is": "to be",
    "are": "to be",
    "breaks": "to break",
    "break": "to break",
    "falls": "to fall",
    "fall": "both to fall",
}


class Clause(NamedTuple):
    """`cards` are the ones that it speaks of. `effort` is what it takes to read, in words.

    A defender's length can as well be said of his `partners`.
    """

    subject: str
    verb: str
    rest: str
    cards: Cards = ()
    effort: float = 0
    partners: "Clause | None" = None
    listed: int = 0  # holdings spelt out

    def words(self, wished: bool) -> str:
        return f"{self.subject} {_INFINITIVES[self.verb] if wished else self.verb} {self.rest}"


class Lie(NamedTuple):
    """Any one of its `ways` will do, and each of those needs all its clauses."""

    layouts: LayoutSet
    ways: tuple[tuple[Clause, ...], ...]
    effort: float
    parts: tuple[LayoutSet, ...] = ()  # what each of two ways adds to the other
    note: str = ""  # what an x is, where it is not just any lower card

    @property
    def words(self) -> str:
        """`West has the king`."""
        return self._words(wished=False, before="")

    @property
    def wished(self) -> str:
        """`West to have the king`."""
        return self._words(wished=True, before="")

    @property
    def names_cards(self) -> bool:
        return bool(self.cards)

    @property
    def cards(self) -> Cards:
        return tuple(card for way in self.ways for clause in way for card in clause.cards)

    @property
    def is_a_list(self) -> bool:
        """Whether it only spells out three holdings or more."""
        return any(clause.listed > 2 for way in self.ways for clause in way)

    @property
    def is_one_clause(self) -> bool:
        return len(sum(self.ways, ())) == 1

    def after(self, word: str) -> str:
        """`if West has the king, or if the suit breaks 3-3`."""
        return self._words(wished=False, before=f"{word} ")

    def _words(self, wished: bool, before: str) -> str:
        return self._ways(wished, before) + self.note

    def _ways(self, wished: bool, before: str) -> str:
        first, last = self.ways[0], self.ways[-1]
        if first != last and len(first + last) == 2 and first[0][1:3] == last[0][1:3]:
            return before + first[0]._replace(subject="either defender").words(wished)
        if first != last and len(first + last) == 2 and first[0][:2] == last[0][:2]:
            is_plain = len(first[0].cards) < 2 and len(last[0].cards) < 2
            return f"{before}{first[0].words(wished)}{',' * (not is_plain)} or {last[0].rest}"
        return ", or ".join(before + _all_of(way, wished) for way in self.ways)


def holding_words(named: Sequence[Card], length: int) -> str:
    """`K-10-x`, `the bare king`."""
    if length == 1:
        return f"the bare {rank_name(named[0])}"
    spelt = "-".join([*map(pips, named), *"x" * (length - len(named))])
    return (
        f"exactly {spelt}"
        if len(named) == length > 2
        else spelt + " doubleton" * (len(named) == length)
    )


def _all_of(way: tuple[Clause, ...], wished: bool) -> str:
    first, *more = way
    if more and more[0].subject == first.subject:
        if more[0].cards:
            return f"{first.words(wished)} with {more[0].rest}"
        return f"{more[0].words(wished)}, including {first.rest}"
    return " and ".join(clause.words(wished) for clause in way)
