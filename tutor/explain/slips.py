"""Extra chances: where a line profits from a defender's natural mistake, and which mistake."""

from fractions import Fraction
from typing import NamedTuple

from tactics.cards import NO_CARD, Card, Defender
from tutor.engine import Solver
from tutor.model.layouts import Layout, score
from tutor.model.line import Proof, Round
from tutor.model.moment import Moment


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


def extra_chances(solver: Solver, proof: Proof) -> list[Chance]:
    """What the line gains from beginners, by the mistake it takes, the dearest first."""
    line, target = proof.line, proof.target
    if line.first_round is None or (target and proof.value == 1):
        return []
    hoped = solver.results(line, "beginner")
    gains: dict[Slip, dict[Layout, int]] = {}
    for layout in solver.layouts.all:
        sure = line.results[layout]
        if gain := score(hoped[layout], target) - score(sure, target):
            start = Moment.start(solver.layouts, "best", layout)
            slip = _slip(solver, line.first_round, start, target or sure + 1)
            gains.setdefault(slip, {})[layout] = gain * layout.weight
    chances = [
        Chance(slip, tuple(worth), Fraction(sum(worth.values()), solver.layouts.total))
        for slip, worth in gains.items()
    ]
    return sorted(chances, key=lambda chance: -chance.worth)


def _slip(solver: Solver, current: Round | None, moment: Moment, need: int) -> Slip:
    """Follow two beginners to the card after which `need` tricks cannot be stopped."""
    while current is not None:
        moment = moment if moment.cards else moment.play(current.hand, current.lead)
        tries = moment.along(current)
        card = next(card for card, (_, after) in tries.items() if after.usual)
        if solver.least_tricks(*tries[card]) >= need:
            right = next(c for c, after in tries.items() if solver.least_tricks(*after) < need)
            if len(moment.cards) == 2:
                deed = "covers" if card > max(moment.to_beat, min(tries)) else "plays low"
            else:
                deed = "wins" if card > moment.to_beat > NO_CARD else "plays low"
            return Slip(moment.defender, len(moment.tricks) + 1, deed, right)
        current, moment = tries[card]
    raise AssertionError("beginners who never slip defend as well as anyone")
