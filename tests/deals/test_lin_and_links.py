from urllib.parse import quote

import pytest

from tutor.model.errors import InputError
from tutor.reading.deals.auction import calls_in, final_contract
from tutor.reading.deals.board import hand_text
from tutor.reading.deals.sources import deals_in, read_deals

SOUTH, WEST = "S543HA32DAKQJCA85", "ST876H9876D32CJT9"
NORTH, EAST = "SAQ2HK54DT98C7632", "SKJ9HQJTD7654CKQ4"
HANDS = ["AQ2.K54.T98.7632", "KJ9.QJT.7654.KQ4", "543.A32.AKQJ.A85", "T876.9876.32.JT9"]
DEAL = f"md|3{SOUTH},{WEST},{NORTH},|"
CALLS = "mb|p|mb|p|mb|1N!|an|15-17 & flat|mb|p|mb|3N|mb|p|mb|p|mb|p|"
RECORD = f"pn|S,W,N,E|st||{DEAL}rh||ah|Board 12|sv|n|{CALLS}pg||pc|D2|"
VIEWER = "https://www.bridgebase.com/tools/handviewer.html?"


def boards_in(text):
    return deals_in(text).boards


def facts(board):
    hands = [hand_text(hand) for hand in board.hands.values()]
    return board.number, board.declarer, str(board.contract), board.vulnerable, hands


@pytest.mark.parametrize(
    "text",
    [
        RECORD,
        RECORD.replace(f"{NORTH},", f"{NORTH},{EAST}"),
        RECORD.replace(SOUTH, "c58ad jqka h23as345"),
        RECORD.replace(CALLS, "mb|pp1Np3Nppp|"),
        RECORD.replace("rh||", f"nt|see {VIEWER}b=1 | or not|pg||\n"),
        f"ah|Board 12|sv|n|{DEAL}{CALLS}",
        f"vg|Final,1,I,11,12,A,0,B,0|\nrs|,,2HW=,3NS+1|\nqx|c12|{DEAL}sv|n|",
        VIEWER + "lin=" + RECORD,
        VIEWER + "bbo=y&lin=" + quote(RECORD),
        VIEWER + "lin=" + quote(quote(RECORD)),
        f"<{VIEWER}s={SOUTH}&n={NORTH}&e={EAST}&d=n&v=n&b=12&a=pp1n(15-17 and flat)p3nppp>",
        f"{VIEWER}s={SOUTH}&n={NORTH}&e={EAST}&v=n&b=12&a=pp1n{{6n & (more}}p3n(a (b) 4h)ppp#top",
        f"{VIEWER}s={SOUTH}&n={NORTH}&e={EAST}&v=n&b=12&a=pp1n(a) red b) 4d)p3n(sad :( )ppp",
        RECORD.replace(CALLS, "mb|p-p-1N-p-3N-p-p-p|"),
        "dt|P3NS|" + RECORD.replace(CALLS, ""),
        f"{VIEWER}s={SOUTH}&n={NORTH}&e={EAST}&v=n&b=12&a=p-p-1N-p-3N-p-p-p",
        f"{VIEWER}s={SOUTH}&n={NORTH}&e={EAST}&v=n&b=12&d=s&a=--1N - p - 3N p p p",
        RECORD.replace("mb|3N|", "mb|6N|ub|1|mb|3N|"),
        RECORD.replace("mb|p|mb|p|mb|p|pg", "pg"),
        "https://example.invalid/ddummy.htm?board=12&vul=NS&contract=3N&declarer=S"
        f"&north={HANDS[0]}&east={HANDS[1]}&south={HANDS[2]}&west={HANDS[3]}",
        f"{VIEWER[8:]}s={SOUTH}&amp;n={NORTH}&amp;w={WEST}&amp;v=N&amp;b=12&amp;a=-3NS",
    ],
)
def test_a_board_is_read_from_lin_or_a_link_whether_pasted_or_saved(text, tmp_path):
    path = tmp_path / "deal.txt"
    path.write_text(text)
    for source in (text, path):
        assert [*map(facts, read_deals(source).boards)] == [(12, "S", "3NT", {"N", "S"}, HANDS)]


def test_both_rooms_of_a_match_are_read_and_may_share_the_cards():
    text = f"pn|a,b|\nqx|o5|{DEAL}sv|b|{CALLS}\nqx|c5|sv|b|mb|p|mb|1D|mb|d|mb|p|mb|p|mb|p|"
    assert [*map(facts, boards_in(text))] == [
        (5, "S", "3NT", set("NESW"), HANDS),
        (5, "E", "1DX", set("NESW"), HANDS),
    ]


@pytest.mark.parametrize(
    ("deal", "reason"),
    [
        (DEAL.replace("S543", "S54"), "South's hand should have 13 cards, not 12"),
        (DEAL.replace("HA32", "SA32"), "should name each suit once"),
        ("", "no deal is recorded"),
    ],
)
def test_a_damaged_record_is_reported_by_number_and_the_rest_go_on(deal, reason):
    broken = RECORD.replace(DEAL, deal).replace("Board 12", "Board 13")
    before, damaged, after = boards_in("\n".join([RECORD, broken, RECORD]))
    assert damaged.number == 13 and reason in damaged.reason
    assert facts(before) == facts(after) == (12, "S", "3NT", {"N", "S"}, HANDS)


PLAYED = f"{VIEWER}s={SOUTH}&n={NORTH}&e={EAST}&v=n&b=12&a=pp1n(15-17)p3nppp&p=D2D8"


@pytest.mark.parametrize(
    "link", [PLAYED, f"{VIEWER}lin={quote(RECORD)}pc%7CD8", f"{VIEWER}lin={RECORD}pc|D8|"]
)
@pytest.mark.parametrize(
    "words",
    [
        "Board 12 {} was my worst.",
        "See {}.",
        "I had {}, sadly; 4H (by North) is better",
        "What now? {} Had a go & lost",
        "Try this ({}) or not (really).",
        "[my worst]({}) and more",
        "[{0}]({0})",
        '<a href="{0}">{0}</a>',
        "[url={}]here[/url]",
        "[url]{}[/url]",
        "| 12 | {} | down one |",
        "**{}**",
        "`{}`",
        "“{}”",
        "https://example.invalid/news?id=3 has {}!",
    ],
)
def test_a_link_ends_where_a_link_ends(words, link):
    (board,) = boards_in(words.format(link))
    assert facts(board) == (12, "S", "3NT", {"N", "S"}, HANDS)
    assert (len(board.play.tricks[0]), board.play.fault) == (2, "")


@pytest.mark.parametrize(
    "text",
    [
        f"https://example.invalid/safe?url={quote(PLAYED, safe='')}&data=05",
        f"[hv={PLAYED.removeprefix(VIEWER)}]399|300[/hv]",
        PLAYED.replace("&", "\\&"),
        PLAYED.replace("D2D8", "D2 D8"),
        PLAYED.replace("D2D8", "D2-D8"),
    ],
)
def test_a_link_is_read_as_mail_and_forums_pass_it_on(text):
    assert boards_in(text) == boards_in(PLAYED)


@pytest.mark.parametrize("between", [" ", ", ", " and ", "\t", ";", ""])
@pytest.mark.parametrize("first", [PLAYED, f"{VIEWER}lin={RECORD}"])
def test_two_links_on_a_line_are_two_boards(first, between):
    boards = boards_in(f"{first}{between}{VIEWER}b=2&s={SOUTH}&n={NORTH}&w={WEST}&a=-4HE")
    read = [(board.number, str(board.contract), board.declarer) for board in boards]
    assert read == [(12, "3NT", "S"), (2, "4H", "E")] and not boards[0].play.fault


def test_each_board_has_its_own_stated_contract():
    text = f"{DEAL}{CALLS}pc|D2|dt|P4HXW|{DEAL}dt|P2SN|{DEAL}"
    read = [f"{board.contract} {board.declarer}" for board in boards_in(text)]
    assert read == ["3NT S", "4HX W", "2S N"]


def test_a_file_of_links_numbers_its_boards():
    link = f"{VIEWER}lin={DEAL}"
    assert [board.number for board in boards_in(f"Tuesday\n{link}\n\n{link}\n")] == [1, 2]


@pytest.mark.parametrize("link", [VIEWER + "bbo=y&myhand=M-1-2", "https://example.invalid/abc"])
def test_a_link_without_cards_is_not_followed(link):
    with pytest.raises(InputError, match="links are never fetched"):
        read_deals(link)


@pytest.mark.parametrize(
    ("dealer", "auction", "played"),
    [
        ("N", "1H p 4H p p p", "4H N"),
        ("W", "p p p 1S p 2C p 2S p p p", "2S S"),
        ("N", "1C 1S 2S 3D 4S AP", "4S S"),  # East's spades do not make East declarer
        ("E", "1D d r p p p", "1DXX E"),
        ("E", "1D X 2D Pass Pass Pass", "2D E"),
        ("W", "- - 1C =1= Pass 1H $2 Pass 4H! All Pass", "4H W"),
        ("W", "^S 1D ^I 1C Double Redouble AP", "1CXX E"),
        ("S", "p p p p", None),
        ("S", "1N p 3N p", None),
    ],
)
def test_declarer_is_the_first_of_his_side_to_name_the_strain(dealer, auction, played):
    found = final_contract(calls_in(dealer, auction))
    assert (found.contract and f"{found.contract} {found.declarer}") == played


def test_a_match_names_each_rooms_players_once():
    text = f"pn|a,b,c,d,e,f,g,h|qx|o1|{DEAL}qx|c1|qx|o2|{DEAL}qx|c2|pn|i,j,k,l|{DEAL}"
    assert [board.players["W"] for board in boards_in(text)] == ["b", "f", "b", "j"]


def test_a_link_names_its_players():
    (board,) = boards_in(f"{VIEWER}s={SOUTH}&n={NORTH}&sn=Ann+Lee&wn=Bo Ek")
    assert board.players == {"S": "Ann Lee", "W": "Bo Ek"}


def test_four_passes_are_a_board_passed_out():
    (board,) = boards_in(f"{DEAL}{'mb|p|' * 4}")
    assert board.passed_out and not board.contract


def test_each_call_is_kept_with_its_seat_however_it_is_spelt():
    calls = calls_in("W", "- 1n! d r 2♥ =1= AP 3S")
    assert " ".join(map(":".join, calls)) == "N:1NT E:X S:XX W:2H N:P E:P S:P"
