"""One suit's tricks, compiled once for every position of the others."""

from collections.abc import Sequence
from typing import NamedTuple

from tactics.cards import NO_CARD, Card, Defender, Hand
from tactics.position import EITHER, NO_RUFFS, UNLIMITED, Position
from tutor.engine.search.repertoire import Lead, Repertoire
from tutor.model.memory import remembered
from tutor.model.several.layouts import JointLayouts, JointSet
from tutor.model.several.spots import cards_of
from tutor.model.several.tableau import THEIRS, Winner, led_by, top_winners, winners
from tutor.model.trick import Trick, after_trick, leaders


class TrickEnd(NamedTuple):
    suit: "SuitNode"
    winner: Winner


# Each way for the defenders to follow: where they can, the shift, and what it leads to. That is the
# end of the trick, or else third hand's choices.
TrickWays = list[tuple[JointSet, int, "TrickEnd | list[TrickWays]"]]


class Attack(NamedTuple):
    where: JointSet
    shift: int
    suit: "SuitNode"


class SuitNode:
    """Positions of one suit that differ only in what declarer's cards are called."""

    __slots__ = ("attacks", "openings", "position", "reach", "rounds", "winners")

    def __init__(self, position: Position) -> None:
        self.position, self.rounds = position, max(position.rounds, bool(position.under_way))
        self.winners = 0 if position.under_way else top_winners(position)
        self.openings: list[tuple[Hand, TrickWays]] | None = None
        self.attacks: dict[Defender, list[Attack]] = {}
        self.reach: dict[tuple[int, int | None], JointSet] = {}


class EveryJointCard(Repertoire):
    """Every legal card, less those that the reductions of docs/developers/search.md rule out."""

    def __init__(self, has_entries: bool, no_exit: bool) -> None:
        self._has_entries, self._higher_is_better = has_entries, has_entries and not no_exit

    def leads(self, position: Position) -> Sequence[Lead]:
        can_turn = self._higher_is_better and position.ruffs == NO_RUFFS and not position.under_way
        found = []
        for hand in leaders(position):
            opposite = position.hands[1 - hand]
            for card in self._unlike(position, hand):
                is_top = opposite and (card > opposite[0] or position.are_equals(card, opposite[0]))
                is_over = is_top and card > opposite[-1]
                if not (can_turn and is_over and not position.are_equals(card, opposite[-1])):
                    found.append((hand, card))
        return found

    def thirds(self, position: Position, lead: Lead, second: Card) -> Sequence[Card]:
        low, *others = self._unlike(position, 1 - lead[0])
        useless = max(lead[1], position.facing(second)) if self._higher_is_better else NO_CARD
        return [low, *(card for card in others if card > useless)]

    def _unlike(self, position: Position, hand: Hand) -> list[Card]:
        """The lowest of each group of equals. With few entries, partner's cards part them."""
        held = position.playable(hand)
        fences = () if self._has_entries else position.hands[1 - hand]
        return [
            card
            for below, card in zip((None, *held[:0:-1]), held[::-1], strict=True)
            if below is None
            or not position.are_equals(card, below)
            or any(below < each < card for each in fences)
        ]


class SuitTree:
    def __init__(self, layouts: JointLayouts, at: int, repertoire: Repertoire) -> None:
        self._layouts, self._at, self._repertoire = layouts, at, repertoire
        self._has_entries = layouts.question.entries == UNLIMITED
        self._nodes: dict[object, SuitNode] = {}
        self.ways, self.ends = remembered(self._ways), remembered(self._ends)

    def node(self, position: Position) -> SuitNode:
        if (found := self._nodes.get(position)) is None:
            found = self._nodes.setdefault(self._outline(position), SuitNode(position))
            self._nodes[position] = found
        return found

    def _outline(self, position: Position) -> object:
        trick = position.under_way
        if self._repertoire.minds_ranks or (trick and trick.lead is not None):
            return position, None
        fences = {*position.missing, *([trick.fourth or NO_CARD] if trick else ())}
        if not self._has_entries:
            fences.update(*position.hands)
        hands = tuple([tuple([sum([e < c for e in fences]) for c in h]) for h in position.hands])
        ranks = tuple([sum([each < card for each in fences]) for card in position.missing])
        return hands, ranks, position.missing, position.ruffs, trick

    def _offered(self, position: Position) -> Position:
        """As the repertoire must see it, to offer all that the other suits may call for."""
        entries = UNLIMITED if self._has_entries else (0, 0)
        return position._replace(entries=entries, on_lead=EITHER, danger=self._layouts.rules.danger)

    def openings(self, node: SuitNode) -> list[tuple[Hand, TrickWays]]:
        if node.openings is None:
            leads = self.leads(node.position)
            node.openings = [(lead[0], self.ways(node.position, lead)) for lead in leads]
        return node.openings

    def leads(self, position: Position) -> Sequence[Lead]:
        return self._repertoire.leads(self._offered(position))

    def thirds(self, position: Position, lead: Lead, second: Card) -> Sequence[Card]:
        return self._repertoire.thirds(self._offered(position), lead, second)

    def _ways(self, position: Position, lead: Lead) -> TrickWays:
        found = TrickWays()
        for second, where, shift in cards_of(self._layouts, self._at, position, lead[0]):
            thirds = self.thirds(position, lead, second)
            ends = [self.ends(position, lead, second, third) for third in thirds]
            if len(ends) > 1:
                found.append((where, shift, ends))
            else:
                found += [(then << shift & where, shift + by, end) for then, by, end in ends[0]]
        return found

    def _ends(self, position: Position, lead: Lead, second: Card, third: Card) -> TrickWays:
        found = TrickWays()
        for fourth, where, shift in cards_of(
            self._layouts, self._at, position, 1 - lead[0], second
        ):
            trick = Trick(*lead, second, third, fourth)
            after = self.node(after_trick(position, trick))
            found += [(where, shift, TrickEnd(after, winner)) for winner in winners(trick)]
        # The obvious card comes first: one that takes the trick from declarer.
        return sorted(
            found, key=lambda way: isinstance(way[2], TrickEnd) and way[2].winner < THEIRS
        )

    def attacks(self, node: SuitNode, defender: Defender) -> list[Attack]:
        """His leads, and last the lies on which he has none."""
        if defender not in node.attacks:
            position = node.position
            node.attacks[defender] = [
                Attack(where, shift, self.node(led_by(position, defender, card)) if card else node)
                for card, where, shift in self._layouts.follows(
                    self._at, position.missing, defender
                )
            ]
        return node.attacks[defender]

    def reach(self, node: SuitNode, need: int, lose: int | None) -> JointSet:
        """Where the suit alone gives so many tricks, with the cards in view and any entries."""
        if need <= node.winners or need > node.rounds:
            return -(need <= node.winners)
        lose = None if lose is None or lose >= node.rounds - need else lose
        if (found := node.reach.get((need, lose))) is None:
            found = node.reach[need, lose] = self._any(
                [ways for _, ways in self.openings(node)], need, lose
            )
        return found

    def _any(self, options: list[TrickWays], need: int, lose: int | None) -> JointSet:
        found = 0
        for ways in options:
            fails = 0
            for where, shift, then in ways:
                if isinstance(then, list):
                    makes = self._any(then, need, lose)
                elif then.winner < THEIRS:
                    makes = self.reach(then.suit, need - 1, lose)
                elif lose == 0 or then.winner - THEIRS == self._layouts.rules.danger:
                    makes = 0
                else:
                    makes = self.reach(then.suit, need, lose and lose - 1)
                fails |= ~makes << shift & where
            found |= ~fails
        return found
