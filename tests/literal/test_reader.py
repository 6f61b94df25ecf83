"""The literal reader, on hand-written texts whose results are counted by hand or published."""

from fractions import Fraction

import pytest

from tests.literal.playing import from_the_top
from tests.literal.reader import Reading, Unplayable
from tests.literal.table import EITHER, Position, ranks
from tests.literal.words import Unreadable

SHORT_HONOURS = (
    "Lead low from North to the nine. If East plays an honour, play low, then run the nine, then "
    "finesse the ten. If East shows out, take the marked finesse. Otherwise cash the ace, then "
    "lead towards the ten."
)
DOUBLE_FINESSE = (
    "Finesse the ten. If West plays the king or jack, finesse the ten. Otherwise finesse the queen."
)


def value(holdings, text, tricks=None, defence="best", **conditions):
    return Reading(*holdings.split("/"), text, tricks, conditions, defence).value


def played(holdings, west, text, rounds=1, **conditions):
    """The first tricks of one deal against beginners, who have no choice of card."""
    east = "".join(card for card in "AKQJT98765432" if card not in holdings + west)
    conditions |= {"west": west, "east": east}
    reading = Reading(*holdings.split("/"), text, None, conditions, "beginner")
    (result,) = reading.results
    return " ".join(reading.show(result.deal).partition("play ")[2].split()[:rounds])


def point(text, *cases):
    return {"text": text, "cases": list(cases)}


@pytest.mark.parametrize(
    ("holdings", "tricks", "text", "figure"),
    [
        ("AQ/32", 2, "Finesse the queen.", "1/2"),
        ("AQ/32", None, "Finesse the queen. This makes 1.50 tricks on average.", "3/2"),
        ("AQ/32", 2, "Cash the ace.", "13/10925"),
        ("AQ/32", 1, "One trick is certain.", "1"),
        ("AQT/432", 3, DOUBLE_FINESSE, "6/25"),
        ("AJT/432", 2, "Finesse the jack, then finesse the ten.", "19/25"),
        ("KQ2/543", 2, "Lead low to the king, then lead low to the queen.", "1/2"),
        ("A5432/876", 3, "Lead low from North and duck twice.", "78/115"),
        ("KQ2/543", 2, "Lead from South towards the king, then lead towards the queen.", "1/2"),
        ("AKQT/432", 4, "Cash the ace, king and queen.", "871/1610"),
        ("AT32/954", 2, SHORT_HONOURS, "9259/16100"),
    ],
)
def test_a_line_reaches_its_known_figure(holdings, tricks, text, figure):
    assert value(holdings, text, tricks) == Fraction(figure)


@pytest.mark.parametrize(
    ("text", "trick"),
    [
        ("Cash the ace.", "N:A526"),
        ("Lead the queen.", "N:Q52K"),
        ("Run the jack from South.", "S:JKA5"),
        ("Run the nine.", "S:963T"),
        ("Cash the ace, playing the nine under it.", "N:A596"),
        ("Cash the ace, unblocking the nine so as not to block the suit.", "N:A596"),
        ("Finesse the queen.", "S:26Q5"),
        ("Lead low and finesse the queen.", "S:26Q5"),
        ("Lead low from North to the jack.", "N:35JK"),
        ("Lead the nine to the ace.", "S:96A5"),
        ("Lead the nine and finesse the queen.", "S:96Q5"),
        ("Lead the nine and overtake with the queen.", "S:96Q5"),
        ("Lead the jack and overtake with the queen.", "S:JKA5"),
        ("Lead low from South and duck.", "S:2635"),
        ("Lead low from North and beat East's card as cheaply as you can.", "N:359K"),
        ("Finesse the queen (but play the ace if West plays low).", "S:26A5"),
        (
            "Finesse the queen (but play the ace if West shows out and play low if West plays "
            "the six).",
            "S:2635",
        ),
        ("Run the jack. If West covers, play low.", "S:JK35"),
        ("Run the nine. If West plays the six, play the ace.", "S:96A5"),
        ("Run the nine. If West plays the six, win with the queen.", "S:96Q5"),
        ("Run the nine. If West plays the six, cover with the queen.", "S:96Q5"),
        ("Lead low from South and duck. If West plays low, cover his card.", "S:26Q5"),
        ("Lead low from South and duck. If West plays low, cover if you can.", "S:26Q5"),
        ("Run the nine. If it wins, run the jack. If West plays low, play the queen.", "S:96Q5"),
        ("Cross to South and run the nine, to keep the lead in South.", "S:963T"),
        ("Cross to South if need be and lead low and duck.", "S:2635"),
        ("Run the nine, to keep a way into North's hand.", "S:963T"),
        ("Finesse the queen, to put North on lead.", "S:26Q5"),
        ("Run the nine so that South can keep the lead.", "S:963T"),
        ("Play from the top.", "N:A526"),
        ("Cash your winners from the top.", "N:A526"),
    ],
)
def test_each_step_plays_the_cards_that_the_manual_gives(text, trick):
    assert played("AQ43/J92", "K6", text) == trick


@pytest.mark.parametrize(
    ("condition", "holds"),
    [
        ("it wins", True),
        ("you win the trick", True),
        ("it loses", False),
        ("West plays the king", True),
        ("East plays the king", False),
        ("West plays the king, queen or ten", True),
        ("West plays the eight or higher", True),
        ("East plays the six or lower", True),
        ("West plays the six or lower", False),
        ("West plays an honour", True),
        ("West plays low", False),
        ("West covers", True),
        ("East covers", False),
        ("the king appears", True),
        ("the ten appears", False),
        ("the ten does not appear", True),
        ("nobody plays the king or ten", False),
        ("no honour appears", False),
        ("East shows out", False),
        ("either defender shows out", False),
        ("it wins and East shows out", False),
        ("it loses and East shows out, or if West covers and East plays low", True),
    ],
)
def test_each_condition_speaks_of_the_round_just_played(condition, holds):
    text = f"Run the jack. If {condition}, cash the queen. Otherwise run the nine."
    assert played("AQ43/J92", "K6", text, 2).startswith("S:JKA5 " + ("N:Q" if holds else "S:9"))


@pytest.mark.parametrize("condition", ["West shows out", "either defender shows out"])
def test_a_show_out_is_seen(condition):
    text = f"Cash the ace. If {condition}, run the nine. Otherwise cash the queen."
    assert played("AQ43/J92", "", text, 2) == "N:A52- S:9-3T"


def test_a_hand_with_no_card_discards():
    assert played("AK32/-", "54", "Lead low from North.") == "N:26-4"


@pytest.mark.parametrize(
    ("holdings", "tricks", "text", "conditions", "figure"),
    [
        ("AT876/K543", 5, "Finesse the ten.", {"played": "S:K 2 6 J; S:3 9"}, "11/17"),
        ("AT876/K543", 5, "Play the ace.", {"played": "S:K 2 6 J; S:3 9"}, "6/17"),
        (
            "Q2/AT3",
            2,
            "Play low from North and win as cheaply as you can, then lead low to the queen.",
            {"played": "W:5"},
            "1",
        ),
        ("Q2/A43", 2, "Play the queen from North.", {"played": "W:5"}, "10886/21793"),
        ("KQ/-", 2, "Run the king, ruffing if it is covered.", {"ruffs": (0, 1)}, "1/2"),
        ("432/-", 2, "Ruff two low cards.", {"ruffs": (0, 2)}, "1"),
        ("KQ/32", 1, "Lead low to the king.", {"lose": 0, "east": "A"}, "0"),
        ("KQ/32", 1, "Lead the king.", {"danger": "E"}, "1/2"),
        ("AQ/32", 2, "Finesse the queen.", {"west_points": (3, 4)}, "1"),
    ],
)
def test_a_situation_reaches_its_known_figure(holdings, tricks, text, conditions, figure):
    assert value(holdings, text, tricks, **conditions) == Fraction(figure)


@pytest.mark.parametrize(
    ("text", "conditions"),
    [
        ("Ruff a low card.", {"ruffs": (0, 1)}),
        ("Cash the ace.", {"played": "N:A 5 2 6"}),
        ("Play low from South and duck.", {"played": "W:5"}),
    ],
)
def test_a_step_that_the_situation_forbids_is_unplayable(text, conditions):
    with pytest.raises(Unplayable):
        value("AQ4/32", text, **conditions)


def test_a_duck_never_covers():
    assert played("AQ3/42", "K", "Lead low from South and duck.") == "S:2K35"
    assert played("AQ3/42", "K", "Finesse the queen.") == "S:2KA5"


def test_winners_are_cashed_in_the_worst_order_unless_the_words_give_one():
    assert value("AK32/QJ4", "Play from the top.", 4) < 1
    assert value("AK32/QJ4", "Cash your winners, South's first.", 4) == 1
    assert value("AK32/QJ4", "Cash your winners, North's first.", 4) < 1


def test_two_hands_that_tie_are_both_readings():
    position = Position(ranks("A2"), ranks("K3"), ranks("Q"), ranks("J"), None, None, EITHER)
    assert [hand for hand, _ in from_the_top(position, None)] == ["North", "South"]


@pytest.mark.parametrize(
    ("ending", "marked"),
    [
        ("", False),
        (", then play on from the top", False),
        (", then take the marked finesse", True),
    ],
)
def test_a_marked_finesse_is_taken_only_when_the_words_say_so(ending, marked):
    east_is_short = Fraction(6, 805) + Fraction(39, 644)
    figure = Fraction(871, 1610) + marked * east_is_short
    assert value("AKQT/432", f"Cash the ace and king{ending}.", 4) == figure


@pytest.mark.parametrize(("defender", "gains"), [("West", True), ("East", False)])
def test_leading_through_a_defender_helps_only_if_he_has_the_cards(defender, gains):
    first, west_has_all_seven = "Lead low from South to the king.", Fraction(3, 1150)
    through = f"{first} If East shows out, keep leading through {defender}."
    assert value("KQ2/543", through, 2) - value("KQ2/543", first, 2) == gains * west_has_all_seven


@pytest.mark.parametrize(("word", "prevails"), [("If", True), ("Otherwise, if", False)])
def test_a_show_out_prevails_over_an_earlier_case(word, prevails):
    plain = "Finesse the queen. If it wins, play from the top."
    text = f"{plain} {word} East shows out, finesse the jack."
    assert value("AQJ/432", text, 3) - value("AQJ/432", plain, 3) == prevails * Fraction(3, 1150)


def test_giving_up_a_trick_may_mean_any_card():
    assert value("5432/876", "Give up a trick.", 1) == value("5432/876", "Run the eight.", 1)
    assert value("A2/43", "Give up a trick.", 1) == 1
    assert value("AK2/Q43", "Give up a trick.", 3) == 0


def test_a_condition_that_names_part_of_a_run_gains_nothing_by_it():
    text = "Finesse the jack. If East plays the king, play from the top. Otherwise finesse the ten."
    either = text.replace("the king", "the king or queen")
    # East's lone honour may always be the king, so the second finesse is never taken.
    assert value("AJT/432", text, 2) <= value("AJT/432", either, 2) < Fraction(19, 25)


def test_a_summary_nests_as_its_outline_does():
    summary = (
        "Cash the ace. If East shows out, finesse the nine; then, if it wins, cash the king "
        "(then, if the jack appears, cash the queen; otherwise play from the top); otherwise "
        "cash the queen; if it loses, play from the top. Otherwise cash the king. If East shows "
        "out, finesse the ten."
    )
    inner = point("If the jack appears, cash the queen."), point("Otherwise play from the top.")
    outline = point(
        "Cash the ace.",
        point(
            "If East shows out, finesse the nine.",
            point("If it wins, cash the king.", *inner),
            point("Otherwise cash the queen.", point("If it loses, play from the top.")),
        ),
        point("Otherwise cash the king.", point("If East shows out, finesse the ten.")),
    )
    assert value("AKQT9/432", summary, 5) == value("AKQT9/432", [outline], 5)
    assert played("AKQT9/432", "J765", summary, 3) == "N:A825 N:K-36 S:47T-"
    assert played("AKQT9/432", "J765", [outline], 3) == "N:A825 N:K-36 S:47T-"


def test_what_is_known_reweighs_the_layouts():
    text = "Finesse the queen."
    assert value("AQ/32", text, 2, vacant=(12, 9)) == Fraction(12, 21)
    assert value("AQ/32", text, 2, west="K") == 1
    assert value("AQ/32", text, 2, east="K") == 0
    assert value("AQ/32", text, 2, west_length=(3, 3)) == Fraction(3, 9)
    assert value("AQ/32", text, 2, east_length=(3, 3)) == Fraction(6, 9)


def test_a_beginner_never_holds_up_the_ace():
    text = "Lead low to the king. If East plays the ace, finesse the ten. "
    text += "Otherwise lead low to the queen."
    assert value("KQT/432", text, 2, "beginner") >= Fraction(3, 4) > value("KQT/432", text, 2)


def test_an_honest_defender_never_false_cards():
    lie = {"west": "8765", "east": "QT"}
    text = "Cash the ace. If East plays the queen, lead low from North and duck."
    assert value("AKJ9/432", text, 4, "honest", **lie) == 1
    assert value("AKJ9/432", text, 4, "best", **lie) == 0


def test_a_dropped_branch_falls_short_and_shows_where():
    reading = Reading("AQT", "432", DOUBLE_FINESSE.replace("king or ", ""), 3)
    assert reading.value < Fraction(6, 25)
    assert "play S:2KA" in reading.loss()


def test_a_dropped_answer_falls_short():
    text = SHORT_HONOURS.replace(
        "play low, then run the nine, then finesse the ten", "cash the ace"
    )
    assert value("AT32/954", text, 2) < Fraction(9259, 16100)


def test_words_that_stop_early_fall_short():
    assert value("AJT/432", "Finesse the ten.", 2) < Fraction(19, 25)


@pytest.mark.parametrize("defence", ["best", "honest", "beginner"])
def test_a_card_that_has_gone_is_an_error_even_after_a_foolish_defence(defence):
    with pytest.raises(Unplayable, match=r"the ace has gone: West K5, .* play S:2KA"):
        text = "Finesse the queen, then cash the ace."
        value("AQ4/32", text, 2, defence, west="K5", west_length=(2, 2), east="JT9876")


def test_a_card_may_have_gone_once_the_words_have_ended():
    assert value("AQ/32", "Finesse the queen, then cash the ace.", 1) == 1
    assert value("AQ/32", "Finesse the queen. If it loses, cash the queen.", 2) == Fraction(1, 2)


def test_a_step_needs_an_entry_only_while_the_goal_has_a_chance():
    text = "Finesse the queen, then finesse the jack."
    assert value("AQJ/432", text, 3, entries=(1, 1), lead="S") == Fraction(1, 2)
    with pytest.raises(Unplayable, match="no entry to South"):
        value("AQJ/432", text, 3, entries=(0, 0), lead="S")
    lie = {"west": "K98", "east": "T765", "defence": "beginner"}
    assert value("AQJ/432", text, 3, entries=(0, 0), lead="S", **lie) == 0


def test_third_hand_cannot_see_fourth_hands_card():
    with pytest.raises(Unplayable, match="depends on what East plays"):
        value("AQ/32", "Finesse the queen. If East plays the king, play the ace.", 2)


@pytest.mark.parametrize(
    "text",
    [
        "Hook the queen.",
        "Finesse the queen",
        "Lead low and duck.",
        "Lead low from South and beat East's card as cheaply as you can.",
        "Finesse the queen, then repeat the finesse.",
        "Play from the top, then cash the ace.",
        "Finesse the queen. If it feels right, cash the ace.",
        "Finesse the queen. This wins. Otherwise cash the ace.",
        [point("Finesse the queen."), point("Cash the ace.")],
        [point("Cash the ace.", point("Otherwise play low."), point("If it wins, play low."))],
    ],
)
def test_words_outside_the_manual_are_refused(text):
    with pytest.raises(Unreadable):
        value("AQ/32", text, 2)
