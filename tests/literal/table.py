"""The model of docs/model.md: layouts and their weights, entries, and the defenders' choices."""

from itertools import product
from math import comb, prod
from typing import NamedTuple

LETTERS = "23456789TJQKA"
NONE = 0  # the card of a hand that has no card; every rank beats it
EITHER = "either"
PARTNER = {"North": "South", "South": "North"}
SECOND = {"North": "East", "South": "West"}
FOURTH = {"North": "West", "South": "East"}


def ranks(holding):
    return tuple(sorted(LETTERS.index(letter) + 2 for letter in holding if letter != "-"))


def spell(cards):
    return "".join(LETTERS[card - 2] for card in sorted(cards, reverse=True) if card) or "-"


def without(cards, card):
    if card == NONE:
        return cards
    at = cards.index(card)
    return cards[:at] + cards[at + 1 :]


class Position(NamedTuple):
    """Between rounds. Hands are ranks in rising order."""

    north: tuple
    south: tuple
    west: tuple
    east: tuple
    needed: int | None  # None when playing for the average
    entries: tuple | None  # None when neither hand's are limited
    on_lead: str | None  # the hand that leads free: North, South, EITHER or None
    shown_out: bool = False

    @property
    def rounds(self):
        return max(len(self.north), len(self.south))

    def held(self, hand):
        return self.north if hand == "North" else self.south

    def defenders(self, leader):
        """Second hand's cards and fourth hand's."""
        return (self.east, self.west) if leader == "North" else (self.west, self.east)

    def standing(self, card):
        """The number of cards still out that beat it. Equals have the same."""
        return sum(other > card for other in self.west + self.east)

    def is_in(self, hand):
        return self.on_lead in (hand, EITHER)

    def can_lead(self, hand):
        if not self.held(hand):
            return False
        return self.is_in(hand) or self.entries[hand == "South"] != 0

    def after(self, trick):
        leader, lead, second, third, fourth = trick
        north, east, south, west = trick[1:] if leader == "North" else (third, fourth, lead, second)
        won, entries, on_lead = trick.won, self.entries, EITHER
        if entries:
            at = leader == "South"
            if not self.is_in(leader) and entries[at] is not None:
                entries = (entries[0], entries[1] - 1) if at else (entries[0] - 1, entries[1])
            on_lead = None if not won else "North" if north > south else "South"
        return Position(
            without(self.north, north),
            without(self.south, south),
            without(self.west, west),
            without(self.east, east),
            None if self.needed is None else self.needed - won,
            entries,
            on_lead,
            self.shown_out or NONE in (second, fourth),
        )

    def closed_up(self):
        """The same position with the gaps between ranks closed, so that like endings are shared."""
        ours = self.north + self.south
        new, rank, theirs = {}, 0, False
        for card in sorted(ours + self.west + self.east):
            rank += card in ours or not theirs
            new[card], theirs = rank, card not in ours
        return Position(*[tuple([new[card] for card in hand]) for hand in self[:4]], *self[4:])


class Trick(NamedTuple):
    leader: str
    lead: int
    second: int
    third: int = NONE
    fourth: int = NONE

    @property
    def won(self):
        return max(self.lead, self.third) > max(self.second, self.fourth)


def second_cards(defence, cards, lead):
    if not cards:
        return [NONE]
    if defence == "best":
        return sorted(set(cards))
    covers = [card for card in cards if card > lead]
    if defence == "honest":
        return sorted({cards[0], *covers})
    return covers[:1] if covers and lead >= 10 else cards[:1]


def fourth_cards(defence, cards, ours, second):
    if not cards:
        return [NONE]
    if defence == "best":
        return sorted(set(cards))
    winner = [card for card in cards if card > ours > second][:1]
    return sorted({cards[0], *winner}) if defence == "honest" else winner or cards[:1]


def runs_of(missing, located):
    runs = []
    for card in missing:
        if runs and runs[-1][-1] == card - 1 and not {card, card - 1} & located:
            runs[-1].append(card)
        else:
            runs.append([card])
    return runs


def alike(run, named):
    """A run, parted into the cards that no condition tells apart."""
    parts = {}
    for card in run:
        parts.setdefault(tuple(card in cards for cards in named), []).append(card)
    return list(parts.values())


def shares(parts, count):
    """Each way to give West `count` cards of a run: his cards, and East's."""
    for counts in product(*(range(len(part) + 1) for part in parts)):
        if sum(counts) == count:
            cuts = list(zip(parts, counts, strict=True))
            yield (
                [card for part, cut in cuts for card in part[:cut]],
                [card for part, cut in cuts for card in part[cut:]],
            )


class Layouts:
    """The layouts that fit the conditions, each a weight and its deals.

    A layout has several deals only if the words name part of a run. Cards that the words do not
    tell apart are all played under one rank, which `plain` gives.
    """

    def __init__(self, ours, conditions, named):
        self.conditions = conditions
        self.missing = [card for card in range(2, 15) if card not in ours]
        self.known = [set(ranks(conditions.get(seat, ""))) for seat in ("west", "east")]
        self.runs = runs_of(self.missing, set.union(*self.known))
        self.parts = [alike(run, named) for run in self.runs]
        self.plain = {card: part[0] for parts in self.parts for part in parts for card in part}

    def fits(self, deal):
        for seat, known, cards in zip(("west", "east"), self.known, deal, strict=True):
            least, most = self.conditions.get(f"{seat}_length", (0, 13))
            if not (known <= set(cards) and least <= len(cards) <= most):
                return False
        return True

    def __iter__(self):
        west_places, east_places = self.conditions.get("vacant", (13, 13))
        others = west_places + east_places - len(self.missing)
        for counts in product(*(range(len(run) + 1) for run in self.runs)):
            if sum(counts) > west_places:
                continue
            weight = prod(map(comb, map(len, self.runs), counts))
            weight *= comb(others, west_places - sum(counts))
            deals = [
                [sorted(card for share in choice for card in share[side]) for side in (0, 1)]
                for choice in product(*map(shares, self.parts, counts))
            ]
            if weight and self.fits(deals[0]):
                yield weight, deals
