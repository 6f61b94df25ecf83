"""The defender's side: cards he must be ready to play to hold declarer to his figure.

Each claim is made by solving again, with every legal card for declarer, while that one play
is forbidden from that one holding.
"""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from tactics.cards import EAST, WEST, Cards
from tutor.engine import Ban, Solver
from tutor.model.layouts import Layout
from tutor.model.line import Proof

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


def duties(solver: Solver, proof: Proof) -> list[Duty]:
    """For a proven answer against best defence. False cards come first, then earlier rounds."""
    everywhere, found = set(solver.layouts.all), []
    tops = tuple(run[0] for run in solver.layouts.runs[:-1])
    for ban in _bans(solver, tops):
        if not solver.denying(ban, proof).gains(everywhere):
            continue
        singly = [ban._replace(cards=(card,)) for card in ban.cards]
        needed = [duty for each in singly for duty in _from_holdings(solver, proof, each)]
        found += needed or _from_holdings(solver, proof, ban)
    found = [each for each in found if each.ban.false or each.value - proof.value >= _LEAST_GAIN]
    return sorted(found, key=lambda duty: (not duty.ban.false, duty.ban.round, -duty.value))


def _bans(solver: Solver, tops: Cards) -> Iterator[Ban]:
    high = tuple(card for card in tops if card >= _HIGH)
    for count in range(1, min(_ROUNDS, solver.holding.rounds - 1) + 1) if tops else ():
        for defender in (WEST, EAST):
            yield Ban(defender, count, True, tops)
            # To rise is to go up in front of a card that declarer is leading toward.
            behind = solver.holding.hands[1 - defender]
            if high and count <= min(_RISING_ROUNDS, len(behind)) and behind[0] >= _HIGH:
                yield Ban(defender, count, False, high)


def _from_holdings(solver: Solver, proof: Proof, ban: Ban) -> list[Duty]:
    """The holdings from which the play is needed: all are needed together, or each alone."""
    trial = solver.denying(ban, proof)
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
    alone = [group for group in groups[: 5 * _HOLDINGS] if trial.gains(group)][:_HOLDINGS]
    if not alone:  # he need only do it from one of several, so find a set he cannot neglect
        for group in reversed(groups.copy()):
            if trial.gains({layout for each in groups if each is not group for layout in each}):
                groups.remove(group)
        alone = [[layout for group in groups for layout in group]]
    return [Duty(ban, tuple(group), value) for group in alone if (value := trial.value(group))]
