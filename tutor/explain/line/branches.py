"""A step's cases, arranged for telling: the usual way is the main line, and the rest exceptions.

Every trick leads to the same cards as before. Only the way of saying it changes.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product

from tactics.cards import NO_CARD, Cards
from tactics.position import UNLIMITED
from tutor.model.conventions import third_hand
from tutor.model.rules import LOW, Arrival, Case, Plan, Step, When, count_rules
from tutor.model.trick import Trick, without

_VOID = (NO_CARD,)
_SECOND_VOID, _FOURTH_VOID = When(second=_VOID), When(fourth=_VOID)
_SHOW_OUTS = (), (_SECOND_VOID,), (_FOURTH_VOID,), (_SECOND_VOID, _FOURTH_VOID)
_FORK = 3  # a branch is an exception if the other is this many times as likely
_MOST_REPEATED = 3  # steps that are worth saying twice, to make a case plain


def arranged(plan: Plan, may_fork: bool) -> Plan:
    if not plan.position.under_way:
        plan = _with_show_outs_apart(_turned_round(_with_the_spared_card(plan), may_fork))
    return _with_winners_named(plan)


def likelihood(arrivals: Sequence[Arrival]) -> tuple[int, int]:
    return sum(each.weight[0] for each in arrivals), sum(each.weight[1] for each in arrivals)


def is_fork(plan: Plan) -> bool:
    """Whether the round goes one of two ways, and neither is rare enough to be an exception."""
    cases = [case for case in plan.cases if case not in show_outs(plan)]
    if len(cases) != 1 or (case := cases[0]).is_void:
        return False
    own, rest = likelihood(case.arrivals)[0], likelihood(plan.then_arrivals)[0]
    if _is_on_the_result(case):
        return _FORK * own > rest
    return own > rest and (_is_quiet(case, plan) or not is_on_second_hand(case))


def show_outs(plan: Plan) -> list[Case]:
    """The cases for a show-out that prevail over all others, and so may be told last."""
    found, others = list[Case](), list[Case]()
    for case in plan.cases:
        is_free = case.is_void and not (
            others
            and any(plan.case(trick) in others for trick in _tricks(plan) if case.holds(trick))
        )
        (found if is_free else others).append(case)
    return found


def is_on_second_hand(case: Case) -> bool:
    return all(when == When(second=when.second) for when in case.whens)


def merged(whens: Sequence[When]) -> list[When]:
    """One condition for each defender's cards: `if East plays the king or nine`."""
    found = [*whens]
    if _SECOND_VOID in found and _FOURTH_VOID in found:
        found = [*(when for when in found if when not in _SHOW_OUTS[-1]), When(either=_VOID)]
    for when in whens:
        for at, earlier in enumerate(found[: found.index(when)] if when in found else ()):
            if both := _as_one(earlier, when):
                found[at] = both
                found.remove(when)
                break
    return sorted(found, key=lambda when: (when.won is not None, not when.second))


def _as_one(one: When, other: When) -> When | None:
    """They differ only in one defender's card. A show-out is joined only to a bare condition."""
    if one.second and other.second and one._replace(second=()) == other._replace(second=()):
        both = one._replace(second=one.second + other.second)
        return both if NO_CARD not in both.second or both == When(both.second) else None
    if one.fourth and other.fourth and one._replace(fourth=()) == other._replace(fourth=()):
        both = one._replace(fourth=one.fourth + other.fourth)
        return both if NO_CARD not in both.fourth or both == When((), both.fourth) else None
    return None


def _is_on_the_result(case: Case) -> bool:
    return all(when == When(won=when.won) for when in case.whens)


def _is_quiet(case: Case, plan: Plan) -> bool:
    """Whether it is what happens when the defenders play their lowest cards."""
    lowest = plan.position.missing[-1:]
    return any(when.neither or {*lowest} & {*when.second, *when.fourth} for when in case.whens)


def _tricks(plan: Plan) -> set[Trick]:
    """Every way in which the step's round could go."""
    found = set()
    for position in {arrival.position for arrival in plan.arrivals}:
        hand, lead = plan.step_in(position).led(position)
        for second in {*position.missing, NO_CARD}:
            third = third_hand(position, plan, second)
            for fourth in {*without(position.missing, second), NO_CARD}:
                if second or fourth or not position.missing:
                    found.add(Trick(hand, lead, second, third, fourth))
    return found


def _parted(
    whens: Sequence[When], arrivals: Sequence[Arrival]
) -> tuple[tuple[Arrival, ...], tuple[Arrival, ...]]:
    """Those whose last trick one of the conditions holds of, and the others."""
    holds = Case((*whens,), None).holds
    inside = tuple(each for each in arrivals if holds(each.tricks[-1]))
    return inside, tuple(each for each in arrivals if not holds(each.tricks[-1]))


def _is_short(plan: Plan | None) -> bool:
    cases = [case for each in plan.main_line for case in each.cases] if plan else []
    return count_rules(plan) <= _MOST_REPEATED and all(case.is_void for case in cases)


def _with_the_spared_card(plan: Plan) -> Plan:
    """`Or the eight, if you still hold it` becomes a case: the one in which it was not played."""
    then, card = plan.then, plan.step.third
    if not (then and then.spares == (card,) and _is_short(then)) or plan.spares or plan.covers:
        return plan
    tricks = [trick for trick in _tricks(plan) if not plan.case(trick)]
    when = When(second=_cards({trick.second for trick in tricks if trick.third != card}))
    if when.is_void or any(when.holds(trick) == (trick.third == card) for trick in tricks):
        return plan
    kept, spent = _parted([when], plan.then_arrivals)
    if not (kept and spent):
        return plan
    again = replace(then, step=then.step._replace(third=card), spares=(), arrivals=kept)
    return replace(
        plan,
        cases=(*plan.cases, Case((when,), again, kept)),
        then=replace(then, spares=(), arrivals=spent),
        then_arrivals=spent,
    )


def _turned_round(plan: Plan, may_fork: bool) -> Plan:
    """The usual case becomes the main line, if what is left over can be named plainly."""
    odds = _FORK if may_fork and is_fork(plan) else 1
    cases = (case for case in plan.cases if plan.then_arrivals and _is_usual(case, plan, odds))
    if (usual := max(cases, key=lambda case: likelihood(case.arrivals), default=None)) is None:
        return plan
    others = tuple(case for case in plan.cases if case is not usual)
    if (whens := _left_over(plan, usual, others)) is None:
        return plan
    others += (Case(whens, plan.then, plan.then_arrivals, plan.ending),)
    return replace(
        plan, cases=others, then=usual.plan, then_arrivals=usual.arrivals, ending=usual.ending
    )


def _is_usual(case: Case, plan: Plan, odds: int) -> bool:
    if case.is_void or case.ending == "marked finesse":
        return False
    if not _is_on_the_result(case):
        return _is_quiet(case, plan)
    is_likelier = likelihood(case.arrivals)[0] > odds * likelihood(plan.then_arrivals)[0]
    return is_likelier and bool(plan.then or plan.ending)


def _with_show_outs_apart(plan: Plan) -> Plan:
    """Third hand's card is only told in a case that is about one thing."""
    cases: list[Case] = []
    for case in plan.cases:
        voids, follows = _parted([_SECOND_VOID], case.arrivals)
        is_mixed = _SECOND_VOID in case.whens and is_on_second_hand(case) and voids and follows
        if not (is_mixed and case.plan and _is_short(case.plan)) or case.plan.cases:
            cases.append(case)
            continue
        whens = tuple(when for when in case.whens if when != _SECOND_VOID)
        cases += [Case(whens, case.plan, follows), Case((_SECOND_VOID,), case.plan, voids)]
    return replace(plan, cases=(*cases,))


def _left_over(plan: Plan, usual: Case, others: Sequence[Case]) -> tuple[When, ...] | None:
    """Conditions that hold, after the `others`, on just the tricks that no case takes."""
    taken = {trick: plan.case(trick) for trick in _tricks(plan)}
    if any(each.holds(trick) for trick in taken if taken[trick] is usual for each in others):
        return None
    wanted = {trick: case is None for trick, case in taken.items() if case is None or case is usual}
    followed = [trick for trick in wanted if wanted[trick] and not trick.shows_out]
    for plain, voids in product(_plain_conditions(usual, followed), _SHOW_OUTS):
        case = Case(plain + voids, None)
        is_rarer = not _is_quiet(case, plan)
        if is_rarer and all(case.holds(trick) == is_left for trick, is_left in wanted.items()):
            return case.whens
    return None


def _plain_conditions(usual: Case, tricks: Sequence[Trick]) -> Iterator[tuple[When, ...]]:
    if not tricks:
        yield ()
        return
    yield (When(second=_cards({trick.second for trick in tricks})),)
    yield from ((When(either=when.neither),) for when in usual.whens if when.neither)
    yield (When(won=tricks[0].won),)
    yield (When(fourth=_cards({trick.fourth for trick in tricks})),)


def _cards(cards: set[int]) -> Cards:
    return tuple(sorted(cards, reverse=True))


def _with_winners_named(plan: Plan) -> Plan:
    cases = tuple(
        case._replace(plan=named, ending=None)
        if case.ending == "short hand first" and (named := _short_hands_cards(case.arrivals))
        else case
        for case in plan.cases
    )
    if plan.ending and (named := _short_hands_cards(plan.then_arrivals)):
        return replace(plan, cases=cases, then=named, ending=None)
    return replace(plan, cases=cases)


def _short_hands_cards(arrivals: Sequence[Arrival]) -> Plan | None:
    """`The short hand's first` as steps, if it always comes to the same cards."""
    first = arrivals[0].position
    short, named = int(len(first.hands[1]) < len(first.hands[0])), set()
    for position in (arrival.position for arrival in arrivals):
        held, long = position.hands[short], position.hands[1 - short]
        if not (held and long) or position.entries != UNLIMITED:
            return None
        tops = tuple(card for card in held if position.are_equals(card, max(held + long)))
        if any(card > long[-1] for card in held[len(tops) :]):
            return None  # it may become the highest later
        named.add(tops)
    plan = None
    for card in reversed(named.pop()) if len(named) == 1 else ():
        step = Step(short, card, LOW)
        plan = Plan(step, then=plan, arrivals=(*arrivals,), then_arrivals=(*arrivals,))
    return plan
