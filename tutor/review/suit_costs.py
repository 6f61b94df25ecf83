"""A card judged in its own suit by the exact engine, on what declarer could know."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Final, Literal, NamedTuple

from tactics.cards import RUFF, Cards
from tactics.position import UNLIMITED
from tutor.coach import kept_to
from tutor.engine import TooLong
from tutor.model.played import tricks_won
from tutor.model.question import Conditions, Goal, Question
from tutor.model.text.figures import percent
from tutor.model.text.prose import counted
from tutor.reading.deals import SUIT_NAMES, Direction, TableCard, seat_after
from tutor.review.turns import AVERAGE, TableTurn, solver_for

CardVerdict = Literal["best", "plays-for", "explained", "slight", "doubtful"]

SLIGHT: Final = Fraction(1, 10)  # of a trick: the bidding could easily tip so little
_MOST_COUNTED: Final = 3  # entries or ruffs


@dataclass(frozen=True, eq=False)
class JudgedCard:
    """`averages` has what each card that he could play leaves; `note` says why it is no mistake."""

    turn: TableTurn
    averages: Mapping[TableCard, Fraction]
    verdict: CardVerdict = "best"
    note: str = ""

    @property
    def most(self) -> Fraction:
        return max(self.averages.values())

    @property
    def cost(self) -> Fraction:
        return self.most - self.averages[self.turn.card]

    @property
    def best(self) -> list[TableCard]:
        return [card for card, average in self.averages.items() if average == self.most]

    @property
    def rival(self) -> TableCard:
        """A best card, from the same hand if there is one."""
        return max(self.best, key=lambda card: (card.seat == self.turn.card.seat, -card.rank))

    @property
    def wests_cards(self) -> Cards | None:
        """What declarer's left-hand opponent really had left. No verdict depends on it."""
        turn = self.turn
        if (west := turn.theirs[0]) not in turn.board.hands:
            return None
        return tuple(c for c in turn.board.held(west, turn.suit) if c in turn.out(turn.suit))

    def as_the_cards_lay(self) -> tuple[int, int] | None:
        """The tricks that the card and its rival lead to on the actual layout, if that is known."""
        turn = self.turn
        if (left := self.wests_cards) is None:
            return None
        taken, like = [], None
        for card in (turn.card, self.rival):
            solver = solver_for(turn.question.holding, turn.conditions_after(card))
            try:
                layout = solver.layouts.with_west(left)
                like = solver.following(None, solver.aim(None)).results(like)
            except (KeyError, TooLong):  # with the first, a defender has false-carded
                return None
            taken.append(like[layout])
        return taken[0], taken[1]


def judge_turn(turn: TableTurn) -> JudgedCard | None:
    """None if the card was forced, or if every card was as good."""
    if not _is_in_one_suit(turn) or len(turn.options) < 2:
        return None
    seen = turn.coach(AVERAGE)
    values = {(each.seat, card): each.value for each in seen.verdicts for card in each.cards}
    averages = {card: values[turn.seen_as(card)] for equals in turn.options for card in equals}
    if len(set(averages.values())) == 1:
        return None
    judged = JudgedCard(turn, averages)
    if not judged.cost:
        return judged
    if (verdict := seen.verdict(*turn.seen_as(turn.card))).is_right:
        return replace(judged, verdict="plays-for", note=kept_to(verdict))
    if goal := _target_played_for(judged):
        return replace(judged, verdict="plays-for", note=goal)
    if (verdict := turn.verdict(Goal("matchpoints"))).is_right:
        note = "It is as good as any at matchpoints." if verdict.is_best else kept_to(verdict)
        return replace(judged, verdict="plays-for", note=note)
    return replace(judged, verdict="slight" if judged.cost < SLIGHT else "doubtful")


def _is_in_one_suit(turn: TableTurn) -> bool:
    """Not so a ruff, a discard, or a card to a trick that has been ruffed."""
    return turn.follows_suit and not (
        turn.trick and RUFF in turn.question.conditions.played[-1].cards
    )


def _targets(turn: TableTurn) -> range:
    question = turn.question
    return range(question.holding.rounds, tricks_won(question.conditions.played), -1)


def _target_played_for(judged: JudgedCard) -> str:
    """One for which the card beats its rival, if there is one."""
    turn, rival, lesser = judged.turn, judged.turn.seen_as(judged.rival), ""
    for target in _targets(turn):
        verdict = turn.verdict(Goal("tricks", target))
        if not verdict.turn.is_open or not verdict.plays_for_it(*rival):
            continue
        tricks, chance = counted(target, "trick"), verdict.value
        if chance > (other := verdict.turn.verdict(*rival).value) and verdict.is_best:
            return f"It plays for {tricks}: {percent(chance)}, against {percent(other)}."
        equal = f"It is as good as any for {tricks}: {percent(chance)}."
        lesser = lesser or (equal if verdict.is_best and 0 < chance < 1 else kept_to(verdict))
    return lesser


class SuitLoss(NamedTuple):
    """What his card leaves for the goal of the `question`, and what the `better` card does.

    The question has the ruffs that were there, and only the sure entries. He may have had more, so
    the figures are those with unlimited entries if these put his card in a better light. If
    more would help the better card, the question `understates` the suit: a long trump needs none.
    """

    question: Question
    better: TableCard
    left: Fraction
    best: Fraction
    understates: bool

    def approves(self, turn: TableTurn, cards: Iterable[TableCard]) -> bool:
        """Whether the coach, asked this question, finds right all of these that are in the suit."""
        with suppress(TooLong):
            coach = turn.coach(self.question.goals[0], self.question.conditions)
            in_suit = (turn.seen_as(card) for card in cards if card.suit == turn.suit)
            return all(coach.verdict(*each).is_right for each in in_suit)
        return False


def suit_loss(turn: TableTurn, better: TableCard, targets: bool) -> SuitLoss | None:
    """On average, or else for one of the suit's `targets`. None if entries alone explain it."""
    if better[:2] != turn.card[:2] or not _is_in_one_suit(turn):
        return None
    known = _as_it_was(turn)
    free = replace(known, entries=UNLIMITED, lead=None)
    for goal in (AVERAGE, *(Goal("tricks", each) for each in _targets(turn) if targets)):
        with suppress(TooLong):
            unlimited = turn.verdict(goal, free)
            most = unlimited.turn.verdict(*turn.seen_as(better)).value
            if most - unlimited.value < SLIGHT:
                continue
            his = turn.verdict(goal, known)
            best = his.turn.verdict(*turn.seen_as(better)).value
            if best - his.value >= SLIGHT and not his.is_right:
                question = replace(turn.question, conditions=known, goal=goal)
                figures = (his.value, best), (unlimited.value, most)
                closer = min(figures, key=lambda two: two[1] - two[0])
                return SuitLoss(question, better, *closer, understates=best < most)
    return None


def proved_loss(judged: JudgedCard) -> SuitLoss | None:
    """A loss that stands with the benefit of every doubt that one suit cannot settle.

    His card has any number of entries, and the better one only those that are sure. If he played
    a winner, it may be that he could not afford to lose the lead.
    """
    turn, averages = judged.turn, judged.averages
    own = [card for card in averages if card.seat == turn.card.seat]
    if not (loss := suit_loss(turn, max(reversed(own), key=averages.__getitem__), targets=False)):
        return None
    with suppress(TooLong):
        for lose in (None, 0) if turn.is_master(turn.card.rank) else (None,):
            known = replace(loss.question.conditions, lose=lose)
            best = turn.coach(AVERAGE, known).verdict(*turn.seen_as(loss.better))
            his = turn.verdict(AVERAGE, replace(known, entries=UNLIMITED, lead=None))
            if best.value - his.value < SLIGHT:
                return None
        return loss
    return None


def _as_it_was(turn: TableTurn) -> Conditions:
    north, south = turn.ours
    return replace(
        turn.question.conditions,
        entries=(_entries(turn, north), _entries(turn, south)),
        lead=None if turn.trick else turn.ours.index(turn.card.seat),
        ruffs=(_ruffs(turn, north), _ruffs(turn, south)),
    )


def _entries(turn: TableTurn, seat: Direction) -> int:
    """Top cards in the other suits to which partner can lead."""
    count = 0
    for suit in SUIT_NAMES.keys() - {turn.suit}:
        if masters := [r for r in turn.left(seat, suit) if r > max(turn.out(suit), default=0)]:
            leads = sum(rank < masters[0] for rank in turn.left(seat_after(seat, 2), suit))
            count += min(len(masters), leads)
    return min(count, _MOST_COUNTED)


def _ruffs(turn: TableTurn, seat: Direction) -> int:
    """How many of partner's cards in the suit this hand could ruff."""
    trumps = turn.board.trumps
    if trumps is None or trumps == turn.suit:
        return 0
    has_played = {card.seat for card in turn.trick if card.suit == turn.suit}
    own, partners = (
        len(turn.left(each, turn.suit)) + (each in has_played)
        for each in (seat, seat_after(seat, 2))
    )
    return max(0, min(partners - own, len(turn.left(seat, trumps)), _MOST_COUNTED))
