"""Two lines side by side, on the layouts where they differ."""

from collections.abc import Sequence
from fractions import Fraction
from typing import TypeVar

from tutor.explain.layouts.finding import Lies
from tutor.explain.layouts.notation import LayoutRow, Notation
from tutor.model.layouts import Layout, Layouts, Results, Target, score
from tutor.model.text.figures import decimal, percent
from tutor.model.text.prose import Block, Table, capitalised, counted, listed

_Shown = TypeVar("_Shown")
_IN_A_SENTENCE = 3  # rows on either side that read better as prose than as a table
MOST_ROWS = 8  # without --full


class Comparison:
    """`gains` are the layouts on which `ours` does better for the goal, `losses` the others."""

    def __init__(self, layouts: Layouts, target: Target, ours: Results, theirs: Results) -> None:
        def edge(layout: Layout) -> int:
            return score(ours[layout], target) - score(theirs[layout], target)

        self._layouts, self._target = layouts, target
        self._notation = Notation(layouts, edge)
        self.gains = self._notation.rows(lambda result: result > 0)
        self.losses = self._notation.rows(lambda result: result < 0)

    def blocks(self, subject: str, lies: Lies, full: bool = False) -> tuple[Block, ...]:
        """What `subject`, the first line, gains and loses."""
        sides = [("gains", "against", self.gains), ("loses", "to", self.losses)]
        brief = max(len(self.gains), len(self.losses)) <= _IN_A_SENTENCE
        clauses = []
        for verb, link, rows in sides:
            if not rows:
                continue
            exact = lies.exactly(self._layouts.set_of(each for row in rows for each in row.layouts))
            plainly = next((f"when {lie.words}" for lie in exact if len(lie.ways) == 1), None)
            named = listed([row.text for row in rows])
            if brief:
                where = f"{plainly}, {named}" if plainly else f"{link} {named}"
            else:
                where = plainly or f"on {counted(len(rows), 'layout')}"
            clauses.append(f"{verb} {where} ({self._worth(rows)})")
        if not clauses:
            return (f"{capitalised(subject)} does just as well on every layout.",)
        if len(clauses) == 1:
            clauses.append("never does worse" if self.gains else "never does better")
        text = f"{capitalised(subject)} {clauses[0]}, and {clauses[1]}."
        rows = [*self.gains, *self.losses]
        if legend := self._notation.legend(rows):
            text += f" Here {legend}."
        return (text,) if brief else (text, self._table(full))

    def _worth(self, rows: Sequence[LayoutRow[int]]) -> str:
        worth = sum((abs(row.result) * row.chance for row in rows), Fraction())
        return percent(worth) if self._target else f"{decimal(worth, 4)} tricks"

    def _table(self, full: bool) -> Table:
        cells = []
        for verb, rows in (("gains", self.gains), ("loses", self.losses)):
            shown, rest = likeliest(rows, None if full else MOST_ROWS // 2)
            for row in shown:
                by = "" if self._target else f" {counted(abs(row.result), 'trick')}"
                cells.append((row.text, percent(row.chance), verb + by))
            if rest:
                cells.append((*others(rest), verb))
        return Table(("Layout", "Chance", ""), tuple(cells), frozenset({1}))


def likeliest(
    rows: Sequence[LayoutRow[_Shown]], most: int | None
) -> tuple[list[LayoutRow[_Shown]], list[LayoutRow[_Shown]]]:
    """The rows to print, still in order, and the rest. One left over is not worth hiding."""
    if most is None or len(rows) <= most + 1:
        return list(rows), []
    kept = {row.text for row in sorted(rows, key=lambda row: -row.chance)[:most]}
    return [row for row in rows if row.text in kept], [r for r in rows if r.text not in kept]


def others(rows: Sequence[LayoutRow[_Shown]]) -> tuple[str, str]:
    return f"{len(rows)} others", percent(sum((row.chance for row in rows), Fraction()))
