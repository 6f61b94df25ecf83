import pytest

from tactics.cards import NO_CARD, cards, letter
from tutor.engine.search.tactical import Tactical
from tutor.model.trick import first_position
from tutor.reading.questions import read_question


def variations(holding, play, **fields):
    """The names offered for declarer's first card, the defender's, and declarer's other card."""
    question = read_question({"north": holding, **fields})
    position = first_position(question.holding, question.conditions)
    tactical, second = Tactical(question.conditions), max(cards(play[1]), default=NO_CARD)
    found = set()
    for lead, plays in tactical.plays(position).items():
        for third, answer in tactical.answers(position, lead, second).items():
            if letter(lead[1]) + letter(third) == play[::2]:
                found |= {answer.variation} | {p.variation for p in plays if position.under_way}
    return {each.value if each else None for each in found}


LED, RUFF = {"played": "W:5"}, {"ruffs": "0,1"}


@pytest.mark.parametrize(
    ("variation", "holding", "play", "conditions"),
    [
        ("ruffing-finesse", "KQJ2/-", "JAR", RUFF),
        ("ruff-out", "KQJ2/-", "2TR", RUFF),
        ("second-hand-low", "Q2/AT3", "2JA", LED),
        ("second-hand-high", "Q2/AT3", "QKA", LED),
        ("win-cheaply", "Q2/AT3", "29T", LED),
        ("hold-up", "Q2/AT3", "2J3", LED),
        ("duck-to-safe-hand", "A32/QJ4", "JK2", {"danger": "E"}),
        ("duck-to-safe-hand", "AK32/T964", "652", {"danger": "W"}),
    ],
)
def test_each_example_is_its_variation(variation, holding, play, conditions):
    assert variation in variations(holding, play, **conditions)


@pytest.mark.parametrize(
    ("holding", "play", "conditions"),
    [
        ("AK2/-", "KQR", RUFF),  # a master is not ruffed
        ("Q42/AT3", "4JA", LED),  # a card that cannot beat the lead
        ("Q2/AT3", "29A", LED),  # a dearer winner in fourth seat
        ("Q2/AT3", "QJA", LED),  # partner's card is winning
        ("A32/QJ4", "JK2", {"danger": "W"}),  # it is the danger hand that has covered
        ("AK32/T964", "652", {"danger": "E"}),  # the spot card is led through the safe hand
    ],
)
def test_near_misses_are_not_offered(holding, play, conditions):
    assert not variations(holding, play, **conditions)
