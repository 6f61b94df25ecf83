"""What a library holds. docs/teaching.md gives the stored form of each part."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from pathlib import Path
from typing import Any, ClassVar, Final, NamedTuple

from tutor.endgames.game import Ending
from tutor.endgames.games import GAMES
from tutor.model.errors import InputError
from tutor.model.hand.question import WholeHand
from tutor.model.question import Question
from tutor.model.several.question import Combination
from tutor.reading.captions import Captions
from tutor.reading.combinations import combination_fields
from tutor.reading.hand.question import whole_hand_fields
from tutor.reading.questions import question_fields

FORMAT: Final = 1
BRIDGE: Final = "bridge"
SEVERAL_SUITS: Final = "several suits"  # the theme of every `CombinationProblem`
WHOLE_HAND: Final = "whole hand"  # and of every `HandProblem`
HANDS_KEY: Final = "hands"  # which holds its north and south
LEVELS: Final = range(1, 6)

Takes = tuple[tuple[int, Fraction], ...]  # each number of tricks and its chance, the most first
# The line of each key, by its name and the printed figure that it belongs to, if any.
KeyLines = Mapping[tuple[str, int | None], int]


class Whereabouts(NamedTuple):
    """The `number`-th problem of a file. Its line is unknown if it has no heading of its own."""

    file: Path
    number: int
    line: int | None = None

    def __str__(self) -> str:
        return f"{self.file}, " + (f"line {self.line}" if self.line else f"problem {self.number}")


@dataclass(frozen=True)
class ProblemAnswer:
    """The tutor's own answer to a problem, stored or fresh. None is a part that is not stored.

    `value` is a chance, an average, an endgame's value, or for matchpoints and IMPs `Takes`.
    `reason` is the kind of reason. `gives_away` is how much less the most tempting line makes.
    """

    value: Fraction | Takes | None = None
    first: tuple[str, ...] | None = None
    themes: tuple[str, ...] = ()
    level: int | None = None
    reason: str | None = None
    gives_away: Fraction | None = None


@dataclass(frozen=True)
class Printed:
    """Someone else's figure, as its digits were printed: a percentage, or an average.

    `erratum` says why it is known to be wrong. `line` is the source's line of play, and
    `line_value` is the tutor's own figure for that line.
    """

    figure: str
    source: str
    url: str = ""
    via: str = ""
    erratum: str = ""
    line: str = ""
    line_value: Fraction | None = None

    @property
    def places(self) -> int:
        return len(self.figure.partition(".")[2])

    def agrees(self, value: Fraction) -> bool:
        """Whether `value`, in the figure's units, rounds to it. A half may round either way."""
        return abs(value - Fraction(self.figure)) <= Fraction(1, 2 * 10**self.places)


@dataclass(frozen=True, kw_only=True)
class _AnyProblem:
    id: str
    stored: ProblemAnswer = ProblemAnswer()
    printed: tuple[Printed, ...] = ()
    title: str = ""
    note: str = ""
    answer_note: str = ""
    suit: str = ""  # the letter of the suit that a page shows
    place: Whereabouts | None = None
    lines: KeyLines = field(default_factory=dict, compare=False)
    spelling: str = field(default="", compare=False)  # of the stored value, such as 2/4

    def place_of(self, key: str, printed: int | None = None) -> Whereabouts | None:
        """The key's own line, or failing that the problem's."""
        line = self.lines.get((key, printed))
        return self.place._replace(line=line) if self.place and line else self.place

    @property
    def captions(self) -> Captions:
        return Captions(self.title, self.note, self.answer_note, self.suit)

    @property
    def themes(self) -> tuple[str, ...]:
        return self.stored.themes

    @property
    def level(self) -> int | None:
        return self.stored.level


@dataclass(frozen=True, kw_only=True)
class SuitProblem(_AnyProblem):
    """Its question has exactly one goal."""

    game: ClassVar[str] = BRIDGE
    question: Question

    @property
    def fields(self) -> Mapping[str, Any]:
        return question_fields(self.question)

    @property
    def value_key(self) -> str:
        kind = self.question.goals[0].kind
        return {"tricks": "chance", "average": "average"}.get(kind, "takes")


@dataclass(frozen=True, kw_only=True)
class CombinationProblem(_AnyProblem):
    """Several suits, played together. No first plays are stored."""

    game: ClassVar[str] = BRIDGE
    value_key: ClassVar[str] = "chance"
    question: Combination

    @property
    def fields(self) -> Mapping[str, Any]:
        """With numbers and flags as TOML and JSON have them."""
        question = self.question
        typed = {
            "tricks": question.tricks,
            "lose": question.lose,
            "no_exit": True,
            "distrust": True,
        }
        return {name: typed.get(name, text) for name, text in combination_fields(question).items()}


@dataclass(frozen=True, kw_only=True)
class HandProblem(_AnyProblem):
    """A whole hand. Its plan is not proved best, so the stored chance is only a floor."""

    game: ClassVar[str] = BRIDGE
    value_key: ClassVar[str] = "chance"
    question: WholeHand

    @property
    def fields(self) -> Mapping[str, Any]:
        fields: dict[str, Any] = whole_hand_fields(self.question)
        hands = f"{fields.pop('north')} {fields.pop('south')}"
        return {HANDS_KEY: hands, **fields, **({"distrust": True} if "distrust" in fields else {})}


@dataclass(frozen=True, kw_only=True)
class EndgameProblem(_AnyProblem):
    """`game` is a key of `GAMES`."""

    value_key: ClassVar[str] = "value"
    game: str
    position: Ending

    def __post_init__(self) -> None:
        if self.position.over:
            raise InputError("the marriage ends the game, so no card is to be found; leave it out")

    @property
    def fields(self) -> Mapping[str, Any]:
        return GAMES[self.game].fields(self.position)


Problem = SuitProblem | CombinationProblem | HandProblem | EndgameProblem


def question_of(problem: Problem) -> Question | Combination | WholeHand | Ending:
    return problem.position if isinstance(problem, EndgameProblem) else problem.question


class Unreadable(NamedTuple):
    """A problem that could not be read. `id` is its place if it has no usable id."""

    id: str
    place: Whereabouts
    cause: str

    def __str__(self) -> str:
        return f"{self.place}: {self.cause}"


@dataclass(frozen=True)
class Library:
    entries: tuple[Problem | Unreadable, ...]

    @property
    def problems(self) -> tuple[Problem, ...]:
        return tuple(each for each in self.entries if not isinstance(each, Unreadable))

    @property
    def suits(self) -> tuple[SuitProblem, ...]:
        return tuple(each for each in self.entries if isinstance(each, SuitProblem))

    @property
    def combinations(self) -> tuple[CombinationProblem, ...]:
        return tuple(each for each in self.entries if isinstance(each, CombinationProblem))

    @property
    def hands(self) -> tuple[HandProblem, ...]:
        return tuple(each for each in self.entries if isinstance(each, HandProblem))

    @property
    def unreadable(self) -> tuple[Unreadable, ...]:
        return tuple(each for each in self.entries if isinstance(each, Unreadable))
