"""The rules that give a suit problem its themes and its level."""

from typing import Final

from tactics.cards import NO_CARD
from tactics.plays import Tactic
from tactics.seven import SEVEN
from tutor.endgames.games import GAMES
from tutor.explain import JOINT_PLAYS, NAMED_PLAYS, SAFETY_PLAY, Answer, Scored, scored_reason
from tutor.library.problem import SEVERAL_SUITS, WHOLE_HAND
from tutor.model.played import DEFENDERS
from tutor.model.question import BOOK, Conditions
from tutor.model.rules import count_rules

MATCHPOINTS: Final = "matchpoints"
IMPS: Final = "imps"
MIXED: Final = "no single best line"
NO_CHOICE: Final = "no choice"  # in place of a kind of reason

PLAY_NAMES: Final = tuple(play.name for play in NAMED_PLAYS)
TACTICS: Final = tuple(tactic.value for tactic in Tactic)
# Each with the conditions that bring it in, when any of them differs from the book's.
TABLE_THEMES: Final = {
    "vacant places": ("vacant",),
    "located cards": ("west", "east"),
    "known length": ("west_length", "east_length"),
    "entries": ("entries",),
    "fallible defenders": ("defence",),
    "known points": ("west_points", "east_points"),
    "ruffs": ("ruffs",),
    "stoppers": ("lose",),
    "danger hand": ("danger",),
}
MID_SUIT: Final = "mid-suit"
DEFENDERS_LEAD: Final = "defender's lead"
# These make another problem of a holding, where the rest only shift its odds or its entries.
SITUATIONS: Final = frozenset({MID_SUIT, DEFENDERS_LEAD, "ruffs", "stoppers", "danger hand"})
COMBINING: Final = "combining chances"
ATTACK: Final = "under attack"
NO_EXIT: Final = "no exit"
JOINT_THEMES: Final = (SEVERAL_SUITS, *JOINT_PLAYS, COMBINING, ATTACK, NO_EXIT)
# Any other theme in a library is its author's own, and an update leaves it there.
WORKED_OUT: Final = frozenset(
    (*PLAY_NAMES, *TACTICS, *TABLE_THEMES, MID_SUIT, DEFENDERS_LEAD, MATCHPOINTS, IMPS, MIXED)
).union(JOINT_THEMES, [WHOLE_HAND], *(game.themes for game in GAMES.values()))

_SUBTLE: Final = frozenset(
    {
        SAFETY_PLAY,
        "intra-finesse",
        "obligatory finesse",
        "backward finesse",
        "pin",
        "restricted choice",
    }
)
_SOME_RULES: Final = 3
_MANY_RULES: Final = 7


def kind_of_reason(answer: Answer, scored: Scored | None) -> str:
    """At matchpoints and IMPs the reason is that of the `scored` lines."""
    reason = scored_reason(scored) if scored else answer.reason
    return reason.kind if reason else NO_CHOICE


def opening_tactic(answer: Answer) -> Tactic | None:
    """The tactic that plays the first round's cards when second hand plays low.

    Nothing opens a trick that is under way.
    """
    line, start = answer.proof.line, answer.solver.start
    rules, first = line.rules, line.first_round
    if first is None or answer.is_hopeless or start.under_way:
        return None
    if rules and rules.step.ducks:
        return Tactic.DUCK
    seconds = (card for reply in first.replies for card in reply.second if card != NO_CARD)
    reply = first.reply(min(seconds, default=NO_CARD))
    meant = (
        play.tactic
        for tactic in SEVEN
        for play in tactic(start, first.hand)
        if start.are_equals(play.lead, first.lead) and start.are_equals(play.third, reply.third)
    )
    return next(meant, reply.tactic)


def table_themes(known: Conditions) -> tuple[str, ...]:
    changed = {fact for fact, value in vars(known).items() if value != getattr(BOOK, fact)}
    themes = [theme for theme, facts in TABLE_THEMES.items() if changed.intersection(facts)]
    is_theirs = [each.is_under_way and each.seat in DEFENDERS for each in known.played]
    themes += [MID_SUIT] * (not all(is_theirs)) + [DEFENDERS_LEAD] * any(is_theirs)
    return tuple(themes)


def themes_of(answer: Answer) -> tuple[str, ...]:
    tactic, known = opening_tactic(answer), answer.solver.conditions
    return (*answer.names, *([tactic.value] if tactic else []), *table_themes(known))


def level_of(answer: Answer, best: int, offered: int) -> int:
    """One, and one more for each thing that makes it hard. `best` of `offered` first plays do."""
    if answer.is_routine or answer.is_hopeless:
        return 1
    rules = count_rules(answer.proof.line.rules)
    return 1 + sum(
        (
            2 * best < offered,
            rules >= _SOME_RULES,
            rules >= _MANY_RULES,
            not _SUBTLE.isdisjoint(answer.names),
        )
    )
