"""A playbook in English. The steps within a suit are worded as they are for that suit alone."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain
from typing import Final

from tactics.cards import RUFF, TEN, Card, Cards
from tactics.position import EITHER, NO_RUFFS, UNLIMITED, Position
from tutor.explain.line import Words, book_words
from tutor.explain.vocabulary import Vocabulary, ordinal, the
from tutor.model.played import DEFENDERS
from tutor.model.rules import LOW, Arrival
from tutor.model.several.following import Disciple
from tutor.model.several.layouts import JointLayouts, JointSet
from tutor.model.several.question import SUIT_NOUNS
from tutor.model.several.script import Guard, Playbook, Script, Sign, lies_of
from tutor.model.several.spots import Spot
from tutor.model.several.tableau import top_winners
from tutor.model.text.prose import Outline, Point, capitalised, listed, number

_SELDOM: Final = 12  # what happens less than once in so many times needs no word
_ONWARD: Final = ("then", "if that is not enough,")


class SuitNames:
    """What to call the suits and their cards."""

    def __init__(self, layouts: JointLayouts) -> None:
        self.layouts, self.seats = layouts, layouts.question.seats
        self.of = [
            Vocabulary(suit.runs, self.seats, _rounds_played(layouts, at), suit.placed)
            for at, suit in enumerate(layouts.suits)
        ]

    def noun(self, at: int) -> str:
        return SUIT_NOUNS[self.layouts.question.suits[at].name]

    def plural(self, at: int) -> str:
        return f"{self.noun(at)}s"

    def card(self, at: int, card: Card) -> str:
        return f"{the(card)} of {self.plural(at)}"


def _rounds_played(layouts: JointLayouts, at: int) -> int:
    return sum(each.winner is not None for each in layouts.suits[at].conditions.played)


def playbook_words(book: Playbook, names: SuitNames) -> Words:
    """The defenders' leads come first if they begin the play."""
    script = book.script
    guards = [Point(each) for each in _guard_sentences(book, names)]
    is_theirs = _is_theirs(names.layouts)
    steps = [*_Teller(names, book.wins).points(script, None, "when you are in," * is_theirs)]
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


def _flat_cases(script: Script) -> Iterator[tuple[tuple[Sign, ...], Script]]:
    """A case that opens with cases of its own is told as several."""
    for signs, branch in script.cases:
        yield from (((*signs, *more), inner) for more, inner in _flat_cases(branch))
        yield signs, replace(branch, cases=())


def _masters(position: Position) -> Cards:
    """Its honours that can be cashed, the shorter hand's first; none if two would fall together."""
    cards = [card for hand in sorted(position.hands, key=len) for card in hand]
    tops = [card for card in cards if card >= TEN and position.is_master(card)]
    return (*tops,) * (len(tops) <= position.rounds)


def _gives_up(script: Script) -> bool:
    """Whether the step is played with nothing but small cards, so that any of them will do."""
    at, plan, _ = script.order
    positions = [each.tableau.suit(at) for each in script.visits]
    if plan.replies or script.passed_over or not any(each.missing for each in positions):
        return False
    return all(
        (each.ruffs, each.under_way) == (NO_RUFFS, None)
        and max(sum(each.hands, ())) < min(each.missing, default=RUFF)
        and (each.entries == UNLIMITED or not each.hands[1 - plan.step.hand])
        and plan.step.hand in each.on_lead
        for each in positions
    )


class _Teller:
    def __init__(self, names: SuitNames, wins: JointSet) -> None:
        self._names, self._wins, self._weigh = names, wins, names.layouts.weigh

    def points(self, script: Script | None, suit: int | None, link: str) -> Iterator[Point]:
        """One for each stretch of play in a suit, and one for each case. `link` opens the first."""
        while script:
            for index, (signs, branch) in enumerate(_flat_cases(script)):
                seen = " and ".join(self._sign(each, branch) for each in signs)
                first, *rest = self.points(
                    branch, suit, f"{'failing that, ' * bool(index)}if {seen},"
                )
                yield Point(first.text, (*rest,))
            stretch = [script]
            while (then := stretch[-1].then) and self._goes_on(stretch[-1], then):
                stretch.append(then)
            opening = self._opening("otherwise" if script.cases else link, script.order.at, suit)
            yield Point(
                capitalised(" ".join(filter(None, [opening, self._steps(stretch, suit)]))) + "."
            )
            done = reaching(script) & ~reaching(then) if then else 0
            is_more = then and then.is_a_cash and then.order.at == script.order.at
            link = _ONWARD[self._is_often(done, script) and not is_more]
            suit, script = script.order.at, then

    def _goes_on(self, script: Script, then: Script) -> bool:
        if script.visits[0].tableau.under_way is not None:
            return False  # one suit's words might go on only if that trick were lost
        is_same = then.order.at == script.order.at and not then.cases
        is_sure = not self._may_be_gone(script) or self._is_retried(script, then)
        return is_same and is_sure and not (script.order.sweep or then.order.sweep)

    def _opening(self, link: str, at: int, suit: int | None) -> str:
        """It names the suit, unless the play simply goes on in it."""
        if len(self._names.of) == 1 or at == suit:
            return link
        verb = "start with" if suit is None else "turn to"
        return f"{link} {verb} {self._names.plural(at)}:".strip()

    def _steps(self, stretch: Sequence[Script], before: int | None) -> str:
        (at, _, sweep), (*earlier, last) = stretch[0].order, stretch
        if sweep:
            return self._sweep(last, is_begun=at == before)
        if _gives_up(last):
            said = [self._steps(earlier, before)] if earlier else []
            one = "another" if earlier and _gives_up(earlier[-1]) else "a"
            return ", then ".join([*said, f"give up {one} {self._names.noun(at)}"])
        if earlier and self._is_retried(earlier[-1], last):
            return f"{self._planned(earlier)}, and try again if you still hold it"
        return self._planned(stretch) + self._rider(last, earlier) * self._may_be_gone(last)

    def _rider(self, script: Script, earlier: Sequence[Script]) -> str:
        """Why a step may be passed over: its card has gone, or its hand is out of reach."""
        plan, entries = script.order.plan, self._names.layouts.question.entries
        is_tried = any(each.order.plan.step.high == plan.step.high for each in earlier)
        if entries == UNLIMITED or is_tried:
            return ", if you still hold it" * (not plan.spares)  # a spare has its own such words
        if entries[plan.step.hand] == 0:
            return f", if {self._names.of[0].hand(plan.step.hand)} has the lead"
        return ", if you still can"

    def _is_retried(self, script: Script, then: Script) -> bool:
        """Whether a lead towards a card is made again, in case the card was not needed."""
        plan = then.order.plan
        is_bare = plan.step.lead == LOW and not (plan.replies or plan.spares)
        is_same = (script.order.at, script.order.plan.step) == (then.order.at, plan.step)
        return is_bare and is_same and not script.order.plan.replies and self._may_be_gone(then)

    def _planned(self, stretch: Sequence[Script]) -> str:
        at, plan = stretch[0].order.at, None
        for each in reversed(stretch):
            visits = sorted(each.visits, key=lambda e: -self._weigh(e.spot.lies & self._wins))
            visits = [visit for visit in visits if visit.spot.lies & self._wins] or visits
            visits.sort(key=lambda e: not each.order.plan.step.cards(e.tableau.suit(at)))
            arrivals = tuple(Arrival(visit.tableau.suit(at), (), (1, 1)) for visit in visits)
            plan = replace(each.order.plan, then=plan, arrivals=arrivals)
        assert plan
        text = book_words(plan, self._names.of[at]).summary
        return f"{text[0].lower()}{text[1:-1]}"

    def _sweep(self, sweep: Script, is_begun: bool) -> str:
        at, rest = sweep.order.at, "remaining " * is_begun
        noun, positions = self._names.noun(at), [each.tableau.suits[at] for each in sweep.visits]
        masters = {*map(_masters, positions)}
        named = the(high) if len(masters) == 1 and (high := masters.pop()) else ""
        is_long = any(2 * each.rounds > len(each.missing) + 1 for each in positions)
        if sweep.order.sweep == "winners":
            is_all = all(top_winners(each) == each.rounds for each in positions)
            if is_all or is_begun or not (named and is_long):
                return f"cash your {rest}{noun} winners"
            return f"cash {named}, and any {noun} that is then good"
        if self._names.layouts.question.no_exit and all(e.rounds <= 1 for e in positions):
            return f"exit with your last {noun}"
        ours = [sum(each.hands, ()) for each in positions]
        pairs = [*zip(ours, positions, strict=True)]
        if is_long and all(e.is_master(c) or c < TEN - 1 for cards, e in pairs for c in cards):
            tops = named or f"your {rest}top {noun}s" * any(map(_masters, positions))
            cash = f"cash {tops}, then " * bool(tops)
            is_once = all(each.tableau.footing.lose in (0, 1) for each in sweep.visits)
            loser = f"a {noun} if need be," if is_once else "what you must"
            return f"{cash}give up {loser} to set up the suit"
        theirs = {(*(c for c in e.missing if c > max(cards)),) for cards, e in pairs}
        is_one = len(theirs) == 1 and len(top := theirs.pop()) == 1
        drives = is_one and self._names.of[at].run(top[0]) == top
        return f"play your {rest}{noun}s from the top" + (
            f" to drive out {the(top)}" if drives else ""
        )

    def _may_be_gone(self, script: Script) -> bool:
        """Whether the order names a card that has often been played by then."""
        is_usual = 3 * self._weigh(script.passed_over) > self._weigh(reaching(script))
        is_often = is_usual or self._is_often(script.passed_over, script, 50)
        return script.order.plan.step.high > 0 and is_often

    def _is_often(self, lies: JointSet, script: Script, seldom: int = _SELDOM) -> bool:
        return seldom * self._weigh(lies & self._wins) > self._weigh(reaching(script) & self._wins)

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


def _guard_sentences(book: Playbook, names: SuitNames) -> Iterator[str]:
    """Suits that are met alike are told together."""
    layouts, alike = names.layouts, dict[str, list[str]]()
    guards = book.guards
    if not (layouts.rules.open_suits and (_is_theirs(layouts) or _lets_them_in(book, layouts))):
        return
    for at in layouts.rules.open_suits:
        if said := _meeting(guards[at], at, names):
            alike.setdefault(said, []).append(names.plural(at))
    led = Disciple(layouts, guards).guarded(layouts.start)
    for said, suits in alike.items():
        opening = "Now and whenever" if led is not None and names.plural(led) in suits else "If"
        yield f"{opening} they lead {listed(suits, 'or')}, {said}."


def _lets_them_in(book: Playbook, layouts: JointLayouts) -> bool:
    """Whether the line ever makes after losing a trick."""
    start = layouts.start._replace(footing=layouts.start.footing._replace(lose=0))
    strict = Disciple(layouts, book.guards).playbook(book.script, Spot(start, layouts.all))
    return strict.wins != book.wins


def _useful(position: Position) -> list[list[Card]]:
    """Each hand's cards that are likely to beat one of theirs."""
    lowest = max(min(position.missing, default=RUFF), min(TEN - 2, position.top_missing))
    return [[card for card in position.playable(hand) if card > lowest] for hand in EITHER]


def _meeting(guard: Guard, at: int, names: SuitNames) -> str:
    """Only what a player would not do unbidden, or else the one thing that he would."""
    position, words = names.layouts.start.suits[at], names.of[at]
    useful, usual = _useful(position), "win as cheaply as you can"
    if not (cards := sorted(chain(*useful), reverse=True)):
        return usual * bool(position.under_way)
    seconds = [
        (f"play low from {words.hand(1 - side)}" if card == LOW else f"put up {the(card)}")
        + f" when {words.defender(side)} leads"
        for side, card in enumerate(guard.seconds)
        if card
    ]
    if guard.held_up:
        last = _holding_up(guard, position, cards)
    elif seconds:
        last = f"otherwise {usual}"
    elif all(map(position.is_master, cards)):
        last = "win at once"
    else:
        last = usual + ", letting a low lead run to fourth hand" * all(useful)
    return ", ".join([*seconds, "and " * bool(seconds) + last])


def _holding_up(guard: Guard, position: Position, cards: Sequence[Card]) -> str:
    rounds, masters = guard.held_up, [*filter(position.is_master, cards)]
    ducked = f"the {listed([ordinal(each) for each in rounds])} round{'s' * (len(rounds) > 1)}"
    if not guard.keeps_top and len(masters) < len(cards):
        return f"duck {ducked}"
    when = f"until the {ordinal(rounds[-1] + 1)} round" if rounds[0] == 1 else f"on {ducked}"
    lower = [card for card in cards if card not in (*masters, *guard.seconds)]
    cheaply = f", but win with {the(lower, 'or')} if you can" if lower else ""
    return f"hold up {the(masters)} {when}{cheaply}"
