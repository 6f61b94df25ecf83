"""A fresh sample of answers as the terminal prints them, for an editor to read.

python -m tests.benchmarks.answers SEED TEXTBOOK.csv

The table has the columns north and south. Each goal is the one whose chance is nearest 55%.
"""

import argparse
import csv
import shlex
from random import Random

from tactics.cards import SUIT, letter, letters
from tutor.cli import run
from tutor.engine import Solver
from tutor.model.errors import InputError
from tutor.reading.questions import read_question


def dealt(rng):
    """Each seat's cards in one suit of a shuffled pack, if declarer has six or more."""
    seats = rng.sample("NESW" * 13, len(SUIT))
    hands = {seat: [c for c, s in zip(SUIT, seats, strict=True) if s == seat] for seat in "NESW"}
    return hands if len(hands["N"] + hands["S"]) > 5 and hands["N"] and hands["S"] else dealt(rng)


def by_the_book(hands):
    return {"north": letters(hands["N"]), "south": letters(hands["S"])}


def at_the_table(rng):
    hands = dealt(rng)
    low = {seat: letter(held[-1]) if held else "-" for seat, held in hands.items()}
    top = max("NS", key=lambda seat: hands[seat][0])
    first = low | {top: letter(hands[top][0])}
    known = [
        {"played": f"W:{low['W']}"},
        {"played": f"W:{letters(hands['W'][:1])}"},
        {"played": f"{top}:" + " ".join(first[s] for s in ("NESW" * 2)["NESW".index(top) :][:4])},
        {"danger": rng.choice("WE")},
        {"lose": str(rng.randint(0, 1))},
        {"ruffs": "1,0" if len(hands["N"]) < len(hands["S"]) else "0,1"},
        {"entries": f"{rng.randint(0, 1)},{rng.randint(0, 2)}"},
        {"vacant": rng.choice(["7,11", "12,8"])},
    ]
    return by_the_book(hands) | rng.choice(known)


def arguments(fields):
    """None if no goal is in doubt."""
    try:
        question = read_question(fields)
    except InputError:
        return None
    solver = Solver(question.holding, question.conditions)
    chances = {goal: solver.best_line(goal).value for goal in solver.goals if goal}
    doubtful = [goal for goal, chance in chances.items() if 0.1 < chance < 0.97]
    if not doubtful:
        return None
    north, south, *known = fields.items()
    flags = [word for name, value in known for word in (f"--{name}", value)]
    goal = min(doubtful, key=lambda goal: abs(chances[goal] - 0.55))
    return ["solve", north[1], south[1], "--tricks", str(goal), *flags]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("seed", type=int)
    parser.add_argument("table")
    given = parser.parse_args()
    rng = Random(given.seed)
    with open(given.table, encoding="utf-8", newline="") as file:
        rows = sorted({(row["north"], row["south"]) for row in csv.DictReader(file)})
    rng.shuffle(rows)
    sources = {
        "Textbook": (30, lambda: dict(zip(("north", "south"), rows.pop(), strict=True))),
        "Dealt": (30, lambda: by_the_book(dealt(rng))),
        "Situation": (15, lambda: at_the_table(rng)),
    }
    for name, (count, draw) in sources.items():
        for number in range(1, count + 1):
            while not (asked := arguments(draw())):
                pass
            print(f"\n=== {name} {number}: {shlex.join(asked)}", flush=True)
            run(asked)


if __name__ == "__main__":
    main()
