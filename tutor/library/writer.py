"""Problems as TOML text, and files that are written whole or not at all."""

import os
import secrets
import shutil
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from fractions import Fraction
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.items import Item

from tutor.library.entries import FIGURES
from tutor.library.problem import BRIDGE, FORMAT, Printed, Problem, ProblemAnswer, Takes
from tutor.model.errors import InputError
from tutor.reading.files import file_name


def stored_value(value: Fraction | Takes) -> str | dict[str, str]:
    if isinstance(value, Fraction):
        return str(value)
    return {str(tricks): str(chance) for tricks, chance in value}


def result_keys(value_key: str, result: ProblemAnswer) -> dict[str, Any]:
    """The keys that hold the tutor's own answer, in the order they are written."""
    keys = {
        value_key: None if result.value is None else stored_value(result.value),
        "first": None if result.first is None else list(result.first),
        "themes": list(result.themes),
        "level": result.level,
    }
    return {key: value for key, value in keys.items() if value is not None}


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
        "note": problem.note,
    }
    yield "[[problem]]\n" + toml_lines(_filled(keys))
    for printed in problem.printed:
        yield "[[problem.printed]]\n" + toml_lines(_printed_keys(problem.value_key, printed))


def _printed_keys(value_key: str, printed: Printed) -> dict[str, Any]:
    return _filled(
        {
            FIGURES[value_key][0]: printed.figure,
            "source": printed.source,
            "url": printed.url,
            "via": printed.via,
            "erratum": printed.erratum,
            "line": printed.line,
            f"line_{value_key}": "" if printed.line_value is None else str(printed.line_value),
        }
    )


def _filled(keys: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in keys.items() if value != ""}


def refuse_unwritable(file: Path) -> None:
    """Say so before a long run, and not after it."""
    name, real = file_name(file), file.resolve()
    if real.exists() and not real.is_file():
        raise InputError(f"cannot write {name}: it is not a plain file; name one")
    if not real.parent.is_dir():
        raise InputError(f"cannot write {name}: its folder does not exist; create it first")
    if not all(os.access(path, os.W_OK) for path in (real, real.parent) if path.exists()):
        raise InputError(f"cannot write {name}: permission denied; choose another place")


def write_whole(contents: Mapping[Path, bytes]) -> None:
    """No file is replaced until every one's new contents are safely on the disk."""
    drafts: dict[Path, Path] = {}
    try:
        for file, content in contents.items():
            refuse_unwritable(file)
            real = file.resolve()  # a link stays a link
            draft = drafts[real] = real.with_name(f".{secrets.token_hex(8)}.tmp")
            with draft.open("xb") as stream:
                stream.write(content)
                stream.flush()
                os.fsync(stream.fileno())
            if real.exists():
                shutil.copymode(real, draft)
        for file, draft in drafts.items():
            os.replace(draft, file)
    except OSError as error:
        cause = (error.strerror or str(error)).lower()
        raise InputError(f"cannot write {file_name(file)}: {cause}") from None
    finally:
        for draft in drafts.values():
            with suppress(OSError):
                draft.unlink()
