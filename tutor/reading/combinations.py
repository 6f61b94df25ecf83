"""From named fields to a checked `Combination`, and back. Each suit is read as `solve` reads it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Final

from tactics.cards import SUIT
from tactics.position import UNLIMITED
from tutor.model.errors import InputError
from tutor.model.played import DEFENDERS, SEAT_NAMES, Compass
from tutor.model.question import BOOK, Conditions
from tutor.model.several.question import SUIT_NOUNS, SUITS, Combination, Suit
from tutor.model.text.mentions import Mention, Mentioning
from tutor.model.text.messages import describe
from tutor.model.text.prose import counted, listed
from tutor.reading.conflicts import NOBODY_ON_LEAD, NOTHING_TO_DISTRUST
from tutor.reading.holdings import BETWEEN_HANDS, read_letters
from tutor.reading.questions import condition_fields, read_conditions, read_question
from tutor.reading.values import (
    Refusal,
    filled_in,
    items,
    marking,
    read_choice,
    read_flag,
    refusal,
    tidy,
    whole,
)

_SHARED: Final = ("lose", "entries", "vacant", "danger")
# Each with an example of its value.
BY_SUIT: Final = {
    "west": "K",
    "east": "K",
    "west_length": "5-6",
    "east_length": "5-6",
    "west_points": "0-3",
    "east_points": "0-3",
    "ruffs": "0,1",
    "played": "W:5",
}
COMBINATION_FIELDS: Final = (
    *("suits", "letters", "tricks", *_SHARED, "lead", "attack", "no_exit", "distrust"),
    *BY_SUIT,
)
_ONLY_TRICKS: Final = "several suits are played for a number of tricks, not for a score"
# The fields of one suit that have no meaning here: why not, and the values that say nothing.
ONE_SUIT_ONLY: Final[dict[str, tuple[str, tuple[str, ...]]]] = {
    "defence": ("several suits are always played against best defence", ("best",)),
    "goal": (f"{_ONLY_TRICKS} or an average", ("tricks",)),
    "line": ("a line of your own can be graded in one suit only", ()),
    "contract": (_ONLY_TRICKS, ()),
    "needs": (_ONLY_TRICKS, ()),
    "vulnerable": (_ONLY_TRICKS, ("no", "false")),
}

_FULL: Final = len(SUIT)  # the cards in a hand
_EXAMPLE: Final = "as in S:AKQ2/543 H:AQ/32"
SUIT_SYMBOLS: Final = dict(zip("♠♥♦♣♤♡♢♧", SUITS * 2, strict=True))
_WORD: Final = "|".join(f"{noun}s?" for noun in SUIT_NOUNS.values())
_SYMBOL: Final = f"[{''.join(SUIT_SYMBOLS)}]"
# A bare letter will not do: H and D are honours in some languages.
_MARK: Final = re.compile(rf"(\b(?:{_WORD}|[{SUITS}]) ?:|{_SYMBOL} ?:?)", re.IGNORECASE)
_SEATS: Final = {word.lower(): seat for seat, name in SEAT_NAMES.items() for word in (seat, name)}


def read_combination(fields: Mapping[str, object]) -> Combination:
    """Values are as for `read_question`. Those of `BY_SUIT` may also be lists, or map suits.

    Keys outside `COMBINATION_FIELDS` and `ONE_SUIT_ONLY` are left to the caller.
    """
    given = filled_in(fields)
    _refuse_one_suit_only(given)
    language = read_letters(given.get("letters"))
    typed = _typed_suits(given.get("suits", ""))
    for field in BY_SUIT:
        for name, value in read_by_suit(field, given.get(field, ()), "".join(typed)):
            typed[name][field] = value
    shared = read_conditions({name: given[name] for name in _SHARED if name in given}, language)
    distrust = read_flag("distrust", given.get("distrust", False))
    suits = tuple(_suit(name, own, language, distrust) for name, own in typed.items())
    if distrust and not any(suit.known.played for suit in suits):
        raise InputError(NOTHING_TO_DISTRUST)
    _refuse_overflow(suits, shared.vacant)
    question = Combination(
        suits,
        _tricks(given.get("tricks"), suits),
        lose=shared.lose,
        entries=shared.entries,
        vacant=shared.vacant,
        danger=shared.danger,
        attack=_attack(given.get("attack", ()), "".join(typed)),
        no_exit=read_flag("no exit", given.get("no_exit", False)),
    )
    return replace(question, lead=_lead(given.get("lead"), question))


def combination_fields(question: Combination) -> dict[str, str]:
    """The canonical fields that `read_combination` reads back as this question; no defaults."""
    shared = Conditions(
        vacant=question.vacant, entries=question.entries, lose=question.lose, danger=question.danger
    )
    own = {suit.name: condition_fields(suit.known) for suit in question.suits}
    fields = {
        "suits": str(question),
        "tricks": str(question.tricks),
        **condition_fields(shared),
        "lead": question.lead or "",
        "attack": ",".join(question.attack),
        "no_exit": "yes" * question.no_exit,
        "distrust": "yes" * any(suit.known.distrust for suit in question.suits),
    }
    for field in BY_SUIT:
        fields[field] = "|".join(f"{name}:{own[name][field]}" for name in own if field in own[name])
    return {name: text for name, text in fields.items() if text}


def _refuse_one_suit_only(given: Mapping[str, object]) -> None:
    for field, (why, idle) in ONE_SUIT_ONLY.items():
        if field in given and tidy(given[field]).lower() not in idle:
            raise InputError(Mentioning(f"{why}; drop ", Mention(field)))


def _name(mark: str) -> str:
    return SUIT_SYMBOLS.get(mark[0], mark[0].upper())


def _plural(name: str) -> str:
    return f"{SUIT_NOUNS[name]}s"


def _typed_suits(value: object) -> dict[str, dict[str, object]]:
    """Each suit's hands, as the fields of one suit."""
    text = tidy(" ".join(map(str, items(value))))
    if not text:
        raise marking("suits", f"no suit was given; name one to four, {_EXAMPLE}")
    unnamed, *rest = _MARK.split(text)
    if unnamed:
        advice = f"begin each suit with S:, H:, D: or C:, or with its symbol, {_EXAMPLE}"
        raise refusal("suits", text, advice)
    found: list[tuple[str, str]] = []
    for mark, cards in zip(rest[::2], rest[1::2], strict=True):
        name, before = found[-1] if found else ("", "")
        has_south = any(map(str.strip, BETWEEN_HANDS.split(before)[1:]))
        if SUIT_SYMBOLS.get(mark.strip()) == name and not has_south:  # ♠AKQ2/♠543
            found[-1] = name, f"{before} {cards}"
        else:
            found.append((_name(mark), cards))
    if len(found) > len(SUITS):
        raise refusal("suits", text, f"that is {len(found)} suits; give at most four")
    typed: dict[str, dict[str, object]] = {}
    for name, cards in found:
        if name in typed:
            raise refusal("suits", text, f"{_plural(name)} are given twice; name each suit once")
        typed[name] = _hands(cards.strip(" ,;|"))
    return typed


def _hands(cards: str) -> dict[str, object]:
    words = cards.split()
    if len(words) == 2 and not BETWEEN_HANDS.search(cards):
        return {"north": words[0], "south": words[1]}
    return {"north": cards}


def read_by_suit(field: str, value: object, names: str) -> Iterator[tuple[str, object]]:
    """Each suit that the field speaks of, with its value as one suit's field."""
    label, found = field.replace("_", " "), dict[str, list[object]]()
    for name, each in _marked(field, value, f"{names[-1]}:{BY_SUIT[field]}"):
        if name not in names:
            raise refusal(label, value if isinstance(value, str) else name, _absent(name, names))
        found.setdefault(name, []).append(each)
    for name, values in found.items():
        if len(values) > 1 and field not in ("west", "east", "played"):
            raise marking(field, f"{label} is given twice for {_plural(name)}; keep one")
        yield name, values if len(values) > 1 else values[0]


def _marked(field: str, value: object, example: str) -> Iterator[tuple[str, object]]:
    def unmarked(part: object) -> InputError:
        then = "the seat that led and the cards" if field == "played" else "the value"
        advice = f"give the suit, a colon and then {then}, as in {example}"
        return refusal(field.replace("_", " "), part, advice)

    if isinstance(value, Mapping):
        for suit, each in value.items():
            if not _MARK.fullmatch(f"{tidy(suit)}:"):
                raise unmarked(suit)
            yield _name(tidy(suit)), each
        return
    for item in items(value):
        for part in filter(None, map(tidy, str(item).split("|"))):
            # In the play, a later S: is South.
            unnamed, *rest = _MARK.split(part, maxsplit=int(field == "played"))
            if unnamed:
                raise unmarked(part)
            for mark, each in zip(rest[::2], rest[1::2], strict=True):
                text = each.strip(" ,;")
                if not text or (field == "played" and text[0].upper() not in SEAT_NAMES):
                    raise unmarked(part)
                yield _name(mark), text


def _absent(name: str, names: str) -> str:
    return f"{_plural(name)} are not among the suits; add them, or choose {listed([*names], 'or')}"


def _suit(name: str, own: Mapping[str, object], language: str, distrust: bool) -> Suit:
    try:
        asked = read_question(
            {**own, "letters": language, "distrust": distrust and "played" in own}
        )
    except InputError as error:
        field = error.field if isinstance(error, Refusal) else ""
        message = Mentioning(f"in {_plural(name)}, ", _for_suit(name, describe(error)))
        raise marking(
            "suits" if field in ("north", "south", "holding") else field, message
        ) from None
    return Suit(name, asked.holding, asked.conditions)


def _for_suit(name: str, advice: str | Mention) -> str | Mention:
    """With the suit before each value that is suggested for it."""
    if isinstance(advice, Mentioning):
        return Mentioning(*(_for_suit(name, part) for part in advice.parts))
    if isinstance(advice, Mention) and advice.field in BY_SUIT and advice.value:
        return advice._replace(value=f"{name}:{advice.value}")
    return advice


def _refuse_overflow(suits: Sequence[Suit], vacant: tuple[int, int]) -> None:
    for hand, seat in enumerate(("North", "South")):
        if (held := sum(len(suit.holding.hands[hand]) for suit in suits)) > _FULL:
            cause = f"{seat} has {held} cards in these suits, but a hand holds only 13"
            raise marking("suits", f"{cause}; take out {held - _FULL}")
    if (missing := sum(len(suit.holding.missing) for suit in suits)) > sum(vacant):
        out = f"{counted(missing, 'card')} of these suits {'is' if missing == 1 else 'are'} missing"
        room = f"the defenders have only {counted(sum(vacant), 'vacant place')}"
        fix = "give North and South all their cards"
        other = "leave out a suit" if vacant == BOOK.vacant else "allow more places"
        raise InputError(f"{out}, but {room}; {fix}, or {other}")


def _tricks(value: object, suits: Sequence[Suit]) -> int:
    if value is None:
        cause = "several suits are played for a number of tricks in all"
        raise marking("tricks", Mentioning(f"{cause}; add ", Mention("tricks")))
    tricks, most = whole(value), min(_FULL, sum(suit.holding.rounds for suit in suits))
    advice = f"give a whole number from 1 to {most}" if most > 1 else "give 1"
    if tricks is None or tricks < 1:
        raise refusal("tricks", value, advice)
    if tricks > most:
        raise refusal("tricks", value, f"these cards can take at most {most}; {advice}")
    return tricks


def _attack(value: object, names: str) -> str:
    text = tidy(" ".join(map(str, items(value))))
    one = rf"{_WORD}|[{SUITS}]|{_SYMBOL}"
    if not re.fullmatch(rf"(?:{one}|and|[ ,;|])*", text, re.IGNORECASE):
        raise refusal("attack", text, f"name the suits that they may lead, as in {names[0]}")
    chosen = [_name(mark) for mark in re.findall(one, text.lower().replace("and", ""), re.I)]
    if strays := [name for name in chosen if name not in names]:
        raise refusal("attack", text, _absent(strays[0], names))
    return "".join(name for name in names if name in chosen)


def _lead(value: object, question: Combination) -> Compass | None:
    """As it was given; or else the last trick's winner, if it matters who is on lead."""
    plays = {suit.name: suit.known.played for suit in question.suits if suit.known.played}
    begun = [_plural(name) for name, played in plays.items() if played[-1].is_under_way]
    if len(begun) > 1:
        cause = f"tricks are under way in {listed(begun)}, but only one can be"
        raise marking("played", f"{cause}; give all four cards of the others")
    if value is not None:
        if begun:
            raise InputError(NOBODY_ON_LEAD)
        return read_choice("lead", value, _SEATS, "write N, S, W or E")
    won = ([each.winner for each in played if each.winner] for played in plays.values())
    last = {winners[-1] for winners in won if winners}
    may_attack = question.open_suits and not last.isdisjoint(DEFENDERS)
    if begun or not last or (question.entries == UNLIMITED and not may_attack):
        return None
    if len(last) > 1:
        cause = "the play in several suits does not show who won the last trick"
        raise marking("lead", Mentioning(f"{cause}; add ", Mention("lead")))
    return last.pop()
