"""New problems: their ids, and a teacher's table read into them."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from hashlib import sha256
from typing import Any, Final

from tutor.endgames.games import GAMES
from tutor.endgames.schnapsen.game import SCHNAPSEN
from tutor.library.problem import (
    BRIDGE,
    CombinationProblem,
    EndgameProblem,
    HandProblem,
    Problem,
    SuitProblem,
    question_of,
)
from tutor.library.solving import Finding
from tutor.library.stored.entries import CREDITS, LONGEST_ID, read_id, read_printed
from tutor.library.stored.reader import MOST_PROBLEMS
from tutor.model.errors import InputError
from tutor.model.hand.question import WholeHand
from tutor.model.question import Question
from tutor.model.several.question import Combination
from tutor.model.text.mentions import Mentioning
from tutor.model.text.messages import describe, quoted
from tutor.reading.captions import WORD_COLUMNS, read_captions
from tutor.reading.either import EITHER_FIELDS, SUITS_FIELD, combination_name, read_either
from tutor.reading.hand.question import whole_hand_fields
from tutor.reading.questions import HAND_FIELDS, question_name
from tutor.reading.table import SheetRow

_WORDS: Final = ("id", *WORD_COLUMNS)
_PRINTED: Final = ("percent", *CREDITS)


def columns(game: str) -> tuple[tuple[str, ...], tuple[str, ...], str]:
    """The columns that a table may have, those that it must, and one that will do instead."""
    if game == BRIDGE:
        return (*EITHER_FIELDS, *_WORDS, "suit", *_PRINTED), HAND_FIELDS, SUITS_FIELD
    return (*GAMES[game].columns, *_WORDS), GAMES[game].columns[:2], ""


def suit_problem(question: Question) -> SuitProblem:
    """Its id spells out the question, as `AT32-954-2` or `AQ-32-2-vacant-7-10`."""
    name = re.sub("-(tricks|goal)", "", question_name(question), count=1)
    return SuitProblem(id=_shortened(name), question=question)


def combination_problem(question: Combination) -> CombinationProblem:
    """Its id spells out the question, as `S-AK2-43-H-AQ-32-4-lose-0`."""
    name = combination_name(question).replace("-tricks", "", 1)
    return CombinationProblem(id=_shortened(name), question=question)


def hand_problem(hand: WholeHand) -> HandProblem:
    """Its id is the contract and a digest of the question, as `3NT-5c0ffee5`."""
    digest = sha256(" ".join(whole_hand_fields(hand).values()).encode()).hexdigest()[:8]
    return HandProblem(id=f"{hand.level}{hand.strain}-{digest}", question=hand)


def _shortened(name: str) -> str:
    """A long play with many conditions can make a name too long for an id."""
    if len(name) <= LONGEST_ID:
        return name
    digest = sha256(name.encode()).hexdigest()[:8]
    return f"{name[: LONGEST_ID - len(digest) - 1]}-{digest}"


def endgame_problem(game: str, fields: Mapping[str, Any]) -> EndgameProblem:
    """Its id is the game and a digest of the position, which is too long to spell out."""
    position = GAMES[game].read(fields)
    spelt = " ".join(f"{key}={text}" for key, text in sorted(GAMES[game].fields(position).items()))
    name = f"{game}-{sha256(spelt.encode()).hexdigest()[:8]}"
    return EndgameProblem(id=name, game=game, position=position)


def answered(finding: Finding) -> Problem:
    """The problem with today's answer stored in it."""
    problem = finding.problem
    values = finding.line_values or [None] * len(problem.printed)
    printed = (replace(p, line_value=v) for p, v in zip(problem.printed, values, strict=True))
    return replace(problem, stored=finding.today, printed=tuple(printed), spelling="")


def other_reading(problem: Problem) -> str:
    """Both results of an ending that can be read two ways, of which a library stores one."""
    if not isinstance(problem, EndgameProblem) or problem.game != SCHNAPSEN.name:
        return ""
    answer = GAMES[problem.game].solve(problem.position)
    if not answer.otherwise:
        return ""
    return (
        f"{problem.id} starts with a marriage, and is stored with the points as they stand. "
        f"{answer.explanation.headline}. To settle it, put counted or add in a column marriage"
    )


def is_in_doubt(problem: Problem) -> bool:
    """Whether the goal is worth setting: not a target that is certain or hopeless."""
    return problem.value_key != "chance" or problem.stored.value not in (0, 1)


class Draft:
    """The problems of a table. Rows that ask the same question pool their printed figures."""

    def __init__(self, game: str, rows: Iterable[SheetRow]) -> None:
        self._game = game
        self._problems: dict[object, Problem] = {}
        self._rows: dict[str, tuple[int, object]] = {}  # where each id was first used
        self._asked: set[object] = set()
        self.faults: list[str] = []
        for row in rows:
            try:
                self._add(row.number, row.fields())
            except InputError as error:
                self.faults.append(Mentioning(f"row {row.number}: ", describe(error)))
            if len(self._problems) > MOST_PROBLEMS:
                raise InputError(
                    f"the table makes over {MOST_PROBLEMS:,} problems; split it into smaller ones"
                )

    @property
    def problems(self) -> list[Problem]:
        return list(self._problems.values())

    def keeps(self, problem: Problem) -> bool:
        """Of the goals that no row named, only those in doubt are kept, and the average."""
        return question_of(problem) in self._asked or is_in_doubt(problem)

    def _add(self, number: int, cells: Mapping[str, str]) -> None:
        made = list(self._read(cells))
        for problem in made:
            asked = question_of(problem)
            if earlier := self._problems.get(asked):
                problem = self._pooled(earlier, problem, named="id" in cells)
            row, owner = self._rows.setdefault(problem.id.casefold(), (number, asked))
            if owner != asked:
                cause = f"the id {quoted(problem.id)} is already used in row {row}"
                raise InputError(f"{cause}; give each problem its own")
            self._problems[asked] = problem
            if len(made) == 1:
                self._asked.add(asked)

    def _pooled(self, earlier: Problem, later: Problem, named: bool) -> Problem:
        row, _ = self._rows[earlier.id.casefold()]
        titles = {earlier.title, later.title} - {""}
        if (named and later.id != earlier.id) or len(titles) > 1:
            raise InputError(f"row {row} has this problem under another id or title; keep one")
        return replace(
            earlier,
            title=earlier.title or later.title,
            note=_both(earlier.note, later.note),
            answer_note=_both(earlier.answer_note, later.answer_note),
            suit=earlier.suit or later.suit,
            printed=tuple(dict.fromkeys(earlier.printed + later.printed)),
        )

    def _read(self, cells: Mapping[str, str]) -> Iterator[Problem]:
        title, note, answer_note, suit = read_captions(cells)
        if self._game != BRIDGE:
            ending = endgame_problem(self._game, cells)
            name = read_id(cells) if "id" in cells else ending.id
            yield replace(ending, id=name, title=title, note=note, answer_note=answer_note)
            return
        question = read_either(cells)
        figure = {key: cells[key] for key in _PRINTED if key in cells}
        if "percent" not in figure:  # a source with no figure is where the holding came from
            note = "\n".join(filter(None, [note, *(f"{k}: {text}" for k, text in figure.items())]))
        elif isinstance(question, Question) and not (question.goal and question.goal.tricks):
            raise InputError("a percent is the chance of a number of tricks; fill in tricks")
        printed = (read_printed("chance", figure),) if "percent" in figure else ()
        if isinstance(question, Combination):
            several = combination_problem(question)
            several = replace(several, id=read_id(cells) if "id" in cells else several.id)
            yield replace(several, title=title, note=note, answer_note=answer_note, printed=printed)
            return
        for goal in question.goals:
            problem = suit_problem(replace(question, goal=goal))
            if "id" in cells:
                suffix = "" if question.goal else f"-{goal.tricks or goal.kind}"
                problem = replace(problem, id=read_id({"id": cells["id"] + suffix}))
            problem = replace(problem, title=title, note=note, answer_note=answer_note)
            yield replace(problem, suit=suit, printed=printed)


def _both(note: str, other: str) -> str:
    return "\n".join(dict.fromkeys(filter(None, (note, other))))
