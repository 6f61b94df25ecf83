"""A fault in any one of the three routes to a figure must stop the answer, wherever it is asked.

The routes are the planner's figure, the score of the line, and the exhaustive search.
"""

import json
from dataclasses import replace

import pytest

import tutor
from tutor.cli import run
from tutor.endgames.femkort import game as femkort_game
from tutor.endgames.femkort import rules as femkort_rules
from tutor.endgames.femkort import theory
from tutor.endgames.game import Endgame, played_out
from tutor.endgames.games import GAMES
from tutor.endgames.schnapsen import planner, search, second_search
from tutor.model.errors import Contradiction
from tutor.pages.endgame_problems import worked_ending

TEMPO = {"leader": "TS TC QD", "follower": "AS AC KC", "trump": "D", "points": "52,19"}
FIFTH = {"leader": "TS", "follower": "KH QH AC TD QD", "trump": "H", "points": "26,5", "led": "TS"}
FIFTH |= {"face_up": "JH", "unseen": "AS TH TC AD KD"}
# The game, the fields and the value. The Schnapsen ones are Martin Tompa's Log 139, 153 and 004.
ENDINGS = {
    "femkort won": ("femkort", {"west": "KS QH", "east": "QS AH"}, "1"),
    "femkort lost": ("femkort", {"west": "QS JH", "east": "KS AH"}, "-1"),
    "schnapsen won": ("schnapsen", TEMPO, "1"),
    "schnapsen lost": (
        "schnapsen",
        {"leader": "QH JH QC", "follower": "AH TH TD", "trump": "C", "points": "48,33"},
        "-1",
    ),
    "fifth trick": ("schnapsen", FIFTH | {"points": "26 5"}, "-2/5"),
}
TWO_CARDS = [
    ("femkort", {"west": "KS QH", "east": "QS KH"}),
    ("schnapsen", {"leader": "KS QH", "follower": "QS KH", "trump": "D", "points": "53,53"}),
]


@pytest.fixture(autouse=True)
def leave_no_fault_in_memory():
    yield
    search.best_cards.cache_clear()
    planner.line_with.cache_clear()


@pytest.fixture(params=["planner", "line", "search"])
def route(request):
    return request.param


@pytest.fixture(params=[2, -2], ids=["too high", "too low"])
def inject(request, route, monkeypatch):
    """Shift the figure of one route, and leave the other two alone."""

    def shift(name):
        game, error = GAMES[name], request.param
        if route == "line":
            score = Endgame._against_every_reply
            monkeypatch.setattr(Endgame, "_against_every_reply", lambda *a: score(*a) + error)
            return
        part = "values" if route == "planner" else "searched"
        sound = getattr(game, part)
        monkeypatch.setattr(game, part, lambda p: {c: v + error for c, v in sound(p).items()})

    return shift


def command(name, fields):
    hands = GAMES[name].columns[:2]
    options = [f"--{key.replace('_', '-')}={v}" for key, v in fields.items() if key not in hands]
    return [name, *(fields[hand] for hand in hands), *options]


@pytest.mark.parametrize("ending", ENDINGS)
def test_no_fault_gets_through_anywhere(ending, inject, tmp_path, capsys):
    name, fields, value = ENDINGS[ending]
    table, library = tmp_path / "table.tsv", tmp_path / "library.toml"
    table.write_text("\t".join(fields) + "\n" + "\t".join(fields.values()) + "\n")
    problem = {"id": "ending", "game": name, "value": value, **fields}
    entries = "".join(f'{key} = "{text}"\n' for key, text in problem.items())
    library.write_text(f"format = 1\n[[problem]]\n{entries}")
    commands = [
        command(name, fields),
        [*command(name, fields), "--json"],
        [name, "--file", str(table), "--jobs", "1"],
        [name, "--file", str(table), "--jobs", "1", "--json"],
        ["check", str(library), "--jobs", "1", "--json"],
    ]
    assert [run(each) for each in commands] == [0] * len(commands)
    assert "confirmed by exhaustive search" in capsys.readouterr().out

    inject(name)
    for each in commands:
        assert run(each) == 1
        out, error = capsys.readouterr()
        assert "the tutor contradicts itself" in out + error
        assert "confirmed" not in out + error
    assert [failed["id"] for failed in json.loads(out)["failed"]] == ["ending"]
    with pytest.raises(Contradiction):
        getattr(tutor, name)(**fields)
    with pytest.raises(Contradiction):
        worked_ending(name, GAMES[name].read(fields))


def solve(name, fields):
    return GAMES[name].solve(GAMES[name].read(fields))


@pytest.mark.parametrize("ending", ["femkort won", "femkort lost"])
@pytest.mark.parametrize(
    ("owner", "name", "fault"),
    [
        (theory, "favoured", lambda sound: lambda total, leader: 1 - sound(total, leader)),
        (
            femkort_game,
            "searched_winning_cards",
            lambda sound: lambda p: () if sound(p) else p.legal,
        ),
        (femkort_rules.FemkortDeal, "payoff", lambda sound: lambda *asked: -sound(*asked)),
    ],
    ids=["theorem", "search", "line"],
)
def test_a_fault_deep_inside_femkort_is_caught(ending, owner, name, fault, monkeypatch):
    monkeypatch.setattr(owner, name, fault(getattr(owner, name)))
    with pytest.raises(Contradiction):
        solve(*ENDINGS[ending][:2])


@pytest.mark.parametrize("ending", ["schnapsen won", "schnapsen lost", "fifth trick"])
@pytest.mark.parametrize("error", [1, -1])
@pytest.mark.parametrize(
    ("owner", "name"),
    [(search, "_game_points"), (second_search._Referee, "trick"), (search.SchnapsenDeal, "payoff")],
)
def test_a_fault_deep_inside_schnapsen_is_caught(ending, error, owner, name, monkeypatch):
    sound = getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *asked: sound(*asked) + error)
    with pytest.raises(Contradiction):
        solve(*ENDINGS[ending][:2])


@pytest.mark.parametrize(
    ("name", "fields"),
    [
        ("femkort", {"west": "♥AQ8 ♣AQJ8 ♦KQ", "east": "♥KJ9 ♣K9 ♦AJ98"}),
        ("femkort", {"west": "♥KJ9 ♣K9 ♦AJ98", "east": "♥AQ8 ♣AQJ8 ♦KQ"}),
        (
            "schnapsen",
            TEMPO | {"leader": "TS TC AD TD QD", "follower": "AS AC KC QC JD", "points": "26,19"},
        ),
        ("schnapsen", FIFTH),
    ],
)
def test_a_line_that_fails_only_against_a_reply_that_is_not_shown_is_caught(
    name, fields, monkeypatch
):
    game = GAMES[name]

    def worst_card(position):
        values = game.values(position)
        return min(values, key=values.get)

    monkeypatch.setattr(game, "sound_card", worst_card)
    with pytest.raises(Contradiction, match="against every reply"):
        solve(name, fields)


@pytest.mark.parametrize(("name", "fields"), TWO_CARDS)
def test_a_damaged_line_is_caught(name, fields, monkeypatch):
    game, answer = GAMES[name], solve(name, fields)
    (line,), (king, queen) = answer.lines, answer.values
    assert answer.values == {king: -1, queen: 1}
    king_first = tuple(played_out(answer.position, lambda position: position.legal[0]))
    for damaged, complaint in [
        ((line[:-1],), "stops before the game is over"),
        (((line[0], *line[2:]),), "not legal"),
        (((replace(line[0], card=line[1].card), *line[1:]),), "does not start with a legal"),
        ((line, line), "in every layout"),
        ((king_first,), "scores -1 as it is shown, not 1"),
    ]:
        monkeypatch.setattr(game, "lines", lambda _, damaged=damaged: damaged)
        with pytest.raises(Contradiction, match=complaint):
            game.solve(answer.position)


def test_a_later_card_that_the_planner_itself_thinks_wrong_is_caught(monkeypatch):
    game, values = GAMES["schnapsen"], GAMES["schnapsen"].values
    position = game.read(TEMPO)
    reply = game.solve(position).lines[0][2]  # he is on lead, with two clubs

    def dearer(at):
        return {c: v - (c == reply.card) for c, v in values(at).items()}

    monkeypatch.setattr(
        game, "values", lambda at: dearer(at) if at == reply.position else values(at)
    )
    with pytest.raises(Contradiction, match="♣A, which is not best"):
        game.solve(position)
