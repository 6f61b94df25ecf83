"""The search of several suits, against the plain one, the one-suit solver and published figures."""

from contextlib import suppress
from fractions import Fraction
from random import Random

import pytest

from tests.samples import answer_for, situation
from tests.several.claims import Unaided
from tests.several.plain import JointTable, TooBig
from tests.several.questions import asked, small
from tutor.engine import Combiner
from tutor.model.errors import InputError
from tutor.model.several import layouts
from tutor.reading.combinations import BY_SUIT

HOLD_UP = {"lose": 4, "attack": "S", "lead": "W"}


def figures(engine):
    attained = engine.proof.attained
    return attained.value, attained.bound, attained.proven


@pytest.mark.parametrize(
    ("suits", "tricks", "fields", "chance"),
    [
        ("S:AKQ2/543 H:AQ/32", 5, {"lose": 0}, "1091/1610"),
        ("S:AK32/654 H:AQ/32", 4, {"lose": 1}, "1091/1610"),
        ("S:K2/43 H:AQ/32", 2, {"lose": 1}, "19/25"),
        ("S:32/A54 H:KQJT/432", 4, HOLD_UP, "3121/4370"),
        ("S:32/A54 H:AQJT9/5432", 5, HOLD_UP, "64397/74290"),
        ("S:432/AQT", 2, {"no_exit": True}, "1"),
        ("S:J32/Q54", 1, {"no_exit": True, "lead": "W"}, "1"),
        ("S:J32/Q54", 1, {}, "1971/4025"),
    ],
)
def test_published_values(suits, tricks, fields, chance):
    chance = Fraction(chance)
    assert figures(Combiner(asked(suits, tricks, **fields))) == (chance, chance, True)


def test_the_plain_search_finds_published_values_too():
    assert JointTable(asked("S:K2/43 H:AQ/32", 2, lose=1)).value == Fraction(19, 25)
    assert JointTable(asked("S:432/AQT", 2, no_exit=True)).value == 1


def test_the_proof_is_the_plain_searchs_best():
    values = []
    for question in map(small, range(36)):
        with suppress(TooBig):
            values.append(value := JointTable(question, positions=3_000).value)
            for engine in (Combiner, Unaided):
                assert figures(engine(question)) == (value, value, True), question
    assert sum(0 < value < 1 for value in values) >= 10


def test_one_suit_with_no_attack_is_worth_what_solve_says():
    rng, in_doubt = Random(25), 0
    while in_doubt < 10:
        fields = situation(rng, (2, 4), 3)
        fields.pop("defence", None)
        north, south, tricks = fields.pop("north"), fields.pop("south"), rng.randint(1, 3)
        marked = {name: {"S": each} for name, each in fields.items() if name in BY_SUIT}
        try:
            alone = answer_for(north or "-", tricks, south=south or "-", **fields).proof.value
        except InputError:
            continue
        question = asked(f"S:{north or '-'}/{south or '-'}", tricks, **fields | marked)
        assert figures(Combiner(question)) == (alone, alone, True), question
        in_doubt += 0 < alone < 1


@pytest.mark.parametrize(
    ("suits", "tricks", "fields"),
    [
        ("S:AJ/32 H:K2/43", 2, {"lose": 1}),
        ("S:A2/43 H:AQ/32", 3, {"lose": 1, "attack": "S", "lead": "E"}),
        ("S:AT865/7432", 3, {"danger": "W"}),
        ("S:K2/Q3 H:A/2", 3, {"no_exit": True, "lead": "W"}),
    ],
)
def test_a_blurred_question_is_no_easier(monkeypatch, suits, tricks, fields):
    question = asked(suits, tricks, **fields)
    true = JointTable(question).value
    monkeypatch.setattr(layouts, "_FEW", 1)
    monkeypatch.setattr(
        layouts, "_MANY", Combiner(question).layouts.size - ("danger" not in fields)
    )
    combiner = Combiner(question)
    assert combiner.is_blurred
    assert combiner.proof.attained.value <= true <= combiner.proof.attained.bound
