"""The review as a command, and what it says of single suits. No test here has the solver."""

import json
import shlex
import subprocess
import sys
from fractions import Fraction

import pytest

from tutor.cli import run
from tutor.model.played import written
from tutor.reading.deals.sources import deals_in
from tutor.review.records import table_record
from tutor.review.summaries import evening_summary
from tutor.review.turns import turns
from tutor.review.verdicts import review_table

# North, East, South and West.
NINE_SPADES = "AT876.AK2.AK2.32 J.8765.8765.7654 K543.Q43.Q43.AKQ Q92.JT9.JT9.JT98"
JACK_FALLS = "CJ C2 C4 CA SK S2 S6 SJ S3 S9"


def link(deal, contract, play, board=1, south="Ann"):
    hands = "&".join(map("{}={}".format, "nesw", deal.split()))
    query = f"{hands}&b={board}&sn={south}&wn=Bo&a=-{contract}&p={play.replace(' ', '')}"
    return f"https://example.invalid/handviewer.html?{query}\n"


DROP = link(NINE_SPADES, "7NS", f"{JACK_FALLS} SA C5")
FINESSE = link(NINE_SPADES, "7NS", f"{JACK_FALLS} ST C5", board=2, south="Cy Dee")


@pytest.fixture(autouse=True)
def without_the_solver(monkeypatch):
    monkeypatch.setattr("tutor.review.measuring.double_dummy._library", lambda: None)


def reviewed(text):
    return [*map(review_table, deals_in(text).boards)]


def last_card(text):
    return reviewed(text)[0].cards[-1]


@pytest.fixture
def review(tmp_path, capsys):
    def review(text, *options):
        path = tmp_path / "evening.txt"
        path.write_text(text)
        status = run(["review", str(path), "--jobs", "1", *map(str, options)])
        out, err = capsys.readouterr()
        return status, [*map(json.loads, out.splitlines())] if "--json" in options else out, err

    return review


def test_playing_for_the_drop_against_restricted_choice_gives_up_five_seventeenths(review):
    _, (table,), _ = review(DROP, "--json")
    spades = table["suits"][0]
    assert (table["declarer"], table["contract"], table["players"]["S"]) == ("S", "7NT", "Ann")
    assert table["turning_points"] is None
    assert (spades["north"], spades["south"]) == ("AT876", "K543")
    assert spades["choices"][-1] == {  # the finesse wins 11 times in 17, and the drop 6
        "trick": 3,
        "card": "A",
        "before": "S:K 2 6 J; S:3 9",
        "after": "S:K 2 6 J; S:3 9 A",
        "vacant": [13, 13],
        "cost": "5/17",
        "best": ["T"],
        "verdict": "doubtful",
        "note": None,
        "actual_cost": 1,
    }


def test_a_verdict_does_not_depend_on_where_the_unseen_cards_lie():
    offside = "AT876.AK2.AK2.32 QJ.8765.8765.754 K543.Q43.Q43.AKQ 92.JT9.JT9.JT986"
    lucky, unlucky = last_card(link(offside, "7NS", f"{JACK_FALLS} SA")), last_card(DROP)
    assert (lucky.cost, lucky.verdict) == (unlucky.cost, unlucky.verdict)
    assert (lucky.as_the_cards_lay(), unlucky.as_the_cards_lay()) == ((5, 4), (4, 5))


def test_the_position_is_in_the_seats_of_solve_whoever_declares():
    north, east, south, west = NINE_SPADES.split()
    turned = last_card(link(f"{west} {north} {east} {south}", "6NW", f"{JACK_FALLS} SA"))
    assert turned.turn.question.conditions == last_card(DROP).turn.question.conditions


def test_ruffs_discards_and_a_suit_counted_out_are_part_of_the_position():
    deal = "AQ2.KQ54.T98.762 KJ98.JT9.7654.43 543.A8762.AKQJ3.- T76.3.2.AKQJT985"
    play = "CA C2 C3 H2 DA D2 D8 D4 DK S6 D9 D5 S3 S7 SQ SK C4 S4 C8 C6 CK C7 H9 HA H6"
    (board,) = deals_in(link(deal, "4HS", play)).boards
    asked = {
        (turn.number, turn.suit): (written(known.played), known.vacant)
        for turn in turns(board)
        if turn.follows_suit
        for known in [turn.question.conditions]
    }
    assert asked[4, "S"] == ("W~6; S:3 7", (12, 9))  # diamonds are one and four
    assert asked[5, "C"] == ("W:A 2 3 R; E:4 - 8", (12, 9))
    assert asked[7, "H"][0] == "S~2; E~9; S~A"


def test_forced_cards_and_cards_that_cannot_matter_are_not_judged():
    (table,) = reviewed(link(NINE_SPADES, "6NS", "CJ C2 C4 CA CK C8 C3 C5 CQ C9 H2 C6"))
    assert table.cards == ()


def test_a_safety_play_is_no_mistake_and_says_what_it_plays_for():
    deal = "AQT32.K54.A9.762 K.QJT9.7654.KQ43 7654.A32.KQJ.A85 J98.876.T832.JT9"
    card = last_card(link(deal, "3NS", "H8 H4 H9 HA S4 S8 SA"))
    assert card.cost > 0 and card.verdict == "plays-for"
    assert card.note.startswith("It plays for four tricks")


def test_a_lead_is_not_blamed_for_one_from_a_hand_that_cannot_be_reached():
    """Towards the king is worth half a trick, but South has no entry."""
    deal = "K2.AKQ.AKQ2.AKQ2 AQJT.JT98.JT9.JT 43.5432.543.6543 98765.76.876.987"
    card = last_card(link(deal, "5NS", "H7 HA H8 H2 S2"))
    assert card.cost > Fraction(2, 5) and card.verdict == "explained"


def test_a_card_is_not_blamed_if_the_ruffs_that_were_there_make_up_for_it():
    deal = "AQ432.K54.A9.762 KJ9.QJ.7654.KQ43 5.AT9876.KQJ.A85 T876.32.T832.JT9"
    play = "CJ C2 C3 CA S5 S6 SA"
    assert last_card(link(deal, "6HS", play)).verdict != "doubtful"


def test_a_winner_is_not_blamed_for_a_finesse_that_would_risk_the_lead():
    deal = "AQ.K542.A98.7632 J982.QJ.7654.KQ4 543.AT3.KQJT.A85 KT76.9876.32.JT9"
    card = last_card(link(deal, "4NS", "H9 H2 HJ HA S3 S6 SA"))
    assert (card.verdict, round(card.cost, 1)) == ("explained", Fraction(1, 2))


def test_the_summary_gives_the_moment_its_reason_and_a_command_that_shows_it(review, capsys):
    status, out, _ = review(DROP + FINESSE)
    text = " ".join(out.split())
    assert status == 0 and len(out.splitlines()) < 40
    assert "Board 1, 7NT by South (Ann), trick 3, with two won North ♠ A 10 8 7" in text
    assert "the ten averages 0.29 tricks more than the ace." in text and "11 to 6" in text
    assert "mistake" not in text and text.count("Without the double-dummy solver") == 1
    command = next(line for line in out.splitlines() if "suit-tutor solve" in line)
    assert "--entries" in command and run([*shlex.split(command)[1:], "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["goals"][0]["value"] == str(4 + Fraction(11, 17))


def test_tables_of_one_deal_are_one_board_and_a_failure_is_said(review):
    made, down = DROP.replace("&p=", "&c=13&p="), DROP.replace("&p=", "&c=12&p=")
    text = " ".join(review(made + down + FINESSE)[1].split())
    assert text.startswith("3 tables of 1 board: 1 made, 1 failed and 1 with no result.")
    assert "Board 1 7NT by South (Ann), down 1" in text


def test_only_one_players_errors_recur(review):
    again = DROP.replace("b=1", "b=3")
    said = "Recurring for Ann: playing a top card instead of finessing or ducking (boards 1, 3)."
    assert said in " ".join(review(DROP + again)[1].split())
    assert "Recurring" not in review(DROP + again.replace("Ann", "Eve"))[1]


def test_a_board_lists_every_card_that_is_queried(review):
    rows = [" ".join(line.split()) for line in review(DROP + FINESSE, "--board", 1)[1].splitlines()]
    assert "3 North ♠A costly in its suit" in rows


def test_a_player_is_picked_by_any_part_of_the_name_that_is_his_alone(review):
    _, tables, _ = review(DROP + FINESSE, "--player", "DEE", "--json")
    assert [table["board"] for table in tables] == [2]


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("Zed", 'no player is called "Zed"; choose Ann, Bo or Cy Dee'),
        ("bo", "Bo declared none of the boards; choose Ann or Cy Dee"),
    ],
)
def test_a_name_that_picks_no_boards_lists_those_that_do(review, name, said):
    assert review(DROP + FINESSE, "--player", name) == (2, "", f"suit-tutor: {said}\n")


def test_a_revoke_names_its_board_and_trick_and_the_other_boards_go_on(review):
    revoke = link(NINE_SPADES, "6NS", "CJ C2 C4 CA SK H9", board=7)
    status, (bad, good), _ = review(revoke + DROP, "--json")
    assert status == 1 and good["suits"][0]["choices"]
    assert bad["error"].startswith("board 7: trick 2: West plays the 9 of hearts")


def test_a_table_with_no_play_has_no_choices(review):
    unplayed = link(NINE_SPADES, "6NS", "")
    assert not any(suit["choices"] for suit in review(unplayed, "--json")[1][0]["suits"])
    assert "no play to review" in review(unplayed)[1]


def test_a_card_whose_search_is_too_long_is_said_to_be_left_unjudged(monkeypatch):
    monkeypatch.setattr("tutor.review.turns.STEPS", 1)
    deal = "KJ975.K54.A9.762 AT8.QJT9.765.KQ4 3.A32.KQJT8.A853 Q642.876.432.JT9"
    (table,) = reviewed(link(deal, "3NS", "H8 H4 H9 HA S3"))
    assert table_record(table)["suits"][0]["unjudged"] == [2]
    assert "too long: board 1, trick 2 (KJ975/3)" in " ".join(evening_summary([table]).notes)


def test_the_page_replays_each_moment_and_keeps_a_name_as_text(review, tmp_path):
    page = tmp_path / "review.html"
    assert review(DROP.replace("Ann", "<b>Ann"), "--html", page)[0] == 0
    html = page.read_text(encoding="utf-8")
    assert 'id="problem-1"' in html and '<script type="application/json">' in html
    assert "&lt;b&gt;Ann" in html and "<b>Ann" not in html


def test_judging_and_its_words_need_nothing_that_a_browser_lacks():
    program = f"""
import sys
sys.modules.update(dict.fromkeys("click rich sympy multiprocessing endplay ctypes".split()))
from tutor.reading.deals.sources import deals_in
from tutor.review.verdicts import review_table
from tutor.pages.review import review_page
print("the ten averages" in review_page([*map(review_table, deals_in({DROP!r}).boards)]))
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "True\n"


def pbn(deal, contract, play):
    return f'[Deal "N:{deal}"]\n[Declarer "S"]\n[Contract "{contract}"]\n[Play "W"]\n{play}\n*'


THIRTEEN = "AQJ5.AK2.K32.432 6432.765.7654.65 T7.QJ43.AQ.AKQJT K98.T98.JT98.987"


def test_nobody_is_blamed_who_is_sure_of_the_contract_or_takes_the_rest():
    def verdict(contract, claim=""):
        text = link(NINE_SPADES, contract, f"{JACK_FALLS} SA C5").replace("&p=", f"{claim}&p=")
        return last_card(text).verdict

    # After the ace he has two spades and nine other tricks.
    assert [verdict(level + "NS") for level in "567"] == ["explained", "doubtful", "doubtful"]
    assert verdict("7NS", "&c=13") == "explained"


def test_a_review_says_where_a_missing_card_stops_it(review):
    text = pbn(THIRTEEN, "3NT", "DJ D2 D4 DA\n- H2 - HQ\nS8 SA S2 ST")
    assert "not recorded: board 1, trick 2." in review(text)[1]
    assert review(text, "--json")[1][0]["stops_at"] == 2


def test_an_x_in_a_reasons_example_is_never_above_a_card_that_is_spelt(capsys):
    asked = '--played "W:9 3 T A; W:2" --ruffs 0,1 --vacant 10,12 --tricks 3'
    assert run(["solve", "Q73", "A5", *shlex.split(asked)]) == 0
    assert "K-9-x and East J-10-x-x-x" in " ".join(capsys.readouterr().out.split())
