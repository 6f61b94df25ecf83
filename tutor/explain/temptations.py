"""The plays that tempt a player away from the best line, the most tempting first.

Each is a predicate on a fork in the line. Whether the play costs anything is not asked here.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from tactics.cards import JACK, RUFF, TEN
from tactics.position import Position
from tactics.seven import in_sequence
from tutor.explain.approach import Approach, Manner
from tutor.explain.evidence import Evidence
from tutor.model.conventions import from_the_top
from tutor.model.rules import LOW, Plan, Step

_ROUNDS = 4  # a rival parts from the best line no later than this
_NATURAL = 9  # players do not think of winning a trick with a lower card


class Fork(NamedTuple):
    """The line reaches the last plan of `path` and plays `own`. A player might play `other`."""

    path: tuple[Plan, ...]
    own: Approach
    other: Approach

    @property
    def plan(self) -> Plan:
        return self.path[-1]

    @property
    def position(self) -> Position:
        return self.plan.position

    @property
    def later(self) -> list[Approach]:
        """The rest of the main line."""
        return [Approach.at(plan) for plan in self.plan.main_line[1:]]


def _finesses_an_honour(fork: Fork) -> bool:
    other = fork.other
    solid = other.manner is Manner.FINESSE or in_sequence(fork.position, other.card)
    return bool(other.against) and other.card >= TEN and solid


def drop_after_an_honour(fork: Fork, evidence: Evidence) -> bool:
    """One of two equal honours has fallen, and the player hopes to drop the other."""
    return fork.other.cashes and evidence.is_restricted(fork.plan)


def higher_finesse(fork: Fork, evidence: Evidence) -> bool:
    """The line finesses deep, and the player goes for the card that looks likelier to win."""
    own, other = fork.own, fork.other
    modest = own.is_positional or own.manner is Manner.DUCK
    return modest and other.leads_up and other.hand == own.hand and other.card > own.card


def finesse_for_the_drop(fork: Fork, evidence: Evidence) -> bool:
    """The line never finesses, and fails where this finesse would work."""
    if not fork.own.cashes or any(move.is_positional for move in fork.later):
        return False
    return _finesses_an_honour(fork) and evidence.would_gain(fork.plan, fork.other)


def honour_led(fork: Fork, evidence: Evidence) -> bool:
    """The line leads low, and the player pushes an honour through."""
    own, other = fork.own, fork.other
    is_backward = bool(own.against) and own.hand != other.hand
    return own.leads_up and other.manner is Manner.RUN and other.card >= JACK and not is_backward


def finesse_at_once(fork: Fork, evidence: Evidence) -> bool:
    """The line cashes before it finesses, and the player does not wait."""
    own, other = fork.own, fork.other
    waits = any(move.is_positional and move.hand == other.hand for move in fork.later)
    return own.cashes and waits and (_finesses_an_honour(fork) or other.manner is Manner.TOWARD)


def wrong_top_honour(fork: Fork, evidence: Evidence) -> bool:
    """The line starts by cashing, and the player takes the other hand's high card."""
    starts = all(Approach.at(plan).cashes for plan in fork.path)
    return starts and fork.other.cashes and fork.own.holder != fork.other.holder


def low_for_high(fork: Fork, evidence: Evidence) -> bool:
    """The line leads a high card, and the player leads low and finesses an honour."""
    return fork.own.leads_high and fork.other.manner is Manner.FINESSE and fork.other.card >= TEN


def cash_too_soon(fork: Fork, evidence: Evidence) -> bool:
    return fork.other.cashes and not fork.own.cashes


def another_honour(fork: Fork, evidence: Evidence) -> bool:
    """The player leads to an honour, or runs one, where the line does something else."""
    return fork.other.is_positional and fork.other.card >= TEN


def from_the_top_down(fork: Fork, evidence: Evidence) -> bool:
    return fork.other.step == from_the_top(fork.position)


def a_middle_card(fork: Fork, evidence: Evidence) -> bool:
    return fork.other.is_positional and fork.other.card >= _NATURAL


def another_card_now(fork: Fork, evidence: Evidence) -> bool:
    """The trick is under way, and the player has just this card to choose."""
    return bool(fork.position.under_way) and fork.other.manner is not Manner.DUCK


def holding_back(fork: Fork, evidence: Evidence) -> bool:
    return bool(fork.position.under_way) and (fork.other.seat == 3 or not fork.own.cashes)


def plain_ruff(fork: Fork, evidence: Evidence) -> bool:
    return fork.other.manner is Manner.RUFF


def giving_one_up(fork: Fork, evidence: Evidence) -> bool:
    """Play may stop, and the player gives up a round as if it could not."""
    return fork.position.may_stop and fork.other.manner is Manner.DUCK


TEMPTATIONS: tuple[Callable[[Fork, Evidence], bool], ...] = (
    another_card_now,
    drop_after_an_honour,
    higher_finesse,
    finesse_for_the_drop,
    honour_led,
    finesse_at_once,
    wrong_top_honour,
    low_for_high,
    plain_ruff,
    cash_too_soon,
    another_honour,
    from_the_top_down,
    a_middle_card,
    holding_back,
    giving_one_up,
)
# Players put these off for as long as they can. Any other mistake comes at the first chance.
_PUT_OFF = (finesse_for_the_drop, finesse_at_once)


def tempting(evidence: Evidence) -> Iterator[Fork]:
    """Every fork with a temptation, the strongest first."""
    forks = list(every_fork(evidence))
    for tempts in TEMPTATIONS:
        found = [fork for fork in forks if tempts(fork, evidence)]
        forks = [fork for fork in forks if fork not in found]
        lateness = -1 if tempts in _PUT_OFF else 1
        yield from sorted(found, key=lambda fork: (lateness * len(fork.path), -fork.other.card))


def every_fork(evidence: Evidence) -> Iterator[Fork]:
    """Tempting or not."""
    first = evidence.plan
    main_line = evidence.main_line[:_ROUNDS]
    paths = [main_line[: length + 1] for length in range(len(main_line))]
    paths += [
        (first, side)
        for side in first.sequels
        if Approach.at(first).cashes
        if side not in main_line and side.arrivals and evidence.is_restricted(side)
    ]
    for path in paths:
        position, own = path[-1].position, Approach.at(path[-1])
        top = [] if position.under_way else [from_the_top(position)]
        for step in dict.fromkeys([*top, *evidence.solver.plays(position)]):
            other = Approach.of(position, step)
            if not other.against and _repeats_a_winning_finesse(path):
                continue
            if _is_plain(position, step) and not _are_alike(position, own, other):
                yield Fork(path, own, other)


def _repeats_a_winning_finesse(path: tuple[Plan, ...]) -> bool:
    """Nobody is tempted to give that up."""
    if len(path) == 1 or not path[-1].arrivals[0].tricks[-1].won:
        return False
    before, now = map(Approach.at, path[-2:])
    return bool(now.against) and (now.hand, now.against) == (before.hand, before.against)


def _is_plain(position: Position, step: Step) -> bool:
    """With no fancy spot card, and no low lead to a master."""
    if position.under_way or (step.lead, step.third) == (LOW, RUFF):
        return True
    simple = LOW in (step.lead, step.third) and not position.is_master(max(step.third, 0))
    return simple or step == from_the_top(position)


def _are_alike(position: Position, own: Approach, other: Approach) -> bool:
    if position.under_way:
        return position.are_equals(own.card, other.card) and own.step.ducks == other.step.ducks
    same = (own.manner, own.holder) == (other.manner, other.holder)
    return same and position.are_equals(own.card, other.card)
