"""From named fields to a checked `Question`, and back.

The command line, table rows, libraries and the Python API all come through here.
"""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Final, get_args

from tactics.cards import EAST, NORTH, SOUTH, SUIT, WEST, Cards, Holding, letters
from tutor.model.errors import InputError
from tutor.model.played import DEFENDERS, written
from tutor.model.question import (
    ANY_POINTS,
    BOOK,
    Conditions,
    Contract,
    Defence,
    Goal,
    GoalKind,
    Question,
)
from tutor.model.text.mentions import Mention, Mentioning, joined
from tutor.model.text.prose import counted, listed
from tutor.reading.conflicts import refuse_conflicts, refuse_idle
from tutor.reading.contracts import bid_named
from tutor.reading.holdings import read_cards, read_holding, read_letters
from tutor.reading.play import named_cards, read_play, settled
from tutor.reading.values import (
    halves,
    is_blank,
    read_choice,
    read_flag,
    read_range,
    refusal,
    tidy,
    whole,
)


def _texts(known: Conditions) -> dict[str, str]:
    return {
        "vacant": "{},{}".format(*known.vacant),
        "west": letters(known.west),
        "east": letters(known.east),
        "entries": ",".join("-" if count is None else str(count) for count in known.entries),
        "lead": "" if known.lead is None else "NS"[known.lead],
        "west_length": "{}-{}".format(*known.west_length),
        "east_length": "{}-{}".format(*known.east_length),
        "defence": known.defence,
        "west_points": "{}-{}".format(*known.west_points),
        "east_points": "{}-{}".format(*known.east_points),
        "ruffs": "{},{}".format(*known.ruffs),
        "lose": "" if known.lose is None else str(known.lose),
        "danger": "" if known.danger is None else DEFENDERS[known.danger],
        "played": written(known.played),
        "distrust": "yes" if known.distrust else "no",
    }


_USUAL: Final = _texts(BOOK)
_CONTRACT_FIELDS: Final = ("contract", "vulnerable", "needs")
HAND_FIELDS: Final = ("north", "south")
QUESTION_FIELDS: Final = (*HAND_FIELDS, "letters", "tricks", "goal", *_USUAL, *_CONTRACT_FIELDS)

_FULL: Final = len(SUIT)  # the cards in a suit, and in a hand
_BOOK: Final = 6  # the tricks that a contract's level is counted from
_SHORT_GOALS: Final[dict[str, GoalKind]] = {"mp": "matchpoints", "imp": "imps"}
_GOALS: Final[dict[str, GoalKind]] = {kind: kind for kind in get_args(GoalKind)} | _SHORT_GOALS
_DEFENCES: Final[dict[str, Defence]] = {"best": "best", "honest": "honest", "beginner": "beginner"}
_LEADS: Final = {"n": NORTH, "north": NORTH, "s": SOUTH, "south": SOUTH}
_DEFENDERS: Final = {"e": EAST, "east": EAST, "w": WEST, "west": WEST}


def read_question(fields: Mapping[str, object]) -> Question:
    """Values are text as typed, or Python's numbers, booleans and pairs.

    `None` or `""` is the default. Keys outside `QUESTION_FIELDS` are left to the caller.
    """
    given = {name: value for name, value in fields.items() if not is_blank(value)}
    language = read_letters(given.get("letters"))
    known = read_conditions(given, language)
    typed = read_play(given.get("played"), language)
    theirs = tuple({*known.located, *named_cards(typed, DEFENDERS)})
    shown = named_cards(typed, "N"), named_cards(typed, "S")
    holding = read_holding(given.get("north"), given.get("south"), language, theirs, shown)
    refuse_conflicts(holding, known)
    if typed:
        known = replace(known, played=settled(typed, holding, known))
    refuse_idle(holding, known)
    return Question(holding, known, _goal(given, holding))


def question_fields(question: Question) -> dict[str, str | int | bool]:
    """The canonical fields that `read_question` reads back as this question; no defaults."""
    fields: dict[str, str | int | bool] = {
        "north": letters(question.holding.north),
        "south": letters(question.holding.south),
    }
    goal = question.goal
    if goal and goal.tricks is not None:
        fields["tricks"] = goal.tricks
    elif goal:
        fields["goal"] = goal.kind
    for name, text in condition_fields(question.conditions).items():
        fields[name] = True if name == "distrust" else text
    if goal and (contract := goal.contract):
        fields["contract"] = str(contract.bid)
        if contract.vulnerable:
            fields["vulnerable"] = True
        fields["needs"] = contract.needs
    return fields


def condition_fields(known: Conditions) -> dict[str, str]:
    """Those that are not the book's."""
    return {name: text for name, text in _texts(known).items() if text != _USUAL[name]}


def question_name(question: Question) -> str:
    """The whole question as one word, such as `AQ-32-tricks-2-vacant-7-10`."""
    fields = question_fields(question)
    hands = [str(fields.pop(hand)).replace("-", "void") for hand in HAND_FIELDS]
    if "entries" in fields:
        fields["entries"] = str(fields["entries"]).replace("-", "any")
    if "played" in fields:
        shown = str(fields["played"]).replace("-", "o").replace("~", "threw")
        fields["played"] = re.sub("[: ]", "", shown).replace(";", "-")
    rest = [name if value is True else f"{name}-{value}" for name, value in fields.items()]
    return re.sub("[,_]", "-", "-".join([*hands, *rest]))


def read_conditions(given: Mapping[str, object], language: str) -> Conditions:
    """Each by itself, without the play. No value may be blank."""
    if _USUAL.keys().isdisjoint(given):
        return BOOK
    lead, defence = given.get("lead"), given.get("defence", BOOK.defence)
    lose, danger = given.get("lose"), given.get("danger")
    return Conditions(
        vacant=_vacant(given.get("vacant", BOOK.vacant)),
        west=_located("west", given.get("west", ()), language),
        east=_located("east", given.get("east", ()), language),
        west_length=_length("west length", given.get("west_length", BOOK.west_length)),
        east_length=_length("east length", given.get("east_length", BOOK.east_length)),
        entries=_entries(given.get("entries", BOOK.entries)),
        lead=None if lead is None else read_choice("lead", lead, _LEADS, "write N or S"),
        defence=read_choice("defence", defence, _DEFENCES, "choose best, honest or beginner"),
        west_points=_points("west points", given.get("west_points", ANY_POINTS)),
        east_points=_points("east points", given.get("east_points", ANY_POINTS)),
        ruffs=_ruffs(given.get("ruffs", BOOK.ruffs)),
        lose=None if lose is None else _lose(lose),
        danger=None
        if danger is None
        else read_choice("danger", danger, _DEFENDERS, "write W or E"),
        distrust=read_flag("distrust", given.get("distrust", False)),
    )


def _located(name: str, value: object, language: str) -> Cards:
    if tidy(value).lower() == "void":  # no card is located, but this means more than that
        void = Mention(f"{name}_length", "0")
        raise refusal(name, value, Mentioning(f"to say that {name.title()} is void, use ", void))
    return read_cards(value, language, name)


def _count(value: object) -> int | None:
    """A number of cards that a hand could hold."""
    number = whole(value)
    return number if number is not None and 0 <= number <= _FULL else None


def _vacant(value: object) -> tuple[int, int]:
    west, east = map(_count, halves(value) or (None, None))
    if west is None or east is None:
        advice = "give West's places and East's, each from 0 to 13, as in 7,10 or \"7 10\""
        raise refusal("vacant", value, advice)
    return west, east


def _entries(value: object) -> tuple[int | None, int | None]:
    def unlimited(part: object) -> bool:
        return part is None or tidy(part).lower() in ("-", "unlimited")

    parts = (None, None) if unlimited(value) else halves(value)
    if not parts or not all(unlimited(part) or _count(part) is not None for part in parts):
        advice = (
            "give North's and South's, each from 0 to 13 or - for unlimited, as in -,1 or \"2 0\""
        )
        raise refusal("entries", value, advice)
    return _count(parts[0]), _count(parts[1])


def _ruffs(value: object) -> tuple[int, int]:
    north, south = map(_count, halves(value) or (None, None))
    if north is None or south is None:
        advice = 'give how often North and South can ruff, each from 0 to 13, as in 0,1 or "2 0"'
        raise refusal("ruffs", value, advice)
    return north, south


def _lose(value: object) -> int:
    if (rounds := _count(value)) is None:
        raise refusal("lose", value, "give the rounds that you can afford to lose, from 0 to 13")
    return rounds


def _length(name: str, value: object) -> tuple[int, int]:
    return read_range(name, value, "cards", _FULL)


def _points(name: str, value: object) -> tuple[int, int]:
    return read_range(name, value, "points in this suit", ANY_POINTS[1])


def _goal(given: Mapping[str, object], holding: Holding) -> Goal | None:
    kind: GoalKind | None = "tricks" if "tricks" in given else None
    if "goal" in given:
        kind = read_choice("goal", given["goal"], _GOALS, "choose average, matchpoints or imps")
    if kind != "tricks" and "tricks" in given:
        raise InputError(f"a number of tricks and the goal {kind} are two goals; give one of them")
    vulnerable = read_flag("vulnerable", given.get("vulnerable", False))
    if kind == "imps":
        return Goal(kind, contract=_contract(given, holding, vulnerable))
    scoring = [name for name in ("contract", "needs") if name in given]
    if stray := scoring + ["vulnerable"] * vulnerable:
        cause, imps = f"only IMPs depend on {listed(stray)}", Mention("goal", "imps")
        raise InputError(Mentioning(f"{cause}; use ", imps, ", or leave that out"))
    if kind != "tricks":
        return Goal(kind) if kind else None
    if "tricks" not in given:
        raise InputError(
            Mentioning("the goal is tricks, but not how many; add ", Mention("tricks"))
        )
    return Goal(kind, _target("tricks", given["tricks"], holding))


def _target(name: str, value: object, holding: Holding) -> int:
    tricks, most = whole(value), holding.rounds
    advice = f"give a whole number from 1 to {most}" if most > 1 else "give 1"
    if tricks is None or tricks < 1:
        raise refusal(name, value, advice)
    if tricks > most:
        raise refusal(name, value, f"the longer hand has only {counted(most, 'card')}; {advice}")
    return tricks


def _contract(given: Mapping[str, object], holding: Holding, vulnerable: bool) -> Contract:
    examples = Mention("contract", "3NT"), Mention("needs", str(min(holding.rounds, 3)))
    if lacking := [each for each in examples if each.field not in given]:
        cause = "IMPs depend on the contract and the tricks it needs from this suit"
        raise InputError(Mentioning(f"{cause}; add, for example, ", joined(" and ", lacking)))
    bid = bid_named(given["contract"])
    if bid is None:
        advice = "give a level from 1 to 7 and C, D, H, S or NT, as in 3NT or 4SX"
        raise refusal("contract", given["contract"], advice)
    needs = _target("needs", given["needs"], holding)
    if needs > _BOOK + bid.level:
        advice = f"{bid} needs only {counted(_BOOK + bid.level, 'trick')} in all"
        raise refusal("needs", given["needs"], advice)
    return Contract(bid.level, bid.strain, needs, bid.doubled, vulnerable)
