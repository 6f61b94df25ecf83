"""A table of seeded holdings, for the literal reader and the benchmarks.

python -m tests.benchmarks.sample 10000 > SAMPLE.csv
"""

import argparse
from random import Random

from tactics.cards import letters
from tutor.tools.survey import distinct_holdings


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("count", type=int)
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    every = [holding for size in range(1, 13) for holding in distinct_holdings(size)]
    print("north,south")
    for holding in Random(given.seed).sample(every, given.count):
        print(*map(letters, holding.hands), sep=",")


if __name__ == "__main__":
    main()
