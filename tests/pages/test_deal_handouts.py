"""Handouts from a file of deals in which a board is played at many tables."""

import re

from tests.pages.test_lessons_command import words
from tutor.pages.handouts import MOST_BOARDS
from tutor.reading.deals.sources import deals_in
from tutor.review.tables import each_board_once

# Only East-West's hearts offer a choice.
DEAL = "N:J65.K32.8432.432 AQ2.QJT9.AKQ.AKQ T987.654.765.765 K43.A87.JT9.JT98"
ANOTHER = "N:J65.654.8432.432 AQ2.QJT9.AKQ.AKQ T987.K32.765.765 K43.A87.JT9.JT98"


def table(declarer, deal=DEAL):
    contract = "3NT" if declarer else "Pass"
    return f'[Board "7"]\n[Deal "{deal}"]\n[Declarer "{declarer}"]\n[Contract "{contract}"]\n\n'


def declarers(*tables):
    return [each.declarer for each in each_board_once(deals_in("".join(tables)).boards)]


def handout(lessons, tmp_path, *tables):
    (tmp_path / "club.pbn").write_text("".join(tables))
    status, said, pages = lessons("--file", tmp_path / "club.pbn")
    assert status == 0
    return said, pages["handout-club.html"]


def test_a_board_is_counted_and_set_once_however_many_tables_played_it(lessons, tmp_path):
    _, page = handout(lessons, tmp_path, *map(table, "EWW" * MOST_BOARDS))
    assert page.count('class="problem"') == 1
    assert f"West is declarer, as recorded at {2 * MOST_BOARDS} of {3 * MOST_BOARDS}" in words(page)


def test_two_deals_with_one_number_are_two_boards():
    assert [each.seat for each in declarers(table("W"), table("E", ANOTHER))] == ["W", "E"]


def test_a_table_that_passed_the_board_out_does_not_wipe_the_declarer():
    for seats in (["", "W"], ["W", ""], ["", "W", ""]):
        (declarer,) = declarers(*map(table, seats))
        assert (declarer.seat, declarer.chosen_by) == ("W", "file")
    assert "passed out" in declarers(table(""))[0].reason


def test_only_the_real_layout_is_said_to_have_been_held(lessons, tmp_path, drills_in):
    _, page = handout(lessons, tmp_path, table("W"))
    assert re.findall(r" held [^.]+", words(page)) == [" held K 3 2 and South 6 5 4"]
    (drill,) = drills_in(page)
    layouts = [text for text in drill["texts"] if "North" in text and "South" in text]
    assert layouts and all("an example" in text and "held" not in text for text in layouts)
    assert "The answer gives the real ones" in page


def test_a_printed_answer_names_its_board_and_seat(lessons, tmp_path, visit):
    handout(lessons, tmp_path, table("W"), table("E", ANOTHER).replace('"7"', '"8"'))
    page = visit(tmp_path / "out" / "handout-club.html")
    page.emulate_media(media="print")
    assert page.locator("details.answer > summary").all_inner_texts() == [
        "1. Board 7, hearts: Q J 10 9 opposite A 8 7, with West as declarer",
        "2. Board 8, hearts: A 8 7 opposite Q J 10 9, with East as declarer",
    ]


def test_the_teacher_is_told_of_diagrams_that_were_passed_over(lessons, tmp_path):
    said, _ = handout(lessons, tmp_path, table("W"), table("", "N:AKQ... - - -"))
    assert "passed over 1 diagram" in said


def test_each_board_that_is_not_set_is_named_with_the_reason(lessons, tmp_path):
    solid = "N:AKQJT98765432... .AKQJT98765432.. ..AKQJT98765432. ...AKQJT98765432"
    others = {"8": table("S", solid), "9": table("W"), "10": table("", "N:A.K.. Q.J.. 2.3.. 4.5..")}
    renumbered = (text.replace('"7"', f'"{number}"') for number, text in others.items())
    said, page = handout(lessons, tmp_path, table("W"), *renumbered)
    assert page.count('class="problem"') == 1
    assert "board 8: in each suit South does best to play from the top" in said
    assert "board 9: it has the cards of board 7" in said
    assert "board 10: it is an ending" in said


def led(number, deal, contract, lead, seats="SW"):
    tags = table(seats[0], deal).replace('"7"', f'"{number}"').replace("3NT", contract).rstrip()
    return f'{tags}\n[Play "{seats[1]}"]\n{lead} - - -\n*\n\n'


# West has five hearts and East the ace of diamonds, so a hold-up makes 3NT.
HOLD_UP = "N:K54.62.QJT93.K74 T96.983.A7654.T2 AQ2.A54.K82.A853 J873.KQJT7..QJ96"
HOPELESS = "N:654.62.QJT93.K74 KT9.983.A7654.T2 AQ2.A54.K82.A853 J873.KQJT7..QJ96"


def test_a_notrump_board_is_set_whole_with_its_plan_in_the_key_alone(lessons, tmp_path):
    boards = led(1, HOLD_UP, "3NT", "HK"), led(2, HOPELESS, "7NT", "HK"), table("W")
    (tmp_path / "club.pbn").write_text("".join(boards))
    status, said, pages = lessons("--file", tmp_path / "club.pbn", "--only", "answers")
    key = words(pages["handout-club-answers.html"])
    assert status == 0 and "left out board 2: no plan was found" in said
    assert "board 7 has no lead recorded" in said and "Board 7, hearts" in key
    assert "3NT by South. West leads ♥K." in key and "old up" in key
    assert "On that layout the plan makes against any defence" in key
    _, _, pages = lessons("--file", tmp_path / "club.pbn", "--only", "questions")
    sheet = words(pages["handout-club-questions.html"])
    assert "Plan the play" in sheet and "old up" not in sheet and "held" not in sheet


def test_no_plan_sets_the_suits_of_a_notrump_board(lessons, tmp_path):
    (tmp_path / "club.pbn").write_text(led(1, DEAL, "3NT", "C4", "WN"))
    _, said, pages = lessons("--file", tmp_path / "club.pbn", "--no-plan")
    assert "Board 1, hearts" in words(pages["handout-club.html"]) and "lead" not in said
    assert lessons("AQ", "32", "--no-plan")[0] == 2
