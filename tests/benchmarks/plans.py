"""A fresh sample of plans as the terminal prints them, for an editor to read.

python -m tests.benchmarks.plans SEED [--count 30] [--table HANDS.csv]

The deals are shuffled, and 3NT is bid on them. Those with nine top tricks are passed over.
A table's hands, with the columns north, south, contract and lead, come first as a group.
"""

import argparse
import csv
import resource
import statistics
import sys
from contextlib import redirect_stderr
from io import StringIO
from itertools import islice
from random import Random
from time import process_time

from tactics.cards import letters
from tests.hands.dealing import bid_game
from tutor.cli import run
from tutor.explain.hand.counting import shortfall


def shuffled(rng):
    while True:
        hand, _ = bid_game(rng)
        if shortfall(hand) > 0:
            north, south = (".".join(map(letters, each)) for each in hand.hands)
            yield {"north": north, "south": south, "contract": "3NT", "lead": str(hand.played[0])}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("seed", type=int)
    parser.add_argument("--count", type=int, default=30, help="of shuffled deals")
    parser.add_argument("--table", type=argparse.FileType(encoding="utf-8"), default=[])
    given, seconds = parser.parse_args(), []
    groups = {
        "Set": csv.DictReader(given.table),
        "Shuffled": islice(shuffled(Random(given.seed)), given.count),
    }
    for group, rows in groups.items():
        for nth, row in enumerate(rows, 1):
            words = ["plan", row["north"], row["south"]]
            words += ["--contract", row["contract"], "--lead", row["lead"]]
            print(f"\n=== {group} {nth}: {' '.join(words)}", flush=True)
            start = process_time()
            with redirect_stderr(StringIO()):  # only the answer is for the editor
                run(words)
            seconds.append(process_time() - start)
    most = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    middle, worst = statistics.median(seconds), max(seconds)
    print(f"Median {middle:.1f} s, slowest {worst:.1f} s, at most {most} MB", file=sys.stderr)


if __name__ == "__main__":
    main()
