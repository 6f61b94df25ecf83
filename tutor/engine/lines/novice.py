"""What rules take for a novice, who does what they say and no more."""

from tutor.engine.lines.leads import Place
from tutor.engine.lines.moves import Moves
from tutor.engine.search.demands import Demand
from tutor.engine.search.optimum import Search
from tutor.model.conventions import short_hand_first, third_hand, top_steps
from tutor.model.layouts import Results
from tutor.model.memory import remembered
from tutor.model.rules import Closing, Plan, only
from tutor.model.trick import leaders


def as_read(moves: Moves, exhaustive: Search, rules: Plan | None) -> Results:
    """Where the rules end he plays his highest cards in the worst order. He sees a marked finesse
    only when he is told to take it, and a step that cannot be played takes no more tricks.
    """
    every, start = moves.demands.possible, moves.place(exhaustive.start)
    novice = _Novice(moves, exhaustive)
    return moves.demands.results(every & ~novice.missed(rules, None, start, every))


class _Novice:
    def __init__(self, moves: Moves, exhaustive: Search) -> None:
        self._demands, self._prover = moves.demands, exhaustive.prover
        self.missed = remembered(self._missed)

    def _missed(self, plan: Plan | None, ending: Closing, place: Place, asked: Demand) -> Demand:
        position, prover, misses = place.position, self._prover, 0
        if ending == "marked finesse":
            return prover.hopeless(prover.node(position), asked)
        if not leaders(position):
            return asked
        steps = short_hand_first if ending else top_steps
        for current in [plan] if plan else map(only, steps(position)):
            step = current.step_in(position)
            if not step.cards(position):
                return asked
            led = place.led(step.led(position))
            for second in self._demands.seconds(position, *led.lead):
                left = (asked & second.where) >> second.shift
                third = third_hand(position, current, second.card)
                for end in led.outcomes(second.card, third) if left else ():
                    if rest := (left & end.where) >> end.shift:
                        told = (plan.case(end.trick) or plan).ending if plan else ending
                        lost = self.missed(current.after(end.trick), told, end.place, rest)
                        misses |= lost << end.shift << second.shift
        return misses
