"""Whole hands, in libraries."""

import json
from collections import Counter

import pytest

from tutor.library.stored.reader import read_library, shipped
from tutor.library.stored.writer import library_text
from tutor.tools import compose_hands

# Eleven top tricks, and nothing but the spade finesse for the twelfth: one chance in two.
FINESSE = 'id = "q"\nhands = "AQ2.543.5432.432 543.AKQ.AKQJ.AKQ"\ncontract = "6NT"\nlead = "D6"\n'


@pytest.mark.parametrize(
    ("stored", "status"),
    [
        ('chance = "9/10"', "regression"),
        ('chance = "1/3"', "out of date"),
        ('chance = "1/3"\nfirst = ["N A"]', "unreadable"),
        ('chance = "1/3"\nnorth = "AQ"', "unreadable"),
    ],
)
def test_a_stored_chance_is_a_floor(library, check, stored, status):
    result = check(library(FINESSE + stored))
    assert {name for name, count in result["totals"].items() if count} == {status}
    assert result["status"] == (status != "out of date")


@pytest.mark.parametrize(("contract", "status"), [("7NT", "regression"), ("6S", "unreadable")])
def test_a_hand_with_no_plan_fails_and_is_not_stored(library, check, contract, status):
    path = library(FINESSE.replace("6NT", contract).replace("AQ2.", "QJ2."))
    (failed,) = check(path, "--update")["failed"]
    assert failed["status"] == status and "chance" not in path.read_text()


def test_an_update_stores_a_hand_that_then_passes_and_is_written_back_whole(library, check):
    path = library(FINESSE + 'west_length = "D:4-5"\ndistrust = true')
    check(path, "--update")
    assert check(path)["totals"]["passed"] == 1
    (hand,) = read_library(path).hands
    path.write_text(library_text([hand]))
    (again,) = read_library(path).hands
    assert (again.question, again.stored) == (hand.question, hand.stored)
    assert "whole hand" in hand.themes and hand.question.distrust


def test_find_gives_hands_by_theme_and_by_a_holding_in_them(tutor):
    first = shipped().hands[0]
    holding = "/".join(each.split(".")[0] for each in first.fields["hands"].split())
    found = tutor("find", holding, "--theme", "whole hand", "--json").out.splitlines()
    assert first.id in [json.loads(line)["id"] for line in found]
    assert "NT, lead " in tutor("find", "--theme", "whole hand").out


def test_the_shipped_hands_are_of_many_kinds_and_each_has_a_trap():
    hands = shipped().hands
    assert len({each.question.hands for each in hands}) >= 40
    assert sum(n >= 3 for n in Counter(each.stored.reason for each in hands).values()) >= 4
    assert all(each.stored.gives_away for each in hands)


def test_the_composer_deals_only_sensible_contracts(monkeypatch):
    dealt = []
    monkeypatch.setattr(compose_hands, "_clear", dealt.append)
    list(compose_hands.hands(1, [compose_hands.RECIPES[0]._replace(wanted=1)]))
    assert dealt
    for hand in dealt:
        ranks = [rank for held in hand.hands for suit in held for rank in suit]
        assert len(ranks) == 26 and 23 <= sum(max(rank - 10, 0) for rank in ranks) <= 28
