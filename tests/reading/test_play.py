import pytest

from tutor.model.errors import InputError
from tutor.reading.questions import question_fields, question_name, read_question


def as_read(played, holding="AT876/K543", **fields):
    return question_fields(read_question({"north": holding, "played": played, **fields}))


@pytest.mark.parametrize(
    "typed",
    [
        "S:K 2 6 J; S:3 9",
        "s:k,2,6,j; s:3,9",
        "South: K 2 6 J, south: 3 9",
        "S:K26J S:39",
        "S:K-2-6-J / S:3-9",
        "S: ♠K ♠2 ♠6 ♠J\nS: ♠3 ♠9",
        "South led the king, x, x, jack. South leads low, 9",
        "S K x x J; S x 9;",
        ["S:K 2 6 J", "S:3 9"],
    ],
)
def test_the_play_is_read_as_people_type_it(typed):
    assert as_read(typed)["played"] == "S:K 2 6 J; S:3 9"


def test_tens_discards_ruffs_and_thrown_cards_are_read():
    typed = "west threw 7; N:A 10 4 8; n:2 - ruff 9"
    assert as_read(typed, "AKJ32/4")["played"] == "W~7; N:A T 4 8; N:2 - R 9"


def test_in_french_r_is_the_king_and_a_ruff_is_spelled_out():
    read = as_read("N:R 5 4 6; N:2 7 ruff 8", "ARV32/4", letters="fr")
    assert read["played"] == "N:K 5 4 6; N:2 7 R 8"


def test_small_cards_in_the_holding_make_way_for_those_named_in_the_play():
    read = as_read("S:7 2 J Q", "AJx/Kxx")
    assert (read["north"], read["south"]) == ("AJ4", "K73")


def test_two_plays_have_two_names():
    names = {
        question_name(read_question({"north": "AQ2/543", "played": played}))
        for played in ("W:6", "W~6", "S:3 6", "S:3 -")
    }
    assert len(names) == 4
    assert all(name.replace("-", "").isalnum() for name in names)


@pytest.mark.parametrize(
    ("typed", "fault"),
    [
        ("K 2 6 J", 'trick 1 of the play, "K 2 6 J": begin with the seat that led'),
        ("S:K 2 6 J 3", "that is 5 cards"),
        ("S:K 2 6 Z", '"Z" is not a card'),
        ("S:- 2", "the card led must be one of this suit"),
        ("S:K 2 6 J; S:K 9", "trick 2 of the play: South plays the king, which has been played"),
        ("S:A 2", "trick 1 of the play: South plays the ace, which is North's"),
        ("S:Q", "South plays the queen, which is a defender's"),
        ("S:K 2 - J", "North still has the 6, and must follow suit"),
        ("S:K - 6 J; S:3 9", "trick 2 of the play: West plays the 9 after showing out"),
        ("S:K 2; S:3 9", "trick 1 of the play: only the last trick may be unfinished"),
        ("S:K - 6 -", "trick 1 of the play: East shows out, but so has his partner"),
        ("S:K x 6 x; S:3 x", "trick 2 of the play: West plays x, but has no small card left"),
    ],
)
def test_an_impossible_play_gets_one_line_that_names_the_trick_and_the_card(typed, fault):
    with pytest.raises(InputError) as raised:
        as_read(typed)
    assert fault in str(raised.value)
    assert "\n" not in str(raised.value)


@pytest.mark.parametrize(
    ("fields", "fault"),
    [
        ({"played": "S:K 2 6 J; S:3 9", "west_length": "0-1"}, "trick 2 .* West plays the 9, but"),
        ({"played": "S:K 2 6 J", "west": "J"}, "East plays the jack, which is West's"),
        ({"west_points": "4-6"}, "the points missing are in the queen and the jack"),
        ({"west_points": "2", "east": "Q"}, "fits no layout with what else is known"),
        ({"east_points": "0-11"}, "from 0 to 10"),
        ({"played": "W:2", "lead": "N"}, "nobody is on lead"),
        ({"distrust": True}, "add played"),
        ({"ruffs": "1"}, "how often North and South can ruff"),
        ({"lose": "-1"}, "rounds that you can afford to lose"),
        ({"danger": "N"}, "write W or E"),
    ],
)
def test_conditions_that_cannot_hold_together_are_refused(fields, fault):
    with pytest.raises(InputError, match=fault):
        read_question({"north": "AT876/K543", **fields})
