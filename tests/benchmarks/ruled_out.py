"""The share of the exhaustive search's first-round plays that the tactics rule out.

python -m tests.benchmarks.ruled_out
"""

import argparse
import random

from tactics.cards import NORTH, SOUTH
from tactics.position import UNLIMITED
from tutor.model.question import Conditions
from tutor.model.trick import first_position
from tutor.tools.survey import chosen_holdings
from tutor.tools.survey_findings import first_plays

LIMITS = (0, 1, 2, None)
LIMITED = [(north, south) for north in LIMITS for south in LIMITS if (north, south) != UNLIMITED]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--sample", type=int, default=2000, help="holdings of up to nine cards")
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    holdings = chosen_holdings(given.sample, given.seed, long=False)
    choose = random.Random(given.seed).choice
    modes = {
        "Default": Conditions,
        "Limited entries": lambda: Conditions(entries=choose(LIMITED), lead=choose((NORTH, SOUTH))),
        "Honest defenders": lambda: Conditions(defence="honest"),
        "Beginners": lambda: Conditions(defence="beginner"),
    }
    for mode, conditions in modes.items():
        questions = [(holding, conditions()) for holding in holdings]
        counts = [first_plays(first_position(each, known), known) for each, known in questions]
        tried, offered = map(sum, zip(*counts, strict=True))
        print(f"{mode}: {tried:,} tried, {offered:,} offered, {1 - offered / tried:.1%} ruled out")


if __name__ == "__main__":
    main()
