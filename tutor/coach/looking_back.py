"""Second looks at a question from the table: the cards already played, and the card planned."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from tactics.cards import Card
from tactics.position import UNLIMITED, Position
from tutor.coach.best_lines import Keeping, next_card
from tutor.coach.verdicts import Coach, Turn, Verdict
from tutor.engine import Solver
from tutor.model.line import Line
from tutor.model.played import HANDS, falls
from tutor.model.question import Goal, Seats
from tutor.model.rules import LOW, UNSAID, Step


class Hindsight(NamedTuple):
    """Declarer's `choices` so far, in order, and the `mistakes` among them, the costliest first."""

    choices: list[Verdict]
    mistakes: list[Verdict]


def hindsight(solver: Solver, goal: Goal | None, seats: Seats) -> Hindsight:
    """With no goal it is for the average, and playing for a target is no fault.

    Stoppers, entries and the danger hand may hold only from now on, so a card is a mistake only if
    it is one both with them and without.
    """
    if not (known := solver.conditions).played:
        return Hindsight([], [])
    eased = solver.under(replace(known, lose=None, danger=None, entries=UNLIMITED, lead=None))
    tables, main = dict.fromkeys([eased, solver]), goal or Goal("average")
    targets = [] if goal else [Goal("tricks", each) for each in solver.goals if each]
    own, *others = (
        _cards_played(Coach(table, each, seats, is_answered=False).now)
        for table in tables
        for each in (main, *targets)
    )

    def is_excused(wrong: Verdict, place: int) -> bool:
        better = wrong.better.seat, wrong.better.card
        seen = (turn.verdict(seat, card) for turn, seat, card in (each[place] for each in others))
        return any(
            each.is_right if each.turn.coach.goal == main else each.plays_for_it(*better)
            for each in seen
        )

    choices = {
        place: turn.verdict(seat, card)
        for place, (turn, seat, card) in enumerate(own)
        if len(turn.verdicts) > 1
    }
    wrong = [each for at, each in choices.items() if not each.is_right and not is_excused(each, at)]
    wrong.sort(key=lambda each: each.price.left - each.price.best)
    return Hindsight([*choices.values()], wrong)


def _cards_played(turn: Turn) -> list[tuple[Turn, str, Card]]:
    found = []
    while turn.previous:
        is_thrown = turn.play.known.played[-1].thrown
        turn, (seat, card, _) = turn.previous
        if seat in HANDS and not is_thrown:
            found.append((turn, seat, card))
    return found[::-1]


class Planned(NamedTuple):
    """The `card` that keeps to a best line from the start, and its `step` from this `position`.

    `value` is what the card is worth if no honour is believed.
    """

    card: Card
    step: Step
    position: Position
    value: Fraction


def planned(coach: Coach, line: Line | None) -> Planned | None:
    """None unless every best line with declarer's cards so far parts from this `line` now."""
    turn = coach.now
    if len(turn.verdicts) < 2 or not turn.plans:
        return None
    plan = turn.plans[0]
    earlier = tuple(each for each in plan.source.layouts.conditions.played if not each.thrown)
    if any(falls(earlier, HANDS)) or not plan.is_live:
        return None
    keeping = [*_keeping(turn, plan)]
    if _agrees(line, turn, plan) if line else len(keeping) == len(turn.verdicts):
        return None
    own = line and next_card(line, turn.face_value.moment)
    chosen = next((each for each in keeping if own not in each.cards), keeping[0])
    solver = coach.solver.under(replace(coach.solver.conditions, distrust=True))
    doubting = Coach(solver, coach.goal, coach.seats, is_answered=False)
    value = doubting.now.verdict(chosen.seat, chosen.card).value
    return Planned(chosen.card, _step(chosen, plan), turn.play.position, value)


def _agrees(line: Line, turn: Turn, plan: Keeping) -> bool:
    """Whether its cards to this trick keep to the plan, if a defender in between follows low.

    The lead alone says too little: to run the nine and to overtake it are different plays.
    """
    if (card := next_card(line, turn.face_value.moment)) is None:
        return True
    own = next(turn.verdict(each.seat, card) for each in turn.verdicts if card in each.cards)
    kept, seen = own.seen_by(plan), own.seen_by(turn.face_value)
    if not kept.lines or len(kept.moment.cards) != 2 or turn.play.trick:
        return bool(kept.lines)
    low, seat = next(iter(seen.moment.replies)), own.after.play.seats
    kept_low, seen_low = kept.after(seat, low), seen.after(seat, low)
    if not kept_low or not seen_low or (third := next_card(line, seen_low.moment)) is None:
        return True
    onward = kept_low.after(HANDS[1 - HANDS.index(own.seat)], third)
    return bool(onward and onward.lines)


def _keeping(turn: Turn, plan: Keeping) -> Iterator[Verdict]:
    """The choices that keep to a best line, with the printed line's card first."""
    for each in sorted(
        turn.verdicts, key=lambda each: {*each.cards}.isdisjoint(plan.printed_cards)
    ):
        if each.keeps_to(plan):
            own = [card for card in each.cards if card in plan.printed_cards]
            yield turn.verdict(each.seat, own[0]) if own else each


def _step(chosen: Verdict, plan: Keeping) -> Step:
    """The whole of declarer's part in the trick, if a defender who is yet to play follows low."""
    position, cards = chosen.turn.play.position, plan.moment.cards
    hand, lead, third = HANDS.index(chosen.seat), chosen.card, chosen.card
    if cards:
        hand, lead = cards[:2]
    else:
        led, third = chosen.seen_by(plan), UNSAID
        wanted, (_, low) = led.lines[0], next(iter(led.moment.replies.items()))
        if low.owed(wanted) and not position.under_way:
            third = next(t.cards[-1] for t in low.tries() if led.judge.can_take(t, wanted))
    is_low = lead == position.lowest(hand) and lead < third
    is_left = third in (UNSAID, position.lowest(1 - hand))
    return Step(hand, LOW if is_low else lead, LOW if is_left else third)
