"""`deal` plans a notrump board, and gives the suits of the others the entries that they have."""

import json

import pytest

from tactics.cards import cards
from tutor.cli import run
from tutor.review.side_entries import crossings, table_conditions

LONG, STRONG = "432.32.AK7432.32", "AK65.AK4.85.AK54"
SOLID = "432.32.AKQJT9.32", "AK65.AK4.85.AK54"


def board(contract, lead="", hands=(LONG, STRONG), number=1):
    play = f'[Play "W"]\n{lead}\n' * bool(lead)
    tags = f'[Board "{number}"]\n[Deal "N:{hands[0]} - {hands[1]} -"]\n'
    return f'{tags}[Declarer "S"]\n[Contract "{contract}"]\n{play}\n'


@pytest.fixture
def deal(tmp_path, capsys):
    def deal(text, *options):
        (tmp_path / "night.pbn").write_text(text)
        assert run(["deal", str(tmp_path / "night.pbn"), "--jobs", "1", *options]) == 0
        out = capsys.readouterr().out
        return json.loads(out) if "--json" in options else " ".join(out.split())

    return deal


@pytest.mark.parametrize(
    ("held", "partner", "count"),
    [
        ("A2", "43", 1),
        ("A", "", 0),  # partner has none to lead
        ("AKQ", "2", 1),
        ("K2", "43", 0),
        ("AQ2", "543", 1),
        ("KQ2", "543", 1),
        ("K2", "AQ3", 1),
        ("J", "AKQ", 0),
        ("J2", "AKQ", 0),  # partner has no lower card
        ("QJT", "432", 1),
        ("QJT", "32", 0),  # he runs out first
        ("K32", "Q54", 1),
        ("J32", "AK4", 0),
        ("5432", "AKQ6", 0),
        ("7432", "AKQ6", 1),  # when they break 3-2
    ],
)
def test_the_ways_into_a_hand_in_one_suit(held, partner, count):
    assert crossings(cards(held), cards(partner)) == count


@pytest.mark.parametrize(("trumps", "entries"), [(None, (0, None)), (0, (3, None)), (3, (1, None))])
def test_a_ruff_in_the_short_hand_is_an_entry(trumps, entries):
    hands = tuple(tuple(map(cards, hand.split("."))) for hand in (LONG, STRONG))
    known = table_conditions(hands, 2, trumps)
    assert (known.entries, known.lead) == (entries, 1)


def test_a_long_suit_with_no_side_entry_is_ducked(deal):
    assert "♦ AK7432 / 85 4.03 North has no outside entry. Lead low from South and duck" in deal(
        board("3NT")
    )
    told = deal(board("3NT"), "--suit", "D")
    assert "Each suit is treated alone" in told and "and duck" in told


def test_the_json_has_the_books_goals_and_those_with_the_real_entries(deal):
    (suit,) = deal(board("3NT"), "--suit", "D", "--json")["suits"]
    assert (suit["choice"], suit["with_entries"]["entries"]) == (False, [0, None])
    five = next(goal for goal in suit["with_entries"]["goals"] if goal.get("tricks") == 5)
    assert five["value"] == "78/115"  # a 3-2 break


def test_a_notrump_board_without_a_lead_says_how_to_give_it(deal):
    assert "suit-tutor plan FILE --board 7 --lead CARD" in deal(board("3NT", number=7))
    assert "--lead" not in deal(board("4S"))


@pytest.mark.parametrize("options", [(), ("--board", "1")])
def test_a_notrump_board_gets_its_plan_in_place_of_its_suits(deal, options):
    told = deal(board("3NT", "HQ", SOLID), *options)
    assert "twelve top tricks" in told and "from the top" not in told
    assert "top tricks" not in deal(board("3NT", "HQ", SOLID), "--no-plan", *options)


def test_a_plan_is_told_again_only_after_another_lead(deal):
    told = deal("".join(board("3NT", lead, SOLID) for lead in ("HQ", "HQ", "SQ")))
    assert (told.count("twelve top tricks"), told.count("plan is as at the earlier")) == (2, 1)


def test_the_json_has_the_plan_of_a_notrump_board_only(deal):
    assert deal(board("3NT", "HQ", SOLID), "--json")["plan"]["value"] == "1"
    assert deal(board("5D", "HQ", SOLID), "--json")["plan"] is None


def test_a_board_with_no_plan_gets_its_suits(deal):
    told = deal(board("7NT", "HQ"))
    assert "7NT: no plan" in told and "♦ AK7432 / 85" in told
