"""Reasons that the whole deal may have had for a card that costs in its own suit.

Each gives a sentence or nothing, and none looks at a defender's hand. Where it can, a reason solves
the suit again under its own conditions, and holds only if most of the cost then goes.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import takewhile
from typing import Final, NamedTuple

from tactics.cards import RUFF, Card
from tutor.engine import TooLong
from tutor.explain import the
from tutor.model.layouts import Layouts
from tutor.model.played import seat_after, tricks_won
from tutor.model.question import Conditions, Goal
from tutor.reading.deals import (
    HAND_SIZE,
    SEAT_NAMES,
    SEATS,
    SUIT_NAMES,
    Direction,
    TableCard,
    shown_out,
    winner,
)
from tutor.review.diagram import BOOK_TRICKS
from tutor.review.turns import AVERAGE, TableTurn

# In tricks, set by reading verdicts on real deals: see docs/developers/measures.md.
_WORTH_OF_A_LEAD: Final = Fraction(2, 5)  # what knowing how people lead may be worth
_WORTH_OF_AN_ENTRY: Final = Fraction(1, 4)
_LEFT_OVER: Final = Fraction(1, 3)  # the share of a cost that a reason may leave unexplained
_FEW_OUT: Final = 5  # with no more cards between them, a defender may soon ruff
_ENDING: Final = 4  # cards in each hand
_MOST_COUNTED: Final = 3  # entries or ruffs


class _Doubt(NamedTuple):
    """A card that gives up `cost` beside the `better` one."""

    turn: TableTurn
    better: TableCard
    cost: Fraction

    def goes_under(self, known: Conditions) -> bool:
        """Whether most of the cost would go, were these the conditions before the card."""
        if not Layouts(self.turn.question.holding, known).all:
            return False
        with suppress(TooLong):
            verdict = self.turn.verdict(AVERAGE, known)
            return verdict.turn.face_value.worth.value - verdict.value <= self.cost * _LEFT_OVER
        return False

    @property
    def known(self) -> Conditions:
        return self.turn.question.conditions

    @property
    def takes_the_trick(self) -> bool:
        return self.turn.is_master(self.turn.card.rank)


def deal_reason(turn: TableTurn, better: TableCard, cost: Fraction) -> str:
    """The first reason that explains the card, if any does."""
    doubt = _Doubt(turn, better, cost)
    return next(filter(None, (reason(doubt) for reason in _REASONS)), "")


def _has_the_rest(doubt: _Doubt) -> str:
    """Nothing is given up by a card after which every remaining trick is still sure."""
    turn, trumps = doubt.turn, doubt.turn.board.trumps
    if trumps and sum(len(_masters(turn, s, trumps)) for s in turn.ours) < len(turn.out(trumps)):
        return ""
    elsewhere = sum(_top_tricks(turn, suit) for suit in _other_suits(turn))
    target = tricks_won(doubt.known.played) + max(HAND_SIZE - len(turn.earlier) - elsewhere, 1)
    goal, known = Goal("tricks", target), replace(doubt.known, lose=0)
    with suppress(TooLong):
        if target <= turn.question.holding.rounds and turn.verdict(goal, known).value == 1:
            return "The top cards take all the remaining tricks."
    return ""


def _partner_can_ruff(doubt: _Doubt) -> str:
    turn = doubt.turn
    if _ruffs(turn, turn.partner) and not turn.left(turn.partner, turn.suit):
        return f"{SEAT_NAMES[turn.partner]} is out of the suit, and can ruff."
    return ""


def _ruffs_to_come(doubt: _Doubt) -> str:
    turn = doubt.turn
    north, south = (_ruffs(turn, seat) for seat in turn.ours)
    ruffing = replace(doubt.known, ruffs=(north, south))
    if not (north or south):
        return ""
    avoids_a_loser = doubt.takes_the_trick and doubt.goes_under(replace(ruffing, lose=0))
    if avoids_a_loser or doubt.goes_under(ruffing):
        return f"{SEAT_NAMES[turn.ours[bool(south)]]} can ruff the later rounds."
    return ""


def _fear_of_a_ruff(doubt: _Doubt) -> str:
    turn, trumps = doubt.turn, doubt.turn.board.trumps
    if not (trumps and turn.out(trumps) and doubt.takes_the_trick):
        return ""
    if turn.suit != trumps:
        is_short = len(turn.out(turn.suit)) <= _FEW_OUT or turn.is_their_lead
        return "Trumps are still out, so a winner that waits may be ruffed." * is_short
    shortages = (shown_out(turn.earlier, suit) for suit in _other_suits(turn))
    if any(not seats.isdisjoint(turn.theirs) for seats in shortages):
        return "A defender is ready to ruff, so trumps are drawn in a hurry."
    return ""


def _contract_in_hand(doubt: _Doubt) -> str:
    turn = doubt.turn
    if not (doubt.takes_the_trick and _wanted(turn) > 0 and _has_enough(turn)):
        return ""
    to_spare = HAND_SIZE - len(turn.earlier) - _wanted(turn)
    if sum(_their_winners(turn, suit) for suit in _other_suits(turn)) >= to_spare:
        return "The top cards make the contract, and losing the lead could cost it."
    return ""


def _wide_open(doubt: _Doubt) -> str:
    turn = doubt.turn
    is_cashing = doubt.takes_the_trick and _has_enough(turn)
    for suit in _other_suits(turn):
        if is_cashing and _their_winners(turn, suit) > 1:
            return f"The contract is safe, and the defenders have {SUIT_NAMES[suit]} to cash."
    return ""


def _their_lead(doubt: _Doubt) -> str:
    turn, better = doubt.turn, doubt.better
    if not turn.is_their_lead:
        return ""
    is_last = len(turn.trick) == len(SEATS) - 1
    wins_now = turn.is_master(better.rank) or (is_last and turn.is_winning(better))
    keeps_it = turn.is_winning(turn.card) if is_last else doubt.takes_the_trick
    if wins_now and not keeps_it:
        return "It holds up, which can cut the defenders' link or keep an entry."
    if doubt.takes_the_trick and not is_last:
        return "It wins at once, before the defenders can switch."
    if turn.card.rank > better.rank and not turn.is_winning(turn.card):
        return "It unblocks the suit."
    if doubt.cost < _WORTH_OF_A_LEAD:
        return "A defender's choice of lead tells more about the suit than the tutor assumes."
    return ""


def _short_of_entries(doubt: _Doubt) -> str:
    turn = doubt.turn
    lead = None if turn.trick else turn.ours.index(turn.card.seat)
    north, south = (_entries(turn, seat) for seat in turn.ours)
    # Another suit may have a claim on one of the entries.
    for entries in dict.fromkeys([(north, south), (max(north - 1, 0), max(south - 1, 0))]):
        if doubt.goes_under(replace(doubt.known, entries=entries, lead=lead)):
            return "It is right with the few entries that the other suits can spare."
    return ""


def _wrong_hand_is_on_lead(doubt: _Doubt) -> str:
    turn, wanted = doubt.turn, doubt.better.seat
    if wanted == turn.card.seat or _entries(turn, wanted):
        return ""
    return f"The better lead is from {SEAT_NAMES[wanted]}, who has no sure entry."


def _crossing(doubt: _Doubt) -> str:
    """His next lead shows what he wanted the entry for."""
    turn = doubt.turn
    following = turn.board.play.tricks[turn.number : turn.number + 1]
    is_third = len(turn.trick) == 2
    if not (following and is_third and doubt.takes_the_trick and doubt.cost < _WORTH_OF_AN_ENTRY):
        return ""
    lead = following[0][0]
    if lead.seat == turn.card.seat and lead.suit != turn.suit:
        return f"It is an entry, to lead {SUIT_NAMES[lead.suit]} from {SEAT_NAMES[lead.seat]}."
    return ""


def _building_an_entry(doubt: _Doubt) -> str:
    turn = doubt.turn
    partners = turn.left(turn.partner, turn.suit)
    if turn.trick or doubt.takes_the_trick or len(partners) < 2 or _entries(turn, turn.partner):
        return ""
    in_the_way = [rank for rank in turn.out(turn.suit) if rank > partners[0]]
    if len(in_the_way) == 1:
        return f"It may make {the(partners[0])} an entry to {SEAT_NAMES[turn.partner]}."
    return ""


def _throw_in(doubt: _Doubt) -> str:
    turn = doubt.turn
    is_an_exit = not turn.trick and all(
        not turn.is_master(rank) for rank in (turn.card.rank, *turn.left(turn.partner, turn.suit))
    )
    if is_an_exit and HAND_SIZE - len(turn.earlier) <= _ENDING:
        return "So near the end, a defender who wins may have to lead the suit back."
    return ""


def _marked_card(doubt: _Doubt) -> str:
    """The last to play to a trick wins it if he can, and as cheaply as he can."""
    turn = doubt.turn
    for trick in turn.earlier:
        *others, last = trick
        if trick[0].suit != turn.suit or last.seat in turn.ours:
            continue
        to_beat = max(card.rank for card in others if card.suit == turn.suit)
        spent = last.rank if last.suit == turn.suit and last.rank > to_beat else RUFF
        denied = tuple(rank for rank in turn.out(turn.suit) if to_beat < rank < spent)
        if denied and winner(tuple(others), turn.board.trumps) in turn.ours:
            west, east = ((), denied) if last.seat == turn.theirs[0] else (denied, ())
            if doubt.goes_under(replace(doubt.known, west=west, east=east)):
                who, cards = SEAT_NAMES[last.seat], the(denied, "or")
                return f"It is right if {who} would have won an earlier round with {cards}."
    return ""


def _partial_count(doubt: _Doubt) -> str:
    vacant = doubt.turn.vacant(every_card=True)
    if vacant != doubt.known.vacant and doubt.goes_under(replace(doubt.known, vacant=vacant)):
        return "It is right on a count of all the cards seen in the other suits."
    return ""


def _other_defenders(doubt: _Doubt) -> str:
    if doubt.goes_under(replace(doubt.known, distrust=True)):
        return "It is right if a defender's honour may have been a false card."
    if doubt.goes_under(replace(doubt.known, defence="honest")):
        return "It is right against defenders who never false-card."
    return ""


_REASONS: Final[tuple[Callable[[_Doubt], str], ...]] = (
    _has_the_rest,
    _partner_can_ruff,
    _contract_in_hand,
    _fear_of_a_ruff,
    _ruffs_to_come,
    _wide_open,
    _their_lead,
    _short_of_entries,
    _wrong_hand_is_on_lead,
    _crossing,
    _building_an_entry,
    _throw_in,
    _marked_card,
    _partial_count,
    _other_defenders,
)


def _other_suits(turn: TableTurn) -> Iterator[str]:
    return (suit for suit in SUIT_NAMES if suit != turn.suit)


def _ruffs(turn: TableTurn, seat: Direction) -> int:
    """How many of partner's cards in the suit this hand could ruff."""
    trumps = turn.board.trumps
    if trumps is None or trumps == turn.suit:
        return 0
    has_played = {card.seat for card in turn.trick if card.suit == turn.suit}
    own, partners = (
        len(turn.left(each, turn.suit)) + (each in has_played)
        for each in (seat, seat_after(seat, 2))
    )
    return max(0, min(partners - own, len(turn.left(seat, trumps)), _MOST_COUNTED))


def _masters(turn: TableTurn, seat: Direction, suit: str) -> list[Card]:
    theirs = max(turn.out(suit), default=0)
    return [rank for rank in turn.left(seat, suit) if rank > theirs]


def _top_tricks(turn: TableTurn, suit: str) -> int:
    """With the long cards, if the top ones must draw all the defenders' or the suit is trumps."""
    longest = max(len(turn.left(seat, suit)) for seat in turn.ours)
    masters, out = sum(len(_masters(turn, seat, suit)) for seat in turn.ours), len(turn.out(suit))
    if masters >= out:
        return longest
    long_trumps = max(longest - out, 0) if suit == turn.board.trumps else 0
    return min(longest, masters + long_trumps)


def _has_enough(turn: TableTurn) -> bool:
    return sum(_top_tricks(turn, suit) for suit in SUIT_NAMES) >= _wanted(turn)


def _wanted(turn: TableTurn) -> int:
    """The tricks that the contract still needs."""
    assert turn.board.contract
    return BOOK_TRICKS + turn.board.contract.level - turn.won


def _their_winners(turn: TableTurn, suit: str) -> int:
    """The most that the defenders could cash in a suit on getting the lead."""
    held = [turn.left(seat, suit) for seat in turn.ours]
    ours = max((*held[0], *held[1]), default=0)
    masters = len(list(takewhile(lambda rank: rank > ours, turn.out(suit))))
    trumps = turn.board.trumps
    before_a_ruff = [len(turn.left(s, suit)) for s in turn.ours if trumps and turn.left(s, trumps)]
    runs = masters >= max(map(len, held))
    return min([len(turn.out(suit)) if runs else masters, *before_a_ruff])


def _entries(turn: TableTurn, seat: Direction) -> int:
    """Top cards in the other suits to which partner can lead. Trumps are wanted for other work."""
    count = 0
    for suit in _other_suits(turn):
        if masters := _masters(turn, seat, suit):
            leads = sum(rank < masters[0] for rank in turn.left(seat_after(seat, 2), suit))
            count += min(len(masters), leads)
    return min(count, _MOST_COUNTED)
