"""The defender's side: cards he must be ready to play to hold declarer to his figure.

Each claim is made by solving again, with every legal card for declarer, while that one play
is forbidden from that one holding.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import islice
from typing import NamedTuple

from tactics.cards import EAST, WEST, Cards
from tutor.engine import Allowance, Ban, Clock, Denial, Solver, TimeUp, TooLong
from tutor.model.layouts import Layout
from tutor.model.line import Proof

_STEPS = 30_000  # shared by the average and the targets in doubt (set by benchmark)
_ROUNDS = 3  # later plays are not looked at
_RISING_ROUNDS = 2  # after these he can count the suit, and needs no telling
_HOLDINGS = 4  # tried for each play, the likeliest first
_HIGH = 9  # nobody rises with a lower card, or in front of one
_LEAST_GAIN = Fraction(1, 100)  # a rise that saves less is not worth a sentence


class Duty(NamedTuple):
    """With `ban` in force on `layouts`, declarer could reach `value`."""

    ban: Ban
    layouts: tuple[Layout, ...]
    value: Fraction


class Duties(NamedTuple):
    """Each one `found` is proved. Unless the search `is_complete`, there may be others."""

    found: list[Duty]
    is_complete: bool


def duties(solver: Solver, proof: Proof) -> Duties:
    """For a proven answer against best defence. False cards come first, then earlier rounds."""
    found, is_complete = [], False
    targets = filter(None, solver.goals)
    in_doubt = [k for k in targets if not (solver.is_certain(k) or solver.is_hopeless(k))]
    allowance = Allowance(_STEPS // (1 + len(in_doubt)), within=solver.settings.clock)
    with suppress(TooLong, TimeUp):
        for duty in _search(solver, proof, allowance):
            if duty.ban.false or duty.value - proof.value >= _LEAST_GAIN:
                found.append(duty)
        is_complete = not allowance.is_up
    found.sort(key=lambda duty: (not duty.ban.false, duty.ban.round, -duty.value))
    return Duties(found, is_complete)


def _search(solver: Solver, proof: Proof, clock: Clock) -> Iterator[Duty]:
    tops = tuple(run[0] for run in solver.layouts.runs[:-1])
    for ban in _bans(solver, tops):
        whole = solver.denying(ban, proof, clock)
        if not whole.gains(solver.layouts.all, Fraction() if ban.false else _LEAST_GAIN):
            continue
        is_explained = False
        for single in (ban._replace(cards=(card,)) for card in ban.cards):
            for duty in _from_holdings(solver, single, solver.denying(single, proof, clock)):
                is_explained = True
                yield duty
        if not is_explained:
            yield from _from_holdings(solver, ban, whole)


def _bans(solver: Solver, tops: Cards) -> Iterator[Ban]:
    high = tuple(card for card in tops if card >= _HIGH)
    for count in range(1, min(_ROUNDS, solver.holding.rounds - 1) + 1) if tops else ():
        for defender in (WEST, EAST):
            yield Ban(defender, count, True, tops)
            # To rise is to go up in front of a card that declarer is leading toward.
            behind = solver.holding.hands[1 - defender]
            if high and count <= min(_RISING_ROUNDS, len(behind)) and behind[0] >= _HIGH:
                yield Ban(defender, count, False, high)


def _from_holdings(solver: Solver, ban: Ban, trial: Denial) -> list[Duty]:
    """The holdings from which the play is needed: all are needed together, or each alone."""
    holdings: dict[tuple[Cards, int], list[Layout]] = {}
    lowest = min(ban.cards)
    for layout in solver.layouts.all:
        held = layout.held[ban.defender]
        if set(ban.cards).intersection(held) and len(held) > ban.round:
            high = tuple(card for card in held if card >= lowest)
            holdings.setdefault((high, len(held)), []).append(layout)
    groups = sorted(holdings.values(), key=lambda each: -sum(layout.weight for layout in each))
    if not trial.gains({layout for group in groups for layout in group}):
        return []
    alone = list(islice(filter(trial.gains, groups[: 5 * _HOLDINGS]), _HOLDINGS))
    if not alone:  # he need only do it from one of several, so find a set he cannot neglect
        for group in reversed(groups.copy()):
            if trial.gains({layout for each in groups if each is not group for layout in each}):
                groups.remove(group)
        alone = [[layout for group in groups for layout in group]]
    if ban.false:
        alone = [_narrowed(group, trial.gains) for group in alone]
    return [Duty(ban, tuple(group), value) for group in alone if (value := trial.value(group))]


def _narrowed(group: list[Layout], gains: Callable[[list[Layout]], bool]) -> list[Layout]:
    """Only the layouts that matter: it may be from Q-10 that he must drop the queen, not Q-x."""
    for layout in sorted(group, key=lambda each: each.weight):
        if (rest := [each for each in group if each is not layout]) and gains(rest):
            group = rest
    return group
