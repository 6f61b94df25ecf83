"""Questions from the table against the book's, each answered in full in a fresh process.

python -m tests.benchmarks.situations SITUATIONS.csv BOOK.csv
"""

import sys
from itertools import zip_longest
from statistics import median

from tests.benchmarks.solve import forked, questions, whole_job
from tutor.system.collector import collect_less


def main(situations, book):
    collect_less()
    seconds = [], []
    # In turn, so that both meet the same load.
    for pair in zip_longest(questions(situations), questions(book)):
        for times, question in zip(seconds, pair, strict=True):
            if question:
                cost = forked(whole_job, question)
                assert cost.finished, question
                times.append(cost.seconds)
    ours, theirs = map(median, seconds)
    print(
        f"{len(seconds[0])} situations: median {ours * 1000:.0f} ms, or {ours / theirs:.2f} times"
        f" that of {len(seconds[1])} holdings by the book; slowest {max(seconds[0]):.2f} s"
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
