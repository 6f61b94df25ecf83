"""The scripts that are one edit away from another."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice, pairwise

from tactics.cards import NO_CARD, TEN
from tutor.engine.several.effort import is_a_last_card, is_odd
from tutor.model.conventions import short_hand_first, top_steps
from tutor.model.rules import LOW, Plan, Step, only
from tutor.model.several.script import Instruction, Script, Sign, chained
from tutor.model.several.tableau import top_winners


def shorter(script: Script | None) -> Iterator[Script | None]:
    """Without a case, a step or a detour, with a plainer step, or with a sweep for a suit."""
    if script is None:
        return
    cases, then = script.cases, script.then
    yield from (later for later in script.main_line[1:] if cases and later.cases)  # a detour
    for at, (signs, branch) in enumerate(cases):
        if [[sign.kind for sign in each] for each, _ in branch.cases] == [["void"]]:
            unless = branch.cases[0][0][0]._replace(denied=True)  # left to the main line
            flat = (*signs, unless), branch.without_cases
            yield replace(script, cases=(*cases[:at], flat, *cases[at + 1 :]))
        for less in (None, *filter(None, shorter(branch))):
            kept = [(signs, less)] if less else []
            yield replace(script, cases=(*cases[:at], *kept, *cases[at + 1 :]))
    if not (then and then.cases) and (then or not cases):
        yield then and replace(then, cases=cases)
    if then and then.cases and script.passed_over:  # a rare step, and the cases that mend it
        yield replace(then, cases=cases)
    yield from _plainer(script)
    yield from _rearranged(script)
    rest = then
    while rest and rest.order.at == script.order.at and not rest.cases:
        rest = rest.then
    if not (
        rest and any(sign.kind in ("lost", "second") for signs, _ in rest.cases for sign in signs)
    ):
        is_worth = rest is not then or script.passed_over or script.order.sweep == "top"
        for sweep in ("winners", "top") if is_worth or is_a_last_card(script) else ():
            yield Script(cases, Instruction(script.order.at, sweep=sweep), rest, script.visits)
    yield from (replace(script, then=each) for each in shorter(then))


def safer(script: Script | None) -> Iterator[Script]:
    """With one more winner cashed before a finesse, or in place of one that is not marked."""
    if script is None:
        return
    at, plan, sweep = script.order
    for visit in script.visits[:1] if not (sweep or script.is_a_cash or plan.step.ducks) else ():
        if top_winners(position := visit.tableau.suit(at)) and not position.under_way:
            for cash in top_steps(position):
                yield Script(script.cases, Instruction(at, only(cash)), script.without_cases)
                if not (script.then or script.cases):
                    marked = (Sign("void", at, defender=1 - plan.step.hand),), script
                    yield Script((marked,), Instruction(at, only(cash)), None)
    yield from (replace(script, then=each) for each in safer(script.then))


def cashed_out(script: Script, open_suits: Sequence[int]) -> Iterator[Script]:
    """With a sweep for a small last card, or for closing cashes in a suit that they may lead."""
    at, line = script.order.at, script.main_line
    sweep = Instruction(at, sweep="winners")
    is_closing = all(e.order.at == at and e.is_a_cash and not e.order.sweep for e in line)
    is_closing &= not any(each.cases for each in line[1:])
    if is_closing and at in open_suits and script.is_in_a_long_suit:
        yield Script(script.cases, sweep, None)
    elif is_a_last_card(script):
        yield Script(script.cases, sweep, script.then)
    if script.then:
        yield from (replace(script, then=each) for each in cashed_out(script.then, open_suits))


def conceding(last: Script, lengths: Sequence[int]) -> Iterator[Script]:
    """In place of a last risk, a trick given up in another suit unless that broke too badly.

    `lengths` has the number of cards that the defenders were dealt in each suit.
    """
    if last.cases or last.is_a_cash or not last.visits:
        return
    for at, position in enumerate(last.visits[0].tableau.suits):
        hand = int(not position.hands[0])
        if at != last.order.at and position.rounds > 1 and not position.hands[1 - hand]:
            played = lengths[at] - len(position.missing)
            bad = Sign("long", at, cards=(played + 1) // 2 + 2)
            yield Script((((bad,), last),), Instruction(at, only(Step(hand, LOW, LOW))), None)


def ending_with(script: Script, last: Script) -> Script:
    return replace(script, then=ending_with(script.then, last)) if script.then else last


def _rearranged(script: Script) -> Iterator[Script]:
    """With cashes put off, two suits exchanged, or a break read without losing a trick."""
    at, cashes, rest = script.order.at, list[Script](), script.without_cases
    if (then := script.then) and then.cases and not (script.cases or script.is_a_cash):
        (signs, branch), *others = then.cases
        if [each.kind for each in signs] == ["lost"]:
            gaps = (Sign("short", cards=gap, denied=signs[0].denied) for gap in (2, 3))
            for sign in (Sign("broken", at, denied=not signs[0].denied), *gaps):
                yield replace(then, cases=(((sign,), branch), *others))
    if then and then.order.at == at and then.order.plan.step.ducks and not then.cases:
        yield replace(chained([then, rest], then.then), cases=script.cases)  # the duck first
    while rest.order.at == at and rest.is_a_cash and rest.then and not rest.cases:
        cashes, rest = [*cashes, rest], rest.then
    if cashes and rest.order.at != at and not rest.cases:
        yield replace(_put_off(cashes, rest), cases=script.cases)
    for first, second in islice(pairwise(script.stretches), 1):
        if not any(each.cases for each in (*first[1:], *second)):
            yield replace(chained([*second, *first], second[-1].then), cases=script.cases)


def _put_off(cashes: Sequence[Script], script: Script) -> Script:
    """They come just before the next step in their suit, in each case."""
    cases = tuple((signs, _put_off(cashes, branch)) for signs, branch in script.cases)
    if script.order.at != cashes[0].order.at:
        return replace(script, cases=cases, then=script.then and _put_off(cashes, script.then))
    return replace(chained(cashes, script.without_cases), cases=cases)


def _plainer(script: Script) -> Iterator[Script]:
    """With no riders, a card for a sweep or a spot card, or two finesses as one."""
    (at, plan, sweep), then = script.order, script.then
    hand, lead, third = plan.step
    if plan.replies or plan.spares:
        yield replace(script, order=Instruction(at, only(plan.step)))
    for visit in script.visits[:1] if sweep else ():
        yield replace(
            script, order=Instruction(at, only(short_hand_first(visit.tableau.suit(at))[0]))
        )
    if sweep or not script.visits:
        return
    if is_odd(position := script.visits[0].tableau.suits[at], script.order) or plan.step.ducks:
        for card in (each for each in position.hands[1 - hand][::-1] if each >= TEN - 1):
            for replies in ((), (((NO_CARD,), LOW),)):
                yield replace(script, order=Instruction(at, Plan(Step(hand, LOW, card), replies)))
    if then and script.passed_over and not (then.cases or then.order.sweep or plan.spares):
        later = then.order.plan
        is_like = (then.order.at, *later.step[:2]) == (at, hand, lead) and lead == LOW
        if is_like and later.step.third > third > LOW and not later.spares:
            order = Instruction(at, replace(later, spares=(third,)))
            yield replace(then, cases=script.cases, order=order)
