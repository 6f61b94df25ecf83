"""What the library, the lessons and the commands may ask of either endgame."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import ClassVar, Generic, NamedTuple, Protocol, TypeVar

from tutor.endgames.cards import OpenHand, PackCard, Player
from tutor.endgames.reading import EndingFields
from tutor.model.prose import Explanation


class Ending(Protocol):
    """Immutable and hashable. A led card stays in its hand until the trick is complete."""

    @property
    def hands(self) -> tuple[OpenHand, OpenHand]: ...
    @property
    def led(self) -> PackCard | None: ...
    @property
    def mover(self) -> Player: ...
    @property
    def legal(self) -> OpenHand: ...
    @property
    def over(self) -> bool: ...


AnyEnding = TypeVar("AnyEnding", bound=Ending)


class Reason(NamedTuple):
    """A named idea, and a sentence on how it works here."""

    idea: str
    text: str


@dataclass(frozen=True)
class Move(Generic[AnyEnding]):
    """`card` is played in `position`, and leads to `after`."""

    position: AnyEnding
    card: PackCard
    after: AnyEnding
    reasons: tuple[Reason, ...] = ()


@dataclass(frozen=True)
class SolvedEnding(Generic[AnyEnding]):
    """`values` are for the player to move. There is a line for each equally likely layout."""

    position: AnyEnding
    values: Mapping[PackCard, Fraction]
    lines: tuple[tuple[Move[AnyEnding], ...], ...]
    explanation: Explanation

    @property
    def value(self) -> Fraction:
        return max(self.values.values())

    @property
    def best(self) -> OpenHand:
        return tuple(card for card, value in self.values.items() if value == self.value)

    @property
    def choice_matters(self) -> bool:
        return len(self.best) < len(self.values)

    @property
    def themes(self) -> tuple[str, ...]:
        return self.explanation.names


class Endgame(ABC, Generic[AnyEnding]):
    """One endgame. A value is +1 or -1 in Femkort, and game points in Schnapsen."""

    name: ClassVar[str]
    columns: ClassVar[tuple[str, ...]]
    themes: ClassVar[tuple[str, ...]]
    subtle_themes: ClassVar[frozenset[str]]

    @abstractmethod
    def read(self, fields: EndingFields) -> AnyEnding:
        """The position that `fields` describe, or an `InputError`."""

    @abstractmethod
    def fields(self, position: AnyEnding) -> dict[str, str]:
        """The inverse of `read`, with defaults left out."""

    @abstractmethod
    def solve(self, position: AnyEnding) -> SolvedEnding[AnyEnding]:
        """Every card's value, the line and its explanation."""

    @abstractmethod
    def record(self, answer: SolvedEnding[AnyEnding]) -> dict[str, object]:
        """The game's own fields of the answer in JSON."""

    @abstractmethod
    def searched(self, position: AnyEnding) -> Mapping[PackCard, Fraction] | None:
        """Each card's value by a search that shares no code with `values`; None if too large."""

    @abstractmethod
    def values(self, position: AnyEnding) -> Mapping[PackCard, Fraction]:
        """What each legal card is worth to the player to move."""

    @abstractmethod
    def after(self, position: AnyEnding, card: PackCard) -> tuple[AnyEnding, ...]:
        """The equally likely positions after a legal card: one, unless a card is then drawn."""

    @abstractmethod
    def best_card(self, position: AnyEnding) -> PackCard:
        """The card that best play chooses; in a lost position, a sensible one."""

    @abstractmethod
    def payoff(self, position: AnyEnding, seat: Player) -> int:
        """What a finished game is worth to `seat`."""

    @abstractmethod
    def state(self, position: AnyEnding, seat: Player) -> str:
        """How the game stands or ended, in one line for the player in `seat`."""

    @abstractmethod
    def why(self, position: AnyEnding, card: PackCard) -> str:
        """Why a legal card is right, or how it is refuted, for the player to move."""

    def difficulty(self, answer: SolvedEnding[AnyEnding]) -> int:
        """From 1 to 5: one, and one more for each thing that makes a problem hard."""
        position = answer.position
        later = (move.position for line in answer.lines for move in line[1:])
        return 1 + sum(
            (
                len(position.hands[position.mover]) >= 4,
                2 * len(answer.best) < len(answer.values),
                any(p.mover == position.mover and self._matters(p) for p in later),
                not self.subtle_themes.isdisjoint(answer.themes),
            )
        )

    def _matters(self, position: AnyEnding) -> bool:
        return len(set(self.values(position).values())) > 1

    def recheck(self, answer: SolvedEnding[AnyEnding]) -> tuple[str, ...]:
        """What a second search and a replay of the lines find wrong; nothing if all is well."""
        return tuple(self._faults(answer))

    def _faults(self, answer: SolvedEnding[AnyEnding]) -> Iterator[str]:
        start = answer.position
        searched = self.searched(start)
        if searched is not None:
            for card in dict.fromkeys([*searched, *answer.values]):
                if (claimed := answer.values.get(card)) != searched.get(card):
                    yield f"{card} is valued at {claimed}, but search gives {searched.get(card)}"
        first = answer.lines[0][0].card
        if first not in start.legal or any(line[0].card != first for line in answer.lines):
            yield f"the line starts with {first}, which cannot be played in every layout"
            return
        layouts = self.after(start, first)
        if len(layouts) != len(answer.lines):
            yield f"{len(answer.lines)} lines answer {len(layouts)} layouts"
            return
        total = 0
        for position, line in zip(layouts, answer.lines, strict=True):
            for move in line[1:]:
                if position.over or move.card not in position.legal:
                    yield f"the line plays {move.card}, which is not legal"
                    return
                values = self.searched(position) or self.values(position)
                if values[move.card] != max(values.values()):
                    yield f"the line plays {move.card}, which is not best"
                (position,) = self.after(position, move.card)
            if not position.over:
                yield "the line stops before the game is over"
                return
            total += self.payoff(position, start.mover)
        if (worth := Fraction(total, len(layouts))) != answer.value:
            yield f"the line is worth {worth} when replayed, not {answer.value}"
