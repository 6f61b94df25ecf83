"""An evening's review as one page, on which its moments can be played again."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Final

from tutor.api.report import report
from tutor.endgames.cards import SYMBOLS
from tutor.engine import Allowance, Settings, TooLong
from tutor.model.text.prose import Section
from tutor.pages.exercises import results
from tutor.pages.glossary import Linker
from tutor.pages.suit_problems import worked_suit
from tutor.pages.templates import render
from tutor.pages.worked import Exercise
from tutor.review.diagram import board_headline, hands_table
from tutor.review.remarks import remark_on
from tutor.review.summaries import evening_summary, good_plays, mistakes, no_mistakes
from tutor.review.turns import STEPS
from tutor.review.verdicts import JudgedCard, TableReview

MOST_MOMENTS: Final = 30


def moments_to_replay(reviews: Sequence[TableReview]) -> list[JudgedCard]:
    """Mistakes, then good plays and costly cards that had a reason: each position once."""
    wrong, good, excused = mistakes(reviews), good_plays(reviews), no_mistakes(reviews)
    share = MOST_MOMENTS // 5  # so that each kind has a place
    ranked = [*wrong[: 3 * share], *good[:share], *excused[:share], *wrong, *good, *excused]
    by_position: dict[object, JudgedCard] = {}
    for card in ranked:
        by_position.setdefault(card.turn.question, card)
    chosen = list(by_position.values())[:MOST_MOMENTS]
    return [card for card in (*wrong, *good, *excused) if card in chosen]


def moment_exercise(judged: JudgedCard) -> Exercise | None:
    """The position before the card. None if it would take too long to work out."""
    turn, remark = judged.turn, remark_on(judged, with_reason=False)
    try:
        answered = report(turn.question, Settings(Allowance(STEPS)))
        is_as_believed = judged.as_the_cards_lay() is not None
        (worked,) = worked_suit(answered, judged.wests_cards if is_as_believed else None)
    except TooLong:
        return None
    story = (
        f"{remark.verdict} {remark.outcome}",
        board_headline(turn.board),
        hands_table(turn.board),
    )
    afterword = Section("actual", "At the table", (*story,))
    return Exercise(replace(worked, suit=SYMBOLS[turn.suit], afterword=(afterword,)), remark.place)


def review_page(
    reviews: Sequence[TableReview], jobs: int | None = 1, advance: Callable[[], None] = lambda: None
) -> str:
    """`advance` is called for each of the `moments_to_replay`."""
    moments = moments_to_replay(reviews)
    made = results([partial(moment_exercise, each) for each in moments], jobs, advance)
    replayed = {
        card.turn.question: exercise
        for card, exercise in zip(moments, made, strict=True)
        if exercise
    }
    return render(
        "review.html.j2",
        summary=evening_summary(reviews),
        exercises=list(replayed.values()),
        numbers={question: number for number, question in enumerate(replayed, start=1)},
        too_slow=len(moments) - len(replayed),
        links=Linker(),
    )
