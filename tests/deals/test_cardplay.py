import pytest

from tactics.cards import letter
from tutor.reading.deals.sources import deals_in
from tutor.review.diagram import board_headline

DEAL = "N:AQ2.K54.T98.7632 KJ9.QJT.7654.KQ4 543.A32.AKQJ.A85 T876.9876.32.JT9"
PBN = f'[Deal "{DEAL}"]\n[Declarer "S"]\n[Contract "3NT"]\n[Result "9"]\n[Play "W"]\n'
SOUTH, WEST, NORTH = "S543HA32DAKQJCA85", "ST876H9876D32CJT9", "SAQ2HK54DT98C7632"
LIN = f"md|1{SOUTH},{WEST},{NORTH},|mb|3Nppp|"
LINK = f"https://example.invalid/handviewer.html?s={SOUTH}&w={WEST}&n={NORTH}&a=-3NS"


def board_of(text):
    return deals_in(text).boards[0]


def tricks(board):
    return [
        trick[0].seat + ":" + " ".join(card.suit + letter(card.rank) for card in trick)
        for trick in board.play.tricks
    ]


def lin(cards):
    return LIN + "".join(f"pc|{card}|" for card in cards.split())


@pytest.mark.parametrize(
    "text",
    [
        PBN + "CJ C2 C4 CA\nS6 SQ SK S3\n- - HQ -\n*",
        PBN + 'cj! =1= c2 {a duck?} C4 $7 CA S6 SQ?! SK S3 -- -- HQ --\n[Note "1: top"]',
        PBN + "CJ C2 C4 CA\nS3 S6 SQ SK\nHQ",  # as played, against the standard
        PBN.replace('Play "W"', 'Play "N"') + "C2 C4 CA CJ\nSQ SK S3 S6\n- HQ - -",
        PBN.replace('"9"', '"EW 4"') + "CJ C2 C4 CA\nS6 SQ SK S3\nH6 - HQ -",
        lin("cJ c2 c4 cA s3 s6 sQ sK hQ") + "mc|9|",
        lin("CJ C2 C4 CA S3 S6 SA") + "up|1|pc|SQ|pc|SK|pc|HQ|mc|9|",
        LINK + "&p=cjc2c4ca{not the s5}s3s6sqskhq&c=9",
    ],
)
def test_the_play_is_put_in_the_order_played_as_far_as_it_is_recorded(text):
    board = board_of(text)
    assert tricks(board) == ["W:CJ C2 C4 CA", "S:S3 S6 SQ SK", "E:HQ"]
    assert board_headline(board) == "Board 1: 3NT by South, lead ♣J, made"


@pytest.mark.parametrize("rest", ["+ - - -", "S6 SQ + S3", "S6 SQ SK S3 +"])
def test_the_result_of_a_game_that_goes_on_is_unknown(rest):
    board = board_of(PBN.replace('"9"', '"1"') + f"CJ C2 C4 CA\n{rest}")
    assert board_headline(board) == "Board 1: 3NT by South, lead ♣J"


@pytest.mark.parametrize(
    ("play", "gap"),
    [
        ("CJ C2 C4 CA\n- D8 - DA\nS6 SQ SK S3", 2),
        ("CJ C2 C4 CA\n- - - -\nS6 SQ SK S3", 2),
        ("CJ - C4 CA", 1),
        ("CJ C2 C4 CA\nS6 - - S3\n- - - -\n*", None),  # a claim
    ],
)
def test_a_card_that_is_missing_before_others_is_a_gap(play, gap):
    assert board_of(PBN + play).play.gap == gap


@pytest.mark.parametrize(
    "text",
    [
        PBN.replace(DEAL, "N:AQ2.K54.T98.7632 - 543.A32.AKQJ.A85 ...J"),
        PBN.replace(DEAL, "N:AQ2.K54.T98.7632 ...4 543.A32.AKQJ.A85 ...J"),
        '[Deal "N:AQ2.K54.T98.7632 - 543.A32.AKQJ.A85 ...J"]',
        LIN.replace(WEST, "CJ"),
        LINK.replace(WEST, "cj"),
    ],
)
def test_a_defenders_only_card_is_the_opening_lead(text):
    board = board_of(text)
    assert ([*board.hands], board.declarer, tricks(board)) == (["N", "S"], "S", ["W:CJ"])


def test_a_lead_that_declarer_also_holds_is_a_slip():
    assert "dealt twice" in board_of(LIN.replace(WEST, "CA")).reason


def test_a_ruff_wins_the_lead():
    text = lin("D2 D8 D4 DA DK D3 D9 D5 DQ S6 DT D6 H9").replace("3N", "4S")
    assert tricks(board_of(text))[-1] == "W:H9"


def test_a_lead_out_of_turn_that_was_accepted_is_followed():
    assert tricks(board_of(PBN + "CJ C2 ^L C4 CA")) == ["E:C4 CA CJ C2"]


@pytest.mark.parametrize(
    ("cards", "fault"),
    [
        ("S3 H6", "West plays the 6 of hearts but still has spades, which is a revoke"),
        ("S3 SK", "West plays the king of spades, which is East's"),
        ("CA", "South plays the ace of clubs, which has been played already"),
        ("S1", '"S1" is not a card'),
    ],
)
def test_a_card_that_cannot_be_right_names_its_trick(cards, fault):
    board = board_of(lin(f"CJ C2 C4 CA {cards}"))
    assert (board.play.fault, tricks(board)) == (f"trick 2: {fault}", ["W:CJ C2 C4 CA"])


def test_a_hidden_hands_revoke_shows_when_it_follows_later():
    text = lin("CJ C2 H6 CA C5 C9 C3 CK").replace(WEST, "")
    assert "trick 2: East plays the king of clubs after showing out" in board_of(text).play.fault
