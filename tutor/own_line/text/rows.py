"""A line written on several rows: an outline, bullets or numbered steps."""

import re
from collections.abc import Sequence
from typing import Final, NamedTuple

from tutor.reading.values import tidy

_MARKER: Final = re.compile(r"[-*•◦‣·>]+ |(?:step |#|\()?\d{1,2}[.):]+ ?(?=\D)|\(?[a-h]\) ", re.I)
_IF: Final = re.compile(r"(?:but |and |failing that,? )?(?:if|when|should)\b", re.I)
_OTHERWISE: Final = re.compile(r"(?:otherwise|(?:or )?else|if not)\b", re.I)
_GOES_ON: Final = re.compile(r"(?:then|and|but|next|this)\b", re.I)
_MID_SENTENCE: Final = re.compile(r"[a-z(]|(?:North|South|East|West)\b")
_WRAPPED: Final = 50  # characters: a shorter row was ended on purpose


class _Row(NamedTuple):
    depth: int
    text: str
    is_marked: bool

    @property
    def is_case(self) -> bool:
        return bool(_IF.match(self.text) or _OTHERWISE.match(self.text))


def one_row(text: str) -> str:
    """The same line as running text, with the cases that hang from a step in brackets."""
    rows = _rows(text.splitlines())
    return _joined(rows, ". ") if len(rows) > 1 else tidy(text)


def lines_in(box: str) -> list[str]:
    """Several lines in one box. Each begins at the margin, with a step that has no bullet."""
    lines: list[list[str]] = [[]]
    for text in box.splitlines():
        rows = _rows([*lines[-1][-1:], text])
        if not text.strip():
            lines.append([])
            continue
        if len(rows) > 1 and not (rows[1].depth > rows[0].depth or rows[1].is_marked):
            is_new = not (rows[1].is_case or _GOES_ON.match(rows[1].text) or text[0].isspace())
            lines += [[]] * is_new
        lines[-1].append(text)
    return ["\n".join(each) for each in lines if each]


def _rows(texts: Sequence[str]) -> list[_Row]:
    """A row that a terminal has wrapped is made whole."""
    rows: list[_Row] = []
    is_cut = False
    for text in filter(str.strip, texts):
        words, depth = tidy(text), len(text.expandtabs(4)) - len(text.expandtabs(4).lstrip())
        marker = _MARKER.match(words)
        if is_cut and not marker and _MID_SENTENCE.match(words):
            rows[-1] = rows[-1]._replace(text=f"{rows[-1].text} {words}")
        else:
            rows.append(_Row(depth, words[marker.end() if marker else 0 :], bool(marker)))
        is_cut = len(text) >= _WRAPPED and not words.endswith((".", ":", "!"))
    return rows


def _joined(rows: Sequence[_Row], joint: str) -> str:
    """The first row and its equals, each followed by the rows that stand further in."""
    said, before, at = "", None, 0
    while at < len(rows):
        row = rows[at]
        end = next((n for n in range(at + 1, len(rows)) if rows[n].depth <= row.depth), len(rows))
        text, inner = row.text.rstrip(".,;"), rows[at + 1 : end]
        if inner and not inner[0].is_case:  # steps under a heading, such as "if it loses:"
            text += " " + ("" if text.endswith(":") else ", ") + _joined(inner, "; ")
        elif inner:
            cases = _joined(inner, "; ")
            text += f" (then, {cases})" if _IF.match(cases) else f"; {cases}"
        if before and not row.is_case and not _GOES_ON.match(text):
            # A step that stands level with a case is what happens if the case does not.
            is_else = _IF.match(before.text) and not _OTHERWISE.match(before.text)
            text = ("otherwise " if is_else else "next ") + text
        said, before, at = said + joint * bool(said) + text, row, end
    return said
