import pytest

from tutor.deals.board import Damaged, hand_text
from tutor.deals.pbn import read_pbn

NORTH, EAST, SOUTH = "AQ2.K54.T98.7632", "KJ9.QJT.7654.KQ4", "543.A32.AKQJ.A85"
WEST = "T876.9876.32.JT9"
HANDS = {"N": NORTH, "E": EAST, "S": SOUTH, "W": WEST}
DEAL = f'[Deal "N:{NORTH} {EAST} {SOUTH} {WEST}"]\n'
GAME = f'[Board "7"]\n[Vulnerable "NS"]\n{DEAL}[Declarer "S"]\n[Contract "3NTX"]\n'


def facts(text):
    return [
        (board.number, board.declarer, str(board.contract), board.vulnerable, hands(board))
        for board in read_pbn(text)
    ]


def hands(board):
    return {seat: hand_text(hand) for seat, hand in board.hands.items()}


@pytest.mark.parametrize(
    "text",
    [
        GAME,
        f'% PBN 2.1\n[Event "Title only"]\n\n{GAME}\n[ScoreTable "a;b"]\n1 2\n',
        GAME.replace("\n", " "),
        GAME.replace("\n", "\n\n") + "\n\n",
        GAME.replace("[Decl", '{ one\n\n[Board "9"] {two} }\n; [Board "8"]\n[Decl'),
        GAME.replace("[Decl", "{ never closed\n[Decl"),
        '[Event "The "Club" Pairs; {A"]\n' + GAME,
        GAME.replace(DEAL, f'[Deal "W:{WEST} {NORTH} {EAST} {SOUTH}"]\n'),
        GAME.replace(WEST, "-"),
        GAME.replace(f" {WEST}", ""),
        GAME.replace(EAST, "..."),
        GAME.replace("T98.", "8910.").lower(),
        GAME.partition("[Decl")[0] + '[Auction "E"]\nPass 1NT =1= Pass 3NT!\nX AP\n[Play "W"]\nD2',
    ],
)
def test_a_game_is_read_however_it_is_laid_out(text):
    assert facts(text) == [(7, "S", "3NTX", {"N", "S"}, HANDS)]


@pytest.mark.parametrize(
    "second", ["", '[Board "7"]\n', '[Board "#"]\n[Deal "#"]\n[Vulnerable "#"]\n']
)
def test_a_deal_carries_over_to_the_next_table(second):
    text = f'{GAME}\n{second}[Declarer "W"]\n[Contract "2S"]\n'
    assert facts(text)[1] == (7, "W", "2S", {"N", "S"}, HANDS)


def test_a_double_hash_sets_a_tag_for_the_games_that_follow():
    boards = read_pbn(f'[Vulnerable "##EW"]\n{DEAL}\n{DEAL}')
    assert [board.vulnerable for board in boards] == [{"E", "W"}] * 2


def test_games_without_numbers_or_gaps_are_counted():
    assert [board.number for board in read_pbn(DEAL * 3)] == [1, 2, 3]


def test_a_passed_out_deal_has_no_declarer():
    assert facts(f'{DEAL}[Declarer "N"]\n[Contract "Pass"]') == [(1, None, "None", None, HANDS)]


def test_one_partnership_is_enough():
    (board,) = read_pbn(f'[Deal "N:{NORTH} - {SOUTH} -"]')
    assert hands(board) == {"N": NORTH, "S": SOUTH}


@pytest.mark.parametrize(
    ("deal", "reason"),
    [
        (DEAL.replace("AQ2", "AQ"), "North's hand should have 13 cards, not 12"),
        (DEAL.replace("AQ2", "AK2"), "the king of spades is dealt twice, to North and East"),
        (DEAL.replace("AQ2", "AZ2"), '"Z" in North\'s spades is not a card'),
        (DEAL.replace("AQ2.", "AQ2"), "four suits with dots between"),
        (DEAL.replace("N:", ""), "should start with a seat"),
        (DEAL.replace(WEST, f"{WEST} {WEST}"), "more than four hands"),
        (f'[Deal "N:{NORTH} {EAST}\n', "both hands of either side"),
        ('[Declarer "N"]\n', "no deal is recorded"),
    ],
)
def test_a_damaged_board_is_reported_by_number_and_the_rest_go_on(deal, reason):
    before, damaged, after = read_pbn(f'{GAME}\n[Board "8"]\n{deal}\n{GAME}')
    assert isinstance(damaged, Damaged)
    assert str(damaged).startswith("board 8: ") and reason in str(damaged)
    assert hands(before) == hands(after) == HANDS
