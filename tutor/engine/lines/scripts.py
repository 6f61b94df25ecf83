"""Rules as a repertoire: the plan where it speaks, and a free choice of cards elsewhere."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from tactics.cards import NO_CARD, RUFF, Card
from tactics.position import Position
from tutor.engine.search.repertoire import Lead, Repertoire
from tutor.model.conventions import from_the_top, is_decided, is_put_up, third_hand
from tutor.model.layouts import Target
from tutor.model.rules import FROM_THE_TOP, UNSAID, Plan, Step, only
from tutor.model.trick import Trick, after_trick, leaders, third_hands_cards


@dataclass(frozen=True)
class Scripted(Repertoire):
    """Plays the plan's step, and leaves the rest to `free` once it is silent or `until` holds.

    A player's plan is taken to expect a low card from second hand. If he beats the card it meant
    to play, or a defender shows out, and no rule mentions that, the rest has been left unsaid.
    A card that is on the table is no surprise, nor a cover that is ruffed, nor third hand's card
    over a low one when a defender has led.
    """

    plan: Plan
    free: Repertoire
    need: Target = None
    until: Callable[[Position, Target], bool] | None = is_decided

    def leads(self, position: Position) -> Sequence[Lead]:
        steps = playable(self.plan, position)
        return [(step.led(position)) for step in steps]

    def thirds(self, position: Position, lead: Lead, second: Card) -> Sequence[Card]:
        plan = only(from_the_top(position)) if self.plan is FROM_THE_TOP else self.plan
        if lead[0] != plan.step.hand:
            return [plan.step.lead]
        if self._is_upset(position, plan, second):
            return third_hands_cards(position, lead[0])
        return [third_hand(position, plan, second)]

    def after(self, position: Position, trick: Trick) -> Repertoire:
        following, later = self._following(position, trick), after_trick(position, trick)
        need = None if self.need is None else self.need - trick.won
        if (
            following
            and playable(following, later)
            and not (self.until and self.until(later, need))
        ):
            return Scripted(following, self.free, need, self.until)
        return self.free

    def _following(self, position: Position, trick: Trick) -> Plan | None:
        plan = self.plan
        if plan is FROM_THE_TOP:
            return None if trick.shows_out else plan
        if trick.hand != plan.step.hand:
            hand, lead, second, third, fourth = trick
            return plan.after(Trick(1 - hand, third, fourth, lead, second))
        if trick.shows_out and not plan.known:
            voids = (c.plan for c in plan.cases for w in c.whens if w.is_void and w.holds(trick))
            return next(voids, None)
        if self._is_upset(position, plan, trick.second):
            case = plan.case(trick)
            foreseen = case and any(when.second or when.either for when in case.whens)
            return case.plan if case and foreseen else None
        return plan.after(trick)

    def _is_upset(self, position: Position, plan: Plan, second: Card) -> bool:
        if plan.reply(position, second) is not None:
            return False
        if position.under_way and position.under_way.second is not None:  # he has seen it
            return plan.step.third == UNSAID
        if plan.step.third == UNSAID:
            return True
        if (trick := position.under_way) and trick.second is not None:
            return False
        if second == NO_CARD:
            return not plan.known
        if trick and trick.defender_led and not is_put_up(position, plan.step.led(position)[1]):
            return False
        if position.playable(1 - plan.step.hand)[0] == RUFF:
            return False
        return not plan.step.ducks and second > max(plan.step_in(position).cards(position) or ())


def playable(plan: Plan, position: Position) -> list[Step]:
    """The ways in which the plan's step can be played here."""
    if plan is FROM_THE_TOP:
        return [from_the_top(position)] if leaders(position) else []
    hand, lead, third = own = plan.step_in(position)
    steps = [own, Step(1 - hand, third, lead)] if plan.either_way else [own]
    return [step for step in steps if step.cards(position)]
