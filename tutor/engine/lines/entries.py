"""How many outside entries a line needs, and the line carried to a table that has fewer."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from tactics.cards import NO_CARD, NORTH, RUFF, SOUTH, Card, Cards, Hand
from tactics.position import EITHER, UNLIMITED, Position
from tutor.engine.lines.leads import Led
from tutor.engine.lines.moves import Moves
from tutor.engine.search.demands import Demand
from tutor.model.layouts import Target
from tutor.model.line import Line, Needs
from tutor.model.memory import remembered
from tutor.model.question import Defence
from tutor.model.recital import Recital
from tutor.model.rules import Case, Plan, When
from tutor.model.trick import leaders


class _Stage(NamedTuple):
    """`on_lead` is None after a defender wins a round."""

    recital: Recital
    position: Position
    on_lead: Hand | None
    demand: Demand


_NONE = Needs(0, 0)


class EntryCounter:
    def __init__(self, moves: Moves) -> None:
        self._moves = moves
        self._known = moves.demands.conditions
        self._enough = remembered(self._find_enough)

    def needed(self, line: Line, wanted: Demand, lead: Hand | None) -> Needs:
        """The entries with which the printed words meet what is wanted against any defence.

        Each lead is made from the hand that the words name. Winners are cashed in the order that
        spares entries, and leads that come after the goal is settled are not counted. With no
        `lead`, the first is free.
        """
        if (opening := line.first_round) is None or not wanted:
            return _NONE
        start, entries = self._moves.search.start, self._known.entries
        first = opening.hand if lead is None or start.under_way else lead
        counts = self._enough(_Stage(Recital.of(line), start, first, wanted))
        return min(counts, key=lambda each: (each.exceeds(entries), sum(each), max(each), each))

    def _find_enough(self, stage: _Stage) -> frozenset[Needs]:
        """Each count that will do from here. There may be several, if either hand can lead."""
        recital, position, on_lead, demand = stage
        if not leaders(position):
            return frozenset([_NONE])
        tricks = -(-demand.bit_length() // self._moves.demands.size)
        plan = recital.plan
        is_named = plan and (plan.covers or not position.is_master(plan.step_in(position).high))
        counts = set() if is_named else {*_to_cash(position, on_lead, tricks)}
        # A line planned for limited entries says when to cross, so it is taken at its word.
        is_free = self._known.entries == UNLIMITED
        # Where the masters are blocked, a long card may still do instead.
        if is_free and any(sum(each) <= (on_lead is None) for each in counts):
            return frozenset(counts)
        led = self._moves.led(position, recital.lead(position))
        later = {_NONE}
        for choices in set(map(self._enough, _sequels(led, stage))):
            later = {Needs.most(pair) for pair in product(later, choices)}
        is_either = is_free and not is_named and _is_reversible(led, stage, self._known.defence)
        hands = EITHER if is_either else led.lead[:1]
        if on_lead not in hands:
            later = {each.and_one(hand) for each in later for hand in hands}
        return frozenset(counts | later)


def _to_cash(position: Position, on_lead: Hand | None, tricks: int) -> Iterator[Needs]:
    """The entries with which masters alone win so many tricks, if they do."""
    hands, top = position.hands, position.top_missing
    if (
        position.under_way
        or tricks > position.rounds
        or sum([card > top for card in hands[NORTH] + hands[SOUTH]]) < tricks
    ):
        return
    for hand in EITHER if on_lead is None else (on_lead,):
        spent = _NONE.and_one(hand) if on_lead is None else _NONE
        is_blocked = _is_blocked(hands, top, hand, tricks)
        yield spent.and_one(_longer_hand(hands)) if is_blocked else spent


def can_cash(position: Position, tricks: int) -> bool:
    """Whether masters win so many tricks, in some order that the entries allow."""
    return any(
        not needs.exceeds(position.entries)
        for on_lead in position.on_lead or (None,)
        for needs in _to_cash(position, on_lead, tricks)
    )


def _longer_hand(hands: tuple[Cards, Cards]) -> Hand:
    return SOUTH if len(hands[SOUTH]) > len(hands[NORTH]) else NORTH


def _is_blocked(hands: tuple[Cards, Cards], top_missing: Card, on_lead: Hand, tricks: int) -> bool:
    """Whether it takes an entry to the longer hand to cash so many of the masters.

    While both hands follow, either can lead to any winner. So all that matters is whether the
    long hand can win the short hand's last round, and still have enough.
    """
    longer = _longer_hand(hands)
    long, short = hands[longer], hands[1 - longer]
    if not short:
        return on_lead != longer
    masters = sum([card > top_missing for card in long + short[:-1]])
    return tricks > len(short) and (masters < tricks or long[0] < short[-1])


def _sequels(led: Led, stage: _Stage) -> Iterator[_Stage]:
    """Each way that the round can end with tricks still wanted."""
    recital, position, _, demand = stage
    for second, left in led.seconds(demand).items():
        for end in led.outcomes(second, recital.third(position, second)):
            if rest := (left & end.where) >> end.shift:
                yield _Stage(recital.after(end.trick), end.place.position, end.trick.winner, rest)


def _is_reversible(led: Led, stage: _Stage, defence: Defence) -> bool:
    """Whether the other hand may as well lead: cashing the ace is the same as leading to it.

    Declarer's two cards must not depend on second hand's. A fallible defender may play
    differently in the other seat, so against him there must be nothing left but masters to cash.
    """
    recital, position, _, demand = stage
    thirds = {recital.third(position, second) for second in led.seconds(demand)}
    if len(thirds) > 1 or thirds & {NO_CARD, RUFF}:
        return False
    steps = recital.words(position).main_line
    return defence == "best" or all(not e.cases and position.is_master(e.step.high) for e in steps)


def with_whole_runs(plan: Plan | None, runs: Sequence[Cards]) -> Plan | None:
    """Rules that name every card of a run, so that they hold at a table that parts the run."""
    if plan is None:
        return None

    def whole(group: Cards) -> Cards:
        return sum((next((run for run in runs if run[0] == top), (top,)) for top in group), ())

    def widened(case: Case) -> Case:
        whens = tuple(
            When(whole(second), whole(fourth), whole(either), whole(neither), won)
            for second, fourth, either, neither, won in case.whens
        )
        return case._replace(whens=whens, plan=with_whole_runs(case.plan, runs))

    replies = tuple((whole(cards), third) for cards, third in plan.replies)
    cases, then = tuple(map(widened, plan.cases)), with_whole_runs(plan.then, runs)
    # A winner can as well be led to as led.
    cashes = not plan.position.under_way and plan.position.is_master(plan.step.high)
    return replace(plan, replies=replies, cases=cases, then=then, either_way=cashes and not replies)


def can_be_run(position: Position, need: Target = None) -> bool:
    """Whether masters can win every round that is left, in some order that the entries allow."""
    hands, rounds, top = position.hands, position.rounds, position.top_missing
    if position.under_way or not rounds:
        return not rounds
    if not position.is_master(sorted(hands[0] + hands[1])[-rounds]):
        return False
    return position.entries[_longer_hand(hands)] != 0 or any(
        not _is_blocked(hands, top, hand, rounds) for hand in leaders(position)
    )
