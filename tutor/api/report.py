"""A whole question, answered: what the terminal, the JSON and the Python API are made from."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache, cached_property, partial
from itertools import chain, filterfalse, starmap

from tactics.cards import letter, letters
from tutor.api.records import (
    Record,
    answer_record,
    book_record,
    conditions_record,
    explanation_record,
    grade_record,
    scored_record,
)
from tutor.checking.scorer import Scorer, SympyScorer
from tutor.coach import (
    Coach,
    Planned,
    hindsight,
    hindsight_words,
    planned,
    planned_words,
    proviso,
    two_answers,
)
from tutor.engine import Clock, Settings, Solver, TimeUp
from tutor.explain import (
    Answer,
    Book,
    BookLine,
    HoldUpIsFree,
    Scored,
    Teacher,
    answer_sections,
    assumptions,
    book_section,
    differs_from_book,
    entries_matter,
    facts,
    has_asides,
    headline,
    idle_ruffs,
    if_false,
    located_warning,
    needs_sentence,
    play_so_far,
    saving_sentence,
    scored_explanation,
    spaced,
    without_them,
)
from tutor.model.layouts import Target
from tutor.model.played import DEFENDERS, written
from tutor.model.question import Goal, Question
from tutor.model.several.tableau import top_winners
from tutor.model.text.figures import figure
from tutor.model.text.mentions import Mention, Mentioning, joined
from tutor.model.text.prose import Block, Explanation, Section, Table, listed
from tutor.own_line import Grade, Written, grade_sections, grader

# A headline, and sections that are worked out as they are read.
Telling = tuple[str, Iterator[Section]]

_DEFENCES = {
    "best": "Best defence is assumed: the defenders see every card and know your line.",
    "honest": "Honest defenders are assumed: they play well but never false-card.",
    "beginner": "Beginners are assumed: they cover honours, win cheaply and otherwise play low.",
}


@dataclass(frozen=True, eq=False)
class Report:
    """Each goal is proved when it is first wanted.

    At matchpoints or IMPs the answer is `scored`, and `answers` has its most played line.
    """

    question: Question
    teacher: Teacher
    grader: Callable[[Answer, Scored | None], tuple[Grade, ...]]
    full: bool = False
    scored: Scored | None = None
    on_a_page: bool = False  # which has room for exact fractions, and for what is assumed
    any_cards: bool = False  # whether a better line replaces one that the tactics fall short with

    @property
    def at_its_best(self) -> "Report":
        """With the exhaustive search's lines wherever the tactics fall short of them."""
        scored = self.scored and (self.scored.better or self.scored)
        return replace(self, scored=scored, any_cards=True)

    @cached_property
    def _targets(self) -> tuple[Target, ...]:
        return tuple(goal.tricks for goal in self.question.goals)

    @cached_property
    def _asked(self) -> tuple[Target, ...]:
        return tuple(
            target
            for target in self._targets
            if target is None or len(self._targets) == 1 or not self._goes_without_saying(target)
        )

    def _goes_without_saying(self, target: int) -> bool:
        solver = self.teacher.solver
        if solver.is_hopeless(target) or solver.is_routine(target) or self._is_implied(target):
            return not (solver.conditions.played and self.planned(self._answer(target)))
        return False

    def _answer(self, target: Target) -> Answer:
        if self.scored:
            return self.scored.mix[0].answer
        if len(self._targets) > 1 and self.teacher.solver.settings.clock.is_up:
            self.teacher.answer(None)  # one line to serve every goal, if there is time for no other
        answer = self.teacher.answer(target)
        return (answer.better if self.any_cards else None) or answer

    @property
    def answers(self) -> tuple[Answer, ...]:
        return tuple(map(self._answer, self._targets))

    def prove(self) -> None:
        """Every goal that is printed, with the player's lines. The others borrow their lines."""
        for target in self._asked:
            self.graded(self._answer(target))

    @cached_property
    def explanations(self) -> tuple[Explanation, ...]:
        """One for each answer."""
        return tuple(map(self._explanation, self.answers))

    def _explanation(self, answer: Answer, told: Answer | None = None) -> Explanation:
        title, sections = self._part(answer, told)
        if scored := self.scored:
            names = answer.names if len(scored.mix) == 1 else ()
            return Explanation(title, scored.summary, tuple(sections), names)
        return Explanation(title, self.summary(answer), tuple(sections), answer.names)

    def _part(self, answer: Answer, told: Answer | None) -> Telling:
        if self.scored:
            explained = scored_explanation(self.scored, self.full)
            title, own = explained.headline, iter(explained.sections)
        else:
            title = headline(answer.proof, self.full or self.on_a_page)
            own = (_pointing(answer, each) for each in answer_sections(answer, self.full, told))
        cut_short = answer.unfinished.sections()
        title += self.proviso(answer)
        opening = [Section("planned", "", (text,)) for text in self._two_answers(answer)]
        return title, chain(
            opening, own, self._advice(answer, told), self._yours(answer), cut_short
        )

    def _yours(self, answer: Answer) -> Iterator[Section]:
        yield from grade_sections(answer, self.scored, self.graded(answer), self.full)

    def graded(self, answer: Answer) -> tuple[Grade, ...]:
        """A player's own lines."""
        return self.grader(answer, self.scored)

    def _advice(self, answer: Answer, told: Answer | None) -> Iterator[Section]:
        scored, question = self.scored, self.question
        is_new = not told and not answer.is_hopeless and not (scored and len(scored.mix) > 1)
        if is_new and (self.full or entries_matter(answer)):
            saving = "" if scored else saving_sentence(answer, self.full)
            yield Section(
                "entries", "", (joined(" ", filter(None, [needs_sentence(answer), saving])),)
            )
        if not scored and not answer.is_routine and has_asides(question.conditions):
            yield from answer.unfinished.in_time("asides", partial(self._asides, answer)) or ()
        if book := self.book_line(answer):
            makes = scored.fares if scored else partial(_makes, answer)
            yield book_section(book, question.conditions, question.seats, makes, self.full)

    def _asides(self, answer: Answer) -> list[Section]:
        is_roomy = self.full or len(self._targets) == 1
        doubt = "" if self.planned(answer) else if_false(answer)
        asides = {"without": without_them(answer) if is_roomy else "", "doubt": doubt}
        return [Section(topic, "", (text,)) for topic, text in asides.items() if text]

    @cached_property
    def book_line(self) -> Callable[[Answer], BookLine | None]:
        """The book's line for a goal that the table may have changed."""
        if not differs_from_book(self.question.conditions):
            return lambda answer: None
        book, scored = Book(self.teacher), self.scored

        @cache
        def compared(answer: Answer) -> BookLine | None:
            if answer.is_hopeless or answer.is_routine or self._is_implied(answer.target):
                return None
            work = partial(book.for_scored, scored) if scored else partial(book.for_answer, answer)
            return answer.unfinished.in_time("book", work)

        return compared

    @cached_property
    def planned(self) -> Callable[[Answer], Planned | None]:
        """The card that keeps to a best line from the start, if it is not the answer's."""

        def work(answer: Answer) -> Planned | None:
            goal = Goal("tricks" if answer.target else "average", answer.target)
            line = None if answer.is_hopeless else answer.proof.line
            return planned(Coach(answer.solver, goal, self.question.seats, is_answered=False), line)

        if self.scored or not self.question.conditions.played:
            return lambda answer: None
        return cache(lambda answer: answer.unfinished.in_time("asides", partial(work, answer)))

    def _two_answers(self, answer: Answer) -> list[str]:
        plan, teacher = self.planned(answer), self.teacher
        return [two_answers(plan, teacher.solver.layouts, teacher.vocabulary)] if plan else []

    def summary(self, answer: Answer) -> str:
        return " ".join([*self._two_answers(answer), answer.summary])

    def proviso(self, answer: Answer) -> str:
        """What must be said beside its figure."""
        return proviso(answer.solver.layouts, self.question.seats, bool(self.planned(answer)))

    @property
    def assumes(self) -> list[str]:
        return assumptions(self.teacher.solver.layouts, self.question.seats)

    def parts(self) -> Iterator[Telling]:
        """What is printed: the diagram, and then each goal that is worth asking about."""
        yield "", self._diagram()
        for title, sections in starmap(self._part, self._worth_telling()):
            self.teacher.solver.settings.say("Explaining")
            yield title, self._proofs_before_extras(sections)
        yield "", self._so_far()

    def _proofs_before_extras(self, sections: Iterator[Section]) -> Iterator[Section]:
        """One goal's extras must not use up a time limit that the other goals need."""
        for section in sections:
            yield section
            if self.teacher.solver.settings.clock.is_limited:
                self.prove()

    def pages(self) -> Iterator[Explanation]:
        """The same, each worked out in full."""
        yield Explanation("", "", tuple(self._diagram()))
        yield from starmap(self._explanation, self._worth_telling())
        if so_far := tuple(self._so_far()):
            yield Explanation("", "", so_far)

    def _worth_telling(self) -> Iterator[tuple[Answer, Answer | None]]:
        """Each answer, with an earlier one that has the same line."""
        told: list[Answer] = []
        for answer in map(self._answer, self._asked):
            alike = [each for each in told if each.words == answer.words]
            alike += [each for each in told if each.proof.line.results == answer.proof.line.results]
            yield (
                answer,
                None if answer.is_routine or answer.is_hopeless else next(iter(alike), None),
            )
            told.append(answer)

    def _diagram(self) -> Iterator[Section]:
        yield Section("diagram", "", self._preface())

    def _so_far(self) -> Iterator[Section]:
        if verdict := self.verdict_so_far:
            yield Section("so-far", "", (verdict,))

    @cached_property
    def verdict_so_far(self) -> str:
        """Whether declarer's cards in the play so far were right."""
        solver = self.teacher.solver
        try:
            with solver.settings.clock.strictly():
                return hindsight_words(hindsight(solver, self.question.goal, self.question.seats))
        except TimeUp:
            return "Time ran out before the cards already played could be judged."

    def is_worth_asking(self, answer: Answer) -> bool:
        return answer.target in self._asked

    def _is_implied(self, target: Target) -> bool:
        """Whether one more trick is asked about, and is certain."""
        higher = target and target + 1
        return bool(higher and higher in self._targets and self.teacher.solver.is_certain(higher))

    def _preface(self) -> tuple[Block, ...]:
        holding, seats = self.question.holding, self.question.seats
        rows = (
            (seats.north, spaced(holding.north, "void")),
            (seats.south, spaced(holding.south, "void")),
        )
        defence = self.question.conditions.defence
        notes = [_DEFENCES[defence]] if self.full or self.on_a_page or defence != "best" else []
        notes += self._unasked()
        known = " ".join(facts(self.question.conditions, seats))
        warning = located_warning(holding, self.question.conditions, seats)
        solver = self.teacher.solver
        told = [known, warning, idle_ruffs(solver.start, seats), " ".join(notes)]
        return Table(("", ""), rows), *play_so_far(solver.layouts, seats), *filter(None, told)

    def _unasked(self) -> Iterator[str]:
        solver = self.teacher.solver
        unasked = [target for target in self._targets if target and target not in self._asked]
        sure = max(filterfalse(solver.is_hopeless, unasked), default=0)
        if sure > solver.layouts.won and not self._is_implied(sure):
            yield f"The top cards are sure of {sure} trick{'s' * (sure > 1)}."
        if hopeless := [*map(str, filter(solver.is_hopeless, unasked))]:
            some = "a trick" if hopeless[0] == "1" else f"{listed(hopeless, 'or')} tricks"
            yield f"No line makes {some}."

    def record(self) -> Record:
        """The JSON object, without its `format`."""
        holding = self.question.holding
        return {
            "north": letters(holding.north),
            "south": letters(holding.south),
            "defence": self.question.conditions.defence,
            "conditions": conditions_record(self.question.conditions),
            "goals": [self._goal_record(answer) for answer in self.answers],
        }

    def _goal_record(self, answer: Answer) -> Record:
        record = scored_record(self.scored) if self.scored else answer_record(answer)
        record |= {"planned": None, "assumes": self.assumes}
        if plan := self.planned(answer):
            words = planned_words(plan, self.teacher.vocabulary)
            both = {"card": letter(plan.card), "summary": words, "value": str(plan.value)}
            record |= {"planned": both, "summary": self.summary(answer)}
        if book := self.book_line(answer):
            record["book"] = book_record(book)
        if graded := self.graded(answer):
            record["your_line"] = grade_record(graded[-1])
            record["your_lines"] = [*map(grade_record, graded)]
        if self.full:
            record["explanation"] = explanation_record(self._explanation(answer))
        if parts := answer.unfinished.parts:
            record["cut_short"] = parts
        return record


def _pointing(answer: Answer, section: Section) -> Section:
    """A reason that leaves a hold-up to the whole hand says where that can be asked."""
    if section.topic != "reason" or HoldUpIsFree() not in answer.argument.facts:
        return section
    layouts = answer.solver.layouts
    lost = sum(each.winner in (*DEFENDERS,) for each in layouts.conditions.played)
    example = {  # 3NT, with an ace to knock out
        "suits": f"S:{layouts.holding} H:KQ/32",
        "tricks": str(layouts.won + top_winners(layouts.start) + 1),
        "lose": str(max(4 - lost, 1)),
        "attack": "S",
        "played": f"S:{written(layouts.conditions.played)}",
    }
    aside = " To weigh it beside a suit that you must set up, try {}."
    *blocks, reason = section.blocks
    assert isinstance(reason, str)
    pointer = Mention("combine", aside=aside, example=(*example.items(),))
    return replace(section, blocks=(*blocks, Mentioning(reason, pointer)))


def _makes(answer: Answer, value: Fraction) -> str:
    ours, theirs = (figure(each, answer.target) for each in (answer.proof.value, value))
    made = f"makes {theirs}" if answer.target else f"averages {theirs} tricks"
    return f"{made}, against {ours}"


def settings(
    time_limit: float | None = None,
    say: Callable[[str], None] = lambda doing: None,
    of_record: bool = True,
) -> Settings:
    """Every line is scored apart. `of_record` does it in sympy, which is slow to load."""
    return Settings(Clock(time_limit), say, SympyScorer if of_record else Scorer)


def report(
    question: Question, how: Settings, full: bool = False, lines: Sequence[Written] = ()
) -> Report:
    """With every goal proved."""
    answered = begin_report(question, how, full, lines)
    answered.prove()
    for answer in answered.answers:
        answered.graded(answer)
    how.say("Explaining")
    return answered


def begin_report(
    question: Question, how: Settings, full: bool = False, lines: Sequence[Written] = ()
) -> Report:
    """For printing each part as soon as it is ready."""
    solver = Solver(question.holding, question.conditions, how)
    teacher = Teacher(solver, question.seats)
    graded, scored = grader(lines, teacher), None
    if question.goal and question.goal.kind in ("matchpoints", "imps"):
        scored = Scored(teacher, solver.best_mix(question.goal.contract))
    return Report(question, teacher, graded, full, scored)
