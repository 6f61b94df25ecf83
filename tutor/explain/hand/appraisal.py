"""What a player sees before he plays: where tricks can come from, and what threatens them."""

from collections import Counter
from collections.abc import Iterator, Sequence

from tactics.cards import NORTH, TEN, Hand
from tutor.explain.hand.counting import shortfall, still_out, top_tricks
from tutor.explain.hand.course import OFTEN, Leg, Rehearsal
from tutor.explain.hand.moves import THEIRS, Deed
from tutor.explain.hand.names import plural, the
from tutor.model.hand.question import DealtCard, WholeHand
from tutor.model.text.prose import capitalised, counted, listed, number


def sources(hand: WholeHand, rehearsals: Sequence[Rehearsal]) -> dict[int, int]:
    """The suits that often give more than their top tricks, and how many; the richest first."""
    tops = [top_tricks(hand, suit) for suit in range(4)]
    extras: list[list[int]] = [[] for _ in tops]
    earned = Counter[int]()
    for rehearsal in rehearsals:
        strokes = [each for form in rehearsal for each in form.approach + form.strokes]
        theirs = {each.suit for each in strokes if not each.scene.we_lead}
        for suit, won in Counter(each.suit for each in strokes if each.scene.is_won).items():
            extras[suit] += [won - tops[suit]] * (won > tops[suit])
            earned[suit] += won > tops[suit] and suit not in theirs
    often = [
        suit
        for suit in range(4)
        if earned[suit] > OFTEN * len(rehearsals) or len(extras[suit]) > len(rehearsals) / 2
    ]
    often.sort(key=lambda suit: -sum(extras[suit]))
    return {suit: sorted(extras[suit])[len(extras[suit]) * 4 // 5] for suit in often}


def reserves(extras: dict[int, int], rehearsals: Sequence[Rehearsal]) -> list[int]:
    """The sources that are left to the end, and then just cashed."""
    worked = Counter(
        suit
        for rehearsal in rehearsals
        for suit in {form.first.suit for form in rehearsal if form.deed is not Deed.CLAIM}
    )
    return [suit for suit in extras if worked[suit] < OFTEN * len(rehearsals) / 2]


def source_words(hand: WholeHand, extras: dict[int, int]) -> str:
    if (short := shortfall(hand)) <= 0 or not extras:
        return ""
    if min(extras.values()) >= short:
        suits = listed([*map(plural, extras)], "or")
        return f"{'It' if short == 1 else 'They'} can come from {suits}."
    first, *rest = extras
    parts = [f"{plural(first)} can give {number(extras[first])}"]
    return capitalised(listed(parts + [f"{plural(s)} {number(extras[s])}" for s in rest])) + "."


def side_entries(hand: WholeHand, who: Hand, suit: int) -> list[DealtCard]:
    """His cards in the other suits that may well win a trick that partner leads."""
    return [
        DealtCard(other, rank)
        for other, (mine, partner) in enumerate(
            zip(hand.left[who], hand.left[1 - who], strict=True)
        )
        for rank, low in zip(mine, partner[::-1], strict=False)
        if other != suit and rank > low
        for higher in [sum(card > rank for card in still_out(hand, other))]
        if not higher or (rank >= TEN and higher < min(max(len(mine), len(partner)), 3))
    ]


def dangers(
    hand: WholeHand, extras: dict[int, int], legs: Sequence[Leg], is_sure: bool
) -> Iterator[str]:
    led, spare = hand.played[0].suit, 13 - hand.target - hand.lost
    risks = sum(
        len(leg.usual.first.scene.above(leg.usual.first.card))
        if leg.usual.deed is Deed.DRIVE and leg.usual.first.card
        else 1
        for leg in legs
        if leg.usual.deed not in (*THEIRS, Deed.CASH, Deed.CLAIM)
    )
    stops = top_tricks(hand, led) + (led in extras)
    is_theirs = sum(len(cards[led]) for cards in hand.hands) < 7
    if spare == 1 and risks > 1:
        yield "You can afford to lose only one trick."
    elif (
        spare > 1 and is_theirs and not is_sure and 0 < stops <= min(risks, 2) and led not in extras
    ):
        yield f"The danger is their {plural(led)}: you have only {counted(stops, 'sure stopper')}."
    elif spare > 1 and is_theirs and not is_sure and stops <= min(risks, 2):
        yield f"The danger is that they set up and cash their {plural(led)}."
    for suit in [*extras][:1]:
        long = max((0, 1), key=lambda who: len(hand.left[who][suit]))
        entries = side_entries(hand, long, suit)
        if len(hand.left[long][suit]) > len(hand.left[1 - long][suit]) + 1 and len(entries) < 2:
            whose = "Dummy" if long == NORTH else "Your hand"
            if entries:
                yield f"{whose}'s only side entry is {the(*entries)}."
            else:
                yield f"{whose} has no side entry."
