"""A table's review: the cards that cost, as they lay or in their suit, and a verdict on each."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Final, Literal, NamedTuple

from tutor.engine import TooLong
from tutor.model.question import Question
from tutor.model.text.messages import describe
from tutor.reading.deals import HAND_SIZE, SEATS, SUIT_NAMES, Board, Damaged, TableCard
from tutor.review.cashing import cashes
from tutor.review.diagram import BOOK_TRICKS
from tutor.review.measuring.comparing import Measurement, compare
from tutor.review.measuring.double_dummy import has_solver, tricks_after
from tutor.review.measuring.open_table import OpenTable
from tutor.review.measuring.reasons import Contrast, DealReason
from tutor.review.suit_costs import SLIGHT, JudgedCard, SuitLoss, judge_turn, proved_loss, suit_loss
from tutor.review.turns import TableTurn, turns

DealVerdict = Literal["mistake", "guess", "unclear", "unlucky", "sound", "doubtful"]
ContractFate = Literal["made", "failed", "makeable"]  # the last is failed, though it could be made
_Reason = DealReason | SuitLoss | None

_LAYOUTS_TO_QUOTE: Final = 100  # for the figures of a card that lost the contract
_AS_GOOD: Final = Fraction(1, 50)
# A gain that has no plain reason may be one that only sight of all four hands collects, so it must
# be larger. So must a gain in overtricks or undertricks, which a player may rightly neglect.
_UNEXPLAINED: Final = 1 / 4
_OTHER_TRICKS, _OTHER_TRICKS_UNEXPLAINED = 1 / 2, 2 / 3


@dataclass(frozen=True, eq=False)
class QueriedCard:
    """On one card. Without the solver it is `doubtful`, and has only its `reason`.

    `lay` has the tricks that each legal card leads to as the cards lay, double dummy. The contract
    is `makeable_later` if it could be made at any later turn of his.
    """

    turn: TableTurn
    verdict: DealVerdict
    reason: _Reason = None
    compared: Measurement | None = None
    lay: Mapping[TableCard, int] | None = None
    makeable_later: bool = False

    @property
    def is_blamed(self) -> bool:
        return self.verdict in ("mistake", "doubtful")

    @property
    def tricks_lost(self) -> int:
        return max(self.lay.values()) - self.lay[self.turn.card] if self.lay else 0

    @property
    def loses_contract(self) -> bool:
        return self.lay is not None and _loses_contract(self.turn, self.lay)

    @property
    def rival(self) -> TableCard:
        if self.compared:
            return self.compared.rival
        assert isinstance(self.reason, SuitLoss)
        return self.reason.better

    @property
    def better_as_they_lay(self) -> list[TableCard]:
        """Those that take the most, with the rival first and then the lowest of his suit."""
        lay, suit = self.lay or {}, self.turn.suit
        best = (card for card in lay if lay[card] == max(lay.values()))
        return sorted(best, key=lambda card: (card != self.rival, card.suit != suit, card))

    @property
    def accepted(self) -> list[TableCard]:
        """His card, unless it is blamed, and the cards that measure up to the rival."""
        own = [self.turn.card] * (not self.is_blamed)
        if not (compared := self.compared):
            return [*own, *self.turn.equals(self.rival)]
        sample, targets = compared.sample, (self.turn.contract_tricks, compared.target)
        wanted = {target: sample.chance(self.rival, target) - _AS_GOOD for target in targets}
        return own + [
            card
            for card in sample.tricks
            if all(sample.chance(card, target) >= wanted[target] for target in targets)
        ]

    @property
    def suit_question(self) -> Question | None:
        """The suit as a problem to practise, if its judge agrees with the review."""
        loss = self.reason
        if isinstance(loss, SuitLoss) and loss.approves(self.turn, self.accepted):
            return loss.question
        return None


class TableReview(NamedTuple):
    """`cards` are judged in their suits, but for those that were `too_slow` to search.

    `makeable` is whether the contract could be made at any of his turns, double dummy. It is None
    if the whole deal was not measured, for want of the solver or of the defenders' hands.
    """

    board: Board
    cards: tuple[JudgedCard, ...]
    too_slow: tuple[TableTurn, ...]
    findings: tuple[QueriedCard, ...]
    makeable: bool | None

    @property
    def outcome(self) -> ContractFate | None:
        board = self.board
        if not board.contract or board.taken is None:
            return None
        if board.taken >= BOOK_TRICKS + board.contract.level:
            return "made"
        return "makeable" if self.makeable else "failed"


def review_table(board: Board | Damaged) -> TableReview | Damaged:
    """Damaged if the board is, or if its play cannot be right."""
    if isinstance(board, Damaged):
        return board
    if board.play.fault:
        return Damaged(board.number, board.label, board.play.fault)
    cards, too_slow, findings = [], [], list[QueriedCard]()
    is_measured, makeable = has_solver() and len(board.hands) == len(SEATS), False
    for turn in turns(board):
        try:
            lay = tricks_after(as_they_lay(turn)) if is_measured else None
            try:
                judged = judge_turn(turn)
            except TooLong:
                judged = None
                too_slow.append(turn)
            finding = measured(turn, judged, lay) if lay else _proved(judged)
        except Exception as error:  # whatever befalls one card, the other boards go on
            return Damaged(board.number, board.label, f"trick {turn.number}: {describe(error)}")
        if lay and max(lay.values()) >= turn.contract_tricks:
            makeable, findings = True, [replace(each, makeable_later=True) for each in findings]
        cards += [_in_the_light_of(finding, judged)] if judged else []
        findings += [finding] if finding else []
    return TableReview(
        board, (*cards,), (*too_slow,), (*findings,), makeable if is_measured else None
    )


def as_they_lay(turn: TableTurn) -> OpenTable:
    held = ((seat, suit) for seat in turn.theirs for suit in SUIT_NAMES)
    dealt = (TableCard(*each, rank) for each in held for rank in turn.board.held(*each))
    return OpenTable.at(turn, (card for card in dealt if card not in turn.seen))


def _loses_contract(turn: TableTurn, lay: Mapping[TableCard, int]) -> bool:
    return lay[turn.card] < turn.contract_tricks <= max(lay.values())


def measured(
    turn: TableTurn, judged: JudgedCard | None, lay: Mapping[TableCard, int]
) -> QueriedCard | None:
    """None if the card cost nothing, either as the cards lay or in its suit."""
    is_turning_point = lay[turn.card] < max(lay.values())
    if not (is_turning_point or (judged and judged.cost)):
        return None
    compared = compare(turn, _LAYOUTS_TO_QUOTE * _loses_contract(turn, lay))
    if compared.standing == "worse":
        sign, reason = _sign_and_reason(turn, compared)
        if _is_plain(turn, compared, sign, judged, is_turning_point):
            return QueriedCard(turn, "mistake", reason, compared, lay)
    if compared.standing == "as-good":
        return QueriedCard(turn, "unlucky" if is_turning_point else "sound", None, compared, lay)
    verdict: DealVerdict = "guess" if compared.standing == "guess" else "unclear"
    return QueriedCard(turn, verdict, None, compared, lay)


def _is_plain(
    turn: TableTurn,
    compared: Measurement,
    sign: _Reason,
    judged: JudgedCard | None,
    is_turning_point: bool,
) -> bool:
    """Whether a player at the table should have seen that the rival is better."""
    gains = compared.sample.gains(turn.card, compared.rival, compared.target)
    gap, doubt = sum(gains) / len(gains), gains.count(-1) / len(gains)
    is_proved = isinstance(sign, SuitLoss) or sign == DealReason("cash")
    # The order of the suits says where the trick comes from, but not why.
    is_explained = sign not in (None, DealReason("order"))
    if compared.target == turn.contract_tricks:
        # Between two breaks he may have read more than the sample does, so his own counts twice.
        return is_explained or bool(judged and judged.cost >= SLIGHT) or gap - doubt >= _UNEXPLAINED
    # A sample alone does not blame him for an overtrick that he never lost.
    least = _OTHER_TRICKS if is_explained else _OTHER_TRICKS_UNEXPLAINED
    return (is_turning_point or is_proved) and gap >= least


def _sign_and_reason(turn: TableTurn, compared: Measurement) -> tuple[_Reason, _Reason]:
    """What might have shown him the better card, and the cause of its gain."""
    if cashes(turn, compared.rival, compared.target):
        return DealReason("cash"), DealReason("cash")
    if loss := suit_loss(turn, compared.rival, targets=True):
        return loss, loss
    contrast = Contrast(turn, compared)
    return contrast.sign, contrast.cause()


def _proved(judged: JudgedCard | None) -> QueriedCard | None:
    """Nobody is blamed who is sure of his contract, or who went on to take the rest."""
    if not judged or judged.verdict != "doubtful":
        return None
    turn = judged.turn
    rest, needed = turn.won + HAND_SIZE - len(turn.earlier), turn.contract_tricks
    is_safe = cashes(turn, turn.card, needed if turn.won < needed <= rest else rest)
    loss = None if is_safe or turn.board.taken == rest else proved_loss(judged)
    return QueriedCard(turn, "doubtful", loss) if loss else None


def _in_the_light_of(finding: QueriedCard | None, judged: JudgedCard) -> JudgedCard:
    """The whole deal has the last word on a card that costs in its suit."""
    if judged.cost and finding and finding.is_blamed:
        return replace(judged, verdict="doubtful", note="")
    if judged.verdict != "doubtful":
        return judged
    if finding:
        note = "Measured against the whole deal, it is not shown to be a mistake."
    else:
        note = "No loss is proved with the entries, ruffs and winners that were there."
    return replace(judged, verdict="explained", note=note)
