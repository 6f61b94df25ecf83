"""The requests behind Ask, Play and Practise, for several suits."""

import json

import pytest

from tests.app.test_play import ending, node, play
from tests.app.test_practise import request
from tests.coach.test_several_suits import KNOWN
from tutor.app import ask_several
from tutor.app.service import respond
from tutor.library.listings import listings

BREAK_FIRST = {"suits": "S:AKQ2/543 H:AQ/32", "tricks": "5", "lose": "0"}
LETTERS = str.maketrans("♠♥♦♣–", "SHDC-")


def hinted(answer):
    """As a link spells it."""
    hands = [list(seat["cards"] or ()) for seat in answer["drill"]["seats"]]
    for kind, *rest in answer["drill"]["start"][0]:
        if kind == "play":
            hands[rest[0]].pop(rest[1])
    (hint,) = (each for each in node(answer)["choices"] if each["right"])
    face = hint.get("face") or hands[hint["seat"]][hint["slots"][-1]]
    return "NS"[hint["seat"]] + face.translate(LETTERS).replace("10", "T").replace("ruff", "R")


@pytest.mark.parametrize("fields", KNOWN, ids=str)
def test_the_hints_make_the_target(fields):
    cards, answer = [], play(**fields, deal="a")
    while "ending" not in node(answer):
        cards.append(hinted(answer))
        answer = play(**fields, deal="a", cards=",".join(cards))
        assert answer["last"]["isRight"]
    assert "You make" in ending(answer)


@pytest.mark.parametrize(
    ("name", "more", "blamed"),
    [
        ("ask", {"goal": "average"}, "goal"),
        ("ask", {"line": "finesse"}, "line"),
        ("ask", {"north": "AQ"}, "north"),
        ("ask", {"attack": "D"}, "attack"),
        ("ask", {"suits": "S:AKQ2/543 H:AQ/"}, "suits"),
        ("play", {"hands": "four"}, "hands"),
        ("play", {"lie": "K"}, "lie"),
        ("play", {"cards": "NA"}, "cards"),
        ("play", {"suits": "S:A432/765 H:A4/32"}, "tricks"),
    ],
)
def test_what_cannot_be_done_is_refused_at_its_field(name, more, blamed):
    assert request(name, **BREAK_FIRST | more)["fields"] == [blamed]


def test_a_slow_answer_says_what_it_is_doing_and_shows_its_line_first(monkeypatch):
    monkeypatch.setattr(ask_several, "PATIENCE", -1)
    events = []
    respond(json.dumps({"request": "ask", "fields": BREAK_FIRST}), events.append)
    told = {each["event"]: each for each in map(json.loads, events)}
    assert [*told] == ["read", "progress", "so-far", "answer"]
    assert "67.76%" in told["so-far"]["html"]
    assert "outline" in told["so-far"]["html"]


def test_the_librarys_problems_are_set_under_their_reasons():
    reason = listings(several=True)[0].reason
    question = request("next", theme="several suits", reason=reason, seed=1)["question"]
    assert "suits" in question
    kind = request("kind", **question)
    assert (kind["reason"], bool(kind["level"])) == (reason, True)
    again = request("next", theme="several suits", seed=1, seen=[question])["question"]
    assert again != question
