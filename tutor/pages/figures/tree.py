"""A line, pruned to the decisions that matter and set out in rows.

The line answers every legal card. The picture keeps the branches on which the goal can still
be made and nobody has shown out, and merges those that never call for different cards.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Final, NamedTuple, TypeVar

from tactics.cards import NO_CARD, RUFF, Card, Cards, Hand, letter
from tutor.explain import Vocabulary
from tutor.model.layouts import Results
from tutor.model.line import Round
from tutor.model.moment import Moment
from tutor.model.played import DEFENDERS, HANDS, Fall, History
from tutor.pages.card_faces import card_text
from tutor.pages.figures.tree_rows import DEEDS, INDENT, Tree, TreeRow

_MOST_ROUNDS: Final = 5
_MOST_ROWS: Final = 20
_MARGIN: Final = 12
_DEEPEST: Final = 150  # pixels of indent; any more would leave no room for a play

DONE: Final = "■"
CUT: Final = "…"


class _Fork(NamedTuple):
    """`out` is the runs still missing. Each sequel is a round, or else `DONE` or `CUT`."""

    hand: Hand
    lead: Card
    out: frozenset[Card]
    seconds: Mapping[Card, "_Response"]
    may_ruff: bool  # so that a discard is a decision


class _Response(NamedTuple):
    third: Card
    fourths: Mapping[Card, _Fork | str]


_Piece = TypeVar("_Piece")


def decision_tree(
    line: Round, start: Moment, wanted: Results, words: Vocabulary, earlier: History = ()
) -> Tree:
    """As many rounds as fit. `wanted` is what the line achieves for its goal."""
    pruner = _Pruner(wanted)
    for rounds in range(_MOST_ROUNDS, 0, -1):
        first = pruner.round(line, start, rounds)
        assert isinstance(first, _Fork)
        rows = _Draughtsman(words).rows(first, earlier)
        if len(rows) <= _MOST_ROWS and max(row.x for row in rows) <= _DEEPEST:
            break
    return Tree(tuple(rows))


class _Pruner:
    def __init__(self, wanted: Results) -> None:
        self._wanted = wanted
        self._known: dict[object, _Fork | str] = {}

    def round(self, current: Round | None, moment: Moment, rounds: int) -> _Fork | str:
        if current is None or (moment.tricks and moment.is_routine(self._wanted)):
            return DONE
        if not rounds:
            return CUT
        owed = ((held, self._wanted[layout] - moment.won) for layout, held in moment.held.items())
        key = current, moment.position, frozenset(each for each in owed if each[1] > 0), rounds
        if key not in self._known:
            seconds = {
                second: _Response(
                    followed.cards[-1],
                    {
                        card: self.round(*after, rounds - 1)
                        for card, after in self._live(current, followed)
                    },
                )
                for second, (_, followed) in self._live(
                    current, moment.play(current.hand, current.lead)
                )
            }
            out = frozenset(moment.position.missing)
            may_ruff = RUFF in moment.position.playable(1 - current.hand)
            self._known[key] = _Fork(current.hand, current.lead, out, seconds, may_ruff)
        return self._known[key]

    def _live(
        self, current: Round, moment: Moment
    ) -> list[tuple[Card, tuple[Round | None, Moment]]]:
        """A show-out is drawn only if nothing else is left to draw."""
        live = [
            (card, sequel)
            for card, sequel in moment.along(current).items()
            if any(self._wanted[layout] > moment.won for layout in sequel[1].held)
        ]
        return [each for each in live if each[0] != NO_CARD] or live


def _joint_round(one: _Fork | str, other: _Fork | str) -> _Fork | str | None:
    """One round that plays as both do, if they never disagree."""
    if DONE in (one, other):  # it goes without saying that top cards which are enough are cashed
        return other if one == DONE else one
    if isinstance(one, str) or isinstance(other, str) or one is other:
        return one if one == other else None
    seconds = _joint(one.seconds, other.seconds, _joint_reply) if one[:2] == other[:2] else None
    if seconds is None:
        return None
    may_ruff = one.may_ruff or other.may_ruff
    return one._replace(out=one.out | other.out, seconds=seconds, may_ruff=may_ruff)


def _joint_reply(one: _Response, other: _Response) -> _Response | None:
    fourths = _joint(one.fourths, other.fourths, _joint_round) if one.third == other.third else None
    return None if fourths is None else _Response(one.third, fourths)


def _joint(
    one: Mapping[Card, _Piece],
    other: Mapping[Card, _Piece],
    join: Callable[[_Piece, _Piece], _Piece | None],
) -> dict[Card, _Piece] | None:
    both = {**one, **other}
    for card in one.keys() & other.keys():
        if (joined := join(one[card], other[card])) is None:
            return None
        both[card] = joined
    return both


def _grouped(
    parts: Mapping[Card, _Piece], join: Callable[[_Piece, _Piece], _Piece | None]
) -> list[tuple[Cards, _Piece]]:
    """The defender's cards, with those that are answered alike together; low ones first."""
    groups: list[tuple[Cards, _Piece]] = []
    for card, part in sorted(parts.items(), key=lambda each: (not each[0], each[0])):
        for index, (earlier, theirs) in enumerate(groups):
            if card != NO_CARD and (joined := join(theirs, part)) is not None:
                groups[index] = (card, *earlier), joined
                break
        else:
            groups.append(((card,), part))
    return groups


def _face(card: Card) -> str:
    """As wide as a card, for the plays that others follow in the same row."""
    return letter(card) if card == RUFF else card_text(card)


class _Draughtsman:
    def __init__(self, words: Vocabulary) -> None:
        self._words = words
        self._rows: list[TreeRow] = []
        self._y = 0

    def rows(self, first: _Fork, earlier: History) -> list[TreeRow]:
        number = 1 + sum(played.winner is not None for played in earlier)
        table = [fall for played in earlier if played.is_under_way for fall in played.falls]
        self._round(first, number, _MARGIN, None, table)
        return self._rows

    def _add(self, row: TreeRow) -> tuple[int, int]:
        self._rows.append(row._replace(y=self._y + row.above))
        self._y += row.height
        return row.x, self._rows[-1].y

    def _seat(self, seat: str) -> str:
        if seat in HANDS:
            return self._words.hand(HANDS.index(seat))
        return self._words.defender(DEFENDERS.index(seat))

    def _case(
        self, defender: int, group: Cards, current: _Fork, parent: tuple[int, int]
    ) -> TreeRow:
        deed = "shows out"
        if group != (NO_CARD,):
            deed = f"plays {self._words.group(group, current.out)}"
        return TreeRow(parent[0] + INDENT, 0, parent, f"{self._words.defender(defender)} {deed}")

    def _round(
        self,
        current: _Fork | str,
        number: int,
        x: int,
        parent: tuple[int, int] | None,
        table: Sequence[Fall] = (),
    ) -> None:
        """`table` has the cards that were played to this round before the question."""
        if isinstance(current, str):
            self._rows[-1] = self._rows[-1]._replace(mark=current)
            return
        name, hand = self._words.hand, current.hand
        done = [fall.seat for fall in table]
        lead = tuple((self._seat(fall.seat), _face(fall.card)) for fall in table)
        if HANDS[hand] not in done:
            lead += ((name(hand), _face(current.lead)),)
        groups = _grouped(current.seconds, _joint_reply)
        fork = self._add(TreeRow(x, 0, parent, "", number, lead)) if len(groups) != 1 else None
        for seconds, (card, fourths) in groups:
            is_chosen = HANDS[1 - hand] not in done and (card != NO_CARD or current.may_ruff)
            deed = {RUFF: DEEDS[0], NO_CARD: DEEDS[1]}.get(card) or card_text(card)
            third = ((name(1 - hand), deed),) * is_chosen
            if fork is None:
                here = self._add(TreeRow(x, 0, parent, "", number, lead + third))
            else:
                here = self._add(self._case(hand, seconds, current, fork)._replace(plays=third))
            sequels = _grouped(fourths, _joint_round)
            for group, sequel in sequels:
                last = here
                if len(sequels) > 1:
                    last = self._add(self._case(1 - hand, group, current, here))
                self._round(sequel, number + 1, last[0], last)
