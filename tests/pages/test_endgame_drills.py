import json

import pytest

from tutor.endgames.games import GAMES
from tutor.library.stored.reader import shipped
from tutor.pages.endgame_problems import endgame_drill, worked_ending

ENDINGS = [each for each in shipped().problems if each.game != "bridge"]


def positions_after(position, events):
    """Where the events lead. At the fifth trick, the hands that they show tell which draw."""
    found = [position]
    for kind, seat, *detail in events:
        if kind == "play":
            assert all(each.mover == seat for each in found)
            cards = [(each, each.hands[seat][detail[0]]) for each in found]
            assert all(card in each.legal for each, card in cards)
            found = [after for each, card in cards for after in each.layouts(card)]
        elif kind == "hold" and not found[0].over:
            found = [each for each in found if [*map(str, each.hands[seat])] == detail[0]]
    return set(found)


def walk(game, drill, position, number, seen):
    node, you = drill["nodes"][number], position.mover
    if "ending" in node:
        assert position.over
        return
    if position in seen:
        return
    seen.add(position)
    values = game.searched(position)
    offered = {position.hands[you][choice["slots"][0]]: choice for choice in node["choices"]}
    assert offered.keys() == values.keys()
    for card, choice in offered.items():
        assert choice["right"] == (values[card] == max(values.values()))
        for events, onward in choice["branches"]:
            (after,) = positions_after(position, [("play", you, *choice["slots"]), *events])
            if not getattr(position, "face_up", None):  # the opponent never gives anything back
                worth = after.payoff(you) if after.over else max(game.searched(after).values())
                assert worth == values[card]
            walk(game, drill, after, onward, seen)


@pytest.mark.parametrize("problem", ENDINGS[::4], ids=lambda problem: problem.id)
def test_every_card_is_judged_as_a_second_search_judges_it(problem):
    game = GAMES[problem.game]
    drill = json.loads(endgame_drill(game, problem.position))
    walk(game, drill, problem.position, drill["start"][1], set())


def test_a_femkort_question_does_not_give_the_trace_away():
    position = GAMES["femkort"].read({"west": "AH 8H KD", "east": "KH 9H QD"})
    worked = worked_ending("femkort", position)
    assert worked.facts == ("You are West. You lead.",)
    assert "trace" in worked.explanation.summary
