"""What the library, the lessons and the commands may ask of either endgame."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Generic, NamedTuple, TypeVar

from tutor.endgames.cards import OpenHand, PackCard, Player
from tutor.endgames.femkort.rules import FemkortDeal
from tutor.endgames.reading import EndingFields
from tutor.endgames.schnapsen.rules import SchnapsenDeal
from tutor.model.errors import Contradiction
from tutor.model.text.prose import Explanation

# Both are immutable and hashable. A led card stays in its hand until the trick is complete.
Ending = FemkortDeal | SchnapsenDeal
AnyEnding = TypeVar("AnyEnding", FemkortDeal, SchnapsenDeal)
# For the player to move: +1 or -1 in Femkort, and game points in Schnapsen.
CardValues = Mapping[PackCard, Fraction]


class NamedIdea(NamedTuple):
    """An idea, and a sentence on how it works here."""

    idea: str
    text: str


@dataclass(frozen=True)
class Move(Generic[AnyEnding]):
    """`card` is played in `position`, and leads to `after`."""

    position: AnyEnding
    card: PackCard
    after: AnyEnding
    reasons: tuple[NamedIdea, ...] = ()


Playout = tuple[Move[AnyEnding], ...]  # both players' cards, to the end of the game


def played_out(
    position: AnyEnding, choose: Callable[[AnyEnding], PackCard]
) -> Iterator[Move[AnyEnding]]:
    while not position.over:
        card = choose(position)
        yield Move(position, card, after := position.play(card))
        position = after


def best_of(values: CardValues) -> OpenHand:
    most = max(values.values())
    return tuple(card for card, value in values.items() if value == most)


def choice_matters(values: CardValues) -> bool:
    return len(set(values.values())) > 1


def signed(value: int | Fraction) -> str:
    return f"{'+' * (value > 0)}{value}"


@dataclass(frozen=True)
class SolvedEnding(Generic[AnyEnding]):
    """There is a line for each equally likely layout. A game that is over has no values or lines.

    `otherwise` answers another reading of the same position, if any card's value differs there.
    """

    position: AnyEnding
    values: CardValues
    lines: tuple[Playout[AnyEnding], ...]
    confirmed: bool
    explanation: Explanation
    otherwise: "SolvedEnding[AnyEnding] | None" = None

    @property
    def value(self) -> Fraction:
        if self.position.over:
            return Fraction(self.position.payoff(self.position.mover))
        return max(self.values.values())

    @property
    def best(self) -> OpenHand:
        return best_of(self.values)

    @property
    def winner(self) -> Player:
        return self.position.mover if self.value > 0 else 1 - self.position.mover

    @property
    def themes(self) -> tuple[str, ...]:
        return self.explanation.names


@dataclass(eq=False)
class Endgame(Generic[AnyEnding]):
    """The parts of one game. `values`, `lines` and `searched` are three routes to one figure."""

    name: str
    columns: tuple[str, ...]
    themes: tuple[str, ...]
    subtle_themes: frozenset[str]
    read: Callable[[EndingFields], AnyEnding]
    fields: Callable[[AnyEnding], dict[str, str]]  # the inverse of `read`, less the defaults
    values: Callable[[AnyEnding], CardValues]
    lines: Callable[[AnyEnding], tuple[Playout[AnyEnding], ...]]
    searched: Callable[[AnyEnding], CardValues | None]  # None if the deal is too large
    taught: Callable[[AnyEnding], Player]  # whose play the lines are meant to show
    best_card: Callable[[AnyEnding], PackCard]
    sound_card: Callable[[AnyEnding], PackCard]  # as good, and chosen without seeking a reason
    explain: Callable[[AnyEnding, CardValues, tuple[Playout[AnyEnding], ...], bool], Explanation]
    record: Callable[[SolvedEnding[AnyEnding]], dict[str, object]]  # the game's own JSON fields
    state: Callable[[AnyEnding, Player], str]  # how the game stands, told to that player
    why: Callable[[AnyEnding, PackCard], str]  # why a card is right, or how it is refuted

    def solve(self, position: AnyEnding) -> SolvedEnding[AnyEnding]:
        """Every card's value, the line and its explanation; or a `Contradiction`."""
        values, searched = self.values(position), self.searched(position)
        confirmed = searched is not None
        if searched is not None:
            for card in {**values, **searched}:
                if (claimed := values.get(card)) != (found := searched.get(card)):
                    raise Contradiction(f"{card} is valued at {claimed}, but search gives {found}")
        value, lines = max(values.values()), self.lines(position)
        if (shown := _as_shown(position, lines)) != value:
            raise Contradiction(f"the line scores {shown} as it is shown, not {value}")
        if confirmed and (score := self._against_every_reply(position, lines)) != value:
            raise Contradiction(f"the line scores {score} against every reply, not {value}")
        for move in (move for line in lines for move in line[1:] if confirmed):
            if move.card not in best_of(self.values(move.position)):
                raise Contradiction(f"the line plays {move.card}, which is not best")
        explanation = self.explain(position, values, lines, confirmed)
        return SolvedEnding(position, values, lines, confirmed, explanation)

    def _against_every_reply(
        self, start: AnyEnding, lines: tuple[Playout[AnyEnding], ...]
    ) -> Fraction:
        """What the mover scores when the taught player keeps to the line, or to sound cards once
        it is left, and the other tries everything. Only finished games are scored."""
        taught = self.taught(start)
        shown = {move.position: move.card for line in lines for move in line}
        worst = min if taught == start.mover else max
        scores: dict[AnyEnding, int] = {}

        def score(position: AnyEnding) -> int:
            if position.over:
                return position.payoff(start.mover)
            if position not in scores:
                cards = position.legal
                if position.mover == taught:
                    cards = (shown.get(position) or self.sound_card(position),)
                scores[position] = worst(score(position.play(card)) for card in cards)
            return scores[position]

        layouts = start.layouts(shown[start]) if taught == start.mover else (start,)
        return Fraction(sum(map(score, layouts)), len(layouts))

    def difficulty(self, answer: SolvedEnding[AnyEnding]) -> int:
        """From 1 to 5: one, and one more for each thing that makes a problem hard."""
        position = answer.position
        later = (move.position for line in answer.lines for move in line[1:])
        return 1 + sum(
            (
                len(position.hands[position.mover]) >= 4,
                2 * len(answer.best) < len(answer.values),
                any(p.mover == position.mover and choice_matters(self.values(p)) for p in later),
                not self.subtle_themes.isdisjoint(answer.themes),
            )
        )


def _as_shown(start: AnyEnding, lines: tuple[Playout[AnyEnding], ...]) -> Fraction:
    """What the mover scores when the lines' cards are played again, by the rules alone."""
    first = lines[0][0].card
    layouts = start.layouts(first) if first in start.legal else ()
    if [line[0].card for line in lines] != [first] * len(layouts):
        raise Contradiction(f"the line does not start with a legal {first} in every layout")
    total = 0
    for position, line in zip(layouts, lines, strict=True):
        for move in line[1:]:
            if position.over or position != move.position or move.card not in position.legal:
                raise Contradiction(f"the line plays {move.card}, which is not legal")
            position = position.play(move.card)
        if not position.over:
            raise Contradiction("the line stops before the game is over")
        total += position.payoff(start.mover)
    return Fraction(total, len(layouts))
