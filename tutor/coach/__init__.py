"""The coach. Is this card right, and what does the defence play next?"""

from tutor.coach.defence import Defenders, LastTricks
from tutor.coach.looking_back import Planned, hindsight, planned
from tutor.coach.play_so_far import PlaySoFar
from tutor.coach.verdicts import Coach, Turn, Verdict
from tutor.coach.words import (
    hindsight_words,
    kept_to,
    planned_words,
    proviso,
    remark,
    two_answers,
    why_stopped,
    worth_words,
)

__all__ = [
    "Coach",
    "Defenders",
    "LastTricks",
    "Planned",
    "PlaySoFar",
    "Turn",
    "Verdict",
    "hindsight",
    "hindsight_words",
    "kept_to",
    "planned",
    "planned_words",
    "proviso",
    "remark",
    "two_answers",
    "why_stopped",
    "worth_words",
]
