"""Words played to the letter, against every defence and on the worst of their readings."""

from functools import lru_cache
from typing import NamedTuple

from tests.literal.table import (
    FOURTH,
    NONE,
    PARTNER,
    RUFF,
    SECOND,
    Trick,
    fourth_cards,
    second_cards,
    third_hand_defenders_cards,
)
from tests.literal.words import (
    ANY,
    COVER,
    DISCARD,
    DUCK,
    HAND_FIRST,
    LOW,
    MARKED,
    NAMES,
    TOP,
    Finish,
    Move,
    Step,
)

SEEING = "seeing"  # in place of words: play as if all four hands were in view
THROUGH = "through"  # the same, but leading through the defender with the cards while he can


class Stuck(Exception):
    """A step cannot be played. `tricks` gathers the play that led there."""

    def __init__(self, why):
        super().__init__(why)
        self.tricks = []


class Outcome(NamedTuple):
    worth: int
    trick: Trick | None = None
    words: Step | str | None = None


def sees(clause, trick):
    if clause.verb == "wins":
        return trick.won
    second = clause.seat == SECOND[trick.leader]
    if clause.verb == "covers":
        return second and trick.second > trick.lead
    cards = [trick.second, trick.fourth]
    if clause.seat:
        cards = cards[:1] if second else cards[1:]
    return NONE in cards if clause.verb == "shows out" else not clause.cards.isdisjoint(cards)


def holds(condition, trick):
    return condition is None or any(
        all(sees(clause, trick) == clause.wanted for clause in clauses) for clauses in condition
    )


def answers_of(move, cases, leader):
    """Third hand's instructions, none of which may depend on a card that he has yet to see."""
    answers = [*move.answers, *((case.condition, case.answer) for case in cases if case.answer)]
    conditions = [condition for condition, _ in answers]
    if None in conditions:
        conditions += [case.condition for case in cases]
    seats = {clause.seat for each in conditions for clauses in each or () for clause in clauses}
    if seats - {SECOND[leader]}:
        raise Stuck(f"third hand's card depends on what {FOURTH[leader]} plays after it")
    return answers


def holder(position, card):
    for hand in PARTNER:
        if card in position.held(hand):
            return hand
    raise Stuck(f"the {NAMES[card - 2]} has gone")


def ruffer(position):
    for hand in PARTNER:
        if RUFF in position.choices(hand):
            return hand
    raise Stuck("neither hand can ruff")


def leaders(position, move):
    """The hands that may be meant to lead."""
    told = {move.hand} - {None}
    if isinstance(move.lead, int):
        told.add(holder(position, move.lead))
    if move.third == RUFF:
        told.add(PARTNER[ruffer(position)])
    elif isinstance(move.third, int):
        told.add(PARTNER[holder(position, move.third)])
    if len(told) > 1:
        raise Stuck("a card is not in the hand that must play it")
    hands = [hand for hand in told or PARTNER if position.held(hand)]
    if not hands:
        raise Stuck(f"{told.pop()} has no card to lead")
    return hands


def meanings(position, move):
    """Each move that the words may mean here."""
    held = [card for card in move.spares if card in position.north + position.south]
    return [move._replace(third=card) for card in held] or [move]


def has_marked_finesse(position, against):
    """Whether one defender has every card, and a tenace lies over one of them, or those named.

    To lead through him, with no card named, it is enough that a card could win if he plays low.
    """
    for leader, defender in SECOND.items():
        his, partners = position.defenders(leader)
        over = position.held(PARTNER[leader])
        is_named = not against or (
            against[0] in (defender, "His Partner") and set(against[1:]) <= set(his)
        )
        if position.shown_out and his and not partners and position.held(leader) and is_named:
            ours = position.north + position.south
            if len(against) == 1 and any(his[0] < card < his[-1] for card in over):
                return True
            return any(
                his[0] < card < theirs < max(over, default=0) for card in ours for theirs in his
            )
    return False


def third_cards(cards, move, answers, trick):
    """What third hand may play, with the convention where nothing else is said."""
    answer = next((card for condition, card in answers if holds(condition, trick)), None)
    if isinstance(answer, int):
        if answer not in cards:
            raise Stuck(f"the {(*NAMES, 'ruff')[answer - 2]} has gone from third hand")
        return [answer]
    if (answer or move.third) == DISCARD and cards[0] != NONE:
        raise Stuck("a hand that must follow suit cannot discard")
    if (answer or move.third) in (DUCK, DISCARD) or answer == LOW:
        return cards[:1]
    if answer is None and move.third == ANY:
        return cards
    meant = move.third if isinstance(move.third, int) else cards[0]
    theirs = max(trick.second, trick.fourth)  # fourth hand has a card only if he led
    if answer == COVER or theirs > max(trick.lead, meant):
        return [next((card for card in cards if card > theirs), cards[0])]
    return [meant]


def from_the_top(position, words):
    """Where the words end: each winner, or with none each hand's highest card if it is the best.

    `words` may name the hand whose cards go first.
    """
    hands = [hand for hand in PARTNER if position.held(hand)]
    least = min(position.standing(position.held(hand)[-1]) for hand in hands)
    hands = [hand for hand in hands if position.standing(position.held(hand)[-1]) == least]
    for hand in [words] if words in hands else hands:
        other, held = PARTNER[hand], position.held(hand)
        stay = position.is_in(other) and position.can_lead(other)
        for card in held[-1:] if least else held:
            if position.standing(card) > least:
                continue
            if position.can_lead(hand) and (position.is_in(hand) or not stay):
                yield hand, Move(card)
            elif position.can_lead(other):
                yield other, Move(LOW, card)


def finishing(position, finish):
    """The move that the words come to, on the trick that is under way."""
    table, card = position.table, finish.lead
    last_hand = PARTNER[table.leader]
    to_play = [table.leader] * (table.lead is None) + [last_hand] * (table.third is None)
    if (card is None) != (not to_play) or (finish.last and len(to_play) < 2):
        raise Stuck(f"declarer has {len(to_play)} cards to play to this trick")
    if card is None:
        return Move(table.lead, DUCK)
    choices = position.choices(to_play[0])
    if finish.hand not in (None, to_play[0]) or finish.led not in (None, table.lead):
        raise Stuck(f"it is {to_play[0]} who plays next")
    if (isinstance(card, int) and card not in choices) or (card == DISCARD and choices[0]):
        raise Stuck(f"{to_play[0]} cannot play that card")
    if len(to_play) == 2:
        if not finish.hand and finish.last != DUCK:
            raise Stuck("nothing says which hand plays the card")
        own = card if isinstance(card, int) else choices[0]
        return Move(own, DUCK if finish.last == DUCK else LOW, answers=finish.answers)
    if isinstance(card, int) and table.second is not None:
        return Move(table.lead, card, answers=((None, card),))
    third = {LOW: DUCK, COVER: LOW}.get(card, card)
    return Move(table.lead, third, answers=finish.answers)


def settled(position):
    """The worth of a position in which the words have ended, or None."""
    if position.needed is None:
        return None if position.rounds else 0
    if position.needed <= 0:
        return 1
    return 0 if position.rounds < position.needed else None


def worst(outcomes, floor=None):
    found = None
    for outcome in outcomes:
        if found is None or outcome.worth < found.worth:
            found = outcome
            if found.worth == floor:
                break
    return found or Outcome(0)


def best(outcomes, position):
    ceiling = position.rounds if position.needed is None else 1
    found = None
    for outcome in outcomes:
        if found is None or outcome.worth > found.worth:
            found = outcome
            if found.worth == ceiling:
                break
    return found or Outcome(0)


@lru_cache(maxsize=500_000)
def ending(defence, position, words):
    return Player(defence).unprompted(position, words).worth


class Player:
    """Plays positions out. A worth is 1 or 0 for a target, and the tricks to come otherwise."""

    def __init__(self, defence, mind_entries=True):
        self.defence = defence
        self.mind_entries = mind_entries
        self.known = {}

    def worth(self, position, words):
        if (worth := settled(position)) is not None:
            return worth
        if not isinstance(words := in_force(position, words), Step):
            # A beginner covers a ten but not a nine, so he needs the true ranks.
            plain = (
                position if self.defence == "beginner" or position.table else position.closed_up()
            )
            return ending(self.defence, plain, words)
        if (position, words) not in self.known:
            self.known[position, words] = self.by_words(position, words).worth
        return self.known[position, words]

    def tricks(self, position, words):
        """The play that gives `worth`."""
        while settled(position) is None:
            words = in_force(position, words)
            play = self.by_words if isinstance(words, Step) else self.unprompted
            _, trick, words = play(position, words)
            if trick is None:
                return
            yield trick
            position = position.after(trick)

    def finishes(self, position, trick, third, sequel):
        """The outcome of each card that fourth hand may play. `sequel` gives the next words."""
        leader, lead, second = trick[:3]
        cards = position.defenders(leader)[1]
        fourths = fourth_cards(self.defence, cards, max(lead, third), second)
        for fourth in [trick.fourth] if trick.fourth else fourths:
            whole = Trick(leader, lead, second, third, fourth)
            words = sequel(whole)
            try:
                worth = self.worth(position.after(whole), words)
            except Stuck as stuck:
                stuck.tricks.insert(0, whole)
                raise
            yield Outcome(worth + (position.needed is None and whole.won), whole, words)

    def openings(self, position, hand, lead):
        """Each way in which the first two cards of the round may fall."""
        if table := position.table:
            yield from self.resumptions(position, lead if table.lead is None else table.lead)
            return
        cards = position.held(hand)
        for card in cards if lead == ANY else cards[:1] if lead == LOW else [lead]:
            for second in second_cards(self.defence, position.defenders(hand)[0], card):
                yield Trick(hand, card, second)

    def resumptions(self, position, lead):
        """The same for a trick under way, with the card of a defender who led to it."""
        hand, _, second, _, led = position.table
        cards = position.defenders(hand)[0]
        if second is not None:
            seconds = [second]
        elif led:
            seconds = third_hand_defenders_cards(self.defence, cards, max(lead, led))
        else:
            seconds = second_cards(self.defence, cards, lead)
        return [Trick(hand, lead, card, NONE, led or NONE) for card in seconds]

    def thirds(self, position, trick):
        played = position.table and position.table.third
        return position.choices(PARTNER[trick.leader]) if played is None else (played,)

    def by_words(self, position, step):
        """Every branch is followed to its end, so that no step that sticks is overlooked."""
        if isinstance(step.move, Finish):
            return worst(self.finish(position, step))
        outcomes = []
        for move in meanings(position, step.move):
            hands = leaders(position, move)
            able = [hand for hand in hands if position.can_lead(hand)]
            if not able and self.mind_entries and self.worth(position, SEEING):
                raise Stuck(f"there is no entry to {hands[0]}")
            for hand in able:
                outcomes += self.follow(position, step, move, hand)
        return worst(outcomes)

    def finish(self, position, step):
        finish, cases = step.move, step.cases
        move = finishing(position, finish)
        for outcome in self.follow(position, step, move, position.table.leader):
            if isinstance(finish.last, int) and outcome.trick.third != finish.last:
                answers = answers_of(move, cases, outcome.trick.leader)
                if not any(holds(condition, outcome.trick) for condition, _ in answers):
                    raise Stuck("the convention does not come to the card named")
            yield outcome

    def follow(self, position, step, move, hand):
        cases = step.cases

        def sequel(trick):
            if move.is_kept_up and trick.third != move.third and len(position.held(hand)) > 1:
                return step
            return next((case.step for case in cases if holds(case.condition, trick)), None)

        is_plain = position.table and position.table.second is not None
        answers = move.answers if is_plain else answers_of(move, cases, hand)
        for trick in self.openings(position, hand, move.lead):
            try:
                thirds = third_cards(self.thirds(position, trick), move, answers, trick)
            except Stuck as stuck:
                stuck.tricks.append(trick[:3])
                raise
            for third in thirds:
                yield from self.finishes(position, trick, third, sequel)

    def unprompted(self, position, words):
        def reply(trick, move=None):
            cards = self.thirds(position, trick)
            if move:
                cards = third_cards(cards, move, (), trick)
            plays = (self.finishes(position, trick, c, lambda _: words) for c in cards)
            return best((worst(play, 0) for play in plays), position)

        def lead(hand, card, move=None):
            return worst((reply(trick, move) for trick in self.openings(position, hand, card)), 0)

        if position.table:  # nothing says how to finish a trick, so any card may be meant
            hand = position.table.leader
            leads = position.choices(hand)
            return worst((lead(hand, card, Move(card)) for card in leads), 0)
        if words in (SEEING, THROUGH):
            hands = [*filter(position.can_lead, PARTNER)]
            through = [hand for hand in hands if words == THROUGH and position.defenders(hand)[0]]
            hands = through or hands
            leads = (lead(hand, card) for hand in hands for card in reversed(position.held(hand)))
            return best(leads, position)
        return worst(
            (lead(hand, move.lead, move) for hand, move in from_the_top(position, words)), 0
        )


def in_force(position, words):
    """A step to follow, or else how the rest of the suit is played."""
    if not isinstance(words, Step):
        return words or TOP
    if words.move.lead == MARKED:
        seeing = THROUGH if len(words.move.against) == 1 else SEEING
        return seeing if has_marked_finesse(position, words.move.against) else TOP
    return {TOP: TOP, HAND_FIRST: words.move.hand}.get(words.move.lead, words)
