"""Problems as TOML text."""

from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from typing import Any

import tomlkit
from tomlkit.items import Item

from tutor.library.problem import BRIDGE, FORMAT, Problem, ProblemAnswer, Takes
from tutor.library.stored.entries import CREDITS, FIGURES


def stored_value(value: Fraction | Takes | None) -> str | dict[str, str] | None:
    if isinstance(value, tuple):
        return {str(tricks): str(chance) for tricks, chance in value}
    return None if value is None else str(value)


def result_keys(value_key: str, result: ProblemAnswer) -> dict[str, Any]:
    """The keys that hold the tutor's own answer, in the order they are written."""
    keys = {
        value_key: stored_value(result.value),
        "first": None if result.first is None else list(result.first),
        "themes": list(result.themes),
        "level": result.level,
        "reason": result.reason,
        "gives_away": stored_value(result.gives_away),
    }
    return _filled(keys)


def toml_value(value: Any) -> Item:
    if isinstance(value, dict):
        pairs = ", ".join(f"{key} = {toml_value(each).as_string()}" for key, each in value.items())
        return tomlkit.value(f"{{ {pairs} }}")
    if isinstance(value, str):
        # tomlkit writes an escape as \e, which TOML 1.0 does not have.
        parts = (tomlkit.string(part).as_string()[1:-1] for part in value.split("\x1b"))
        return tomlkit.value('"' + "\\u001b".join(parts) + '"')
    item: Item = tomlkit.item(value)
    return item


def toml_lines(keys: Mapping[str, Any]) -> str:
    return "".join(f"{key} = {toml_value(value).as_string()}\n" for key, value in keys.items())


def library_text(problems: Iterable[Problem], comment: str = "") -> str:
    heading = "".join(f"# {line}".rstrip() + "\n" for line in comment.splitlines())
    tables = (table for problem in problems for table in _tables(problem))
    return "\n".join([f"{heading}format = {FORMAT}\n", *tables])


def _tables(problem: Problem) -> Iterator[str]:
    keys = {
        "id": problem.id,
        "title": problem.title,
        "game": "" if problem.game == BRIDGE else problem.game,
        **problem.fields,
        **result_keys(problem.value_key, problem.stored),
        "suit": problem.suit,
        "note": problem.note,
        "answer_note": problem.answer_note,
    }
    yield "[[problem]]\n" + toml_lines(_filled(keys))
    for printed in problem.printed:
        keys = {
            FIGURES[problem.value_key][0]: printed.figure,
            **{name: getattr(printed, name) for name in CREDITS},
            f"line_{problem.value_key}": stored_value(printed.line_value),
        }
        yield "[[problem.printed]]\n" + toml_lines(_filled(keys))


def _filled(keys: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in keys.items() if value not in (None, "")}
