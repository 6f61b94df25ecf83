"""Several suits as one game of declarer's choices, each answered by every defence."""

from collections.abc import Iterable, Iterator, Sequence

from tactics.cards import Hand
from tactics.position import UNLIMITED
from tutor.engine.search.clock import Clock, heed_time
from tutor.engine.search.repertoire import Repertoire
from tutor.engine.several.suits import SuitNode, SuitTree, TrickWays
from tutor.model.several.following import is_enough
from tutor.model.several.layouts import JointLayouts, JointSet
from tutor.model.several.spots import Spot
from tutor.model.several.tableau import Finish, Footing, Tableau, footing_after

Suits = tuple[SuitNode, ...]
Forks = list[
    tuple[JointSet, int, "Crossroads"]
]  # the defenders pick one: where, the shift, what next
Opener = tuple[int, Hand | None, TrickWays]  # the suit, who leads it, and the trick


class Crossroads:
    """Declarer is to play. With the cards in view he makes on `won`, and fails on `lost`.

    One line makes on all of any set in `met`, and none on all of a set in `refuted`.
    """

    __slots__ = ("branches", "footing", "lost", "met", "options", "refuted", "suits", "won")

    def __init__(self, suits: Suits, footing: Footing, options: list[Opener] | None = None) -> None:
        self.suits, self.footing, self.options = suits, footing, options
        self.branches: list[Forks] = []  # of the options tried so far
        self.won = self.lost = 0
        self.met: tuple[JointSet, ...] = ()
        self.refuted: tuple[JointSet, ...] = ()

    def is_met(self, wanted: JointSet) -> bool:
        """Whether one line is known to make on all these, each of which can be made."""
        if not wanted & (wanted - 1):
            return True
        for each in self.met:  # noqa: SIM110 (a generator takes twice as long)
            if not wanted & ~each:
                return True
        return False


class JointGame:
    def __init__(self, layouts: JointLayouts, repertoire: Repertoire) -> None:
        self.layouts, self.clock = layouts, Clock()
        self.trees = [SuitTree(layouts, at, repertoire) for at in range(len(layouts.suits))]
        self._rules, self._choices = layouts.rules, dict[tuple[Suits, Footing], Crossroads]()
        self.floors: dict[tuple[Crossroads, JointSet, int], int] = {}
        self.losses: dict[object, tuple[int, list[JointSet]]] = {}
        self._sets: dict[JointSet, JointSet] = {}
        self._made, self._stopped = Crossroads((), Footing(0), []), Crossroads((), Footing(0), [])
        self._made.won, self._made.met, self._stopped.lost = -1, (-1,), -1

    def spend(self, steps: int) -> None:
        """Count other work against the search's allowance, and the user's time."""
        heed_time()
        self.clock.check(steps)

    def at(self, tableau: Tableau | Finish) -> Crossroads:
        if isinstance(tableau, str):
            return self._made if tableau == "made" else self._stopped
        return self._choice(self.nodes(tableau), tableau.footing)

    def nodes(self, tableau: Tableau) -> Suits:
        return tuple(
            [tree.node(each) for tree, each in zip(self.trees, tableau.suits, strict=True)]
        )

    def among(self, spots: Iterable[Spot]) -> Forks:
        """As if the defenders had picked one of these."""
        return [(spot.lies, spot.moved, self.at(spot.tableau)) for spot in spots]

    def _choice(self, suits: Suits, footing: Footing) -> Crossroads:
        if (found := self._choices.get((suits, footing))) is None:
            found = self._choices[suits, footing] = self._new(suits, footing)
        return found

    def _new(self, suits: Suits, footing: Footing) -> Crossroads:
        need, lose, entries, _, defender = footing
        is_free = entries == UNLIMITED and not any(each.position.under_way for each in suits)
        can_wait = defender is None or (lose is None and self._rules.danger is None)
        winners = sum([each.winners for each in suits])
        if need <= (is_free and can_wait) * winners:
            return self._made
        may_cash = entries != UNLIMITED and defender is None and need <= winners
        if may_cash and is_enough(Tableau(tuple(each.position for each in suits), footing)):
            return self._made
        choice = Crossroads(suits, footing)
        if self._rules.no_exit:  # the defenders may have to help
            most = sum([each.rounds + sum(each.position.ruffs) for each in suits])
            choice.lost = -(most < need)
        else:
            choice.lost = self._beyond(suits, need, lose)
        if is_free and defender is None:
            is_apart = lose == 0 or (lose is None and not self._rules.open_suits)
            is_apart = is_apart and not self._rules.no_exit
            choice.won = self._kept(~(choice.lost if is_apart else self._beyond(suits, need, 0)))
        return choice

    def _kept(self, lies: JointSet) -> JointSet:
        """Equal sets share their memory."""
        return self._sets.setdefault(lies, lies)

    def _beyond(self, suits: Suits, need: int, lose: int | None) -> JointSet:
        """Where the suits' tricks do not add up, though each may lose so many by itself."""
        need -= sum([each.winners for each in suits])
        more = [-1] + [0] * need  # where there are so many more tricks than winners
        for tree, suit in zip(self.trees, suits, strict=True):
            before = more.copy()
            for extra in range(1, min(need, suit.rounds - suit.winners) + 1):
                if not (lies := tree.reach(suit, suit.winners + extra, lose)):
                    break
                for count in range(extra, need + 1):
                    more[count] |= before[count - extra] & lies
        return self._kept(~more[-1])

    def options(self, choice: Crossroads) -> Sequence[Opener]:
        if choice.options is None:
            self.clock.check()
            choice.options = self._options(choice)
        return choice.options

    def _options(self, choice: Crossroads) -> list[Opener]:
        suits, footing = choice.suits, choice.footing
        if footing.defender is not None:
            choice.branches.append(self._their_leads(choice))
            return [(0, None, [])]
        for at, suit in enumerate(suits):
            if suit.position.under_way:
                return [(at, None, ways) for _, ways in self.trees[at].openings(suit)]
        return [
            (at, hand, ways)
            for at, suit in enumerate(suits)
            for hand, ways in self.trees[at].openings(suit)
            if footing.can_lead(hand)
        ]

    def _their_leads(self, choice: Crossroads) -> Forks:
        suits, defender = choice.suits, choice.footing.defender
        assert defender is not None
        footing, found, exits = choice.footing._replace(defender=None), Forks(), -1
        for at in self._rules.open_suits:
            *leads, void = self.trees[at].attacks(suits[at], defender)
            exits &= void.where if self._rules.no_exit else -1
            for where, shift, suit in leads:
                after = (*suits[:at], suit, *suits[at + 1 :])
                found.append((where, shift, self._choice(after, footing)))
        return [*found, (exits, 0, self._choice(suits, footing))]

    def branches(self, choice: Crossroads, index: int) -> Forks:
        """Of one of its `options`. They are asked for in order."""
        if index == len(choice.branches):
            assert choice.options
            choice.branches.append(
                self.following(choice.suits, choice.footing, choice.options[index])
            )
        return choice.branches[index]

    def following(self, suits: Suits, footing: Footing, option: Opener) -> Forks:
        at, leader, ways = option
        before, behind, found = suits[:at], suits[at + 1 :], Forks()
        for where, shift, then in ways:
            if isinstance(then, list):
                after = Crossroads(suits, footing, [(at, leader, each) for each in then])
            elif isinstance(left := footing_after(footing, self._rules, leader, then.winner), str):
                after = self._made if left == "made" else self._stopped
            else:
                after = self._choice((*before, then.suit, *behind), left)
            found.append((where, shift, after))
        return found

    def possible(self, choice: Crossroads, care: JointSet) -> JointSet:
        """Those of these lies on which declarer makes with the cards in view."""
        if left := care & ~(choice.won | choice.lost):
            for index in range(len(self.options(choice))):
                makes = self.possible_after(self.branches(choice, index), left)
                choice.won |= makes
                if not (left := left ^ makes):
                    break
            choice.won, choice.lost = self._kept(choice.won), self._kept(choice.lost | left)
        return care & choice.won

    def possible_after(self, branches: Forks, care: JointSet) -> JointSet:
        for where, shift, after in branches:
            care &= ~(after.lost << shift & where)
        for where, shift, after in branches:
            if (some := (care & where) >> shift) & ~after.won:
                care ^= (some ^ self.possible(after, some)) << shift
        return care

    def by_promise(
        self, choice: Crossroads, care: JointSet, moved: int
    ) -> Iterator[tuple[JointSet, Forks]]:
        """Each option, with what it loses even with the cards in view: the least first."""
        self.clock.check()
        later = []
        for index in range(len(self.options(choice))):
            branches = self.branches(choice, index)
            if lost := care ^ self.possible_after(branches, care):
                later.append((self.layouts.weigh(lost << moved), index, lost, branches))
            else:
                yield lost, branches
        for _, _, lost, branches in sorted(later):
            yield lost, branches

    def can_make(self, choice: Crossroads, wanted: JointSet) -> bool:
        """Whether one line makes on all these lies."""
        if self.possible(choice, wanted) != wanted:
            return False
        if choice.is_met(wanted):
            return True
        if any(not each & ~wanted for each in choice.refuted):
            return False
        self.clock.check()
        for index in range(len(self.options(choice))):
            if self.all_make(self.branches(choice, index), wanted):
                choice.met += (wanted,)
                return True
        choice.refuted += (wanted,)
        return False

    def all_make(self, branches: Forks, wanted: JointSet) -> bool:
        return self.possible_after(branches, wanted) == wanted and all(
            self.can_make(after, (wanted & where) >> shift) for where, shift, after in branches
        )
