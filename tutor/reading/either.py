"""Fields that may ask about one suit or about several, as in a teacher's table."""

import re
from collections.abc import Mapping
from typing import Final

from tutor.model.errors import InputError
from tutor.model.question import Question
from tutor.model.several.question import Combination
from tutor.reading.combinations import COMBINATION_FIELDS, combination_fields, read_combination
from tutor.reading.questions import HAND_FIELDS, QUESTION_FIELDS, read_question
from tutor.reading.values import is_blank, read_flag

SUITS_FIELD: Final = "suits"  # it takes the place of north and south
EITHER_FIELDS: Final = (*dict.fromkeys((*QUESTION_FIELDS, *COMBINATION_FIELDS)),)


def read_either(fields: Mapping[str, object]) -> Question | Combination:
    """A field that belongs only to the other kind of question is refused."""
    given = {name for name, value in fields.items() if not is_blank(value)}
    if SUITS_FIELD in given:
        if given.intersection(HAND_FIELDS):
            raise InputError("suits takes the place of north and south; give one or the other")
        return read_combination(fields)
    if "attack" in given or read_flag("no exit", "no_exit" in given and fields["no_exit"]):
        cause = "the defenders lead only in a question with suits"
        raise InputError(f"{cause}; in place of north and south give suits, as in S:432/AQT")
    return read_question(fields)


def combination_name(question: Combination) -> str:
    """The whole question as one word, such as `S-AK2-43-H-AQ-32-tricks-4-lose-0`."""
    parts = []
    for name, text in combination_fields(question).items():
        dash = {SUITS_FIELD: "void", "entries": "any", "played": "o"}.get(name, "-")
        value = text.replace("-", dash).replace("~", "threw")
        parts += [value] if name == SUITS_FIELD else [name] if text == "yes" else [name, value]
    return re.sub(r"[\W_]+", "-", "-".join(parts))
