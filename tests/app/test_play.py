"""The request behind the live card table."""

import json
from dataclasses import replace
from random import Random

import pytest

from tests.samples import situation
from tutor.app.links import link_fields
from tutor.app.service import respond
from tutor.model.question import Goal
from tutor.reading.questions import read_question

ARTICLE = {"north": "AT32", "south": "954", "tricks": "2"}
LETTERS = {"10": "T", "ruff": "R", "–": "-"}


def play(**fields):
    events = []
    respond(json.dumps({"request": "play", "fields": fields}), events.append)
    return json.loads(events[-1])


def node(answer):
    return answer["drill"]["nodes"][answer["drill"]["start"][1]]


def ending(answer):
    return " ".join(answer["drill"]["texts"][each] for each in node(answer)["ending"])


def offered(answer):
    """Each card that can be tapped, as a link spells it, and whether it is marked right."""
    hands = [list(seat["cards"] or ()) for seat in answer["drill"]["seats"]]
    for kind, *rest in answer["drill"]["start"][0]:
        if kind == "play":
            hands[rest[0]].pop(rest[1])
    cards = [(each["seat"], each["card"], False) for each in answer.get("defenders", ())]
    for choice in node(answer).get("choices", ()):
        faces = [hands[choice["seat"]][slot] for slot in choice["slots"]] or [choice["face"]]
        cards += [(choice["seat"], face, choice["right"]) for face in faces]
    return {"NSWE"[seat] + LETTERS.get(face, face): right for seat, face, right in cards}


def test_a_wrong_card_has_its_price_its_better_and_an_example_layout():
    answer = play(north="AQ", south="32", tricks="2", cards="NA")
    assert not answer["last"]["isRight"]
    assert {each["seat"] for each in answer["last"]["better"]} == {1}
    assert "falls from 50.00% (1/2)" in ending(answer)


def test_a_right_card_may_fail_on_the_real_layout():
    answer = play(north="AQ", south="32", tricks="2", lie="J 7 5", cards="S2,NQ")
    assert answer["last"]["isRight"]
    assert "real layout: West has J 7 5" in ending(answer).replace("\xa0", " ")
    assert "do not make two tricks" in ending(answer)
    assert ["show", 2, "5"] in answer["drill"]["start"][0]


def test_with_four_hands_restricted_choice_is_eleven_to_six():
    answer = play(north="AT876", south="K543", tricks="5", hands="four", cards="SK,W2,N6,EJ,S3,W9")
    assert "64.71%" in answer["odds"]
    assert [each["figure"] for each in answer["worths"]] == ["64.71%", "35.29%", "0%"]
    assert answer["position"]["played"] == "S:K 2 6 J; S:3 9"


@pytest.mark.parametrize("hands", ["two", "four"])
def test_at_matchpoints_a_wrong_card_is_priced_head_to_head(hands):
    answer = play(north="AQ", south="32", goal="matchpoints", hands=hands, cards="NA")
    assert "Head to head" in (answer["last"].get("remark") or ending(answer))


def test_a_defender_who_has_shown_out_can_only_discard_or_ruff():
    answer = play(north="AKT2", south="Q543", hands="four", cards="W6,NA,E-,S3,NK")
    assert set(offered(answer)) == {"E-", "ER"}


def test_entries_ruffs_and_stoppers_are_used_up_as_the_cards_fall():
    known = {"entries": "1,1", "lead": "N", "ruffs": "0,1", "lose": "1", "hands": "four"}
    position = play(north="AJ32", south="4", cards="S4,W5,NJ,EQ,N2,E6,SR", **known)["position"]
    assert (position["entries"], position["lose"]) == ("0,0", "0")
    assert "ruffs" not in position and "lead" not in position


@pytest.mark.parametrize(
    ("fields", "at_fault"),
    [
        ({"cards": "SA"}, "cards"),
        ({"cards": "<b>"}, "cards"),
        ({"cards": "WA", "hands": "four"}, "cards"),
        ({"hands": "three"}, "hands"),
        ({"lie": "A"}, "lie"),
        ({"tricks": "4"}, "tricks"),
    ],
)
def test_a_bad_link_names_the_field_at_fault(fields, at_fault):
    assert play(**ARTICLE | fields)["fields"] == [at_fault]


def play_at_random(seed, hands):
    """Any card with four hands; with two, one that is marked right until the last."""
    random = Random(seed)
    question = read_question(situation(random))
    goal = random.choice(
        [Goal("average"), Goal("tricks", random.randint(1, question.holding.rounds))]
    )
    fields, cards = link_fields(replace(question, goal=goal)) | {"hands": hands}, []
    while True:
        answer = play(**fields, cards=",".join(cards))
        if answer["event"] == "error":
            assert not cards and "no line makes" in answer["message"], (fields, cards, answer)
            return
        if answer["position"]:
            read_question(answer["position"])
        if not (choices := offered(answer)):
            assert ending(answer)
            return
        assert hands == "four" or any(choices.values())
        cards.append(random.choice([*choices, *[card for card in choices if choices[card]] * 3]))


@pytest.mark.parametrize("hands", ["two", "four"])
def test_every_card_on_offer_can_be_played_in_any_situation(hands):
    for seed in range(25):
        play_at_random(seed, hands)
