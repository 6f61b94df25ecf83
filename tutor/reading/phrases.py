"""The phrases of `--line`: steps, third hand's replies and conditions, one at a time."""

import re
from typing import Final, Literal, NamedTuple

from tactics.cards import ACE, JACK, KING, QUEEN, SUIT, TEN, Card, Cards
from tutor.model.prose import number
from tutor.reading.holdings import card_named

_WORDS: Final = {"ace": ACE, "king": KING, "queen": QUEEN, "jack": JACK, "knave": JACK} | {
    number(card): card for card in range(2, TEN + 1)
}
_CARD: Final = rf"(?:the )?(?:{'|'.join(_WORDS)}|10|kn|[2-9]|(?!a (?:low|small|round))[a-z])\b"
_SEAT: Final = r"(?:north|south|east|west)"
_LOW: Final = r"(?:a )?(?:low|small)(?: card| one)?"
_TO: Final = r"(?:up )?to(?:wards?)?"
_FROM: Final = rf"(?: from (?P<hand>{_SEAT}|dummy|hand))?"
_UNDER: Final = rf"(?:,? (?:unblocking|playing) (?P<third>{_CARD})(?: under it)?)?"
_GROUP: Final = (
    rf"(?:an(?:other|y)? honou?r|the other honou?r|{_LOW}|{_CARD} or (?:higher|lower)"
    rf"|{_CARD}(?:(?:, {_CARD})* or {_CARD})*)"
)
_ASIDE: Final = re.compile(
    rf"(?:,? (?:next|first|again|now|instead|so as not to block the suit"
    rf"|so that {_SEAT} can keep the lead|to put {_SEAT} on lead"
    rf"|to keep the lead in {_SEAT}|to keep a way into {_SEAT}'s hand)\b)*"
)

Kind = Literal["cash", "lead", "finesse", "duck", "low", "top", "concede", "same", "cover", "play"]


class Order(NamedTuple):
    """A step or a reply as written. A card that was not named is None."""

    kind: Kind
    text: str
    hand: str | None = None
    lead: Card | None = None
    third: Card | None = None
    against: Card | None = None


class Event(NamedTuple):
    """One condition as written. With no `defender`, either will do."""

    kind: Literal["wins", "loses", "plays", "absent", "covers", "void"]
    defender: str | None = None
    cards: Cards = ()


_STEPS: Final[tuple[tuple[Kind, str], ...]] = (
    ("same", r"(?:do )?the same(?: again)?|repeat(?! the)"),
    ("top", r"(?:play(?: on)?|cash(?: your winners)?) from the top"),
    ("concede", r"(?:give up|concede) a (?:trick|round)"),
    ("lead", rf"(?:lead |play )?(?:{_LOW}{_FROM} )?{_TO} (?P<third>{_CARD})"),
    ("finesse", rf"(?:take the )?finesse against (?P<against>{_CARD})"),
    ("finesse", rf"(?:(?:lead )?{_LOW}{_FROM} and )?finesse (?P<third>{_CARD})"),
    ("finesse", r"(?:take (?:the|a) |repeat the )?finesse"),
    ("duck", rf"(?:lead |play )?{_LOW}{_FROM} and duck"),
    ("duck", rf"duck(?: a round| a trick| one)?(?:,? leading)?{_FROM}"),
    ("duck", rf"play {_LOW} from both hands"),
    ("low", rf"(?:lead )?{_LOW}{_FROM} and play {_LOW}(?: from {_SEAT})?"),
    ("low", rf"(?:lead )?{_LOW}{_FROM} and (?:just )?cover(?: {_SEAT}'s card)?(?: cheaply)?"),
    ("lead", rf"(?:lead |play )?{_LOW} from (?P<hand>{_SEAT}|dummy|hand)"),
    ("lead", rf"lead {_LOW}"),
    (
        "lead",
        rf"lead (?P<lead>{_CARD}){_FROM} (?:{_TO}|and (?:finesse|overtake with|play)) "
        rf"(?P<third>{_CARD})",
    ),
    ("cash", rf"(?:cash|lay down|play) (?P<lead>{_CARD}){_FROM}{_UNDER}"),
    ("lead", rf"(?:lead|run) (?P<lead>{_CARD}){_FROM}(?: and (?:run it|let it run))?{_UNDER}"),
)
_REPLIES: Final[tuple[tuple[Kind, str], ...]] = (
    ("play", rf"(?:win with|cover with|rise with|go up with|play) (?P<third>{_CARD})"),
    ("cover", r"(?:cover|beat)(?: it)?(?: if you can)?"),
    ("low", rf"play {_LOW}(?! (?:to|from))"),
)
_MORE_CARDS: Final = re.compile(rf"(?:,| and|, and) ({_CARD})")
_EVENTS: Final = (
    (
        "void",
        rf"(?:(?P<who>{_SEAT}) |either(?: defender)? |someone |anyone )?(?:shows out|is void)",
    ),
    ("covers", rf"(?:(?P<who>{_SEAT}) covers|it is covered)"),
    ("loses", rf"(?P<who>{_SEAT}) wins(?: with (?P<cards>{_GROUP}))?"),
    ("plays", rf"(?:(?P<who>{_SEAT}) )?(?:plays|drops|(?:follows|rises) with) (?P<cards>{_GROUP})"),
    ("absent", rf"(?:nobody plays (?P<cards>{_GROUP})|no honou?r appears|both follow {_LOW})"),
    ("absent", rf"(?P<cards>{_GROUP}) (?:does not|doesn't) (?:appear|drop|fall)"),
    ("plays", rf"(?P<cards>{_GROUP}) (?:appears|drops|falls)(?: from (?P<who>{_SEAT}))?"),
    ("wins", rf"(?:it|this|that|the finesse|{_CARD}) (?:wins|holds|works)"),
    (
        "loses",
        rf"(?:it|this|that|the finesse|{_CARD}) (?:loses|fails)"
        rf"(?: to (?:(?P<who>{_SEAT})(?:'s)?)? ?(?P<cards>{_GROUP})?)?",
    ),
)


class Phrases:
    """A cursor over lower-case text. Each reader returns None and stays put if nothing fits."""

    def __init__(self, text: str, letters: str) -> None:
        self.text = text
        self.at = 0
        self._letters = letters

    @property
    def rest(self) -> str:
        return self.text[self.at :]

    def take(self, pattern: str | re.Pattern[str]) -> re.Match[str] | None:
        if match := re.compile(pattern).match(self.text, self.at):
            self.at = match.end()
        return match

    def steps(self) -> list[Order] | None:
        """One step, or several for `cash the ace and king`."""
        start = self.at
        self.take(rf"cross to (?:{_SEAT}|dummy|hand)(?: if need be)?(?: and|,) ")
        crossing = re.search(rf"{_SEAT}|dummy|hand", self.text[start : self.at])
        if (order := self._order(_STEPS)) is None:
            self.at = start
            return None
        orders = [order._replace(hand=order.hand or (crossing[0] if crossing else None))]
        while order.kind == "cash" and (more := _MORE_CARDS.match(self.text, self.at)):
            if (card := self._card(more[1])) is None:
                break
            self.at = more.end()
            orders.append(Order("cash", f"cash {more[1]}", lead=card))
        self.take(_ASIDE)
        return orders

    def reply(self) -> Order | None:
        return self._order(_REPLIES)

    def _order(self, forms: tuple[tuple[Kind, str], ...]) -> Order | None:
        for kind, form in forms:
            if match := re.compile(form + r"\b").match(self.text, self.at):
                parts = match.groupdict()
                named = {
                    role: self._card(word)
                    for role in ("lead", "third", "against")
                    if (word := parts.get(role))
                }
                if None not in named.values():
                    self.at = match.end()
                    return Order(kind, match[0], parts.get("hand"), **named)
        return None

    def event(self) -> Event | None:
        for kind, form in _EVENTS:
            if match := re.compile(form + r"\b").match(self.text, self.at):
                parts = match.groupdict()
                group = parts.get("cards") or ("an honour" if kind == "absent" else "")
                if (cards := self._group(group)) is not None:
                    self.at = match.start() + len(match[0].rstrip())
                    return Event(kind, parts.get("who"), cards)  # type: ignore[arg-type]
        return None

    def _card(self, words: str) -> Card | None:
        word = words.split()[-1]
        return _WORDS.get(word) or card_named(word, self._letters)

    def _group(self, text: str) -> Cards | None:
        if "hono" in text:
            return tuple(card for card in SUIT if card >= TEN)
        if re.fullmatch(_LOW, text):
            return tuple(card for card in SUIT if card < TEN)
        words = [
            word for word in re.split(r",? or |, ", text) if word not in ("higher", "lower", "")
        ]
        cards = [card for word in words if (card := self._card(word))]
        if len(cards) < len(words):
            return None
        if text.endswith("higher"):
            return tuple(card for card in SUIT if card >= cards[0])
        if text.endswith("lower"):
            return tuple(card for card in SUIT if card <= cards[0])
        return tuple(cards)
