"""A player's own line, scored exactly. What it leaves unsaid is played as well as possible."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from tutor.engine import Solver
from tutor.explain.answer import Answer
from tutor.explain.comparison import Comparison
from tutor.explain.interpreting import Interpreter, Reading
from tutor.explain.words import sentences
from tutor.model.aims import Aim
from tutor.model.figures import figure
from tutor.model.layouts import Results
from tutor.model.prose import Block, Section
from tutor.reading.lines import read_line


@dataclass(frozen=True, eq=False)
class Grade:
    """`exact` is false if time ran out before the rest of the line was shown to be best."""

    read_as: str
    value: Fraction
    results: Results
    exact: bool


def grade(answer: Answer, text: str) -> Grade:
    """A line written as for `--line`."""
    readings = Interpreter(answer.solver, answer.teacher.vocabulary).readings(read_line(text))
    return grade_for(answer, readings)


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


def grade_section(answer: Answer, graded: Grade, full: bool = False) -> Section:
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
