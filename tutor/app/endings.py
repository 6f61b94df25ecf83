"""The Endgames screen's one request: a Femkort or Schnapsen position, solved and ready to play."""

from contextlib import suppress
from typing import Final

from tutor.app.events import Listener, Message, Misfilled
from tutor.app.forms import refuse_unknown
from tutor.endgames.femkort.game import PACK
from tutor.endgames.games import GAMES
from tutor.endgames.reading import LONGEST_TEXT, BadEnding, read_cards
from tutor.endgames.schnapsen.game import ADD, COUNTED, SCHNAPSEN
from tutor.endgames.schnapsen.rules import SchnapsenDeal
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
    if isinstance(position, SchnapsenDeal) and position.marriage_led:
        return _with_a_question(given, position)
    if len(position.hands[0]) > _PLAYED_AT_ONCE:
        listener.tell("so-far", **_told(worked_ending(game.name, position, drills=False)))
        listener.tell("progress", doing="Setting it up to be played")
    return _told(worked_ending(game.name, position))


def _with_a_question(fields: Message, position: SchnapsenDeal) -> Message:
    """Ask whether the points include the marriage. Until that is said, nothing can be played."""
    typed = SCHNAPSEN.read({**fields, "marriage": ""})
    worth, seat = typed.marriage_led, typed.leader

    def score(deal: SchnapsenDeal) -> str:
        return f"he has {deal.points[seat] or f'{deal.pending[seat]} waiting for a trick'}"

    add = f"add it: {score(typed.with_marriage_added())}"
    if typed.may_include_marriage:
        ask = f"Do the leader's points already include the {worth}?"
        answers = {COUNTED: f"Yes: {score(typed)}", ADD: f"No, {add}"}
    else:
        ask = f"The leader's points do not include the {worth}. Did he declare it?"
        answers = {ADD: f"Yes, {add}", COUNTED: "No: leave the points as they are"}
    worked = worked_ending(SCHNAPSEN.name, position, drills=position.settled and not position.over)
    ask = f"{typed.led} is led from a marriage. {ask}"
    chosen = str(fields.get("marriage", "")).strip().lower()
    told = _told(worked, question={"ask": ask, "answers": answers, "chosen": chosen})
    return told if chosen else {**told, "spoken": ask}


def _told(worked: Worked, question: Message | None = None) -> Message:
    html = render(
        "app/screens/endgames-answer.html.j2", exercise=Exercise(worked), question=question
    )
    return {"html": html, "title": worked.name, "spoken": worked.explanation.headline}


def _cards_in(fields: Message) -> dict[str, list[str]]:
    """Whichever can be read, so that the cards to tap keep up with a position half set up."""
    found = {}
    for name in filter(fields.__contains__, _CARD_FIELDS):
        with suppress(InputError):
            cards = read_cards(str(fields[name])[:LONGEST_TEXT], PACK, name)
            found[name] = [card.code for card in cards]
    return found
