"""Stock hands, whose plans any textbook gives; and what is said of them, against real deals."""

from functools import cache
from itertools import islice
from random import Random

import pytest

from tests.hands.dealing import ending
from tests.hands.plain_suit import cards_in, costs, gives, holds, suit_of
from tutor.checking.hand import deals
from tutor.explain import PlanAnswer, makes, top_tricks
from tutor.explain.hand.counting import shortfall
from tutor.explain.hand.hopes import Wish, needs
from tutor.explain.hand.placings import placings
from tutor.explain.hand.sources import _affordable
from tutor.explain.hand.steps import plan_points
from tutor.model.hand.question import DEFENDING
from tutor.reading.hand.question import read_whole_hand

HOLD_UP = "74.K63.A85.KQJ62 A85.AQ4.K643.T93 3NT SK"
DUCK = "74.632.85.AK7432 AK5.AK4.A6432.85 3NT SQ"
ENTRY = "K4.632.852.KQJT9 A53.AK54.AK43.84 3NT SQ"
CHANCES = "AKQ.432.AKQ2.432 432.AKQJ.543.AQ6 6NT SJ"
AVOIDANCE = "74.K63.A85.KJ762 A85.AQ4.K643.AT9 3NT SK"
HOPELESS = "AKQ.5432.432.432 432.AK6.AQ5.AQ65 7NT SJ"
BREAK = "85.K32.K97642.A7 9643.AQ7.AJ3.KJ9 3NT H5"
THEIR_LEAD = "AKJ.JT984.A8.T93 Q92.52.KQ3.AQJ84 3NT HA"
STOCK = HOLD_UP, DUCK, ENTRY, CHANCES, AVOIDANCE


@cache
def answer(hands):
    fields = dict(zip(("north", "south", "contract", "lead"), hands.split(), strict=True))
    return PlanAnswer(read_whole_hand(fields))


@cache
def fresh(hands):
    """Not the deals from which the words were found."""
    return [*islice(deals(answer(hands).hand, Random(7)), 400)]


def from_length(hands):
    hand = answer(hands).hand
    led = hand.played[0].suit
    return [deal for deal in fresh(hands) if hand.level > 5 or len(suit_of(deal, led)[3]) > 3]


def part(truths):
    truths = [*truths]
    return sum(truths) / len(truths)


@pytest.mark.parametrize(
    ("hands", "kind", "words"),
    [
        (
            HOLD_UP,
            "hold-up",
            [
                "six top tricks",
                "Clubs can give four",
                "hold up the ♠A until the third round",
                "drive out the ♣A",
            ],
        ),
        (DUCK, "duck", ["if they break 3-2", "Dummy has no sure entry", "duck a club"]),
        (ENTRY, "entry", ["win with your ♠A, keeping the ♠K as an entry to dummy"]),
        (CHANCES, "combining chances", ["if they break 3-3", "if East has the ♣K", "your ♣Q"]),
    ],
)
def test_the_plan_is_the_textbooks(hands, kind, words):
    found = answer(hands)
    assert [each for each in words if each not in found.summary] == []
    assert found.reason.kind == kind
    assert found.rivals[0].value < found.value


def test_a_finesse_is_taken_into_the_safe_hand():
    assert "West gets in and runs the spades" in answer(AVOIDANCE).summary
    assert "so that only East can win the trick" in answer(AVOIDANCE).summary


def test_a_hand_with_no_plan_still_has_its_sources():
    found = answer(HOPELESS)
    assert not found.planned
    assert "if East has the ♦K" in found.summary


def test_each_condition_means_what_it_says():
    for suit in range(4):
        for each in placings(answer(HOLD_UP).hand, suit):
            for deal in fresh(HOLD_UP)[:60]:
                is_so = each.holds(frozenset(suit_of(deal, suit)[3]))
                assert holds(each.subject, each.text, deal) == is_so, each
                assert not each.denial or holds(each.subject, each.denial, deal) != is_so, each


def is_true_source(hands, source):
    """A condition must be enough on every deal. Without one, the tricks must usually be there."""
    hand, suit = answer(hands).hand, source.suit
    led = hand.played[0].rank * (hand.played[0].suit == suit)
    meets = any if source.is_either else all
    met = (
        suit_of(deal, suit)
        for deal in fresh(hands)
        if meets(holds(c.subject, c.text, deal) for c in source.condition)
    )
    met = (lie for lie in met if not source.needs_break or abs(len(lie[1]) - len(lie[3])) < 3)
    tricks = top_tricks(hand, suit) + source.extra
    given = part(gives(lie, tricks, source.losers, led) for lie in islice(met, 40))
    return given == 1 if source.condition or source.needs_break else given > 0.8


@pytest.mark.parametrize("hands", [*STOCK, BREAK])
def test_the_sources_are_there_and_add_up(hands):
    sources = answer(hands).lesson.sources
    assert sum(each.extra for each in sources) >= shortfall(answer(hands).hand)
    for source in sources:
        assert is_true_source(hands, source)
        assert not is_true_source(hands, source._replace(extra=source.extra + 2))
        assert not source.condition or not is_true_source(hands, source._replace(condition=()))


def test_a_condition_that_is_not_enough_by_itself_says_so():
    (source,) = answer(BREAK).lesson.sources
    assert "barring a bad break" in answer(BREAK).summary
    assert not is_true_source(BREAK, source._replace(needs_break=False))


def test_the_defenders_are_not_counted_on_to_set_up_a_suit():
    assert "cash your winners" not in answer(THEIR_LEAD).summary
    assert answer(THEIR_LEAD).lesson.legs


def is_true_need(hands, hopes, is_risk):
    made, lost = (
        [
            all(any(holds(*said, deal) for said in hope) for hope in hopes)
            for deal in from_length(hands)
            if makes(answer(hands).planned, deal) is how
        ]
        for how in (True, False)
    )
    return part(made) > 0.7 and part(made) > part(lost) + (0.4 if is_risk else 0.2)


@pytest.mark.parametrize("hands", [HOLD_UP, DUCK, CHANCES])
def test_what_a_plan_hopes_for_tells_the_deals_that_it_makes(hands):
    wishes, is_either, is_risk, _ = answer(hands).lesson.needs
    said = [wish.said for wish in wishes]
    assert is_true_need(hands, [said] if is_either else [[each] for each in said], is_risk)
    assert not is_true_need(hands, [[wishes[0].denied]], is_risk)


def test_a_hope_is_nearly_always_enough():
    """A wish that holds on every deal that is made, but on as many that are lost, is no hope."""
    every, made = (1 << 100) - 1, (1 << 30) - 1
    loose, close = (Wish(("East has", "it"), None, (1 << n) - 1, 0) for n in (60, 32))
    assert needs([loose], every, made) is None
    assert needs([loose, close], every, made).wishes == (close,)


def is_true_threat(hands, threat):
    hand, (suit, times, opening, _, defender, _) = answer(hands).hand, threat
    fatal = hand.spare + 1 - sum(trick.winner >= DEFENDING for trick in opening)
    plays = [play for trick in opening for play in trick.plays() if play[1].suit == suit]
    seats = (1, 3) if defender is None else (1 + 2 * defender,)
    return any(
        costs(suit_of(deal, suit, [card for _, card in plays]), fatal - 1, seat, times - 1)
        for deal in fresh(hands)
        if all(card in deal[(0, 2, 1, 3)[player]] for player, card in plays)
        for seat in seats
    )


@pytest.mark.parametrize("hands", [HOLD_UP, AVOIDANCE])
def test_a_danger_can_beat_the_contract(hands):
    threat = answer(hands).lesson.threats[0]
    assert is_true_threat(hands, threat)
    assert not is_true_threat(hands, threat._replace(suit=1))


def test_a_position_is_told_from_the_card_to_play_and_with_cards_that_are_left():
    told = 0
    for seed in range(8, 30):
        hand, _ = ending(seed, 5)
        found, trick = PlanAnswer(hand), hand.tricks[-1]
        assert found.summary.startswith(found.count)
        if not found.planned or hand.won >= hand.target or trick.to_play >= DEFENDING:
            continue
        first, *_ = points = plan_points(found.lesson)
        gone = hand.played[: len(hand.played) - len(trick.cards)]
        assert not {*cards_in(" ".join(each.text for each in points))} & {*gone}, seed
        card = found.card(hand.played)
        if "play low" not in first.text.lower() and "cheaply" not in first.text:
            assert cards_in(first.text)[0] == card, seed
            told += 1
    assert told > 5


SWITCH = "642.A5.KQ52.AQ73 A73.Q94.JT943.K5 3NT H7"
TWO_WAYS = "AJT2.Q4.Q85.AK63 Q973.A6.KJT4.Q82 3NT HJ"
FOURTH = "AQ4.652.JT83.K72 KJ5.A7.AQ95.QJT3 3NT H3"
EAST_IN = "AQ86.653.JT8.AT6 K97.K2.KQ7.KQJ93 3NT D2"


def said(hands):
    return f"{answer(hands).summary} {answer(hands).lesson.aside}"


def test_an_ace_goes_up_for_fear_of_a_switch_only_if_there_is_one_to_fear():
    assert "♥A: if you lost this trick, they might switch to spades" in said(SWITCH)
    assert "switch" not in said(SWITCH.replace("A73.Q94.JT943.K5", "AK3.Q94.JT943.K5"))


def test_both_ways_are_told_when_dummys_honour_decides_the_plan():
    (first,) = plan_points(answer(TWO_WAYS).lesson)
    wins, covered = (each.text for each in first.cases)
    assert wins.startswith("If it wins, drive out the ♦A")
    assert covered.startswith("If East covers") and "run the ♠Q" in covered


def test_the_lowest_card_out_would_show_a_suit_of_four():
    hands = "Q94.875.KQJ2.K63 AJT8.A2.AT9.QJT4 3NT H{}"
    assert "only four hearts: then win the lead and drive out the ♣A" in said(hands.format(3))
    assert "fourth highest" not in said(hands.format(4))


def test_a_poor_chance_says_where_it_comes_from():
    found = answer(FOURTH)
    assert found.lesson.hope.startswith("nearly all of this chance comes when East has the ♦K")
    assert is_true_need(FOURTH, [[("East has", "the ♦K")]], is_risk=False)
    assert not is_true_need(FOURTH, [[("West has", "the ♦K")]], is_risk=False)


def test_a_danger_at_trick_one_is_named_though_the_plan_loses_no_later_trick():
    assert "East gets in and leads through your ♥K" in said(EAST_IN)
    assert is_true_threat(EAST_IN, answer(EAST_IN).lesson.threats[0])


def test_a_bare_honour_under_their_ace_is_no_entry():
    assert "as an entry" not in said("K6.9765.K9875.Q7 A974.A3.AQ6.K863 3NT C4")


def test_long_cards_that_cannot_be_reached_are_not_counted():
    hand = answer("AKT97.865.T86.95 J.KT72.AK43.AK43 3NT H4").hand
    assert (_affordable(hand, 0), _affordable(hand, 2)) == (0, 4)
