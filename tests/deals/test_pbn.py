import pytest

from tutor.reading.deals.board import Damaged, hand_text
from tutor.reading.deals.pbn import read_pbn
from tutor.reading.deals.sources import deals_in
from tutor.review.diagram import board_headline
from tutor.review.suits import choose_declarer, suit_questions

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
        GAME.replace("[Decl", '[Board "7"]\n[Decl'),
        GAME.replace("[Decl", f"{DEAL}[Decl") + '[Contract "7C"]',
        GAME.replace("[Decl", "\n[Decl"),
        GAME.replace('[Deal "', '[\nDeal\n"').replace(f" {SOUTH}", f"\n{SOUTH}"),
        GAME.partition("[Decl")[0] + '[Auction "W"]\n- - - 1NT\nPass 3NT {or 4H} X AP',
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


@pytest.mark.parametrize("comment", ["{thinks {and finesses.}", "{never closed", "{a {b} c}"])
def test_no_comment_swallows_the_next_board(comment):
    text = f"{GAME}{comment}\n\n{GAME.replace('7', '8', 1)}{{Nine tricks.}}"
    assert [board.number for board in read_pbn(text)] == [7, 8]


def test_a_board_inside_a_comment_is_mentioned():
    boards, (note,) = deals_in(f"{GAME}\n{{\n{GAME}}}")
    assert len(boards) == 1 and "the comment at line 7 holds a deal" in note


@pytest.mark.parametrize("told", ['[Contract "Pass"]', '[Auction "N"]\nPass Pass Pass Pass'])
def test_a_board_passed_out_says_so(told):
    assert board_headline(next(read_pbn(DEAL + told))) == "Board 1: passed out"


def test_without_a_contract_the_score_tables_commonest_is_taken_and_said_to_be():
    rows = '"A; B" 4S E\n"C" 3N S\n"D E" 3NT N\nF Pass -\nG 3N N\nH 4S E'
    table = f'[Contract ""]\n[ScoreTable "Names\\9L;Contract\\4L;Declarer\\1R"]\n{rows}'
    headline = board_headline(next(read_pbn(DEAL + table)))
    assert headline == "Board 1: 3NT by North, the commonest contract in the score table"


def holdings(board):
    questions = suit_questions(board, choose_declarer(board).seat)
    return {suit: str(question.holding) for suit, question in questions.items()}


@pytest.mark.parametrize(
    ("deal", "suits", "seats"),
    [
        ("S:... AJ43... ... K965...", {"S": "AJ43/K965"}, "EW"),
        ("N:.AQ9.. .T87.. .432.. .KJ65..", {"H": "AQ9/432"}, "NESW"),
        ("N:.AQ9.. ... .432.. .KJT8765..", {"H": "AQ9/432"}, "NESW"),
        ("N:.AQ9.. ... .432.. .K..", {"H": "AQ9/432"}, "NS"),
        ("N:AQxx...K2 - xxx...43 -", {"S": "AQ65/432", "C": "K2/43"}, "NS"),
        ("N:..AQx. ..xxxx. ..xxx. ..KJx.", {"D": "AQ5/432"}, "NESW"),
    ],
)
def test_a_teachers_diagram_may_show_single_suits(deal, suits, seats):
    (board,) = read_pbn(f'[Deal "{deal}"]')
    assert (holdings(board), "".join(board.hands)) == (suits, seats)


def test_an_answer_keeps_its_label_and_the_side_of_its_question():
    asked = '[Board "1-2"]\n[Deal "W:K2... ... 43... ..."]\n\n'
    _, answer = read_pbn(asked + '[Board "1-2 answer"]\n[Deal "W:K2... AQJ5... 43... T9876..."]')
    assert (answer.number, answer.label, holdings(answer)) == (1, "1-2 answer", {"S": "K2/43"})


def test_empty_and_one_sided_diagrams_are_passed_over_with_one_note():
    deals = ["", "W:... ... ... ...", f"N:{NORTH} ... ... ...", f"N:{NORTH} {EAST} - -"]
    boards, (note,) = deals_in("".join(f'[Deal "{deal}"]\n\n' for deal in deals) + GAME)
    assert [board.number for board in boards] == [7] and "passed over 4 diagrams" in note


def test_an_ending_is_named_and_not_taken_for_whole_suits():
    (board,) = read_pbn('[Deal "N:AQ.3..K T8.8..7 54.A..3 KJ.J..A"]')
    assert (board_headline(board), holdings(board)) == ("Board 1: a four-card ending", {})
