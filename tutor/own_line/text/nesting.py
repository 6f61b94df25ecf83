"""Which step each condition speaks of, and which steps follow from it.

A condition speaks of the last step of the main line. It speaks of the step just before it instead
if it follows "then", stands in brackets, or follows a semicolon in a sentence that began with "if"
and is no alternative to that one. One that names its round is moved there when the line is fitted
to the holding.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from typing import Final, NamedTuple

from tactics.cards import TEN
from tutor.model.errors import InputError
from tutor.model.text.messages import quoted
from tutor.own_line.text.phrases import Phrase
from tutor.own_line.text.written import STEPS, Bearing, Event, Order, Proviso, Written, stopped

_MARKS: Final = ("COMMA", "COLON", "ARROW", "SEMICOLON", "STOP")
_JOINTS: Final = (*_MARKS, "AND", "THEN", "BUT", "AFTER", "BEFORE", "NEXT", "FIRST", "NEXT_TIME")
_IN_ONE_BREATH: Final = frozenset(("COMMA", "AND"))
_PLANS: Final = ("finesse", "deep", "double", "backward", "chinese", "singleton", "doubleton")
_IFS: Final = ("IF", "FAILING_THAT")
_OPPOSITES: Final = (
    *({"wins", "loses"}, {"plays", "absent"}, {"void", "follow"}),
    *({"covers", "ducks"}, {"covers", "plays"}),
)
_MOST_ROUNDS: Final = 13


class _Joined(NamedTuple):
    """A phrase, and the kinds of joint between it and the one before."""

    joints: frozenset[str]
    phrase: Phrase


def nested(phrases: Sequence[Phrase]) -> Written:
    return _Nester(_without_headings(_in_order_of_play(_joined(phrases)))).line()


def _in_order_of_play(phrases: Sequence[_Joined]) -> list[_Joined]:
    """`finesse after cashing the ace`, or `finesse, but cash the ace first`, turned round."""
    breaths: list[list[_Joined]] = []
    for each in phrases:
        if _is_postponed(each, opens=not breaths):
            raise _out_of_order(each.phrase)
        goes_on = each.phrase.kind == "STEP" and each.joints <= _IN_ONE_BREATH
        if breaths and goes_on and breaths[-1][-1].phrase.kind == "STEP":
            breaths[-1].append(each)
        else:
            breaths.append([each])
    for at in range(1, len(breaths)):
        said, earlier = breaths[at - 1 : at + 1]
        if said[0].phrase.kind != "STEP" or not _comes_earlier(earlier[0]):
            continue
        if not all(each.phrase.is_terse for each in earlier[1:]):
            raise _out_of_order(earlier[0].phrase)
        earlier[0] = earlier[0]._replace(joints=said[0].joints)
        said[0] = said[0]._replace(joints=frozenset({"THEN"}))
        breaths[at - 1 : at + 1] = earlier, said
    return [each for breath in breaths for each in breath]


def _is_postponed(each: _Joined, opens: bool) -> bool:
    """`before finessing, cash the ace`, or `finesse later`, with nothing said to come first."""
    if "BEFORE" in each.joints:
        return opens or bool(each.joints - {"BEFORE", "COMMA", "CROSSING"})
    return opens and each.phrase.says_later


def _out_of_order(phrase: Phrase) -> InputError:
    trouble = f"cannot tell when {quoted(phrase.text)} comes; give the steps in the order of play"
    return stopped(phrase.preceded_by, trouble)


def _comes_earlier(later: _Joined) -> bool:
    joints = later.joints - {"COMMA"}
    return joints == {"AFTER"} or ("BUT" in joints and later.phrase.says_first)


def _without_headings(phrases: Sequence[_Joined]) -> list[_Joined]:
    """In `play for the drop: ace, then king`, the plan is only a name for the steps after it."""
    kept = [phrases[0]]
    for each in phrases[1:]:
        if _spells_out(each, kept[-1].phrase):
            kept[-1] = kept[-1]._replace(phrase=each.phrase)
        else:
            kept.append(each)
    return kept


def _spells_out(later: _Joined, plan: Phrase) -> bool:
    if later.phrase.kind != "STEP" or later.joints & {"THEN", "BEFORE", "NEXT", "NEXT_TIME"}:
        return False
    if plan.form == "onside":
        return True
    if plan.form in ("drop", "no_finesse"):
        return later.phrase.form != "finesse" and "BUT" not in later.joints
    return plan.form in _PLANS and "COLON" in later.joints and not plan.orders[0].third


def _joined(phrases: Sequence[Phrase]) -> list[_Joined]:
    """Joints and crossings are folded into the phrase that follows them."""
    found: list[_Joined] = []
    joints: set[str] = set()
    seat, remark = None, False
    for phrase, following in zip(phrases, [*phrases[1:], phrases[-1]], strict=True):
        if phrase.kind == "OPEN" and following.kind in ("CLOSE", "CROSSING"):
            remark = True
        elif phrase.kind == "CLOSE" and remark:
            remark = False
        elif phrase.kind in _JOINTS:
            joints.add(phrase.kind)
        elif phrase.kind == "CROSSING":
            joints.add("CROSSING")
            seat = phrase.seat
        else:
            if seat and phrase.orders:
                first, *others = phrase.orders
                first = replace(first, bearings=(*first.bearings, Bearing("from", seat)))
                phrase = replace(phrase, orders=(first, *others))
            found.append(_Joined(frozenset(joints), phrase))
            joints, seat = set(), None
    return [*found, _Joined(frozenset(joints), replace(phrases[-1], kind="END"))]


def _are_alternatives(first: Phrase, second: Phrase) -> bool:
    """`if it holds ...; if it loses ...` are two ways for one trick to go; `that` is another."""
    if not (first.condition and second.condition) or {"that", "this"} & {*second.text.split()}:
        return False
    if second.round not in (None, first.round):
        return False

    def differ(one: Event, other: Event) -> bool:
        kinds, named = {one.kind, other.kind}, {one.defender, other.defender} - {None, "he"}
        if kinds == {"plays", "void"}:
            return len(named) == 1
        if len(kinds) == 1:
            return len(named) > 1 or bool(one.cards and {*one.cards}.isdisjoint(other.cards))
        return kinds in _OPPOSITES

    return all(
        differ(one[0], other[0]) for one, other in product(first.condition, second.condition)
    )


def _unsaid(condition: Phrase) -> Order:
    """Stands for the trick that a condition speaks of, when no step has come before it."""
    return Order("unsaid", condition.text, condition.preceded_by)


class _Nester:
    def __init__(self, phrases: Sequence[_Joined]) -> None:
        self._phrases = phrases
        self._at = 0
        self._depth = 0

    @property
    def _next(self) -> Phrase:
        return self._phrases[self._at].phrase

    @property
    def _joints(self) -> frozenset[str]:
        return self._phrases[self._at].joints

    def _take(self, *kinds: str) -> Phrase | None:
        phrase = self._next
        self._at += phrase.kind in kinds
        return phrase if phrase.kind in kinds else None

    def line(self) -> Written:
        opens_with_if = self._next.kind in _IFS
        first = Written(_unsaid(self._next)) if opens_with_if else self._chain()
        latest: Proviso | None = None
        while self._next.kind != "END":
            if self._take("OTHERWISE"):
                self._otherwise(first.last)
                latest = None
            elif self._next.kind in _IFS:
                latest = self._branch(first.last, nests="STOP" in self._joints)
            elif latest and not latest.sequel:
                latest.sequel = self._chain()
            else:
                self._extend(latest.sequel if latest and latest.sequel else first)
        return first

    def _otherwise(self, step: Written) -> None:
        if not step.branches:
            said = self._phrases[self._at - 1].phrase
            raise stopped(said.preceded_by, f'{quoted(said.text)} has no "if" before it; add one')
        step.then = self._chain()

    def _chain(self) -> Written:
        """Steps one after another, as far as the end of the sentence."""
        start = Written(Order("same"))
        self._extend(start, opens=True)
        assert start.then
        return start.then

    def _extend(self, chain: Written, opens: bool = False) -> None:
        while True:
            before, joints = chain.last, self._joints
            if not (phrase := self._take("STEP")):
                raise self._no_step()
            if opens:
                orders: Sequence[Order] = [replace(each, glosses=False) for each in phrase.orders]
            else:
                orders = self._in_context(phrase, joints, before.order)
            for order in orders:
                if not order.implied or self._next.kind in ("END", "CLOSE", "OTHERWISE"):
                    chain.last.then = Written(order)
            if len(chain.main_line) > _MOST_ROUNDS + 1:
                trouble = f"a suit has only {_MOST_ROUNDS} rounds; end the line sooner"
                raise stopped(phrase.preceded_by, trouble)
            while self._take("OPEN"):
                self._bracket(chain.last)
            if opens and self._is_only_a_reply(chain.last):
                before.then = before = Written(_unsaid(self._next), then=chain.last)
                opens = False
            self._afterthought(None if opens else before, chain.last)
            if self._next.kind != "STEP" or "STOP" in self._joints:
                return
            opens = False

    def _is_only_a_reply(self, step: Written) -> bool:
        """Whether the line begins as `duck if West plays the queen` does."""
        phrase = self._next
        if self._at != 1 or self._joints or phrase.kind != "IF" or not phrase.condition:
            return False
        (event, *_), *_ = phrase.condition
        is_high = event.kind == "covers" or (event.kind == "plays" and max(event.cards) >= TEN)
        is_closed = self._phrases[2].phrase.kind != "STEP" or "STOP" in self._phrases[2].joints
        return step.order.answers and is_high and is_closed

    def _no_step(self) -> InputError:
        found = self._next
        trouble = "the line ends" if found.kind == "END" else f"found {quoted(found.text)}"
        advice = f"where a step belongs; write one such as {STEPS}"
        return stopped(found.preceded_by, f"{trouble} {advice}")

    def _in_context(self, phrase: Phrase, joints: frozenset[str], last: Order) -> Sequence[Order]:
        """A card with no verb goes on a list of cards to cash."""
        orders = phrase.orders
        is_listed = joints <= _IN_ONE_BREATH
        if phrase.is_terse and is_listed and orders[0].kind == "card" and last.kind == "cash":
            return [replace(order, kind="cash") for order in orders]
        is_fragment = phrase.is_terse or phrase.is_dependent
        if is_fragment and not joints and last.kind not in ("card", "play"):
            trouble = f"not how {quoted(phrase.text)} follows from it"
            raise stopped(phrase.preceded_by, f'{trouble}; put "then" between two rounds')
        if phrase.says_first and "THEN" not in joints and self._next.kind != "STEP":
            raise _out_of_order(phrase)
        only_names_it = last.kind in ("lead", "card", "play") or phrase.text.startswith("playing")
        glosses = orders[0].glosses and is_listed and only_names_it
        return [replace(orders[0], glosses=glosses, in_one_breath=is_listed), *orders[1:]]

    def _afterthought(self, before: Written | None, step: Written) -> None:
        """A condition after its step: `cash the ace, then finesse unless the queen drops`."""
        phrase = self._next
        if phrase.condition is None or not self._joints <= {"COMMA", "BUT"}:
            return
        joints, following = self._phrases[self._at + 1]
        closed = following.kind != "STEP" or "STOP" in joints
        # In "run the queen, ruff if he covers, then ...", the condition cannot open a new case.
        is_void_hands = step.order.answers and step.order.kind in ("ruff", "discard")
        if (is_void_hands or step.order.kind == "duck") and step.order.answers and not self._joints:
            closed |= bool(joints & {"THEN", "AND"})
        if phrase.kind != "UNLESS" and not (closed and "BUT" not in self._joints):
            return
        self._at += 1
        proviso = phrase.proviso()
        (event, *others), *_ = phrase.condition
        by_name = event.kind == "plays" and event.defender and not phrase.any_round
        if phrase.kind == "UNLESS":
            usual = event.kind == "covers" or (by_name and not before)
        else:
            usual = event.kind == "ducks" or (by_name and max(event.cards) < TEN)
        # After a show-out, "play the king" is the next round; "go up" and "playing" are this one.
        is_now = step.order.kind in ("win", "rise", "take") or step.order.is_participle
        answered = ("covers", "ducks", "void") if is_now else ("covers", "ducks")
        is_reply = step.order.answers and (by_name or event.kind in answered)
        if is_void_hands and is_reply and before and before.then is step:
            if phrase.kind == "UNLESS" and usual and step.order.kind == "discard":
                before.then = None  # that is how any card is run
                return
        elif usual and not others and len(phrase.condition) == 1 and not (is_now and before):
            return  # every step expects a low card from second hand
        if is_reply and phrase.kind != "UNLESS" and before and before.then is step:
            proviso.reply, proviso.in_passing, before.then = step.order, True, None
            before.branches.append(proviso)
            return
        if not before or by_name or event.kind == "covers":
            trouble = f"not what to do {quoted(phrase.text)}; put the condition before its step"
            raise stopped(phrase.preceded_by, trouble)
        if phrase.kind != "UNLESS":
            proviso.sequel, before.then = before.then, None
        before.branches.append(proviso)

    def _bracket(self, step: Written) -> None:
        in_passing = "THEN" not in self._joints
        while not self._take("CLOSE"):
            phrase = self._next
            if self._take("OTHERWISE"):
                self._otherwise(step.last)
            elif phrase.kind in _IFS:
                branch = self._branch(step.last, nests=False)
                branch.in_passing = in_passing and not (branch.sequel or branch.round)
            elif (reply := self._reply()) and (said := self._take("IF")) and said.condition:
                step.branches.append(replace(said.proviso(), reply=reply, in_passing=True))
            else:
                advice = 'write one such as "(but play low if West covers)"'
                raise stopped(phrase.preceded_by, f"not the bracket that follows; {advice}")

    def _reply(self) -> Order | None:
        orders = self._next.orders
        if len(orders) != 1 or not orders[0].answers or "CROSSING" in self._joints:
            return None
        self._at += 1
        return orders[0]

    def _branch(self, step: Written, nests: bool) -> Proviso:
        phrase = self._take(*_IFS)
        assert phrase and phrase.condition
        branch = replace(phrase.proviso(), is_exception=True)
        step.branches.append(branch)
        events = (event.kind for each in phrase.condition for event in each)
        if all(kind in ("plays", "covers", "ducks", "void") for kind in events):
            branch.reply = self._reply()
        if branch.reply and (self._next.kind != "STEP" or "STOP" in self._joints):
            return branch
        self._depth += 1
        if self._depth > _MOST_ROUNDS:
            trouble = f"a suit has only {_MOST_ROUNDS} rounds; end the line sooner"
            raise stopped(phrase.preceded_by, trouble)
        branch.sequel = self._chain()
        nests = nests and not _are_alternatives(phrase, self._next)
        while self._next.kind in _IFS and "STOP" not in self._joints:
            if "THEN" not in self._joints and not (nests and "SEMICOLON" in self._joints):
                break
            self._branch(branch.sequel.last, nests=False)
            nests = True
            if "STOP" not in self._joints and self._take("OTHERWISE"):
                self._otherwise(branch.sequel.last)
        self._depth -= 1
        return branch
