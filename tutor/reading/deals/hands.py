"""The cards of a diagram: a whole deal, a few suits, or an ending."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Final

from tactics.cards import SUIT, Cards
from tutor.model.errors import InputError
from tutor.model.text.messages import quoted
from tutor.model.text.prose import listed
from tutor.reading.deals.board import (
    HAND_SIZE,
    SEAT_NAMES,
    SEATS,
    SUIT_NAMES,
    Board,
    Cardplay,
    Damaged,
    Direction,
    Extent,
    FullHand,
    Hands,
    Spacer,
    TableCard,
    seat_after,
)
from tutor.reading.holdings import card_name, card_named
from tutor.reading.play import ANY_SMALL

_VOIDS: Final = "-–— "


def read_hand(seat: Direction, suits: Sequence[str]) -> FullHand:
    """A hand from the text of its four suits, with ANY_SMALL for each x."""
    hand = []
    for name, text in zip(SUIT_NAMES.values(), suits, strict=True):
        if len(text) > 2 * HAND_SIZE:
            raise InputError(f"{SEAT_NAMES[seat]} has more {name} than there are")
        held = []
        for word in text.strip(_VOIDS).replace("10", "T"):
            card = ANY_SMALL if word in "xX×" else card_named(word)
            if card is None:
                raise InputError(f"{quoted(word)} in {SEAT_NAMES[seat]}'s {name} is not a card")
            held.append(card)
        hand.append(tuple(sorted(held, reverse=True)))
    return tuple(hand)


def dotted_hand(seat: Direction, text: str) -> FullHand:
    """From text such as `AK2.Q54.T98.7632`."""
    if text.count(".") != len(SUIT_NAMES) - 1:
        raise InputError(f"the hand {quoted(text)} should be four suits with dots between")
    return read_hand(seat, text.split("."))


def dealt(board: Board, read: Callable[[], Hands]) -> Board | Damaged | Spacer:
    """The board with the hands that `read` gives, checked and filled in."""
    try:
        written = read()
        hands = {seat: written[seat] for seat in SEATS if any(written.get(seat, ()))}
        if not any(seat_after(seat, 2) in hands for seat in hands):
            return Spacer(board.label)
        if lead := _lone_lead(hands, board.declarer):
            hands = _with_spots(hands, declarer := seat_after(lead.seat, 3))
            hands = {seat: hands[seat] for seat in SEATS if seat in _side(declarer)}
            return replace(board, hands=hands, declarer=declarer, play=Cardplay(((lead,),)))
        extent, south = _extent(hands), _our_seat(hands, board.declarer)
        whole = _completed(_with_spots(hands, south), extent, south)
    except InputError as error:
        return Damaged(board.number, board.label, str(error))
    return replace(board, hands=whole, extent=extent)


def _lone_lead(hands: Hands, declarer: Direction | None) -> TableCard | None:
    """A declarer's problem shows two whole hands, and of each defender a card at most."""
    sizes = {seat: sum(map(len, hand)) for seat, hand in hands.items()}
    for seat in (declarer,) if declarer else ("S", "E", "N", "W"):
        left, right = _side(seat_after(seat))
        is_whole = all(sizes.get(each) == HAND_SIZE for each in _side(seat))
        if is_whole and sizes.get(left) == 1 and sizes.get(right, 0) <= 1:
            held = zip(SUIT_NAMES, _with_spots(hands, seat)[left], strict=True)
            return next(TableCard(left, suit, cards[0]) for suit, cards in held if cards)
    return None


def _side(seat: Direction) -> tuple[Direction, Direction]:
    return seat, seat_after(seat, 2)


def _extent(hands: Hands) -> Extent:
    """A hand that is a card short is a slip, and must not pass for a teacher's diagram."""
    sizes = {seat: sum(map(len, hand)) for seat, hand in hands.items()}
    suits = [count for suit in zip(*hands.values(), strict=True) if (count := sum(map(len, suit)))]
    are_level, every_suit = len(set(sizes.values())) == 1, len(suits) == len(SUIT_NAMES)
    if max(sizes.values()) < HAND_SIZE:
        if are_level and (every_suit or len(hands) == len(SEATS)):
            return "ending"
        if not every_suit:
            return "suits"
    for seat, size in sizes.items():
        if size != HAND_SIZE:
            raise InputError(f"{SEAT_NAMES[seat]}'s hand should have 13 cards, not {size}")
    return "deal"


def _our_seat(hands: Hands, declarer: Direction | None) -> Direction:
    """Declarer if his side is shown, and otherwise South or East."""
    return next(s for s in (declarer or "S", "S", "E") if {*_side(s)} <= set(hands))


def _with_spots(hands: Hands, south: Direction) -> dict[Direction, FullHand]:
    """As in `solve`, the x's are the lowest cards: declarer has the lowest of all, then dummy."""
    order = [seat for steps in (0, 2, 3, 1) if (seat := seat_after(south, steps)) in hands]
    suits: dict[Direction, list[Cards]] = {seat: [] for seat in hands}
    for place, name in enumerate(SUIT_NAMES.values()):
        spare = list(_undealt(hands, place))
        for seat in order:
            held = hands[seat][place]
            if held.count(ANY_SMALL) > len(spare):
                raise InputError(f"the hands have more than 13 {name}")
            named = [spare.pop() if card == ANY_SMALL else card for card in held]
            suits[seat].append(tuple(sorted(named, reverse=True)))
    return {seat: tuple(held) for seat, held in suits.items()}


def _completed(hands: Hands, extent: Extent, south: Direction) -> Hands:
    """With a deal's fourth hand filled in, and without defenders who are only partly shown."""
    if len(hands) == 2 or extent == "ending":
        return hands
    rest = tuple(_undealt(hands, place) for place in range(len(SUIT_NAMES)))
    if extent == "deal":
        return {seat: hands.get(seat, rest) for seat in SEATS}
    if all(len(suit) in (0, len(SUIT)) for suit in rest):
        return {seat: hands.get(seat, ((),) * len(SUIT_NAMES)) for seat in SEATS}
    return {seat: hands[seat] for seat in hands if seat in _side(south)}


def _undealt(hands: Hands, place: int) -> Cards:
    named = [card for hand in hands.values() for card in hand[place] if card != ANY_SMALL]
    if len(set(named)) < len(named):
        card, suit = max(named, key=named.count), list(SUIT_NAMES.values())[place]
        holders = [SEAT_NAMES[seat] for seat, hand in hands.items() if card in hand[place]]
        raise InputError(f"{card_name(card)} of {suit} is dealt twice, to {listed(holders)}")
    return tuple(card for card in SUIT if card not in named)
