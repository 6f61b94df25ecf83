"""Sets of joint layouts as a player names them: one lie of each of a few suits, or another such."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import partial, reduce
from itertools import islice
from operator import and_
from typing import Final, NamedTuple

from tutor.explain.layouts.lies import Clause, Lie, Lies, holding_words, likeness
from tutor.explain.several.words import SuitNames
from tutor.explain.vocabulary import the
from tutor.model.layouts import Layout
from tutor.model.several.layouts import JointSet
from tutor.model.text.prose import listed

NEARLY_ALWAYS: Final = Fraction(17, 20)
_ALL_BUT: Final = Fraction(19, 20)
_A_MISFIT: Final = 45  # words that it is worth spending to be wholly right
_PLAIN: Final = 17  # the most effort for one suit
_AT_A_GLANCE, _MOST_CLAUSES = 22, 3  # for all the suits
_BRIEF: Final = 90  # a lie of so much effort would be worth nothing
Picks = Sequence[Sequence[Layout]]  # some layouts of each suit
_TELLING: Final = 3  # a lie must fail so many times less often than any other
_SEEDS: Final = 3  # layouts from which a lie is grown


class JointLie(NamedTuple):
    """Each of the `parts` holds of its suit. The lie is true on exactly its `lies`."""

    parts: tuple[tuple[int, Lie], ...]
    lies: JointSet

    @property
    def effort(self) -> float:
        return sum(lie.effort for _, lie in self.parts)

    @property
    def is_plain(self) -> bool:
        """Whether it can be taken in at a glance."""
        clauses = sum(len(way) for _, lie in self.parts for way in lie.ways)
        return clauses <= _MOST_CLAUSES and self.effort <= _AT_A_GLANCE

    @property
    def is_crisp(self) -> bool:
        """Plain, and with no "and" or "or" inside another."""
        is_flat = len(self.parts) == 1 or all(lie.is_one_clause for _, lie in self.parts)
        return is_flat and self.is_plain

    def words(self, names: SuitNames, wished: bool = False) -> str:
        said = [_in_suit(lie, at, names) for at, lie in self.parts]
        heads: dict[object, list[Lie]] = {}
        for lie in said:
            heads.setdefault(lie.ways[0][0][:2] if lie.is_one_clause else id(lie), []).append(lie)
        said = [*map(_together, heads.values())]
        tails = {lie.ways[0][0][1:3] if lie.is_one_clause else id(lie) for lie in said}
        if said[1:] and len(tails) == 1 and (clause := said[0].ways[0][0]).verb == "break":
            suits = listed([lie.ways[0][0].subject for lie in said])
            return clause._replace(subject="both " * (len(said) == 2) + suits).words(wished)
        texts = [lie.wished if wished else lie.words for lie in said]
        is_brief = len(said) == len(self.parts) and all(lie.is_one_clause for lie in said)
        return listed(texts) if is_brief else ", and ".join(texts)


def _together(lies: Sequence[Lie]) -> Lie:
    """Of one defender: `West has the king of spades and the queen of hearts`."""
    if not lies[1:]:
        return lies[0]
    clause = lies[0].ways[0][0]._replace(rest=listed([each.ways[0][0].rest for each in lies]))
    return lies[0]._replace(ways=((clause,),))


def _in_suit(lie: Lie, at: int, names: SuitNames) -> Lie:
    if len(names.of) == 1:
        return lie
    suit = names.plural(at)

    def named(clause: Clause, ends: bool) -> Clause:
        if clause.verb == "breaks":
            return clause._replace(subject=suit, verb="break")
        if clause.verb in ("is", "are", "falls"):
            return clause._replace(subject=f"{clause.subject} of {suit}")
        if not clause.cards:
            return clause._replace(rest=clause.rest.replace("card", names.noun(at)))
        is_cards = clause.rest.removeprefix("both ") in (the(clause.cards), the(clause.cards, "or"))
        is_cards |= clause.rest == holding_words(clause.cards, 1)
        return clause._replace(rest=clause.rest + f" {'of' if is_cards else 'in'} {suit}" * ends)

    def is_last(clause: Clause, way: tuple[Clause, ...]) -> bool:
        """Of those that are said of one defender."""
        return clause is [each for each in way if each.subject == clause.subject][-1]

    ways = (tuple(named(each, is_last(each, way)) for each in way) for way in lie.ways)
    return lie._replace(ways=(*ways,))


class JointLies:
    def __init__(self, names: SuitNames) -> None:
        self._layouts = layouts = names.layouts
        self._lies = [
            Lies(suit, words) for suit, words in zip(layouts.suits, names.of, strict=True)
        ]
        self._each = [[layouts.lying(at, [e]) for e in s.all] for at, s in enumerate(layouts.suits)]

    def making_up(self, wanted: JointSet, told: JointSet = 0) -> Iterator[JointLie]:
        """Lies that are nearly always wanted where no earlier one holds, the chief first."""
        rest = self._layouts.all & ~told
        while left := wanted & rest:
            every = [suit.all for suit in self._layouts.suits]
            seeds = [
                *(
                    [[each] for each in seed]
                    for seed in islice(self._layouts.likeliest(left), _SEEDS)
                )
            ]
            grown = [
                self._grown(seed, left, rest, at) for seed in seeds for at in range(len(every))
            ]
            alone = [self._widened(every, left, rest, at) for at in range(len(every))]
            needed = [self._needed(at, left, rest) for at in range(len(every))]
            picks = {(*map(tuple, each),): 0 for each in (*alone, needed, *grown) if all(each)}
            named = (self._named(e, left, rest, is_lax) for e in picks for is_lax in (True, False))
            best = max(filter(None, named), key=partial(self._worth, left, rest), default=None)
            if best is None:
                return
            yield best
            rest &= ~best.lies

    def _worth(self, wanted: JointSet, rest: JointSet, lie: JointLie) -> float:
        weigh = self._layouts.weigh
        return (weigh(lie.lies & wanted) - weigh(lie.lies & rest & ~wanted)) * (_BRIEF - lie.effort)

    def _needed(self, at: int, wanted: JointSet, rest: JointSet) -> list[Layout]:
        """The layouts of one suit that do at least half as well as its usual good one."""
        weigh, every = self._layouts.weigh, self._layouts.suits[at].all
        odds = [(weigh(each & wanted), weigh(each & rest)) for each in self._each[at]]
        good, whole = max(odds)
        return [e for e in every if 2 * odds[e][0] * whole > good * odds[e][1]]

    def _where(self, suits: Picks) -> JointSet:
        each = (sum(self._each[at][layout] for layout in some) for at, some in enumerate(suits))
        return reduce(and_, each)

    def _is_mostly(self, lies: JointSet, wanted: JointSet, rest: JointSet) -> bool:
        """`NEARLY_ALWAYS`, and far more often than the `rest` are anyway."""
        weigh, lies = self._layouts.weigh, lies & rest
        misses, whole = weigh(lies & ~wanted), weigh(lies)
        is_telling = _TELLING * misses * weigh(rest) <= weigh(rest & ~wanted) * whole
        return misses < whole and misses <= (1 - NEARLY_ALWAYS) * whole and is_telling

    def _widened(self, suits: Picks, wanted: JointSet, rest: JointSet, at: int) -> Picks:
        """With every layout of one suit that does well enough beside the others."""
        every = self._layouts.suits[at].all
        others = self._where([*suits[:at], every, *suits[at + 1 :]])
        fits = [
            each for each in every if self._is_mostly(others & self._each[at][each], wanted, rest)
        ]
        return [*suits[:at], fits, *suits[at + 1 :]]

    def _grown(self, suits: Picks, wanted: JointSet, rest: JointSet, first: int) -> Picks:
        for turn in range(first, first + 2 * len(suits)):
            suits = self._widened(suits, wanted, rest, turn % len(suits))
        return suits

    def _named(
        self, suits: Picks, wanted: JointSet, rest: JointSet, is_lax: bool
    ) -> JointLie | None:
        """It says nothing of a suit that hardly matters; or if `is_lax`, that matters a little."""
        every, chosen, matter = self._layouts.suits, [*suits], []
        weigh = self._layouts.weigh
        for at in sorted(range(len(suits)), key=lambda at: -every[at].chance(suits[at])):
            chosen[at] = every[at].all
            lies = self._where(chosen) & rest
            is_near = is_lax or weigh(lies & wanted) >= _ALL_BUT * weigh(lies)
            if not (is_near and self._is_mostly(lies, wanted, rest)):
                chosen[at] = suits[at]
                matter.append(at)
        parts = []
        for at in sorted(matter):
            if (lie := self._plainest(at, suits[at], len(matter) == 1)) is None:
                return None
            parts.append((at, lie))
            chosen[at] = (*lie.layouts,)
        lies = self._where(chosen)
        return JointLie((*parts,), lies) if parts and self._is_mostly(lies, wanted, rest) else None

    def _plainest(self, at: int, some: Sequence[Layout], is_alone: bool) -> Lie | None:
        """An "or" is too much beside the "and" that joins two suits."""
        own = self._layouts.suits[at].set_of(some)
        near = (e for e in self._lies[at].near(own) if is_alone or len(e.ways) == 1)
        fair = (e for e in near if e.layouts.shared(own) >= NEARLY_ALWAYS * e.layouts.weight)
        plain = (each for each in fair if each.effort <= _PLAIN)
        return min(plain, key=lambda e: e.effort - _A_MISFIT * likeness(e, own), default=None)
