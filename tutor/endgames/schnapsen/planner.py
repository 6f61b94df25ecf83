"""The line of play: at each turn, a card that a named idea calls for and the search confirms."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import islice
from typing import Final

from tutor.endgames.cards import PackCard, Player
from tutor.endgames.femkort.theory import choose, trace
from tutor.endgames.game import Move, NamedIdea, signed
from tutor.endgames.schnapsen import endplays, ideas
from tutor.endgames.schnapsen.choice import BestCard, SchnapsenLine
from tutor.endgames.schnapsen.last_trick import as_femkort, trace_applies
from tutor.endgames.schnapsen.rules import SchnapsenDeal
from tutor.endgames.schnapsen.search import best_cards

IdeaTest = Callable[..., str | None]

TRACE: Final = "trace"
SQUEEZE: Final = "squeeze"
ELIMINATION: Final = "elimination"
THROW_IN: Final = "throw-in"
DRAWING_TRUMPS: Final = "drawing trumps"
CASHING_OUT: Final = "cashing out"
FORCING: Final = "forcing"
TEMPO: Final = "tempo"
SETTING_UP: Final = "setting up a winner"
MARRIAGE: Final = "marriage"
SAVING: Final = "saving a game point"
UNBLOCKING: Final = "unblocking"
COUNTING: Final = "counting"
WINNING_CHEAPLY: Final = "winning cheaply"
GUARD: Final = "keeping a guard"
KEEPING: Final = "keeping a winner"
DUCKING: Final = "ducking the fifth trick"
TAKING: Final = "taking the fifth trick"
LAST_TRICK: Final = "last trick"  # a theme of the whole ending, and no reason for a card
# Worth a word for the card in question, but routine later in a line.
ROUTINE: Final = frozenset({COUNTING, WINNING_CHEAPLY, GUARD, KEEPING, SAVING})
SUBTLE: Final = frozenset({SQUEEZE, ELIMINATION, THROW_IN, UNBLOCKING, DUCKING})


def by_the_trace(choice: BestCard) -> str | None:
    """The ending is a game of Femkort, and this is the card that Wästlund's rules choose."""
    if choice.value != 1 or not choice.worse or not trace_applies(choice.position):
        return None
    position = as_femkort(choice.position)
    card, rule = choose(position)
    if card != choice.card:
        return None
    why = {
        1: "lead a card that loses its pair, and keep the winners for later",
        2: "you win every pair, so lead the lowest paired card of a suit",
        3: "win as cheaply as you can",
        4: "play your lowest",
        6: "discard a card that has no partner in his hand",
    }.get(rule, "break up a pair that he wins")
    # The follower may owe his win to a mistaken lead, so he is told the trace that he leaves.
    standing = f"Your trace is {signed(trace(position.hands))}"
    if position.led:
        standing = f"This leaves you a trace of {signed(trace(position.play(card).hands))}"
    return (
        "The stock was not closed and nobody can trump or reach 66, so only the last trick "
        f"matters. {standing}: {why}."
    )


# The specific name outranks the general, and only the first that holds is given.
_ON_LEAD: Final = (
    (TRACE, by_the_trace),
    (ELIMINATION, endplays.elimination),
    (THROW_IN, endplays.throw_in),
    (DRAWING_TRUMPS, ideas.drawing_trumps),
    (CASHING_OUT, ideas.cashing_out),
    (SQUEEZE, endplays.squeeze),
    (FORCING, ideas.forcing),
    (FORCING, ideas.preparing_a_force),
    (TEMPO, ideas.tempo),
    (SETTING_UP, ideas.setting_up),
)
_FOLLOWING: Final = (
    (TRACE, by_the_trace),
    (COUNTING, ideas.counting),
    (UNBLOCKING, ideas.unblocking),
    (WINNING_CHEAPLY, ideas.winning_cheaply),
    (GUARD, ideas.keeping_a_guard),
    (KEEPING, ideas.keeping_a_winner),
)
# These are given whenever they hold.
_BESIDES: Final = (MARRIAGE, ideas.marriage), (SAVING, ideas.saving_a_game_point)
_FIFTH_TRICK: Final = (DUCKING, ideas.ducking), (TAKING, ideas.taking_the_fifth_trick)
IDEAS: Final = tuple(dict((*_ON_LEAD, *_BESIDES, *_FOLLOWING, *_FIFTH_TRICK)))


def _holding(tests: Iterable[tuple[str, IdeaTest]], *asked: object) -> Iterator[NamedIdea]:
    return (NamedIdea(name, text) for name, holds in tests if (text := holds(*asked)))


def _reasons(choice: BestCard) -> tuple[NamedIdea, ...]:
    # A lost game in which every card is as good as another holds no idea.
    if choice.value < 0 and not choice.worse:
        return ()
    main = _holding(_FOLLOWING if choice.position.led else _ON_LEAD, choice)
    return *islice(main, 1), *_holding(_BESIDES, choice)


@lru_cache(maxsize=10_000)
def line_with(position: SchnapsenDeal, card: PackCard, planner: Player) -> SchnapsenLine:
    """The line that begins with a best card, with reasons for the `planner`'s cards."""
    after = position.play(card)
    rest = plan(after, planner)
    reasons = _reasons(BestCard(position, card, rest)) if position.mover == planner else ()
    return Move(position, card, after, reasons), *rest


def _spoils_a_tenace(position: SchnapsenDeal, card: PackCard) -> bool:
    """A player who has thrown his opponent in does not discard from the suit he is waiting for."""
    mine, his = position.hands[position.mover], position.hands[1 - position.mover]
    discard = position.led is not None and card.suit != position.led.suit
    return discard and endplays.frozen(mine, his, card.suit)


def plan(position: SchnapsenDeal, planner: Player) -> SchnapsenLine:
    """Best play for both, to the end. Of equal cards the `planner` takes one with a reason."""
    if position.over:
        return ()
    cards = best_cards(position)
    if position.mover == planner:
        cards = tuple(sorted(cards, key=lambda card: _spoils_a_tenace(position, card)))
        for card in cards:
            line = line_with(position, card, planner)
            if any(reason.idea not in ROUTINE for reason in line[0].reasons):
                return line
    return line_with(position, cards[0], planner)


def first_card(position: SchnapsenDeal) -> PackCard:
    """The card that the player to move should choose."""
    return best_cards(position)[0] if position.face_up else plan(position, position.mover)[0].card


def lines_with(position: SchnapsenDeal, card: PackCard) -> tuple[SchnapsenLine, ...]:
    """The line that begins with a best card, in each layout."""
    if not position.face_up:
        return (line_with(position, card, position.mover),)
    reasons = tuple(_holding(_FIFTH_TRICK, position, card))
    return tuple(
        (Move(position, card, after, reasons), *plan(after, position.mover))
        for after in position.layouts(card)
    )
