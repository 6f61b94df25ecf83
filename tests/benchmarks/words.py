"""How long the summaries are, and whether their rules make what the lines make.

    python -m tests.benchmarks.words TABLE.csv...

The tables are those of `solve --file`. The exit status is 1 if any rules fall short.
"""

import csv
import sys
from statistics import median

from tutor.api.report import report, settings
from tutor.reading.questions import read_question
from tutor.system.workers import ordered_map


def summaries(row):
    """For each goal: its words, whether they are complete, and whether they replay exactly."""
    return [
        (len(each.summary.split()), each.words.complete, each.value_as_read() == each.proof.value)
        for each in report(read_question(row), settings(of_record=False)).answers
    ]


def main():
    failed = False
    for path in sys.argv[1:]:
        with open(path, encoding="utf-8", newline="") as file:
            goals = [goal for row in ordered_map(summaries, csv.DictReader(file)) for goal in row]
        words, complete, exact = zip(*goals, strict=True)
        print(
            f"{path}: {len(goals):,} goals, median {median(words):g} words,"
            f" 95% within {sorted(words)[len(words) * 95 // 100]}, longest {max(words)};"
            f" {sum(complete):,} complete; the rules of {sum(exact):,} replay exactly"
        )
        failed |= not all(exact)
    sys.exit(failed)


if __name__ == "__main__":
    main()
