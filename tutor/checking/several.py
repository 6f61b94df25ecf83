"""The scorer of record for several suits: a line against every defence, by rules said again."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import product
from math import comb, lcm, prod
from typing import NamedTuple, Protocol

from tactics.cards import NO_CARD, RUFF, Card, Cards
from tutor.checking.odds import Split, cards_played, splits
from tutor.model.errors import Contradiction
from tutor.model.memory import remembered
from tutor.model.several.question import Combination

_SEATS = "NESW"
_WINNERS = "NSEW"  # as a line numbers them


class JointLine(Protocol):
    """A line from one position. It takes a trick in the order of declarer's first card to it."""

    @property
    def lead(self) -> tuple[int, int, Card]: ...
    def third(self, second: Card) -> Card: ...
    def after(self, second: Card, fourth: Card, winner: int) -> "JointLine | None": ...
    def after_lead(self, at: int, card: Card) -> "JointLine | None": ...
    def after_exit(self) -> "JointLine | None": ...


class _Cards(NamedTuple):
    """One suit: what North and South have left and may ruff, and what East and West have played."""

    ours: tuple[Cards, Cards]
    ruffs: tuple[int, int]
    theirs: tuple[Cards, Cards] = ((), ())


class _Score(NamedTuple):
    need: int
    lose: int | None
    entries: tuple[int | None, int | None]
    in_hand: str  # the seats that lead for nothing


Begun = tuple[int, tuple[tuple[str, Card], ...]]  # a trick's suit, and the cards on the table


class JointScorer:
    """A set of deals is one integer, with a bit for each way to pick one split of every suit."""

    def __init__(self, question: Combination, spends: Callable[[int], object] = int) -> None:
        """It `spends` a step on each position."""
        self._question, self._spends = question, spends
        danger = question.danger if question.ranks_matter else None
        self._splits = [
            _blurred(splits(holding, replace(known, danger=danger)), small)
            for _, holding, known, small in question.suits
        ]
        self._size = prod(map(len, self._splits))
        self._fitting, self._fails = remembered(self._find_fitting), remembered(self._find_fails)

    def chance(self, line: JointLine | None) -> Fraction:
        suits, score, begun = self._start()
        lead, rooms = self._question.lead, self._question.vacant
        if lead in ("E", "W") and self._question.open_suits:
            fails = self._their_lead(line, suits, score, lead)
        else:
            fails = self._fails(line, suits, score, begun)
        scale = lcm(*(each.choices for suit in self._splits for each in suit))
        weighed = [[(*e.lengths, e.ways * scale // e.choices) for e in s] for s in self._splits]
        made = total = 0
        for bit, deal in zip(f"{fails:0{self._size}b}"[::-1], product(*weighed), strict=True):
            wests, easts, ways = zip(*deal, strict=True)
            if (west := rooms[0] - sum(wests)) >= 0 and (east := rooms[1] - sum(easts)) >= 0:
                total += (weight := prod(ways) * comb(west + east, west))
                made += weight * (bit == "0")
        return Fraction(made, total)

    def _start(self) -> tuple[tuple[_Cards, ...], _Score, Begun | None]:
        question, suits, begun = self._question, [], None
        for at, (_, holding, known, _) in enumerate(question.suits):
            done, ruffs = known.played, known.ruffs
            if done and not done[-1].thrown and len(done[-1].cards) < len(_SEATS):
                begun, done = (at, tuple(each[:2] for each in cards_played(done[-1:]))), done[:-1]
            spent = {card for _, card, _ in cards_played(done)}
            north, south = (tuple(c for c in held if c not in spent) for held in holding.hands)
            suits.append(_Cards((north, south), ruffs))
        need = question.tricks - question.won
        return (
            (*suits,),
            _Score(need, question.lose, question.entries, question.lead or "NS"),
            begun,
        )

    def _find_fitting(self, at: int, theirs: tuple[Cards, Cards], void: int | None) -> int:
        """The deals on which they had these cards, and the `void` one no other."""
        stride = prod(map(len, self._splits[at + 1 :]))
        block = ""
        for split in self._splits[at]:
            held = split.east, split.west
            fits = all(held[d].count(c) >= theirs[d].count(c) for d in (0, 1) for c in theirs[d])
            fits = fits and (void is None or len(held[void]) == len(theirs[void]))
            block += "01"[fits] * stride
        return int((block * (self._size // len(block)))[::-1], 2)

    def _out(self, at: int, suit: _Cards) -> list[Card]:
        first = self._splits[at][0]
        out = [*first.east, *first.west]
        for card in sum(suit.theirs, ()):
            out.remove(card)
        return out

    def _plays(self, at: int, suit: _Cards, seat: str) -> Iterator[tuple[Card, _Cards, int]]:
        """Each card of a defender's, the suit after it, and the deals on which he could play it."""
        side = "EW".index(seat)
        for card in set(self._out(at, suit)):
            his = tuple(sorted((*suit.theirs[side], card)))
            theirs = (suit.theirs[0], his) if side else (his, suit.theirs[1])
            yield card, suit._replace(theirs=theirs), self._fitting(at, theirs, None)
        yield NO_CARD, suit, self._fitting(at, suit.theirs, side)

    def _find_fails(
        self, line: JointLine | None, suits: tuple[_Cards, ...], score: _Score, begun: Begun | None
    ) -> int:
        """With declarer to play. Of the deals that do not fit the play so far it says nothing."""
        self._spends(1)
        if score.need <= 0 or (not begun and self._can_cash_out(suits, score)):
            return 0
        if line is None:
            return (1 << self._size) - 1
        at, hand, card = line.lead
        first, on_table = "NS"[hand], dict(begun[1]) if begun else {}
        if begun and (begun[0] != at or first != _first_of_ours(begun[1][0][0])):
            raise Contradiction("a line leaves a trick that is under way")
        score = score if begun else _entered(score, first)
        second, other, fourth = (_SEATS[(_SEATS.index(first) + n) % 4] for n in (1, 2, 3))
        led, fails = _played(suits[at], hand, card, on_table.get(first), not begun), 0
        for two, suit, fits in self._turns(at, led, second, on_table):
            if not fits:
                continue
            three = line.third(two)
            suit = _played(suit, 1 - hand, three, on_table.get(other), False)
            for four, left, also in self._turns(at, suit, fourth, on_table):
                cards = {first: card, second: two, other: three, fourth: four}
                after = (*suits[:at], left, *suits[at + 1 :])
                for winner in _top_seats(cards) if fits & also else ():
                    rest = line.after(two, four, _WINNERS.index(winner))
                    fails |= fits & also & self._after(rest, after, score, winner)
        return fails

    def _turns(
        self, at: int, suit: _Cards, seat: str, on_table: dict[str, Card]
    ) -> list[tuple[Card, _Cards, int]]:
        return [(on_table[seat], suit, -1)] if seat in on_table else [*self._plays(at, suit, seat)]

    def _after(
        self, line: JointLine | None, suits: tuple[_Cards, ...], score: _Score, winner: str
    ) -> int:
        need, lose, entries, _ = score
        question, is_free = self._question, score.entries == (None, None)
        if winner in "NS":
            in_hand = "NS" if is_free else winner
            return self._fails(line, suits, _Score(need - 1, lose, entries, in_hand), None)
        if lose == 0 or "EW".index(winner) == question.danger:
            return (1 << self._size) - 1
        score = _Score(need, lose and lose - 1, entries, "NS" * is_free)
        if not question.open_suits:
            return self._fails(line, suits, score, None)
        return self._their_lead(line, suits, score, winner)

    def _their_lead(
        self, line: JointLine | None, suits: tuple[_Cards, ...], score: _Score, seat: str
    ) -> int:
        fails, exits = 0, -1
        is_idle = score.lose is None and self._question.danger is None  # their tricks cost nothing
        if is_idle and self._can_cash_out(suits, score):
            return 0
        for at in self._question.open_suits:
            for card, suit, fits in self._plays(at, suits[at], seat):
                if card == NO_CARD:
                    exits &= fits if self._question.no_exit else -1
                elif fits:
                    after, rest = (
                        (*suits[:at], suit, *suits[at + 1 :]),
                        line and line.after_lead(at, card),
                    )
                    fails |= fits & self._fails(rest, after, score, (at, ((seat, card),)))
        if exits:
            fails |= exits & self._fails(line and line.after_exit(), suits, score, None)
        return fails

    def _can_cash_out(self, suits: tuple[_Cards, ...], score: _Score) -> bool:
        """With entries to spare, each master takes a trick, as far as the longer hand goes."""
        count = 0
        for at, suit in enumerate(suits if score.entries == (None, None) else ()):
            top = max(self._out(at, suit), default=NO_CARD)
            count += min(max(map(len, suit.ours)), sum(c > top for c in sum(suit.ours, ())))
        return count >= score.need


def _blurred(every: list[Split], small: Card) -> list[Split]:
    """With each card from `small` down as high as that one."""
    ways = Counter[Split]()
    for each in every:
        east, west = (tuple(max(card, small) for card in held) for held in each[:2])
        ways[each._replace(east=east, west=west, ways=0)] += each.ways
    return [each._replace(ways=count) for each, count in ways.items()]


def _first_of_ours(leader: str) -> str:
    return {"W": "N", "E": "S"}.get(leader, leader)


def _top_seats(cards: dict[str, Card]) -> list[str]:
    """The later of two ruffs wins. Defenders with cards of one run may choose."""
    best = [seat for seat, card in cards.items() if card == max(cards.values())]
    return best if set(best) <= {"E", "W"} else best[-1:]


def _entered(score: _Score, seat: str) -> _Score:
    left = score.entries["NS".index(seat)]
    if seat in score.in_hand or left is None:
        return score
    if not left:
        raise Contradiction("a line leads from a hand that has no entry")
    north, south = score.entries
    return score._replace(entries=(left - 1, south) if seat == "N" else (north, left - 1))


def _played(suit: _Cards, hand: int, card: Card, on_table: Card | None, leads: bool) -> _Cards:
    held, ruffs = suit.ours[hand], [*suit.ruffs]
    if on_table is None and card == RUFF:
        ruffs[hand] -= 1
    is_legal = (
        card in held if held or leads else card == NO_CARD or (card == RUFF and ruffs[hand] >= 0)
    )
    if not (is_legal if on_table is None else card == on_table):
        raise Contradiction("a line plays a card that cannot be played")
    left = tuple(each for each in held if each != card)
    ours = (suit.ours[0], left) if hand else (left, suit.ours[1])
    return _Cards(ours, (ruffs[0], ruffs[1]), suit.theirs)
