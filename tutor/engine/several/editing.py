"""How hard a script is to read, and the scripts that are one edit shorter."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import reduce

from tactics.cards import TEN
from tactics.position import Position
from tutor.engine.lines.difficulty import is_forlorn
from tutor.model.rules import LOW, Step, only
from tutor.model.several.layouts import JointSet
from tutor.model.several.script import Instruction, Script, Sign


def is_odd(position: Position, order: Instruction) -> bool:
    """Whether it names a spot card that nobody would play to win."""
    step = order.plan.step
    is_named = not (order.sweep or step.ducks or position.under_way)
    return is_named and is_forlorn(position, step.hand, step.high)


def effort(script: Script | None, wins: JointSet) -> int:
    """A cash counts for one. The weights are a matter of taste, and never affect a value."""
    if script is None:
        return 0
    order, then = script.order, script.then
    cases = sum(_noticing(signs, branch) + effort(branch, wins) for signs, branch in script.cases)
    odd = sum(is_odd(each.tableau.suits[order.at], order) for each in script.visits[:1])
    riders = len(order.plan.replies) + 2 * (bool(script.passed_over & wins) + odd)
    crosses = any(order.plan.step.hand not in e.tableau.footing.on_lead for e in script.visits[:1])
    turns = then is not None and then.order.at != order.at
    is_blunt = order.sweep == "top" and not _is_solid(script)
    own = 4 + 2 * is_blunt if order.sweep else 2 - script.is_a_cash
    is_late = then is not None and turns and then.is_a_cash and not script.is_a_cash
    extras = len(order.plan.spares) + 2 * (crosses and not order.sweep)
    return cases + own + 3 * riders + extras + turns + is_late + effort(then, wins)


def _noticing(signs: Sequence[Sign], branch: Script) -> int:
    """The hardest are to play one suit by the count of another, and a case within a case."""
    counts = sum(each.kind in ("void", "long") and each.at != branch.order.at for each in signs)
    inner = sum(len(each.cases) for each in branch.main_line)
    return 4 * len(signs) ** 2 + 8 * (counts + inner)


def _is_solid(script: Script) -> bool:
    """Whether declarer's three best cards in the suit are equals, and not yet winners."""
    positions = (each.tableau.suits[script.order.at] for each in script.visits[:1])
    best = ((each, sorted(sum(each.hands, ()))[-3:]) for each in positions)
    return any(e.are_equals(top[0], top[-1]) and not e.is_master(top[-1]) for e, top in best if top)


def shorter(script: Script | None) -> Iterator[Script | None]:
    """Without a case or a step, with a plainer step, or with a sweep for the rest of a suit."""
    if script is None:
        return
    cases, then = script.cases, script.then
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
    yield from _plainer(script)
    yield from _rearranged(script)
    rest = then
    while rest and rest.order.at == script.order.at and not rest.cases:
        rest = rest.then
    if not (
        rest and any(sign.kind in ("lost", "second") for signs, _ in rest.cases for sign in signs)
    ):
        for sweep in ("winners", "top") if rest is not then or script.passed_over else ():
            yield Script(cases, Instruction(script.order.at, sweep=sweep), rest, script.visits)
    yield from (replace(script, then=each) for each in shorter(then))


def _rearranged(script: Script) -> Iterator[Script]:
    """With cashes put off until their suit is played, or a break read without losing a trick."""
    at, cashes, rest = script.order.at, list[Script](), script.without_cases
    if (then := script.then) and then.cases and not (script.cases or script.is_a_cash):
        (signs, branch), *others = then.cases
        if [each.kind for each in signs] == ["lost"]:
            broken = Sign("broken", at, denied=not signs[0].denied)
            yield replace(then, cases=(((broken,), branch), *others))
    while rest.order.at == at and rest.is_a_cash and rest.then and not rest.cases:
        cashes, rest = [*cashes, rest], rest.then
    if cashes and rest.order.at != at and not rest.cases:
        yield replace(_put_off(cashes, rest), cases=script.cases)


def _put_off(cashes: Sequence[Script], script: Script) -> Script:
    """They come just before the next step in their suit, in each case."""
    cases = tuple((signs, _put_off(cashes, branch)) for signs, branch in script.cases)
    if script.order.at != cashes[0].order.at:
        return replace(script, cases=cases, then=script.then and _put_off(cashes, script.then))
    rest = reduce(lambda then, cash: replace(cash, then=then), cashes[::-1], script.without_cases)
    return replace(rest, cases=cases)


def _plainer(script: Script) -> Iterator[Script]:
    """With no replies, an honour for a spot card, or two finesses as one with the card left."""
    (at, plan, sweep), then = script.order, script.then
    hand, lead, third = plan.step
    if plan.replies:
        yield replace(script, order=Instruction(at, replace(plan, replies=())))
    if sweep or lead != LOW or not script.visits:
        return
    if is_odd(position := script.visits[0].tableau.suits[at], script.order) or third == LOW:
        for card in (each for each in position.hands[1 - hand][::-1] if each >= TEN - 1):
            yield replace(script, order=Instruction(at, only(Step(hand, LOW, card))))
    if then and script.passed_over and not (then.cases or then.order.sweep or plan.spares):
        later = then.order.plan
        is_like = (then.order.at, *later.step[:2]) == (at, hand, LOW)
        if is_like and later.step.third > third > LOW and not later.spares:
            order = Instruction(at, replace(later, spares=(third,)))
            yield replace(then, cases=script.cases, order=order)
