"""A scored answer laid out as an explanation."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from tutor.explain.conditions.entries import needs_sentence
from tutor.explain.layouts.comparison import MOST_ROWS, likeliest, others
from tutor.explain.layouts.notation import LayoutRow, Notation
from tutor.explain.scoring.answer import Scored
from tutor.explain.scoring.reasons import scored_reason
from tutor.explain.sections import why
from tutor.model.duplicate import overtricks, points
from tutor.model.layouts import Results
from tutor.model.question import Contract
from tutor.model.text.figures import decimal, percent
from tutor.model.text.prose import (
    Block,
    Explanation,
    Section,
    Table,
    capitalised,
    counted,
    listed,
    number,
)

_IN_A_SENTENCE = 3  # layouts that can be named without a table


def scored_explanation(scored: Scored, full: bool = False) -> Explanation:
    single, better = len(scored.mix) == 1, scored.better
    parts = (
        *(_single(scored, full) if single else _mixed(scored, full)),
        *_scores(scored),
        *_greedy(scored, full),
        *([Section("better", "Nothing beats this.", (better.summary,))] if better else []),
    )
    names = scored.mix[0].answer.names if single else ()
    return Explanation(_headline(scored), scored.summary, parts, names)


def _headline(scored: Scored) -> str:
    outcome, count = scored.outcome, len(scored.mix)
    played = "this line" if count == 1 else f"this mix of {number(count)} lines"
    exposure = scored.worth(outcome.exposure)
    if outcome.proven:
        verdict = f"nothing beats {played} head to head, confirmed by exhaustive search"
    elif outcome.finished:
        verdict = f"not the best: the tactics fall short, and a reply beats {played} by {exposure}"
    else:
        verdict = f"unproven: time ran out. Nothing beats {played} by more than {exposure}"
    return f"{_title(outcome.scoring.contract)}: {verdict}"


def _title(contract: Contract | None) -> str:
    if contract is None:
        return "Matchpoints"
    return f"IMPs in {contract}, needing {counted(contract.needs, 'trick')}"


def _single(scored: Scored, full: bool) -> Iterator[Section]:
    line = scored.mix[0]
    yield Section("line", "", (line.answer.words.outline,))
    yield from why(scored_reason(scored))
    if not line.answer.is_hopeless:
        yield Section("layouts", "", (f"It takes {line.takes}.",))
    notes = [f"{capitalised(name)}: {gloss}." for name, gloss in line.answer.named.items() if gloss]
    if notes and full:
        yield Section("names", "", tuple(notes))


def _mixed(scored: Scored, full: bool) -> Iterator[Section]:
    for line in scored.lines:
        share = f"{percent(line.weight)} of the time ({line.weight})"
        heading = f"Line {line.name}, {share if line.weight else 'not played'}"
        takes = f"It takes {line.takes}. {needs_sentence(line.answer)}"
        yield Section("line", heading, (line.answer.words.outline, takes))
    yield _circle(scored, full)


def _circle(scored: Scored, full: bool) -> Section:
    outcome = scored.outcome
    named = {line.results: line for line in scored.lines}
    circle = [named[tricks] for tricks in outcome.circle]
    blocks: list[Block] = []
    for winner, loser in zip(circle, [*circle[1:], circle[0]], strict=True):
        duel = Duel(scored, winner.results, loser.results)
        beats = f"{winner.name} beats {loser.name} by a net {scored.worth(duel.net)}: it"
        blocks += duel.blocks(beats, full) if full else [duel.sentence(beats)]
    if len(scored.lines) > len(circle):
        blocks += ["What the line of each row wins from each column:", _cross_table(scored)]
    if outcome.scoring.contract:
        why = "The IMP scale shrinks large swings, so gains do not add up from line to line."
    else:
        why = "Matchpoints count how often a line takes more tricks, not how many more."
    blocks.append(f"{why} Whichever of these the other tables settle on, another beats it.")
    if outcome.must_mix:
        heading = "No single line is best: these beat each other in a circle."
    else:
        heading = "These beat each other in a circle. A single best line has not been ruled out."
    return Section("circle", heading, tuple(blocks))


def _cross_table(scored: Scored) -> Table:
    lines, net = scored.lines, scored.outcome.scoring.net

    def cell(won: Fraction) -> str:
        return "+" * (won > 0) + scored.worth(won).split()[0]

    rows = tuple(
        (one.name, *(cell(net(one.results, other.results)) for other in lines)) for one in lines
    )
    return Table(("", *(line.name for line in lines)), rows, frozenset(range(1, len(lines) + 1)))


def _scores(scored: Scored) -> Iterator[Section]:
    """At IMPs, what each number of tricks scores."""
    if (contract := scored.outcome.scoring.contract) is None:
        return
    chances, rows = scored.distribution, []
    for tricks in chances:
        over = overtricks(contract, tricks)
        result = f"{over} over" if over > 0 else f"{-over} down" if over else "made"
        rows.append((str(tricks), percent(chances[tricks]), result, f"{points(contract, over):+}"))
    made = sum((each for tricks, each in chances.items() if tricks >= contract.needs), Fraction())
    table = Table(("Tricks", "Chance", "Result", "Score"), tuple(rows), frozenset({0, 1, 3}))
    yield Section("scores", f"The contract makes {percent(made)} of the time.", (table,))


def _greedy(scored: Scored, full: bool) -> Iterator[Section]:
    greedy, own = scored.greedy, scored.mix[0]
    if greedy.answer.is_hopeless:
        return
    proof, single = greedy.answer.proof, len(scored.mix) == 1
    most = "the most tricks" if proof.proven else "the most tricks found"
    average = f"{most} on average ({decimal(proof.value, 4)})"
    if greedy.name or (single and own.answer.proof.value == proof.value):
        subject = "This line also" if single else f"Line {greedy.name}"
        yield Section("average", "", (f"{subject} takes {average}.",))
        return
    blocks: list[Block] = [greedy.summary]
    net = scored.net(greedy.results)
    subject = "The line above" if single else "The mix"
    verdict = f"beats it by a net {scored.worth(net)}" if net else "breaks even with it"
    if single:
        cost = decimal(proof.value - own.answer.proof.value, 4)
        opening = f"{subject} averages {cost} tricks fewer, yet {verdict}"
        duel = Duel(scored, own.results, greedy.results)
        blocks += duel.blocks(f"{opening}: it", full) if full else [f"{opening}."]
    else:
        blocks.append(f"{subject} {verdict}.")
    yield Section("average", f"Why not play for {average}?", tuple(blocks))


class Duel:
    """Two lines head to head, on the layouts where their scores differ."""

    def __init__(self, scored: Scored, ours: Results, theirs: Results) -> None:
        scoring = scored.outcome.scoring
        self._scored = scored
        self._notation = Notation(scoring.layouts, scoring.swings(ours, theirs).__getitem__)
        self._wins = self._notation.rows(lambda edge: edge > 0)
        self._losses = self._notation.rows(lambda edge: edge < 0)
        self.net = scoring.net(ours, theirs)

    def sentence(self, subject: str) -> str:
        """`It wins on 20% of deals and loses on 15%`, with the layouts if they are few."""
        sides = (("wins", self._wins), ("loses", self._losses))
        clauses = [self._clause(verb, rows) for verb, rows in sides]
        if not self._wins and not self._losses:
            return f"{subject} scores the same on every layout."
        named = [row for _, rows in sides if len(rows) <= _IN_A_SENTENCE for row in rows]
        legend = self._notation.legend(named)
        return f"{subject} {clauses[0]}, and {clauses[1]}." + f" Here {legend}." * bool(legend)

    def _clause(self, verb: str, rows: Sequence[LayoutRow[int]]) -> str:
        if not rows:
            return f"never {verb}"
        chance = percent(sum((row.chance for row in rows), Fraction()))
        if self._scored.kind == "imps":
            least, most = (pick(abs(row.result) for row in rows) for pick in (min, max))
            verb += f" {least} to" * (least < most) + f" {most} IMP{'s' * (most > 1)}"
        if len(rows) <= _IN_A_SENTENCE:
            return f"{verb} on {listed([row.text for row in rows])} ({chance})"
        return f"{verb} on {chance} of deals"

    def blocks(self, subject: str, full: bool) -> tuple[Block, ...]:
        """The sentence, and a table of the layouts if it could not name them all."""
        if max(len(self._wins), len(self._losses)) <= _IN_A_SENTENCE:
            return (self.sentence(subject),)
        cells, printed = [], []
        for verb, rows in (("wins", self._wins), ("loses", self._losses)):
            shown, rest = likeliest(rows, None if full else MOST_ROWS // 2)
            printed += shown
            cells += [(row.text, percent(row.chance), verb + self._swing(row)) for row in shown]
            cells += [(*others(rest), verb)] if rest else []
        seats = self._scored.teacher.vocabulary.seats
        table = Table((f"{seats.west}|{seats.east}", "Chance", ""), tuple(cells), frozenset({1}))
        legend = [f"Here {note}."] if (note := self._notation.legend(printed)) else []
        return (self.sentence(subject).partition(" Here ")[0], table, *legend)

    def _swing(self, row: LayoutRow[int]) -> str:
        swing = abs(row.result)
        return f" {swing} IMP{'s' * (swing > 1)}" if self._scored.kind == "imps" else ""
