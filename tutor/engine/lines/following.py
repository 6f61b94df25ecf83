"""What a reader would play, given only the rules and the conventions."""

from tactics.cards import NO_CARD, Card
from tactics.plays import Tactic
from tactics.position import Position
from tutor.engine.lines.building import Builder
from tutor.engine.lines.moves import Moves
from tutor.engine.search.demands import Demand
from tutor.engine.search.repertoire import Lead
from tutor.model.conventions import in_force, is_decided, third_hand
from tutor.model.line import Branch, Round, Rounds
from tutor.model.rules import Plan, resolve
from tutor.model.trick import Trick, leaders


class Reader:
    """Knows nothing of the demand that the rules were drafted for.

    The search is consulted for one thing only: double-dummy play after a defender shows out.
    """

    def __init__(self, moves: Moves, builder: Builder) -> None:
        self._moves = moves
        self._builder = builder
        self._rounds = Rounds()
        self._read: dict[object, Round | None] = {}

    def line(self, plan: Plan | None, need: int | None) -> Round | None:
        layouts = self._moves.layouts
        alive = layouts.demand([layouts.rounds] * len(layouts.all))
        return self._play(self._moves.search.start, alive, plan, need)

    def _play(
        self, position: Position, alive: Demand, plan: Plan | None, need: int | None
    ) -> Round | None:
        if not leaders(position):
            return None
        if is_decided(position, need):
            plan = None
        key = position, alive, plan, need if plan else None
        if key not in self._read:
            self._read[key] = self._round(position, alive, in_force(position, plan), need)
        return self._read[key]

    def _round(self, position: Position, alive: Demand, plan: Plan, need: int | None) -> Round:
        hand = plan.step.hand
        lead = hand, resolve(position, hand, plan.step.lead)
        branches: list[Branch] = []
        for second, where, shift, _ in self._moves.layouts.legal(position.missing, hand):
            if not (still := (alive & where) >> shift):
                continue
            third = third_hand(position, plan, second)
            if second == NO_CARD and not plan.known and plan.reply(position, second) is None:
                third = self._double_dummy(position, lead, still)
            sequels = []
            for outcome in self._moves.outcomes(position, lead, second, third):
                if rest := (still & outcome.legal.where) >> outcome.legal.shift:
                    later = None if need is None else need - outcome.won
                    line = self._after(outcome.position, rest, plan, outcome.trick, later)
                    sequels.append((outcome.trick.fourth, line))
            # The replay scores cards, not names.
            branches.append((second, third, Tactic.CASH, None, sequels))
        return self._rounds.make(*lead, branches)

    def _after(
        self, position: Position, alive: Demand, plan: Plan, trick: Trick, need: int | None
    ) -> Round | None:
        following = plan.after(trick)
        shown_out = plan.known or NO_CARD in (trick.second, trick.fourth)
        if shown_out and (following is None or not following.step.cards(position)):
            return self._builder.free(position, alive, 0)
        return self._play(position, alive, following, need)

    def _double_dummy(self, position: Position, lead: Lead, alive: Demand) -> Card:
        def tricks(third: Card) -> int:
            results = (
                outcome.won + self._most(outcome.position, left)
                for outcome in self._moves.outcomes(position, lead, NO_CARD, third)
                if (left := (alive & outcome.where) >> outcome.legal.shift)
            )
            return min(results)

        return max(reversed(position.hands[1 - lead[0]] or (NO_CARD,)), key=tricks)

    def _most(self, position: Position, alive: Demand) -> int:
        """The tricks that can be taken on the one layout that is left."""
        prover = self._moves.search.prover
        return (alive & ~prover.hopeless(self._moves.node(position), alive)).bit_count()
