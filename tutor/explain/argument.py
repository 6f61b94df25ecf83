"""The case for a line: its rivals, and the reason why it beats them."""

from itertools import islice
from typing import NamedTuple

from tutor.explain.contrast import Contrast
from tutor.explain.evidence import Evidence
from tutor.explain.reasons import Reason, comparison, reason_against, reason_alone
from tutor.explain.rivals import Rivals
from tutor.explain.safety import Safety
from tutor.explain.temptations import tempting

_MOST_RIVALS = 2


class Argument(NamedTuple):
    """The most tempting rival is first, and the reason speaks of the last."""

    reason: Reason | None = None
    contrasts: tuple[Contrast, ...] = ()


def argue(evidence: Evidence, safety: Safety | None) -> Argument:
    """A second rival is sought only if no kind of reason tells against the first."""
    contrasts: list[Contrast] = []
    for rival in islice(Rivals(evidence, safety), _MOST_RIVALS):
        if contrasts and not rival.value:
            break
        contrasts.append(Contrast(evidence, rival))
        if reason := reason_against(contrasts[-1]):
            return Argument(reason, tuple(contrasts))
    if contrasts:
        return Argument(comparison(contrasts[0]), (contrasts[0],))
    return Argument(reason_alone(evidence, safety) if any(tempting(evidence)) else None)
