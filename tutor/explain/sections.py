"""An answer laid out as an explanation: the line, when it wins, and why not another."""

from collections.abc import Iterator
from fractions import Fraction

from tutor.explain.answer import Answer
from tutor.explain.comparison import MOST_ROWS, Comparison, likeliest, others
from tutor.explain.defenders import defence_sections
from tutor.explain.notation import Notation
from tutor.explain.rivals import Rival
from tutor.explain.vocabulary import LOWEST_FINESSE, ordinal
from tutor.model.figures import decimal, figure, percent
from tutor.model.line import Proof
from tutor.model.prose import Block, Explanation, Section, Table, capitalised, counted, listed
from tutor.model.rules import LOW

_MOST_TIES = 4


def explanation(answer: Answer, full: bool = False, told: Answer | None = None) -> Explanation:
    """`told` is a target with the same line, which the reader has just seen explained."""
    words = answer.words
    line: Block = words.outline
    if told and told.target and words == told.words:
        line = f"The same line as for {counted(told.target, 'trick')}."
    sections = [Section("line", "", (line,))]
    if not answer.is_hopeless and not answer.is_routine:
        sections += filter(None, [_wins(answer, full)])
    if full or not (told and answer.target is None):
        sections += _reasons(answer, full)
    sections += better_line(answer, full)
    return Explanation(headline(answer.proof), answer.summary, tuple(sections), answer.names)


def better_line(answer: Answer, full: bool = False) -> Iterator[Section]:
    """Where the tactics fall short, the line that the exhaustive search found."""
    if better := answer.better:
        worth = figure(better.proof.value, answer.target, exact=True)
        outline = better.words.outline
        yield Section("better", "", (f"A better line makes {worth}:", outline))


def _reasons(answer: Answer, full: bool) -> Iterator[Section]:
    if answer.is_routine:
        return
    if not answer.is_hopeless:
        yield from filter(None, (_names(answer), _rival(answer, full), _ties(answer, full)))
    yield from defence_sections(answer, full)


def headline(proof: Proof) -> str:
    target = proof.target
    goal = "Most tricks on average" if target is None else f"{target} trick{'s' * (target != 1)}"
    if proof.proven:
        verdict = "confirmed by exhaustive search"
    elif proof.exhaustive is None:
        verdict = f"unproven: time ran out. No line passes {figure(proof.bound, target, True)}"
    else:
        best = figure(proof.exhaustive, target, True)
        verdict = f"not the best: the tactics fall short of the exhaustive search's {best}"
    return f"{goal}: {figure(proof.value, target, True)}, {verdict}"


def _wins(answer: Answer, full: bool) -> Section | None:
    target, teacher, results = answer.target, answer.teacher, answer.proof.line.results
    if target is None:
        spread = [f"{tricks} ({percent(chance)})" for tricks, chance in answer.distribution.items()]
        if len(spread) == 1:
            return None
        blocks: list[Block] = [f"Tricks taken: {listed(spread, 'or')}."]
        return Section("layouts", "", (*blocks, *(_tricks_table(answer) if full else ())))
    if answer.proof.value == 1:
        return None
    notation = Notation(teacher.solver.layouts, lambda layout: results[layout] >= target)
    rows = notation.rows(bool)
    shown, rest = likeliest(rows if full else notation.by_break(rows), None if full else MOST_ROWS)
    cells = [(row.text, percent(row.chance)) for row in shown] + ([others(rest)] if rest else [])
    if len(cells) > 1:
        cells.append(("In all", percent(answer.proof.value)))
    seats = teacher.vocabulary.seats
    table = Table((f"{seats.west}|{seats.east}", "Chance"), tuple(cells), frozenset({1}))
    legend = [f"Here {note}."] if (note := notation.legend(shown)) else []
    heading = f"It wins {answer.condition}." if answer.condition else "It wins on these layouts."
    return Section("layouts", heading, (table, *legend))


def _tricks_table(answer: Answer) -> Iterator[Block]:
    results, seats = answer.proof.line.results, answer.teacher.vocabulary.seats
    notation = Notation(answer.solver.layouts, lambda layout: results[layout])
    rows = notation.by_break(notation.rows())
    cells = tuple((row.text, percent(row.chance), str(row.result)) for row in rows)
    yield Table((f"{seats.west}|{seats.east}", "Chance", "Tricks"), cells, frozenset({1, 2}))
    if legend := notation.legend(rows):
        yield f"Here {legend}."


def _names(answer: Answer) -> Section | None:
    notes = [f"{capitalised(name)}: {reason}." for name, reason in answer.named]
    if safety := answer.safety:
        assert answer.target is not None
        teacher, guards = answer.teacher, set(safety.guards)
        rows = Notation(teacher.solver.layouts, guards.__contains__).rows(bool)
        shown, rest = likeliest(rows, 3)
        layouts = [row.text for row in shown] + ([others(rest)[0]] if rest else [])
        chance = percent(sum((row.chance for row in rows), Fraction()))
        notes.insert(
            0,
            f"Safety play: it guards against {listed(layouts)} ({chance}). The line for the most "
            f"tricks makes {counted(answer.target, 'trick')} only {percent(safety.greedy_chance)} "
            f"of the time; the insurance costs {decimal(safety.cost, 4)} tricks on average.",
        )
    return Section("names", "", tuple(notes)) if notes else None


def rival_name(answer: Answer, rival: Rival) -> str:
    """`finesse the ten on the second round`."""
    plan, count, words = rival.path[-1], len(rival.path), answer.teacher.vocabulary
    step = words.step(rival.step, [plan.position], first=False)
    if count == 1:
        return f"{step} first"
    before = rival.path[-2]
    cases = [case for case in before.cases if case.plan is plan]
    whens = [words.when(w, before.step, [before.position]) for case in cases for w in case.whens]
    return f"{step} on the {ordinal(count)} round" + "".join(f" if {when}" for when in whens[:1])


def _rival(answer: Answer, full: bool) -> Section | None:
    rival, teacher = answer.rivals.nearest, answer.teacher
    if rival is None:
        return None
    worth = "at least " * (not rival.exact) + figure(rival.value, answer.target)
    layouts = teacher.solver.layouts
    comparison = Comparison(layouts, answer.target, answer.proof.line.results, rival.results)
    subject = "the best line" if answer.proof.proven else "this line"
    blocks = comparison.blocks(subject, teacher.circumstances, full)
    return Section("rival", f"Why not {rival_name(answer, rival)} ({worth})?", blocks)


def _ties(answer: Answer, full: bool) -> Section | None:
    plan = answer.proof.line.rules
    tied = answer.rivals.first_plays()[1:] if plan else []
    # Other spot cards under the same winner make no new play.
    tied = [step for step in tied if LOW in (step.lead, step.third)]
    if plan and not full:  # nor, to most players, does trying to win with a small card
        tied = [step for step in tied if step.ducks or max(step[1:]) >= LOWEST_FINESSE]
    if plan is None or not tied:
        return None
    said = answer.teacher.vocabulary.step
    own = said(plan.step, [plan.position])
    plays = [play for play in dict.fromkeys(said(s, [plan.position]) for s in tied) if play != own]
    if not plays:
        return None
    if not full and len(plays) > _MOST_TIES:
        plays[_MOST_TIES - 1 :] = [f"and {counted(len(plays) - _MOST_TIES + 1, 'more', 'more')}"]
    lead = "Another first play" if len(plays) == 1 else "Other first plays"
    same = "chance" if answer.target else "average"
    return Section("ties", "", (f"{lead} with the same {same}: {'; '.join(plays)}.",))
