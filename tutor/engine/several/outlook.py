"""What can still be made from some spots, whichever of them the defenders bring about."""

from collections.abc import Sequence

from tutor.engine.several.game import JointGame
from tutor.engine.several.losses import LightLosses
from tutor.model.several.layouts import JointSet
from tutor.model.several.spots import Spot


class Outlook:
    """With the cards of one game. A lie that reaches none of the spots counts as made."""

    def __init__(self, game: JointGame) -> None:
        self._game, self.layouts, self.spend = game, game.layouts, game.spend

    def possible(self, spots: Sequence[Spot], among: JointSet = -1) -> JointSet:
        """The lies on which the target can be made with the cards in view."""
        return self._game.possible_after(self._game.among(spots), self.layouts.all & among)

    def can_make(self, spots: Sequence[Spot], wanted: JointSet) -> bool:
        """Whether one line makes on all these lies."""
        return self._game.all_make(self._game.among(spots), wanted)

    def quick(
        self,
        spots: Sequence[Spot],
        among: JointSet = -1,
        width: int = 1,
        options: int | None = None,
    ) -> JointSet:
        """The heaviest set found that one line makes, trying so many `options` at each choice."""
        forks = self._game.among(spots)
        care = self._game.possible_after(forks, self.layouts.all & among)
        return care ^ LightLosses(self._game, width, options).after(forks, care, 0, 0, [])[0]

    def may_gain(self, at: int) -> bool:
        """Whether a suit, played by declarer, can ever give more than its top tricks."""
        start, tree = self.layouts.start, self._game.trees[at]
        if (position := start.suits[at]).under_way or any(position.ruffs):
            return True
        node = tree.node(position)
        return bool(self.layouts.all & tree.reach(node, node.winners + 1, start.footing.lose))
