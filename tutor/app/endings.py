"""The Endgames screen's one request: a Femkort or Schnapsen position, solved and ready to play."""

from contextlib import suppress
from typing import Final

from tutor.app.events import Listener, Message, Misfilled
from tutor.app.forms import refuse_unknown
from tutor.endgames.femkort.game import PACK
from tutor.endgames.games import GAMES
from tutor.endgames.reading import LONGEST_TEXT, BadEnding, read_cards
from tutor.model.errors import InputError
from tutor.pages.endgame_problems import worked_ending
from tutor.pages.templates import render
from tutor.pages.worked import Exercise, Worked
from tutor.reading.values import read_choice

_CARD_FIELDS: Final = ("west", "east", "leader", "follower", "led", "face_up", "unseen")
_PLAYED_AT_ONCE: Final = 6  # cards in a hand; with more, the answer does not wait for Play it


def ending(fields: Message, listener: Listener) -> Message:
    """The fields are `game`, and the arguments of that game's command."""
    given = dict(fields)
    try:
        game = read_choice("game", given.pop("game", ""), GAMES, "choose femkort or schnapsen")
    except InputError as error:
        raise Misfilled(error, "game") from None
    refuse_unknown(given, game.columns)
    listener.tell("read", cards=_cards_in(given))
    try:
        position = game.read(given)
    except BadEnding as error:
        raise Misfilled(error, *error.columns) from None
    listener.tell("progress", doing="Trying every card")
    if len(position.hands[0]) > _PLAYED_AT_ONCE:
        listener.tell("so-far", **_told(worked_ending(game.name, position, drills=False)))
        listener.tell("progress", doing="Setting it up to be played")
    return _told(worked_ending(game.name, position))


def _told(worked: Worked) -> Message:
    html = render("app/screens/endgames-answer.html.j2", exercise=Exercise(worked))
    return {"html": html, "title": worked.name, "spoken": worked.explanation.headline}


def _cards_in(fields: Message) -> dict[str, list[str]]:
    """Whichever can be read, so that the cards to tap keep up with a position half set up."""
    found = {}
    for name in filter(fields.__contains__, _CARD_FIELDS):
        with suppress(InputError):
            cards = read_cards(str(fields[name])[:LONGEST_TEXT], PACK, name)
            found[name] = [card.code for card in cards]
    return found
