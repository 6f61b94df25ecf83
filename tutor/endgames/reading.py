"""Cards, suits and scores as people write them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Final

from tutor.endgames.cards import SUIT_NAMES, OpenHand, PackCard, hand
from tutor.model.errors import InputError
from tutor.model.text.messages import quoted
from tutor.model.text.prose import counted, listed

EndingFields = Mapping[str, object]  # by column name; None or blank is the default
Pack = Mapping[str, int]  # the rank of each face
LONGEST_TEXT: Final = 400  # a hand of 26 cards, however it is spelt, is far shorter

_PLAIN: Final = str.maketrans("♠♤♥♡♣♧♦♢–—−", "SSHHCCDD---", "\ufe0e\ufe0f\u200b\"'[]()")
_RANK: Final = "[2-9TJQKA]"
_SHORT_PACK: Final = "Schnapsen has only the ace, ten, king, queen and jack"


class BadEnding(InputError):
    """Bad input, and the columns that are to blame, which a form can mark."""

    columns: tuple[str, ...] = ()


@contextmanager
def blaming(*columns: str) -> Iterator[None]:
    """Bad input within is the fault of these columns, unless others have been blamed already."""
    try:
        yield
    except BadEnding:
        raise
    except InputError as error:
        raise fault(str(error), *columns) from None


def fault(message: str, *columns: str) -> BadEnding:
    error = BadEnding(message)
    error.columns = columns
    return error


def texts(fields: EndingFields, columns: Sequence[str]) -> dict[str, str]:
    """Every column as text. A list, as TOML or Python would give, is read as its items."""
    if unknown := [name for name in fields if name not in columns]:
        raise InputError(f"there is no field {quoted(unknown[0])}: use {listed(columns, 'or')}")
    found = {}
    for name in columns:
        value = fields.get(name)
        if isinstance(value, Iterable) and not isinstance(value, str):
            value = ",".join(map(str, value))
        found[name] = "" if value is None else str(value).strip()
        if len(found[name]) > LONGEST_TEXT:
            raise fault(f"{name} is over {LONGEST_TEXT} characters long: give one position", name)
    return found


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).translate(_PLAIN).upper()


def _faces(text: str, what: str) -> Iterator[tuple[str, str]]:
    """Each (suit, face). No rank shares a letter with a suit, so either may come first."""
    plain = _plain(text).replace("10", "T")
    if re.fullmatch(rf"(?:(?:{_RANK}*|-)\.){{3}}(?:{_RANK}*|-)", plain):
        plain = " ".join(
            s + (held or "-") for s, held in zip("SHDC", plain.split("."), strict=True)
        )
    plain = re.sub(r"(?<![^\s,;])([SHCD]):?\s+(?=[-2-9TJQKA]+(?![^\s,;]))", r"\1", plain)
    suit = ""  # carries over in "♥ A Q 8"
    for word in re.findall(r"[^\s,;/]+", plain):
        if re.fullmatch(rf"(?:[SHCD]:?(?:{_RANK}+|-))+", word):
            groups = re.findall(rf"([SHCD]):?({_RANK}*)", word)
            suit = groups[-1][0]
        elif re.fullmatch(rf"(?:{_RANK}+[SHCD])+", word):
            groups = [(s, faces) for faces, s in re.findall(rf"({_RANK}+)([SHCD])", word)]
            suit = ""
        elif suit and re.fullmatch(rf"{_RANK}+", word):
            groups = [(suit, word)]
        elif word == "-":
            groups = []
        else:
            raise InputError(
                f"cannot read {quoted(text)} as {what}: "
                f"{quoted(word)} is not a rank with a suit; write KS, SK, ♠K or ♥AQJ"
            )
        yield from ((s, face) for s, faces in groups for face in faces)


def read_cards(text: str, pack: Pack, what: str) -> OpenHand:
    """`KS`, `SK`, `♠K`, `♥AQ8 ♣AQJ8` or `AQ.K.-.J`, with `10` or `T`, in either case."""
    cards = []
    for suit, face in _faces(text, what):
        card = PackCard(suit, pack.get(face, 0), face)
        if face not in pack:  # Femkort's has every face
            raise InputError(f"{card} in {what} is not in the pack: {_SHORT_PACK}")
        cards.append(card)
    return hand(cards)


def read_card(text: str, pack: Pack, what: str) -> PackCard | None:
    if not text:
        return None
    cards = read_cards(text, pack, what)
    if len(cards) != 1:
        raise InputError(f"{what} is given as {quoted(text)}: name one card, such as KS")
    return cards[0]


def read_suit(text: str, what: str) -> str:
    plain = _plain(text)
    for suit, name in SUIT_NAMES.items():
        if plain in (suit, name.upper(), name.upper()[:-1]):
            return suit
    raise InputError(f"cannot read {quoted(text)} as {what}: write S, H, D or C")


def read_seat(text: str, seats: tuple[str, str], what: str) -> int | None:
    """A seat by its name or initial."""
    if not text:
        return None
    for seat, name in enumerate(seats):
        if text.lower() in (name.lower(), name[0].lower()):
            return seat
    raise InputError(f"cannot read {quoted(text)} as {what}: write {seats[0]} or {seats[1]}")


def read_points(text: str, what: str, example: str) -> tuple[int, ...]:
    """As many whole numbers as `example` has."""
    count = len(example.split(","))
    plain = _plain(text)
    if count == 1:
        plain = re.sub(r"[.,]0+$", "", plain)  # a spreadsheet's 24.0
    parts = re.split(r"\s*[-,;:/]\s*|\s+", plain)
    if len(parts) != count or not all(re.fullmatch("[0-9]{1,3}", part) for part in parts):
        shape = "a whole number" if count == 1 else "the leader's, then the follower's"
        raise InputError(f"cannot read {quoted(text)} as {what}: give {shape}, such as {example}")
    return tuple(map(int, parts))


def refuse_repeats(**places: OpenHand) -> None:
    """The cards are given by column."""
    for card, count in Counter(card for place in places.values() for card in place).items():
        if count > 1:
            columns = [column for column, place in places.items() if card in place]
            raise fault(f"{card} is given more than once: the pack has one of each card", *columns)


def refuse_uneven(sizes: Mapping[str, int]) -> None:
    """`sizes` gives each player's number of cards, by his name."""
    for name, size in sizes.items():
        if not size:
            raise InputError(f'{name} has no cards: give both hands, such as "KS QH" "AS JH"')
    if len(set(sizes.values())) > 1:
        held = [f"{name} has {counted(size, 'card')}" for name, size in sizes.items()]
        raise InputError(f"{listed(held)}: give both the same number")


def with_led(leader: OpenHand, led: PackCard | None, short: bool, whose: str) -> OpenHand:
    """The leader's hand with the led card in it; a hand one card `short` has just played it."""
    if led is None or led in leader:
        return leader
    if not short:
        raise fault(f"the led card {led} is not in {whose} hand: list it there too", "led")
    return hand((*leader, led))
