"""A reviewed board, for people and for programs."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Final

from tactics.cards import letters
from tutor.api.records import Record
from tutor.endgames.cards import SYMBOLS
from tutor.explain import spaced
from tutor.model.text.mentions import Mention, Mentioning, joined
from tutor.model.text.prose import Explanation, Section, Table, listed
from tutor.reading.deals import SEAT_NAMES, SUIT_NAMES
from tutor.review.boards import Review, SuitReview
from tutor.review.diagram import board_fields, board_headline, board_listing
from tutor.review.suit_study import Studied

ALONE: Final = (
    "Each suit is treated alone, with unlimited entries, against best defence. The lines are"
    " chosen without looking at the defenders' cards."
)
KEY: Final = Mentioning(
    "A line for each suit in which the play matters: dummy / declarer, the tricks that the best"
    " line averages, what it takes as the cards lie, and how it starts. Each suit is treated"
    " alone.",
    Mention("board", "N", " {}"),
    Mention("suit", "S", " or {} gives the whole lines."),
)
_ENDING: Final = Mentioning(
    "The suits of an ending are not solved",
    Mention("played", aside=": give one to solve, with {}"),
    ".",
)


def short_page(review: Review, repeat: bool = False) -> Explanation:
    """A line for the board, and one for each suit that matters."""
    board, declarer = review.board, review.declarer
    heading = board_headline(board, vulnerability=False)
    if declarer.seat != board.declarer and board.extent == "deal":
        why = declarer.reason if declarer.chosen_by == "option" else "on high-card points"
        heading += f". {SEAT_NAMES[declarer.seat]} is declarer, {why}."
    rows = tuple(_row(suit, goal) for suit in review.suits for goal in suit.goals)
    told: Table | str = Table((), rows) if rows else "Play from the top."
    if board.extent == "ending" or (repeat and rows):
        told = _ENDING if board.extent == "ending" else "The suits are as at the earlier table."
    return Explanation("", "", (Section("suits", heading, (told,)),))


def _row(suit: SuitReview, goal: Studied) -> tuple[str, ...]:
    holding, told = suit.question.holding, goal.explanation
    assert told is not None
    takes = f"takes {goal.forecast.fate(suit.defenders[0]).tricks}" if suit.defenders else ""
    cards = f"{SYMBOLS[suit.suit]} {letters(holding.north)} / {letters(holding.south)}"
    return *filter(None, [cards, told.headline, takes]), told.summary


def review_pages(review: Review, repeat: bool = False) -> Iterator[Explanation]:
    """A `repeat` has the cards and the declarer of a board that has been told already."""
    declarer, listing = review.declarer, board_listing(review.board)
    notes = [f"{SEAT_NAMES[declarer.seat]} is declarer, {declarer.reason}."]
    if repeat:
        again = f"{notes[0]} The suits are as at the earlier table."
        yield replace(listing, sections=(Section("declarer", "", (again,)),))
        return
    notes.append(_ENDING if review.board.extent == "ending" else ALONE)
    if plain := [SUIT_NAMES[each.suit] for each in review.suits if not each.goals]:
        notes.append(f"There is no choice in {listed(plain, 'or')}: play from the top.")
    if any(each.goals and not each.defenders for each in review.suits):
        notes.append("The defenders' hands are not shown, so the lines cannot be tried on them.")
    yield replace(
        listing, sections=(*listing.sections, Section("declarer", "", (joined(" ", notes),)))
    )
    for suit in review.suits:
        if suit.goals:
            yield _opening(suit)
            yield from (_page(suit, goal) for goal in suit.goals)


def _opening(suit: SuitReview) -> Explanation:
    holding, seats = suit.question.holding, suit.question.seats
    title = (
        f"{SUIT_NAMES[suit.suit].upper()}: {seats.north} {spaced(holding.north)}"
        f" opposite {seats.south} {spaced(holding.south)}"
    )
    if suit.defenders:
        left, right = map(spaced, suit.defenders)
        title += f" (actual layout: {seats.west} {left}, {seats.east} {right})"
    return Explanation(title, "", ())


def _page(suit: SuitReview, goal: Studied) -> Explanation:
    """The goal's headline is a heading here, so that all else is indented under it."""
    told = goal.explanation
    assert told is not None
    fate = [str(goal.forecast.fate(suit.defenders[0]))] if suit.defenders else []
    if any(section.heading for section in told.sections):
        return replace(told, sections=(*told.sections, Section("actual", "", (*fate,))))
    blocks = [block for section in told.sections for block in section.blocks]
    return replace(told, headline="", sections=(Section("goal", told.headline, (*blocks, *fate)),))


def review_record(review: Review) -> Record:
    return {
        **board_fields(review.board),
        "declarer": review.declarer.seat,
        "declarer_from": review.declarer.chosen_by,
        "suits": [_suit_record(suit) for suit in review.suits],
    }


def _suit_record(suit: SuitReview) -> Record:
    holding = suit.question.holding
    west, east = map(letters, suit.defenders) if suit.defenders else (None, None)
    return {
        "suit": suit.suit,
        "north": letters(holding.north),
        "south": letters(holding.south),
        "west": west,
        "east": east,
        "choice": bool(suit.goals),
        "goals": [{**(goal.record or {}), "actual": _actual(suit, goal)} for goal in suit.goals],
    }


def _actual(suit: SuitReview, goal: Studied) -> Record | None:
    if not suit.defenders:
        return None
    fate = goal.forecast.fate(suit.defenders[0])
    return {"tricks": fate.tricks, "most": fate.most}
