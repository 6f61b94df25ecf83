"""The theorem and the six rules, against a brute force that shares nothing with them."""

from functools import cache
from itertools import product

import pytest

from tutor.endgames.cards import PackCard, hand
from tutor.endgames.femkort.game import FEMKORT
from tutor.endgames.femkort.rules import EAST, WEST, FemkortDeal
from tutor.endgames.femkort.search import searched_winning_cards
from tutor.endgames.femkort.theory import (
    BY_THE_TRACE,
    advice,
    choose,
    excess,
    favoured,
    suits,
    trace,
    winner,
    winning_cards,
)

ARTICLE = {"west": "♥AQ8 ♣AQJ8 ♦KQ", "east": "♥KJ9 ♣K9 ♦AJ98"}


def patterns(west, east, smallest=""):
    """Every way to deal so many cards, up to the order of the suits: owners from the top down."""
    if west == east == 0:
        yield ()
    for length in range(1, west + east + 1):
        for suit in map("".join, product("EW", repeat=length)):
            if suit >= smallest and suit.count("W") <= west and suit.count("E") <= east:
                for rest in patterns(west - suit.count("W"), east - suit.count("E"), suit):
                    yield suit, *rest


@cache
def deals(size):
    """West leads in all of them; a deal with East on lead is another pattern's mirror image."""

    def held(pattern, seat):
        owners = ((n, p, o) for n, suit in enumerate(pattern) for p, o in enumerate(suit))
        return hand(PackCard(str(n), -place) for n, place, owner in owners if owner == seat)

    return [FemkortDeal((held(p, "W"), held(p, "E"))) for p in patterns(size, size)]


def allowed(cards, led, must_head):
    suit = [card for card in cards if card.suit == led.suit]
    return (must_head and [card for card in suit if card.rank > led.rank]) or suit or cards


def leader_survives(leader, follower, led, reply, must_head=True):
    leader, follower = leader - {led}, follower - {reply}
    if reply.suit == led.suit and reply.rank > led.rank:
        return not leader_wins(follower, leader, must_head)
    return leader_wins(leader, follower, must_head)


def lead_wins(leader, follower, led, must_head=True):
    replies = allowed(follower, led, must_head)
    return all(leader_survives(leader, follower, led, reply, must_head) for reply in replies)


@cache
def leader_wins(leader, follower, must_head=True):
    return not leader or any(lead_wins(leader, follower, led, must_head) for led in leader)


def test_the_patterns_of_one_and_two_cards_are_those_counted_by_hand():
    assert set(patterns(1, 1)) == {("WE",), ("EW",), ("E", "W")}
    # By suit lengths: 4 gives 6; 3+1, 6; 2+2, 4; 2+1+1, 4; 1+1+1+1, 1.
    assert len(deals(2)) == 21


@pytest.mark.parametrize("size", [1, 2, 3, 4, 5])
def test_the_theorem_and_the_six_rules_hold_on_every_pattern(size):
    for deal in deals(size):
        west, east = map(frozenset, deal.hands)
        assert winner(deal) == (WEST if leader_wins(west, east) else EAST)
        if leader_wins(west, east):
            _, cards = advice(deal)
            assert cards and all(lead_wins(west, east, led) for led in cards)
            continue
        for led in west:
            _, cards = advice(deal.play(led))
            assert cards and not any(leader_survives(west, east, led, reply) for reply in cards)


@pytest.mark.parametrize("size", [1, 2, 3, 4])
def test_every_winning_card_is_listed_in_both_seats_and_the_chosen_card_is_one(size):
    for deal in deals(size):
        west, east = map(frozenset, deal.hands)
        leads = hand(led for led in west if lead_wins(west, east, led))
        assert winning_cards(deal) == searched_winning_cards(deal) == leads
        for led in west:
            trick, replies = deal.play(led), allowed(east, led, True)
            wins = hand(card for card in replies if not leader_survives(west, east, led, card))
            assert winning_cards(trick) == searched_winning_cards(trick) == wins
            assert not wins or choose(trick)[0] in wins


def test_the_theorem_fails_when_heading_the_trick_is_optional():
    deal = FEMKORT.read({"west": "♠KQ", "east": "♠AJ"})
    west, east = map(frozenset, deal.hands)
    assert favoured(trace(deal.hands), WEST) == WEST
    assert leader_wins(west, east, must_head=True)
    assert not leader_wins(west, east, must_head=False)


def test_just_after_a_mistake_rule_six_throws_the_win_back_so_the_trace_chooses():
    trick = FEMKORT.read({"west": "♠2 ♥KQ", "east": "♦2 ♥AJ", "led": "♠2"})
    rule, cards = advice(trick)
    assert (rule, [card.code for card in cards]) == (6, ["2D"])
    assert [card.code for card in winning_cards(trick)] == ["JH"]
    card, rule = choose(trick)
    assert (card.code, rule) == ("JH", BY_THE_TRACE)


def test_the_articles_deal_has_trace_three_and_four_excess_cards():
    # Martin Tompa, "A Theory Concerning the Last Trick", The Schnapsen Log, 2012.
    hands = FEMKORT.read(ARTICLE).hands
    by_suit = {name: trace(suit) for name, suit in suits(hands).items()}
    assert (trace(hands), by_suit) == (3, {"H": 1, "C": 2, "D": 0})
    assert {card.code for card in excess(hands)} == {"JC", "8C", "9D", "8D"}


def test_each_move_of_the_articles_game_is_accepted_under_its_rule():
    game = "8H:1 9H:3 KC:1 AC:3 KD:1 AD:3 JD:1 QD:3 QH:2 KH:3 JH:1 AH:3"
    finish = "QC:2 9C:4 JC:5 8D:6 8C:5 9D:6"
    position = FEMKORT.read(ARTICLE)
    for move in f"{game} {finish}".split():
        code, cited = move.split(":")
        rule, cards = advice(position)
        (card,) = (card for card in cards if card.code == code)
        assert rule == int(cited)
        position = position.play(card)
    assert position.over and position.leader == WEST


def test_each_rule_moves_the_trace_as_the_explanation_says():
    for deal in deals(4):
        rule, leads = advice(deal)
        for led in deal.legal:
            trick = deal.play(led)
            reply_rule, replies = advice(trick)
            for reply in replies:
                gain = trace(trick.play(reply).hands) - trace(deal.hands)  # the leader's
                assert {3: gain <= 1, 4: gain <= -1, 6: gain == 0}[reply_rule]
                assert led not in leads or gain == {1: 1, 2: -1, 5: 0}[rule]
