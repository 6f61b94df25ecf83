"""The user plays all four hands. After each card the question is asked again, as `--played`."""

from collections.abc import Sequence
from dataclasses import replace

from tutor.app.events import Listener, Message
from tutor.app.links import link_fields
from tutor.app.play.cards import SeatCard, shown, verdict_message
from tutor.app.solved import solved
from tutor.coach import Turn, Verdict, remark, why_stopped, worth_words
from tutor.explain import inferences, seat_name
from tutor.model.played import DEFENDERS, HANDS, falls
from tutor.model.question import Goal, Question
from tutor.model.text.figures import decimal, percent
from tutor.model.text.prose import capitalised, counted, listed
from tutor.pages.drills import Continuation
from tutor.pages.suit_table import SuitTable, past_discards


def four_hands(question: Question, cards: Sequence[SeatCard], listener: Listener) -> Message:
    """The play is for the goal while it is open, and then for the most tricks."""
    asked = solved(question, listener)
    start, table = asked.coach.now, SuitTable(asked.coach.now)
    most = asked.for_the_most.now if asked.coach.goal.tricks else start
    turn, most, last, news = past_discards(start), past_discards(most), None, 0
    for count, played in enumerate(cards, start=1):
        if not played.is_legal(turn.play):
            raise played.refused()
        if count == len(cards):
            last = _verdict(turn, most, played) if played.seat in HANDS else None
            news = len(table.events(turn.play.after(played.seat, played.card)))
        turn, most = (past_discards(each.after(played.seat, played.card)) for each in (turn, most))
    play, seats = turn.play, question.seats
    judged = turn if play.seats and turn.is_open else most
    worths = sorted(judged.hinted, key=lambda each: -each.value)
    if play.seats:
        name = seat_name(play.seats[0], seats)
        prompt = f"Play from {name}." if worths else f"What does {name} play?"
        choices = [table.choice(each, each.is_right) for each in judged.hinted]
        node = table.drill.turn(prompt if play.trick else "Which card is led?", choices)
    else:
        is_stranded = not play.stopped and any(map(play.held, HANDS))
        stranded = "There is no entry to the cards that are left." * is_stranded
        made = f"You make {counted(play.won, 'trick')}."
        node = table.drill.ending(why_stopped(play, seats), stranded, made)
    now = replace(question, conditions=play.known)
    return {
        "drill": table.drill.message(Continuation(table.events(play), node)),
        "last": last,
        "news": news,
        "position": None if play.stopped else link_fields(now),
        "defenders": [SeatCard(seat, card).shown for seat in "WE" for card in play.legal(seat)],
        "odds": _odds(judged, question.goals[0]) if play.seats else "",
        "worths": [*map(_worth, worths)],
    }


def _verdict(turn: Turn, most: Turn, played: SeatCard) -> Message:
    """Once the goal is made or lost, its printed line still plays on, and is no mistake."""
    verdict = turn.verdict(played.seat, played.card)
    if not turn.is_open and (
        most.verdict(played.seat, played.card).is_right or played.card not in turn.printed_cards
    ):
        verdict = most.verdict(played.seat, played.card)
    return verdict_message(verdict, remark(verdict))


def _worth(equals: Verdict) -> Message:
    """If a planned card is not the best at face value, each is labelled with its ground."""
    has_two = any(each.is_right and each.other_answer for each in equals.turn.verdicts)
    label = "Best" * equals.is_right
    if equals.is_right and has_two:
        label = "Best at face value" if equals.is_best and equals.other_answer else "As planned"
    figure = worth_words(equals.value, equals.turn.coach.goal)
    return {"cards": shown(equals), "figure": figure, "label": label}


def _odds(turn: Turn, goal: Goal) -> str:
    view, target = turn.face_value, turn.coach.goal.tricks
    value, layouts = view.worth.value, view.source.layouts
    if goal.kind in ("matchpoints", "imps"):
        shares = view.source.distribution.items()
        takes = [f"{counted(tricks, 'trick')} ({percent(share)})" for tricks, share in shares]
        odds = f"best play takes {listed(takes, 'or')}."
    elif target:
        odds = f"the chance of {counted(target, 'trick')} is {percent(value)}."
    else:
        odds = f"best play averages {decimal(value)} tricks in all."
    said = [capitalised("at face value, " * any(falls(turn.play.known.played, DEFENDERS)) + odds)]
    if goal.tricks and not target:
        fate = "You have made" if turn.play.won >= goal.tricks else "No line now makes"
        said.insert(0, f"{fate} {counted(goal.tricks, 'trick')}.")
    return " ".join([*said, *inferences(layouts, turn.coach.seats)])
