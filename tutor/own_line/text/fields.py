"""The text of `--line`, read as steps and the conditions that hang from them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Final

from tutor.model.errors import InputError
from tutor.model.text.mentions import Mentioning
from tutor.model.text.messages import describe
from tutor.own_line.text.rows import one_row
from tutor.own_line.text.written import Order, Written
from tutor.reading.holdings import read_letters
from tutor.reading.values import is_blank, tidy

MOST_CHARACTERS: Final = 2000
MOST_LINES: Final = 12
# In a table, each of several lines has a column of its own.
LINE_FIELDS: Final = ("line", *(f"line_{place}" for place in range(1, MOST_LINES + 1)))

# What a summary says about its line, before it and after it. A remark gives no instruction.
_REMARKS: Final = re.compile(
    r"^\w+ tricks? (?:is|are) certain\. "
    r"|(?<=\.) this (?:always )?(?:makes|takes|wins|needs|works|succeeds|gives|guards|picks) "
    r"(?!.*\b(?:then|cash|finesse|hook|lead|play|duck|run|low to|small to)\b)(?:[^.]|\.\d)*\.?$"
)
_NO_LINE: Final = re.compile(
    r"no line (?:makes \w+ tricks?|was found)\.|no further trick can be won\. ?"
)
_MIX: Final = re.compile(r"(?:no single line is best, so )?mix \w+ lines\.", re.IGNORECASE)
_SHARE: Final = re.compile(r"\bline \w+ \([\d.]+%\):", re.IGNORECASE)


def read_own_lines(fields: Mapping[str, object]) -> tuple[Written, ...]:
    """The lines among a question's fields: none, one or several."""
    texts = [text for name in LINE_FIELDS for text in _texts(fields.get(name))]
    if len(texts) > MOST_LINES:
        raise InputError(f"{len(texts):,} lines were given; grade at most {MOST_LINES} at a time")
    letters, lines = read_letters(fields.get("letters")), []
    for place, text in enumerate(texts, 1):
        with naming_line(place, len(texts)):
            lines.append(read_line(text, letters))
    return tuple(lines)


def _texts(given: object) -> list[str]:
    """The summary of a mix stands for each of its lines."""
    several = given if isinstance(given, Sequence) and not isinstance(given, str) else [given]
    texts = []
    for text in (str(each) for each in several if not is_blank(each)):
        shares = _SHARE.split(tidy(text))[1:] if _MIX.match(tidy(text)) else []
        texts += shares or [text]
    return texts


@contextmanager
def naming_line(place: int, count: int) -> Iterator[None]:
    """Let a refusal say which of several lines it is about."""
    try:
        yield
    except InputError as error:
        raise InputError(Mentioning(f"line {place}: " * (count > 1), describe(error))) from None


def read_line(text: object, letters: str = "en") -> Written:
    if len(tidy(text)) > MOST_CHARACTERS:
        raise InputError(f"the line is over {MOST_CHARACTERS:,} characters; leave the rest unsaid")
    words = _REMARKS.sub("", one_row(str(text)).lower().replace("’", "'"))
    if _NO_LINE.fullmatch(words):
        return Written(Order("open"))
    # Only now, so that a question with no line never loads the parser.
    from tutor.own_line.text.nesting import nested
    from tutor.own_line.text.phrases import phrases_of

    return nested(phrases_of(_unnumbered(words), letters))


def _unnumbered(text: str) -> str:
    """`1. ace 2. finesse` with its numbers made into joints, lest they be taken for cards."""
    done, count = "", 1
    while True:
        place = "^" if count == 1 else r"(?<!\bthe)(?<!\bto)[ ,;.]+"
        found = re.search(rf"{place}(?:step |#|\()?{count}(?:[.):]| -)+ ?(?=\D)", text)
        if not found:
            return done + text
        done += text[: found.start()] + "; next " * (count > 1)
        text, count = text[found.end() :], count + 1
