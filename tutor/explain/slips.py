"""Extra chances: where a line profits from a defender's natural mistake, and which mistake."""

from fractions import Fraction
from functools import cache
from typing import NamedTuple

from tactics.cards import NO_CARD, WEST, Card, Cards, Defender
from tutor.engine.lines.replay import willing
from tutor.engine.search.demands import Layout
from tutor.engine.solver import Analysis, Proof
from tutor.model.line import Round
from tutor.model.trick import without

Held = tuple[Cards, Cards]  # by defender


class Slip(NamedTuple):
    """A beginner's card that lets the line through, and the cheapest that would not have."""

    defender: Defender
    round: int
    deed: str  # "wins", "covers" or "plays low"
    right: Card


class Chance(NamedTuple):
    slip: Slip
    layouts: tuple[Layout, ...]
    worth: Fraction


def extra_chances(analysis: Analysis, proof: Proof) -> list[Chance]:
    """What the line gains from beginners, by the mistake it takes, the dearest first."""
    line, target = proof.planned.line, proof.target
    if line is None or (target and proof.value == 1):
        return []
    hoped = analysis.against("beginner").results(line)
    worst = _Worst()
    gains: dict[Slip, dict[Layout, int]] = {}
    for layout in analysis.layouts.all:
        sure, hope = proof.results[layout.west], hoped[layout.west]
        if gain := hope - sure if target is None else int(sure < target <= hope):
            slip = worst.slip(line, (layout.east, layout.west), target or sure + 1)
            gains.setdefault(slip, {})[layout] = gain * layout.weight
    chances = [
        Chance(slip, tuple(worth), analysis.chance(sum(worth.values())))
        for slip, worth in gains.items()
    ]
    return sorted(chances, key=lambda chance: -chance.worth)


class _Worst:
    """The line against best defence on one layout, from any point in the play."""

    def __init__(self) -> None:
        self._from = cache(self._tricks)

    def _tricks(self, line: Round | None, held: Held) -> int:
        if line is None:
            return 0
        return min(self._after_second(line, held, card) for card in _cards(held[line.hand]))

    def _after_second(self, line: Round, held: Held, second: Card) -> int:
        fourths = _cards(held[1 - line.hand])
        return min(self._after_fourth(line, held, second, fourth) for fourth in fourths)

    def _after_fourth(self, line: Round, held: Held, second: Card, fourth: Card) -> int:
        won = max(line.lead, line.reply(second).third) > max(second, fourth)
        return won + self._from(line.after(second, fourth), _left(line, held, second, fourth))

    def slip(self, start: Round, held: Held, need: int) -> Slip:
        """Follow two beginners to the card after which `need` tricks cannot be stopped."""
        line: Round | None = start
        count = 0
        while line is not None:
            count += 1
            seat = line.hand
            (second,) = willing(held[seat], True, line.lead, "beginner")
            if self._after_second(line, held, second) >= need:
                right = min(c for c in held[seat] if self._after_second(line, held, c) < need)
                covers = second > line.lead and second != held[seat][-1]
                return Slip(seat, count, "covers" if covers else "plays low", right)
            best = max(line.lead, line.reply(second).third)
            (fourth,) = willing(held[1 - seat], False, best if best > second else None, "beginner")
            if self._after_fourth(line, held, second, fourth) >= need:
                cards = held[1 - seat]
                right = min(c for c in cards if self._after_fourth(line, held, second, c) < need)
                return Slip(
                    1 - seat, count, "wins" if fourth > best > second else "plays low", right
                )
            need -= best > max(second, fourth)
            held = _left(line, held, second, fourth)
            line = line.after(second, fourth)
        raise AssertionError("beginners who never slip defend as well as anyone")


def _cards(held: Cards) -> set[Card]:
    return set(held or (NO_CARD,))


def _left(line: Round, held: Held, second: Card, fourth: Card) -> Held:
    east, west = (fourth, second) if line.hand == WEST else (second, fourth)
    return without(held[0], east), without(held[1], west)
