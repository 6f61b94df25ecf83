"""From a proved result to the words a bridge book would use."""

from tutor.explain.answer import Answer, Teacher
from tutor.explain.approach import Approach, Manner
from tutor.explain.conditions.asides import has_asides, if_false, without_them
from tutor.explain.conditions.book import Book, BookLine
from tutor.explain.conditions.entries import entries_matter, needs_sentence, saving_sentence
from tutor.explain.conditions.known import differs_from_book, facts, idle_ruffs, located_warning
from tutor.explain.conditions.so_far import (
    assumptions,
    believed,
    inferences,
    play_so_far,
    seat_name,
)
from tutor.explain.conditions.words import book_section
from tutor.explain.hand.answer import PlanAnswer, makes
from tutor.explain.hand.counting import top_tricks
from tutor.explain.ideas import NAMED_PLAYS, NOTHING_MATTERS, SAFETY_PLAY, Reason
from tutor.explain.ideas.facts import HoldUpIsFree
from tutor.explain.layouts.comparison import Comparison
from tutor.explain.layouts.notation import Notation
from tutor.explain.line import OTHERWISE, Passage, rest_of_trick, sentences, step_words
from tutor.explain.scoring.answer import Scored, net_score
from tutor.explain.scoring.reasons import scored_reason, scored_rivals
from tutor.explain.scoring.sections import Duel, scored_explanation
from tutor.explain.sections import answer_sections, better_line, headline, why
from tutor.explain.several.answer import JointAnswer
from tutor.explain.several.argument import JOINT_IDEAS, JOINT_PLAYS
from tutor.explain.ties import best_first_plays
from tutor.explain.vocabulary import Vocabulary, instead, ordinal, pips, rank_name, spaced, the

__all__ = [
    "JOINT_IDEAS",
    "JOINT_PLAYS",
    "NAMED_PLAYS",
    "NOTHING_MATTERS",
    "OTHERWISE",
    "SAFETY_PLAY",
    "Answer",
    "Approach",
    "Book",
    "BookLine",
    "Comparison",
    "Duel",
    "HoldUpIsFree",
    "JointAnswer",
    "Manner",
    "Notation",
    "Passage",
    "PlanAnswer",
    "Reason",
    "Scored",
    "Teacher",
    "Vocabulary",
    "answer_sections",
    "assumptions",
    "believed",
    "best_first_plays",
    "better_line",
    "book_section",
    "differs_from_book",
    "entries_matter",
    "facts",
    "has_asides",
    "headline",
    "idle_ruffs",
    "if_false",
    "inferences",
    "instead",
    "located_warning",
    "makes",
    "needs_sentence",
    "net_score",
    "ordinal",
    "pips",
    "play_so_far",
    "rank_name",
    "rest_of_trick",
    "saving_sentence",
    "scored_explanation",
    "scored_reason",
    "scored_rivals",
    "seat_name",
    "sentences",
    "spaced",
    "step_words",
    "the",
    "top_tricks",
    "why",
    "without_them",
]
