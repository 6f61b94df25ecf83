"""Why a line takes the suits in its order. An idea's condition gives its words, if it holds."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import pairwise
from typing import Final

from tactics.cards import TEN, Card
from tactics.position import UNLIMITED
from tutor.explain.several.study import MOST, JointStudy
from tutor.explain.several.words import reaching
from tutor.explain.vocabulary import the
from tutor.model.rules import LOW
from tutor.model.several.layouts import JointSet
from tutor.model.several.script import Script
from tutor.model.several.spots import Spot
from tutor.model.several.tableau import top_winners
from tutor.model.text.figures import percent
from tutor.model.text.prose import listed, number

_OFTEN: Final = Fraction(1, 3)


def keeping_entries(study: JointStudy) -> str:
    """With nothing to fear from their leads, to cash another suit can cost only entries."""
    rival, question = study.rival, study.combiner.question
    if not rival or rival.kind != "from the top" or question.open_suits:
        return ""
    if (own := study.main_line[0].order.at) == rival.at:
        return ""
    first, later = study.names.plural(own), study.names.plural(rival.at)
    return f"entries are short: start on {first} while you can still cross over in {later}"


def crossing(study: JointStudy) -> str:
    """With few entries, the line leads to a winner in one suit and at once leads another back."""
    names, entries = study.names, study.combiner.question.entries
    for cash, then in pairwise(study.main_line if entries != UNLIMITED else ()):
        (at, plan, sweep), hand = cash.order, then.order.plan.step.hand
        is_over = cash.is_a_cash and not sweep and plan.step.lead == LOW and plan.step.hand != hand
        is_used = not (then.is_a_cash or then.order.sweep or then.cases) and then.order.at != at
        is_used &= not then.order.plan.step.ducks  # either hand can give up a trick
        if is_over and is_used and entries[hand] is not None:
            entry = f"{the(plan.step.third)} of {names.plural(at)} is an entry"
            use = f"use it to lead {names.plural(then.order.at)} from there"
            return f"{names.of[at].hand(hand)} is hard to reach, but {entry}: {use}"
    return ""


def few_entries(study: JointStudy) -> str:
    """No line makes nearly as much as one would with entries to spare."""
    if (chance := study.with_entries) is None:
        return ""
    few = "you are too short of entries to play the suits as you would like"
    return f"{few}: with plenty, you would make {percent(chance)}"


def testing(study: JointStudy) -> str:
    """The line cashes in one suit before a risk in another, and the rival's risk is worse."""
    rival, risky = study.rival, study.risky
    tested = [each.order.at for each in study.cashes if each.order.at != risky]
    if (
        not (rival and tested)
        or risky is None
        or cash_first(study)
        or counting(study)
        or finding_out(study)
    ):
        return ""
    at = max(tested, key=tested.count)
    is_either = (rival.kind, rival.at, study.combiner.question.lose) == ("another", at, 0)
    if not (is_either or (rival.kind, rival.at) == ("too soon", risky)):
        return ""
    suit = study.names.plural(at)
    signs = (sign for e in study.main_line for signs, _ in e.cases for sign in signs)
    counts = any(sign.kind in ("void", "long", "broken") and sign.at == at for sign in signs)
    if counts or not study.spares_the_rival:
        return f"play the top {suit} first, since what you see there decides how to go on" * counts
    end = f"if you lose a {study.names.noun(rival.at)} there is no second chance"
    is_last, cashes = study.combiner.question.lose == 0, [e.order for e in study.cashes]
    cards = [each.plan.step.high for each in cashes if each.at == at]
    is_brief = len(cards) <= 2 and not any(each.sweep for each in cashes if each.at == at)
    if is_brief and (is_last or study.share(_dropping(study, at, len(cards)), rival.fatal) >= MOST):
        risk = f"in {study.names.plural(rival.at)}"
        return _cashing(study, at, cards, risk) + f": {end}" * is_last
    if is_last:
        return f"try the top {suit} first: that loses no trick, but {end}"
    later = study.names.plural(risky)
    return f"test {suit} first, without losing the lead, and keep {later} in reserve"


def duck_early(study: JointStudy) -> str:
    """The line begins with a duck, and to cash that suit's masters first is worse."""
    rival, line = study.rival, study.main_line
    if not (rival and line and line[0].order.plan.step.ducks) or rival.at != line[0].order.at:
        return ""
    if rival.kind != "from the top" or all(each.order.at != rival.at for each in line[1:]):
        return ""
    suit = study.names.plural(rival.at)
    return f"lose the trick early, and keep your top {suit} to test the suit afterwards"


def loser_in_reserve(study: JointStudy) -> str:
    """The line looks at a suit's break before it gives up a trick there, or else in another."""
    cashes = study.cashes
    fork = next(iter(study.main_line[len(cashes) :]), None)
    if not (cashes and fork and fork.cases and fork.order.plan.step.ducks):
        return ""
    (sign, *more), branch = fork.cases[0]
    if more or not (sign.kind == "void" and sign.at == fork.order.at != branch.order.at):
        return ""
    suit, other = study.names.plural(sign.at), study.names.plural(branch.order.at)
    return (
        f"test {suit} before you give up a trick: if they break badly, spend it on {other} instead"
    )


def order_of_losers(study: JointStudy) -> str:
    """The line risks a trick in one suit first, and the rival mostly fails by losing another."""
    rival, question = study.rival, study.combiner.question
    risky = study.risky
    if rival is None or risky is None or risky == rival.at or not question.lose:
        return ""
    if study.share(rival.loses, rival.fatal) < MOST or finding_out(study):
        return ""
    lost = f"if you lost a {study.names.noun(rival.at)} first"
    if question.attack and question.lose > 1:
        share = study.share(rival.fatal, rival.loses & study.book.wins)
        late = f"it would {'usually' if share >= MOST else 'often'} be too late"
        said = f"{lost}, {late} for {study.names.plural(risky)}"
        return f"they can attack each time that they get in: {said}" * (share >= _OFTEN)
    start, book = study.combiner.layouts.start, study.book
    fewer = start._replace(footing=start.footing._replace(lose=question.lose - 1))
    disciple = study.combiner.disciple(book.guards)
    spared = disciple.playbook(book.script, Spot(fewer, study.combiner.layouts.all)).wins
    if study.share(~spared, rival.fatal) < MOST:  # where it gains, the line has a loser to spare
        return ""
    risks = {each.order.at for each in study.main_line if not each.is_a_cash} - {rival.at}
    suits = listed([*map(study.names.plural, sorted(risks))], "or")
    left = f"you could lose only {number(question.lose - 1)} in {suits}"
    left = left if question.lose > 1 else f"you could not afford to lose a trick in {suits}"
    return f"keep a loser in hand: {lost}, {left}"


def finding_out(study: JointStudy) -> str:
    """How the line plays a suit depends on how many tricks an earlier suit has given."""
    line, names = study.main_line, study.names
    for nth, fork in ((nth, each) for nth, each in enumerate(line) if each.cases):
        (signs, branch), at = fork.cases[0], fork.order.at
        earlier = dict.fromkeys(each.order.at for each in line[:nth] if each.order.at != at)
        is_by_need = [each.kind for each in signs] == ["short"] or (
            [each.kind for each in signs] == ["lost"] and signs[0].at != at
        )
        if is_by_need and line[0].order.at != at == branch.order.at:
            first, other = listed([*map(names.plural, earlier)]), names.plural(at)
            how = f"the result tells you how many {other} you need, and so how to play them"
            return f"play {first} first: {how}{_safety(study, branch, fork)}"
    return ""


def _safety(study: JointStudy, *ways: Script) -> str:
    """If one way cashes every top card before a risk, and the other does not."""
    at, names = ways[0].order.at, study.names
    tops = [next(_cashed_first(each.without_cases, at), ()) for each in ways]
    position = study.combiner.layouts.start.suits[at]
    cashed = max(tops, key=len)
    if len(cashed) < 2 or len(cashed) != top_winners(position) or len(tops[0]) == len(tops[1]):
        return ""
    short = the(names.of[at].run(position.top_missing), "or")
    guards = f"cashing {the(cashed)} first guards against losing to {short} when it is short"
    return f". When you can spare a trick, {guards}"


def cash_first(study: JointStudy) -> str:
    """The line cashes before it finesses, and the rival mostly fails by losing to a short card."""
    if (rival := study.rival) is None or rival.kind != "too soon":
        return ""
    ways = [*_cashed_first(study.book.script, rival.at)]
    cards = [card for way in ways[:1] for card in way if all(card in each for each in ways)]
    if study.with_entries:  # the cash may be forced, and no precaution
        return ""
    short = _dropping(study, rival.at, len(cards))
    if not cards or 2 * study.share(rival.loses & short, rival.fatal) < 1:
        return ""
    return _cashing(study, rival.at, cards)


def _dropping(study: JointStudy, at: int, rounds: int) -> JointSet:
    """Where their best card in a suit, if it is an honour, falls in so many rounds."""
    layouts = study.combiner.layouts
    every, top = layouts.suits[at].all, layouts.start.suits[at].top_missing
    if study.names.of[at].run(top)[-1] < TEN:
        return 0
    return layouts.lying(
        at, (e for e in every if any(top in h and len(h) <= rounds for h in e.held))
    )


def _cashing(study: JointStudy, at: int, cards: Sequence[Card], risk: str = "in that suit") -> str:
    run = study.names.of[at].run(study.combiner.layouts.start.suits[at].top_missing)
    cashed = f"{the(cards)} of {study.names.plural(at)}"
    return f"cash {cashed} before you take a risk {risk}, in case {the(run, 'or')} drops"


def _cashed_first(script: Script | None, at: int) -> Iterator[tuple[Card, ...]]:
    """For each way through the rules to a risk in a suit, its cards that are cashed before."""
    if script is None:
        return
    for _, branch in script.cases:
        yield from _cashed_first(branch, at)
    suit, plan, sweep = script.order
    if suit == at and not script.is_a_cash:
        yield ()
    else:
        own = (plan.step.high,) * (suit == at and not sweep)
        yield from (own + later for later in _cashed_first(script.then, at))


def free_test(study: JointStudy) -> str:
    """The line's first chance is in a suit that it only cashes, and mostly needs nothing else."""
    risk = next((each for each in study.main_line if not each.is_a_cash), None)
    if study.equal or not (risk and study.cashes and study.additions):
        return ""
    lie, at = study.additions[0].lie, study.cashes[0].order.at
    if [suit for suit, _ in lie.parts] != [at] or at == risk.order.at:
        return ""
    is_enough = study.share(~reaching(risk), lie.lies) >= MOST
    return f"try {study.names.plural(at)} first: that loses no trick, and may be enough" * is_enough


def counting(study: JointStudy) -> str:
    """How one suit is played depends on which defender has turned up short or long in another."""
    for step, branch, at in study.counts:
        risks = (e for way in (branch, step) for e in way.main_line if not e.is_a_cash)
        if suits := dict.fromkeys(each.order.at for each in risks if each.order.at != at):
            seen, others = study.names.plural(at), listed([*map(study.names.plural, suits)])
            room = f": the defender who is short in {seen} has more room for an honour"
            # In their own suit, the count may rather show who can be allowed to get in.
            room *= at not in study.combiner.question.open_suits
            return f"count the {seen} before you choose your play in {others}{room}"
    return ""


def precaution(study: JointStudy) -> str:
    """The line cashes early in a suit, and without that would mostly fail to a short honour."""
    line = study.main_line
    for risk in (e for e in line if not (e.is_a_cash or e.order.sweep or e.order.plan.step.ducks)):
        at, before = risk.order.at, line[: line.index(risk)]
        cashes = [each for each in before if each.order.at == at]
        if cashes and all(e.is_a_cash and not (e.cases or e.order.sweep) for e in cashes):
            lost = study.book.wins & ~study.replayed([e for e in line if e not in cashes])
            if study.share(_dropping(study, at, len(cashes)), lost) >= MOST:
                return _cashing(study, at, [each.order.plan.step.high for each in cashes])
    return ""


def for_a_drop(study: JointStudy) -> str:
    """Why the line cashes in a suit that none of its listed chances speaks of."""
    lies = (*(each.lie for each in study.additions), *filter(None, [study.long_shot]))
    named = {at for lie in lies for at, _ in lie.parts}
    for at, position in enumerate(study.combiner.layouts.start.suits):
        steps = [each for each in study.main_line if each.order.at == at]
        honours = [e for e in sum(position.hands, ()) if TEN <= e < position.top_missing]
        if steps and honours and at not in named and all(each.is_a_cash for each in steps):
            run = study.names.of[at].run(position.top_missing)
            return f"the {study.names.plural(at)} are cashed in case {the(run)} should drop"
    return ""


def barren(study: JointStudy) -> str:
    """Why the line leaves a suit alone, if that is because no trick may be lost."""
    question, start = study.combiner.question, study.combiner.layouts.start
    if question.lose != 0 or question.open_suits or start.footing.need <= start.winners:
        return ""
    played = {each.order.at for each in study.main_line}
    idle = (
        at for at, e in enumerate(start.suits) if at not in played and top_winners(e) < e.rounds
    )
    suits = [study.names.plural(at) for at in idle if not study.combiner.may_gain(at)]
    return f"{listed(suits)} cannot give an extra trick without losing one" if suits else ""
