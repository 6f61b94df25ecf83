"""A fresh sample of plans as the terminal prints them, for an editor to read.

python -m tests.benchmarks.plans SEED

The deals are shuffled, and 3NT is bid on them. Those with nine top tricks are passed over.
"""

import argparse
import resource
import statistics
import sys
from contextlib import redirect_stderr
from io import StringIO
from random import Random
from time import process_time

from tactics.cards import letters
from tests.hands.dealing import bid_game
from tutor.cli import run
from tutor.explain.hand.counting import shortfall


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("seed", type=int)
    parser.add_argument("--count", type=int, default=30)
    given = parser.parse_args()
    rng, seconds = Random(given.seed), []
    while len(seconds) < given.count:
        hand, _ = bid_game(rng)
        if shortfall(hand) > 0:
            hands = (".".join(map(letters, each)) for each in hand.hands)
            words = ["plan", *hands, "--contract", "3NT", "--lead", str(hand.played[0])]
            print(f"\n=== Hand {len(seconds) + 1}: {' '.join(words)}", flush=True)
            start = process_time()
            with redirect_stderr(StringIO()):  # only the answer is for the editor
                run(words)
            seconds.append(process_time() - start)
    most = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    middle, worst = statistics.median(seconds), max(seconds)
    print(f"Median {middle:.1f} s, slowest {worst:.1f} s, at most {most} MB", file=sys.stderr)


if __name__ == "__main__":
    main()
