"""The sums behind a line in several suits: the count of tricks, and how the chances add up."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Final, NamedTuple

from tactics.cards import NO_CARD, Cards
from tactics.position import UNLIMITED, Position
from tutor.explain.several.lies import JointLie, SuitLie
from tutor.explain.several.names import SuitNames
from tutor.explain.several.needs import JointNeeds, common
from tutor.explain.vocabulary import ordinal, the
from tutor.model.several.layouts import JointSet
from tutor.model.several.script import Playbook
from tutor.model.several.tableau import top_winners
from tutor.model.text.figures import percent
from tutor.model.text.prose import counted, listed, number

_MOST_CHANCES: Final = 3
_WORTH_TELLING: Final = Fraction(1, 20)  # of the line's chance
_COLD: Final = "your top tricks are enough, however the cards lie"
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
    sources, named = dict[str, str](), [{at for at, _ in each.lie.parts} for each in found]
    needed = set.intersection(*named) if named else set()  # what is said of these is enough
    for at in dict.fromkeys(e.order.at for e in book.script.main_line if not e.is_a_cash):
        gain, losers = _by_force(start.suits[at], lose)
        cards = [card for run in dict.fromkeys(losers) for card in names.of[at].run(run)]
        if gain > 0 and more > 0 and len(cards) == len(losers) and at not in needed:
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


def additions(needs: JointNeeds, names: SuitNames, book: Playbook) -> list[Addition]:
    """In the order in which the line tries them. Each is always enough, but for freak breaks."""
    if book.wins in (0, names.layouts.all):
        return []
    chief = needs.making_up(book.wins, needs.freaks, _MOST_CHANCES)
    stretches, shared = book.script.stretches if book.script else [], chief and common(chief)
    weigh = names.layouts.weigh
    by_length = sorted(enumerate(stretches), key=lambda each: len(each[1]))
    turns = {steps[0].order.at: turn for turn, steps in by_length}  # when each suit is decided

    def turn(lie: JointLie) -> tuple[bool, int, int]:
        suits = [part[0] for part in lie.parts if part not in shared]
        when = turns.get(suits[0], len(stretches)) if len(suits) == 1 else len(stretches)
        is_minor = 4 * weigh(lie.lies) < max(weigh(each.lies) for each in chief)
        return is_minor, when, -weigh(lie.lies)

    left, found = book.wins, []
    for lie in sorted(chief, key=turn):
        found.append(Addition(lie, names.layouts.chance(lie.lies & left)))
        left &= ~lie.lies
    return found


def chance_clauses(
    found: Sequence[Addition],
    long_shot: JointLie | None,
    remainder: JointLie | None,
    names: SuitNames,
    plain_wins: JointSet,
    wins: JointSet,
) -> Iterator[str]:
    """What the line needs, to make on `plain_wins`. The rest of its `wins` come from counting."""
    layouts = names.layouts
    if wins == layouts.all:
        is_cold = layouts.start.winners >= layouts.start.footing.need
        yield _COLD if is_cold else "no lie of the cards can beat this line"
    if not found or wins == layouts.all:
        return
    whole, told = layouts.chance(wins), sum((each.chance for each in found), Fraction(0))
    lies, is_counted = [each.lie for each in found], plain_wins != wins
    has_freaks = any(each.lies & ~plain_wins for each in lies)
    if len(found) == 1 and whole - told <= _WORTH_TELLING * whole and not is_counted:
        aim = f"you are playing{' mainly' * (told < whole)} for {lies[0].words(names, wished=True)}"
        yield aim + ", with no freak break" * has_freaks
        if long_shot:
            yield f"there is a small extra chance that {long_shot.words(names)}"
        return
    shared = JointLie((*common(lies),) * (len(lies) > 1), 0)
    given = ["without the count"] * is_counted + ["barring a freak break"] * has_freaks
    given += [f"provided that {shared.words(names)}"] if shared.parts else []
    opening = f"{listed(given)}, " if given else ""
    if len(found) == 1:
        yield f"{opening}you succeed if {lies[0].words(names)}: that is {percent(told)}"
    elif three := _any_two(lies, shared):
        each = "; ".join(JointLie((part,), 0).words(names) for part in three)
        yield f"{opening}any two of three things will do, which comes to {percent(told)}: {each}"
    else:
        yield f"{opening}you have {number(len(found))}{' main' * (told < whole)} chances"
        yield from _running_total(found, shared, names)
    if is_counted:
        others = " and smaller chances" * (told < layouts.chance(plain_wins))
        yield f"with the count{others} you reach {percent(whole)}"
    elif percent(told) != percent(whole):
        is_less = whole - told < min(each.chance for each in found)
        such = f", such as that {long_shot.words(names)}," if long_shot else ""
        such = f", mostly when {remainder.words(names)}," if remainder else such
        yield f"{'smaller' if is_less else 'other'} chances{such} make it {percent(whole)}"


def _any_two(lies: Sequence[JointLie], shared: JointLie) -> list[SuitLie]:
    """Three parts, if the lies are the three pairs of them."""
    pairs = [[part for part in each.parts if part not in shared.parts] for each in lies]
    parts = [*dict.fromkeys(part for pair in pairs for part in pair)]
    is_so = [*map(len, pairs)] == [2, 2, 2] and not any(each.is_mirrored for each in lies)
    return parts * (is_so and len(parts) == 3)


def _running_total(found: Sequence[Addition], shared: JointLie, names: SuitNames) -> Iterator[str]:
    """Totals are given rather than parts, which once rounded may seem not to add up."""
    total = Fraction(0)
    for count, (lie, chance) in enumerate(found, 1):
        own = lie._replace(parts=(*(each for each in lie.parts if each not in shared.parts),))
        worth = f"brings you to {percent(total + chance)}"
        if not total:
            worth = f"is worth {percent(chance)}"
        elif not shared.parts and (share := _share(chance / (1 - total))):
            worth = f"wins {share} of the rest and {worth}"
        yield f"the {ordinal(count)}, that {own.words(names)}, {worth}"
        total += chance


def _share(part: Fraction) -> str:
    near = (("about " * (part != e) + name) for e, name in _SHARES.items() if abs(part - e) < _NEAR)
    return next(near, "")
