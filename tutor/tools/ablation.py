"""How many of a library's goals are lost without each tactic, as a Markdown table.

python -m tutor.tools.ablation [LIBRARY]
"""

import sys
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import closing
from fractions import Fraction
from typing import NamedTuple

from tactics.plays import Tactic
from tactics.seven import omitting
from tutor.cli import progress
from tutor.engine import Settings, Solver
from tutor.library.problem import Problem, SuitProblem
from tutor.library.reader import read_library, shipped
from tutor.library.solving import batches
from tutor.model.errors import TutorError
from tutor.model.figures import percent
from tutor.model.question import BOOK
from tutor.system.workers import ordered_map


class Loss(NamedTuple):
    tactic: Tactic
    id: str


def goals_at_stake(problems: Iterable[Problem]) -> list[SuitProblem]:
    """Goals with a stored value and the book's conditions, under which a tactic has no stand-in."""
    return [
        each
        for each in problems
        if isinstance(each, SuitProblem)
        and each.question.conditions == BOOK
        and isinstance(each.stored.value, Fraction)
    ]


def losses(batch: Sequence[Problem]) -> list[Loss]:
    """Where no line of the other six tactics reaches the stored value, for one of `batches`."""
    goals, found = goals_at_stake(batch), []
    for tactic in Tactic:
        solver = Solver(goals[0].question.holding, BOOK, Settings(tactics=omitting(tactic)))
        for goal in goals:
            assert isinstance(goal.stored.value, Fraction)
            aim, best = solver.aim(goal.question.goals[0].tricks), goal.stored.value
            if not solver.following(None, aim, at_least=best, at_most=best, among="tactics").found:
                found.append(Loss(tactic, goal.id))
    return found


def markdown(lost: Sequence[Loss], goals: int) -> str:
    counts = Counter(loss.tactic for loss in lost)
    rows = [f"| Without | Goals lost, of {goals:,} | Share | For example |", "|---|--:|--:|---|"]
    for tactic in Tactic:
        example = min((x.id for x in lost if x.tactic is tactic), key=len, default=None)
        share = percent(Fraction(counts[tactic], goals), 1)
        rows.append(
            f"| {tactic} | {counts[tactic]:,} | {share} | {f'`{example}`' * bool(example)} |"
        )
    return "\n".join(rows)


def main(arguments: Sequence[str]) -> None:
    if len(arguments) > 1 or any(word.startswith("-") for word in arguments):
        sys.exit("usage: python -m tutor.tools.ablation [LIBRARY]")
    try:
        library = read_library(arguments[0]) if arguments else shipped()
    except TutorError as error:
        sys.exit(str(error))
    if not (goals := goals_at_stake(library.problems)):
        sys.exit("the library has no solved suit problem under the book's conditions; add one")
    work, lost = batches(goals), []
    with closing(ordered_map(losses, work)) as results, progress.bar(len(work), "holdings") as bar:
        for found in results:
            lost += found
            bar.advance()
    print(markdown(lost, len(goals)))


if __name__ == "__main__":
    main(sys.argv[1:])
