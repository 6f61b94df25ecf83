"""The sums behind a line in several suits: the count of tricks, and how the chances add up."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import reduce
from itertools import islice
from operator import or_
from typing import Final, NamedTuple

from tactics.cards import NO_CARD, Cards
from tactics.position import UNLIMITED, Position
from tutor.explain.several.lies import NEARLY_ALWAYS, JointLie, JointLies
from tutor.explain.several.words import SuitNames
from tutor.explain.vocabulary import ordinal, the
from tutor.model.several.layouts import JointSet
from tutor.model.several.script import Playbook
from tutor.model.several.tableau import top_winners
from tutor.model.text.figures import percent
from tutor.model.text.prose import counted, listed, number

_MOST_CHANCES: Final = 3
_WORTH_TELLING: Final = Fraction(1, 20)  # of the line's chance
_NEAR: Final = Fraction(1, 40)
_SHARES: Final = {
    Fraction(1, 4): "a quarter",
    Fraction(1, 3): "a third",
    Fraction(1, 2): "half",
    Fraction(2, 3): "two thirds",
    Fraction(3, 4): "three quarters",
}


class Addition(NamedTuple):
    """The line makes on so much `chance` of this lie, beyond the lies before it."""

    lie: JointLie
    chance: Fraction


def trick_count(names: SuitNames, book: Playbook, found: Sequence[Addition]) -> Iterator[str]:
    """The top tricks, and those that the line can set up whatever the lie."""
    start, lose = names.layouts.start, names.layouts.question.lose
    if (more := start.footing.need - start.winners) <= 0:
        return
    have = counted(start.winners, "top trick")
    yield f"you have {have}, and need {number(more)}{' more' * bool(start.winners)}"
    is_free = start.footing.entries == UNLIMITED and names.layouts.question.danger is None
    if not (is_free and book.script) or start.under_way is not None:
        return
    sources, doubtful = dict[str, str](), {at for each in found for at, _ in each.lie.parts}
    for at in dict.fromkeys(e.order.at for e in book.script.main_line if not e.is_a_cash):
        gain, losers = _by_force(start.suits[at], lose)
        cards = [card for run in dict.fromkeys(losers) for card in names.of[at].run(run)]
        if gain > 0 and more > 0 and len(cards) == len(losers) and doubtful != {at}:
            gone = f"once {the(cards)} {'have' if cards[1:] else 'has'} gone"
            sources[f"{names.plural(at)} will give {number(min(gain, more))}"] = gone
            more, lose = more - gain, lose and lose - len(losers)
    if sources:
        yield f"{listed([*sources])} {'by force' if len(sources) > 1 else gone}"


def _by_force(position: Position, lose: int | None) -> tuple[int, Cards]:
    """The most extra tricks that high cards alone will give, and their cards that must go first."""
    ours, missing, best = sum(position.hands, ()), (*position.missing, NO_CARD), (0, Cards())
    for losers in range(1, len(missing))[:lose]:
        high = min(position.rounds, sum(card > missing[losers] for card in ours))
        if (gain := high - losers - top_winners(position)) > best[0]:
            best = gain, missing[:losers]
    return best


def additions(lies: JointLies, names: SuitNames, book: Playbook) -> list[Addition]:
    """In the order in which the line tries them. The least is left out if it spoils the telling."""
    weigh, chief, left = names.layouts.weigh, list[JointLie](), book.wins
    for lie in islice(lies.making_up(left), _MOST_CHANCES):
        if weigh(lie.lies & left) < _WORTH_TELLING * weigh(book.wins):
            break
        chief, left = [*chief, lie], left & ~lie.lies
    every, fewer = (_in_turn(each, names, book) for each in (chief, chief[:2]))
    return fewer if _joint(fewer) < _joint(every) > 1 else every


def _in_turn(chief: Sequence[JointLie], names: SuitNames, book: Playbook) -> list[Addition]:
    steps, left, found = book.script.main_line if book.script else (), book.wins, []
    last = {each.order.at: at for at, each in enumerate(steps)}
    for lie in sorted(chief, key=lambda lie: max(last.get(at, -1) for at, _ in lie.parts)):
        found.append(Addition(lie, names.layouts.chance(lie.lies & left)))
        left &= ~lie.lies
    return [each for each in found if each.chance]


def _factored(found: Sequence[Addition]) -> tuple[JointLie, list[JointLie]]:
    """What they all need, and what else each does."""
    shared = [p for e in found[:1] for p in e.lie.parts if all(p in o.lie.parts for o in found)]
    own = [e.lie._replace(parts=(*(p for p in e.lie.parts if p not in shared),)) for e in found]
    return JointLie((*shared,), 0), own


def _joint(found: Sequence[Addition]) -> int:
    """How many speak of several suits; or `_MOST_CHANCES`, if they make no plain sum."""
    _, own = _factored(found)
    is_plain = len(found) > 1 and all(each.parts and each.is_plain for each in own)
    return sum(len(each.parts) > 1 for each in own) if is_plain else _MOST_CHANCES


def chance_clauses(
    found: Sequence[Addition], lies: JointLies, names: SuitNames, wins: JointSet
) -> Iterator[str]:
    """What the line needs; or what beats it, if that is the plainer to say."""
    layouts = names.layouts
    if not wins or wins == layouts.all:
        if wins and layouts.start.winners >= layouts.start.footing.need:
            yield "your top tricks are enough, however the cards lie"
        elif wins:
            yield "no lie of the cards can beat this line"
        return
    rest = layouts.chance(wins) - sum(each.chance for each in found)
    if len(found) == 1 and rest <= _WORTH_TELLING * layouts.chance(wins):
        mainly = " mainly" * (found[0].lie.lies != wins)
        yield f"you are playing{mainly} for {found[0].lie.words(names, wished=True)}"
    elif _joint(found) > 1 and (danger := _danger(lies, names, layouts.all & ~wins)):
        yield danger
    elif _joint(found) < _MOST_CHANCES:
        shared, own = _factored(found)
        given = f"provided that {shared.words(names)}, " if shared.parts else ""
        yield f"{given}you have {number(len(found))}{' main' * bool(rest)} chances"
        yield from _running_total(found, own, names, wins)
        yield from _the_rest(found, lies, names, wins)
    elif found:
        lie = max((each.lie for each in found), key=lambda e: layouts.weigh(e.lies & wins))
        worth = percent(layouts.chance(lie.lies & wins))
        yield f"your main chance, worth {worth}, is that {lie.words(names)}"
        yield from _the_rest([Addition(lie, layouts.chance(lie.lies & wins))], lies, names, wins)


def _danger(lies: JointLies, names: SuitNames, fails: JointSet) -> str:
    weigh, lie = names.layouts.weigh, next(lies.making_up(fails), None)
    if not (lie and lie.is_plain) or weigh(lie.lies & fails) < NEARLY_ALWAYS * weigh(fails):
        return ""
    return f"the {'main' if fails & ~lie.lies else 'only'} danger is that {lie.words(names)}"


def _running_total(
    found: Sequence[Addition], own: Sequence[JointLie], names: SuitNames, wins: JointSet
) -> Iterator[str]:
    """Totals are given rather than parts, which once rounded may seem not to add up."""
    total, before = Fraction(0), 0
    for count, ((lie, chance), said) in enumerate(zip(found, own, strict=True), 1):
        partly = " is usually enough, and" * bool(lie.lies & ~before & ~wins)
        worth = f"brings you to {percent(total + chance)}"
        if not total:
            worth = f"is worth {percent(chance)}"
        elif not partly and said.parts == lie.parts and (share := _share(chance / (1 - total))):
            worth = f"wins {share} of the rest and {worth}"
        yield f"the {ordinal(count)}, that {said.words(names)},{partly} {worth}"
        total, before = total + chance, before | lie.lies


def _the_rest(
    found: Sequence[Addition], lies: JointLies, names: SuitNames, wins: JointSet
) -> Iterator[str]:
    """The other chances. The chief of them is named, if it is plain and they come to much."""
    chance, told = names.layouts.chance, reduce(or_, (each.lie.lies for each in found))
    rest, whole = chance(left := wins & ~told), chance(wins)
    if percent(whole - rest) == percent(whole):
        return
    chief = next(lies.making_up(left, told), None) if rest > 2 * _WORTH_TELLING * whole else None
    if chief and chief.is_crisp and 2 * chance(chief.lies & left) > rest:
        yield f"other chances, chiefly that {chief.words(names)}, make it {percent(whole)}"
    else:
        is_less = rest < min(each.chance for each in found)
        yield f"{'smaller' if is_less else 'other'} chances make it {percent(whole)}"


def _share(part: Fraction) -> str:
    near = (("about " * (part != e) + name) for e, name in _SHARES.items() if abs(part - e) < _NEAR)
    return next(near, "")
