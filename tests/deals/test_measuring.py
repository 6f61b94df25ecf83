"""The review with the double-dummy solver."""

import json
import subprocess
import sys
from collections import Counter
from dataclasses import replace
from itertools import islice
from random import Random

import pytest

from tactics.position import UNLIMITED
from tests.deals.test_review import DROP, JACK_FALLS, NINE_SPADES, link
from tutor.cli import run
from tutor.model.question import points
from tutor.pages.review import replay
from tutor.reading.deals import SEATS, SUIT_NAMES, TableCard, deals_in
from tutor.reading.deals.auction import calls_in
from tutor.review.cashing import cashes
from tutor.review.measuring import comparing
from tutor.review.measuring.bidding import shown
from tutor.review.measuring.double_dummy import best_cards, has_solver, tricks_after
from tutor.review.measuring.open_table import OpenTable
from tutor.review.measuring.playing_out import made_blind
from tutor.review.measuring.reasons import Contrast
from tutor.review.measuring.sampling import layouts
from tutor.review.remarks import remark_on
from tutor.review.suit_costs import suit_loss
from tutor.review.turns import turns
from tutor.review.verdicts import as_they_lay, measured, review_table

needs_solver = pytest.mark.skipif(not has_solver(), reason="endplay is not installed")

TWO_WAY = "AJ2.AKQ.AKQ.5432 643.765.8765.876 KT5.432.432.AKQJ Q987.JT98.JT9.T9"


def board_of(text):
    return deals_in(text).boards[0]


def last_turn(text):
    return [*turns(board_of(text))][-1]


def finding_in(deal, contract, play):
    return review_table(board_of(link(deal, contract, play))).findings[-1]


def share(turn, holds, count=2000):
    return sum(map(holds, islice(layouts(turn), count))) / count


def test_the_sample_has_restricted_choice():
    """West has the queen 11 times in 17, which the cards of the first trick hardly change."""
    assert 0.60 < share(last_turn(DROP), lambda table: 12 in table.held("W", "S")) < 0.69


def test_the_sample_keeps_to_the_cards_seen_and_to_a_defender_who_showed_out():
    deal = "AQ2.KQ54.T98.762 KJ98.JT9.7654.43 543.A8762.AKQJ3.- T76.3.2.AKQJT985"
    turn = last_turn(link(deal, "4HS", "CA C2 C3 H2 DA D2 D8 D4 DK S6 D9 D5 S3"))
    real = as_they_lay(turn)
    tables = [*islice(layouts(turn), 50)]
    assert len(set(tables)) > 40 and tables == [*islice(layouts(turn), 50)]
    for table in tables:
        assert table.held("E", "D") == (7, 6)
        assert [sum(len(table.held(seat, suit)) for suit in "SHDC") for seat in "WE"] == [10, 10]
        for suit in "SHDC":
            theirs = ({*each.held("W", suit), *each.held("E", suit)} for each in (table, real))
            assert len({frozenset(each) for each in theirs}) == 1


def test_the_lead_of_a_king_places_the_queen():
    deal = "32.K43.KJT98.A32 654.QJT9.A32.765 A87.A52.Q54.KQ94 KQJT9.876.76.JT8"
    king, jack = (last_turn(link(deal, "3NS", f"{lead} S2")) for lead in ("SK", "SJ"))
    assert share(king, lambda table: 12 in table.held("W", "S"), 300) > 0.85
    assert share(jack, lambda table: 12 in table.held("W", "S"), 300) < 0.15


def test_a_finesse_that_has_won_places_the_card():
    turn = last_turn(link(TWO_WAY, "7NS", "HJ HA H5 H2 C2 C6 CA C9 S5 S7 SJ S3 C3"))
    assert share(turn, lambda table: 12 in table.held("W", "S"), 300) > 0.8


def bid(auction):
    """West has KQJT9 of spades and 10 points."""
    deal = "32.K43.KJT98.A32 654.QJT9.632.765 A87.A52.Q54.KQ94 KQJT9.876.A7.JT8"
    return replace(board_of(link(deal, "3NS", "H8 H3")), auction=calls_in("S", auction))


def test_an_overcall_shows_its_suit_and_points_and_every_layout_has_them():
    board = bid("1C 1S 2D p 3N p p p")
    assert (shown(board, "W")["S"].least, shown(board, "W")["points"].least) == (5, 8)
    for table in islice(layouts(next(turns(board))), 100):
        assert len(table.held("W", "S")) >= 5
        assert sum(points(table.held("W", suit)) for suit in "SHDC") >= 8


def test_a_bid_that_cannot_be_natural_shows_nothing_of_its_suit():
    assert shown(bid("1N 2D 3N p p p"), "W")["D"].least == 0


def test_a_notrump_opening_shows_its_range_however_weak():
    board = replace(bid(""), auction=calls_in("W", "1N d p p 3N p p p"))
    assert shown(board, "W")["points"][1:] == (10, 12)


def plain_tricks(table):
    """Double dummy by trying every card."""
    if not table.tricks_left:
        return table.won
    choose = max if table.is_ours(table.seat) else min
    return choose(plain_tricks(table.after(card)) for card in table.legal)


@needs_solver
def test_the_solver_agrees_with_trying_every_card_in_seeded_endings():
    random, differing = Random(1), 0
    for _ in range(40):
        pack = random.sample([(suit, rank) for suit in range(4) for rank in range(8, 15)], 12)
        holdings = [0] * 16
        for place, (suit, rank) in enumerate(pack):
            holdings[place % 4 * 4 + suit] |= 1 << rank
        trumps, declarer, leader = (random.choice(each) for each in ([*"SHDC", None], SEATS, SEATS))
        table = OpenTable((*holdings,), trumps, declarer, 5, leader, ())
        for _ in range(random.randrange(4)):
            table = table.after(random.choice(table.legal))
        plain = {card: plain_tricks(table.after(card)) for card in table.legal}
        assert {*best_cards(table)} == {c for c in plain if plain[c] == plain_tricks(table)}
        assert not table.is_ours(table.seat) or tricks_after(table) == plain
        differing += len(set(plain.values())) > 1
    assert differing > 5


@needs_solver
def test_tricks_that_are_said_to_be_sure_are_made_on_every_layout():
    random, claims = Random(2), 0
    pack = [(suit, rank) for suit in SUIT_NAMES for rank in "AKQJT98765432"]
    for _ in range(12):
        random.shuffle(pack)
        hands = [pack[place::4] for place in range(4)]
        deal = " ".join(
            ".".join("".join(r for s, r in hand if s == suit) or "-" for suit in SUIT_NAMES)
            for hand in hands
        )
        contract = f"1{random.choice('SHN')}S"
        cards = [
            "".join(hands[3][0]),
            next((s + r for s, r in hands[0] if s == hands[3][0][0]), ""),
        ]
        turn = last_turn(link(deal, contract, cards[0] + (cards[1] or "".join(hands[0][0]))))
        table, text = as_they_lay(turn), cards[0]
        while table.tricks_left > 5 or not table.is_ours(table.seat):
            card = random.choice(table.legal)
            table, text = table.after(card), text + spelt(card)
        turn = last_turn(link(deal, contract, text + spelt(table.legal[0])))
        solved = [*map(tricks_after, islice(layouts(turn), 20))]
        for card in table.legal:
            for target in range(turn.won + 1, turn.won + 6):
                if cashes(turn, card, target):
                    claims += 1
                    assert all(each[card] >= target for each in solved)
    assert claims > 20


def spelt(card):
    return card.suit + "..23456789TJQKA"[card.rank]


def test_winners_that_cannot_be_reached_are_not_sure_tricks():
    """Three diamonds, four hearts, a spade and five clubs; or the clubs have no entry."""
    deal = "AQJ5.AK2.K32.432 6432.765.7654.65 T7.QJ43.AQ.AKQJT K98.T98.JT98.987"
    turn = last_turn(link(deal, "3NS", "DJ D2 D4 DA"))
    assert cashes(turn, turn.card, 13)
    deal = "5432.432.432.AKQ T98.765.8765.876 AKQ7.AKQJ8.AKQJ.- J6.T9.T9.JT95432"
    turn = last_turn(link(deal, "3NS", "DT D2 D5 DA"))
    assert cashes(turn, turn.card, 11) and not cashes(turn, turn.card, 12)


def test_the_last_card_out_is_not_sure_to_fall_when_one_defender_has_followed():
    turn = last_turn(DROP)
    assert cashes(turn, turn.card, 11) and not cashes(turn, turn.card, 12)


@needs_solver
def test_a_turning_point_names_the_card_that_lost_the_contract(capsys):
    assert run(["review", DROP.strip().replace("&p=", "&c=12&p="), "--json"]) == 0
    table = json.loads(capsys.readouterr().out)
    (point,) = table["turning_points"]
    assert "11 to 6" in point.pop("reason") and table["makeable"]
    assert point == {
        "trick": 3,
        "card": "SA",
        "better": ["ST"],
        "loses_contract": True,
        "verdict": "mistake",
    }


@needs_solver
def test_the_wrong_card_is_a_mistake_though_it_works_and_the_right_one_only_unlucky():
    offside = "AT876.AK2.AK2.32 QJ.8765.8765.754 K543.Q43.Q43.AKQ 92.JT9.JT9.JT986"
    drop, finesse = (finding_in(offside, "7NS", f"{JACK_FALLS} {card}") for card in ("SA", "ST"))
    assert (drop.verdict, drop.tricks_lost) == ("mistake", 0)
    assert (finesse.verdict, finesse.loses_contract) == ("unlucky", True)


@needs_solver
def test_a_contract_that_is_lost_twice_was_given_back_in_between():
    """The ace of spades spoils the finesse; East throws his queen; North overtakes the jack."""
    deal = "K32.AKQ.AKQ.5432 QT65.765.876.876 AJ4.432.432.AKQJ 987.JT98.JT95.T9"
    cashed = "HJ HA H5 H2 HK H6 H3 H8 HQ H7 H4 H9 DA D6 D2 D9 DK D7 D3 DT DQ D8 D4 DJ"
    play = f"{cashed} S2 S5 SA S7 CA C9 C2 C6 CK CT C3 C7 CQ HT C4 C8 CJ D5 C5 SQ SJ S8 SK"
    findings = review_table(board_of(link(deal, "7NS", play))).findings
    lost = [remark_on(each).outcome for each in findings if each.loses_contract]
    assert ["gave it back" in each for each in lost] == [True, False]


def seeing_every_card(tables, card, target):
    return frozenset(n for n, each in enumerate(tables) if tricks_after(each)[card] >= target)


@needs_solver
def test_a_two_way_finesse_is_a_fair_guess_though_double_dummy_says_otherwise(monkeypatch):
    found = finding_in(TWO_WAY, "7NS", "HJ HA H5 H2 SA")
    assert (found.verdict, found.compared.sample.chance(found.rival, 13)) == ("guess", 1)

    monkeypatch.setattr(comparing, "made_blind", seeing_every_card)
    assert finding_in(TWO_WAY, "7NS", "HJ HA H5 H2 SA").verdict == "mistake"


@needs_solver
def test_played_out_unseen_an_even_guess_is_made_on_half_the_layouts():
    """South leads the two towards the king and jack, and needs one of the last two tricks."""

    def table(west, east):
        spades = {"N": (13, 11), "E": east, "S": (3, 2), "W": west}
        holdings = [
            sum(1 << r for r in spades[seat]) * (not at) for seat in SEATS for at in range(4)
        ]
        return OpenTable((*holdings,), None, "S", 0, "S", ())

    tables, lead = [table((14, 5), (12, 4)), table((12, 5), (14, 4))], TableCard("S", "S", 2)
    assert all(tricks_after(each)[lead] == 1 for each in tables)
    assert len(made_blind(tables, lead, 1)) == 1


@needs_solver
def test_layouts_are_told_apart_by_who_wins_the_trick():
    """East has led the seven or the three, and North's five beats only one of them."""

    def table(led, west):
        cards = {"NS": 1 << 5, "NC": 1 << 3, "EH": 1 << 4, "SH": 1 << 14, "WH": 1 << west}
        holdings = [cards.get(seat + suit, 0) for seat in SEATS for suit in SUIT_NAMES]
        trick = TableCard("E", "S", led), TableCard("S", "S", 2), TableCard("W", "D", 2)
        return OpenTable((*holdings,), None, "S", 0, "N", trick)

    tables = [table(7, 5), table(3, 6)]
    for each in (tables, tables[::-1]):
        assert len(made_blind(each, TableCard("N", "S", 5), 1)) == 2


@needs_solver
def test_a_hold_up_for_safety_is_not_blamed_for_the_overtricks_that_it_costs():
    deal = "32.AK3.AJT98.432 654.QJT9.32.8765 A87.542.K54.AKQ9 KQJT9.876.Q76.JT"
    found = finding_in(deal, "3NS", "SK S2 S4 S7 SQ S3 S5 S8")
    assert found.tricks_lost and not found.is_blamed


def test_a_gap_within_the_error_of_its_sample_is_no_verdict():
    few = [1] * 12 + [-1] * 8
    many = few * 10
    assert not comparing.Gap.of(few).passes(0.1) and comparing.Gap.of(many).passes(0.1)


@needs_solver
@pytest.mark.parametrize(
    ("deal", "contract", "play", "said"),
    [
        (
            "32.K43.KJT98.A32 654.QJT9.A32.765 A87.A52.Q54.KQ94 KQJT9.876.76.JT8",
            "3NS",
            "SK S2 S4 S7 SQ S3 S5 SA",
            "he should hold up",
        ),
        (
            "A2.432.KQJT9.432 JT9.JT9.A32.QJT9 K43.AKQ5.54.AK65 Q8765.876.876.87",
            "3NS",
            "S6 SA",
            "he needs ♠A later, as an entry to North.",
        ),
        (
            "QJ32.KQ4.KQJ2.32 54.JT987.3.QJT98 AKT98.A32.A54.54 76.65.T9876.AK76",
            "5SS",
            "CA C2 C8 C4 CK C3 C9 C5 DT D2 D3 DA D4",
            "he can cash eleven tricks in all",
        ),
        (
            "Q32.5.A5432.5432 654.KQJT.QJT.QJT AKJT9.A432.6.AK6 87.9876.K987.987",
            "5SS",
            "C9 C2 CT CA SA S7 S2 S4 SK",
            "too early for trumps: North needs them",
        ),
        (
            "AK2.5.AKQJ2.5432 QJT.KQJT.T98.QJT 543.A432.543.A76 9876.9876.76.K98",
            "3NS",
            "H9 H5 HT H2 HK H3 H6 D2",
            "the wrong discard: it costs a trick in diamonds",
        ),
        (
            "JT32.KQ4.KQJ2.32 54.JT987.3.QJT98 KQ987.A32.A54.54 A6.65.T9876.AK76",
            "4SS",
            "DT D2 D3 DA D4",
            "♦4 lets a defender score a ruff that leading trumps now would prevent",
        ),
        (
            "QJ2.K43.AJ432.32 543.JT987.T987.7 AKT98.A52.K5.654 76.Q6.Q6.AKQJT98",
            "5SS",
            "CA C2 C7 C4 CK C3 H7 C5 CQ S2",
            "♠2 is overruffed: he should ruff with ♠J",
        ),
        (
            "QJ32.KQ4.AQJ2.32 54.JT98.K876.QJT AKT98.A32.T543.A 76.765.9.K987654",
            "6SS",
            "D9 DQ",
            "the defenders score an extra ruff after ♦Q",
        ),
        (
            "32.AK3.AJT98.432 54.QJT9.432.8765 A87.542.K65.AKQ9 KQJT96.876.Q7.JT",
            "3NS",
            "SK S2 S4 S7 SQ S3 S5 S8 SJ C2 C5 SA H2 H6 HA H9 DJ D2 D5",
            "it lets West in",
        ),
        (
            "AQ2.43.AK32.Q432 K43.AKJ52.984.98 J65.76.Q65.AK765 T987.QT98.JT7.JT",
            "3NS",
            "ST S2",
            "where it matters, the defenders win this trick and take enough at once",
        ),
        (
            "AQ2.AK2.AKQ2.432 654.7654.765.765 987.QJT.J43.AKQJ KJT3.983.T98.T98",
            "7NS",
            "H9 HA H4 HT S2",
            "spades are better led from South",
        ),
        (
            "432.432.AQJT2.32 JT9.JT9.876.QJT9 AK5.AK65.K.A7654 Q876.Q87.9543.K8",
            "4NS",
            "S6 S2 S9 SA DK D3 D2",
            "♦2 leaves him an entry short to North",
        ),
        (
            "2.32.KQJT98.5432 QJT98.T987.A6.QJ A.AK4.5432.A9876 K76543.QJ65.7.KT",
            "3NS",
            "HQ H2 H7 HK SA",
            "he takes more tricks in diamonds by playing them before spades",
        ),
        (
            "5432.543.432.432 876.76.JT95.JT98 AQT.AKQ2.AKQ.AKQ KJ9.JT98.876.765",
            "6HS",
            "S9 S2 S6 ST HA H8 H3 H6 HK H9 H4 H7 HQ HT H5 D5 DA D6 D2 D9 DK D7 D3 DT DQ D8 D4 DJ"
            " CA C5 C2 C8 CK C6 C3 C9 CQ C7 C4 CT SA",
            "after ♥2 he can endplay West",
        ),
    ],
)
def test_a_textbook_error_is_a_mistake_with_its_textbook_reason(deal, contract, play, said):
    assert said in remark_on(mistake_in(deal, contract, play)).text


def mistake_in(deal, contract, play):
    turn = last_turn(link(deal, contract, play))
    found = measured(turn, None, tricks_after(as_they_lay(turn)))
    assert found.verdict == "mistake"
    return found


@needs_solver
def test_plans_that_miss_an_endplay_do_not_excuse_him_for_missing_it():
    """The ♥2 throws West in, to lead from ♠K-J. The ♠A is hopeless."""
    deal = "5432.543.432.432 876.76.JT95.JT98 AQT.AKQ2.AKQ.AKQ KJ9.JT98.876.765"
    play = (
        "S9 S2 S6 ST HA H8 H3 H6 HK H9 H4 H7 HQ HT H5 D5 DA D6 D2 D9 DK D7 D3 DT DQ D8 D4 DJ"
        " CA C5 C2 C8 CK C6 C3 C9 CQ C7 C4 CT SA"
    )
    assert mistake_in(deal, "6NS", play).rival == TableCard("S", "H", 2)


@needs_solver
def test_a_suits_reason_does_not_count_long_trumps_as_lost_for_want_of_an_entry():
    """K-J-10-9-8-7 of trumps are four sure tricks, though South has only one side entry."""
    deal = "32.AKQ2.KQ32.AK2 Q54.765.765.9876 KJT987.43.A4.543 A6.JT98.JT98.QJT"
    play = "HJ HA H5 H3 S2 S4 SK"
    found = mistake_in(deal, "6SS", play)
    said = remark_on(found).reason
    assert "In spades alone" in said and "East has ♠Q" in said and "Why" not in said
    unguarded = replace(found, reason=found.reason._replace(understates=False))
    assert "Why: for four tricks, your main hope" in remark_on(unguarded).reason
    with_two_entries = deal.replace(".AK2 ", ".K32 ").replace(".543 ", ".A54 ")
    assert "Why: for five tricks" in remark_on(mistake_in(with_two_entries, "6SS", play)).reason


@needs_solver
def test_a_crossing_is_not_the_reason_if_the_suit_fails_from_the_other_hand_too():
    """North has ♠10-8 ♦10 and South ♠A ♦3 ♣2. A trump draws theirs, and the ♦10 goes on the club.

    A diamond is then led from South, but only to be ruffed.
    """
    deal = "KT98.K96.T65.643 643.QT854.A8.AQJ AQ2.AJ.K732.K982 J75.732.QJ94.T75"
    play = (
        "CT C6 CQ CK C9 C7 C3 CA H8 HJ H7 H6 C8 C5 C4 CJ H5 HA H2 H9 SQ SJ S9 S6 S2 S5 SK S4"
        " D5 D8 DK DQ D2 D9 D6 DA HQ D7 H3 HK DT"
    )
    found = mistake_in(deal, "4SS", play)
    assert Contrast(found.turn, found.compared).sign.kind == "wrong hand"
    assert found.reason is None
    assert "♠8 makes the contract and ♦10 does not" in remark_on(found).reason


@needs_solver
def test_the_outcome_keeps_to_the_card_that_was_advised_or_says_that_it_fails():
    found = mistake_in(NINE_SPADES, "7NS", f"{JACK_FALLS} SA")
    other = TableCard("N", "S", 8)

    def outcome(advised, best):
        lay = {found.turn.card: 11, found.rival: advised, other: best}
        return remark_on(replace(found, lay=lay)).outcome

    assert found.rival != other and outcome(13, 13).endswith("♠10 makes it.")
    assert outcome(12, 13).endswith("♠8 makes it, though ♠10 does not.")
    assert outcome(11, 12).endswith("♠8 takes one trick more, though ♠10 does not.")


@needs_solver
def test_neither_replay_nor_practice_marks_wrong_a_card_that_the_review_accepted():
    offside = "AT876.AK2.AK2.32 QJ.8765.8765.754 K543.Q43.Q43.AKQ 92.JT9.JT9.JT986"
    unlucky = finding_in(offside, "7NS", f"{JACK_FALLS} ST")
    wrong = finding_in(NINE_SPADES, "7NS", f"{JACK_FALLS} SA")
    blamed = Counter(
        (found.verdict, card)
        for found in (unlucky, wrong)
        for card, said in replay(found).hands["North"]["♠"]
        if "mistake" in said
    )
    assert blamed == {("mistake", "A"): 1}
    assert wrong.suit_question and not unlucky.suit_question
    # Had the review accepted the ace, the suit's judge would disagree, and so is not offered.
    assert not replace(wrong, verdict="guess").suit_question


@needs_solver
def test_without_the_defenders_hands_only_the_suits_are_judged(capsys):
    north, _, south, _ = NINE_SPADES.split()
    play = JACK_FALLS.replace(" ", "") + "SA"
    hidden = f"https://example.invalid/handviewer.html?n={north}&s={south}&a=-7NS&p={play}"
    assert run(["review", hidden]) == 0
    text = " ".join(capsys.readouterr().out.split())
    assert "Without the defenders' hands for board 1" in text and "0.29 tricks" in text


@needs_solver
def test_the_solver_is_loaded_without_the_rest_of_its_library():
    program = """
import sys
from tutor.review.measuring.double_dummy import has_solver
print(has_solver(), {"numpy", "matplotlib"} & {*sys.modules})
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "True set()\n"


@needs_solver
def test_two_plans_may_clear_a_card_but_never_condemn_it(monkeypatch):
    """The queen of spades is an even guess, until the king is thrown under the ace."""
    cashed = "HJ HA H5 H2 HK H6 H3 H8 HQ H7 H4 H9 DA D5 D2 D9 DK D6 D3 DT DQ D7 D4 DJ"
    assert finding_in(TWO_WAY, "7NS", f"{cashed} SA S3 SK").verdict == "mistake"
    with monkeypatch.context() as faulty:  # the planner finds nothing after his card
        faulty.setattr(comparing, "made_by_plan", all_but_the_ace)
        assert finding_in(TWO_WAY, "7NS", f"{cashed} SA").verdict == "guess"
    monkeypatch.setattr(comparing, "made_blind", seeing_every_card)
    guess = finding_in(TWO_WAY, "7NS", f"{cashed} SA")
    own, other = guess.compared.planned
    assert guess.verdict == "guess" and 0.3 < other < 0.7
    assert own <= guess.compared.sample.chance(guess.turn.card, 13)


def all_but_the_ace(turn, tables, card):
    return frozenset(range(len(tables) * (card != turn.card)))


@needs_solver
def test_a_gap_that_is_a_mistake_for_the_contract_is_too_small_for_an_overtrick():
    """The finesse against restricted choice gains 5 times in 17, in any contract."""
    grand, game = (finding_in(NINE_SPADES, each, f"{JACK_FALLS} SA") for each in ("7NS", "3NS"))
    assert (grand.verdict, game.verdict, game.tricks_lost > 0) == ("mistake", "unclear", True)


def test_the_lead_of_a_nine_against_trumps_denies_the_ten():
    deal = "QJ32.KQ4.KJ2.KQ3 54.JT987.3.T8754 AKT98.A32.A54.AJ 76.65.QT9876.962"
    turn = last_turn(link(deal, "4SS", "C9 C3"))
    assert share(turn, lambda table: 10 in table.held("W", "C"), 300) < 0.3


def test_a_suits_loss_is_not_swollen_by_entries_that_are_only_likely():
    deal = "AJT54.432.432.32 KQ76.765.765.765 32.AKQ.AKQ.AKQJT 98.JT98.JT98.984"
    turn = last_turn(link(deal, "3NS", "S9 SA"))
    loss = suit_loss(turn, TableCard("N", "S", 10), targets=False)
    free = replace(loss.question.conditions, entries=UNLIMITED)
    his = turn.verdict(loss.question.goals[0], free)
    assert loss.best - loss.left <= his.turn.verdict("N", 10).value - his.value
