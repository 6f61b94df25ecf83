"""A player who does what the JSON line says, with real cards, against all sorts of defence."""

import json
from dataclasses import replace

from tactics.cards import letter, letters
from tests.plain_table import OUT, RUFF, SEATS, deal_chances, seat_cards, winner
from tutor.api.report import report, settings
from tutor.app.links import link_fields
from tutor.app.service import respond
from tutor.model.played import Played

RANKS = {letter(card): card for card in (*range(2, 15), OUT, RUFF)}
DEFENCES = {
    "low": lambda rng, held, top: min(held),
    "high": lambda rng, held, top: max(held),
    "winning": lambda rng, held, top: min([card for card in held if card > top] or held),
    "any": lambda rng, held, top: rng.choice(held),
}


def answered(question):
    return report(question, settings(of_record=False))


def printed_line(question):
    (goal,) = answered(question).record()["goals"]
    goal = goal.get("better", goal)
    return goal["mix"][0]["line"] if "mix" in goal else goal["line"]


def play(question, **fields):
    events = []
    request = {"request": "play", "fields": link_fields(question) | fields}
    respond(json.dumps(request), events.append)
    answer = json.loads(events[-1])
    assert answer["event"] == "answer", (request, answer)
    return answer


def spelled(plays):
    return ",".join(seat + letter(card) for seat, card in plays)


def after(seat, turns=1):
    return SEATS[(SEATS.index(seat) + turns) % 4]


def earlier(question):
    """The cards of the trick that is under way."""
    played = question.conditions.played
    return seat_cards(*played[-1]) if played and played[-1].is_under_way else []


def next_card(question, line, plays):
    """The seat and the card that the line plays next. None if it has ended."""
    plays, node = [*earlier(question), *plays], line["nodes"][line["start"]]
    while True:
        trick, plays, hand = dict(plays[:4]), plays[4:], node["hand"]
        if hand not in trick:
            return hand, RANKS[node["lead"]]
        second = letter(trick[after(hand)])
        reply = _branch(node["after"], "second", second)
        if reply is None:
            return None
        if after(hand, 2) not in trick:
            return after(hand, 2), RANKS[reply["third"]]
        then = _branch(reply["then"], "fourth", letter(trick[after(hand, 3)]))
        if not (then and then["node"]):
            return None
        node = line["nodes"][then["node"]]


def _branch(branches, key, card):
    """None if the line takes the card to be impossible."""
    fitting = (each for each in branches if len(branches) == 1 or card in each[key])
    return next(fitting, None)


def followed(question, line, rng, defence):
    """West's cards as dealt, and every card until the line ends."""
    known, holding = question.conditions, question.holding
    west = rng.choice(sorted(deal_chances(holding, known)))
    spent = [card for each in known.played for card in each.cards]
    left = {"W": [*west], "E": [card for card in holding.missing if card not in west]}
    left = {seat: [card for card in held if card not in spent] for seat, held in left.items()}
    plays, down = [], earlier(question)
    while True:
        every = [*down, *plays]
        trick = every[len(every) // 4 * 4 :]
        if trick and (seat := after(trick[-1][0])) in left:
            top = max(card for _, card in trick)
            card = DEFENCES[defence](rng, left[seat], top) if left[seat] else OUT
            left[seat] = [each for each in left[seat] if each != card]
            plays.append((seat, card))
        elif own := next_card(question, line, plays):
            plays.append(own)
        else:
            return west, plays


def asked_again(question, plays):
    """The question with these cards added to `--played`, and with what they have used up."""
    known, down = question.conditions, earlier(question)
    history, every = [*known.played[: -1 if down else None]], [*down, *plays]
    entries, ruffs, lose, on_lead = [*known.entries], [*known.ruffs], known.lose, None
    for at in range(0, len(every), 4):
        trick = every[at : at + 4]
        leader = trick[0][0]
        if on_lead and leader != on_lead and entries["NS".index(leader)] is not None:
            entries["NS".index(leader)] -= 1
        history.append(Played(leader, tuple(card for _, card in trick)))
        if len(trick) == 4 and (on_lead := winner(trick)) in "EW":
            if lose == 0 or "EW".index(on_lead) == known.danger:
                return None
            lose = lose and lose - 1
    for seat, card in plays:
        if card == RUFF:
            ruffs["NS".index(seat)] -= 1
    left = {"entries": (*entries,), "ruffs": (*ruffs,), "lose": lose, "lead": None}
    return replace(question, conditions=replace(known, played=(*history,), **left))


def on_the_table(events, hands):
    """The cards in some events of a drill. It takes declarer's out of the `hands`."""
    for kind, seat, *detail in events:
        if kind in ("play", "show"):
            face = hands[seat].pop(detail[0]) if kind == "play" else detail[0]
            yield "NSWE"[seat], RANKS[{"10": "T", "–": "-", "ruff": "R"}.get(face, face)]


def live(question, choose, **fields):
    """Each answer of the two-hand table, with the cards since the question, to the ending."""
    own, before = [], sum(len(each.cards) for each in question.conditions.played if not each.thrown)
    while True:
        answer = play(question, cards=spelled(own), **fields)
        drill = answer["drill"]
        events, node = drill["start"]
        hands = [[*(seat["cards"] or ())] for seat in drill["seats"]]
        plays = [*on_the_table(events, hands)][before:]
        yield answer, plays
        if "ending" in drill["nodes"][node] or not (card := choose(plays)):
            return
        own.append(card)


def lie(west):
    return letters(west) or "-"
