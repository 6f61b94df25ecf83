import pytest

from tactics.cards import ACE, EAST, JACK, KING, QUEEN, Holding
from tutor.cli.terminal import as_flag
from tutor.model.errors import InputError
from tutor.model.played import Played
from tutor.model.question import Conditions
from tutor.model.several.question import Combination, Suit
from tutor.model.text.mentions import named
from tutor.model.text.messages import describe
from tutor.reading.combinations import COMBINATION_FIELDS, combination_fields, read_combination

SPADES = Suit("S", Holding((ACE, KING, QUEEN, 2), (5, 4, 3)))
HEARTS = Suit("H", Holding((ACE, QUEEN), (3, 2)))


def read(**fields):
    return read_combination({"suits": "S:AKQ2/543 H:AQ/32", "tricks": "5"} | fields)


@pytest.mark.parametrize(
    "suits",
    [
        "S:AKQ2/543 H:AQ/32",
        ("s:akq2/543", "h:aq/xx"),
        "♠AKQ2/543♥AQ/32",
        "♠\ufe0f A K Q 2 / ♠ 5 4 3, ♡: A Q opposite ♡ 3 2",
        "S:♠AKQ2 ♠543; hearts: AQ 32",
        "S: AKQ2|543 | H: AQ|32",
        "S:AKQ2/543\nH:AQ/32",
    ],
)
def test_suits_are_read_as_players_write_them(suits):
    assert read(suits=suits) == Combination((SPADES, HEARTS), 5)


def test_an_honours_letter_is_not_taken_for_a_suit():
    assert read(suits="S:A H V 2/543 H:AV/32", letters="nl").suits == (SPADES, HEARTS)


@pytest.mark.parametrize(
    "fields",
    [
        {"west": "S:J|H:K|H:J", "ruffs": "H:0,1", "played": "S:S:3 6 A 7; N:K 8"},
        {"west": "♠J ♥KJ", "ruffs": "hearts: 0 1", "played": "♠ S:3 6 A 7 | ♠ N:K 8"},
        {"west": ["S:J", "H:KJ"], "ruffs": {"H": (0, 1)}, "played": {"S": "S:3 6 A 7; N:K 8"}},
    ],
)
def test_what_is_known_goes_to_its_suit(fields):
    played = Played("S", (3, 6, ACE, 7)), Played("N", (KING, 8))
    assert [suit.known for suit in read(**fields).suits] == [
        Conditions(west=(JACK,), played=played),
        Conditions(west=(KING, JACK), ruffs=(0, 1)),
    ]


def test_every_field_is_written_as_it_is_read():
    fields = {"suits": "S:AKQ2/543 H:AQ/32", "tricks": "5", "lose": "0", "entries": "-,1"}
    fields |= {"vacant": "9,13", "danger": "E", "lead": "W", "attack": "S,H", "no_exit": "yes"}
    fields |= {"distrust": "yes", "west": "S:J|H:K", "east": "H:J", "west_length": "S:1-4"}
    fields |= {"east_length": "H:2-6", "west_points": "H:3-4", "east_points": "H:0-1"}
    fields |= {"ruffs": "H:0,1", "played": "S:S:3 6 A 7"}
    assert {*fields, "letters"} == {*COMBINATION_FIELDS}
    question = read_combination(fields)
    assert (question.lose, question.entries, question.vacant) == (0, (None, 1), (9, 13))
    assert (question.danger, question.lead, question.attack) == (EAST, "W", "SH")
    assert combination_fields(question) == fields


@pytest.mark.parametrize("attack", ["S,H", "hs", "♥ ♠", "Spades and hearts", ("H", "S", "H")])
def test_the_attack_is_in_the_order_of_the_suits(attack):
    assert read(attack=attack).attack == "SH"


@pytest.mark.parametrize(
    ("fields", "lead"),
    [
        ({"played": "S:S:3 6 A 7", "entries": "1,1"}, "N"),
        ({"played": "S:S:3 6 A 7", "entries": "1,1", "lead": "south"}, "S"),
        ({"played": "S:S:3 6 A 7"}, None),
        ({"played": "S:S:3 6 2 7", "entries": "1,1"}, "E"),
        ({"played": "S:S:3 6 2 7", "attack": "H"}, "E"),
        ({"played": "S:S:3 6 A 7|H:S:2 4 A 5", "entries": "1,1"}, "N"),
        ({"played": "S:S:3 6 A 7|H:W:5", "entries": "1,1"}, None),
        ({"lead": "W"}, "W"),
    ],
)
def test_the_last_winner_leads_where_that_matters(fields, lead):
    assert read(**fields).lead == lead


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"suits": ()}, "no suit was given; name one to four"),
        ({"suits": "AKQ2/543"}, "begin each suit with S:, H:, D: or C:"),
        ({"suits": "S:A/2 H:A/2 D:A/2 C:A/2 S:K/3"}, "that is 5 suits; give at most four"),
        ({"suits": "♠AK/32 ♠QJ/54"}, "spades are given twice"),
        ({"suits": "S:AK/32 H:AK654/432"}, "in hearts, the 4 is in both hands; give it to"),
        ({"suits": "S:AK/32 H:AK"}, "in hearts, only one hand was given"),
        ({"suits": "S:2/AKQJT98 H:2/AKQJT98"}, "South has 14 cards in these suits"),
        ({"suits": "S:AK/32 H:AK/32 D:AK/32"}, "27 cards of these suits are missing, but the"),
        ({"vacant": "7,7"}, "only 14 vacant places; give North and South all their cards, or al"),
        ({"tricks": None}, "add --tricks"),
        ({"tricks": 7}, "at most 6; give a whole number from 1 to 6"),
        ({"tricks": 0}, "give a whole number from 1 to 6"),
        ({"suits": "S:AKQJT98/- H:-/AKQJT98", "tricks": 14}, "at most 13"),
        ({"attack": "diamonds"}, "diamonds are not among the suits; add them, or choose S or H"),
        ({"attack": "yes"}, "name the suits that they may lead, as in S"),
        ({"west": "K"}, "give the suit, a colon and then the value, as in H:K"),
        ({"west": {"Z": "K"}}, "give the suit"),
        ({"west": "C:K"}, "clubs are not among the suits"),
        ({"west": "H:A"}, "in hearts, the ace is given to North and West"),
        ({"east": "H:void"}, "use --east-length H:0"),
        ({"ruffs": "H:0,1|H:0,2"}, "ruffs is given twice for hearts"),
        ({"played": "S:3 6 A 7"}, "then the seat that led and the cards, as in H:W:5"),
        ({"played": "S:W:6|H:W:5"}, "under way in spades and hearts, but only one can be"),
        ({"played": "S:W:6", "lead": "N"}, "nobody is on lead; drop --lead"),
        ({"played": "S:S:3 6 A 7|H:S:2 4 Q K", "entries": "1,1"}, "last trick; add --lead"),
        ({"distrust": True}, "add --played"),
        ({"lead": "dummy"}, "write N, S, W or E"),
        ({"defence": "honest"}, "always played against best defence; drop --defence"),
        ({"goal": "average"}, "for a number of tricks, not for a score or an average; drop --goal"),
        ({"contract": "3NT"}, "not for a score; drop --contract"),
        ({"line": "ace"}, "in one suit only; drop --line"),
    ],
)
def test_bad_input_is_told_its_cause_and_fix(fields, message):
    with pytest.raises(InputError) as caught:
        read(**fields)
    assert message in named(describe(caught.value), as_flag)


def test_an_option_of_one_suit_that_changes_nothing_is_let_be():
    assert read(defence="Best", goal="tricks", vulnerable=False, line=()) == read()
