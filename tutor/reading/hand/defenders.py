"""What the bidding told of the defenders, and whether any deal fits that and the play."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import combinations
from typing import Final

from tactics.cards import EAST, TEN, WEST, Defender, letter
from tutor.model.errors import InputError
from tutor.model.hand.question import DEFENDING, DealtCard, Shown, WholeHand
from tutor.model.question import points
from tutor.model.several.question import SUITS
from tutor.model.text.prose import counted
from tutor.reading.combinations import read_by_suit
from tutor.reading.deals import HAND_SIZE
from tutor.reading.hand.cards import full_name, plural, read_pack_cards
from tutor.reading.values import marking, read_range, refusal

SHOWN_FIELDS: Final = ("west", "east", "west_length", "east_length", "west_points", "east_points")
_UNKNOWN: Final = Shown()


def read_shown(side: str, given: Mapping[str, object], language: str) -> Shown:
    """From the fields that begin with `west`, or with `east`."""
    lengths = [*_UNKNOWN.lengths]
    for suit, span in read_by_suit(f"{side}_length", given.get(f"{side}_length", ()), SUITS):
        lengths[SUITS.index(suit)] = read_range(f"{side} length", span, "cards", HAND_SIZE)
    if str(cards := given.get(side, ())).count(".") == len(SUITS) - 1:
        advice = "a plan is made without seeing a defender's hand; name only the cards that are"
        raise refusal(side, cards, f"{advice} known, as in SA HK, or leave it out")
    strength = given.get(f"{side}_points", _UNKNOWN.points)
    return Shown(
        frozenset(read_pack_cards(side, cards, language)),
        (*lengths,),
        read_range(f"{side} points", strength, "points in the whole hand", _UNKNOWN.points[1]),
    )


def shown_fields(side: str, shown: Shown) -> dict[str, str]:
    """Empty where nothing is known."""
    spans = zip(SUITS, shown.lengths, _UNKNOWN.lengths, strict=True)
    return {
        side: " ".join(SUITS[suit] + letter(rank) for suit, rank in sorted(shown.cards)),
        f"{side}_length": "|".join(f"{s}:{a}-{b}" for s, (a, b), any in spans if (a, b) != any),
        f"{side}_points": "{}-{}".format(*shown.points) * (shown.points != _UNKNOWN.points),
    }


def believing_if_possible(hand: WholeHand, sides: tuple[str, str]) -> WholeHand:
    """With `distrust` if the play or the bidding belies what the lead seemed to show."""
    with suppress(InputError):
        refuse_impossible(hand, sides)
        return hand
    refuse_impossible(doubted := replace(hand, distrust=True), sides)
    return doubted


def refuse_impossible(hand: WholeHand, sides: tuple[str, str]) -> None:
    """`sides` begin the defenders' fields."""
    for defender in (WEST, EAST):
        _refuse_misplaced(hand, defender, sides[defender])
    suits = [set(_holdings(hand, suit)) for suit in range(len(SUITS))]
    for suit in range(len(SUITS)):
        if not suits[suit]:
            out = counted(len(hand.missing(suit)), plural(suit)[:-1])
            cause = f"the defenders hold {out}, which cannot fit {_known(hand, suit)}"
            raise InputError(f"{cause}; check {_culprits(hand)}")
    wests = {(0, 0)}
    for holdings in suits:
        wests = {(size + more, hcp + add) for size, hcp in wests for more, add in holdings}
    if not (strengths := {hcp for size, hcp in wests if size == HAND_SIZE}):
        least, most = min(wests)[0], max(wests)[0]
        seat, size = (
            (_seat(hand, WEST), least) if least > HAND_SIZE else (_seat(hand, EAST), 26 - most)
        )
        cause = f"{seat} would have at least {size} cards, but a hand holds 13"
        raise InputError(f"{cause}; check {_culprits(hand)}")
    theirs = sum(points(hand.missing(suit)) for suit in range(len(SUITS)))
    for defender in (WEST, EAST):
        own = {hcp if defender == WEST else theirs - hcp: hcp for hcp in strengths}
        low, high = hand.shown[defender].points
        if not (strengths := {own[hcp] for hcp in own if low <= hcp <= high}):
            asked, span = span_text(low, high, _UNKNOWN.points[1]), span_text(min(own), max(own))
            gaps = " but never that" * (min(own) < low <= high < max(own))
            cause = f"{_seat(hand, defender)} cannot have {asked} points"
            fact = f"the defenders hold {theirs}, and with what else is known he has {span}{gaps}"
            raise marking(f"{sides[defender]}_points", f"{cause}: {fact}; change the range")


def _seat(hand: WholeHand, defender: Defender) -> str:
    return (hand.seats.east, hand.seats.west)[defender]


def span_text(low: int, high: int, limit: int | None = None) -> str:
    return str(low) if low == high else f"{low} or more" if high == limit else f"{low} to {high}"


def _played(hand: WholeHand, defender: Defender) -> set[DealtCard]:
    plays = (play for trick in hand.tricks for play in trick.plays())
    return {card for player, card in plays if player == DEFENDING + defender}


def _placed(hand: WholeHand, defender: Defender, suit: int) -> set[int]:
    cards = hand.shown[defender].cards | _played(hand, defender)
    return {card.rank for card in cards if card.suit == suit}


def _refuse_misplaced(hand: WholeHand, defender: Defender, field: str) -> None:
    holders = {hand.seats.north: hand.hands[0], hand.seats.south: hand.hands[1]}
    for card in sorted(hand.shown[defender].cards):
        others = [seat for seat, held in holders.items() if card.rank in held[card.suit]]
        others += [_seat(hand, 1 - defender)] * (
            card.rank in _placed(hand, 1 - defender, card.suit)
        )
        if others:
            cause = f"{_seat(hand, defender)} cannot hold {full_name(card)}, which is {others[0]}'s"
            raise marking(field, f"{cause}; give each card to one hand")


def _lengths(hand: WholeHand, defender: Defender, suit: int) -> tuple[int, int]:
    low, high = hand.shown[defender].lengths[suit]
    if hand.is_void(defender, suit):
        high = min(high, sum(card.suit == suit for card in _played(hand, defender)))
    return low, high


def _holdings(hand: WholeHand, suit: int) -> Iterator[tuple[int, int]]:
    """West's length and points, for each way in which the suit may lie."""
    missing, his = hand.missing(suit), _placed(hand, WEST, suit)
    free = {*missing} - his - _placed(hand, EAST, suit)
    honours = [rank for rank in free if rank >= TEN]
    (low, high), (least, most) = _lengths(hand, WEST, suit), _lengths(hand, EAST, suit)
    for count in range(len(honours) + 1):
        for more in combinations(honours, count):
            for small in range(len(free) - len(honours) + 1):
                size = len(his) + count + small
                fits = low <= size <= high and least <= len(missing) - size <= most
                if fits and hand.fits_lead(suit, {*his, *more}, size):
                    yield size, points((*his, *more))


def _known(hand: WholeHand, suit: int) -> str:
    facts = []
    for defender in (WEST, EAST):
        seat, seen = _seat(hand, defender), len(_placed(hand, defender, suit))
        low, high = hand.shown[defender].lengths[suit]
        said = [f"said to have {span_text(low, high, HAND_SIZE)}"] * ((low, high) != (0, HAND_SIZE))
        if hand.is_void(defender, suit):
            said.append("showing out")
        if seen > low:
            said.append(f"with {seen} placed")
        facts += [f"{seat} {' and '.join(said)}"] if said else []
    return ", and ".join(facts)


def _culprits(hand: WholeHand) -> str:
    if hand.shown == (_UNKNOWN, _UNKNOWN):
        return "the play"
    return "the lengths and the cards that are placed" + " against the play" * (
        len(hand.played) > 1
    )
