"""Stored answers brought up to date in place. Everything else in a file stays as it was."""

import codecs
import tomllib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import AoT, Table

from tutor.library.keys import plain_key
from tutor.library.making import answered
from tutor.library.problem import Problem
from tutor.library.solving import Finding
from tutor.library.stored.entries import read_problem
from tutor.library.stored.reader import problem_tables, read_text
from tutor.library.stored.writer import result_keys, stored_value, toml_lines, toml_value
from tutor.library.themes import WORKED_OUT
from tutor.model.errors import InputError
from tutor.system.files import file_name
from tutor.system.writing import amend, refuse_unwritable


class Change(NamedTuple):
    """One key of a problem, or of its `printed`-th figure. `old` is None for a new key."""

    key: str
    old: Any
    new: Any
    printed: int | None = None

    def __str__(self) -> str:
        old = "nothing" if self.old is None else toml_value(self.old).as_string()
        return f"{self.key}: {old} → {toml_value(self.new).as_string()}"


class Update(NamedTuple):
    before: Problem
    after: Problem

    @property
    def changes(self) -> list[Change]:
        key = self.before.value_key
        old, new = (result_keys(key, problem.stored) for problem in self)
        changes = [Change(name, old.get(name), new[name]) for name in new]
        figures = zip(self.before.printed, self.after.printed, strict=True)
        for index, pair in enumerate(figures):
            was, now = (stored_value(each.line_value) for each in pair)
            changes.append(Change(f"line_{key}", was, now, index))
        return [change for change in changes if change.old != change.new]


def refreshed(finding: Finding) -> Problem:
    """The problem with today's answer, if that is sound. Its author's own themes stay."""
    problem = finding.problem
    if not finding.is_sound or finding.unread_lines:
        return problem
    themes = (*finding.today.themes, *(each for each in problem.themes if each not in WORKED_OUT))
    if set(themes) == set(problem.themes):
        themes = problem.themes
    return answered(replace(finding, today=replace(finding.today, themes=themes)))


def updates(findings: Iterable[Finding]) -> list[Update]:
    every = (Update(finding.problem, refreshed(finding)) for finding in findings)
    return [update for update in every if update.before != update.after]


def write_updates(due: Iterable[Update]) -> None:
    by_file: dict[Path, list[Update]] = {}
    for update in due:
        assert update.before.place
        by_file.setdefault(update.before.place.file, []).append(update)
    amend(by_file, lambda file: _updated(file, by_file[file]))


def refuse_to_update(file: Path) -> None:
    """Any encoding but UTF-8 is a guess, and a wrong guess must not replace the author's words."""
    refuse_unwritable(file)
    content = file.read_bytes()
    if content.decode("utf-8", "replace").encode() != content or b"\0" in content:
        raise InputError(
            f"{file_name(file)} is not in UTF-8, so nothing is written;"
            " save it as UTF-8 in your editor, and run the update again"
        )


def _updated(file: Path, due: Sequence[Update]) -> bytes:
    refuse_to_update(file)
    name, text = file_name(file), read_text(file)
    if not _holds(file, text, (update.before for update in due)):
        raise InputError(f"{name} was edited during the check, so nothing is written; run it again")
    try:
        document = tomlkit.parse(text if text.endswith("\n") else text + "\n")
        tables = _under(document, "problem")
        for update in due:
            assert update.before.place
            _amend(tables[update.before.place.number - 1], update.changes)
        amended = document.as_string()
        # Read it back, so that an odd layout can never cost a teacher his file.
        is_safe = _holds(file, amended, (update.after for update in due)) and (
            list(_untouched(text)) == list(_untouched(amended))
        )
    except (TOMLKitError, InputError):
        is_safe = False
    if not is_safe:
        raise InputError(
            f"{name} cannot be updated as it is laid out, so nothing is written;"
            " start each problem with [[problem]], and give each key a line"
        )
    return _saved_like(file.read_bytes(), amended)


def _holds(file: Path, text: str, problems: Iterable[Problem]) -> bool:
    tables = problem_tables(file, text)
    try:
        return all(
            each.place
            and replace(read_problem(tables[each.place.number - 1]), place=each.place) == each
            for each in problems
        )
    except (IndexError, InputError):  # it has been removed, or damaged
        return False


def _untouched(text: str) -> Iterator[tuple[str, str]]:
    """Each key of each problem that no update may alter."""
    ours = {"chance", "average", "takes", "value", "first", "themes", "level", "printed"}
    ours |= {"reason", "gives_away"}
    for table in _under(tomllib.loads(text), "problem"):
        yield from ((key, repr(table[key])) for key in table if plain_key(key) not in ours)


def _spelling(table: Any, key: str) -> str | None:
    return next((each for each in table if plain_key(each) == key), None)


def _under(table: Any, key: str) -> Any:
    value = table[_spelling(table, key)]
    return [value] if isinstance(value, dict) else value


def _amend(problem: Any, changes: Sequence[Change]) -> None:
    for change in changes:
        table = problem if change.printed is None else _under(problem, "printed")[change.printed]
        if spelt := _spelling(table, change.key):
            _replace(table, spelt, change.new)
        elif isinstance(table, Table):
            # tomlkit would put the key below any comment that introduces the next problem.
            items = [item for key, item in table.value.body if key]
            plain = [item for item in items if not isinstance(item, Table | AoT)]
            plain[-1].trivia.trail += toml_lines({change.key: change.new})
        else:
            table[change.key] = toml_value(change.new)


def _replace(table: Any, key: str, value: Any) -> None:
    old, new = table.item(key), toml_value(value)
    lines = old.as_string().split("\n")
    table[key] = new
    # Comments inside a list or table of several lines move below it.
    for line in lines if len(lines) > 1 and not isinstance(old, str) else ():
        if comment := _comment_in(line):
            table.item(key).trivia.trail += comment + "\n"


def _comment_in(line: str) -> str:
    quote = ""
    for index, char in enumerate(line):
        if char == "#" and not quote:
            return line[index:]
        if char in "\"'" and quote in ("", char):
            quote = "" if quote else char
    return ""


def _saved_like(original: bytes, text: str) -> bytes:
    """With the file's own line ends and byte order mark."""
    if b"\r\n" in original:
        text = text.replace("\n", "\r\n")
    return codecs.BOM_UTF8 * original.startswith(codecs.BOM_UTF8) + text.encode()
