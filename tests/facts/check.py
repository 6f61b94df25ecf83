"""Hold all that the tutor says of seeded holdings against the plain search.

python -m tests.facts.check 3000 --jobs 2
"""

import argparse
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from random import Random

from tests.benchmarks.answers import at_the_table, by_the_book, dealt
from tests.facts.deals import Deals
from tests.facts.entries import are_enough
from tests.facts.meanings import MEANINGS
from tests.facts.plays import PLAYS
from tutor.engine import Solver
from tutor.explain.answer import Teacher
from tutor.explain.conditions.entries import needs_from
from tutor.explain.ideas import NAMED_PLAYS
from tutor.explain.ideas.decision import Decision
from tutor.model.errors import InputError
from tutor.reading.questions import read_question
from tutor.system.collector import collect_after_a_job, collect_less

SEARCHED = 4  # with more cards missing, the plain search over every line takes too long


def in_doubt(seed):
    """A dealt suit, one in five with a condition, and the answer for a target that may fail."""
    rng = Random(seed)
    while True:
        fields = by_the_book(dealt(rng)) if seed % 5 else at_the_table(rng)
        try:
            question = read_question(fields)
        except InputError:
            continue
        solver = Solver(question.holding, question.conditions)
        for goal in rng.sample(solver.goals, len(solver.goals)):
            if goal and not (solver.is_hopeless(goal) or solver.is_routine(goal)):
                return fields, Teacher(solver, question.seats).answer(goal)


def verdicts(answer, said=None):
    """Each claim's name, and whether it is true. `said` stands in for the facts of the reason."""
    argument, study = answer.argument, answer._study
    if study is None:
        return
    deals, rival = Deals(answer), argument.rivals.worse
    decision = Decision(study, rival)
    yield "chance", deals.chance(deals.wins) == answer.proof.value
    if answer.solver.conditions.entries == (None, None):
        yield "entries", are_enough(deals, *needs_from(answer))
    for fact in said or filter(None, (*argument.facts, argument.mishap)):
        yield type(fact).__name__, bool(MEANINGS[type(fact)](fact, deals, decision))
    for play in NAMED_PLAYS:
        if play.name in answer.names and play.name in PLAYS:
            yield play.name, bool(PLAYS[play.name](deals, play.condition(study)))
    for other in filter(None, argument.rivals[:2]):
        if not other.value:
            yield "never makes", not deals.possible_after(other.rules)
        elif len(study.solver.start.missing) <= SEARCHED:
            yield "rival's chance", deals.best_after(other.rules) == other.value


def check(seed):
    collect_after_a_job()
    fields, answer = in_doubt(seed)
    found = [*verdicts(answer)]
    for name in (name for name, is_true in found if not is_true):
        said = answer.reason and answer.reason.text
        print(f"FALSE {name}: {fields}, {answer.target}: {said} {answer.argument.comparison}")
    return found


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("count", type=int)
    parser.add_argument("--jobs", type=int, default=1)
    given = parser.parse_args()
    with ProcessPoolExecutor(given.jobs, initializer=collect_less) as pool:
        found = [
            each for some in pool.map(check, range(given.count), chunksize=20) for each in some
        ]
    counts = Counter(name for name, _ in found)
    print(", ".join(f"{name} {count}" for name, count in counts.most_common()))
    false = sum(not is_true for _, is_true in found)
    print(f"{given.count} holdings, {len(found)} claims, {false} false.")
    return 1 if false or not found else 0


if __name__ == "__main__":
    sys.exit(main())
