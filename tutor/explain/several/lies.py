"""Sets of joint layouts as a player names them: one lie of each of a few suits, or another such."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import reduce
from operator import and_
from typing import Final, NamedTuple

from tutor.explain.layouts.lies import Clause, Lie, Lies, likeness
from tutor.explain.several.words import SuitNames
from tutor.explain.vocabulary import the
from tutor.model.layouts import Layout
from tutor.model.several.layouts import JointSet
from tutor.model.text.prose import listed

NEARLY_ALWAYS: Final = Fraction(17, 20)
_A_MISFIT: Final = 60  # words that it is worth spending to be wholly right
_SEEDS: Final = 3  # layouts from which a lie is grown


class JointLie(NamedTuple):
    """Each of the `parts` holds of its suit. The lie is true on exactly its `lies`."""

    parts: tuple[tuple[int, Lie], ...]
    lies: JointSet

    def words(self, names: SuitNames, wished: bool = False) -> str:
        said = [_in_suit(lie, at, names) for at, lie in self.parts]
        texts = [lie.wished if wished else lie.words for lie in said]
        if len(texts) > 1 and any(len(lie.ways) > 1 for lie in said):
            texts = [
                f"({text})" if len(lie.ways) > 1 else text
                for text, lie in zip(texts, said, strict=True)
            ]
        return listed(texts)


def _in_suit(lie: Lie, at: int, names: SuitNames) -> Lie:
    if len(names.of) == 1:
        return lie
    suit = names.plural(at)

    def named(clause: Clause, is_last: bool) -> Clause:
        if clause.verb == "breaks":
            return clause._replace(subject=f"the {names.noun(at)} suit")
        if clause.verb in ("is", "are", "falls"):
            return clause._replace(subject=f"{clause.subject} of {suit}")
        if not clause.cards:
            return clause._replace(rest=clause.rest.replace("card", names.noun(at)))
        is_cards = clause.rest.removeprefix("both ") in (the(clause.cards), the(clause.cards, "or"))
        return clause._replace(rest=clause.rest + f" {'of' if is_cards else 'in'} {suit}" * is_last)

    ways = (tuple(named(each, each is way[-1]) for each in way) for way in lie.ways)
    return lie._replace(ways=(*ways,))


class JointLies:
    def __init__(self, names: SuitNames) -> None:
        self._layouts = layouts = names.layouts
        self._lies = [
            Lies(suit, words) for suit, words in zip(layouts.suits, names.of, strict=True)
        ]
        self._each = [[layouts.lying(at, [e]) for e in s.all] for at, s in enumerate(layouts.suits)]

    def making_up(self, wanted: JointSet) -> Iterator[JointLie]:
        """Lies that are each `NEARLY_ALWAYS` wanted: the one that adds the most comes first."""
        left, weigh = wanted, self._layouts.weigh
        while left:
            found, unseen = list[JointLie](), left
            for _ in range(_SEEDS):
                if seed := next(self._layouts.likeliest(unseen), None):
                    for turn in range(len(seed)):
                        grown = self._grown(seed, wanted, turn)
                        unseen &= ~self._where(grown)
                        found += filter(None, [self._named(grown, wanted)])
            best = max(found, key=lambda each: weigh(each.lies & left), default=None)
            if best is None or not best.lies & left:
                return
            yield best
            left &= ~best.lies

    def _where(self, suits: Sequence[Sequence[Layout]]) -> JointSet:
        each = (sum(self._each[at][layout] for layout in some) for at, some in enumerate(suits))
        return reduce(and_, each)

    def _is_mostly(self, lies: JointSet, wanted: JointSet) -> bool:
        weigh = self._layouts.weigh
        return not lies & ~wanted or weigh(lies & wanted) >= NEARLY_ALWAYS * weigh(lies)

    def _grown(self, seed: Sequence[Layout], wanted: JointSet, turn: int) -> list[list[Layout]]:
        """Each suit in turn takes in every layout that does as well."""
        suits = [[layout] for layout in seed]
        for at in [*range(turn, len(seed)), *range(turn)]:
            every = self._layouts.suits[at].all
            others = self._where([*suits[:at], every, *suits[at + 1 :]])
            fits = (
                e
                for e in every
                if (lies := others & self._each[at][e]) and self._is_mostly(lies, wanted)
            )
            suits[at] = [*fits] or suits[at]
        return suits

    def _named(self, suits: Sequence[Sequence[Layout]], wanted: JointSet) -> JointLie | None:
        parts, chosen = list[tuple[int, Lie]](), list[Sequence[Layout]]()
        for at, some in enumerate(suits):
            suit = self._layouts.suits[at]
            if (own := suit.set_of(some)).weight >= NEARLY_ALWAYS * suit.total and self._is_mostly(
                self._where([*chosen, suit.all, *suits[at + 1 :]]), wanted
            ):
                chosen.append(suit.all)
                continue
            near = (
                e
                for e in self._lies[at].near(own)
                if e.layouts.shared(own) >= NEARLY_ALWAYS * e.layouts.weight
            )
            lie = min(near, key=lambda e: e.effort - _A_MISFIT * likeness(e, own), default=None)
            if lie is None:
                return None
            parts.append((at, lie))
            chosen.append((*lie.layouts,))
        lies = self._where(chosen)
        return (
            JointLie((*parts,), lies) if parts and lies and self._is_mostly(lies, wanted) else None
        )
