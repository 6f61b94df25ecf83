"""A Femkort or Schnapsen ending, worked out for a page."""

from dataclasses import replace

from tutor.endgames.cards import names, spelt
from tutor.endgames.femkort.game import FEMKORT
from tutor.endgames.femkort.rules import SEATS
from tutor.endgames.game import Ending
from tutor.endgames.games import GAMES
from tutor.endgames.schnapsen import rules
from tutor.model.prose import Explanation, listed
from tutor.pages.drills import Seat
from tutor.pages.endgame_drill import endgame_drill, endgame_seats
from tutor.pages.worked import Worked, practice, progress_key


def worked_ending(name: str, position: Ending) -> Worked:
    game = GAMES[name]
    explanation, you = game.solve(position).explanation, position.mover
    seats = endgame_seats(game, position)
    diagram = [
        Seat(seat.name, seat.place, (*spelt(hand).split(), *(seat.cards or ())[len(hand) :]))
        for seat, hand in zip(seats, position.hands, strict=True)
    ]
    facts, explanation = _facts(position, explanation)
    aim = "to win the last trick" if game is FEMKORT else "for the most game points"
    return Worked(
        key=progress_key(name, game.fields(position)),
        name=f"{spelt(position.hands[you])} against {spelt(position.hands[1 - you])}",
        seats=tuple(diagram),
        facts=facts,
        ask=f"What do you {'play' if position.led else 'lead'} {aim}?",
        explanation=explanation,
        practice=practice(lambda: endgame_drill(game, position)),
    )


def _facts(position: Ending, explanation: Explanation) -> tuple[tuple[str, ...], Explanation]:
    """What the question must tell, and the explanation without the diagram that it repeats."""
    opening, *rest = explanation.sections
    said = tuple(block for block in opening.blocks if isinstance(block, str))
    if not isinstance(position, rules.SchnapsenDeal):
        turn = f"{SEATS[position.leader]} has led {position.led}"
        facts = (f"You are {SEATS[position.mover]}. {turn if position.led else 'You lead'}.",)
        return facts, replace(explanation, sections=(replace(opening, blocks=said), *rest))
    if position.face_up:
        unseen = listed(names(position.unseen))
        said += (f"{position.face_up} lies face up. You have not seen {unseen}.",)
    return said, replace(explanation, sections=tuple(rest))
