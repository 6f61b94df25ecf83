"""The Practise screen's requests. The page keeps the progress, and sends what each one needs."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from tutor.app.events import Listener, Message, Misfilled
from tutor.app.forms import (
    JOINT_FIELDS,
    combination_in,
    count_in,
    is_joint,
    question_in,
    refuse_unknown,
)
from tutor.app.links import link_fields
from tutor.app.schedule import due_at
from tutor.app.solved import combined, solved, with_a_goal
from tutor.app.supply import listed_as, reason_for, reasons_on_offer, supplied, themes_on_offer
from tutor.library.combining import joint_answer
from tutor.library.problem import LEVELS
from tutor.library.selection import Selection, refuse_strangers
from tutor.library.stored.migration import RENAMED, idea_named
from tutor.model.errors import InputError
from tutor.pages.figures.trick_rows import trick_rows
from tutor.pages.several_problems import asked_in_all, combination_title
from tutor.pages.suit_problems import asked, holding_name
from tutor.pages.templates import render
from tutor.reading.questions import QUESTION_FIELDS
from tutor.reading.values import read_choice


class Booking(NamedTuple):
    """A question on the practice list, just as the page stored it."""

    due: float
    question: Message


def next_problem(fields: Message, listener: Listener) -> Message:
    """The longest overdue of the `list` at the time `now`, or else one that was not `seen`.

    A `theme`, a `reason` or a `level` asks for a new one of that kind. `seed` settles which.
    """
    wanted = _selection(fields)
    due = [each for each in _bookings(fields) if each.due <= count_in(fields, "now")]
    if due and wanted == Selection():
        return {"question": due[0].question, "source": "list"}
    listener.tell("progress", doing="Choosing a problem")
    seen = [{name: str(value) for name, value in each.items()} for each in _objects(fields, "seen")]
    found = supplied(wanted, seen, Random(str(fields.get("seed"))), listener)
    source = "dealt" if found.is_dealt else "library"
    return {"question": link_fields(found.question), "source": source}


def kind(fields: Message, listener: Listener) -> Message:
    """A question's kind of reason, its level if the library has it, and its `earlier` tricks."""
    if is_joint(fields):
        return _joint_kind(fields, listener)
    refuse_unknown(fields, QUESTION_FIELDS)
    question = with_a_goal(question_in(fields))
    over = [row for row in trick_rows(question.conditions.played) if row.result]
    listing = listed_as(question)
    return {
        "reason": listing.reason if listing else reason_for(solved(question, listener)),
        "level": listing.level if listing else None,
        "earlier": render("app/screens/practise-earlier.html.j2", tricks=over),
    }


def _joint_kind(fields: Message, listener: Listener) -> Message:
    """The table itself lists the earlier tricks, each with its suit."""
    refuse_unknown(fields, JOINT_FIELDS)
    question = combination_in(fields)
    if listing := listed_as(question):
        return {"reason": listing.reason, "level": listing.level, "earlier": ""}
    reason = joint_answer(combined(question, listener).answer).reason
    return {"reason": reason, "level": None, "earlier": ""}


def diary(fields: Message, listener: Listener) -> Message:
    """The `list` with its dates, and what the page needs to know of the kinds of reason."""
    return {
        "list": [each._asdict() | _named(each.question) for each in _bookings(fields)],
        "offered": reasons_on_offer(),
        "renamed": RENAMED,
    }


def _selection(fields: Message) -> Selection:
    named: dict[str, tuple[str, ...]] = {}
    fields = {**fields, "reason": idea_named(str(fields.get("reason") or ""))}
    for noun, known in (("theme", themes_on_offer), ("reason", reasons_on_offer)):
        named[noun] = (str(fields[noun]),) if fields.get(noun) else ()
        try:
            if named[noun]:
                refuse_strangers(noun, named[noun], known())
        except InputError as error:
            raise Misfilled(error, noun) from None
    choices, level = {str(each): each for each in LEVELS}, fields.get("level")
    levels = (read_choice("level", level, choices, "choose 1 to 5"),) if level else ()
    return Selection(named["theme"], named["reason"], levels)


def _objects(fields: Message, name: str) -> Iterator[Message]:
    given = fields.get(name, [])
    if not isinstance(given, list) or not all(isinstance(each, dict) for each in given):
        raise InputError(f"{name} is not a list of objects; reload the page")
    return iter(given)


def _bookings(fields: Message) -> list[Booking]:
    bookings = []
    for each in _objects(fields, "list"):
        match each:
            case {"question": dict(question), "history": list(history)}:
                bookings.append(Booking(due_at([(at, result) for at, result in history]), question))
            case _:
                raise InputError("the practice list is damaged; reload the page")
    return sorted(bookings, key=lambda each: each.due)


def _named(fields: Message) -> dict[str, str]:
    try:
        if is_joint(fields):
            suits = combination_in(fields)
            return {"title": combination_title(suits), "ask": asked_in_all(suits)}
        question = with_a_goal(question_in(fields))
    except InputError:
        return {"title": "A problem that this version cannot read", "ask": ""}
    return {"title": holding_name(question), "ask": asked(question.goals[0])}
