"""What the predicates for named plays may ask about a line."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from tactics.cards import WEST, Card, Cards, Hand
from tactics.position import Position
from tutor.engine.lines.spelling import Arrival, Scene
from tutor.engine.search.demands import Layout
from tutor.engine.solver import Analysis, Proof
from tutor.explain.vocabulary import LOWEST_FINESSE, Vocabulary
from tutor.model.rules import Step
from tutor.model.trick import without


class Finesse(NamedTuple):
    """`card` tries to win, against the missing cards that third hand could capture."""

    hand: Hand  # leads, through the defender of the same number
    card: Card
    against: Cards
    runs: bool  # the card itself is led


def finesse(position: Position, step: Step) -> Finesse | None:
    card, opposite = max(step.lead, step.third), position.hands[1 - step.hand]
    against = tuple(
        theirs for theirs in position.missing if opposite and card < theirs < opposite[0]
    )
    if card < LOWEST_FINESSE or not against:
        return None
    return Finesse(step.hand, card, against, step.lead > step.third)


class Lie(NamedTuple):
    """A layout part of the way through the play."""

    layout: Layout
    held: tuple[Cards, Cards]  # what is left, by defender
    succeeds: bool
    usual: bool  # the defenders' cards so far were the obvious ones


@dataclass(frozen=True, eq=False)
class Evidence:
    analysis: Analysis
    proof: Proof
    scene: Scene
    vocabulary: Vocabulary

    @cached_property
    def main_line(self) -> tuple[Scene, ...]:
        return tuple(self.scene.main_line())

    def scenes(self, scene: Scene | None = None) -> Iterator[Scene]:
        """Every scene in which nobody has shown out."""
        scene = scene or self.scene
        yield scene
        for sequel in scene.sequels:
            yield from self.scenes(sequel)

    def lies(self, arrival: Arrival) -> list[Lie]:
        """The layouts that fit the cards played. With no target, the best of them succeed."""
        played: list[list[Card]] = [[], []]
        for trick in arrival.tricks:
            played[trick.hand].append(trick.second)
            played[1 - trick.hand].append(trick.fourth)
        fitting = [
            (layout, (_less(layout.east, played[1 - WEST]), _less(layout.west, played[WEST])))
            for layout in self.analysis.layouts.all
            if all(layout.west.count(card) >= played[WEST].count(card) for card in played[WEST])
            and all(layout.east.count(c) >= played[1 - WEST].count(c) for c in played[1 - WEST])
        ]
        results = self.proof.results
        enough = self.proof.planned.need or max(results[layout.west] for layout, _ in fitting)
        stride = self.analysis.layouts.stride
        return [
            Lie(
                layout,
                held,
                succeeds=results[layout.west] >= enough,
                usual=bool(arrival.usual >> sum(map(stride, held[WEST])) & 1),
            )
            for layout, held in fitting
        ]

    def finesse_at(self, scene: Scene) -> Finesse | None:
        """The scene's step as a finesse, if the line needs it to work on some layout."""
        found = finesse(scene.position, scene.plan.step)
        if found is None:
            return None
        works = (
            lie.succeeds and set(found.against).intersection(lie.held[found.hand])
            for lie in self.lies(scene.arrivals[0])
        )
        return found if any(works) else None

    @cached_property
    def first_finesse(self) -> tuple[Scene, Finesse] | None:
        found = ((scene, self.finesse_at(scene)) for scene in self.main_line)
        return next(((scene, each) for scene, each in found if each), None)


def _less(held: Cards, played: list[Card]) -> Cards:
    for card in played:
        held = without(held, card)
    return held
