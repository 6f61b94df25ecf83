"""The Deals screen, and its review of the play."""

from base64 import b64encode

import pytest

from tests.app.test_in_browser import OVERFLOW, shows
from tutor.app.deals import EXAMPLE, boards
from tutor.app.events import Listener, Misfilled
from tutor.app.reviews import review

NOBODY = Listener(lambda event: None)
MARKUP = "<i>Åsa</i>"
TWO_TABLES = f"pn|{MARKUP},w,n,e|{EXAMPLE}\npn|s,w,n,e|{EXAMPLE.replace('Board 1', 'Board 2')}"


def opened(content):
    return {"files": [{"name": "club.lin", "data": b64encode(content).decode()}]}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_names_are_read_in_any_usual_encoding_and_stay_text(encoding):
    html = boards(opened(TWO_TABLES.encode(encoding)), NOBODY)["html"]
    assert "&lt;i&gt;Åsa" in html and MARKUP not in html


@pytest.mark.parametrize(
    ("fields", "blamed", "words"),
    [
        ({"text": "hello"}, "text", "has no deals"),
        (opened(b"%PDF-1.7"), "files", '"club.lin" is a PDF document'),
        ({"text": TWO_TABLES, "player": "nobody"}, "player", "no player is called"),
        ({"board": "9"}, "board", "there is no board 9"),
        ({"declarer": "Q"}, "declarer", "write N, E, S or W"),
    ],
)
def test_bad_input_names_the_field_that_is_to_blame(fields, blamed, words):
    with pytest.raises(Misfilled, match=words) as raised:
        boards(fields, NOBODY)
    assert raised.value.fields == (blamed,)


def test_a_long_file_comes_some_boards_at_a_time():
    text = "\n".join(EXAMPLE.replace("Board 1", f"Board {n}") for n in range(1, 41))
    first = boards({"text": text}, NOBODY)
    rest = boards({"text": text, "have": first["have"]}, NOBODY)
    assert first["have"] < rest["have"] == rest["count"] == 40
    assert (first["html"] + rest["html"]).count("<summary>") == 40


def test_a_revoke_is_named_and_the_other_boards_are_reviewed():
    revoke = EXAMPLE.replace("Board 1", "Board 2").replace("pc|C4|", "pc|H5|")
    html = review({"text": f"{EXAMPLE}\n{revoke}"}, NOBODY)["html"]
    assert "Board 2: " in html and "1 board: " in html


def test_a_file_is_reviewed_for_one_player_and_a_moment_is_played_again(served, phone):
    page = phone(served.address + "#/v1/deals")
    shows(page, "1 board: 1 failed", ".dealt")
    file = {"name": "club.lin", "mimeType": "text/plain"}
    page.set_input_files(".picker input", {**file, "buffer": b" " * 1_000_001})
    shows(page, '"club.lin" is over 1 MB', ".fault")
    page.set_input_files(".picker input", {**file, "buffer": TWO_TABLES.encode("utf-16")})
    shows(page, "2 tables", ".dealt")
    page.get_by_label("Whose hands?").select_option(MARKUP)
    shows(page, "1 board: 1 failed", ".dealt")
    page.reload()

    moment = page.locator(".moment", has_text=f"({MARKUP}), trick 3")
    moment.get_by_text("Replay it").click()
    assert not moment.get_by_text("♠10 is a good choice").is_visible()
    moment.get_by_role("radio", name="♠10").check()
    assert moment.get_by_text("♠10 is a good choice").is_visible()
    assert page.evaluate(OVERFLOW) == 0
    moment.get_by_role("button", name="Practise it").click()
    listed = page.evaluate("JSON.stringify({...localStorage})").partition("listed")[2]
    assert "S:K 2 6 J" in listed and "entries" in listed

    page.get_by_role("link", name="Boards", exact=True).click()
    page.get_by_role("button", name="Review this table").click()
    shows(page, "♠A", ".listed table")
    page.get_by_role("link", name="A 10 8 7 6 opposite K 5 4 3").click()
    shows(page, "A 10 8 7 6 opposite K 5 4 3", '[data-screen="ask"] .answering')
