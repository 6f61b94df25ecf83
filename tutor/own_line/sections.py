"""What is said about the grades of a player's lines."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from typing import Final

from tutor.explain import Answer, Comparison, Duel, Scored
from tutor.model.text.figures import figure
from tutor.model.text.prose import Block, Outline, Point, Section, Table
from tutor.own_line.grades import Grade

_NATURAL: Final = (
    "Where your words are silent, you are taken to cover or play low when second hand plays high,"
    " to go on from the top, and to play as well as possible after a show-out."
)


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
        worth = "at least " * (not graded.exact) + shown(graded.value) + _at_best(graded)
        rows.append((name, worth, graded.read_as))
        worth, blocks = _netted(scored, graded, full) if scored else _valued(answer, graded, full)
        sections.append(Section("your-line", name + worth, (*_assumed(graded, shown), *blocks)))
    table = Table(("", "", ""), tuple(rows), frozenset({1}))
    side_by_side = Section("your-lines", "Your lines, side by side", (table,))
    return [side_by_side] * (len(grades) > 1) + sections


def _at_best(graded: Grade) -> str:
    return " at best" * bool(graded.exact and (graded.filled_in or graded.others))


def _assumed(graded: Grade, shown: Callable[[Fraction], str]) -> Iterator[Block]:
    """How the words were read, and all that the figure owes to anything else."""
    if not graded.filled_in:
        yield f"Read as: {graded.read_as} {_NATURAL}"
    else:
        yield f"Read as: {graded.read_as} The figure depends on play that you did not give:"
        yield Outline(tuple(map(Point, graded.filled_in)))
        if graded.as_said is not None:
            yield f"With your words alone, and then the top cards: {shown(graded.as_said)}."
    if graded.others:
        yield "Your words could also mean:"
        yield Outline(tuple(Point(f"{shown(value)}: {words}") for words, value in graded.others))


def _valued(answer: Answer, graded: Grade, full: bool) -> tuple[str, Sequence[Block]]:
    """For a target or the average."""
    proof, teacher = answer.proof, answer.teacher
    worth = ": " + "at least " * (not graded.exact) + figure(graded.value, proof.target, exact=True)
    worth += _at_best(graded)
    if graded.value >= proof.value:
        # Never plain praise: the figure owes something to cards that he did not name.
        best = (
            f"{'At its best' if _at_best(graded) else 'Played that way'}, it equals the best line."
        )
        return worth, [best] * (graded.value == proof.exhaustive)
    lines = Comparison(teacher.solver.layouts, proof.target, proof.line.results, graded.results)
    subject = "the best line" if proof.proven else "the tutor's line"
    return worth, lines.blocks(subject, teacher.lies, full)


def _netted(scored: Scored, graded: Grade, full: bool) -> tuple[str, Sequence[Block]]:
    """At matchpoints or IMPs, by what it nets against the tutor's line or mix."""
    worth = " at worst" * (not graded.exact) + _at_best(graded) + f" {scored.fares(graded.value)}"
    if len(scored.mix) > 1:
        return worth, ()
    return worth, Duel(scored, graded.results, scored.mix[0].results).blocks("It", full)
