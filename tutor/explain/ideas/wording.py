"""Facts in English. Each gives a sentence, without its capital or its full stop."""

from collections.abc import Sequence
from typing import assert_never

from tactics.cards import EAST, TEN, WEST, Cards
from tutor.explain.ideas import facts
from tutor.explain.ideas.story import Fate, Incident
from tutor.explain.layouts.lies import holding_words
from tutor.explain.vocabulary import Vocabulary, rank_name, the
from tutor.model.text.figures import odds
from tutor.model.text.prose import counted, listed, number


def sentence(fact: facts.Fact, words: Vocabulary) -> str:
    match fact:
        case facts.Need(lie, tricks):
            return f"{_for(tricks)}you need {lie.wished}"
        case facts.Hope(lie, tricks, True):
            return f"{_for(tricks)}you are playing for {lie.wished}"
        case facts.Hope(lie, tricks, _, is_enough):
            doubt = "" if is_enough else ", which is usually enough"
            return f"{_for(tricks)}your main hope is that {lie.words}{doubt}"
        case facts.Chance(lie, tricks):
            return f"{_for(tricks)}one way to succeed is for {lie.wished}"
        case facts.Danger(lie, tricks):
            return f"{_for(tricks)}this line fails only {lie.after('if')}"
        case facts.OnlyABreak(long, short):
            kind = [f"{n}-{long + short - n}" for n in range((long + short + 1) // 2, long)]
            return f"you are safe if the suit breaks {listed(kind, 'or')}, so cater for a bad break"
        case facts.Certain():
            return "no lie of the cards can beat this line"
        case facts.Example(hands, small, incidents, tricks, adds):
            opening = "this line also succeeds when" if adds else "say"
            return f"{opening} {_hands(hands, small, words)}: {_story(incidents, tricks, words)}"
        case facts.Gains(own, lie):
            return f"{own.doing} gains {lie.after('when')}"
        case facts.TwoChances(card):
            return f"you have two chances: if {the(card)} loses, you try again"
        case facts.SparesAnHonour(defender, card, is_later):
            hope = f"if {words.defender(defender)}'s honour is bare{' by then' * is_later}"
            lead = f"{'when you finesse, ' * is_later}lead low and not {the(card)}"
            return f"{lead}: {hope}, you capture it and still have {the(card)}"
        case facts.Likelier(more, less, finesses):
            play = "finesse" if finesses else "play for the drop"
            return f"{more.words} more often than {less.words}, so {play}"
        case facts.CostsNothing(tricks):
            return f"it costs nothing when you play for {counted(tricks, 'trick')}"
        case facts.RestrictedChoice():
            return _restricted_choice(fact, words)
        case facts.Marked(defender, cards):
            return f"{words.defender(defender)} is marked with {the(cards)}"
        case facts.NoWayIn(hand):
            return (
                f"{words.hand(hand)} has no outside entry, so lose a trick early, "
                f"while {words.hand(1 - hand)} still has a card to lead"
            )
        case facts.Unblocks(hand, card):
            first = f"play {the(card)} first, or it will block the suit"
            return f"{words.hand(1 - hand)} has no outside entry, so {first}"
        case facts.KeepsLead(hand, card):
            stays = f"if it wins, {words.hand(hand)} is still on lead to finesse again"
            return f"entries are short, so run {the(card)}: {stays}"
        case facts.ShortHandFirst(hand):
            first = f"play {words.hand(hand)}'s high cards first"
            return f"{first}, so that two of your winners do not fall on one trick"
        case facts.KeepsOver(card, defender):
            return f"keep {the(card)} over {words.defender(defender)} for a later round"
        case facts.MayStop(None, lose):
            return f"you can afford to lose only {counted(lose, 'round')}" if lose else _NO_ROUND
        case facts.MayStop(danger, _):
            assert danger is not None
            safe = f"any trick that you lose must go to {words.defender(1 - danger)}"
            return f"{words.defender(danger)} must not get in, so {safe}"
        case facts.RuffsACover(defender):
            choice = f"if {words.defender(defender)} covers you ruff, and if not you discard"
            return f"the ruff acts as a higher card: {choice}"
        case facts.ComesRound(hand, has_tenace):
            first = f"{words.defender(1 - hand)} has to play before you commit a high card"
            let = "the lead gives you a free finesse: let it" if has_tenace else "let the lead"
            return f"{let} come round to {words.hand(hand)}, so that {first}"
        case facts.PutsUp(_, led, _) if led >= TEN:
            return f"cover {the(led)}, so that they need two honours to win this trick"
        case facts.PutsUp(card, _, True):
            return f"play {the(card)} now, since after this trick it would be bare"
        case facts.PutsUp(card, _, _):
            return f"put up {the(card)}, so that they cannot win the trick cheaply"
        case facts.HoldUpIsFree():
            return (
                "in this suit alone it makes no difference whether you win this trick or duck it: "
                "a hold-up is a matter for the whole hand"
            )
    assert_never(fact)


_NO_ROUND = "you cannot afford to lose a round"


def mishap_words(incident: Incident, stops_play: bool, words: Vocabulary) -> str:
    _, fate, ours, theirs, defender = incident
    who = words.defender(defender)
    if fate is Fate.COVERED:
        return f"{who} covers with {the(theirs)}, and you spend two honours on one trick"
    if stops_play:
        return f"{who} gets in with {the(theirs)}"
    return f"{the(ours)} loses to {who}'s {rank_name(theirs)}"


def _for(tricks: int | None) -> str:
    return f"for {counted(tricks, 'trick')}, " if tricks else ""


def _restricted_choice(fact: facts.RestrictedChoice, words: Vocabulary) -> str:
    who, partner = words.defender(fact.defender), words.defender(1 - fact.defender)
    other, *more = set(fact.honours) - set(fact.fallen)
    every = "both" if len(fact.honours) == 2 else "all three"
    if more:
        some = the(fact.honours, "or") if every == "both" else f"two of {the(fact.honours)}"
        seen = f"if {who} plays {some}, remember that with {every} he might have chosen the other"
    else:
        seen = f"with {every} honours {who} might have played {the(other)} instead"
    better = f"a finesse against {partner} beats the drop by {odds(fact.alone, fact.both)}"
    return f"{seen}, so {better} (restricted choice)"


def _hands(hands: tuple[Cards, Cards], small: Cards, words: Vocabulary) -> str:
    """The holdings with a card that matters, or else the longer one."""
    sides = [side for side in (WEST, EAST) if set(hands[side]) - set(small)]
    sides = sides or [max((WEST, EAST), key=lambda side: len(hands[side]))]
    verb = "started with" if words.rounds_played else "has"
    return " and ".join(
        f"{words.defender(side)} {f'{verb} ' * (side == sides[0])}{_holding(hands[side], small)}"
        for side in sides
    )


def _holding(held: Cards, small: Cards) -> str:
    named = [card for card in held if card not in small]
    return holding_words(named, len(held)) if named else f"{number(len(held))} cards"


def _story(incidents: Sequence[Incident], tricks: int, words: Vocabulary) -> str:
    parts, waiting = list[str](), [*incidents]
    while waiting:
        alike = [waiting.pop(0)]
        while waiting and waiting[0].fate is alike[0].fate and _join(alike[0], waiting[0]):
            alike.append(waiting.pop(0))
        parts.append(_incident(alike, words))
        if alike[0].fate is Fate.WINS and waiting and waiting[0].fate is Fate.FALLS_TOO:
            fallen = waiting.pop(0)
            parts[-1] += (
                f", dropping {words.defender(fallen.defender)}'s {rank_name(fallen.theirs)}"
            )
    if incidents[-1].fate is not Fate.IS_GOOD:
        parts.append(f"you make {counted(tricks, 'trick')}")
    return ", and ".join([", ".join(parts[:-1]), parts[-1]]) if len(parts) > 1 else parts[0]


def _join(one: Incident, other: Incident) -> bool:
    """Whether two incidents with one fate are told as one."""
    if one.fate is Fate.ON_AIR and max(one.ours, other.ours) >= TEN:
        return False
    is_ours = one.fate in (Fate.WINS, Fate.CONCEDES, Fate.RUFFS, Fate.DROPS, Fate.ON_AIR)
    return is_ours or (one.fate is Fate.CAPTURES and one.defender == other.defender)


def _incident(alike: Sequence[Incident], words: Vocabulary) -> str:
    _, fate, ours, _, defender = alike[0]
    who, many = words.defender(defender), len(alike) > 1
    his = f"{who}'s {listed([rank_name(each.theirs) for each in alike])}"
    match fate:
        case Fate.DROPS if many:
            return f"{the([each.theirs for each in alike])} fall under your winners"
        case Fate.DROPS:
            return f"{the(ours)} drops {his}"
        case Fate.PINS:
            return f"{the(ours)} pins {his}"
        case Fate.CAPTURES:
            return f"you capture {his}" if many else f"{the(ours)} captures {his}"
        case Fate.GOES_IN:
            return f"{who} plays {the(alike[0].theirs)}"
        case Fate.FALLS_TOO:
            return f"{his} falls too"
        case Fate.WINS:
            return f"{the([each.ours for each in alike])} {'win in turn' if many else 'wins'}"
        case Fate.FORCES:
            return f"{the(ours)} draws {his}"
        case Fate.LOSES | Fate.COVERED:
            return f"{the(ours)} loses to {his}"
        case Fate.ON_AIR if ours >= TEN:
            return f"{who} goes up with {the(alike[0].theirs)}"
        case Fate.ON_AIR:
            if any(each.defender != defender for each in alike):
                his = the([each.theirs for each in alike])
            return f"{his} capture{'s' * (not many)} only small cards"
        case Fate.CONCEDES:
            if not many and alike[0].theirs > TEN:
                return f"{who} wins a trick with {the(alike[0].theirs)}"
            return f"you give up {counted(len(alike), 'trick') if many else 'a trick'}"
        case Fate.SHOWS_OUT:
            return f"{who} shows out"
        case Fate.RUFFS:
            caught = [
                f"{words.defender(e.defender)}'s {rank_name(e.theirs)}" for e in alike if e.theirs
            ]
            return (
                f"you ruff {listed(caught) or (counted(len(alike), 'round') if many else 'once')}"
            )
        case Fate.IS_GOOD:
            return f"{the(ours) if ours else 'a long card'} is good in the end"
