"""A Femkort or Schnapsen ending for a page: worked out, and played against a perfect opponent."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from typing import Any, Final

from markupsafe import Markup

from tutor.endgames.cards import SUIT_NAMES, SYMBOLS, PackCard, names, spelt
from tutor.endgames.femkort.game import FEMKORT
from tutor.endgames.femkort.rules import EAST, SEATS
from tutor.endgames.femkort.words import FOR_EAST
from tutor.endgames.game import (
    CardValues,
    Endgame,
    Ending,
    Move,
    best_of,
    choice_matters,
    played_out,
    signed,
)
from tutor.endgames.games import GAMES
from tutor.endgames.schnapsen import planner, rules, story
from tutor.model.text.prose import Explanation, listed
from tutor.pages.drills import (
    FACE_DOWN,
    CardChoice,
    Continuation,
    Drill,
    Seat,
    Stock,
    TableEvent,
)
from tutor.pages.worked import Practice, Worked, practice, progress_key

_MOST_REPLIES: Final = 2  # of the opponent's equally good cards
_LOST: Final = "Against best play they all lose."
_NO_BETTER: Final = "No play of yours does better."
_AS_THEY_STAND: Final = "This is played with the points as they stand. The answer gives both cases."


def worked_ending(name: str, position: Ending, drills: bool = True) -> Worked:
    """Without `drills` there is no Play it, which takes longer than all the rest."""
    game = GAMES[name]
    answer = game.solve(position)
    seats = endgame_seats(game, position)
    diagram = [
        Seat(seat.name, seat.place, (*spelt(hand).split(), *(seat.cards or ())[len(hand) :]))
        for seat, hand in zip(seats, position.hands, strict=True)
    ]
    facts, explanation = _facts(position, answer.explanation)
    aim = "to win the last trick" if game is FEMKORT else "for the most game points"
    fields = game.fields(position)
    fields.pop("marriage", None)  # the same cards and points are the same problem
    drill = practice(lambda: endgame_drill(game, position)) if drills else Practice(None)
    ask = f"What do you {'play' if position.led else 'lead'} {aim}?"
    if game is FEMKORT and answer.value < 0:
        ask = "Can you win the last trick?"
    return Worked(
        key=progress_key(name, fields),
        name=ending_name(position),
        seats=tuple(diagram),
        facts=facts,
        ask="" if position.over else ask,
        explanation=explanation,
        practice=drill._replace(caveat=_AS_THEY_STAND) if answer.otherwise else drill,
    )


def ending_name(position: Ending) -> str:
    you = position.mover
    return f"{spelt(position.hands[you])} against {spelt(position.hands[1 - you])}"


def _facts(position: Ending, explanation: Explanation) -> tuple[tuple[str, ...], Explanation]:
    """What the question must tell, and the explanation without the diagram that it repeats."""
    opening, *rest = explanation.sections
    said = tuple(block for block in opening.blocks if isinstance(block, str))
    if not isinstance(position, rules.SchnapsenDeal):
        turn = f"{SEATS[position.leader]} has led {position.led}"
        facts: tuple[str, ...] = (
            f"You are {SEATS[position.mover]}. {turn if position.led else 'You lead'}.",
        )
        if position.mover == EAST:
            facts += (FOR_EAST,)
        return facts, replace(explanation, sections=(replace(opening, blocks=said), *rest))
    if position.face_up:
        unseen = listed(names(position.unseen))
        said += (f"{position.face_up} lies face up. You have not seen {unseen}.",)
    return said, replace(explanation, sections=tuple(rest))


def _shown(position: Ending, seat: int) -> tuple[str, ...]:
    """At the fifth trick the opponent holds all the unseen cards but one, face down."""
    unseen = position.unseen if isinstance(position, rules.SchnapsenDeal) else ()
    backs = len(unseen[1:]) * (seat != position.mover)
    return (*names(position.hands[seat]), *[FACE_DOWN] * backs)


def endgame_seats(game: Endgame[Any], position: Ending) -> tuple[Seat, ...]:
    """The student sits at the foot of the table, whichever seat is his."""
    you = position.mover
    called = (SEATS[you], SEATS[1 - you]) if game is FEMKORT else ("You", "Opponent")
    return tuple(
        Seat(called[seat != you], "south" if seat == you else "north", _shown(position, seat))
        for seat in (0, 1)
    )


def _stock(position: Ending) -> Stock | None:
    if not isinstance(position, rules.SchnapsenDeal):
        return None
    label = f"Trumps: {SYMBOLS[position.trump]} {SUIT_NAMES[position.trump]}"
    if position.closer is not None:
        label += f". {'You' if position.closer == position.mover else 'He'} closed the stock"
    return Stock(label, (FACE_DOWN, str(position.face_up)) if position.face_up else ())


def endgame_drill(game: Endgame[Any], position: Ending) -> Markup:
    """The page's data, or `TooLarge`."""
    drill = Drill(endgame_seats(game, position), _stock(position))
    leader = 1 - position.mover
    led = [("play", leader, position.hands[leader].index(position.led))] if position.led else []
    drill.is_hopeless = max(game.values(position).values()) < 0  # until some card proves worse
    turn = _Opponent(game, position.mover, drill).turn(position)
    return drill.data(Continuation(tuple(led), turn))


def _cost(game: Endgame[Any], values: CardValues, card: PackCard) -> str:
    if game is FEMKORT:
        return "That card throws away the last trick."
    worth, best = signed(values[card]), signed(max(values.values()))
    return f"In game points that card is worth {worth}, and the best {best}."


class _Opponent:
    def __init__(self, game: Endgame[Any], you: int, drill: Drill) -> None:
        self._game, self._you, self._drill = game, you, drill
        self.turn = cache(self._turn)

    def _turn(self, position: Ending) -> int:
        """The number of the student's turn, or of the ending."""
        game, state = self._game, self._game.state(position, self._you)
        if position.over:
            return self._drill.ending(state, _NO_BETTER * (position.payoff(self._you) < 0))
        values, own = game.values(position), game.best_card(position)
        choices = []
        for card in sorted(values, key=lambda card: card != own):
            slots = (position.hands[self._you].index(card),)
            if values[card] == values[own]:
                layouts: tuple[Ending, ...] = position.layouts(card)
                branches = tuple(
                    branch
                    for after in dict.fromkeys(layouts)
                    for branch in self._replies(after, tuple(self._sequel(position, card, after)))
                )
                remark = (
                    game.why(position, card)
                    if choice_matters(values)
                    else _LOST * (values[own] < 0)
                )
                choices.append(CardChoice(self._you, slots, True, branches, remark))
            else:
                self._drill.is_hopeless = False
                refuted = self._refutation(position, card)
                choices.append(
                    CardChoice(self._you, slots, False, (refuted,), _cost(game, values, card))
                )
        # Femkort's state gives the trace, which is for the student to count.
        count = "" if game is FEMKORT else f"{state} "
        return self._drill.turn(count + ("Your play." if position.led else "Your lead."), choices)

    def _replies(
        self, position: Ending, events: tuple[TableEvent, ...], most: int = _MOST_REPLIES
    ) -> Iterator[Continuation]:
        if position.over or position.mover == self._you:
            yield Continuation(events, self.turn(position))
            return
        values, own = self._game.values(position), self._game.best_card(position)
        equals = [card for card in best_of(values) if card != own]
        for card in [own, *equals][:most]:
            after = position.play(card)
            yield from self._replies(after, (*events, *self._events(position, card, after)), 1)

    def _refutation(self, position: Ending, card: PackCard) -> Continuation:
        """Best play to the end, with the unseen cards lying where the mistake costs most."""
        game, told = self._game, self._game.why(position, card)
        line: Iterable[Move[Any]]
        if isinstance(position, rules.SchnapsenDeal):
            after: Any = position.layouts(card)[story.costliest_layout(position, card)]
            line = planner.plan(after, 1 - self._you)  # the one that is `told`
        else:
            after = position.play(card)
            line = played_out(after, game.best_card)
        events = [*self._sequel(position, card, after)]
        events += [
            each for move in line for each in self._events(move.position, move.card, move.after)
        ]
        # The story has each marriage and draw in its place.
        events = [each for each in events if each[0] != "say"]
        events += [("hold", seat, _shown(position, seat)) for seat in (0, 1)]
        return Continuation(tuple(events), self._drill.ending(told))

    def _events(self, before: Ending, card: PackCard, after: Ending) -> Iterator[TableEvent]:
        yield "play", before.mover, before.hands[before.mover].index(card)
        yield from self._sequel(before, card, after)

    def _sequel(self, before: Ending, card: PackCard, after: Ending) -> Iterator[TableEvent]:
        """What a card brings about: a marriage, the end of the trick, cards drawn or known."""
        if isinstance(before, rules.SchnapsenDeal) and isinstance(after, rules.SchnapsenDeal):
            for news in story.news(before, card, after, self._you):
                yield "say", before.mover, news
            if before.face_up:
                yield "draw", before.mover
        if before.led is None and not after.over:
            return
        result = "marriage" if before.led is None else "won" if after.mover == self._you else "lost"
        if isinstance(after, rules.SchnapsenDeal):
            result += f": you {after.points[self._you]}, he {after.points[1 - self._you]}"
        yield "trick", result
        for seat, hand in enumerate(after.hands):
            if not set(hand) <= set(before.hands[seat]):
                yield "hold", seat, names(hand)
