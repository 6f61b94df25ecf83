import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tactics.cards import JACK, QUEEN, Holding
from tutor.model.errors import InputError
from tutor.reading.holdings import card_named, read_card, read_cards, read_holding


@pytest.mark.parametrize(
    "typed",
    [
        "AT32",
        "A1032",
        "A 10 3 2",
        "a-10-3-2",
        "A–10–3–2",
        "A, 10, 3, 2",
        "♠A1032",
        "♠\ufe0f A\u00a010 3 2",
        "♠A ♠10 ♠3 ♠2",
        "23ta",
        "ＡＴ３２",
        ["A", 10, 3, 2],
    ],
)
def test_a_hand_is_read_however_players_write_it(typed):
    assert read_holding(typed, "954") == Holding((14, 10, 3, 2), (9, 5, 4))


@pytest.mark.parametrize("typed", [954, 954.0, "954.0", "'954"])
def test_spot_cards_survive_being_stored_as_a_number(typed):
    assert read_holding("A", typed).south == (9, 5, 4)


@pytest.mark.parametrize("void", ["-", "—", "–", "--", "void", "Void", "♥-", "'-"])
def test_a_void_has_several_spellings(void):
    assert read_holding(void, "AK") == Holding((), (14, 13))


@pytest.mark.parametrize(
    "both", ["AT32/954", "AT32 / 954", "A 10 3 2 opposite 9 5 4", "AT32 Opp. 954", "AT32|954"]
)
def test_both_hands_may_come_together(both):
    assert str(read_holding(both)) == "AT32/954"


@pytest.mark.parametrize(
    ("north", "south", "located", "read"),
    [
        ("AQxx", "xxx", (), "AQ65/432"),
        ("AX", "K2x", (), "A4/K32"),
        ("Ax", "x", (3,), "A4/2"),
        ("xxxxxxx", "xxxxxx", (), "AKQJT98/765432"),
    ],
)
def test_xs_are_the_lowest_unnamed_cards_in_reading_order(north, south, located, read):
    assert str(read_holding(north, south, located=located)) == read


@pytest.mark.parametrize(
    ("letters", "typed"),
    [("fr", "ARDV10"), ("de", "akdbt"), ("nl", "AHVB10"), ("pl", "AKDW10"), ("sv", "EKDKn10")],
)
def test_national_letters_name_the_same_five_honours(letters, typed):
    assert read_cards(typed, letters) == (14, 13, 12, 11, 10)


def test_v_is_a_french_jack_and_a_dutch_queen_and_nothing_in_english():
    assert [card_named("V", letters) for letters in ("fr", "nl", "en")] == [JACK, QUEEN, None]


def test_one_card_means_exactly_one():
    assert read_card("kn", "sv") == JACK
    with pytest.raises(InputError, match="exactly one card"):
        read_card("KQ")


@pytest.mark.parametrize(
    ("north", "south", "cause"),
    [
        ("AAQ", "32", "the ace is repeated"),
        ("AT10", "32", "the ten is repeated"),
        ("AQ2", "32", "the 2 is in both hands"),
        ("AZ", "32", '"Z" is not a card'),
        ("A1", "32", '"1" is not a card'),
        ("AV2", "43", 'letters="fr" or letters="nl"'),
        ("AKQJxxx", "xxxxxxx", "14 cards"),
        ("x" * 14, "-", "14 cards"),
        ("-", "void", "both void"),
        ("", None, "no cards"),
        ("AQ", "", "only one hand"),
        (None, "AQ", "North's hand is missing"),
        ("AQ/", None, "South's hand is missing"),
        ("AQ/32/54", None, "just two hands"),
        ("AQ/32", "54", "two hands where one belongs"),
        ("♠AQ", "♥32", "one suit"),
        ("AK2.Q54", "3", "one suit"),
        ("1.09877E+09", "A", "spreadsheet"),
        ("9/5/2004", "A", "made this a date"),
    ],
)
def test_a_bad_holding_is_refused_with_its_cause(north, south, cause):
    with pytest.raises(InputError, match=cause):
        read_holding(north, south)


def test_english_letters_are_not_mixed_into_another_language():
    with pytest.raises(InputError, match='"K" is not a card with letters="fr"'):
        read_holding("AK", "32", "fr")


@settings(derandomize=True, max_examples=300, deadline=None)
@given(*[st.text("AKQJT1098x2 -/♠\x1b\n", max_size=8) | st.text(max_size=4)] * 2)
def test_any_text_gives_a_legal_holding_or_one_printable_line(north, south):
    try:
        holding = read_holding(north, south)
    except InputError as error:
        assert "\n" not in str(error) and "\x1b" not in str(error)
    else:
        held = holding.north + holding.south
        assert held and len(set(held)) == len(held) and set(held) <= set(range(2, 15))
