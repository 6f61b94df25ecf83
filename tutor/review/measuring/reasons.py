"""Why the better card is better, as facts checked on the layouts where it gains.

Each such layout is played to the end double dummy after either card, and a fact holds if it tells
the two apart on nearly all of them. One about who is on lead is tried by moving the lead.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, partial
from itertools import combinations, starmap, takewhile
from typing import Final, Literal, NamedTuple

from tutor.reading.deals import (
    HAND_SIZE,
    SEATS,
    SUIT_NAMES,
    Direction,
    TableCard,
    TableTrick,
    seat_after,
    winner,
)
from tutor.review.measuring.comparing import Measurement
from tutor.review.measuring.double_dummy import best_cards, cards_that_make
from tutor.review.measuring.open_table import OpenTable
from tutor.review.turns import TableTurn

Kind = Literal[
    "cash",
    "hold-up",
    "trumps too late",
    "trumps too early",
    "overruff",
    "ruff given",
    "discard",
    "wrong hand",
    "danger hand",
    "lead lost",
    "entry spent",
    "entry",
    "order",
    "endplay",
]

_LAYOUTS: Final = 10  # that are played out
_RUN: Final = 3  # tricks in a row, for a defender to be the danger hand
_NEARLY_ALL: Final = 0.8


class DealReason(NamedTuple):
    """`seat` is the hand that it speaks of, if any."""

    kind: Kind
    seat: Direction = ""


class _Line(NamedTuple):
    """The `tricks` from the one under way, and the position at each later lead."""

    tricks: tuple[TableTrick, ...]
    leads: tuple[OpenTable, ...]
    winners: tuple[Direction, ...]

    def won(self, seats: Sequence[Direction], suit: str) -> int:
        """Tricks that a card of this suit wins."""
        pairs = zip(self.tricks, self.winners, strict=True)
        return sum(card[:2] == (s, suit) for trick, s in pairs if s in seats for card in trick)

    def taken(self, seat: Direction) -> int:
        return self.winners.count(seat)

    def entries(self, seat: Direction) -> int:
        pairs = zip(self.tricks, self.winners, strict=True)
        return sum(won == seat != trick[0].seat for trick, won in pairs)

    def ruffs(self, seats: Sequence[Direction]) -> int:
        pairs = zip(self.tricks, self.winners, strict=True)
        return sum(
            card.seat == seat and seat in seats and card.suit != trick[0].suit
            for trick, seat in pairs
            for card in trick
        )


_Test = Callable[[_Line, _Line], bool]


def _line(table: OpenTable, card: TableCard) -> _Line:
    tricks: list[TableTrick] = []
    leads: list[OpenTable] = []
    while True:
        if len(table.trick) == len(SEATS) - 1:
            tricks.append((*table.trick, card))
        table = table.after(card)
        if not table.tricks_left:
            return _Line((*tricks,), (*leads,), tuple(winner(t, table.trumps) for t in tricks))
        leads += [table] * (not table.trick)
        card = max(best_cards(table), key=partial(_is_cashed, table))


def _is_cashed(table: OpenTable, card: TableCard) -> bool:
    """Of equal plays a winner is led first, so that the lines are those that a player would see."""
    others = (table.held(seat, card.suit) for seat in SEATS if seat != card.seat)
    return not table.trick and all(held[0] < card.rank for held in others if held)


def gains(turn: TableTurn, compared: Measurement) -> list[OpenTable]:
    """The layouts of the sample on which only the rival reaches the target."""
    each = compared.sample.gains(turn.card, compared.rival, compared.target)
    return [table for table, gain in zip(compared.sample.layouts, each, strict=True) if gain > 0]


class Contrast:
    """The play after his card, beside the play after the rival."""

    def __init__(self, turn: TableTurn, compared: Measurement) -> None:
        self._turn, self._better, self._target = turn, compared.rival, compared.target
        self._tables = gains(turn, compared)[:_LAYOUTS]
        self._lines = [(_line(t, turn.card), _line(t, self._better)) for t in self._tables]

    @cached_property
    def sign(self) -> DealReason | None:
        """The plainest difference, which a player could see coming."""
        candidates = _candidates(self._turn, self._better, self._target)
        found = (each for each, holds in candidates if _nearly_all(starmap(holds, self._lines)))
        return next(found, None)

    def cause(self) -> DealReason | None:
        """A crossing may only go along with the gain, and the order of suits does not say why."""
        reason = self.sign
        is_crossing = reason == DealReason("wrong hand", self._turn.partner)
        if is_crossing and not _nearly_all(map(self._hand_decides, self._tables)):
            reason = None
        if reason in (None, DealReason("order")):
            for seat in self._turn.theirs:
                is_endplayed = partial(self._is_endplayed, seat)
                if _nearly_all(is_endplayed(b) and not is_endplayed(a) for a, b in self._lines):
                    return DealReason("endplay", seat)
        return reason

    def _hand_decides(self, table: OpenTable) -> bool:
        """Led now, the suit would succeed from the other hand, and with no card from this one."""
        here, there = (
            any(card.suit == self._turn.suit for card in _making_from(seat, table, self._target))
            for seat in (table.seat, self._turn.partner)
        )
        return there and not here

    def _is_endplayed(self, seat: Direction, line: _Line) -> bool:
        """He is on lead, and declarer would take fewer tricks on lead in either hand."""
        ours = self._turn.ours
        tricks = min(self._turn.won + sum(map(line.taken, ours)), self._target)
        tables = (table for table in line.leads if table.seat == seat)
        return any(not any(_making_from(hand, table, tricks) for hand in ours) for table in tables)


def _nearly_all(holds: Iterable[bool]) -> bool:
    each = [*holds]
    return sum(each) >= _NEARLY_ALL * len(each)


def _making_from(seat: Direction, table: OpenTable, target: int) -> list[TableCard]:
    """The leads that would reach the target, were this hand given the lead for nothing."""
    return cards_that_make(table._replace(seat=seat), target)


def _candidates(
    turn: TableTurn, better: TableCard, target: int
) -> Iterator[tuple[DealReason, _Test]]:
    """Each with its test, of the line after his card and the line after the better one."""
    ours, theirs, suit, trumps = turn.ours, turn.theirs, turn.suit, turn.board.trumps
    is_another_lead = not turn.trick and better.suit != suit
    rest = [each for each in turn.in_hand if each.seat == turn.card.seat and each != turn.card]
    is_last_entry = not any(
        each.suit == trumps or each.rank > max(turn.out(each.suit), default=0) for each in rest
    )

    def holds_up(his: _Line, other: _Line) -> bool:
        ducks = his.winners[0] in ours and other.winners[0] in theirs
        return ducks and his.won(theirs, suit) > other.won(theirs, suit)

    def gives_a_ruff(his: _Line, other: _Line) -> bool:
        return his.ruffs(theirs) > other.ruffs(theirs)

    def is_overruffed(his: _Line, other: _Line) -> bool:
        return his.winners[0] in theirs and other.winners[0] in ours and gives_a_ruff(his, other)

    def cashed(line: _Line) -> int:
        return len([*takewhile(theirs.__contains__, line.winners)])

    def loses_the_lead(his: _Line, other: _Line) -> bool:
        spare = HAND_SIZE - len(turn.earlier) - (target - turn.won)
        return not cashed(other) and cashed(his) > max(spare, 1)

    def lets_in(seat: Direction) -> _Test:
        return lambda his, other: his.winners[:_RUN] == (seat,) * _RUN and not cashed(other)

    def crosses_first(his: _Line, other: _Line) -> bool:
        leaders = [trick[0].seat for trick in other.tricks if trick[0].suit == suit]
        crosses = other.winners[0] == turn.partner and leaders[:1] == [turn.partner]
        gains = other.won(ours, suit) > his.won(ours, suit)
        return crosses and (gains or other.won(theirs, suit) < his.won(theirs, suit))

    def spends_an_entry(his: _Line, other: _Line) -> bool:
        """Kept for later, the card takes him to that hand, which wins more in other suits."""
        hand = turn.card.seat
        rounds = zip(other.tricks[1:], other.winners[1:], strict=True)
        enters = any(turn.card in trick[1:] and won == hand for trick, won in rounds)
        more = sum(other.won(hand, s) - his.won(hand, s) for s in SUIT_NAMES if s != suit)
        return his.winners[0] == hand and enters and more > 0

    def comes_first(his: _Line, other: _Line) -> bool:
        """The other suit gains, and not at the expense of his."""
        gains = other.won(ours, better.suit) > his.won(ours, better.suit)
        return gains and other.won(ours, suit) >= his.won(ours, suit)

    def lacks_an_entry(seat: Direction) -> _Test:
        """The better card makes more use of that hand, and one free entry would do as well."""
        return lambda his, other: (
            (his.entries(seat) < other.entries(seat) or his.taken(seat) < other.taken(seat))
            and any(
                table.seat == seat_after(seat, 2) and _making_from(seat, table, target)
                for table in his.leads
            )
        )

    if turn.is_their_lead and turn.follows_suit:
        yield DealReason("hold-up"), holds_up
    if not turn.follows_suit and suit == better.suit == trumps:
        yield DealReason("overruff"), is_overruffed
    if trumps:
        is_drawing = is_another_lead and better.suit == trumps
        kind: Kind = "trumps too late" if is_drawing else "ruff given"
        yield DealReason(kind), gives_a_ruff
    if trumps and is_another_lead and suit == trumps:
        short = min(ours, key=lambda seat: len(turn.left(seat, trumps)))
        yield DealReason("trumps too early", short), lambda a, b: a.ruffs(short) < b.ruffs(short)
    if not turn.follows_suit and suit not in (trumps, better.suit):
        yield DealReason("discard"), lambda his, other: his.won(ours, suit) < other.won(ours, suit)
    for seat in theirs:
        yield DealReason("danger hand", seat), lets_in(seat)
    if target == turn.contract_tricks:
        yield DealReason("lead lost"), loses_the_lead
    if is_another_lead:
        yield DealReason("wrong hand", turn.partner), crosses_first
    if is_last_entry:
        yield DealReason("entry spent", turn.card.seat), spends_an_entry
    for seat in ours:
        yield DealReason("entry", seat), lacks_an_entry(seat)
    if is_another_lead:
        yield DealReason("order"), comes_first


class Feature(NamedTuple):
    """A defender holds the card of this `rank`; or with none, he was dealt at `least` so many."""

    seat: Direction
    suit: str
    rank: int = 0
    least: int = 0


def when_it_gains(
    turn: TableTurn, compared: Measurement, suits: Sequence[str]
) -> tuple[Feature, ...]:
    """One or two things in these suits that nearly all those layouts have, and few others."""
    tables, gaining = compared.sample.layouts, set(gains(turn, compared))
    wanted = {place for place, table in enumerate(tables) if table in gaining}
    true: dict[Feature, set[int]] = {}
    for seat in turn.theirs:
        for suit in suits:
            gone = sum(card[:2] == (seat, suit) for card in turn.seen)
            for place, table in enumerate(tables):
                held = table.held(seat, suit)
                features = [
                    Feature(seat, suit, rank) for rank in held if rank in turn.out(suit)[:3]
                ]
                features += (Feature(seat, suit, least=gone + n + 1) for n in range(len(held)))
                for feature in features:
                    true.setdefault(feature, set()).add(place)
    usual = [f for f in true if len(true[f] & wanted) >= _NEARLY_ALL * len(wanted)]
    usual = [feature for feature in usual if len(true[feature]) < _NEARLY_ALL * len(tables)]

    def fit(features: tuple[Feature, ...]) -> float:
        places = set.intersection(*(true[each] for each in features))
        is_usual = len(places & wanted) >= _NEARLY_ALL * len(wanted)
        return is_usual * len(places & wanted) / len(places | wanted) - len(features) / 8

    best = max([*combinations(usual, 1), *combinations(usual, 2)], key=fit, default=())
    return best if best and fit(best) > max(0.4, len(wanted) / len(tables)) else ()
