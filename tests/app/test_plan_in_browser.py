"""The Plan screen, on a small phone."""

from tests.app.test_asking_in_browser import fields, is_on_the_screen
from tests.app.test_plan import HOLD_UP
from tests.app.test_playing_in_browser import OVERFLOW, play, shows


def test_a_pasted_hand_is_planned_played_and_shared(at):
    page = at("ask")
    page.get_by_role("link", name="Plan a hand").click()
    page.locator("#plan-north").fill("♠K54 ♥62 ♦QJ1093 ♣K74 ♠AQ2 ♥A54 ♦K82 ♣A853")
    shows(page, "Now give the contract", ".planning .panel")
    page.locator("#plan-contract").fill("3NT")
    page.locator("#plan-lead").fill("HK")
    shows(page, "against any defence", ".planning .panel")
    assert fields(page) == HOLD_UP
    page.get_by_role("button", name="Play it").click()
    shows(page, "West leads the king of hearts")
    assert is_on_the_screen(page, ".planning .seat.south") and page.evaluate(OVERFLOW) == 0
    play(page, "North: 2 of hearts")
    shows(page, "Play from South")
    page.get_by_role("button", name="Hint").click()
    shows(page, "The plan plays the ♥4")
    play(page, "South: ace of hearts")
    shows(page, "Won 1 of 9", ".felt")
    page.reload()
    page.get_by_role("button", name="Hint").click()
    shows(page, "You left the plan at trick 1")
    assert fields(page) == HOLD_UP | {"view": "play", "cards": "NH2,SHA"}
