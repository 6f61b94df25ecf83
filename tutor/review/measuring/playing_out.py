"""A position played to the end by a declarer who cannot see the defenders' cards.

Double dummy he guesses everything right, which flatters any card that puts a guess off. Here he
must play one card on all the layouts that he cannot tell apart: the one that leaves most of them
makeable. In a short ending he tries every card, against every card of the defenders'.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping, Sequence
from typing import Final

from tactics.cards import TEN, Cards
from tutor.reading.deals import SEATS, TableCard, winner
from tutor.review.measuring.double_dummy import best_cards, cards_that_make
from tutor.review.measuring.open_table import OpenTable

ENDING: Final = 4  # tricks
_Alike = Mapping[OpenTable, frozenset[int]]  # positions that look the same, and their layouts


def made_blind(layouts: Sequence[OpenTable], card: TableCard, target: int) -> frozenset[int]:
    """The places of the layouts on which he plays this card and goes on to take so many tricks."""
    alive = [
        (table.after(card), frozenset({place}))
        for place, table in enumerate(layouts)
        if card in cards_that_make(table, target)
    ]
    return _made(_merged(alive), target)


def _merged(tables: Sequence[tuple[OpenTable, frozenset[int]]]) -> _Alike:
    merged: dict[OpenTable, frozenset[int]] = defaultdict(frozenset)
    for table, places in tables:
        merged[table] |= places
    return merged


def _all(alike: _Alike) -> frozenset[int]:
    return frozenset().union(*alike.values())


def _made(alike: _Alike, target: int) -> frozenset[int]:
    """Each of the positions can be made double dummy."""
    if len(alike) < 2 or (some := next(iter(alike))).won >= target:
        return _all(alike)
    # A spot that he did not notice may yet win the trick, and he does see who is on lead.
    if others := {table: alike[table] for table in alike if table.seat != some.seat}:
        same = {table: alike[table] for table in alike if table not in others}
        return _made(same, target) | _made(others, target)
    return _declared(alike, target) if some.is_ours(some.seat) else _defended(alike, target)


def _declared(alike: _Alike, target: int) -> frozenset[int]:
    some = next(iter(alike))
    kept: dict[TableCard, list[OpenTable]] = {card: [] for card in some.legal}
    for table in alike:
        for card in cards_that_make(table, target) if len(kept) > 1 else kept:
            kept[card].append(table)
    hopes = {card: _all({table: alike[table] for table in kept[card]}) for card in kept}
    made: frozenset[int] = frozenset()
    for card in sorted(kept, key=lambda card: (-len(hopes[card]), _reluctance(some, card))):
        if len(hopes[card]) > len(made):
            after = _merged([(table.after(card), alike[table]) for table in kept[card]])
            made = max(made, _made(after, target), key=len)
        if some.tricks_left > ENDING:
            break
    return made


def _reluctance(table: OpenTable, card: TableCard) -> tuple[int, int]:
    """Among equals: to a trick the lowest card, and on lead trumps or a long suit from the top."""
    if table.trick:
        return card.suit == table.trumps, card.rank
    ours, theirs = _sides(table, card.suit)
    return -len(ours) - len(SEATS) * bool(theirs and card.suit == table.trumps), -card.rank


def _sides(table: OpenTable, suit: str) -> tuple[Cards, Cards]:
    north, east, south, west = (table.held(seat, suit) for seat in SEATS)
    sides = north + south, east + west
    return sides if table.is_ours("N") else sides[::-1]


def _defended(alike: _Alike, target: int) -> frozenset[int]:
    """Before the ending they give no trick away, and of such cards play the least telling."""
    some = next(iter(alike))
    is_ending = some.tricks_left <= ENDING
    choices: dict[OpenTable, dict[Hashable, TableCard]] = {}
    for table in alike:
        cards = sorted(table.legal if is_ending else best_cards(table), key=lambda c: -c.rank)
        choices[table] = {_noticed(table, card): card for card in cards}
    usual = Counter(seen for each in choices.values() for seen in each)
    cases = defaultdict(list)
    for table, cards_by_look in choices.items():
        ranked = sorted(
            cards_by_look.items(), key=lambda each: (-usual[each[0]], _help(table, each[1]))
        )
        for seen, card in ranked[: None if is_ending else 1]:
            cases[seen].append((table.after(card), alike[table]))
    made = _all(alike)
    for case in cases.values():
        if left := _merged([(table, places & made) for table, places in case if places & made]):
            made -= _all(left) - _made(left, target)
    return made


def _noticed(table: OpenTable, card: TableCard) -> Hashable:
    """What he sees in a defender's card.

    Were he to see every spot, he would soon know which layout of the sample he was playing.
    """
    trick = (*table.trick, card)
    ours, theirs = _sides(table, card.suit)
    rounds = max(len(table.held(seat, card.suit)) for seat in SEATS if table.is_ours(seat))
    is_high = card.rank >= TEN or card.rank == max(theirs) or table.tricks_left <= ENDING
    above = sum(rank > card.rank for rank in ours)
    height = (card.suit, above) if is_high and above < rounds else None
    suit = card.suit if card.suit in (trick[0].suit, table.trumps) else None
    return suit, height, winner(trick, table.trumps)


def _help(table: OpenTable, card: TableCard) -> tuple[int, int]:
    """To lead a suit in which he has cards between theirs may spare him a guess."""
    ours, theirs = _sides(table, card.suit)
    return sum(min(theirs) < rank < max(theirs) for rank in ours) * (not table.trick), card.rank
