"""The Endgames screen."""

import re

import pytest

from tests.app.test_in_browser import OVERFLOW, shows
from tutor.app.endings import ending
from tutor.app.events import Listener, Misfilled
from tutor.app.hosting.shell import assets, shell
from tutor.endgames.games import GAMES

FEMKORT = {"game": "femkort", "west": "KS QH", "east": "QS AH"}
SCHNAPSEN = {
    "game": "schnapsen",
    "leader": "TS TC QD",
    "follower": "AS AC KC",
    "trump": "D",
    "points": "52,19",
}


@pytest.mark.parametrize(
    ("fields", "blamed"),
    [
        (FEMKORT | {"game": "skat"}, "game"),
        (FEMKORT | {"trump": "S"}, "trump"),
        (FEMKORT | {"east": "QS ZZ"}, "east"),
        (FEMKORT | {"east": "QS"}, "west east"),
        (FEMKORT | {"west": "KS KS"}, "west"),
        (FEMKORT | {"led": "2C"}, "led"),
        (FEMKORT | {"led": "AH", "lead": "W"}, "lead led"),
        (SCHNAPSEN | {"follower": "9S AC KC"}, "follower"),
        (SCHNAPSEN | {"follower": "TS AC KC"}, "leader follower"),
        (SCHNAPSEN | {"trump": ""}, "trump"),
        (SCHNAPSEN | {"points": "70,0"}, "points"),
        (SCHNAPSEN | {"points": "52,0", "pending": "0,30"}, "pending"),
        (SCHNAPSEN | {"closed_by": "leader"}, "points_at_close"),
        (SCHNAPSEN | {"points_at_close": "10"}, "closed_by"),
        (SCHNAPSEN | {"face_up": "JD"}, "led unseen"),
    ],
)
def test_bad_input_names_the_fields_that_are_to_blame(fields, blamed):
    with pytest.raises(Misfilled) as raised:
        ending(fields, Listener(lambda event: None))
    assert raised.value.fields == tuple(blamed.split())


@pytest.mark.parametrize("game", GAMES)
def test_the_form_has_a_control_for_every_option_of_the_command(game):
    page = shell("server", assets())[1]["index.html"].decode()
    form = re.search(rf'<form[^>]*data-game="{game}".*?</form>', page, re.DOTALL)[0]
    asked_when_it_arises = {"marriage"}
    controls = set(re.findall(r'data-field="(\w+)"', form))
    assert controls == set(GAMES[game].columns) - asked_when_it_arises


def test_a_long_ending_is_answered_before_it_is_set_up_to_be_played():
    said = []
    hands = {"west": "♥AQ8 ♣AQJ8", "east": "♥KJ9 ♣K9 ♦AJ"}
    answer = ending(FEMKORT | hands, Listener(said.append))
    (early,) = (each for each in said if each["event"] == "so-far")
    assert early["spoken"] == answer["spoken"]
    assert "Play it" in answer["html"] and "Play it" not in early["html"]


def test_an_ending_is_tapped_in_and_played_and_the_address_holds_it(served, phone):
    page = phone(served.address + "#/v1/endgames")
    form = page.locator('form[data-game="femkort"]')
    shows(page, "wins the last trick", ".solved")
    for place, codes in (("west", "KS QH"), ("east", "QS AH")):
        form.locator(f'[data-place="{place}"]').click()
        for code in codes.split():
            form.locator(f'[data-suit="{code[1]}"]').click()
            form.locator(f'[data-code="{code}"]').click()
    shows(page, "West should lead ♥Q", ".solved")
    page.reload()
    page.locator(".solved").get_by_text("Play it").click()
    page.click('.solved .felt button[data-card="♠K"]')
    shows(page, "The right card was ♥Q", ".solved .says")
    assert page.evaluate(OVERFLOW) == 0

    page.get_by_role("link", name="Schnapsen").click()
    shows(page, "You win 1 game point", ".solved")
    cards = "leader=TS+TC+QD&follower=AS+AC+KC&trump=D"
    page.goto(f"{served.address}#/v1/endgames?game=schnapsen&{cards}")
    points = page.locator('[data-field="points"]').get_by_label("Leader")
    points.fill("70")
    shows(page, "already won with 70", ".fault")
    assert points.get_attribute("aria-invalid") == "true"


def test_the_screen_asks_about_a_marriage_just_led_and_the_link_keeps_the_reply(served, phone):
    cards = "leader=KC+QC+JD&follower=AH+JH+TD&trump=S&points=41,47&led=QC"
    page = phone(f"{served.address}#/v1/endgames?game=schnapsen&{cards}")
    shows(page, "do not include the 20. Did he declare it?", ".marriage")
    shows(page, "You lose 1 game point with his 20 added, and you win 1", ".solved")
    assert not page.locator(".solved .play").count()
    page.get_by_role("button", name="Yes, add it: he has 61").click()
    page.locator(".marriage [aria-pressed=true]:focus").wait_for()
    assert page.url.endswith("points=41,47&led=QC&marriage=add")
    page.reload()
    shows(page, "You lose 1 game point with best play", ".solved")
    assert page.locator(".solved .play").count() == 1 and page.evaluate(OVERFLOW) == 0

    page.locator('[data-field="points"]').get_by_label("Leader").fill("46")
    shows(page, "His marriage ends the game before you play", ".solved")
    page.get_by_role("button", name="Yes: he has 46").click()
    shows(page, "declared 20, which is counted", ".solved")
    page.locator('form[data-game="schnapsen"]').get_by_label("The card just led").fill("JD")
    shows(page, "He has led ♦J", ".solved")
    assert "marriage" not in page.url and not page.locator(".marriage").count()
