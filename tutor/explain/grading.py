"""A player's own line, scored exactly. What it leaves unsaid is played as well as possible."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from tutor.engine.lines.replay import Results
from tutor.engine.lines.scripts import Scripted
from tutor.explain.answer import Answer
from tutor.explain.comparison import Comparison
from tutor.explain.interpreting import Binder, Reading
from tutor.explain.rivals import nearest_results
from tutor.explain.words import sentences
from tutor.model.figures import figure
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
    binder = Binder(answer.teacher.analysis.planner.moves, answer.teacher.vocabulary)
    return grade_readings(answer, binder.readings(read_line(text)))


def grade_readings(answer: Answer, readings: Sequence[Reading]) -> Grade:
    """The best of the things that the player's words could mean."""
    analysis = answer.teacher.analysis
    search, scale = analysis.exhaustive, analysis.scale(answer.target)
    ceiling = int(answer.proof.bound * analysis.layouts.total)
    graded = []
    for reading in readings:
        script = Scripted(reading.plan, search.prover.repertoire, answer.target)
        node = search.prover.node(search.start, script)
        graded.append((search.best(scale, analysis.clock, -1, ceiling, node), node, reading))
    optimum, node, reading = max(graded, key=lambda each: each[0].value)
    results = nearest_results(analysis, search, node, optimum.met or 0, answer.proof)
    exact = all(each.bound <= optimum.value for each, _, _ in graded)
    return Grade(sentences(reading.passage), analysis.chance(optimum.value), results, exact)


def grade_section(answer: Answer, graded: Grade, full: bool = False) -> Section:
    proof, teacher = answer.proof, answer.teacher
    blocks: list[Block] = [f"Read as: {graded.read_as} The rest is played as well as possible."]
    if graded.value < proof.value:
        comparison = Comparison(
            teacher.analysis.layouts, proof.target, proof.results, graded.results
        )
        subject = "the best line" if proof.proven else "the tutor's line"
        blocks += comparison.blocks(subject, teacher.circumstances, full)
    elif graded.value == proof.exhaustive:
        blocks.append("No line does better.")
    worth = "at least " * (not graded.exact) + figure(graded.value, proof.target, exact=True)
    return Section("your-line", f"Your line: {worth}", tuple(blocks))
