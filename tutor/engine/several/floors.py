"""A weight of lies that every line must give up.

Each lie is held to one of the defences open to it. The branches then share none, so that each
takes its best choice by itself. That can only help declarer, and it seldom does.
"""

from typing import NamedTuple

from tutor.engine.several.game import Crossroads, Forks, JointGame
from tutor.model.several.layouts import JointSet


class Portion(NamedTuple):
    """The lies that are held to one branch, and the least that is lost of them."""

    lies: JointSet
    floor: int


class Floors:
    def __init__(self, game: JointGame) -> None:
        self._game, self._weigh = game, game.layouts.weigh

    def at(self, choice: Crossroads, care: JointSet, moved: int) -> int:
        """Of lies that can be made with the cards in view. They are `moved` from their places."""
        if choice.is_met(care):
            return 0
        if (found := self._game.floors.get(key := (choice, care, moved))) is None:
            found = self._game.floors[key] = self._search(choice, care, moved)
        return found

    def _search(self, choice: Crossroads, care: JointSet, moved: int) -> int:
        best = self._weigh(care << moved)
        for lost, branches in self._game.by_promise(choice, care, moved):
            if (weight := self._weigh(lost << moved)) >= best:
                break
            portions = self.portions(branches, care ^ lost, moved, best - weight)
            if not (best := min(best, weight + _sum(portions))):
                break
        return best

    def portions(self, branches: Forks, care: JointSet, moved: int, enough: int) -> list[Portion]:
        """One for each branch. The defenders play obvious cards, or else those that hurt most."""
        places = range(len(branches))
        obvious = self._in_turn(branches, [*places], care, moved, enough)
        if _sum(obvious) >= enough:
            return obvious
        hurts = [self.at(after, (care & where) >> by, moved + by) for where, by, after in branches]
        if sum(hurts) == _sum(obvious):
            return obvious
        order = sorted(places, key=hurts.__getitem__, reverse=True)
        return max(obvious, self._in_turn(branches, order, care, moved, enough), key=_sum)

    def _in_turn(
        self, branches: Forks, order: list[int], care: JointSet, moved: int, enough: int
    ) -> list[Portion]:
        portions = [Portion(0, 0)] * len(branches)
        for index in order:
            where, shift, after = branches[index]
            if enough > 0 and (some := care & where):
                care ^= some
                portions[index] = Portion(some, self.at(after, some >> shift, moved + shift))
                enough -= portions[index].floor
        return portions


def _sum(portions: list[Portion]) -> int:
    return sum([each.floor for each in portions])
