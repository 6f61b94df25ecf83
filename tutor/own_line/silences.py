"""Where a player's words fall silent: his line with nothing added, and what his figure needs."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Final, NamedTuple

from tactics.cards import Card
from tactics.position import Position
from tutor.engine import Solver
from tutor.explain import Vocabulary, ordinal, step_words
from tutor.model.conventions import third_hand
from tutor.model.rules import FROM_THE_TOP, LOW, UNSAID, Case, Plan, When
from tutor.model.text.prose import capitalised, listed
from tutor.model.trick import Trick, leaders
from tutor.own_line.cases import Aftermath, outcomes

_MOST_TOLD: Final = 3
# If no one step will do after a trick, its outcomes are told apart by each of these in turn.
_FACETS: Final[tuple[Callable[[When, Trick], When], ...]] = (
    lambda when, trick: when._replace(won=trick.won),
    lambda when, trick: when._replace(fourth=(trick.fourth,)),
    lambda when, trick: when._replace(second=(trick.second,)),
)


class _Place(NamedTuple):
    """A round of the line. `allows` says if the line keeps its figure with this plan there."""

    allows: Callable[[Plan | None], bool]
    round: int
    events: tuple[str, ...] = ()


def as_said(solver: Solver, vocabulary: Vocabulary, plan: Plan | None) -> Plan | None:
    """The plan with no choice left until a show-out: he just covers, and ends with top cards."""
    return _Filler(solver, vocabulary).natural(plan, [solver.start])


def filled_in(
    solver: Solver, vocabulary: Vocabulary, plan: Plan | None, allows: Callable[[Plan | None], bool]
) -> list[str]:
    """The first plays, unsaid and not the natural ones, that a line which `allows` them needs."""
    filler = _Filler(solver, vocabulary)
    filler.fill(plan, [solver.start], _Place(allows, vocabulary.rounds_played + 1))
    return filler.told[:_MOST_TOLD] + ["There is more of the kind."] * filler.has_told_enough


class _Filler:
    """Closes one silence after another, with the natural card wherever that costs nothing."""

    def __init__(self, solver: Solver, vocabulary: Vocabulary) -> None:
        self._solver, self._vocabulary = solver, vocabulary
        self.told: list[str] = []

    @property
    def has_told_enough(self) -> bool:
        return len(self.told) > _MOST_TOLD

    def natural(self, plan: Plan | None, positions: Sequence[Position]) -> Plan:
        if not plan or not (positions := _able(plan, positions)):
            return FROM_THE_TOP
        for second in (surprises := self._surprises(plan, positions)):
            plan = _replying(plan, second, _covers(plan, positions, second))
        for (case, _), group in self._branches(plan, positions, surprises).items():
            plan = _then(plan, group, self.natural(case.plan if case else plan.then, _next(group)))
        return plan

    def fill(self, plan: Plan | None, positions: Sequence[Position], at: _Place) -> Plan | None:
        """None if no one step will do in all these positions."""
        if at.allows(natural := self.natural(plan, positions)):
            return natural
        if plan and _able(plan, positions):
            return self._round(plan, _able(plan, positions), at)
        for step in dict.fromkeys(step for each in positions for step in self._solver.plays(each)):
            if all(map(step.cards, positions)) and at.allows(Plan(step)):
                self._tell(at, step_words(self._vocabulary, step, positions, first=True))
                return self._round(Plan(step), positions, at)
        return None

    def _round(self, plan: Plan, positions: Sequence[Position], at: _Place) -> Plan:
        for second in (surprises := self._surprises(plan, positions)):
            plan = self._answered(plan, positions, second, at)
        for (case, surprise), group in self._branches(plan, positions, surprises).items():
            whens = (When((surprise,)),) if surprise else case.whens if case else ()
            sequel = case.plan if case else plan.then
            plan = self._after(plan, positions, group, sequel, whens, at)
        return plan

    def _answered(
        self, plan: Plan, positions: Sequence[Position], second: Card, at: _Place
    ) -> Plan:
        """Third hand's card when second hand plays high, and whether the line can then go on."""
        opposite, when = 1 - plan.step.hand, When((second,))
        natural = _covers(plan, positions, second)
        others = [(card,) for card in (LOW, *positions[0].playable(opposite)[-2::-1])]
        here = at._replace(events=(*at.events, *filter(None, [self._said(when, plan, positions)])))
        for cards in () if self.has_told_enough else (natural, *others):
            replied = _replying(plan, second, cards)
            for cases in ((), (Case((when,), FROM_THE_TOP),), (Case((when,), None),)):
                if at.allows(tried := replace(replied, cases=cases + plan.cases)):
                    words = [self._vocabulary.third(cards[0])] * (cards is not natural)
                    is_top = bool(cases and cases[0].plan)
                    if words or is_top:
                        play = words[0] if words else "cover or play low"
                        self._tell(here, play, ", then play from the top" * is_top)
                    return tried
        self._tell(here, "find the best card")
        return plan

    def _after(
        self,
        plan: Plan,
        positions: Sequence[Position],
        group: Sequence[Aftermath],
        sequel: Plan | None,
        whens: tuple[When, ...],
        at: _Place,
        facets: Sequence[Callable[[When, Trick], When]] = _FACETS,
    ) -> Plan:
        """The plan with its silences closed after this group of outcomes, which `whens` name."""
        if self.has_told_enough or not _next(group):
            return plan
        said = " or ".join(filter(None, (self._said(when, plan, positions) for when in whens)))
        events = (*at.events, f"{said} on the {ordinal(at.round)} round") if said else at.events
        later = _Place(lambda each: at.allows(_then(plan, group, each)), at.round + 1, events)
        if filled := self.fill(sequel, _next(group), later):
            return _then(plan, group, filled)
        for used, facet in enumerate(facets, 1):
            parts, known = defaultdict(list), whens[0] if len(whens) == 1 else When()
            for outcome in group:
                parts[facet(known, outcome.trick)].append(outcome)
            if len(parts) > 1:
                for when, part in parts.items():
                    plan = self._after(plan, positions, part, None, (when,), at, facets[used:])
                return plan
        self._tell(later, "find the best card")
        return plan

    def _surprises(self, plan: Plan, positions: Sequence[Position]) -> list[Card]:
        """Second hand's cards to which the plan has no answer."""
        found = (
            trick.second
            for position in positions
            for trick, _ in outcomes(self._solver, plan, [position])
            if trick.second and plan.reply(position, trick.second) is None
            if plan.step.third == UNSAID
            or not (plan.step.ducks or (position.under_way and position.under_way.second))
            if plan.step.third == UNSAID
            or trick.second > max(plan.step_in(position).cards(position) or ())
        )
        return [*dict.fromkeys(found)]

    def _branches(
        self, plan: Plan, positions: Sequence[Position], surprises: Sequence[Card]
    ) -> dict[tuple[Case | None, Card | None], list[Aftermath]]:
        """The outcomes on which both follow, by their case and by second hand's surprise."""
        groups = defaultdict(list)
        for outcome in outcomes(self._solver, plan, positions):
            trick = outcome.trick
            surprise = trick.second if trick.second in surprises else None
            if not trick.shows_out and (
                not surprise or any(surprise in s for s, _ in plan.replies)
            ):
                groups[plan.case(trick), surprise].append(outcome)
        return groups

    def _said(self, when: When, plan: Plan, positions: Sequence[Position]) -> str:
        return self._vocabulary.when(when, plan.step, positions)

    def _tell(self, at: _Place, play: str, then: str = "") -> None:
        condition = f"if {listed(at.events)}, " * bool(at.events)
        self.told.append(capitalised(f"{condition}{play} on the {ordinal(at.round)} round{then}."))


def _able(plan: Plan, positions: Sequence[Position]) -> list[Position]:
    """Those in which the plan's step can be played."""
    return [each for each in positions if plan.step_in(each).cards(each)]


def _next(group: Sequence[Aftermath]) -> list[Position]:
    return [*filter(leaders, dict.fromkeys(outcome.after for outcome in group))]


def _covers(plan: Plan, positions: Sequence[Position], second: Card) -> tuple[Card, ...]:
    """Third hand's natural card in each position. He plays the first of them that he holds."""
    cards = {third_hand(position, plan, second) for position in positions}
    return (*sorted(card for card in cards if card > second), LOW)


def _replying(plan: Plan, second: Card, cards: Sequence[Card]) -> Plan:
    return replace(plan, replies=(*plan.replies, *(((second,), card) for card in cards)))


def _then(plan: Plan, group: Sequence[Aftermath], sequel: Plan | None) -> Plan:
    whens = dict.fromkeys(When((trick.second,), (trick.fourth,)) for trick, _ in group)
    return replace(plan, cases=(Case(tuple(whens), sequel), *plan.cases))
