"""The user plays a whole hand, and is told only at the end how he kept to the plan."""

from collections.abc import Iterator, Sequence
from typing import Final

from tutor.api.plan_report import pack_card_text
from tutor.app.events import Message
from tutor.app.play.cards import SeatCard
from tutor.coach import HandPlay, OpenHands, testing_deal
from tutor.explain import PlanAnswer
from tutor.model.hand.question import DEFENDING, Chair, DealtCard
from tutor.model.several.question import SUITS
from tutor.model.text.figures import percent
from tutor.model.text.prose import counted
from tutor.pages.drills import CardChoice, Continuation, Drill, Seat, Stock, TableEvent

_PLACES: Final = ("north", "south", "west", "east")  # as the table numbers its seats
_SEATS: Final = (0, 1, 3, 2)  # by `Chair`, and the other way round


def whole_hand(
    answer: PlanAnswer, deal: str, cards: Sequence[SeatCard], wants_hint: bool
) -> Message:
    """As `two_hands`. Off the plan a hint takes a search, so it is given only when wanted."""
    start = OpenHands(answer.hand, testing_deal(answer, deal))
    play, news = HandPlay.of(answer, start).defended(), 0
    for typed in cards:
        if play.table.is_over:
            break
        legal = (card for run in play.table.choices for card in run)
        seat = "NS"[play.table.to_play]
        spelt = {SeatCard(seat, card.rank, SUITS[card.suit]): card for card in legal}
        if typed not in spelt:
            raise typed.refused()
        play = play.after(spelt[typed])
        news, play = len([*_events(play.table)]), play.defended()
    table, hand = play.table, play.table.hand
    names = [getattr(hand.seats, place) for place in _PLACES]
    seats = [
        Seat(names[seat], place, _faces(table.dealt(seat)) if seat < DEFENDING else None)
        for seat, place in enumerate(_PLACES)
    ]
    drill = Drill(seats, Stock(f"Won {hand.won} of {hand.target}. Lost {hand.lost}.", ()))
    events, advice = (*_events(table),), ""
    if table.is_over:
        events += (*(("hold", _SEATS[each], _faces(table.dealt(each))) for each in range(4)),)
        node = drill.ending(*_outcome(play))
    else:
        hint = play.hint if wants_hint or not play.departure else None
        verb = "Play" if hand.tricks[-1].cards else "Lead"
        node = drill.turn(f"{verb} from {names[table.to_play]}.", [*_choices(table, hint)])
        advice = _advice(play, hint) if hint else ""
    return {
        "drill": drill.message(Continuation(events, node)),
        "last": None,
        "news": news,
        "advice": advice,
    }


def _in_order(cards: Sequence[DealtCard] | frozenset[DealtCard]) -> list[DealtCard]:
    return sorted(cards, key=lambda card: (card.suit, -card.rank))


def _faces(cards: frozenset[DealtCard]) -> tuple[str, ...]:
    return tuple(map(pack_card_text, _in_order(cards)))


def _events(table: OpenHands) -> Iterator[TableEvent]:
    held: dict[Chair, list[DealtCard]] = {
        player: _in_order(table.dealt(player)) for player in range(DEFENDING)
    }
    for trick in table.hand.tricks:
        for player, card in trick.plays():
            if player in held:
                yield "play", player, held[player].index(card)
                held[player].remove(card)
            else:
                yield "show", _SEATS[player], pack_card_text(card)
        if len(trick.cards) == len(_SEATS):
            yield "trick", "won" if trick.winner < DEFENDING else "lost"


def _choices(table: OpenHands, hint: DealtCard | None) -> Iterator[CardChoice]:
    held = _in_order(table.held(table.to_play))
    for run in table.choices:
        for card in run:
            yield CardChoice(table.to_play, (held.index(card),), card == hint, ())


def _advice(play: HandPlay, hint: DealtCard) -> str:
    if not play.departure:
        return f"The plan plays the {pack_card_text(hint)}."
    left = f"You left the plan at trick {play.departure.trick}."
    return f"{left} A quick look from here suggests the {pack_card_text(hint)}."


def _outcome(play: HandPlay) -> Iterator[str]:
    hand, is_made = play.table.hand, play.table.is_made
    contract = f"{hand.level}{hand.strain}"
    if is_made:
        yield f"You make {contract}" + (
            ", by a way of your own." if play.departure else ", as planned."
        )
    else:
        yield f"{contract} goes down: the defenders have {counted(hand.lost, 'trick')}."
    if play.departure:
        trick, played, planned = play.departure
        yield (
            f"You left the plan at trick {trick}, with the {pack_card_text(played)}. "
            f"The plan plays the {pack_card_text(planned)} there, and makes on this layout."
        )
        if is_made:
            yield "Your way may be as good, but one layout cannot show it. Replay deals another."
        for rival in () if is_made else play.answer.rivals:
            ours, its = (percent(each or 0, 0) for each in (play.answer.value, rival.value))
            yield f"The plan makes {ours} of layouts. {rival.name}, the best found makes {its}."
