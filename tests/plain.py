"""The plain search: every undominated vector of tricks per layout. Short, slow and obvious.

It is the tests' oracle and the benchmark's baseline, so it borrows nothing from the engine.
"""

from fractions import Fraction
from functools import cache
from itertools import groupby
from math import comb, prod
from operator import ge

from tutor.model.question import BOOK

UNREACHED = 99  # on a layout where the defenders cannot have played these cards


def runs_of(holding, conditions):
    ours, located = holding.north + holding.south, conditions.west + conditions.east
    groups = groupby(range(14, 1, -1), lambda c: "ours" if c in ours else c in located and c)
    return [tuple(run) for kind, run in groups if kind != "ours"]


@cache
def shares(missing):
    """Every (West, East) split. A card goes by the top card of its run."""
    splits = [((), ())]
    for card in dict.fromkeys(missing):
        count = missing.count(card)
        splits = [
            (west + (card,) * held, east + (card,) * (count - held))
            for west, east in splits
            for held in range(count + 1)
        ]
    return splits


def plain_chances(holding, conditions=BOOK):
    """The chance of each layout, by West's cards."""
    runs, (room_west, room_east) = runs_of(holding, conditions), conditions.vacant
    weights = {}
    for west, east in shares(tuple(run[0] for run in runs for _ in run)):
        if (
            set(conditions.west) <= set(west)
            and set(conditions.east) <= set(east)
            and conditions.west_length[0] <= len(west) <= min(conditions.west_length[1], room_west)
            and conditions.east_length[0] <= len(east) <= min(conditions.east_length[1], room_east)
        ):
            ways = prod(comb(len(run), west.count(run[0])) for run in runs)
            rest = room_west + room_east - len(west) - len(east)
            weights[west] = ways * comb(rest, room_west - len(west))
    return {west: Fraction(weight, sum(weights.values())) for west, weight in weights.items()}


def may_play(held, seat, to_beat, defence):
    if not held:
        return {0}
    winners = [card for card in held if to_beat and card > to_beat]
    if defence == "best":
        return set(held)
    if defence == "honest":
        return {min(held), *(winners if seat == "second" else winners[-1:])}
    return {min(winners if winners and (seat == "fourth" or to_beat >= 10) else held)}


def less(held, card):
    return held[: held.index(card)] + held[held.index(card) + 1 :] if card else held


def undominated(vectors):
    distinct, kept = set(vectors), []
    if len(distinct) == 1:
        return [*distinct]
    for vector in sorted(distinct, key=sum, reverse=True):
        if not any(all(map(ge, other, vector)) for other in kept):
            kept.append(vector)
    return kept


def worst_of(fronts):
    """The defenders choose the branch, so declarer gets the least of his lines in each."""
    front, *others = fronts
    for other in others:
        front = undominated(tuple(map(min, one, two)) for one in front for two in other)
    return front


def plain_front(holding, conditions=BOOK):
    """Each undominated line's tricks, by West's cards, on the layouts that are possible."""
    defence, limited = conditions.defence, conditions.entries != (None, None)

    @cache
    def front(hands, missing, entries, on_lead):
        if not missing and not limited:
            return [(max(map(len, hands)),)]
        vectors = [(0,) * len(shares(missing))]
        for side in (0, 1):
            left = list(entries)
            if side not in on_lead and left[side] is not None:
                left[side] -= 1
            for lead in hands[side] if left[side] != -1 else ():
                vectors += worst_of(
                    undominated(
                        vector
                        for third in hands[1 - side] or (0,)
                        for vector in trick(hands, missing, tuple(left), side, lead, second, third)
                    )
                    for second in {0, *missing}
                )
        return undominated(vectors)

    def trick(hands, missing, entries, side, lead, second, third):
        ours = tuple(tuple(c for c in hand if c not in (lead, third)) for hand in hands)
        return after_third(ours, missing, entries, side, lead, second, max(lead, third))

    @cache
    def after_third(ours, missing, entries, side, lead, second, best):
        rest, fronts = less(missing, second), []
        to_beat = (0, 0) if defence == "best" else (lead, best if best > second else 0)
        for fourth in {0, *rest}:
            won = best > max(second, fourth)
            winner = (side if lead == best else 1 - side,) if won and limited else ()
            later = front(ours, less(rest, fourth), entries, winner)
            reached = sequels(missing, side, second, fourth, *to_beat)
            fronts.append(
                undominated(
                    tuple([UNREACHED if at is None else won + vector[at] for at in reached])
                    for vector in later
                )
            )
        return worst_of(fronts)

    @cache
    def sequels(missing, side, second, fourth, lead, best):
        """For each layout, the number of the one that these two cards leave, if they can."""
        after = shares(less(less(missing, second), fourth))
        numbers = {west: number for number, (west, _) in enumerate(after)}
        return [
            numbers[less(west, second if side else fourth)]
            if second in may_play(west if side else east, "second", lead, defence)
            and fourth in may_play(east if side else west, "fourth", best, defence)
            else None
            for west, east in shares(missing)
        ]

    missing = tuple(run[0] for run in runs_of(holding, conditions) for _ in run)
    on_lead = (0, 1) if conditions.lead is None else (conditions.lead,)
    wests, possible = [west for west, _ in shares(missing)], plain_chances(holding, conditions)
    return [
        {west: tricks for west, tricks in zip(wests, vector, strict=True) if west in possible}
        for vector in front(holding.hands, missing, conditions.entries, on_lead)
    ]


def plain_values(holding, conditions=BOOK):
    """The best chance of each number of tricks from 1 up, and then the best average."""
    chances, lines = plain_chances(holding, conditions), plain_front(holding, conditions)
    targets = [
        max(sum(chances[west] for west in line if line[west] >= target) for line in lines)
        for target in range(1, max(map(len, holding.hands)) + 1)
    ]
    return [*targets, max(sum(chances[west] * line[west] for west in line) for line in lines)]
