"""The text of `--line` as a row of phrases: steps, conditions and the joints between them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any, Final, cast

from lark import Lark, Token, Tree, UnexpectedInput
from lark.lexer import Lexer

from tactics.cards import JACK, RUFF, SUIT, TEN, Cards
from tutor.model.errors import InputError
from tutor.model.text.messages import quoted, suggestion
from tutor.own_line.text.lexicon import TERMINALS, known_words
from tutor.own_line.text.scanning import Word, words_of
from tutor.own_line.text.written import (
    STEPS,
    Bearing,
    Condition,
    Event,
    EventKind,
    Order,
    OrderKind,
    Proviso,
    stopped,
)

_CONDITIONS: Final = (
    '"if it loses", "if East plays an honour", "if the queen appears" or "if East shows out"'
)
_BREAKS: Final = ("STOP", "SEMICOLON", "OPEN", "CLOSE")  # no phrase runs across one
_JOINTS: Final = (*_BREAKS, "COMMA", "AND", "THEN", "BEFORE", "BUT", "ARROW", "COLON", "OTHERWISE")
_IFS: Final = ("IF", "FAILING_THAT", "UNLESS")
_RELATIONS: Final = {
    "source": "from",
    "destination": "to",
    "reached": "into",
    "held": "in",
    **dict.fromkeys(("through", "through_him", "his"), "through"),
    **{each: each for each in ("away", "into", "back", "other_way", "same_way", "another")},
}
_KINDS: Final[dict[str, OrderKind]] = dict.fromkeys(("led", "run", "insert", "small"), "lead")
_KINDS["no_finesse"] = "top"
_TIMES: Final = ("first", "round", "next_time", "again", "times", "keep")
_DEPENDENT: Final = ("TO", "TOWARDS", "FROM", "THROUGH", "INTO", "UP", "BACK", "TIMES", "AGAIN")
_BARE_REPLIES: Final = ("DUCK", "RUFF", "DISCARD", "DISCARD FROM", "RISE", "RUN_IT")
_MOST_WORDS: Final = 120  # between two breaks: the parser slows with the square of them
_MOST_REPEATS: Final = 3  # of "keep finessing"


@dataclass(frozen=True)
class Phrase:
    """`kind` is STEP, CROSSING, or the class of word that makes a joint or opens a condition."""

    kind: str
    text: str
    preceded_by: str
    orders: tuple[Order, ...] = ()
    condition: Condition | None = None
    seat: str | None = None  # that a crossing reaches
    round: int | None = None  # that a condition speaks of
    any_round: bool = False
    form: str = ""  # of a step, as the grammar names it
    says_first: bool = False
    says_later: bool = False
    is_terse: bool = False  # it has no verb
    is_dependent: bool = False  # it begins like the tail of the phrase before it

    def proviso(self) -> Proviso:
        assert self.condition
        case = Proviso(self.text, self.condition, self.preceded_by, round=self.round)
        return replace(case, in_order=self.kind == "FAILING_THAT", any_round=self.any_round)


class _Lexed(Lexer):
    """Hands the parser classes of words that have been looked up already."""

    def __init__(self, configuration: object) -> None:
        pass

    def lex(self, kinds: Any) -> Iterator[Token]:  # type: ignore[override]
        return (Token(kind, "", start_pos=at) for at, kind in enumerate(kinds))


@cache
def _parser() -> Lark:
    grammar = files(__package__).joinpath("line.lark").read_text("utf-8")
    return Lark(f"{grammar}\n%declare {' '.join(TERMINALS)}", parser="earley", lexer=_Lexed)


@lru_cache(maxsize=1 << 8)
def _parse(kinds: tuple[str, ...]) -> Tree[Token] | int:
    """The tree, or how many words could be the start of one."""
    try:
        return _parser().parse(cast(str, kinds))
    except UnexpectedInput as error:
        token = getattr(error, "token", None)
        return token.start_pos if token is not None and token.type != "<EOF>" else len(kinds)


def phrases_of(text: str, letters: str) -> list[Phrase]:
    phrases: list[Phrase] = []
    clause: list[Word] = []
    for word in [*words_of(text, letters), Word("STOP", "", len(text), len(text))]:
        if word.kind not in _BREAKS:
            clause.append(word)
            continue
        if len(clause) > _MOST_WORDS:
            trouble = "one sentence is too long to read; break it up, or end the line sooner"
            raise stopped(text[: clause[0].start], trouble)
        tree = _parse(tuple(each.kind for each in clause))
        if isinstance(tree, int):
            raise _unreadable(text, clause, tree)
        phrases += [_Subtree(each, clause).phrase(text) for each in cast(list[Any], tree.children)]
        phrases.append(Phrase(word.kind, word.text, text[: word.start]))
        clause = []
    return phrases


def _unreadable(text: str, clause: Sequence[Word], reached: int) -> InputError:
    """Quotes from the last joint before the trouble to the next one after it."""
    kinds = [word.kind for word in clause]
    start = min(reached, len(clause) - 1)
    while start and (kinds[start] in _JOINTS or kinds[start - 1] not in (*_JOINTS, *_IFS)):
        start -= 1
    end = next((at for at in range(reached, len(kinds)) if kinds[at] in _JOINTS), len(kinds))
    is_condition = bool(start) and kinds[start - 1] in _IFS
    before = [word for word in clause[: start - is_condition] if word.kind not in _JOINTS]
    opens = clause[start - 1].end if start else clause[0].start
    piece = text[opens : clause[max(end - 1, start)].end].strip()
    what, examples = ("condition", _CONDITIONS) if is_condition else ("step", STEPS)
    trouble, fix = f"cannot read the {what} {quoted(piece)}", f"write one such as {examples}"
    if reached < len(clause) and kinds[reached] not in _JOINTS:
        stuck = clause[reached].text
        trouble += f" at {quoted(stuck)}" * (stuck != piece)
        fix = (kinds[reached] == "UNKNOWN" and suggestion(stuck, known_words())) or fix
    return stopped(text[: before[-1].end if before else clause[0].start], f"{trouble}; {fix}")


class _Subtree:
    """Part of a parse tree, with the words that it covers."""

    def __init__(self, tree: Tree[Token], clause: Sequence[Word]) -> None:
        self._tree, self._clause = tree, clause
        self.name = str(tree.data)
        tokens = tree.scan_values(lambda each: isinstance(each, Token))
        self.words = [clause[cast(int, token.start_pos)] for token in tokens]

    def parts(self, *names: str) -> list["_Subtree"]:
        """In the order of the text."""
        trees = (each for each in self._tree.children if isinstance(each, Tree))
        inner = [part for each in trees for part in _Subtree(each, self._clause).parts(*names)]
        return [self] * (self.name in names) + inner

    def word(self, *kinds: str) -> Word | None:
        return next((word for word in self.words if word.kind in kinds), None)

    def cards(self, *names: str) -> Cards:
        return tuple(c for part in self.parts(*names) for word in part.words for c in word.cards)

    def number(self, *names: str) -> int | None:
        return next((part.words[-1].number for part in self.parts(*names)), None)

    def seat(self, *kinds: str) -> str | None:
        word = self.word(*kinds or ("HAND", "OWNER", "DEFENDER", "DEFENDERS"))
        return word.seat if word else None

    def phrase(self, line: str) -> Phrase:
        start, end = self.words[0].start, self.words[-1].end
        phrase = Phrase(self.words[0].kind, line[start:end], line[:start])
        if self.name == "crossing":
            return replace(phrase, kind="CROSSING", seat=self.seat())
        if self.name == "condition":
            phrase = replace(phrase, condition=self._condition(), round=self.number("round"))
            return replace(phrase, any_round=bool(self.word("ANY_ROUND")))
        if self.name != "step":
            return phrase
        details = {*_RELATIONS, *_TIMES, "spares"}
        trees = (each for each in self._tree.children if isinstance(each, Tree))
        form = _Subtree(next(each for each in trees if each.data not in details), self._clause)
        return replace(
            phrase,
            kind="STEP",
            orders=tuple(self._orders(form, phrase)),
            form=form.name,
            says_first=bool(self.parts("first")),
            says_later=bool(self.parts("next_time")),
            is_terse=form.name in ("card", "small") and len(self.words) == 1,
            is_dependent=self.words[0].kind in _DEPENDENT,
        )

    def _orders(self, form: "_Subtree", phrase: Phrase) -> Iterator[Order]:
        """The rounds of one step: several for `AK`, `finesse twice` or `play for the drop`."""
        order = self._order(form, phrase)
        later = Order(order.kind, order.text, order.preceded_by)
        count = self.number("times", "finesses", "rounds", "conceded", "tops")
        if leads := self.cards("leads"):
            yield replace(order, lead=leads[0], third=None)
            yield from (replace(later, lead=card) for card in leads[1:])
        elif form.name in ("drop", "singleton", "doubleton"):
            rounds = {"singleton": 1, "doubleton": 2}.get(form.name)
            yield from [replace(order, kind="master" if rounds else "masters")] * (rounds or 1)
            yield replace(later, kind="top", implied=True, optional=True)
        elif form.name == "masters" and (count or not form.words[-1].text.endswith("s")):
            yield replace(order, kind="master")
            yield from [replace(later, kind="master")] * ((count or 1) - 1)
        elif form.name == "double" and not count:
            yield order
            yield replace(later, kind="finesse", implied=True, optional=True)
        elif self.parts("keep") and not count:
            yield order
            again = replace(later, kind="repeat" if order.kind == "finesse" else "same")
            yield from [replace(again, optional=True)] * _MOST_REPEATS
        else:
            yield order
            yield from [replace(later, kind="same")] * ((count or 1) - 1)

    def _order(self, form: "_Subtree", phrase: Phrase) -> Order:
        kind = _KINDS.get(form.name, cast(OrderKind, form.name))
        if kind == "play" and self.parts("next_time", "round") and not self.parts("source"):
            kind = "card"
        if kind == "rise" and form.words[0].text.startswith(("win", "take")):
            kind = "take"
        lead, third = (next(iter(self.cards(role)), None) for role in ("lead", "third"))
        third = RUFF if kind == "ruff" else third
        towards: Cards = self.cards("group")
        if self.parts("group") and not towards:
            towards = tuple(card for card in SUIT if card >= JACK)
        if lead and third and form.word("TOWARDS"):
            towards, third = (third,), None
        bearings = [
            Bearing(_RELATIONS[part.name], part.seat() or "", part.cards("away"))
            for part in self.parts(*_RELATIONS)
        ]
        owners = []
        for part in self.parts("lead", "leads", "third", "group", "tops"):
            seat = part.seat()
            cards = [card for word in part.words for card in word.cards]
            if seat and cards:
                owners += [(card, seat) for card in cards]
            elif seat:
                bearings.append(Bearing("from" if part.name == "tops" else "to", seat))
        return Order(
            kind,
            phrase.text,
            phrase.preceded_by,
            lead=lead,
            third=third,
            towards=towards,
            against=self.cards("against"),
            spares=self.cards("spares"),
            bearings=tuple(bearings),
            owners=tuple(owners),
            round=self.number("round"),
            again=bool(self.parts("again")),
            covers=self._just_covers(),
            glosses=kind == "finesse" and not (third or towards or self._is_another_round()),
            answers=form.name in ("play", "insert", "small", "win", "cover")
            or " ".join(w.kind for w in self.words if w.kind not in ("IT", "IN", "HAND"))
            in _BARE_REPLIES,
        )

    def _just_covers(self) -> bool:
        """Whether it is "finesse again" or "lead towards North again", which name no card."""
        kinds = [word.kind for word in self.words]
        towards = kinds[1::2] == ["TOWARDS", "AGAIN"] and not self.words[2].cards
        return towards or kinds == ["FINESSE", "AGAIN"]

    def _is_another_round(self) -> bool:
        says_when = self.parts(*_TIMES, "back", "other_way", "same_way")
        return bool(says_when or self.word("NEXT", "NEXT_FINESSE", "FINESSES"))

    def _condition(self) -> Condition:
        condition: Condition = [[]]
        defender = None
        for child in self._tree.children:
            if isinstance(child, Token):
                condition += [[]] if child.type == "OR" else []
            elif child.data != "round":
                event = _Subtree(child, self._clause)._event(defender)
                condition[-1].append(event)
                defender = event.defender
        return condition

    def _event(self, last_named: str | None) -> Event:
        defender = self.seat("HAND", "DEFENDER", "DEFENDERS")
        if defender == "he" or self.words[0].kind in ("PLAYS", "DROPS", "VOID"):
            defender = last_named or defender  # the subject is understood
        kind, cards = cast(EventKind, self.name), self.cards("cards", "pair")
        if self.word("HONOUR", "NOTHING"):
            return Event(kind, defender, tuple(card for card in SUIT if card >= TEN), "honour")
        if self.word("LOW"):
            spots = tuple(card for card in SUIT if card < TEN)
            return Event(kind, defender, spots, "low", spared=cards)
        if self.word("ANY_BUT"):
            return Event(kind, defender, tuple(SUIT), spared=cards)
        if self.word("HIGHER"):
            cards = tuple(card for card in SUIT if card >= cards[0])
        elif self.word("LOWER"):
            cards = tuple(card for card in SUIT if card <= cards[0])
        return Event(kind, defender, cards, subject=next(iter(self.cards("subject")), None))
