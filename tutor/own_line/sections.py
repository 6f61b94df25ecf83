"""What is said about the grades of a player's lines."""

from collections.abc import Sequence
from fractions import Fraction

from tutor.explain.answer import Answer
from tutor.explain.layouts.comparison import Comparison
from tutor.explain.scoring.answer import Scored
from tutor.explain.scoring.sections import Duel
from tutor.model.figures import figure
from tutor.model.prose import Block, Section, Table
from tutor.own_line.grades import Grade


def grade_sections(
    answer: Answer, scored: Scored | None, grades: Sequence[Grade], full: bool
) -> list[Section]:
    """One for each line; if there are several, numbered and under a table of their figures."""
    proof = answer.proof

    def shown(value: Fraction) -> str:
        if not scored:
            return figure(value, proof.target)
        return f"net {'+' if value > 0 else '-'}{scored.worth(abs(value))}" if value else "level"

    best = "Best line" if proof.proven and not scored else "Tutor's line"
    rows, sections = [(best, shown((scored or proof).value), "")], []
    for place, graded in enumerate(grades, 1):
        name = "Your line" + f" {place}" * (len(grades) > 1)
        rows.append((name, "at least " * (not graded.exact) + shown(graded.value), graded.read_as))
        worth, blocks = _netted(scored, graded, full) if scored else _valued(answer, graded, full)
        read_as = f"Read as: {graded.read_as} The rest is played as well as possible."
        sections.append(Section("your-line", name + worth, (read_as, *blocks)))
    table = Table(("", "", ""), tuple(rows), frozenset({1}))
    side_by_side = Section("your-lines", "Your lines, side by side", (table,))
    return [side_by_side] * (len(grades) > 1) + sections


def _valued(answer: Answer, graded: Grade, full: bool) -> tuple[str, Sequence[Block]]:
    """For a target or the average."""
    proof, teacher = answer.proof, answer.teacher
    worth = ": " + "at least " * (not graded.exact) + figure(graded.value, proof.target, exact=True)
    if graded.value >= proof.value:
        return worth, ["No line does better."] * (graded.value == proof.exhaustive)
    lines = Comparison(teacher.solver.layouts, proof.target, proof.line.results, graded.results)
    subject = "the best line" if proof.proven else "the tutor's line"
    return worth, lines.blocks(subject, teacher.circumstances, full)


def _netted(scored: Scored, graded: Grade, full: bool) -> tuple[str, Sequence[Block]]:
    """At matchpoints or IMPs, by what it nets against the tutor's line or mix."""
    worth = " at worst" * (not graded.exact) + f" {scored.fares(graded.value)}"
    if len(scored.mix) > 1:
        return worth, ()
    return worth, Duel(scored, graded.results, scored.mix[0].results).blocks("It", full)
