"""A player's wording is worth what the plain wording of the same line is worth."""

from functools import cache

import pytest

from tests.samples import answer_for
from tutor.model.errors import InputError
from tutor.own_line import grade

answer = cache(answer_for)

WORDINGS = {
    ("AQJ654/T987", 6, "cash the ace"): [
        "play for the stiff king offside",
        "lead the ten to tempt a cover, but rise with the ace if West plays low",
        "hope the king comes down",
        "cash the ace and hope the king comes down",
    ],
    ("AKQJ2/T", 5, "lead the ten to the jack"): ["overtake the ten", "lead the ten and overtake"],
    ("AQJT/5432", 4, "finesse the ten, then the jack, then the queen"): [
        "take the hook, three times if need be"
    ],
    ("K32/654", 1, "low to the king"): ["hope the ace is onside"],
    ("AKJ54/7632", 5, "cash the ace, then finesse the jack"): [
        "cash one high honour and if nothing drops take the hook",
        "ace first in case the queen is stiff, then finesse",
        "take a second-round finesse",
        "finesse after cashing the ace",
        "after cashing the ace, finesse the jack",
        "A then J",
        "ace, and if the queen hasn't shown up, finesse the jack",
        "finesse the jack, but cash the ace first",
        "cash the ace and hope the queen is onside",
        "low to the ace and finesse",
    ],
    ("AKJ54/7632", 5, "cash the ace and king"): [
        "I'd bang down the ace and king and hope the queen falls",
        "go for the 2-2 split",
        "don't finesse, just play ace king",
        "play for the drop by cashing the ace and king",
        "hope for a 2-2 break",
        "cash the ace, don't finesse",
    ],
    ("AKJ54/7632", 5, "finesse the jack"): [
        "first round finesse",
        "play West for the queen",
        "low to the jack and finesse",
    ],
    ("AQ2/543", 2, "finesse the queen"): [
        "hope the king is onside and finesse",
        "3 to the Q",
        "low from hand, queen from dummy",
        "finesse the king",
    ],
    ("AJ9/432", 2, "finesse the nine, then finesse the jack"): [
        "finesse the nine and if that forces an honour finesse the jack",
        "low to the 9 losing to the K or Q, then low to the J",
    ],
    ("AJT2/543", 3, "finesse the ten, then finesse the jack"): [
        "keep finessing",
        "play for split honours",
        "finesse twice: first the ten, then the jack",
        "low to the ten and finesse again",
    ],
    ("KJ32/A954", 3, "cash the king, then finesse the nine"): [
        "safety play: cash the king and lead low towards the nine",
        "king, then low from dummy covering whatever East plays",
    ],
    ("KJ32/A954", 4, "cash the ace, then finesse the jack"): [
        "cross to the ace and finesse on the way back",
    ],
    ("AQ43/JT95", 4, "run the jack"): [
        "table the jack and run it if not covered",
        "start with the jack and finesse",
        "run the J round to East",
    ],
    ("AK432/65", 3, "cash the ace and king, then duck"): [
        "ace, king and a third round",
    ],
    ("A432/Q65", 2, "cash the ace, then low to the queen"): [
        "cash the ace and play one to the queen",
    ],
    ("A432/Q65", 2, "low to the queen"): [
        "underlead the ace to the queen",
    ],
    ("A432/Q65", 2, "run the queen"): [
        "try a Chinese finesse",
        "lead the queen and duck",
    ],
    ("AKT2/Q43", 4, "cash the ace and queen, then finesse the ten"): [
        "cash the ace and queen, and finesse the ten if the jack hasn't appeared",
        "finesse on the third round",
    ],
    ("AJT2/K543", 4, "lead the jack to the king, then finesse the ten"): [
        "lead the jack, and if it isn't covered go up with the king and finesse the other way",
    ],
    ("KQT/543", 2, "low to the king, then low to the queen"): [
        "lead towards the honours twice",
    ],
    ("KQT/543", 2, "low to the king. if it loses, finesse the ten"): [
        "lead low to the king. If East takes the ace, finesse the ten",
        "low to the K; should it lose, low to the 10",
    ],
    ("AJ98/K32", 4, "cash the king, then finesse the jack"): [
        "get the king out of the way, then finesse the jack",
    ],
    ("AK432/65", 3, "duck, then cash the ace and king"): [
        "duck once and then run the suit",
    ],
    ("AJ9/432", 2, "finesse the jack, then finesse the nine"): [
        "jack on the first round, nine on the second",
    ],
    ("AK432/65", 3, "cash the ace, then duck"): [
        "play the ace and duck a round",
        "play the ace and duck",
    ],
    (
        "KQT/543",
        2,
        "low to the king. If it wins, low to the queen. If it loses, finesse the ten.",
    ): [
        "low to the king, then low to the queen if it holds, otherwise low to the ten",
    ],
    ("KQT/543", 2, "low to the king. If it loses, finesse the ten."): [
        "low to the king. if the ace wins, low to the ten",
    ],
}


@pytest.mark.parametrize(
    ("holding", "tricks", "plain", "wording"),
    [(*asked, wording) for asked, wordings in WORDINGS.items() for wording in wordings],
)
def test_a_wording_is_worth_the_same_as_the_plain_one(holding, tricks, plain, wording):
    asked = answer(holding, tricks)
    assert grade(asked, wording).value == grade(asked, plain).value


@pytest.mark.parametrize(
    ("holding", "wording", "read_as"),
    [
        ("AKJ54/7632", "1. ace 2. low to jack", "Cash the ace, then finesse the jack."),
        ("AKJ54/7632", "A -> K", "Cash the ace, then cash the king."),
        ("AJT2/543", "low to the ten and finesse", "Lead low from South and finesse the ten."),
        ("AJ9/432", "lead low, then finesse the nine", "Lead low from South and finesse the nine."),
        ("AJ98/K32", "take the backward finesse", "Run the jack from North."),
        (
            "AQ43/JT95",
            "lead the jack and run the ten",
            "Run the jack from South, then run the ten.",
        ),
        (
            "AKJ54/7632",
            "ace; if no honour appears, finesse",
            "Cash the ace. If the queen does not appear, finesse the jack.",
        ),
        (
            "AQT8/432",
            "finesse the queen; if West plays low (not the nine), finesse the ten",
            "Lead low from South and finesse the queen. "
            "If West plays low (not the nine), finesse the ten.",
        ),
        (
            "AJT2/543",
            "Finesse the ten. If it holds, finesse the jack; if it loses, cash the ace",
            "Lead low from South and finesse the ten. "
            "If you win the trick, finesse the jack. If it loses, cash the ace.",
        ),
        (
            "AJT2/543",
            "Finesse the ten. If it holds, finesse the jack; if that loses, cash the ace",
            "Lead low from South and finesse the ten. "
            "If you win the trick, finesse the jack; then, if it loses, cash the ace.",
        ),
        (
            "AJ92/K53",
            "King. If West drops the ten, finesse the nine; if East drops the ten, cash the ace",
            "Cash the king. If West plays the ten, finesse the nine. "
            "If East plays the ten, cash the ace.",
        ),
        (
            "KJ94/A73",
            "king, ace, and lead towards the J9, covering whatever West plays",
            "Cash the king, then cash the ace, then lead from South, just covering West's card.",
        ),
        *(
            (
                "AJ32/K954",
                f"ace, then low towards the nine, {reply} the king if East shows out",
                "Cash the ace, then finesse the nine (but play the king if East shows out).",
            )
            for reply in ("going up with", "playing")
        ),
        (
            "AKJ54/7632",
            "ace, then play the king if West shows out",
            "Cash the ace. If West shows out, cash the king.",
        ),
        (
            "AKJ52/T3",
            "unblock the ten under the ace",
            "Cash the ace, playing the ten under it.",
        ),
    ],
)
def test_a_wording_is_read_round_by_round(holding, wording, read_as):
    assert grade(answer(holding, 2), wording).read_as == read_as


@pytest.mark.parametrize(
    ("wording", "message"),
    [
        ("cash the ace, then squeeze West", 'understood "cash the ace", but cannot read the step'),
        ("cash the ace, then finese", 'did you mean "finesse"?'),
        ("don't cash the ace", "cannot read"),
        ("cash the ace or finesse", 'at "or"'),
        ("before finessing, cash the ace", "in the order of play"),
        ("finesse later, ace now", "in the order of play"),
        ("finesse, cash the ace first", "in the order of play"),
        ("ace, then a club to hand, then finesse", 'understood "ace", but cannot read'),
        ("cash the ace. This makes it safe to finesse the jack.", "cannot read"),
        ("play East for the queen", "cannot play"),
        ("cash my ace", "South lacks the ace"),
        ("finesse the jack; if the king wins, duck", "you do not play the king to that trick"),
        ("if it loses", "where a step belongs"),
        ("cash the ace (", "bracket"),
    ],
)
def test_a_doubtful_wording_is_refused_rather_than_guessed_at(wording, message):
    with pytest.raises(InputError) as refusal:
        grade(answer("AKJ54/7632", 5), wording)
    assert message in str(refusal.value)


def test_either_of_a_defenders_equals_may_be_named():
    asked = answer("AJT2/543", 3)
    king, queen = (f"if it loses to the {card}, finesse the jack" for card in ("king", "queen"))
    lines = (f"finesse the ten; {cases}" for cases in (king, queen, f"{king}; {queen}"))
    assert {grade(asked, line).value for line in lines} == {asked.proof.value}


def test_two_answers_to_equal_cards_are_refused_with_the_reason():
    line = "finesse the ten. If East plays the king, finesse again. If East plays the queen, duck."
    with pytest.raises(InputError, match="may play either of two equals"):
        grade(answer("AJT2/543", 3), line)


@pytest.mark.parametrize(
    ("holding", "tricks"),
    [
        ("AQ/32", 2),
        ("AQ/32", 1),
        ("AKQ2/543", 4),
        ("K732/J94", 1),
        ("K732/J94", 2),
        ("K732/J94", 3),
        ("K732/J94", None),
        ("AQT8/432", 3),
        ("A5432/QT6", 3),
        ("AT32/K54", 3),
        ("AQ98/432", None),
        ("AJ8x/Txxx", 3),  # "if you lose the first round"
        ("KQJ65/82", 4),  # "the ten and nine both fall"
        ("KQxx/J9x", 3),  # "anything but the ten"
        ("KQ98/xxx", 3),  # "keep leading from South, just covering"
        ("Qxxxx/ATx", 4),  # an exception to an exception
    ],
)
def test_a_whole_summary_reads_back_to_its_stated_value(holding, tricks):
    asked = answer(holding, tricks)
    assert grade(asked, asked.summary).value == asked.proof.value
