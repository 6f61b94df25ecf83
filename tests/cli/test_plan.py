"""`plan` in the terminal, in tables, from deal files and in Python."""

import json
import pickle
import random
from fractions import Fraction

import pytest

import tutor
from tutor.cli import run

# Nine top tricks, whatever is led.
COLD = ["432.432.5432.432", "AKQ.AKQ.AKQ.T987"]
# Twelve top tricks; the thirteenth needs the club finesse.
GRAND = ["432.432.5432.AQ2", "AKQJ.AKQJ.AKQ.43"]
ENDING = (
    "S5 S2 S6 SA  SK S7 S3 S8  SQ S9 S4 ST  HA H5 H2 H6  HK H7 H3 H8  HQ H9 H4 HT"
    "  DA D6 D2 D7  DK D8 D3 D9  DQ DT D4 DJ  SJ C5 D5 C6"
)
LEFT, RIGHT = "T98.JT9.JT9.KQJ6", "J765.8765.876.A5"
BOARDS = f"""[Board "1"]
[Deal "W:{COLD[1]} {LEFT} {COLD[0]} {RIGHT}"]
[Declarer "W"]
[Contract "3NTX"]
[Play "N"]
ST S2 S5 SA

[Board "2"]
[Deal "S:{COLD[1]} {LEFT} {COLD[0]} {RIGHT}"]
[Declarer "S"]
[Contract "3NT"]

[Board "3"]
[Deal "S:{COLD[1]} {LEFT} {COLD[0]} {RIGHT}"]
[Declarer "S"]
[Contract "2C"]
[Play "W"]
ST
"""


@pytest.fixture
def plan(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "night.pbn").write_text(BOARDS)

    def plan(*words):
        status = run(["plan", *words])
        out, err = capsys.readouterr()
        return status, [*map(json.loads, out.splitlines())] if "--json" in words else out, err

    return plan


def test_the_diagram_and_what_was_understood_come_before_the_plan(plan):
    known = "--west-length", "H:1", "--east-points", "5+", "--played", "2 5"
    status, out, err = plan(*COLD, "--contract", "3N", "--lead", "10♠", *known)
    assert status == 0
    assert out.splitlines()[:7] == [
        "North  ♠ 4 3 2  ♥ 4 3 2  ♦ 5 4 3 2  ♣ 4 3 2",
        "South  ♠ A K Q  ♥ A K Q  ♦ A K Q    ♣ 10 9 8 7",
        "",
        "3NT by South. West leads ♠10. West was dealt 1 heart. East was dealt 5 or more points.",
        "",
        "Trick 1  West  ♠10  ♠2  ♠5",
        "",
    ]
    assert out.count("nine top tricks") == err.count("nine top tricks") == 1


def test_the_json_has_the_chance_and_the_card_to_play(plan):
    _, (record,), _ = plan(*GRAND, "--contract", "7NT", "--played", ENDING + " HJ C7", "--json")
    assert record["card"] == "C2"  # the ace and queen must stay
    assert 0 < Fraction(record["value"]) < 1 and not record["estimated"]


def test_a_trump_contract_is_declined_with_the_count(plan):
    status, (record,), _ = plan(*COLD, "--contract", "4S", "--lead", "ST", "--json")
    assert (status, record["value"], record["card"]) == (0, None, None)
    assert record["reason"]["kind"] == "declined" and "notrump" in record["reason"]["text"]
    assert record["count"] in record["summary"]


@pytest.mark.parametrize(
    "hands",
    [
        ["-.5432.65432.5432", "AKQ.AKQ.AKQ.T987"],
        ["♠-", "♥5432", "♦65432", "♣5432", "♠AKQ", "♥AKQ", "♦AKQ", "♣10987"],
        ["♥5432 ♦65432 ♣5432 / ♠AKQ ♥AKQ ♦AKQ ♣10987"],
        ["♠- ♥5432 ♦65432 ♣5432   ♠AKQ ♥AKQ ♦AKQ ♣10987"],
        [".5432.65432.5432\nAKQ.AKQ.AKQ.T987"],
        ["S:AKQ.AKQ.AKQ.T987 - .5432.65432.5432 -"],
    ],
)
def test_hands_are_typed_without_quotes_or_pasted_together(plan, hands):
    _, (record,), _ = plan(*hands, "--contract", "4H", "--lead", "ST", "--json")
    assert (record["north"], record["south"]) == (".5432.65432.5432", "AKQ.AKQ.AKQ.T987")


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ([], "no hands were given"),
        ([COLD[0]], "only one hand was given"),
        ([*COLD, "--lead", "ST"], "as in --contract 3NT"),
        ([*COLD, "3NT", "ST"], "the contract and the lead are options"),
        ([*COLD, "--board", "1"], "--board picks from a deal file"),
        (["night.pbn", "--board", "2"], "the opening lead is not known; add it, as in --lead"),
        (["nihgt.pbn"], "nihgt.pbn"),
    ],
)
def test_bad_input_is_one_line(plan, words, said):
    status, out, err = plan(*words)
    assert (status, out, err.count("\n")) == (2, "", 1) and said in err


def test_a_board_is_told_under_its_real_seats(plan):
    status, out, _ = plan("night.pbn", "--board", "1")
    assert status == 0 and out.startswith("Board 1\n\nEast  ♠ 4 3 2")
    assert "3NT by West. North leads ♠10." in out and "Trick 1" not in out


def test_a_file_is_planned_board_by_board(plan):
    status, (first, second, third), _ = plan("night.pbn", "--json", "--jobs", "1")
    assert (status, first["board"], first["value"], first["declarer"]) == (1, 1, "1", "W")
    assert second["error"].startswith("board 2: the opening lead is not known")
    assert (third["contract"], third["value"]) == ("2C", None)


def test_a_table_is_answered_in_order_and_a_bad_row_is_named(plan, tmp_path):
    rows = ["north,south,lead,contract", "{},{},ST,", "{},{},SA,", "{},{},HJ,4H"]
    (tmp_path / "hands.csv").write_text("\n".join(row.format(*COLD) for row in rows))
    status, records, _ = plan("--file", "hands.csv", "--contract", "3NT", "--json", "--jobs", "2")
    assert (status, [each.get("value") for each in records]) == (1, ["1", None, None])
    assert records[1]["error"].startswith("row 3: West cannot lead the ace of spades")


def tricks_taken(found, hands, defend):
    """`hands` are from West, clockwise."""
    played, player, won = [], 0, 0
    while len(played) < 52:
        trick = played[len(played) // 4 * 4 :]
        legal = [c for c in hands[player] if trick and c[0] == trick[0][0]] or hands[player]
        card = found.card(played) if player % 2 else defend(legal) if played else found.lead
        assert card in legal
        hands[player].remove(card)
        played.append(card)
        trick.append(card)
        player += 1
        if len(trick) == 4:
            ranks = ["23456789TJQKA".find(c[1]) if c[0] == trick[0][0] else -1 for c in trick]
            player += ranks.index(max(ranks))
            won += player % 2
        player %= 4
    return won


def test_python_plays_the_plan_to_the_last_card_and_so_does_a_copy():
    found = tutor.plan(*COLD, contract="3NT", lead="ST")
    copy = pickle.loads(pickle.dumps(found))
    assert (found.value, found.estimated, copy) == (1, False, found)
    for each in (found, copy):
        hands = [
            [
                suit + rank
                for suit, held in zip("SHDC", hand.split("."), strict=True)
                for rank in held
            ]
            for hand in (LEFT, COLD[0], RIGHT, COLD[1])
        ]
        assert tricks_taken(each, hands, random.Random(1).choice) >= 9
    with pytest.raises(tutor.InputError, match="East's turn"):
        found.card(["ST", "S2"])


def test_a_declined_plan_says_why_and_has_no_card():
    found = tutor.plan(*COLD, contract="4S", lead="ST")
    assert found.value is None and "notrump" in found.reason.text
    with pytest.raises(tutor.TutorError, match="declined"):
        found.card(["ST"])
