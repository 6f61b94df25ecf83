"""How hard a script is to read. The weights are a matter of taste, and never affect a value."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Final

from tactics.cards import NO_CARD, TEN
from tactics.position import Position
from tutor.engine.lines.difficulty import is_forlorn
from tutor.model.rules import LOW
from tutor.model.several.layouts import JointSet
from tutor.model.several.script import Guard, Instruction, Script, Sign
from tutor.model.several.tableau import top_winners

PRICE: Final = Fraction(1, 1500)  # the chance that one unit of effort must add


def fuss(guards: Sequence[Guard]) -> int:
    return sum(bool(each.held_up) + 8 * sum(map(bool, each.seconds)) for each in guards)


def daring(script: Script | None, attacked: Sequence[int]) -> int:
    """A player leads the defenders' suit last, and does not spend his stopper for a trifle."""
    stretches = script.stretches if script else []
    theirs = [each for each in stretches if each[0].order.at in attacked]
    bared = sum(each[0].is_a_cash and not each[-1].is_a_cash for each in theirs)
    return 4 * bared + 3 * sum(each is not stretches[-1] for each in theirs)


def is_odd(position: Position, order: Instruction) -> bool:
    """Whether it names a spot card that nobody would play to win, or one that must be overtaken."""
    step = order.plan.step
    is_named = not (order.sweep or step.ducks or position.under_way)
    is_overtaken = step.third == LOW and position.lowest(1 - step.hand) > step.lead
    return is_named and (is_overtaken or is_forlorn(position, step.hand, step.high))


def _spurns(position: Position, order: Instruction) -> bool:
    """Whether it ducks, when the suit's best card, or any honour in a short suit, might win."""
    cards, is_short = sum(position.hands, ()), 2 * position.rounds < len(position.missing)
    best = max((e for e in cards if not (is_short and position.is_master(e))), default=NO_CARD)
    return order.plan.step.ducks and not order.sweep and TEN < best < position.top_missing


def effort(script: Script | None, wins: JointSet) -> int:
    """A cash counts for one."""
    if script is None:
        return 0
    line = script.main_line
    named = [(e, (e.order.at, e.order.plan.step.high)) for e in line if not e.order.sweep]
    cards = [card for _, card in named]
    twice = sum(e.is_a_cash and card in cards[:at] for at, (e, card) in enumerate(named))
    forks = max(0, sum(bool(each.cases) for each in line) - 1)  # one is easy to keep in mind
    steps = sum(_step(each, wins) for each in line)
    return steps + _disorder(script.stretches) + 24 * twice + 8 * forks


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
    own += 6 * is_a_last_card(script)
    return (
        cases
        + own
        + sum(3 + 5 * (card == LOW) for _, card in order.plan.replies)
        + 5 * may_be_gone
        + 12 * odd
        + len(order.plan.spares)
    )


def is_a_last_card(script: Script) -> bool:
    """Whether it leads a last card that may lose: that sets nothing up, so a cash is meant."""
    at, plan, sweep = script.order
    positions = [each.tableau.suits[at] for each in script.visits[:1]]
    is_last = all(each.rounds == 1 for each in positions)
    is_alone = plan.step.high < TEN - 1 or any(not e.hands[1 - plan.step.hand] for e in positions)
    return is_last and is_alone and not (sweep or script.is_a_cash)


def _disorder(stretches: Sequence[Sequence[Script]]) -> int:
    """A player tests a suit before a risk, puts off a guess, and cashes nothing until he must."""
    found, risks = len(stretches) - 1, 0
    for count, stretch in enumerate(stretches, 1):
        later = [each[0].order.at for each in stretches[count:]]
        if not all(each.is_a_cash for each in stretch):
            risks, (_, plan, sweep) = risks + 1, stretch[-1].order
            is_a_guess = sum(e.is_a_cash for e in stretch[:-1]) > 1 and plan.step.third >= TEN
            found += bool(later) and is_a_guess and not sweep  # finesse or drop
            found += 4 * (stretch[0].order.at in later)
            is_between = stretch[0].is_a_cash and stretch[-1].is_a_cash
            found += 2 * (is_between and any(each.order.plan.step.ducks for each in stretch))
        elif stretch[0].order.at not in later and _is_a_test(stretch):
            found += 3 * risks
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
