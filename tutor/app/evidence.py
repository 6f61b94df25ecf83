"""What a position is graded on, beyond the cards and tricks that its table shows."""

from collections.abc import Iterator

from tutor.explain import seat_name, the
from tutor.model.layouts import Layouts
from tutor.model.played import DEFENDERS, gone
from tutor.model.question import Question
from tutor.pages.suit_problems import circumstances


def evidence(question: Question, layouts: Layouts) -> Iterator[str]:
    yield from circumstances(question, layouts)
    thrown = tuple(each for each in question.conditions.played if each.thrown)
    for seat in DEFENDERS:
        if cards := gone(thrown, seat):
            yield f"{seat_name(seat, question.seats)} has discarded {the(cards)}."
