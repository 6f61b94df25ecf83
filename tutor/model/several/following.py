"""A playbook followed to the letter, against every defence."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache, partial

from tactics.cards import NO_CARD, RUFF, Card
from tactics.position import UNLIMITED, Position
from tutor.model.conventions import short_hand_first, third_hand
from tutor.model.memory import remembered
from tutor.model.played import DEFENDERS, falls
from tutor.model.rules import LOW, Step
from tutor.model.several.layouts import JointLayouts, JointSet
from tutor.model.several.script import Guard, Instruction, Playbook, Script, Visit, lies_of, parted
from tutor.model.several.spots import Spot, their_leads, tricks
from tutor.model.several.tableau import Liberties, Tableau, top_winners
from tutor.model.trick import Trick


def cashing_steps(tableau: Tableau) -> list[tuple[int, Step]]:
    """Each winner that may go next: the shorter hand's first, and one that needs no entry."""
    steps = [
        (at, step)
        for at, each in enumerate(tableau.suits)
        if top_winners(each)
        and any(held and tableau.footing.can_lead(h) for h, held in enumerate(each.hands))
        for step in short_hand_first(tableau.suit(at))
    ]
    return [each for each in steps if each[1].hand in tableau.footing.on_lead] or steps


@lru_cache(maxsize=1 << 14)
def is_enough(tableau: Tableau) -> bool:
    """Whether declarer, on lead, makes his target by cashing winners in whatever order."""
    if tableau.winners < tableau.footing.need or tableau.under_way is not None:
        return False
    if tableau.footing.entries == UNLIMITED:
        return True
    steps = cashing_steps(tableau)
    for at, step in steps:
        lead, third = step.cards(tableau.suit(at)) or (NO_CARD, NO_CARD)
        trick = Trick(step.hand, lead, NO_CARD, third, NO_CARD)
        after = tableau.after(Liberties(), at, trick, trick.winner or 0)
        if isinstance(after, Tableau) and not is_enough(after):
            return False
    return bool(steps)


def guarding(guard: Guard, tableau: Tableau, at: int, count: int) -> tuple[Card, "partial[Card]"]:
    """Second hand's card to their lead on this round of the suit, and then fourth hand's."""
    position = tableau.suits[at]
    assert position.under_way
    hand, led = position.under_way.hand, position.facing(NO_CARD)
    has_enough = tableau.footing.entries == UNLIMITED and tableau.winners >= tableau.footing.need
    holds_up = count in guard.held_up and tableau.footing.lose != 0 and not has_enough
    top = max(position.top_missing, led)
    ceiling = RUFF + 1 if not holds_up else top if guard.keeps_top else NO_CARD
    low, named = position.lowest(hand), guard.seconds[1 - hand]
    if has_enough and position.cheapest_over(1 - hand, top):
        card = low
    elif has_enough and (master := position.cheapest_over(hand, top)):
        card = master
    elif named == LOW:
        card = low
    elif named and named > led and named in position.playable(hand):
        card = named
    else:
        card = low if position.cheapest_over(1 - hand, led) else position.cheapest_over(hand, led)
    card = card if NO_CARD < card < ceiling else low
    return card, partial(_last_card, position, card, ceiling)


def _last_card(position: Position, own: Card, ceiling: Card, theirs: Card) -> Card:
    assert position.under_way
    hand, best = 1 - position.under_way.hand, position.facing(theirs)
    card = position.cheapest_over(hand, best) if best > own else NO_CARD
    return card if NO_CARD < card < ceiling else position.lowest(hand)


def _merged(visits: Iterable[Visit]) -> list[Visit]:
    """Those that differ only in their lies are one."""
    found: dict[object, Visit] = {}
    for visit in visits:
        tableau, lies, moved = visit.spot
        first = found.setdefault(key := (tableau, moved, seen := visit[1:]), visit)
        if first is not visit:
            found[key] = Visit(Spot(tableau, lies | first.spot.lies, moved), *seen)
    return [*found.values()]


class Disciple:
    """He meets the defenders' leads as the `guards` say, and `spends` a step on each trick."""

    def __init__(
        self,
        layouts: JointLayouts,
        guards: Sequence[Guard],
        spends: Callable[[int], object] = int,
    ) -> None:
        self.layouts, self.guards, self._spends = layouts, tuple(guards), spends
        self.after = remembered(self._after)

    def first(self, start: Spot) -> Visit:
        """Before any lead of theirs is met."""
        visit = Visit(start, (None,) * len(self.guards), frozenset())
        for at, suit in enumerate(self.layouts.suits):
            for fall in falls(suit.conditions.played, DEFENDERS):
                if fall.shows_out:
                    visit = self._shown_out(visit, at, DEFENDERS.index(fall.seat))
        return visit

    def settled(self, visits: Iterable[Visit]) -> list[Visit]:
        """Each way on until declarer has the lead or is stopped, less those that are made."""
        found = []
        while waiting := _merged(visits):  # card by card, since many orders come to the same
            visits = []
            for visit in waiting:
                if isinstance(tableau := visit.spot.tableau, str):
                    stopped = Visit(Spot(tableau, visit.spot.lies), (), frozenset())
                    found += [stopped] * (tableau != "made")
                elif (at := self.guarded(tableau)) is not None:
                    visits += self.meeting(visit, at)
                elif tableau.footing.defender is None:
                    found += [visit] * (not is_enough(tableau))
                elif not self._can_wait(tableau):
                    leads = their_leads(self.layouts, visit.spot)
                    visits += (Visit(spot, *visit[1:]) for _, spot in leads)
        return _merged(found)

    def _can_wait(self, tableau: Tableau) -> bool:
        """Whether he has winners enough, and no number of tricks for the defenders can hurt."""
        need, lose, entries, _, _ = tableau.footing
        is_idle = lose is None and self.layouts.rules.danger is None
        return is_idle and entries == UNLIMITED and tableau.winners >= need

    def guarded(self, tableau: Tableau) -> int | None:
        """The suit of a lead of theirs that is for a guard to meet, if one is on the table."""
        at = tableau.under_way
        trick = None if at is None else tableau.suits[at].under_way
        return at if trick and trick.lead is None and at in self.layouts.rules.open_suits else None

    def round_of(self, tableau: Tableau, at: int) -> int:
        """Which round of the suit this is, from 1."""
        return 1 + self.layouts.suits[at].holding.rounds - tableau.suits[at].rounds

    def meeting(self, visit: Visit, at: int) -> Iterator[Visit]:
        """After the trick that a defender has just led to."""
        tableau = visit.tableau
        trick = tableau.suits[at].under_way
        assert trick
        self._spends(1)
        card, last = guarding(self.guards[at], tableau, at, self.round_of(tableau, at))
        for played, _, spot in tricks(self.layouts, visit.spot, at, (trick.hand, card), last):
            yield self.noting(Visit(spot, *visit[1:]), at, played)

    def played(self, visit: Visit, order: Instruction) -> list[Visit]:
        """After the order's next trick, or as before if it is passed over."""
        at, position = order.at, visit.tableau.suit(order.at)
        if visit.tableau.under_way not in (None, at):
            return [visit._replace(spot=visit.spot._replace(tableau="stopped"))]
        found = []
        for plan in order.plans(position):
            self._spends(1)
            lead, third = plan.step_in(position).led(position), partial(third_hand, position, plan)
            for trick, _, spot in tricks(self.layouts, visit.spot, at, lead, third):
                seen = (None, None) if order.sweep else (at, trick)
                found.append(self.noting(Visit(spot, *visit[1:3], *seen), at, trick))
        return found or [visit._replace(at=None, trick=None)]

    def _after(self, visit: Visit, order: Instruction) -> list[Visit]:
        if isinstance(visit.spot.tableau, str) or not order.plans(visit.tableau.suit(order.at)):
            is_stuck = (
                not isinstance(visit.spot.tableau, str) and visit.tableau.under_way is not None
            )
            return self.settled(self.played(visit, order)) if is_stuck else [visit]
        after = self.settled(self.played(visit, order))
        return self.onward(after, order) if order.sweep else after

    def onward(self, visits: Iterable[Visit], order: Instruction) -> list[Visit]:
        """The visits must be settled."""
        fresh = _merged(Visit(*visit[:3]) for visit in visits)
        return _merged(each for visit in fresh for each in self.after(visit, order))

    def noting(self, visit: Visit, at: int, trick: Trick) -> Visit:
        if trick.shows_out and isinstance(visit.spot.tableau, Tableau):
            for defender in (side for side in (0, 1) if trick.card_of(side) == NO_CARD):
                visit = self._shown_out(visit, at, defender)
        return visit

    def _shown_out(self, visit: Visit, at: int, defender: int) -> Visit:
        lengths = visit.lengths[at] or self.layouts.lengths(at, visit.spot.lies)
        return visit._replace(
            lengths=(*visit.lengths[:at], lengths, *visit.lengths[at + 1 :]),
            voids=visit.voids | {(at, defender)},
        )

    def followed(
        self, script: Script | None, visits: Sequence[Visit]
    ) -> tuple[Script | None, JointSet]:
        """The script with its visits, and the lies on which some defence beats it."""
        if script is None:
            return None, lies_of(visits)
        lost = lies_of(each for each in visits if isinstance(each.spot.tableau, str))
        rest, cases = [each for each in visits if isinstance(each.spot.tableau, Tableau)], []
        for signs, branch in script.cases:
            chosen, rest = parted(rest, signs)
            visited, more = self.followed(branch, chosen)
            cases.append((signs, visited or branch))
            lost |= more
        order = script.order
        then, more = self.followed(script.then, self.onward(rest, order))
        able = [each for each in rest if order.plans(each.tableau.suit(order.at))]
        if not (able or cases or (then and then.cases)):  # a step that is never played goes unsaid
            return then, lost | more
        able.sort(key=lambda each: -self.layouts.weigh(each.spot.lies))
        passed_over = 0 if order.sweep else lies_of(set(rest).difference(able))
        return Script((*cases,), order, then, (*able,) or script.visits, passed_over), lost | more

    def playbook(self, script: Script | None, start: Spot) -> Playbook:
        visited, lost = self.followed(script, self.settled([self.first(start)]))
        return Playbook(self.guards, visited, self.layouts.all & ~lost)
