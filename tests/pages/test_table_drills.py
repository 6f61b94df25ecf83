"""Pages for situations at the table, against the plain search of real cards."""

import json
import re
from fractions import Fraction
from functools import cache
from random import Random

import pytest

from tactics.cards import cards
from tests.coach.following import asked_again
from tests.plain_table import OUT, RUFF, SEATS, deal_chances, seat_cards, table_values, winner
from tests.samples import situation
from tutor.api.report import report, settings
from tutor.pages.suit_problems import worked_suit
from tutor.reading.questions import read_question

ORDER = "NSWE"  # of a drill's seats


def number(face):
    return {"–": OUT, "ruff": RUFF, "10": 10}.get(face) or sum(cards(face.replace("–", "-")))


def worked_for(fields):
    return list(worked_suit(report(read_question(fields), settings(of_record=False))))


class Table:
    """Reads a drill as the page's script does. A play is a seat and a card."""

    def __init__(self, fields):
        self.question = question = read_question(fields)
        self.holding, self.known = question.holding, question.conditions
        (self.worked,) = worked_for(fields)
        self.drill = json.loads(self.worked.practice.data or "null")
        self.earlier = tuple(
            play for each in self.known.played if not each.thrown for play in seat_cards(*each)
        )
        self.thrown = [
            play for each in self.known.played if each.thrown for play in seat_cards(*each)
        ]
        self.best = cache(self._best)

    def _best(self, plays, since):
        """Of lines that have these cards, for the question that is asked after so many of them."""
        start, known = len(self.earlier), self.known
        if since > start:
            known = asked_again(self.question, plays[start:since]).conditions
        return table_values(self.holding, known, plays[since:])[
            (self.question.goal.tricks or 0) - 1
        ]

    def is_right(self, plays):
        """Whether it keeps to a best line, with something to gain, from any point of the play."""
        return any(
            0 < self.best(plays, since) == self.best(plays[:since], since)
            for since in range(len(self.earlier), len(plays))
        )

    def hand(self, seat, plays):
        held = map(number, self.drill["seats"][seat]["cards"])
        return [card for card in held if (ORDER[seat], card) not in plays]

    def follow(self, plays, events):
        for kind, seat, *detail in events:
            if kind == "play":
                plays += ((ORDER[seat], self.hand(seat, plays)[detail[0]]),)
            elif kind == "show":
                plays += ((ORDER[seat], number(detail[0])),)
            elif kind == "trick":
                assert len(plays) % 4 == 0
                assert (seat == "won") == (winner(plays[-4:]) in "NS")
        return plays

    def tries(self, plays, choice):
        if "face" in choice:
            return [self.follow(plays, [("show", choice["seat"], choice["face"])])]
        return [self.follow(plays, [("play", choice["seat"], slot)]) for slot in choice["slots"]]

    def nodes(self, plays=(), branches=None, right=True):
        """Every turn and ending, with the cards before its events and after them."""
        for events, at in branches or (self.drill["start"], *self.drill["restarts"]):
            after, node = self.follow(plays, events), self.drill["nodes"][at]
            yield plays, events, after, node, right
            for choice in node.get("choices", ()):
                yield from self.nodes(
                    self.tries(after, choice)[0], choice["branches"], choice["right"]
                )

    def words(self, node):
        return " ".join(self.drill["texts"][each] for each in node["ending"])

    def assert_is_legal(self, plays, dealt):
        """The cards fell clockwise, each from the hand that was dealt it, on a possible deal."""
        assert plays[: len(self.earlier)] == self.earlier
        assert tuple(dealt["W"]) in deal_chances(self.holding, self.known)
        assert sorted(dealt["W"] + dealt["E"]) == sorted(self.holding.missing)
        left = {seat: list(held) for seat, held in dealt.items()}
        for seat, card in self.thrown:
            left[seat].remove(card)
        for place, (seat, card) in enumerate(plays):
            if place % 4:
                assert seat == SEATS[(SEATS.index(plays[place - 1][0]) + 1) % 4]
            if card not in (OUT, RUFF):
                left[seat].remove(card)
            elif place >= len(self.earlier):
                assert not left[seat]

    def must_stop(self, plays):
        """Whether the last trick ends the play. No earlier one may have."""
        stops, lost = [], 0
        for at in range(len(self.earlier) // 4 * 4, len(plays), 4):
            seat = winner(plays[at : at + 4])
            lost += seat in "EW"
            stops.append(
                seat in "EW"
                and ("EW".index(seat) == self.known.danger or lost - 1 == self.known.lose)
            )
        assert not any(stops[:-1])
        return any(stops)


BY_HAND = [
    {"north": "AT876", "south": "K543", "played": "S:K 2 6 J; S:3 9", "tricks": 5},
    {"north": "AT876", "south": "K543", "played": "S:K 2 6 J; S:3", "tricks": 5},
    {"north": "AT876", "south": "K543", "played": "W~9; S:3 2 A", "tricks": 5},
    {"north": "Q2", "south": "AT3", "played": "W~4 6; E~7 8; W:5", "tricks": 2},
    {"north": "Q2", "south": "AT3", "played": "W~4 6; E~7 8; W:5 2", "tricks": 2},
    {"north": "Q2", "south": "AT3", "played": "W~4 6; E~7 8; W:5 2 9", "tricks": 2},
    {"north": "AQJT", "south": "2", "played": "W~3 4 8; E~5 6 7", "ruffs": "0,1", "tricks": 4},
    {"north": "KQJ", "south": "-", "played": "W~2 3 4; E~5 6 7", "ruffs": "0,1", "tricks": 3},
    {"north": "AK9", "south": "T65", "played": "W~2 3 7; E~4 8", "danger": "E", "goal": "average"},
    {"north": "AQT", "south": "987", "played": "W~2 3; E~4 5", "lose": 0, "goal": "average"},
    {"north": "KJ", "south": "T9", "played": "W~2 3 4; E~5 6", "west_points": "0-3", "tricks": 1},
]


def dealt_at_random(seed):
    """A situation with a goal that is in doubt, or else the average."""
    fields = situation(Random(seed), missing=(2, 3), longest=3)
    question = read_question(fields)
    *chances, _ = table_values(question.holding, question.conditions)
    doubtful = [tricks for tricks, chance in enumerate(chances, 1) if 0 < chance < 1]
    return fields | ({"tricks": doubtful[-1]} if doubtful and seed % 3 else {"goal": "average"})


def assert_is_judged_rightly(table):
    for before, events, plays, node, right in table.nodes():
        for choice in node.get("choices", ()):
            assert len(plays) >= len(table.earlier)
            for after in table.tries(plays, choice):
                assert choice["right"] == table.is_right(after), after
        dealt = {ORDER[e[1]]: [*map(number, e[2])] for e in events if e[0] == "hold"}
        if dealt:
            table.assert_is_legal(plays, dealt)
            assert ("play stops" in table.words(node)) == table.must_stop(plays)
        if not right:
            shown = re.search(r"falls from .+? to (\S+?)(?: \((\d+/\d+)\))?\. ", table.words(node))
            value = Fraction(shown[2] or shown[1].rstrip("%"))
            assert value / (100 if shown[1] == "100%" else 1) == table.best(before, len(before) - 1)


def assert_is_walked_through_rightly(table):
    walk, plays = table.worked.walkthrough, []
    for row in walk.tricks:
        turns = [(row.led + turn) % 4 for turn in range(4)] if row.number else []
        plays += [("WNES"[column], number(row.cards[column])) for column in turns]
    dealt = {seat.place[0].upper(): [*map(number, seat.cards)] for seat in walk.seats}
    table.assert_is_legal(tuple(plays), dealt)
    assert walk.won == sum(winner(plays[at : at + 4]) in "NS" for at in range(0, len(plays), 4))
    assert walk.won >= (table.question.goal.tricks or 1)
    assert bool(walk.stopped) == table.must_stop(plays)


@pytest.mark.parametrize("fields", BY_HAND, ids=lambda q: "-".join(map(str, q.values())))
def test_each_kind_of_situation_is_judged_and_walked_through_rightly(fields):
    table = Table(fields)
    assert any(not right for *_, right in table.nodes())
    assert_is_judged_rightly(table)
    assert_is_walked_through_rightly(table)


def test_so_are_mixed_situations():
    tables = [Table(dealt_at_random(seed)) for seed in range(20)]
    assert sum(bool(table.drill) for table in tables) >= 10
    for table in tables:
        if table.drill:
            assert_is_judged_rightly(table)
        if table.worked.walkthrough:
            assert_is_walked_through_rightly(table)


def first_turn(table):
    _, _, plays, node, _ = next(table.nodes())
    return plays, {
        after[-1]: c["right"] for c in node["choices"] for after in table.tries(plays, c)
    }


def test_cards_on_the_table_are_not_asked_of_the_student():
    plays, offered = first_turn(Table(BY_HAND[0]))
    assert plays[4:] == (("S", 3), ("W", 9))
    assert offered == {("N", 14): False, ("N", 10): True, ("N", 8): False, ("N", 7): False}


def test_a_void_hand_is_asked_whether_to_ruff():
    table = Table(BY_HAND[7])
    faces = {
        (plays[1][1] == 14, choice["face"], choice["right"])
        for _, _, plays, node, _ in table.nodes()
        for choice in node.get("choices", ())
        if len(plays) == 2
    }
    # East does not cover, for only then is there a choice: ruff, or let the king run.
    assert faces == {(False, "ruff", False), (False, "–", True)}


def test_nobody_is_asked_to_ruff_under_a_defenders_ruff():
    table = Table({"north": "AK2", "south": "-", "played": "N:2 R", "ruffs": "0,1", "tricks": 2})
    assert first_turn(table)[0][2] == ("S", OUT)


def test_a_defender_who_is_first_to_play_varies_his_card():
    table = Table({"north": "AQT", "south": "432", "played": "S:2", "tricks": 3})
    assert table.drill["restarts"]


def test_a_target_that_is_already_made_leaves_nothing_to_play():
    (worked,) = worked_for({"north": "AQ", "south": "32", "played": "N:A 4 2 5", "tricks": 1})
    assert worked.practice.data is None


def test_the_tree_starts_with_the_cards_on_the_table_in_their_order():
    rows = Table(BY_HAND[5]).worked.tree.rows
    assert rows[0].plays == (("West", "5"), ("North", "2"), ("East", "9"), ("South", "10"))
    assert Table(BY_HAND[0]).worked.tree.rows[0].round == 2


def test_the_tree_says_when_to_ruff_and_when_to_discard():
    rows = Table(BY_HAND[7]).worked.tree.rows
    answers = {row.case: row.plays for row in rows if row.parent == (rows[0].x, rows[0].y)}
    assert answers["East plays the ace"] == (("South", "ruffs"),)
    assert (("South", "discards"),) in answers.values()


@pytest.mark.parametrize("seed", range(12))
def test_any_situation_makes_a_page_for_any_goal(lessons, seed):
    scored = [{}, {"goal": "matchpoints"}, {"goal": "imps", "contract": "3NT", "needs": 1}]
    fields = situation(Random(500 + seed)) | scored[seed % 3]
    hands, options = (fields.pop("north"), fields.pop("south")), []
    for name, value in fields.items():
        if isinstance(value, tuple):
            value = ",".join("-" if each is None else str(each) for each in value)
        if value is not False:
            options.append("--" + name.replace("_", "-") + f"={value}" * (value is not True))
    status, said, pages = lessons(*hands, *options)
    (page,) = pages.values()
    assert status == 0, said
    assert ("The play so far, with" in page) == bool(fields["played"])
