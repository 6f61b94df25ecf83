"""The supply of problems, and when a missed one comes back."""

import json
from random import Random

import pytest

from tests.samples import situation
from tutor.app import supply
from tutor.app.schedule import due_at
from tutor.app.service import respond
from tutor.engine import Solver
from tutor.library.listings import listings
from tutor.library.redealing import redealt, turned
from tutor.library.stored.reader import shipped
from tutor.reading.questions import read_question

MINUTE, DAY = 60_000, 86_400_000
FINESSE = {"north": "AQ", "south": "32", "tricks": "2"}


def request(name, **fields):
    events = []
    respond(json.dumps({"request": name, "fields": fields}), events.append)
    return json.loads(events[-1])


def test_the_listings_are_the_librarys_suit_problems():
    listed = {each.table["id"]: (each.themes, each.reason, each.level) for each in listings()}
    assert listed == {p.id: (p.themes, p.stored.reason, p.level) for p in shipped().suits}


@pytest.mark.parametrize("seed", range(15))
def test_turning_the_table_changes_no_value(seed):
    question = read_question(situation(Random(seed)))
    both = (Solver(each.holding, each.conditions) for each in (question, turned(question)))
    assert len({solver.best_line(None).value for solver in both}) == 1


def test_a_new_deal_keeps_the_honours_and_the_lengths():
    question = read_question({"north": "AJ32", "south": "K94"})
    deals = {redealt(question, Random(seed)).holding for seed in range(30)}
    assert len(deals) > 20
    for deal in deals:
        shapes = {(len(hand), tuple(card for card in hand if card > 8)) for hand in deal.hands}
        assert shapes == {(4, (14, 11)), (3, (13, 9))}


def test_a_small_theme_does_not_run_out_and_each_deal_has_the_reason_asked_for():
    seen, stock = [], sum(each.reason == "keep your honours" for each in listings())
    for seed in range(stock + 3):
        question = request("next", reason="keep your honours", seed=seed, seen=seen)["question"]
        assert question not in seen
        assert request("kind", **question)["reason"] == "keep your honours"
        seen.append(question)


def test_the_twin_of_a_problem_that_was_seen_is_not_set_as_new(monkeypatch):
    stock = [
        each for each in listings() if each.table["id"] in ("AJ32-K54-3", "AJ54-K32-3", "AJ9-432-2")
    ]
    assert len(stock) == 3
    monkeypatch.setattr(supply, "_testing", lambda: stock)
    seen = [{"north": "K76", "south": "AJ42", "tricks": "3"}]
    for seed in range(6):
        question = request("next", seed=seed, seen=seen)["question"]
        assert "AJ9" in (question["north"], question["south"])


def test_an_unknown_theme_is_named():
    assert 'did you mean "safety play"' in request("next", theme="safty play")["message"]


def test_a_miss_comes_back_in_ten_minutes_and_then_at_ever_longer_intervals():
    history, gaps = [(0, "missed")], []
    for _ in range(5):
        due = due_at(history)
        gaps.append(due - history[-1][0])
        history.append((due, "solved"))
    assert gaps[:2] == [10 * MINUTE, DAY]
    assert gaps == sorted(set(gaps))
    assert due_at([*history, (90 * DAY, "missed")]) == 90 * DAY + 10 * MINUTE


def test_a_problem_on_the_list_comes_first_once_it_is_due():
    missed = [{"question": FINESSE, "history": [[DAY, "missed"]]}]
    assert request("next", list=missed, now=DAY + MINUTE, seed=1)["source"] != "list"
    assert request("next", list=missed, now=DAY + 11 * MINUTE)["question"] == FINESSE
    added = [{"question": FINESSE, "history": [[DAY, "listed"]]}]
    assert request("next", list=added, now=DAY)["question"] == FINESSE
