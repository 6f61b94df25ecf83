"""One whole hand, with everything that is said about it."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import groupby, islice
from random import Random
from typing import Final, NamedTuple

from tutor.checking.hand import WEST, Deal, check_plan, deals
from tutor.engine import AtTheTable, FoundPlan, HandPlanner, Settings
from tutor.explain.hand import names
from tutor.explain.hand.counting import count
from tutor.explain.hand.ideas import PlanIdea, ideas
from tutor.explain.hand.lesson import PlanLesson, prospects
from tutor.explain.hand.steps import plan_points
from tutor.explain.ideas import Reason
from tutor.model.errors import TutorError
from tutor.model.hand.question import DealtCard, WholeHand
from tutor.model.text.figures import percent
from tutor.model.text.prose import Explanation, Outline, Point, Section, capitalised

DEALS: Final = 1_500
WORTH_TELLING: Final = Fraction(1, 50)
NAMED: Final = {"hold-up": "hold-up", "duck": "ducking play"}
_CUT_SHORT: Final = (
    "The defenders have more choices here than could all be answered, "
    "so the real chance may be a good deal higher."
)


class PlanRival(NamedTuple):
    """The best plan found for a declarer who is tempted."""

    idea: PlanIdea
    planned: FoundPlan

    @property
    def name(self) -> str:
        return self.idea.rival

    @property
    def value(self) -> Fraction:
        return self.planned.value


def makes(planned: FoundPlan, deal: Deal) -> bool:
    """Whether the plan claims this deal."""
    return planned.makes([[c.rank for c in deal[WEST] if c.suit == suit] for suit in range(4)])


class PlanAnswer:
    """Each part is worked out when it is first wanted. With `full`, the plan has its branches."""

    estimated: Final = False  # the chance is counted over every layout

    def __init__(
        self, hand: WholeHand, settings: Settings | None = None, full: bool = False
    ) -> None:
        self.hand, self.full, self._settings = hand, full, settings or Settings()
        self._found: list[FoundPlan] = []
        self._finding = self._find()

    @property
    def count(self) -> str:
        return count(self.hand)

    @cached_property
    def _planner(self) -> HandPlanner:
        return HandPlanner(self.hand, self._settings.clock)

    def _find(self) -> Iterator[str]:
        if self.hand.strain == "NT" and self.hand.spare >= 0:
            self._settings.say("Trying plans")
            for found, _ in groupby(self._planner.plans()):
                if isinstance(found, FoundPlan):
                    self._found.append(found)
                elif 0 < len(found) < 4:
                    yield f"The best plan so far plays on {names.plurals(found)}."

    def so_far(self) -> Iterator[str]:
        """Runs the search, with a line for each better plan."""
        return self._finding

    @cached_property
    def deals(self) -> list[Deal]:
        """Shuffled afresh: the plan was not chosen on these."""
        return [*islice(deals(self.hand, Random(1)), DEALS)]

    @cached_property
    def planned(self) -> FoundPlan | None:
        for _ in self._finding:
            pass
        if not self._found or not (planned := self._found[-1]).value:
            return None
        self._settings.say("Playing the plan out")
        claimed = [deal for deal in self.deals if makes(planned, deal)]
        check_plan(self.hand, planned.value, planned.declarer, claimed, len(self.deals))
        return planned if claimed else None

    @property
    def value(self) -> Fraction | None:
        return self.planned.value if self.planned else None

    @property
    def proven(self) -> bool:
        return self.value == 1

    @property
    def upper_bound(self) -> Fraction | None:
        return self.value if self.proven else None

    @property
    def refusal(self) -> str:
        if self.hand.strain != "NT":
            return "Only notrump contracts can be planned as yet."
        if self.hand.spare < 0:
            return "The contract has already gone down."
        if self.planned:
            return ""
        in_time = " in time" * self._settings.clock.is_up
        return f"No plan was found{in_time} that has a real chance against best defence."

    @cached_property
    def _table(self) -> AtTheTable:
        if not self.planned:
            raise TutorError(f"there is no plan to take a card from: {self.refusal}")
        return AtTheTable(self.planned)

    def card(self, played: Sequence[DealtCard]) -> DealtCard:
        """After the whole play so far, which must go on from the question's."""
        return self._table.card(self.hand.after(*played[len(self.hand.played) :]))

    # What is said

    @cached_property
    def lesson(self) -> PlanLesson:
        assert self.planned
        return PlanLesson(self.planned, self.deals, [makes(self.planned, d) for d in self.deals])

    @cached_property
    def rivals(self) -> list[PlanRival]:
        """The tempting plan that is worse, if there is one."""
        if not self.planned or self.hand.won >= self.hand.target:
            return []
        self._settings.say("Trying the tempting plan")
        tempting = {i.temptation: i for i in [*ideas(self.lesson)][::-1]}
        found = self._planner.rival([*tempting][::-1])
        del self._planner  # its searches are far larger than the plans, and the answer may be kept
        is_worse = found and found[1].value + WORTH_TELLING < self.planned.value
        return [PlanRival(tempting[found[0]], found[1])] if found and is_worse else []

    @cached_property
    def reason(self) -> Reason | None:
        """What the plan guards against, and what it needs."""
        if not self.planned:
            return None
        clauses = [rival.idea.point for rival in self.rivals if rival.idea.point]
        clauses += [*self.lesson.dangers, *filter(None, [self.lesson.hope])]
        kind = self.rivals[0].idea.kind if self.rivals else "count"
        return Reason(kind, tuple(clauses)) if clauses else None

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(NAMED[rival.idea.kind] for rival in self.rivals if rival.idea.kind in NAMED)

    @property
    def assumes(self) -> list[str]:
        lead = self.hand.played[0]
        if self.hand.distrust or not 11 <= lead.rank <= 13:
            return []
        return [f"{capitalised(names.the(lead))} is the top of a sequence, or of a short suit."]

    @property
    def headline(self) -> str:
        contract = f"{self.hand.level}{self.hand.strain}"
        if self.value is None:
            return f"{contract}: no plan"
        chance = "100%" if self.proven else f"at least {percent(self.value, 1)}"
        believed = ", if the lead is a true card" * bool(self.assumes)
        return f"{contract}: {chance} against any defence{believed}"

    @cached_property
    def _appraisal(self) -> str:
        if self.planned:
            return " ".join([self.count, *self.lesson.appraisal])
        if self.hand.strain != "NT" or self.hand.spare < 0 or not self.deals:
            return f"{self.count} {self.refusal}"
        hoped = prospects(self.hand, self._planner.layouts, self.deals)
        return " ".join(filter(None, (self.count, hoped, self.refusal)))

    @property
    def summary(self) -> str:
        points = plan_points(self.lesson) if self.planned else []
        return " ".join([self._appraisal, *_sentences(points)])

    def sections(self) -> Iterator[Section]:
        """Each is worked out only when the one before it has been taken."""
        if not self.planned:
            yield Section("line", "", (self.summary,))
            return
        yield Section("count", "", (self._appraisal,))
        yield Section("line", "", (Outline(tuple(plan_points(self.lesson, self.full))),))
        if hope := self.lesson.hope:
            yield Section("reason", "", (f"{capitalised(hope)}.",))
        for rival in self.rivals:
            # It only seems so, for the search may have missed a better way to go on.
            fate = f"make only {percent(rival.value, 0)}" if rival.value else "fail to best defence"
            yield Section("rival", "", (f"{rival.name} is tempting, but seems to {fate}.",))
        if aside := self.lesson.aside:
            yield Section("limits", "", (f"{capitalised(aside)}.",))
        if self.planned.is_cut_short:
            yield Section("limits", "", (_CUT_SHORT,))

    def explanation(self) -> Explanation:
        return Explanation(self.headline, self.summary, (*self.sections(),), self.names)


def _sentences(points: Sequence[Point]) -> Iterator[str]:
    for point in points:
        yield point.text
        yield from _sentences(point.cases)
