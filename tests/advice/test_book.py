import json
from dataclasses import replace
from fractions import Fraction

import pytest

from tactics.cards import KING, Holding
from tests.plain import plain_chances, plain_front
from tutor.api.report import report, settings
from tutor.cli import run
from tutor.engine import Solver
from tutor.model.question import BOOK
from tutor.reading.questions import read_question

NINE_CARDS = ("AJ432", "K765", "--tricks", "5")


@pytest.fixture
def solve(capsys):
    def solve(*words):
        assert run(["solve", *words]) == 0
        out = capsys.readouterr().out
        return json.loads(out) if "--json" in words else " ".join(out.split())

    return solve


def test_with_nine_cards_two_vacant_places_turn_the_drop_into_a_finesse(solve):
    # By vacant places: the last small cards leave West 11 and East e - 1, so e = 12 is a tie.
    text = solve(*NINE_CARDS, "--vacant", "13,8")
    assert "West has 13 vacant places and East 8." in text
    assert "What is known changes the line." in text
    assert "once East has two vacant places fewer than West (11 to 13)" in text


def test_a_line_that_still_stands_is_told_where_it_would_turn(solve):
    text = solve(*NINE_CARDS, "--vacant", "13,12")
    assert "still best here. It would change once East has two vacant places fewer" in text


def test_a_located_card_is_named_as_the_turning_point(solve):
    text = solve("AQ/32", "--goal", "average", "--east", "K")
    assert "East holds the king." in text
    assert "The turning point is knowing who holds the king." in text


def test_a_length_is_eased_until_the_books_line_returns(solve):
    text = solve(*NINE_CARDS, "--west-length", "3-4")
    assert "West has three to four cards in the suit." in text
    assert "leave it once West is known to have three to four cards" in text


def test_without_entries_the_books_line_cannot_be_started_and_a_duck_is_needed(solve):
    asked = ("AK432", "65", "--tricks", "4", "--entries", "0,-", "--lead", "S")
    (goal,) = solve(*asked, "--json")["goals"]
    assert goal["value"] == "286/805"  # a 3-3 break
    assert (goal["book"]["changed"], goal["book"]["value"]) == (True, None)
    text = solve(*asked)
    assert "Outside entries: none to North and unlimited to South. South is on lead." in text
    assert "The entries change the line." in text


def test_a_finesse_from_a_hand_that_cannot_be_reached_cannot_be_started(solve):
    asked = ("AQ", "32", "--tricks", "2", "--entries", "0,0", "--lead", "N")
    assert "needs one outside entry to South, and cannot even be started" in solve(*asked)
    assert solve(*asked, "--json")["goals"][0]["book"]["value"] is None


def test_the_lead_is_said_to_change_nothing_while_entries_are_unlimited(solve):
    assert "North is on lead, which changes nothing" in solve("AQ/32", "--lead", "N")
    assert solve("AQ/32", "--lead", "N", "--json")["goals"] == solve("AQ/32", "--json")["goals"]


def test_the_books_own_question_is_not_compared_with_the_book(solve):
    assert "book" not in solve(*NINE_CARDS)


def test_matchpoints_are_compared_with_the_book_too(solve):
    asked = ("AJ432", "K765", "--goal", "matchpoints", "--vacant", "13,8")
    book = solve(*asked, "--json")["goals"][0]["book"]
    assert book["changed"]
    assert Fraction(book["value"]) < 0
    assert book["turning_point"] == {"fact": "vacant", "beaten": [13, 11], "stands": [13, 12]}


@pytest.mark.parametrize(
    "fields",
    [
        {"north": "AJ9/KT", "vacant": "13,4"},
        {"north": "AJ9/32", "vacant": "13,5"},
        {"north": "AJ9/32", "vacant": "7,11"},
        {"north": "AJ9/32", "east_length": "5-8", "vacant": "10,12"},
        {"north": "KJ/32", "vacant": "6,13", "defence": "honest"},
        {"north": "AQ/32", "west_length": "0-1"},
        {"north": "AQT/32", "east": "J", "vacant": "9,13"},
    ],
)
def test_the_plain_search_agrees_on_both_sides_of_the_turning_point(fields):
    question = read_question(fields)
    holding, known = question.holding, question.conditions
    book = Solver(holding, replace(BOOK, defence=known.defence))

    roomy = replace(known, vacant=BOOK.vacant, west_length=(0, 13), east_length=(0, 13))
    front = plain_front(holding, roomy)

    def book_and_best(target, conditions):
        chances = plain_chances(holding, conditions)

        def value(tricks_on):
            worth = (lambda tricks: tricks >= target) if target else int
            return sum(chance * worth(tricks_on(west)) for west, chance in chances.items())

        results = book.best_line(target).line.results
        made = value(lambda west: results[book.layouts.with_west(west)])
        return made, max(value(line.get) for line in front)

    answered = report(question, settings(of_record=False))
    compared = {each: line for each in answered.answers if (line := answered.book_line(each))}
    assert compared
    for answer, line in compared.items():
        made, best = book_and_best(answer.target, known)
        assert (line.value, line.changed) == (made, made < best)
        if turning := line.turning:
            for value, is_beaten in ((turning.beaten, True), (turning.stands, False)):
                made, best = book_and_best(answer.target, replace(known, **{turning.fact: value}))
                assert (made < best) == is_beaten


def test_a_located_spot_card_does_not_lose_the_thread_of_the_books_line():
    fields = {"north": "AQJ/432", "tricks": 3, "west": "7", "entries": "0,0", "lead": "S"}
    answered = report(read_question(fields), settings(of_record=False))
    (line,) = filter(None, map(answered.book_line, answered.answers))
    # With one lead from South, West's king must be singleton or doubleton: here, with the seven.
    best = plain_chances(Holding.of("AQJ", "432"), answered.question.conditions)[KING, 7]
    assert (line.short, line.changed, line.value) == (True, False, best)


def test_overtaking_a_bare_honour_is_a_change_from_the_book(solve):
    asked = ("AKQ2", "J", "--goal", "average", "--entries", "0,-", "--json")
    (goal,) = solve(*asked)["goals"]
    assert (goal["value"], goal["book"]["changed"]) == ("3", True)
