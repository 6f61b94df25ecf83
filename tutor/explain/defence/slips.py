"""Extra chances: where a line profits from a mistake that people make, and which mistake."""

from enum import Enum, auto
from fractions import Fraction
from typing import NamedTuple

from tactics.cards import NO_CARD, TEN, Card, Defender
from tutor.engine import Solver
from tutor.model.layouts import Layout, Results, score
from tutor.model.line import Proof, Round
from tutor.model.moment import Moment

_WORTH_COVERING = 8


class Lapse(Enum):
    WINS = auto()  # fourth hand should hold up
    COVERS = auto()  # second hand should play low
    RISES = auto()  # on his partner's lead, third hand should play low
    NO_COVER = auto()  # he should cover a card that is being run
    NO_SPLIT = auto()  # he should play one of his touching honours
    UNSEEN = auto()  # only a rise or a false card will do, and it takes a sight of all the cards


class Slip(NamedTuple):
    """A natural card that lets the line through. `card` is the one that he misplays or misses."""

    defender: Defender
    round: int
    lapse: Lapse
    card: Card


class ExtraChance(NamedTuple):
    slip: Slip
    layouts: tuple[Layout, ...]
    worth: Fraction


def extra_chances(solver: Solver, proof: Proof, least: Fraction = Fraction(0)) -> list[ExtraChance]:
    """What the line gains from beginners, by the mistake it takes, the dearest first.

    It leaves out their blunders, and what someone who has only the rules would not collect.
    Given the `least` that is worth telling, it also leaves out what no defender could see.
    """
    line, target = proof.line, proof.target
    if line.first_round is None or (target and proof.value == 1):
        return []
    hoped, slips = solver.results(line, "beginner"), {}
    if solver.layouts.value(hoped, target) - solver.layouts.value(line.results, target) < least:
        return []
    for layout in solver.layouts.all:
        sure = line.results[layout]
        if score(hoped[layout], target) > score(sure, target):
            start = Moment.start(solver.layouts, "best", layout)
            if slip := _slip(solver, line.first_round, start, target or sure + 1):
                slips[layout] = slip

    def chances(collected: Results) -> list[ExtraChance]:
        gains: dict[Slip, dict[Layout, int]] = {}
        for layout, slip in slips.items():
            tricks = min(collected[layout], hoped[layout])
            if (gain := score(tricks, target) - score(line.results[layout], target)) > 0:
                gains.setdefault(slip, {})[layout] = gain * layout.weight
        found = (
            ExtraChance(slip, tuple(worth), Fraction(sum(worth.values()), solver.layouts.total))
            for slip, worth in gains.items()
            if not least or slip.lapse is not Lapse.UNSEEN
        )
        return sorted((each for each in found if each.worth >= least), key=lambda each: -each.worth)

    return chances(hoped) and chances(solver.against("beginner").as_read(line.rules))


def _slip(solver: Solver, current: Round | None, moment: Moment, need: int) -> Slip | None:
    """Follow two beginners to the card after which `need` tricks cannot be stopped."""
    while current is not None:
        moment = moment if moment.cards else moment.play(current.hand, current.lead)
        tries = moment.along(current)
        card = next(card for card, (_, after) in tries.items() if after.usual)
        if solver.least_tricks(*tries[card]) >= need:
            right = [c for c, after in tries.items() if solver.least_tricks(*after) < need]
            found = _lapse(moment, current, card, right)
            return found and Slip(moment.defender, len(moment.tricks) + 1, *found)
        current, moment = tries[card]
    raise AssertionError("beginners who never slip defend as well as anyone")


def _lapse(
    moment: Moment, current: Round, card: Card, right: list[Card]
) -> tuple[Lapse, Card] | None:
    """What is wrong with `card`, given the `right` ones. None for a blunder that nobody makes."""
    (held,), to_beat = moment.held.values(), moment.to_beat
    his, is_second = held[moment.defender], len(moment.cards) == 2
    if card > to_beat > right[0] > NO_CARD:
        trick = moment.position.under_way
        is_top = is_second and card > max(moment.position.playable(1 - current.hand))
        if is_top or (trick and trick.defender_led):
            return Lapse.RISES, card
        return Lapse.COVERS if is_second else Lapse.WINS, card
    if is_second and card < right[-1]:
        behind = moment.position.hands[1 - current.hand]
        if right[-1] > max((to_beat, *behind)) > card:
            return None  # he can see that the trick is his for the taking
        is_run = to_beat >= _WORTH_COVERING and current.reply(card).third < to_beat
        if is_run and card < to_beat < right[-1]:
            return Lapse.NO_COVER, to_beat
        if pairs := [each for each in right if each >= TEN > card and his.count(each) > 1]:
            return Lapse.NO_SPLIT, pairs[0]
    return Lapse.UNSEEN, right[0]
