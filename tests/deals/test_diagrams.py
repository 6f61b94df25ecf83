import pytest

from tutor.reading.deals import deals_in, hand_text, read_deals

DEAL = {
    "N": "AQ2.K54.A873.Q62",
    "E": "876.762.T654.875",
    "S": "543.AQ3.KQ2.AK43",
    "W": "KJT9.JT98.J9.JT9",
}
OURS = {seat: DEAL[seat] for seat in "NS"}
NORTH, SOUTH = "♠ A Q 2\n♥ K 5 4\n♦ A 8 7 3\n♣ Q 6 2\n", "♠ 5 4 3\n♥ A Q 3\n♦ K Q 2\n♣ A K 4 3\n"
STACKED = f"North\n{NORTH}\nSouth\n{SOUTH}"
BESIDE = "♠ 543\t♠ AQ2\n♥ AQ3\t♥ K54\n♦ KQ2\t♦ A873\n♣ AK43\t♣ Q62\n"
COLUMN = """From https://example.invalid/column
www.example.invalid
South dealer, and West holds the ♠K.
Dealer: South   NORTH
Both vul.       ♠ A Q 2
                ♥ K 5 4
                ♦ A 8 7 3
                ♣ Q 6 2
WEST                        EAST
♠ K J 10 9        N         ♠ 8 7 6
♥ J 10 9 8      W   E       ♥ 7 6 2
♦ J 9             S         ♦ 10 6 5 4
♣ J 10 9                    ♣ 8 7 5
                SOUTH
                ♠ 5 4 3
Lead: ♥J        ♥ A Q 3
                ♦ K Q 2
                ♣ A K 4 3

South  West  North  East
1♠     2♥    3♦     4♣
Against 3NT by South, East throws a ♣ and then the ♦4.
"""


def hands(board):
    return {seat: hand_text(hand) for seat, hand in board.hands.items()}


@pytest.mark.parametrize(
    "text",
    [
        STACKED,
        STACKED.replace("\n", "\n\n"),
        STACKED.replace("North", "**North** (Ann)").replace("South", "SOUTH:"),
        STACKED.translate(str.maketrans("♠♥♦♣", "SHDC")),
        STACKED.translate(str.maketrans("♠♥♦♣", "♤♡♢♧")),
        STACKED.translate(dict.fromkeys(map(ord, "♠♥♦♣"))),
        STACKED.replace("♥", "♥\ufe0f").replace(" ", ""),
        "".join(f"> {line}\n" for line in STACKED.splitlines()),
        f"South plays this one.\n{NORTH}\n{SOUTH}",
        f"Declarer\n{SOUTH}Dummy\n{NORTH}",
        f"South\tNorth\n{BESIDE}",
        f"South North\n{BESIDE}".replace("\t", " "),
        "South: ♠543 ♥AQ3 ♦KQ2 ♣AK43\nNorth: ♠AQ2 ♥K54 ♦A873 ♣Q62",
        "S: S 543 H AQ3 D KQ2 C AK43\nN: S AQ2 H K54 D A873 C Q62",
        "South !S543 !HAQ3 !DKQ2 !CAK43, North !SAQ2 !HK54 !DA873 !CQ62",
        f"South {DEAL['S']}\nNorth {DEAL['N']}",
        f"S:{DEAL['S']} N:{DEAL['N']}",
        f"N:{DEAL['N']} - {DEAL['S']} -",
    ],
)
def test_two_hands_are_read_as_people_paste_them(text):
    assert [*map(hands, deals_in(text).boards)] == [OURS]


@pytest.mark.parametrize("names", [(), ("NORTH", "WEST", "EAST", "SOUTH")])
def test_a_newspapers_diagram_is_read_with_its_contract_and_lead(names):
    text = COLUMN
    for name in names:
        text = text.replace(name, "")
    (board,) = deals_in(text).boards
    assert (hands(board), str(board.contract), board.declarer) == (DEAL, "3NT", "S")
    assert str(board.opening_lead) == "the jack of hearts"


def test_unnamed_hands_side_by_side_are_west_and_east():
    assert hands(deals_in(BESIDE).boards[0]) == {"W": DEAL["S"], "E": DEAL["N"]}


@pytest.mark.parametrize("void", ["—", "-", "void", ""])
def test_a_void_is_read(void):
    text = STACKED.replace("K 5 4", void).replace("A Q 2", "A K Q J 10 2")
    assert hands(deals_in(text).boards[0])["N"] == "AKQJT2..A873.Q62"


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (STACKED.replace("A Q 2", "A Q"), "North's hand should have 13 cards, not 12"),
        (STACKED.replace("5 4 3", "A 4 3"), "dealt twice"),
        (f"South\n{NORTH}\n{SOUTH}", "write its seat above each"),
        (NORTH + SOUTH.replace("♠", " " * 12 + "♠"), "write its seat above each"),
        (" ".join(DEAL.values()), "should start with a seat"),
    ],
)
def test_a_diagram_in_doubt_is_refused_with_the_cause(text, reason):
    assert reason in deals_in(text).boards[0].reason


def test_several_deals_keep_their_numbers():
    bare = "N:" + " ".join(DEAL.values())
    boards = read_deals(f"{STACKED}\n{STACKED}\nBoard 7\n{STACKED}\nBoard 9: {bare}.").boards
    assert [(board.number, hands(board)) for board in boards] == [
        (1, OURS),
        (2, OURS),
        (7, OURS),
        (9, DEAL),
    ]
