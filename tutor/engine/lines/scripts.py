"""A line that is only partly given: the plan where it speaks, and the best play elsewhere."""

from collections.abc import Sequence

from tactics.cards import NO_CARD, Card
from tactics.position import Position
from tutor.engine.search.repertoire import Lead, Repertoire
from tutor.model.conventions import in_force, is_decided
from tutor.model.rules import FROM_THE_TOP, Plan, resolve
from tutor.model.trick import Trick, after_trick


class Scripted(Repertoire):
    """Plays the plan's step, which must be playable, and leaves the rest to `free`.

    A plan is taken to expect a low card from second hand. If he beats the card it meant to
    play, or shows out, and no rule mentions that, the rest has been left unsaid.
    """

    def __init__(self, plan: Plan, free: Repertoire, need: int | None) -> None:
        self._plan = plan
        self._free = free
        self._need = need
        self._sequels: dict[tuple[Plan, int | None], Scripted] = {}

    def leads(self, position: Position) -> Sequence[Lead]:
        step = in_force(position, self._plan).step
        return [(step.hand, resolve(position, step.hand, step.lead))]

    def thirds(self, position: Position, lead: Lead, second: Card) -> Sequence[Card]:
        plan = in_force(position, self._plan)
        if (named := plan.reply(position, second)) is not None:
            return [named]
        if _is_upset(position, plan, second):
            return position.hands[1 - lead[0]] or (NO_CARD,)
        return [resolve(position, 1 - lead[0], plan.step.third)]

    def after(self, position: Position, trick: Trick) -> Repertoire:
        following = self._following(position, trick)
        need = None if self._need is None else self._need - trick.won
        later = after_trick(position, trick)
        if following is None or is_decided(later, need):
            return self._free
        if following is not FROM_THE_TOP and not following.step.cards(later):
            return self._free
        if (following, need) not in self._sequels:
            self._sequels[following, need] = Scripted(following, self._free, need)
        return self._sequels[following, need]

    def _following(self, position: Position, trick: Trick) -> Plan | None:
        plan = self._plan
        case = plan.case(trick)
        if plan is FROM_THE_TOP:
            return None if case else plan
        if _is_upset(position, plan, trick.second) and plan.reply(position, trick.second) is None:
            foreseen = case and any(when.second or when.either for when in case.whens)
            return case.plan if case and foreseen else None
        return plan.then if case is None else case.plan


def _is_upset(position: Position, plan: Plan, second: Card) -> bool:
    if second == NO_CARD:
        return not plan.known
    return not plan.step.ducks and second > max(plan.step.cards(position) or ())
