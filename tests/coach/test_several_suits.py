"""In several suits too, whoever follows the printed rules is never told that he is wrong."""

from fractions import Fraction
from random import Random

import pytest

from tactics.cards import ACE, NO_CARD, QUEEN, RUFF, SUIT, letters
from tutor.coach import EXIT, JointCard, JointCoach, JointDefenders, joint_remark
from tutor.explain import JointAnswer
from tutor.model.errors import InputError
from tutor.reading.combinations import read_combination

BREAK_FIRST = {"suits": "S:AKQ2/543 H:AQ/32", "tricks": 5, "lose": 0}
HOLD_UP = {"suits": "S:32/A54 H:KQJT/432", "tricks": 4, "lose": 4, "attack": "S", "lead": "W"}
KNOWN = [
    BREAK_FIRST,
    HOLD_UP,
    {"suits": "S:AK32/654 H:AQ/32", "tricks": 4, "lose": 1},
    {**HOLD_UP, "lead": "", "played": "S:W:K"},
    {"suits": "S:432/AQT", "tricks": 2, "no_exit": True},
    {"suits": "S:J32/Q54", "tricks": 1, "no_exit": True, "lead": "W"},
    {"suits": "S:AK2/43 H:AQ/32", "tricks": 4, "ruffs": "S:0,1", "played": "H:W:5", "lose": 0},
    {"suits": "S:AK432/65 H:A2/K3", "tricks": 5, "entries": "1,1", "lead": "S", "danger": "E"},
]


def drawn(random):
    suits = []
    for name in "SH":
        cards = [*random.sample(SUIT[:5], random.randint(2, 3)), *SUIT[-random.randint(2, 4) :]]
        random.shuffle(cards)
        cut = len(cards) // 2 + random.randint(0, 1)
        suits.append(f"{name}:{letters(cards[:cut])}/{letters(cards[cut:])}")
    extra = [{}, {"entries": "1,0", "lead": "S"}, {"attack": "S", "lead": "W"}, {"no_exit": True}]
    fields = {"suits": " ".join(suits), "lose": random.randint(0, 2), **random.choice(extra)}
    for tricks in range(4, 1, -1):
        answer = JointAnswer(read_combination({**fields, "tricks": tricks}))
        if answer.value:
            return answer
    return drawn(random)


def followed(coach, seed):
    """To the last trick."""
    defenders = JointDefenders(str(seed))
    turn = defenders.defended(coach.now)
    while turn.play.seats:
        verdict = turn.verdict(turn.printed)
        assert verdict.is_right
        assert not joint_remark(verdict)
        # The search agrees, without being told what is printed.
        assert coach.combiner.can_make([verdict.after.play.spot], turn.hopes)
        turn = defenders.defended(verdict.after)
    return turn


def assert_real_and_made(turn, question):
    """Every card came from the hand that was dealt it, and the highest took each trick."""
    dealt = zip(question.suits, turn.play.deal(turn.hopes), strict=True)
    held = [dict(zip("NSWE", map(set, (*s.holding.hands, *d)), strict=True)) for s, d in dealt]
    winners = ""
    for at, played in turn.play.tricks:
        if at == EXIT:
            assert not question.no_exit or not any(suit[played.seat] for suit in held)
            continue
        assert played.seat in "NS" or winners[-1:] in ("", played.seat)
        for seat, card, _ in played.falls:
            if card in (NO_CARD, RUFF):
                assert not held[at][seat]
            else:
                held[at][seat].remove(card)
        winners += max(played.falls, key=lambda fall: fall.card).seat
    won = sum(seat in "NS" for seat in winners)
    assert won == question.tricks
    assert question.lose is None or len(winners) - won <= question.lose


@pytest.mark.parametrize("case", [*KNOWN, *range(3, 11)], ids=str)
def test_the_printed_rules_are_never_objected_to_and_make_on_a_real_layout(case):
    answer = drawn(Random(case)) if isinstance(case, int) else JointAnswer(read_combination(case))
    assert answer.value_as_told
    coach = JointCoach(answer)
    for seed in range(6):
        assert_real_and_made(followed(coach, seed), answer.question)


def first_wrong(fields, choose):
    coach, defenders = JointCoach(JointAnswer(read_combination(fields))), JointDefenders("")
    turn = defenders.defended(coach.now)
    while (verdict := turn.verdict(choose(turn))).is_right and verdict.is_proved:
        turn = defenders.defended(verdict.after)
    return verdict


def finesse_first(turn):
    return JointCard("N", 1, QUEEN) if turn.play.trick else JointCard("S", 1, 2)


def test_the_finesse_first_is_objected_to_with_its_price_and_a_layout():
    wrong = first_wrong(BREAK_FIRST, finesse_first)
    assert not wrong.is_right
    assert wrong.turn.face_value.value == Fraction(1091, 1610)
    assert "falls from 67.76% to 50.00%" in joint_remark(wrong)
    lies, is_fatal = wrong.refutation
    spades, (_, easts_hearts) = wrong.after.play.deal(lies)
    assert not is_fatal  # he could still go up with the ace
    assert [*map(len, spades)] == [3, 3]
    assert 13 in easts_hearts


def test_winning_at_once_is_objected_to_where_the_line_holds_up():
    wrong = first_wrong(HOLD_UP, lambda turn: turn.choices[0][0])
    assert not wrong.is_right
    assert wrong.played == JointCard("S", 0, ACE)


def test_a_card_that_is_not_printed_is_right_if_it_loses_nothing():
    fields = {"suits": "S:AQ/32 H:AQ/32", "tricks": 3, "lose": 1}
    turn = JointCoach(JointAnswer(read_combination(fields))).now
    leads = [turn.verdict(JointCard("S", at, card)) for at, card in ((0, 2), (1, 2))]
    assert all(each.is_right and each.is_proved for each in leads)
    assert not turn.verdict(JointCard("N", 0, QUEEN)).is_right


def test_a_price_that_is_not_proved_is_no_mistake():
    fields = {"suits": "S:AK32/654 H:AQ/32", "tricks": 4, "lose": 1}
    hurried, patient = (
        JointCoach(JointAnswer(read_combination(fields)), steps).now for steps in (0, 10**6)
    )
    unsure = [each for each in hurried.verdicts if not each.is_proved]
    assert all(each.is_right and "no mistake" in joint_remark(each) for each in unsure)
    assert not all(patient.verdict(each.played).is_right for each in unsure)


def test_suits_whose_cards_were_counted_as_equals_are_not_played():
    fields = {"suits": "S:AQT8/642 H:AQT8/642 D:KJ9/753", "tricks": 2, "lose": 0}
    with pytest.raises(InputError, match="leave out a suit"):
        JointCoach(JointAnswer(read_combination(fields)))
