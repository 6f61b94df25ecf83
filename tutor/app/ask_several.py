"""Ask's request when it is a question of `combine`."""

from time import monotonic

from tactics.cards import letters
from tutor.app.events import PATIENCE, Listener, Message, Misfilled
from tutor.app.forms import JOINT_FIELDS, combination_in, flag_in, refuse_unknown
from tutor.app.handover import ORIGIN_FIELDS, origin_in
from tutor.app.labels import as_label
from tutor.app.links import address_of, link_fields
from tutor.explain import JointAnswer
from tutor.model.errors import InputError
from tutor.model.several.question import Combination
from tutor.model.text.figures import percent
from tutor.model.text.mentions import named
from tutor.model.text.prose import Section
from tutor.pages.several_problems import combination_title, joint_assumptions
from tutor.pages.templates import render


def tell_suits(question: Combination, listener: Listener) -> None:
    """How the cards were read, for the form to show."""
    hands = {
        suit.name: {"north": letters(suit.holding.north), "south": letters(suit.holding.south)}
        for suit in question.suits
    }
    listener.tell("read", hands=hands, question=link_fields(question))


def ask_several(fields: Message, listener: Listener) -> Message:
    refuse_unknown(fields, (*JOINT_FIELDS, "full", *ORIGIN_FIELDS))
    question, origin, full = combination_in(fields), origin_in(fields), flag_in(fields, "full")
    tell_suits(question, listener)
    started = monotonic()
    try:
        answer = JointAnswer(question, listener.settings(), full)
    except InputError as error:
        raise Misfilled(error, "suits") from None
    if sketch := answer.so_far(lambda: monotonic() - started > PATIENCE):
        listener.tell("so-far", html=render("app/screens/ask-so-far.html.j2", lines=[sketch]))
    told = answer.explanation().named(as_label)
    goal = _goal(question) + " (not proved best)" * (not answer.proven)
    known = (
        named(each, as_label) if isinstance(each, str) else each for each in answer.conditions()
    )
    html = render(
        "app/screens/ask-several.html.j2",
        goal=goal,
        figure=percent(answer.value),
        told=told,
        known=Section("known", "", (*known,)),
        assumptions=joint_assumptions(question),
        origin=origin,
        to_play=address_of("play", link_fields(question)) * bool(answer.value),
    )
    spoken = f"{goal}: {percent(answer.value)}."
    return {"html": html, "grades": {}, "title": combination_title(question), "spoken": spoken}


def _goal(question: Combination) -> str:
    goal = f"{question.tricks} trick{'s' * (question.tricks != 1)}"
    return goal + " in all" * (len(question.suits) > 1)
