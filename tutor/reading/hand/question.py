"""From named fields to a checked `WholeHand`, and back.

The command line, table rows, the app and the Python API all come through here.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Final

from tactics.cards import EAST, NORTH, SOUTH, WEST, Holding
from tutor.model.errors import InputError
from tutor.model.hand.question import DEFENDING, DealtCard, Shown, WholeHand
from tutor.model.question import Bid, Seats
from tutor.model.several.question import SUITS
from tutor.model.text.mentions import Mention, Mentioning
from tutor.model.text.messages import describe
from tutor.reading.contracts import bid_named
from tutor.reading.deals import (
    HAND_SIZE,
    SEAT_NAMES,
    Board,
    Direction,
    hand_text,
    played_in_turn,
    real_seats,
    seat_after,
)
from tutor.reading.hand.cards import (
    EXAMPLE,
    both_hands,
    continued,
    full_name,
    in_letters,
    plural,
    read_pack_cards,
    typed_suits,
)
from tutor.reading.hand.defenders import (
    SHOWN_FIELDS,
    believing_if_possible,
    read_shown,
    refuse_impossible,
    shown_fields,
)
from tutor.reading.holdings import read_letters, read_typed_hand, with_small_cards
from tutor.reading.values import filled_in, marking, read_choice, read_flag, refusal

WHOLE_HAND_FIELDS: Final = (
    *("north", "south", "contract", "lead", "played", "declarer", "letters"),
    *(*SHOWN_FIELDS, "distrust"),
)
_SEATS: Final = {word.lower(): seat for seat, name in SEAT_NAMES.items() for word in (seat, name)}
_PACK: Final = HAND_SIZE * len(SUITS)


def read_whole_hand(fields: Mapping[str, object]) -> WholeHand:
    """`north` is dummy and `south` declarer, wherever `declarer` seats them.

    Values are as for `read_combination`. Keys outside `WHOLE_HAND_FIELDS` are left to the caller.
    """
    given = filled_in(fields)
    language = read_letters(given.get("letters"))
    seats = real_seats(read_seat(given.get("declarer", "S")))
    suits = _typed_hands(given, language)
    bid, play = _bid(given.get("contract")), _play(given, language)
    east, west = (read_shown(side, given, language) for side in _sides(seats))
    hand = WholeHand(
        ((), ()),
        bid.level,
        (*play[: _PACK + 1 if bid.strain == "NT" else 1],),  # nothing here follows a ruff
        bid.strain,
        (east, west),
        read_flag("distrust", given.get("distrust", False)),
        seats,
    )
    hand = _dealt(hand, suits, language)
    _refuse_illegal(hand)
    return believing_if_possible(hand, _sides(seats))


def read_board_hand(board: Board, declarer: Direction, fields: Mapping[str, object]) -> WholeHand:
    """As declarer sees a board. The fields take the place of its contract and its lead."""
    if board.extent != "deal":
        raise InputError("a plan needs two hands of 13 cards, and this diagram shows only a part")
    known = {
        "north": hand_text(board.hands[seat_after(declarer, 2)]),
        "south": hand_text(board.hands[declarer]),
        "lead": str(board_lead(board, declarer) or ""),
    }
    given = filled_in(fields)
    language = read_letters(given.get("letters"))
    known = {name: in_letters(text, language) for name, text in known.items()}
    known["contract"] = str(board.contract or "")
    return read_whole_hand({**known, **given, "declarer": declarer})


def board_lead(board: Board, declarer: Direction) -> DealtCard | None:
    """The recorded lead, if it was made against this declarer."""
    lead = board.opening_lead
    if lead is None or lead.seat != seat_after(declarer):
        return None
    return DealtCard(SUITS.index(lead.suit), lead.rank)


def whole_hand_fields(hand: WholeHand) -> dict[str, str]:
    """The canonical fields that `read_whole_hand` reads back as this hand; no defaults."""
    fields = {
        "north": hand_text(hand.hands[NORTH]),
        "south": hand_text(hand.hands[SOUTH]),
        "contract": f"{hand.level}{hand.strain}",
        "lead": str(hand.played[0]),
        "played": " ".join(map(str, hand.played)) * (len(hand.played) > 1),
        "declarer": hand.seats.south[0] * (hand.seats != Seats()),
        **shown_fields(_sides(hand.seats)[WEST], hand.shown[WEST]),
        **shown_fields(_sides(hand.seats)[EAST], hand.shown[EAST]),
        "distrust": "yes" * hand.distrust,
    }
    return {name: text for name, text in fields.items() if text}


def read_further_play(hand: WholeHand, played: object) -> WholeHand:
    """The hand later on, with declarer or dummy to play.

    Only the laws are checked, since the play may show that the bidding misled.
    """
    play = continued(hand.played[:1], read_pack_cards("played", played, "en", hand.played[:1]))
    if (*play[: len(hand.played)],) != hand.played:
        start = " ".join(map(str, hand.played))
        raise marking("played", f"this plan is for a play that begins {start}; give all its cards")
    later = replace(hand, played=(*play[: _PACK + 1],))
    _refuse_illegal(later)
    refuse_impossible(replace(later, shown=(Shown(), Shown()), distrust=True), _sides(hand.seats))
    if len(play) == _PACK:
        raise marking("played", "all 13 tricks have been played; there is no card left")
    if (player := later.tricks[-1].to_play) >= DEFENDING:
        seat = (hand.seats.east, hand.seats.west)[player - DEFENDING]
        raise marking("played", f"it is {seat}'s turn to play; add his card")
    return later


def read_seat(value: object) -> Direction:
    return read_choice("declarer", value, _SEATS, "write N, E, S or W")


def _sides(seats: Seats) -> tuple[str, str]:
    """By `Defender`. If East-West declare, `west` is still the opening leader."""
    return ("west", "east") if seats.east == "West" else ("east", "west")


def _typed_hands(given: Mapping[str, object], language: str) -> list[list[str]]:
    north, south = given.get("north"), given.get("south")
    if north is None:
        advice = f"give dummy's and then declarer's, as in {EXAMPLE} KQJ5.KT.A83.A964"
        raise marking(
            "north", f"{'dummy has no cards' if south else 'no hands were given'}; {advice}"
        )
    if south is None:
        north, south = both_hands(north, language)
    return [typed_suits("North", north, language), typed_suits("South", south, language)]


def _bid(value: object) -> Bid:
    if value is None:
        example = Mention("contract", "3NT")
        raise marking("contract", Mentioning("the contract is not known; add it, as in ", example))
    if (bid := bid_named(value)) is None:
        raise refusal("contract", value, "give a level from 1 to 7 and NT, as in 3NT")
    return bid


def _play(given: Mapping[str, object], language: str) -> list[DealtCard]:
    lead = read_pack_cards("lead", given.get("lead", ()), language)
    if "lead" in given and len(lead) != 1:
        raise refusal("lead", given["lead"], "name the one card that was led, as in DK or ♦K")
    play = continued(lead, read_pack_cards("played", given.get("played", ()), language, lead))
    if not play:
        example = Mention("lead", "DK")
        raise marking("lead", Mentioning("the opening lead is not known; add it, as in ", example))
    return play


def _dealt(hand: WholeHand, typed: Sequence[Sequence[str]], language: str) -> WholeHand:
    """With its cards. An x is no card of a defender's, and may be one that its hand played."""
    plays = [play for trick in hand.tricks for play in trick.plays()]
    theirs = {card for player, card in plays if player >= DEFENDING}
    theirs |= hand.shown[EAST].cards | hand.shown[WEST].cards
    names = hand.seats.north, hand.seats.south
    held = []
    for field, seat, suits in zip(("north", "south"), names, typed, strict=True):
        try:
            held.append(
                [
                    read_typed_hand(f"{seat}'s {plural(suit)}", text or "-", language)
                    for suit, text in enumerate(suits)
                ]
            )
        except InputError as error:
            raise marking(field, describe(error)) from None
        lengths = [len(each.named) + each.small for each in held[-1]]
        if (size := sum(lengths)) != HAND_SIZE:
            fix = f"add {HAND_SIZE - size}" if size < HAND_SIZE else f"take out {size - HAND_SIZE}"
            shape = "-".join(map(str, lengths))
            raise marking(field, f"{seat} has {size} cards ({shape}), but a hand holds 13; {fix}")
    holdings: list[Holding] = []
    for suit, (north, south) in enumerate(zip(*held, strict=True)):
        for rank in (rank for rank in north.named if rank in south.named):
            cause = f"{full_name(DealtCard(suit, rank))} is in both hands"
            raise marking("south", f"{cause}; give it to {names[0]} or to {names[1]}")
        ours = [tuple(c.rank for p, c in plays if (p, c.suit) == (h, suit)) for h in (NORTH, SOUTH)]
        located = tuple(card.rank for card in theirs if card.suit == suit)
        if not (holding := with_small_cards(north, south, located, (ours[0], ours[1]))):
            cause = f"with those that the defenders have shown, there are over 13 {plural(suit)}"
            raise marking("south", f"{cause}; count the x's again")
        holdings.append(holding)
    dummy, declarer = zip(*(each.hands for each in holdings), strict=True)
    return replace(hand, hands=(dummy, declarer))


def _refuse_illegal(hand: WholeHand) -> None:
    lead, seats = hand.played[0], hand.seats
    for seat, held in zip((seats.north, seats.south), hand.hands, strict=True):
        if lead.rank in held[lead.suit]:
            cause = f"{seats.west} cannot lead {full_name(lead)}, which is {seat}'s"
            raise marking("lead", f"{cause}; name a defender's card")
    hands = dict(zip((seats.north[0], seats.south[0]), hand.hands, strict=True))
    board = Board(0, "", hands, declarer=seats.south[0], contract=Bid(hand.level, "NT"))
    if fault := played_in_turn(board, " ".join(map(str, hand.played))).play.fault:
        raise marking("played", f"{fault}; give every card, in the order played")
    if len(hand.played) > _PACK:
        raise marking("played", "the play has more than 52 cards; give each card once")
