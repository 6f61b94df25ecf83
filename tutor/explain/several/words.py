"""A playbook in English. The steps within a suit are worded as they are for that suit alone."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Final

from tactics.cards import RUFF, TEN, Cards
from tactics.position import NO_RUFFS, UNLIMITED, Position
from tutor.explain.line import Words, book_words
from tutor.explain.several.guards import guard_sentences
from tutor.explain.several.names import SuitNames
from tutor.explain.several.turns import Turns
from tutor.explain.vocabulary import the
from tutor.model.conventions import LOWEST_FINESSE
from tutor.model.played import DEFENDERS
from tutor.model.rules import LOW, Arrival
from tutor.model.several.following import Disciple
from tutor.model.several.layouts import JointLayouts, JointSet
from tutor.model.several.script import Guard, Instruction, Playbook, Script, Sign, lies_of
from tutor.model.several.tableau import top_winners
from tutor.model.text.prose import Outline, Point, capitalised, number

_SELDOM: Final = 12  # what happens less than once in so many times needs no word
_GETTING_IN: Final = "when you are in,"
_ONWARD: Final = ("then", "if that is not enough,")


def playbook_words(book: Playbook, turns: Turns, names: SuitNames) -> Words:
    """The defenders' leads come first if they begin the play."""
    script = book.script
    guards = [Point(each) for each in guard_sentences(turns, names)]
    is_theirs = _is_theirs(names.layouts)
    steps = [*_Teller(names, book, turns).points(script, None, _GETTING_IN * is_theirs)]
    cash = "Cash your winners as soon as you have enough" if script else "Cash your winners"
    cash = cash if script or not is_theirs else "Cash your winners when you get in"
    points = (*guards, *steps) if is_theirs else (*steps, *guards)
    points += (Point(cash + _in_order(names.layouts) + "."),)
    return Words(_run_together(points), Outline(points))


def _is_theirs(layouts: JointLayouts) -> bool:
    """Whether the play begins with a lead of theirs, which may be on the table."""
    is_led = Disciple(layouts, ()).guarded(layouts.start) is not None
    return is_led or layouts.question.lead in tuple(DEFENDERS)


def _in_order(layouts: JointLayouts) -> str:
    """Said only where two winners could fall on one trick."""
    for suit in layouts.start.suits:
        north, south = suit.hands
        if len(north) != len(south) and north and south and min(north[0], south[0]) >= TEN:
            return ", the shorter hand's first"
    return ""


def _run_together(points: Sequence[Point]) -> str:
    return " ".join(p.text + (f" ({_run_together(p.cases)})" if p.cases else "") for p in points)


def reaching(script: Script) -> JointSet:
    """The lies on which the play may come to this step, or to one of its cases."""
    found = script.passed_over | lies_of(script.visits)
    for _, branch in script.cases:
        found |= reaching(branch)
    return found


def is_their_job(script: Script, guards: Sequence[Guard]) -> bool:
    """Whether the step ducks a round that would be held up if the defenders led it."""
    return script.order.plan.step.ducks and bool(guards[script.order.at].held_up)


def _is_bare(script: Script) -> bool:
    """Whether it is a low lead, with no exceptions."""
    plan = script.order.plan
    return plan.step.lead == LOW and not (plan.replies or plan.spares)


def _flat_cases(script: Script) -> Iterator[tuple[tuple[Sign, ...], Script]]:
    """A case that opens with cases of its own is told as several."""
    for signs, branch in script.cases:
        yield from (((*signs, *more), inner) for more, inner in _flat_cases(branch))
        yield signs, replace(branch, cases=())


def _ways_to(step: Script, script: Script | None) -> Iterator[tuple[Instruction, ...]]:
    """The orders that are carried out before the step."""
    if script:
        yield from [()] * (script.visits is step.visits)
        yield from (way for _, branch in script.cases for way in _ways_to(step, branch))
        yield from ((script.order, *way) for way in _ways_to(step, script.then))


def _orders(case: tuple[object, Script]) -> object:
    """Cases that have the same are told together."""
    steps = ((each.order, each.cases) for each in case[1].main_line)
    return [
        (at, sweep, plan.step, plan.replies, plan.spares, cases)
        for (at, plan, sweep), cases in steps
    ]


def _masters(position: Position) -> Cards:
    """Its honours that can be cashed, the shorter hand's first; none if two would fall together."""
    cards = [card for hand in sorted(position.hands, key=len) for card in hand]
    tops = [card for card in cards if card >= TEN and position.is_master(card)]
    return (*tops,) * (len(tops) <= position.rounds)


def _gives_up(script: Script) -> bool:
    """Whether the step has only small cards, or only one hand's, so that none need be named."""
    at, plan, _ = script.order
    positions = [each.tableau.suit(at) for each in script.visits]
    if plan.replies or not any(each.missing for each in positions):
        return False
    is_alone = plan.step.ducks and not any(each.hands[1 - plan.step.hand] for each in positions)
    if script.passed_over and not is_alone:
        return False
    return all(
        (each.ruffs, each.under_way) == (NO_RUFFS, None)
        and (is_alone or max(sum(each.hands, ())) < min(each.missing, default=RUFF))
        and (each.entries == UNLIMITED or not each.hands[1 - plan.step.hand])
        and (is_alone or plan.step.hand in each.on_lead)
        for each in positions
    )


class _Teller:
    def __init__(self, names: SuitNames, book: Playbook, turns: Turns) -> None:
        self._names, self._wins, self._weigh = names, book.wins, names.layouts.weigh
        self._script, self._guards = book.script, book.guards
        self._throw_in = next(iter(turns.throw_ins), None)

    def points(
        self, script: Script | None, suit: int | None, link: str, is_in_doubt: bool = False
    ) -> Iterator[Point]:
        """One for each stretch of play in a suit, and one for each case. `link` opens the first.

        The suit `is_in_doubt` once a case has spoken of another.
        """
        while script:
            for index, (_, (*alike,)) in enumerate(groupby(_flat_cases(script), _orders)):
                ways = (self._signs(*each) for each in alike)
                seen, branch = ", or if ".join(ways), alike[0][1]
                is_in_doubt |= any(e.at != suit and e.names_a_suit for way, _ in alike for e in way)
                before = "failing that, " if index else f"{link} " * (link == _GETTING_IN)
                case = f"{before}if {seen},"
                first, *rest = self.points(branch, suit, case, is_in_doubt)
                is_in_doubt |= any(each.order.at != suit for each in branch.main_line)
                yield Point(first.text, (*rest,))
            stretch = [script]
            while (then := stretch[-1].then) and self._goes_on(stretch[-1], then):
                stretch.append(then)
            opening = self._opening(
                "otherwise" if script.cases else link, script, suit, is_in_doubt
            )
            said = " ".join(filter(None, [opening, self._steps(stretch, suit)]))
            if then and self._rounds_off(stretch[-1], then):
                said, then = f"{said}, then {self._sweep(then, is_begun=True)}", then.then
            yield Point(f"{capitalised(said)}.")
            done = reaching(script) & ~reaching(then) if then else 0
            is_more = then and then.is_a_cash and then.order.at == script.order.at
            link = _ONWARD[self._is_often(done, script) and not is_more]
            suit, script, is_in_doubt = script.order.at, then, False

    def _rounds_off(self, script: Script, then: Script) -> bool:
        """Whether it only cashes the suit's winners, after a step that has no rider."""
        is_a_cash = then.order == Instruction(script.order.at, sweep="winners") and not then.cases
        is_plain = not (script.order.sweep or script.visits[0].tableau.under_way is not None)
        return is_a_cash and is_plain and not self._may_be_gone(script)

    def _goes_on(self, script: Script, then: Script) -> bool:
        if script.visits[0].tableau.under_way is not None:
            return False  # one suit's words might go on only if that trick were lost
        is_same = then.order.at == script.order.at and not then.cases
        has_rider = self._may_be_gone(script) or script.order.plan.spares
        is_sure = not has_rider or self._is_retried(script, then)
        return is_same and is_sure and not (script.order.sweep or then.order.sweep)

    def _opening(self, link: str, script: Script, before: int | None, is_in_doubt: bool) -> str:
        """It names the suit, unless the play plainly goes on in it."""
        at, suit = script.order.at, self._names.plural(script.order.at)
        if len(self._names.of) == 1:
            return link
        if at == before:
            return f"{link} go on with {suit}:" if is_in_doubt else link
        if is_their_job(script, self._guards) and not script.cases:
            return f"{link} play {suit} yourself if you still have any:".strip()
        return f"{link} {'start with' if before is None else 'turn to'} {suit}:".strip()

    def _steps(self, stretch: Sequence[Script], before: int | None) -> str:
        (at, _, sweep), (*earlier, last) = stretch[0].order, stretch
        if sweep:
            return self._sweep(last, is_begun=at == before)
        if _gives_up(last):
            said = [self._steps(earlier, before)] if earlier else []
            return ", then ".join([*said, self._small_card(last, earlier)])
        if earlier and self._is_retried(earlier[-1], last):
            return f"{self._planned(earlier)}, and try again if you still hold it"
        if last.order.plan.spares:
            return self._either_finesse(stretch)
        return self._planned(stretch) + self._rider(last, earlier) * self._may_be_gone(last)

    def _small_card(self, script: Script, earlier: Sequence[Script]) -> str:
        """It is a loser, unless the suit has broken."""
        at, noun = script.order.at, self._names.noun(script.order.at)
        live = [each for each in script.visits if each.spot.lies & self._wins]
        positions = (each.tableau.suits[at] for each in live)
        are_good = [each.is_master(min(sum(each.hands, ()))) for each in positions]
        if live and all(are_good):
            return f"cash a long {noun}"
        is_done = earlier and self._is_often(reaching(earlier[-1]) & ~reaching(script), earlier[-1])
        card = f"{'another' if earlier and _gives_up(earlier[-1]) else 'a'} {noun}"
        card += " if need be" * bool(is_done or any(are_good))
        if hope := self._hope(script):
            return f"exit with {card}{hope}"
        is_bare = not (earlier or script.then or self._names.layouts.rules.open_suits)
        return f"give up {card}" + " to set up a long card" * is_bare

    def _hope(self, script: Script) -> str:
        """What follows the step that is the throw-in."""
        if not (throw := self._throw_in) or throw.order != script.order:
            return ""
        who = self._names.of[0].defender(throw.victims[0])
        return f", hoping to throw {'a defender' if throw.victims[1:] else who} in"

    def _either_finesse(self, stretch: Sequence[Script]) -> str:
        """The last step plays the lower of two cards if it is there. The usual one comes first."""
        *earlier, last = stretch
        (at, plan, _), (spare,) = last.order, last.order.plan.spares
        step, who = plan.step, self._names.of[at].defender(plan.step.hand)
        other = f"{the(spare)}, if you kept it because {who} played high"
        before = next(_ways_to(last, self._script), ())
        if not any(e.at == at and spare in (e.plan.step.high, *e.plan.spares) for e in before):
            step, other = step._replace(third=spare), f"{the(step.third)}, if {the(spare)} has gone"
        usual = replace(last, order=Instruction(at, replace(plan, step=step, spares=())))
        return f"{self._planned([*earlier, usual])} (or {other})"

    def _rider(self, script: Script, earlier: Sequence[Script]) -> str:
        """Why a step may be passed over: its card has gone, or its hand is out of reach."""
        plan, entries = script.order.plan, self._names.layouts.question.entries
        for each in (
            e.order.plan.step for e in earlier if e.order.plan.step.third == plan.step.high
        ):
            return f", if you kept it because {self._names.of[0].defender(each.hand)} played high"
        if entries == UNLIMITED:
            return ", if you still hold it"
        if entries[plan.step.hand] == 0:
            return f", if {self._names.of[0].hand(plan.step.hand)} has the lead"
        return ", if you still can"

    def _is_retried(self, script: Script, then: Script) -> bool:
        """Whether a lead towards a card is made again, in case the card was not needed."""
        plan = then.order.plan
        is_same = (script.order.at, script.order.plan.step) == (then.order.at, plan.step)
        return is_same and all(map(_is_bare, (script, then))) and self._may_be_gone(then)

    def _planned(self, stretch: Sequence[Script]) -> str:
        at, plan = stretch[0].order.at, None
        for each in reversed(stretch):
            visits = sorted(each.visits, key=lambda e: -self._weigh(e.spot.lies & self._wins))
            visits.sort(key=lambda e: not each.order.plan.step.cards(e.tableau.suit(at)))
            visits[1:] = [visit for visit in visits[1:] if visit.spot.lies & self._wins]
            arrivals = tuple(Arrival(visit.tableau.suit(at), (), (1, 1)) for visit in visits)
            plan = replace(each.order.plan, then=plan, arrivals=arrivals)
        assert plan
        text = book_words(plan, self._names.of[at]).summary
        return f"{text[0].lower()}{text[1:-1]}"

    def _sweep(self, sweep: Script, is_begun: bool) -> str:
        at, rest = sweep.order.at, "remaining " * is_begun
        noun, positions = self._names.noun(at), [each.tableau.suits[at] for each in sweep.visits]
        high = _masters(positions[0]) if positions else ()
        named = the(high) if high and all({*_masters(e)} <= {*high} for e in positions) else ""
        is_long = sweep.is_in_a_long_suit
        is_all = all(top_winners(each) == each.rounds for each in positions)
        if sweep.order.sweep == "winners" or (is_all and positions):
            if not top_winners(self._names.layouts.start.suits[at]):
                return f"cash any {noun} that is now good"
            if is_all or not (named and is_long):
                return f"cash your {rest}{noun} winners"
            dealt = self._names.layouts.start.suits[at]
            before = next(_ways_to(sweep, self._script), ())
            is_spent = any(e.at == at and e.plan.step.high in high for e in before)
            if is_spent or not all(map(dealt.is_master, high)):  # or it needs a card to fall
                return f"cash any {noun} that is now good"
            if at in self._names.layouts.rules.open_suits and high != _masters(dealt):
                named = f"your {rest}top {noun}s"  # which are left depends on their leads
            return f"cash {named}, and any {noun} that is then good"
        if self._names.layouts.question.no_exit and all(e.rounds <= 1 for e in positions):
            return f"exit with your last {noun}{self._hope(sweep)}"
        if hope := self._hope(sweep):
            return f"play off your {rest}{noun}s{hope}"
        ours = [sum(each.hands, ()) for each in positions]
        pairs = [*zip(ours, positions, strict=True)]
        if is_long and all(e.is_master(c) or c < TEN - 1 for cards, e in pairs for c in cards):
            tops = named or f"your {rest}top {noun}s" * any(map(_masters, positions))
            cash = f"cash {tops}, then " * bool(tops)
            if (rest_of_it := max(e.rounds - top_winners(e) for e in positions)) <= 1:
                return f"{cash}exit with your last {noun}"
            is_once = rest_of_it == 2 or all(e.tableau.footing.lose in (0, 1) for e in sweep.visits)
            loser = f"a {noun} if need be" if is_once else "what you must"
            return f"{cash}give up {loser}, and run the rest of the suit"
        best = [
            (max((c for c in cards if not e.is_master(c)), default=RUFF), e) for cards, e in pairs
        ]
        theirs = {(*(c for c in e.missing if c > card),) for card, e in best}
        is_one = len(theirs) == 1 and len(top := theirs.pop()) == 1
        drives = is_one and self._names.of[at].run(top[0]) == top
        return f"play your {rest}{noun}s from the top" + (
            f" to drive out {the(top)}" if drives else ""
        )

    def _may_be_gone(self, script: Script) -> bool:
        """Whether the order names a card that has often been played by then."""
        is_usual = 3 * self._weigh(script.passed_over) > self._weigh(reaching(script))
        is_often = is_usual or self._is_often(script.passed_over, script, 50)
        if script.is_a_cash:  # of a card that an earlier finesse has usually spent
            dealt = self._names.layouts.start.suits[script.order.at]
            is_often = is_usual and not dealt.is_master(script.order.plan.step.high)
        return script.order.plan.step.high >= LOWEST_FINESSE and is_often

    def _is_often(self, lies: JointSet, script: Script, seldom: int = _SELDOM) -> bool:
        return seldom * self._weigh(lies & self._wins) > self._weigh(reaching(script) & self._wins)

    def _signs(self, signs: Sequence[Sign], branch: Script) -> str:
        """Of two that speak of the tricks still needed, one says it all if it is exact."""
        said = [self._sign(each, branch) for each in signs]
        gaps = {(each.cards - each.denied, each.denied) for each in signs if each.kind == "short"}
        for gap, _ in gaps:
            if {(gap, False), (gap, True)} <= gaps:
                said = [text for e, text in zip(signs, said, strict=True) if e.kind != "short"]
                return " and ".join([f"you are still {number(gap)} tricks short", *said])
        return " and ".join(said)

    def _sign(self, sign: Sign, branch: Script) -> str:
        names, (kind, at, card, defender, count, denied) = self._names, sign
        words, suit = names.of[at], names.plural(at)
        who, run = (
            "either defender" if defender is None else words.defender(defender),
            words.run(card),
        )
        match kind:
            case "lost":
                return f"you have {'won' if denied else 'lost'} that trick"
            case "second":
                return f"{who} played {the(run, 'or')} to that trick"
            case "gone" if denied:
                return f"{the(run, 'or')} of {suit} is still out"
            case "gone":
                return f"{the(run)} of {suit} {'have' if run[1:] else 'has'} been played"
            case "seen":
                return f"{the(run, 'or')} of {suit} has been played"
            case "void":
                who = "neither defender" if denied and defender is None else who
                shown = f"{who} has {'not ' * (denied and defender is not None)}shown out"
                return shown + f" in {suit}" * (len(names.of) > 1)
            case "long":
                return f"{who} has turned up with {number(count)} {suit} or more"
            case "broken":
                held = f"still have a {names.noun(at)}" if denied else f"have no {suit} left"
                return f"the defenders {held}"
            case "short" if denied:
                few = "only one trick" if count == 2 else f"at most {number(count - 1)} tricks"
                return f"you are now {few} short"
            case "short":
                gaps = (e.tableau.footing.need - e.tableau.winners for e in branch.visits)
                more = " or more" * (bool(branch.passed_over) or max(gaps, default=0) > count)
                return f"you are still {number(count)} tricks{more} short"
            case "last":
                return f"you {'can still' if denied else 'cannot'} afford to lose a trick"
