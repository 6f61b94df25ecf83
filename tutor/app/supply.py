"""New problems to practise: the library's own, and others dealt from them."""

from collections.abc import Collection, Hashable, Mapping
from functools import cache
from random import Random
from typing import Final, NamedTuple

from tutor.app.events import Listener
from tutor.app.links import link_fields
from tutor.app.solved import Solved, solved
from tutor.library.listings import Listing, hand_listings, listings
from tutor.library.problem import CombinationProblem, HandProblem, SuitProblem
from tutor.library.redealing import redealt
from tutor.library.selection import Selection
from tutor.library.stored.entries import read_problem
from tutor.library.themes import TACTICS, kind_of_reason, themes_of
from tutor.library.twins import likeness
from tutor.library.worth import ranked
from tutor.model.errors import InputError
from tutor.model.layouts import Layouts
from tutor.model.question import Question
from tutor.model.several.question import Combination
from tutor.pages.hand_problems import hand_title
from tutor.reading.either import SUITS_FIELD, read_either
from tutor.reading.hand.question import whole_hand_fields
from tutor.reading.questions import read_question

_SHORTLIST: Final = 4  # problems drawn at random, of which the most worth learning is set
_MOST_LOOKED_AT: Final = 40
_DEALT_SHARE: Final = 1 / 2
_DEALS: Final = 12  # tried for one problem
_SOLVES: Final = 3  # of those, the most that are solved
_QUICK_LAYOUTS: Final = 48  # spot cards split runs, and with many more layouts a search is slow


class Supplied(NamedTuple):
    question: Question | Combination
    is_dealt: bool


@cache
def _testing() -> tuple[Listing, ...]:
    """Those that leave something to get wrong."""
    every = (*listings(), *listings(several=True))
    return tuple(each for each in every if each.table.get("gives_away") != "0")


def themes_on_offer() -> list[str]:
    """As a player would name them, so without the tactics' own labels."""
    return sorted({theme for each in _testing() for theme in each.themes} - set(TACTICS))


def reasons_on_offer() -> list[str]:
    return sorted({each.reason for each in _testing()})


def hands_on_offer() -> dict[str, list[tuple[str, dict[str, str]]]]:
    """The library's whole hands by their kind, easiest first: each one's title and link."""
    kinds: dict[str, list[tuple[str, dict[str, str]]]] = {}
    for listing in sorted(hand_listings(), key=lambda each: each.level):
        problem = read_problem(listing.table)
        assert isinstance(problem, HandProblem)
        entry = hand_title(problem.question), whole_hand_fields(problem.question)
        kinds.setdefault(listing.reason, []).append(entry)
    return kinds


def supplied(
    wanted: Selection, seen: Collection[Mapping[str, str]], random: Random, listener: Listener
) -> Supplied:
    """One that is like none of those `seen`, for as long as there is one to be had."""
    fitting = [each for each in _testing() if wanted.admits(each.themes, each.reason, each.level)]
    if not fitting:
        raise InputError("no problem has that theme at that level; choose another, or any level")
    drawn = random.sample(fitting, min(len(fitting), _MOST_LOOKED_AT))
    problems = [each.read() for each in drawn]
    met = {_likeness_of(tuple(fields.items())) for fields in seen}
    unseen = [each for each in problems if likeness(each.question) not in met]
    twins = [each for each in problems if link_fields(each.question) not in seen]
    shortlist = unseen[:_SHORTLIST] or twins[:1] or problems[:1]
    if isinstance(first := shortlist[0], CombinationProblem):  # it would always be ranked last
        return Supplied(first.question, is_dealt=False)
    model = ranked(shortlist)[0]
    assert isinstance(model, SuitProblem)
    is_to_deal = not unseen or random.random() < _DEALT_SHARE
    if is_to_deal and (dealt := _dealt(model.question, wanted, seen, random, listener)):
        return Supplied(dealt, is_dealt=True)
    return Supplied(model.question, is_dealt=False)


@cache
def _likeness_of(fields: tuple[tuple[str, str], ...]) -> Hashable:
    try:
        return likeness(read_either(dict(fields)))
    except InputError:  # an endgame, or a record that this version cannot read
        return None


def _dealt(
    model: Question,
    wanted: Selection,
    seen: Collection[Mapping[str, str]],
    random: Random,
    listener: Listener,
) -> Question | None:
    """Each deal is solved afresh, since a spot card can change the line or spoil the problem."""
    most = max(_QUICK_LAYOUTS, _size(model))
    deals = dict.fromkeys(redealt(model, random) for _ in range(_DEALS))
    fresh = [
        each
        for each in deals
        if each != model and link_fields(each) not in seen and 0 < _size(each) <= most
    ]
    for question in filter(_is_legal, fresh[:_SOLVES]):
        found = solved(question, listener)
        if not (found.scored or found.answer.argument.rivals.trap):
            continue
        themes = themes_of(found.answer) if not found.scored else wanted.themes
        if Selection(wanted.themes, wanted.reasons).admits(themes, reason_for(found), None):
            return question
    return None


def _size(question: Question) -> int:
    return len(Layouts(question.holding, question.conditions).all)


def _is_legal(question: Question) -> bool:
    try:
        return read_question(link_fields(question)) == question
    except InputError:
        return False


def reason_for(found: Solved) -> str:
    """The kind of reason for its best line."""
    return kind_of_reason(found.answer, found.scored)


def listed_as(question: Question | Combination) -> Listing | None:
    """Its place in the library, if it has one."""
    alike = _by_hands().get(_hands(link_fields(question)), ())
    return next((each for each in alike if each.read().question == question), None)


def _hands(fields: Mapping[str, str]) -> str:
    return fields.get(SUITS_FIELD) or f"{fields['north']}/{fields['south']}"


@cache
def _by_hands() -> dict[str, list[Listing]]:
    found: dict[str, list[Listing]] = {}
    for each in (*listings(), *listings(several=True)):
        found.setdefault(_hands(each.table), []).append(each)
    return found
