"""A line of Schnapsen told in sentences, to the player who sits in one seat."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import groupby
from typing import Final

from tutor.endgames.cards import SUIT_NAMES, PackCard, Player
from tutor.endgames.game import Move, signed
from tutor.endgames.schnapsen import planner
from tutor.endgames.schnapsen.choice import PlayedTrick, SchnapsenLine, tricks
from tutor.endgames.schnapsen.endplays import frozen
from tutor.endgames.schnapsen.rules import GAME, SchnapsenDeal
from tutor.endgames.schnapsen.search import outcomes
from tutor.model.text.figures import decimal
from tutor.model.text.prose import capitalised, listed

_HIS_PLAYS: Final = {
    planner.THROW_IN: "he throws you in with {lead}",
    planner.FORCING: "he forces out your {reply} with {lead}",
}


def figure(value: Fraction) -> str:
    rounded = f" ({'+' * (value > 0)}{decimal(value)})"
    return signed(value) + rounded * (value.denominator > 1)


def game_points(value: int | Fraction, expected: bool = False) -> str:
    """`2 game points`, won or lost; an expectation has its sign."""
    shown = figure(Fraction(value)) if expected else abs(value)
    return f"{shown} game point{'s' * (abs(value) != 1)}"


def outcome(position: SchnapsenDeal, value: Fraction) -> str:
    """`You win 2 game points`; at the fifth trick, what you can expect."""
    if position.face_up and not position.over:
        return f"You can expect {game_points(value, expected=True)}"
    return f"You {'win' if value > 0 else 'lose'} {game_points(value)}"


def verdict(position: SchnapsenDeal, value: Fraction) -> str:
    """`wins 2 game points`; at the fifth trick, `is worth -2/5 (-0.40) game points on average`."""
    if position.face_up:
        return f"is worth {game_points(value, expected=True)} on average"
    return f"{'wins' if value > 0 else 'loses'} {game_points(value)}"


def _does(seat: Player, you: Player, verb: str) -> str:
    """`you cash`, `he cashes`."""
    return f"you {verb}" if seat == you else f"he {verb}{'es' if verb.endswith('h') else 's'}"


def continued(sentence: str) -> str:
    """As the second part of a sentence."""
    return sentence[0].lower() + sentence[1:]


def state(position: SchnapsenDeal, you: Player) -> str:
    if position.over:
        return f"{capitalised(ending(position, you))}."
    return count(position, you)


def count(position: SchnapsenDeal, you: Player) -> str:
    waiting = [f" ({points} waiting for a trick)" * bool(points) for points in position.pending]
    yours, his = (f"{position.points[seat]}{waiting[seat]}" for seat in (you, 1 - you))
    return f"You have {yours}, he has {his}."


def news(before: SchnapsenDeal, card: PackCard, after: SchnapsenDeal, you: Player) -> Iterator[str]:
    """Whatever a card does to the score or the hands that the trick itself does not show."""
    leader, taker = before.leader, after.leader
    if before.led is None:
        if declared := before.marriage(card):
            marriage = f"a marriage in {SUIT_NAMES[card.suit]} for {declared}"
            waits = (
                ""
                if before.points[leader]
                else f", to count when {_does(leader, you, 'win')} a trick"
            )
            yield f"{capitalised(_does(leader, you, 'declare'))} {marriage}{waits}."
        return
    if waiting := before.pending[taker]:
        yield f"That trick brings in the {waiting} that {'you' if taker == you else 'he'} declared."
    if before.face_up and not after.over:
        face_up = f"{_does(1 - taker, you, 'draw')} the face-up {before.face_up}"
        # The leader holds every unseen card in the end if he draws, so it is not known which.
        drawn = [each for each in before.unseen if each in after.hands[1 - leader]]
        face_down = drawn[0] if drawn else "the face-down card"
        yield f"{capitalised(_does(taker, you, 'draw'))} {face_down}, and {face_up}."


def ending(end: SchnapsenDeal, you: Player) -> str:
    """How a finished game was decided, and for how much."""
    winner, won = end.result
    theirs, losers = end.points[winner], end.points[1 - winner]
    losers_own = "his" if winner == you else "your"
    scores = f"{_does(winner, you, 'score')} {game_points(won)}"
    if theirs < GAME and end.closer is None:
        return f"{_does(winner, you, 'take')} the last trick with nobody at 66, so {scores}"
    if theirs < GAME:
        return (
            f"{_does(1 - winner, you, 'end')} on {losers} after closing, short of 66, so {scores}"
        )
    reach = f"{_does(winner, you, 'reach')} {theirs}"
    if end.closer == 1 - winner:
        return f"{reach} first, which defeats {losers_own} closing, so {scores}"
    if end.closer is not None:
        had = f"{'he' if winner == you else 'you'} had {end.points_at_close or 'no trick'}"
        return f"{reach}, and {had} at the closing, so {scores}"
    if not losers:
        return f"{reach} without losing a trick, so {scores}"
    return f"{reach} to {losers_own} {losers}, so {scores}"


def _announced(lead: Move[SchnapsenDeal]) -> str:
    declared = lead.position.marriage(lead.card)
    return f"{lead.card} (declaring {declared})" if declared else str(lead.card)


def _lost_lead(trick: PlayedTrick, lead: Move[SchnapsenDeal], you: Player) -> str:
    card = _announced(lead)
    for reason in lead.reasons if trick.leader != you else ():
        if reason.idea in _HIS_PLAYS:
            return _HIS_PLAYS[reason.idea].format(lead=card, reply=trick.reply)
    taken = _does(trick.taker, you, "trump" if trick.ruffed else "win")
    return f"{_does(trick.leader, you, 'lead')} {card} and {taken} with {trick.reply}"


def _clauses(line: SchnapsenLine, you: Player) -> Iterator[str]:
    """The line starts with a lead."""
    leads = {move.card: move for move in line[::2]}
    for cashed, run in groupby(tricks(line), lambda trick: trick.taker == trick.leader):
        if cashed:
            winners = [leads[trick.lead] for trick in run]
            cards = listed([_announced(lead) for lead in winners])
            yield f"{_does(winners[0].position.leader, you, 'cash')} {cards}"
        else:
            yield from (_lost_lead(trick, leads[trick.lead], you) for trick in run)
    if len(line) % 2:  # a marriage ended the game before the reply
        position, card = line[-1].position, line[-1].card
        declares = _does(position.leader, you, "declare")
        yield f"{declares} {position.marriage(card)} in {SUIT_NAMES[card.suit]}"


def told(start: SchnapsenDeal, line: SchnapsenLine, you: Player) -> str:
    """The tricks in order, and the result."""
    end = line[-1].after if line else start
    play = "; ".join(_clauses(line, you))
    return " ".join(f"{capitalised(part)}." for part in (play, ending(end, you)) if part)


def _first_trick(position: SchnapsenDeal, card: PackCard, trick: PlayedTrick) -> str:
    """What happens at once to a wrong card."""
    you = position.mover
    if position.led is not None:
        if trick.taker == you:
            return "It wins the trick" + ("." if trick.after.over else " and puts you on lead.")
        return f"That puts him on {trick.after.points[1 - you]}."
    text = f"He {'trumps' if trick.ruffed else 'wins'} with {trick.reply}"
    if trick.taker == you:
        text = f"He {'discards' if trick.discarded else 'plays'} {trick.reply}"
    if points := position.marriage(card):
        text = f"You declare {points}, and {continued(text)}"
    mine, his = position.hands[you], position.hands[1 - you]
    if frozen(mine, his, card.suit):
        return f"It opens {SUIT_NAMES[card.suit]}, a suit you want him to lead. {text}."
    return f"{text}."


def costliest_layout(position: SchnapsenDeal, card: PackCard) -> int:
    """The layout in which a card falls furthest behind the best."""
    results, better = outcomes(position, card), outcomes(position, planner.first_card(position))
    return max(range(len(results)), key=lambda n: better[n] - results[n])


def _fifth_trick(position: SchnapsenDeal, card: PackCard) -> str:
    you, worst = position.mover, costliest_layout(position, card)
    after, face_down = position.layouts(card)[worst], position.unseen[worst]
    if after.over:
        return state(after, you)
    start = f"duck and draw {position.face_up}"
    if after.leader == you:
        start = f"win the trick and draw {face_down}"
    sequel = told(after, planner.plan(after, 1 - you), you)
    return f"With {face_down} face down, you {start}. {sequel}"


def refutation(position: SchnapsenDeal, card: PackCard) -> str:
    """Best play after a card, with the opponent's ideas named."""
    if position.face_up:
        return _fifth_trick(position, card)
    you, after = position.mover, position.play(card)
    line = (Move(position, card, after), *planner.plan(after, 1 - you))
    if after.over and position.led is None:
        return told(position, line, you)
    first = tricks(line)[0]
    rest = line[1 if position.led else 2 :]
    sequel = told(first.after, rest, you)
    if rest:
        sequel = f"Then {continued(sequel)}"
    return f"{_first_trick(position, card, first)} {sequel}"
