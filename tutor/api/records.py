"""Answers as the JSON of the command line."""

from collections.abc import Mapping
from dataclasses import asdict
from fractions import Fraction
from typing import Any

from tactics.cards import letter
from tutor.explain import Answer, BookLine, Reason, Scored, scored_reason, scored_rivals
from tutor.model.graph import line_record
from tutor.model.line import Needs
from tutor.model.played import DEFENDERS, HANDS, written
from tutor.model.question import Conditions
from tutor.model.text.prose import Block, Explanation, Outline, Table
from tutor.own_line import Grade

Record = dict[str, Any]


def conditions_record(known: Conditions) -> Record:
    return {
        "vacant": [*known.vacant],
        "west": "".join(map(letter, known.west)),
        "east": "".join(map(letter, known.east)),
        "west_length": [*known.west_length],
        "east_length": [*known.east_length],
        "entries": [*known.entries],
        "lead": None if known.lead is None else HANDS[known.lead],
        "west_points": [*known.west_points],
        "east_points": [*known.east_points],
        "ruffs": [*known.ruffs],
        "lose": known.lose,
        "danger": None if known.danger is None else DEFENDERS[known.danger],
        "played": written(known.played),
        "distrust": known.distrust,
    }


def answer_record(answer: Answer) -> Record:
    """For a target or the average."""
    proof = answer.proof
    record: Record = {"goal": "tricks" if proof.target else "average"}
    if proof.target:
        record["tricks"] = proof.target
    record |= _verdict(proof.value, proof.exhaustive, proof.proven, proof.bound)
    record |= {"summary": answer.summary, **_line(answer)}
    record |= {"fewest_entries": answer.fewest_entries._asdict(), "practical": _practical(answer)}
    record |= argument_record(answer.reason, [(each.summary, each.value) for each in answer.rivals])
    if answer.solver.conditions.defence != "best":
        record["against_best"] = str(answer.against_best)
    if answer.better:
        record["better"] = answer_record(answer.better)
    return record


def scored_record(scored: Scored) -> Record:
    """For matchpoints or IMPs."""
    mix = [
        {
            "weight": str(line.weight),
            "summary": line.summary,
            "distribution": _spread(line.answer.distribution),
            **_line(line.answer),
        }
        for line in scored.mix
    ]
    greedy = scored.greedy
    record = {
        "goal": scored.kind,
        **_verdict(scored.value, scored.exhaustive, scored.outcome.proven, Fraction()),
        "summary": scored.summary,
        "mix": mix,
        "fewest_entries": Needs.most(line.answer.needs for line in scored.mix)._asdict(),
        "practical": None,
        **argument_record(scored_reason(scored), scored_rivals(scored)),
        "average_line": {
            "summary": greedy.summary,
            "distribution": _spread(greedy.answer.distribution),
            "net": str(scored.net(greedy.results)),
        },
    }
    if scored.teacher.solver.conditions.defence != "best":
        record["against_best"] = str(scored.against_best)
    if scored.better:
        record["better"] = scored_record(scored.better)
    return record


def grade_record(graded: Grade) -> Record:
    record: Record = {"read_as": graded.read_as, "value": str(graded.value)}
    others = [{"read_as": words, "value": str(value)} for words, value in graded.others]
    assumed: Record = {"filled_in": [*graded.filled_in], "other_readings": others}
    return record | {name: each for name, each in assumed.items() if each}


def book_record(book: BookLine) -> Record:
    turning = book.turning
    return {
        "changed": book.changed,
        "summary": book.words,
        "value": None if book.value is None else str(book.value),
        "entries_needed": book.needs._asdict(),
        "turning_point": turning
        and {"fact": turning.fact, "beaten": [*turning.beaten], "stands": [*turning.stands]},
    }


def explanation_record(explained: Explanation) -> list[Record]:
    """The sections that the terminal prints."""
    return [
        {"topic": each.topic, "heading": each.heading, "blocks": [*map(_block, each.blocks)]}
        for each in explained.sections
    ]


def _block(block: Block) -> Record:
    if isinstance(block, Outline):
        return {"points": [asdict(point) for point in block.points]}
    if isinstance(block, Table):
        return {"headings": block.headings, "rows": block.rows}
    return {"text": block}


def _verdict(value: Fraction, exhaustive: Fraction | None, proven: bool, bound: Fraction) -> Record:
    record: Record = {"value": str(value), "exhaustive": None, "proven": proven}
    return record | (
        {"upper_bound": str(bound)} if exhaustive is None else {"exhaustive": str(exhaustive)}
    )


def argument_record(reason: Reason | None, rivals: list[tuple[str, Fraction]]) -> Record:
    return {
        "reason": reason and {"kind": reason.kind, "text": reason.text},
        "rivals": [{"summary": summary, "value": str(value)} for summary, value in rivals],
    }


def _line(answer: Answer) -> Record:
    line, runs = answer.proof.line, answer.solver.layouts.runs
    return {
        "names": list(answer.names),
        "entries_needed": answer.needs._asdict(),
        "line": line_record(line, runs) if line.first_round and answer.proof.bound else None,
    }


def _practical(answer: Answer) -> Record | None:
    if answer.practical is None:
        return None
    found, words = answer.practical
    return {
        "summary": words.summary,
        "value": str(found.value),
        "against_beginners": str(found.against_beginners),
    }


def _spread(distribution: Mapping[int, Fraction]) -> dict[str, str]:
    return {str(tricks): str(chance) for tricks, chance in distribution.items()}
