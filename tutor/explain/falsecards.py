"""The defender's side: cards he must be ready to play to hold declarer to his figure.

Each claim is made by solving again, with every legal card for declarer, while that one play
is forbidden from that one holding.
"""

from collections.abc import Collection, Iterator
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from tactics.cards import EAST, WEST, Card, Cards, Defender
from tutor.engine.search.demands import Demand, Follow, Layout
from tutor.engine.search.exhaustive import EveryCard
from tutor.engine.search.optimum import Optimum, Search
from tutor.engine.search.two_defences import Shadowed
from tutor.engine.search.weights import Scale
from tutor.engine.solver import Analysis, Proof

_ROUNDS = 3  # later plays are not looked at
_LOW_LEAD = 7  # to play high on a higher lead is to cover, which needs no telling
_HOLDINGS = 4  # tried for each play, the likeliest first


class Ban(NamedTuple):
    """A false card, or else a rise on a low lead, with any of `cards` on one round."""

    defender: Defender
    round: int
    false: bool
    cards: Cards


class Duty(NamedTuple):
    """With `ban` in force on `layouts`, declarer could reach `value`."""

    ban: Ban
    layouts: tuple[Layout, ...]
    value: Fraction


class _Banned(Shadowed):
    """Best defence on the shadows; on the layouts, best defence but for the banned play."""

    def __init__(self, analysis: Analysis, ban: Ban) -> None:
        # Any fallible kind will do: it stops the search from assuming best defence.
        super().__init__(analysis.holding, replace(analysis.conditions, defence="honest"))
        self._ban = ban
        self._before = len(analysis.holding.missing) - 2 * (ban.round - 1)

    def narrower(
        self, missing: Cards, defender: Defender, second: bool, to_beat: Card | None
    ) -> tuple[Follow, ...]:
        ban, legal = self._ban, self.legal(missing, defender)
        if defender != ban.defender or len(missing) != self._before - (not second):
            return legal
        if ban.false:
            plain = self.habits("honest", missing, defender, second, to_beat)
        elif second and (to_beat or 0) <= _LOW_LEAD:
            plain = self.habits("beginner", missing, defender, second, to_beat)
        else:
            return legal
        return (
            *(each for each in plain if each.card in ban.cards),
            *(each for each in legal if each.card not in ban.cards),
        )


class _Trial:
    def __init__(self, analysis: Analysis, proof: Proof, ban: Ban) -> None:
        self._analysis, self._target = analysis, proof.target
        self._floor = int(proof.value * analysis.layouts.total)
        self._layouts = layouts = _Banned(analysis, ban)
        self._search = Search(layouts, analysis.planner.start, EveryCard(layouts.conditions))

    def solve(self, banned: Collection[Layout], patient: bool = False) -> Optimum:
        layouts = self._layouts
        weights: dict[Demand, int] = {}
        for layout in layouts.all:
            for tricks in [self._target] if self._target else range(1, layouts.rounds + 1):
                pair = layouts.pair(layout, tricks)
                weights[pair if layout in banned else layouts.shadow(pair)] = layout.weight
        return self._search.best(Scale(weights), self._analysis.clock, self._floor, patient=patient)

    def gains(self, banned: Collection[Layout]) -> bool:
        return self.solve(banned).met is not None


def duties(analysis: Analysis, proof: Proof) -> list[Duty]:
    """For a proven answer against best defence. False cards come first, then earlier rounds."""
    everywhere, found = set(analysis.layouts.all), []
    tops = tuple(run[0] for run in analysis.layouts.runs[:-1])
    for ban in _bans(analysis, tops):
        if not _Trial(analysis, proof, ban).gains(everywhere):
            continue
        singly = [ban._replace(cards=(card,)) for card in tops]
        needed = [duty for each in singly for duty in _from_holdings(analysis, proof, each)]
        found += needed or _from_holdings(analysis, proof, ban)
    return sorted(found, key=lambda duty: (not duty.ban.false, duty.ban.round, -duty.value))


def _bans(analysis: Analysis, tops: Cards) -> Iterator[Ban]:
    for count in range(1, min(_ROUNDS, analysis.holding.rounds - 1) + 1) if tops else ():
        for defender in (WEST, EAST):
            yield from (Ban(defender, count, false, tops) for false in (True, False))


def _from_holdings(analysis: Analysis, proof: Proof, ban: Ban) -> list[Duty]:
    """The holdings from which the play is needed: all are needed together, or each alone."""
    trial = _Trial(analysis, proof, ban)
    holdings: dict[tuple[Cards, int], list[Layout]] = {}
    lowest = min(ban.cards)
    for layout in analysis.layouts.all:
        held = layout.west if ban.defender == WEST else layout.east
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
    optima = ((group, trial.solve(group, patient=True)) for group in alone)
    return [
        Duty(ban, tuple(group), analysis.chance(optimum.value))
        for group, optimum in optima
        if optimum.met is not None and optimum.value == optimum.bound
    ]
