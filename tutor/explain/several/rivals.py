"""The tempting order: a natural play that comes too soon, and the most that it can then make."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import partial
from itertools import groupby
from typing import Final, Literal, NamedTuple, get_args

from tactics.cards import TEN
from tactics.position import UNLIMITED, Position
from tutor.engine import Attained, Author, Combiner
from tutor.explain.approach import Approach
from tutor.explain.several.names import SuitNames
from tutor.explain.vocabulary import ordinal
from tutor.model.conventions import top_steps
from tutor.model.rules import LOW, Step, only
from tutor.model.several.following import Disciple, is_enough
from tutor.model.several.layouts import JointSet
from tutor.model.several.script import Guard, Instruction, Playbook, Script, Visit, lies_of
from tutor.model.several.spots import their_leads
from tutor.model.several.tableau import Tableau, top_winners
from tutor.model.trick import leaders

Temptation = Literal["win at once", "too soon", "another", "from the top"]  # the strongest first
WORTH_A_WORD: Final = Fraction(1, 300)  # a smaller difference makes no point
_NEAR: Final = Fraction(1, 100)  # a suit that is left alone is nearly as good within this
_STEPS: Final = 8_000  # of the search, for each


class JointRival(NamedTuple):
    """It begins as its `name` says, in the suit `at`, and then does its best.

    Some way of going on makes on `possible`. It is `fatal` on the line's other wins.
    On `loses`, it may lose a trick as it begins.
    """

    kind: Temptation
    name: str
    at: int
    attained: Attained
    possible: JointSet
    fatal: JointSet
    loses: JointSet


class _Start(NamedTuple):
    kind: Temptation
    name: str
    at: int
    visits: list[Visit]


def joint_rivals(
    combiner: Combiner, author: Author, book: Playbook, names: SuitNames
) -> tuple[JointRival | None, JointRival | None]:
    """One that is proved to be worse, and one that is as good or very nearly."""
    proof, layouts, worse, equal = combiner.proof, combiner.layouts, None, None
    if proof.start.tableau != layouts.start:
        return None, None
    first = book.script and book.script.order.at
    starts = sorted(  # the order of the suits matters more than the play within one
        _starts(combiner, author, book, names),
        key=lambda e: (get_args(Temptation).index(e.kind), e.at == first),
    )
    played = {each.order.at for each in book.script.steps} if book.script else ()
    for kind, name, at, visits in starts[: 2 if combiner.is_hard else None]:
        if worse and (equal or at in played):
            continue
        spots = [each.spot for each in visits]
        if (possible := combiner.within(_STEPS, partial(combiner.possible, spots))) is None:
            continue
        attained = combiner.best(spots, _STEPS)
        loses = lies_of(e for e in visits if _has_lost(e, layouts.question.lose))
        rival = JointRival(kind, name, at, attained, possible, book.wins & ~possible, loses)
        is_plausible = kind == "win at once" or 3 * attained.bound > proof.attained.value
        is_plausible |= kind == "too soon" and attained.bound > 0
        gap, behind = (
            e - attained.bound for e in (layouts.chance(book.wins), proof.attained.value)
        )
        near = WORTH_A_WORD if at in played else _NEAR
        is_near = kind == "another" and attained.proven and 0 < behind < near
        is_tie = attained.value == proof.attained.value and kind in ("too soon", "another")
        if (is_tie or is_near) and book.script and at != first:
            equal = equal or rival
        elif gap >= WORTH_A_WORD and is_plausible:
            worse = worse or rival
    return worse, equal


def _starts(
    combiner: Combiner, author: Author, book: Playbook, names: SuitNames
) -> Iterator[_Start]:
    disciple = combiner.disciple(book.guards)
    first = disciple.first(combiner.proof.start)
    yield from _winning_at_once(disciple, first, names)
    visits = disciple.settled([first])
    here = [each for each in visits if isinstance(each.spot.tableau, Tableau)]
    if not (here and book.script) or book.script.cases:
        return
    usual = max(here, key=lambda each: combiner.layouts.weigh(each.spot.lies))
    stopped, (own, *later) = [e for e in visits if e not in here], book.script.main_line
    told, open_suits = [each.order for each in later], combiner.question.open_suits

    def after(orders: Sequence[Instruction]) -> list[Visit]:
        # Where their lead has already broken the suit, the same words would name another play.
        at = orders[0].at if orders else 0
        found = [each for each in here if each.tableau.suit(at) == usual.tableau.suit(at)]
        free = stopped + [each for each in here if each not in found]
        for order in orders:
            found = [e for v in found for e in (disciple.played(v, order) if _is_ours(v) else [v])]
        return free + found

    for at, position in enumerate(usual.tableau.suits):
        plays = [e for e in author.orders(usual) if e.at == at and not (e.plan.replies or e.sweep)]
        plays.sort(key=lambda each: [*told, each].index(each))
        approaches = ((each, Approach.of(usual.tableau.suit(at), each.plan.step)) for each in plays)
        order, play = next(
            (e for e in approaches if e[1].is_positional and e[1].card >= TEN), (None, None)
        )
        is_own = own.order.at == at and not own.is_a_cash
        is_refused = own.order.plan.step.ducks or (own.order.sweep and play and play.against)
        if order and play and (is_refused or not is_own):
            doing = play.doing + f" of {names.plural(at)}" * (len(names.of) > 1)
            yield _Start(
                "too soon" if order in told else "another", f"{doing} first", at, after([order])
            )
        steps = next(([*some] for suit, some in groupby(later, _suit_of) if suit == at), [])
        is_test = all(e.is_a_cash and e.is_in_a_long_suit for e in steps)
        if at != own.order.at and plays and not play and _concedes(steps, position):
            duck = only(Step(leaders(usual.tableau.suit(at))[0], LOW, LOW))
            name = f"giving up a {names.noun(at)} first"
            yield _Start("too soon", name, at, after([Instruction(at, duck)]))
        may_matter = usual.tableau.footing.entries != UNLIMITED or (is_test and at in open_suits)
        is_put_off = bool(steps) and not own.is_a_cash and may_matter
        masters = top_winners(position) * ((is_own or is_put_off) and not position.under_way)
        if masters > (not own.order.plan.step.ducks):
            orders = [*_cashes(usual, at, masters, disciple)]
            yield _Start(
                "from the top", f"cashing the top {names.plural(at)} first", at, after(orders)
            )


def _suit_of(script: Script) -> int:
    return script.order.at


def _concedes(steps: Sequence[Script], position: Position) -> bool:
    """Whether they give up a trick by force, in a suit whose top cards cannot draw all the rest."""
    risks = [each.order for each in steps if not each.is_a_cash]
    is_by_force = bool(risks) and all(each.sweep or each.plan.step.ducks for each in risks)
    return is_by_force and 0 < 2 * top_winners(position) < len(position.missing)


def _has_lost(visit: Visit, lose: int | None) -> bool:
    if visit.trick:
        return not visit.trick.won
    tableau = visit.spot.tableau
    return tableau == "stopped" if isinstance(tableau, str) else tableau.footing.lose != lose


def _is_ours(visit: Visit) -> bool:
    """Whether he is on lead with work to do. With winners enough, nobody goes on with a plan."""
    tableau = visit.spot.tableau
    return isinstance(tableau, Tableau) and not (
        tableau.footing.defender is not None or is_enough(tableau)
    )


def _cashes(visit: Visit, at: int, count: int, disciple: Disciple) -> Iterator[Instruction]:
    for _ in range(count):
        position = visit.tableau.suit(at)
        if not any(
            held and visit.tableau.footing.can_lead(h) for h, held in enumerate(position.hands)
        ):
            return
        yield (order := Instruction(at, only(top_steps(position)[0])))
        if not _is_ours(visit := disciple.played(visit, order)[0]):
            return


def _winning_at_once(disciple: Disciple, first: Visit, names: SuitNames) -> Iterator[_Start]:
    """Where a defender is on lead, and the line holds up."""
    if not isinstance(first.spot.tableau, Tableau):
        return
    eager = Disciple(disciple.layouts, [Guard(seconds=each.seconds) for each in disciple.guards])
    spots = [first.spot]
    if first.tableau.footing.defender is not None:
        spots = [spot for _, spot in their_leads(disciple.layouts, first.spot)]
    led = [first._replace(spot=spot) for spot in spots]
    for at, guard in enumerate(disciple.guards):
        here = [each for each in led if disciple.guarded(each.tableau) == at]
        if here and (count := disciple.round_of(here[0].tableau, at)) in guard.held_up:
            visits = [e for v in led for e in (eager.meeting(v, at) if v in here else [v])]
            name = f"winning the {ordinal(count)} {names.noun(at)}"
            yield _Start("win at once", name, at, visits)
