"""Ideas for the player who follows to a trick.

Each is a predicate on a best card, and gives the sentence that explains it, or None.
"""

from tutor.endgames.cards import SUIT_NAMES, PackCard, in_suit, names
from tutor.endgames.schnapsen.choice import BestCard
from tutor.endgames.schnapsen.rules import GAME, SchnapsenDeal
from tutor.endgames.schnapsen.search import values
from tutor.model.prose import listed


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
