"""The evidence that `--full` adds: names, the winning layouts, the rivals' tables, and ties."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial

from tutor.explain.answer import Answer
from tutor.explain.ideas import Rival
from tutor.explain.layouts.comparison import Comparison, likeliest, others
from tutor.explain.layouts.notation import Notation
from tutor.explain.line import step_words
from tutor.explain.ties import best_first_plays
from tutor.model.rules import LOW
from tutor.model.text.figures import decimal, figure, percent
from tutor.model.text.prose import Block, Section, Table, capitalised, counted, listed

_MOST_GUARDS = 3


def detail_sections(answer: Answer) -> Iterator[Section]:
    rivals = [_rival(answer, rival) for rival in answer.rivals]
    yield from filter(None, (*rivals, _names(answer), _layouts(answer), _ties(answer)))


def _rival(answer: Answer, rival: Rival) -> Section:
    teacher, results = answer.teacher, answer.proof.line.results
    worth = f"{figure(rival.value, answer.target)} {'at best' if rival.exact else 'or more'}"
    comparison = Comparison(teacher.solver.layouts, answer.target, results, rival.results)
    subject = "the best line" if answer.proof.proven else "this line"
    blocks = comparison.blocks(subject, teacher.lies, full=True)
    return Section("rival", f"{capitalised(rival.name)} ({worth})", blocks)


def _names(answer: Answer) -> Section | None:
    notes = [f"{capitalised(name)}: {gloss}." for name, gloss in answer.named.items() if gloss]
    if safety := answer.safety:
        assert answer.target is not None
        rows = Notation(answer.solver.layouts, set(safety.guards).__contains__).rows(bool)
        shown, rest = likeliest(rows, _MOST_GUARDS)
        layouts = [row.text for row in shown] + ([others(rest)[0]] if rest else [])
        chance = percent(sum((row.chance for row in rows), Fraction()))
        notes.insert(
            0,
            f"Safety play: it guards against {listed(layouts)} ({chance}). The line for the most "
            f"tricks makes {counted(answer.target, 'trick')} only {percent(safety.greedy_chance)} "
            f"of the time; the insurance costs {decimal(safety.cost, 4)} tricks on average.",
        )
    return Section("names", "", tuple(notes)) if notes else None


def _layouts(answer: Answer) -> Section | None:
    target, results, seats = (
        answer.target,
        answer.proof.line.results,
        answer.teacher.vocabulary.seats,
    )
    if len(answer.distribution) == 1 or (target and answer.proof.value == 1):
        return None
    headings = f"{seats.west}|{seats.east}", "Chance"
    if target is None:
        notation = Notation(answer.solver.layouts, lambda layout: results[layout])
        rows = notation.by_break(notation.rows())
        cells = tuple((row.text, percent(row.chance), str(row.result)) for row in rows)
        heading, table = "", Table((*headings, "Tricks"), cells, frozenset({1, 2}))
    else:
        notation = Notation(answer.solver.layouts, lambda layout: int(results[layout] >= target))
        rows = notation.rows(bool)
        total = [("In all", percent(answer.proof.value))] * (len(rows) > 1)
        wins = (*((row.text, percent(row.chance)) for row in rows), *total)
        heading = f"It wins {answer.condition or 'on these layouts'}."
        table = Table(headings, wins, frozenset({1}))
    legend: list[Block] = [f"Here {note}."] if (note := notation.legend(rows)) else []
    return Section("layouts", heading, (table, *legend))


def _ties(answer: Answer) -> Section | None:
    if (plan := answer.proof.line.rules) is None:
        return None
    said, start = partial(step_words, answer.teacher.vocabulary), [plan.position]
    # Other spot cards under the same winner make no new play.
    best = answer.unfinished.in_time("ties", partial(best_first_plays, answer.solver, answer.proof))
    tied = [step for step in best or () if LOW in step[1:]]
    own = said(plan.step, start)
    plays = [play for play in dict.fromkeys(said(step, start) for step in tied) if play != own]
    if not plays:
        return None
    lead = "Another first play" if len(plays) == 1 else "Other first plays"
    same = "chance" if answer.target else "average"
    return Section("ties", "", (f"{lead} with the same {same}: {'; '.join(plays)}.",))
