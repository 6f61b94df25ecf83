"""The request behind the card table: a question and the cards played, and what the table shows."""

from typing import Final

from tactics.cards import Cards, letters
from tutor.app.ask_several import tell_suits
from tutor.app.events import Listener, Message, Misfilled
from tutor.app.evidence import evidence
from tutor.app.forms import JOINT_FIELDS, combination_in, is_joint, question_in, refuse_unknown
from tutor.app.links import link_fields
from tutor.app.play.cards import cards_in
from tutor.app.play.four_hands import four_hands
from tutor.app.play.several_suits import several_suits
from tutor.app.play.two_hands import two_hands
from tutor.app.solved import combined, solved, with_a_goal
from tutor.explain import believed, inferences
from tutor.model.errors import InputError
from tutor.model.layouts import Layouts
from tutor.model.played import gone
from tutor.model.question import Question
from tutor.model.text.prose import counted
from tutor.pages.several_problems import asked_in_all, combination_title
from tutor.pages.suit_problems import asked, defenders_for, holding_name
from tutor.reading.holdings import read_cards
from tutor.reading.questions import QUESTION_FIELDS
from tutor.reading.values import is_blank, read_choice, refusal

_TABLE_FIELDS: Final = ("hands", "cards", "deal", "lie")
PLAY_FIELDS: Final = (*QUESTION_FIELDS, *_TABLE_FIELDS)
_HANDS: Final = {"two": False, "four": True}


def play(fields: Message, listener: Listener) -> Message:
    """`hands` is `two` or `four`, and `cards` are those that the user has played from them.

    With two, `deal` is any text, which settles the defenders' cards; or `lie` is West's holding.
    """
    if is_joint(fields):
        return _several_suits(fields, listener)
    refuse_unknown(fields, PLAY_FIELDS)
    question = with_a_goal(question_in(fields))
    north, south = question.holding.hands
    listener.tell("read", north=letters(north), south=letters(south))
    is_four, layouts = _is_four(fields), Layouts(question.holding, question.conditions)
    # With four hands, what is believed is said with the odds.
    inferred = inferences(layouts, question.seats) if believed(layouts) and not is_four else ()
    return {
        "title": holding_name(question),
        "ask": asked(question.goals[0]),
        "facts": " ".join([*evidence(question, layouts), *inferred]),
        "question": link_fields(question),
        **(
            four_hands(question, cards_in(fields), listener)
            if is_four
            else _two_hands(question, fields, listener)
        ),
    }


def _is_four(fields: Message) -> bool:
    try:
        return read_choice("hands", fields.get("hands") or "two", _HANDS, "write two or four")
    except InputError as error:
        raise Misfilled(error, "hands") from None


def _several_suits(fields: Message, listener: Listener) -> Message:
    refuse_unknown(fields, (*JOINT_FIELDS, *_TABLE_FIELDS))
    question = combination_in(fields)
    tell_suits(question, listener)
    if _is_four(fields):
        raise Misfilled(InputError("you can play all four hands in one suit only"), "hands")
    if not is_blank(fields.get("lie")):
        raise Misfilled(InputError("West's real cards can be given in one suit only"), "lie")
    cards = cards_in(fields)
    try:
        found = combined(question, listener)
        coach = found.coach
    except InputError as error:
        raise Misfilled(error, "suits") from None
    if not (answer := found.answer).value:
        verdict = "was found that makes" if answer.upper_bound else "makes"
        cause = f"no line {verdict} {counted(question.tricks, 'trick')}"
        raise Misfilled(InputError(f"{cause}; change the goal or the cards"), "tricks")
    return {
        "title": combination_title(question),
        "ask": asked_in_all(question),
        "facts": " ".join(each for each in answer.conditions() if isinstance(each, str)),
        "question": link_fields(question),
        "position": link_fields(question),
        **several_suits(coach.now, str(fields.get("deal") or ""), cards),
    }


def _two_hands(question: Question, fields: Message, listener: Listener) -> Message:
    cards, found = cards_in(fields), solved(question, listener)
    west = _real_west(fields, found.teacher.solver.layouts)
    if found.answer.is_hopeless:
        target = question.goals[0].tricks
        cause = f"no line makes {counted(target, 'trick') if target else 'a trick'}"
        raise Misfilled(InputError(f"{cause}; change the goal or the cards"), "tricks")
    defenders = defenders_for(found.answer, found.scored, west)
    return {
        **two_hands(found.coach.now, defenders, str(fields.get("deal") or ""), cards),
        "position": link_fields(question),
        "isReal": west is not None,
    }


def _real_west(fields: Message, layouts: Layouts) -> Cards | None:
    if is_blank(typed := fields.get("lie")):
        return None
    played = layouts.conditions.played
    try:
        west = read_cards(typed, name="lie")
        names = {card: run[0] for run in layouts.runs for card in run}
        left = tuple(names.get(card) for card in west if card not in gone(played, "W"))
        if not set(gone(played, "W")) <= set(west) or all(e.west != left for e in layouts.all):
            raise refusal("lie", typed, "West cannot have been dealt that; give his real cards")
    except InputError as error:
        raise Misfilled(error, "lie") from None
    return west
