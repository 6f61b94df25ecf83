"""Schnapsen from end to end: reading a position, solving it and walking through it."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Final

from tutor.endgames.cards import PackCard, Player
from tutor.endgames.game import Endgame, SolvedEnding
from tutor.endgames.reading import EndingFields
from tutor.endgames.schnapsen import planner, search, words
from tutor.endgames.schnapsen.fields import COLUMNS, read, write
from tutor.endgames.schnapsen.rules import SchnapsenDeal
from tutor.endgames.schnapsen.second_search import second_opinion


class Schnapsen(Endgame[SchnapsenDeal]):
    name = "schnapsen"
    columns = COLUMNS
    themes = (*planner.IDEAS, planner.LAST_TRICK)
    subtle_themes = frozenset(
        {
            planner.SQUEEZE,
            planner.ELIMINATION,
            planner.THROW_IN,
            planner.UNBLOCKING,
            planner.DUCKING,
        }
    )

    def read(self, fields: EndingFields) -> SchnapsenDeal:
        return read(fields)

    def fields(self, position: SchnapsenDeal) -> dict[str, str]:
        return write(position)

    def solve(self, position: SchnapsenDeal) -> SolvedEnding[SchnapsenDeal]:
        values = search.values(position)
        lines = planner.lines_with(position, planner.first_card(position))
        return SolvedEnding(position, values, lines, words.explain(position, values, lines))

    def record(self, answer: SolvedEnding[SchnapsenDeal]) -> dict[str, object]:
        position = answer.position
        record: dict[str, object] = {
            "value": str(answer.value),
            "moves": {card.code: str(value) for card, value in answer.values.items()},
        }
        if position.face_up:
            results = {card.code: search.outcomes(position, card) for card in answer.values}
            record["outcomes"] = {
                card: {down.code: str(n) for down, n in zip(position.unseen, each, strict=True)}
                for card, each in results.items()
            }
            record["variance"] = {c: str(search.variance(each)) for c, each in results.items()}
        if doubt := words.miscount(position):
            record["warning"] = doubt
        return record

    def searched(self, position: SchnapsenDeal) -> Mapping[PackCard, Fraction]:
        return second_opinion(position)

    def values(self, position: SchnapsenDeal) -> Mapping[PackCard, Fraction]:
        return search.values(position)

    def after(self, position: SchnapsenDeal, card: PackCard) -> tuple[SchnapsenDeal, ...]:
        return position.layouts(card)

    def best_card(self, position: SchnapsenDeal) -> PackCard:
        return planner.first_card(position)

    def payoff(self, position: SchnapsenDeal, seat: Player) -> int:
        return position.result.worth(seat)

    def state(self, position: SchnapsenDeal, seat: Player) -> str:
        return words.state(position, seat)

    def why(self, position: SchnapsenDeal, card: PackCard) -> str:
        return words.why(position, card, search.values(position))


SCHNAPSEN: Final = Schnapsen()
