"""The course of a plan, in a teacher's words."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from tutor.explain.hand import names
from tutor.explain.hand.names import noun, owner, place, the
from tutor.explain.hand.steps import Deed, Event, Play, Sign, Stage, step_of
from tutor.explain.vocabulary import ordinal
from tutor.model.hand.question import WholeHand, first_hand
from tutor.model.text.prose import Point, capitalised, counted

_WINNERS = Deed.CASH, Deed.CROSS
_THEIRS = Deed.WIN, Deed.HOLD_UP, Deed.FOLLOW


class Clause(NamedTuple):
    text: str
    sign: Sign | None = None
    else_: tuple[tuple[Sign, tuple[Stage, ...]], ...] = ()


class Teller:
    def __init__(self, hand: WholeHand) -> None:
        self.hand = hand

    def sentences(self, stages: Sequence[Stage], plays: Sequence[Play]) -> list[Point]:
        """From the card to play now."""
        opening = []
        if self.hand.tricks[-1].cards:
            stages, text = self._opening(stages, plays)
            opening = [Point(f"{capitalised(text)}.")] * bool(text)
        return opening + self._points(stages)

    def _points(self, stages: Sequence[Stage], sign: Sign | None = None) -> list[Point]:
        """A sentence ends where the next step depends on what has been seen."""
        sentences: list[list[Clause]] = []
        for clause in self._clauses(stages):
            if clause.sign or not sentences or len(sentences[-1]) > 2:
                sentences.append([])
            sentences[-1].append(clause)
        points = []
        for nth, (first, *rest) in enumerate(sentences):
            *steps, last = (clause.text for clause in (first, *rest))
            text = ", ".join(steps) + (", then " if steps[1:] else " and ") * bool(steps) + last
            seen = first.sign if nth else sign
            text = f"if {self._seen(seen)}, {text}" if seen else "then " * bool(nth) + text
            others = (self._points(other, seen) for c in (first, *rest) for seen, other in c.else_)
            cases = (Point(" ".join(point.text for point in each)) for each in others if each)
            points.append(Point(f"{capitalised(text)}.", tuple(cases)))
        return points

    def _seen(self, sign: Sign) -> str:
        who = None if sign.defender is None else names.defender(self.hand, sign.defender)
        match sign.event:
            case Event.HOLDS:
                return "that wins"
            case Event.LOSES:
                return f"{who} wins" if who else "that loses"
            case Event.SHOWS_OUT:
                return f"{who or 'a defender'} shows out"
            case Event.FALLS:
                assert sign.card
                return f"{the(sign.card)} falls"
            case _:
                return "you are still short"

    def _opening(
        self, stages: Sequence[Stage], plays: Sequence[Play]
    ) -> tuple[Sequence[Stage], str]:
        """The trick in hand, with a hold-up that it begins."""
        trick, scene = self.hand.tricks[-1], stages[0].scene
        first, played = first_hand(trick.leader), [player for player, _ in trick.plays()]
        if scene.we_lead:
            if 1 - first in played:
                return stages[1:], ""
            cards = Counter(play[0].card(1 - first) for play in plays)
            return stages[1:], f"play {the(cards.most_common(1)[0][0])} from {place(1 - first)}"
        if 1 - first in played:
            return stages[1:], ""
        card, held = scene.card(first), scene.held(first)
        run = _length(stages, _THEIRS, scene.suit)
        steps = Counter(step_of(play[0]) for play in plays)
        if first in played or not held:
            before = "" if first in played else f"throw {the(card)} from {place(first)} and "
        elif stages[0].step.deed is Deed.WIN and not scene.above(card):
            return stages[1:], f"win with {owner(first)} {names.card(card)}"
        elif card != held[-1]:
            holds = [step for step in steps if step.card == card and step.deed is Deed.WIN]
            other = max((s for s in steps if s not in holds), key=steps.__getitem__, default=None)
            text = f"play {owner(first)} {names.card(card)}"
            if other and other.card and holds:
                deed = "win with" if other.deed is Deed.WIN else "hold up"
                rounds = self._held_up(stages[:run]) if other == stages[0].step else ""
                text += f"; if it is covered, {rounds or f'{deed} {the(other.card)}'}"
                return stages[run if rounds else 1 :], text
            before = f"{text} and "
        else:
            before = f"play low from {place(first)} and " * (len(held) > 1 and held[0].rank > 9)
        if rounds := self._held_up(stages[:run]):
            return stages[run:], before * (card != held[-1] if held else True) + rounds
        if stages[0].step.deed is not Deed.WIN:
            return stages[1:], before.removesuffix(" and ") or "play low"
        step = stages[0].step
        assert step.card
        winners = {
            each.card for each in steps if each.deed is Deed.WIN and steps[each] > len(plays) / 20
        }
        if len(winners) > 1:
            return stages[1:], f"{before}win as cheaply as you can"
        return stages[1:], f"{before}win with {owner(step.hand)} {names.card(step.card)}"

    def _held_up(self, stages: Sequence[Stage]) -> str:
        held = [stage for stage in stages if stage.step.deed is Deed.HOLD_UP]
        if not held or not (card := held[0].step.card):
            return ""
        last = stages[-1]
        if last.step.deed is not Deed.WIN:
            return f"hold up {the(card)}"
        assert last.step.card
        rounds = max(
            len(cards[card.suit]) - len(now[card.suit])
            for cards, now in zip(self.hand.hands, last.scene.hands, strict=True)
        )
        return f"hold up {the(last.step.card)} until the {ordinal(rounds + 1)} round"

    def _clauses(self, stages: Sequence[Stage]) -> Iterator[Clause]:
        sign: Sign | None = None
        while stages:
            step = stages[0].step
            if step.deed in _THEIRS:
                size = _length(stages, _THEIRS, step.suit)
                text = self._held_up(stages[:size]) or _return(stages[size - 1])
            elif step.deed in _WINNERS:
                size = _length(stages, _WINNERS, step.suit)
                text = _cashed(stages[:size], stages[size:])
            elif step.deed is Deed.DRIVE:
                size = _drive_length(stages)
                text = _driven(stages[:size])
            else:
                size, text = 1, _one_trick(stages[0])
            sign = stages[0].sign or sign
            if text:
                else_ = tuple(case for stage in stages[:size] for case in stage.else_)
                yield Clause(text, sign, else_)
                sign = None
            stages = stages[size:]


def _length(stages: Sequence[Stage], deeds: tuple[Deed, ...], suit: int) -> int:
    """Of the stages that go on in one way. Their leads end with the trick that is won."""
    for nth, (step, *_) in enumerate(stages):
        if step.deed not in deeds or step.suit != suit:
            return nth
        if step.deed is Deed.WIN:
            return nth + 1
    return len(stages)


def _drive_length(stages: Sequence[Stage]) -> int:
    """Up to the last round of a suit that is led at every chance, with equals."""
    size, suit = 1, stages[0].step.suit
    for nth, stage in enumerate(stages):
        if stage.step.deed is Deed.DRIVE and stage.step.suit == suit:
            size = nth + 1
        elif stage.step.deed not in _THEIRS or stage.step.deed is Deed.HOLD_UP or _return(stage):
            break
    return size


def _return(stage: Stage) -> str:
    """Nothing, unless there is a choice of hands to win in."""
    step, scene = stage.step, stage.scene
    masters = [held and not scene.above(held[0]) for held in map(scene.held, (0, 1))]
    if step.deed is not Deed.WIN or not all(masters):
        return ""
    return f"win a {noun(step.suit)} return in {place(step.hand)}"


def _cashed(stages: Sequence[Stage], rest: Sequence[Stage]) -> str:
    step, last = stages[0].step, stages[-1].step
    cards = [stage.step.card for stage in stages if stage.step.card]
    spent = [stage.step for stage in stages if stage.step.other]
    if len(stages) == 1 and step.deed is Deed.CROSS:
        if step.other:
            return f"overtake {the(step.other)} with {the(*cards)}"
        if not rest or rest[0].step.suit != step.suit:
            return f"cross to {the(*cards)}"
    text = f"cash {the(*cards)}"
    if len(cards) > 3 or min(cards).rank < 10:
        ends = last.hand if rest and rest[0].step.deed is not Deed.CLAIM else None
        text = f"cash {counted(len(cards), noun(step.suit))}"
        text += (
            f", ending in {place(ends)}"
            if ends is not None and all(stages[-1].scene.held(h) for h in (0, 1))
            else ""
        )
    unblocked = [each.other for each in spent if each.other]
    return text + (f", unblocking {the(*unblocked)}" if unblocked else "")


def _driven(stages: Sequence[Stage]) -> str:
    step, scene = stages[0].step, stages[0].scene
    assert step.card
    text = f"drive out {the(*scene.above(step.card))}"
    leads = [stage.step for stage in stages if stage.step.deed is Deed.DRIVE]
    short = min((0, 1), key=lambda hand: len(scene.held(hand)))
    is_uneven = len(scene.held(0)) != len(scene.held(1))
    if overtaken := next((each.other for each in leads[1:] if each.other), None):
        return f"{text} (play {the(step.card)} first, and overtake {the(overtaken)} if it holds)"
    if step.other:
        return f"{text} (overtake {the(step.other)} with {the(step.card)})"
    if (
        is_uneven
        and step.hand == short
        and scene.above(scene.held(1 - short)[0]) == scene.above(step.card)
    ):
        return f"{text}, starting with {the(step.card)}"
    return text


def _one_trick(stage: Stage) -> str:
    deed, suit, hand, card, _ = stage.step
    if deed is Deed.CLAIM:
        return _claimed(stage.plays[0])
    if not card:
        return f"{'duck' if deed is Deed.DUCK else 'give up'} a {noun(suit)}"
    if deed is Deed.FINESSE:
        return f"finesse {the(card)}"
    if deed is Deed.RUN:
        return f"run {the(card)}"
    return f"lead towards {owner(hand)} {names.card(card)}"


def _claimed(play: Play) -> str:
    """The order is told where a suit has to be left and come back to."""
    suits = [(suit, [*scenes]) for suit, scenes in groupby(play, lambda scene: scene.suit)]
    order = [suit for suit, _ in suits]
    for suit, scenes in suits:
        if order.count(suit) > 1:
            cards = [scene.card(scene.trick.winner) for scene in scenes]
            return f"cash your winners, unblocking {the(*cards)} first"
    return "cash your winners"
