"""CPU time of the whole job at the table, and at matchpoints.

python tests/benchmarks/table.py TABLE.csv BOOK.csv

The rows of the first file are solved for every goal under their conditions, and compared with
the book. The holdings of the second are solved at matchpoints.
"""

import argparse
import csv
from statistics import median
from time import process_time

from tutor.api.report import report, settings
from tutor.reading.questions import read_question


def whole_job(fields):
    """Seconds for the lines, the proof, the English and the JSON."""
    started = process_time()
    answered = report(read_question(fields), settings(of_record=False))
    list(answered.pages())
    record = answered.record()
    return process_time() - started, f"{record['north']}/{record['south']}", record["goals"]


def measure(title, path, every, **options):
    with open(path, encoding="utf-8", newline="") as file:
        jobs = [whole_job(row | options) for row in list(csv.DictReader(file))[::every]]
    seconds = sorted(job[0] for job in jobs)
    goals = [goal for job in jobs for goal in job[2]]
    slowest = max(jobs, key=lambda job: job[0])
    print(
        f"{title}: {len(jobs)} rows, median {median(seconds):.3f} s,"
        f" 95th percentile {seconds[len(seconds) * 95 // 100]:.2f} s,"
        f" slowest {slowest[0]:.2f} s ({slowest[1]}), {sum(seconds):.0f} s in all;"
        f" {sum(not goal['proven'] for goal in goals)} unproven,"
        f" {sum(len(goal.get('mix', ())) > 1 for goal in goals)} mixed",
        flush=True,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("table", help="a CSV file of holdings with conditions")
    parser.add_argument("book", help="a CSV file of holdings to solve at matchpoints")
    parser.add_argument("--every", type=int, default=1, help="take only every nth row")
    given = parser.parse_args()
    measure("At the table", given.table, given.every)
    measure("Matchpoints", given.book, given.every, goal="matchpoints")


if __name__ == "__main__":
    main()
