"""One question in several suits, with everything that is said about it."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from typing import Final

from tactics.cards import letters
from tactics.position import UNLIMITED
from tutor.engine import Author, Combiner, Settings
from tutor.explain.conditions.known import facts
from tutor.explain.conditions.so_far import assumptions, play_so_far, seat_name
from tutor.explain.ideas import Reason
from tutor.explain.line import Words
from tutor.explain.sections import why
from tutor.explain.several.argument import JointArgument, argue
from tutor.explain.several.guesses import guess
from tutor.explain.several.names import SuitNames
from tutor.explain.several.rivals import JointRival, joint_rivals
from tutor.explain.several.study import JointStudy
from tutor.explain.several.turns import Turns
from tutor.explain.several.words import playbook_words
from tutor.explain.unfinished import Unfinished
from tutor.model.played import DEFENDERS, HANDS
from tutor.model.question import Conditions
from tutor.model.several.question import Combination
from tutor.model.several.script import Playbook
from tutor.model.text.figures import figure, percent, places_apart
from tutor.model.text.mentions import Mention, Mentioning
from tutor.model.text.prose import (
    Block,
    Explanation,
    Outline,
    Point,
    Section,
    Table,
    counted,
    listed,
)

_ROWS: Final = 8


class JointAnswer:
    """Each part is worked out when it is first wanted. With `full`, the rules have more cases."""

    def __init__(
        self, question: Combination, settings: Settings | None = None, full: bool = False
    ) -> None:
        self.question, self.full = question, full
        self.combiner = Combiner(question, settings)
        self.suits = SuitNames(self.combiner.layouts)
        self._author = Author(self.combiner, full)
        self._unfinished = Unfinished(self.combiner.settings.clock)

    @cached_property
    def value(self) -> Fraction:
        """What the whole line makes. Where the search was cut short, the rules may do better."""
        attained, layouts = self.combiner.proof.attained, self.combiner.layouts
        if attained.proven or layouts.chance(self.playbook.wins) <= attained.value:
            return attained.value
        return self._score or layouts.chance(self.playbook.wins)

    @cached_property
    def _score(self) -> Fraction | None:
        return self.combiner.score(self.playbook)

    @property
    def is_scored(self) -> bool:
        """Whether the scorer of record reached the end of the line."""
        proof = self.combiner.proof
        return proof.scored if self.value == proof.attained.value else self._score is not None

    @property
    def upper_bound(self) -> Fraction:
        return self.combiner.proof.attained.bound

    @property
    def proven(self) -> bool:
        return self.value == self.upper_bound and self.is_scored

    @cached_property
    def playbook(self) -> Playbook:
        self.combiner.settings.say("Putting it into words")
        return self._author.playbook()

    @cached_property
    def _turns(self) -> Turns:
        return Turns(self.combiner, self.playbook, self.combiner.proof.start)

    @property
    def value_as_told(self) -> Fraction:
        """What the printed rules make. They may leave out a rare case."""
        return self.combiner.layouts.chance(self.playbook.wins) if self.value else self.value

    @cached_property
    def words(self) -> Words:
        if self.value and self.playbook.wins:
            return playbook_words(self.playbook, self._turns, self.suits)
        text = f"No line makes {counted(self.question.tricks, 'trick')}."
        if self.upper_bound:
            text = (
                "The line could not be put into words in time."
                if self.value
                else "No line was found."
            )
        return Words(text, Outline((Point(text),)))

    def so_far(self, is_slow: Callable[[], bool]) -> Explanation | None:
        """A rough line to show meanwhile: before a hard proof, or after one that `is_slow`."""
        if not (self.combiner.is_hard or (self.combiner.proof and is_slow())):
            return None
        if not (book := self._author.sketch).wins:
            return None
        tricks, chance = self.question.tricks, percent(self.combiner.layouts.chance(book.wins))
        words = playbook_words(book, Turns(self.combiner, book, self.combiner.first[0]), self.suits)
        line = Section("line", "", (words.outline,))
        return Explanation(f"{tricks} trick{'s' * (tricks != 1)}: {chance}", words.summary, (line,))

    @property
    def summary(self) -> str:
        return self.words.summary

    @cached_property
    def _rivals(self) -> tuple[JointRival | None, JointRival | None]:
        return joint_rivals(self.combiner, self._author, self.playbook, self.suits)

    @cached_property
    def study(self) -> JointStudy:
        rivals, close = self._rivals, guess(self.combiner, self._author, self.playbook)
        return JointStudy(self.combiner, self.playbook, self._turns, self.suits, *rivals, close)

    @cached_property
    def _argument(self) -> JointArgument:
        """Empty if the line never makes, or time runs out."""
        if not self.value_as_told:
            return JointArgument()
        return self._unfinished.in_time("reason", lambda: argue(self.study)) or JointArgument()

    @property
    def reason(self) -> Reason | None:
        return self._argument.reason

    @property
    def rivals(self) -> list[JointRival]:
        """The tempting play that is worse, if there is one."""
        return [*filter(None, [self._argument.rival])]

    @property
    def names(self) -> tuple[str, ...]:
        """The named plays that apply."""
        return self._argument.names

    @property
    def headline(self) -> str:
        tricks, verdict = self.question.tricks, "confirmed by exhaustive search"
        least = "at least " * (self.combiner.is_blurred and not self.proven)
        if not self.proven:
            places = places_apart([self.value, self.upper_bound], scale=100)
            verdict = "the best line found, but not proved"
            verdict += f". No line passes {percent(self.upper_bound, places)}" * (
                self.upper_bound < 1
            )
        elif self.assumes:
            verdict += ", if the defenders' honours are true cards"
        goal = f"{tricks} trick{'s' * (tricks != 1)}"
        if not (self.value or self.proven):
            return f"{goal}: the search was cut short before it found a line"
        return f"{goal}: {least}{figure(self.value, tricks, self.full)}, {verdict}"

    @property
    def assumes(self) -> list[str]:
        """A sentence for each thing believed of the defenders' cards."""
        suits = self.combiner.layouts.suits
        return [each for suit in suits for each in assumptions(suit, self.question.seats)]

    def conditions(self) -> Iterator[Block]:
        """What was asked beyond the cards, in sentences."""
        question, seats, names = self.question, self.question.seats, self.suits
        is_theirs = question.lead is not None and question.lead in DEFENDERS
        lead = None if question.lead is None or is_theirs else HANDS.index(question.lead)
        shared = Conditions(
            vacant=question.vacant, entries=question.entries, lead=lead, danger=question.danger
        )
        said = [
            *facts(
                replace(shared, lead=0) if is_theirs and question.entries != UNLIMITED else shared,
                seats,
            )
        ]
        if is_theirs and question.lead:
            said = [each for each in said if each != f"{seats.north} is on lead."]
            said.append(f"{seat_name(question.lead, seats)} is on lead.")
        if (lose := question.lose) is not None:
            said.append(
                f"You can afford to lose {counted(lose, 'trick')}."
                if lose
                else "You cannot afford to lose a trick."
            )
        if question.no_exit:
            said.append("A defender on lead must play one of these suits, while he holds one.")
        elif suits := [names.plural(at) for at in question.open_suits]:
            said.append(f"A defender who is on lead may attack {listed(suits, 'or')}.")
        yield from filter(None, [" ".join(said)])
        for at, suit in enumerate(self.combiner.layouts.suits):
            own = [*facts(question.suits[at].known, seats), *play_so_far(suit, seats)]
            yield from [f"In {names.plural(at)}:", *own] if own else ()

    def sections(self) -> Iterator[Section]:
        """Each is worked out only when the one before it has been taken."""
        yield Section("line", "", (self.words.outline,))
        yield from why(self.reason)
        if compared := self._argument.comparison:
            yield Section("rival", "", (compared,))
        if remarks := [*self._remarks()]:
            yield Section("limits", "", (*remarks,))
        yield from self._unfinished.sections()
        if self.full and self.value_as_told:
            yield Section("layouts", "The likeliest layouts", (self._layouts(),))

    def explanation(self) -> Explanation:
        return Explanation(self.headline, self.summary, (*self.sections(),), self.names)

    def _remarks(self) -> Iterator[str]:
        is_seen = self.full or percent(self.value_as_told) != percent(self.value)
        if 0 < (told := self.value_as_told) < self.value and is_seen:
            shown = percent(told, places_apart([told, self.value], scale=100))
            more = () if self.full else (Mention("full", aside=" ({} gives more)"),)
            rest = "the whole line has further cases"
            yield Mentioning(f"As told, this makes {shown}: {rest}", *more, ".")
        if self.combiner.is_blurred and self.value < 1:
            yield "To keep the search in reach, the defenders' lower cards were counted as equals."
        if self.value and not self.is_scored:
            yield "The line was too long to be scored a second time, as a check on this figure."
        if not self.combiner.proof.by_tactics:
            yield "The best line needs a play that is none of the seven tactics."

    def _layouts(self) -> Table:
        layouts, wins = self.combiner.layouts, self.playbook.wins
        rows = []
        for each, _ in zip(layouts.likeliest(layouts.all), range(_ROWS), strict=False):
            held = [
                f"{_spelt(suit.runs, e.west, True)} | {_spelt(suit.runs, e.east, False)}"
                for suit, e in zip(layouts.suits, each, strict=True)
            ]
            lies = layouts.only(each)
            rows.append((*held, percent(layouts.chance(lies)), "makes" if lies & wins else "fails"))
        heads = (
            f"{self.suits.plural(at).title()}, West | East" for at in range(len(layouts.suits))
        )
        return Table((*heads, "Chance", "The rules"), (*rows,), frozenset([len(layouts.suits)]))


def _spelt(runs: tuple[tuple[int, ...], ...], held: tuple[int, ...], is_west: bool) -> str:
    """West is given the higher of equals, and small cards are x's."""
    cards = [c for run in runs for c in (run if is_west else run[::-1])[: held.count(run[0])]]
    small = runs[-1] if runs and runs[-1][-1] < 9 else ()
    return (
        "".join("x" if card in small else letters([card]) for card in sorted(cards, reverse=True))
        or "-"
    )
