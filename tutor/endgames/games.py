"""Both endgames, by the name of their command."""

from typing import Any, Final

from tutor.endgames.femkort.game import FEMKORT
from tutor.endgames.game import Endgame
from tutor.endgames.schnapsen.game import SCHNAPSEN

GAMES: Final[dict[str, Endgame[Any]]] = {FEMKORT.name: FEMKORT, SCHNAPSEN.name: SCHNAPSEN}
