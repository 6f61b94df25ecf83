"""Whoever does what the tutor says is never told that he is wrong."""

import json
from functools import cache
from random import Random

import pytest

from tactics.cards import SUIT, letters
from tests.coach.following import (
    DEFENCES,
    answered,
    asked_again,
    followed,
    lie,
    live,
    next_card,
    on_the_table,
    play,
    printed_line,
    spelled,
)
from tests.plain_table import OUT, RUFF
from tutor.app.solved import _remembered
from tutor.coach import Verdict
from tutor.model.question import BOOK, Bid
from tutor.pages.suit_problems import worked_suit
from tutor.reading.deals import Board, TableCard
from tutor.reading.questions import read_question
from tutor.review.suit_costs import judge_turn
from tutor.review.turns import TableTurn

# In each of the first four, face value and the line from the start part company.
KNOWN = [
    {"north": "AT32", "south": "954", "tricks": 2},
    {"north": "J983", "south": "AK2", "tricks": 4},
    {"north": "KQT", "south": "432", "tricks": 2},
    {"north": "AT32", "south": "954", "goal": "average"},
    {"north": "AQT98", "south": "5432", "goal": "matchpoints"},
    {"north": "AJ32", "south": "K954", "tricks": 2, "lose": 0},
    {"north": "AQT9", "south": "J8", "tricks": 3, "entries": "0,1"},
    {"north": "AKJ32", "south": "54", "tricks": 5, "ruffs": "0,1"},
    {"north": "AK9", "south": "T65", "goal": "average", "danger": "E"},
    {"north": "Q72", "south": "AT3", "tricks": 2, "played": "W:5"},
    {"north": "AJ976", "south": "K43", "tricks": 4, "played": "S:3 2 A 5"},
]


def dealt(seed):
    """Six to nine cards with some honours, for a target that is in doubt or for the average."""
    rng = Random(seed)
    while True:
        ours = rng.sample(SUIT[:6], rng.randint(2, 4)) + rng.sample(SUIT[6:], rng.randint(4, 5))
        rng.shuffle(ours)
        cut = rng.randint(3, len(ours) - 3) + (len(ours) == 6)
        north, south = (letters(sorted(each, reverse=True)) for each in (ours[:cut], ours[cut:]))
        fields = {"north": north, "south": south}
        goals = answered(read_question(fields)).answers[:-1]
        if doubtful := [each.target for each in goals if 0.2 < each.proof.value < 0.98]:
            return fields | ({"tricks": rng.choice(doubtful)} if seed % 3 else {"goal": "average"})


@cache
def problem(name):
    question = read_question(KNOWN[name] if name < len(KNOWN) else dealt(name))
    return question, printed_line(question)


def deals(name, each=2):
    question, line = problem(name)
    rng = Random(name)
    return [followed(question, line, rng, defence) for defence in DEFENCES for _ in range(each)]


def in_four_hands(name, deals):
    question, _ = problem(name)
    for _, plays in deals:
        tapped, ruffs = [], dict(zip("NS", question.conditions.ruffs, strict=True))
        for seat, card in plays:
            if card != OUT or ruffs.get(seat, 1):  # a discard that is forced plays itself
                tapped.append((seat, card))
                if seat in "NS":
                    ruffs[seat] -= card == RUFF
                    if not play(question, hands="four", cards=spelled(tapped))["last"]["isRight"]:
                        yield spelled(tapped)


def in_two_hands(name, deals):
    """Practise has the same table."""
    question, line = problem(name)
    tables = [{"deal": str(at)} for at in range(3)] + [{"lie": lie(west)} for west, _ in deals]
    for fields in tables:
        for answer, plays in live(question, lambda p: next_card(question, line, p), **fields):
            if answer["last"] and not answer["last"]["isRight"]:
                yield spelled(plays)


def on_the_page(name, _):
    question, line = problem(name)
    (worked,) = worked_suit(answered(question))
    drill = json.loads(worked.practice.data)
    before = sum(len(each.cards) for each in question.conditions.played)

    def walk(branch, plays, hands):
        events, node = branch
        hands = [[*held] for held in hands]
        plays = [*plays, *on_the_table(events, hands)]
        for choice in drill["nodes"][node].get("choices", ()):
            for slot in choice["slots"] or [None]:
                seat, left = choice["seat"], [[*held] for held in hands]
                event = ("show", seat, choice["face"]) if slot is None else ("play", seat, slot)
                (card,) = on_the_table([event], left)
                if card == next_card(question, line, plays[before:]):
                    yield from [] if choice["right"] else [spelled([*plays, card])]
                    for each in choice["branches"] if choice["right"] else ():
                        yield from walk(each, [*plays, card], left)

    for start in (drill["start"], *drill["restarts"]):
        yield from walk(start, [], [seat["cards"] or () for seat in drill["seats"]])


def in_hindsight(name, deals):
    question, _ = problem(name)
    for _, plays in deals:
        stops = (asked_again(question, plays[:count]) for count in range(len(plays), 0, -1))
        said = answered(next(filter(None, stops))).verdict_so_far
        if not said.startswith("Your card"):
            yield spelled(plays), said


def in_review(name, deals):
    """The suit is spades, at the start of a deal in notrumps. A hand that is out throws hearts."""
    question, _ = problem(name)
    holding, known = question.holding, question.conditions
    if known != BOOK:  # a review knows the conditions only from the whole deal
        return
    for west, plays in deals:
        east = tuple(card for card in holding.missing if card not in west)
        spades = {"N": holding.north, "S": holding.south, "W": west, "E": east}
        pack = [(suit, rank) for rank in reversed(SUIT) for suit in "HDC"]
        hands = {}
        for seat, held in spades.items():
            rest, pack = pack[: 13 - len(held)], pack[13 - len(held) :]
            hands[seat] = (held, *((*(r for s, r in rest[::-1] if s == suit),) for suit in "HDC"))
        board = Board(1, "1", hands, declarer="S", contract=Bid(3, "NT"))
        spare = {
            seat: [
                (suit, rank) for suit, held in zip("HDC", hand[1:], strict=True) for rank in held
            ]
            for seat, hand in hands.items()
        }
        cards = [TableCard(s, *(("S", c) if c != OUT else spare[s].pop())) for s, c in plays]
        tricks = [(*cards[at : at + 4],) for at in range(0, len(cards), 4)]
        for at, card in enumerate(cards):
            if card.seat in "NS" and card.suit == "S":
                turn = TableTurn(board, "S", (*tricks[: at // 4],), tricks[at // 4][: at % 4], card)
                if (judged := judge_turn(turn)) and judged.verdict not in ("best", "plays-for"):
                    yield spelled(plays[: at + 1]), judged.verdict


JUDGES = [in_four_hands, in_two_hands, on_the_page, in_hindsight, in_review]


@pytest.mark.parametrize("name", range(len(KNOWN) + 3))
def test_no_judge_objects_to_the_printed_line(name):
    played = deals(name)
    assert {judge.__name__: found for judge in JUDGES if (found := [*judge(name, played)])} == {}


@pytest.mark.parametrize("judge", JUDGES)
def test_a_judge_that_knows_only_one_answer_is_caught(judge, monkeypatch):
    """The two-hand tables go by the line, so there the fault is to forget who has played what."""
    _remembered.cache_clear()
    if judge in (in_two_hands, on_the_page):
        monkeypatch.setattr(Verdict, "is_right", property(lambda self: self.is_best))
    else:
        monkeypatch.setattr(Verdict, "ground", property(lambda self: None))
        monkeypatch.setattr(Verdict, "is_right", property(lambda self: self.is_best))
    assert any(any(judge(name, deals(name, 4))) for name in range(4))
    _remembered.cache_clear()


def test_the_defence_keeps_the_decision_alive_for_the_line_that_the_answer_warns_against():
    """With K J 9 4 opposite A 7 3, a finesse of the jack risks the third trick."""
    question = read_question({"north": "KJ94", "south": "A73", "tricks": 3})

    def ace_then_jack(plays):
        own = [card for seat, card in plays if seat in "NS"]
        return dict(enumerate([("S", 14), ("N", 4), ("S", 3), ("N", 11)])).get(len(own))

    for deal in range(20):
        *_, (answer, plays) = live(question, ace_then_jack, deal=str(deal))
        assert all(card < 10 for seat, card in plays[:4] if seat in "EW")
        assert not answer["last"]["isRight"]
