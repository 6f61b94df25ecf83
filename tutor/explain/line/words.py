"""A line's rules in English: as an outline, and as the few sentences a book would print."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise
from typing import NamedTuple

from tactics.cards import NO_CARD, RUFF, Card, Cards
from tactics.position import EITHER, Position
from tactics.seven import has_cover
from tutor.explain.line.trick_under_way import is_one_card, rest_of_trick
from tutor.explain.vocabulary import Vocabulary, the
from tutor.model.prose import Outline, Point, capitalised, listed, number
from tutor.model.repeats import repeat_of, spendable
from tutor.model.rules import Arrival, Case, Plan, Step, When, only
from tutor.model.trick import Trick

OTHERWISE = "otherwise"
_RUFF = "ruff a low card"
_TOLD_TWICE = r"repeat the finesse|lead low from \w+( and duck)?"


class Passage(NamedTuple):
    """Steps played one after another, and the cases that hang from the last of them."""

    steps: str
    cases: tuple[tuple[str, "Passage"], ...] = ()


@dataclass(frozen=True)
class Words:
    """The same words, run together and as an outline. docs/lines.md says how they are read."""

    summary: str
    outline: Outline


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

    def passage(self, plan: Plan, before: Plan | None) -> Passage:
        steps: list[str] = []
        is_first = before is None
        while True:
            positions = [arrival.position for arrival in plan.arrivals]
            cases, merged = self._cases(plan, positions)
            text = self._step(plan, positions, before)
            steps.append(text + self._exceptions(plan, positions, merged))
            if cases or plan.then is None:
                break
            before, plan = plan, plan.then
        rest = plan.then_arrivals
        if plan.then:
            cases.append((OTHERWISE, self.passage(plan.then, plan)))
        elif rest and rest[0].position.rounds > 1:
            # Where cashing is the whole line, it must not seem to stop short of the target.
            cashes = is_first and all(step.startswith("cash") for step in steps)
            is_mid_suit = self._vocabulary.rounds_played and rest[0].weight[0]
            if not cases and (
                _is_unclear(rest)
                or (cashes and (rest[0].live or is_mid_suit or _must_give_up(rest)))
            ):
                steps.append(_ending(rest, "play on"))
            elif rest[0].weight[0] and _is_unclear(rest):
                cases.append((OTHERWISE, Passage(_ending(rest, "play on"))))
        return Passage(_run_together(steps), tuple(cases))

    def _step(self, plan: Plan, positions: Sequence[Position], before: Plan | None) -> str:
        if plan.position.under_way:
            return rest_of_trick(plan, plan.position, self._vocabulary)
        if plan.covers:
            hand, words = 1 - plan.step.hand, self._vocabulary
            is_finesse = has_cover(plan.position, hand, plan.step.high)
            again = "finesse again" if is_finesse else f"lead towards {words.hand(hand)} again"
            return words.crossing(plan.step, positions) + again
        if plan.equals:
            return "repeat the finesse"
        text = self._vocabulary.step(plan.step, positions, first=before is None)
        if before and text.startswith(("finesse", "run")) and _repeats(before, plan):
            return "repeat the finesse"
        return text

    def _cases(
        self, plan: Plan, positions: Sequence[Position]
    ) -> tuple[list[tuple[str, Passage]], set[Cards]]:
        """The cases, and the replies that they have already put into words."""
        cases: list[tuple[str, Passage]] = []
        merged: set[Cards] = set()
        earlier: list[Trick] = []
        for case in plan.cases:
            whens = (
                self._vocabulary.when(when, plan.step, positions) for when in _merged(case.whens)
            )
            condition = "if " + ", or if ".join(whens)
            if any(case.holds(trick) for trick in earlier):
                condition = "failing that, " + condition
            earlier += [arrival.tricks[-1] for arrival in case.arrivals if arrival.live]
            third = self._third_hand(plan, case, positions, merged)
            if case.plan:
                steps, more = self.passage(case.plan, plan)
            else:
                settled = not any(arrival.live or arrival.marked for arrival in case.arrivals)
                steps, more = "" if third and settled else _ending(case.arrivals, "play"), ()
            cases.append((condition, Passage(", then ".join(filter(None, [third, steps])), more)))
        return cases, merged

    def _third_hand(
        self, plan: Plan, case: Case, positions: Sequence[Position], merged: set[Cards]
    ) -> str:
        """What third hand plays, for a case that turns on second hand's card alone."""
        seconds, step = case.whens[0].second, plan.step
        if case.whens != (When(second=seconds),) or not seconds or is_one_card(plan.position):
            return ""
        faced = [(p, card) for p in positions for card in seconds if card in (*p.missing, NO_CARD)]
        for cards, third in plan.replies:
            if set(cards) == {second for _, second in faced}:
                merged.add(cards)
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
            return "beat it"
        (card,) = thirds
        if card == RUFF:
            return "ruff"
        wins = all(position.is_master(card) for position in positions)
        return f"{'win' if wins else 'cover'} with {the(card)}"

    def _third(self, card: Card, plan: Plan) -> str:
        hands = (arrival.position.hands[1 - plan.step.hand] for arrival in plan.arrivals)
        return self._vocabulary.third(card, is_void=not any(hands))

    def _exceptions(self, plan: Plan, positions: Sequence[Position], merged: set[Cards]) -> str:
        vocabulary, exceptions = self._vocabulary, []
        for cards, third in () if is_one_card(plan.position) else plan.replies:
            groups = tuple(card for card in cards if card), (NO_CARD,) * (NO_CARD in cards)
            whens = (
                vocabulary.when(When(group), plan.step, positions) for group in groups if group
            )
            if cards not in merged:
                exceptions.append(f"{self._third(third, plan)} if {', or if '.join(whens)}")
        return f" (but {' and '.join(exceptions)})" if exceptions else ""


def _merged(whens: Sequence[When]) -> list[When]:
    """One condition for each defender's cards: `if East plays the king or nine`."""
    seconds = [when for when in whens if when == When(second=when.second) and not when.is_void]
    fourths = [when for when in whens if when == When(fourth=when.fourth) and not when.is_void]
    merged = [When(second=sum((when.second for when in seconds), ()))] if seconds else []
    merged += [When(fourth=sum((when.fourth for when in fourths), ()))] if fourths else []
    return merged + [when for when in whens if when not in seconds + fourths]


def _must_give_up(arrivals: Sequence[Arrival]) -> bool:
    """Whether the target may ride on losing a trick next."""
    return any(
        arrival.weight[0] and max(sum(arrival.position.hands, ())) < arrival.position.top_missing
        for arrival in arrivals
    )


def _is_unclear(arrivals: Sequence[Arrival]) -> bool:
    """Whether a reader left to himself might finesse, where he should play from the top."""
    position = arrivals[0].position
    if _rides_on_a_ruff(arrivals):
        return True
    return arrivals[0].live and any(
        position.hands[1 - hand] and card > position.missing[-1] and has_cover(position, hand, card)
        for hand in EITHER
        for card in position.hands[hand]
        if position.missing
    )


def _rides_on_a_ruff(arrivals: Sequence[Arrival]) -> bool:
    """Whether the goal is still open, with a ruff in hand and a card that may need it."""
    return any(
        weight[0] and position.ruffs[hand] and len(position.hands[hand]) < len(partner)
        for position, _, weight, *_ in arrivals
        for hand, partner in zip(EITHER, reversed(position.hands), strict=True)
        if partner and not position.is_master(partner[-1])
    )


def _ending(arrivals: Sequence[Arrival], verb: str) -> str:
    """What the conventions come to, where the rules run out."""
    marked = [arrival for arrival in arrivals if arrival.marked]
    if marked and all(any(trick.shows_out for trick in each.tricks) for each in arrivals):
        # With a ruff or a danger hand, what is marked need not be a finesse.
        others = any(each.position.may_stop or any(each.position.ruffs) for each in marked)
        return "play on with every card marked" if others else "take the marked finesse"
    ruffing = ", ruffing when you can" * _rides_on_a_ruff(arrivals)
    return f"{verb} from the top{ruffing}" + ", taking any marked finesse" * bool(marked)


def _repeats(before: Plan, plan: Plan) -> bool:
    """Whether the step finesses an equal of the last card finessed, and any such card would do.

    After a show-out the finesse is a new idea, so its card is named.
    """
    repeat = repeat_of(before, [arrival.position for arrival in before.arrivals])
    if not repeat or not repeat.is_repeated_by(plan.step) or plan.arrivals[0].tricks[-1].shows_out:
        return False
    unnamed = replace(plan, equals=repeat.equals)
    return not unnamed.named & spendable(unnamed, [arrival.position for arrival in plan.arrivals])


def _ruffs_counted(steps: Sequence[str]) -> Iterator[str]:
    for step, (*alike,) in groupby(steps):
        is_several = step == _RUFF and len(alike) > 1
        yield from [f"ruff {number(len(alike))} low cards"] if is_several else alike


def _run_together(steps: Sequence[str]) -> str:
    """`cash the ace and king, then finesse the ten`."""
    parts: list[str | list[str]] = []
    for before, step in pairwise(["", *_ruffs_counted(steps)]):
        if step == before and parts[-1] == step and re.fullmatch(_TOLD_TWICE, step):
            parts[-1] = f"{step} twice"
        elif step == before:
            parts.append("do the same again")
        elif step.startswith("cash the ") and len(step.split()) == 3:
            if not parts or isinstance(parts[-1], str):
                parts.append([])
            assert isinstance(parts[-1], list)
            parts[-1].append(step.split()[-1])
        else:
            parts.append(step)
    return ", then ".join(p if isinstance(p, str) else f"cash the {listed(p)}" for p in parts)
