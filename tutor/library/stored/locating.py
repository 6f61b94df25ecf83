"""Where problems and their keys stand in a library's text. tomllib keeps no positions."""

import re
from typing import Final

from tutor.library.keys import plain_key
from tutor.library.problem import KeyLines

# Strings and comments are matched too, so that nothing inside them is taken for a key.
_PIECE: Final = re.compile(
    r"""
      ^[ \t]*\[\[[ \t]*["']?(?P<problem>problem)["']?[ \t]*\]\]
    | ^[ \t]*\[\[?[ \t]*problem\.(?P<part>[\w-]+)[ \t]*\]
    | (?<![^\s{,])["']?(?P<key>[\w-]++)["']?[ \t]*=
    | \"\"\"(?:\\.|[^\\])*?\"{3,5} | '''.*?'{3,5}
    | "(?:\\.|[^"\\\n])*+" | '[^'\n]*+' | \#[^\n]*+
    """,
    re.VERBOSE | re.MULTILINE | re.DOTALL | re.IGNORECASE,
)


def problem_lines(text: str) -> list[tuple[int, KeyLines]]:
    """The line of each `[[problem]]`, and the lines of its keys."""
    found: list[tuple[int, dict[tuple[str, int | None], int]]] = []
    line, passed = 1, 0
    printed: int | None = None
    for piece in _PIECE.finditer(text):
        line, passed = line + text.count("\n", passed, piece.start()), piece.start()
        if piece["problem"]:
            found.append((line, {}))
            printed = None
        elif found and (name := piece["part"] or piece["key"]):
            key, lines = plain_key(name), found[-1][1]
            lines.setdefault((key, None if piece["part"] else printed), line)
            if piece["part"] and key == "printed":
                printed = 0 if printed is None else printed + 1
    return [*found]
