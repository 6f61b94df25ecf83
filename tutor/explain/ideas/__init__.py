"""Why a line is right. Conditions find facts about cards and layouts, which are worded once."""

from tutor.explain.ideas.argument import Argument, Reason, argue
from tutor.explain.ideas.catalogue import IDEAS, NOTHING_MATTERS
from tutor.explain.ideas.named_plays import NAMED_PLAYS, SAFETY_PLAY, named_plays
from tutor.explain.ideas.rivals import Rival
from tutor.explain.ideas.safety import Safety
from tutor.explain.ideas.study import LineStudy

__all__ = [
    "IDEAS",
    "NAMED_PLAYS",
    "NOTHING_MATTERS",
    "SAFETY_PLAY",
    "Argument",
    "LineStudy",
    "Reason",
    "Rival",
    "Safety",
    "argue",
    "named_plays",
]
