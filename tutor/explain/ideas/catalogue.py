"""The ideas that a pupil can learn. The first whose condition holds is the reason for a line."""

from collections.abc import Callable
from typing import Final, NamedTuple

from tactics.cards import TEN
from tutor.explain.approach import Approach, Manner
from tutor.explain.ideas.decision import Decision
from tutor.explain.ideas.grounds import (
    Grounds,
    assume_the_lie,
    avoidance,
    cash_first,
    drop,
    duck,
    finesse,
    hold_up_is_free,
    keep_an_entry,
    keep_your_honours,
    lead_toward,
    lowest_first,
    pin,
    restricted_choice,
    ruff,
    safety_play,
    second_hand,
    spare_an_honour,
    two_chances,
)


class Idea(NamedTuple):
    """It guards against a rival that `is_mistaken` so, given the line's play and the rival's.

    Its `words` may name the line's `card`, and the defender led `through`.
    An idea that `stands_alone` is also the reason for a line with no rival.
    """

    name: str
    mistake: str
    is_mistaken: Callable[[Approach, Approach], bool]
    condition: Callable[[Decision], Grounds | None]
    words: str = ""
    stands_alone: bool = False


def _anything(own: Approach, other: Approach) -> bool:
    return True


NOTHING_MATTERS: Final = "nothing matters"
IDEAS: Final = (
    Idea(
        "restricted choice",
        "playing for the second of two equal honours to drop",
        lambda own, other: other.cashes,
        restricted_choice,
    ),
    Idea(
        "keep an entry",
        "winning in the wrong hand, or too soon",
        lambda own, other: other.cashes or other.leads_up,
        keep_an_entry,
    ),
    Idea("ruff", "losing a round that a ruff would have won", _anything, ruff, stands_alone=True),
    Idea("avoidance", "losing the lead when you must not", _anything, avoidance, stands_alone=True),
    Idea(NOTHING_MATTERS, "", lambda own, other: False, hold_up_is_free, stands_alone=True),
    Idea(
        "second hand",
        "playing high too soon, or low when an honour will have no second chance",
        lambda own, other: own.seat == 2,
        second_hand,
        stands_alone=True,
    ),
    Idea(
        "lead toward",
        "leading an honour that will be covered",
        lambda own, other: own.leads_up and other.manner is Manner.RUN and other.hand == own.hand,
        spare_an_honour,
    ),
    Idea(
        "safety play",
        "playing for an overtrick",
        _anything,
        safety_play,
        "this is a safety play, which may cost an overtrick",
    ),
    Idea(
        "pin",
        "leading low when a high card would smother theirs",
        lambda own, other: own.leads_high,
        pin,
        "lead a high card, to pin a lower one that is short",
        stands_alone=True,
    ),
    Idea(
        "cash first",
        "finessing into a short honour",
        lambda own, other: own.cashes and other.is_positional,
        cash_first,
        "cashing {card} caters for a short honour",
    ),
    Idea(
        "drop",
        "finessing when the honour is likelier to fall",
        lambda own, other: own.cashes and other.is_positional,
        drop,
    ),
    Idea(
        "deep finesse",
        "trying the higher card first",
        lambda own, other: other.is_positional and other.hand == own.hand and other.card > own.card,
        lowest_first,
        "try {card} before your higher cards, and keep those for later",
        stands_alone=True,
    ),
    Idea(
        "two chances",
        "staking everything on one card",
        lambda own, other: not (other.leads_high and other.holder == own.holder),
        two_chances,
        stands_alone=True,
    ),
    Idea(
        "lead toward",
        "leading an honour away, or laying down a top card",
        lambda own, other: other.leads_high or (other.cashes and not own.against),
        lead_toward,
        "lead a low card, so that {through} must play before {card}",
        stands_alone=True,
    ),
    Idea(
        "keep your honours",
        "spending a high card that has work to do later",
        lambda own, other: own.leads_high or (not own.against and not other.leads_up),
        keep_your_honours,
    ),
    Idea(
        "duck",
        "spending an honour on a card that would have fallen anyway",
        lambda own, other: other.card >= TEN,
        duck,
        "lose the trick that you can spare with small cards, and keep your high ones",
        stands_alone=True,
    ),
    Idea(
        "finesse",
        "cashing, or finessing the wrong way, when the honour is likelier to be well placed",
        _anything,
        finesse,
        stands_alone=True,
    ),
    Idea(
        "assume the lie",
        "playing for a lie that is rarer, or would not be enough",
        _anything,
        assume_the_lie,
        stands_alone=True,
    ),
)
