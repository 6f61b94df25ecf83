"""A seeded search for instructive endings: `python -m tutor.tools.compose_endings GAME [SEED]`."""

import json
import sys
from collections.abc import Callable, Sequence
from random import Random
from typing import Any, Final, NamedTuple

from tutor.endgames.femkort import words as femkort
from tutor.endgames.femkort.theory import BY_THE_TRACE
from tutor.endgames.game import Endgame, Ending, SolvedEnding, best_of
from tutor.endgames.games import GAMES
from tutor.endgames.schnapsen import planner
from tutor.model.errors import TutorError
from tutor.tools import dealing

_SHORTLIST: Final = 2  # candidates found for each problem kept, so that difficulty can vary
_MOST_DEALS: Final = 30_000  # of one kind


class Brief(NamedTuple):
    """So many problems whose first card is played for `idea`, and which have the theme `also`."""

    wanted: int
    idea: str
    deal: Callable[[Random], Ending]
    also: str | None = None


class ComposedEnding(NamedTuple):
    fields: dict[str, str]
    themes: tuple[str, ...]
    difficulty: int


BRIEFS: Final = {
    "femkort": (
        Brief(4, femkort.IDEAS[1], dealing.femkort_deal, femkort.ZERO_TRACE),
        Brief(7, femkort.IDEAS[1], dealing.femkort_deal, femkort.EXCESS_TRAP),
        Brief(4, femkort.IDEAS[1], dealing.femkort_deal),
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
        Brief(8, planner.TRACE, dealing.level, planner.LAST_TRICK),
        Brief(3, planner.UNBLOCKING, dealing.interlaced),
        Brief(2, planner.WINNING_CHEAPLY, dealing.replying),
        Brief(2, planner.GUARD, dealing.replying),
        Brief(2, planner.KEEPING, dealing.replying),
        Brief(2, planner.COUNTING, dealing.replying),
        Brief(4, planner.DUCKING, dealing.fifth_trick),
        Brief(2, planner.TAKING, dealing.fifth_trick),
    ),
}


def _instructive(game: Endgame[Any], position: Ending) -> bool:
    """The right card turns a loss into a win, or into a smaller loss, and is no likely guess."""
    values = game.values(position)
    return min(values.values()) < 0 and 3 * len(best_of(values)) <= 2 * len(values)


def _meets(brief: Brief, answer: SolvedEnding[Any]) -> bool:
    first_ideas = [reason.idea for reason in answer.lines[0][0].reasons]
    if first_ideas[:1] != [brief.idea] or brief.also not in (None, *answer.themes):
        return False
    return answer.value > 0 or brief.idea == planner.SAVING


def _spread(
    game: Endgame[Any], shortlist: list[SolvedEnding[Any]], wanted: int
) -> list[ComposedEnding]:
    """So many, from the easiest found to the hardest."""
    ranked = sorted(shortlist, key=game.difficulty)
    kept = (ranked[n * (len(ranked) - 1) // max(wanted - 1, 1)] for n in range(wanted))
    return [ComposedEnding(game.fields(a.position), a.themes, game.difficulty(a)) for a in kept]


def compose(game: Endgame[Any], briefs: Sequence[Brief], seed: int = 1) -> list[ComposedEnding]:
    """Problems for each brief in turn. Briefs with one way of dealing share its deals."""
    shortlists: dict[Brief, list[SolvedEnding[Any]]] = {brief: [] for brief in briefs}
    seen = set()
    for deal in dict.fromkeys(brief.deal for brief in briefs):
        random = Random(f"{seed} {deal.__name__}")
        unmet = [brief for brief in briefs if brief.deal is deal]
        for _ in range(_MOST_DEALS):
            unmet = [b for b in unmet if len(shortlists[b]) < _SHORTLIST * b.wanted]
            if not unmet:
                break
            position = deal(random)
            if position in seen or not _instructive(game, position):
                continue
            seen.add(position)
            answer = game.solve(position)
            if brief := next((brief for brief in unmet if _meets(brief, answer)), None):
                shortlists[brief].append(answer)
    for brief, shortlist in shortlists.items():
        if len(shortlist) < brief.wanted:
            raise TutorError(f"too few problems on {brief.idea} were found: try another seed")
    return [p for brief in briefs for p in _spread(game, shortlists[brief], brief.wanted)]


def main(arguments: Sequence[str]) -> None:
    match arguments:
        case [name, *seed] if name in BRIEFS and len(seed) <= 1 and all(map(str.isdecimal, seed)):
            problems = compose(GAMES[name], BRIEFS[name], *map(int, seed))
            print(json.dumps([problem._asdict() for problem in problems], indent=1))
        case _:
            sys.exit("usage: python -m tutor.tools.compose_endings femkort|schnapsen [SEED]")


if __name__ == "__main__":
    main(sys.argv[1:])
