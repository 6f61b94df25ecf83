"""Several suits in Ask, Play and Practise, on a small phone."""

import json

from tests.app.test_asking_in_browser import fields, go_to, is_on_the_screen, tap, unfold
from tests.app.test_playing_in_browser import OVERFLOW, PROGRESS, TABLE, play, shows, stored

HOLD_UP = "suits=S:32/A54+H:KQJT/432&tricks=4&lose=4&attack=S&lead=W"


def press(page, name):
    page.get_by_role("button", name=name).click()


def test_a_second_suit_is_added_answered_and_removed_with_nothing_lost(at):
    page = at("ask?north=AKQ2&south=543&lose=0&west_length=0-6")
    press(page, "Add a suit")
    shows(page, "their cards in hearts", ".reply")
    tap(page, "AQ")
    tap(page, "32", "south")
    page.get_by_label("Play for").first.select_option("5")
    shows(page, "67.76%", ".reply")
    whole = {"suits": "S:AKQ2/543 H:AQ/32", "tricks": "5", "lose": "0", "west_length": "S:0-6"}
    assert fields(page) == whole
    page.reload()
    shows(page, "67.76%", ".reply")
    assert is_on_the_screen(page, ".reply .outline li")
    assert page.evaluate(OVERFLOW) == 0
    press(page, "hearts: AQ opposite 32")
    press(page, "Remove this suit")
    del whole["suits"]
    assert fields(page) == whole | {"north": "AKQ2", "south": "543", "west_length": "0-6"}
    page.go_back()
    shows(page, "67.76%", ".reply")


def test_one_suit_with_no_exit_is_combined_and_a_choice_for_one_suit_is_not_ignored(at):
    page = at("ask?north=432&south=AQT&tricks=2&defence=honest")
    unfold(page, "Conditions", "Entries")
    page.locator('[data-field="no_exit"]:visible input').check()
    shows(page, "always played against best defence", ".fault")
    page.locator("#ask-defence").select_option("")
    shows(page, "100%", ".reply")
    assert fields(page) == {"suits": "S:432/AQT", "tricks": "2", "no_exit": "yes"}


def test_a_link_in_any_spelling_fills_the_form_and_a_suit_takes_its_attack_along(at):
    page = at("ask?" + HOLD_UP.replace("S:", "♠").replace("attack=S", "attack=spades"))
    shows(page, "71.42%", ".reply")
    page.locator(".suit-name:visible").select_option("H")
    assert (fields(page)["suits"], fields(page)["attack"]) == ("H:32/A54 S:KQJT/432", "H")


def test_the_defenders_attack_and_winning_at_once_is_priced_and_undone(at):
    page = at(f"ask?{HOLD_UP}")
    shows(page, "71.42%", ".reply")
    go_to(page, "Play")
    shows(page, "West leads the king of spades")
    shows(page, "only in a single suit", ".whose")
    play(page, "North: 2 of spades", "South: ace of spades")
    shows(page, "Not the ace of spades")
    assert page.evaluate(OVERFLOW) == 0
    press(page, "Undo")
    play(page, "South: 4 of spades")
    shows(page, "Lost 1, with 3 to spare", ".felt")
    assert fields(page)["cards"] == "NS2,SS4"


def test_practise_sets_several_suits_and_a_miss_comes_back(at, served):
    page = at("practise?theme=several+suits")
    page.locator(f"{TABLE} .in-suits").wait_for()
    press(page, "Hint")
    shows(page, "It counts as a miss", ".whose")
    (record,) = (json.loads(each) for key, each in stored(page).items() if ".app." in key)
    assert record["question"]["suits"] == fields(page)["suits"]
    press(page, "Show the answer")
    shows(page, "Open in Ask", ".solution")
    page.goto(served.address + PROGRESS)
    shows(page, "opposite", ".bookings")
    shows(page, record["reason"], ".strengths")
