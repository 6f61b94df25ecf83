"""A review as it is told: the evening's summary, one table in detail, and the JSON."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Final, NamedTuple

from tactics.cards import letter, letters
from tutor.api.records import Record
from tutor.model.played import written
from tutor.model.text.mentions import Mention, Mentioning
from tutor.model.text.prose import Block, Table, listed
from tutor.reading.deals import SEAT_NAMES, SUIT_NAMES, Board
from tutor.review.diagram import board_fields, board_headline, card_text, hands_table
from tutor.review.remarks import CardRemark, best_text, kind_of_mistake, remark_on, tricks_text
from tutor.review.suits import suit_questions
from tutor.review.verdicts import CardVerdict, JudgedCard, TableReview

HUMBLE: Final = Mentioning(
    "Each card is judged in its suit alone, on what declarer could see; the deal may have had"
    " other reasons.",
    Mention("north", aside=" In solve, dummy is North and declarer South."),
)
_MOMENTS: Final = 4  # in a summary, of which so many may be good plays:
_GOOD_PLAYS: Final = 2
_MOST_BOARDS_NAMED: Final = 6
_MISTAKES: Final = ("doubtful", "slight")
_TALLIES: Final[dict[CardVerdict, str]] = {
    "best": "best",
    "plays-for": "best for another goal or plan",
    "explained": "explained by the deal",
    "slight": "slightly off",
    "doubtful": "doubtful",
}


class RemarkGroup(NamedTuple):
    heading: str
    remarks: tuple[CardRemark, ...]


class Account(NamedTuple):
    """What the terminal and the page both show, in this order."""

    headline: str
    opening: tuple[Block, ...]
    groups: tuple[RemarkGroup, ...]
    notes: tuple[str, ...]


def mistakes(reviews: Iterable[TableReview]) -> list[JudgedCard]:
    """The costliest first."""
    return _costliest(card for each in reviews for card in each.cards if card.verdict in _MISTAKES)


def no_mistakes(reviews: Iterable[TableReview]) -> list[JudgedCard]:
    """The cards that cost on average but had a reason: those that play for a goal first."""
    cards = _costliest(card for each in reviews for card in each.cards if card.note)
    return sorted(cards, key=lambda card: (card.verdict == "explained", _can_be_ruffed(card)))


def _can_be_ruffed(card: JudgedCard) -> bool:
    """Such a card teaches least about the suit."""
    turn = card.turn
    return bool(turn.board.trumps) and not turn.left(turn.partner, turn.suit)


def good_plays(reviews: Iterable[TableReview]) -> list[JudgedCard]:
    """The closest decisions first, and one for each suit that was best played throughout."""
    found: dict[tuple[int, str], JudgedCard] = {}
    for place, review in enumerate(reviews):
        spoilt = {card.turn.suit for card in review.cards if card.cost}
        for card in sorted(review.cards, key=lambda card: not card.turn.trick):  # leads last
            if card.is_well_found and card.turn.suit not in spoilt:
                found.setdefault((place, card.turn.suit), card)
    return sorted(found.values(), key=lambda card: card.margin)


def _costliest(cards: Iterable[JudgedCard]) -> list[JudgedCard]:
    return sorted(cards, key=lambda card: -card.cost)


def evening_summary(reviews: Sequence[TableReview]) -> Account:
    """Only the few moments that it shows are explained."""
    wrong, good = mistakes(reviews), good_plays(reviews)
    worst = _distinct(wrong)[: _MOMENTS - bool(good)]
    best = _distinct(good)[: min(_GOOD_PLAYS, _MOMENTS - len(worst))]
    excused = _distinct(no_mistakes(reviews))[: _MOMENTS - len(worst) - len(best)]
    groups = _groups(
        ("Gave up most", worst),
        ("Well played", best),
        ("Costly in the suit, but no mistake", excused),
    )
    notes = [*_habits(wrong), *_unjudged(reviews)]
    if wrong and (unshown := [card for card in wrong if card not in worst]):
        notes.insert(0, f"There is more to query on {_boards(c.turn.board for c in unshown)}.")
    played = [each for each in reviews if each.board.play.tricks]
    if unplayed := [each.board for each in reviews if not each.board.play.tricks]:
        notes.append(f"No play is recorded for {_boards(unplayed)}.")
    if not played:
        instead = Mention("suit", aside="; deal explains the suits")
        return Account(Mentioning("There is no play to review", instead, "."), (), (), (*notes,))
    tables = f"{len(played)} table{'s' * (len(played) != 1)}"
    return Account(f"{tables}: {_tally(played)}", (), groups, (*notes, HUMBLE))


def table_account(review: TableReview) -> Account:
    """Every judged card in a row, and then the words for those that call for any."""
    board, cards = review.board, review.cards
    opening: list[Block] = [hands_table(board)]
    if cards:
        headings = "Trick", "Hand", "Card", "Cost", "Verdict", "Best in the suit"
        opening.append(Table(headings, tuple(map(_row, cards)), frozenset({0, 3})))
    else:
        opening.append("No card was a choice." if board.play.tricks else "No play is recorded.")
    groups = _groups(
        ("Gave up most", mistakes([review])),
        ("Well played", good_plays([review])),
        ("Costly in the suit, but no mistake", no_mistakes([review])),
    )
    return Account(board_headline(board), (*opening,), groups, (*_unjudged([review]),))


def _row(card: JudgedCard) -> tuple[str, ...]:
    turn = card.turn
    cost, best = (tricks_text(card.cost), best_text(card)) if card.cost else ("", "")
    played = SEAT_NAMES[turn.card.seat], card_text(turn.card)
    return str(turn.number), *played, cost, _TALLIES[card.verdict], best


def _groups(*named: tuple[str, Sequence[JudgedCard]]) -> tuple[RemarkGroup, ...]:
    return tuple(RemarkGroup(name, tuple(map(remark_on, cards))) for name, cards in named if cards)


def _distinct(cards: Iterable[JudgedCard]) -> list[JudgedCard]:
    """One for each suit of a deal, however many tables played it."""
    found: dict[object, JudgedCard] = {}
    for card in cards:
        found.setdefault((card.turn.board.label, card.turn.question.holding), card)
    return list(found.values())


def _tally(reviews: Iterable[TableReview]) -> str:
    counts = Counter(card.verdict for each in reviews for card in each.cards)
    if not (total := counts.total()):
        return "no card was a choice."
    parts = [f"{counts[verdict]} {words}" for verdict, words in _TALLIES.items() if counts[verdict]]
    parts += ["none doubtful"] * (not counts["doubtful"])
    return f"{total} card{'s' * (total != 1)} judged, {listed(parts)}."


def _habits(wrong: Iterable[JudgedCard]) -> Iterator[str]:
    by_kind = defaultdict(list)
    for card in wrong:
        by_kind[kind_of_mistake(card)].append(card.turn.board)
    for kind, boards in sorted(by_kind.items(), key=lambda each: -len(each[1]))[:_MOMENTS]:
        if len(boards) > 1:
            yield f"Recurring: {kind}, {len(boards)} times ({_boards(boards)})."


def _unjudged(reviews: Sequence[TableReview]) -> Iterator[str]:
    boards = [each.board for each in reviews if each.board.play.gap]
    if gaps := [f"board {board.label}, trick {board.play.gap}" for board in boards]:
        yield f"The review stops where a card is not recorded: {_few(gaps, '; ')}."
    turns = [turn for each in reviews for turn in each.too_slow]
    places = [f"board {t.board.label}, trick {t.number} ({t.question.holding})" for t in turns]
    if places:
        yield f"Left unjudged, as the search would take too long: {_few(places, '; ')}."


def _boards(boards: Iterable[Board]) -> str:
    labels = [*dict.fromkeys(board.label for board in boards)]
    return f"board{'s' * (len(labels) > 1)} {_few(labels, ', ')}"


def _few(items: Sequence[str], between: str) -> str:
    more = len(items) - _MOST_BOARDS_NAMED
    return between.join(items[:_MOST_BOARDS_NAMED]) + f" and {more} more" * (more > 0)


def table_record(review: TableReview) -> Record:
    """The JSON object, without its `format`."""
    board = review.board
    declarer = board.declarer if board.declarer in board.hands else None
    questions = suit_questions(board, declarer) if declarer else {}
    suits = [
        {
            "suit": suit,
            "north": letters(questions[suit].holding.north),
            "south": letters(questions[suit].holding.south),
            "choices": [_choice_record(card) for card in review.cards if card.turn.suit == suit],
            "unjudged": [turn.number for turn in review.too_slow if turn.suit == suit],
        }
        for suit in SUIT_NAMES
        if suit in questions
    ]
    return {**board_fields(board), "suits": suits, "stops_at": board.play.gap}


def _choice_record(card: JudgedCard) -> Record:
    turn = card.turn
    known = turn.question.conditions
    lay = card.as_the_cards_lay() if card.cost else None
    return {
        "trick": turn.number,
        "card": letter(turn.card.rank),
        "before": written(known.played),
        "after": written(turn.after(turn.card)),
        "vacant": list(known.vacant),
        "cost": str(card.cost),
        "best": [letter(each.rank) for each in card.best],
        "verdict": card.verdict,
        "note": card.note or None,
        "actual_cost": lay[1] - lay[0] if lay else None,
    }
