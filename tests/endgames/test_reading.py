import pytest

from tutor.endgames.cards import codes
from tutor.endgames.femkort.game import FEMKORT, PACK
from tutor.endgames.reading import read_cards
from tutor.endgames.schnapsen.game import SCHNAPSEN
from tutor.model.errors import InputError

ENDING = {"leader": "KS QH", "follower": "QS KH", "trump": "D", "points": "53,53"}
FIFTH = {"leader": "TS", "follower": "KH QH AC TD QD", "trump": "H", "points": "26,5", "led": "TS"}
FIFTH |= {"face_up": "JH", "unseen": "AS TH TC AD KD"}


@pytest.mark.parametrize(
    "text",
    [
        *("KS AH TH", "SK HA HT", "ks ah 10h", "10H,KS, AH", "KSAHTH", "K♠ A♥ 10♥", "KS ATH"),
        *("♠K ♥A10", "♠K♥AT", "♠ K ♥ A 10", "♠\ufe0fK ♥\ufe0fAT", "♤K ♡AT ♢- ♧—", "S:K H:AT"),
        *("K.AT..", "K.A10.-.-", "KS\u00a0AH\tTH", "ＫＳ AH TH", "♠K AH h10"),
    ],
)
def test_cards_are_read_as_people_write_them(text):
    assert codes(read_cards(text, PACK, "a hand")) == "KS AH TH"


@pytest.mark.parametrize("text", ["K", "KS Q", "1S", "11S", "KX", "KS H", "SKH", "K S"])
def test_half_a_card_is_never_guessed_at(text):
    with pytest.raises(InputError, match="not a rank with a suit"):
        read_cards(text, PACK, "a hand")


@pytest.mark.parametrize(
    "points", ["53,53", "53 53", "53-53", "53:53", " 53, 53", (53, 53), [53, 53]]
)
def test_a_score_is_read_with_any_usual_separator(points):
    assert SCHNAPSEN.read(ENDING | {"points": points}).points == (53, 53)


@pytest.mark.parametrize("trump", ["D", "d", "♦", "diamonds", "Diamond"])
def test_the_trump_suit_is_a_letter_a_symbol_or_a_word(trump):
    assert SCHNAPSEN.read(ENDING | {"trump": trump}).trump == "D"


def test_a_led_card_may_be_left_out_of_its_hand():
    listed = SCHNAPSEN.read(ENDING | {"led": "KS"})
    assert SCHNAPSEN.read(ENDING | {"leader": "QH", "led": "KS"}) == listed


def test_the_holder_of_the_led_card_is_on_lead_in_femkort():
    assert FEMKORT.fields(FEMKORT.read({"west": "KS", "east": "AS", "led": "AS"}))["lead"] == "E"


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"east": "KS 2H"}, "♠K is given more than once"),
        ({"west": "KS KS"}, "♠K is given more than once"),
        ({"east": "2H"}, "West has two cards and East has one card"),
        ({"west": None}, "West has no cards"),
        ({"lead": "N"}, "write West or East"),
        ({"lead": "E", "led": "KS"}, "East is on lead, but the led card ♠K is West's"),
        ({"led": "9D"}, "♦9 is not in West's hand"),
        ({"led": "KS QH"}, "name one card"),
        ({"west": "KS " * 1000}, "over 400 characters"),
        ({"trump": "S"}, 'there is no field "trump"'),
    ],
)
def test_a_bad_femkort_deal_is_refused_with_its_cause(change, cause):
    with pytest.raises(InputError, match=cause):
        FEMKORT.read({"west": "KS QH", "east": "2S 3S"} | change)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        (ENDING | {"leader": "9S QH"}, "♠9 in the leader's hand is not in the pack"),
        (ENDING | {"leader": "QS QH"}, "♠Q is given more than once"),
        (ENDING | {"leader": "KS"}, "the leader has one card and the follower has two cards"),
        (ENDING | {"leader": "♣ATKQJ ♦A", "follower": "♠ATKQJ ♥A"}, "give five at most"),
        (ENDING | {"points": "66,20"}, "the leader has already won with 66"),
        (ENDING | {"points": "20,70"}, "the follower has already won with 70"),
        (ENDING | {"points": "-4,20"}, "cannot read"),
        (ENDING | {"points": "43.26"}, "the leader's, then the follower's"),
        (ENDING | {"points": ""}, "the points are missing"),
        (ENDING | {"trump": ""}, "the trump suit is missing"),
        (ENDING | {"trump": "NT"}, "write S, H, D or C"),
        (ENDING | {"pending": "20,0"}, "add it to his points"),
        (ENDING | {"points": "53,0", "pending": "0,25"}, "count 20 for each"),
        (ENDING | {"led": "QS"}, "is the follower's"),
        (ENDING | {"closed_by": "leader"}, "give what the follower had then"),
        (ENDING | {"points_at_close": "20"}, "say who closed"),
        (ENDING | {"closed_by": "leader", "points_at_close": "60"}, "cannot have had 60"),
        (FIFTH | {"led": ""}, "give all three"),
        (FIFTH | {"unseen": "AS TH"}, "come to 3: give six"),
        (FIFTH | {"unseen": "AS TH TC AD JH"}, "♥J is given more than once"),
        (FIFTH | {"follower": "KH"}, "give five at the fifth trick"),
        (FIFTH | {"trump": "S"}, "sets the trump suit"),
        (FIFTH | {"closed_by": "leader", "points_at_close": "5"}, "closed stock"),
    ],
)
def test_a_bad_schnapsen_position_is_refused_with_its_cause(fields, cause):
    with pytest.raises(InputError, match=cause):
        SCHNAPSEN.read(fields)
