"""What one step of a player's line could mean, with the cards as they stand."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from tactics.cards import EAST, JACK, NO_CARD, NORTH, RUFF, SOUTH, TEN, WEST, Card, Defender, Hand
from tactics.position import EITHER, Position
from tactics.seven import has_cover
from tutor.engine import Solver
from tutor.explain import Approach, Manner, Vocabulary, step_words, the
from tutor.model.conventions import from_the_top
from tutor.model.errors import InputError
from tutor.model.rules import LOW, UNSAID, Plan, Step
from tutor.model.text.mentions import Mentioning
from tutor.model.text.messages import quoted
from tutor.model.text.prose import listed
from tutor.own_line.text.written import Bearing, Order, stopped
from tutor.own_line.trick_under_way import Finisher


class Precedent(NamedTuple):
    """The step before, to which `again` and `the other way` look back."""

    order: Order
    step: Step
    position: Position

    @property
    def runs(self) -> bool:
        return self.step.lead > self.step.third

    @property
    def holder(self) -> Hand:
        """The hand whose card tried to win."""
        return self.step.hand if self.runs else 1 - self.step.hand

    @property
    def cashes(self) -> bool:
        return self.position.is_master(self.step.high)


def cannot_play(order: Order, why: str) -> InputError:
    return stopped(order.preceded_by, Mentioning(f"cannot play {quoted(order.text)}", why))


def defender_named(seat: str, step: Step | None, vocabulary: Vocabulary) -> Defender | None:
    seats = vocabulary.seats
    named = {seats.west.lower(): WEST, seats.east.lower(): EAST}
    return (named | ({"second": step.hand, "fourth": 1 - step.hand} if step else {})).get(seat)


def hand_named(seat: str, vocabulary: Vocabulary) -> Hand | None:
    seats = vocabulary.seats
    named = {seats.north.lower(): NORTH, seats.south.lower(): SOUTH, "dummy": NORTH, "hand": SOUTH}
    return named.get(seat)


class Meanings:
    def __init__(self, solver: Solver, vocabulary: Vocabulary) -> None:
        self._solver = solver
        self._vocabulary = vocabulary

    def steps(
        self, order: Order, position: Position, others: Sequence[Position], last: Precedent | None
    ) -> list[Step]:
        """Every step that the words could mean here. `others` are where else they may come up."""
        for card, seat in order.owners:
            hand = self._hand(order, seat)
            if card not in self._solver.holding.hands[hand]:
                raise cannot_play(order, f": {self._vocabulary.hand(hand)} lacks {the(card)}")
        hands = self.hands(order, last)
        for meant in self._candidates(order, position, others, last):
            if steps := [s for s in dict.fromkeys(meant) if s.hand in hands and s.cards(position)]:
                return steps
        return []

    def plans(
        self, order: Order, position: Position, others: Sequence[Position], last: Precedent | None
    ) -> list[Plan]:
        """The same as rules. `finesse again` may also mean a card that depends on second hand's."""
        if trick := position.under_way:
            through = [each for each in order.bearings if each.relation in ("through", "into")]
            hands = self.hands(replace(order, bearings=tuple(through)), last)
            if trick.lead is not None and trick.hand not in hands:
                return []
            return Finisher(position, self._vocabulary, self._seats(order)).plans(order)
        steps, covers = self.steps(order, position, others, last), order.kind == "cheaply"
        plans = [Plan(step, spares=order.spares, covers=covers) for step in steps]
        if order.covers and last and last.step.hand in self.hands(order, last):
            plans += _just_covering(last.step.hand, position, others)
        return plans

    def hands(self, order: Order, last: Precedent | None) -> set[Hand]:
        """Those that may lead, by all that the words say about it."""
        allowed = (self._leaders(order, bearing, last) for bearing in order.bearings)
        return set(EITHER).intersection(*allowed)

    def alternatives(self, position: Position) -> str:
        steps = self._solver.plays(position)
        plays = (f'"{step_words(self._vocabulary, step, [position])}"' for step in steps)
        return listed([*dict.fromkeys(plays)][:6], "or")

    def _seats(self, order: Order) -> dict[str, Hand]:
        """Which of declarer's hands the words name, by their relation to the step."""
        named = (each for each in order.bearings if each.relation in ("from", "to", "in"))
        return {relation: self._hand(order, seat) for relation, seat, _ in named}

    def _hand(self, order: Order, seat: str) -> Hand:
        if (hand := hand_named(seat, self._vocabulary)) is None:
            seats = self._vocabulary.seats
            raise cannot_play(order, f"; lead from {seats.north} or {seats.south}")
        return hand

    def _leaders(self, order: Order, bearing: Bearing, last: Precedent | None) -> Sequence[Hand]:
        relation, seat, cards = bearing
        if relation == "away":
            return [hand for hand in EITHER if set(cards) <= set(self._solver.holding.hands[hand])]
        if relation in ("from", "to", "in"):
            # One discards "from" the hand that has no card to lead.
            is_third = relation != "from" or (order.kind == "discard" and order.answers)
            return [self._hand(order, seat) ^ is_third]
        if relation in ("through", "into"):
            if (defender := defender_named(seat, None, self._vocabulary)) is None:
                raise cannot_play(order, f"; name the defender, {defenders(self._vocabulary)}")
            return [defender ^ (relation == "into")]
        if last is None:
            raise cannot_play(order, ": it looks back to a step before it; name one")
        if relation == "back":
            return EITHER if order.lead or order.third or last.step.ducks else [last.holder]
        if relation == "other_way":
            return EITHER if last.cashes and last.runs else [1 - last.step.hand]
        return [last.step.hand]

    def _candidates(
        self, order: Order, position: Position, others: Sequence[Position], last: Precedent | None
    ) -> Iterator[Iterator[Step]]:
        """Groups of meanings, the most literal first. The first that can be played is meant."""
        if order.kind == "repeat" and last and not last.cashes:
            if not last.runs or has_cover(last.position, 1 - last.step.hand, last.step.lead):
                yield _with_an_equal(last, position)
            yield (step for step in self._finesses(order, position) if step.hand == last.step.hand)
        yield self._meanings(order, position, others, last)
        if order.kind == "onside":  # "hope that the ace is onside", with no tenace
            yield (s for s in self._solver.plays(position) if Approach.of(position, s).leads_up)
        named = order.kind != "ruff" and (order.lead or order.third)
        if order.again and last and named and last.position.are_equals(named, last.step.high):
            yield _with_an_equal(last, position)
            if last.cashes:
                yield _masters(position)
            elif not last.runs:
                hand = last.step.hand
                yield (step for step in self._finesses(order, position) if step.hand == hand)
                yield _towards(position.hands[last.holder][:1], position)

    def _meanings(
        self, order: Order, position: Position, others: Sequence[Position], last: Precedent | None
    ) -> Iterator[Step]:
        kind, lead, third = order.kind, order.lead, order.third
        if kind == "master":
            if lead is None:
                yield from _masters(position)
            elif position.is_master(lead):
                yield from _led(lead)
        elif kind == "ruffing":
            yield from _ruffing_finesses(order, position)
        elif kind == "ruff":
            yield from _led(lead or LOW, RUFF)
        elif kind == "discard":
            yield from (Step(hand, LOW, LOW) for hand in EITHER if not position.hands[1 - hand])
        elif lead and kind == "overtake":
            for hand in EITHER:
                over = third or position.cheapest_over(1 - hand, lead)
                yield from [Step(hand, lead, over)] * (over > lead)
        elif lead and kind in ("card", "play"):
            yield from _bare_card(order, lead, position, last)
        elif lead:
            yield from _led(lead, third or LOW)
            for card in order.towards:
                yield from _led(lead, card) if card > lead else ()
        elif third and kind == "finesse" and any(third in run for run in self._vocabulary.runs):
            # "Finesse the king" is also said of the defender's card.
            yield from self._finesses(replace(order, against=(third,)), position, others)
        elif third and kind in ("finesse", "double"):
            yield from _finessing(third, position, others)
        elif third:
            yield from _towards([third], position)
        elif order.towards:
            held = [card for hand in position.hands for card in hand]
            cards = [card for card in held if card in order.towards]
            cards = cards or [card for card in held if card == TEN and JACK in order.towards[3:]]
            losers = [card for card in cards if not position.is_master(card)]
            losers = losers[-1:] if kind == "cheaply" else losers
            yield from _towards(losers if losers or kind == "finesse" else cards, position)
        elif kind in ("finesse", "onside", "deep", "double", "repeat", "marked"):
            yield from self._finesses(order, position, others)
            yield from _ruffing_finesses(order, position) if kind == "finesse" else ()
        elif kind in ("backward", "chinese"):
            yield from _honours_run(position, from_tenace=kind == "backward")
        elif kind == "force":
            top = from_the_top(position)
            if any(card > top.high for card in order.against) and not position.is_master(top.high):
                yield top
        elif kind in ("duck", "concede"):
            top = from_the_top(position)
            if kind == "concede" and not position.is_master(top.high):
                yield top
            yield from (Step(hand, LOW, LOW) for hand in EITHER)
        elif kind in ("lead", "low", "cheaply"):
            yield from _low_leads(position, cheaply=kind != "lead")
        elif kind == "unsaid" and order.bearings:
            yield from _led(LOW, UNSAID)

    def _finesses(
        self, order: Order, position: Position, others: Sequence[Position] = ()
    ) -> Iterator[Step]:
        """Those that can be taken here, and that the tactics offer here or in the `others`."""
        found = {}
        for step in (step for each in (position, *others) for step in self._solver.plays(each)):
            if not step.cards(position) or not (each := Approach.of(position, step)).against:
                continue
            against = {card for top in each.against for card in self._vocabulary.run(top)}
            if step.ducks:  # the lowest cards are a finesse, but a duck would not cover
                step = step._replace(
                    **{"lead" if each.manner is Manner.RUN else "third": each.card}
                )
            if against >= set(order.against) and len(each.against) > (order.kind == "double"):
                found[step] = each.card
        deepest = min(found.values(), default=NO_CARD)
        for step, card in found.items():
            if order.kind != "deep" or position.are_equals(card, deepest):
                yield step


def defenders(vocabulary: Vocabulary) -> str:
    return f"{vocabulary.seats.west} or {vocabulary.seats.east}"


def repeated(order: Order, last: Precedent | None) -> Order:
    """What `do it again` stands for."""
    if last is None:
        raise stopped(order.preceded_by, f"{quoted(order.text)} has no step before it to repeat")
    turns = Bearing("other_way") in order.bearings
    if turns:
        return replace(order, kind="finesse")
    kept = [each for each in last.order.bearings if each.seat or each.cards]
    return replace(
        last.order,
        kind="finesse" if last.order.kind in ("deep", "double") else last.order.kind,
        text=order.text,
        preceded_by=order.preceded_by,
        bearings=order.bearings or tuple(kept),
        round=order.round,
        again=True,
        optional=order.optional,
    )


def _led(lead: Card, third: Card = LOW) -> Iterator[Step]:
    return (Step(hand, lead, third) for hand in EITHER)


def _towards(cards: Sequence[Card], position: Position) -> Iterator[Step]:
    for card in cards:
        yield from (Step(hand, LOW, card) for hand in EITHER if card in position.hands[1 - hand])


def _masters(position: Position) -> Iterator[Step]:
    """Each hand's top card if it is a winner, the usual order first."""
    tops = [Step(hand, held[0], LOW) for hand, held in enumerate(position.hands) if held]
    return (step for step in (from_the_top(position), *tops) if position.is_master(step.high))


def _finessing(card: Card, position: Position, others: Sequence[Position]) -> Iterator[Step]:
    """The ten is finessed by leading towards it, or by running it if its cover is opposite."""
    holder = NORTH if card in position.hands[NORTH] else SOUTH
    runs = has_cover(position, 1 - holder, card) or not position.hands[1 - holder]
    runs &= not has_cover(position, holder, card)
    if not runs or any(has_cover(each, holder, card) for each in others):
        yield Step(1 - holder, LOW, card)
    if runs:
        yield Step(holder, card, LOW)


def _ruffing_finesses(order: Order, position: Position) -> Iterator[Step]:
    """The card named, or else a hand's best that is no winner, led towards a hand that can ruff."""
    for hand in EITHER:
        if order.lead:
            yield from [Step(hand, order.lead, LOW)] * (not position.hands[1 - hand])
        elif position.playable(1 - hand)[0] == RUFF:
            losers = [card for card in position.hands[hand] if not position.is_master(card)]
            yield from (Step(hand, card, LOW) for card in losers[:1] if card > position.missing[-1])


def _just_covering(hand: Hand, position: Position, others: Sequence[Position]) -> list[Plan]:
    """A low lead, with third hand's cheapest card over each low one that second hand may play."""
    if not position.missing or not Step(hand, LOW, LOW).cards(position):
        return []
    usual = position.cheapest_over(1 - hand, position.missing[-1])
    if not usual or position.is_master(usual):
        return []
    out = {card for each in others for card in each.missing if position.lowest(hand) < card < usual}
    held = sorted({card for each in others for card in each.hands[1 - hand]})
    replies = tuple((tuple(sorted(low for low in out if low < card)), card) for card in held)
    return [Plan(Step(hand, LOW, usual), replies, covers=True)]


def _honours_run(position: Position, from_tenace: bool) -> Iterator[Step]:
    """Each hand's best honour that is no winner, led towards a higher one."""
    for hand in EITHER:
        losers = [card for card in position.hands[hand] if not position.is_master(card)]
        for card in losers[:1]:
            can_be_run = card >= TEN and has_cover(position, 1 - hand, card)
            if can_be_run and has_cover(position, hand, card) == from_tenace:
                yield Step(hand, card, LOW)


def _bare_card(
    order: Order, card: Card, position: Position, last: Precedent | None
) -> Iterator[Step]:
    """`ace, then jack`: a winner is cashed, and the lower card of a tenace is finessed."""
    holder = NORTH if card in position.hands[NORTH] else SOUTH
    led, towards = Step(holder, card, LOW), Step(1 - holder, LOW, card)
    if position.is_master(card) or not position.hands[1 - holder]:
        yield led
    elif order.bearings:
        yield from (led, towards)
    elif order.kind == "play" and has_cover(position, 1 - holder, card):
        yield led
    elif has_cover(position, holder, card):
        yield towards
    elif order.kind == "play":
        yield led
    elif last and last.holder == holder and not last.cashes and not last.step.ducks:
        yield led if last.runs else towards
    else:
        yield from (towards, led)


def _with_an_equal(last: Precedent, position: Position) -> Iterator[Step]:
    for card in position.hands[last.holder]:
        if not last.step.ducks and last.position.are_equals(card, last.step.high):
            yield Step(last.step.hand, *((card, LOW) if last.runs else (LOW, card)))


def _low_leads(position: Position, cheaply: bool) -> Iterator[Step]:
    for hand in EITHER:
        lead, opposite = position.lowest(hand), position.hands[1 - hand]
        if not opposite:
            yield Step(hand, LOW, LOW)
        for third in opposite[-1:] if cheaply else opposite:
            yield Step(hand, LOW, third) if third > lead else Step(hand, lead, LOW)
