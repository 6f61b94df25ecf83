"""A set of joint layouts as a player names it: one lie of each of a few suits."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from tutor.explain.layouts.lies import Clause, Lie, holding_words
from tutor.explain.several.names import SuitNames
from tutor.explain.vocabulary import the
from tutor.model.several.layouts import JointSet
from tutor.model.text.prose import listed

SuitLie = tuple[int, Lie]  # a suit, and how it lies
_A_LENGTH: Final = 3  # more effort than a break, which is how a player thinks of it


def is_a_length(clause: Clause) -> bool:
    """Whether it gives the number of one defender's cards."""
    return not clause.cards and clause.verb != "breaks"


def of_partner(lie: Lie, bound: str) -> Lie:
    """A length with this bound, said instead of the other defender."""
    clause = lie.ways[0][0]
    is_such = lie.is_one_clause and clause.rest.startswith(bound)
    if not (is_such and clause.partners):
        return lie
    return lie._replace(ways=((clause.partners._replace(partners=clause),),))


def effort_of(part: SuitLie) -> float:
    return part[1].effort + _A_LENGTH * sum(map(is_a_length, part[1].ways[0]))


class JointLie(NamedTuple):
    """Each of the `parts` holds of its suit. The lie is true on exactly its `lies`.

    If `is_mirrored`, they hold as they stand or with the defenders exchanged. The first is then
    where a card lies, and the second the length of the defender who has it.
    """

    parts: tuple[SuitLie, ...]
    lies: JointSet
    is_mirrored: bool = False

    @property
    def effort(self) -> float:
        return sum(map(effort_of, self.parts))

    @property
    def turned(self) -> "JointLie":
        """With lengths said of the long defender, who is the one that matters in a danger."""
        parts = ((at, of_partner(lie, "at most")) for at, lie in self.parts)
        return self if self.is_mirrored else self._replace(parts=(*parts,))

    def words(self, names: SuitNames, wished: bool = False) -> str:
        parts = sorted(self.parts, key=lambda each: is_a_length(each[1].ways[0][0]))
        said = [_in_suit(lie, at, names) for at, lie in (self.parts if self.is_mirrored else parts)]
        if self.is_mirrored:
            card, length, *said = said
            holder = length.ways[0][0]._replace(subject=f"the defender with {card.ways[0][0].rest}")
            said.append(length._replace(ways=((holder,),)))
        heads: dict[object, list[Lie]] = {}
        for lie in said:
            is_held = lie.is_one_clause and not {*lie.ways[0][0].rest} & {*",-"}
            heads.setdefault(lie.ways[0][0][:2] if is_held else id(lie), []).append(lie)
        count, said = len(said), [*map(_together, heads.values())]
        tails = {lie.ways[0][0][1:3] if lie.is_one_clause else id(lie) for lie in said}
        if said[1:] and len(tails) == 1 and (clause := said[0].ways[0][0]).verb == "break":
            suits = listed([lie.ways[0][0].subject for lie in said])
            return clause._replace(subject="both " * (len(said) == 2) + suits).words(wished)
        texts = [lie.wished if wished else lie.words for lie in said]
        is_brief = len(said) == count and all(lie.is_one_clause for lie in said)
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
    suit, first = names.plural(at), lie.ways[0][0]
    if lie.is_one_clause and is_a_length(first):
        lengths = {names.layouts.lengths_of(at, e) for e in lie.layouts}
        east, west = min(lengths)
        if len(lengths) == 1 and east != west:  # a break, and who has the length
            split = f"{max(east, west)}-{min(east, west)}"
            long = f"{split} with the length in {names.of[at].defender(west > east)}"
            return lie._replace(ways=((Clause(suit, "break", long),),))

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
