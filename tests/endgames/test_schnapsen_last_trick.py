from random import Random

import pytest

from tutor.endgames.femkort.theory import winning_cards
from tutor.endgames.schnapsen.game import SCHNAPSEN
from tutor.endgames.schnapsen.last_trick import as_femkort, trace_applies
from tutor.endgames.schnapsen.second_search import second_opinion
from tutor.tools import dealing


def on_the_trace(answer):
    (section,) = (section for section in answer.explanation.sections if section.topic == "trace")
    return section.blocks[0]


def test_the_trace_is_never_applied_wrongly():
    random, applied, with_a_choice, would_mislead = Random(1), 0, 0, 0
    for _ in range(600):
        position = dealing.level(random)
        if random.random() < 0.3:
            position = position.play(random.choice(position.legal))
        if position.over:
            continue
        winning = winning_cards(as_femkort(position))
        by_trace = {card: 1 if card in winning else -1 for card in position.legal}
        applies = trace_applies(position)
        assert on_the_trace(SCHNAPSEN.solve(position)).startswith("The trace decides") == applies
        if applies:
            assert by_trace == second_opinion(position)
            applied += 1
            with_a_choice += len(set(by_trace.values())) > 1
        else:
            would_mislead += by_trace != second_opinion(position)
    # Without these the test could pass on a trace that never applies, or that needs no guard.
    assert applied >= 100 and with_a_choice >= 15 and would_mislead >= 100


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({}, "the stock was not closed, and however the cards are played nobody can trump"),
        ({"trump": "S"}, "The trace decides"),  # each holds one trump, so neither can ruff
        ({"closed_by": "leader", "points_at_close": "40"}, "not apply: the stock was closed"),
        ({"points": "59,47"}, "not apply: on some lines you can reach 66."),
        ({"points": "47,59"}, "not apply: on some lines he can reach 66."),
        ({"follower": "QS KC", "trump": "C", "points": "50,50"}, "lines he can trump a heart."),
        ({"leader": "KS QS", "follower": "AS JS", "points": "50,50"}, "you can reach 66."),
    ],
)
def test_the_explanation_says_why_the_trace_applies_or_which_condition_fails(change, said):
    fields = {"leader": "KS QH", "follower": "QS KH", "trump": "D", "points": "53,53"}
    assert said in on_the_trace(SCHNAPSEN.solve(SCHNAPSEN.read(fields | change)))
