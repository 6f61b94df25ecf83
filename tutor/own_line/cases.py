"""The conditions of a player's line, fitted to the step that they speak of."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from tactics.cards import NO_CARD, RUFF, TEN, Card, Cards, Defender
from tactics.position import Position
from tutor.engine import Solver
from tutor.explain import Vocabulary, the
from tutor.model.conventions import third_hand
from tutor.model.errors import InputError
from tutor.model.played import DEFENDERS, falls
from tutor.model.rules import LOW, Plan, Step, When
from tutor.model.text.messages import quoted
from tutor.model.trick import Trick, after_trick, on_the_table, possible_cards, without
from tutor.own_line.steps import defender_named, defenders, hand_named
from tutor.own_line.text.written import Event, Order, Proviso, Written, stopped


class Fitted(NamedTuple):
    """A proviso for one step: when it holds, what third hand plays, and what follows."""

    proviso: Proviso
    whens: tuple[When, ...]
    replies: tuple[tuple[Cards, Card], ...]
    third: str  # the replies in words
    sequel: Written | None

    @property
    def is_void(self) -> bool:
        return any(when.is_void for when in self.whens)

    def holds(self, trick: Trick) -> bool:
        return any(when.holds(trick) for when in self.whens)


class Aftermath(NamedTuple):
    trick: Trick
    after: Position


def voids(solver: Solver) -> list[bool]:
    """Whether each defender has shown out in the play so far."""
    played = solver.conditions.played
    return [any(fall.shows_out for fall in falls(played, seat)) for seat in DEFENDERS]


def outcomes(solver: Solver, plan: Plan, positions: Sequence[Position]) -> Iterator[Aftermath]:
    """Each way the trick can go. Low cards and plain winners come first, show-outs last."""
    hand, is_void = plan.step.hand, voids(solver)

    def cards(position: Position, missing: Cards, defender: Defender) -> Cards:
        if (card := on_the_table(position, defender)) is not None:
            return (card,)
        if is_void[defender]:
            return (NO_CARD,)
        return possible_cards(missing, solver.conditions, defender)

    for position in dict.fromkeys(positions):
        lead, _ = plan.step_in(position).cards(position) or (NO_CARD, NO_CARD)
        for second in cards(position, position.missing, hand):
            third = third_hand(position, plan, second)
            for fourth in cards(position, without(position.missing, second), 1 - hand):
                trick = Trick(hand, lead, second, third, fourth)
                yield Aftermath(trick, after_trick(position, trick))


def refused(proviso: Proviso, why: str) -> InputError:
    return stopped(proviso.preceded_by, quoted(proviso.text) + why)


class Fitter:
    def __init__(self, step: Step, positions: Sequence[Position], vocabulary: Vocabulary) -> None:
        self._step = step
        self._positions = positions
        self._vocabulary = vocabulary
        trick = positions[0].under_way
        shown = (trick.second, trick.fourth) if trick else ()
        on_the_table = [(card,) for card in shown if card and card != RUFF]
        self._runs = sorted([*vocabulary.runs, *on_the_table], reverse=True)

    def cases(self, written: Written) -> list[Fitted]:
        """A show-out outranks second hand's card, and that outranks how the trick ends."""
        fitted: list[Fitted] = []
        for proviso in written.branches:
            case = self._fitted(proviso, written.order)
            twin = next((each for each in fitted if each.whens == case.whens), None)
            if twin is None or twin.proviso.in_passing:
                fitted.append(case)
            elif (twin.replies, twin.sequel) != (case.replies, case.sequel):
                same = twin.proviso.condition == proviso.condition
                why = "" if same else ", since a defender may play either of two equals"
                raise refused(
                    proviso, f" is the same as {quoted(twin.proviso.text)}{why}; keep one"
                )
        in_order = any(proviso.in_order for proviso in written.branches)
        return sorted(
            fitted,
            key=lambda case: (
                not case.is_void or case.proviso.in_order,
                not in_order and not _on_second_alone(case.whens),
            ),
        )

    def words(self, case: Fitted) -> str:
        return "if " + ", or if ".join(map(self._said, case.whens))

    def _said(self, when: When) -> str:
        rest = when._replace(neither=tuple(filter(None, when.neither)))
        parts = ["both follow"] * (rest != when)
        return " and ".join(
            filter(None, [*parts, self._vocabulary.when(rest, self._step, self._positions)])
        )

    def _fitted(self, proviso: Proviso, order: Order) -> Fitted:
        whens = tuple(dict.fromkeys(self._all_of(each, proviso) for each in proviso.condition))
        reply, sequel, opposite = proviso.reply, proviso.sequel, 1 - self._step.hand
        if reply is None and sequel and _names_third_hands_card(order, sequel, whens):
            reply, sequel = sequel.order, sequel.then
        if reply is None:
            return Fitted(proviso, whens, (), "", sequel)
        card, position = reply.third or reply.lead, self._positions[0]
        seconds = tuple(second for when in whens for second in when.second)
        if not self._can_answer(reply, seconds, proviso.in_passing) or not _on_second_alone(whens):
            if reply.kind == "cover" or (
                card is None and reply.kind != "duck" and not reply.bearings
            ):
                second = self._vocabulary.defender(self._step.hand)
                trouble = f"must answer a card from {second}, who plays second to that trick"
                raise stopped(reply.preceded_by, f"{quoted(reply.text)} {trouble}")
            # Third hand has played already, so "play the ace" is the next round.
            later = replace(reply, kind="cash", lead=card, third=None)
            later = later if reply.kind == "win" else reply
            return Fitted(
                replace(proviso, in_passing=False), whens, (), "", Written(later, [], sequel)
            )
        if reply.kind == "rise":
            card = position.playable(opposite)[0]
        if reply.kind in ("cover", "take"):
            covers = [(s, position.cheapest_over(opposite, position.facing(s))) for s in seconds]
            replies = tuple(((second,), cover) for second, cover in covers if cover)
            return Fitted(proviso, whens, replies, "cover if you can", sequel)
        third = card or LOW
        words = self._vocabulary.third(third, is_void=not position.hands[opposite])
        return Fitted(proviso, whens, ((seconds, third),), words, sequel)

    def _can_answer(self, reply: Order, seconds: Cards, in_passing: bool) -> bool:
        card, opposite = reply.third or reply.lead, 1 - self._step.hand
        if reply.kind == "duck":  # it means this round only if there is a card to duck
            # With a danger hand or few stoppers, an honour is ducked although it could be beaten.
            may_duck = self._positions[0].may_stop and self._step.third > self._step.lead
            high = min(self._step.high, TEN - 1) if may_duck else self._step.high
            return in_passing or all(second > high for second in seconds)
        if reply.kind == "discard" and all(each.hands[opposite] for each in self._positions):
            return False
        if any(hand_named(seat, self._vocabulary) != opposite for _, seat, _ in reply.bearings):
            return False
        if any(relation not in ("from", "in") for relation, _, _ in reply.bearings):
            return False
        return card is None or any(card in each.playable(opposite) for each in self._positions)

    def _all_of(self, events: Sequence[Event], proviso: Proviso) -> When:
        both = When()
        for event in events:
            when = self._when(event, proviso)
            if when.either and both.either and when.either != both.either:
                raise refused(proviso, " names two cards; say which defender plays each")
            both = When(
                when.second or both.second,
                when.fourth or both.fourth,
                when.either or both.either,
                when.neither + both.neither,
                both.won if when.won is None else when.won,
            )
        return both

    def _about_the_trick(self, event: Event, proviso: Proviso) -> Event:
        """`if the ace wins` means that the trick is lost, when the ace is a defender's."""
        card, position = event.subject, self._positions[0]
        assert card
        if any(card in run for run in self._runs):
            if event.kind == "wins":
                return Event("loses", cards=(card,))
        elif any(position.are_equals(card, own) for own in self._step.cards(position) or ()):
            return event
        raise refused(proviso, f': you do not play {the(card)} to that trick; write "it"')

    def _when(self, event: Event, proviso: Proviso) -> When:
        step, runs = self._step, self._runs
        high = step.high if step.high != RUFF else step.led(self._positions[0])[1]
        if event.kind == "follow":
            return When(neither=(NO_CARD,))
        if event.subject:
            event = self._about_the_trick(event, proviso)
        group = _runs_named(event, runs)
        if event.kind == "void":
            group = (NO_CARD,)
        elif event.kind == "covers":
            group = tuple(run[0] for run in runs if run[0] > high)
        elif event.kind == "ducks":
            group = tuple(run[0] for run in runs if run[0] < max(high, TEN * step.ducks))
        if event.cards and not group:
            cards = the(event.cards, "or") if len(event.cards) < 4 else "such a card"
            raise refused(proviso, f" cannot happen: the defenders do not hold {cards}")
        if event.kind in ("covers", "ducks") and not group:
            raise refused(proviso, " cannot happen at that point; leave it out")
        if event.kind == "both":
            return When(second=group, fourth=group)
        if event.kind == "absent":
            return When(neither=group)
        won = {"wins": True, "loses": False}.get(event.kind)
        defender = step.hand if event.kind in ("covers", "ducks") else None
        if event.defender == "he" and proviso.reply:
            defender = step.hand  # the only one whom third hand can answer
        elif event.defender and (event.defender != "he" or defender is None):
            defender = defender_named(event.defender, step, self._vocabulary)
            if defender is None:
                raise refused(proviso, f": name a defender, {defenders(self._vocabulary)}")
        if event.kind == "loses" and not group and defender is not None:
            high = max(step.cards(self._positions[0]) or ())
            group = tuple(run[0] for run in runs if run[0] > high)
        if defender is None:
            return When(either=group, won=won)
        return When(second=group, won=won) if defender == step.hand else When(fourth=group, won=won)


def _runs_named(event: Event, runs: Sequence[Cards]) -> Cards:
    """Naming one of the defenders' equals names them all. Each run goes by its top card."""
    named = [run for run in runs if set(run).intersection(event.cards)]
    named = [run for run in named if not set(run).intersection(event.spared)]
    # A run such as 10 9 8 is low if the defenders have nothing lower, and else an honour.
    if event.size == "low":
        named = [run for run in named if run[0] < TEN] or named
    elif event.size == "honour":
        named = [run for run in named if run[-1] >= TEN or run != runs[-1]] or named
    return tuple(run[0] for run in named)


def _on_second_alone(whens: Sequence[When]) -> bool:
    return all(when.second and when == When(second=when.second) for when in whens)


def _names_third_hands_card(order: Order, sequel: Written, whens: Sequence[When]) -> bool:
    """`lead low; if West plays low, finesse the nine` is all one round."""
    is_open = order.kind == "lead" and not (order.lead or order.third)
    finesses = sequel.order.kind == "finesse" and sequel.order.third and not sequel.branches
    return bool(is_open and finesses and _on_second_alone(whens))
