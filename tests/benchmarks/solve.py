"""CPU time and peak memory of the whole job, beside the plain search. For Unix.

    python -m tests.benchmarks.solve EXACT.csv HARD.csv

Each file has the columns north and south. Every holding is solved in a fresh fork, so nothing
is carried from one to the next; the ordinary ones are then solved again in a single process.
"""

import argparse
import csv
import os
import signal
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median
from time import process_time
from typing import NamedTuple

from tests.plain import plain_values
from tutor.api.report import begin_report, settings
from tutor.reading.questions import read_question
from tutor.system.collector import collect_less

TUTOR = [sys.executable, "-m", "tutor"]


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    finished: bool


def cost_of(process):
    _, status, usage = os.wait4(process, 0)
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return Cost(usage.ru_utime + usage.ru_stime, megabytes, status == 0)


def forked(job, question, cut_off=0):
    if process := os.fork():
        return cost_of(process)
    status = 1
    try:
        signal.setitimer(signal.ITIMER_PROF, cut_off)
        job(question)
        status = 0
    finally:
        os._exit(status)


def whole_job(question):
    """Every goal: the planner, the replay, the exhaustive check and all that is printed."""
    _, *goals = begin_report(question, settings(of_record=False)).pages()
    assert all("confirmed" in goal.headline for goal in goals)


def command(*words):
    with subprocess.Popen(words, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        cost = cost_of(process.pid)
        process.returncode = 0
    assert cost.finished, words
    return cost


def questions(path):
    with open(path, encoding="utf-8", newline="") as file:
        return [read_question(row) for row in csv.DictReader(file)]


def measure(asked, each):
    costs = []
    for question in asked:
        costs.append(cost := forked(whole_job, question))
        assert cost.finished, question.holding
        if each:
            print(f"  {question.holding!s:14}{cost.seconds:6.2f} s{cost.megabytes:5.0f} MB")
    seconds = [cost.seconds for cost in costs]
    print(
        f"{len(costs)} holdings: {sum(seconds):.1f} s in all,"
        f" median {median(seconds) * 1000:.0f} ms, slowest {max(seconds):.2f} s,"
        f" at most {max(c.megabytes for c in costs):.0f} MB"
    )
    return seconds


def one_after_another(asked):
    """As `--file` runs them: without a new process's page faults for each."""
    seconds = []
    for question in asked:
        started = process_time()
        whole_job(question)
        seconds.append(process_time() - started)
    print(f"In one process: {sum(seconds):.1f} s in all, median {median(seconds) * 1000:.0f} ms")


def against_plain(asked, seconds, cut_off):
    plain = [forked(lambda q: plain_values(q.holding), each, cut_off) for each in asked]
    total = sum(cost.seconds for cost in plain)
    print(
        f"The plain search, values only, on {len(plain)} of them: {total:.0f} s, with"
        f" {sum(not cost.finished for cost in plain)} cut off at {cut_off:g} s;"
        f" at least {total / sum(seconds):.0f} times as long"
    )


def start_up():
    imports = min(command(sys.executable, "-c", "import sympy, networkx").seconds for _ in range(5))
    easy = min(command(*TUTOR, "solve", "AQ2", "543").seconds for _ in range(5))
    print(
        f"One easy solve: {easy:.2f} s, or {easy / imports:.2f} times importing sympy and networkx"
    )


def long_files():
    costs = []
    with tempfile.TemporaryDirectory() as folder:
        for copies in (100, 1000):
            table = Path(folder, "table.csv")
            table.write_text("north,south\n" + "AQ2,543\nAKJ2,6543\nKQT,32\nAJT92,6543\n" * copies)
            costs.append(command(*TUTOR, "solve", "--file", str(table), "--json", "--jobs", "1"))
    short, long = costs
    print(
        f"--file, 4,000 rows against 400: {long.seconds / short.seconds:.1f} times the time,"
        f" {long.megabytes:.0f} MB against {short.megabytes:.0f} MB"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("exact", help="ordinary holdings")
    parser.add_argument("hard", help="slow holdings; KJ97 opposite 4 is added")
    parser.add_argument("--each", action="store_true", help="list the ordinary holdings too")
    parser.add_argument("--plain-every", type=int, default=1, help="0 skips the plain search")
    parser.add_argument("--cut-off", type=float, default=10, help="seconds, for the plain search")
    parser.add_argument("--no-files", action="store_true", help="skip the long tables")
    given = parser.parse_args()
    sys.stdout.reconfigure(line_buffering=True)
    collect_less()
    ordinary = questions(given.exact)
    seconds = measure(ordinary, given.each)
    if every := given.plain_every:
        against_plain(ordinary[::every], seconds[::every], given.cut_off)
    measure([*questions(given.hard), read_question({"north": "KJ97/4"})], each=True)
    start_up()
    if not given.no_files:
        long_files()
    one_after_another(ordinary)  # last, since a fork would inherit its memory


if __name__ == "__main__":
    main()
