"""Libraries on disk: one TOML file, or a folder of them.

A fault in a file as a whole is an `InputError`. A fault in one problem makes it `Unreadable`.
"""

import os
import re
import tomllib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from functools import cache
from pathlib import Path
from typing import Any, Final

from tutor.library.keys import KeyFault, plain_key, plain_keys, refuse_unknown
from tutor.library.problem import FORMAT, KeyLines, Library, Problem, Unreadable, Whereabouts
from tutor.library.stored.entries import read_id, read_problem
from tutor.library.stored.locating import problem_lines
from tutor.model.errors import InputError
from tutor.model.text.messages import quoted
from tutor.reading.values import whole
from tutor.system.files import MEGABYTE, file_name, open_text

MOST_MEGABYTES: Final = 10
MOST_PROBLEMS: Final = 20_000
MOST_FILES: Final = 20_000  # of any kind, so that a whole disk is not searched by mistake


def shipped_folder() -> Path:
    """Inside the package when installed from a wheel, and beside it in a checkout."""
    package = Path(__file__).resolve().parents[2]
    installed = package / "problems"
    return installed if installed.is_dir() else package.parent / "problems"


@cache
def shipped() -> Library:
    """The library that comes with the tutor."""
    return read_library(shipped_folder(), shipped_text)


def shipped_text(file: Path) -> str:
    return file.read_text("utf-8")


def read_text(file: Path) -> str:
    with open_text(file, megabytes=MOST_MEGABYTES, wanted="TOML text") as text:
        return text.read()


def read_library(
    source: str | os.PathLike[str], read: Callable[[Path], str] = read_text
) -> Library:
    name, files = file_name(source), _files(Path(source))
    if sum(file.stat().st_size for file in files if file.is_file()) > MOST_MEGABYTES * MEGABYTE:
        raise InputError(f"{name} is over {MOST_MEGABYTES} MB; split it into smaller libraries")
    texts = {file: read(file) for file in files}
    tables = {file: problem_tables(file, text) for file, text in texts.items()}
    count = sum(map(len, tables.values()))
    if count > MOST_PROBLEMS:
        raise InputError(
            f"{name} has over {MOST_PROBLEMS:,} problems; split it into smaller libraries"
        )
    if not count:
        raise InputError(f"{name} has no problems; start each with the line [[problem]]")
    seen: dict[str, Whereabouts] = {}
    return Library(
        tuple(each for file in files for each in _entries(file, texts[file], tables[file], seen))
    )


def read_libraries(sources: Sequence[str]) -> Library:
    """A file that is named twice, by itself and by its folder say, counts once."""
    if "" in sources:
        raise InputError("a library's name is empty; name a TOML file or a folder")
    real = cache(Path.resolve)
    entries: dict[object, Problem | Unreadable] = {}
    for entry in (entry for source in sources for entry in read_library(source).entries):
        assert entry.place
        entries.setdefault((real(entry.place.file), entry.place.number), entry)
    return Library(tuple(entries.values()))


def read_again(library: Library) -> Library:
    """The same entries, as their files now have them."""
    read = cache(read_library)
    places = (entry.place for entry in library.entries if entry.place)
    now = (read(place.file).entries[place.number - 1] for place in places)
    # An id that is repeated in another file is a fault that its own file does not show.
    pairs = zip(library.entries, now, strict=True)
    return Library(tuple(new if type(new) is type(old) else old for old, new in pairs))


def _files(source: Path) -> list[Path]:
    if not source.is_dir():
        return [source]

    def refuse(error: OSError) -> None:
        raise InputError(f"cannot read {file_name(error.filename)}: {error.strerror}".lower())

    files, met = [], 0
    for folder, folders, names in os.walk(source, onerror=refuse):
        folders[:] = [name for name in folders if not name.startswith(".")]
        if (met := met + len(folders) + len(names)) > MOST_FILES:
            raise InputError(
                f"{file_name(source)} holds over {MOST_FILES:,} files; name the library's folder"
            )
        files += [
            Path(folder, name)
            for name in names
            if name.lower().endswith(".toml") and not name.startswith(".")
        ]
    if not files:
        raise InputError(f"{file_name(source)} has no .toml files; name a library or its folder")
    return sorted(files)


def problem_tables(file: Path, text: str) -> list[dict[str, Any]]:
    try:
        top = plain_keys(_parsed(file, text))
        _refuse_other_formats(top)
        refuse_unknown(top, ("format", "problem"))
        tables = top.get("problem", [])
        if not isinstance(tables, list) or not all(isinstance(each, dict) for each in tables):
            raise KeyFault("problem", "start each problem with [[problem]], in double brackets")
    except KeyFault as fault:
        key = re.escape(fault.key)
        found = re.search(rf"""^[ \t\["']*{key}\b""", text, re.IGNORECASE | re.MULTILINE)
        line = text.count("\n", 0, found.start() if found else 0) + 1
        raise InputError(f"{file}, line {line}: {fault}") from None
    return tables


def _parsed(file: Path, text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text, parse_float=Decimal)
    except tomllib.TOMLDecodeError as error:
        cause, _, where = str(error).removesuffix(")").rpartition(" (at ")
        where = where.replace("end of document", f"line {len(text.splitlines())}")
        raise InputError(
            f"{file}, {where}: not valid TOML ({cause[:1].lower()}{cause[1:200]});"
            f" {_advice(file, text, where)}"
        ) from None
    except (RecursionError, ValueError, ArithmeticError):
        raise InputError(f"{file}: a value is far too long or deep for a library") from None


def _advice(file: Path, text: str, where: str) -> str:
    if file.suffix.lower() in (".csv", ".tsv"):
        return "make a library of a table with suit-tutor library"
    number = re.search(r"\d+", where)
    line = text.split("\n")[int(number[0]) - 1] if number else ""
    if re.search(r"=\s*[“”„‘’]", line):
        return 'use straight quotes (")'
    if "\N{NO-BREAK SPACE}" in line:
        return "retype the line's spaces, since one is a no-break space"
    return 'write each line as key = "value", and each key once'


def _refuse_other_formats(top: dict[str, Any]) -> None:
    if "format" not in top:
        raise KeyFault("format", f"the format is not given; start the file with format = {FORMAT}")
    version = whole(top["format"])
    if version is not None and version > FORMAT:
        cause = f"format {version} is newer than this suit-tutor reads (format {FORMAT})"
        raise KeyFault("format", f"{cause}; upgrade suit-tutor")
    if version != FORMAT:
        cause = f"there is no format {quoted(top['format'])}"
        raise KeyFault("format", f"{cause}; write format = {FORMAT}")


def _entries(
    file: Path, text: str, tables: list[dict[str, Any]], seen: dict[str, Whereabouts]
) -> Iterator[Problem | Unreadable]:
    located = problem_lines(text)
    for index, table in enumerate(tables):
        line, lines = located[index] if len(located) == len(tables) else (None, {})
        place = Whereabouts(file, index + 1, line)
        try:
            problem = replace(read_problem(table), place=place, lines=lines)
            if (earlier := seen.setdefault(problem.id.casefold(), place)) != place:
                cause = f"the id {quoted(problem.id)} is already used at {earlier}"
                raise KeyFault("id", f"{cause}; give each problem its own")
            yield problem
        except InputError as fault:
            name = _id_of(table) or f"{file.name} #{place.number}"
            yield Unreadable(name, place._replace(line=_line_of(fault, lines) or line), str(fault))


def _id_of(table: dict[str, Any]) -> str:
    try:
        return read_id({plain_key(key): value for key, value in table.items()})
    except InputError:
        return ""


def _line_of(fault: InputError, lines: KeyLines) -> int | None:
    """The line of the key at fault, if only one has it. A refusal starts by naming its key."""
    key = plain_key(fault.key if isinstance(fault, KeyFault) else str(fault).partition(' "')[0])
    found = [line for (name, _), line in lines.items() if name == key]
    return found[0] if len(found) == 1 else None
