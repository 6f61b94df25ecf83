"""How hard a script is to read, and the scripts that are one edit away."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice, pairwise

from tactics.cards import NO_CARD, TEN
from tactics.position import Position
from tutor.engine.lines.difficulty import is_forlorn
from tutor.model.conventions import short_hand_first, top_steps
from tutor.model.rules import LOW, Plan, Step, only
from tutor.model.several.layouts import JointSet
from tutor.model.several.script import Instruction, Script, Sign, chained
from tutor.model.several.tableau import top_winners


def is_odd(position: Position, order: Instruction) -> bool:
    """Whether it names a spot card that nobody would play to win."""
    step = order.plan.step
    is_named = not (order.sweep or step.ducks or position.under_way)
    return is_named and is_forlorn(position, step.hand, step.high)


def _spurns(position: Position, order: Instruction) -> bool:
    """Whether it ducks, when the suit's best card, or any honour in a short suit, might win."""
    cards, is_short = sum(position.hands, ()), 2 * position.rounds < len(position.missing)
    best = max((e for e in cards if not (is_short and position.is_master(e))), default=NO_CARD)
    return order.plan.step.ducks and not order.sweep and TEN < best < position.top_missing


def effort(script: Script | None, wins: JointSet) -> int:
    """A cash counts for one. The weights are a matter of taste, and never affect a value."""
    if script is None:
        return 0
    line = script.main_line
    named = [(e, (e.order.at, e.order.plan.step.high)) for e in line if not e.order.sweep]
    cards = [card for _, card in named]
    twice = sum(e.is_a_cash and card in cards[:at] for at, (e, card) in enumerate(named))
    return sum(_step(each, wins) for each in line) + _disorder(script.stretches) + 24 * twice


def _step(script: Script, wins: JointSet) -> int:
    order = script.order
    cases = sum(_noticing(signs, branch) + effort(branch, wins) for signs, branch in script.cases)
    odd = sum(is_odd(each.tableau.suits[order.at], order) for each in script.visits[:1])
    may_be_gone = bool(script.passed_over & wins) and not (
        script.is_a_cash or order.plan.step.ducks
    )
    crosses = any(order.plan.step.hand not in e.tableau.footing.on_lead for e in script.visits[:1])
    is_blunt = order.sweep == "top" and not _is_solid(script)
    own = 4 + 4 * is_blunt if order.sweep else 2 - script.is_a_cash + 2 * crosses
    own += 6 * any(_spurns(each.tableau.suits[order.at], order) for each in script.visits[:1])
    own += 6 * _is_a_last_card(script)
    return (
        cases
        + own
        + 3 * len(order.plan.replies)
        + 5 * may_be_gone
        + 12 * odd
        + len(order.plan.spares)
    )


def _is_a_last_card(script: Script) -> bool:
    """Whether it leads a small last card: that sets nothing up, so a cash is meant."""
    at, plan, sweep = script.order
    is_last = all(each.tableau.suits[at].rounds == 1 for each in script.visits[:1])
    return plan.step.high < TEN - 1 and not sweep and is_last


def _disorder(stretches: Sequence[Sequence[Script]]) -> int:
    """A player tests a suit before a risk, puts off a guess, and cashes nothing until he must."""
    found, has_risked = len(stretches) - 1, False
    for count, stretch in enumerate(stretches, 1):
        later = [each[0].order.at for each in stretches[count:]]
        if not all(each.is_a_cash for each in stretch):
            has_risked, (_, plan, sweep) = True, stretch[-1].order
            is_a_guess = sum(e.is_a_cash for e in stretch[:-1]) > 1 and plan.step.third >= TEN
            found += bool(later) and is_a_guess and not sweep  # finesse or drop
        elif stretch[0].order.at not in later and _is_a_test(stretch):
            found += 3 * has_risked
        else:
            found += 2 * bool(later) + 2 * (stretch[0].order.at in later)
    return found


def _is_a_test(cashes: Sequence[Script]) -> bool:
    """Whether they are all the winners of a suit that may break."""
    first = cashes[0]
    winners = max((top_winners(e.tableau.suits[first.order.at]) for e in first.visits), default=0)
    is_whole = bool(cashes[-1].order.sweep) or len(cashes) >= max(2, winners)
    return is_whole and first.is_in_a_long_suit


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
        for sweep in ("winners", "top") if is_worth or _is_a_last_card(script) else ():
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
    elif _is_a_last_card(script):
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
            broken = Sign("broken", at, denied=not signs[0].denied)
            yield replace(then, cases=(((broken,), branch), *others))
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
