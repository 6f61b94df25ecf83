"""How many of a library's goals are lost without each tactic, as a Markdown table.

python -m tutor.tools.ablation [LIBRARY]
"""

import sys
from collections.abc import Iterable, Sequence
from contextlib import closing
from fractions import Fraction

from tactics.plays import Tactic
from tactics.seven import omitting
from tutor.cli import progress
from tutor.engine import Settings, Solver
from tutor.library.problem import Problem, SuitProblem
from tutor.library.solving import batches
from tutor.library.stored.reader import read_library, shipped
from tutor.model.errors import TutorError
from tutor.model.question import BOOK
from tutor.model.text.figures import percent
from tutor.system.workers import ordered_map


def goals_at_stake(problems: Iterable[Problem]) -> list[SuitProblem]:
    """Goals with a stored value and the book's conditions, under which a tactic has no stand-in."""
    return [
        each
        for each in problems
        if isinstance(each, SuitProblem)
        and each.question.conditions == BOOK
        and isinstance(each.stored.value, Fraction)
    ]


def losses(batch: Sequence[Problem]) -> list[tuple[Tactic, str]]:
    """Each tactic, with the id of a goal in one of `batches` that the other six cannot reach."""
    goals, found = goals_at_stake(batch), []
    for tactic in Tactic:
        solver = Solver(goals[0].question.holding, BOOK, Settings(tactics=omitting(tactic)))
        for goal in goals:
            assert isinstance(goal.stored.value, Fraction)
            aim, best = solver.aim(goal.question.goals[0].tricks), goal.stored.value
            if not solver.following(None, aim, at_least=best, at_most=best, among="tactics").found:
                found.append((tactic, goal.id))
    return found


def markdown(lost: Sequence[tuple[Tactic, str]], goals: int) -> str:
    rows = [f"| Without | Goals lost, of {goals:,} | Share | For example |", "|---|--:|--:|---|"]
    for tactic in Tactic:
        ids = [name for without, name in lost if without is tactic]
        example = f"`{min(ids, key=len)}`" if ids else ""
        share = percent(Fraction(len(ids), goals), 1)
        rows.append(f"| {tactic} | {len(ids):,} | {share} | {example} |")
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
