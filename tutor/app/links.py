"""Links to the app's screens. reports/app/address.js reads them."""

from collections.abc import Mapping
from urllib.parse import urlencode

from tutor.model.question import Question
from tutor.model.several.question import Combination
from tutor.reading.combinations import combination_fields
from tutor.reading.questions import question_fields


def link_fields(question: Question | Combination) -> dict[str, str]:
    """The question as a form or a link holds it, all in text."""
    if isinstance(question, Combination):
        return combination_fields(question)
    fields = question_fields(question)
    return {name: "yes" if value is True else str(value) for name, value in fields.items()}


def address_of(screen: str, fields: Mapping[str, str]) -> str:
    query = urlencode(fields, safe=",:")
    # Mail and chat programs leave a closing dash out of a link.
    return f"#/v1/{screen}?{query[:-1]}%2d" if query.endswith("-") else f"#/v1/{screen}?{query}"
