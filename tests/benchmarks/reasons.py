"""How many goals get a reason, and of which kinds.

python -m tests.benchmarks.reasons TABLE.csv

The table has the columns north, south and tricks.
"""

import argparse
import csv
from collections import Counter
from statistics import median

from tutor.explain.reasons import COMPARISON, NOTHING_MATTERS

from tests.samples import answer_for


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("table")
    parser.add_argument("--every", type=int, default=1, help="take only every nth row")
    given = parser.parse_args()
    with open(given.table, encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))[:: given.every]
    kinds, words, futile = Counter(), [], 0
    for row in rows:
        answer = answer_for(f"{row['north']}/{row['south']}", int(row["tricks"]))
        if answer.reason:
            kinds[answer.reason.kind] += 1
            words.append(len(answer.reason.text.split()))
            futile += any(not rival.value for rival in answer.rivals)
    for kind, count in kinds.most_common():
        print(f"{count:5}  {kind}")
    choices = kinds.total()
    reasoned = choices - kinds[COMPARISON]
    print(
        f"{len(rows)} goals, {choices} with a choice; {reasoned} ({reasoned / choices:.1%}) have a"
        f" reason other than a bare comparison, {kinds[NOTHING_MATTERS]} of them that nothing"
        f" matters; median {median(words):.0f} words; {futile} have a rival that never succeeds"
    )


if __name__ == "__main__":
    main()
