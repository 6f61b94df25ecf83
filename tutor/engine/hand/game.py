"""The four suits together: the choices worth trying, and what can be won double dummy."""

from collections.abc import Iterator, Sequence
from copy import copy
from functools import reduce
from operator import or_
from typing import Final

from tactics.cards import Defender, Hand
from tutor.engine.hand.cashing import Cashier
from tutor.engine.hand.habits import Habits, NaturalLead
from tutor.engine.hand.layouts import SAMPLE, HandLayouts, HandLies, share
from tutor.engine.hand.suits import (
    NOBODY,
    FirstCard,
    HandSuit,
    SecondCard,
    Sequel,
    SuitState,
    TheirLead,
)
from tutor.model.hand.following import level_of
from tutor.model.hand.plan import OUT, HeldCard, Level, Ply, Strategy
from tutor.model.hand.question import DEFENDING, NEXT, Chair, WholeHand, first_hand

FourSuits = tuple[SuitState, ...]
# The suits, who is on lead, the tricks still needed, and how many may be lost.
HandState = tuple[FourSuits, Chair, int, int]
FREE: Final = 0.01  # a discard that costs less than this part of a trick needs no second thought


class HandGame:
    def __init__(self, hand: WholeHand, layouts: HandLayouts) -> None:
        suits = tuple(HandSuit(hand, layouts, at).start for at in range(4))
        need, spare = hand.target - hand.won, 13 - hand.target - hand.lost
        self.start: HandState = suits, hand.tricks[-1].leader, need, spare
        self.spreads, self.cashier = layouts.spreads, Cashier()
        self._known: dict[HandState, list[HandLies]] = {}  # won, and settled either way
        self.is_under_way = bool(hand.tricks[-1].cards)
        self.sources: Sequence[int] = range(4)
        self._hand, self._floors = hand, layouts.floors
        self._runs, self._rows = layouts.runs, layouts.rows
        self.threats = sorted(range(4), key=self._danger, reverse=True)
        self._habits = Habits(self.threats[0], squeezes=hand.level >= 6)

    def within(self, sources: Sequence[int]) -> "HandGame":
        """The same game, looking for extra tricks only in these suits."""
        game = copy(self)
        game.sources, game._known = sources, {}
        return game

    def _danger(self, at: int) -> tuple[int, bool]:
        """How soon the defenders can beat the contract by leading this suit."""
        (suits, _, _, spare), is_led = self.start, at == self._hand.played[0].suit
        beaten = (suits[at].beats_us(NOBODY, spare + 1, n, d) for n in (1, 2, 3) for d in (0, 1))
        often = sum(share(self.spreads[at][splits]) for splits in beaten)
        return often * (1 + 2 * is_led) + SAMPLE * 3 * is_led, is_led

    # The choices

    def under_way(self, wary: bool) -> tuple[tuple[int, Level], list[FirstCard]]:
        """The suit and level of the card led, and what is left to choose in this trick."""
        hand, (suits, leader, *_) = self._hand, self.start
        trick = hand.tricks[-1]
        at, cards, places = trick.cards[0].suit, [], []
        for player, card in trick.plays():
            if player < DEFENDING:
                places.append(
                    HeldCard(card.suit, hand.left[player][card.suit][::-1].index(card.rank))
                )
            if card.suit != at:
                cards.append(OUT)
            elif player < DEFENDING:
                cards.append(suits[at].steps[player][places[-1].above])
            else:
                cards.append(level_of(hand.left, self._floors, card))
        led = cards.pop(0) if leader >= DEFENDING else OUT
        if not cards:
            attacks = suits[at].attacks(leader - DEFENDING, wary)
            choices = self.meet(self.start, next(a for a in attacks if a.level == led))
            return (at, led), [self._ranked(first, led) for first in choices]
        first = suits[at].trick(leader, led, cards[0], wary, cards[1:])
        if len(places) > 1:
            level, splits, (second,) = first.cases[0]
            first = first._replace(cases=((level, splits, (second._replace(card=places[1]),)),))
        return (at, led), [self._ranked(first._replace(card=places[0], is_wary=wary), led)]

    def _ranked(self, first: FirstCard, led: Level) -> FirstCard:
        """Of two equals either may win, but the ranks of the cards on the table are known."""
        leader, (card, *later) = self._hand.tricks[-1]
        if leader < DEFENDING:
            return first
        run = next(run for run in self._runs[card.suit] if card.rank in run)
        others = [each.rank for each in later[1:2]] or [rank for rank in run if rank != card.rank]
        winners = {leader if rank < card.rank else NEXT[NEXT[leader]] for rank in others}

        def possible(second: SecondCard) -> SecondCard:
            outcomes = (o for o in second.outcomes if o.key[1] < DEFENDING or o.key[1] in winners)
            return second._replace(outcomes=tuple(outcomes))

        cases = (
            (level, splits, tuple(map(possible, seconds)) if level == led and others else seconds)
            for level, splits, seconds in first.cases
        )
        return first._replace(cases=tuple(cases))

    def leads(self, state: HandState, lies: HandLies) -> tuple[list[NaturalLead], list[FirstCard]]:
        """The suits that most layouts depend on come first."""
        suits, hand, need, spare = state
        short = need - sum([suit.prospects[0] for suit in suits])
        if spare and not any(lies & ~self.cashable(suits, d, spare) for d in (0, 1)):
            spare = 0  # whoever won a trick would take too many more
        chances = [suit.prospects[1] for suit in suits]
        open_ = [
            at
            for at in self.sources
            if any(lost <= spare and lies & where for _, lost, where in chances[at])
        ]
        if len(open_) > 1:
            rest = {at: [chances[other] for other in open_ if other != at] for at in open_}
            without = {at: share(_gathered(rest[at], 0, short, spare, lies)) for at in open_}
            quick = {at: _gathered([chances[at]], 0, 1, 0, lies) for at in open_}
            whole = share(lies)

            def urgency(at: int) -> tuple[float, ...]:
                suit = suits[at]
                is_slow = without[at] < 0.7 * whole and share(quick[at]) < 0.3 * whole
                size = -suit.suit.start.rounds, -suit.promise
                return not suit.is_blocked(hand), not is_slow, without[at], *size

            open_.sort(key=urgency)
        return self._habits.leads(suits, hand, max(short, 1), spare, open_)

    def cashable(self, suits: FourSuits, defender: Defender, tricks: int) -> HandLies:
        """Where he can take so many at once, in one suit."""
        beaten = 0
        for spread, suit in zip(self.spreads, suits, strict=True):
            beaten |= spread[suit.beats_us(defender, tricks, 0, NOBODY)]
        return beaten

    def meet(self, state: HandState, attack: TheirLead) -> list[FirstCard]:
        suits, leader, need, spare = state
        short = need - sum([suit.prospects[0] for suit in suits])
        short = max(short, 1) * (attack.choices[0].suit in self.sources)
        return self._habits.meet(suits, first_hand(leader), need, short, spare, attack)

    def plays(
        self, suits: FourSuits, hand: Hand, led: int, card: HeldCard | None, every: bool = False
    ) -> Sequence[tuple[HeldCard, FourSuits]]:
        """A card, or the discards worth trying; each with the other suits as it leaves them."""
        if card is None:
            costs = sorted(
                (_cost(suit, hand, at in self.sources), at)
                for at, suit in enumerate(suits)
                if suit.steps[hand]
            )
            tried = len(costs) if every else 1 if costs[0][0] < FREE else 2
            cards = [HeldCard(at, 0) for _, at in costs[:tried]]
        elif card.suit == led:
            return ((card, suits),)
        else:
            cards = [card]
        return [
            (
                card,
                (
                    *suits[: card.suit],
                    suits[card.suit].without(hand, card.above),
                    *suits[card.suit + 1 :],
                ),
            )
            for card in cards
        ]

    def outcomes(
        self, state: HandState, choices: Sequence[FirstCard], turn: Ply, lies: HandLies
    ) -> Iterator[tuple[HandState, HandLies, Strategy | None]]:
        """Where a turn of a plan leads."""
        suits, leader, need, spare = state
        hand = first_hand(leader)
        for at, _, cases, _ in (first for first in choices if first.card in (turn.card, None)):
            ((_, thrown),) = self.plays(suits, hand, at, turn.card)
            for level, _, seconds in cases:
                if not (reply := turn.replies.get(level)):
                    continue
                ((_, others),) = self.plays(thrown, 1 - hand, at, reply.card)
                for second in (second for second in seconds if second.card in (reply.card, None)):
                    for key, splits, then, won, _ in second.outcomes:
                        after = (
                            (*others[:at], then, *others[at + 1 :]),
                            key[1],
                            need - won,
                            spare - 1 + won,
                        )
                        yield after, lies & self.spreads[at][splits], reply.after.get(key)

    def thrown(self, state: HandState, at: int, defender: Defender, lies: HandLies) -> HandLies:
        """Where he has had enough discards to be rid of a suit. Any one layout shows how many."""
        suits, _, need, spare = state
        row = self._rows[lies.bit_length() - 1]
        held = [
            more >> split & 1
            for suit, split in zip(suits, row, strict=True)
            for more in suit.longer[defender]
        ]
        discards, longer = max(sum(held) - need - spare, 0), suits[at].longer[defender]
        return lies & ~self.spreads[at][longer[discards]] if longer[discards:] else lies

    # Double dummy

    def hope(self, state: HandState, lies: HandLies) -> HandLies:
        """Those of the layouts that could be won if declarer saw them."""
        _, _, need, spare = state
        if need <= 0:
            return lies
        if spare < 0:
            return 0
        known = self._known.get(state)
        if known is None:
            known = self._known[state] = [0, 0]
        if new := lies ^ (lies & known[1]):
            known[0] |= self.enough(state, new)
            known[1] |= new
        return lies & known[0]

    def enough(self, state: HandState, lies: HandLies) -> HandLies:
        """Where the suits have the tricks between them, and the defenders cannot cash too many."""
        suits, leader, need, spare = state
        on_lead = leader - DEFENDING if leader >= DEFENDING else NOBODY
        if on_lead != NOBODY:
            lies &= ~self.cashable(suits, on_lead, spare + 1)
        need -= sum([suit.prospects[0] for suit in suits])
        sources = [suits[at] for at in self.sources]
        for hand in (0, 1):
            if hand != leader and not any(suit.reach[hand] for suit in suits):
                if leader >= DEFENDING and not any(suit.reach[1 - hand] for suit in suits):
                    break
                # He is cut off, so no suit gives more tricks than partner has cards.
                room = [len(suit.steps[1 - hand]) - suit.prospects[0] for suit in suits]
                need -= sum([min(cards, 0) for cards in room])
                sources = [suits[at] for at in self.sources if room[at] > 0]
        if need <= 0 or not lies:
            return lies
        chances, quickest = [suit.prospects[1] for suit in sources], []
        for lost in range(spare + 1):
            quickest.append(here := _gathered(chances, 0, need, lost, lies))
            if not (lies := lies ^ here):
                break
        while quickest and not quickest[-1]:
            quickest.pop()
        lies, slowest = reduce(or_, quickest, 0), len(quickest) - 1
        for attacked in suits if slowest > 0 or on_lead != NOBODY else ():
            if lies and any(attacked.beats_us(on_lead, spare + 1, slowest, d) for d in (0, 1)):
                lies = _in_time(sources, attacked, on_lead, need, spare, lies)
        return lies

    def hope_first(
        self, state: HandState, suits: FourSuits, hand: Hand, first: FirstCard, lies: HandLies
    ) -> HandLies:
        at = first.suit
        spread = self.spreads[at]
        for _, splits, seconds in first.cases:
            open_ = lies & spread[splits]
            for card, outcomes in seconds:
                if not open_:
                    break
                for _, others in self.plays(suits, 1 - hand, at, card):
                    open_ ^= self.hope_second(state, others, at, outcomes, open_)
            lies ^= open_
        return lies

    def hope_second(
        self,
        state: HandState,
        suits: FourSuits,
        at: int,
        outcomes: Sequence[Sequel],
        lies: HandLies,
    ) -> HandLies:
        _, _, need, spare = state
        spread, before, behind = self.spreads[at], suits[:at], suits[at + 1 :]
        for (_, leader), splits, then, won, throwers in outcomes:
            if not throwers and (here := lies & spread[splits]):
                after = (*before, then, *behind), leader, need - won, spare - 1 + won
                lies ^= here ^ self.hope(after, here)
        return lies


def _in_time(
    sources: list[SuitState],
    attacked: SuitState,
    on_lead: int,
    need: int,
    spare: int,
    lies: HandLies,
) -> HandLies:
    """Where declarer wins the race against one suit of the defenders'."""
    chances = [attacked.in_time if suit is attacked else suit.prospects[1] for suit in sources]
    made, spread = 0, attacked.suit.spread
    for lost in range(spare + 1):
        if lost or on_lead != NOBODY:
            lies ^= lies & spread[attacked.beats_us(on_lead, spare + 1, lost, NOBODY)]
        if not lies:
            break
        here = _gathered(chances, 0, need, lost, lies)
        for d in (0, 1) if lost and here else ():
            if risky := here & spread[attacked.beats_us(on_lead, spare + 1, lost, d)]:
                safe = [attacked.in_time if s is attacked else s.avoiding[d] for s in sources]
                here ^= risky ^ _gathered(safe, 0, need, lost, risky)
        made |= here
        lies ^= here
    return made


def _cost(suit: SuitState, hand: Hand, is_source: bool) -> float:
    """In tricks, of throwing his lowest card. One of his last two may be a link or a guard."""
    after, held, care = suit.without(hand), len(suit.steps[hand]), 1 if is_source else 0.05
    loss = suit.prospects[0] - after.prospects[0] + care * (suit.promise - after.promise)
    loss += 0.3 * (sum(suit.entries) - sum(after.entries) + after.exposure - suit.exposure)
    worth = min(suit.prospects[0] + care * suit.promise, 1)
    # It would be a winner if the only defender who can guard the suit were squeezed.
    is_menace = held == suit.rounds == suit.prospects[0] + 1 > after.rounds
    if is_menace and suit.missing < 2 * held:
        loss = max(loss, FREE / 2)
    return max(loss, 0) + (0.3 * worth / held if held <= 2 else 0) - held / 1e4


def _gathered(
    chances: list[tuple[tuple[int, int, HandLies], ...]],
    at: int,
    need: int,
    spare: int,
    lies: HandLies,
) -> HandLies:
    if at == len(chances):
        return 0
    open_ = lies
    for extra, lost, where in chances[at]:
        if lost <= spare and (here := open_ & where):
            if extra < need:
                here = _gathered(chances, at + 1, need - extra, spare - lost, here)
            if not (open_ := open_ ^ here):
                return lies
    return lies ^ open_ | _gathered(chances, at + 1, need, spare, open_)
