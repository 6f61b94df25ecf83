"""What to call the suits of a question, and their cards."""

from tutor.explain.vocabulary import Vocabulary
from tutor.model.several.layouts import JointLayouts
from tutor.model.several.question import SUIT_NOUNS


class SuitNames:
    def __init__(self, layouts: JointLayouts) -> None:
        self.layouts, self.seats = layouts, layouts.question.seats
        self.of = [
            Vocabulary(suit.runs, self.seats, _rounds_played(layouts, at), suit.placed)
            for at, suit in enumerate(layouts.suits)
        ]

    def noun(self, at: int) -> str:
        return SUIT_NOUNS[self.layouts.question.suits[at].name]

    def plural(self, at: int) -> str:
        return f"{self.noun(at)}s"


def _rounds_played(layouts: JointLayouts, at: int) -> int:
    return sum(each.winner is not None for each in layouts.suits[at].conditions.played)
