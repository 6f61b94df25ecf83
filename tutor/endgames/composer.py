"""A seeded search for instructive endings: `python -m tutor.endgames.composer GAME [SEED]`."""

import json
import sys
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from random import Random
from typing import Any, Final, NamedTuple

from tutor.endgames import dealing
from tutor.endgames.femkort import words as femkort
from tutor.endgames.femkort.strategy import BY_THE_TRACE
from tutor.endgames.game import Answer, Game, Position
from tutor.endgames.games import GAMES
from tutor.endgames.schnapsen import planner
from tutor.errors import TutorError

_SHORTLIST: Final = 3  # candidates found for each problem kept, so that difficulty can vary
_MOST_DEALS: Final = 100_000  # for one brief


class Brief(NamedTuple):
    """So many problems whose first card is played for `idea`, and which have the theme `also`."""

    wanted: int
    idea: str
    deal: Callable[[Random], Position]
    also: str | None = None


class Problem(NamedTuple):
    fields: dict[str, str]
    themes: tuple[str, ...]
    difficulty: int


BRIEFS: Final = {
    "femkort": (
        Brief(8, femkort.IDEAS[1], dealing.femkort_deal),
        Brief(7, femkort.IDEAS[1], dealing.femkort_deal, femkort.EXCESS_TRAP),
        Brief(6, femkort.IDEAS[2], dealing.femkort_deal),
        Brief(6, femkort.IDEAS[3], dealing.femkort_reply),
        Brief(5, femkort.IDEAS[4], dealing.femkort_reply),
        Brief(5, femkort.IDEAS[6], dealing.femkort_reply),
        Brief(5, femkort.IDEAS[BY_THE_TRACE], dealing.femkort_reply),
    ),
    "schnapsen": (
        Brief(3, planner.CASHING_OUT, dealing.exhausted),
        Brief(2, planner.CASHING_OUT, dealing.closed),
        Brief(2, planner.DRAWING_TRUMPS, dealing.exhausted),
        Brief(2, planner.DRAWING_TRUMPS, dealing.closed),
        Brief(2, planner.MARRIAGE, dealing.exhausted),
        Brief(2, planner.SETTING_UP, dealing.exhausted),
        Brief(3, planner.SAVING, dealing.exhausted),
        Brief(4, planner.THROW_IN, dealing.exhausted),
        Brief(4, planner.ELIMINATION, dealing.exhausted),
        Brief(4, planner.SQUEEZE, dealing.exhausted),
        Brief(2, planner.FORCING, dealing.closed),
        Brief(7, planner.FORCING, dealing.exhausted, planner.LAST_TRICK),
        Brief(4, planner.TEMPO, dealing.exhausted, planner.LAST_TRICK),
        Brief(7, planner.TRACE, dealing.level, planner.LAST_TRICK),
        Brief(3, planner.UNBLOCKING, dealing.replying),
        Brief(2, planner.WINNING_CHEAPLY, dealing.replying),
        Brief(2, planner.GUARD, dealing.replying),
        Brief(2, planner.COUNTING, dealing.replying),
        Brief(4, planner.DUCKING, dealing.fifth_trick),
        Brief(2, planner.TAKING, dealing.fifth_trick),
    ),
}


def _candidates(game: Game[Any], brief: Brief, random: Random) -> Iterator[Answer[Any]]:
    for _ in range(_MOST_DEALS):
        position = brief.deal(random)
        values = game.values(position).values()
        best, worst = max(values), min(values)
        # The right card must turn a loss into a win, unless the lesson is how to lose cheaply.
        if not (worst < best < 0 if brief.idea == planner.SAVING else worst < 0 < best):
            continue
        if 3 * sum(value == best for value in values) > 2 * len(values):
            continue  # a guess would be right too often
        answer = game.solve(position)
        if answer.themes[:1] != (brief.idea,) or not answer.lines[0][0].reasons:
            continue
        if brief.also in (None, *answer.themes):
            yield answer


def problems_for(game: Game[Any], brief: Brief, random: Random) -> list[Problem]:
    """Problems that meet a brief, spread from the easiest found to the hardest."""
    found = {
        a.position: a for a in islice(_candidates(game, brief, random), _SHORTLIST * brief.wanted)
    }
    if len(found) < brief.wanted:
        raise TutorError(f"too few problems on {brief.idea} were found: try another seed")
    ranked = sorted(found.values(), key=game.difficulty)
    steps = max(brief.wanted - 1, 1)
    kept = (ranked[n * (len(ranked) - 1) // steps] for n in range(brief.wanted))
    return [Problem(game.fields(a.position), a.themes, game.difficulty(a)) for a in kept]


def compose(name: str, seed: int = 1) -> list[Problem]:
    """A game's problems. Each brief has its own stream, so changing one leaves the others be."""
    return [
        problem
        for brief in BRIEFS[name]
        for problem in problems_for(
            GAMES[name], brief, Random(f"{seed} {brief.idea} {brief.deal.__name__} {brief.also}")
        )
    ]


def main(arguments: Sequence[str]) -> None:
    match arguments:
        case [name, *seed] if name in BRIEFS and len(seed) <= 1 and all(map(str.isdecimal, seed)):
            problems = compose(name, *map(int, seed))
            print(json.dumps([problem._asdict() for problem in problems], indent=1))
        case _:
            sys.exit("usage: python -m tutor.endgames.composer femkort|schnapsen [SEED]")


if __name__ == "__main__":
    main(sys.argv[1:])
