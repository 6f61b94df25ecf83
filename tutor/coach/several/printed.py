"""Where the play stands in the printed playbook, for as long as declarer keeps to it."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from tutor.coach.several.play import JointCard, JointPlay
from tutor.model.conventions import third_hand
from tutor.model.played import HANDS
from tutor.model.rules import only
from tutor.model.several.following import Disciple, cashing_steps, guarding, is_enough
from tutor.model.several.script import Instruction, Script, Visit
from tutor.model.several.spots import Spot, their_leads
from tutor.model.several.tableau import Tableau


class Bookmark(NamedTuple):
    """The `visit` is before declarer's first card to a trick. It `is_met` if they have led."""

    disciple: Disciple
    script: Script | None
    visit: Visit
    is_met: bool = False

    def cards(self, play: JointPlay) -> Iterator[JointCard]:
        """What the rules allow declarer next: none if they have run out."""
        disciple, tableau, at = self.disciple, self.visit.tableau, play.tableau.under_way
        trick = None if at is None else play.tableau.suits[at].under_way
        second = trick.second if trick else None
        if self.is_met and at is not None:
            card, last = guarding(disciple.guards[at], tableau, at, disciple.round_of(tableau, at))
            yield JointCard(play.seats, at, card if second is None else last(second))
            return
        for order in self._orders():
            position = tableau.suit(order.at)
            for plan in order.plans(position) if at in (None, order.at) else ():
                hand, lead = plan.step_in(position).led(position)
                if second is None:
                    yield JointCard(HANDS[hand], order.at, lead)
                elif trick and trick[:2] == (hand, lead):
                    yield JointCard(play.seats, order.at, third_hand(position, plan, second))

    def after(self, before: JointPlay, played: JointCard, play: JointPlay) -> "Bookmark | None":
        disciple, script, visit, is_met = self
        if before.is_declarers and played not in self.cards(before):
            return None
        if before.tableau.footing.defender is not None:
            leads = their_leads(disciple.layouts, visit.spot)
            return self._at((visit._replace(spot=spot) for _, spot in leads), play, script)
        if play.trick:
            return self
        if is_met:
            return self._at(disciple.meeting(visit, played.at), play, script)
        ends = (each for order in self._orders() for each in disciple.played(visit, order))
        step = self._step()
        if step and step.order.sweep:  # it goes on, with no second look at its cases
            return self._at(ends, play, Script((), step.order, step.then))
        return self._at(ends, play, step and step.then)

    def _at(
        self, visits: Iterable[Visit], play: JointPlay, script: Script | None
    ) -> "Bookmark | None":
        visit = next((each for each in visits if _seen(each.spot) == _seen(play.spot)), None)
        return visit and Bookmark(self.disciple, script, visit, is_met=bool(play.trick))

    def _orders(self) -> list[Instruction]:
        if is_enough(self.visit.tableau):
            return [Instruction(at, only(step)) for at, step in cashing_steps(self.visit.tableau)]
        return [step.order] if (step := self._step()) else []

    def _step(self) -> Script | None:
        """The first that is not passed over."""
        script, visit = self.script, self.visit
        while script:
            if branch := next((then for signs, then in script.cases if visit.sees(signs)), None):
                script = branch
            elif script.order.plans(visit.tableau.suit(script.order.at)):
                break
            else:
                script, visit = script.then, visit._replace(at=None, trick=None)
        return script


def _seen(spot: Spot) -> Spot:
    """A playbook may be written to lose fewer tricks than the question allows."""
    if not isinstance(tableau := spot.tableau, Tableau):
        return spot
    return spot._replace(tableau=tableau._replace(footing=tableau.footing._replace(lose=None)))
