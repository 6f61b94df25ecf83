"""A deal in play with every card face up, and the cards that come naturally to a defender."""

from typing import NamedTuple

from tactics.cards import TEN
from tutor.checking.hand import EAST, NORTH, SOUTH, WEST, Deal
from tutor.model.hand.question import DEFENDING, NEXT, Chair, DealtCard, WholeHand

TouchingCards = tuple[DealtCard, ...]  # lowest first


class OpenHands(NamedTuple):
    hand: WholeHand
    deal: Deal

    def after(self, card: DealtCard) -> "OpenHands":
        return OpenHands(self.hand.after(card), self.deal)

    @property
    def to_play(self) -> Chair:
        return self.hand.tricks[-1].to_play

    @property
    def is_made(self) -> bool:
        return self.hand.won >= self.hand.target

    @property
    def is_over(self) -> bool:
        return self.is_made or self.hand.lost > 13 - self.hand.target

    def dealt(self, player: Chair) -> frozenset[DealtCard]:
        return self.deal[(NORTH, SOUTH, EAST, WEST)[player]]

    def held(self, player: Chair, suit: int | None = None) -> list[DealtCard]:
        """Lowest first in each suit."""
        cards = self.dealt(player).difference(self.hand.played)
        return sorted(card for card in cards if suit in (None, card.suit))

    @property
    def choices(self) -> list[TouchingCards]:
        """The legal cards. Those with no other card left between them are one choice."""
        trick, played = self.hand.tricks[-1].cards, self.hand.played
        gone = played[: len(played) - len(trick)]
        legal = (trick and self.held(self.to_play, trick[0].suit)) or self.held(self.to_play)
        runs: list[TouchingCards] = []
        for card in legal:
            last = runs[-1][-1] if runs else None
            if last and last.suit == card.suit:
                between = (DealtCard(card.suit, rank) for rank in range(last.rank + 1, card.rank))
                if all(each in gone for each in between):
                    runs[-1] += (card,)
                    continue
            runs.append((card,))
        return runs

    def natural(self) -> list[DealtCard]:
        """A card from each of a defender's choices, the most natural first."""
        trick, choices = self.hand.tricks[-1], self.choices
        if not trick.cards:
            leads = [run[-1] if run[-1].rank >= TEN else run[0] for run in choices]
            return sorted(leads, key=self._as_a_lead)
        cards = [run[0] for run in choices]
        if cards[0].suit != trick.cards[0].suit:
            return sorted(cards, key=self._as_a_discard)
        return sorted(cards, key=self._following(cards).__ne__)

    def _declarers(self, suit: int) -> list[list[DealtCard]]:
        return [self.held(player, suit) for player in range(DEFENDING)]

    def _as_a_lead(self, card: DealtCard) -> tuple[bool, bool, int]:
        """Their own suit while it has a future, and else one that declarer is not playing on."""
        held, ours = self.held(self.to_play, card.suit), self._declarers(card.suit)
        longest = max(len(self.held(DEFENDING + each, card.suit)) for each in (0, 1))
        is_theirs = card.suit == self.hand.played[0].suit and longest > max(map(len, ours))
        is_master = all(held[-1] > each for cards in ours for each in cards)
        is_solid = len(held) < 3 or (held[-1].rank - held[-2].rank == 1 and held[-1].rank >= TEN)
        is_usual = (card == held[0]) != (is_master or is_solid) or len(held) == 1
        return not is_theirs, not is_usual, sum(map(len, ours)) + sum(c.rank > TEN for c in held)

    def _as_a_discard(self, card: DealtCard) -> tuple[bool, bool, bool, int]:
        """He keeps his guards, then his long suit, and throws from the bottom."""
        held, ours = self.held(self.to_play, card.suit), self._declarers(card.suit)
        rounds, above = max(map(len, ours)), sum(each > held[-1] for h in ours for each in h)
        is_guard = above < len(held) <= rounds
        is_theirs = card.suit == self.hand.played[0].suit
        return card != held[0], is_guard, is_theirs, card.rank - len(held)

    def _would_block(self, suit: int) -> bool:
        """Whether he has two cards of a long suit of partner's, who can do without the higher.

        The search that looks ahead lets either defender win with equals, and so cannot see this.
        """
        partners = self.held(NEXT[NEXT[self.to_play]], suit)
        if len(self.held(self.to_play, suit)) != 2 or len(partners) < 3:
            return False
        return all(partners[-1] > card for cards in self._declarers(suit) for card in cards)

    def _following(self, cards: list[DealtCard]) -> DealtCard:
        """Second hand low, unless he covers; third hand high; fourth hand wins cheaply."""
        trick = self.hand.tricks[-1]
        best = max(card for card in trick.cards if card.suit == cards[0].suit)
        higher = [card for card in cards if card > best]
        behind = self.held(NEXT[self.to_play], best.suit) * (len(trick.cards) < 3)
        winners = [card for card in higher if all(card > each for each in behind)]
        if len(trick.cards) == 2 and self._would_block(best.suit):
            return cards[-1]
        if not higher or (trick.winner >= DEFENDING and all(best > each for each in behind)):
            return cards[0]
        if len(trick.cards) == 1:
            return winners[0] if winners and best.rank >= TEN else cards[0]
        if winners:
            return winners[0]
        return cards[0] if trick.winner >= DEFENDING and best.rank >= TEN else higher[-1]
