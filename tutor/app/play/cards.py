"""The cards in a link, and the verdict on one as the page takes it."""

from typing import Final, NamedTuple

from tactics.cards import NO_CARD, RUFF, SUIT, Card, letter
from tutor.app.events import Message, Misfilled
from tutor.coach import PlaySoFar, Verdict
from tutor.endgames.cards import SYMBOLS
from tutor.model.errors import InputError
from tutor.model.played import CLOCKWISE, SEAT_NAMES, Compass
from tutor.model.text.messages import quoted
from tutor.pages.card_faces import card_text
from tutor.pages.suit_table import SEATS

_CARDS: Final = {letter(card): card for card in (*SUIT, NO_CARD, RUFF)}


class SeatCard(NamedTuple):
    """One card that the user has played: `S2`, `NT`, `E-` for a discard, `WR` for a ruff.

    Among several suits a card has its `suit`, as in `NHQ`.
    """

    seat: Compass
    card: Card
    suit: str = ""

    def __str__(self) -> str:
        return self.seat + self.suit + letter(self.card)

    @property
    def shown(self) -> Message:
        return {"seat": SEATS.index(self.seat), "card": card_text(self.card)}

    def is_legal(self, play: PlaySoFar) -> bool:
        return not self.suit and self.card in play.legal(self.seat)

    def refused(self) -> Misfilled:
        card = SYMBOLS.get(self.suit, "") + card_text(self.card)
        cause = f"{SEAT_NAMES[self.seat]}'s {card} does not fit the play so far"
        return Misfilled(InputError(f"{cause}; change the question, or start again"), "cards")


def cards_in(fields: Message) -> list[SeatCard]:
    cards = []
    for word in str(fields.get("cards") or "").upper().replace(",", " ").split():
        seat, suit, rank = word[0], word[1:-1], word[1:][-1:]
        if seat not in CLOCKWISE or suit not in ("", *SYMBOLS) or rank not in _CARDS:
            cause = f"{quoted(word)} in this link is not a seat and a card, such as S2"
            raise Misfilled(InputError(f"{cause}; start the play again"), "cards")
        cards.append(SeatCard(seat, _CARDS[rank], suit))
    return cards


def shown(equals: Verdict) -> list[Message]:
    return [SeatCard(equals.seat, card).shown for card in equals.cards]


def verdict_message(verdict: Verdict, remark: str) -> Message:
    choices = verdict.turn.hinted
    # Only a mistake is worth the searches that find every right card.
    right = [] if verdict.is_right else [each for each in choices if each.is_right]
    return {
        "card": card_text(verdict.card),
        "isRight": verdict.is_right,
        "better": [card for each in right for card in shown(each)],
        "wasForced": len(choices) == len(verdict.cards) == 1,
        "mattered": not all(each.is_right for each in choices),
        "remark": remark,
    }
