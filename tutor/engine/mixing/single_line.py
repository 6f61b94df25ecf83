"""Given a mix that nothing beats, the search for a single line that nothing beats.

Such a line must break even with the mix, so it is among the best replies to it. Those are few.
They are split into groups by the pairs that they meet, until all in a group score alike.
"""

from collections.abc import Iterator
from functools import reduce
from operator import and_, or_

from tutor.engine.mixing.pool import Pool
from tutor.engine.search.clock import Clock, TimeUp
from tutor.engine.search.demands import Demand, bits
from tutor.engine.search.optimum import Search
from tutor.engine.search.weights import AimWeights, Weights
from tutor.model.aims import Mix
from tutor.model.layouts import Results


class BestReplies:
    def __init__(self, search: Search, pool: Pool, mix: Mix, clock: Clock) -> None:
        self._search = search
        self._mix = mix
        self._pool = pool
        self._clock = clock
        self._weights = AimWeights(search.demands, pool.scoring.against(mix.items()))
        self._every = search.demands.on(pool.scoring.layouts.all)

    def candidates(self) -> Iterator[Results]:
        """Lines that none in the pool beats. The caller may add to the pool between them.

        If any line is unbeaten, one at least as good on every layout is among these.
        """
        return self._in_group(0, 0, [self._search.demands.of(line) for line in self._mix])

    def _in_group(self, met: Demand, missed: Demand, known: list[Demand]) -> Iterator[Results]:
        """Among those that meet these pairs and miss those. At least one must be `known`."""
        while True:
            always, ever = reduce(and_, known, self._weights.domain), reduce(or_, known)
            if (novel := self._unlike(met, missed, always, ever)) is None:
                break
            known = [*known, novel]
        if self._is_beaten(ever):
            return
        if not (disputed := ever & self._weights.domain & ~always):
            yield from self._between(self._search.demands.closed(always), ever)
            return
        pair = disputed & -disputed
        yield from self._in_group(met | pair, missed, [each for each in known if each & pair])
        yield from self._in_group(met, missed | pair, [each for each in known if not each & pair])

    def _unlike(self, met: Demand, missed: Demand, always: Demand, ever: Demand) -> Demand | None:
        """A reply of the group that drops a pair of `always`, or meets one beyond `ever`.

        No line passes par. So with a prize on each pair to be met, and no credit for those to be
        missed, only the group's lines reach the top. Small weights then break the tie among them.
        """
        beyond = self._every & ~ever & ~missed
        heavy = always.bit_count() + beyond.bit_count() + 1
        weights = {
            pair: heavy * (weight + bool(pair & met)) - bool(pair & always)
            for pair, weight in self._weights.of_pair.items()
            if not pair & missed
        }
        for pair in bits(beyond):
            weights[pair] = weights.get(pair, 0) + 1
        par = heavy * (self._weights.par + met.bit_count()) - always.bit_count()
        optimum = self._search.best(Weights(weights), self._clock, par)
        if optimum.met is None and optimum.bound > par:
            raise TimeUp
        return None if optimum.met is None else optimum.met & self._every

    def _is_beaten(self, hoped: Demand) -> bool:
        line = self._search.demands.results(hoped)
        return any(self._pool.scoring.net(line, other) < 0 for other in self._pool)

    def _between(self, kept: Demand, hoped: Demand) -> Iterator[Results]:
        """Give up one pair of each refutation in turn, until a line meets what is left."""
        self._clock.check()
        if kept & ~hoped or self._is_beaten(hoped):
            return
        demands, search = self._search.demands, self._search
        if (answer := search.prover.ask(search.root, hoped)) >= 0:
            yield self._search.demands.results(hoped)
            return
        for pair in bits(-answer & hoped & ~kept):
            yield from self._between(kept, hoped & ~demands.implying(pair))
            kept |= demands.closed(pair)
