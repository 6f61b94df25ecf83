"""The best lines from one point of the play, and which of them the later cards keep to."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from tactics.cards import Card, Cards
from tutor.engine import Clock, Contest, Judge, Solver, TimeUp, Worth
from tutor.model.layouts import Layout, Results
from tutor.model.line import Line
from tutor.model.moment import Moment
from tutor.model.played import HANDS, Compass, gone
from tutor.model.question import Goal


class BestLines:
    """Those of one question, for one goal. If it `is_answered`, the printed line comes first."""

    def __init__(self, solver: Solver, goal: Goal, clock: Clock, is_answered: bool) -> None:
        self.solver, self.goal, self.clock = solver, goal, clock
        self.layouts = solver.layouts
        self.is_answered = is_answered

    @cached_property
    def _contest(self) -> Contest | None:
        if self.goal.kind not in ("matchpoints", "imps"):
            return None
        contest = self.solver.best_mix(self.goal.contract)
        if not (contest := contest.better or contest).proven:
            raise TimeUp
        return contest

    @cached_property
    def printed(self) -> list[Line]:
        """What `solve` gives here: one line, those of a mix, or none if there is no hope."""
        if contest := self._contest:
            return [proof.line for line, proof in contest.lines.items() if line in contest.mix]
        proof = self.solver.best_line(self.goal.tricks)
        if not (proof := proof.better or proof).proven:
            raise TimeUp
        return [proof.line] * bool(proof.value)

    @property
    def distribution(self) -> dict[int, Fraction]:
        """The chance of each number of tricks at matchpoints or IMPs."""
        return self._contest.distribution if self._contest else {}

    @cached_property
    def judge(self) -> Judge:
        if contest := self._contest:
            aim = contest.scoring.against(contest.mix.items())
        else:
            aim = self.solver.aim(self.goal.tricks)
        known = self.printed if contest or self.is_answered else []
        return self.solver.judge(aim, self.clock, [line.results for line in known])

    def start(self) -> "Keeping":
        return Keeping(self, _unforced(Moment.start(self.layouts)))


@dataclass(frozen=True, eq=False)
class Keeping:
    """The play since some question, as its best lines see it.

    `chosen` is the moment of declarer's last card, and `before` is how things stood for it.
    """

    source: BestLines
    moment: Moment
    chosen: Moment | None = None
    before: "Keeping | None" = None

    def after(self, seat: Compass, card: Card) -> "Keeping | None":
        """None if the question does not allow for that card."""
        moment = self.moment
        if moment.is_over or moment.is_declarers != (seat in HANDS):
            return None
        if seat in HANDS:
            chosen = moment.play(HANDS.index(seat), card)
            return Keeping(self.source, _unforced(chosen), chosen, self)
        name = next((run[0] for run in self.source.layouts.runs if card in run), card)
        if (after := moment.replies.get(name)) is None:
            return None
        return Keeping(self.source, _unforced(after), self.chosen, self.before)

    @property
    def judge(self) -> Judge:
        return self.source.judge

    @cached_property
    def lines(self) -> tuple[Results, ...]:
        """What some best lines need that have all of declarer's cards. Hopeful ones come first."""
        if self.before is None or self.chosen is None:
            found = self.judge.best.lines
        else:
            found = self.before.lines and self.judge.keeping(self.chosen, self.before.lines)
        owed = self.moment.owed
        return tuple(sorted(found, key=lambda line: (not owed(line), not self.hopes(line))))

    @cached_property
    def worth(self) -> Worth:
        """Of the best that declarer can do with the cards that he has played."""
        if self.before is None or self.chosen is None:
            return self.judge.best
        return self.judge.worth(self.chosen, self.before.lines)

    def hopes(self, wanted: Results) -> dict[Layout, int]:
        """The layouts still possible on which a line gains anything, and how much."""
        gain = self.judge.aim.gain
        return {each: worth for each in self.moment.held if (worth := gain(each, wanted[each]))}

    @property
    def is_live(self) -> bool:
        """Whether such a line still needs a trick. One that does not has no view on a card."""
        return bool(self.lines and self.moment.owed(self.lines[0]))

    @cached_property
    def printed_cards(self) -> list[Card]:
        """Declarer's next card in each printed line that he has followed."""
        cards = (next_card(line, self.moment) for line in self.source.printed)
        return [card for card in cards if card is not None]

    def layout(self, west: Cards) -> Layout | None:
        """The one on which West was dealt these cards, if it is still possible."""
        layouts = self.source.layouts
        spent = gone(layouts.conditions.played)
        try:
            layout = layouts.with_west(tuple(card for card in west if card not in spent))
        except KeyError:
            return None
        return layout if layout in self.moment.held else None


def next_card(line: Line, moment: Moment) -> Card | None:
    """None if declarer has left the line, or it has ended."""
    current = line.first_round
    for hand, lead, second, third, fourth in moment.tricks:
        if not current or (current.hand, current.lead) != (hand, lead):
            return None
        current = current.after(second, fourth) if current.reply(second).third == third else None
    if not current or not moment.cards:
        return current.lead if current else None
    hand, lead, second = moment.cards
    return current.reply(second).third if (current.hand, current.lead) == (hand, lead) else None


def _unforced(moment: Moment) -> Moment:
    """Past the cards that were on the table before the question."""
    while moment.is_forced:
        (moment,) = moment.tries() if moment.is_declarers else moment.replies.values()
    return moment
