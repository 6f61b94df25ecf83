"""A library's stored chances, against the tests' own plain search.

python -m tests.benchmarks.confirm_library problems/situations.toml
"""

import argparse
import sys

from tests.plain_table import table_values
from tutor.library.stored.reader import read_library


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("library")
    suits = read_library(parser.parse_args().library).suits
    targets = [problem for problem in suits if problem.value_key == "chance"]
    wrong = 0
    for problem in targets:
        question = problem.question
        target = question.goal.tricks
        values = table_values(question.holding, question.conditions, merged=True)
        if values[target - 1] != problem.stored.value:
            wrong += 1
            print(f"{problem.id}: stored {problem.stored.value}, plain {values[target - 1]}")
    print(f"{len(targets) - wrong} of {len(targets)} agree")
    sys.exit(bool(wrong))


if __name__ == "__main__":
    main()
