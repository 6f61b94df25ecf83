"""The sets of lies that a line may give up: a few light ones quickly, or all that could be best."""

from collections.abc import Callable, Iterable
from itertools import islice
from typing import Final

from tutor.engine.several.floors import Floors
from tutor.engine.several.game import Crossroads, Forks, JointGame
from tutor.model.several.layouts import JointSet

_NOTHING: Final[list[JointSet]] = [0]
_SETS_A_STEP: Final = 400  # comparisons


def _least(
    losses: Iterable[JointSet], order: Callable[[int], int], most: int = 0
) -> list[JointSet]:
    """Those that take in no other, and no more than the `most` that come first in this order."""
    kept: list[JointSet] = []
    for each in sorted(dict.fromkeys(losses), key=order):
        spare = ~each
        for other in kept:
            if not other & spare:
                break
        else:
            kept.append(each)
            if len(kept) == most:
                break
    return kept


def _untried(losses: list[JointSet], known: list[JointSet]) -> list[JointSet]:
    return [each for each in losses if all(other & ~each for other in known)]


def _common(losses: list[JointSet]) -> JointSet:
    found = -1
    for each in losses:
        found &= each
    return found


class LightLosses:
    """It keeps only the `width` lightest at each choice. Each is a real line's, but unproved."""

    def __init__(self, game: JointGame, width: int, options: int | None) -> None:
        self._game, self._width, self._options = game, width, options
        self._weigh = game.layouts.weigh

    def _at(self, choice: Crossroads, care: JointSet, moved: int) -> list[JointSet]:
        if choice.is_met(care):
            return _NOTHING
        key = choice, care, (self._width, self._options)
        if (known := self._game.losses.get(key)) is not None:
            return known[1]
        found: list[JointSet] = []
        for lost, branches in islice(self._game.by_promise(choice, care, moved), self._options):
            is_full = len(found) == self._width
            if is_full and self._weigh(lost << moved) >= self._weigh(found[-1] << moved):
                break
            found = self._lightest(found + self.after(branches, care, lost, moved, found), moved)
            if found == _NOTHING:
                break
        self._game.losses[key] = 0, found
        choice.met += tuple([care ^ each for each in found])
        return found

    def after(
        self, branches: Forks, care: JointSet, lost: JointSet, moved: int, known: list[JointSet]
    ) -> list[JointSet]:
        """The lightest first. It leaves out any that takes in one that is `known`."""
        found = [lost]
        for where, shift, after in branches:
            if not (found := _untried(found, known)):
                break
            more = self._at(after, (care & ~_common(found) & where) >> shift, moved + shift)
            if more != _NOTHING:
                found = self._lightest([a | b << shift for b in more for a in found], moved)
        return found

    def _lightest(self, losses: list[JointSet], moved: int) -> list[JointSet]:
        if len(losses) < 2:
            return losses
        return _least(losses, lambda each: self._weigh(each << moved), self._width)


class EveryLoss:
    """Every loss that no other improves on, of those that weigh less than a limit.

    The limit is on the lies `held` to a branch. It is shared out by their floors.
    """

    def __init__(self, game: JointGame) -> None:
        self._game, self._floors, self._weigh = game, Floors(game), game.layouts.weigh

    def _at(
        self, choice: Crossroads, care: JointSet, held: JointSet, moved: int, limit: int
    ) -> list[JointSet]:
        if choice.is_met(care):
            return _NOTHING
        if limit > self._weigh(held << moved):  # no loss can reach it
            held, moved, limit = 0, 0, 1
        known = self._game.losses.get((choice, care, held, moved))
        if known and known[0] >= limit:
            return known[1]
        found: list[JointSet] = []
        for lost, branches in self._game.by_promise(choice, care, moved):
            more = self.after(branches, care, lost, held, moved, limit, found)
            if (found := _least(found + more, int.bit_count)) == _NOTHING:
                break
        self._game.losses[choice, care, held, moved] = limit, found
        return found

    def after(
        self,
        branches: Forks,
        care: JointSet,
        lost: JointSet,
        held: JointSet,
        moved: int,
        limit: int,
        known: list[JointSet],
    ) -> list[JointSet]:
        found, weigh = _untried([lost], known), self._weigh
        if not found or (room := limit - weigh((lost & held) << moved)) <= 0:
            return []
        portions = self._floors.portions(branches, held & ~lost, moved, room)
        to_come = sum(each.floor for each in portions)
        if (slack := room - to_come) <= 0:
            return []
        counted = held & lost
        for (where, shift, after), (own, floor) in zip(branches, portions, strict=True):
            some = (care & where & ~(_common(found) & ~own)) >> shift
            more = self._at(after, some, own >> shift, moved + shift, floor + slack)
            counted, to_come = counted | own, to_come - floor
            if more == _NOTHING:
                continue
            self._game.clock.check((len(more) * len(found)) ** 2 // _SETS_A_STEP**2)
            both = {a | b << shift for b in more for a in found}
            light = [e for e in both if not held or weigh((e & counted) << moved) + to_come < limit]
            self._game.clock.check(len(light) ** 2 // _SETS_A_STEP)
            if not (found := _untried(_least(light, int.bit_count), known)):
                break
        return found
