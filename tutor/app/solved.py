"""What both ways of playing a suit out share: the cards in a link, and the standard to play to."""

from dataclasses import replace
from functools import cached_property, lru_cache
from typing import Final, NamedTuple

from tactics.cards import NO_CARD, RUFF, SUIT, Card, letter
from tutor.app.events import Listener, Message, Misfilled
from tutor.engine import Settings, Solver
from tutor.explain.answer import Answer, Teacher
from tutor.explain.scoring.answer import Scored
from tutor.model.errors import InputError
from tutor.model.messages import quoted
from tutor.model.played import CLOCKWISE, Compass
from tutor.model.question import Goal, Question
from tutor.pages.real_cards import card_text
from tutor.pages.standards import Standard, for_tricks, head_to_head

SEATS: Final = "NSWE"  # as a drill numbers them
_CARDS: Final = {letter(card): card for card in (*SUIT, NO_CARD, RUFF)}
_KEPT: Final = 8  # solved questions, so that the next card and an undo are answered at once


class SeatCard(NamedTuple):
    """One card that the user has played: `S2`, `NT`, `E-` for a discard, `WR` for a ruff."""

    seat: Compass
    card: Card

    def __str__(self) -> str:
        return self.seat + letter(self.card)

    @property
    def shown(self) -> Message:
        return {"seat": SEATS.index(self.seat), "card": card_text(self.card)}

    def refused(self) -> Misfilled:
        cause = f"the card {quoted(str(self))} in this link cannot be played at that point"
        return Misfilled(InputError(f"{cause}; start the play again"), "cards")


def cards_in(fields: Message) -> list[SeatCard]:
    cards = []
    for word in str(fields.get("cards") or "").upper().replace(",", " ").split():
        if word[0] not in CLOCKWISE or word[1:] not in _CARDS:
            cause = f"{quoted(word)} in this link is not a seat and a card, such as S2"
            raise Misfilled(InputError(f"{cause}; start the play again"), "cards")
        cards.append(SeatCard(word[0], _CARDS[word[1:]]))
    return cards


def with_a_goal(question: Question) -> Question:
    """A card is right or wrong only for one goal."""
    return replace(question, goal=question.goal or Goal("average"))


class Solved:
    """A question with one goal. It outlives a request, and so its `listener` changes."""

    def __init__(self, question: Question) -> None:
        self.question = question
        self.listener = Listener(lambda event: None)
        settings = Settings(say=lambda doing: self.listener.tell("progress", doing=doing))
        solver = Solver(question.holding, question.conditions, settings)
        self.teacher = Teacher(solver, question.seats)

    @cached_property
    def scored(self) -> Scored | None:
        (goal,) = self.question.goals
        if goal.kind not in ("matchpoints", "imps"):
            return None
        scored = Scored(self.teacher, self.teacher.solver.best_mix(goal.contract))
        return scored.better or scored

    @cached_property
    def answer(self) -> Answer:
        if self.scored:
            return self.scored.mix[0].answer
        answer = self.teacher.answer(self.question.goals[0].tricks)
        return answer.better or answer

    @cached_property
    def standard(self) -> Standard:
        standard = head_to_head(self.scored) if self.scored else for_tricks(self.answer)
        if standard is None:
            raise InputError("no line was proved best, so no card can be judged; try another goal")
        return standard


_remembered = lru_cache(maxsize=_KEPT)(Solved)


def solved(question: Question, listener: Listener) -> Solved:
    found = _remembered(question)
    found.listener = listener
    return found
