"""The printed rules for several suits, parsed into orders and forks. Any other English is refused.

The steps within one suit are read by tests/literal/words.py.
"""

import re
from dataclasses import dataclass
from typing import NamedTuple

from tests.literal.playing import holds
from tests.literal.words import CARD, DUCK, LOW, RANKS, Move, Unreadable, ranks_in, read_summary
from tutor.model.text.prose import Point

NOUNS = {"S": "spade", "H": "heart", "D": "diamond", "C": "club"}
NUMBERS = {"no": 0, "one": 1, **{name: rank for name, rank in RANKS.items() if rank <= 10}}
ORDINALS = {"first": 1, "second": 2, "third": 3, "fourth": 4}
WINNERS, TOP, MASTERS = "winners", "top", "masters"

SUIT = rf"(?P<suit>{'|'.join(NOUNS.values())})s?"
WHO = "(?P<who>west|east|either defender)"
CARDS = rf"the (?P<cards>{CARD}(?:(?:, | and | or ){CARD})*)"
COUNT = rf"(?P<count>{'|'.join(NUMBERS)})"
ROUNDS = r"the (?P<rounds>[a-z, ]+?) rounds?"

# The grammar. Each sign is a test of what the novice has seen, given the parts of its phrase.
SIGNS = {
    "you have lost that trick": lambda seen: seen.has_lost,
    "you have won that trick": lambda seen: not seen.has_lost,
    f"{WHO} played {CARDS} to that trick": lambda seen, who, cards: seen.fell(who, cards),
    f"{CARDS} of {SUIT} is still out": lambda seen, at, cards: seen.left(at, cards) > 0,
    f"{CARDS} of {SUIT} have been played": lambda seen, at, cards: not seen.left(at, cards),
    f"{CARDS} of {SUIT} has been played": lambda seen, at, cards: seen.left(at, cards) < len(cards),
    f"{WHO} has shown out(?: in {SUIT})?": lambda seen, at, who: seen.is_void(at, who),
    f"{WHO} has not shown out(?: in {SUIT})?": lambda seen, at, who: not seen.is_void(at, who),
    f"neither defender has shown out(?: in {SUIT})?": lambda seen, at: not seen.is_void(at, "EW"),
    f"{WHO} has turned up with {COUNT} {SUIT} or more": (
        lambda seen, at, who, count: seen.known_length(at, who) >= count
    ),
    f"the defenders still have a {SUIT}": lambda seen, at: seen.lies[at].out,
    f"the defenders have no {SUIT} left": lambda seen, at: not seen.lies[at].out,
    f"you are now (?:only|at most) {COUNT} tricks? short": (
        lambda seen, count: seen.shortfall <= count
    ),
    f"you are still {COUNT} tricks or more short": lambda seen, count: seen.shortfall >= count,
    f"you are still {COUNT} tricks short": lambda seen, count: seen.shortfall == count,
    "you can still afford to lose a trick": lambda seen: seen.view.lose != 0,
    "you cannot afford to lose a trick": lambda seen: seen.view.lose == 0,
}
CASE = "(?:failing that, |when you are in, )?if (?!that is not enough)"
LINK = "(?:(?:then|if that is not enough,|otherwise,?|when you are in,) )?"
TURN = f"(?:(?:start with|turn to|go on with|play) {SUIT}(?: yourself if you still have any)?: )?"
DRIVE = "(?: to drive out the [a-z]+)?"
HOPE = "(?:, hoping to throw (?:west|east|a defender) in)?"
SWEEPS = {
    f"cash your (?:remaining )?{SUIT} winners": WINNERS,
    f"play your (?:remaining )?{SUIT} from the top{DRIVE}{HOPE}": TOP,
    f"play off your (?:remaining )?{SUIT}{HOPE}": TOP,
    f"cash (?:{CARDS}|your (?:remaining )?top [a-z]+), and any {SUIT} that is then good": WINNERS,
    f"cash any {SUIT} that is now good": WINNERS,
    f"(?:cash (?:your (?:remaining )?top {SUIT}|{CARDS}), then )?"
    "(?:give up (?:what you must|a [a-z]+ if need be), and run the rest of the suit"
    f"|exit with your last [a-z]+{HOPE})": TOP,
}
# Such a step is passed over in any case.
IDLE = (
    r", if (?:you still (?:hold it|can)|you kept it because \w+ played high|\w+ has the lead)(?!\))"
)
RETRY = ", and try again if you still hold it"
GIVE_UP = (
    f"(?:(?P<steps>.*), then )?(?:give up|exit with|cash) (?:a long|a|another) {SUIT}"
    f"(?: if need be)?(?: to set up a long card)?{HOPE}"
)
KEPT = r"if you kept it because (?:west|east) played high\)"
GONE = rf"the ({CARD}) \(or the ({CARD}), if the \1 has gone\)"
HELD = "if you still hold it)"
FINESSING = f", finessing {CARDS} when {WHO} leads low"
CASHING = "cash your winners(?: as soon as you have enough| when you get in)?(?:, the shorter .*)?"
THEIR_LEAD = "(if|now and whenever) they lead ([a-z, ]+?s), (?=play|put|win|hold|duck)(.*)"
SECOND = f"(?:play low from (?:north|south)|put up {CARDS}) when {WHO} leads(?: low)?, (?:and )?"
USUAL = "win at once|(?:otherwise )?win as cheaply as you can(?:, letting a low lead run to .*)?"
DUCKS = f"duck {ROUNDS}"
KEEPS = f"hold up {CARDS} (?P<until>until|on) {ROUNDS}(?:, but win with the [a-z, ]+ if you can)?"
UNLESS = f"duck the first round unless {CARDS} will win it; after that win as cheaply as you can"


@dataclass(eq=False)
class Order:
    """A round's `move` in the suit `at`, or a sweep of it. `then` is None where the words end."""

    at: int | None
    move: object
    then: object = None


@dataclass(eq=False)
class Fork:
    is_seen: object
    then: object
    otherwise: object
    ways: tuple = ()  # the signs that `is_seen` was made from


class Meeting(NamedTuple):
    """How their lead is met. On the rounds `held_up` the cards `kept` are not played to win."""

    held_up: tuple = ()
    kept: tuple = (*range(2, 16),)
    seconds: tuple = ()  # a defender's seat, and second hand's card to his lead
    is_now: bool = False  # it speaks of the lead that is on the table too


class Rules:
    """`first` is where the steps begin, and `meetings` has one for each suit."""

    def __init__(self, points, table):
        """`points` are those of an outline, for the question of a plain table."""
        self._table, suits = table, table.question.suits
        self._nouns = [NOUNS[suit.name] for suit in suits]
        self.meetings, steps = [Meeting()] * len(suits), []
        *points, last = points
        if not re.fullmatch(CASHING, _plain(last)):
            raise Unreadable(f"the winners are never cashed: {last.text}")
        for point in points:
            if found := re.fullmatch(THEIR_LEAD, _plain(point)):
                meeting = self._meeting(found[3])._replace(is_now=found[1] != "if")
                for noun in re.findall(SUIT, found[2]):
                    self.meetings[self._nouns.index(noun)] = meeting
            else:
                steps.append(point)
        under_way = bool(table.start.trick) and not self.meetings[table.start.at].is_now
        self.first = self._block(steps, 0 if len(suits) == 1 else None, under_way)

    def _parts(self, found):
        readers = {
            "suit": self._nouns.index,
            "who": {"west": "W", "east": "E", "either defender": "EW"}.get,
            "cards": ranks_in,
            "count": NUMBERS.get,
            "until": "until".__eq__,
            "steps": str,
            "rounds": lambda text: [ORDINALS[e] for e in re.findall("|".join(ORDINALS), text)],
        }
        given = ((name, text) for name, text in found.groupdict().items() if text)
        return {{"suit": "at"}.get(name, name): readers[name](text) for name, text in given}

    def _meeting(self, text):
        others = map(self._parts, [*re.finditer(SECOND, text), *re.finditer(FINESSING, text)])
        seconds = tuple((each["who"], each.get("cards", [LOW])[0]) for each in others)
        meeting, text = Meeting(seconds=seconds), re.sub(SECOND, "", re.sub(FINESSING, "", text))
        if found := re.fullmatch(DUCKS, text) or re.fullmatch(KEEPS, text):
            parts = self._parts(found)
            rounds = range(1, parts["rounds"][0]) if parts.get("until") else parts["rounds"]
            return meeting._replace(held_up=(*rounds,), kept=(*parts.get("cards", meeting.kept),))
        if found := re.fullmatch(UNLESS, text):
            kept = (card for card in meeting.kept if card not in ranks_in(found["cards"]))
            return meeting._replace(held_up=(1,), kept=(*kept,))
        if not re.fullmatch(USUAL, text):
            raise Unreadable(f'their lead cannot be met by "{text}"')
        return meeting

    def _block(self, points, at, under_way=False, opening=None):
        """`opening` is what is left of the first point, once its case has been read."""
        if not points:
            return None
        point, *rest = points
        text = opening or _plain(point)
        if found := re.match(CASE, text):
            signs, text = self._signs(text[found.end() :], at)
            inner = self._block([Point(point.text), *point.cases], at, under_way, text)
            return Fork(seen_any(signs), inner, self._block(rest, at, under_way), signs)
        found = re.match(LINK + TURN, text)
        at, text = self._parts(found).get("at", at), re.sub(IDLE, "", text[found.end() :])
        if at is None or point.cases:
            raise Unreadable(f"no suit is named, or no case: {point.text}")
        return self.steps(text, at, self._block(rest, at), under_way)

    def steps(self, text, at, then, under_way=False):
        for phrase, sweep in SWEEPS.items():
            if found := re.fullmatch(phrase, text):
                return Order(self._parts(found).get("at", at), sweep, then)
        for phrase in (each for each, sweep in SWEEPS.items() if sweep == WINNERS):
            if found := re.fullmatch(f"(?P<steps>.*), then (?:{phrase})", text):
                return self.steps(found["steps"], at, Order(at, WINNERS, then), under_way)
        if found := re.fullmatch(GIVE_UP, text):
            duck = Order(at, Move(LOW, DUCK), then)
            return self.steps(found["steps"], at, duck, under_way) if found["steps"] else duck
        text = re.sub(KEPT, HELD, text.replace(RETRY, " twice"))
        text = re.sub(GONE, rf"the \2 (or the \1, {HELD}", text)
        number = 1 + len(self._table.suits[at].winners)
        return _orders(read_summary(f"{text}.", under_way, number), at, then)

    def _signs(self, text, at):
        """One that names no suit speaks of the suit that is being played."""
        ways, joint = [[]], " and "
        while joint in (" and ", ", or if "):
            test, found = _match(SIGNS, text)
            ways += [[]] * (joint != " and ")
            ways[-1].append(
                (test, ({"at": at} if "suit" in found.re.groupindex else {}) | self._parts(found))
            )
            joint, text = re.match("( and |, or if |, |)(.*)", text[found.end() :]).groups()
        return ways, text


def seen_any(ways):
    return lambda seen: any(all(test(seen, **parts) for test, parts in way) for way in ways)


def _plain(point):
    return point.text.lower().replace("’", "'").removesuffix(".")


def _match(table, text):
    """The meaning of the phrase that the text begins with."""
    for phrase, meaning in table.items():
        if found := re.match(phrase, text):
            return meaning, found
    raise Unreadable(f'no known phrase begins "{text}"')


def _orders(step, at, then):
    following = then
    for case in reversed(step.cases):
        branch = _orders(case.step, at, then)
        if case.condition is None:
            following = branch
        else:
            following = Fork(_on_that_trick(case.condition), branch, following)
    return Order(at, step.move, following)


def _on_that_trick(condition):
    return lambda seen: seen.trick is not None and holds(condition, seen.trick)
