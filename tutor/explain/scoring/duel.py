"""Two lines head to head, on the layouts where their scores differ."""

from collections.abc import Sequence
from fractions import Fraction

from tutor.explain.comparison import MOST_ROWS, likeliest, others
from tutor.explain.notation import LayoutRow, Notation
from tutor.explain.scoring.answer import Scored
from tutor.model.figures import percent
from tutor.model.layouts import Results
from tutor.model.prose import Block, Table, listed

_IN_A_SENTENCE = 3  # layouts that can be named without a table


class Duel:
    def __init__(self, scored: Scored, ours: Results, theirs: Results) -> None:
        scoring = scored.outcome.scoring
        self._scored = scored
        self._notation = Notation(scoring.layouts, scoring.swings(ours, theirs).__getitem__)
        self._wins = self._notation.rows(lambda edge: edge > 0)
        self._losses = self._notation.rows(lambda edge: edge < 0)
        self.net = scoring.net(ours, theirs)

    def sentence(self, subject: str) -> str:
        """`It wins on 20% of deals and loses on 15%`, with the layouts if they are few."""
        sides = (("wins", self._wins), ("loses", self._losses))
        clauses = [self._clause(verb, rows) for verb, rows in sides]
        if not self._wins and not self._losses:
            return f"{subject} scores the same on every layout."
        named = [row for _, rows in sides if len(rows) <= _IN_A_SENTENCE for row in rows]
        legend = self._notation.legend(named)
        return f"{subject} {clauses[0]}, and {clauses[1]}." + f" Here {legend}." * bool(legend)

    def _clause(self, verb: str, rows: Sequence[LayoutRow[int]]) -> str:
        if not rows:
            return f"never {verb}"
        chance = percent(sum((row.chance for row in rows), Fraction()))
        if self._scored.kind == "imps":
            least, most = (pick(abs(row.result) for row in rows) for pick in (min, max))
            verb += f" {least} to" * (least < most) + f" {most} IMP{'s' * (most > 1)}"
        if len(rows) <= _IN_A_SENTENCE:
            return f"{verb} on {listed([row.text for row in rows])} ({chance})"
        return f"{verb} on {chance} of deals"

    def blocks(self, subject: str, full: bool) -> tuple[Block, ...]:
        """The sentence, and a table of the layouts if it could not name them all."""
        if max(len(self._wins), len(self._losses)) <= _IN_A_SENTENCE:
            return (self.sentence(subject),)
        cells, printed = [], []
        for verb, rows in (("wins", self._wins), ("loses", self._losses)):
            shown, rest = likeliest(rows, None if full else MOST_ROWS // 2)
            printed += shown
            cells += [(row.text, percent(row.chance), verb + self._swing(row)) for row in shown]
            cells += [(*others(rest), verb)] if rest else []
        seats = self._scored.teacher.vocabulary.seats
        table = Table((f"{seats.west}|{seats.east}", "Chance", ""), tuple(cells), frozenset({1}))
        legend = [f"Here {note}."] if (note := self._notation.legend(printed)) else []
        return (self.sentence(subject).partition(" Here ")[0], table, *legend)

    def _swing(self, row: LayoutRow[int]) -> str:
        swing = abs(row.result)
        return f" {swing} IMP{'s' * (swing > 1)}" if self._scored.kind == "imps" else ""
