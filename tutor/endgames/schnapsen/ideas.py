"""The plainer ideas, for the player on lead and then for the one who follows.

Each is a predicate on a best card, and gives the sentence that explains it, or None.
"""

from tutor.endgames.cards import SUIT_NAMES, PackCard, in_suit, names
from tutor.endgames.schnapsen.choice import BestCard, PlayedTrick
from tutor.endgames.schnapsen.endplays import cashes, squeeze
from tutor.endgames.schnapsen.rules import GAME, HALFWAY, SchnapsenDeal
from tutor.endgames.schnapsen.search import values
from tutor.model.text.prose import listed


def cashing_out(choice: BestCard) -> str | None:
    """Winners he cannot stop, led one after another, end the game."""
    position, end = choice.position, choice.line[-1].after
    if choice.value < 0 or not choice.tricks or any(t.taker != choice.me for t in choice.tricks):
        return None
    leads = tuple(move.card for move in choice.line if move.position.led is None)
    if not cashes(position, leads, choice.value):
        return None
    marries = any(m.position.marriage(m.card) for m in choice.line if m.position.led is None)
    reached = end.points[choice.me] >= GAME
    if len(leads) == 1:
        if not reached or not choice.worse:
            return None  # with nothing to get wrong, one last winner is no plan
        return f"It takes you to 66{', with the marriage,' * marries} whatever he plays."
    run = listed(names(leads)) + ", with the marriage," * marries
    # A line that needs every trick to reach 66 may fall short of it against other cards.
    sure = reached and (end.hands[choice.me] or position.closer is not None or choice.value > 1)
    goal = "take you to 66" if sure else "take the rest of the tricks"
    return f"You can cash out: {run} {goal} whatever he plays."


def marriage(choice: BestCard) -> str | None:
    """The lead declares a marriage whose points come to count."""
    declared = choice.position.marriage(choice.card)
    if choice.position.led or not declared or not choice.line[-1].after.points[choice.me]:
        return None
    if not choice.rest:
        return f"Declaring the marriage, worth {declared}, takes you to 66 before he can play."
    waits = "" if choice.position.points[choice.me] else ", which count once you have a trick"
    return f"It declares the marriage, for {declared} points{waits}."


def drawing_trumps(choice: BestCard) -> str | None:
    """A winning trump takes one of his, before he can trump a winner or escape a squeeze."""
    position = choice.position
    trumps = in_suit(choice.his, position.trump)
    if choice.card.suit != position.trump or not trumps or not position.is_winner(choice.card):
        return None
    which = "his last trump" if len(trumps) == 1 else "one of his trumps"
    for trick in choice.later_wins:
        suit = trick.lead.suit
        he_is_short = len(in_suit(choice.his, suit)) < len(in_suit(choice.mine, suit))
        if trick.discarded and suit != position.trump and he_is_short:
            return f"It draws {which}, which he could otherwise use on your {trick.lead}."
    if len(trumps) == 1 and choice.rest[1:] and squeeze(choice.next_lead):
        return f"It draws {which}, so that he must find a discard on your next lead."
    return None


def _freed_by(choice: BestCard, forced: PlayedTrick) -> str | None:
    """What the trump he was made to spend would have stopped."""
    trump = choice.position.trump
    # One who goes on to run trumps against your discards had them to spare.
    to_spare = any(
        trick.leader != choice.me and trick.lead.suit == trump and trick.discarded
        for trick in choice.tricks
    )
    for trick in choice.later_wins:
        card = trick.winning_card
        if trick.discarded and card.suit != trump and not to_spare:
            return f"he cannot trump your {card} later"
        if card.suit == trump and card.rank < forced.reply.rank:
            return f"your {card} can win a trick"
    mine, his = (in_suit(forced.after.hands[seat], trump) for seat in (choice.me, 1 - choice.me))
    if len(mine) == len(his) + 1 and any(trick.ruffed for trick in choice.later_wins):
        return "your trumps outlast his"
    if choice.takes_last_trick and not to_spare:
        for last in (choice.refutation(card)[-1] for card in choice.worse):
            went_the_distance = not last.after.hands[choice.me]
            if went_the_distance and last.taker != choice.me and last.winning_card.suit == trump:
                return "he cannot take the last trick with a trump"
    return None


def forcing(choice: BestCard) -> str | None:
    """He must trump a side suit, and the trump he spends is missed later."""
    if not choice.tricks or not (forced := choice.tricks[0]).ruffed:
        return None
    gain = _freed_by(choice, forced)
    if gain is None:
        return None
    last = len(in_suit(choice.his, choice.position.trump)) == 1
    return f"It forces out {'his last trump' if last else 'one of his trumps'}, so that {gain}."


def preparing_a_force(choice: BestCard) -> str | None:
    """A winner takes his last card of a side suit, and the next round forces him."""
    suit = choice.card.suit
    if len(choice.tricks) < 2 or len(in_suit(choice.his, suit)) != 1:
        return None
    first, second = choice.tricks[:2]
    if first.taker != choice.me or second.lead.suit != suit or not second.ruffed:
        return None
    if not (gain := _freed_by(choice.next_lead, second)):
        return None
    return (
        f"It takes his last {SUIT_NAMES[suit][:-1]}. Next {second.lead} forces out a trump, "
        f"so that {gain}."
    )


def tempo(choice: BestCard) -> str | None:
    """Losing the lead now wins the last trick, where cashing a winner first would lose it."""
    position = choice.position
    if position.is_winner(choice.card) or not choice.takes_last_trick:
        return None
    entry = choice.later_wins[0].winning_card
    kept = [trick.winning_card for trick in choice.later_wins]
    for winner in (card for card in kept if card in choice.worse and position.is_winner(card)):
        end = choice.refutation(winner)[-1].after
        if not end.hands[choice.me] and end.leader != choice.me:
            use = "to get it back" if winner == entry else "in reserve"
            prize = "the last trick" if position.closer is None else "the points of the last trick"
            return (
                f"It gives up the lead while you still have {winner} {use}, "
                f"and that tempo wins you {prize}."
            )
    return None


def setting_up(choice: BestCard) -> str | None:
    """A loser drives out his last stopper, and a card that it stopped wins later."""
    if not choice.tricks:
        return None
    first = choice.tricks[0]
    if first.taker == choice.me or first.ruffed:
        return None
    left = in_suit(first.after.hands[1 - choice.me], choice.card.suit)
    for trick in choice.later_wins:
        card = trick.winning_card
        stopped = card.suit == first.reply.suit and card.rank < first.reply.rank
        if stopped and all(held.rank < card.rank for held in left):
            return f"It drives out {first.reply} and sets up your {card}."
    return None


def saving_a_game_point(choice: BestCard) -> str | None:
    """The game is lost, but this card gets to 33, or to a trick, and another does not."""
    me, points = choice.me, choice.position.points[choice.me]
    if choice.value > 0 or not choice.worse or choice.position.closer is not None:
        return None
    needed = HALFWAY if choice.value == -1 else 1
    if points >= needed:
        return None
    there = next((move for move in choice.line if move.after.points[me] >= needed), None)
    if there is None:
        return None
    card = there.card if there.position.mover == me else there.position.led
    goal = "to 33" if needed == HALFWAY else "a trick"
    if card == choice.card:
        return f"It gets you {goal}, which saves a game point."
    return f"This way {card} gets you {goal} in time, which saves a game point."


def unblocking(choice: BestCard) -> str | None:
    """A high card goes now, because keeping it would force it to win an unwanted lead."""
    card = choice.card
    for low in in_suit(choice.worse, card.suit):
        for trick in choice.refutation(low)[1:]:
            thrown_in = trick.reply == card and trick.taker == choice.me and not trick.after.over
            if thrown_in and trick.lead.suit == card.suit and low.rank < trick.lead.rank:
                return (
                    f"It unblocks the suit: keep {card}, and he throws you in with {trick.lead}; "
                    f"keep {low}, and you can stay off lead."
                )
    return None


def winning_cheaply(choice: BestCard) -> str | None:
    """The lower of two winners takes the trick, and the higher takes another."""
    if choice.tricks[0].taker != choice.me:
        return None
    for trick in choice.later_wins:
        kept = trick.winning_card
        if kept in in_suit(choice.worse, choice.card.suit) and kept.rank > choice.card.rank:
            return f"It is enough to win, and keeps {kept} for a later trick."
    return None


def keeping_a_guard(choice: BestCard) -> str | None:
    """Under a trick that is lost anyway, another card would let one of his losers win."""
    if choice.tricks[0].taker == choice.me:
        return None
    kept = choice.tricks[0].after
    for guard in choice.worse:
        bare = choice.position.play(guard)
        if bare.over:
            continue
        for threat in in_suit(kept.hands[kept.leader], guard.suit):
            if bare.is_winner(threat) and not kept.is_winner(threat):
                return f"It keeps {guard} to stop his {threat}."
    return None


def keeping_a_winner(choice: BestCard) -> str | None:
    """Under a trick that is lost anyway, another card is wanted later, to win or to marry."""
    if choice.tricks[0].taker == choice.me:
        return None
    for move in choice.rest:
        on_lead = move.position.led is None
        if on_lead and move.card in choice.worse and move.position.marriage(move.card):
            return f"It keeps your marriage in {SUIT_NAMES[move.card.suit]} whole."
    for trick in choice.later_wins:
        if trick.winning_card in choice.worse:
            return f"It keeps {trick.winning_card}, which takes a trick you need later."
    return None


def counting(choice: BestCard) -> str | None:
    """The points in this one trick settle the game, and another card gets them wrong."""
    position, after = choice.position, choice.tricks[0].after
    if after.leader == choice.me:
        if after.points[choice.me] >= GAME and choice.worse:
            return f"It takes you to {after.points[choice.me]} at once."
        return None
    dear = [card for card in choice.worse if position.play(card).points[after.leader] >= GAME]
    if dear and not after.over:
        return (
            f"It holds him to {after.points[after.leader]}, "
            f"where {listed(names(dear), 'or')} would give him 66."
        )
    return None


def _fifth_trick(position: SchnapsenDeal, card: PackCard) -> tuple[bool, bool]:
    """Whether the card wins the trick, and whether it beats every card that does the opposite."""
    led, worth = position.led, values(position)
    assert led is not None
    wins = position.beats(card, led)
    opposite = [worth[other] for other in worth if position.beats(other, led) != wins]
    return wins, bool(opposite) and worth[card] > max(opposite)


def ducking(position: SchnapsenDeal, card: PackCard) -> str | None:
    """The fifth trick could be won, but losing it, and drawing the trump, is better."""
    if _fifth_trick(position, card) != (False, True):
        return None
    after, trump = position.layouts(card)[0], position.face_up
    assert trump is not None
    weds = after._replace(leader=position.mover).marriage(trump)
    prize = f"{trump}, which completes the trump marriage" if weds else f"the face-up {trump}"
    return f"It ducks a trick you could win: you draw {prize}, and he stays on lead."


def taking_the_fifth_trick(position: SchnapsenDeal, card: PackCard) -> str | None:
    """Winning the fifth trick is better than any duck."""
    if _fifth_trick(position, card) != (True, True):
        return None
    points = position.play(card).points[position.mover]
    if points >= GAME:
        return f"It takes you to {points} at once."
    return (
        f"It wins the trick: {points} points and the lead are worth more than "
        f"the face-up {position.face_up}."
    )
