from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tactics.cards import NORTH, SOUTH, Holding
from tutor.model.errors import InputError
from tutor.model.question import Conditions, Contract, Goal, Question
from tutor.reading.questions import QUESTION_FIELDS, question_fields, read_question

HANDS = {"north": "AQ32", "south": "654"}  # six cards are missing: K J T 9 8 7
IMPS = {"goal": "imps", "contract": "3NT", "needs": 3}


def ask(**fields):
    return read_question(HANDS | fields)


@pytest.mark.parametrize("blank", [None, "", "  "])
def test_blank_fields_ask_the_books_question(blank):
    fields = dict.fromkeys(QUESTION_FIELDS, blank) | HANDS
    assert read_question(fields) == Question(Holding.of("AQ32", "654"))


@pytest.mark.parametrize(
    ("name", "spellings", "meaning"),
    [
        (
            "vacant",
            ["7,10", "7, 10", "7 10", "7-10", "7/10", "7;10", (7, 10), [7.0, "10"]],
            (7, 10),
        ),
        ("entries", ["-,1", "'-,1", "— 1", "unlimited,1", (None, 1), ["-", 1]], (None, 1)),
        ("entries", ["2,0", "2 0", (2, 0)], (2, 0)),
        ("entries", ["-", "-,-", (None, None)], (None, None)),
        ("lead", ["N", "n", "North"], NORTH),
        ("lead", ["S", " south "], SOUTH),
        ("west", ["KJ", "j k", "♠KJ"], (13, 11)),
        ("east", [7, "7.0", "7"], (7,)),
        ("west_length", ["1-3", "1–3", "1 to 3", "1..3", "'1-3", (1, 3)], (1, 3)),
        ("west_length", ["2", 2, "2.0"], (2, 2)),
        ("west_length", [0, "0"], (0, 0)),
        ("east_length", ["2+", "2-", (2, None)], (2, 13)),
        ("defence", ["honest", "Honest"], "honest"),
    ],
)
def test_what_is_known_may_be_typed_saved_or_passed(name, spellings, meaning):
    for spelling in spellings:
        assert ask(**{name: spelling}).conditions == Conditions(**{name: meaning}), spelling


@pytest.mark.parametrize("two", [2, "2", "2.0", "2,00", 2.0, " 2 "])
def test_a_target_is_a_whole_number_in_any_dress(two):
    assert ask(tricks=two).goal == Goal("tricks", 2)


@pytest.mark.parametrize(
    ("typed", "level", "strain", "doubled"),
    [
        ("3NT", 3, "NT", ""),
        ("3n", 3, "NT", ""),
        ("4♠X", 4, "S", "X"),
        ("6dxx", 6, "D", "XX"),
        ("2 hearts doubled", 2, "H", "X"),
    ],
)
def test_a_contract_is_read_as_scored(typed, level, strain, doubled):
    goal = ask(goal="IMPs", contract=typed, needs="3", vulnerable="TRUE").goal
    assert goal == Goal("imps", contract=Contract(level, strain, 3, doubled, vulnerable=True))


def test_a_column_of_noes_for_vulnerable_does_not_ask_for_imps():
    assert ask(vulnerable="FALSCH", goal="average").goal == Goal("average")


def test_located_cards_use_national_letters_and_are_passed_over_by_xs():
    question = read_question({"north": "ADx", "south": "x", "west": "R2", "letters": "FR"})
    assert question == Question(Holding.of("AQ4", "3"), Conditions(west=(13, 2)))


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"tricks": 0}, "from 1 to 4"),
        ({"tricks": "5"}, "the longer hand has only four cards"),
        ({"tricks": "2.5"}, "whole number"),
        ({"tricks": True}, "whole number"),
        ({"tricks": "9" * 5000}, "whole number"),
        ({"tricks": 2, "goal": "average"}, "two goals"),
        ({"goal": "tricks"}, "add tricks"),
        ({"goal": "rubber"}, "choose average, matchpoints or imps"),
        ({"letters": "it"}, "choose en, fr"),
        ({"defence": "poor"}, "best, honest or beginner"),
        ({"lead": "W"}, "N or S"),
        ({"vacant": "7"}, "West's places and East's"),
        ({"vacant": "7.1"}, "West's places and East's"),
        ({"vacant": "14,13"}, "from 0 to 13"),
        ({"entries": "-1,2"}, "- for unlimited"),
        ({"entries": "1,2,3"}, "North's and South's"),
        ({"west_length": "3-1"}, "as in 1-3"),
        ({"west_length": "3-Jan"}, "made this a date"),
        ({"west_length": "2025-01-03"}, "made this a date"),
        ({"west": "Kx"}, "no particular card"),
        ({"west": "void"}, 'west_length="0"'),
        ({"west": "A"}, "the ace is given to North and West"),
        ({"west": "K", "east": "KJ"}, "the king is given to West and East"),
        ({"vacant": "2,3"}, "two vacant places and East has three vacant places, but six cards"),
        ({"west": "KJ", "vacant": "1,9"}, "king and the jack, but West has one vacant place"),
        ({"east": "K", "east_length": 0}, "East holds the king, but East is void"),
        ({"west_length": "4+", "east_length": "3+"}, "at least three cards, but only six cards"),
        ({"west_length": "0-2", "east_length": "0-3"}, "at most three cards, but six cards"),
        ({"west_length": "6", "east": "7"}, "at least six cards and East holds the 7"),
        ({"goal": "imps"}, 'example, contract="3NT" and needs='),
        ({"goal": "imps", "contract": "3NT"}, "example, needs="),
        ({"contract": "3NT"}, "only IMPs depend on contract"),
        ({"vulnerable": True, "goal": "matchpoints"}, "only IMPs depend on vulnerable"),
        (IMPS | {"contract": "8NT"}, "level from 1 to 7"),
        (IMPS | {"needs": 5}, "only four cards"),
        (IMPS | {"vulnerable": "perhaps"}, "yes or no"),
        (IMPS | {"north": "AKQJT987", "contract": "1C", "needs": 8}, "only seven tricks in all"),
    ],
)
def test_a_bad_or_contradictory_field_is_refused_with_its_cause(fields, cause):
    with pytest.raises(InputError, match=cause):
        ask(**fields)


def test_canonical_fields_leave_out_the_defaults():
    question = ask(
        south="xxx", tricks="2.0", vacant="13 13", entries="— 1", west="10", lead="north"
    )
    expected = HANDS | {"tricks": 2, "west": "T", "entries": "-,1", "lead": "N"}
    assert question_fields(question) == expected


lengths = st.just((0, 13)) | st.lists(st.integers(0, 7), min_size=2, max_size=2).map(sorted)
located = st.lists(st.sampled_from("KJT987"), max_size=2, unique=True).map("".join)
facts = st.fixed_dictionaries(
    {
        "vacant": st.tuples(*[st.sampled_from([0, 1, 2, 3, 4, 13])] * 2),
        "west": located,
        "east": located,
        "west_length": lengths,
        "east_length": lengths,
        "entries": st.tuples(*[st.none() | st.integers(0, 3)] * 2),
    }
)


def fits(west, known):
    east = set("KJT987") - west
    return all(
        set(known[seat]) <= held
        and known[f"{seat}_length"][0] <= len(held) <= min(known[f"{seat}_length"][1], room)
        for seat, held, room in zip(("west", "east"), (west, east), known["vacant"], strict=True)
    )


@settings(derandomize=True, max_examples=400, deadline=None)
@given(facts, st.sampled_from([{}, {"tricks": 2}, {"goal": "mp"}, IMPS | {"vulnerable": True}]))
def test_facts_are_accepted_just_when_some_layout_fits_and_then_read_back(known, goal):
    layouts = (set(west) for size in range(7) for west in combinations("KJT987", size))
    if any(fits(west, known) for west in layouts):
        question = ask(**known, **goal)
        assert read_question(question_fields(question)) == question
    else:
        with pytest.raises(InputError):
            ask(**known, **goal)
