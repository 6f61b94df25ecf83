"""The book version of a Schnapsen answer: the card, the ideas behind it, and the result."""

from collections.abc import Iterator, Mapping
from fractions import Fraction

from tutor.endgames.cards import PackCard, names
from tutor.endgames.game import Move, Reason
from tutor.endgames.schnapsen import planner, story
from tutor.endgames.schnapsen.choice import Continuation
from tutor.endgames.schnapsen.rules import SchnapsenDeal
from tutor.endgames.schnapsen.search import outcomes
from tutor.model.figures import decimal
from tutor.model.prose import (
    capitalised,
    counted,
    listed,
    number,
)

CardValues = Mapping[PackCard, Fraction]


def verdict(value: Fraction, expected: bool) -> str:
    """`wins 2 game points`; at the fifth trick, `is worth -2/5 (-0.40) on average`."""
    if expected:
        return f"is worth {figure(value)} game point{'s' * (abs(value) != 1)} on average"
    return f"{'wins' if value > 0 else 'loses'} {story.game_points(abs(int(value)))}"


def figure(value: Fraction) -> str:
    sign = "+" * (value > 0)
    return f"{sign}{value}" + (f" ({sign}{decimal(value)})" if value.denominator > 1 else "")


def new_ideas(line: Continuation) -> Iterator[tuple[Move[SchnapsenDeal], tuple[Reason, ...]]]:
    """The moves that bring in a new idea. A cash-out names its own cards, and ends the list."""
    seen: set[str] = set()
    for move in line:
        fresh = tuple(reason for reason in move.reasons if reason.idea not in seen)
        seen |= planner.ROUTINE | {reason.idea for reason in fresh}
        if fresh:
            yield move, fresh
        if planner.CASHING_OUT in seen:
            return


def _instruction(move: Move[SchnapsenDeal]) -> str:
    return f"{'play' if move.position.led else 'lead'} {move.card}"


def _opening(values: CardValues, first: Move[SchnapsenDeal]) -> str:
    value, instruction = values[first.card], f"{capitalised(_instruction(first))}."
    expected = bool(first.position.face_up)
    if len(values) == 1:
        return f"You must {_instruction(first)}."
    if len(set(values.values())) == 1:
        return f"Every legal card {verdict(value, expected)}. {instruction}"
    lost = "The game is lost, but you can keep the cost down. " * (value < 0 and not expected)
    unnamed = " The search finds it best, though no named idea accounts for it."
    return lost + instruction + unnamed * (not first.reasons)


def _prospects(position: SchnapsenDeal, card: PackCard, value: Fraction) -> str:
    results = outcomes(position, card)
    wins = sum(result > 0 for result in results)
    chance = f"You win in {number(wins)} of the {counted(len(results), 'layout')}"
    if wins in (0, len(results)):
        chance = f"You {'win' if wins else 'lose'} whichever card is face down"
    return f"{chance}, and {card} {verdict(value, True)}."


def summary(position: SchnapsenDeal, values: CardValues, line: Continuation) -> str:
    """The book version."""
    first, previous = line[0], 0
    value, sentences = values[first.card], [_opening(values, first)]
    for move, reasons in new_ideas(line):
        soon = line.index(move) - previous <= 2
        previous = line.index(move)
        if move is not first:
            sentences.append(f"{'Then' if soon else 'Later,'} {_instruction(move)}.")
        sentences += [reason.text for reason in reasons]
    if position.face_up:
        sentences.append(_prospects(position, first.card, value))
    else:
        sentences.append(f"Against best play {story.ending(line[-1].after, position.mover)}.")
    equals = [card for card in values if values[card] == value and card != first.card]
    if 0 < len(equals) < len(values) - 1:
        sentences.append(f"Starting with {listed(names(equals), 'or')} is just as good.")
    return " ".join(sentences)
