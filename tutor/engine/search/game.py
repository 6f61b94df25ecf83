"""The game tree for one repertoire, grown as it is visited, with transpositions merged."""

from collections import defaultdict
from functools import lru_cache

from tactics.cards import Card, Cards
from tactics.position import NO_RUFFS, UNLIMITED, Position
from tutor.engine.search.bounds import Bounds, sure_tricks
from tutor.engine.search.clock import heed_time
from tutor.engine.search.demands import Demand, Demands, Follow
from tutor.engine.search.repertoire import Lead, Repertoire
from tutor.model.trick import after_trick, card_to_beat, leaders, new_trick, plain_position, spend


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
        self, position: Position, repertoire: Repertoire, lost: Demand, *misses: Demand
    ) -> None:
        self.position = position
        self.repertoire = repertoire
        self.lost = lost  # pairs that no line meets, even alone
        self.doubtful = (
            misses[0] & misses[-1]
        )  # pairs that no line is yet known to meet, even alone
        self.misses = [*misses]  # for each line found, the pairs it is not known to meet
        self.refuted: list[Demand] = []  # small demands that no line meets
        self.openings: list[First] | None = None
        self.is_levelled = False  # only the cards matter, and equals are alike


Children = dict[bytes, Node]  # by the `key` of fourth hand's card; each is made when first wanted
Third = tuple[Card, list[Follow], Children]  # third hand's card, and fourth hand's after it


class First:
    """A lead, second hand's cards, and third hand's answers to each."""

    __slots__ = ("lead", "seconds", "thirds")

    def __init__(self, lead: Lead) -> None:
        self.lead = lead
        self.seconds: list[Follow] | None = None
        self.thirds: dict[Card, list[Third]] = {}


@lru_cache(maxsize=1 << 14)
def levelled(held: Cards, missing: Cards) -> Cards:
    """Each card lowered to just above the best missing card it beats, so equals look alike."""
    return tuple([level(card, missing) for card in held])


def level(card: Card, missing: Cards) -> Card:
    for theirs in missing:
        if theirs < card:
            return theirs + 1
    return 1


class Game:
    def __init__(
        self, demands: Demands, repertoire: Repertoire, bounds: Bounds | None = None
    ) -> None:
        self.demands = demands
        self.repertoire = repertoire
        self.everything = demands.up_to(demands.rounds)
        self.bounds = bounds or Bounds(demands)
        # Equals differ when it matters which hand wins, or when a beginner sees a ten.
        self._levels = repertoire.is_reduced and demands.conditions.defence != "beginner"
        self._nodes: dict[object, Node] = {}
        self._children: defaultdict[object, Children] = defaultdict(dict)

    def node(self, position: Position, repertoire: Repertoire | None = None) -> Node:
        """The node for a position; with a `repertoire`, for a line scripted from there."""
        if repertoire is not None and repertoire is not self.repertoire:
            key = position, repertoire
            if (node := self._nodes.get(key)) is None:
                node = self._nodes[key] = self._new(position, repertoire)
            return node
        if self._levels and position.entries == UNLIMITED and not position.under_way:
            if position.is_plain:
                return self._levelled_node(position.hands, position.missing)
            north, south = (levelled(held, position.missing) for held in position.hands)
            position = Position((north, south), *position[1:])
        if (node := self._nodes.get(position)) is None:
            node = self._nodes[position] = self._new(position, self.repertoire)
        return node

    def _levelled_node(self, hands: tuple[Cards, Cards], missing: Cards) -> Node:
        key = (levelled(hands[0], missing), levelled(hands[1], missing)), missing
        if (node := self._nodes.get(key)) is None:
            node = self._nodes[key] = self._new(plain_position(*key), self.repertoire)
            node.is_levelled = True
        return node

    def visited(self, position: Position) -> Node | None:
        """The node for a levelled position, if the search has been there."""
        return self._nodes.get(position[:2] if position.is_plain else position)

    def _new(self, position: Position, repertoire: Repertoire) -> Node:
        bounds, hands, missing = self.bounds, position.hands, position.missing
        is_free = position.entries == UNLIMITED
        plays_from_the_top = is_free and repertoire.takes_sure_tricks and repertoire.is_reduced
        if plays_from_the_top and position.is_plain:
            return Node(position, repertoire, *bounds.in_a_book(hands, missing))
        rounds = position.rounds if is_free or leaders(position) else 0
        lost = bounds.beyond[rounds]
        if position.under_way or not rounds or not repertoire.is_reduced:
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

    def seconds(self, node: Node, opening: First) -> list[Follow]:
        if opening.seconds is None:
            heed_time()
            opening.seconds = [*self.demands.seconds(node.position, *opening.lead)]
        return opening.seconds

    def thirds(self, node: Node, opening: First, second: Follow) -> list[Third]:
        if (found := opening.thirds.get(second.card)) is None:
            offered = node.repertoire.thirds(node.position, opening.lead, second.card)
            found = [self.third(node, opening.lead, second, card) for card in offered]
            opening.thirds[second.card] = found
        return found

    def third(self, node: Node, lead: Lead, second: Follow, card: Card) -> Third:
        (hand, led), position, demands = lead, node.position, self.demands
        to_beat = card_to_beat(led, second.card, card)
        if position.under_way:
            fourths = demands.ending(
                demands.fourths(position, hand, second.missing, to_beat), to_beat
            )
        else:
            fourths = demands.endings(second.missing, hand, to_beat)
        if node.is_levelled:  # many tricks leave declarer with the same cards
            return card, [*fourths], self._children[spend(position.hands, hand, led, card)]
        if (
            node.repertoire is self.repertoire
            and position.danger is None
            and not position.under_way
        ):
            return card, [*fourths], self._children[node, lead, card]  # whoever plays which card
        return card, [*fourths], {}

    def child(self, node: Node, lead: Lead, second: Follow, third: Third, fourth: Follow) -> Node:
        position, (card, _, children) = node.position, third
        if child := children.get(fourth.key):
            return child
        if node.is_levelled:
            child = self._levelled_node(spend(position.hands, *lead, card), fourth.missing)
        else:
            trick = new_trick((*lead, second.card, card, fourth.card))
            child = self.node(after_trick(position, trick), node.repertoire.after(position, trick))
        children[fourth.key] = child
        return child
