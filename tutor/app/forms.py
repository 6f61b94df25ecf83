"""A question as a form sends it, read so that bad input can be marked where it stands."""

from collections.abc import Callable, Collection
from typing import Final

from tutor.app.events import Message, Misfilled
from tutor.app.labels import as_hand_label
from tutor.model.errors import InputError
from tutor.model.hand.question import WholeHand
from tutor.model.question import Question
from tutor.model.several.question import Combination
from tutor.model.text.mentions import named
from tutor.model.text.messages import describe, quoted
from tutor.reading.combinations import COMBINATION_FIELDS, ONE_SUIT_ONLY, read_combination
from tutor.reading.either import SUITS_FIELD
from tutor.reading.hand.defenders import SHOWN_FIELDS
from tutor.reading.hand.question import WHOLE_HAND_FIELDS, read_whole_hand
from tutor.reading.questions import HAND_FIELDS, QUESTION_FIELDS, read_question
from tutor.reading.values import Refusal, is_blank, read_flag

# A form keeps what was set for one suit, so that it is refused by name and not lost.
JOINT_FIELDS: Final = (*COMBINATION_FIELDS, *ONE_SUIT_ONLY)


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


def flag_in(fields: Message, name: str) -> bool:
    try:
        return read_flag(name, fields.get(name) or False)
    except InputError as error:
        raise Misfilled(error, name) from None


def question_in(fields: Message) -> Question:
    """As `read_question`, but its errors are `Misfilled`."""
    try:
        return read_question(fields)
    except InputError as error:
        raise Misfilled(error, *_at_fault(fields, error)) from None


def is_joint(fields: Message) -> bool:
    return SUITS_FIELD in fields


def combination_in(fields: Message) -> Combination:
    """The same for `read_combination`."""
    try:
        return read_combination(fields)
    except InputError as error:
        if isinstance(error, Refusal) and error.field in JOINT_FIELDS:
            raise Misfilled(error, error.field) from None
        facts = [
            name for name in JOINT_FIELDS if name in fields and name not in ("suits", "tricks")
        ]
        needed = _needed(read_combination, fields, facts, error)
        raise Misfilled(error, *needed or ["suits"]) from None


def whole_hand_in(fields: Message) -> WholeHand:
    """The same for `read_whole_hand`. Its errors name fields as the Plan screen labels them."""
    try:
        return read_whole_hand(fields)
    except InputError as error:
        blamed = error.field if isinstance(error, Refusal) else ""
        facts = [name for name in (*SHOWN_FIELDS, "played") if name in fields]
        at_fault = (
            [blamed]
            if blamed in WHOLE_HAND_FIELDS
            else _needed(read_whole_hand, fields, facts, error)
        )
        told = InputError(named(describe(error), as_hand_label))
        raise Misfilled(told, *at_fault or HAND_FIELDS[::-1]) from None


def _at_fault(fields: Message, error: InputError) -> list[str]:
    """The field that was refused; or the facts that conflict, which are those that it needs."""
    if isinstance(error, Refusal) and error.field in QUESTION_FIELDS:
        return [error.field]
    given = [name for name in QUESTION_FIELDS if not is_blank(fields.get(name))]
    facts = [name for name in given if name not in (*HAND_FIELDS, "letters")]
    needed = _needed(read_question, fields, facts, error)
    return needed or [hand for hand in HAND_FIELDS if hand not in given] or [*HAND_FIELDS]


def _needed(
    read: Callable[[Message], object], fields: Message, facts: list[str], error: InputError
) -> list[str]:
    return [name for name in facts if _complaint(read, {**fields, name: None}) != str(error)]


def _complaint(read: Callable[[Message], object], fields: Message) -> str | None:
    try:
        read(fields)
    except InputError as error:
        return str(error)
    return None
