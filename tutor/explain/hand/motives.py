"""Why the first trick is played as it is, and what the card led would show if it were trusted."""

from collections.abc import Sequence
from typing import Final

from tactics.cards import EAST, JACK, TEN, WEST
from tutor.engine import SuitOutlook
from tutor.explain.hand import names
from tutor.explain.hand.counting import shortfall, still_out, top_tricks
from tutor.explain.hand.course import Leg, commonest, every_leg
from tutor.explain.hand.moves import NINE, TRIES, Deed, Stroke
from tutor.explain.hand.names import plural, the
from tutor.explain.hand.placings import SampledDeals, share
from tutor.model.hand.question import DealtCard, WholeHand, first_hand

A_REAL_SWITCH: Final = 0.2  # of the deals
SURE: Final = 0.95


def haste(
    hand: WholeHand,
    sample: SampledDeals,
    outlooks: Sequence[SuitOutlook],
    legs: Sequence[Leg],
    firsts: Sequence[Stroke],
) -> str:
    """For winning the opening lead with the only master, when it could be held back."""
    stroke = commonest(firsts, lambda each: (each.deed, each.card))[0]
    scene, suit, card = stroke.scene, stroke.suit, stroke.card
    if len(hand.played) > 1 or stroke.deed is not Deed.WIN or not card or scene.above(card):
        return ""
    held, others = scene.held(stroke.hand), scene.held(1 - stroke.hand)
    is_second = stroke.hand == first_hand(stroke.leader)
    if shortfall(hand) <= 0 and not legs and held[1:] and top_tricks(hand, suit) == 1:
        return ": with enough tricks in sight, take no risk"
    if not (legs and held[1:]) or top_tricks(hand, suit) > 1:
        return ""
    if is_second and len(held) == 2 and len(others) == 4 and NINE <= others[0].rank <= TEN:
        return f", to block the suit if {hand.seats.east} has a doubleton honour"
    if (weak := _weakest(hand, sample, outlooks, legs)) is not None:
        return f": if you lost this trick, they might switch to {plural(weak)}"
    if is_second and legs[0].usual.deed in TRIES and legs[0].usual.first.leader == stroke.hand:
        return f", so as to lead {plural(legs[0].suit)} from there"
    return ""


def _weakest(
    hand: WholeHand, sample: SampledDeals, outlooks: Sequence[SuitOutlook], legs: Sequence[Leg]
) -> int | None:
    """A suit in which, with this trick and the lead once more, they may take too many."""
    busy = {hand.played[0].suit, *(leg.suit for leg in every_leg(legs))}
    entries = int(any(leg.usual.deed not in (Deed.TEST, Deed.UNBLOCK) for leg in legs))

    def beaten(suit: int, tricks: int) -> float:
        fatal = (outlooks[suit].costs(tricks, who, entries) for who in (EAST, WEST))
        return max(share(sample.among(suit, each), sample.every) for each in fatal)

    def risk(suit: int) -> float:
        return (beaten(suit, hand.spare) - beaten(suit, hand.spare + 1)) * (hand.spare > 2)

    weakest = max((suit for suit in range(4) if suit not in busy), key=risk, default=None)
    return weakest if weakest is not None and risk(weakest) >= A_REAL_SWITCH else None


def if_fourth_highest(
    hand: WholeHand, sample: SampledDeals, outlooks: Sequence[SuitOutlook], legs: Sequence[Leg]
) -> str:
    """The lowest card that is out would show a suit of four, against which a sure loser is safe."""
    lead, *later = hand.played
    out, busy = hand.missing(lead.suit), {leg.suit for leg in every_leg(legs)}
    is_even = lead.rank == out[-1] < TEN and len(out) <= 8 and hand.spare >= 4
    if later or not is_even or hand.shown[WEST].lengths[lead.suit] != (0, 13):
        return ""
    for suit in (each for each in range(4) if each not in (*busy, lead.suit)):
        best = max(hand.left[0][suit] + hand.left[1][suit], default=0)
        higher = [DealtCard(suit, rank) for rank in still_out(hand, suit) if rank > best]
        made = sample.among(suit, outlooks[suit].gives(shortfall(hand), 1))
        is_stopped = all(top_tricks(hand, each) for each in range(4) if each != suit)
        if len(higher) == 1 and best > JACK and is_stopped and share(made, sample.every) >= SURE:
            shows = f"{names.defender(hand, WEST)} has only four {plural(lead.suit)}"
            trusted = f"if you trust {the(lead)} to be fourth highest, {shows}"
            return f"{trusted}: then win the lead and drive out {the(*higher)} instead"
    return ""
