"""Given a mix that nothing beats, the search for a single line that nothing beats.

Such a line must break even with the mix, so it is among the best replies to it. Those are few
and much alike: find what all of them make and what any of them makes, and search in between.
"""

from collections.abc import Iterator

from tutor.scoring.pool import Pool
from tutor.scoring.stakes import Challenge, Mix, Stakes, Tricks
from tutor.search.clock import Clock, TimeUp
from tutor.search.layouts import Demand, bits
from tutor.search.optimum import Search
from tutor.search.scale import Scale


def candidates(
    search: Search, stakes: Stakes, pool: Pool, mix: Mix, clock: Clock
) -> Iterator[Tricks]:
    """Lines that none in the pool beats. The caller may add to the pool between them.

    If any line is unbeaten, one at least as good on every layout is among these.
    """
    layouts = stakes.layouts

    def between(kept: Demand, hoped: Demand) -> Iterator[Tricks]:
        clock.check()
        line = stakes.asked(hoped)
        if kept & ~hoped or any(stakes.net(line, other) < 0 for other in pool):
            return
        if (answer := search.prover.ask(search.root, hoped)) >= 0:
            yield line
            return
        for pair in bits(-answer & hoped & ~kept):
            yield from between(kept, hoped & ~layouts.implying(pair))
            kept |= layouts.closed(pair)

    yield from between(*_best_replies(search, stakes, mix, clock))


def _best_replies(search: Search, stakes: Stakes, mix: Mix, clock: Clock) -> tuple[Demand, Demand]:
    """Pairs that every best reply to the mix meets, and all the pairs that any of them meets."""
    layouts, challenge = stakes.layouts, stakes.challenge(mix.items())
    every, always, ever = Scale.average(layouts).domain, challenge.scale.domain, 0
    for demand in map(layouts.demand, mix):
        always, ever = always & demand, ever | demand
    while True:
        scale, par = _tilted(challenge, always, every & ~ever)
        optimum = search.best(scale, clock, par)
        if optimum.met is None:
            if optimum.bound > par:
                raise TimeUp
            return layouts.closed(always), ever
        always, ever = always & optimum.met, ever | optimum.met & every


def _tilted(challenge: Challenge, always: Demand, novel: Demand) -> tuple[Scale, int]:
    """A scale that breaks ties for a line that drops a pair of `always` or meets a `novel` one."""
    heavy = always.bit_count() + novel.bit_count() + 1
    weights = {pair: heavy * weight for pair, weight in challenge.scale.weights.items()}
    for pair in bits(always):
        weights[pair] -= 1
    for pair in bits(novel):
        weights[pair] = weights.get(pair, 0) + 1
    return Scale(weights), heavy * challenge.par - always.bit_count()
