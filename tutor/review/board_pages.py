"""A reviewed board, for people and for programs."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Final

from tactics.cards import letters
from tutor.api.records import Record, conditions_record
from tutor.endgames.cards import SYMBOLS
from tutor.explain import spaced
from tutor.model.text.mentions import Mention, Mentioning, joined
from tutor.model.text.prose import Explanation, Section, Table, listed, number
from tutor.reading.deals import SEAT_NAMES, SUIT_NAMES
from tutor.review.boards import Review, SuitReview
from tutor.review.diagram import board_fields, board_headline, board_listing
from tutor.review.suit_study import Studied

ALONE: Final = (
    "Each suit is treated alone, with unlimited entries, against best defence. The lines are"
    " chosen without looking at the defenders' cards."
)
_WITH_ENTRIES: Final = (
    "Each suit is treated alone, against best defence and without ruffs, with the entries that the"
    " other suits can give. The lines are chosen without looking at the defenders' cards."
)
KEY: Final = Mentioning(
    "A notrump board gets its plan. The others get a line for each suit in which the play matters:"
    " dummy / declarer, the tricks that the best line averages, what it takes as the cards lie, and"
    " how it starts. Each suit is treated alone, with the entries that the other suits can give.",
    Mention("board", "N", " {}"),
    Mention("suit", "S", " or {} gives the whole lines."),
)
_UNSEEN: Final = Mentioning(
    "The plan is made without looking at the defenders' cards.",
    Mention("suit", "S", " {} treats a suit alone."),
)
_ENDING: Final = Mentioning(
    "The suits of an ending are not solved",
    Mention("played", aside=": give one to solve, with {}"),
    ".",
)


def short_page(review: Review, repeat: bool = False) -> Explanation:
    """A line for the board; then its plan, or a line for each suit that matters."""
    board, declarer = review.board, review.declarer
    heading = board_headline(board, vulnerability=False)
    if declarer.seat != board.declarer and board.extent == "deal":
        why = declarer.reason if declarer.chosen_by == "option" else "on high-card points"
        heading += f". {SEAT_NAMES[declarer.seat]} is declarer, {why}."
    rows = tuple(_row(suit, goal) for suit in review.suits for goal in suit.studied.goals)
    told: Table | str = Table((), rows) if rows else "Play from the top."
    blocks = [told, *_lead_wanted(review)]
    if review.plan and (plan := review.plan.explanation):
        said = f"{plan.headline}. {plan.summary}"
        blocks = [said, told] if review.plan.is_declined else [said]
    if board.extent == "ending":
        blocks = [_ENDING]
    elif repeat and (rows or review.plan):
        blocks = [_as_earlier(review)]
    return Explanation("", "", (Section("suits", heading, (*blocks,)),))


def _as_earlier(review: Review) -> str:
    return f"The {'plan is' if _is_planned(review) else 'suits are'} as at the earlier table."


def _is_planned(review: Review) -> bool:
    return review.plan is not None and not review.plan.is_declined


def _lead_wanted(review: Review) -> Iterator[str]:
    if review.lacks_lead:
        board, seat = review.board, review.declarer.seat
        options = [("board", board.label), *[("declarer", seat)] * (seat != board.declarer)]
        example = ("", "FILE"), *options, ("lead", "CARD")
        yield Mentioning("A plan needs the lead", Mention("plan", "", ": {}", example), ".")


def _entries(suit: SuitReview) -> str:
    """Empty if there are all that the book's lines need."""
    if not suit.studied.short:
        return ""
    seats, counts = suit.question.seats, suit.question.conditions.entries
    limits = [
        f"{seat} has {number(count)} outside {'entries' if count > 1 else 'entry'}"
        for seat, count in zip((seats.north, seats.south), counts, strict=True)
        if count is not None
    ]
    return f"{listed(limits)}."


def _row(suit: SuitReview, goal: Studied) -> tuple[str, ...]:
    holding, told = suit.question.holding, goal.explanation
    assert told is not None
    takes = f"takes {goal.forecast.fate(suit.defenders[0]).tricks}" if suit.defenders else ""
    cards = f"{SYMBOLS[suit.suit]} {letters(holding.north)} / {letters(holding.south)}"
    return *filter(None, [cards, told.headline, takes]), f"{_entries(suit)} {told.summary}".strip()


def review_pages(review: Review, repeat: bool = False) -> Iterator[Explanation]:
    """The plan, or else the suits. A `repeat` asks the same as a board that has been told."""
    declarer, listing = review.declarer, board_listing(review.board)
    notes = [f"{SEAT_NAMES[declarer.seat]} is declarer, {declarer.reason}."]
    if repeat:
        again = f"{notes[0]} {_as_earlier(review)}"
        yield replace(listing, sections=(Section("declarer", "", (again,)),))
        return
    plan = review.plan and review.plan.explanation
    if plan and _is_planned(review):
        notes.append(_UNSEEN)
        yield _with_notes(listing, notes)
        yield plan
        return
    notes += [plan.summary] if plan else _lead_wanted(review)
    notes.append({"ending": _ENDING, "suits": ALONE, "deal": _WITH_ENTRIES}[review.board.extent])
    if plain := [SUIT_NAMES[each.suit] for each in review.suits if not each.studied.goals]:
        notes.append(f"There is no choice in {listed(plain, 'or')}: play from the top.")
    if any(each.studied.goals and not each.defenders for each in review.suits):
        notes.append("The defenders' hands are not shown, so the lines cannot be tried on them.")
    yield _with_notes(listing, notes)
    for suit in review.suits:
        if suit.studied.goals:
            yield _opening(suit)
            yield from (_page(suit, goal) for goal in suit.studied.goals)


def _with_notes(listing: Explanation, notes: Sequence[str]) -> Explanation:
    said = Section("declarer", "", (joined(" ", notes),))
    return replace(listing, sections=(*listing.sections, said))


def _opening(suit: SuitReview) -> Explanation:
    holding, seats = suit.question.holding, suit.question.seats
    title = (
        f"{SUIT_NAMES[suit.suit].upper()}: {seats.north} {spaced(holding.north)}"
        f" opposite {seats.south} {spaced(holding.south)}"
    )
    if suit.defenders:
        left, right = map(spaced, suit.defenders)
        title += f" (actual layout: {seats.west} {left}, {seats.east} {right})"
    limits = (*filter(None, [_entries(suit)]),)
    return Explanation(title, "", (Section("entries", "", limits),))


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
        "plan": review.plan and review.plan.record,
    }


def _suit_record(suit: SuitReview) -> Record:
    holding = suit.question.holding
    west, east = map(letters, suit.defenders) if suit.defenders else (None, None)
    known = conditions_record(suit.question.conditions)
    limited = {name: known[name] for name in ("entries", "lead")}
    limited |= _goals_record(suit, suit.studied.goals)
    return {
        "suit": suit.suit,
        "north": letters(holding.north),
        "south": letters(holding.south),
        "west": west,
        "east": east,
        **_goals_record(suit, suit.studied.book),
        "with_entries": limited if suit.studied.short else None,
    }


def _goals_record(suit: SuitReview, goals: Sequence[Studied]) -> Record:
    return {
        "choice": bool(goals),
        "goals": [{**(goal.record or {}), "actual": _actual(suit, goal)} for goal in goals],
    }


def _actual(suit: SuitReview, goal: Studied) -> Record | None:
    if not suit.defenders:
        return None
    fate = goal.forecast.fate(suit.defenders[0])
    return {"tricks": fate.tricks, "most": fate.most}
