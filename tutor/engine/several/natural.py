"""Only the most natural plays in a suit, for a first line where the choices are too many."""

from collections.abc import Callable, Sequence

from tactics.cards import Card
from tactics.position import UNLIMITED, Position
from tutor.engine.lines.difficulty import is_forlorn
from tutor.engine.search.repertoire import Lead, Repertoire
from tutor.engine.search.tactical import Tactical
from tutor.model.conventions import third_hand
from tutor.model.rules import Step, only
from tutor.model.several.tableau import top_winners


class Natural(Repertoire):
    """A cash and one try for more tricks; with few entries, one of each from either hand.

    `plays` gives the tactics' plays, the most natural first.
    """

    minds_ranks = True

    def __init__(self, tactical: Tactical, plays: Callable[[Position], Sequence[Step]]) -> None:
        self._tactical, self._plays = tactical, plays

    def steps(self, position: Position) -> list[Step]:
        kinds: dict[object, Step] = {}
        is_free, is_solid = position.entries == UNLIMITED, top_winners(position) == position.rounds
        for step in () if is_free and is_solid else self._plays(position):
            if step.ducks or not is_forlorn(position, step.hand, step.high):
                kinds.setdefault((position.is_master(step.high), is_free or step.hand), step)
        return [*kinds.values()]

    def leads(self, position: Position) -> Sequence[Lead]:
        if position.under_way:
            return self._tactical.leads(position)
        return [*dict.fromkeys(step.led(position) for step in self.steps(position))]

    def thirds(self, position: Position, lead: Lead, second: Card) -> Sequence[Card]:
        if position.under_way:
            return self._tactical.thirds(position, lead, second)
        steps = (step for step in self.steps(position) if step.led(position) == lead)
        return [*dict.fromkeys(third_hand(position, only(step), second) for step in steps)]
