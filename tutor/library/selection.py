"""Problems picked by what is stored with them. Nothing is solved, so it runs in a browser too."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from itertools import permutations
from typing import Final

from tactics.cards import TEN, Card, Cards, Holding
from tutor.library.problem import (
    SEVERAL_SUITS,
    WHOLE_HAND,
    CombinationProblem,
    HandProblem,
    Problem,
    SuitProblem,
)
from tutor.library.twins import top_equal, without_twins
from tutor.library.worth import SMALL, ranked
from tutor.model.errors import InputError
from tutor.model.text.messages import meant, quoted
from tutor.model.text.prose import listed
from tutor.reading.holdings import TypedHand

_MOST_NAMED: Final = 80


@dataclass(frozen=True)
class Selection:
    """Problems with any of the `themes`, any of the `reasons` and any of the `levels`.

    A game's name counts as a theme. `hands` is one hand or both, either way round. It is sought
    among several suits, or in a whole hand, only if that theme is asked for.
    """

    themes: Collection[str] = ()
    reasons: Collection[str] = ()
    levels: Collection[int] = ()
    hands: Sequence[TypedHand] = ()

    def fits(self, problem: Problem) -> bool:
        is_its_kind = self.admits(labels(problem), problem.stored.reason, problem.level)
        return is_its_kind and (not self.hands or self.holds(problem))

    def holds(self, problem: Problem) -> bool:
        if isinstance(problem, CombinationProblem) and is_among(SEVERAL_SUITS, self.themes):
            return any(_is_held(self.hands, suit.holding) for suit in problem.question.suits)
        if isinstance(problem, HandProblem) and is_among(WHOLE_HAND, self.themes):
            suits = zip(*problem.question.hands, strict=True)
            return any(_is_held(self.hands, Holding(*suit)) for suit in suits)
        return isinstance(problem, SuitProblem) and _is_held(self.hands, problem.question.holding)

    def admits(self, themes: Iterable[str], reason: str | None, level: int | None) -> bool:
        """Whether a problem so described fits, whatever its hands."""
        return (
            _has_any(themes, self.themes)
            and _has_any([reason] if reason else [], self.reasons)
            and (not self.levels or level in self.levels)
        )

    def of(self, problems: Iterable[Problem]) -> list[Problem]:
        """Those that fit, the most worth learning first, and only one of any twins."""
        return without_twins(ranked(filter(self.fits, problems)))


def labels(problem: Problem) -> tuple[str, ...]:
    return (*problem.themes, problem.game)


def themes_of(problems: Iterable[Problem]) -> list[str]:
    return sorted({label for problem in problems for label in labels(problem)}, key=_plain)


def reasons_of(problems: Iterable[Problem]) -> list[str]:
    return sorted({reason for problem in problems if (reason := problem.stored.reason)})


def is_among(name: str, known: Iterable[str]) -> bool:
    return _has_any(known, [name])


def refuse_strangers(noun: str, names: Iterable[str], known: Sequence[str]) -> None:
    """`noun` says what the names are, such as `theme`."""
    for name in names:
        if not is_among(name, known):
            spelt = {_plain(each): each for each in known}
            near = meant(_plain(name), spelt)
            some = listed([quoted(each) for each in known[:_MOST_NAMED]], "or")
            advice = f"choose {some}" if some else "leave it out"
            advice = f"did you mean {quoted(spelt[near])}?" if near else advice
            raise InputError(f"no problem has the {noun} {quoted(name)}; {advice}")


def _has_any(own: Iterable[str], wanted: Collection[str]) -> bool:
    return not wanted or not {*map(_plain, wanted)}.isdisjoint(map(_plain, own))


def _plain(name: str) -> str:
    return " ".join(name.casefold().replace("’", "'").replace("-", " ").replace(",", " ").split())


def _is_held(hands: Sequence[TypedHand], holding: Holding) -> bool:
    named = {card for hand in hands for card in hand.named if card > SMALL}

    def outline(cards: Cards, length: int) -> tuple[int, list[Card]]:
        """The length, and each card that is no x by the top of its run of equals."""
        return length, [top_equal(card, named) for card in cards if card in named or card >= TEN]

    wanted = [outline(hand.named, len(hand.named) + hand.small) for hand in hands]
    return any(
        named <= {card for hand in held for card in hand}
        and wanted == [outline(hand, len(hand)) for hand in held]
        for held in permutations(holding.hands, len(hands))
    )
