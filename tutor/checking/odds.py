"""The layouts and their odds, worked out again from the deal and the play."""

from collections.abc import Iterator
from itertools import groupby, product
from math import comb, prod
from typing import NamedTuple

from tactics.cards import ACE, JACK, KING, NO_CARD, QUEEN, RUFF, SUIT, Card, Cards, Holding
from tutor.model.played import CLOCKWISE, SMALL, History
from tutor.model.question import Conditions


class Split(NamedTuple):
    """The defenders' unplayed cards, and the lengths that West and East were dealt.

    There are so many `ways` to choose them from their runs. The cards seen so far were one of so
    many `choices`.
    """

    east: Cards
    west: Cards
    lengths: tuple[int, int]
    ways: int
    choices: int

    def deals(self, vacant: tuple[int, int]) -> int:
        west, east = (room - length for room, length in zip(vacant, self.lengths, strict=True))
        return self.ways * comb(west + east, west) if min(west, east) >= 0 else 0


def splits(holding: Holding, known: Conditions) -> list[Split]:
    """Those that fit all that is known but the vacant places."""
    believed = list(_splits(holding, known, believing=not known.distrust))
    if any(split.deals(known.vacant) for split in believed):
        return believed
    return list(_splits(holding, known, believing=False))


def cards_played(history: History) -> Iterator[tuple[str, Card, Card]]:
    """Each seat and its card in turn, with the highest that lay on the trick before it."""
    for leader, cards, thrown in history:
        for turn, card in enumerate(cards):
            seat = CLOCKWISE[(CLOCKWISE.index(leader) + turn) % len(CLOCKWISE)]
            yield (leader, card, NO_CARD) if thrown else (seat, card, max((NO_CARD, *cards[:turn])))


def _runs(holding: Holding, apart: set[Card]) -> list[Cards]:
    ours = holding.north + holding.south
    groups = groupby(SUIT, lambda card: None if card in ours else card * (card in apart))
    return [tuple(run) for kind, run in groups if kind is not None]


def _splits(holding: Holding, known: Conditions, believing: bool) -> Iterator[Split]:
    played = [each for each in cards_played(known.played) if each[0] in "EW"]
    seen = {card for _, card, _ in played}
    first = next((trick for trick in known.played if not trick.thrown), None)
    led = first.cards[0] if first and first.seat in "EW" and believing else NO_CARD
    apart = {led + 1, led, led - 1} if led in (KING, QUEEN, JACK) else set()
    run_of = {card: run for run in _runs(holding, apart) for card in run}
    led *= bool(apart)
    apart |= {*known.west, *known.east}
    if known.counts_points:
        apart |= {ACE, KING, QUEEN, JACK}
    if known.danger is not None:
        apart |= {card for card in SUIT if card > min(holding.north + holding.south)}
    runs = [left for run in _runs(holding, apart) if (left := [c for c in run if c not in seen])]
    for counts in product(*(range(len(run) + 1) for run in runs)):
        shared = list(zip(runs, counts, strict=True))
        west = tuple(run[0] for run, count in shared for _ in run[:count])
        east = tuple(run[0] for run, count in shared for _ in run[count:])
        dealt = {"W": [*west], "E": [*east]}
        for seat, card, _ in played:
            dealt[seat] += [card] * (card not in (NO_CARD, RUFF))
        lengths = len(dealt["W"]), len(dealt["E"])
        if _fits(dealt, known) and (choices := _choices(played, dealt, run_of, led, believing)):
            yield Split(east, west, lengths, prod(comb(len(r), n) for r, n in shared), choices)


def _fits(dealt: dict[str, list[Card]], known: Conditions) -> bool:
    for held, located, length, points in (
        (dealt["W"], known.west, known.west_length, known.west_points),
        (dealt["E"], known.east, known.east_length, known.east_points),
    ):
        count = sum(max(0, card - JACK + 1) for card in held) if known.counts_points else 0
        if not (length[0] <= len(held) <= length[1] and points[0] <= count <= points[1]):
            return False
        if not set(located) <= set(held):
            return False
    return True


def _choices(
    played: list[tuple[str, Card, Card]],
    dealt: dict[str, list[Card]],
    run_of: dict[Card, Cards],
    led: Card,
    believing: bool,
) -> int:
    """How many ways to play were as likely as the one seen; 0 if it is not believed of them."""
    choices, held = 1, {seat: [run_of[card] for card in cards] for seat, cards in dealt.items()}
    for seat, card, under in played:
        his, partners = held[seat], held["E" if seat == "W" else "W"]
        if card in (NO_CARD, RUFF):
            choices *= not his
            continue
        run = run_of[card]
        if card == led and card == KING:
            choices *= len(his) <= 2 or (ACE,) in his or (QUEEN,) not in partners
        elif card == led:
            choices *= (len(his) <= 2 or (card - 1,) not in partners) and (card + 1,) not in his
        elif run[-1] <= SMALL:
            choices *= sum(each[-1] <= SMALL for each in his)
        else:
            choices *= his.count(run) * (not (believing and under > run[0] and min(his) < run))
        his.remove(run)
    return choices
