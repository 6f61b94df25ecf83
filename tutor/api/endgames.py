"""`tutor.femkort` and `tutor.schnapsen`, with their results."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

from tutor.endgames.cards import OpenHand, PackCard, hand
from tutor.endgames.femkort.game import FEMKORT, PACK, deal
from tutor.endgames.femkort.rules import WEST
from tutor.endgames.femkort.theory import trace
from tutor.endgames.game import SolvedEnding
from tutor.endgames.reading import read_cards
from tutor.endgames.schnapsen.game import SCHNAPSEN
from tutor.endgames.schnapsen.rules import SchnapsenDeal
from tutor.model.errors import InputError
from tutor.model.frozen import FrozenMap
from tutor.model.text.messages import quoted
from tutor.model.text.prose import Explanation

if TYPE_CHECKING:
    from sympy import Rational

AnyCard = str | tuple[str, int]  # "KS", or a (suit, rank) from a pack of your own


@dataclass(frozen=True)
class FemkortResult:
    """`trace` is West's. `confirmed` says that the theorem, the line and the search agree."""

    trace: int
    winner: Literal["W", "E"]
    winning_moves: tuple[AnyCard, ...]
    confirmed: bool
    summary: str
    explanation: Explanation = field(repr=False)


@dataclass(frozen=True)
class SchnapsenResult:
    """Game points for the player to move: with best play, and after each legal card.

    They are for the points as given. If a marriage has just been led and adding it to them changes
    any card's result, `marriage_added` has those results.
    """

    value: "Rational"
    moves: Mapping[str, "Rational"]
    summary: str
    explanation: Explanation = field(repr=False)
    marriage_added: "SchnapsenResult | None" = None


def _femkort_cards(given: object, what: str) -> OpenHand:
    if isinstance(given, str):
        return read_cards(given, PACK, what)
    if not isinstance(given, Iterable):
        raise InputError(f"cannot read {quoted(given)} as {what}: give text or a list of cards")
    cards: list[PackCard] = []
    for card in given:
        match card:
            case str():
                cards += read_cards(card, PACK, what)
            case (str(suit), int(rank)):
                cards.append(PackCard(suit, rank))
            case _:
                raise InputError(
                    f"cannot read {quoted(card)} in {what}: "
                    'write "KS", or a suit and a rank such as ("stars", 17)'
                )
    return hand(cards)


def femkort(
    west: str | Iterable[AnyCard],
    east: str | Iterable[AnyCard],
    *,
    lead: str | None = None,
    led: AnyCard | None = None,
) -> FemkortResult:
    """Who takes the last trick, and with which cards.

    Cards are text, or (suit, rank) pairs for a pack with any suits and ranks; winning moves come
    back in the same form. With `led`, the other player is to move. West leads, unless `lead` is
    "E" or East holds the led card.
    """
    hands = _femkort_cards(west, "West's hand"), _femkort_cards(east, "East's hand")
    on_table = _femkort_cards([led] if led else [], "the led card")
    if len(on_table) > 1:
        raise InputError(f"the led card is given as {quoted(led)}: name one card, such as KS")
    if len({bool(card.face) for card in hands[0] + hands[1] + on_table}) > 1:
        raise InputError("some cards are text and some are (suit, rank) pairs: use one form")
    position = deal(*hands, str(lead or "").strip(), on_table[0] if on_table else None)
    answer = FEMKORT.solve(position)
    winning = answer.best if answer.value > 0 else ()
    return FemkortResult(
        trace=trace(position.hands),
        winner="W" if answer.winner == WEST else "E",
        winning_moves=tuple(c.code if c.face else (c.suit, c.rank) for c in winning),
        confirmed=answer.confirmed,
        summary=answer.explanation.summary,
        explanation=answer.explanation,
    )


def schnapsen(
    leader: str | Iterable[str],
    follower: str | Iterable[str],
    *,
    trump: str,
    points: str | tuple[int, int],
    pending: str | tuple[int, int] | None = None,
    led: str | None = None,
    closed_by: str | None = None,
    points_at_close: int | None = None,
    face_up: str | None = None,
    unseen: str | Iterable[str] | None = None,
    marriage: str | None = None,
) -> SchnapsenResult:
    """What every legal card is worth. The arguments are those of `suit-tutor schnapsen`."""
    stock = closed_by, points_at_close, face_up, unseen
    given = leader, follower, trump, points, pending, led, *stock, marriage
    answer = SCHNAPSEN.solve(SCHNAPSEN.read(dict(zip(SCHNAPSEN.columns, given, strict=True))))
    return _schnapsen_result(answer)


def _schnapsen_result(answer: SolvedEnding[SchnapsenDeal]) -> SchnapsenResult:
    from sympy import Rational  # slow to import, and bad input should not wait for it

    moves = FrozenMap({card.code: Rational(value) for card, value in answer.values.items()})
    added = _schnapsen_result(answer.otherwise) if answer.otherwise else None
    told = answer.explanation
    return SchnapsenResult(Rational(answer.value), moves, told.summary, told, added)
