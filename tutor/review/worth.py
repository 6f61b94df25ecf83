"""What a card is worth, asked of the exhaustive search. No line is put into words here."""

from fractions import Fraction
from functools import lru_cache
from typing import Final

from tactics.cards import Cards, Holding
from tutor.engine import Allowance, Settings, Solver, TooLong
from tutor.model.aims import HeadToHead
from tutor.model.layouts import Target
from tutor.model.question import Conditions

STEPS: Final = 5000  # for one search, after which it raises TooLong


def solver_for(holding: Holding, known: Conditions, steps: int = STEPS) -> Solver:
    """Its limit is in steps, so a review comes out the same on every machine."""
    return Solver(holding, known, Settings(Allowance(steps)))


def best_value(holding: Holding, known: Conditions, target: Target = None) -> Fraction:
    """The best chance of the target, or with none the best average."""
    if (value := _value(holding, known, target)) is None:
        raise TooLong
    return value


@lru_cache(maxsize=1 << 12)  # the tables of one board often reach the same position
def _value(holding: Holding, known: Conditions, target: Target) -> Fraction | None:
    solver = solver_for(holding, known)
    try:
        return solver.following(None, solver.aim(target)).value
    except TooLong:
        return None


def holds_at_matchpoints(holding: Holding, before: Conditions, after: Conditions) -> bool:
    """Whether some line with the card breaks even against the best line for matchpoints."""
    contest, solver = solver_for(holding, before).best_mix(None), solver_for(holding, after)
    aim = HeadToHead(solver.layouts, None).against(contest.mix.items())
    return solver.following(None, aim).value >= 0


def actual_tricks(
    holding: Holding, one: Conditions, other: Conditions, west: Cards
) -> tuple[int, int] | None:
    """What the best line after each of two cards takes, when West has these cards left.

    None if he cannot have them unless a defender has false-carded.
    """
    taken, like = [], None
    for known in (one, other):
        solver = solver_for(holding, known)
        try:
            layout = solver.layouts.with_west(west)
        except KeyError:
            return None
        like = solver.following(None, solver.aim(None)).results(like)
        taken.append(like[layout])
    return taken[0], taken[1]
