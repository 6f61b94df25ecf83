"""A player's own line, scored exactly. What it leaves unsaid is played as well as possible."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from tutor.engine import Solver
from tutor.explain.answer import Answer, Teacher
from tutor.explain.interpreting import Interpreter, Reading
from tutor.explain.layouts.comparison import Comparison
from tutor.explain.line.words import sentences
from tutor.explain.scoring.answer import Scored
from tutor.model.aims import Aim
from tutor.model.figures import figure
from tutor.model.layouts import Results
from tutor.model.prose import Block, Section, Table
from tutor.reading.lines import naming_line, read_line
from tutor.reading.written import Written


@dataclass(frozen=True, eq=False)
class Grade:
    """`exact` is false if time ran out before the rest of the line was shown to be best."""

    read_as: str
    value: Fraction
    results: Results
    exact: bool


def grade(answer: Answer, text: str) -> Grade:
    """A line written as for `--line`."""
    (readings,) = readings_of([read_line(text)], answer.teacher)
    return grade_for(answer, readings)


def readings_of(lines: Sequence[Written], teacher: Teacher) -> list[list[Reading]]:
    """All that each line could mean."""
    interpreter, found = Interpreter(teacher.solver, teacher.vocabulary), []
    for place, line in enumerate(lines, 1):
        with naming_line(place, len(lines)):
            found.append(interpreter.readings(line))
    return found


def grade_for(answer: Answer, readings: Sequence[Reading]) -> Grade:
    proof, solver = answer.proof, answer.solver
    return best_reading(solver, readings, solver.aim(proof.target), proof.bound, proof.line.results)


def best_reading(
    solver: Solver,
    readings: Sequence[Reading],
    aim: Aim,
    at_most: Fraction,
    like: Results | None = None,
) -> Grade:
    """The best of the things that the player's words could mean."""
    tried = {reading: solver.following(reading.plan, aim, at_most=at_most) for reading in readings}
    reading, best = max(tried.items(), key=lambda each: each[1].value)
    exact = all(each.bound <= best.value for each in tried.values())
    return Grade(sentences(reading.passage), best.value, best.results(like), exact)


def grade_sections(answer: Answer, grades: Sequence[Grade], full: bool = False) -> list[Section]:
    """For a target or the average."""
    proof, sections = answer.proof, [_section(answer, each, full) for each in grades]
    best = "Best" if proof.proven else "Tutor's"
    return side_by_side(
        grades, sections, lambda each: figure(each, proof.target), proof.value, best
    )


def side_by_side(
    grades: Sequence[Grade],
    sections: Sequence[Section],
    shown: Callable[[Fraction], str],
    best: Fraction,
    best_name: str = "Tutor's",
) -> list[Section]:
    """Each line's section; if there are several, numbered and under a table of their figures."""
    if len(grades) < 2:
        return list(sections)
    rows, numbered = [(f"{best_name} line", shown(best), "")], []
    for place, (graded, section) in enumerate(zip(grades, sections, strict=True), 1):
        name, worth = f"Your line {place}", "at least " * (not graded.exact) + shown(graded.value)
        rows.append((name, worth, graded.read_as))
        numbered.append(replace(section, heading=section.heading.replace("Your line", name, 1)))
    table = Table(("", "", ""), tuple(rows), frozenset({1}))
    return [Section("your-lines", "Your lines, side by side", (table,)), *numbered]


def net_figure(scored: Scored, net: Fraction) -> str:
    """At matchpoints or IMPs, a line's figure is what it nets against the tutor's."""
    return f"net {'+' if net > 0 else '-'}{scored.worth(abs(net))}" if net else "level"


def _section(answer: Answer, graded: Grade, full: bool) -> Section:
    proof, teacher = answer.proof, answer.teacher
    blocks: list[Block] = [f"Read as: {graded.read_as} The rest is played as well as possible."]
    if graded.value < proof.value:
        comparison = Comparison(
            teacher.solver.layouts, proof.target, proof.line.results, graded.results
        )
        subject = "the best line" if proof.proven else "the tutor's line"
        blocks += comparison.blocks(subject, teacher.circumstances, full)
    elif graded.value == proof.exhaustive:
        blocks.append("No line does better.")
    worth = "at least " * (not graded.exact) + figure(graded.value, proof.target, exact=True)
    return Section("your-line", f"Your line: {worth}", tuple(blocks))
