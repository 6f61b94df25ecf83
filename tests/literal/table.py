"""The model of docs/table.md: layouts, weights, the play so far and the defenders' choices."""

from fractions import Fraction
from itertools import product
from math import comb, prod
from typing import NamedTuple

LETTERS = "23456789TJQKA"
NONE = 0  # the card of a hand that has no card; every rank beats it
RUFF = 15  # it beats every rank
EITHER = "either"
CLOCKWISE = ["North", "East", "South", "West"]
PARTNER = {"North": "South", "South": "North"}
SECOND = {"North": "East", "South": "West"}
FOURTH = {"North": "West", "South": "East"}


def ranks(holding):
    return tuple(sorted(LETTERS.index(letter) + 2 for letter in holding if letter != "-"))


def spell(cards):
    return "".join((LETTERS + "R")[card - 2] for card in sorted(cards, reverse=True) if card) or "-"


def without(cards, card):
    if card in (NONE, RUFF):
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
    ruffs: tuple = (0, 0)
    lose: int | None = None
    danger: str | None = None
    table: "Trick | None" = None  # a trick under way, with None for each card still to come

    @property
    def rounds(self):
        return max(len(self.north), len(self.south))

    def held(self, hand):
        return self.north if hand == "North" else self.south

    def choices(self, hand):
        """What the hand may play to a trick that it does not lead, in rising order."""
        overruffs = self.table and self.table.second == RUFF
        may_ruff = self.ruffs[hand == "South"] and not overruffs
        return self.held(hand) or ((NONE, RUFF) if may_ruff else (NONE,))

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
        winner = None if won else "East" if east > west else "West"
        if winner and (self.lose == 0 or winner == self.danger):
            return Position((), (), (), (), self.needed, None, None)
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
            self.shown_out or second in (NONE, RUFF) or fourth == NONE,
            (self.ruffs[0] - (north == RUFF), self.ruffs[1] - (south == RUFF)),
            self.lose and self.lose - (not won),
            self.danger,
        )

    def closed_up(self):
        """The same position with the gaps between ranks closed, so that like endings are shared."""
        ours = self.north + self.south
        new, rank, theirs = {}, 0, False
        for card in sorted(ours + self.west + self.east):
            rank += card in ours or not theirs or self.danger is not None
            new[card], theirs = rank, card not in ours
        return Position(*[tuple([new[card] for card in hand]) for hand in self[:4]], *self[4:])


class Trick(NamedTuple):
    """If a defender led, the hand after him is the `leader`, and his card is the `fourth`."""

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


def third_hand_defenders_cards(defence, cards, to_beat):
    """After his partner's lead, a beginner plays third hand high."""
    if defence != "beginner" or not cards:
        return second_cards(defence, cards, to_beat)
    return cards[-1:] if cards[-1] > to_beat else cards[:1]


def fourth_cards(defence, cards, ours, second):
    if not cards:
        return [NONE]
    if defence == "best":
        return sorted(set(cards))
    winner = [card for card in cards if card > ours > second][:1]
    return sorted({cards[0], *winner}) if defence == "honest" else winner or cards[:1]


class Fall(NamedTuple):
    """A card of the play so far. `earlier` were on its trick before it."""

    seat: str
    card: int
    earlier: tuple


def play_so_far(text):
    """The tricks of `S:K 2 6 J; E~7; S:3 9`, each a list of falls, and the cards thrown."""
    tricks, falls = [], []
    for part in filter(None, (text or "").split("; ")):
        first = "NESW".index(part[0])
        cards = [RUFF if name == "R" else (*ranks(name), NONE)[0] for name in part[2:].split()]
        if part[1] == "~":
            falls += [Fall(CLOCKWISE[first], card, ()) for card in cards]
            continue
        seats = (CLOCKWISE * 2)[first:]
        tricks.append([Fall(seats[n], card, (*cards[:n],)) for n, card in enumerate(cards)])
        falls += tricks[-1]
    return tricks, falls


def winner_of(trick):
    return max(reversed(trick), key=lambda fall: fall.card).seat


def chance_of_play(falls, runs, hand, believing, led=None):
    """How likely a defender who was dealt this hand was to play these cards.

    An honour `led` to the first round is the top of a sequence or of a short suit.
    """
    hand, chance = set(hand), Fraction(1)
    small = {card for run in runs if run[0] <= 8 for card in run}
    for _, card, earlier in falls:
        if card in (NONE, RUFF):
            chance *= not hand
            continue
        if card == led:
            has_ace, is_partners = led == 13 and 14 in hand, any(led - 1 in run for run in runs)
            chance *= len(hand) <= 2 or has_ace or not is_partners or led - 1 in hand
            chance *= led == 13 or led + 1 not in hand
            hand.remove(card)
            continue
        (run,) = (run for run in runs if card in run)
        fell = card not in small and max(earlier, default=NONE) > run[-1]
        chance *= not (believing and fell and min(hand) < run[0])
        chance /= len(hand & (small if card in small else set(run)))
        hand.remove(card)
    return chance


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
        tricks, falls = play_so_far(conditions.get("played"))
        seat, card, _ = tricks[0][0] if tricks else ("North", NONE, ())
        is_telling = seat in ("West", "East") and 11 <= card <= 13
        self.led = card if is_telling and not conditions.get("distrust") else None
        self.around = {card - 1, card, card + 1} if self.led else set()
        self.falls = [[fall for fall in falls if fall.seat == seat] for seat in ("West", "East")]
        for known, his in zip(self.known, self.falls, strict=True):
            known.update({fall.card for fall in his} - {NONE, RUFF})
        apart = set.union(*self.known, self.around)
        if any(self.range(seat, "points") != (0, 10) for seat in ("west", "east")):
            apart.update(range(11, 15))
        if conditions.get("danger"):  # their ranks decide which defender wins
            apart.update(range(min(ours), 15))
        self.runs = runs_of(self.missing, apart)
        self.parts = [alike(run, named) for run in self.runs]
        self.plain = {card: part[0] for parts in self.parts for part in parts for card in part}

    def range(self, seat, what):
        return tuple(self.conditions.get(f"{seat}_{what}", (0, 13 if what == "length" else 10)))

    def fits(self, deal):
        for seat, known, cards in zip(("west", "east"), self.known, deal, strict=True):
            counts = {"length": len(cards), "points": sum(max(card - 10, 0) for card in cards)}
            for what, count in counts.items():
                least, most = self.range(seat, what)
                if not (known <= set(cards) and least <= count <= most):
                    return False
        return True

    def __iter__(self):
        believed = [] if self.conditions.get("distrust") else list(self.after_the_play(True))
        return iter(believed or self.after_the_play(False))

    def after_the_play(self, believing):
        runs, led = (
            runs_of(self.missing, self.around if believing else set()),
            believing and self.led,
        )
        for weight, deals in self.as_dealt():
            for falls, hand in zip(self.falls, deals[0], strict=True):
                weight *= chance_of_play(falls, runs, hand, believing, led or None)
            if weight:
                yield weight, deals

    def as_dealt(self):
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
