"""A plan's chance: against counts by hand, and against every defence under the full rules."""

from fractions import Fraction
from itertools import islice
from math import comb
from random import Random

import pytest

from tests.hands.dealing import bid_game, ending, legal
from tutor.checking.hand import beaten, check_plan, deals
from tutor.engine import Clock, FoundPlan, HandPlanner, Settings, Strategist
from tutor.engine.hand.game import HandGame
from tutor.explain import PlanAnswer
from tutor.explain.hand.answer import makes
from tutor.model.errors import Contradiction
from tutor.model.hand.question import DEFENDING
from tutor.reading.hand.question import read_whole_hand

FINESSE = "AKQ.AKQ.432.5432", "432.432.AKQJ5.AQ"


def answer(north, south, contract, lead, **known):
    fields = {"north": north, "south": south, "contract": contract, "lead": lead}
    return PlanAnswer(read_whole_hand(fields | known))


def test_a_finesse_counts_the_card_that_was_led():
    """West has twelve unknown cards and East thirteen."""
    assert answer("AKQ.AKQ.T32.5432", "432.432.AKQJ9.AQ", "7NT", "S5").value == Fraction(13, 25)


def test_a_break_is_counted_over_the_whole_deal():
    """Three of the six missing diamonds are among West's twelve unknown cards."""
    even = Fraction(comb(6, 3) * comb(19, 9), comb(25, 12))
    assert answer("AKQ.AKQ.432.AKQ2", "432.432.AKQ5.J43", "6NT", "S5").value == 1
    assert answer("AKQ.AKQ.432.5432", "432.J432.AKQ5.AK", "7NT", "S5").value == even


def test_what_the_bidding_told_counts():
    hands = "AKQ.AKQ.T32.5432", "432.432.AKQJ9.AQ", "7NT", "S5"
    assert answer(*hands, east="CK").value == 1
    assert answer(*hands, west_points="0-2").value == 1
    assert answer(*hands, west="CK").value == Fraction(comb(18, 11), comb(24, 11))  # it is bare
    assert answer(*hands, west_length="S:7").value == Fraction(13, 19)


def test_no_defence_beats_a_plan_on_a_deal_that_it_claims():
    """Every legal card of the defenders' is tried, discards included."""
    in_doubt = 0
    for seed in range(60):
        hand, _ = ending(seed, 5)
        planned = Strategist(hand).best()
        in_doubt += 0 < planned.value < 1
        claimed = (deal for deal in islice(deals(hand, Random(0)), 12) if makes(planned, deal))
        for deal in islice(claimed, 3):
            assert not beaten(hand, deal, planned.declarer), seed
    assert in_doubt >= 10


def test_the_table_catches_a_false_claim_and_a_false_figure():
    found = answer("AKQ.AKQ.T32.5432", "432.432.AKQJ9.AQ", "7NT", "S5")
    hand, planned, dealt = found.hand, found.planned, found.deals
    claimed = [deal for deal in dealt if makes(planned, deal)]
    with pytest.raises(Contradiction, match="fails after"):
        check_plan(hand, Fraction(1), planned.declarer, dealt, len(dealt))
    with pytest.raises(Contradiction, match="claims"):
        check_plan(hand, planned.value + Fraction(1, 10), planned.declarer, claimed, len(dealt))


@pytest.mark.parametrize("seed", range(4))
def test_there_is_a_legal_card_after_any_defence_and_a_claimed_deal_is_made(seed):
    rng = Random(seed)
    hand, _ = bid_game(rng)
    for _ in range(15):
        hand = hand.after(rng.choice(legal(hand, next(deals(hand, rng)))))
    hand = type(hand)(hand.hands, max(hand.won - 1, 1), hand.played, distrust=True)
    found = PlanAnswer(hand)
    assert found.planned
    for deal in islice(deals(hand, rng), 4):
        now = hand
        while len(now.played) < 52:
            is_ours = now.tricks[-1].to_play < DEFENDING
            card = found.card(now.played) if is_ours else rng.choice(legal(now, deal))
            assert card in legal(now, deal)
            now = now.after(card)
        assert now.won >= hand.target or not makes(found.planned, deal)


def test_the_dealer_finds_a_rare_shape():
    hand = answer(*FINESSE, "6NT", "S5", west_length="S:6|H:7").hand
    wests = [deal[3] for deal in islice(deals(hand, Random(0)), 20)]
    assert [sum(card.suit < 2 for card in west) for west in wests] == [13] * 20


def test_with_no_time_the_plan_is_still_sound():
    hurried = PlanAnswer(answer(*FINESSE, "6NT", "S5").hand, Settings(Clock(0)))
    assert hurried.value is None or hurried.value <= answer(*FINESSE, "6NT", "S5").value


def test_a_defender_who_has_thrown_a_suit_is_allowed_for(monkeypatch):
    """In this ending his partner may then win a trick that he would have won."""
    hand, _ = ending(214, 5)

    def is_sound():
        planned = Strategist(hand).best()
        claimed = (deal for deal in islice(deals(hand, Random(0)), 40) if makes(planned, deal))
        return not any(beaten(hand, deal, planned.declarer) for deal in islice(claimed, 8))

    assert is_sound()
    monkeypatch.setattr(HandGame, "thrown", lambda *_: 0)
    assert not is_sound()


def test_three_spot_cards_are_unblocked():
    """Dummy has no side entry. Five clubs are there unless they break 4-0."""
    hand = answer("852.74.643.AKQ62", "AK7.A83.A72.T985", "3NT", "H5").hand
    bad = Fraction(comb(21, 8) + comb(21, 12), comb(25, 12))
    assert Strategist(hand).best().value >= 1 - bad


def test_the_first_of_two_stoppers_is_held_up_when_two_honours_must_be_driven_out():
    hand = answer("K73.52.QJT84.A62", "AQ4.AK6.9753.KQ4", "3NT", "HQ", played="HQ 2 3").hand
    assert str(Strategist(hand).best(2_000).declarer.card()) == "H6"


def test_a_second_look_finds_the_nine_that_the_first_took_for_nothing():
    """A-J-9 makes two tricks 38% of the time, and 24% without the nine."""
    hand = answer("AJ9.KQ2.AK43.432", "432.AJ43.QJ2.AK5", "6NT", "H9").hand
    first, second = (e for e in HandPlanner(hand, Clock()).plans() if isinstance(e, FoundPlan))
    assert first.value < Fraction(3, 10) < Fraction(1, 3) < second.value
