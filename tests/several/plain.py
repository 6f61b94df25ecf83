"""The plain search for several suits: card by card, every legal card, every undominated line.

Declarer's cards are real. A defender's is called by the top of its run, as it was dealt.
"""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from functools import cache, reduce
from itertools import product
from math import comb, prod
from operator import and_, or_
from typing import NamedTuple

from tests.plain import less
from tests.plain_table import NEXT, OUT, RUFF, deal_chances, known_runs, least, seat_cards, winner

UNLIMITED = (None, None)


class TooBig(Exception):
    """The search has passed the number of positions that it was allowed."""


class View(NamedTuple):
    """What declarer sees. Pairs are North's and South's, and there is one for each suit."""

    ours: tuple
    ruffs: tuple
    need: int
    lose: int | None
    entries: tuple
    in_hand: str  # the hands that lead free
    turn: str = ""  # who plays next; nobody, if declarer may choose the hand to lead
    at: int | None = None  # the suit of the trick
    trick: tuple = ()
    is_stopped: bool = False

    @property
    def is_theirs(self):
        return self.turn in ("E", "W")

    def held(self, at, seat):
        return self.ours[at][seat == "S"]

    def can_lead(self, seat):
        return seat in self.in_hand or self.entries[seat == "S"] != 0

    def choices(self):
        """Declarer's legal plays, each a suit, a seat and a card."""
        if not self.trick:
            able = product(range(len(self.ours)), filter(self.can_lead, "NS"))
            return [(at, seat, card) for at, seat in able for card in self.held(at, seat)]
        at, seat = self.at, self.turn
        is_ruffed = any(card == RUFF and who in "EW" for who, card in self.trick)
        may_ruff = self.ruffs[at][seat == "S"] > 0 and not is_ruffed
        return [(at, seat, card) for card in self.held(at, seat) or (OUT, *[RUFF] * may_ruff)]

    def after(self, at, seat, card):
        ours, ruffs, entries, hand = self.ours, self.ruffs, self.entries, seat == "S"
        if seat in "NS":
            if card == RUFF:
                ruffs = put(ruffs, at, put(ruffs[at], hand, ruffs[at][hand] - 1))
            elif card != OUT:
                ours = put(ours, at, put(ours[at], hand, less(ours[at][hand], card)))
            if not self.trick and seat not in self.in_hand and entries[hand] is not None:
                entries = put(entries, hand, entries[hand] - 1)
        trick = (*self.trick, (seat, card))
        return View(ours, ruffs, self.need, self.lose, entries, "", NEXT[seat], at, trick)


def put(items, at, item):
    return (*items[:at], item, *items[at + 1 :])


class Lies:
    """How one suit may still lie: East's cards, West's, and the joint layouts that have them."""

    def __init__(self, each, made):
        self._each, self._made, self.plays = each, made, cache(self._plays)
        self.bits = reduce(or_, (bits for _, _, bits in each), 0)
        self.out = sorted(each[0][0] + each[0][1]) if each else []

    def _plays(self, seat):
        """What is left after each card that this defender may hold, or after he shows out."""
        found, side = {}, seat == "W"
        for lie in self._each:
            for card in {*lie[side]} or [OUT]:
                left = put(lie, side, less(lie[side], card)) if card else lie
                found[card] = (*found.get(card, ()), left)
        return {
            card: self._made.get(left) or self._made.setdefault(left, Lies(left, self._made))
            for card, left in sorted(found.items())
        }


def bits_of(lies):
    """The joint layouts that fit every suit's `Lies`."""
    return reduce(and_, [suit.bits for suit in lies])


class DealtSuit:
    """One suit's real deals, gathered into layouts: East's and West's cards, and West's length."""

    def __init__(self, suit, danger):
        self.holding, known = suit.holding, replace(suit.known, danger=danger)
        self.run_of, missing = known_runs(self.holding, known), self.holding.missing
        tricks = [seat_cards(*each) for each in known.played if not each.thrown]
        self.falls = [fall for trick in tricks for fall in trick]
        self.under_way = tricks.pop() if tricks and len(tricks[-1]) < 4 else []
        self.winners = [*map(winner, tricks)]
        self.gone = {card for played in known.played for card in played.cards}
        self.ways, self.deals = Counter(), {}
        for west, chance in deal_chances(self.holding, known).items():
            east = tuple(card for card in missing if card not in west)
            layout = self.unplayed(east), self.unplayed(west), len(west)
            self.ways[layout] += chance / comb(26 - len(missing), 13 - len(west))
            self.deals.setdefault(layout, []).append((east, west))

    def name(self, card):
        return self.run_of.get(card, [card])[0]

    def unplayed(self, cards):
        return tuple(self.name(card) for card in cards if card not in self.gone)


class JointTable:
    """A line is the set of joint layouts on which it fails, as bits."""

    def __init__(self, question, positions=None):
        self.question, self._positions = question, positions
        self.suits = [DealtSuit(suit, question.danger) for suit in question.suits]
        self.open = [
            at
            for at, suit in enumerate(question.suits)
            if question.no_exit or suit.name in question.attack
        ]
        self.layouts = [*product(*(suit.ways for suit in self.suits))]
        self.weights = [*map(self._weight, self.layouts)]
        self.total, self.all = sum(self.weights), self.where(lambda _: True)
        self.lies = tuple(
            Lies([(*each[:2], self.lying(at, [each])) for each in suit.ways], {})
            for at, suit in enumerate(self.suits)
        )
        self.start, self.front = self._start(), cache(self._front)

    def _weight(self, layouts):
        west = sum(length for _, _, length in layouts)
        east = sum(len(suit.holding.missing) for suit in self.suits) - west
        spare_west, spare_east = self.question.vacant[0] - west, self.question.vacant[1] - east
        if min(spare_west, spare_east) < 0:
            return 0
        ways = prod(suit.ways[each] for suit, each in zip(self.suits, layouts, strict=True))
        return ways * comb(spare_west + spare_east, spare_west)

    def _start(self):
        question, lead = self.question, self.question.lead
        won = sum(seat in "NS" for suit in self.suits for seat in suit.winners)
        view = View(
            tuple(tuple(map(suit.unplayed, suit.holding.hands)) for suit in self.suits),
            tuple(suit.known.ruffs for suit in question.suits),
            question.tricks - won,
            question.lose,
            question.entries,
            {None: "NS", "N": "N", "S": "S"}.get(lead, ""),
            lead if lead in ("E", "W") else "",
        )
        for at, suit in enumerate(self.suits):
            if trick := tuple((seat, suit.name(card)) for seat, card in suit.under_way):
                view = view._replace(turn=NEXT[trick[-1][0]], at=at, trick=trick)
        return view

    def where(self, holds):
        return sum(1 << n for n, each in enumerate(self.layouts) if self.weights[n] and holds(each))

    def lying(self, at, some):
        return self.where(lambda layouts: layouts[at] in some)

    def chance(self, bits):
        return Fraction(
            sum(each for n, each in enumerate(self.weights) if bits >> n & 1), self.total
        )

    def best(self, lines):
        return max(self.chance(~line) for line in lines)

    @property
    def value(self):
        return self.best(self.front(self.start, self.lies))

    def defences(self, view, lies):
        """Each thing that the defender may do, with the lies on which he can."""
        seat, exits = view.turn, lies
        for at in [view.at] if view.trick else self.open:
            for card, left in lies[at].plays(seat).items():
                if card != OUT or view.trick:
                    yield view.after(at, seat, card), put(lies, at, left)
            if self.question.no_exit:
                exits = put(exits, at, lies[at].plays(seat).get(OUT))
        if not view.trick and all(exits):
            yield view._replace(turn=""), exits

    def gathered(self, view):
        """After a full trick. Defenders who both play the winning run choose who has won it."""
        top, seats = max(card for _, card in view.trick), [winner(view.trick)]
        if top != RUFF:
            seats = [seat for seat, card in view.trick if card == top]
        view = view._replace(turn="", at=None, trick=())
        for seat in seats:
            if seat in "NS":
                yield view._replace(need=view.need - 1, in_hand=seat * (view.entries != UNLIMITED))
            elif view.lose == 0 or self.question.danger == (seat == "W"):
                yield view._replace(is_stopped=True)
            else:
                yield view._replace(lose=view.lose and view.lose - 1, turn=seat * bool(self.open))

    def _front(self, view, lies):
        if view.need <= 0 or not (live := bits_of(lies)):
            return [0]
        if view.is_stopped or view.need > _most_tricks(view):
            return [live]
        if self._positions and self.front.cache_info().misses > self._positions:
            raise TooBig
        if len(view.trick) == 4:
            return against(self.front(after, lies) for after in self.gathered(view))
        if view.is_theirs:
            return against(self.front(*each) for each in self.defences(view, lies))
        lines = [live]
        for play in view.choices():
            lines += self.front(view.after(*play), lies)
            if 0 in lines:
                break
        return least(lines)


def against(branches):
    """The lines that there are, if the defenders may pick any one of these branches."""
    lines = [0]
    for later in branches:
        lines = [one | other for one in lines for other in later]
        lines = least(lines) if lines[1:] else lines
    return lines


def _most_tricks(view):
    """A trick of declarer's takes a card from each hand that has one, or else a ruff."""
    cards = sum(max(map(len, hands)) for hands in view.ours)
    return cards + sum(map(sum, view.ruffs)) + bool(view.trick)
