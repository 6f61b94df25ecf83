"""What a defender's lead of the king, queen or jack shows."""

from fractions import Fraction
from math import comb
from random import Random

import pytest

import tutor
from tactics.cards import letter, letters
from tests.situations.test_values import assert_agrees_with_the_plain_search
from tutor.cli import run


def chance(holding, played, tricks, **fields):
    return tutor.solve(holding, played=played, tricks=tricks, **fields).goals[0].value


def test_the_queen_is_with_east_only_when_the_king_was_led_from_a_short_suit():
    # By hand: six cards are out besides the king, and West has 12 places for East's 13.
    short = comb(19, 12) + 5 * comb(19, 11)
    with_the_queen = comb(24, 11)
    assert chance("543/AJ2", "W:K", 2) == Fraction(short, short + with_the_queen)


def test_a_distrusted_lead_is_any_card_of_its_run():
    assert chance("543/AJ2", "W:K", 2, distrust=True) == Fraction(13, 19)


def test_a_lead_that_cannot_be_true_is_a_false_card(capsys):
    known = {"west": "Q"}  # so the jack was not his top card
    assert chance("K32/A54", "W:J", 2, **known) == chance(
        "K32/A54", "W:J", 2, distrust=True, **known
    )
    run(["solve", "K32", "A54", "--played", "W:J", "--west", "Q", "--tricks", "2"])
    assert "false-carded" in capsys.readouterr().out


@pytest.mark.parametrize(
    "question, shown",
    [
        ("543 AJ2 W:K", "he has the queen too, unless he had only one or two cards."),
        ("543 J62 W:K", "he has the queen or ace too, unless"),
        ("A43 T62 E:Q", "only one or two cards, and he does not have the king."),
        ("AT3 K54 W:J", "a true card: he does not have the queen."),
    ],
)
def test_the_answer_says_what_the_lead_shows(question, shown, capsys):
    north, south, played = question.split()
    run(["solve", north, south, "--played", played, "--tricks", "2"])
    assert shown in " ".join(capsys.readouterr().out.split())


@pytest.mark.parametrize("seed", range(40))
def test_honours_led_agree_with_the_plain_search(seed):
    rng = Random(seed)
    led = rng.choice([11, 12, 13])
    others = [card for card in range(2, 15) if card != led]
    others.sort(key=lambda card: rng.random() * (0.3 if card > 9 else 1))
    out, ours, spare = others[:4], others[4:10], others[10:]
    rng.shuffle(out)
    cut = rng.randint(0, 3)
    hands = {"W": [*out[:cut], led], "N": ours[:3], "E": out[cut:], "S": ours[3:]}
    fields = {"north": letters(hands["N"] + spare), "south": letters(hands["S"])}
    played = [f"N~{letters(spare)}"]
    for seats in rng.choice([["W"], ["WNE"], ["WNES"], ["WNES", "SW"], ["WNES", "NESW"]]):
        cards = [letter(hands[seat].pop()) if hands[seat] else "-" for seat in seats]
        played.append(f"{seats[0]}:{' '.join(cards)}")
    extra = rng.choice([{}, {}, {"distrust": True}, {"defence": "honest"}, {"danger": "E"}])
    assert_agrees_with_the_plain_search(fields | extra | {"played": "; ".join(played)})
