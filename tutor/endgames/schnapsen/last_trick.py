"""When a Schnapsen ending is really a game of Femkort, so that the trace decides it."""

from collections import deque
from collections.abc import Iterator
from itertools import tee

from tutor.endgames.cards import SUIT_NAMES, in_suit, seated
from tutor.endgames.femkort.rules import FemkortDeal
from tutor.endgames.schnapsen.rules import GAME, SchnapsenDeal
from tutor.endgames.schnapsen.search import onward
from tutor.model.text.prose import listed


def _reachable(start: SchnapsenDeal) -> Iterator[SchnapsenDeal]:
    """Every position of every legal line, the nearest first."""
    seen, queue = {start}, deque([start])
    while queue:
        position = queue.popleft()
        yield position
        if not position.over:
            fresh = [after for after in onward(position) if after not in seen]
            seen.update(fresh)
            queue += fresh


def _must_trump(position: SchnapsenDeal) -> bool:
    led, trump = position.led, position.trump
    return led is not None and not position.over and led.suit != trump == position.legal[0].suit


def trace_applies(start: SchnapsenDeal) -> bool:
    """The stock is exhausted, not closed; nobody can trump; nobody can reach 66."""
    if start.closer is not None or start.face_up:
        return False
    return not any(_must_trump(p) or max(p.points) >= GAME for p in _reachable(start))


def obstacles(start: SchnapsenDeal) -> list[str]:
    """Why the trace does not apply, told to the player to move."""
    if start.face_up:
        return ["the stock is not yet exhausted"]
    who, chances = seated(start.mover, "you", "he"), []
    for_ruffs, for_66 = tee(_reachable(start))
    trumps = in_suit(start.hands[0] + start.hands[1], start.trump)
    if trumps and (ruff := next(filter(_must_trump, for_ruffs), None)) and ruff.led:
        chances.append(f"{who[ruff.mover]} can trump a {SUIT_NAMES[ruff.led.suit][:-1]}")
    if out := next((position for position in for_66 if max(position.points) >= GAME), None):
        chances.append(f"{who[out.leader]} can reach 66")
    closed = ["the stock was closed, so the last trick counts for nothing"]
    possible = [f"on some lines {listed(chances)}"]
    return closed * (start.closer is not None) + possible * bool(chances)


def as_femkort(position: SchnapsenDeal) -> FemkortDeal:
    """The same cards, with the player to move sitting West so that the trace is his."""
    hands = position.hands[position.mover], position.hands[1 - position.mover]
    return FemkortDeal(hands, int(position.leader != position.mover), position.led)
