"""A line's rules in English: as an outline, and as the few sentences a book would print."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from tactics.cards import NO_CARD, RUFF, Card, Cards
from tactics.position import Position
from tactics.seven import has_cover
from tutor.explain.line.branches import (
    arranged,
    is_fork,
    is_on_second_hand,
    merged,
    show_outs,
)
from tutor.explain.line.endings import marked_finesse, playing_on, short_hand_first
from tutor.explain.line.trick_under_way import is_one_card, rest_of_trick
from tutor.explain.vocabulary import Vocabulary, instead, ordinal, the
from tutor.model.conventions import third_hand
from tutor.model.rules import LOW, Arrival, Case, Plan, Step, When, only
from tutor.model.text.prose import Outline, Point, capitalised, number
from tutor.model.trick import Trick

OTHERWISE = "otherwise"
_BRIEF = 36  # words
_BUT = "but "

Cases = tuple[tuple[str, "Passage"], ...]


class Passage(NamedTuple):
    """Steps played one after another, and cases: of the round that they name, or else the last."""

    steps: str
    cases: Cases = ()


@dataclass(frozen=True)
class Words:
    """The same words, run together and as an outline. The `opening` stops before any case."""

    summary: str
    outline: Outline
    opening: str = ""


def is_brief(summary: str) -> bool:
    """Whether a line can stand beside another without burying it."""
    return len(summary.split()) <= _BRIEF


def book_words(plan: Plan, vocabulary: Vocabulary) -> Words:
    passage = _Writer(vocabulary).passage(plan, None, vocabulary.rounds_played + 1)
    return Words(sentences(passage), Outline((_point("", passage),)), passage.steps)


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
            clauses.append(_opening(condition) * (index == 0) + _bracketed(condition, each))
    return "; ".join(clauses)


def _bracketed(lead: str, passage: Passage) -> str:
    inner = "; ".join(_bracketed(*case) for case in passage.cases)
    return _joined(lead, passage.steps) + (f" ({_opening(inner)}{inner})" if inner else "")


def _opening(condition: str) -> str:
    return "" if condition.startswith(_BUT) else "then, "


class _Writer:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary

    def passage(
        self,
        plan: Plan,
        before: Plan | None,
        nth: int,
        is_aside: bool = False,
        is_next: bool = False,
    ) -> Passage:
        """The main line from the `nth` round on, and then its exceptions.

        With `is_next`, the first step might otherwise be taken for third hand's card.
        """
        may_fork = True  # after other cases, a fork would put them out of order
        plans = [plan := arranged(plan, may_fork)]
        while plan.then and not ((may_fork and is_fork(plan)) or _ends_if_won(plan)):
            may_fork &= all(case.is_void for case in plan.cases)
            plans.append(plan := arranged(plan.then, may_fork))
        steps = [*_counted(self._steps(plans, before, is_next))]
        if is_next:
            steps[0] = _next(steps[0])
        ending = "" if is_aside else playing_on(plan.then_arrivals)
        if plan.ending:
            ending = short_hand_first(plan.then_arrivals, self._vocabulary)
        rounds, fork = [*enumerate(plans, nth)], []
        if plan.then or (ending and may_fork and is_fork(plan)):
            last, rest = rounds[-1][0], Passage(ending)
            ways = [case for case in plan.cases if case not in show_outs(plan)]
            if plan.then:
                is_next = bool(ways) and all(map(is_on_second_hand, ways))
                rest = self.passage(plan.then, plan, last + 1, is_aside, is_next)
            fork = self._cases(plan, ways, last, is_named=bool(before or plans[1:]))
            fork.append((OTHERWISE if fork else "if you lose the trick", rest))
        elif ending:
            steps.append(ending)
        is_named = bool(before or plans[1:] or ending or fork)
        cases = self._exceptional(rounds, is_named, bool(fork or ending), bool(fork))
        return Passage(", then ".join(steps), (*fork, *cases))

    def _exceptional(
        self, rounds: Sequence[tuple[int, Plan]], is_named: bool, goes_on: bool, forks: bool
    ) -> list[tuple[str, Passage]]:
        """Round by round, and show-outs last. If it `forks`, the last round has no others left."""
        told = [(nth, plan, show_outs(plan)) for nth, plan in rounds]
        told[:0] = [
            (nth, plan, [case for case in plan.cases if case not in voids])
            for nth, plan, voids in told[: len(told) - forks]
        ]
        cases, but = list[tuple[str, Passage]](), _BUT
        for nth, plan, some in told:
            for condition, sequel in self._cases(plan, some, nth, is_named):
                departs = (goes_on or nth < rounds[-1][0]) and condition.startswith("if")
                cases.append((but * departs + condition, sequel))
                but *= not departs
        return cases

    def _steps(self, plans: Sequence[Plan], before: Plan | None, is_next: bool) -> Iterator[str]:
        """Rounds that are alike are told together: `cash the ace and king`, `duck twice`."""
        for _, (*run,) in groupby(plans, self._kind):
            plan, times = run[0], len(run)
            is_plain = not any(each.cases for each in run)
            if self._cashes(plan):
                yield from ("cash " + each for each in _descents(run))
            elif plan.covers:
                is_kept_up = times > 1 and is_plain and _empties_the_hand(run[-1])
                is_again = (
                    before and before.step.hand == plan.step.hand and not self._cashes(before)
                )
                often = " again" if is_again and times == 1 else _often(times)
                yield self._vocabulary.covering(
                    plan.step, _positions(plan), None if is_kept_up else often
                )
            elif times > 1 and plan.step == Step(plan.step.hand, LOW, RUFF):
                yield f"ruff {number(times)} low cards"
            elif times > 1 and is_plain and _is_kept_up(run[-1]):
                origin = f" from {self._vocabulary.hand(plan.step.hand)}" * (before is None)
                yield f"keep leading{origin} towards {the(plan.step.third)}"
            elif times > 1 and plan.step.ducks:
                yield from [self._step(plan, before)] * times
            else:
                for each, last in zip(run, [before, *run], strict=False):
                    yield self._step(each, last, may_repeat=not (is_next and each is plans[0]))
            before = run[-1]

    def _kind(self, plan: Plan) -> object:
        """Steps of one kind can be told together. One that has any rider stands alone."""
        crosses = self._vocabulary.crossing(plan.step, _positions(plan))
        if plan.replies or plan.spares or crosses or plan.position.under_way:
            return plan
        if plan.covers:
            return plan.step.hand
        return None if self._cashes(plan) else plan.step

    def _cashes(self, plan: Plan) -> bool:
        (_, lead, third), positions = plan.step, _positions(plan)
        crosses = self._vocabulary.crossing(plan.step, positions)
        is_bare = third == LOW and not (plan.replies or crosses or plan.position.under_way)
        return is_bare and all(position.is_master(lead) for position in positions)

    def _step(self, plan: Plan, before: Plan | None, may_repeat: bool = True) -> str:
        if plan.position.under_way:
            return rest_of_trick(plan, plan.position, self._vocabulary) + self._exceptions(plan)
        text = self._vocabulary.step(plan.step, _finesse_first(plan), first=before is None)
        is_repeated = may_repeat and before and before.step == plan.step and not plan.spares
        # A card that is still there to be finessed was not finessed before.
        if is_repeated and LOW < plan.step.third < RUFF and not _is_finesse(plan):
            text += " again"
        return text + _spares(plan) + self._exceptions(plan)

    def _cases(
        self, plan: Plan, told: Sequence[Case], nth: int, is_named: bool
    ) -> list[tuple[str, Passage]]:
        cases: list[tuple[str, Passage]] = []
        earlier: list[Trick] = []
        for case in told:
            condition = self._condition(plan, case, nth if is_named else None)
            if any(map(case.holds, earlier)) or (case.is_void and case not in show_outs(plan)):
                condition = "otherwise, " + condition
            earlier += [arrival.tricks[-1] for arrival in case.arrivals if arrival.weight[1]]
            cases.append((condition, self._sequel(plan, case, nth + 1)))
        return cases

    def _condition(self, plan: Plan, case: Case, nth: int | None) -> str:
        """With `nth`, it names its round."""
        whens, positions, said = merged(case.whens), _positions(plan), []
        for when in whens:
            if nth is None:
                said.append(self._vocabulary.when(when, plan.step, positions))
                continue
            cards = self._vocabulary.when(when._replace(won=None), plan.step, positions)
            trick = f"the {ordinal(nth)} round" if when is whens[-1] else "the trick"
            if when.won is None:
                said.append(cards + f" on {trick}" * (when is whens[-1]))
            else:
                result = f"you {'win' if when.won else 'lose'} {trick}"
                said.append(" and ".join(filter(None, [cards, result])))
        return "if " + ", or if ".join(said)

    def _sequel(self, plan: Plan, case: Case, nth: int) -> Passage:
        """Third hand's card, if the case settles it, and the rounds from the `nth` on."""
        third = self._third_hand(plan, case, _positions(plan))
        rest = Passage("play from the top")
        if case.plan:
            is_next = is_on_second_hand(case) and not (third or is_one_card(plan.position))
            rest = self.passage(case.plan, plan, nth, is_aside=True, is_next=is_next)
        elif case.ending:
            ending = marked_finesse if case.ending == "marked finesse" else short_hand_first
            rest = Passage(ending(case.arrivals, self._vocabulary))
        elif third and not any(
            each.live or (plan.then and each.weight[1]) for each in case.arrivals
        ):
            return Passage(third)
        return rest._replace(steps=", then ".join(filter(None, [third, rest.steps])))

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
        # After a show-out, "play from the top" would be taken for third hand's card.
        is_vague = not (case.plan or case.ending == "marked finesse" or self._cashes(plan))
        is_low = (third_hand(p, plan, NO_CARD) == p.lowest(1 - step.hand) for p in positions)
        if seconds == (NO_CARD,) and is_vague and all(is_low):
            return "play low" if len(plan.position.hands[1 - step.hand]) > 1 else ""
        # A low lead is an honour where nothing else is left.
        if any(second < max(plan.step_in(p).cards(p) or (step.high,)) for p, second in faced):
            return ""
        thirds = {position.cheapest_over(1 - step.hand, second) for position, second in faced}
        if thirds == {NO_CARD}:
            return "play low" if len(plan.position.hands[1 - step.hand]) > 1 else ""
        if NO_CARD in thirds:
            return "cover if you can"
        if len(thirds) > 1:
            return "cover his card"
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
            if not any(_is_reply_to(case, cards, positions) for case in plan.cases):
                when = vocabulary.when(When(cards), plan.step, positions)
                exceptions.append(f"{self._third(third, plan)} if {when}")
        return f" (but {' and '.join(exceptions)})" if exceptions else ""


def _counted(steps: Iterator[str]) -> Iterator[str]:
    """The same words are said once, with how often."""
    for words, same in groupby(steps):
        times = len([*same])
        yield words + "," * (times > 1 and words.endswith("can")) + _often(times)


def _often(times: int) -> str:
    return {1: "", 2: " twice"}.get(times, f" {number(times)} times")


def _next(step: str) -> str:
    """The word would be lost at the end of a step that has a rider."""
    has_rider = {*step} & {*",("} or (" and " in step and not step.startswith("cash"))
    return f"on the next round {step}" if has_rider else f"{step} next"


def _finesse_first(plan: Plan) -> list[Position]:
    """A lead towards a card is called a finesse if it is one after any usual play."""
    hand, lead, third = plan.step

    def is_one(each: Arrival) -> bool:
        return bool(lead == LOW and each.weight[0] and has_cover(each.position, 1 - hand, third))

    arrivals = (
        sorted(plan.arrivals, key=is_one, reverse=True) if LOW < third < RUFF else plan.arrivals
    )
    return [each.position for each in arrivals]


def _is_finesse(plan: Plan) -> bool:
    return has_cover(_finesse_first(plan)[0], 1 - plan.step.hand, plan.step.third)


def _ends_if_won(plan: Plan) -> bool:
    """Whether a defender has led, and the words go on only if he or his partner wins."""
    trick, position = plan.position.under_way, plan.position
    if not (trick and trick.defender_led) or plan.step.ducks or plan.cases:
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


def _empties_the_hand(plan: Plan) -> bool:
    """Whether the steps end with the last card of the hand that leads."""
    return not plan.then and all(len(each.hands[plan.step.hand]) == 1 for each in _positions(plan))
