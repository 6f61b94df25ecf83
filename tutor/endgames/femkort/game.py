"""Femkort from end to end: reading a deal, solving it and walking through it."""

from fractions import Fraction
from typing import Final

from tutor.endgames import reading
from tutor.endgames.cards import OpenHand, PackCard, codes, seated
from tutor.endgames.femkort import words
from tutor.endgames.femkort.rules import EAST, SEATS, WEST, FemkortDeal
from tutor.endgames.femkort.search import searched_winning_cards
from tutor.endgames.femkort.theory import BY_THE_TRACE, choose, trace, winner, winning_cards
from tutor.endgames.game import CardValues, Endgame, Move, Playout, SolvedEnding

COLUMNS: Final = ("west", "east", "lead", "led")
PACK: Final = {face: rank for rank, face in enumerate("23456789TJQKA", start=2)}


def deal(west: OpenHand, east: OpenHand, lead: str, led: PackCard | None) -> FemkortDeal:
    """A checked position. With no `lead`, the holder of the led card leads, or else West."""
    hands = west, east
    with reading.blaming("lead"):
        leader = reading.read_seat(lead, SEATS, "the player on lead")
    if leader is None:
        is_easts = led is not None and led not in west and (led in east or len(east) < len(west))
        leader = EAST if is_easts else WEST
    other = hands[1 - leader]
    if led in other:
        raise reading.fault(
            f"{SEATS[leader]} is on lead, but the led card {led} is {SEATS[1 - leader]}'s: "
            "change one or the other",
            "lead",
            "led",
        )
    short = len(hands[leader]) == len(other) - 1
    hands = seated(leader, reading.with_led(hands[leader], led, short, f"{SEATS[leader]}'s"), other)
    reading.refuse_repeats(west=hands[WEST], east=hands[EAST])
    with reading.blaming("west", "east"):
        reading.refuse_uneven({"West": len(hands[WEST]), "East": len(hands[EAST])})
    return FemkortDeal(hands, leader, led)


def read(fields: reading.EndingFields) -> FemkortDeal:
    text = reading.texts(fields, COLUMNS)
    with reading.blaming("west"):
        west = reading.read_cards(text["west"], PACK, "West's hand")
    with reading.blaming("east"):
        east = reading.read_cards(text["east"], PACK, "East's hand")
    with reading.blaming("led"):
        led = reading.read_card(text["led"], PACK, "the led card")
    return deal(west, east, text["lead"], led)


def write(position: FemkortDeal) -> dict[str, str]:
    west, east = map(codes, position.hands)
    led = {"led": position.led.code} if position.led else {}
    return {"west": west, "east": east, "lead": SEATS[position.leader][0], **led}


def _sample_game(position: FemkortDeal) -> Playout[FemkortDeal]:
    line = []
    while not position.over:
        card, rule = choose(position)
        after = position.play(card)
        line.append(Move(position, card, after, (words.reason(position, card, rule),)))
        position = after
    return tuple(line)


def _valued(position: FemkortDeal, winning: OpenHand) -> CardValues:
    return {card: Fraction(1 if card in winning else -1) for card in position.legal}


def _searched(position: FemkortDeal) -> CardValues | None:
    winning = searched_winning_cards(position)
    return None if winning is None else _valued(position, winning)


def _record(answer: SolvedEnding[FemkortDeal]) -> dict[str, object]:
    return {
        "trace": trace(answer.position.hands),
        "winner": SEATS[answer.winner][0],
        "winning_moves": [card.code for card, value in answer.values.items() if value > 0],
        "confirmed": answer.confirmed,
    }


FEMKORT: Final = Endgame[FemkortDeal](
    name="femkort",
    columns=COLUMNS,
    # Rule 5 is no theme: with only excess cards left, no lead is wrong.
    themes=(*(i for r, i in words.IDEAS.items() if r != 5), words.ZERO_TRACE, words.EXCESS_TRAP),
    subtle_themes=frozenset({words.IDEAS[BY_THE_TRACE], words.EXCESS_TRAP}),
    read=read,
    fields=write,
    values=lambda position: _valued(position, winning_cards(position)),
    lines=lambda position: (_sample_game(position),),
    searched=_searched,
    taught=winner,
    best_card=lambda position: choose(position)[0],
    sound_card=lambda position: choose(position)[0],
    explain=words.explain,
    record=_record,
    state=lambda position, _: words.state(position),
    why=words.consequence,
)
