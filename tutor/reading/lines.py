"""A player's line as written: steps, and the conditions that hang from them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Final

from tutor.model.errors import InputError
from tutor.model.messages import quoted
from tutor.reading.holdings import read_letters
from tutor.reading.phrases import Event, Order, Phrases
from tutor.reading.values import is_blank, tidy

MOST_CHARACTERS: Final = 2000
_STEPS: Final = (
    '"cash the ace", "low to the nine", "finesse the ten", "run the jack", "lead the king" '
    'or "duck"'
)
_CONDITIONS: Final = (
    '"if it loses", "if it wins", "if East plays an honour", "if the queen appears", '
    '"if West covers" or "if East shows out"'
)
_IF: Final = r"(?:failing that, |but |and )?(?:if|when) "
_OTHERWISE: Final = r"(?:otherwise|else|if not),? "
_JOINT: Final = r"[ ,;:]*(?:(?:and|then|next|first|now|later),? )*"

Condition = list[list[Event]]  # any of these, each of them all of its events


@dataclass
class Proviso:
    text: str
    condition: Condition
    reply: Order | None = None
    sequel: "Written | None" = None
    in_order: bool = False  # "failing that": it must stay after the cases before it


@dataclass
class Written:
    order: Order
    branches: list[Proviso] = field(default_factory=list)
    then: "Written | None" = None

    @property
    def last(self) -> "Written":
        return self.then.last if self.then else self


def read_own_line(fields: Mapping[str, object]) -> Written | None:
    """The `line` among a question's fields, if there is one."""
    text = fields.get("line")
    return None if is_blank(text) else read_line(text, read_letters(fields.get("letters")))


def read_line(text: object, letters: str = "en") -> Written:
    """A condition speaks of the last step of the main line. It speaks of the step just before
    it instead if it follows "then", stands in brackets, or follows a semicolon in a sentence
    that began with "if".
    """
    words = tidy(text).lower().replace("’", "'")
    if len(words) > MOST_CHARACTERS:
        raise InputError(f"--line is over {MOST_CHARACTERS:,} characters; leave the rest unsaid")
    return _Parser(Phrases(words, letters)).line()


class _Parser:
    def __init__(self, phrases: Phrases) -> None:
        self._phrases = phrases
        self._first: Written | None = None
        self._latest: Order | None = None

    def line(self) -> Written:
        phrases = self._phrases
        phrases.take(_JOINT)
        self._first = first = self._chain()
        latest: Proviso | None = None
        while True:
            new_sentence = bool(phrases.take(r"[ ,;]*\.[ .]*"))
            phrases.take(_JOINT)
            if not phrases.rest:
                return first
            if phrases.take(_OTHERWISE):
                first.last.then, latest = self._chain(), None
            elif phrases.take(_IF):
                latest = self._branch(first.last, nests=new_sentence)
            elif latest is None:
                first.last.then = self._chain()
            elif latest.sequel:
                latest.sequel.last.then = self._chain()
            else:
                latest.sequel = self._chain()

    def _chain(self) -> Written:
        """Steps joined by commas or "then", each with anything in brackets after it."""
        phrases = self._phrases
        if (orders := phrases.steps()) is None:
            raise self._unreadable("step", _STEPS)
        if orders[0].kind == "same" and self._latest:
            orders = [self._latest]
        elif orders[0].kind == "same":
            raise InputError(f"{quoted(orders[0].text)} has no step before it to repeat")
        first, self._latest = Written(orders[0]), orders[-1]
        for order in orders[1:]:
            first.last.then = Written(order)
        while phrases.take(r" ?\((?:but |then,? )?"):
            self._bracket(first.last)
        start = phrases.at
        phrases.take(_JOINT)
        if phrases.at > start and not re.match(rf"{_IF}|{_OTHERWISE}|[.)]|$", phrases.rest):
            first.last.then = self._chain()
        else:
            phrases.at = start
        return first

    def _bracket(self, step: Written) -> None:
        phrases = self._phrases
        while not phrases.take(r"\)"):
            if phrases.take(_OTHERWISE):
                step.last.then = self._chain()
            elif phrases.take(_IF):
                self._branch(step.last, nests=False)
            elif (reply := phrases.reply()) and phrases.take(" " + _IF):
                step.branches.append(Proviso(reply.text, self._condition(), reply))
            else:
                raise self._unreadable("condition", _CONDITIONS)
            phrases.take(_JOINT)

    def _branch(self, step: Written, nests: bool) -> Proviso:
        phrases, start = self._phrases, self._phrases.at
        condition = self._condition()
        branch = Proviso("if " + phrases.text[start : phrases.at], condition)
        branch.in_order = phrases.text.endswith("failing that, if ", 0, start)
        if phrases.take(" on the first round") and self._first:
            step = self._first
        step.branches.append(branch)
        phrases.take(_JOINT)
        if all(event.kind in ("plays", "covers", "void") for each in condition for event in each):
            branch.reply = phrases.reply()
        before = phrases.at
        phrases.take(_JOINT)
        if branch.reply and re.match(rf"{_IF}|{_OTHERWISE}|[.)]|$", phrases.rest):
            phrases.at = before
            return branch
        branch.sequel = self._chain()
        while phrases.take(rf"[;,]? (?:and )?then,? {_IF}") or (nests and phrases.take(f"; {_IF}")):
            self._branch(branch.sequel.last, nests=False)
            nests = True
            if phrases.take(rf"[;,] {_OTHERWISE}"):
                branch.sequel.last.then = self._chain()
        return branch

    def _condition(self) -> Condition:
        phrases = self._phrases
        if (event := phrases.event()) is None:
            raise self._unreadable("condition", _CONDITIONS)
        condition = [[event]]
        while True:
            start = phrases.at
            joint = phrases.take(r",? (and|or)(?: if)? ")
            begins = phrases.rest
            if not joint or (more := phrases.event()) is None:
                phrases.at = start
                return condition
            if begins.startswith(("plays", "shows", "drops")):  # the subject is understood
                more = more._replace(defender=condition[-1][-1].defender)
            if joint[1] == "and":
                condition[-1].append(more)
            else:
                condition.append([more])

    def _unreadable(self, what: str, examples: str) -> InputError:
        piece = re.split(r"[,.;]", self._phrases.rest.strip(" ,.;"))[0]
        if not piece:
            return InputError(f"--line ends where a {what} belongs; write one such as {examples}")
        return InputError(f"cannot read the {what} {quoted(piece)}; write one such as {examples}")
