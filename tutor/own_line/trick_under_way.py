"""What the first step of a player's line could mean, when a trick is under way."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Final

from tactics.cards import NO_CARD, RUFF, Card, Cards, Hand
from tactics.position import Position
from tutor.explain import Vocabulary
from tutor.model.conventions import LOWEST_FINESSE, is_put_up
from tutor.model.rules import LOW, UNSAID, Plan, Step
from tutor.own_line.text.written import Order, Written

_FINESSES: Final = ("finesse", "onside", "deep", "double", "repeat", "marked", "push")
_DUCKS: Final = ("duck", "concede", "low", "passed")


def as_one_trick(written: Written, position: Position) -> Written:
    """The line, with all that it says of the trick under way in its first step."""
    order, trick = written.order, position.under_way
    assert trick
    if order.kind in ("top", "rest"):
        return Written(replace(order, kind="master", optional=True), then=written)
    if trick.lead is not None or not (order.is_open or order.answers or order.kind == "card"):
        return written
    last = written.then and written.then.order
    if last and written.only_replies and not written.branches[-1].in_passing:
        last = replace(last, in_one_breath=True)  # "otherwise play the ten"
    elif written.branches:
        last = None
    if written.then and last and (both := _with_last(order, last)):
        cards = position.playable(1 - trick.hand)
        is_first = {order.lead, order.third}.isdisjoint(set(cards) - {RUFF})
        if is_first and (both.third is None or both.third in cards):
            return Written(both, written.branches + written.then.branches, written.then.then)
    if written.then is None and not any(case.sequel for case in written.branches):
        return replace(written, order=replace(order, implied=True))  # the last card is left open
    return written


def _with_last(first: Order, last: Order) -> Order | None:
    """`play the queen and win with the ace` as one step, if the words may be about one trick."""
    card = last.third or last.lead
    if first.kind == "ruff" or not (last.in_one_breath or last.kind in ("win", "take", "cover")):
        return None
    first = replace(first, lead=first.lead or first.third, third=None)
    if last.kind in ("take", "cover") and card is None:
        return replace(first, kind="cheaply")
    if card is None and last.answers:
        return replace(first, kind="low")
    if card and (last.answers or (first.is_open and last.kind in ("card", "finesse"))):
        return replace(first, kind="lead", third=card, answers=False)
    return None


class Finisher:
    """`seats` are the hands that the step names: `from` dummy, `in` hand or `to` hand."""

    def __init__(
        self, position: Position, vocabulary: Vocabulary, seats: Mapping[str, Hand]
    ) -> None:
        assert position.under_way
        self._position, self._trick = position, position.under_way
        self._vocabulary, self._seats = vocabulary, seats
        self._first, self._last = self._trick.hand, 1 - self._trick.hand

    def plans(self, order: Order) -> list[Plan]:
        if self._trick.third is not None:
            return [Plan(Step(self._first, LOW, LOW))] * (order.kind in ("wait", "unsaid"))
        if self._trick.lead is None:
            return list(self._both_cards(order))
        if order.kind in ("wait", "unsaid"):
            return [Plan(Step(self._first, LOW, UNSAID))] * (self._trick.second is None)
        return [self._ending_with(card, order) for card in dict.fromkeys(self._last_cards(order))]

    def _last_cards(self, order: Order) -> Iterator[Card]:
        """LOW stands for the first convention: low, unless a higher card is needed."""
        position, trick, kind = self._position, self._trick, order.kind
        held, lead = position.playable(self._last), trick.lead or NO_CARD
        theirs = position.facing(trick.second or NO_CARD)
        named = [card for card in (order.lead, order.third) if card and card != lead]
        if not self._is_for_the_last_hand(order):
            return
        if kind == "finesse" and named and self._is_missing(named[0]):
            order, named = replace(order, against=(named[0],)), []
        if named or order.towards:
            cards = named or [card for card in order.towards if card in held]
            yield from (card for card in cards if card in held and len(named) < 2)
        elif kind in _FINESSES and order.third != lead:
            yield from self._finesses(order, self._last, lead, theirs)
        elif kind in _DUCKS or order.is_open or (kind == "discard" and held[-1] == NO_CARD):
            yield held[-1]
        elif kind in ("master", "rise", "take") and not order.lead:
            yield from self._winners(order, lead, theirs)
        elif kind in ("cover", "cheaply") or (kind != "discard" and (order.lead or order.third)):
            yield LOW
        elif kind == "ride":
            yield LOW if lead > theirs or trick.defender_led else held[-1]

    def _is_for_the_last_hand(self, order: Order) -> bool:
        """Whether the hands named fit. `from` may name the hand whose lead is being retold."""
        if self._seats.get("in", self._last) != self._last:
            return False
        if self._seats.get("to", self._last) != self._last:
            return False
        is_a_card = order.answers and (order.lead or order.third) != self._trick.lead
        return not is_a_card or self._seats.get("from", self._last) == self._last

    def _winners(self, order: Order, lead: Card, theirs: Card) -> Iterator[Card]:
        position, trick = self._position, self._trick
        held = position.hands[self._last] or position.playable(self._last)
        to_beat = theirs if trick.defender_led else max(theirs, position.top_missing)
        if lead > to_beat and order.kind != "rise":
            yield LOW
        elif order.kind == "take" and trick.defender_led:
            yield from [LOW] * (held[0] > theirs)
        elif order.kind == "take":
            yield from position.cards_over(self._last, to_beat)[:1]
        elif held[0] > max(theirs, lead):
            yield held[0]
        elif order.optional:
            yield LOW

    def _finesses(self, order: Order, hand: Hand, lead: Card, theirs: Card) -> Iterator[Card]:
        """The hand's cards that try for the trick while it keeps a higher one back."""
        position, found = self._position, []
        held = position.playable(hand)
        for card in held:
            high = max(card, lead)
            tops = {top for top in position.missing if high < top < held[0]}
            against = {each for top in tops for each in self._vocabulary.run(top)}
            is_tried = card > lead or card == held[-1]
            if is_tried and high > theirs and high >= LOWEST_FINESSE and against:
                found += [card] * against.issuperset(order.against)
        yield from found[-1:] if order.kind in ("deep", "double") else found

    def _is_missing(self, card: Card) -> bool:
        return any(card in run for run in self._vocabulary.runs)

    def _ending_with(self, card: Card, order: Order) -> Plan:
        lead, second = self._trick.lead or NO_CARD, self._trick.second
        if card == LOW:
            return Plan(Step(self._first, lead, LOW))
        is_low = card == self._position.lowest(self._last)
        if is_low and (order.kind in _DUCKS or second is not None) and card < max(lead, 1):
            return Plan(Step(self._first, LOW, LOW))
        if is_low and not (order.lead or order.third) and order.kind not in _FINESSES:
            return Plan(Step(self._first, LOW, LOW))
        if is_low and card < lead:
            return Plan(Step(self._first, lead, LOW))
        # Once the defender before it has played, no convention can change the card.
        replies = () if second is None else (((second,), card),)
        return Plan(Step(self._first, LOW, card), replies)

    def _both_cards(self, order: Order) -> Iterator[Plan]:
        """After a defender's lead: second hand's card, and what is said of fourth hand's."""
        position, hand, kind = self._position, self._first, order.kind
        held, led = position.playable(hand), position.facing(NO_CARD)
        where = self._seats.get("in", self._seats.get("from"))
        if kind == "duck" and where == hand and order.text.startswith("duck"):
            order = replace(order, kind="lead", implied=True)  # "duck from dummy" is one card
        if cards := [card for card in (order.lead, order.third) if card]:
            yield from self._naming(order, cards, where)
        elif kind in ("take", "rise", "master"):
            yield from self._winning(order, where)
        elif where not in (None, hand):
            return
        elif order.kind in _DUCKS:
            yield Plan(Step(hand, LOW, LOW))
        elif kind == "unsaid":
            yield from (Plan(Step(hand, card, UNSAID)) for card in reversed(held))
        elif kind == "cover":
            yield from (self._playing(card, order) for card in position.cards_over(hand, led)[:1])
        elif kind in _FINESSES:
            cards = list(self._finesses(order, hand, NO_CARD, led))
            if not cards and any(self._finesses(order, self._last, NO_CARD, led)):
                cards = [held[-1]]  # the lead runs round to the tenace
            yield from (self._playing(card, order) for card in cards)
        elif kind == "discard" and not order.answers:
            yield from [Plan(Step(hand, LOW, LOW))] * (not position.hands[self._last])
        elif order.is_open or kind in ("ride", "cheaply") or (kind == "discard" and not held[-1]):
            yield self._playing(held[-1], order)

    def _naming(self, order: Order, cards: list[Card], where: Hand | None) -> Iterator[Plan]:
        hand, position = self._first, self._position
        held, later = position.playable(hand), position.playable(self._last)
        if len(cards) == 2:
            if cards[0] in held and cards[1] in later:
                yield Plan(Step(hand, *cards))
        elif cards[0] in held and where in (None, hand) and (order.answers or cards[0] != RUFF):
            yield self._playing(cards[0], order)
        elif cards[0] in later and (where != hand or not order.answers):
            yield Plan(Step(hand, held[-1], cards[0]))

    def _playing(self, card: Card, order: Order) -> Plan:
        """Second hand's card, and fourth hand's by the first convention if no more is said."""
        if order.kind in _DUCKS:
            return Plan(Step(self._first, card, LOW), ((self._possible(), LOW),))
        is_open = order.implied and not is_put_up(self._position, card)
        return Plan(Step(self._first, card, UNSAID if is_open else LOW))

    def _winning(self, order: Order, where: Hand | None) -> Iterator[Plan]:
        position, hand = self._position, self._first
        held, led = position.playable(hand), position.facing(NO_CARD)
        sure = position.cards_over(hand, max(led, position.top_missing))
        if (
            where in (None, hand)
            and held[0] > led
            and (sure or order.kind == "rise" or where == hand)
        ):
            yield Plan(Step(hand, sure[0] if sure and order.kind == "take" else held[0], LOW))
        can_win = position.playable(self._last)[0] > led or order.optional
        if where != hand and can_win and (order.kind != "rise" or where is not None):
            yield Plan(Step(hand, held[-1], LOW))

    def _possible(self) -> Cards:
        return (*dict.fromkeys(self._position.missing), NO_CARD)
