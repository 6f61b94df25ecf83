"""The defenders' turns on lead while a playbook is followed, and the throw-in among them."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from copy import copy
from fractions import Fraction
from typing import Final, NamedTuple

from tactics.cards import TEN, Cards, Defender
from tutor.engine import Combiner, TimeUp
from tutor.explain.several.rivals import WORTH_A_WORD
from tutor.model.several.following import Disciple
from tutor.model.several.layouts import JointSet
from tutor.model.several.script import Instruction, Playbook, Visit
from tutor.model.several.spots import Spot
from tutor.model.several.tableau import Tableau

_AN_ENDPLAY: Final = Fraction(1, 50)  # a smaller gain is luck, and not what the line is about


class ThrowIn(NamedTuple):
    """The `order` loses its suit's `nth` round to one of the `victims`, who holds only `suits`.

    The `tableau` is the likeliest that it leaves.
    """

    order: Instruction
    nth: int
    victims: tuple[Defender, ...]
    suits: tuple[int, ...]
    tableau: Tableau

    def tenace(self, at: int) -> Cards:
        """The honours that a sole victim's lead runs round to, unless they are all winners."""
        position = self.tableau.suits[at]
        honours = [card for card in position.hands[self.victims[0]] if card >= TEN]
        return () if self.victims[1:] or all(map(position.is_master, honours)) else (*honours,)


def _with_exits(combiner: Combiner, book: Playbook) -> Fraction | None:
    """The most that could be made if the defenders might exit, if that is clearly less."""
    question = combiner.question
    if not question.no_exit or combiner.is_hard:
        return None
    found = combiner.best_of(question.with_exits)
    gain = combiner.layouts.chance(book.wins) - found.bound
    return found.value if found.proven and gain >= WORTH_A_WORD else None


class Turns(Disciple):
    """On the lies that the playbook makes: the leads that he `met`, and the tricks that he lost.

    If the user's time runs out, nothing is known of them.
    """

    def __init__(self, combiner: Combiner, book: Playbook, start: Spot) -> None:
        super().__init__(combiner.layouts, book.guards, combiner.spend)
        self._book, self._start, self._met = book, start, list[Tableau]()
        self._lost: list[tuple[Instruction, int, Spot]] = []
        self.met: list[Tableau] | None = None
        self.with_exits: Fraction | None = None
        self.throw_ins: list[ThrowIn] = []  # the chief first, and no two in one suit
        if self.layouts.rules.open_suits:
            with suppress(TimeUp), combiner.settings.clock.strictly():
                self.playbook(book.script, start)
                self.met = self._met
                self.with_exits = _with_exits(combiner, book)
                gain = self.layouts.chance(book.wins) - (
                    1 if self.with_exits is None else self.with_exits
                )
                self.throw_ins = [*self._throw_ins()] if gain >= _AN_ENDPLAY else []

    def meeting(self, visit: Visit, at: int) -> Iterator[Visit]:
        self._met += [visit.tableau] * bool(visit.spot.lies & self._book.wins)
        return super().meeting(visit, at)

    def played(self, visit: Visit, order: Instruction) -> list[Visit]:
        found, count = super().played(visit, order), self.round_of(visit.tableau, order.at)
        for spot in (each.spot for each in found):
            if isinstance(spot.tableau, Tableau) and spot.tableau.footing.defender is not None:
                self._lost.append((order, count, spot))
        return found

    def _throw_ins(self) -> Iterator[ThrowIn]:
        """On the lies where the same rules would fail if a defender could exit."""
        free, weigh = copy(self.layouts), self.layouts.weigh
        free.rules = free.rules._replace(no_exit=False)
        book, disciple = self._book, Disciple(free, self.guards, self._spends)
        gained = book.wins & ~disciple.playbook(book.script, self._start).wins
        ways: dict[object, Counter[ThrowIn]] = {}
        for order, count, spot in self._lost:
            assert isinstance(spot.tableau, Tableau)
            victim = spot.tableau.footing.defender
            assert victim is not None
            for suits, lies in self._holdings(spot, victim).items():
                if suits and lies & gained:
                    way = ThrowIn(order, count, (victim,), suits, spot.tableau)
                    ways.setdefault((order, count, suits), Counter())[way] += weigh(lies & gained)
        told: set[int] = set()
        for alike in sorted(ways.values(), key=Counter.total, reverse=True):
            if (5 if told else 3) * alike.total() < weigh(gained):
                return
            usual = {way.victims: way for way, _ in reversed(alike.most_common())}
            tenaces = [way for way in usual.values() if any(map(way.tenace, way.suits))]
            chief = alike.most_common(1)[0][0]._replace(victims=sum(usual, ()))
            if chief.order.at not in told:
                told.add(chief.order.at)
                # With one tenace, his partner's lead gives no more than a finesse.
                yield tenaces[0] if len(tenaces) == 1 else chief

    def _holdings(self, spot: Spot, defender: Defender) -> dict[tuple[int, ...], JointSet]:
        """The spot's lies, by the suits that he still holds."""
        assert isinstance(spot.tableau, Tableau)
        found: dict[tuple[int, ...], JointSet] = {(): spot.lies}
        for at, position in enumerate(spot.tableau.suits):
            void = spot.narrowed(self.layouts.follows(at, position.missing, defender)[-1]).lies
            holding = {(*suits, at): lies & ~void for suits, lies in found.items()}
            found = {suits: lies & void for suits, lies in found.items()} | holding
        return found
