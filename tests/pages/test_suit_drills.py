"""The data behind Play it, against a search that lists the results of every line."""

import json
import re
from fractions import Fraction
from functools import cache
from itertools import combinations
from math import comb
from operator import ge

import pytest

from tactics.cards import cards
from tests.coach.following import asked_again, next_card, printed_line
from tutor.api.report import report, settings
from tutor.coach import Defenders
from tutor.engine import Solver
from tutor.model.trick import Trick, after_trick, first_position, leaders, without
from tutor.pages import suit_drill as drilling
from tutor.pages.drills import TooLarge
from tutor.pages.suit_problems import worked_suit
from tutor.pages.worked import practice
from tutor.reading.questions import read_question

UNTOUCHED = 99  # the result on a layout that a branch cannot come from


@cache
def splits(missing):
    """Each way to share the cards, as (East's, West's)."""
    found = set()
    for count in range(len(missing) + 1):
        for west in combinations(missing, count):
            east = missing
            for card in west:
                east = without(east, card)
            found.add((east, west))
    return sorted(found)


def willing(held, defence, is_second, to_beat):
    winners = [card for card in held if to_beat and card > to_beat]
    if not held or defence == "best":
        return held or (0,)
    if defence == "honest":
        return held[-1], *(winners if is_second else winners[-1:])
    return winners[-1:] if winners and (not is_second or to_beat >= 10) else held[-1:]


def undominated(lines):
    kept = []
    for line in sorted(set(lines), key=sum, reverse=True):
        if not any(all(map(ge, other, line)) for other in kept):
            kept.append(line)
    return kept


def against_all(branches, size):
    lines = [(UNTOUCHED,) * size]
    for branch in branches:
        lines = undominated(tuple(map(min, one, other)) for one in lines for other in branch)
    return lines


@cache
def every_line(position, defence, forced=()):
    """Tricks on each split, for all lines that play declarer's cards in the `forced` history."""
    lies = splits(position.missing)
    if not leaders(position):
        return [(0,) * len(lies)]
    follows = (*set(position.missing), 0)

    def after(trick):
        hand, lead, second, third, fourth = trick
        to_beat = max(lead, third) if max(lead, third) > second else None
        fits = [
            second in willing(lie[hand], defence, True, lead)
            and fourth in willing(lie[1 - hand], defence, False, to_beat)
            for lie in lies
        ]
        if not any(fits):
            return [(UNTOUCHED,) * len(lies)]
        later = after_trick(position, trick)
        played = (second, fourth) if hand == 0 else (fourth, second)
        places = [
            splits(later.missing).index(tuple(map(without, lie, played))) if fit else None
            for lie, fit in zip(lies, fits, strict=True)
        ]
        return [
            tuple(UNTOUCHED if at is None else trick.won + line[at] for at in places)
            for line in every_line(later, defence, forced[5:] if trick == forced[:5] else ())
        ]

    def answers(hand, lead, second):
        is_forced = len(forced) > 3 and second == forced[2]
        for third in forced[3:4] if is_forced else position.hands[1 - hand] or (0,):
            tricks = (Trick(hand, lead, second, third, fourth) for fourth in follows)
            yield from against_all(map(after, tricks), len(lies))

    leads = [(hand, card) for hand in leaders(position) for card in position.hands[hand]]
    return undominated(
        line
        for hand, lead in ([forced[:2]] if forced else leads)
        for line in against_all((list(answers(hand, lead, c)) for c in follows), len(lies))
    )


def number(face):
    return 0 if face == "–" else cards(face.replace("10", "T"))[0]


class Table:
    """Reads a drill as the page's script does, with real cards."""

    def __init__(self, **fields):
        self.question = question = read_question(fields)
        (worked,) = worked_suit(report(question, settings()))
        self.drill = json.loads(worked.practice.data)
        known = question.conditions
        self.start = first_position(question.holding, known)
        self.run = {
            card: run[0] for run in question.holding.runs(known.located) for card in run
        } | {0: 0}
        self.weights = dict.fromkeys(splits(self.start.missing), 0)
        missing, (west_room, east_room) = question.holding.missing, known.vacant
        for count in range(min(west_room, len(missing)) + 1):
            for west in combinations(missing, count):
                if set(known.west) <= set(west) and not set(known.east) & set(west):
                    ways = comb(west_room + east_room - len(missing), west_room - count)
                    self.weights[self.lie(west)] += ways

    def lie(self, west):
        east = (card for card in self.question.holding.missing if card not in west)
        return tuple(tuple(self.run[card] for card in held) for held in (east, west))

    def best(self, plays=()):
        target, total = self.question.goal.tricks, sum(self.weights.values())
        return max(
            Fraction(
                sum(
                    weight * (tricks >= target if target else tricks)
                    for weight, tricks in zip(self.weights.values(), line, strict=True)
                ),
                total,
            )
            for line in every_line(
                self.start, self.question.conditions.defence, self.history(plays)
            )
        )

    def history(self, plays):
        fields = []
        for place, (seat, card) in enumerate(plays):
            fields += [seat] * (place % 4 == 0) + [card if seat < 2 else self.run[card]]
        return tuple(fields)

    def hand(self, seat, plays):
        return [card for card in self.start.hands[seat] if (seat, card) not in plays]

    def follow(self, plays, events):
        for kind, seat, *detail in events:
            if kind == "play":
                plays += ((seat, self.hand(seat, plays)[detail[0]]),)
            elif kind == "show":
                plays += ((seat, number(detail[0])),)
        return plays

    def turns(self, plays=(), branch=None):
        """Every turn, with the cards before it. Of equal cards it plays the highest."""
        events, node = branch or self.drill["start"]
        plays, node = self.follow(plays, events), self.drill["nodes"][node]
        if "choices" in node:
            yield plays, node["choices"]
            for choice in node["choices"]:
                for onward in choice["branches"]:
                    yield from self.turns(self.play(plays, choice, choice["slots"][0]), onward)

    def play(self, plays, choice, slot):
        return self.follow(plays, [("play", choice["seat"], slot)])

    def legal(self, plays):
        if len(plays) % 4:
            seats = [1 - plays[-2][0]]
        else:
            position, history = self.start, self.history(plays)
            for at in range(0, len(history), 5):
                position = after_trick(position, Trick(*history[at : at + 5]))
            seats = leaders(position)
        return sorted((seat, card) for seat in seats for card in self.hand(seat, plays))

    def endings(self, right):
        """The whole play, the hands turned up and the words, at each ending of that kind."""
        for plays, choices in self.turns():
            for choice in choices:
                for events, node in choice["branches"] if choice["right"] == right else ():
                    if "ending" in (node := self.drill["nodes"][node]):
                        before = self.play(plays, choice, choice["slots"][0])
                        held = {e[1]: [*map(number, e[2])] for e in events if e[0] == "hold"}
                        words = " ".join(self.drill["texts"][each] for each in node["ending"])
                        yield before, self.follow(before, events), held, words


def tricks_won(plays):
    tricks = (plays[at : at + 4] for at in range(0, len(plays), 4))
    return sum(max(trick, key=lambda play: play[1])[0] < 2 for trick in tricks)


QUESTIONS = [
    {"north": "AQ", "south": "32", "tricks": 2},
    {"north": "AT32", "south": "954", "tricks": 2},
    {"north": "AT98", "south": "K7654", "tricks": 5},
    {"north": "K432", "south": "Q765", "tricks": 3},
    {"north": "AJT", "south": "K98", "tricks": 3},
    {"north": "AQT", "south": "987", "goal": "average"},
    {"north": "AKJ", "south": "T98", "tricks": 3, "vacant": "6,12"},
    {"north": "AJ9", "south": "K87", "tricks": 3, "east": "Q"},
    {"north": "AQT9", "south": "J8", "tricks": 3, "entries": "0,1", "lead": "S"},
    {"north": "KJ9", "south": "876", "tricks": 2, "defence": "honest"},
    {"north": "AT9", "south": "Q87", "tricks": 2, "defence": "beginner"},
]


@pytest.fixture(scope="module", params=QUESTIONS, ids=lambda q: "-".join(map(str, q.values())))
def table(request):
    return Table(**request.param)


@cache
def at_face_value(question, plays):
    """What `--played` makes of these cards."""
    plays = [("NSWE"[seat], card) for seat, card in plays]
    solver = Solver(question.holding, asked_again(question, plays).conditions)
    return solver.best_line(question.goal.tricks).exhaustive


def is_advised(table, plays):
    """Whether declarer has kept to the line that `--played` gave at some earlier card."""
    named = [("NSWE"[seat], card) for seat, card in plays]
    for at in range(1, len(plays) - 1):
        question = asked_again(table.question, named[:at])
        if line := printed_line(question):
            own = (place for place in range(at, len(plays)) if plays[place][0] < 2)
            if all(next_card(question, line, named[at:place]) == named[place] for place in own):
                return True
    return False


def test_a_card_is_right_if_a_best_line_plays_it_or_it_is_best_at_face_value(table):
    optimum, verdicts = table.best(), set()
    for plays, choices in table.turns():
        offered = {
            table.play(plays, choice, slot): choice["right"]
            for choice in choices
            for slot in choice["slots"]
        }
        assert sorted(after[-1] for after in offered) == table.legal(plays)
        for after, right in offered.items():
            is_best = at_face_value(table.question, after) == at_face_value(table.question, plays)
            is_planned = table.best(after) == optimum
            # Where a best line has given up every card keeps to it, which is no merit.
            has_no_view = not right and all(table.best(each) == optimum for each in offered)
            is_sound = is_best or (is_planned and not has_no_view) or is_advised(table, after)
            assert right == is_sound, after
            verdicts.add(right)
    assert verdicts == {True, False}


def test_a_mistake_is_priced_as_the_play_so_far_would_be(table):
    for before, _, _, words in table.endings(right=False):
        shown = re.search(r"falls from .+? to (\S+?)(?: \((\d+/\d+)\))?\. ", words)
        assert Fraction(shown[2] or shown[1].rstrip("%")) == at_face_value(table.question, before)


def most_tricks(position, lie, defence, history):
    """With all the cards on view, after those in the `history`."""
    if len(history) >= 5:
        done = Trick(*history[:5])
        played = (done.second, done.fourth)[:: -1 if done.hand else 1]
        rest = tuple(map(without, lie, played))
        return done.won + most_tricks(after_trick(position, done), rest, defence, history[5:])
    if not history:
        place = splits(position.missing).index(lie)
        return max(line[place] for line in every_line(position, defence))
    hand, lead, second = history

    def after(third):
        to_beat = max(lead, third) if max(lead, third) > second else None
        fourths = willing(lie[1 - hand], defence, False, to_beat)
        return min(most_tricks(position, lie, defence, (*history, third, c)) for c in fourths)

    return max(map(after, position.hands[1 - hand] or (0,)))


def test_after_a_mistake_the_cards_lie_so_that_a_best_line_does_better(table):
    defence = table.question.conditions.defence
    for before, plays, held, words in table.endings(right=False):
        claimed = re.search(r"A best line makes (\w+) trick", words)[1]
        claimed = ["no", "one", "two", "three", "four", "five"].index(claimed)
        most = most_tricks(table.start, table.lie(held[2]), defence, table.history(before[:-1]))
        assert tricks_won(plays) < claimed <= most


def test_the_hands_turned_up_agree_with_every_card_played(table):
    for _, plays, held, _ in (*table.endings(right=False), *table.endings(right=True)):
        if not held:
            continue
        assert sorted(held[2] + held[3], reverse=True) == [*table.question.holding.missing]
        assert table.weights[table.lie(held[2])]
        for seat, card in plays:
            assert card in held[seat] if card else not held[seat]
            held[seat] = [each for each in held[seat] if each != card]


def test_right_play_is_rewarded(table):
    made = [tricks_won(plays) for _, plays, held, _ in table.endings(right=True) if held]
    assert min(made) >= (table.question.goal.tricks or 1)


def test_the_defenders_try_both_a_low_card_and_an_honour_in_the_articles_problem():
    table = Table(north="AT32", south="954", tricks=2)
    seconds = {plays[1][1] > 10 for plays, _ in table.turns() if plays[:1] == ((0, 3),)}
    assert seconds == {True, False}


def test_at_matchpoints_the_line_for_the_best_average_is_a_mistake():
    table = Table(north="AQT98", south="5432", goal="matchpoints")
    # The best average starts with the queen, which loses head to head.
    costs = [words for before, _, _, words in table.endings(False) if before[2:] == ((0, 12),)]
    assert costs and all("Head to head, best play now wins" in words for words in costs)


def test_data_past_the_limit_gives_way_to_the_walk_through(monkeypatch):
    monkeypatch.setattr("tutor.pages.drills.MOST_BYTES", 2000)
    question = read_question(QUESTIONS[1])
    solver = Solver(question.holding)

    def too_large():
        return drilling.suit_drill(solver, question.goal, question.seats, Defenders())

    with pytest.raises(TooLarge):
        too_large()
    assert practice(too_large).data is None
    assert "would pass 2 MB" in practice(too_large).excuse


def test_a_search_that_runs_out_of_steps_says_so_and_keeps_the_answer(lessons, monkeypatch):
    monkeypatch.setattr(drilling, "STEPS", 0)
    _, _, pages = lessons("AT32", "954", "--tricks", 2)
    (page,) = pages.values()
    assert "would take too long" in page
    assert "application/json" not in page
    assert "The line at work" in page
