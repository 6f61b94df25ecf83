"""The cards at the table, where an ending is searched under the real rules."""

from itertools import islice
from random import Random
from typing import NamedTuple

from tests.hands.dealing import PACK, by_suit, ending, legal
from tutor.checking.hand import beaten, deals
from tutor.engine import AtTheTable, Strategist
from tutor.engine.hand.layouts import HandLayouts
from tutor.model.hand.question import WholeHand
from tutor.reading.hand.question import read_whole_hand


class Seated(NamedTuple):
    table: AtTheTable
    hand: WholeHand

    def card(self):
        return self.table.card(self.hand)

    def after(self, card):
        return Seated(self.table, self.hand.after(card))


def squeeze(guarding_seat):
    """7NT with twelve top tricks, with two clubs to come. One defender has all that matters."""
    fields = {"north": "AJ2.K32.5432.432", "south": "3.4.AKQJT98.AKQJ", "contract": "7NT"}
    guards, idle = (
        "SK SQ HA ST S9 S8 HQ HJ HT H9 D6 C9 C8",
        "S7 S6 S5 S4 H8 H7 H6 H5 D7 CT C7 C6 C5",
    )
    east, west = (idle, guards) if guarding_seat == "W" else (guards, idle)
    hand = read_whole_hand(fields | {"lead": "D6" if guarding_seat == "W" else "D7"})
    north, south = ({c for c in PACK if c.rank in cards[c.suit]} for cards in hand.hands)
    east, west = ({c for c in PACK if str(c) in cards.split()} for cards in (east, west))
    deal = tuple(map(frozenset, (north, east, south, west)))
    while len(hand.played) < 36:
        hand = hand.after(min(legal(hand, deal), key=lambda card: (card.suit < 2, card.rank)))
    return hand, deal


def test_a_squeeze_is_found_at_the_table():
    """Dummy keeps the ace and jack of spades and the heart king, and throws after West.

    So West cannot keep his two honours and the heart ace, but East can wait and see.
    """
    for seat, is_made in (("W", True), ("E", False)):
        hand, deal = squeeze(seat)
        planned = Strategist(WholeHand(hand.hands, 7, hand.played[:-1])).best()
        assert planned.value == 0
        assert is_made != bool(beaten(hand, deal, Seated(AtTheTable(planned), hand)))


def claims_given_up(seeds):
    """How many claimed deals some defence now beats, and how many others none does."""
    lost = gained = 0
    for seed in seeds:
        hand, _ = ending(seed, 5)
        planned = Strategist(hand).best()
        seated = Seated(AtTheTable(planned), hand)
        for deal in islice(deals(hand, Random(0)), 4 * (0 < planned.value < 1)):
            is_beaten = bool(beaten(hand, deal, seated))
            if planned.makes(by_suit(deal[3])):
                lost += is_beaten
            else:
                gained += not is_beaten
    return lost, gained


def test_leaving_a_plan_gains_deals_and_gives_up_none_that_it_claimed():
    lost, gained = claims_given_up([52, 57, 90, 111, 181, 215, 294])
    assert lost == 0 < gained


def test_a_table_that_forgot_the_claims_would_be_caught(monkeypatch):
    monkeypatch.setattr(HandLayouts, "carried", lambda *_: 0)
    assert claims_given_up([52])[0]
