"""Portable Bridge Notation, as programs write it and people edit it."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Final

from tutor.model.errors import InputError
from tutor.model.text.messages import quoted
from tutor.reading.deals.auction import (
    Bidding,
    calls_in,
    final_contract,
    seat_named,
    sides_named,
    stated_contract,
)
from tutor.reading.deals.board import (
    HAND_SIZE,
    SEATS,
    Board,
    Call,
    Damaged,
    Direction,
    FileNote,
    Found,
    Hands,
    seat_after,
)
from tutor.reading.deals.cardplay import played_in_columns
from tutor.reading.deals.hands import dealt, dotted_hand
from tutor.reading.deals.pbn_text import PLAYERS, PbnGame, Tags, games_in

_OF_THE_BOARD: Final = ("board", "deal", "vulnerable", "dealer")
_LONGEST_NAME: Final = 80


def looks_like_pbn(text: str) -> bool:
    return bool(re.search(r'\[\s*+(?:Deal|Board)\s*+["“]', text, re.IGNORECASE))


def read_pbn(text: str) -> Iterator[Found]:
    """Every game, so a board that was played at two tables comes twice."""
    previous: Tags = {}
    last: Found | None = None
    place = 0
    for game in games_in(text):
        if isinstance(game, FileNote):
            yield game
            continue
        if "deal" not in game.tags and game.tags.get("board") in (None, previous.get("board")):
            if not game.has_a_table:
                continue  # a title, or a table of scores
            game.tags = {tag: previous[tag] for tag in _OF_THE_BOARD if tag in previous} | game.tags
        previous, last = game.tags, _as_asked(_board(game, place + 1), last)
        place += isinstance(last, Board | Damaged)
        yield last


def _board(game: PbnGame, place: int) -> Found:
    tags = game.tags
    label = tags.get("board", "")[:_LONGEST_NAME]
    digits = re.search(r"[0-9]{1,9}", label)
    number = int(digits[0]) if digits else place
    if "deal" not in tags and game.has_a_table:
        return Damaged(number, label or str(number), "no deal is recorded")
    first = seat_named(tags.get("auction", "") or tags.get("dealer", ""))
    calls = calls_in(first, game.section("auction")) if first else ()
    bidding = _bidding(game, calls)
    scored = None if bidding.contract or bidding.passed_out else _commonest(game, bidding.declarer)
    declarer, contract, passed_out = scored or bidding
    # A plus marks a game that is still going on, whose Result has only the tricks so far.
    is_over = bidding.contract and "+" not in game.section("play") + game.section("auction")
    board = Board(
        number,
        label or str(number),
        declarer=declarer,
        contract=contract,
        passed_out=passed_out,
        from_scores=bool(scored),
        vulnerable=sides_named(tags.get("vulnerable", "")),
        players={s: tags[tag][:_LONGEST_NAME] for s, tag in PLAYERS.items() if tags.get(tag)},
        auction=calls,
        taken=_taken(tags.get("result", ""), declarer) if is_over else None,
    )
    found = dealt(board, lambda: hands_in_turn(tags.get("deal", "")))
    if not isinstance(found, Board) or scored:
        return found
    return played_in_columns(found, seat_named(tags.get("play", "")), game.section("play"))


def _as_asked(found: Found, before: Found | None) -> Found:
    """A teacher's answer shows all four hands; the question before it tells who declares."""
    if not (isinstance(found, Board) and isinstance(before, Board)):
        return found
    is_answer = found.extent == "suits" and before.hands.items() < found.hands.items()
    if is_answer and not found.declarer and "E" in before.hands:
        return replace(found, declarer=before.declarer or "E")
    return found


def _bidding(game: PbnGame, calls: tuple[Call, ...]) -> Bidding:
    tags = game.tags
    bidding = stated_contract(tags.get("contract", ""), tags.get("declarer", ""))
    bidding = bidding.filled_from(final_contract(calls, bool(game.section("play"))))
    if bidding.contract and (leader := seat_named(tags.get("play", ""))):
        bidding = bidding.filled_from(Bidding(seat_after(leader, 3)))
    return bidding


def _commonest(game: PbnGame, declarer: Direction | None) -> Bidding | None:
    """The contract that the score table has most often, and who most often played it."""
    heading = game.tags.get("scoretable", "").lower()
    columns = [name.partition("\\")[0].strip("+- ") for name in heading.split(";")]
    lines = [re.findall(r'"[^"]*"|\S+', line) for line in game.sections.get("scoretable", ())]
    played = []
    for cells in lines:
        row = {name: cell.strip('"') for name, cell in zip(columns, cells, strict=False)}
        each = stated_contract(row.get("contract", ""), row.get("declarer", ""))
        if each.contract and declarer in (None, each.declarer):
            played.append(each)
    contracts, tables = Counter(each.contract for each in played), Counter(played)
    return max(played, key=lambda each: (contracts[each.contract], tables[each]), default=None)


def _taken(result: str, declarer: Direction | None) -> int | None:
    """From `9`, or with a side named, as in `EW 4`."""
    match = re.match(r"\^?(NS|EW)? ?([0-9]{1,2})\b", result.upper())
    if not match or not declarer or int(match[2]) > HAND_SIZE:
        return None
    return int(match[2]) if declarer in (match[1] or declarer) else HAND_SIZE - int(match[2])


def hands_in_turn(deal: str) -> Hands:
    """From a Deal tag's value: a seat, and the hands clockwise from it."""
    if not deal:
        return {}
    first, _, rest = deal.partition(":")
    first, written = first.strip().upper(), rest.split(maxsplit=len(SEATS))
    if first not in SEATS:
        raise InputError(f"the deal {quoted(deal)} should start with a seat, as in N:")
    if len(written) > len(SEATS):
        raise InputError("the deal has more than four hands")
    if len(written) == 2 and "-" not in written:  # it was cut short: a hidden hand is a dash
        raise InputError("the deal does not show both hands of either side")
    seats = (seat_after(first, steps) for steps in range(len(SEATS)))
    shown = zip(seats, written, strict=False)
    return {seat: dotted_hand(seat, hand) for seat, hand in shown if hand != "-"}
