"""A player's line may begin by retelling tricks that have been played. What is left of it?"""

from dataclasses import replace
from typing import Final

from tactics.cards import NO_CARD, RUFF, TEN, Card
from tactics.position import Position
from tutor.engine import Solver
from tutor.explain import Approach, Vocabulary
from tutor.model.played import DEFENDERS, HANDS, Played, gone, seat_after
from tutor.model.rules import LOW, Step
from tutor.model.text.messages import quoted
from tutor.model.trick import Trick
from tutor.own_line.steps import Precedent, defender_named, hand_named
from tutor.own_line.text.written import Event, Order, Proviso, Written, stopped

_LOOSE: Final = ("master", "finesse", "duck", "concede")  # steps that need name no card


class Retelling:
    def __init__(self, solver: Solver, vocabulary: Vocabulary) -> None:
        self._holding, self._start, self._vocabulary = solver.holding, solver.start, vocabulary
        self._history = history = solver.conditions.played
        trick = self._start.under_way
        # A trick can be retold once both of declarer's hands have played to it.
        self._waits = trick is not None and trick.third is not None
        self._told = [at for at, played in enumerate(history) if played.winner]
        self._told += [len(history) - 1] * self._waits

    def from_now(self, written: Written) -> Written:
        """The line without the steps that retell the last tricks."""
        order = written.order
        if order.kind == "unsaid" and (answer := self._answer_to_the_table(written)):
            return answer
        for count in range(len(self._told), 0, -1):
            if found := self._after(written, self._told[-count:]):
                steps, rest = found
                if self._is_retold(steps, rest, whole=count == len(self._told)):
                    if rest is None:
                        trouble = f"{quoted(steps[-1].text)} has been played; say what comes next"
                        raise stopped(steps[-1].preceded_by, trouble)
                    return rest
        if self._waits and order.kind not in ("wait", "unsaid", "open"):
            return Written(Order("wait"), then=written)
        return written

    def precedent(self) -> Precedent | None:
        """The last whole trick that declarer led, for `again` and `the other way`."""
        led = [at for at in self._told if self._history[at].seat in HANDS]
        if not led or not self._history[led[-1]].winner:
            return None
        step = self._step(led[-1])
        named = {"lead": step.lead} if step.lead > step.third else {"third": step.third}
        lead, third = (named.get(role) for role in ("lead", "third"))
        return Precedent(Order("lead", lead=lead, third=third), step, self._before(led[-1]))

    def _is_retold(self, steps: list[Order], rest: Written | None, whole: bool) -> bool:
        """A step that names a card which has gone is history. One that names none may not be."""
        if any({step.lead, step.third} - {None, RUFF} for step in steps):
            return True
        first = steps[0]
        goes_on = rest and (rest.order.kind != "wait" or rest.then or rest.branches)
        if not whole or not goes_on or first.bearings:
            return False
        if self._start.under_way and not self._waits:
            return first.kind == "master"
        trouble = f"cannot tell whether {quoted(first.text)} has been played or is still to come"
        raise stopped("", f"{trouble}; name its card, or the hand that leads")

    def _after(self, line: Written, tricks: list[int]) -> tuple[list[Order], Written | None] | None:
        """The steps that match these tricks, and the words that then apply."""
        steps: list[Order] = []
        rest: Written | None = line
        for at in tricks:
            if rest is None:
                return None
            order = steps[-1] if steps and rest.order.kind == "same" else rest.order
            if not self._matches(order, at):
                return None
            steps.append(order)
            if self._history[at].is_under_way:
                return steps, replace(rest, order=Order("wait"))
            cases = (case for case in rest.branches if not case.in_passing)
            case = next((case for case in cases if self._holds(case, at)), None)
            rest = _sequel(case) if case else rest.then
        return steps, rest

    def _matches(self, order: Order, at: int) -> bool:
        played, trick = self._history[at], _as_trick(self._history[at])
        if order.again or order.kind in ("repeat", "same"):
            return False
        for relation, seat, _ in order.bearings if played.seat in HANDS else ():
            if relation == "from" and hand_named(seat, self._vocabulary) != trick.hand:
                return False
        if named := {order.lead, order.third} - {None}:
            # "Finesse the ten" does not describe a trick on which the ten fell under the ace.
            return named <= {trick.lead, trick.third} and max(trick.lead, trick.third) in named
        if order.kind not in _LOOSE:
            return False
        position, step = self._before(at), self._step(at)
        if order.kind == "master":
            return position.is_master(step.high) and step.high != RUFF
        if order.kind == "finesse":
            return bool(Approach.of(position, step).against)
        return step.high < TEN and not trick.won

    def _step(self, at: int) -> Step:
        hand, lead, _, third, _ = _as_trick(self._history[at])
        return Step(hand, lead, LOW) if lead > third else Step(hand, LOW, third)

    def _before(self, at: int) -> Position:
        spent = gone(self._history[:at])
        north, south, missing = (
            tuple(card for card in cards if card not in spent)
            for cards in (*self._holding.hands, self._holding.missing)
        )
        return Position((north, south), missing)

    def _answer_to_the_table(self, written: Written) -> Written | None:
        """`duck if West plays the queen` is just `duck`, when he has played it."""
        if self._start.under_way is None or self._waits:
            return None
        for case in written.branches:
            events = [event for events in case.condition for event in events]
            is_seen = all(event.kind in ("plays", "covers", "void") for event in events)
            if is_seen and self._holds(case, len(self._history) - 1):
                return _sequel(case, written.then if case.in_passing else None, whole=True)
        is_answered = self._start.under_way.second is not None
        return written.then if is_answered else None

    def _holds(self, case: Proviso, at: int) -> bool:
        return any(all(self._happened(e, at) for e in events) for events in case.condition)

    def _happened(self, event: Event, at: int) -> bool:
        played = self._history[at]
        trick, falls = _as_trick(played), [f for f in played.falls if f.seat in DEFENDERS]
        if event.kind in ("covers", "ducks"):
            return (trick.second > trick.lead) == (event.kind == "covers")
        his = defender_named(event.defender or "", self._step(at), self._vocabulary)
        falls = [fall for fall in falls if his is None or fall.seat == DEFENDERS[his]]
        if event.kind in ("void", "follow"):
            return any(fall.shows_out for fall in falls) == (event.kind == "void")
        if event.kind == "wins":
            return trick.won
        if event.kind == "loses":
            falls = [fall for fall in falls if fall.seat == played.winner]
        seen = any(not event.cards or self._is_named(fall.card, event) for fall in falls)
        return seen != (event.kind == "absent")

    def _is_named(self, card: Card, event: Event) -> bool:
        """Naming one of the defenders' equals names them all."""
        run = next((run for run in self._holding.runs() if card in run), ())
        return bool(set((card,) if event.size else run).intersection(event.cards) - {*event.spared})


def _sequel(case: Proviso, then: Written | None = None, whole: bool = False) -> Written | None:
    """What a case goes on to. Its reply is a step of its own, unless third hand has played."""
    rest = case.sequel or then
    if case.reply and (whole or case.reply.lead or case.reply.third):
        return Written(case.reply, then=rest)
    return rest


def _as_trick(played: Played) -> Trick:
    """In the order in which every trick is walked, with no card for a seat still to play."""
    first = played.seat if played.seat in HANDS else seat_after(played.seat)
    cards = {fall.seat: fall.card for fall in played.falls}
    return Trick(HANDS.index(first), *(cards.get(seat_after(first, n), NO_CARD) for n in range(4)))
