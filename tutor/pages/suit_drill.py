"""Play it for a suit: every card the student might choose, and the defenders' chosen replies."""

from collections.abc import Iterator
from typing import Final, NamedTuple

from markupsafe import Markup

from tactics.cards import EAST, NO_CARD, TEN, WEST, Card, Cards, Holding
from tactics.position import UNLIMITED
from tutor.engine import Allowance, Worth
from tutor.explain.vocabulary import Vocabulary
from tutor.model.layouts import Layout, Results
from tutor.model.line import Round
from tutor.model.moment import Equals, Moment
from tutor.model.played import History, gone
from tutor.model.prose import counted
from tutor.model.question import Seats
from tutor.model.trick import leaders
from tutor.pages.drills import CardChoice, Continuation, Drill, NoChoice, TableEvent, seated
from tutor.pages.figures.trick_rows import result_of, why_stopped
from tutor.pages.real_cards import card_text, card_texts, real_cards, real_hands, spread
from tutor.pages.standards import Standard, played_out, punishment

VARIETY: Final = 36  # about how many different defences the explained line may meet
STEPS: Final = 20_000  # of the exact search, for all the wrong cards of one problem
_MOST_REPLIES: Final = 3  # to any one card
_ROUNDS_BY_HAND: Final = 2  # after these, top cards that are enough play themselves
_SEAT_OF: Final = {WEST: 2, EAST: 3}  # North and South keep their own numbers
_SEATS: Final = "NSWE"


class _Path(NamedTuple):
    """Best lines with the student's cards so far take `best`. `book` is where the line is."""

    best: tuple[Results, ...]
    book: Round | None
    variety: int


class _Onward(NamedTuple):
    branch: Continuation
    traps: int  # the most turns ahead at which a card is wrong
    is_ending: bool = False


def suit_drill(
    standard: Standard, start: Moment, words: Vocabulary, variety: int = VARIETY
) -> Markup:
    """The page's data, or `TooLarge`, `TooLong` or `NoChoice`."""
    played = standard.layouts.conditions.played
    drill = laid_out(standard.layouts.holding, played, words.seats)
    line = standard.line
    path = _Path((standard.judge.aim.needed(line.results),), line.first_round, variety)
    openings = Coach(standard, words, drill).onward(start, path, tuple(replayed(played)))
    if not (starts := [each.branch for each in openings if not each.is_ending]):
        raise NoChoice
    return drill.data(*starts)


def laid_out(holding: Holding, played: History, seats: Seats) -> Drill:
    """With declarer's unplayed cards face up."""
    north, south = (tuple(c for c in held if c not in gone(played)) for held in holding.hands)
    return Drill(seated(seats, north=north, south=south, west=None, east=None))


def replayed(history: History) -> Iterator[TableEvent]:
    """The tricks before the question. Their cards are in nobody's hand."""
    for played in history:
        if not played.thrown:
            yield from (("show", _SEATS.index(f.seat), card_text(f.card)) for f in played.falls)
        if played.winner:
            yield "trick", result_of(played)


class Coach:
    """It judges cards and plays the defence. `west` is his real holding, if that is known."""

    def __init__(
        self, standard: Standard, words: Vocabulary, drill: Drill, west: Cards | None = None
    ) -> None:
        self._west = west
        self._standard, self._words, self._drill = standard, words, drill
        self._judge, self._layouts = standard.judge, standard.layouts
        self._clock = Allowance(STEPS)

    def onward(self, moment: Moment, path: _Path, events: tuple[TableEvent, ...]) -> list[_Onward]:
        """The ways from here to the student's next card, or to an ending."""
        if not moment.is_declarers:
            return self._defend(moment, path, events)
        if self.is_settled(moment, path.best[0]):
            return [_Onward(self.success(moment, path.best[0], events), 0, is_ending=True)]
        choices = moment.choices()
        if moment.is_forced or [each.cards for each in choices] == [(NO_CARD,)]:
            (after,) = moment.tries()
            return self._defend(after, path, (*events, *self.events(moment, after)))
        return [self._turn(moment, choices, path, events)]

    def _turn(
        self, moment: Moment, choices: list[Equals], path: _Path, events: tuple[TableEvent, ...]
    ) -> _Onward:
        own = _books_card(moment, path.book)
        choices = sorted(choices, key=lambda each: own not in each.cards)
        tried = [moment.play(hand, own if own in cards else cards[-1]) for hand, cards in choices]
        worths = [self._judge.worth(after, path.best, self._clock) for after in tried]
        made: list[CardChoice] = []
        traps = 0
        for equals, after, worth in zip(choices, tried, worths, strict=True):
            held = moment.position.hands[equals.hand]
            slots = tuple(map(held.index, equals.cards)) if held else ()
            face = "" if held else card_text(equals.cards[0])
            if worth.value < self._judge.best:
                branch = self.mistake(after, path.best[0], worth)
                made.append(CardChoice(equals.hand, slots, False, (branch,), face=face))
                continue
            # Most of the variety goes to the first right card, which most students will choose.
            variety = path.variety // (3 if any(each.right for each in made) else 1)
            book = path.book if own in equals.cards else None
            onward = self._defend(after, _Path(worth.lines, book, variety), ())
            traps = max(traps, *(each.traps for each in onward))
            branches = tuple(each.branch for each in onward)
            made.append(CardChoice(equals.hand, slots, True, branches, face=face))
        node = self._drill.turn(self.prompt(moment), made)
        return _Onward(Continuation(events, node), traps + any(not each.right for each in made))

    def _defend(self, moment: Moment, path: _Path, events: tuple[TableEvent, ...]) -> list[_Onward]:
        """The replies to a right card, with the one that tests the student most first."""
        best = tuple(sorted(path.best, key=lambda each: not self.hopes(moment, each)))
        if not self.hopes(moment, best[0]):
            text = "A best line may play that card: it gives up here, to gain on other layouts."
            return [_Onward(Continuation(events, self._drill.ending(text)), 0, is_ending=True)]
        replies = self.instructive(moment, best[0])[: max(1, min(path.variety, _MOST_REPLIES))]
        ranked = []
        for card, after in replies:
            book = path.book
            if book and not after.cards:
                book = book.after(after.tricks[-1].second, card)
            following = _Path(best, book, path.variety // len(replies))
            ways = self.onward(after, following, (*events, *self.events(moment, after)))
            is_odd = after.usual.isdisjoint(self.hopes(after, best[0]))
            ranked.append(((card == NO_CARD, is_odd, -ways[0].traps), ways))
        ranked.sort(key=lambda each: each[0])
        # Where this defender has but one reply, the variety is his partner's.
        return ranked[0][1] if len(ranked) == 1 else [ways[0] for _, ways in ranked]

    def hopes(self, moment: Moment, wanted: Results) -> dict[Layout, int]:
        """The layouts still possible on which the line gains anything, and how much."""
        gain = self._judge.aim.gain
        return {each: worth for each in moment.held if (worth := gain(each, wanted[each]))}

    def instructive(self, moment: Moment, wanted: Results) -> list[tuple[Card, Moment]]:
        """Cards from layouts that the line wins, likeliest first, no two teaching the same."""

        def likelihood(reply: tuple[Card, Moment]) -> tuple[bool, int, int]:
            hopes = self.hopes(reply[1], wanted)
            usual = sum(hopes.get(layout, 0) for layout in reply[1].usual)
            return reply[0] != NO_CARD, usual, sum(hopes.values())

        lessons: dict[object, tuple[Card, Moment]] = {}
        for card, after in sorted(moment.replies.items(), key=likelihood, reverse=True):
            if self.hopes(after, wanted):
                tries = () if after.is_over else after.tries()
                answers = frozenset(t.cards[-1] for t in tries if self._judge.can_take(t, wanted))
                kind = card if card >= TEN else card != NO_CARD
                lessons.setdefault((kind, after.won, answers), (card, after))
        return list(lessons.values())

    def is_settled(self, moment: Moment, wanted: Results) -> bool:
        if moment.cards:
            return False
        if moment.is_over or not moment.owed(wanted):
            return True
        return len(moment.tricks) >= _ROUNDS_BY_HAND and moment.is_routine(wanted)

    def success(
        self, moment: Moment, wanted: Results, events: tuple[TableEvent, ...]
    ) -> Continuation:
        layout = moment.likeliest(self.hopes(moment, wanted))[0]
        rest, end = self._rest(moment, layout, wanted)
        lead_in = "The rest plays itself. " * (end is not moment)
        made = f"{lead_in}You make {counted(end.won, 'trick')}."
        ending = self._drill.ending(self._stop(end), made, self._lie(end, layout))
        return Continuation((*events, *rest), ending)

    def mistake(self, moment: Moment, best: Results, worth: Worth) -> Continuation:
        layout, tricks, wanted, fatal = punishment(self._judge, moment, best, worth.lines[0])
        rest, end = self._rest(moment, layout, wanted, deny=tricks)
        sequel = "after your card no play does" if fatal else "your best continuation does not"
        lesson = f"A best line makes {counted(tricks, 'trick')} on this layout; {sequel}."
        standard, own = self._standard, worth.value
        price = standard.cost(own), standard.beside_the_answer(moment, own)
        told = *price, self._stop(end), self._lie(end, layout), lesson
        return Continuation(rest, self._drill.ending(*told))

    def _rest(
        self, moment: Moment, layout: Layout, wanted: Results, deny: int = 0
    ) -> tuple[tuple[TableEvent, ...], Moment]:
        """The play until the goal is made or lost, and then all four hands face up."""
        events: list[TableEvent] = []
        plays = played_out(self._judge, moment, layout, wanted, deny)
        target = self._judge.aim.target
        while not moment.is_over and (
            moment.cards or not target or 0 < target - moment.won <= moment.position.rounds
        ):
            before, moment = moment, next(plays)
            events += self.events(before, moment)
        east, west = real_hands(self._layouts, moment.history, layout, self._west)
        hands = (*self._layouts.holding.hands, west, east)
        return (*events, *(("hold", *held) for held in enumerate(map(card_texts, hands)))), moment

    def events(self, before: Moment, after: Moment) -> Iterator[TableEvent]:
        if not before.is_forced:
            yield self._card(before, after)
        if not after.cards:
            yield "trick", "won" if after.tricks[-1].won else "lost"

    def _card(self, before: Moment, after: Moment) -> TableEvent:
        if not before.is_declarers:
            defender, card = real_cards(self._layouts.runs, after.history, self._west)[-1]
            return "show", _SEAT_OF[defender], card_text(card)
        card = after.cards[-1]
        hand = 1 - after.cards[0] if before.cards else after.cards[0]
        held = before.position.hands[hand]
        return ("play", hand, held.index(card)) if held else ("show", hand, card_text(card))

    def _stop(self, end: Moment) -> str:
        return why_stopped(end, self._layouts.conditions, self._words)

    def _lie(self, moment: Moment, layout: Layout) -> str:
        """Its chance is left out: beside the cost of a mistake it would read as a second price."""
        east, west = map(spread, real_hands(self._layouts, moment.history, layout, self._west))
        seats = self._words.seats
        kind = "This layout is an example" if self._west is None else "This is the real layout"
        return f"{kind}: {seats.west} has {west} and {seats.east} {east}."

    def prompt(self, moment: Moment) -> str:
        name, position = self._words.hand, moment.position
        if moment.cards or position.under_way:
            (hand,) = {each.hand for each in moment.choices()}
            if position.hands[hand]:
                return f"Play from {name(hand)}."
            left = counted(position.ruffs[hand], "ruff")
            return f"{name(hand)} has {left} left. Ruff or discard?"
        if position.entries == UNLIMITED:
            only = leaders(position)[0]
            return f"Lead from {'either hand' if len(leaders(position)) > 1 else name(only)}."
        ways = [
            f"from {name(hand)}" + _toll(position.entries[hand]) * (hand not in position.on_lead)
            for hand in leaders(position)
        ]
        return f"Lead {' or '.join(ways)}."


def _toll(entries: int | None) -> str:
    if entries is None:
        return ""
    return " (using its last entry)" if entries == 1 else f" (using one of {entries} entries)"


def _books_card(moment: Moment, book: Round | None) -> Card | None:
    if book is None:
        return None
    return book.reply(moment.cards[2]).third if moment.cards else book.lead
