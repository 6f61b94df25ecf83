"""The review, measured on files of real play.

time     CPU for 8, 16 and 32 tables, and for --count, each in a fresh process
plant    how many worse cards, put in place of real ones, are called mistakes
sample   a seeded sample of the mistakes in the real play, to be read without the code
"""

import argparse
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import islice
from multiprocessing import get_context
from random import Random
from time import process_time

from tutor.engine import TooLong
from tutor.reading.deals import SEAT_NAMES, Board, boards_named, read_deals
from tutor.review.diagram import board_headline, card_text, suits_held
from tutor.review.measuring.double_dummy import cards_that_make, tricks_after
from tutor.review.measuring.sampling import layouts
from tutor.review.remarks import remark_on
from tutor.review.suit_costs import judge_turn
from tutor.review.summaries import evening_summary, moments
from tutor.review.turns import turns
from tutor.review.verdicts import TableReview, as_they_lay, measured, review_table
from tutor.system.collector import collect_less

LEAST_LOSS = Fraction(15, 100)
# Layouts for a quick look and for the real test, none of which the review sees.
SIEVES = (40, LEAST_LOSS / 3), (400, LEAST_LOSS)


def played_tables(sources):
    """`FILE@1-8` picks boards."""
    for source in sources:
        path, _, wanted = source.partition("@")
        boards = read_deals(path).boards
        chosen = boards_named(boards, wanted) if wanted else boards
        yield from (each for each in chosen if isinstance(each, Board) and each.play.tricks)


def reviews_of(boards):
    reviews = [*map(review_table, boards)]
    for damaged in (each for each in reviews if not isinstance(each, TableReview)):
        print(damaged, file=sys.stderr)
    return [each for each in reviews if isinstance(each, TableReview)]


def timed(boards):
    collect_less()
    started = process_time()
    reviews = reviews_of(boards)
    headline = evening_summary(reviews).headline
    seconds = process_time() - started
    verdicts = Counter(each.verdict for review in reviews for each in review.findings)
    return f"{seconds:.1f} s, or {seconds / len(boards):.2f} s each. {headline} {dict(verdicts)}"


def time(boards, given):
    Random(given.seed).shuffle(boards)
    for count in sorted({min(count, len(boards)) for count in (8, 16, 32, given.count or 8)}):
        with ProcessPoolExecutor(1, get_context("spawn")) as process:
            print(process.submit(timed, boards[:count]).result(), flush=True)


def in_its_suit(turn):
    with suppress(TooLong):
        return judge_turn(turn)
    return None


def worse_cards(turn, any_card):
    """Those of the same suit that cost 0.1 to 0.6 tricks in it, or else every other legal card."""
    legal = [card for card in as_they_lay(turn).legal if card != turn.card]
    if any_card or not (judged := in_its_suit(turn)):
        return legal * any_card
    costs = {card: judged.most - average for card, average in judged.averages.items()}
    return [card for card in legal if 0.1 <= costs.get(card, 0) <= 0.6]


def planted(boards, seed, any_card):
    """Turns with a card that lowers the chance of the contract enough, each position once."""
    random = Random(seed)
    positions = {(t.in_hand, t.trick, t.card.seat): t for board in boards for t in turns(board)}
    for turn in random.sample([*positions.values()], len(positions)):
        cards = worse_cards(turn, any_card)
        for size, least in SIEVES:
            tables = islice(layouts(turn, f"planting {seed} {size}"), size) if cards else ()
            made = Counter(c for t in tables for c in cards_that_make(t, turn.contract_tricks))
            cards = [
                card for card in cards if max(made.values(), default=0) - made[card] >= least * size
            ]
        if cards:
            yield replace(turn, card=random.choice(cards))


def verdict_on(turn):
    finding = measured(turn, in_its_suit(turn), tricks_after(as_they_lay(turn)))
    return finding.verdict if finding else "not queried"


def plant(boards, given):
    cards = islice(planted(boards, given.seed, given.any_card), given.count or 100)
    verdicts = Counter(map(verdict_on, cards))
    print(f"{verdicts.total()} planted: {dict(verdicts.most_common())}")


def case(number, finding):
    turn, remark = finding.turn, remark_on(finding)
    board = replace(turn.board, players={})
    hands = [
        f"    {SEAT_NAMES[seat]:6}" + "  ".join(map(" ".join, suits_held(board, seat)))
        for seat in "NESW"
    ]
    tricks = [
        f"    {place:2}. " + ", ".join(f"{card.seat} {card_text(card)}" for card in trick)
        for place, trick in enumerate((*turn.earlier, (*turn.trick, turn.card)), 1)
    ]
    auction = ", ".join(map(" ".join, board.auction)) or "not recorded"
    return "\n".join(
        [
            f"## {number}. {board_headline(board)}\n",
            *hands,
            f"\nAuction (P is a pass): {auction}.\n",
            f"The play, ending with the card in question (tricks won before it: {turn.won}):\n",
            *tricks,
            "\nDummy and declarer, before that card:\n",
            *("    " + "  ".join(hand) for hand in remark.hands),
            f"\nThe review: {remark.text}\n",
        ]
    )


def sample(boards, given):
    """An error that was made at several tables comes again only if there are too few others."""
    reviews, random = reviews_of(boards), Random(given.seed)
    found = [each for review in reviews for each in review.findings if each.verdict == "mistake"]
    distinct = moments(reviews)
    chosen = sorted(random.sample(found, len(found)), key=lambda each: each not in distinct)
    chosen = chosen[: given.count or 30]
    random.shuffle(chosen)
    print(f"# {len(chosen)} of {len(found)} cards that the review calls mistakes\n")
    for number, finding in enumerate(chosen, 1):
        print(case(number, finding))


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    measures = {each.__name__: each for each in (time, plant, sample)}
    parser.add_argument("measure", choices=measures)
    parser.add_argument("files", nargs="+", help="PBN or LIN; FILE@1-8 picks boards")
    parser.add_argument("--seed", default="1")
    parser.add_argument("--count", type=int)
    parser.add_argument("--any-card", action="store_true", help="plant cards of other suits too")
    given = parser.parse_args()
    collect_less()
    measures[given.measure]([*played_tables(given.files)], given)


if __name__ == "__main__":
    main()
