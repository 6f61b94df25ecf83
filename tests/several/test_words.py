"""The printed rules for several suits, and the reasons, against a novice and the plain search."""

from dataclasses import replace
from fractions import Fraction

import pytest

from tests.literal.words import Unreadable
from tests.several.claims import Claims
from tests.several.novice import Novice
from tests.several.plain import JointTable
from tests.several.questions import asked, seeded
from tests.several.words import Rules
from tutor.engine.several import combiner
from tutor.explain import JointAnswer
from tutor.explain.several.yields import yields
from tutor.model.text.figures import percent
from tutor.model.text.prose import Point

ATTACK = {"lose": 4, "attack": "S", "lead": "W"}
TESTING = asked("S:AKQ2/543 H:AQ/32", 5, lose=0)
HOLD_UP = asked("S:32/A54 H:KQJT/432", 4, **ATTACK)
TEST = "Start with spades: cash your spade winners."
FINESSE = "Then turn to hearts: finesse the queen."
CASH = "Cash your winners as soon as you have enough."
DRIVE = "When you are in, start with hearts: play your hearts from the top."


def false_claims(*checks):
    found = [verdict for check in checks for verdict in check()]
    assert found
    return [name for name, is_true in found if not is_true]


def reached(question, *texts):
    table = JointTable(question)
    rules = Rules([*map(Point, texts)], table)
    return table.chance(Novice(table, rules.meetings).wins(rules.first))


def test_the_novice_reaches_published_values_and_falls_short_on_spoilt_words():
    assert reached(TESTING, TEST, FINESSE, CASH) == Fraction(1091, 1610)
    assert reached(TESTING, FINESSE, TEST, CASH) == Fraction(1, 2)
    assert reached(TESTING, TEST, CASH) == Fraction(286, 805)  # a 3-3 break
    holds_up = "If they lead spades, hold up the ace until the third round."
    assert reached(HOLD_UP, holds_up, DRIVE, CASH) == Fraction(3121, 4370)
    assert reached(HOLD_UP, "If they lead spades, win at once.", DRIVE, CASH) < Fraction(7, 10)


@pytest.mark.parametrize(
    "texts",
    [
        (TEST, FINESSE),
        ("Cash the ace.", CASH),
        (TEST, "If spades break well, cash the two.", CASH),
        (TEST, "If they lead spades, play well.", CASH),
    ],
)
def test_the_novice_refuses_what_he_cannot_read(texts):
    with pytest.raises(Unreadable):
        reached(TESTING, *texts)


def test_the_words_and_the_reasons_of_seeded_questions_are_true():
    told = [each for each in map(Claims, map(seeded, range(0, 24, 2))) if each.answer.value_as_told]
    assert len(told) >= 6
    for claims in told:
        assert not false_claims(claims.words, claims.count, claims.additions, claims.ideas), (
            claims.question
        )


@pytest.mark.parametrize(
    "question",
    [
        asked(  # both defenders show out of hearts
            "S:AKJT2/987543 H:KJT987/AQ542",
            4,
            lose=2,
            attack="S",
            played="S:N~2 K J; S~9 7 5 3|H:N~7 8 K J; S~Q 2 A 4",
        ),
        asked("H:KT95/AQ72", 3, played="H:N~9; S~A Q; E:J"),  # play goes on after their lead is won
    ],
)
def test_the_words_say_what_was_scored(question):
    assert not false_claims(Claims(question).words)


@pytest.mark.parametrize(
    ("name", "example", "near_miss"),
    [
        ("hold-up", asked("S:32/A54 H:KQ/32", 2, **ATTACK), {"lose": 0}),
        (
            "hold-up",
            asked("S:42/A53 H:KQ/32", 2, lose=3, attack="S", played="S:W:K 4 6 3; W:Q"),
            {"lose": 0},
        ),
        ("throw-in", asked("S:432/AQT", 2, no_exit=True), {"no_exit": False, "attack": "S"}),
        ("testing a suit", TESTING, {"tricks": 6}),
    ],
)
def test_a_named_play_has_an_example_and_a_near_miss(name, example, near_miss):
    claims = Claims(example, positions=None)
    assert name in claims.answer.names
    assert not false_claims(
        claims.words, claims.count, claims.additions, claims.plays, claims.rival
    )
    assert name not in Claims(replace(example, **near_miss)).answer.names


def test_a_false_reason_is_found_out():
    claims = Claims(asked("S:K2/43 H:AQ/32", 2, lose=1))
    assert not false_claims(claims.additions, claims.rival)
    study, (rival,) = claims.answer.study, claims.answer.rivals
    first, second = study.additions
    study.additions[:] = [first._replace(lie=first.lie._replace(parts=second.lie.parts)), second]
    assert "addition" in false_claims(claims.additions)
    worse = rival.attained._replace(value=Fraction(0), bound=rival.attained.bound / 2)
    vars(claims.answer)["_argument"] = claims.answer._argument._replace(
        rival=rival._replace(attained=worse)
    )
    assert "rival's chance" in false_claims(claims.rival)


@pytest.mark.parametrize(
    ("question", "words"),
    [
        (asked("S:765/AK432 H:AQT/432", 5, lose=1), "the queen (or the ten, if you kept it"),
        (
            asked("S:Q4/A32 H:K4/32", 2, **ATTACK),
            "put up the queen when West leads low, and hold up",
        ),
        (asked("S:543/AJ2 H:43/K2", 2, **ATTACK), "and try again if you still hold it"),
        (asked("S:AK54/Q32 H:765/AK432", 7, lose=1), "then give up a heart"),
        (asked("S:AKJ65/432 H:54/AKQ32", 9, lose=2), "give up a spade to set up a long card"),
    ],
)
def test_the_novice_follows_each_turn_of_phrase(question, words):
    claims = Claims(question)
    assert words in claims.answer.summary
    assert not false_claims(claims.words)


@pytest.mark.parametrize(
    ("question", "said", "false", "claim"),
    [
        (
            asked("S:AKJ/432", 3, lose=0),
            "ace of spades b",
            "ace and king of spades b",
            "cash first",
        ),
        (asked("S:43/AQ2 H:AK65/432", 4, **ATTACK), "would often be", "would be", "too late"),
        (asked("S:AQJ/432", 3, entries=(0, 0), lead="S"), "make 50", "make 75", "entries"),
        (asked("S:32/A54 H:KQ/32", 2, **ATTACK), "the third round.", "the second round.", "link"),
        (
            asked("S:AQ/32 H:AJT/432", 3, lose=1),
            "not afford to lose a",
            "lose only one",
            "losers left",
        ),
    ],
)
def test_a_reason_that_says_more_than_was_checked_is_found_out(question, said, false, claim):
    claims = Claims(question, positions=None)
    reason = claims.answer.reason
    assert said in reason.text
    assert not false_claims(claims.ideas)
    spoilt = reason._replace(clauses=(reason.text[:-1].replace(said, false),))
    vars(claims.answer)["_argument"] = claims.answer._argument._replace(reason=spoilt)
    assert false_claims(claims.ideas) == [claim]


def test_a_guess_is_called_one_and_a_better_card_is_not():
    claims = Claims(asked("S:543/KJ2", 1, lose=1))
    assert "it is a guess" in claims.comparison
    assert not false_claims(claims.guess)
    claims = Claims(asked("S:543/AQT", 3))
    assert "guess" not in claims.comparison
    same = "finessing the queen is as good as finessing the ten: it is a guess"
    vars(claims)["comparison"] = f"If nobody has shown out in spades, {same}"
    assert false_claims(claims.guess) == ["guess"]


def test_the_chances_are_told_as_a_running_total():
    """A 3-3 break is 286/805, and the finesse is an even chance whatever the break."""
    said = JointAnswer(TESTING).reason.text
    assert "spades break 3-3, is worth 35.53%" in said
    assert "wins half of the rest and brings you to 67.76%" in said


def test_a_line_that_is_too_long_to_score_is_not_confirmed(monkeypatch):
    monkeypatch.setattr(combiner, "_TO_SCORE", 1)
    answer = JointAnswer(TESTING)
    assert answer.value == Fraction(1091, 1610)
    assert not answer.proven
    assert "too long to be scored" in str(answer.explanation())


def test_a_rough_line_is_offered_only_when_the_search_is_slow():
    answer = JointAnswer(TESTING)
    assert answer.so_far(lambda: False) is None
    sketch = answer.so_far(lambda: True)
    reaches = reached(TESTING, *(each.text for each in sketch.sections[0].blocks[0].points))
    assert 0 < reaches <= answer.value
    assert sketch.headline.endswith(percent(reaches))


@pytest.mark.parametrize("played", ["S:W:K", "S:W:K 4 6 3; W:Q"])
def test_a_hold_up_cuts_off_the_partner_of_the_defender_who_leads_his_long_suit(played):
    answer = JointAnswer(asked("S:42/A53 H:KQ/32", 2, lose=3, attack="S", played=played))
    assert "if East has no more than three spades" in answer.reason.text


def test_a_hold_up_with_two_stoppers_counts_both():
    claims = Claims(asked("S:43/AK2 H:KJ5/432", 3, **ATTACK))
    assert "none left to lead after the third round" in claims.answer.reason.text
    assert not false_claims(claims.ideas)


def test_a_suit_that_is_left_alone_is_named_if_it_is_nearly_as_good():
    claims = Claims(asked("S:K4/32 H:A54/Q32", 2, lose=1))
    assert "Leading to the king of spades first is almost as good" in claims.comparison
    assert not false_claims(claims.rival)


def test_a_suit_is_set_up_once_its_trick_is_lost_and_its_winners_may_wait():
    claims = Claims(asked("S:654/AK32 H:A32/QJT9", 6, lose=1, entries=(1, 1), lead="S"))
    assert claims.comparison == "Giving up a spade first is just as good."
    assert "is an entry" not in claims.answer.reason.text


def test_a_rival_is_not_made_to_lead_a_suit_that_the_defenders_have_already_broken():
    """One lead to the king leaves the 3-3 hearts and a lead to the queen: the same two chances."""
    claims = Claims(asked("S:432/KQ5 H:AK32/Q54", 5, lose=4, attack="S", lead="W"))
    assert claims.comparison == "Leading to the king of spades first is just as good."


def test_a_hold_up_for_the_count_is_told_when_it_adds_more_than_a_point():
    answer = JointAnswer(asked("S:654/A32 H:432/AKQT", 5, **ATTACK))
    assert "If East has shown out in spades" in answer.summary
    assert answer.value_as_told == answer.value


def test_of_two_lines_that_tie_the_one_that_survives_a_hold_up_is_told():
    answer = JointAnswer(asked("S:AKQ54/32 H:543/KQ2", 5, lose=1))
    assert "give up a spade" in answer.summary
    assert answer.value_as_told == answer.value


def test_a_lone_king_is_still_put_up_once_there_are_winners_enough():
    """Otherwise they run their suit first."""
    answer = JointAnswer(asked("S:32/K4 H:KJ5/432", 1, **ATTACK))
    assert answer.value - answer.value_as_told < Fraction(1, 100)


@pytest.mark.parametrize(
    ("question", "words"),
    [
        (HOLD_UP, "for the defender with the ace of hearts to have at most four spades"),
        (asked("S:43/K2 H:A765/K432", 3, **ATTACK), "hearts break 3-2 with the length in West"),
        (asked("S:AQ654/K32 H:Q54/A32", 6, lose=1), "small extra chance that"),
        (asked("S:54/A32 H:543/KJ2", 2, **ATTACK), "Without the count, you succeed if"),
        (asked("S:AKQ2/543 H:AKQ2/543 D:AKQ2/543", 11, lose=0), "Any two of three things will do"),
    ],
)
def test_each_chance_that_is_told_is_enough_by_itself(question, words):
    claims = Claims(question, positions=None)
    assert words in claims.answer.reason.text
    assert not false_claims(claims.additions)


def test_a_chance_that_is_only_usually_enough_is_found_out():
    claims = Claims(asked("S:AKQ2/543 H:AQ/32", 6, lose=0))
    (both,) = claims.answer.study.additions
    assert not false_claims(claims.additions)
    wider = both.lie._replace(parts=both.lie.parts[:1])
    claims.answer.study.additions[:] = [both._replace(lie=wider)]
    assert "enough" in false_claims(claims.additions)


def test_an_endplay_says_what_is_stripped_who_is_thrown_in_and_what_he_must_give():
    """East has the third spade on half the 3-2 breaks, and only he leads up to North."""
    claims = Claims(asked("S:A765/K432 H:AQ4/32", 5, lose=2, no_exit=True), positions=None)
    assert "then exit with a spade, hoping to throw East in" in claims.answer.summary
    said = claims.answer.reason.text
    assert "Each round of spades strips" in said
    assert "If East wins the third spade and has no spade left" in said
    assert "he must lead a heart up to North's ace-queen" in said
    assert not false_claims(claims.words, claims.ideas)


def test_the_words_of_an_endplay_make_at_least_a_plain_finesse():
    question = asked("S:AJ2/K43 H:KQJ/432", 5, lose=1, lead="E", no_exit=True)
    claims = Claims(question, positions=None)
    assert claims.table.chance(claims.wins) == claims.answer.value_as_told > Fraction(1, 2)


def test_a_suit_is_tested_first_unless_that_sets_up_a_card_for_the_defenders():
    question = asked("S:Q54/A32 H:AK54/Q32", 5, lose=1)
    assert JointAnswer(question).summary.startswith("Start with hearts")
    claims = Claims(replace(question, no_exit=True))
    assert claims.answer.summary.startswith("Start with spades")
    assert "Do not test hearts first" in claims.answer.reason.text
    assert not false_claims(claims.words)


@pytest.mark.parametrize(
    ("question", "said"),
    [
        (asked("S:AK65/432 H:K765/A432", 5, lose=1), "if they break badly, spend it on spades"),
        (asked("S:A54/Q32 H:AKJ5/432", 5, lose=2), "tells you how many hearts you need"),
        (asked("S:543/AJ2 H:AK65/432", 4, **ATTACK), "unless the jack will win it; after that"),
        (asked("S:AKJ65/432 H:AKQ54/32", 9, lose=2, no_exit=True), "Likewise, if East wins the"),
        (asked("S:KJ5/432 H:AQT/432", 3, lose=2), "Smaller chances, mostly when"),
        (asked("S:432/AKJT H:Q54/A32", 5, lose=1), "cashed in case the king should drop"),
        (asked("S:AK65/432 H:AKQ54/32", 7, lose=2, no_exit=True), "lead low from South and duck"),
        (asked("S:AQT/432 H:QJT9/A32", 5, lose=1, entries=(0, 1), lead="S"), "finesse the ten"),
    ],
)
def test_the_point_of_a_line_is_named_and_its_words_are_true(question, said):
    claims = Claims(question)
    assert said in f"{claims.answer.summary} {claims.answer.reason.text}"
    assert not false_claims(claims.words, claims.additions)


def test_when_the_listed_chances_leave_out_much_each_suit_is_told_by_itself():
    """Counted by hand."""
    study = JointAnswer(asked("S:AK654/732 H:AKQ54/32 D:AQ/32", 10, lose=2)).study
    assert not yields(study)
    del study.additions[0]
    said = yields(study)
    assert "diamonds give one more if West has the king" in said
    assert (
        "two more if the suit breaks 3-3, and one more if the suit breaks no worse than 4-2" in said
    )


def test_a_rival_cashes_out_once_a_card_has_fallen_and_he_has_enough():
    played = "S:N~5 J; S~A 6|H:N~2 Q 7 3; S~9 J K T 5"
    claims = Claims(asked("S:KQJ54/A986 H:Q7432/KJT965", 3, no_exit=True, played=played))
    assert "Cashing the top spades first" in claims.comparison
    assert not false_claims(claims.rival)
