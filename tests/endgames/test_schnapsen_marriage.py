"""A marriage just led, which the points may or may not include. The figures are hand counts."""

import json
from random import Random

import pytest

import tutor
from tutor.cli import run
from tutor.endgames.schnapsen.game import SCHNAPSEN
from tutor.endgames.schnapsen.second_search import second_opinion
from tutor.tools import dealing

# At 41 he takes both clubs for 61, and your ♦10 wins the last trick. At 61 this trick gives him 66.
CLUBS = {"leader": "KC QC JD", "follower": "AH JH TD", "trump": "S", "points": "41,47", "led": "QC"}
TABLE = 'leader,follower,trump,points,led,marriage\nKC QC JD,AH JH TD,S,"41,47",QC,{}\n'


def typed(**changes):
    fields = CLUBS | changes
    hands = fields.pop("leader"), fields.pop("follower")
    return ["schnapsen", *hands, *(f"--{name}={text}" for name, text in fields.items())]


def said(capsys, *words):
    assert run([*map(str, words)]) == 0
    return " ".join(" ".join(capsys.readouterr()).split())


def test_the_json_keeps_its_meaning_and_adds_the_other_reading(capsys):
    answer = json.loads(said(capsys, *typed(), "--json"))
    assert (answer["value"], answer["moves"]) == ("1", {"AH": "1", "JH": "1", "TD": "-1"})
    added = answer["marriage_added"]
    assert (added["points"], added["value"], {*added["moves"].values()}) == ("61,47", "-1", {"-1"})


@pytest.mark.parametrize(
    ("changes", "headline"),
    [
        ({}, "You lose 1 game point with his 20 added, and you win 1 game point if he did not"),
        (
            {"points": "41,40"},  # the pack does not add up, so it tells nothing
            "You win 1 game point if the 20 is already counted, and you lose 1 game point if",
        ),
        ({"points": "61,47"}, "You lose 1 game point, whether or not the 20 is added"),
        ({"marriage": "add"}, "You lose 1 game point with best play"),
        ({"marriage": "Counted"}, "You win 1 game point with best play"),
        ({"marriage": "add", "points": "46,32"}, "You lose 2 game points You"),
    ],
)
def test_the_terminal_gives_both_results_until_it_is_told_which(changes, headline, capsys):
    assert said(capsys, *typed(**changes)).startswith(headline)


@pytest.mark.parametrize(
    ("changes", "room"),
    [
        ({"points": "23,40"}, False),  # 20 and the smallest trick are 24
        ({"points": "24,40"}, True),
        ({"points": "43,40", "trump": "C"}, False),
        ({"points": "41,47"}, False),  # with the 32 in the hands, that is just the pack
        ({"points": "61,47"}, True),
        ({"points": "61,47", "trump": "C"}, False),  # room for a 20, but not for this 40
        ({"points": "41,47", "closed_by": "leader", "points_at_close": 30}, True),
        ({"points": "0,47"}, False),
        ({"points": "0,47", "pending": "20,0"}, True),
    ],
)
def test_it_knows_when_the_points_cannot_include_the_marriage(changes, room):
    assert SCHNAPSEN.read(CLUBS | changes).may_include_marriage == room


def test_forty_in_trumps_ends_the_game_at_once():
    added = tutor.schnapsen(**CLUBS | {"trump": "C", "points": "26,30"}).marriage_added
    assert (added.value, dict(added.moves)) == (-2, {})
    assert "He reaches 66 to your 30" in added.summary


def test_a_marriage_that_reaches_66_defeats_your_closing():
    closed = {"points": "50,47", "closed_by": "follower", "points_at_close": 0}
    assert tutor.schnapsen(**CLUBS | closed, marriage="add").value == -3


def test_a_leader_with_no_trick_has_it_pending_until_he_wins_one():
    # His clubs take 20 in cards. With 40 waiting he is short of 66, and with 60 he is not.
    fields = CLUBS | {"points": "0,47", "pending": "40,0"}
    result = tutor.schnapsen(**fields)
    assert (result.value, result.marriage_added.value) == (1, -1)
    added = SCHNAPSEN.fields(SCHNAPSEN.read(fields | {"marriage": "add"}))
    assert (added["points"], added["pending"]) == ("0,47", "60,0")


@pytest.mark.parametrize(
    "changes",
    [{"led": "JD"}, {"leader": "AC QC JD"}, {"points": "5,47"}, {"marriage": "counted"}],
)
def test_there_is_one_result_with_no_marriage_no_difference_or_no_doubt(changes, capsys):
    assert tutor.schnapsen(**CLUBS | changes).marriage_added is None
    assert "marriage_added" not in json.loads(said(capsys, *typed(**changes), "--json"))


def test_any_other_reply_is_refused():
    with pytest.raises(tutor.InputError, match="write counted if the points include"):
        tutor.schnapsen(**CLUBS, marriage="yes")


def test_at_the_fifth_trick_the_marriage_is_added_as_if_by_hand():
    fields = {"leader": "KH QH", "follower": "KS TH QC JC AD", "trump": "S", "led": "QH"}
    fields |= {"face_up": "JS", "unseen": "AH TC QD JD"}
    by_hand = tutor.schnapsen(**fields, points="60,15", marriage="counted")
    assert tutor.schnapsen(**fields, points="40,15").marriage_added.moves == by_hand.moves


def test_the_added_result_is_what_the_second_search_gives_the_leader_for_that_lead():
    random, tried = Random(4), 0
    while tried < 40:
        before = dealing.exhausted(random)
        for card in filter(before.marriage, before.legal):
            result = tutor.schnapsen(**SCHNAPSEN.fields(before), led=card.code)
            assert (result.marriage_added or result).value == -second_opinion(before)[card]
            tried += 1


def test_each_row_of_a_table_has_both_results_or_the_one_that_it_names(tmp_path, capsys):
    (table := tmp_path / "t.csv").write_text(TABLE.format("") + TABLE.format("add").split("\n")[1])
    assert run(["schnapsen", "--file", str(table), "--json", "--jobs", "1"]) == 0
    open_row, told = map(json.loads, capsys.readouterr().out.splitlines())
    assert (open_row["value"], open_row["marriage_added"]["value"]) == ("1", "-1")
    assert (told["value"], told["points"]) == ("-1", "61,47") and "marriage_added" not in told


@pytest.mark.parametrize(("reply", "value"), [("", "1"), ("counted", "1"), ("add", "-1")])
def test_a_library_keeps_the_reply_and_its_handout_says_how_it_is_read(
    reply, value, tmp_path, capsys
):
    (table := tmp_path / "t.csv").write_text(TABLE.format(reply))
    library, both = tmp_path / "t.toml", "You lose 1 game point with his 20 added"
    assert (both in said(capsys, "library", table, "--game=schnapsen", "--jobs=1")) == (not reply)
    assert f'value = "{value}"' in library.read_text(encoding="utf-8")
    said(capsys, "check", library, "--jobs=1")
    said(capsys, "lessons", "--file", library, "--out", tmp_path, "--jobs=1")
    page = (tmp_path / "handout-t.html").read_text(encoding="utf-8")
    assert (both in page) == ("as they stand" in page) == (not reply)
    assert "marriage=" not in page  # a student's progress is kept under the cards and points


def test_a_library_refuses_an_ending_that_the_marriage_has_ended(tmp_path, capsys):
    (table := tmp_path / "t.csv").write_text(TABLE.format("add").replace("41,", "46,"))
    assert run(["library", str(table), "--game=schnapsen", "--jobs=1"]) == 2
    assert "row 2: the marriage ends the game" in capsys.readouterr().err
