"""A novice who reads printed lines to the letter.

He knows one convention: to cover or play low when second hand beats his card. Where the words end
he plays his highest cards in the worst order. He shares no code with the product, so he can only
know what the words say.
"""

from fractions import Fraction
from typing import NamedTuple

from tests.literal.playing import SEEING, Player, Stuck
from tests.literal.table import (
    EITHER,
    FOURTH,
    NONE,
    PARTNER,
    RUFF,
    SECOND,
    Layouts,
    Position,
    Trick,
    play_so_far,
    ranks,
    spell,
    winner_of,
)
from tests.literal.words import named_cards, parse


class Unplayable(Exception):
    """A step names a card that has gone, or a hand that cannot be reached."""


class Result(NamedTuple):
    weight: Fraction
    worth: int
    deal: list


def on_the_table(falls):
    """A trick under way, from the first of declarer's hands to play to it."""
    cards, first = {fall.seat: fall.card for fall in falls}, falls[0].seat
    leader = {"West": "North", "East": "South"}.get(first, first)
    seats = leader, SECOND[leader], PARTNER[leader], FOURTH[leader]
    trick = Trick(leader, *map(cards.get, seats))
    return trick._replace(second=NONE) if trick.second == trick.third == RUFF else trick


def first_position(north, south, tricks, conditions):
    """Where the words begin, the tricks won before it, and the cards that have gone.

    The cards of a trick under way stay in the hands until it is over.
    """
    done, falls = play_so_far(conditions.get("played"))
    unfinished = done.pop() if done and len(done[-1]) < 4 else []
    gone = {fall.card for fall in falls} - {fall.card for fall in unfinished}
    winners = [winner_of(trick) for trick in done]
    won = sum(seat in PARTNER for seat in winners)
    entries = tuple(conditions.get("entries", (None, None)))
    entries = None if entries == (None, None) else entries
    lead = EITHER
    if entries and not unfinished:
        last = winners[-1] if winners else EITHER
        lead = {"N": "North", "S": "South"}.get(conditions.get("lead"), last)
    ruffs = tuple(
        count + ((hand, RUFF) in (fall[:2] for fall in unfinished))
        for hand, count in zip(PARTNER, conditions.get("ruffs", (0, 0)), strict=True)
    )
    position = Position(
        *(tuple(card for card in ranks(hand) if card not in gone) for hand in (north, south)),
        west=(),
        east=(),
        needed=None if tricks is None else tricks - won,
        entries=entries,
        on_lead=lead,
        shown_out=any(fall.seat not in PARTNER and fall.card in (NONE, RUFF) for fall in falls),
        ruffs=ruffs,
        lose=conditions.get("lose"),
        danger={"W": "West", "E": "East"}.get(conditions.get("danger")),
        table=on_the_table(unfinished) if unfinished else None,
    )
    return position, won, gone


class Reading:
    """What a text achieves: `value` is the chance of `tricks`, or with no target the average.

    The holdings name every card, as "AT32". `text` is a summary or a list of points, and
    `conditions` is like the JSON's, with any keys left out. Raises `Unreadable` or `Unplayable`.
    """

    def __init__(self, north, south, text, tricks=None, conditions=None, defence="best"):
        conditions = conditions or {}
        self.start, won, self.gone = first_position(north, south, tricks, conditions)
        rounds = sum(len(trick) == 4 for trick in play_so_far(conditions.get("played"))[0])
        first = parse(text, bool(self.start.table), rounds)
        self.words = first
        self.player = Player(defence)
        self.layouts = Layouts(ranks(north + south), conditions, named_cards(first))
        self.results = self.play(self.player)
        if defence != "best":
            # No card that has gone may be named, even after a card that this defence never plays.
            self.play(Player("best", mind_entries=False))
        self.total = sum(result.weight for result in self.results)
        self.value = Fraction(sum(each.weight * each.worth for each in self.results), self.total)
        self.value += won if tricks is None else 0

    def position(self, deal):
        west, east = (
            tuple(sorted(self.layouts.plain[card] for card in hand if card not in self.gone))
            for hand in deal
        )
        return self.start._replace(west=west, east=east)

    def worth(self, player, deal):
        try:
            return player.worth(self.position(deal), self.words)
        except Stuck as stuck:
            raise Unplayable(f"{stuck}: {self.describe(deal, stuck.tricks)}") from None

    def play(self, player):
        return [
            Result(weight, *min((self.worth(player, deal), deal) for deal in deals))
            for weight, deals in self.layouts
        ]

    def describe(self, deal, tricks):
        hands = {"West": list(deal[0]), "East": list(deal[1])}
        rounds = []
        for leader, *cards in tricks:
            for at, seat in ((1, SECOND[leader]), (3, FOURTH[leader])):
                if at < len(cards) and cards[at] not in (NONE, RUFF):
                    cards[at] = next(c for c in hands[seat] if self.layouts.plain[c] == cards[at])
                    hands[seat].remove(cards[at])
            rounds.append(f"{leader[0]}:" + "".join(spell([card]) for card in cards))
        return f"West {spell(deal[0])}, East {spell(deal[1])}, play {' '.join(rounds) or 'none'}"

    def show(self, deal):
        """A deal, and the tricks played on it against the defence that does best."""
        return self.describe(deal, self.player.tricks(self.position(deal), self.words))

    def loss(self, expected=None):
        """A layout on which the words fall short, with the tricks played, or None.

        `expected(start, west, east)` is the worth that a deal should have. By default it is what a
        declarer who saw all four hands would reach, which the best line may not.
        """
        for _, worth, deal in sorted(self.results, reverse=True):
            position = self.position(deal)
            if expected:
                left = ([card for card in hand if card not in self.gone] for hand in deal)
                wanted = expected(self.start, *left)
            else:
                wanted = self.player.worth(position, SEEING)
            if worth < wanted:
                return self.show(deal)
        return None
