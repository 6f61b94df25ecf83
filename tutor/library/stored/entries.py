"""One `[[problem]]` table, read into a problem."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from typing import Any, Final

from tutor.endgames.femkort.game import PACK
from tutor.endgames.games import GAMES
from tutor.endgames.reading import read_cards
from tutor.library import keys
from tutor.library.keys import KeyFault
from tutor.library.openings import read_opening, written
from tutor.library.problem import (
    BRIDGE,
    HANDS_KEY,
    LEVELS,
    CombinationProblem,
    EndgameProblem,
    HandProblem,
    Printed,
    Problem,
    ProblemAnswer,
    SuitProblem,
    Takes,
)
from tutor.library.stored.migration import idea_named
from tutor.model.errors import InputError
from tutor.model.text.messages import quoted
from tutor.model.text.prose import listed
from tutor.model.trick import first_position
from tutor.reading.captions import read_suit
from tutor.reading.combinations import COMBINATION_FIELDS, read_combination
from tutor.reading.either import SUITS_FIELD
from tutor.reading.hand.question import WHOLE_HAND_FIELDS, read_whole_hand
from tutor.reading.holdings import read_letters
from tutor.reading.questions import QUESTION_FIELDS, read_question
from tutor.reading.values import read_one_of, refusal, tidy, whole

LONGEST_ID: Final = 120
_COMMON: Final = ("id", "game", "title", "note", "answer_note", "first", "themes", "level")
_SUIT_VALUES: Final = ("chance", "average", "takes")
_OF_A_SUIT: Final = ("reason", "gives_away", "suit", "printed")
CREDITS: Final = ("source", "url", "via", "erratum", "line")
_RANGES: Final = {"chance": (0, 1), "average": (0, 13), "value": (-3, 3)}
# The key of a printed figure and its greatest value, by the key of the tutor's own.
FIGURES: Final = {"chance": ("percent", 100), "average": ("average", 13)}


def read_id(table: Mapping[str, Any]) -> str:
    name = keys.text_of(table, "id")
    if not name:
        raise KeyFault("id", 'the problem has no id; add one, such as id = "ace-queen"')
    if len(name) > LONGEST_ID or not name.isprintable():
        advice = f"use one line of at most {LONGEST_ID} characters"
        raise KeyFault("id", str(refusal("id", name, advice)))
    return name


def read_problem(given: Mapping[str, Any]) -> Problem:
    table = keys.plain_keys(given)
    with keys.blaming("game"):
        game = read_one_of("game", table.get("game", BRIDGE), (BRIDGE, *GAMES))
    bridge = _hand if HANDS_KEY in table else _combination if SUITS_FIELD in table else _suit
    problem = bridge(table) if game == BRIDGE else _endgame(game, table)
    stored = ProblemAnswer(
        _value(problem.value_key, table),
        _first(problem, table) if "first" in table else None,
        keys.texts_of(table, "themes"),
        _level(table["level"]) if "level" in table else None,
        idea_named(keys.text_of(table, "reason")) or None,
        _gives_away(problem.value_key, table["gives_away"]) if "gives_away" in table else None,
    )
    return replace(
        problem,
        stored=stored,
        spelling=tidy(table[problem.value_key]) if isinstance(stored.value, Fraction) else "",
        printed=_all_printed(problem.value_key, table.get("printed", [])),
        title=keys.text_of(table, "title"),
        note=keys.text_of(table, "note"),
        answer_note=keys.text_of(table, "answer_note"),
    )


def _suit(table: Mapping[str, Any]) -> SuitProblem:
    for name, game in GAMES.items():
        if "game" not in table and "north" not in table and {*game.columns[:2]} <= {*table}:
            raise InputError(f'the problem has no north; add it, or add game = "{name}"')
    keys.refuse_unknown(table, (*_COMMON, *QUESTION_FIELDS, *_SUIT_VALUES, *_OF_A_SUIT))
    question = read_question(table)
    if question.goal is None:
        raise InputError('the problem has no goal; add tricks = 2, say, or goal = "average"')
    problem = SuitProblem(id=read_id(table), question=question, suit=read_suit(table.get("suit")))
    for key in _SUIT_VALUES:
        if key in table and key != problem.value_key:
            raise KeyFault(key, f"this goal's answer is called {problem.value_key}; rename {key}")
    return problem


def _combination(table: Mapping[str, Any]) -> CombinationProblem:
    if "north" in table or "south" in table:
        raise KeyFault(SUITS_FIELD, "suits takes the place of north and south; keep one")
    known = (*_COMMON, *COMBINATION_FIELDS, "chance", *_OF_A_SUIT)
    keys.refuse_unknown(table, [key for key in known if key != "suit"])
    return CombinationProblem(id=read_id(table), question=read_combination(table))


def _hand(table: Mapping[str, Any]) -> HandProblem:
    if "north" in table or "south" in table:
        raise KeyFault(HANDS_KEY, "hands takes the place of north and south; keep one")
    known = (*_COMMON, HANDS_KEY, *WHOLE_HAND_FIELDS, "chance", "reason", "gives_away")
    keys.refuse_unknown(table, [key for key in known if key != "first"])
    hand = read_whole_hand({**table, "north": table[HANDS_KEY]})
    if hand.strain != "NT":
        raise KeyFault("contract", "only notrump contracts can be planned as yet; give one, as 3NT")
    return HandProblem(id=read_id(table), question=hand)


def _endgame(name: str, table: Mapping[str, Any]) -> EndgameProblem:
    game = GAMES[name]
    keys.refuse_unknown(table, (*_COMMON, *game.columns, "value"))
    position = game.read({key: table[key] for key in game.columns if key in table})
    return EndgameProblem(id=read_id(table), game=name, position=position)


def _value(key: str, table: Mapping[str, Any]) -> Fraction | Takes | None:
    if key not in table:
        return None
    return _takes(table[key]) if key == "takes" else keys.exact(key, table[key], *_RANGES[key])


def _gives_away(value_key: str, value: object) -> Fraction:
    if value_key not in FIGURES:
        raise KeyFault("gives_away", "only tricks and the average have gives_away; remove it")
    return keys.exact("gives_away", value, *_RANGES[value_key])


def _takes(value: object) -> Takes:
    takes: dict[int, Fraction] = {}
    for tricks, chance in value.items() if isinstance(value, dict) else ():
        if (count := whole(tricks)) is not None and 0 <= count <= 13:
            takes[count] = keys.exact("takes", chance, 0, 1)
    if sum(takes.values()) != 1:
        advice = 'give chances that add up to 1, as in takes = { 2 = "1/2", 1 = "1/2" }'
        raise KeyFault("takes", f"takes holds the chance of each number of tricks; {advice}")
    return tuple(sorted(((n, chance) for n, chance in takes.items() if chance), reverse=True))


def _first(problem: Problem, table: Mapping[str, Any]) -> tuple[str, ...]:
    texts = keys.texts_of(table, "first")
    with keys.blaming("first"):
        assert not isinstance(problem, HandProblem)
        if isinstance(problem, CombinationProblem):
            raise InputError("a problem in several suits stores no first plays; remove first")
        if isinstance(problem, SuitProblem):
            start = first_position(problem.question.holding, problem.question.conditions)
            letters = read_letters(table.get("letters"))
            return written(start, (read_opening(start, text, letters) for text in texts))
        # Femkort's pack has every card of Schnapsen's.
        named = {card.code for text in texts for card in read_cards(text, PACK, "first")}
        legal = [card.code for card in problem.position.legal]
        if stray := sorted(named.difference(legal)):
            raise refusal("first", stray[0], f"it cannot be played; choose {listed(legal, 'or')}")
        return tuple(code for code in legal if code in named)


def _level(value: object) -> int:
    level = whole(value)
    if level is None or level not in LEVELS:
        advice = f"give a whole number from {LEVELS[0]} to {LEVELS[-1]}"
        raise KeyFault("level", str(refusal("level", value, advice)))
    return level


def _all_printed(value_key: str, value: object) -> tuple[Printed, ...]:
    tables = [value] if isinstance(value, dict) else value
    if not isinstance(tables, list) or not all(isinstance(each, dict) for each in tables):
        raise KeyFault("printed", "write each printed figure under [[problem.printed]]")
    return tuple(read_printed(value_key, keys.plain_keys(table)) for table in tables)


def read_printed(value_key: str, table: Mapping[str, Any]) -> Printed:
    if value_key not in FIGURES:
        cause = "only a number of tricks or the average can have a printed figure"
        raise KeyFault("printed", f"{cause}; give such a goal, or put the figure in a note")
    key, most = FIGURES[value_key]
    line_key = f"line_{value_key}"
    keys.refuse_unknown(table, (key, *CREDITS, line_key))
    credits = {name: keys.text_of(table, name) for name in CREDITS}
    for needed in (key, "source"):
        if not str(table.get(needed, "")).strip():
            raise KeyFault("printed", f"a printed figure has no {quoted(needed)}; add it")
    line_value = None
    if line_key in table:
        if not credits["line"]:
            raise KeyFault(line_key, f"{line_key} is given without its line; add line")
        line_value = keys.exact(line_key, table[line_key], *_RANGES[value_key])
    return Printed(keys.digits(key, table[key], most), **credits, line_value=line_value)
