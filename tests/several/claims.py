"""All that an answer for several suits says, held against the plain search and the novice."""

import re
from dataclasses import replace
from functools import cached_property, reduce
from operator import and_

from tests.facts.lies import is_true
from tests.literal.words import DUCK, LOW, Move, Unreadable, ranks_in
from tests.several.novice import MADE, SEARCH, Novice
from tests.several.plain import UNLIMITED, JointTable, TooBig, against, put
from tests.several.words import (
    CARDS,
    MASTERS,
    NOUNS,
    NUMBERS,
    ORDINALS,
    SUIT,
    TOP,
    WINNERS,
    Fork,
    Order,
    Rules,
    seen_any,
)
from tutor.engine import Combiner
from tutor.explain import JointAnswer
from tutor.model.several.question import Combination
from tutor.model.text.figures import percent

POSITIONS = 8_000  # a plain search that needs more is given up
_VERBS = {"finessing": "finesse", "running": "run", "leading": "lead", "letting": "let"}
_VERBS["cashing"] = "cash"


class Unaided(Combiner):
    """Its quick search finds nothing, so that the exhaustive one has all the work to do."""

    def quick(self, *_, **__):
        return 0


def _cashes_first(words, at, cards, masters):
    """Whether these cards are played before any risk in the suit, in every case."""
    if words is None or not cards:
        return True
    if isinstance(words, Fork):
        return all(_cashes_first(e, at, cards, masters) for e in (words.then, words.otherwise))
    if words.at == at and words.move != WINNERS:
        if not (cashed := {*words.move[:2]} & {*masters}):
            return False
        cards = cards - cashed
    return _cashes_first(words.then, at, cards, masters)


def _uncounted(words):
    """The main line without the cases that play one suit by a defender's length in another."""
    if not isinstance(words, Fork):
        return words and replace(words, then=_uncounted(words.then))
    rest = following = _uncounted(words.otherwise)
    while isinstance(following, Fork):
        following = following.otherwise
    own = [each for each in words.ways if not _counts(each, (words.then.at, following.at))]
    return Fork(seen_any(own), words.then, rest, own) if own else rest


def _counts(way, suits):
    lengths = (parts for _, parts in way if parts.get("who") in ("W", "E") and "cards" not in parts)
    return any(parts["at"] not in suits for parts in lengths)


def _changed(words, at, card, change):
    """The main line as far as the step that plays this card, with every case left to the search."""
    if isinstance(words, Fork):
        return replace(words, then=SEARCH, otherwise=_changed(words.otherwise, at, card, change))
    if words.at == at and isinstance(words.move, Move) and card in words.move[:2]:
        return Fork(lambda seen: seen.is_void(at, "EW"), SEARCH, change(words))
    return replace(words, then=_changed(words.then, at, card, change))


class Claims:
    """Each check yields the name of a claim, and whether it is true."""

    def __init__(self, question, positions=POSITIONS):
        self.question, self.positions = question, positions
        self.answer, self.table = JointAnswer(question), JointTable(question, positions)

    def verdicts(self):
        """A check that outgrows the plain search is left out from there on."""
        checks = [self.figures]
        if self.answer.value_as_told:
            checks += [self.words, self.count, self.additions, self.plays, self.rival]
            checks += [self.ideas, self.guess]
        for check in checks:
            try:
                yield from check()
            except TooBig:
                yield "too big to search", True
            except Unreadable as error:
                yield f"readable: {error}", False

    def figures(self):
        value = self.table.value
        for name, engine in ("value", self.answer.combiner), ("unaided", Unaided(self.question)):
            _, found, bound = attained = engine.proof.attained
            yield name, attained.proven and found == bound == value

    @cached_property
    def rules(self):
        return Rules(self.answer.words.outline.points, self.table)

    @cached_property
    def novice(self):
        return Novice(self.table, self.rules.meetings)

    @cached_property
    def wins(self):
        return self.novice.wins(self.rules.first)

    def words(self):
        yield "words", self.table.chance(self.wins) == self.answer.value_as_told

    def count(self):
        said = self.answer.reason.text.lower() if self.answer.reason else ""
        if found := re.search(r"(\w+) top tricks?, and need (\w+)", said):
            have, more = map(NUMBERS.get, found.groups())
            start = self.novice.start
            is_right = more == start.shortfall
            if start.view.trick:  # the cards on the table may count, if those tricks are sure
                sure = Combination(self.question.suits, self.question.tricks - more)
                is_right = JointTable(sure, self.positions).value == 1
            yield "top tricks", is_right and have + more == start.view.need
        for noun, gain in re.findall(rf"{SUIT} will give (\w+)", said):
            at = self.place_of(noun)
            alone = self.alone(at, self.novice.start.winners(at) + NUMBERS[gain])
            yield "by force", alone.value == 1
        for noun, gains in re.findall(rf"{SUIT} give ([^;.]+)", said):
            at = self.place_of(noun)
            for gain in re.findall(r"(\w+) more", gains):
                value = self.alone(at, self.novice.start.winners(at) + NUMBERS[gain]).value
                yield "yield", value == 1 if f"{gain} more in any case" in gains else value > 0
        for nouns in re.findall(r"([a-z, ]+) cannot give an extra trick", said):
            for at in map(self.place_of, re.findall(SUIT, nouns)):
                yield "no extra trick", not self.alone(at, self.novice.start.winners(at) + 1).value

    def place_of(self, noun):
        return [NOUNS[each.name] for each in self.question.suits].index(noun)

    def alone(self, at, more):
        """One suit, left to declarer, for so many tricks beyond those already won."""
        own = replace(self.question, suits=self.question.suits[at : at + 1])
        own = replace(own, tricks=own.won + more, attack="", no_exit=False, danger=None)
        return JointTable(replace(own, lead=own.lead if own.lead in ("N", "S") else None))

    def lying(self, lie):
        """Where its words are true. They may not part two real deals of one layout."""
        found = self._lying(lie.parts, 1)
        return found | self._lying(lie.parts, -1) if lie.is_mirrored else found

    def _lying(self, parts, way):
        found = [self.table.all]
        for at, part in parts:
            deals = self.table.suits[at].deals
            truths = {e: {is_true(part, *deal[::way]) for deal in deals[e]} for e in deals}
            if {True, False} in truths.values():
                raise Unreadable(f'"{part.words}" tells equal cards apart')
            found.append(self.table.lying(at, [each for each in deals if True in truths[each]]))
        return reduce(and_, found)

    @cached_property
    def freaks(self):
        """Where a suit breaks so badly that it happens less than one time in twenty."""
        found = 0
        for at, suit in enumerate(self.table.suits):
            longest = {each: max(map(len, deals[0])) for each, deals in suit.deals.items()}
            for length in {*longest.values()}:
                worse = self.table.lying(at, [e for e in longest if longest[e] >= length])
                found |= worse * bool(20 * self.table.chance(worse) < 1)
        return found

    def additions(self):
        """Each chance is enough by itself, with no exception but one that is stated."""
        said = self.answer.reason.text.lower() if self.answer.reason else ""
        wins, chance = self.wins, self.answer.combiner.layouts.chance
        if "without the count" in said:
            wins = self.novice.wins(_uncounted(self.rules.first))
        left, spared = wins, "freak break" in said and self.freaks
        for lie, added in self.answer.study.additions * ("in all, the line" not in said):
            where = self.lying(lie)
            yield "lie", self.table.chance(where) == chance(lie.lies)
            yield "addition", self.table.chance(where & left) == added
            yield "enough", not where & ~wins & ~spared or wins == self.table.all
            left &= ~where
        if ", mostly when" in said:
            most = self.table.chance(self.lying(self.answer.study.remainder) & left)
            yield "mostly when", 4 * most >= 3 * self.table.chance(left)
        if "small extra chance" in said or "such as that" in said:
            where = self.lying(self.answer.study.long_shot)
            yield "long shot", bool(where & left) and not where & ~wins & ~self.freaks

    def plays(self):
        names, told, study = self.answer.names, self.answer.value_as_told, self.answer.study
        if "hold-up" in names:
            eager = Novice(self.table, [each._replace(held_up=()) for each in self.rules.meetings])
            chance = self.table.chance(eager.wins(self.rules.first))
            yield "hold-up", told > chance == study.combiner.layouts.chance(study.without_hold_up)
        if "throw-in" in names:
            attack = "".join(suit.name for suit in self.question.suits)
            free = JointTable(replace(self.question, no_exit=False, attack=attack), self.positions)
            yield "throw-in", self.question.no_exit and told > free.value == study.turns.with_exits
        if "testing a suit" in names:
            (rival,), first = self.answer.rivals, self.rules.first
            masters = self.novice.start.masters(first.at)
            is_safe = masters and (first.move in (WINNERS, TOP) or {*first.move[:2]} & {*masters})
            is_worse = self.table.best(self.lines_of(rival.name)) < told
            yield "testing a suit", is_worse and bool(is_safe)

    def ideas(self):
        """The sentences that say why, and are not those of a named play."""
        said = self.answer.reason.text.lower() if self.answer.reason else ""
        if found := re.search(rf"cash {CARDS} of {SUIT} before you take a risk", said):
            at, cards = self.place_of(found["suit"]), {*ranks_in(found["cards"])}
            masters = self.novice.start.masters(at)
            yield "cash first", _cashes_first(self.rules.first, at, cards, masters)
        if found := re.search(r"you could (not afford to lose|lose only (\w+))", said):
            yield "losers left", self.question.lose - 1 == NUMBERS[found[2] or "no"]
        if found := re.search(r"it would (?:(usually|often) )?be too late", said):
            name = self.answer.rivals[0].name
            (lost,) = self.lines_of(name, Fork(lambda seen: seen.has_lost, None, MADE))
            late = self.table.chance(lost & self.wins & reduce(and_, self.lines_of(name)))
            thirds = {"often": 1, "usually": 2, None: 3}[found[1]]
            yield "too late", 3 * late >= thirds * self.table.chance(lost & self.wins) > 0
        for found in re.finditer(rf"must lead a {SUIT} up to (\w+)'s ([a-z-]+)", said):
            held = self.table.start.held(self.place_of(found[1]), found[2][0].upper())
            victim = {"north": "east", "south": "west"}[found[2]]
            is_last = f"if {victim} wins" in said and {*ranks_in(found[3].replace("-", " "))} <= {
                *held
            }
            yield "tenace", is_last and self.question.no_exit
        if found := re.search(r"with plenty, you would make (\S+%)", said):
            free = JointTable(replace(self.question, entries=UNLIMITED), self.positions).value
            yield "entries", free > self.table.value and percent(free) == found[1]
        if found := re.search(r"no more than (\w+) \w+, he will .* after the (\w+) round", said):
            at, ducked = next(
                (at, e.held_up) for at, e in enumerate(self.rules.meetings) if e.held_up
            )
            stops = range(1, 1 + max(1, self.novice.start.winners(at)))
            is_stopped = NUMBERS[found[1]] - ducked[-1] in stops
            yield "link", is_stopped and NUMBERS[found[1]] == ORDINALS[found[2]]

    def guess(self):
        said = rf"shown out in {SUIT}, (\w+) (.*) is (?:about )?as good as .*?the (\w+): it is a g"
        if found := re.search(said, self.comparison):
            at, (card,) = self.place_of(found[1]), ranks_in(found[4])
            other = self.rules.steps(f"{_VERBS[found[2]]} {found[3]}", at, SEARCH)
            values = set()
            for change in (lambda _: other, lambda own: replace(own, then=SEARCH)):
                words = _changed(self.rules.first, at, card, change)
                values.add(self.table.best(self.novice.lines(self.novice.start, words)))
            yield "guess", max(values) - min(values) <= ("about as" in found[0]) / 300

    def lines_of(self, name, then=SEARCH):
        """Every line that begins as a rival's name says."""
        table, novice, start = self.table, self.novice, self.novice.start
        noun = re.search(SUIT, name)
        at = self.place_of(noun[1]) if noun else 0
        if name.startswith("winning the"):
            eager = Novice(
                table, put(novice.meetings, at, novice.meetings[at]._replace(held_up=()))
            )
            return against(
                eager.meet(each, lambda _: SEARCH)
                if each.view.at == at
                else eager.lines(each, SEARCH)
                for each in ([start] if start.view.trick else eager.defences(start))
            )
        if name.startswith("cashing the top"):
            return novice.lines(start, Order(at, MASTERS, SEARCH))
        if name.startswith("giving up"):
            return novice.lines(start, Order(at, Move(LOW, DUCK), then))
        verb, rest = re.sub(f"(?: of {SUIT})? first$", "", name).split(" ", 1)
        step = f"{_VERBS.get(verb, verb)} {rest}"
        is_ours = start.view.trick and not novice.meetings[start.view.at].is_now
        return novice.lines(start, self.rules.steps(step, at, then, is_ours))

    def rival(self):
        said = self.comparison
        for rival in self.answer.rivals:
            lines = self.lines_of(rival.name)
            value = self.table.best(lines)
            yield "rival's chance", rival.attained.value <= value <= rival.attained.bound
            yield "rival is worse", value < self.answer.value_as_told
            if found := re.search("it (nearly always )?fails when", said):
                where, fails = self.lying(self.answer.study.fatal_lie.turned), reduce(and_, lines)
                is_fatal = 5 * self.table.chance(where & ~fails) < self.table.chance(where)
                yield "fatal lie", is_fatal and bool(found[1] or not where & ~fails)
        if found := re.search(r"(\w+ing [^.]*) is just as good", said):
            value = self.table.best(self.lines_of(found[1].lower()))
            yield "just as good", value == self.answer.value
        if found := re.search(r"(\w+ing [^.]*) is almost as good, at ([\d.]+)%", said):
            value = self.table.best(self.lines_of(found[1].lower()))
            is_near = 0 < self.answer.value - value < 0.01
            yield "almost as good", is_near and abs(100 * value - float(found[2])) < 0.0051

    @cached_property
    def comparison(self):
        return "".join(e.blocks[0] for e in self.answer.sections() if e.topic == "rival")
