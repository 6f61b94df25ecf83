from fractions import Fraction

import pytest

from tests.samples import answer_for
from tutor.explain.layouts.comparison import Comparison
from tutor.model.errors import InputError
from tutor.model.text.figures import percent
from tutor.own_line import grade


def test_the_encyclopedias_first_line_grades_as_frank_and_basin_say():
    answer = answer_for("AT32/954", 2)
    graded = grade(answer, "low to the nine, then finesse the ten")
    compared = Comparison(answer.solver.layouts, 2, answer.proof.line.results, graded.results)
    assert graded.value == Fraction(2071, 4025)
    assert [(row.text, percent(row.chance)) for row in compared.gains] == [("HHxx|Hx", "14.53%")]
    assert {row.text for row in compared.losses} == {"KQJx|xx", "KQJxx|x"}
    assert percent(sum(row.chance for row in compared.losses)) == "8.48%"


@pytest.mark.parametrize(
    ("holding", "tricks", "line", "value"),
    [
        (
            "AT32/954",
            2,
            "Low to the 9. If it loses to West, finesse the 10. If East plays an honour, lead to "
            "the nine again; if East shows out or plays an honour, finesse the ten; otherwise "
            "cash the ace.",
            "2071/4025",
        ),
        ("Q5432/J96", 3, "small to the queen; if it loses to East, finesse the nine", "273/575"),
        ("AKJ32/654", 5, "cash A, K", "156/575"),  # the queen doubleton: 2/5 of the 3-2 breaks
        ("AKJ32/654", 5, "Cash the ace and finesse", "39/115"),  # half of the 3-2 breaks
        ("AKQ32/654", 5, "duck", "0"),
        ("AKJ32/654", 5, "play from the top", "156/575"),
        ("AJT9/432", 3, "finesse the jack; if it loses finesse again", "19/25"),
        ("AQ/32", 2, "finesse against the king", "1/2"),
        ("A32/QJT", 3, "finesse the queen", "1/2"),
        ("A32/QJT", 3, "run the queen (but play low if West covers)", "0"),
    ],
)
def test_lines_as_players_write_them(holding, tricks, line, value):
    assert grade(answer_for(holding, tricks), line).value == Fraction(value)


def test_either_defender_may_show_out():
    graded = grade(answer_for("AKJ74/983", 4), "cash the ace; if either shows out, duck")
    assert "If either defender shows out, lead low" in graded.read_as


def test_a_show_out_is_not_swallowed_by_an_earlier_case():
    line = "finesse the nine. If it wins, run the eight. If East shows out, run the eight."
    assert "If East shows out, run the eight" in grade(answer_for("AKJ94/83", 4), line).read_as


def test_it_says_how_it_read_the_line():
    graded = grade(answer_for("AT32/954", 2), "LOW TOWARD THE 9 if it loses cash the ace")
    assert graded.read_as == "Lead low from North to the nine. If it loses, cash the ace."


@pytest.mark.parametrize(
    ("line", "quoted", "advice"),
    [
        ("squeeze West", '"squeeze west"', '"finesse the ten"'),
        ("cash the king", '"cash the king"', '"cash the ace"'),
        ("cash the ace, cash the ace", '"cash the ace"', "you could"),
        ("duck if the moon is full", '"the moon is full"', '"if it loses"'),
        ("cash the ace; if it loses, duck", '"if it loses"', "cannot happen"),
        ("duck, if the ace appears, duck", '"if the ace appears"', "do not hold"),
        ("lead low from West", '"lead low from west"', "North or South"),
        ("duck, duck, duck, duck, duck", '"duck"', "end the line"),
        ("duck, " * 100, "too long", "break it up"),
        ("duck, " * 400, "2,000", "unsaid"),
    ],
)
def test_a_step_that_cannot_be_read_or_played_is_quoted_back(line, quoted, advice):
    with pytest.raises(InputError) as refusal:
        grade(answer_for("AT32/954", 2), line)
    assert quoted in str(refusal.value) and advice in str(refusal.value)
