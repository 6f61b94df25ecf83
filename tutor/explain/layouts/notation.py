"""Layouts as books print them: `HHxx|Hx`, with West's cards on the left."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from fractions import Fraction
from typing import Generic, NamedTuple, TypeVar

from tactics.cards import JACK, TEN, Cards
from tutor.explain.vocabulary import pips, the
from tutor.model.layouts import Layout, Layouts

_Verdict = TypeVar("_Verdict", bound=Hashable)


class LayoutRow(NamedTuple, Generic[_Verdict]):
    """Layouts that are written alike and give the same result."""

    text: str
    chance: Fraction
    result: _Verdict
    layouts: tuple[Layout, ...]


class Notation(Generic[_Verdict]):
    """Small cards become x's from the bottom up, for as long as no result depends on them."""

    def __init__(self, layouts: Layouts, result: Callable[[Layout], _Verdict]) -> None:
        self._total = layouts.total
        self._results = {layout: result(layout) for layout in layouts.all}
        runs = layouts.runs
        named = sum(run[-1] >= JACK or run == runs[-1] == (TEN,) for run in runs)
        while named < len(runs) - 1 and not self._is_enough(runs[:named]):
            named += 1
        self._named = runs[:named]
        self._highest_x = runs[named][0] if named < len(runs) else 0
        honours = [run for run in self._named if len(run) > 1 and run[-1] >= TEN]
        self._honours = honours[0] if honours else ()

    @staticmethod
    def _kind(named: Sequence[Cards], layout: Layout) -> tuple[int, ...]:
        return len(layout.west), *(layout.west.count(run[0]) for run in named)

    def _is_enough(self, named: Sequence[Cards]) -> bool:
        seen: dict[tuple[int, ...], _Verdict] = {}
        return all(
            seen.setdefault(self._kind(named, layout), result) == result
            for layout, result in self._results.items()
        )

    def rows(
        self, keep: Callable[[_Verdict], bool] = lambda result: True
    ) -> list[LayoutRow[_Verdict]]:
        """From West's longest holding to his shortest."""
        kinds: dict[tuple[int, ...], list[Layout]] = {}
        for layout, result in self._results.items():
            if keep(result):
                kinds.setdefault(self._kind(self._named, layout), []).append(layout)
        return [self._row(self.text(kinds[k][0]), kinds[k]) for k in sorted(kinds, reverse=True)]

    def by_break(self, rows: Sequence[LayoutRow[_Verdict]]) -> list[LayoutRow[_Verdict]]:
        """The rows, with a break that goes one way however the cards lie as one: `any 3|2`."""
        everything = Counter(len(layout.west) for layout in self._results)
        breaks: dict[int, list[LayoutRow[_Verdict]]] = {}
        for row in rows:
            breaks.setdefault(len(row.layouts[0].west), []).append(row)
        merged = []
        for west, alike in breaks.items():
            layouts = [layout for row in alike for layout in row.layouts]
            whole = len(layouts) == everything[west] and len({row.result for row in alike}) == 1
            if whole and len(alike) > 1:
                merged.append(self._row(f"any {west}|{len(layouts[0].east)}", layouts))
            else:
                merged += alike
        return merged

    def _row(self, text: str, layouts: Sequence[Layout]) -> LayoutRow[_Verdict]:
        chance = Fraction(sum(layout.weight for layout in layouts), self._total)
        return LayoutRow(text, chance, self._results[layouts[0]], tuple(layouts))

    def text(self, layout: Layout) -> str:
        west, east = [], []
        for run in self._named:
            share = layout.west.count(run[0])
            split = run == self._honours and 0 < share < len(run)
            names = ["H" if split else pips(card) for card in run]
            west += names[:share]
            east += names[share:]
        west += "x" * (len(layout.west) - len(west))
        east += "x" * (len(layout.east) - len(east))
        return f"{''.join(west) or '-'}|{''.join(east) or '-'}"

    def legend(self, rows: Sequence[LayoutRow[_Verdict]]) -> str:
        """What the reader needs in order to read these rows, beyond x for a small card."""
        notes = []
        for run in self._named:
            shares = {row.layouts[0].west.count(run[0]) for row in rows if "any" not in row.text}
            if shares - {0, len(run)}:
                swap = f"{the(run)} may change places"
                notes.append(f"H is {the(run, 'or')}" if run == self._honours else swap)
        if self._highest_x >= TEN and any("x" in row.text for row in rows):
            notes.append(f"x is {the(self._highest_x)} or lower")
        return "; ".join(notes)
