"""A whole line for several suits. It picks each card, when asked, to keep its lies."""

from functools import cached_property

from tactics.cards import Card, Hand
from tutor.engine.several.game import Forks, JointGame
from tutor.engine.several.suits import TrickWays
from tutor.model.conventions import third_hand
from tutor.model.errors import Contradiction
from tutor.model.rules import Step, only
from tutor.model.several.following import cashing_steps, is_enough
from tutor.model.several.layouts import JointSet
from tutor.model.several.spots import cards_of
from tutor.model.several.tableau import Finish, Tableau, Winner
from tutor.model.trick import Trick, leaders


class Pursuit:
    """The line from one position. Its sequels are None where it has nothing left to play for."""

    def __init__(
        self,
        game: JointGame,
        tableau: Tableau,
        wanted: JointSet,
        made: "dict[tuple[Tableau, JointSet], Pursuit] | None" = None,
    ) -> None:
        self._game, self._tableau, self._wanted = game, tableau, wanted
        self._made = {} if made is None else made
        self._thirds: dict[Card, Card] = {}

    @cached_property
    def _cash(self) -> tuple[int, Step] | None:
        return cashing_steps(self._tableau)[0] if is_enough(self._tableau) else None

    @cached_property
    def lead(self) -> tuple[int, Hand, Card]:
        """The suit, the hand and the card; on a defender's lead, second hand's."""
        game, tableau = self._game, self._tableau
        if cash := self._cash:
            return cash[0], *cash[1].led(tableau.suits[cash[0]])
        for at in range(len(tableau.suits)) if tableau.under_way is None else [tableau.under_way]:
            tree, position = game.trees[at], tableau.suits[at]
            for lead in tree.leads(position):
                is_able = lead[0] in leaders(tableau.suit(at))
                if is_able and game.all_make(
                    self._forks(at, lead[0], tree.ways(position, lead)), self._wanted
                ):
                    return at, *lead
        raise Contradiction("a line for several suits has no card that keeps its chance")

    def third(self, second: Card) -> Card:
        if cash := self._cash:
            return third_hand(self._tableau.suit(cash[0]), only(cash[1]), second)
        if second not in self._thirds:
            at, hand, card = self.lead
            tree, position = self._game.trees[at], self._tableau.suits[at]
            wanted, lead = self._after_card(at, hand, second), (hand, card)
            thirds = tree.thirds(position, lead, second)
            forks = (self._forks(at, hand, tree.ends(position, lead, second, e)) for e in thirds)
            keeps = (
                each
                for each, then in zip(thirds, forks, strict=True)
                if self._game.all_make(then, wanted)
            )
            self._thirds[second] = next(keeps, thirds[0])
        return self._thirds[second]

    def after(self, second: Card, fourth: Card, winner: Winner) -> "Pursuit | None":
        (at, hand, card), layouts = self.lead, self._game.layouts
        fourths = cards_of(layouts, at, self._tableau.suits[at], 1 - hand, second)
        _, where, shift = next(each for each in fourths if each.card == fourth)
        trick = Trick(hand, card, second, self.third(second), fourth)
        wanted = (self._after_card(at, hand, second) & where) >> shift
        return self._at(self._tableau.after(layouts.rules, at, trick, winner), wanted)

    def after_lead(self, at: int, card: Card) -> "Pursuit | None":
        """Of the defender who is on lead."""
        assert self._tableau.footing.defender is not None
        wanted = self._after_card(at, self._tableau.footing.defender, card)
        return self._at(self._tableau.after_lead(at, card), wanted)

    def after_exit(self) -> "Pursuit | None":
        tableau, wanted, rules = self._tableau, self._wanted, self._game.layouts.rules
        assert tableau.footing.defender is not None
        for at in rules.open_suits if rules.no_exit else ():
            wanted &= cards_of(self._game.layouts, at, tableau.suits[at], tableau.footing.defender)[
                -1
            ].where
        return self._at(tableau.after_exit(), wanted)

    def _after_card(self, at: int, defender: int, card: Card) -> JointSet:
        cards = cards_of(self._game.layouts, at, self._tableau.suits[at], defender)
        _, where, shift = next(each for each in cards if each.card == card)
        return (self._wanted & where) >> shift

    def _forks(self, at: int, hand: Hand, ways: TrickWays) -> Forks:
        tableau, leader = self._tableau, hand if self._tableau.under_way is None else None
        return self._game.following(self._game.nodes(tableau), tableau.footing, (at, leader, ways))

    def _at(self, tableau: Tableau | Finish, wanted: JointSet) -> "Pursuit | None":
        if isinstance(tableau, str) or not wanted:
            return None
        if (found := self._made.get((tableau, wanted))) is None:
            found = self._made[tableau, wanted] = Pursuit(self._game, tableau, wanted, self._made)
        return found
