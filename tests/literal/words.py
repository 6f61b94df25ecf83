"""A printed line, parsed into steps and cases. Any other English is refused."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from tests.literal.table import NONE, RUFF

NAMES = ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
NAMES += ["jack", "queen", "king", "ace"]
RANKS = {name: rank for rank, name in enumerate(NAMES, 2)}
HONOURS, SPOTS = frozenset(range(10, 15)), frozenset(range(2, 10))

# What a hand plays when no card is named. COVER is the convention, whatever was led.
LOW, DUCK, COVER, ANY = "low", "duck", "cover", "any"
DISCARD = "discard"  # a duck by a hand that must be void
# Steps that last to the end of the suit: the highest cards in any order, the same with one
# hand's first, and a marked finesse.
ENDINGS = TOP, HAND_FIRST, MARKED = "top", "hand first", "marked"

CARD = rf"(?:{'|'.join(NAMES)})\b"
HAND = "(north|south)"
REASON = (
    rf",? (?:to keep the lead in {HAND}|to keep a way into {HAND}'s hand|to put {HAND} on lead"
    rf"|so that {HAND} can keep the lead|so as not to block the suit)"
)
AS_THEY_COME = f"play from the top, cashing {HAND}'s winners first"
BEATING = " and beat (west|east)'s card as cheaply as you can"
ORDINALS = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth"]
ROUND = f"the ({'|'.join(ORDINALS)}) round"
CERTAIN = r"(?:\w+ tricks? (?:is|are) certain|no further trick can be won)"


class Unreadable(Exception):
    """The text is not in words that the reader knows."""


class Clause(NamedTuple):
    """One thing seen on a round. A condition is any one of several tuples of these."""

    verb: str  # wins, plays, covers or shows out
    seat: str | None = None  # None is either defender
    cards: frozenset = frozenset()
    wanted: bool = True


class Move(NamedTuple):
    """What one round's words say. `lead` and `third` are ranks, or LOW, DUCK or ANY."""

    lead: int | str
    third: int | str = LOW
    hand: str | None = None
    answers: tuple = ()  # (condition, card) for each instruction in brackets
    spares: tuple = ()  # third hand plays one of these instead, if he still holds it
    is_kept_up: bool = False  # "keep leading towards the jack"
    against: tuple = ()  # for a marked finesse: the defender named, and his cards


class Finish(NamedTuple):
    """What the words say of a trick under way: declarer's next card, and then his last.

    With no `last`, only one card may be left to play. `hand` is the one that plays next.
    """

    lead: int | str | None  # a rank, LOW, DISCARD, COVER; or None if no card is left to play
    last: int | str | None = None  # COVER, DUCK, or the rank that COVER is said to come to
    hand: str | None = None
    led: int | None = None  # "let the jack run"
    answers: tuple = ()


@dataclass(eq=False)
class Step:
    move: Move | Finish
    cases: list = field(default_factory=list)
    round: int = 1
    before: "Step | None" = None  # the step that this one follows when no condition holds


@dataclass(eq=False)
class Case:
    condition: tuple | None  # None takes the rest
    answer: int | str | None = None
    step: Step | None = None
    prevails: bool = False  # a show-out, unless it is told after "otherwise"


class Scanner:
    def __init__(self, text):
        self.text = " ".join(text.lower().replace("’", "'").split())
        self.at = 0

    def take(self, pattern):
        found = re.compile(pattern).match(self.text, self.at)
        if found:
            self.at = found.end()
        return found

    def need(self, pattern, what):
        return self.take(pattern) or self.refuse(f"expected {what}")

    def refuse(self, why):
        before, after = self.text[: self.at][-30:], self.text[self.at :][:40]
        raise Unreadable(f'{why} at "{before}" | "{after}"')


def ranks_in(text):
    return [RANKS[name] for name in re.findall(rf"\b{CARD}", text)]


def read_cards(scan):
    if scan.take("an honour"):
        return HONOURS
    if found := scan.take(rf"low \(not the {CARD}(?: or {CARD})?\)"):
        return SPOTS.difference(ranks_in(found[0]))
    if scan.take("anything but "):
        return frozenset(range(2, 15)) - read_cards(scan)
    if scan.take("low"):
        return SPOTS
    if found := scan.take(f"the ({CARD}) or (higher|lower)"):
        rank = RANKS[found[1]]
        return frozenset(range(rank, 15) if found[2] == "higher" else range(2, rank + 1))
    found = scan.need(f"the {CARD}(?:(?:, {CARD})* or {CARD})?", "a condition or its cards")
    return frozenset(ranks_in(found[0]))


def read_clause(scan):
    if found := scan.take("it (wins|loses)"):
        return Clause("wins", wanted=found[1] == "wins")
    if found := scan.take(f"you (win|lose)(?: the trick|(?= {ROUND}))"):
        return Clause("wins", wanted=found[1] == "win")
    if scan.take("either defender shows out"):
        return Clause("shows out")
    if found := scan.take("(west|east) (covers|shows out)"):
        return Clause(found[2], found[1].title())
    if found := scan.take("(west|east) plays "):
        cards = read_cards(scan)
        return Clause(
            "plays", found[1].title(), cards | {NONE} if scan.take(" or shows out") else cards
        )
    if scan.take("no honour appears"):
        return Clause("plays", None, HONOURS, wanted=False)
    if scan.take("nobody plays "):
        return Clause("plays", None, read_cards(scan), wanted=False)
    cards = read_cards(scan)
    found = scan.need(" (appears|does not appear)", '"appears"')
    return Clause("plays", None, cards, wanted=found[1] == "appears")


def read_condition(scan):
    alternatives = []
    while not alternatives or scan.take(", or if "):
        clauses = []
        while not clauses or scan.take(" and (?!play |win |cover |beat |ruff |discard )"):
            if found := scan.take(f"the {CARD} and {CARD} both fall"):
                clauses += [
                    Clause("plays", seat, frozenset(ranks_in(found[0])))
                    for seat in ("West", "East")
                ]
            elif scan.take("both defenders play low"):
                clauses += [Clause("plays", seat, SPOTS) for seat in ("West", "East")]
            else:
                clauses.append(read_clause(scan))
        alternatives.append(tuple(clauses))
    return tuple(alternatives)


def read_answer(scan):
    if scan.take("play low"):
        return LOW
    if scan.take("discard"):
        return DISCARD
    if scan.take(r"ruff(?! \w+ low card)"):
        return RUFF
    if scan.take("cover his card|cover if you can"):
        return COVER
    found = scan.take(f"(?:play|win with|cover with) the ({CARD})")
    return RANKS[found[1]] if found else None


def read_brackets(scan):
    if not scan.take(r" \(but (?!if )"):
        return ()
    answers = []
    while not answers or scan.take(",? and |, "):
        answer = read_answer(scan) or scan.refuse("expected third hand's card")
        scan.need(" if ", '"if"')
        answers.append((read_condition(scan), answer))
    scan.need(r"\)", "the end of the bracket")
    return tuple(answers)


def read_hand(scan, known):
    found = scan.take(f" from {HAND}")
    if found and known not in (None, found[1].title()):
        scan.refuse("two hands are told to lead")
    return found[1].title() if found else known


def read_plays(scan, hand):
    """The rounds of one step, without its brackets and its reason."""
    if scan.take("give up a trick"):
        return [Move(ANY, ANY, hand)]
    if found := scan.take(f"ruff (?:a low card|({CARD}) low cards)"):
        return [Move(LOW, RUFF, hand), *[Move(LOW, RUFF)] * (RANKS.get(found[1], 1) - 1)]
    if found := scan.take(f"finesse the ({CARD})"):
        return [Move(LOW, RANKS[found[1]], read_hand(scan, hand))]
    covering = f"(?: again|( twice| {CARD} times))?, just covering (west|east)'s card"
    if found := scan.take(f"(lead|keep leading) from {HAND}{covering}"):
        if (found[4] == "east") != (found[2] == "north"):
            scan.refuse("that defender does not play second")
        times = (*ranks_in(found[3]), 2)[0] if found[3] else 1
        return [Move(LOW, LOW, found[2].title(), is_kept_up=found[1] != "lead")] * times
    if found := scan.take(f"(lead|keep leading)(?=(?: from {HAND})? to(?:wards)? )"):
        hand, card = read_hand(scan, hand), scan.need(f" to(?:wards)? the ({CARD})", "a card")[1]
        return [Move(LOW, RANKS[card], hand, is_kept_up=found[1] != "lead")]
    if scan.take("lead low"):
        hand = read_hand(scan, hand)
        if found := scan.take(BEATING):
            if not hand or (found[1] == "east") != (hand == "North"):
                scan.refuse("that defender does not play second")
            return [Move(LOW, LOW, hand)]
        if found := scan.take(f" (?:to|and finesse) the ({CARD})"):
            return [Move(LOW, RANKS[found[1]], read_hand(scan, hand))]
        if scan.take(" and ruff"):
            return [Move(LOW, RUFF, hand)]
        if not hand:
            scan.refuse("nothing says which hand leads")
        if scan.take(" and discard"):
            return [Move(LOW, DISCARD, hand)]
        return [Move(LOW, DUCK if scan.take(" and duck") else ANY, hand)]
    several = f"cash the {CARD}(?:, {CARD})* and {CARD}"
    said = scan.need(f"{several}|(?:cash|lead|run) the {CARD}", "a step")[0]
    *earlier, last = ranks_in(said)
    leader = read_hand(scan, hand)
    if not said.startswith("cash") and scan.take(" and ruff it"):
        return [Move(last, RUFF, leader)]
    if not said.startswith("cash") and scan.take(", ruffing if it is covered| and let it run"):
        return [Move(last, LOW, leader)]
    found = scan.take(f", playing the ({CARD}) under it|, unblocking the ({CARD})")
    if not found and said.startswith("lead"):
        found = scan.take(f" (?:to|and finesse|and overtake with) the ({CARD})")
    moves = [Move(card) for card in earlier]
    moves.append(Move(last, ranks_in(found[0])[0] if found else LOW))
    return [moves[0]._replace(hand=read_hand(scan, leader)), *moves[1:]]


def read_finish(scan):
    """The first step, when a trick is under way."""
    if scan.take("see what (?:west|east) plays"):
        return Finish(None)
    if scan.take("play low from both hands"):
        return Finish(LOW, DUCK)
    if found := scan.take(f"let the ({CARD}) run"):
        return Finish(COVER, led=RANKS[found[1]])
    if scan.take("(?:beat (?:west|east)'s card|win) as cheaply as you can"):
        return Finish(COVER)
    verbs = f"play low(?= from)|(?:play|finesse|win with) the {CARD}|ruff|discard"
    said = scan.need(verbs, "a card for the trick under way")[0]
    card = {"play low": LOW, "ruff": RUFF, "discard": DISCARD}.get(said) or ranks_in(said)[0]
    if not (found := scan.take(f" (?:from|in) {HAND}")):
        return Finish(card)
    last = None
    if tail := scan.take(f" and (duck|ruff|win as cheaply as you can|win with the {CARD})"):
        last = {"duck": DUCK, "ruff": RUFF}.get(tail[1]) or (*ranks_in(tail[1]), COVER)[0]
    return Finish(card, last, found[1].title())


def read_step(scan):
    if scan.take("take the marked finesse"):
        return [Move(MARKED)]
    if found := scan.take("keep leading through (west|east|his partner)"):
        return [Move(MARKED, against=(found[1].title(),))]
    if found := scan.take(f"finesse against (west|east)'s {CARD}(?: and {CARD})?"):
        return [Move(MARKED, against=(found[1].title(), *ranks_in(found[0])))]
    found = scan.take(f"(?:cash your winners|play your high cards), {HAND}'s first")
    if found := found or scan.take(AS_THEY_COME):
        return [Move(HAND_FIRST, hand=found[1].title())]
    if scan.take("(?:play|play on|cash your winners) from the top|keep leading the suit"):
        return [Move(TOP)]
    scan.take("on the next round ")
    crossing = scan.take(f"cross to {HAND}(?: if need be)? and ")
    *earlier, last = read_plays(scan, crossing[1].title() if crossing else None)
    scan.take(" again")
    if found := scan.take(f",? twice|,? ({CARD}) times"):
        earlier += [last] * (RANKS.get(found[1], 2) - 1)
    scan.take(" next")
    scan.take(REASON)
    if found := scan.take(
        rf" \(or the {CARD}(?:,? (?:or )?{CARD})*, if you still hold (?:it|one)\)"
    ):
        last = last._replace(spares=tuple(ranks_in(found[0])))
    scan.take(REASON)
    answers = read_brackets(scan)
    scan.take(REASON)
    return [*earlier, last._replace(answers=answers)]


def attach(scan, step, case):
    if step is None or step.move.lead in ENDINGS:
        scan.refuse("there is no round for this to follow")
    if step.cases and step.cases[-1].condition is None:
        scan.refuse('nothing is left after "otherwise"')
    step.cases.append(case)


def step_of_round(scan, step, name):
    """The step of the main line that a condition names, looking back from the last."""
    number = ORDINALS.index(name) + 1
    while step and step.round > number:
        step = step.before
    if step is None or step.round != number:
        scan.refuse(f"the line has no {name} round here")
    return step


def read_steps(scan, number, under_way=False):
    """Steps joined by "then", with any cases in brackets: the first step and the last."""
    if under_way and not scan.text.startswith("cash your winners", scan.at):
        moves = [read_finish(scan)._replace(answers=read_brackets(scan))]
    else:
        moves = read_step(scan)
    while scan.take(", then "):
        moves += read_step(scan)
    first = last = Step(moves[0], round=number)
    for move in moves[1:]:
        attach(scan, last, Case(None, step=Step(move, round=last.round + 1, before=last)))
        last = last.cases[0].step
    if scan.take(r" \((?:then, |(?=but if ))"):
        read_case(scan, last)
        while scan.take("; "):
            read_case(scan, last)
        scan.need(r"\)", "the end of the bracket")
    return first, last


def is_show_out(condition):
    return all(any(clause.verb == "shows out" for clause in clauses) for clauses in condition)


def read_case(scan, parent):
    """Add one case to `parent`, or to the round that it names.

    Returns the case's last step, and whether it takes the rest.
    """
    is_second = scan.take("otherwise, (?=if )")
    scan.take("but (?=if )")
    named = None
    if scan.take("otherwise,? "):
        case = Case(None)
    else:
        scan.need("if ", '"if" or "otherwise"')
        case = Case(read_condition(scan))
        if named := scan.take(f"(?: on)? {ROUND}"):
            parent = step_of_round(scan, parent, named[1])
        scan.need(", ", "a comma")
    if named and parent.cases and parent.cases[-1].condition is None:
        parent.cases.insert(-1, case)
    else:
        attach(scan, parent, case)
    case.prevails = bool(case.condition) and not is_second and is_show_out(case.condition)
    parent.cases.sort(key=lambda each: not each.prevails)
    case.answer = read_answer(scan)
    last = None
    if case.answer is None or scan.take(", then "):
        case.step, last = read_steps(scan, parent.round + 1)
        case.step.before = None if case.condition else parent
    return last, case.condition is None


def read_clauses(scan, parent):
    """The cases of depth 2, to the end of the sentence."""
    if scan.take("; (?:then, |(?=but if ))"):
        while True:
            last, rest = read_case(scan, parent)
            parent = last if rest else parent
            if not scan.take("; (?:then, )?" if rest else "; "):
                break
    scan.need(r"\.(?: |$)", "the end of the sentence")


def read_summary(text, under_way, number):
    scan = Scanner(text)
    scan.take(rf"{CERTAIN}\.(?: |$)")
    end = r"$|this (?:(?!\. ).)*\.$"
    if scan.take(end):
        return Step(Move(TOP))
    first, parent = read_steps(scan, number, under_way)
    read_clauses(scan, parent)
    while not scan.take(end):
        last, rest = read_case(scan, parent)
        read_clauses(scan, last)
        parent = last if rest else parent
    return first


def read_points(points, parent):
    for point in points:
        scan = Scanner(point["text"])
        last, _ = read_case(scan, parent)
        scan.need(r"\.$", "the end of the point")
        read_points(point["cases"], last)


def read_outline(points, under_way, number):
    remark = re.compile(rf"{CERTAIN}\.$|This ")
    points = [point for point in points if point["cases"] or not remark.match(point["text"])]
    if not points:
        return Step(Move(TOP))
    if len(points) > 1:
        raise Unreadable(f'"{points[1]["text"]}" is not indented under any step')
    scan = Scanner(points[0]["text"])
    scan.take(rf"{CERTAIN}\. ")
    first, last = read_steps(scan, number, under_way)
    scan.need(r"\.$", "the end of the point")
    read_points(points[0]["cases"], last)
    return first


def parse(text, under_way=False, rounds_played=0):
    """The first step of a summary, or of an outline given as a list of points."""
    return (read_summary if isinstance(text, str) else read_outline)(
        text, under_way, rounds_played + 1
    )


def named_cards(step):
    """Every set of cards that a condition names, from this step on."""
    conditions = [condition for condition, _ in step.move.answers]
    conditions += [case.condition for case in step.cases if case.condition]
    named = {frozenset([card]) for card in getattr(step.move, "against", ())[1:]}
    named |= {
        clause.cards - {NONE} for each in conditions for clauses in each for clause in clauses
    }
    return named.union(*(named_cards(case.step) for case in step.cases if case.step))
