"""Read the tutor's printed lines literally, and require them to reach their stated values."""

import argparse
import csv
import io
import json
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from fractions import Fraction
from functools import cache
from math import ceil
from pathlib import Path
from statistics import median
from typing import NamedTuple

from tests.literal.pages import bridge_problems, states
from tests.literal.reader import Reading, Unplayable
from tests.literal.table import (
    EITHER,
    NONE,
    RUFF,
    Trick,
    fourth_cards,
    ranks,
    second_cards,
    spell,
)
from tests.literal.words import Unreadable
from tutor.system.collector import collect_less

USUAL = {"vacant": [13, 13], "west_length": [0, 13], "east_length": [0, 13], "entries": [None] * 2}
USUAL |= {"west_points": [0, 10], "east_points": [0, 10], "ruffs": [0, 0]}


class Claim(NamedTuple):
    """A text and what it is said to achieve."""

    question: dict  # north, south, conditions and defence
    goal: str
    tricks: int | None
    text: str | list
    stated: Fraction
    most: Fraction | None
    line: dict | None  # only for choosing which losing layout to show


class Failure(NamedTuple):
    kind: str
    report: str


def tutor(*arguments, given=None):
    command = [sys.executable, "-m", "tutor", *map(str, arguments)]
    done = subprocess.run(command, input=given, capture_output=True, encoding="utf-8", check=False)
    if done.returncode and '"error"' not in done.stdout:
        sys.exit(f"{' '.join(command)} failed:\n{done.stderr}")
    return done.stdout


def solve(rows, jobs):
    if not rows:
        return []
    columns = dict.fromkeys(name for row in rows for name in row)
    inputs = [name for name in columns if not name.startswith(("want_", "source"))]
    table = io.StringIO()
    writer = csv.DictWriter(table, inputs, extrasaction="ignore", lineterminator="\n")
    writer.writeheader()
    writer.writerows(rows)
    output = tutor("solve", "--file", "-", "--json", "--jobs", jobs, given=table.getvalue())
    answers = [json.loads(line) for line in output.splitlines()]
    if len(answers) != len(rows):
        sys.exit(f"{len(rows)} questions got {len(answers)} answers")
    return answers


def claims_of(answer):
    question = {name: answer[name] for name in ("north", "south", "conditions", "defence")}
    for goal in answer["goals"]:
        for number, line in enumerate(goal.get("mix") or (), 1):
            mean = sum(int(n) * Fraction(chance) for n, chance in line["distribution"].items())
            name = f"{goal['goal']}, line {number}"
            yield Claim(question, name, None, line["summary"], mean, None, line.get("line"))
        if not goal.get("mix") and (value := Fraction(goal["value"])) > 0:
            tricks, most = goal.get("tricks"), goal["exhaustive"] or goal["upper_bound"]
            name = f"for {tricks}" if tricks else goal["goal"]
            line = goal.get("line")
            text = goal["summary"]
            if goal["planned"]:  # the figure is that of the second of two answers
                text = text.partition("The line that follows")[2].partition(". ")[2]
            yield Claim(question, name, tricks, text, value, Fraction(most), line)


def course_claims(folder, limit, jobs):
    """A claim for each outline in a built course, and a failure for each page that misleads."""
    pages = sorted(Path(folder).glob("*.html"))
    problems = [each for page in pages for each in bridge_problems(page.read_text("utf-8"))][:limit]
    if not problems:
        sys.exit("The course has no bridge problems.")
    for problem, answer in zip(problems, solve([p.fields for p in problems], jobs), strict=True):
        if "error" in answer:
            yield Failure("unanswered", f"{problem.key}: {answer['error']}")
            continue
        claims = list(claims_of(answer))
        if len(claims) != len(problem.outlines):
            counts = f"{len(problem.outlines)} outlines for {len(claims)} lines"
            yield Failure("misprinted", f"{problem.key}: the page has {counts}")
            continue
        for claim, outline in zip(claims, problem.outlines, strict=True):
            if claim.most is not None and not states(problem.headline, claim.stated):
                report = f'{problem.key}: "{problem.headline}" is not {claim.stated}'
                yield Failure("misprinted", report)
            yield claim._replace(goal=f"{claim.goal} (course)", text=outline)


def replay(line, defence):
    """What the JSON line is worth on a deal. It picks the layout to show, and never the verdict."""

    def branch(branches, seat, card):
        return next(each for each in branches if spell([card]) in each[seat])

    def outcomes(node, position):
        hand = {"N": "North", "S": "South"}[node["hand"]]
        (lead,) = ranks(node["lead"])
        seconds, fourths = position.defenders(hand)
        for second in second_cards(defence, seconds, lead):
            after = branch(node["after"], "second", second)
            (third,) = [RUFF] if after["third"] == "R" else ranks(after["third"]) or [NONE]
            for fourth in fourth_cards(defence, fourths, max(lead, third), second):
                trick = Trick(hand, lead, second, third, fourth)
                name = branch(after["then"], "fourth", fourth)["node"]
                yield trick.won + taken(name, position.after(trick))

    @cache
    def taken(name, position):
        return min(outcomes(line["nodes"][name], position)) if name else 0

    def expected(start, west, east):
        free = start._replace(west=tuple(west), east=tuple(east), entries=None, on_lead=EITHER)
        tricks = taken(line["start"], free)
        return tricks if start.needed is None else tricks >= start.needed

    return expected


def flatten(points):
    return " ".join(
        each["text"] + (f" [{flatten(each['cases'])}]" if each["cases"] else "") for each in points
    )


def heading(claim):
    north, south, conditions, defence = claim.question.values()
    facts = [
        f"{name}={fact}"
        for name, fact in conditions.items()
        if str(fact) not in ("", "None", "False") and fact != USUAL.get(name)
    ]
    facts += [defence] * (defence != "best")
    text = claim.text if isinstance(claim.text, str) else flatten(claim.text)
    return " ".join([f"{north}/{south}", *facts, f"{claim.goal}: {text}"])


def judge(claim):
    """The claim's failure, or None."""

    def failure(kind, detail):
        stated = f"stated {claim.stated} ({float(claim.stated):.4f})"
        return Failure(kind, f"{heading(claim)}\n    {kind.upper()}: {stated}; {detail}")

    try:
        reading = Reading(text=claim.text, tricks=claim.tricks, **claim.question)
    except Unreadable as error:
        return failure("unreadable", error)
    except Unplayable as error:
        return failure("unplayable", error)
    reached = f"reached {reading.value} ({float(reading.value):.4f})"
    if reading.value < claim.stated:
        is_replayable = claim.line and not reading.start.table
        expected = is_replayable and replay(claim.line, claim.question["defence"])
        return failure("short", f"{reached}; {reading.loss(expected) or reading.loss()}")
    if claim.most is not None and reading.value > claim.most:
        return failure("too good", f"{reached}, but no line passes {claim.most}")
    return None


def gather(options):
    """Every claim to be read, and the failures met on the way."""
    answers = []
    for path in options.answers:
        answers += map(json.loads, path.read_text("utf-8").splitlines()[: options.limit])
    for path in options.tables:
        with path.open(encoding="utf-8-sig", newline="") as file:
            answers += solve(list(csv.DictReader(file))[: options.limit], options.jobs)
    for answer in answers:
        if "error" in answer:
            yield Failure("unanswered", answer["error"])
        else:
            yield from claims_of(answer)
    if options.pages:
        yield from course_claims(options.pages, options.limit, options.jobs)
    if options.course:
        with tempfile.TemporaryDirectory() as folder:
            tutor("lessons", "--out", folder, "--jobs", options.jobs)
            yield from course_claims(folder, options.limit, options.jobs)


def read_options(arguments):
    parser = argparse.ArgumentParser(prog="python -m tests.literal.check", description=__doc__)
    add = parser.add_argument
    add("tables", nargs="*", type=Path, metavar="TABLE.csv")
    add("--answers", action="append", default=[], type=Path, help="saved output of solve --json")
    add("--course", action="store_true", help="build the course and read its bridge problems")
    add("--pages", type=Path, metavar="DIR", help="read lesson pages that are already built")
    add("--limit", type=int, metavar="N", help="only the first N questions of each source")
    add("--jobs", type=int, default=1, metavar="N", help="the number of processes")
    options = parser.parse_intermixed_args(arguments)
    if not (options.tables or options.answers or options.course or options.pages):
        parser.error("give a table, --answers, --course or --pages")
    return options


def main(arguments=None):
    options = read_options(arguments)
    found = list(gather(options))
    claims = [each for each in found if isinstance(each, Claim)]
    failures = [each for each in found if isinstance(each, Failure)]
    if options.jobs > 1:
        with ProcessPoolExecutor(options.jobs, initializer=collect_less) as pool:
            failures += filter(None, pool.map(judge, claims, chunksize=16))
    else:
        failures += filter(None, map(judge, claims))
    for failure in failures:
        print(failure.report)
    kinds = Counter(failure.kind for failure in failures)
    counts = "".join(f", {count} {kind}" for kind, count in kinds.most_common())
    print(f"{len(claims)} lines read, {len(failures)} failures{counts}.")
    if lengths := sorted(len(each.text.split()) for each in claims if isinstance(each.text, str)):
        high = lengths[ceil(0.95 * len(lengths)) - 1]
        print(f"Words in a summary: median {median(lengths):g}, 95th percentile {high}.")
    return 1 if failures or not claims else 0


if __name__ == "__main__":
    sys.exit(main())
