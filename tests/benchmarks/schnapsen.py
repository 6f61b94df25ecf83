"""How fast Schnapsen endings are solved and explained, and how often an idea is named.

python tests/benchmarks/schnapsen.py [TABLE]

With no table, 500 seeded five-card endings are dealt, a third of them after a closing.
"""

import sys
from random import Random
from statistics import median, quantiles
from time import perf_counter

from tutor.cli.terminal import render
from tutor.endgames.game import choice_matters
from tutor.endgames.schnapsen import planner, search
from tutor.endgames.schnapsen.game import SCHNAPSEN
from tutor.reading.table import open_table
from tutor.tools import dealing

# The ideas that the books name, as against the humbler ones such as "keeping a winner".
CLASSIC = {
    *(planner.CASHING_OUT, planner.DRAWING_TRUMPS, planner.THROW_IN, planner.ELIMINATION),
    *(planner.TEMPO, planner.FORCING, planner.SQUEEZE, planner.UNBLOCKING, planner.DUCKING),
    planner.TRACE,
}


def problems(arguments):
    if arguments:
        with open_table(arguments[0], SCHNAPSEN.columns, SCHNAPSEN.columns[:2]) as table:
            return [row.fields() for row in table]
    random = Random(1)
    deals = (
        dealing.exhausted(random, (5,)) if n % 3 else dealing.closed(random) for n in range(500)
    )
    return [SCHNAPSEN.fields(position) for position in deals]


def from_cold(fields):
    """The answer, and the milliseconds from the fields to the finished text."""
    for remembering in (search.onward, search._merit, search.best_cards, planner.line_with):
        remembering.cache_clear()
    start = perf_counter()
    answer = SCHNAPSEN.solve(SCHNAPSEN.read(fields))
    render(answer.explanation)
    return answer, 1000 * (perf_counter() - start)


def main():
    results = [from_cold(fields) for fields in problems(sys.argv[1:])]
    full = [(a.position, ms) for a, ms in results if len(a.position.hands[1]) == 5]
    for kind, fifth in (("five-card endings", False), ("fifth tricks", True)):
        times = [ms for position, ms in full if bool(position.face_up) == fifth]
        if len(times) > 1:
            high = quantiles(times, n=20, method="inclusive")[-1]
            print(
                f"{len(times)} {kind}: median {median(times):.1f} ms, "
                f"95th percentile {high:.1f} ms, slowest {max(times):.1f} ms"
            )
    firsts = [answer.lines[0][0] for answer, _ in results if choice_matters(answer.values)]
    ideas = [{reason.idea for reason in first.reasons} for first in firsts]
    print(
        f"The choice matters in {len(ideas)}. The first card has a reason in "
        f"{sum(map(bool, ideas))}, and a classic one in {sum(bool(i & CLASSIC) for i in ideas)}."
    )


if __name__ == "__main__":
    main()
