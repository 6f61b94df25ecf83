"""The game tree for one repertoire, grown as it is visited, with transpositions merged."""

from functools import lru_cache

from tactics.cards import SOUTH, Card, Cards, Hand
from tactics.position import NO_RUFFS, UNLIMITED, Position
from tutor.engine.search.bounds import Bounds, sure_tricks
from tutor.engine.search.demands import Demand, Demands, Follow
from tutor.engine.search.repertoire import Lead, Repertoire
from tutor.model.trick import Trick, after_trick, card_to_beat, leaders, plain_position, without


class Node:
    """A position with declarer to lead, and what has been proved about it."""

    __slots__ = (
        "doubtful",
        "is_levelled",
        "lost",
        "misses",
        "openings",
        "position",
        "refuted",
        "repertoire",
    )

    def __init__(
        self, position: Position, repertoire: Repertoire, lost: Demand, miss: Demand
    ) -> None:
        self.position = position
        self.repertoire = repertoire
        self.lost = lost  # pairs that no line meets, even alone
        self.doubtful = miss  # pairs that no line is yet known to meet, even alone
        self.misses = [miss]  # for each line found, the pairs it is not known to meet
        self.refuted: list[Demand] = []  # small demands that no line meets
        self.openings: list[First] | None = None
        self.is_levelled = False  # only the cards matter, and equals are alike


class First:
    __slots__ = ("lead", "seconds")

    def __init__(self, lead: Lead) -> None:
        self.lead = lead
        self.seconds: list[Second] | None = None


class Second:
    __slots__ = ("follow", "shift", "thirds", "where")

    def __init__(self, follow: Follow) -> None:
        self.follow = follow
        self.where = follow.where
        self.shift = follow.shift
        self.thirds: list[Third] | None = None


class Third:
    __slots__ = ("card", "fourths", "hands")

    def __init__(self, card: Card) -> None:
        self.card = card
        self.fourths: list[Fourth] | None = None
        self.hands: tuple[Cards, Cards] | None = None


class Fourth:
    """The last card of a trick. Its `shift` includes the trick, if declarer won it."""

    __slots__ = ("child", "follow", "shift", "where")

    def __init__(self, follow: Follow, shift: int) -> None:
        self.follow = follow
        self.where = follow.where
        self.shift = shift
        self.child: Node | None = None


@lru_cache(maxsize=1 << 14)
def levelled(held: Cards, missing: Cards) -> Cards:
    """Each card lowered to just above the best missing card it beats, so equals look alike."""
    return tuple([_level(card, missing) for card in held])


def _level(card: Card, missing: Cards) -> Card:
    for theirs in missing:
        if theirs < card:
            return theirs + 1
    return 1


@lru_cache(maxsize=1 << 15)
def levelled_without(held: Cards, card: Card, missing: Cards) -> Cards:
    return levelled(without(held, card), missing)


class Game:
    def __init__(
        self, demands: Demands, repertoire: Repertoire, bounds: Bounds | None = None
    ) -> None:
        self.demands = demands
        self.repertoire = repertoire
        self.everything = demands.up_to(demands.rounds)
        self.bounds = bounds or Bounds(demands)
        self._free = demands.conditions.entries == UNLIMITED
        # Equals differ when it matters which hand wins, or when a beginner sees a ten.
        self._levels = self._free and demands.conditions.defence != "beginner"
        self._nodes: dict[object, Node] = {}
        self._fourths: dict[object, list[Fourth]] = {}

    def node(self, position: Position, repertoire: Repertoire | None = None) -> Node:
        """The node for a position; with a `repertoire`, for a line scripted from there."""
        if repertoire is not None and repertoire is not self.repertoire:
            key = position, repertoire
            if (node := self._nodes.get(key)) is None:
                node = self._nodes[key] = self._new(position, repertoire)
            return node
        if self._levels and position.is_plain:
            (north, south), missing = position.hands, position.missing
            hands = levelled(north, missing), levelled(south, missing)
            return self._levelled_node(hands, missing)
        if self._levels and not position.under_way:
            north, south = (levelled(held, position.missing) for held in position.hands)
            position = Position((north, south), *position[1:])
        if (node := self._nodes.get(position)) is None:
            node = self._nodes[position] = self._new(position, self.repertoire)
        return node

    def _levelled_node(self, hands: tuple[Cards, Cards], missing: Cards) -> Node:
        key = hands, missing
        if (node := self._nodes.get(key)) is None:
            node = self._nodes[key] = self._new(plain_position(*key), self.repertoire)
            node.is_levelled = True
        return node

    def visited(self, position: Position) -> Node | None:
        """The node for a levelled position, if the search has been there."""
        return self._nodes.get(position[:2] if position.is_plain else position)

    def _new(self, position: Position, repertoire: Repertoire) -> Node:
        bounds, hands, missing = self.bounds, position.hands, position.missing
        plays_from_the_top = self._free and repertoire.takes_sure_tricks
        if plays_from_the_top and position.is_plain:
            lost, miss, doubtful = bounds.in_a_book(hands, missing)
            node = Node(position, repertoire, lost, miss)
            node.doubtful = doubtful
            if doubtful != miss:
                top = bounds.missed_from_the_top(hands, missing)
                node.misses = [top] if top == doubtful else [top, miss]
            return node
        rounds = position.rounds if self._free or leaders(position) else 0
        lost = bounds.beyond[rounds]
        if position.under_way or not rounds:
            return Node(position, repertoire, lost, self.everything)
        if position.ruffs == NO_RUFFS:  # equal cards have the same bounds
            hands = levelled(hands[0], missing), levelled(hands[1], missing)
            lost = bounds.in_a_book(hands, missing)[0]
        sure = sure_tricks(position) if plays_from_the_top else 0
        return Node(position, repertoire, lost, bounds.beyond[sure])

    def narrowed(self, node: Node, opening: First) -> Node:
        """The same position with the lead already chosen."""
        only = Node(node.position, node.repertoire, node.lost, self.everything)
        only.openings, only.is_levelled = [opening], node.is_levelled
        return only

    def openings(self, node: Node) -> list[First]:
        if node.openings is None:
            node.openings = [*map(First, node.repertoire.leads(node.position))]
        return node.openings

    def seconds(self, node: Node, opening: First) -> list[Second]:
        if opening.seconds is None:
            follows = self.demands.seconds(node.position, *opening.lead)
            opening.seconds = [*map(Second, follows)]
        return opening.seconds

    def thirds(self, node: Node, opening: First, second: Second) -> list[Third]:
        if second.thirds is None:
            offered = node.repertoire.thirds(node.position, opening.lead, second.follow.card)
            second.thirds = [*map(Third, offered)]
        return second.thirds

    def fourths(self, node: Node, opening: First, second: Second, third: Third) -> list[Fourth]:
        if third.fourths is not None:
            return third.fourths
        (hand, lead), (card, _, _, missing), position = opening.lead, second.follow, node.position
        to_beat = card_to_beat(lead, card, third.card)
        if not node.is_levelled:
            third.fourths = self._last_cards(position, hand, missing, to_beat)
            return third.fourths
        # Many tricks come to the same thing by the time that fourth hand plays.
        leading = levelled_without(position.hands[hand], lead, missing)
        opposite = levelled_without(position.hands[1 - hand], third.card, missing)
        third.hands = (opposite, leading) if hand == SOUTH else (leading, opposite)
        key = third.hands, missing, hand, to_beat and _level(to_beat, missing)
        if (shared := self._fourths.get(key)) is None:
            shared = self._fourths[key] = self._last_cards(position, hand, missing, to_beat)
        third.fourths = shared
        return shared

    def _last_cards(
        self, position: Position, hand: Hand, missing: Cards, to_beat: Card
    ) -> list[Fourth]:
        """Those that win the trick come first: they are the likeliest to refute a line."""
        winners, losers, size = [], [], self.demands.size
        for follow in self.demands.fourths(position, hand, missing, to_beat):
            if follow.card >= to_beat:
                winners.append(Fourth(follow, follow.shift))
            else:
                losers.append(Fourth(follow, follow.shift + size))
        return winners + losers

    def child(
        self, node: Node, opening: First, second: Second, third: Third, fourth: Fourth
    ) -> Node:
        if fourth.child is None:
            if hands := third.hands:
                card, _, _, missing = fourth.follow
                if card and card not in missing:  # the last of its run: more cards are now equals
                    hands = levelled(hands[0], missing), levelled(hands[1], missing)
                fourth.child = self._levelled_node(hands, missing)
            else:
                trick = Trick(*opening.lead, second.follow.card, third.card, fourth.follow.card)
                repertoire = node.repertoire.after(node.position, trick)
                fourth.child = self.node(after_trick(node.position, trick), repertoire)
        return fourth.child
