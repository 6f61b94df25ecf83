"""Femkort from end to end: reading a deal, solving it and walking through it."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Final

from tutor.endgames.cards import OpenHand, PackCard, Player, codes, seated
from tutor.endgames.femkort import words
from tutor.endgames.femkort.rules import EAST, SEATS, WEST, FemkortDeal
from tutor.endgames.femkort.search import MOST_CARDS, searched_winning_cards
from tutor.endgames.femkort.strategy import BY_THE_TRACE, choose
from tutor.endgames.femkort.trace import trace, winner, winning_cards
from tutor.endgames.game import Endgame, Move, SolvedEnding
from tutor.endgames.reading import (
    EndingFields,
    Pack,
    read_card,
    read_cards,
    read_seat,
    refuse_repeats,
    texts,
    with_led,
)
from tutor.model.errors import InputError, TutorError
from tutor.model.prose import counted

PACK: Final = Pack(
    {face: rank for rank, face in enumerate("23456789TJQKA", start=2)},
    "Femkort's cards run from the two to the ace",
)


def deal(west: OpenHand, east: OpenHand, lead: str, led: PackCard | None) -> FemkortDeal:
    """A checked position. With no `lead`, the holder of the led card leads, or else West."""
    hands = west, east
    leader = read_seat(lead, SEATS, "the player on lead")
    if leader is None:
        is_easts = led is not None and led not in west and (led in east or len(east) < len(west))
        leader = EAST if is_easts else WEST
    other = hands[1 - leader]
    if led in other:
        raise InputError(
            f"{SEATS[leader]} is on lead, but the led card {led} is {SEATS[1 - leader]}'s: "
            "change one or the other"
        )
    short = len(hands[leader]) == len(other) - 1
    hands = seated(leader, with_led(hands[leader], led, short, f"{SEATS[leader]}'s"), other)
    refuse_repeats(*hands)
    for seat, held in zip(SEATS, hands, strict=True):
        if not held:
            raise InputError(f'{seat} has no cards: give both hands, such as "KS QH" "AS JH"')
    if len(hands[WEST]) != len(hands[EAST]):
        raise InputError(
            f"West has {counted(len(hands[WEST]), 'card')} and East has "
            f"{counted(len(hands[EAST]), 'card')}: give both the same number"
        )
    return FemkortDeal(hands, leader, led)


def sample_game(position: FemkortDeal) -> tuple[Move[FemkortDeal], ...]:
    line = []
    while not position.over:
        card, rule = choose(position)
        after = position.play(card)
        line.append(Move(position, card, after, (words.reason(position, card, rule),)))
        position = after
    return tuple(line)


def _valued(position: FemkortDeal, winning: OpenHand) -> dict[PackCard, Fraction]:
    return {card: Fraction(1 if card in winning else -1) for card in position.legal}


class Femkort(Endgame[FemkortDeal]):
    name = "femkort"
    columns = ("west", "east", "lead", "led")
    # Rule 5 is no theme: with only excess cards left, no lead is wrong.
    themes = (*(i for r, i in words.IDEAS.items() if r != 5), words.ZERO_TRACE, words.EXCESS_TRAP)
    subtle_themes = frozenset({words.IDEAS[BY_THE_TRACE], words.EXCESS_TRAP})

    def read(self, fields: EndingFields) -> FemkortDeal:
        text = texts(fields, self.columns)
        return deal(
            read_cards(text["west"], PACK, "West's hand"),
            read_cards(text["east"], PACK, "East's hand"),
            text["lead"],
            read_card(text["led"], PACK, "the led card"),
        )

    def fields(self, position: FemkortDeal) -> dict[str, str]:
        west, east = map(codes, position.hands)
        led = {"led": position.led.code} if position.led else {}
        return {"west": west, "east": east, "lead": SEATS[position.leader][0], **led}

    def solve(self, position: FemkortDeal) -> SolvedEnding[FemkortDeal]:
        winning, searched = winning_cards(position), searched_winning_cards(position)
        if searched not in (None, winning):
            raise TutorError("the theorem and the search disagree: please report this deal")
        line = sample_game(position)
        explanation = words.explain(position, winning, line, searched is not None)
        return SolvedEnding(position, _valued(position, winning), (line,), explanation)

    def confirmed(self, position: FemkortDeal) -> bool:
        """Whether exhaustive search stands behind the answer, as well as the theorem."""
        return len(position.hands[WEST]) <= MOST_CARDS

    def record(self, answer: SolvedEnding[FemkortDeal]) -> dict[str, object]:
        position = answer.position
        return {
            "trace": trace(position.hands),
            "winner": SEATS[winner(position)][0],
            "winning_moves": [card.code for card, value in answer.values.items() if value > 0],
            "confirmed": self.confirmed(position),
        }

    def searched(self, position: FemkortDeal) -> Mapping[PackCard, Fraction] | None:
        winning = searched_winning_cards(position)
        return None if winning is None else _valued(position, winning)

    def values(self, position: FemkortDeal) -> Mapping[PackCard, Fraction]:
        return _valued(position, winning_cards(position))

    def after(self, position: FemkortDeal, card: PackCard) -> tuple[FemkortDeal, ...]:
        return (position.play(card),)

    def best_card(self, position: FemkortDeal) -> PackCard:
        return choose(position)[0]

    def payoff(self, position: FemkortDeal, seat: Player) -> int:
        return 1 if position.leader == seat else -1

    def state(self, position: FemkortDeal, seat: Player) -> str:
        return words.state(position)

    def why(self, position: FemkortDeal, card: PackCard) -> str:
        return words.consequence(position, card)


FEMKORT: Final = Femkort()
