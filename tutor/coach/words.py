"""All that the coach says, put into English."""

from collections.abc import Collection
from fractions import Fraction

from tactics.cards import NO_CARD, RUFF, Card
from tutor.coach.best_lines import BestLines
from tutor.coach.looking_back import Hindsight, Planned
from tutor.coach.play_so_far import PlaySoFar
from tutor.coach.verdicts import Verdict
from tutor.explain import Vocabulary, believed, net_score, rank_name, seat_name, step_words, the
from tutor.model.layouts import Layouts
from tutor.model.played import DEFENDERS, HANDS, SMALL, falls
from tutor.model.question import Goal, Seats
from tutor.model.text.figures import figure
from tutor.model.text.prose import capitalised, counted, listed


def worth_words(value: Fraction, goal: Goal) -> str:
    """What a card leaves, as a figure."""
    if goal.kind in ("tricks", "average"):
        return figure(value, goal.tricks)
    return f"a net loss of {net_score(-value, goal.contract)}" if value else "no loss"


def remark(verdict: Verdict, unnamed: Collection[Card] = ()) -> str:
    """What a wrong card costs; or for a right one, the other answer if there is one.

    A card that is `unnamed` may have gone already, in place of its equal.
    """
    if not verdict.is_right:
        return _cost(verdict)
    if not (other := verdict.other_answer):
        return ""
    card = "another card" if other.card in unnamed else _card(other)
    if not verdict.is_best:
        return f"{kept_to(verdict)} At face value the play is {card}: {_figures(verdict)}."
    line = f"a best line, which {_allows(verdict.turn.face_value.source.layouts)}"
    return f"It is right at face value. The card that keeps to {line}, is {card}."


def kept_to(verdict: Verdict) -> str:
    """For a card that is right by an earlier line."""
    allows = _allows(verdict.turn.face_value.source.layouts)
    return f"It keeps to a best line {_purpose(verdict.turn.coach.goal)}, which {allows}."


def _purpose(goal: Goal) -> str:
    others = {"average": "for the most tricks", "matchpoints": "at matchpoints", "imps": "at IMPs"}
    return f"for {counted(goal.tricks, 'trick')}" if goal.tricks else others[goal.kind]


def _cost(wrong: Verdict) -> str:
    (best, left, view), goal = wrong.price, wrong.turn.coach.goal
    if goal.kind not in ("tricks", "average"):
        net = net_score(-left, goal.contract)
        return f"Head to head, best play now wins by a net {net} ({-left})."
    return cost_words(best, left, goal, _basis(wrong, view.source), exact=True)


def cost_words(best: Fraction, left: Fraction, goal: Goal, basis: str, exact: bool) -> str:
    lost, before, after = (figure(each, goal.tricks, exact) for each in (best - left, best, left))
    what = f"the chance of {counted(goal.tricks, 'trick')}" if goal.tricks else "your average"
    costs = f"it costs {lost}{'' if goal.tricks else ' in tricks'}"
    return capitalised(f"{basis}{costs}: {what} falls from {before} to {after}.")


def missed_words(tricks: int, is_fatal: bool) -> str:
    """Of the layout that shows a wrong card up."""
    sequel = "after your card no play does" if is_fatal else "your best continuation does not"
    return f"A best line makes {counted(tricks, 'trick')} on this layout; {sequel}."


def _basis(wrong: Verdict, source: BestLines) -> str:
    if source is not wrong.turn.face_value.source:
        return "counting from before the defenders' last cards, "
    return "at face value, " * bool(any(falls(source.layouts.conditions.played, DEFENDERS)))


def _figures(verdict: Verdict) -> str:
    price, goal = verdict.price, verdict.turn.coach.goal
    return f"{worth_words(price.best, goal)} against {worth_words(price.left, goal)}"


def _allows(layouts: Layouts) -> str:
    if layouts.conditions.defence == "best":
        return "allows for defenders who mislead"
    return "allows for the habits of these defenders"


def _card(verdict: Verdict, is_played: bool = False) -> str:
    """`the nine from South`. Unless it was played, any small card is just a low one."""
    hand, (top, *_) = seat_name(verdict.seat, verdict.turn.coach.seats), verdict.cards
    if top in (NO_CARD, RUFF):
        return f"a ruff in {hand}" if top else f"a discard from {hand}"
    lowest = verdict.turn.play.position.lowest(HANDS.index(verdict.seat))
    is_low = not is_played and lowest in verdict.cards and lowest < SMALL
    return f"{'a low card' if is_low else the(verdict.card)} from {hand}"


def hindsight_words(seen: Hindsight) -> str:
    """Empty if declarer has had no choice."""
    if not seen.mistakes:
        several = len(seen.choices) > 1
        said = [f"Your {'cards so far were' if several else 'card so far was'} right."]
        for each in [each for each in seen.choices if each.is_right and not each.is_best][:1]:
            said += [f"{_at(each)} you played {_card(each, True)}.", remark(each)]
        return " ".join(said) * bool(seen.choices)
    worst, *others = seen.mistakes
    goal, verb = worst.turn.coach.goal, "" if worst.turn.play.trick else "leading "
    beats = (
        f"{verb}{_card(worst.better)} was better than {verb}{_card(worst, True)} {_purpose(goal)}"
    )
    rest = f" {capitalised(counted(len(others), 'other card'))} cost something too." * bool(others)
    basis = _basis(worst, worst.price.view.source)
    return f"{_at(worst)}, {beats}: {basis}{_figures(worst)}.{rest}"


def _at(verdict: Verdict) -> str:
    play = verdict.turn.play
    return f"At trick {len(play.known.played) + (not play.trick)}"


def planned_words(plan: Planned, words: Vocabulary) -> str:
    return capitalised(step_words(words, plan.step, [plan.position], first=True)) + "."


def two_answers(plan: Planned, layouts: Layouts, words: Vocabulary) -> str:
    """The line at face value is to follow."""
    step = step_words(words, plan.step, [plan.position], first=True)
    true = _true_cards(layouts, words.seats)
    assumed = "they choose at random among small or equal cards" + f", and that {true}" * bool(true)
    return (
        f"It depends on the defenders. As planned, {step}: that keeps to a best line from the"
        f" start, which {_allows(layouts)}. The line that follows takes their cards at face"
        f" value, and assumes that {assumed}."
    )


def proviso(layouts: Layouts, seats: Seats, has_two_answers: bool) -> str:
    """What a headline must add about its figure."""
    if true := _true_cards(layouts, seats):
        return f", if {true}"
    return ", at face value" * has_two_answers


def _true_cards(layouts: Layouts, seats: Seats) -> str:
    cards = [] if layouts.conditions.distrust or layouts.false_carded else believed(layouts)
    if not cards:
        return ""
    named = listed([f"{seat_name(fall.seat, seats)}'s {rank_name(fall.card)}" for fall in cards])
    return f"{named} {'are true cards' if len(cards) > 1 else 'is a true card'}"


def why_stopped(play: PlaySoFar, seats: Seats) -> str:
    """Empty unless a lost trick has ended the play."""
    if play.stopped == "danger" and play.known.danger is not None:
        name = seat_name(DEFENDERS[play.known.danger], seats)
        return f"{name}, the danger hand, wins a trick, so play stops."
    return "You could not afford to lose that round, so play stops." * bool(play.stopped)
