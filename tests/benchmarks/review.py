"""CPU time of a review, and how it grows with the number of tables.

python tests/benchmarks/review.py FILE

Each run is a fresh process, and reviews the file's first tables with their summary.
"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from time import process_time

from tutor.reading.deals.sources import read_deals
from tutor.review.summaries import evening_summary
from tutor.review.verdicts import TableReview, review_table
from tutor.system.collector import collect_less


def measure(path, count):
    collect_less()
    started = process_time()
    reviews = map(review_table, read_deals(path).boards[:count])
    tables = [each for each in reviews if isinstance(each, TableReview)]
    evening_summary(tables)
    seconds = process_time() - started
    return (
        f"{len(tables)} tables: {seconds:.1f} s, or {seconds / len(tables):.2f} s each;"
        f" {sum(len(each.cards) for each in tables)} cards judged,"
        f" {sum(len(each.too_slow) for each in tables)} left as too slow"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("file", help="a PBN or LIN file with the play")
    path = parser.parse_args().file
    total = len(read_deals(path).boards)
    for count in (-(-total // 4), -(-total // 2), total):
        with ProcessPoolExecutor(1, get_context("spawn")) as process:
            print(process.submit(measure, path, count).result(), flush=True)


if __name__ == "__main__":
    main()
