"""How many outside entries a line needs, and the line carried to a table that has fewer."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from tactics.cards import NO_CARD, NORTH, RUFF, SOUTH, Card, Cards, Hand
from tactics.position import EITHER, UNLIMITED, Position
from tutor.engine.lines.moves import Moves
from tutor.engine.search.demands import Demand
from tutor.model.layouts import Target
from tutor.model.line import Needs, Round
from tutor.model.memory import remembered
from tutor.model.question import Conditions, Defence
from tutor.model.rules import Case, Plan, When
from tutor.model.trick import leaders


class _Stage(NamedTuple):
    """`on_lead` is None after a defender wins a round."""

    round: Round
    position: Position
    on_lead: Hand | None
    demand: Demand


_NONE = Needs(0, 0)


class EntryCounter:
    def __init__(self, moves: Moves) -> None:
        self._moves = moves
        self._known = moves.demands.conditions
        self._enough = remembered(self._find_enough)

    def needed(self, line: Round | None, wanted: Demand, lead: Hand | None) -> Needs:
        """The entries with which the line meets what is wanted against any defence.

        Winners are cashed in the order that spares entries, and leads that come after the goal is
        settled are not counted. With no `lead`, the first is free.
        """
        if line is None or not wanted:
            return _NONE
        start, entries = self._moves.search.start, self._known.entries
        first = line.hand if lead is None or start.under_way else lead
        counts = self._enough(_Stage(line, start, first, wanted))
        return min(counts, key=lambda each: (each.exceeds(entries), sum(each), max(each), each))

    def _find_enough(self, stage: _Stage) -> frozenset[Needs]:
        """Each count that will do from here. There may be several, if either hand can lead."""
        tricks = -(-stage.demand.bit_length() // self._moves.demands.size)
        counts = {*_to_cash(stage.position, stage.on_lead, tricks)}
        if not counts or self._known.entries != UNLIMITED:
            later = {_NONE}
            for choices in set(map(self._enough, _sequels(self._moves, stage))):
                later = {Needs.most(pair) for pair in product(later, choices)}
            counts.update(*(_with_lead(each, stage, self._known) for each in later))
        return frozenset(counts)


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


def _with_lead(later: Needs, stage: _Stage, known: Conditions) -> list[Needs]:
    """The entries for the later rounds, and for a way to lead to this one."""
    current, position, on_lead, _ = stage
    # A line planned for limited entries says when to cross, so it is taken at its word.
    is_free = known.entries == UNLIMITED
    either = is_free and _is_reversible(current, position.top_missing, known.defence)
    hands = EITHER if either else (current.hand,)
    return [later] if on_lead in hands else [later.and_one(hand) for hand in hands]


def _sequels(moves: Moves, stage: _Stage) -> Iterator[_Stage]:
    """Each way that the round can end with tricks still wanted."""
    current, position, _, demand = stage
    led = moves.led(position, (current.hand, current.lead))
    for second, left in led.seconds(demand).items():
        for outcome in led.outcomes(second, current.reply(second).third):
            if rest := (left & outcome.where) >> outcome.shift:
                following = current.after(second, outcome.trick.fourth)
                assert following is not None
                yield _Stage(following, outcome.place.position, outcome.trick.winner, rest)


def _is_reversible(current: Round, top_missing: Card, defence: Defence) -> bool:
    """Whether the other hand may as well lead: cashing the ace is the same as leading to it.

    Declarer's two cards must not depend on second hand's. A fallible defender may play
    differently in the other seat, so against him there must be nothing left but masters to cash.
    """
    third = current.replies[0].third
    if third in (NO_CARD, RUFF) or any(reply.third != third for reply in current.replies):
        return False
    return defence == "best" or _only_cashes(current, top_missing)


def _only_cashes(current: Round | None, top_missing: Card) -> bool:
    while current is not None:
        reply, *others = current.replies
        if others or len(reply.then) > 1 or max(current.lead, reply.third) < top_missing:
            return False
        current = reply.then[0][1]
    return True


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
