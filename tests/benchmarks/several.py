"""CPU time and peak memory of `combine`, with its words, each in a fresh process. For Unix.

    python -m tests.benchmarks.several TABLE.csv

A row that cannot be read is named and passed over. Three suits under attack are measured last.
"""

import csv
import sys
from statistics import median

from tests.benchmarks.solve import forked
from tutor.api.joint_report import joint_parts
from tutor.cli.terminal import pieces
from tutor.explain import JointAnswer
from tutor.model.errors import InputError
from tutor.reading.combinations import read_combination
from tutor.system.collector import collect_less

LARGE = {
    "suits": "S:32/AK4 D:QJT2/K943 C:AJT9/Q32",
    "tricks": 8,
    "lose": 4,
    "attack": "S",
    "lead": "W",
}


def whole_job(question):
    answer = JointAnswer(question)
    assert [*pieces(joint_parts(answer))]
    verdict = "proved" if answer.proven else "not proved"
    figures = f"{float(answer.value):7.2%} {verdict:10} {float(answer.value_as_told):7.2%} as told"
    print(f"{question!s:44}{figures}", end="", flush=True)


def measure(question):
    cost = forked(whole_job, question)
    assert cost.finished, question
    print(f"{cost.seconds:6.2f} s{cost.megabytes:5.0f} MB", flush=True)
    return cost


def main(table):
    collect_less()
    costs = []
    with open(table, encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            try:
                costs.append(measure(read_combination(row)))
            except InputError as error:
                print(f"{row['suits']:44}{error}", flush=True)
    seconds, megabytes, _ = zip(*costs, strict=True)
    print(
        f"{len(costs)} rows: median {median(seconds):.2f} s, slowest {max(seconds):.2f} s,"
        f" most memory {max(megabytes):.0f} MB",
        flush=True,
    )
    measure(read_combination(LARGE))


if __name__ == "__main__":
    main(*sys.argv[1:])
