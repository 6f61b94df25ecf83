import json

import pytest

from tutor.cli import run

HANDS = {
    "N": "AQ2.K54.T98.7632",
    "E": "KJ9.QJT.7654.KQ4",
    "S": "543.A32.AKQJ.A85",
    "W": "T876.9876.32.JT9",
}
DEAL = f'[Deal "N:{" ".join(HANDS.values())}"]\n'
EVENING = f"""[Board "1"]
[Vulnerable "EW"]
{DEAL}[Declarer "N"]
[Contract "3NT"]

[Board "2"]
{DEAL.replace("AQ2", "AQ")}
[Board "3"]
{DEAL}"""


@pytest.fixture
def deal(tmp_path, capsys):
    def deal(*options):
        path = tmp_path / "evening.pbn"
        path.write_text(EVENING)
        status = run(["deal", str(path), *options])
        out, err = capsys.readouterr()
        return status, [*map(json.loads, out.splitlines())] if "--json" in options else out, err

    return deal


def test_a_listing_gives_an_object_for_each_board_and_fails_for_a_damaged_one(deal):
    status, boards, _ = deal("--list", "--json")
    assert status == 1
    assert [(each["board"], each["label"], each.get("contract")) for each in boards] == [
        (1, "1", "3NT"),
        (2, "2", None),
        (3, "3", None),
    ]
    assert boards[0]["hands"] == boards[2]["hands"] == HANDS
    assert boards[1]["error"] == "board 2: North's hand should have 13 cards, not 12"


@pytest.mark.parametrize(("wanted", "numbers"), [("2-9", [2, 3]), ("3, 1", [1, 3]), ("03", [3])])
def test_boards_are_chosen_by_number_list_or_range(deal, wanted, numbers):
    assert [each["board"] for each in deal("--list", "--json", "--board", wanted)[1]] == numbers


def test_several_files_are_read_in_turn_and_a_label_comes_before_a_range(deal, tmp_path):
    other = tmp_path / "lesson.pbn"
    other.write_text(f'[Board "1-3"]\n[North "Ann"]\n[Contract "Pass"]\n{DEAL}\n[Deal ""]')
    assert len(deal(str(other), "--list", "--json")[1]) == 4
    status, (board,), err = deal(str(other), "--list", "--json", "--board", "1-3")
    assert (board["label"], board["contract"], board["players"]) == ("1-3", "Pass", {"N": "Ann"})
    assert status == 0 and "passed over 1 diagram" in err


def test_one_board_is_listed_with_its_contract(deal):
    status, out, err = deal("--list", "--board", "1")
    assert (status, err) == (0, "")
    assert out.splitlines()[:3] == [
        "Board 1: 3NT by North, East-West vulnerable",
        "",
        "North  ♠ A Q 2     ♥ K 5 4    ♦ 10 9 8   ♣ 7 6 3 2",
    ]


def test_a_board_that_is_not_there_is_bad_input(deal):
    assert deal("--board", "9") == (2, "", "suit-tutor: there is no board 9; choose 1, 2 or 3\n")


@pytest.mark.parametrize(
    ("options", "said"),
    [
        (["--board", "1"], "North is declarer, as recorded."),
        (["--board", "1", "--declarer", "s"], "South is declarer, as you asked."),
        (["--board", "3"], "South is declarer, since none is recorded"),
    ],
)
def test_the_output_says_who_declares_and_why(deal, options, said):
    assert said in deal(*options)[1]
