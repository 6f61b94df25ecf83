"""From a line as written to rules for this holding, with the words for how it was read."""

from collections.abc import Iterator, Sequence
from itertools import islice, product
from typing import NamedTuple

from tactics.cards import EAST, NO_CARD, NORTH, SOUTH, TEN, WEST, Card, Cards, Defender, Hand
from tactics.position import EITHER, Position
from tactics.seven import has_cover
from tutor.engine import Solver
from tutor.explain.evidence import finesse
from tutor.explain.vocabulary import Vocabulary, the
from tutor.explain.words import OTHERWISE, Passage
from tutor.model.conventions import from_the_top, third_hand
from tutor.model.errors import InputError
from tutor.model.messages import quoted
from tutor.model.prose import listed
from tutor.model.rules import FROM_THE_TOP, LOW, Case, Plan, Step, When
from tutor.model.trick import Trick, after_trick, leaders, possible_cards, without
from tutor.reading.lines import Proviso, Written
from tutor.reading.phrases import Event, Order

_MOST_READINGS = 12  # of a line whose steps leave a choice, such as "duck" or "finesse"


class Reading(NamedTuple):
    plan: Plan
    passage: Passage


class Interpreter:
    def __init__(self, solver: Solver, vocabulary: Vocabulary) -> None:
        self._solver = solver
        self._vocabulary = vocabulary

    def readings(self, written: Written) -> list[Reading]:
        return self._read(written, [self._solver.start], known=False, first=True)

    def _read(
        self, written: Written, positions: Sequence[Position], known: bool, first: bool = False
    ) -> list[Reading]:
        """`positions` are those in which the step may come up, the most usual first."""
        positions = [position for position in positions if leaders(position)]
        if written.order.kind == "top":
            if written.then or written.branches:
                raise InputError(
                    f"{quoted(written.order.text)} ends a line; leave out what follows"
                )
            return [Reading(FROM_THE_TOP, Passage("play from the top"))]
        found: list[Reading] = []
        refusal = None
        for position in positions:
            for step in self._steps(written.order, position):
                playable = [position, *(each for each in positions if step.cards(each))]
                try:
                    found += self._with_step(written, step, playable, known, first)
                except InputError as error:
                    refusal = refusal or error
            if found or refusal:
                break
        if not found:
            raise refusal or self._unplayable(written.order, positions)
        return found[:_MOST_READINGS]

    def _unplayable(self, order: Order, positions: Sequence[Position]) -> InputError:
        cannot = f"cannot play {quoted(order.text)}"
        if not positions:
            return InputError(f"{cannot}: no card can be led by then; end the line before it")
        steps = self._solver.plays(positions[0])
        plays = dict.fromkeys(f'"{self._vocabulary.step(step, positions[:1])}"' for step in steps)
        return InputError(f"{cannot} at that point; you could {listed([*plays][:6], 'or')}")

    def _steps(self, order: Order, position: Position) -> Iterator[Step]:
        """Every step that the words could mean here."""
        hands = [self._hand(order)] if order.hand else EITHER
        for step in dict.fromkeys(self._meanings(order, position, hands)):
            if step.hand in hands and step.cards(position):
                yield step

    def _meanings(self, order: Order, position: Position, hands: Sequence[Hand]) -> Iterator[Step]:
        if order.kind == "concede":
            yield from_the_top(position)
        elif order.lead is not None:
            yield from (Step(hand, order.lead, order.third or LOW) for hand in hands)
        elif order.third is not None:
            for hand in EITHER:
                # The ten is finessed by running it, if the cover card is opposite it.
                runs = has_cover(position, hand, order.third) or not position.hands[hand]
                runs &= order.kind == "finesse" and not has_cover(position, 1 - hand, order.third)
                if order.third in position.hands[1 - hand]:
                    yield Step(1 - hand, order.third, LOW) if runs else Step(hand, LOW, order.third)
        elif order.kind == "duck":
            yield from (Step(hand, LOW, LOW) for hand in hands)
        elif order.kind == "finesse":
            for step in self._solver.plays(position):
                found = finesse(position, step)
                run = found and [c for top in found.against for c in self._vocabulary.run(top)]
                if run and (order.against is None or order.against in run):
                    yield step
        else:
            for hand in hands:
                opposite = position.hands[1 - hand]
                for third in opposite[-1:] if order.kind == "low" else opposite or (NO_CARD,):
                    lead = position.lowest(hand)
                    if third == NO_CARD:
                        yield Step(hand, LOW, LOW)
                    else:
                        yield Step(hand, LOW, third) if third > lead else Step(hand, lead, LOW)

    def _hand(self, order: Order) -> Hand:
        seats = self._vocabulary.seats
        hands = {
            seats.north.lower(): NORTH,
            seats.south.lower(): SOUTH,
            "dummy": NORTH,
            "hand": SOUTH,
        }
        if order.hand not in hands:
            raise InputError(
                f"cannot play {quoted(order.text)}; lead from {seats.north} or {seats.south}"
            )
        return hands[order.hand]

    def _with_step(
        self, written: Written, step: Step, positions: Sequence[Position], known: bool, first: bool
    ) -> Iterator[Reading]:
        words = self._vocabulary
        bound = [(branch, self._whens(branch, step, positions)) for branch in written.branches]
        # What second hand plays is known first, so it outranks how the trick ends.
        if not any(branch.in_order for branch in written.branches):
            bound.sort(key=lambda each: not _on_second_alone(each[1]))
        replies: list[tuple[Cards, Card]] = []
        cases: list[tuple[tuple[When, ...], str, Written | None]] = []
        for branch, whens in bound:
            third, sequel = self._reply(branch, whens, step, positions[0], replies)
            cases.append((whens, third, sequel))
        plan = Plan(step, tuple(replies), known=known)
        left = list(self._outcomes(plan, positions))
        choices: list[Sequence[Reading | None]] = []
        for (branch, _), (whens, _, sequel) in zip(bound, cases, strict=True):
            case = Case(whens, None)
            alone = Plan(step, cases=(case,), known=known)
            reached = [after for trick, after in left if alone.case(trick) is case]
            if not reached:
                raise InputError(f"{quoted(branch.text)} cannot happen at that point; leave it out")
            if sequel:
                left = [each for each in left if alone.case(each[0]) is not case]
            choices.append(self._read(sequel, reached, known or case.is_void) if sequel else [None])
        rest = [after for _, after in left]
        choices.append(self._read(written.then, rest, known) if written.then else [None])
        text = words.step(step, positions, first)
        for *sequels, then in islice(product(*choices), _MOST_READINGS):
            rules, said = [], []
            for (whens, third, _), reading in zip(cases, sequels, strict=True):
                condition = "if " + ", or if ".join(words.when(w, step, positions) for w in whens)
                passage = reading.passage if reading else Passage("")
                steps = ", then ".join(filter(None, [third, passage.steps]))
                said.append((condition, Passage(steps, passage.cases)))
                rules += [Case(whens, reading.plan)] if reading else []
            made = Plan(step, plan.replies, tuple(rules), then.plan if then else None, known)
            if then and not said:
                yield Reading(
                    made, Passage(f"{text}, then {then.passage.steps}", then.passage.cases)
                )
            else:
                said += [(OTHERWISE, then.passage)] if then else []
                yield Reading(made, Passage(text, tuple(said)))

    def _reply(
        self,
        branch: Proviso,
        whens: tuple[When, ...],
        step: Step,
        position: Position,
        replies: list[tuple[Cards, Card]],
    ) -> tuple[str, Written | None]:
        """Add the branch's reply to `replies`; give its words, and what is played next."""
        reply, opposite = branch.reply, 1 - step.hand
        if reply is None:
            return "", branch.sequel
        held = reply.third is None or reply.third in position.hands[opposite]
        if not _on_second_alone(whens) or not held:
            if reply.third is None:
                raise InputError(
                    f"{quoted(reply.text)} must answer a card from "
                    f"{self._vocabulary.defender(step.hand)}, who plays second to that trick"
                )
            # Third hand has played already, so "play the ace" is the next round.
            return "", Written(Order("cash", reply.text, lead=reply.third), then=branch.sequel)
        seconds = tuple(card for when in whens for card in when.second)
        if reply.kind == "cover":
            covers = [(card, position.cheapest_over(opposite, card)) for card in seconds]
            replies += [((card,), cover) for card, cover in covers if cover]
            return "cover", branch.sequel
        replies.append((seconds, reply.third or LOW))
        return self._vocabulary.third(reply.third or LOW), branch.sequel

    def _outcomes(
        self, plan: Plan, positions: Sequence[Position]
    ) -> Iterator[tuple[Trick, Position]]:
        """Each way the trick can go. Low cards and plain winners come first, show-outs last."""
        known = self._solver.conditions
        for position in dict.fromkeys(positions):
            hand, (lead, _) = plan.step.hand, plan.step.cards(position) or (NO_CARD, NO_CARD)
            for second in possible_cards(position.missing, known, hand):
                third, missing = third_hand(position, plan, second), position.missing
                for fourth in possible_cards(without(missing, second), known, 1 - hand):
                    trick = Trick(hand, lead, second, third, fourth)
                    yield trick, after_trick(position, trick)

    def _whens(
        self, branch: Proviso, step: Step, positions: Sequence[Position]
    ) -> tuple[When, ...]:
        whens = []
        for events in branch.condition:
            both = When()
            for event in events:
                when = self._when(event, step, positions[0], branch.text)
                both = When(
                    when.second or both.second,
                    when.fourth or both.fourth,
                    when.either or both.either,
                    when.neither + both.neither,
                    both.won if when.won is None else when.won,
                )
            whens.append(both)
        return tuple(whens)

    def _when(self, event: Event, step: Step, position: Position, text: str) -> When:
        runs = self._vocabulary.runs
        group = tuple(run[0] for run in runs if set(run).intersection(event.cards))
        if event.cards and max(event.cards) == TEN - 1 and len(event.cards) > 3:
            group = tuple(top for top in group if top < TEN) or group  # "low" is no honour
        if event.kind == "void":
            group = (NO_CARD,)
        elif event.kind == "covers":
            group = tuple(run[0] for run in runs if run[0] > step.high)
        if event.cards and not group:
            cards = the(event.cards, "or") if len(event.cards) < 4 else "such a card"
            raise InputError(f"{quoted(text)} cannot happen: the defenders do not hold {cards}")
        won = {"wins": True, "loses": False}.get(event.kind)
        if event.kind == "absent":
            return When(neither=group)
        defender = self._defender(event, text) if event.defender else None
        if event.kind == "covers" and defender is None:
            defender = step.hand
        if event.kind == "loses" and not group and defender is not None:
            high = max(step.cards(position) or ())
            group = tuple(run[0] for run in runs if run[0] > high)
        if defender is None:
            return When(either=group, won=won)
        return When(second=group, won=won) if defender == step.hand else When(fourth=group, won=won)

    def _defender(self, event: Event, text: str) -> Defender:
        seats = self._vocabulary.seats
        defenders = {seats.west.lower(): WEST, seats.east.lower(): EAST}
        if event.defender not in defenders:
            raise InputError(f"{quoted(text)}: name a defender, {seats.west} or {seats.east}")
        return defenders[event.defender]


def _on_second_alone(whens: Sequence[When]) -> bool:
    return all(when.second and when == When(second=when.second) for when in whens)
