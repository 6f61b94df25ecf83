"""A player's own line at matchpoints or IMPs: what it nets against the tutor's line or mix."""

from collections.abc import Sequence

from tutor.engine.lines.scripts import Scripted
from tutor.explain.grading import Grade
from tutor.explain.interpreting import Reading
from tutor.explain.scoring.answer import Scored
from tutor.explain.scoring.duel import Duel
from tutor.explain.words import sentences
from tutor.model.prose import Block, Section


def grade_scored(scored: Scored, readings: Sequence[Reading]) -> Grade:
    """What is left unsaid is played to score as well as possible against the tutor."""
    analysis, outcome = scored.teacher.analysis, scored.outcome
    search, layouts, average = analysis.exhaustive, analysis.layouts, analysis.scale(None)
    challenge = outcome.stakes.challenge(outcome.mix.items())
    ceiling = challenge.par + int(outcome.exposure * challenge.unit)
    tried = []
    for reading in readings:
        start = search.prover.node(
            search.start, Scripted(reading.plan, search.prover.repertoire, None)
        )
        optimum = search.best(challenge.scale, analysis.clock, -1, ceiling, start)
        tried.append((optimum, start, reading))
    optimum, start, reading = max(tried, key=lambda each: each[0].value)
    met = layouts.closed((optimum.met or 0) & challenge.scale.domain)
    met = search.topped_up(start, met, average.domain, average)
    return Grade(
        sentences(reading.passage),
        challenge.net(challenge.scale.weigh(met)),
        {layout.west: layouts.tricks(met, layout) for layout in layouts.all},
        exact=all(each.bound <= optimum.value for each, _, _ in tried),
    )


def scored_grade_section(scored: Scored, graded: Grade, full: bool = False) -> Section:
    blocks: list[Block] = [f"Read as: {graded.read_as} The rest is played as well as possible."]
    if len(scored.mix) == 1:
        yours = scored.outcome.stakes.replayed(graded.results)
        blocks += Duel(scored, yours, scored.mix[0].tricks).blocks("It", full)
    at_worst = "" if graded.exact else " at worst"
    return Section("your-line", f"Your line{at_worst} {scored.fares(graded.value)}", tuple(blocks))
