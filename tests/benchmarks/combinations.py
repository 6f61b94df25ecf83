"""A fresh sample of answers in several suits, as the terminal prints them, for an editor to read.

python -m tests.benchmarks.combinations SEED

Each goal is the one whose chance is nearest 55%.
"""

import argparse
import shlex
from contextlib import redirect_stderr
from io import StringIO
from itertools import islice
from random import Random

from tutor.cli import run
from tutor.engine import Combiner
from tutor.model.errors import InputError
from tutor.reading.combinations import read_combination

CHANCES = (
    "AQx/xx AQJ/xxx AKJ/xxx AKJx/xxx AKQx/xxx AKQxx/xx AKxx/Qxx AKxxx/xxx AKQT/xxx Kx/xx KQx/xxx "
    "AJT/xxx KQJx/xxx AJx/Kxx AQxxx/Kxx QJT9/Axx AKJxx/xxx KJx/xxx Axxx/Kxxx AKxx/xxx AQT/xxx "
    "AJTx/Qxx KQJT/xx Qxx/Axx AKJT/xxx KQxxx/Axx"
)
STOPPERS = ["xx/Axx", "xxx/Axx", "xx/AKx", "xxx/KQx", "xxx/AJx", "Qx/Axx", "xx/Kx", "xx/AQx"]


def turned(holding, rng):
    return "/".join(rng.sample(holding.split("/"), 2))


def asked(rng):
    kind = rng.choices(["two", "three", "attack", "entries", "no exit"], [4, 2, 3, 1, 1])[0]
    held = [turned(each, rng) for each in rng.sample(CHANCES.split(), 3 if kind == "three" else 2)]
    fields = {"lose": str(rng.choice([0, 1, 1, 2]))}
    if kind == "attack":
        held = [rng.choice(STOPPERS), *held[: rng.choice([1, 1, 2])]]
        fields = {"lose": str(rng.choice([3, 4, 4])), "attack": "S", "lead": "W"}
    elif kind == "entries":
        fields |= {"entries": f"{rng.randint(0, 1)},{rng.randint(1, 2)}", "lead": "S"}
    elif kind == "no exit":
        fields |= {"no_exit": "yes", "lose": str(rng.randint(1, 2))}
    return {"suits": " ".join(map(":".join, zip("SHD", held, strict=False)))} | fields


def arguments(fields):
    """None if no goal is in doubt."""
    chances = {}
    for tricks in range(1, 12):
        try:
            question = read_combination(fields | {"tricks": str(tricks)})
        except InputError:
            break
        combiner = Combiner(question)
        chances[tricks] = combiner.layouts.chance(combiner.first[1])
        if chances[tricks] < 0.55:
            break
    doubtful = [goal for goal, chance in chances.items() if 0.1 < chance < 0.97]
    if not doubtful:
        return None
    goal = min(doubtful, key=lambda goal: abs(chances[goal] - 0.55))
    flags = [word for name, value in fields.items() for word in (f"--{name}", value)][2:]
    flags = [each.replace("_", "-") for each in flags if each != "yes"]
    return ["combine", *fields["suits"].split(), "--tricks", str(goal), *flags]


def sample(rng):
    """No question comes twice."""
    seen = []
    while True:
        if (words := arguments(asked(rng))) and words not in seen:
            seen.append(words)
            yield words


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("seed", type=int)
    rng = Random(parser.parse_args().seed)
    for number, words in enumerate(islice(sample(rng), 30), 1):
        print(f"\n=== Question {number}: {shlex.join(words)}", flush=True)
        with redirect_stderr(StringIO()):  # only the answer is for the editor
            run(words)


if __name__ == "__main__":
    main()
