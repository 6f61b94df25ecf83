"""A question as a form sends it, read so that bad input can be marked where it stands."""

from collections.abc import Collection

from tutor.app.events import Message, Misfilled
from tutor.model.errors import InputError
from tutor.model.question import Question
from tutor.model.text.messages import quoted
from tutor.reading.questions import HAND_FIELDS, QUESTION_FIELDS, read_question
from tutor.reading.values import Refusal, is_blank


def refuse_unknown(fields: Message, known: Collection[str]) -> None:
    """To pass over a condition in a link would be to answer some other question."""
    for name in fields:
        if name not in known:
            cause = f"this version of the tutor does not know {quoted(name)}"
            raise Misfilled(InputError(f"{cause}; update it, or leave that out"), name)


def count_in(fields: Message, name: str) -> int:
    """A number that the page itself keeps, such as a place in a list. By default, 0."""
    count = fields.get(name, 0)
    if not isinstance(count, int) or count < 0:
        raise InputError(f"{name} {quoted(count)} is not a whole number; reload the page")
    return count


def question_in(fields: Message) -> Question:
    """As `read_question`, but its errors are `Misfilled`."""
    try:
        return read_question(fields)
    except InputError as error:
        raise Misfilled(error, *_at_fault(fields, error)) from None


def _at_fault(fields: Message, error: InputError) -> list[str]:
    """The field that was refused; or the facts that conflict, which are those that it needs."""
    if isinstance(error, Refusal) and error.field in QUESTION_FIELDS:
        return [error.field]
    given = [name for name in QUESTION_FIELDS if not is_blank(fields.get(name))]
    facts = [name for name in given if name not in (*HAND_FIELDS, "letters")]
    needed = [name for name in facts if _complaint({**fields, name: None}) != str(error)]
    return needed or [hand for hand in HAND_FIELDS if hand not in given] or [*HAND_FIELDS]


def _complaint(fields: Message) -> str | None:
    try:
        read_question(fields)
    except InputError as error:
        return str(error)
    return None
