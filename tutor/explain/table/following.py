"""The book's line carried to a table with limited entries."""

from collections.abc import Mapping, Sequence

from tactics.cards import Card
from tactics.position import Position
from tutor.engine.search.repertoire import Lead, Repertoire
from tutor.explain.table.entries import is_blocked, is_reversible, longer_hand
from tutor.model.line import Round
from tutor.model.trick import Trick, after_trick, leaders


class Follower:
    """`names` gives the book's name for each of the table's runs, which a located card splits."""

    def __init__(self, free: Repertoire, names: Mapping[Card, Card], best_defence: bool) -> None:
        self.names = names
        self._free = free
        self._best_defence = best_defence
        self._made: dict[tuple[Round, tuple[Lead, ...]], Repertoire] = {}

    def playing(self, current: Round | None, position: Position) -> Repertoire:
        """The round, unless there is no way to lead it, or the rest of the suit can be run."""
        leads = self.leads(current, position) if current else ()
        if current is None or not leads or _can_be_run(position):
            return self._free
        if (current, leads) not in self._made:
            self._made[current, leads] = _Following(self, current, leads)
        return self._made[current, leads]

    def leads(self, current: Round, position: Position) -> tuple[Lead, ...]:
        leads = [(current.hand, current.lead)]
        if is_reversible(current, position.missing, self._best_defence):
            leads.append((1 - current.hand, current.replies[0].third))
        return tuple(lead for lead in leads if lead[0] in leaders(position))


def _can_be_run(position: Position) -> bool:
    """The book does not trouble over the order of its winners, so it is not held to one."""
    hands, rounds, top = position.hands, position.rounds, position.top_missing
    if not position.is_master(sorted(hands[0] + hands[1])[-rounds]):
        return False
    return position.entries[longer_hand(hands)] != 0 or any(
        not is_blocked(hands, top, hand, rounds) for hand in leaders(position)
    )


class _Following(Repertoire):
    def __init__(self, follower: Follower, current: Round, leads: tuple[Lead, ...]) -> None:
        self._follower = follower
        self._round = current
        self._leads = leads

    def leads(self, position: Position) -> Sequence[Lead]:
        return self._leads

    def thirds(self, position: Position, lead: Lead, second: Card) -> Sequence[Card]:
        if lead[0] != self._round.hand:
            return [self._round.lead]
        return [self._round.reply(self._follower.names[second]).third]

    def after(self, position: Position, trick: Trick) -> Repertoire:
        second, fourth = (self._follower.names[card] for card in (trick.second, trick.fourth))
        if trick.hand != self._round.hand:
            second, fourth = fourth, second
        return self._follower.playing(
            self._round.after(second, fourth), after_trick(position, trick)
        )
