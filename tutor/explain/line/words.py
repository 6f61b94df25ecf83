"""A line's rules in English: as an outline, and as the few sentences a book would print."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from tactics.cards import NO_CARD, RUFF, TEN, Card, Cards
from tactics.position import NO_RUFFS, Position
from tactics.seven import has_cover
from tutor.explain.line.trick_under_way import is_one_card, rest_of_trick
from tutor.explain.vocabulary import Vocabulary, instead, rank_name, the
from tutor.model.rules import LOW, Arrival, Case, Plan, Step, When, only
from tutor.model.text.prose import Outline, Point, capitalised, listed, number
from tutor.model.trick import Trick

OTHERWISE = "otherwise"
_BRIEF = 36  # words
_EITHER_SHOWS_OUT = {When(second=(NO_CARD,)), When(fourth=(NO_CARD,))}

Cases = tuple[tuple[str, "Passage"], ...]


class Passage(NamedTuple):
    """Steps played one after another, and the cases that hang from the last of them."""

    steps: str
    cases: Cases = ()
    is_this_trick: bool = False  # it only says what third hand plays


@dataclass(frozen=True)
class Words:
    """The same words, run together and as an outline."""

    summary: str
    outline: Outline


def is_brief(summary: str) -> bool:
    """Whether a line can stand beside another without burying it."""
    return len(summary.split()) <= _BRIEF


def book_words(plan: Plan, vocabulary: Vocabulary) -> Words:
    passage = _Writer(vocabulary).passage(plan, None)
    return Words(sentences(passage), Outline((_point("", passage),)))


def step_words(
    vocabulary: Vocabulary, step: Step, positions: Sequence[Position], first: bool = False
) -> str:
    """A step alone, whether it begins a trick or finishes one."""
    if positions[0].under_way:
        return rest_of_trick(only(step), positions[0], vocabulary)
    return vocabulary.step(step, positions, first)


def _joined(lead: str, steps: str) -> str:
    return f"{lead}{',' * (lead != OTHERWISE)} {steps}" if lead else steps


def _point(lead: str, passage: Passage) -> Point:
    cases = tuple(_point(*case) for case in passage.cases)
    return Point(capitalised(_joined(lead, passage.steps)) + ".", cases)


def sentences(passage: Passage, lead: str = "") -> str:
    said = [capitalised(_joined(lead, passage.steps)) + "."]
    for condition, each in passage.cases:
        if condition == OTHERWISE:
            said.append(sentences(each, condition))
        else:
            said.append(capitalised(_clauses(condition, each)) + ".")
    return " ".join(said)


def _clauses(lead: str, passage: Passage) -> str:
    clauses = [_joined(lead, passage.steps)]
    for index, (condition, each) in enumerate(passage.cases):
        if condition == OTHERWISE:
            clauses.append(_clauses(condition, each))
        else:
            clauses.append("then, " * (index == 0) + _bracketed(condition, each))
    return "; ".join(clauses)


def _bracketed(lead: str, passage: Passage) -> str:
    inner = "; ".join(_bracketed(*case) for case in passage.cases)
    return _joined(lead, passage.steps) + (f" (then, {inner})" if inner else "")


class _Writer:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary

    def passage(self, plan: Plan, before: Plan | None, is_aside: bool = False) -> Passage:
        plans = [plan]
        while plan.then and not (plan.cases or _ends_if_won(plan)):
            plans.append(plan := plan.then)
        steps, cases = [*_counted(self._steps(plans, before))], self._cases(plan)
        ending = "" if is_aside else _ending(plan.then_arrivals)
        if plan.ending:
            ending = self._short_hand_first(plan.then_arrivals)
        if plan.then:
            rest = self.passage(plan.then, plan, is_aside)
            if any(each.is_this_trick for _, each in cases):
                rest = rest._replace(steps=f"on the next round {rest.steps}")
            cases.append((OTHERWISE if cases else "if you lose the trick", rest))
        elif ending and cases:
            cases.append((OTHERWISE, Passage(ending)))
        elif ending:
            steps.append(ending)
        return Passage(", then ".join(steps), self._put_positively(plan, cases))

    def _put_positively(self, plan: Plan, cases: list[tuple[str, Passage]]) -> Cases:
        """`If the eight appears… Otherwise…` is easier to follow than its opposite."""
        when = plan.cases[0].whens[0] if len(plan.cases) == len(cases) - 1 == 1 else When()
        if not when.neither or plan.cases[0].whens != (When(neither=when.neither),):
            return tuple(cases)
        condition = self._vocabulary.when(When(either=when.neither), plan.step, _positions(plan))
        return (f"if {condition}", cases[1][1]), (OTHERWISE, cases[0][1])

    def _short_hand_first(self, arrivals: Sequence[Arrival]) -> str:
        positions = [each.position for each in arrivals]
        short = len(positions[0].hands[1]) < len(positions[0].hands[0])
        name = self._vocabulary.hand(short)
        tops = [(each, each.hands[short][0]) for each in positions if each.hands[short]]
        if all(position.is_master(card) for position, card in tops):
            return f"cash your winners, {name}'s first"
        if all(position.are_equals(card, _top(position)) for position, card in tops):
            return f"play your high cards, {name}'s first"
        return f"play from the top, taking {name}'s winners as soon as they are good"

    def _steps(self, plans: Sequence[Plan], before: Plan | None) -> Iterator[str]:
        """Rounds that are alike are told together: `cash the ace and king`, `duck twice`."""
        for _, (*run,) in groupby(plans, self._kind):
            plan, times = run[0], len(run)
            if self._cashes(plan):
                yield ", then ".join(["cash " + each for each in _descents(run)])
            elif times > 1 and plan.step == Step(plan.step.hand, LOW, RUFF):
                yield f"ruff {number(times)} low cards"
            elif times > 1 and _is_kept_up(run[-1]):
                origin = f" from {self._vocabulary.hand(plan.step.hand)}" * (before is None)
                yield f"keep leading{origin} towards {the(plan.step.third)}"
            elif times > 1 and plan.step.ducks:
                yield from [self._step(plan, before)] * times
            else:
                yield from map(self._step, run, [before, *run])
            before = run[-1]

    def _kind(self, plan: Plan) -> object:
        """Steps of one kind can be told together. One that has any rider stands alone."""
        crosses = self._vocabulary.crossing(plan.step, _positions(plan))
        if plan.replies or plan.spares or plan.covers or crosses or plan.position.under_way:
            return plan
        return None if self._cashes(plan) else plan.step

    def _cashes(self, plan: Plan) -> bool:
        (_, lead, third), positions = plan.step, _positions(plan)
        crosses = self._vocabulary.crossing(plan.step, positions)
        is_bare = third == LOW and not (plan.replies or crosses or plan.position.under_way)
        return is_bare and all(position.is_master(lead) for position in positions)

    def _step(self, plan: Plan, before: Plan | None) -> str:
        if plan.position.under_way:
            return rest_of_trick(plan, plan.position, self._vocabulary) + self._exceptions(plan)
        if plan.covers:
            return self._vocabulary.covering(plan.step, _positions(plan))
        text = self._vocabulary.step(plan.step, _positions(plan), first=before is None)
        if before and before.step == plan.step and LOW < plan.step.third < RUFF and not plan.spares:
            text += " again"
        return text + _spares(plan) + self._exceptions(plan)

    def _cases(self, plan: Plan) -> list[tuple[str, Passage]]:
        cases: list[tuple[str, Passage]] = []
        earlier: list[Trick] = []
        positions = _positions(plan)
        for case in plan.cases:
            whens = (
                self._vocabulary.when(when, plan.step, positions) for when in _merged(case.whens)
            )
            condition = "if " + ", or if ".join(whens)
            if any(case.holds(trick) for trick in earlier):
                condition = "otherwise, " + condition
            earlier += [arrival.tricks[-1] for arrival in case.arrivals]
            third = self._third_hand(plan, case, positions)
            if case.plan:
                steps, more, _ = self.passage(case.plan, plan, is_aside=True)
            elif case.ending:
                is_marked = case.ending == "marked finesse"
                ending = self._marked_finesse if is_marked else self._short_hand_first
                steps, more = ending(case.arrivals), ()
            else:
                settled = third and not any(arrival.live for arrival in case.arrivals)
                steps, more = "" if settled else "play from the top", ()
            said = ", then ".join(filter(None, [third, steps]))
            cases.append((condition, Passage(said, more, is_this_trick=not steps)))
        return cases

    def _marked_finesse(self, arrivals: Sequence[Arrival]) -> str:
        """`finesse against West's jack`, if it is always that defender and that card."""
        words, victims = self._vocabulary, set()
        for position, tricks, *_ in (arrival for arrival in arrivals if arrival.marked):
            holder = int(any(trick.card_of(0) == NO_CARD for trick in tricks))
            best = position.hands[1 - holder][0]
            top = next(card for card in position.missing if card < best)
            is_known = position.missing.count(top) == len(words.run(top)) < 3 and top >= TEN - 1
            is_alone = not any(TEN - 1 <= card < top for card in position.missing)
            victims.add((holder, words.run(top) * (is_known and is_alone)))
        (holder, cards), *others = victims
        if others or not cards:
            return "take the marked finesse"
        return f"finesse against {words.defender(holder)}'s {listed([*map(rank_name, cards)])}"

    def _third_hand(self, plan: Plan, case: Case, positions: Sequence[Position]) -> str:
        """What third hand plays, for a case that turns on second hand's card alone."""
        seconds, step = case.whens[0].second, plan.step
        if case.whens != (When(second=seconds),) or not seconds or is_one_card(plan.position):
            return ""
        faced = [(p, card) for p in positions for card in seconds if card in (*p.missing, NO_CARD)]
        for cards, third in plan.replies:
            if _is_reply_to(case, cards, positions):
                covers = NO_CARD not in cards and max(cards) < third < RUFF
                return f"cover with {the(third)}" if covers else self._third(third, plan)
        overruled = any(set(cards).intersection(seconds) for cards, _ in plan.replies)
        if plan.position.under_way or overruled or step.ducks:
            return ""
        # A low lead is an honour where nothing else is left.
        if any(second < max(plan.step_in(p).cards(p) or (step.high,)) for p, second in faced):
            return ""
        thirds = {position.cheapest_over(1 - step.hand, second) for position, second in faced}
        if thirds == {NO_CARD}:
            return "play low" if len(plan.position.hands[1 - step.hand]) > 1 else ""
        if NO_CARD in thirds:
            return "cover if you can"
        if len(thirds) > 1:
            return "beat his card"
        (card,) = thirds
        if card == RUFF:
            return "ruff"
        wins = all(position.is_master(card) for position in positions)
        return f"{'win' if wins else 'cover'} with {the(card)}"

    def _third(self, card: Card, plan: Plan) -> str:
        hands = (arrival.position.hands[1 - plan.step.hand] for arrival in plan.arrivals)
        return self._vocabulary.third(card, is_void=not any(hands))

    def _exceptions(self, plan: Plan) -> str:
        """Third hand's replies, apart from those that a case puts into words."""
        vocabulary, positions, exceptions = self._vocabulary, _positions(plan), []
        for cards, third in () if is_one_card(plan.position) else plan.replies:
            groups = tuple(card for card in cards if card), (NO_CARD,) * (NO_CARD in cards)
            whens = (
                vocabulary.when(When(group), plan.step, positions) for group in groups if group
            )
            if not any(_is_reply_to(case, cards, positions) for case in plan.cases):
                exceptions.append(f"{self._third(third, plan)} if {', or if '.join(whens)}")
        return f" (but {' and '.join(exceptions)})" if exceptions else ""


def _counted(steps: Iterator[str]) -> Iterator[str]:
    """The same words are said once, with how often."""
    for words, same in groupby(steps):
        often = {1: "", 2: " twice"}.get(times := len([*same]), f" {number(times)} times")
        yield words + "," * (times > 1 and words.endswith("can")) + often


def _ends_if_won(plan: Plan) -> bool:
    """Whether a defender has led, and the words go on only if he or his partner wins."""
    trick, position = plan.position.under_way, plan.position
    if not (trick and trick.defender_led) or plan.step.ducks:
        return False
    may_win = max(position.hands[1 - plan.step.hand], default=NO_CARD) > position.facing(NO_CARD)
    return may_win and not any(each.tricks[-1].won for each in plan.then_arrivals)


def _positions(plan: Plan) -> list[Position]:
    return [arrival.position for arrival in plan.arrivals]


def _is_reply_to(case: Case, cards: Cards, positions: Sequence[Position]) -> bool:
    """Whether the case turns on just these cards from second hand."""
    seconds = case.whens[0].second
    faced = {card for card in seconds if any(card in (*p.missing, NO_CARD) for p in positions)}
    return case.whens == (When(second=seconds),) and faced == set(cards)


def _merged(whens: Sequence[When]) -> list[When]:
    """One condition for each defender's cards: `if East plays the king or nine`."""
    if set(whens) >= _EITHER_SHOWS_OUT:
        whens = [
            *(when for when in whens if when not in _EITHER_SHOWS_OUT),
            When(either=(NO_CARD,)),
        ]
    seconds = [when for when in whens if when == When(second=when.second) and not when.is_void]
    fourths = [when for when in whens if when == When(fourth=when.fourth) and not when.is_void]
    merged = [When(second=sum((when.second for when in seconds), ()))] if seconds else []
    merged += [When(fourth=sum((when.fourth for when in fourths), ()))] if fourths else []
    return merged + [when for when in whens if when not in seconds + fourths]


def _descents(plans: Sequence[Plan]) -> list[str]:
    """`the queen and jack` and `the ace and king`: cards out of order are told apart."""
    runs: list[list[Card]] = []
    for plan in plans:
        if not runs or plan.step.lead > runs[-1][-1]:
            runs.append([])
        runs[-1].append(plan.step.lead)
    return [*map(the, runs)]


def _spares(plan: Plan) -> str:
    held = {card for position in _positions(plan) for card in position.hands[1 - plan.step.hand]}
    return instead([card for card in plan.spares if card in held and card != plan.step.third])


def _is_kept_up(plan: Plan) -> bool:
    """Whether the words end with a lead towards a card, and it cannot be led towards again."""
    hand, lead, third = plan.step
    if lead != LOW or plan.cases or plan.then or has_cover(plan.position, 1 - hand, third):
        return False
    last = (1 in map(len, position.hands) for position in _positions(plan))
    return third != LOW and all(last)


def _ending(arrivals: Sequence[Arrival]) -> str:
    """How play goes on, if the goal usually hangs on more than a last winner or two."""
    usual = [each for each in arrivals if each.weight[0] or each.live]
    usual = [each for each in usual if each.position.rounds > 1]
    if not usual:
        return ""
    if all(_has_only_spots(each.position) for each in arrivals):
        loses = any(not each.position.is_master(_top(each.position)) for each in usual)
        return "give up a trick" * loses
    position = usual[0].position
    is_obvious = (
        position.rounds == 2 and not all(position.hands) and position.is_master(_top(position))
    )
    return "play on from the top" * (usual[0].live and not is_obvious)


def _top(position: Position) -> Card:
    return max(sum(position.hands, ()))


def _has_only_spots(position: Position) -> bool:
    """Whether one hand is left with low cards that are all alike, and the other with nothing."""
    cards = sum(position.hands, ())
    is_alone = not all(position.hands) and position.ruffs == NO_RUFFS
    return is_alone and bool(cards) and cards[0] < TEN and position.are_equals(cards[0], cards[-1])
