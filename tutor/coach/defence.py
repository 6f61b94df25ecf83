"""What does the defence play next, and how does the play end?"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Final, NamedTuple

from tactics.cards import NO_CARD, TEN, Card, Cards
from tutor.coach.best_lines import Keeping
from tutor.coach.play_so_far import PlaySoFar
from tutor.coach.verdicts import Turn, Verdict
from tutor.engine import Judge
from tutor.model.layouts import Layout, Results
from tutor.model.moment import Moment

_ROUNDS_BY_HAND: Final = 2  # after these, top cards that are enough play themselves


class DefendersCard(NamedTuple):
    """`weight` is for choosing among the replies as often as the cards would be dealt."""

    after: Turn
    weight: int


class LastTricks(NamedTuple):
    """The play until the goal is made or lost, with West dealt these cards.

    After a mistake a best line would have taken `missed` tricks on them. It is `fatal` if no way
    of playing on would, and not only declarer's best.
    """

    play: PlaySoFar
    west: Cards
    missed: int = 0
    fatal: bool = False

    @property
    def east(self) -> Cards:
        return tuple(card for card in self.play.holding.missing if card not in self.west)


class Defenders:
    """With no `west`, the defenders hold whatever a best line can still cope with.

    They would rather hold a layout that defeats one of the answer's `rivals`.
    """

    def __init__(self, rivals: Sequence[Results] = (), west: Cards | None = None) -> None:
        self._rivals, self.west = rivals, west

    def _view(self, turn: Turn) -> tuple[Keeping, Results]:
        """The question that declarer is playing to, and what he needs on each of its layouts."""
        views = sorted(turn.views, key=lambda each: each is not turn.answered)
        if self.west is not None:
            return views[0], (views[0].lines or views[0].worth.lines)[0]
        hopeful = (each for each in views if each.lines and each.hopes(each.lines[0]))
        view = next(hopeful, views[-1])
        return view, (view.lines or view.worth.lines)[0]

    def is_given_up(self, turn: Turn) -> bool:
        """Whether no layout is left on which to reward a right card."""
        view, wanted = self._view(turn)
        return self.west is None and not view.hopes(wanted)

    def is_settled(self, turn: Turn) -> bool:
        """Whether declarer has nothing more to decide."""
        view, wanted = self._view(turn)
        moment = view.moment
        if moment.cards or moment.position.under_way:
            return False
        done, earlier = (
            sum(played.winner is not None for played in known.played)
            for known in (turn.play.known, turn.coach.solver.conditions)
        )
        if done - earlier < _ROUNDS_BY_HAND:
            return moment.is_over or not moment.owed(wanted)
        return _is_plain_sailing(moment, wanted)

    def replies(self, turn: Turn) -> list[DefendersCard]:
        """The cards that test declarer most, the likeliest first. No two teach the same."""
        view, wanted = self._view(turn)
        judge, moment, hopes = view.judge, view.moment, view.hopes(wanted)
        if self.west is not None and (real := view.layout(self.west)):
            hopes = {real: 1}
        if moment.usual.isdisjoint(hopes):  # one odd card is no reason for more
            moment = replace(moment, usual=frozenset(moment.held))
        at_stake = self._at_stake(turn, view, wanted)
        small = {NO_CARD, *(run[0] for run in view.source.layouts.runs if run[-1] < TEN)}

        def lies(after: Moment) -> list[Layout]:
            held = [each for each in hopes if each in after.held]
            return [each for each in held if each in after.usual] or held

        def is_natural(card: Card, after: Moment) -> bool:
            return card in small or not after.usual.isdisjoint(hopes)

        def is_a_challenge(card: Card) -> bool:
            """On the first trick an honour that goes in is a problem of its own."""
            is_first = bool(at_stake) and not moment.tricks
            return is_first and card not in small and card > moment.to_beat

        def gives_nothing(after: Moment) -> bool:
            held = (each for each in hopes if each in after.held)
            return any(not _gains_more(judge, after, wanted, each) for each in held)

        cards = {card: after for card, after in moment.replies.items() if lies(after)}
        for test in (
            lambda _, after: gives_nothing(after),
            is_natural,
            lambda _, after: _leaves_a_choice(judge, after, wanted),
            lambda card, after: is_a_challenge(card) or not at_stake.isdisjoint(lies(after)),
        ):
            if len(cards) > 1:
                cards = {card: after for card, after in cards.items() if test(card, after)} or cards
        weights = {card: sum(map(hopes.__getitem__, lies(cards[card]))) for card in cards}
        lessons: dict[object, DefendersCard] = {}
        for card in sorted(cards, key=lambda card: (card == NO_CARD, -weights[card])):
            after = cards[card]
            tries = () if after.is_over or not after.is_declarers else after.tries()
            answers = frozenset(each.cards[-1] for each in tries if judge.can_take(each, wanted))
            lesson = card != NO_CARD if card in small else card, after.won, answers
            fall = _carried_on(turn, view, after, self.west).known.played[-1].falls[-1]
            first = lessons.get(lesson) or DefendersCard(turn.after(fall.seat, fall.card), 0)
            lessons[lesson] = DefendersCard(first.after, first.weight + weights[card])
        return list(lessons.values())

    def _at_stake(self, turn: Turn, view: Keeping, wanted: Results) -> set[Layout]:
        """The layouts that defeat a rival which declarer may still be playing."""
        if view is not turn.answered:
            return set()
        judge, moment = view.judge, view.moment
        needs = (judge.aim.needed(rival) for rival in self._rivals)
        rivals = [rival for rival in needs if judge.can_take(moment, rival)]
        return {each for each in moment.held for rival in rivals if rival[each] < wanted[each]}

    def ending(self, turn: Turn) -> LastTricks:
        """On the real layout, which may be kind to a wrong card; or else on one that rewards."""
        view, wanted = self._view(turn)
        real = None if self.west is None else view.layout(self.west)
        layout = real or view.moment.likeliest(view.hopes(wanted))[0]
        return _played_out(turn, view, layout, wanted, west=self.west)

    def refutation(self, wrong: Verdict) -> LastTricks:
        """On the real layout, or else on one that shows the mistake up."""
        turn, view = wrong.after, wrong.price.view
        if self.west is not None:
            return self.ending(turn)
        assert view.before and view.chosen
        judge, best, own = view.judge, view.before.lines[0], view.worth.lines[0]
        asked = turn.answered or view

        def oddness(layout: Layout) -> tuple[bool, bool, int]:
            """Face value forgets how these defenders have played, but an example should not."""
            west = turn.play.deal(view.source.layouts.runs, view.moment.held[layout])
            seen = asked.layout(west)
            return seen is None, seen not in asked.moment.usual, -layout.weight

        gain = judge.aim.gain
        wants = [
            (layout, tricks)
            for layout in sorted(view.moment.held, key=oddness)
            for tricks in range(1, best[layout] + 1)
            if gain(layout, tricks) > gain(layout, tricks - 1)
        ]
        nothing = (0,) * len(best)
        for layout, tricks in wants:
            if not judge.can_take(view.moment, _raised(nothing, layout, tricks)):
                return _played_out(turn, view, layout, own, best[layout])._replace(fatal=True)
        # No one layout is lost yet, but they cannot all be kept, or the card would be right.
        for layout, tricks in wants:
            if not judge.can_take(view.moment, more := _raised(own, layout, tricks)):
                return _played_out(turn, view, layout, own, best[layout])
            own = more
        raise AssertionError("a card that keeps a best line's tricks was judged wrong")


def _is_plain_sailing(moment: Moment, wanted: Results) -> bool:
    return moment.is_over or moment.is_routine(wanted)


def _gains_more(judge: Judge, moment: Moment, wanted: Results, layout: Layout) -> bool:
    """Whether declarer could now do better on this layout than he planned, at no cost."""
    worth, tricks = judge.aim.worth[layout], wanted[layout]
    more = next((each for each in range(tricks, len(worth)) if worth[each] > worth[tricks]), None)
    return more is not None and judge.can_take(moment, _raised(wanted, layout, more))


def _leaves_a_choice(judge: Judge, moment: Moment, wanted: Results) -> bool:
    """Whether obvious defence can lead to a wrong card that would succeed on some other layout."""
    if not moment.owed(wanted) or (not moment.cards and _is_plain_sailing(moment, wanted)):
        return False
    if not moment.is_declarers:
        replies = [*moment.replies.values()]
        obvious = [each for each in replies if each.usual] or replies
        return any(_leaves_a_choice(judge, each, wanted) for each in obvious)
    tries = {each: judge.can_take(each, wanted) for each in moment.tries()}
    most, nothing = max(wanted[each] for each in moment.held), (0,) * len(wanted)
    for wrong in (each for each, is_right in tries.items() if not is_right):
        hoped = (_raised(nothing, each, wanted[each] or most) for each in moment.held)
        if any(any(each) and judge.can_take(wrong, each) for each in hoped):
            return True
    right = next((each for each, is_right in tries.items() if is_right), None)
    return right is not None and _leaves_a_choice(judge, right, wanted)


def _played_out(
    turn: Turn,
    view: Keeping,
    layout: Layout,
    wanted: Results,
    missed: int = 0,
    west: Cards | None = None,
) -> LastTricks:
    """Declarer takes what is `wanted`, and is kept from the tricks that he has `missed`."""
    judge, moment, target = view.judge, view.moment, view.judge.aim.target
    if west is None:
        west = turn.play.deal(view.source.layouts.runs, moment.held[layout])
    denied = _raised(wanted, layout, missed)
    while not moment.is_over and (
        moment.cards or not target or 0 < target - moment.won <= moment.position.rounds
    ):
        moment = next(_candidates(judge, moment, layout, wanted, denied if missed else None))
    return LastTricks(_carried_on(turn, view, moment, west), west, missed)


def _candidates(
    judge: Judge, moment: Moment, layout: Layout, wanted: Results, denied: Results | None
) -> Iterator[Moment]:
    if moment.is_declarers:
        return (each for each in moment.tries() if judge.can_take(each, wanted))
    tries = [after for after in moment.replies.values() if layout in after.held]
    tries.sort(key=lambda each: layout not in each.usual)
    return (each for each in tries if not denied or not judge.can_take(each, denied))


def _carried_on(turn: Turn, view: Keeping, later: Moment, west: Cards | None) -> PlaySoFar:
    done = len(view.moment.history) - len(view.moment.cards)
    return turn.play.carried_on(view.source.layouts.runs, later.history[done:], west)


def _raised(results: Results, layout: Layout, tricks: int) -> Results:
    return (*results[: layout.place], max(tricks, results[layout]), *results[layout.place + 1 :])
