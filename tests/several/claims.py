"""All that an answer for several suits says, held against the plain search and the novice."""

import re
from dataclasses import replace
from functools import cached_property, reduce
from operator import and_

from tests.facts.lies import is_true
from tests.literal.words import Unreadable
from tests.several.novice import SEARCH, Novice
from tests.several.plain import JointTable, TooBig, against, put
from tests.several.words import MASTERS, NOUNS, NUMBERS, SUIT, TOP, WINNERS, Fork, Order, Rules
from tutor.engine import Combiner
from tutor.explain import JointAnswer
from tutor.model.several.question import Combination

POSITIONS = 8_000  # a plain search that needs more is given up
_VERBS = {"finessing": "finesse", "running": "run", "leading": "lead", "letting": "let"}


class Unaided(Combiner):
    """Its quick search finds nothing, so that the exhaustive one has all the work to do."""

    def quick(self, *_, **__):
        return 0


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
        found = [self.table.all]
        for at, part in lie.parts:
            deals = self.table.suits[at].deals
            truths = {each: {is_true(part, *deal) for deal in deals[each]} for each in deals}
            if {True, False} in truths.values():
                raise Unreadable(f'"{part.words}" tells equal cards apart')
            found.append(self.table.lying(at, [each for each in deals if True in truths[each]]))
        return reduce(and_, found)

    def additions(self):
        left, chance = self.wins, self.answer.combiner.layouts.chance
        for lie, added in self.answer.study.additions:
            where = self.lying(lie)
            yield "lie", self.table.chance(where) == chance(lie.lies)
            yield "addition", self.table.chance(where & left) == added
            left &= ~where
        said = self.answer.reason.text if self.answer.reason else ""
        if found := re.search("(only|main) danger", said):
            fails = self.table.all & ~self.wins
            every = self.answer.combiner.layouts.all
            lie = next(self.answer.study.lies.making_up(every & ~self.answer.playbook.wins))
            spared = self.table.chance(fails & ~self.lying(lie)) / self.table.chance(fails)
            yield "danger", spared <= (found[1] == "main") / 6

    def plays(self):
        names, told, study = self.answer.names, self.answer.value_as_told, self.answer.study
        if "hold-up" in names:
            eager = Novice(self.table, [each._replace(held_up=()) for each in self.rules.meetings])
            chance = self.table.chance(eager.wins(self.rules.first))
            yield "hold-up", told > chance == study.combiner.layouts.chance(study.without_hold_up)
        if "throw-in" in names:
            attack = "".join(suit.name for suit in self.question.suits)
            free = JointTable(replace(self.question, no_exit=False, attack=attack), self.positions)
            yield "throw-in", self.question.no_exit and told > free.value == study.with_exits
        if "testing a suit" in names:
            (rival,), first = self.answer.rivals, self.rules.first
            masters = self.novice.start.masters(first.at)
            is_safe = masters and (first.move in (WINNERS, TOP) or {*first.move[:2]} & {*masters})
            is_worse = self.table.best(self.lines_of(rival.name)) < told
            yield "testing a suit", is_worse and bool(is_safe)

    def lines_of(self, name):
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
        if name.startswith("setting up"):
            steps, order = [], self.rules.first
            while order and (isinstance(order, Fork) or order.at == at or not steps):
                steps += [order] * (isinstance(order, Order) and order.at == at)
                order = order.otherwise if isinstance(order, Fork) else order.then
            return novice.lines(start, reduce(lambda e, s: replace(s, then=e), steps[::-1], SEARCH))
        verb, rest = re.sub(f"(?: of {SUIT})? first$", "", name).split(" ", 1)
        step = f"{_VERBS.get(verb, verb)} {rest}"
        is_ours = start.view.trick and not novice.meetings[start.view.at].is_now
        return novice.lines(start, self.rules.steps(step, at, SEARCH, is_ours))

    def rival(self):
        said = self.comparison
        for rival in self.answer.rivals:
            lines = self.lines_of(rival.name)
            value = self.table.best(lines)
            yield "rival's chance", rival.attained.value <= value <= rival.attained.bound
            yield "rival is worse", value < self.answer.value_as_told
            lie = next(self.answer.study.lies.making_up(rival.fatal), None)
            if lie and (found := re.search("it (usually )?fails when", said)):
                where, fails = self.lying(lie), reduce(and_, lines)
                share = self.table.chance(where & fails & self.wins) / self.table.chance(where)
                yield "fatal lie", 3 * share > 2 and bool(found[1] or not where & ~fails)
        if found := re.search(r"(\w+ing .* first) is just as good", said):
            value = self.table.best(self.lines_of(found[1].lower()))
            yield "just as good", value == self.answer.value

    @cached_property
    def comparison(self):
        return "".join(e.blocks[0] for e in self.answer.sections() if e.topic == "rival")
