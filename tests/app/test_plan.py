"""The requests behind the Plan screen."""

import json

import pytest

from tests.app.test_play import ending, node
from tests.app.test_practise import request
from tests.app.test_several_suits import hinted
from tutor.app.service import respond
from tutor.coach import OpenHands
from tutor.coach.hand.defence import best_defence
from tutor.model.hand.question import DealtCard
from tutor.reading.hand.question import read_whole_hand

# Six top tricks, one heart stopper, and the ace of diamonds to drive out.
HOLD_UP = {
    "north": "K54.62.QJT93.K74",
    "south": "AQ2.A54.K82.A853",
    "contract": "3NT",
    "lead": "HK",
}


def play(cards, **fields):
    return request("play-hand", **HOLD_UP, cards=",".join(cards), **fields)


def by_the_hints(cards, deal):
    """The cards played in all, and the ending."""
    cards = [*cards]
    while "ending" not in node(answer := play(cards, deal=deal, hint="yes")):
        cards.append(hinted(answer))
    return cards, ending(answer)


def test_the_count_comes_before_the_search_and_the_plan_after_it():
    events = []
    respond(json.dumps({"request": "plan", "fields": HOLD_UP}), events.append)
    first, *_, last = map(json.loads, events)
    assert first["event"] == "read" and "six top tricks" in first["count"]
    assert "old up" in last["html"] and "not proved best" in last["html"]


@pytest.mark.parametrize("deal", "abc")
def test_the_plans_own_cards_make_the_contract_with_no_objection(deal):
    cards, told = by_the_hints([], deal)
    assert cards[1] == "SH4"
    assert told == "You make 3NT, as planned."


@pytest.mark.parametrize("deal", "ab")
def test_the_tempting_play_goes_down_and_is_shown_where_it_left_the_plan(deal):
    _, told = by_the_hints(["NH2", "SHA"], deal)
    assert told.startswith("3NT goes down")
    assert "at trick 1, with the ♥A. The plan plays the ♥4" in told


def test_an_equal_of_the_plans_card_does_not_leave_it():
    cards, told = by_the_hints(["NH2", "SH5"], "a")
    assert told == "You make 3NT, as planned." and cards[3] == "SH4"


def test_off_the_plan_no_card_is_called_wrong_and_a_hint_waits_to_be_asked_for():
    answer = play(["NH2", "SHA"])
    assert (answer["last"], answer["advice"]) == (None, "")
    assert "left the plan at trick 1" in play(["NH2", "SHA"], hint="yes")["advice"]


def open_hands(hands, played):
    """Clockwise from dummy."""
    fields = {"north": hands[0], "south": hands[2], "contract": "3NT", "played": played}
    deal = tuple(
        frozenset(
            DealtCard(suit, "23456789TJQKA".index(rank) + 2)
            for suit, ranks in enumerate(held.split("."))
            for rank in ranks
        )
        for held in hands
    )
    return OpenHands(read_whole_hand(fields), deal)


def test_a_defender_unblocks_under_the_ace():
    hands = "A4.A54.A873.7532", "T9863.KT.T92.A86", "KQ5.876.K54.KQJT", "J72.QJ932.QJ6.94"
    assert str(best_defence(open_hands(hands, "HQ HA"))) == "HK"


def test_a_defender_holds_up_to_cut_dummy_off():
    # Winning the first diamond gives declarer four tricks there; ducking it, only one.
    hands = "54.762.KQJT9.742", "QJT9.JT98.A54.J9", "AK32.AK4.82.AK53", "876.Q53.763.QT86"
    table = open_hands(hands, "S8 S4 S9 SA D2 D3 DK")
    assert (str(table.natural()[0]), str(best_defence(table))) == ("DA", "D4")


@pytest.mark.parametrize(
    ("name", "more", "blamed"),
    [
        ("plan", {"south": "AQ2.A54.K82.A85"}, "south"),
        ("plan", {"south": ""}, "south"),
        ("plan", {"lead": "HA"}, "lead"),
        ("plan", {"contract": ""}, "contract"),
        ("plan", {"west_length": "H:9"}, "west_length"),
        ("plan", {"tricks": "9"}, "tricks"),
        ("play-hand", {"cards": "NS4"}, "cards"),
        ("play-hand", {"contract": "4S"}, "view"),
    ],
)
def test_bad_input_is_marked_where_it_stands(name, more, blamed):
    refused = request(name, **HOLD_UP | more)
    assert (refused["event"], refused["fields"][0]) == ("error", blamed)


def test_only_a_notrump_board_leads_to_its_plan():
    deal = '[Deal "N:J65.K32.8432.432 AQ2.QJT9.AKQ.AKQ T987.654.765.765 K43.A87.JT9.JT98"]'
    notrump, hearts = (
        request("boards", text=f'{deal}\n[Declarer "E"]\n[Contract "{contract}"]')["html"]
        for contract in ("6NT", "6H")
    )
    link = "#/v1/plan?north=K43.A87.JT9.JT98&south=AQ2.QJT9.AKQ.AKQ&contract=6NT&declarer=E"
    assert link.replace("&", "&amp;") in notrump and "v1/plan" not in hearts
