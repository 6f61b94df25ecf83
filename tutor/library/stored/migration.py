"""Kinds of reason that libraries, links and progress may hold, and the idea that each now is."""

from typing import Final

from tutor.explain import JOINT_IDEAS

_ONCE_CALLED: Final = {
    "assume the lie": (
        "likelier position",
        "main chance",
        "best hope",
        "extra chance",
        "guess with an edge",
        "only a void",
        "only the break",
        "comparison",
    ),
    "finesse": ("finesse over drop", "finesse twice", "trap", "marked finesse", "the odds now"),
    "deep finesse": ("deep finesse first",),
    "keep your honours": ("keep the tenace", "guard the break", "look first", "short hand first"),
    "lead toward": ("toward two honours", "spare the honour"),
    "drop": ("drop and finesse",),
    "keep an entry": ("duck for an entry", "keep the lead", "hold up"),
    "avoidance": ("no time",),
    "ruff": ("ruffing finesse", "ruff out"),
    "second hand": ("second hand low", "second hand high"),
    "nothing matters": ("drive out",),
    "scoring": ("contract first", "how often", "vary your play"),
}
RENAMED: Final = {old: idea for idea, names in _ONCE_CALLED.items() for old in names}


def idea_named(reason: str) -> str:
    if reason in JOINT_IDEAS:  # "hold-up" is one of today's, and "hold up" an old one
        return reason
    return RENAMED.get(" ".join(reason.casefold().replace("-", " ").split()), reason)
