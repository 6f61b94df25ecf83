"""A scored answer laid out as an explanation."""

from collections.abc import Iterator
from fractions import Fraction

from tutor.explain.grading import Grade
from tutor.explain.scoring.answer import Scored, ScoredLine
from tutor.explain.scoring.duel import Duel
from tutor.explain.table.facts import needs_sentence
from tutor.model.duplicate import overtricks, points
from tutor.model.figures import decimal, percent
from tutor.model.prose import (
    Block,
    Explanation,
    Section,
    Table,
    capitalised,
    counted,
    number,
)
from tutor.model.question import Contract
from tutor.reading.contracts import Bid


def scored_explanation(scored: Scored, full: bool = False) -> Explanation:
    single, better = len(scored.mix) == 1, scored.better
    parts = (
        *(_single(scored.mix[0]) if single else _mixed(scored, full)),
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
    bid = Bid(contract.level, contract.strain, contract.doubled)
    vulnerable = "vulnerable" if contract.vulnerable else "not vulnerable"
    return f"IMPs in {bid}, {vulnerable}, needing {counted(contract.needs, 'trick')}"


def _single(line: ScoredLine) -> Iterator[Section]:
    yield Section("line", "", (line.answer.words.outline,))
    if not line.answer.is_hopeless:
        yield Section("layouts", "", (f"It takes {line.takes}.",))
    if notes := [f"{capitalised(name)}: {reason}." for name, reason in line.answer.named]:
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
        opening = f"{subject} averages {cost} tricks fewer, yet {verdict}: it"
        blocks += Duel(scored, own.results, greedy.results).blocks(opening, full)
    else:
        blocks.append(f"{subject} {verdict}.")
    yield Section("average", f"Why not play for {average}?", tuple(blocks))


def scored_grade_section(scored: Scored, graded: Grade, full: bool = False) -> Section:
    """A player's own line, by what it nets against the tutor's line or mix."""
    blocks: list[Block] = [f"Read as: {graded.read_as} The rest is played as well as possible."]
    if len(scored.mix) == 1:
        blocks += Duel(scored, graded.results, scored.mix[0].results).blocks("It", full)
    at_worst = "" if graded.exact else " at worst"
    return Section("your-line", f"Your line{at_worst} {scored.fares(graded.value)}", tuple(blocks))
