"""A novice who follows the printed rules for several suits, against every defence.

Beyond the words he knows these conventions. Where they leave him a choice, he makes the worst.

- If second hand beats the card that he meant to play, he covers cheaply or plays low.
- He passes over a step or an exception whose card has gone, or a step whose hand is out of reach.
- He cashes his winners once they are enough in any order: the shorter hand's first, and those
  that need no entry before the others.
- To their lead, second hand plays low if fourth hand can beat it.
- He never holds up when he cannot afford to lose, or has enough winners and can reach them all.
"""

from functools import cache
from typing import NamedTuple

from tests.literal.playing import third_cards
from tests.literal.table import Trick
from tests.literal.words import ANY, COVER, DISCARD, DUCK, LOW, Finish, Move, Unreadable
from tests.plain_table import NEXT, OUT, RUFF
from tests.several.plain import UNLIMITED, JointTable, View, against, bits_of
from tests.several.words import MASTERS, TOP, WINNERS, Fork, Order

SEARCH = "search"  # in place of words: every line from here on
MADE = "made"  # in place of words: it is counted as a success
PARTNER = {"N": "S", "S": "N"}
NAMES = {"N": "North", "S": "South"}
_CASH_OUT = Order(None, WINNERS)


class Seen(NamedTuple):
    """All that he knows. `trick` is the one that his last step began, in the suit `at`."""

    table: JointTable
    view: View
    lies: tuple
    voids: frozenset
    at: int | None = None
    trick: Trick | None = None

    @property
    def has_lost(self):
        return self.trick is not None and not self.trick.won

    def fell(self, who, cards):
        if self.trick is None:
            return False
        second = NEXT[self.trick.leader[0]]
        played = {second: self.trick.second, NEXT[NEXT[second]]: self.trick.fourth}
        return any(played[seat] in cards for seat in who)

    def left(self, at, cards):
        suit = self.table.suits[at]
        if any({*suit.run_of[card]} - suit.gone - {*cards} for card in cards):
            raise Unreadable("the words tell equal cards apart")
        return sum(card in map(suit.name, cards) for card in self.lies[at].out)

    def is_void(self, at, who):
        return any((at, seat) in self.voids for seat in who)

    def known_length(self, at, who):
        """As dealt. It is known once either defender has shown out."""
        west = self.table.layouts[bits_of(self.lies).bit_length() - 1][at][2]
        east = len(self.table.suits[at].holding.missing) - west
        return self.is_void(at, "EW") * max(west * ("W" in who), east * ("E" in who))

    def masters(self, at):
        top = max([OUT, *self.lies[at].out])
        return [card for held in self.view.ours[at] for card in held if card > top]

    def winners(self, at):
        return min(len(self.masters(at)), max(map(len, self.view.ours[at])))

    @property
    def shortfall(self):
        return self.view.need - sum(map(self.winners, range(len(self.lies))))

    def from_the_top(self, at):
        """Each way to play a highest card of the shorter hand's: who leads, and the move."""
        view, out = self.view, self.lies[at].out
        held = {seat: cards for seat in "NS" if (cards := view.held(at, seat))}
        able = [*filter(view.can_lead, held)]
        if not able:
            return []
        able = [seat for seat in able if seat in view.in_hand] or able
        standing = {seat: sum(card > max(cards) for card in out) for seat, cards in held.items()}
        order = {seat: (standing[seat], len(held[seat])) for seat in held}
        return [
            (seat, Move(card))
            if seat in able or view.entries == UNLIMITED
            else (PARTNER[seat], Move(LOW, card))
            for seat in held
            if order[seat] == min(order.values())
            for card in held[seat]
            if card == max(held[seat]) or (view.entries != UNLIMITED and card in self.masters(at))
        ]

    def cashes(self):
        suits = filter(self.winners, range(len(self.lies)))
        found = [(at, *each) for at in suits for each in self.from_the_top(at)]
        return [each for each in found if each[1] in self.view.in_hand] or found


class Novice:
    """Like the plain search's, his lines are the layouts on which they fail."""

    def __init__(self, table, meetings):
        self.table, self.meetings = table, meetings
        self.lines, self.is_enough = cache(self._lines), cache(self._is_enough)
        voids = (
            (at, seat)
            for at, suit in enumerate(table.suits)
            for seat, card in suit.falls
            if seat in "EW" and card in (OUT, RUFF)
        )
        self.start = Seen(table, table.start, table.lies, frozenset(voids))

    def wins(self, words):
        (fails,) = self.lines(self.start, words)
        return self.table.all & ~fails

    def _is_enough(self, seen):
        if seen.view.need <= 0 or seen.shortfall > 0 or seen.view.entries == UNLIMITED:
            return seen.shortfall <= 0
        after = []
        for at, seat, move in seen.cashes():  # he counts on no card to fall
            view = seen.view.after(at, seat, _card(seen.view.held(at, seat), move.lead))
            third = _card(view.held(at, PARTNER[seat]) or [OUT], move.third)
            for card in (OUT, third, OUT):
                view = view.after(at, view.turn, card)
            after += self.table.gathered(view)
        return bool(after) and all(self.is_enough(seen._replace(view=view)) for view in after)

    def _lines(self, seen, words):
        view, live = seen.view, bits_of(seen.lies)
        if view.need <= 0 or not live or view.is_stopped:
            return [live * (view.need > 0)]
        if words == MADE:
            return [0]
        if words == SEARCH:
            return self.table.front(view, seen.lies)
        if view.is_theirs and not view.trick:
            return against(self.meet(each, lambda _: words) for each in self.defences(seen))
        if view.trick and self.meetings[view.at].is_now:
            return self.meet(seen, lambda _: words)
        if not view.trick and words is not _CASH_OUT and self.is_enough(seen):
            return self.lines(seen._replace(at=None, trick=None), _CASH_OUT)
        if isinstance(words, Fork):
            return self.lines(seen, words.then if words.is_seen(seen) else words.otherwise)
        return self._obey(seen._replace(at=None, trick=None), words) if words else [live]

    def _obey(self, seen, order):
        view, at, move = seen.view, order.at, order.move
        if view.trick:
            if at != view.at or not isinstance(move, Finish):
                raise Unreadable("nothing says how to finish the trick")
            return self._trick(seen, _finishing(view, move), lambda _: order.then, is_a_step=True)
        if move == MASTERS:  # those that he has now, and no card that they set up
            for _ in range(seen.winners(at)):
                order = Order(at, 1, order.then if order.move == MASTERS else order)
            return self.lines(seen, order.then if order.move == MASTERS else order)
        if isinstance(move, Move):
            spared = (card for card in move.spares if card in sum(view.ours[at], ()))
            move = move._replace(third=next(spared, move.third))
        if at is None:
            plays = seen.cashes()
        elif isinstance(move, Move):
            plays = [(at, seat, move) for seat in _leaders(view, at, move)]
        else:
            plays = [
                (at, *each) for each in seen.from_the_top(at) if move == TOP or seen.winners(at)
            ]

        def sequel(trick):
            if isinstance(move, Move) and move.is_kept_up and trick.third != move.third:
                return order
            return order if move in (TOP, WINNERS) else order.then

        branches = [
            self._trick(
                seen._replace(view=view.after(at, seat, card)),
                lambda view, play=play: self._thirds(view, play),
                sequel,
                is_a_step=play is move,
            )
            for at, seat, play in plays
            for card in view.held(at, seat)
            if play.lead in (ANY, card) or (play.lead == LOW and card == min(view.held(at, seat)))
        ]
        return against(branches) if branches else self.lines(seen, order.then)

    def _thirds(self, view, move):
        cards = _cards(view)
        answers = [e for e in move.answers if e[1] in cards or isinstance(e[1], str)]
        return third_cards(cards, move, answers, _as_read(self.table, view))

    def defences(self, seen):
        for view, lies in self.table.defences(seen.view, seen.lies):
            is_void = view.trick and view.trick[-1][1] == OUT
            voids = seen.voids | {(view.at, seen.view.turn)} if is_void else seen.voids
            yield seen._replace(view=view, lies=lies, voids=voids)

    def _trick(self, seen, cards, sequel, is_a_step=False):
        """To its end. `cards` gives what declarer may play next, and `sequel` the next words."""
        view = seen.view
        if len(view.trick) == 4:
            trick = _as_read(self.table, view)
            seen = seen._replace(at=view.at, trick=trick) if is_a_step else seen
            ends = self.table.gathered(view)
            return against(self.lines(seen._replace(view=end), sequel(trick)) for end in ends)
        if view.is_theirs:
            later = self.defences(seen)
        else:
            plays = [(view.at, view.turn, card) for card in cards(view)]
            if not {*plays} <= {*view.choices()}:
                raise Unreadable(f"{NAMES[view.turn]} cannot play that card")
            later = (seen._replace(view=view.after(*play)) for play in plays)
        return against(self._trick(each, cards, sequel, is_a_step) for each in later)

    def meet(self, seen, sequel):
        """A defender has just led, or has made his exit."""
        view, table = seen.view, self.table
        if not view.trick:
            return self.lines(seen, sequel(None))
        at, ((leader, led),) = view.at, view.trick
        held_up, kept, seconds, _ = self.meetings[at]
        longest = [max(map(len, each.ours[at])) for each in (table.start, view)]
        count = 1 + len(table.suits[at].winners) + longest[0] - longest[1]
        top = max([led, *seen.lies[at].out])
        has_enough = view.entries == UNLIMITED and seen.shortfall <= 0
        kept = kept if count in held_up and view.lose != 0 and not has_enough else ()
        own, fourths = _cards(view), _cards(view._replace(turn=PARTNER[view.turn]))
        named = dict(seconds).get(leader)
        if has_enough and max(own[-1], fourths[-1]) > top:
            second = _over(own, top) if fourths[-1] < top else own[0]
        elif named in own and named > led:
            second = named
        elif named == LOW or fourths[-1] > led:
            second = own[0]
        else:
            second = _over(own, led)

        def cards(view):
            held = _cards(view)
            card = _covering(view) if view.trick[1:] else second
            return [held[0] if card in kept else card]

        return self._trick(seen, cards, sequel)


def _cards(view):
    return sorted(card for _, _, card in view.choices())


def _card(held, named):
    return min(held) if named == LOW else named


def _over(cards, theirs):
    return next((card for card in cards if card > theirs), cards[0])


def _covering(view):
    """The cheapest card that takes the trick from the defenders, or else the lowest."""
    seat, best = max(view.trick, key=lambda each: each[1])
    return _over(_cards(view), best if seat in "EW" else RUFF)


def _as_read(table, view):
    """The trick as one suit's reader has it, with cards that the words could name."""
    suit, first = table.suits[view.at], view.trick[0][0]
    leader = first if first in "NS" else NEXT[first]
    cards = {
        seat: max({*suit.run_of.get(card, ())} - suit.gone, default=card)
        for seat, card in view.trick
    }
    return Trick(NAMES[leader], *(cards.get(seat, OUT) for seat in ("NESW", "SWNE")[leader == "S"]))


def _leaders(view, at, move):
    """The hands that may be meant to lead, and can."""
    return [
        seat
        for seat in filter(view.can_lead, "NS")
        if move.hand in (None, NAMES[seat])
        and (
            isinstance(move.third, str)
            or move.third in _cards(view._replace(at=at, turn=PARTNER[seat], trick=((seat, OUT),)))
        )
    ]


def _finishing(start, finish):
    """Declarer's cards to the trick that was under way when the question was asked."""
    is_second = len(start.trick) == 1 and start.trick[0][0] in "EW"

    def cards(view):
        held = _cards(view)
        said = finish.last if is_second and len(view.trick) == 3 else finish.lead
        if said in (LOW, DUCK, DISCARD):
            return held[:1]
        if said in (COVER, None):
            return [_covering(view)]
        theirs = max([card for seat, card in view.trick[len(start.trick) :] if seat in "EW"] or [0])
        return [_over(held, theirs) if theirs > said else said]

    return cards
