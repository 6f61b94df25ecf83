"""The options that describe one suit, several, or a whole hand.

Each is passed on as typed, under its field's name, for `tutor.reading` to judge.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial
from typing import Final, TypeVar

import click

from tutor.model.errors import InputError
from tutor.reading.combinations import BY_SUIT, COMBINATION_FIELDS, ONE_SUIT_ONLY

Command = TypeVar("Command", bound=Callable[..., object])

_OPTIONS: Final = {
    "tricks": ("N", "Play for at least this many tricks."),
    "goal": ("average|matchpoints|imps", "Play for the most tricks on average, or for a score."),
    "letters": ("fr|de|nl|pl|sv", "Read national honour letters: ARDV, AKDB, AHVB, AKDW, EKDKn."),
    "vacant": ("W,E", "West's and East's vacant places, this suit included. 13,13 by default."),
    "west": ("CARDS", "Cards that West is known to hold."),
    "east": ("CARDS", "Cards that East is known to hold."),
    "west_length": ("MIN-MAX", "West's least and greatest length in the suit."),
    "east_length": ("MIN-MAX", "East's least and greatest length in the suit."),
    "entries": ("N,S", "North's and South's entries in other suits; - is unlimited."),
    "lead": ("N|S", "The hand on lead. It matters only when entries are limited."),
    "defence": ("best|honest|beginner", "How well the defenders play. Best by default."),
    "played": ("TRICKS", 'The play so far: each leader, then the cards. "S:K 2 6 J; S:3 9".'),
    "distrust": (None, "With --played: an honour that fell may have been a false card."),
    "ruffs": ("N,S", "How often North and South can ruff. Trumps are taken to be drawn."),
    "lose": ("N", "The rounds that you can afford to lose. Play stops at the next."),
    "danger": ("W|E", "The defender who must not get the lead. Play stops if he does."),
    "west_points": ("MIN-MAX", "West's least and greatest high-card points in the suit."),
    "east_points": ("MIN-MAX", "East's least and greatest high-card points in the suit."),
    "contract": ("3NT", "For IMPs: the contract, with X or XX if doubled."),
    "needs": ("N", "For IMPs: the tricks that the contract needs from this suit."),
    "vulnerable": (None, "For IMPs: declarer is vulnerable."),
}
# Where several suits differ from one.
_TOGETHER: Final = {
    "tricks": ("N", "Play for at least this many tricks in all."),
    "lose": ("N", "The tricks that you can afford to lose. Play stops at the next."),
    "vacant": ("W,E", "West's and East's vacant places, these suits included. 13,13 by default."),
    "lead": ("N|S|W|E", "Who is on lead. A defender attacks, or exits."),
    "attack": ("SUIT", "A defender on lead may lead this suit. Repeat it for several."),
    "no_exit": (None, "A defender on lead must lead one of the suits, while he holds one."),
    "played": ("TRICKS", 'The play so far: H:W:5, or "S:N:A 6 3 7; N:K 8".'),
}
_WHOLE_HAND: Final = {
    "contract": ("3NT", "The contract. By default, as in the file."),
    "lead": ("CARD", "The opening lead, such as DK. By default, as in the file."),
    "played": ("CARDS", 'The play so far, in order: "DK D2 D4 D3 DQ".'),
    "declarer": ("N|E|S|W", "Where declarer sits. By default South, or as in the file."),
    "letters": _OPTIONS["letters"],
    "west": ("CARDS", "Cards that West is known to hold: SA,HK."),
    "east": ("CARDS", "Cards that East is known to hold."),
    "west_length": ("SUIT:MIN-MAX", "West's length in a suit: S:5-6. Repeat it for several."),
    "east_length": ("SUIT:MIN-MAX", "East's length in a suit."),
    "west_points": ("MIN-MAX", "West's high-card points in the whole hand."),
    "east_points": ("MIN-MAX", "East's high-card points in the whole hand."),
    "distrust": (None, "An honour that is led may be a false card."),
}


def question_options(command: Command) -> Command:
    """Every field but the two hands. One that is not given is `None`, or `False`."""
    return _with_options(command, _OPTIONS)


def combination_options(command: Command) -> Command:
    """Every field but the suits. Those of one suit only are taken too, to be told why not."""
    known = {"line": ("TEXT", "")} | _OPTIONS | _TOGETHER
    options = {name: known[name] for name in (*COMBINATION_FIELDS[1:], *ONE_SUIT_ONLY)}
    options |= {name: (f"SUIT:{known[name][0]}", known[name][1]) for name in BY_SUIT}
    return _with_options(command, options, repeated=(*BY_SUIT, "attack"), hidden=ONE_SUIT_ONLY)


def whole_hand_options(command: Command) -> Command:
    """Every field but the two hands."""
    repeated = "west", "east", "west_length", "east_length"
    return _with_options(command, _WHOLE_HAND, repeated)


def _with_options(
    command: Command,
    options: Mapping[str, tuple[str | None, str]],
    repeated: Collection[str] = (),
    hidden: Collection[str] = (),
) -> Command:
    for name, (metavar, meaning) in reversed([*options.items()]):
        flag = "--" + name.replace("_", "-")
        option = partial(click.option, flag, help=meaning, hidden=name in hidden)
        if metavar:  # no `is_flag=False`: click would then refuse a value such as `-,1`
            command = option(metavar=metavar, multiple=name in repeated)(command)
        else:
            command = option(is_flag=True)(command)
    return command


time_limit_option = click.option(
    "--time-limit",
    metavar="SECONDS",
    help="Stop after so long with the best line so far, and say what was cut short.",
)
hands_argument = click.argument("hands", nargs=-1, metavar="NORTH SOUTH")


def hand_fields(hands: Sequence[str]) -> dict[str, str | None]:
    """`north` and `south` from the words that `hands_argument` collects."""
    if any(word.lower() == "opposite" or word == "/" for word in hands):
        hands = [" ".join(hands)]  # AT32 opposite 954, without the quotes
    if len(hands) > 2:
        raise InputError(
            f"expected two hands but got {len(hands)} words;"
            ' put quotes round a hand with spaces, as in "A 10 3 2" "9 5 4"'
        )
    north, south, *_ = *hands, None, None
    return {"north": north, "south": south}
