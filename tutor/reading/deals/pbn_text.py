"""The games of a PBN file as tags and sections, before any bridge is read into them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Final

from tutor.reading.deals.board import FileNote

Tags = dict[str, str]  # by lower-case name

_TOKEN: Final = re.compile(
    r"""
      \[\s*+ (?P<tag>[A-Za-z]\w*+) \s*+ ["“]
        (?: (?P<wrapped>[^"”\[\]]{0,400}+) ["”]\s*+\] | (?P<value>.*?) (?: ["”][ \t]*+\] | $ ) )
    | (?P<brace> \{ )
    | (?: ^% | ; ) .*+
    | (?P<gap> \n [^\S\n]*+ (?=\n) )
    | (?P<words> (?: "[^"\n]*+" | [^\[{;\n] )++ )
    """,
    re.VERBOSE | re.MULTILINE,
)
_NESTED: Final = re.compile(r"\{(?:[^{}]++|\{[^{}]*+\})*+\}")
_TAG_LINE: Final = re.compile(r'^[ \t]*+\[[A-Za-z]\w*+\s*+"', re.MULTILINE)
_DEAL_TAG: Final = re.compile(r'\[\s*+Deal\s*+"', re.IGNORECASE)
_LONGEST_SECTION: Final = 2000  # lines

PLAYERS: Final = {"N": "north", "E": "east", "S": "south", "W": "west"}
OF_THE_TABLE: Final = frozenset({"declarer", "contract", "auction", "play"})
_ONCE_A_GAME: Final = frozenset({"event", "board", "deal", *PLAYERS.values()})
_SECTIONS: Final = frozenset({"auction", "play", "scoretable"})
_READ: Final = _ONCE_A_GAME | OF_THE_TABLE | _SECTIONS | {"vulnerable", "dealer", "result"}


@dataclass
class PbnGame:
    """`sections` has the lines under a tag. An empty line before it sets a game `apart`."""

    apart: bool = True
    tags: Tags = field(default_factory=dict)
    sections: dict[str, list[str]] = field(default_factory=dict)

    @property
    def has_a_table(self) -> bool:
        return any(self.tags.get(tag) for tag in OF_THE_TABLE)

    def section(self, tag: str) -> str:
        return " ".join(self.sections.get(tag, ()))


def games_in(text: str) -> Iterator[PbnGame | FileNote]:
    remarks: list[FileNote] = []
    game = None
    for piece in _inheriting(_pieces(text, remarks)):
        if game and _goes_on(game, piece):
            game.tags = piece.tags | {tag: value for tag, value in game.tags.items() if value}
            game.sections = piece.sections | game.sections
            continue
        yield from [game] if game else []
        game = piece
    yield from [game] if game else []
    yield from remarks


def _goes_on(game: PbnGame, piece: PbnGame) -> bool:
    """Whether only a repeated tag or a stray empty line parts them."""
    shared = (game.tags.keys() & piece.tags.keys()) - {"event"}
    if any(game.tags[tag] != piece.tags[tag] for tag in shared & _ONCE_A_GAME):
        return False
    if "deal" in shared and (piece.apart or "board" not in game.tags):
        return False
    if "board" in piece.tags and "board" not in game.tags and "deal" in game.tags:
        return False
    return not (game.has_a_table and (piece.has_a_table or (piece.apart and "deal" in piece.tags)))


def _pieces(text: str, remarks: list[FileNote]) -> Iterator[PbnGame]:
    """An empty line ends one, and so does a tag that a game has only once."""
    if "]\n[" not in text and "\n\n\n" in text:  # doubled line ends, from a bad conversion
        text = text.replace("\n\n", "\n")
    game = PbnGame()
    lines: list[str] = []
    for token in _tokens(text, remarks):
        tag = (token["tag"] or "").lower()
        if game.tags and (token["gap"] or (tag in _ONCE_A_GAME and tag in game.tags)):
            yield game
            game = PbnGame(apart=not tag)
        if tag in _READ and not game.tags.get(tag):  # the standard ignores a repeated tag
            value = " ".join((token["wrapped"] or token["value"] or "").split())
            game.tags[tag] = re.sub(r'\\(["\\])', r"\1", value)
            lines = game.sections.setdefault(tag, []) if tag in _SECTIONS else []
        elif tag and tag != "note":
            lines = []
        elif token["words"] and token["words"].strip() and len(lines) < _LONGEST_SECTION:
            lines.append(token["words"])
    if game.tags:
        yield game


def _tokens(text: str, remarks: list[FileNote]) -> Iterator[re.Match[str]]:
    """All but the comments in braces."""
    place, last_brace, hidden = 0, text.rfind("}"), []
    while token := _TOKEN.search(text, place):
        place = token.end()
        if not token["brace"]:
            yield token
            continue
        place = _end_of_comment(text, token.start(), last_brace)
        if _DEAL_TAG.search(text, token.start(), place):
            hidden.append(token.start())
    if hidden:
        line = text.count("\n", 0, hidden[0]) + 1
        others = f", as do {len(hidden) - 1} more" * (len(hidden) > 1)
        advice = "to have it read, close the comment with } before it"
        remarks.append(FileNote(f"the comment at line {line} holds a deal{others}; {advice}"))


def _end_of_comment(text: str, start: int, last_brace: int) -> int:
    """By the standard it is the first `}`. But some files nest braces, and some forget one."""
    end = text.index("}", start) + 1 if start < last_brace else len(text)
    inner = text.find("{", start + 1, end) if start < last_brace else end
    if inner < 0:
        return end
    nested = _NESTED.match(text, start) if start < last_brace else None
    if nested and not _TAG_LINE.search(text, end, nested.end()):
        return nested.end()
    tag = _TAG_LINE.search(text, start, inner)
    return tag.start() if tag else end


def _inheriting(games: Iterator[PbnGame]) -> Iterator[PbnGame]:
    """`#` repeats the last value of a tag, and after `##` each value holds until the next."""
    standing: Tags = {}
    last: Tags = {}
    for game in games:
        tags = dict(standing)
        for tag, value in game.tags.items():
            if value.startswith("##"):
                tags[tag] = standing[tag] = value[2:]
            else:
                tags[tag] = last.get(tag, "") if value == "#" else value
                if tag in standing:
                    standing[tag] = tags[tag]
        last |= tags
        game.tags = {tag: "" if value == "?" else value for tag, value in tags.items()}
        yield game
