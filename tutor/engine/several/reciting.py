"""A playbook as a whole line, so that the scorer of record can walk it."""

from collections.abc import Callable
from functools import cached_property, partial

from tactics.cards import Card, Hand
from tutor.model.conventions import third_hand
from tutor.model.rules import only
from tutor.model.several.following import Disciple, cashing_steps, guarding, is_enough
from tutor.model.several.script import Script, Visit
from tutor.model.several.spots import Spot, ends, seconds, their_leads
from tutor.model.several.tableau import Winner


class Reciter:
    """The playbook from one visit. Its sequels are None where the words give up."""

    def __init__(
        self,
        disciple: Disciple,
        script: Script | None,
        visit: Visit,
        made: "dict[object, Reciter] | None" = None,
    ) -> None:
        self._disciple, self._script, self._visit = disciple, script, visit
        self._made = {} if made is None else made

    @cached_property
    def _next(self) -> tuple[tuple[int, Hand, Card], Callable[[Card], Card], Script | None] | None:
        """The lead, third hand's answers, and what is then left of the script."""
        disciple, script, visit = self._disciple, self._script, self._visit
        tableau = visit.tableau
        if (at := disciple.guarded(tableau)) is not None and (trick := tableau.suits[at].under_way):
            card, last = guarding(disciple.guards[at], tableau, at, disciple.round_of(tableau, at))
            return (at, trick.hand, card), last, script
        if is_enough(tableau):
            at, step = cashing_steps(tableau)[0]
            plans, script = [only(step)], None
        else:
            plans = []
        while script and not plans:
            if branch := next((each for signs, each in script.cases if visit.sees(signs)), None):
                script = branch
                continue
            at, plans = script.order.at, script.order.plans(tableau.suit(script.order.at))
            visit = visit._replace(at=None, trick=None)  # a step passed over has no trick
            script = script.without_cases if plans and script.order.sweep else script.then
        if at is None or not plans:
            return None
        position = tableau.suit(at)
        lead = plans[0].step_in(position).led(position)
        return (at, *lead), partial(third_hand, position, plans[0]), script

    @property
    def lead(self) -> tuple[int, Hand, Card]:
        assert self._next
        return self._next[0]

    def third(self, second: Card) -> Card:
        assert self._next
        return self._next[1](second)

    def after(self, second: Card, fourth: Card, winner: Winner) -> "Reciter | None":
        assert self._next
        ((at, hand, card), third, script), layouts = self._next, self._disciple.layouts
        if (spot := dict(seconds(layouts, self._visit.spot, at, hand)).get(second)) is None:
            return None
        for trick, won_by, end in ends(layouts, spot, at, (hand, card, second, third(second))):
            if (trick.fourth, won_by) == (fourth, winner):
                visit = self._visit._replace(spot=end)
                if self._disciple.guarded(self._visit.tableau) is None:
                    visit = visit._replace(at=at, trick=trick)
                return self._at(script, self._disciple.noting(visit, at, trick))
        return None

    def after_lead(self, at: int, card: Card) -> "Reciter | None":
        return self._after_their((at, card))

    def after_exit(self) -> "Reciter | None":
        return self._after_their(None)

    def _after_their(self, lead: tuple[int, Card] | None) -> "Reciter | None":
        spot: Spot | None = dict(their_leads(self._disciple.layouts, self._visit.spot)).get(lead)
        return spot and self._at(self._script, self._visit._replace(spot=spot))

    def _at(self, script: Script | None, visit: Visit) -> "Reciter | None":
        if isinstance(visit.spot.tableau, str):
            return None
        if (found := self._made.get((script, visit))) is None:
            found = self._made[script, visit] = Reciter(self._disciple, script, visit, self._made)
        return found if visit.tableau.footing.defender is not None or found._next else None
