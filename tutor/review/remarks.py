"""One finding in words: the position, the verdict, the reason, and what it cost."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import groupby
from typing import Final, NamedTuple

from tutor.coach import Coach
from tutor.endgames.cards import SYMBOLS
from tutor.engine import TooLong
from tutor.explain import Teacher, spaced, the
from tutor.model.text.figures import decimal, percent
from tutor.model.text.prose import counted, listed, number
from tutor.reading.deals import SEAT_NAMES, SUIT_NAMES, Direction, TableCard
from tutor.review.diagram import card_text, player
from tutor.review.measuring.bidding import POINTS, shown
from tutor.review.measuring.comparing import Measurement
from tutor.review.measuring.reasons import DealReason, Feature, Kind, gains, when_it_gains
from tutor.review.suit_costs import SuitLoss
from tutor.review.turns import TableTurn, solver_for
from tutor.review.verdicts import DealVerdict, QueriedCard, as_they_lay

VERDICTS: Final[dict[DealVerdict, str]] = {
    "mistake": "a mistake",
    "guess": "a fair guess",
    "unclear": "no verdict",
    "unlucky": "bad luck",
    "sound": "sound",
    "doubtful": "costly in its suit",
}
# Each kind of reason as a habit, and then in words. All but sure tricks are `_MOSTLY` true.
_MOSTLY: Final = "On most of the layouts where it matters, "
_REASONS: Final[dict[Kind, tuple[str, str]]] = {
    "cash": (
        "not taking sure tricks",
        "After {better} he can cash {goal} without losing the lead, however the cards lie.",
    ),
    "hold-up": (
        "not holding up",
        "he should hold up: winning now lets the defenders take more tricks in {suit}.",
    ),
    "trumps too late": (
        "drawing trumps too late",
        "{card} lets a defender score a ruff that leading trumps now would prevent.",
    ),
    "trumps too early": (
        "drawing trumps too early",
        "it is too early for trumps: {seat} needs them for ruffing.",
    ),
    "overruff": ("ruffing too low", "{card} is overruffed: he should ruff with {better}."),
    "ruff given": ("allowing a ruff", "the defenders score an extra ruff after {card}."),
    "discard": ("the wrong discard", "it is the wrong discard: it costs a trick in {suit}."),
    "wrong hand": (
        "leading from the wrong hand",
        "{suit} are better led from {seat}, and {better} crosses there first.",
    ),
    "danger hand": ("letting the danger hand in", "it lets {seat} in, with winners to cash."),
    "lead lost": (
        "losing the lead too soon",
        "the defenders win this trick and take enough at once to beat the contract.",
    ),
    "entry spent": ("running short of entries", "he needs {card} later, as an entry to {seat}."),
    "entry": ("running short of entries", "{card} leaves him an entry short to {seat}."),
    "order": (
        "playing the suits in the wrong order",
        "he takes more tricks in {other} by playing them before {suit}.",
    ),
    "endplay": (
        "missing an endplay",
        "after {better} he can endplay {seat}, who must then lead and give him a trick.",
    ),
}


class CardRemark(NamedTuple):
    """`place` names the board and the trick. `hands` are dummy's and declarer's, as they were."""

    finding: QueriedCard
    place: str
    hands: tuple[tuple[str, ...], ...]
    verdict: str
    reason: str
    outcome: str

    @property
    def text(self) -> str:
        return " ".join(filter(None, [self.verdict, self.reason, self.outcome]))


def place_of(turn: TableTurn) -> str:
    board, won = turn.board, f", with {number(turn.won) if turn.won else 'none'} won"
    contract = f"{board.contract} by {player(board, turn.declarer)}"
    return f"Board {board.label}, {contract}, trick {turn.number}{won * bool(turn.earlier)}"


def remark_on(finding: QueriedCard) -> CardRemark:
    turn = finding.turn
    verdict = f"{_deed(turn, turn.card)}: {VERDICTS[finding.verdict]}."
    return CardRemark(
        finding,
        place_of(turn),
        tuple(_hand(seat, turn.in_hand) for seat in turn.ours),
        " ".join(filter(None, [_discards(turn), _trick_so_far(turn), verdict, _figures(finding)])),
        " ".join(_reasons(finding)),
        _outcome(finding),
    )


def _hand(seat: Direction, cards: Iterable[TableCard]) -> tuple[str, ...]:
    his = [card for card in cards if card.seat == seat]
    suits = {suit: tuple(card.rank for card in his if card.suit == suit) for suit in SUIT_NAMES}
    return SEAT_NAMES[seat], *(f"{SYMBOLS[suit]} {spaced(held)}" for suit, held in suits.items())


def _discards(turn: TableTurn) -> str:
    """The verdict rests on them, and the two hands do not show them."""
    thrown = [
        card
        for trick in turn.earlier
        for card in trick
        if card.seat in turn.theirs and card.suit not in (trick[0].suit, turn.board.trumps)
    ]
    each = (
        (seat, [card_text(card) for card in thrown if card.seat == seat]) for seat in turn.theirs
    )
    return " ".join(
        f"{SEAT_NAMES[seat]} has thrown {listed(cards)}." for seat, cards in each if cards
    )


def _trick_so_far(turn: TableTurn) -> str:
    if not turn.trick:
        return ""
    return ", ".join(_deed(turn, card) for card in turn.trick) + "."


def _deed(turn: TableTurn, card: TableCard) -> str:
    lead = (*turn.trick, card)[0]
    verb = "led" if card == lead else "played"
    if card.suit != lead.suit:
        verb = "ruffed with" if card.suit == turn.board.trumps else "threw"
    return f"{SEAT_NAMES[card.seat]} {verb} {card_text(card)}"


def _about(chance: Fraction) -> str:
    return f"about {percent(chance, 0)}"


def _goal(turn: TableTurn, target: int) -> str:
    return "the contract" if target == turn.contract_tricks else counted(target, "trick")


def _figures(finding: QueriedCard) -> str:
    turn = finding.turn
    if not (compared := finding.compared):
        return ""
    sample, target, rival = compared.sample, compared.target, card_text(compared.rival)
    own, other = (_about(sample.chance(card, target)) for card in (turn.card, compared.rival))
    leaves = f"It leaves {_goal(turn, target)} makeable on {own} of layouts"
    averages = f"It averages about {_average(compared, turn.card)} tricks"
    if compared.standing == "as-good":
        is_open = 0 < sample.chance(turn.card, target) < 1
        return f"{leaves if is_open else averages}, which is as good as any card."
    if finding.verdict == "unclear" and target != turn.contract_tricks:
        leaves, other = averages, f"about {_average(compared, compared.rival)}"
    said = f"{leaves}, against {other} for {rival}."
    if compared.standing == "safer":
        return f"{said} But played out unseen, {rival} may be less safe for the contract."
    if compared.standing == "guess":
        said += " But that assumes that he guesses right later."
        if not compared.planned:
            return f"{said} Played out unseen, {rival} is not clearly better."
        own, other = map(_about, compared.planned)
        return f"{said} The best plans found, unseen, make it on {own} and on {other}."
    return said + " That is not enough to go on." * (finding.verdict == "unclear")


def _average(compared: Measurement, card: TableCard) -> str:
    tricks = compared.sample.tricks[card]
    return decimal(Fraction(sum(tricks), len(tricks)), 1)


def answer_to(finding: QueriedCard, card: TableCard) -> str:
    """What a replay says of any legal card. Only the card that was blamed is called wrong."""
    turn, compared = finding.turn, finding.compared
    if card == turn.card:
        said = f"was played at the table: {VERDICTS[finding.verdict]}"
    elif card in finding.accepted:
        said = "is a good choice"
    else:
        said = "does less well on the sample" if compared else "was not judged"
    if not compared:
        return f"{card_text(card)} {said}."
    chance = _about(compared.sample.chance(card, compared.target))
    return (
        f"{card_text(card)} {said}. It leaves {_goal(turn, compared.target)} makeable on {chance}"
        f" of layouts, and averages about {_average(compared, card)} tricks."
    )


def habit(finding: QueriedCard) -> str:
    """Empty if the mistake is of no known kind."""
    if isinstance(reason := finding.reason, DealReason):
        return _REASONS[reason.kind][0]
    turn, card, better = finding.turn, finding.turn.card, finding.rival
    if reason is None:
        return ""
    if not turn.is_their_lead and turn.is_master(card.rank) != turn.is_master(better.rank):
        if turn.is_master(card.rank):
            return "playing a top card instead of finessing or ducking"
        return "finessing or ducking instead of playing a top card"
    when = "on a defender's lead" if turn.is_their_lead else "in a suit of his own"
    return f"playing too {'high' if card.rank > better.rank else 'low'} {when}"


def _reasons(finding: QueriedCard) -> Iterator[str]:
    turn, reason, compared = finding.turn, finding.reason, finding.compared
    if isinstance(reason, SuitLoss):
        yield from _in_the_suit(turn, reason)
    if not compared or not finding.is_blamed:
        return
    if isinstance(reason, DealReason):
        yield _MOSTLY * (reason.kind != "cash") + _REASONS[reason.kind][1].format(
            card=card_text(turn.card),
            better=card_text(compared.rival),
            suit=SUIT_NAMES[turn.suit],
            other=SUIT_NAMES[compared.rival.suit],
            seat=SEAT_NAMES.get(reason.seat),
            goal=counted(compared.target, "trick") + " in all",
        )
    # Beside a reason, a condition in some other suit would be about the rest of the play.
    in_play = {card.suit for card in (*turn.trick[:1], turn.card, compared.rival)}
    suits = [suit for suit in SUIT_NAMES if suit in in_play or reason is None]
    if features := when_it_gains(turn, compared, suits):
        by_seat = groupby(features, lambda each: SEAT_NAMES[each.seat])
        said = [f"{seat} {listed([*map(_feature, his)])}" for seat, his in by_seat]
        yield f"It matters mostly when {listed(said)}."
    if reason is None:
        yield _example(finding, compared)
    if known := "; ".join(filter(None, (_bidding(turn, seat) for seat in turn.theirs))):
        yield f"The bidding gave {known}."


def _in_the_suit(turn: TableTurn, loss: SuitLoss) -> Iterator[str]:
    own, better, (goal,) = the(turn.card.rank), the(loss.better.rank), loss.question.goals
    if goal.tricks:
        worth = f"takes {counted(goal.tricks, 'trick')} {percent(loss.best, 0)} of the time"
        worth += f", and {own} {percent(loss.left, 0)}"
    else:
        worth = f"averages {decimal(loss.best - loss.left)} tricks more than {own}"
    yield f"In {SUIT_NAMES[turn.suit]} alone, {better} {worth}."
    solver, seats = solver_for(loss.question.holding, loss.question.conditions), loss.question.seats
    with suppress(TooLong):
        # The best line is told only if it starts with that card, and its reason if against his.
        printed = Coach(solver, goal, seats).now.printed_cards
        if not any(card.rank in printed for card in turn.equals(loss.better)):
            return
        answer = Teacher(solver, seats).answer(goal.tricks)
        if steps := answer.words.opening:
            yield f"Best: {steps}."
        if loss.understates:  # the reason would count tricks as lost that he may well make
            return
        for fork in (rival.fork for rival in answer.rivals if len(rival.fork.stage.path) == 1):
            his = {card.rank for card in turn.equals(turn.card)}
            if answer.reason and not his.isdisjoint(fork.other.step.cards(fork.position) or ()):
                yield f"Why: {answer.reason.after_a_colon}"


def _feature(feature: Feature) -> str:
    seat, suit, rank, least = feature
    if rank:
        return f"has {card_text(TableCard(seat, suit, rank))}"
    return f"began with {number(least)} or more {SUIT_NAMES[suit]}"


def _example(finding: QueriedCard, compared: Measurement) -> str:
    turn, lay, rival = finding.turn, finding.lay or {}, compared.rival
    is_real = lay[turn.card] < compared.target <= lay[rival]
    table = as_they_lay(turn) if is_real else gains(turn, compared)[0]
    cards = [TableCard(d, s, r) for d in turn.theirs for s in SUIT_NAMES for r in table.held(d, s)]
    hands = listed([" ".join(_hand(seat, cards)) for seat in turn.theirs])
    return (
        f"With {hands}{', as it was' * is_real}, {card_text(rival)} makes"
        f" {_goal(turn, compared.target)} and {card_text(turn.card)} does not."
    )


def _bidding(turn: TableTurn, seat: Direction) -> str:
    """Only what he was shown to have at least, where that is enough to mention."""
    ranges = shown(turn.board, seat).values()
    known = [each for each in ranges if each.least > (4 if each.of == POINTS else 2)]
    parts = [f"{least}+ {POINTS if of == POINTS else SUIT_NAMES[of]}" for of, least, _ in known]
    return f"{SEAT_NAMES[seat]} {listed(parts)}" * bool(parts)


def _outcome(finding: QueriedCard) -> str:
    turn, lay = finding.turn, finding.lay
    if not lay:
        return ""
    if not finding.tricks_lost:
        return "As the cards lay, it cost nothing."
    # The card that he is told to play is not dropped for another without a word.
    wanted = turn.contract_tricks if finding.loses_contract else max(lay.values())
    best, rival = finding.better_as_they_lay[0], finding.rival
    falls_short = finding.is_blamed and lay[rival] < wanted
    better = card_text(rival if finding.is_blamed and not falls_short else best)
    though = f", though {card_text(rival)} does not" * falls_short
    if not finding.loses_contract:
        more = counted(finding.tricks_lost, "trick")
        return f"As the cards lay, {better} takes {more} more{though}."
    given_back = ", but the defenders gave it back" * (turn.was_made or finding.makeable_later)
    return f"As the cards lay, it lost the contract{given_back}; {better} makes it{though}."
