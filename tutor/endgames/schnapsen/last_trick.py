"""When a Schnapsen ending is really a game of Femkort, so that the trace decides it."""

from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from tutor.endgames.cards import Player, in_suit
from tutor.endgames.femkort import rules as femkort
from tutor.endgames.schnapsen.rules import GAME, SchnapsenDeal


class Obstacles(NamedTuple):
    """What can happen, in any legal play, that the trace knows nothing of."""

    closed: bool
    ruff: tuple[Player, str] | None  # who can trump, and in which suit
    sixty_six: Player | None  # who can get there


def _reachable(start: SchnapsenDeal) -> Iterator[SchnapsenDeal]:
    """Every position of every legal line, the nearest first."""
    seen, queue = {start}, deque([start])
    while queue:
        position = queue.popleft()
        yield position
        if not position.over:
            fresh = [p for card in position.legal if (p := position.play(card)) not in seen]
            seen.update(fresh)
            queue += fresh


def _ruff(position: SchnapsenDeal) -> tuple[Player, str] | None:
    led = position.led
    if led and not position.over and led.suit != position.trump == position.legal[0].suit:
        return position.mover, led.suit
    return None


def _reached(position: SchnapsenDeal) -> Player | None:
    return position.leader if position.points[position.leader] >= GAME else None


def obstacles(start: SchnapsenDeal) -> Obstacles:
    no_trumps = not in_suit(start.hands[0] + start.hands[1], start.trump)
    ruff = sixty_six = None
    for position in _reachable(start):
        ruff = ruff or _ruff(position)
        sixty_six = _reached(position) if sixty_six is None else sixty_six
        if sixty_six is not None and (ruff or no_trumps):
            break
    return Obstacles(start.closer is not None, ruff, sixty_six)


def trace_applies(start: SchnapsenDeal) -> bool:
    """The stock is exhausted, not closed; nobody can trump; nobody can reach 66."""
    if start.closer is not None or start.face_up:
        return False
    return not any(_ruff(p) or _reached(p) is not None for p in _reachable(start))


def as_femkort(position: SchnapsenDeal, west: Player) -> femkort.FemkortDeal:
    """The same cards, with `west` sitting West so that the trace is his."""
    hands = position.hands[west], position.hands[1 - west]
    return femkort.FemkortDeal(hands, int(position.leader != west), position.led)
