"""The Plan screen's two requests: a whole hand's plan, and its play."""

from functools import cached_property, lru_cache
from typing import Final

from tutor.api.plan_report import plan_conditions
from tutor.app.events import Listener, Message, Misfilled
from tutor.app.forms import flag_in, refuse_unknown, whole_hand_in
from tutor.app.labels import as_hand_label
from tutor.app.play.cards import cards_in
from tutor.app.play.whole_hand import whole_hand
from tutor.engine import Settings
from tutor.explain import PlanAnswer
from tutor.model.errors import InputError
from tutor.model.hand.question import WholeHand
from tutor.model.text.prose import Section
from tutor.pages.hand_problems import hand_assumptions, hand_rows, hand_seats, hand_title
from tutor.pages.templates import render
from tutor.reading.hand.question import WHOLE_HAND_FIELDS, whole_hand_fields

_KEPT: Final = 2  # plans, so that the next card is answered at once


class _Planning:
    """It outlives a request, and so its `listener` changes."""

    def __init__(self, hand: WholeHand, full: bool) -> None:
        self._hand, self._full, self.listener = hand, full, Listener(lambda event: None)

    @cached_property
    def answer(self) -> PlanAnswer:
        def say(doing: str) -> None:
            self.listener.tell("progress", doing=doing)

        answer = PlanAnswer(self._hand, Settings(say=say), self._full)
        for line in answer.so_far():
            self.listener.tell("so-far", words=line)
        return answer


_planning = lru_cache(maxsize=_KEPT)(_Planning)


def _answer(fields: Message, listener: Listener) -> PlanAnswer:
    """The hand as it was read, and its count, are told before the search."""
    hand, full = whole_hand_in(fields), flag_in(fields, "full")
    html = render(
        "app/screens/plan-hand.html.j2",
        seats=hand_seats(hand),
        rows=hand_rows(hand),
        known=Section("known", "", (*plan_conditions(hand),)),
    )
    read = {"question": whole_hand_fields(hand), "title": hand_title(hand)}
    listener.tell("read", html=html, count=PlanAnswer(hand).count, **read)
    planning = _planning(hand, full)
    planning.listener = listener
    return planning.answer


def plan(fields: Message, listener: Listener) -> Message:
    refuse_unknown(fields, (*WHOLE_HAND_FIELDS, "full"))
    answer = _answer(fields, listener)
    told = answer.explanation().named(as_hand_label)
    html = render("app/screens/plan-answer.html.j2", told=told, assumed=hand_assumptions(answer))
    return {"html": html, "spoken": f"{told.headline}."}


def play_hand(fields: Message, listener: Listener) -> Message:
    """`cards` are those that the user has played, and `deal`, any text, settles the rest."""
    refuse_unknown(fields, (*WHOLE_HAND_FIELDS, "full", "cards", "deal", "hint"))
    cards, answer = cards_in(fields), _answer(fields, listener)
    if not answer.planned:
        raise Misfilled(InputError(f"{answer.refusal} So it cannot be played here."), "view")
    listener.tell("progress", doing="The defenders are thinking")
    return whole_hand(answer, str(fields.get("deal") or ""), cards, flag_in(fields, "hint"))
