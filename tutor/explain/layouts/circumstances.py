"""A plain condition that picks out exactly some layouts, where there is a short one."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property, reduce
from typing import NamedTuple

from tactics.cards import EAST, TEN, WEST, Cards, Defender
from tutor.explain.vocabulary import Vocabulary, rank_name, the
from tutor.model.layouts import Layout, Layouts
from tutor.model.prose import counted

Where = int  # a set of layouts, one bit each
_MOST_WORDS = 17
_MOST_TERMS = 2
_MOST_JOINTS = 2
_ALTERNATIVE = r" or (?:the |[A-Z])"  # not "king or queen"
_LOWEST_NAMED = 8  # a condition on a lower card is exact only by accident, and explains nothing
_SHORT = (
    (slice(1, 2), "singleton"),
    (slice(2, 3), "doubleton"),
    (slice(1, 3), "singleton or doubleton"),
)
_PLAIN_ENOUGH = 5  # words; no need to look for a better way to say it


class Fact(NamedTuple):
    where: Where
    text: str


class Circumstances:
    def __init__(self, layouts: Layouts, vocabulary: Vocabulary) -> None:
        self._layouts = layouts.all
        self._runs = layouts.runs
        self._is_late = bool(layouts.conditions.played)
        self._vocabulary = vocabulary
        self._everywhere = (1 << len(self._layouts)) - 1
        self._missing = sum(map(len, self._runs))

    def describe(self, chosen: Iterable[Layout]) -> str | None:
        """`when West holds the king`, `unless the suit breaks 4-0`; None if nothing is as plain."""
        where = sum({1 << layout.place for layout in chosen})
        if where == self._everywhere:
            return "however the cards lie"
        if 0 < len(self._facts.get(where, "").split()) <= _PLAIN_ENOUGH:
            return self._any_of("when", where)
        ways = [self._any_of("when", where)]
        # An exception is only worth making to what usually happens.
        if sum(each.weight * (1 if where >> each.place & 1 else -1) for each in self._layouts) > 0:
            ways.append(self._any_of("unless", self._everywhere ^ where))
        return min((way for way in ways if way and _is_plain(way)), key=_length, default=None)

    def _any_of(self, word: str, where: Where) -> str | None:
        if where in self._facts:
            return f"{word} {self._facts[where]}"
        inside = [fact for fact in self._facts if not fact & ~where]
        left, chosen = where, list[str]()
        while left and len(chosen) < _MOST_TERMS:
            # Ties go to the earlier, plainer fact.
            fact = max(inside, key=lambda each: (each & left).bit_count(), default=0)
            if not fact & left:
                return None
            chosen.append(self._facts[fact])
            left &= ~fact
        return None if left or not chosen else f"{word} {reduce(_either, chosen)}"

    @cached_property
    def _length_is(self) -> list[list[Where]]:
        """By defender and length."""
        west = [0] * (self._missing + 1)
        for index, layout in enumerate(self._layouts):
            west[len(layout.west)] |= 1 << index
        return [west[::-1], west]

    @cached_property
    def _groups(self) -> list[tuple[Cards, list[list[Where]]]]:
        """Cards that are spoken of together, and where each defender holds so many of them."""
        high = [run for run in self._runs[:3] if run[0] >= _LOWEST_NAMED]
        high = [run for run in high if run[-1] >= TEN or run != self._runs[-1]]
        high = high or list(self._runs[:1])
        groups = [*high, *(sum(high[first:last], ()) for first, last in ((0, 2), (1, 3), (0, 3)))]
        found = []
        for cards in dict.fromkeys(groups):
            if 0 < len(cards) <= 3:
                west = [0] * (len(cards) + 1)
                for index, layout in enumerate(self._layouts):
                    west[sum(map(layout.west.count, cards))] |= 1 << index
                found.append((cards, [west[::-1], west]))
        return found

    def _holdings(self, defender: Defender) -> Iterator[Fact]:
        """What a defender holds, without the subject."""
        for cards, counts in self._groups:
            held = counts[defender]
            yield Fact(held[-1], f"{'both ' * (len(cards) == 2)}{the(cards)}")
            if len(cards) > 1:
                yield Fact(sum(held[1:]), the(cards, "or"))
            if len(cards) > 2:
                yield Fact(sum(held[2:]), f"at least two of {the(cards)}")

    def _lengths(self, defender: Defender) -> Iterator[Fact]:
        exactly = self._length_is[defender]
        for count in range(1, self._missing):
            yield Fact(sum(exactly[: count + 1]), f"at most {counted(count, 'card')}")
            if count > 1:
                yield Fact(sum(exactly[count:]), f"at least {counted(count, 'card')}")
            yield Fact(exactly[count], f"exactly {counted(count, 'card')}")

    def _breaks(self) -> Iterator[Fact]:
        east, west = self._length_is
        so_far = 0
        for long in range((self._missing + 1) // 2, self._missing + 1):
            split, where = f"{long}-{self._missing - long}", east[long] | west[long]
            so_far |= where
            yield Fact(where, f"the suit breaks {split}")
            yield Fact(so_far, f"the suit breaks no worse than {split}")

    def _drops(self) -> Iterator[Fact]:
        """Short honours, in either hand and in one."""
        for cards, counts in self._groups:
            some = [sum(held[1:]) for held in counts]
            for lengths, how in _SHORT:
                short = [some[d] & sum(self._length_is[d][lengths]) for d in (EAST, WEST)]
                yield Fact(short[EAST] | short[WEST], f"{the(cards, 'or')} is {how}")
                for d in (WEST, EAST):
                    name = self._vocabulary.defender(d)
                    yield Fact(short[d], f"{name} holds {the(cards, 'or')} {how}")
            if len(cards) == 1 and self._missing > 4:
                third = sum(some[d] & sum(self._length_is[d][1:4]) for d in (EAST, WEST))
                yield Fact(third, f"{the(cards)} falls in three rounds")
            if len(cards) == 2 and self._missing > 2:
                bare = [counts[d][2] & self._length_is[d][2] for d in (EAST, WEST)]
                pair = f"the {rank_name(cards[0])}-{rank_name(cards[1])}"
                yield Fact(bare[EAST] | bare[WEST], f"{pair} is doubleton")
                for d in (WEST, EAST):
                    yield Fact(bare[d], f"{self._vocabulary.defender(d)} holds {pair} doubleton")

    @cached_property
    def _placings(self) -> list[Fact]:
        facts = [
            Fact(where, f"{self._vocabulary.defender(defender)} holds {text}")
            for defender in (WEST, EAST)
            for where, text in self._holdings(defender)
        ]
        facts += [
            Fact(sum(counts[WEST][1:-1]), f"{the(cards)} are split")
            for cards, counts in self._groups
            if len(cards) == 2
        ]
        return facts

    @cached_property
    def _simple(self) -> list[Fact]:
        facts = [*self._placings, *self._breaks()]
        for defender in (WEST, EAST):
            name = self._vocabulary.defender(defender)
            facts.append(Fact(self._length_is[defender][0], f"{name} is void"))
        facts += self._drops()
        for defender in (WEST, EAST):
            name = self._vocabulary.defender(defender)
            facts += [Fact(where, f"{name} has {text}") for where, text in self._lengths(defender)]
        return facts

    def _compounds(self) -> Iterator[tuple[Where, str]]:
        breaks = list(self._breaks())
        for index, (where, text) in enumerate(self._placings):
            for other, more in (*breaks, *self._placings[index + 1 :]):
                yield where & other, _both(text, more)
        lengths = list(zip(self._lengths(WEST), self._lengths(EAST), strict=True))
        west, east = map(self._vocabulary.defender, (WEST, EAST))
        for wests, easts in zip(self._holdings(WEST), self._holdings(EAST), strict=True):
            if len(wests.text.split()) > 2:  # only a single card is said to be among so many
                continue
            for west_length, east_length in lengths:
                one, other = wests.where & west_length.where, easts.where & east_length.where
                text = f"has {west_length.text} including {wests.text}"
                for where, name in ((one, west), (other, east), (one | other, "a defender")):
                    yield where, f"{name} {text}"

    @cached_property
    def _facts(self) -> dict[Where, str]:
        """The plainest way found to say each set of layouts."""
        simple: dict[Where, str] = {}
        for where, text in self._simple:
            simple.setdefault(where, text)
        said = dict(simple)
        for where, text in self._compounds():
            if where not in said or (len(text) < len(said[where]) and where not in simple):
                said[where] = text
        said.pop(0, None)
        return {where: _from_here(text) for where, text in said.items()} if self._is_late else said


def _from_here(text: str) -> str:
    """A fact said of the cards that are left, once some have been played."""
    text = text.replace("the suit breaks", "the rest break").replace("is void", "has none left")
    text = re.sub(r"\bcards?\b", r"\g<0> left", text)
    text = re.sub(r"holds(?= the [\w -]+ton\b)", "is left with", text)
    text = re.sub(r"is (?=singleton|doubleton)", "is now ", text)
    return text.replace("three rounds", "three more rounds")


def _either(one: str, other: str) -> str:
    # Without a comma, "holds the ace or the ace is singleton" would be misread at first.
    misleads = " holds " in one and other.startswith("the ")
    if misleads or " or " in one + other or " and " in one + other:
        return f"{one}, or {other}"
    (who, _, _), (whom, _, more) = one.partition(" holds "), other.partition(" holds ")
    return f"{one} or {more if who == whom else other}"


def _both(one: str, other: str) -> str:
    """Two facts as one. Of a single defender: `West holds the ten with the king or queen`."""
    (who, _, held), (whom, _, more) = one.partition(" holds "), other.partition(" holds ")
    if who != whom:
        return f"{one} and {other}"
    return f"{who} holds {' with '.join(sorted((held, more), key=len))}"


def _is_plain(text: str) -> bool:
    """Whether it can be taken in at one reading: short, with no "and" inside an alternative."""
    idioms = r"singleton or doubleton|(?:both )?the \w+(?:, \w+)? (?:and|or) (?!the|West|East)\w+"
    joints = re.findall(r"\b(?:or|and|with|including)\b", re.sub(idioms, "", text))
    choices = len(re.findall(idioms, text))
    return (
        len(text.split()) <= _MOST_WORDS
        and len(joints) <= 1
        and len(joints) + choices <= _MOST_JOINTS
    )


def _length(text: str) -> float:
    # "Unless" asks a little more of the reader, and each further clause a lot more.
    return (
        len(text.split())
        + 1.5 * text.count("unless")
        + 4 * len(re.findall(_ALTERNATIVE, text))
        + 3 * ("including" in text)
    )
