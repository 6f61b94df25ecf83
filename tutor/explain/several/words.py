"""A playbook in English. The steps within a suit are worded as they are for that suit alone."""

from collections.abc import Iterator, Sequence
from typing import Final

from tactics.cards import TEN, Card
from tutor.explain.line import Words, book_words
from tutor.explain.vocabulary import Vocabulary, ordinal, rank_name, the
from tutor.model.played import DEFENDERS
from tutor.model.rules import LOW, Arrival, Plan
from tutor.model.several.layouts import JointLayouts, JointSet
from tutor.model.several.question import SUIT_NOUNS
from tutor.model.several.script import Guard, Playbook, Script, Sign
from tutor.model.text.prose import Outline, Point, capitalised, listed, number

_SELDOM: Final = 50  # what happens less than once in so many times needs no word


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
    question, script = names.layouts.question, book.script
    steps = [*_Teller(names, book.wins).points(script, None, is_first=True)]
    guards = [Point(each) for each in _guard_sentences(book.guards, names)]
    is_theirs = question.lead is not None and question.lead in DEFENDERS
    cash = "Cash your winners as soon as you have enough" if script else "Cash your winners"
    cash = cash if script or not is_theirs else "Cash your winners when you get in"
    points = (*guards, *steps) if is_theirs else (*steps, *guards)
    points += (Point(cash + _in_order(names.layouts) + "."),)
    return Words(_run_together(points), Outline(points))


def _in_order(layouts: JointLayouts) -> str:
    """Said only where two winners could fall on one trick."""
    for suit in layouts.start.suits:
        north, south = suit.hands
        if len(north) != len(south) and north and south and min(north[0], south[0]) >= TEN:
            return ", the shorter hand's first"
    return ""


def _run_together(points: Sequence[Point]) -> str:
    return " ".join(p.text + (f" ({_run_together(p.cases)})" if p.cases else "") for p in points)


class _Teller:
    def __init__(self, names: SuitNames, wins: JointSet) -> None:
        self._names, self._wins, self._weigh = names, wins, names.layouts.weigh

    def points(self, script: Script | None, suit: int | None, is_first: bool) -> Iterator[Point]:
        """One for each stretch of play in a suit, and one for each case."""
        before: Script | None = None
        while script:
            for index, (signs, branch) in enumerate(script.cases):
                seen = " and ".join(self._sign(sign) for sign in signs)
                opening = f"{'Or if' if index else 'If'} {seen}, play like this instead:"
                yield Point(opening, (*self.points(branch, suit, is_first=False),))
            stretch = [script]
            while self._goes_on(stretch[-1]):
                assert stretch[-1].then
                stretch.append(stretch[-1].then)
            link = "otherwise" if script.cases else self._link(before, script)
            opening = self._opening(link, script.order.at, suit, is_first and not script.cases)
            yield Point(capitalised(f"{opening} {self._steps(stretch)}."))
            before, suit, script, is_first = script, script.order.at, stretch[-1].then, False

    def _goes_on(self, script: Script) -> bool:
        then = script.then
        is_same = then is not None and then.order.at == script.order.at and not then.cases
        return is_same and not self._may_be_gone(script)

    def _link(self, before: Script | None, script: Script) -> str:
        if before is None:
            return ""
        done = self._reaching(before) & ~self._reaching(script)
        return "if that is not enough," if self._is_often(done, before) else "then"

    def _opening(self, link: str, at: int, suit: int | None, is_first: bool) -> str:
        name = self._names.plural(at)
        if len(self._names.of) == 1:
            return link
        if is_first:
            is_theirs = self._names.layouts.question.lead in tuple(DEFENDERS)
            return f"{'when you are in, start' if is_theirs else 'start'} with {name}:"
        return f"{link} {'go on with' if at == suit else 'turn to'} {name}:".strip()

    def _steps(self, stretch: Sequence[Script]) -> str:
        plan: Plan | None = None
        for each in reversed(stretch):
            (at, own), visits = each.order, each.visits
            arrivals = tuple(Arrival(visit.tableau.suit(at), (), (1, 1)) for visit in visits)
            plan = Plan(own.step, own.replies, then=plan, arrivals=arrivals)
        assert plan
        text = book_words(plan, self._names.of[stretch[0].order.at]).summary
        rider = ", if you still hold it" * self._may_be_gone(stretch[-1])
        return f"{text[0].lower()}{text[1:-1]}{rider}"

    def _may_be_gone(self, script: Script) -> bool:
        """Whether the order names a card that has often been played by then."""
        return script.order.plan.step.high > 0 and self._is_often(script.passed_over, script)

    def _reaching(self, script: Script) -> JointSet:
        found = script.passed_over
        for visit in script.visits:
            found |= visit.spot.lies
        for _, branch in script.cases:
            found |= self._reaching(branch)
        return found & self._wins

    def _is_often(self, lies: JointSet, script: Script) -> bool:
        return _SELDOM * self._weigh(lies & self._wins) > self._weigh(self._reaching(script))

    def _sign(self, sign: Sign) -> str:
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
                return f"{who} has shown out in {suit}"
            case "long":
                return f"{who} has turned up with {number(count)} {suit} or more"
            case "broken":
                held = f"still have a {names.noun(at)}" if denied else f"have no {suit} left"
                return f"the defenders {held}"
            case "last":
                return f"you {'can still' if denied else 'cannot'} afford to lose a trick"


def _guard_sentences(guards: Sequence[Guard], names: SuitNames) -> Iterator[str]:
    """Suits that are met alike are told together."""
    layouts, alike = names.layouts, dict[str, list[str]]()
    if layouts.start.footing.defender is None and layouts.question.lose == 0:
        return
    for at in layouts.rules.open_suits:
        if said := _meeting(guards[at], at, names):
            alike.setdefault(said, []).append(names.plural(at))
    for said, suits in alike.items():
        yield f"If they lead {listed(suits, 'or')}, {said}."


def _meeting(guard: Guard, at: int, names: SuitNames) -> str:
    position, words = names.layouts.start.suits[at], names.of[at]
    lowest = min(position.missing, default=0)
    useful = [[card for card in position.playable(hand) if card > lowest] for hand in (0, 1)]
    cards = sorted(useful[0] + useful[1], reverse=True)
    if not cards or not position.missing:
        return ""
    usual = "beat their card as cheaply as you can"
    if all(useful):
        usual = (
            f"play low in second seat unless the other hand cannot beat the lead, and then {usual}"
        )
    elif all(map(position.is_master, cards)):
        usual = "win at once"
    others = [
        f"{words.defender(side)} leads, "
        + (f"play low from {words.hand(1 - side)}" if card == LOW else f"put up {the(card)}")
        for side, card in enumerate(guard.seconds)
        if card
    ]
    usual += "".join(f" (but if {each})" for each in others)
    if not (rounds := guard.held_up):
        return usual
    ducked = f"the {listed([ordinal(each) for each in rounds])} round{'s' * (len(rounds) > 1)}"
    if guard.keeps_top:
        masters = listed([rank_name(each) for each in cards if position.is_master(each)])
        return f"{usual}, but hold up the {masters} on {ducked}"
    if len(cards) == 1 and rounds[0] == 1 and position.is_master(cards[0]):
        return f"hold up {the(cards[0])} until the {ordinal(rounds[-1] + 1)} round"
    return f"duck {ducked}, and on any other {usual}"
