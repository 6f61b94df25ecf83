"""A review as it is told: the evening's summary, and one table in detail."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Final, NamedTuple

from tutor.model.text.mentions import Mention, Mentioning
from tutor.model.text.prose import Block, Table, counted, listed
from tutor.reading.deals import SEAT_NAMES, Board, declarer_name
from tutor.review.diagram import board_headline, card_text, hands_table, player, result_text
from tutor.review.measuring.double_dummy import has_solver
from tutor.review.remarks import VERDICTS, CardRemark, habit, remark_on
from tutor.review.suit_costs import SuitLoss
from tutor.review.verdicts import ContractFate, QueriedCard, TableReview

_SAMPLED: Final = (
    "Figures marked “about” are from a sample of the layouts that fit the bidding and the play so"
    " far, each solved double dummy."
)
_THE_SOLVER: Final = "the double-dummy solver (the extra “review”)"
_LEFT_OUT: Final = (
    "only single suits are judged: timing, discards, ruffs and what was makeable are left out"
)
_FATES: Final[dict[ContractFate | None, str]] = {
    "made": "made",
    "failed": "failed",
    "makeable": "failed though makeable",
    None: "with no result",
}
_MOMENTS: Final = 4  # in a summary
_MOST_ROWS: Final = 12
_MOST_BOARDS_NAMED: Final = 6


class RemarkGroup(NamedTuple):
    heading: str
    remarks: tuple[CardRemark, ...]


class Account(NamedTuple):
    """What the terminal and the page both show, in this order."""

    headline: str
    opening: tuple[Block, ...]
    groups: tuple[RemarkGroup, ...]
    notes: tuple[str, ...]


def moments(reviews: Iterable[TableReview]) -> list[QueriedCard]:
    """The cards that are blamed or lost the contract, the gravest first, and each error once."""
    found: dict[object, QueriedCard] = {}
    for each in sorted((each for review in reviews for each in review.findings), key=_gravity):
        if _is_a_moment(each):
            deal = frozenset(each.turn.board.hands.items())
            found.setdefault((deal, each.turn.card, each.rival, each.verdict), each)
    return list(found.values())


def _is_a_moment(finding: QueriedCard) -> bool:
    return finding.is_blamed or (finding.loses_contract and not finding.turn.was_made)


def _gravity(finding: QueriedCard) -> tuple[bool, bool, bool, float]:
    compared, loss, turn = finding.compared, finding.reason, finding.turn
    gap = float(loss.best - loss.left) if isinstance(loss, SuitLoss) else 0
    if compared:
        gap = compared.sample.gap(turn.card, compared.rival, compared.target).size
    is_for_contract = bool(compared and compared.target == turn.contract_tricks)
    return not finding.is_blamed, not finding.loses_contract, not is_for_contract, -gap


def evening_summary(reviews: Sequence[TableReview]) -> Account:
    """Only the few moments that it shows are put into words."""
    played = [each for each in reviews if each.board.play.tricks]
    every = moments(played)
    told, notes = every[:_MOMENTS], [*_habits(played), *_unjudged(played)]
    if untold := [each.turn.board for each in every[_MOMENTS:] if each.is_blamed]:
        notes.insert(0, f"There is more to query on {_boards(untold)}.")
    boards = (each.board for each in reviews)
    if unplayed := [board for board in boards if not (board.play.tricks or board.passed_out)]:
        notes.append(f"No play is recorded for {_boards(unplayed)}.")
    if not played:
        instead = Mention("suit", aside="; deal explains the suits")
        return Account(Mentioning("There is no play to review", instead, "."), (), (), (*notes,))
    notes += [_SAMPLED] * any(each.compared for each in told)
    return Account(_headline(played), (*_contracts(played),), _groups(told), (*notes,))


def _headline(reviews: Sequence[TableReview]) -> str:
    def many(count: int, noun: str) -> str:
        return f"{count} {noun}{'s' * (count != 1)}"

    deals = len({frozenset(each.board.hands.items()) for each in reviews})
    played = f"{many(len(reviews), 'table')} of " * (len(reviews) > deals) + many(deals, "board")
    counts = Counter(each.outcome for each in reviews)
    parts = [f"{counts[fate]} {words}" for fate, words in _FATES.items() if counts[fate]]
    blamed = Counter(each.verdict for review in reviews for each in review.findings)
    if any(each.makeable is not None for each in reviews):
        found = many(blamed["mistake"], "mistake") if blamed["mistake"] else "No mistake"
        return f"{played}: {listed(parts)}. {found} found."
    return f"{played}: {listed(parts)}."


def _contracts(reviews: Sequence[TableReview]) -> Iterator[Block]:
    """Of many, only those that failed. First come those that he is blamed for, and the makeable."""
    failed = [each for each in reviews if each.outcome in ("failed", "makeable")]
    failed.sort(
        key=lambda review: (
            not any(each.is_blamed and each.loses_contract for each in review.findings),
            not review.makeable,
        )
    )
    others = [each for each in reviews if each.outcome in ("made", None)]
    if rows := [*failed, *others] if len(reviews) <= _MOST_ROWS else failed[:_MOST_ROWS]:
        yield Table((), tuple(map(_contract, rows)))
    if more := failed[_MOST_ROWS:]:
        yield f"{len(more)} more failed, on {_boards(each.board for each in more)}."


def _contract(review: TableReview) -> tuple[str, ...]:
    board = review.board
    assert board.declarer
    cards = [
        f"{card_text(each.turn.card)} at trick {each.turn.number}: {VERDICTS[each.verdict]}"
        for each in review.findings
        if _is_a_moment(each)
    ]
    if review.outcome == "failed" and review.makeable is not None:
        cards.insert(0, "not makeable")
    elif review.outcome == "makeable" and not any(each.loses_contract for each in review.findings):
        cards.insert(0, "makeable where the record stops")
    contract = f"{board.contract} by {player(board, board.declarer)}", result_text(board)
    return f"Board {board.label}", ", ".join(filter(None, contract)), "; ".join(cards)


def table_account(review: TableReview) -> Account:
    """Every card that cost in a row, and then the words for those that call for any."""
    board, found = review.board, review.findings
    opening: list[Block] = [hands_table(board)]
    if review.outcome in ("failed", "makeable") and review.makeable is not None:
        could = "could" if review.makeable else "could not"
        opening.append(f"As the cards lay, it {could} have been made.")
    if found:
        headings = "Trick", "Hand", "Card", "Verdict", "As the cards lay"
        opening.append(Table(headings, tuple(map(_row, found)), frozenset({0})))
    else:
        opening.append("No card is queried." if board.play.tricks else "No play is recorded.")
    told = sorted((each for each in found if each.is_blamed or each.tricks_lost), key=_gravity)
    notes = *_unjudged([review]), *[_SAMPLED] * any(each.compared for each in told)
    return Account(board_headline(board), (*opening,), _groups(told), notes)


def _row(finding: QueriedCard) -> tuple[str, ...]:
    turn, lost = finding.turn, finding.tricks_lost
    lay = f"cost {counted(lost, 'trick') if lost else 'nothing'}" * bool(finding.lay)
    played = SEAT_NAMES[turn.card.seat], card_text(turn.card), VERDICTS[finding.verdict]
    return str(turn.number), *played, "lost the contract" if finding.loses_contract else lay


def _groups(findings: Iterable[QueriedCard]) -> tuple[RemarkGroup, ...]:
    """Those that lost the contract come first."""
    headings = "Lost the contract", "Mistakes", "Costly in the suit alone", "Lost a trick"
    groups: dict[str, list[CardRemark]] = {heading: [] for heading in headings}
    for each in findings:
        fits = each.loses_contract, each.verdict == "mistake", each.verdict == "doubtful", True
        groups[headings[fits.index(True)]].append(remark_on(each))
    return tuple(RemarkGroup(heading, (*told,)) for heading, told in groups.items() if told)


def _habits(reviews: Iterable[TableReview]) -> Iterator[str]:
    """One player's, on more than one board."""
    found = defaultdict(list)
    for review in reviews:
        kinds = (habit(each) for each in review.findings if each.is_blamed)
        for kind in dict.fromkeys(filter(None, kinds)):
            found[declarer_name(review.board), kind].append(review.board)
    for (name, kind), boards in sorted(found.items(), key=lambda each: -len(each[1])):
        if name and len(boards) > 1:
            yield f"Recurring for {name}: {kind} ({_boards(boards)})."


def _unjudged(reviews: Sequence[TableReview]) -> Iterator[str]:
    boards = [each.board for each in reviews if each.board.play.gap]
    if gaps := [f"board {board.label}, trick {board.play.gap}" for board in boards]:
        yield f"The review stops where a card is not recorded: {_few(gaps, '; ')}."
    unmeasured = [
        each.board for each in reviews if each.makeable is None and each.board.play.tricks
    ]
    if unmeasured:
        lack = f"the defenders' hands for {_boards(unmeasured)}" if has_solver() else _THE_SOLVER
        yield f"Without {lack}, {_LEFT_OUT}."
    turns = [turn for each in reviews for turn in each.too_slow]
    places = [f"board {t.board.label}, trick {t.number} ({t.question.holding})" for t in turns]
    if places:
        yield f"Not judged in its suit, as the search would take too long: {_few(places, '; ')}."


def _boards(boards: Iterable[Board]) -> str:
    labels = [*dict.fromkeys(board.label for board in boards)]
    return f"board{'s' * (len(labels) > 1)} {_few(labels, ', ')}"


def _few(items: Sequence[str], between: str) -> str:
    more = len(items) - _MOST_BOARDS_NAMED
    return between.join(items[:_MOST_BOARDS_NAMED]) + f" and {more} more" * (more > 0)
