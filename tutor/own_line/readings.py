"""From a line as written to rules for this holding, with the words for how it was read."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice, product
from typing import NamedTuple

from tactics.cards import RUFF, TEN, Card
from tactics.position import EITHER, Position
from tutor.engine import Solver
from tutor.explain import OTHERWISE, Approach, Passage, Vocabulary, instead, rest_of_trick, the
from tutor.model.errors import InputError
from tutor.model.played import gone
from tutor.model.rules import FROM_THE_TOP, UNSAID, Case, Plan, Step, When
from tutor.model.text.mentions import Mention, Mentioning
from tutor.model.text.messages import quoted
from tutor.model.trick import Trick, leaders
from tutor.own_line.cases import Fitted, Fitter, outcomes, refused, voids
from tutor.own_line.past_tricks import Retelling
from tutor.own_line.steps import Meanings, Precedent, cannot_play, repeated
from tutor.own_line.text.written import STEPS, Bearing, Order, OrderKind, Proviso, Written, stopped
from tutor.own_line.trick_under_way import as_one_trick

_MOST_READINGS = 12  # of a line whose steps leave a choice, such as "duck" or "finesse"
_MOST_TRIED = 1000  # steps, after which no further choice is looked into


class Reading(NamedTuple):
    """With no plan, the play is left open. `strain` counts steps whose card has usually gone."""

    plan: Plan | None
    passage: Passage
    strain: int = 0


class _Juncture(NamedTuple):
    """Where a step comes up, the most usual position first. `known` is after a show-out."""

    positions: tuple[Position, ...]
    known: bool = False
    last: Precedent | None = None


_AS_BEST = "play on as best you can"
_OPEN = Reading(None, Passage(""))
_TOP = Reading(FROM_THE_TOP, Passage("play from the top"))


class Interpreter:
    def __init__(self, solver: Solver, vocabulary: Vocabulary) -> None:
        self._solver = solver
        self._vocabulary = vocabulary
        self._meanings = Meanings(solver, vocabulary)
        self._tried = 0
        self._gone = gone(solver.conditions.played)
        self._loosely = False

    def readings(self, written: Written) -> list[Reading]:
        """Round by round first. Then loosely, for words that may reach back over a round."""
        past = Retelling(self._solver, self._vocabulary)
        start = _Juncture((self._solver.start,), any(voids(self._solver)), past.precedent())
        line = past.from_now(written)
        self._tried, self._loosely = 0, False
        found = self._read(line, start)
        self._tried, self._loosely = 0, True
        with suppress(InputError):
            said = {each.passage for each in found}
            found += [each for each in self._read(line, start) if each.passage not in said]
        return found

    def _read(self, written: Written | None, at: _Juncture) -> list[Reading]:
        if written is None:
            return [_OPEN]
        at = at._replace(positions=tuple(filter(leaders, dict.fromkeys(at.positions))))
        if at.positions:
            if not at.positions[0].under_way:  # the words for a trick under way are first made one
                written = written.with_exceptions(self._round(at))
            written = _with_third_hands_card(written, at.positions[0], self._loosely)
        if at.positions and at.positions[0].under_way:
            written = as_one_trick(written, at.positions[0])
        order = written.order
        if order.kind in ("top", "rest", "open"):
            if written.then or written.branches:
                raise cannot_play(order, " and go on: it ends a line, so leave out what follows")
            if order.kind == "open":
                return [Reading(None, Passage(_AS_BEST))]
            if order.kind == "rest" and at.known:
                return [Reading(None, Passage("play from the top, taking any marked finesse"))]
            return [_OPEN if order.implied and not at.positions else _TOP]
        if order.kind == "marked" and at.known and not (written.then or written.branches):
            return [Reading(None, Passage("take the marked finesse"))]
        if not at.positions:
            if order.optional:
                return [_OPEN]
            raise cannot_play(order, ": no card can be led by then; end the line before it")
        written = self._spelt_out(written, at).with_exceptions(nth := self._round(at))
        for case in written.branches:
            if case.round and case.round > nth:
                why = "speaks of a later round; put it after that step"
                raise stopped(case.preceded_by, f"{quoted(case.text)} {why}")
            if case.round and case.round < nth and self._gone:
                raise refused(case, " counts the rounds already played; put it after its step")
        return self._choices(written, at)

    def _round(self, at: _Juncture) -> int:
        """The one that is about to be played, counted from the first of the suit."""
        since = self._solver.start.rounds - at.positions[0].rounds
        return self._vocabulary.rounds_played + since + 1

    def _spelt_out(self, written: Written, at: _Juncture) -> Written:
        """Words whose number of rounds depends on the cards, with their first round made plain."""
        order, position = written.order, at.positions[0]
        if order.kind == "same":
            order = repeated(order, at.last)
            written = replace(written, order=order)
        played = self._round(at) - 1
        if order.round and order.round <= played:
            raise cannot_play(order, ": that round has gone; give the steps in the order of play")
        if order.round and order.round > played + 1:  # "finesse on the second round"
            cash = replace(order, kind="master", lead=None, third=None, bearings=(), round=None)
            return Written(cash, then=written)
        if order == Order("lead") and (seat := _second_hand(written)):
            return replace(written, order=replace(order, bearings=(Bearing("through", seat),)))
        if order.kind == "unsaid" and not position.under_way:
            return replace(written, order=replace(order, bearings=_through_whom(written)))
        if order.kind == "ruff_out" or (order.kind == "ruffing" and not order.lead):
            return _ready_to_ruff(written, position)
        if order.kind == "masters":
            tops = [card for hand in position.hands for card in hand if position.is_master(card)]
            count = min(sum(card >= TEN for card in tops), position.rounds)
            written = replace(written, order=replace(order, kind="master", optional=not count))
            for _ in range(count - 1):
                written = Written(written.order, then=written)
        elif position.under_way:
            return written
        elif order.kind in ("push", "passed") and _takes_two_rounds(order, position):
            kind: OrderKind = "finesse" if order.kind == "push" else "duck"
            after = replace(order, kind=kind, lead=None, bearings=(), round=None)
            first = replace(order, kind="lead", third=None)
            return Written(first, then=replace(written, order=after))
        return written

    def _choices(self, written: Written, at: _Juncture) -> list[Reading]:
        order = written.order
        found: list[Reading] = []
        refusal = None
        usual = [card for case in written.branches for card in _answer_to_a_low_card(case)]
        for position in at.positions:
            strain = position is not at.positions[0]
            plans = self._meanings.plans(order, position, at.positions, at.last)
            for plan in sorted(plans, key=lambda each: each.step.third not in usual):
                if sum(not each.strain for each in found) >= _MOST_READINGS:
                    break
                if found and self._tried > _MOST_TRIED:
                    break
                self._tried += 1
                others = (each for each in at.positions if plan.step_in(each).cards(each))
                here = at._replace(positions=(position, *others))
                try:
                    readings = self._with_step(written, plan, here)
                    found += [each._replace(strain=each.strain + strain) for each in readings]
                except InputError as error:
                    refusal = refusal or error
                    if self._tried > _MOST_TRIED:
                        break
            if found or refusal or order.optional:
                break
        if order.kind == "marked" and not (written.then or written.branches):
            found.append(_TOP)  # nobody has shown out, so nothing may be marked
        if not found and order.optional and not refusal:
            return self._read(written.then, at)
        if not found:
            raise refusal or self._unplayable(order, at.positions[0])
        least = min(each.strain for each in found)
        return [each for each in found if each.strain == least][:_MOST_READINGS]

    def _unplayable(self, order: Order, position: Position) -> InputError:
        why = " at that point"
        if spent := [card for card in (order.lead, order.third) if card and card in self._gone]:
            why = f": {the(spent[0])} has been played"
        elif order.kind in ("ruff", "ruffing", "ruff_out") and not any(self._solver.start.ruffs):
            return cannot_play(
                order, Mentioning(": neither hand may ruff; say how often with ", Mention("ruffs"))
            )
        elif position.under_way:
            why = " to the trick under way"
        return cannot_play(order, f"{why}; you could {self._meanings.alternatives(position)}")

    def _with_step(self, written: Written, bare: Plan, at: _Juncture) -> Iterator[Reading]:
        step = bare.step
        if written.then and self._is_described(written, step, at):
            written = replace(written.then, order=written.order)
        fitter = Fitter(step, at.positions, self._vocabulary)
        if at.positions[0].is_master(step.high) and not at.positions[0].under_way:
            written = self._with_later_cases(written, bare, fitter, at)
        cases = fitter.cases(written)
        replies = tuple(reply for case in cases for reply in case.replies)
        plan = replace(bare, replies=replies + bare.replies, known=at.known)
        last = Precedent(written.order, step, at.positions[0])
        ways = left = list(outcomes(self._solver, plan, at.positions))
        choices: list[list[Reading]] = []
        for case in cases:
            holds = case.holds
            if not any(holds(trick) for trick, _ in ways):
                raise refused(case.proviso, " cannot happen at that point; leave it out")
            if case.proviso.in_passing:
                choices.append([_OPEN])
                continue
            reached = [after for trick, after in left if holds(trick)]
            if not reached:
                raise refused(case.proviso, " is covered by the cases before it; leave it out")
            left = [each for each in left if not holds(each[0])]
            known = at.known or case.is_void
            choices.append(self._read(case.sequel, _Juncture(tuple(reached), known, last)))
        known = at.known or all(trick.shows_out for trick, _ in left)
        rest = _Juncture(tuple(after for _, after in left), known, last)
        choices.append(self._read(written.then if left else None, rest))
        contested = _contested(written, cases, {trick for trick, _ in ways})
        text = self._in_words(bare, at.positions)
        asides = [f"{c.third} {fitter.words(c)}" for c in cases if c.proviso.in_passing]
        text += f" (but {' and '.join(asides)})" * bool(asides)
        for *sequels, then in islice(product(*choices), _MOST_READINGS):
            chosen = [
                (c, r) for c, r in zip(cases, sequels, strict=True) if not c.proviso.in_passing
            ]
            rules = [Case(case.whens, reading.plan) for case, reading in chosen]
            made = replace(plan, cases=(*contested, *rules), then=then.plan)
            said = [_case_in_words(fitter, case, reading.passage) for case, reading in chosen]
            strain = sum(each.strain for each in (*sequels, then))
            yield Reading(made, _passage(text, said, then.passage), strain)

    def _with_later_cases(
        self, written: Written, plan: Plan, fitter: Fitter, at: _Juncture
    ) -> Written:
        """The step with a case for each card whose fall now would settle a later condition."""
        tricks = [trick for trick, _ in outcomes(self._solver, plan, at.positions)]
        for case in written.later_cases(self._loosely):
            with suppress(InputError):
                (fitted,) = fitter.cases(Written(written.order, [case]))
                if any(map(fitted.holds, tricks)):
                    written = replace(written, branches=[*written.branches, case])
        return written

    def _in_words(self, plan: Plan, positions: Sequence[Position]) -> str:
        if (trick := positions[0].under_way) and trick.lead is None and plan.replies:
            first = Plan(plan.step._replace(third=UNSAID))
            return f"{rest_of_trick(first, positions[0], self._vocabulary)} and duck"
        if trick:
            return rest_of_trick(plan, positions[0], self._vocabulary)
        if plan.covers:
            return self._vocabulary.covering(plan.step, positions, "")
        if plan.step.third == UNSAID:
            return f"lead low from {self._vocabulary.hand(plan.step.hand)}"
        words = self._vocabulary.step(plan.step, positions, positions[0] == self._solver.start)
        return words + instead(plan.spares)

    def _is_described(self, written: Written, step: Step, at: _Juncture) -> bool:
        """Whether the next words are about this round too.

        `low to the jack and finesse` is one round, but `low to the ace and finesse` is two.
        """
        if written.then is None or written.branches or at.positions[0].under_way:
            return False
        order = written.then.order
        if written.order.is_open:  # "lead low, then finesse the nine"
            return order.kind == "finesse" and order.third == step.third and not order.again
        if order.kind == "onside":
            return not step.ducks and not at.positions[0].is_master(step.high)
        if not order.glosses or not Approach.of(at.positions[0], step).against:
            return False
        return step.hand in self._meanings.hands(order, at.last)


def _with_third_hands_card(written: Written, position: Position, loosely: bool) -> Written:
    """`lead the nine and ruff` is one round, and so is `if he covers, ruff; otherwise discard`."""
    order, then = written.order, written.then
    if then is None or not then.order.answers:
        return written
    card = then.order
    if order.kind == "unsaid" and written.only_replies:
        order = card if position.under_way else replace(card, bearings=_through_whom(written))
        return Written(order, written.branches + then.branches, then.then)
    is_bare = not (order.third or order.towards or position.under_way)
    if loosely and is_bare and order.kind == "lead" and card.kind == "win" and not written.branches:
        # "Lead the jack, then go up with the king."
        return replace(then, order=replace(order, third=card.third))
    is_led = is_bare and not all(position.hands)
    is_its_own = written.only_replies or (card.in_one_breath and not written.branches)
    if not (order.lead and is_led and is_its_own):
        return written
    if card.kind == "ruff" and not position.is_master(order.lead):
        order = replace(order, kind="ruff", third=RUFF)
    elif card.kind != "discard":
        return written
    return Written(order, written.branches + then.branches, then.then)


def _through_whom(written: Written) -> tuple[Bearing, ...]:
    """`duck if West plays the queen` speaks of a lead through West."""
    proviso = written.branches[0]
    (event, *_), *_ = proviso.condition
    if not (proviso.reply and event.defender):
        trouble = f"found {quoted(proviso.text)} where a step belongs; write one such as {STEPS}"
        raise stopped(proviso.preceded_by, trouble)
    return (Bearing("through", event.defender),)


def _ready_to_ruff(written: Written, position: Position) -> Written:
    """`ruff it out` and `take the ruffing finesse` begin by emptying the short hand."""
    order, hands = written.order, position.hands
    short = [h for h in EITHER if position.ruffs[h] and len(hands[h]) < len(hands[1 - h])]
    if not short:
        return written
    if hands[short[0]]:
        cashes = position.is_master(max(hands[0] + hands[1])) or order.kind == "ruffing"
        first = Order("master" if cashes else "concede", order.text, order.preceded_by)
        return Written(first, then=written)
    if order.kind == "ruffing":
        return written
    ruff = Order("ruff", order.text, order.preceded_by, third=RUFF)
    written = replace(written, order=ruff)
    losers = sum(not position.is_master(card) for card in hands[1 - short[0]])
    for _ in range(min(position.ruffs[short[0]], losers) - 1):
        written = Written(ruff, then=written)
    return written


def _takes_two_rounds(order: Order, position: Position) -> bool:
    """`lead the ace and finesse` does, but not `lead the jack and finesse`."""
    assert order.lead
    return position.is_master(order.lead) or order.lead > (order.third or order.lead)


def _answer_to_a_low_card(proviso: Proviso) -> Iterator[Card]:
    """`lead low; if West plays low, put in the queen` is best said as a lead to the queen."""
    (event, *_), *_ = proviso.condition
    if proviso.reply and event.size == "low":
        yield from filter(None, (proviso.reply.third, proviso.reply.lead))


def _second_hand(written: Written) -> str | None:
    """In `lead low; if West plays low, finesse the nine`, West must play second."""
    for proviso in written.branches[:1]:
        (event, *_), *_ = proviso.condition
        finesses = proviso.sequel and proviso.sequel.order.kind == "finesse"
        if event.kind == "plays" and max(event.cards) < TEN and (proviso.reply or finesses):
            return event.defender if event.defender in ("west", "east") else None
    return None


def _contested(written: Written, cases: Sequence[Fitted], tricks: set[Trick]) -> list[Case]:
    """Leaves the play open after a show-out on which an earlier case has as good a claim."""
    texts = [proviso.text for proviso in written.branches]
    as_written = sorted(cases, key=lambda case: texts.index(case.proviso.text))
    found = []
    for trick in sorted(trick for trick in tricks if trick.shows_out):
        holding = [c for c in as_written if not c.proviso.in_passing and c.holds(trick)]
        void = next((case for case in holding if case.is_void), None)
        if void is None or void is holding[0]:
            continue
        is_high = trick.second >= TEN and any(when.second for when in holding[0].whens)
        if void.proviso.in_order or is_high:
            found.append(Case((When((trick.second,), (trick.fourth,), won=trick.won),), None))
    return found


def _case_in_words(fitter: Fitter, case: Fitted, sequel: Passage) -> tuple[str, Passage]:
    steps = ", then ".join(filter(None, [case.third, sequel.steps])) or _AS_BEST
    condition = "failing that, " * case.proviso.in_order + fitter.words(case)
    return condition, Passage(steps, sequel.cases)


def _passage(step: str, cases: Sequence[tuple[str, Passage]], then: Passage) -> Passage:
    if not then.steps:
        return Passage(step, tuple(cases))
    if not cases:
        return Passage(f"{step}, then {then.steps}", then.cases)
    return Passage(step, (*cases, (OTHERWISE, then)))
