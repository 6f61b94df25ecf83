"""Do the tactics reach the optimum, and the rules their value, under mixed conditions?

    python -m tests.benchmarks.mixed 2000 [--jobs N]

Each seed deals a suit with three to seven cards missing, plays some of it, and draws some of every
condition. Every goal is planned, built, replayed and held against the exhaustive search.
"""

import argparse
import sys
from random import Random
from time import process_time

from tests.samples import situation
from tutor.engine import Solver
from tutor.explain.answer import Teacher
from tutor.model.errors import InputError
from tutor.reading.questions import read_question
from tutor.system.collector import collect_less
from tutor.system.workers import ordered_map


def dealt(seed):
    """The first question from this seed that is not refused."""
    rng = Random(seed)
    while True:
        fields = situation(rng, missing=(3, 7), longest=5)
        try:
            return fields, read_question(fields)
        except InputError:
            continue


def examine(seed):
    (fields, question), started = dealt(seed), process_time()
    teacher = Teacher(Solver(question.holding, question.conditions), question.seats)
    answers = [teacher.answer(target) for target in teacher.solver.goals]
    seconds = process_time() - started
    short = [each.target for each in answers if not each.proof.proven]
    misworded = [each.target for each in answers if each.value_as_read() < each.proof.value]
    return fields, len(answers), short, misworded, seconds


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("count", type=int)
    parser.add_argument("--jobs", type=int)
    given = parser.parse_args()
    collect_less()
    goals = failures = slowest = 0
    for fields, count, short, misworded, seconds in ordered_map(
        examine, range(given.count), given.jobs
    ):
        goals, slowest = goals + count, max(slowest, seconds)
        if short or misworded:
            failures += 1
            print(f"{fields}: tactics short for {short}, rules short for {misworded}", flush=True)
    print(f"{given.count} questions, {goals} goals, {failures} failures; slowest {slowest:.1f} s")
    sys.exit(bool(failures))


if __name__ == "__main__":
    main()
