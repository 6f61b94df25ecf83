"""Hold all that the tutor says of seeded questions in several suits against the plain search.

python -m tests.several.check 100 --jobs 2
python -m tests.several.check 30 --dealt    # too big for it: only crashes, bounds and times
"""

import argparse
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from time import process_time

from tests.several.claims import Claims
from tests.several.questions import dealt, seeded
from tutor.explain import JointAnswer
from tutor.reading.combinations import combination_fields
from tutor.system.collector import collect_after_a_job, collect_less


def check(seed):
    collect_after_a_job()
    claims = Claims(seeded(seed))
    found = [*claims.verdicts()]
    if false := [name for name, is_true in found if not is_true]:
        fields, answer = combination_fields(claims.question), claims.answer
        said = answer.summary, answer.reason and answer.reason.text, claims.comparison
        print(f"FALSE {false}: seed {seed}, {fields}:", *said, flush=True)
    return found


def survive(seed):
    collect_after_a_job()
    began, answer = process_time(), JointAnswer(dealt(seed))
    answer.explanation()
    fields, seconds = combination_fields(answer.question), process_time() - began
    print(f"{seed}: {seconds:.1f} s, {fields}: {answer.headline}", flush=True)
    return [("bound", max(answer.value_as_told, answer.value) <= answer.upper_bound)]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("count", type=int)
    parser.add_argument("--first", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--dealt", action="store_true")
    given = parser.parse_args()
    seeds = range(given.first, given.first + given.count)
    with ProcessPoolExecutor(given.jobs, initializer=collect_less) as pool:
        found = [e for some in pool.map(survive if given.dealt else check, seeds) for e in some]
    print(dict(Counter(name for name, _ in found).most_common()))
    false = sum(not is_true for _, is_true in found)
    print(f"{given.count} questions, {len(found)} claims, {false} false.")
    return 1 if false or not found else 0


if __name__ == "__main__":
    sys.exit(main())
