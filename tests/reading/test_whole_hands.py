import random

import pytest

from tactics.cards import EAST, WEST, cards
from tutor.model.errors import InputError
from tutor.model.hand.question import Shown
from tutor.reading.deals import deals_in
from tutor.reading.hand.question import (
    read_board_hand,
    read_further_play,
    read_whole_hand,
    whole_hand_fields,
)

NORTH, SOUTH = "A76.QJ94.62.Q753", "KQJ5.KT.A83.A964"
ASKED = {"north": NORTH, "south": SOUTH, "contract": "3NT", "lead": "DK"}
PACK = [suit + rank for suit in "SHDC" for rank in "AKQJT98765432"]


def read(**fields):
    return read_whole_hand(ASKED | fields)


def held(text):
    return tuple(map(cards, text.split(".")))


def play(hand):
    return " ".join(map(str, hand.played))


@pytest.mark.parametrize(
    "typed",
    [
        "KQJ5.KT.A83.A964",
        "kqj5.k10.a83.a964",
        "K Q J 5 . K 10 . A 8 3 . A 9 6 4",
        "♠KQJ5 ♥KT ♦A83 ♣A964",
        "♠\ufe0f K Q J 5\n♥\ufe0f K 10\n♦\ufe0f A 8 3\n♣\ufe0f A 9 6 4",
        "♣A964, ♦A83, ♥KT, ♠KQJ5",
        "KQJ5♠ KT♥ A83♦ A964♣",
        "S KQJ5 H KT D A83 C A964",
        "s:kqj5 h:kt d:a83 c:a964",
        "S5JQKHTKD38AC469A",
        "!SKQJ5 !HKT !DA83 !CA964",
        "Spades: KQJ5; Hearts: KT; Diamonds: A83; Clubs: A964",
        "SK SQ SJ S5 HK H10 DA D8 D3 CA C9 C6 C4",
        "KQJ5 KT A83 A964",
        "KQJ5/KT/A83/A964",
        "K Q J 5, K 10, A 8 3, A 9 6 4",
        "KQJ5-KT-A83-A964",
        "South: KQJ5.KT.A83.A964",
        "S:KQJ5.KT.A83.A964",
        ["KQJ5", "KT", "A83", "A964"],
    ],
)
def test_a_hand_is_read_however_it_is_written(typed):
    assert read(south=typed).hands == (held(NORTH), held(SOUTH))


@pytest.mark.parametrize(
    "typed",
    [
        ".KT87.A853.AKJ96",
        "-.KT87.A853.AKJ96",
        "— KT87 A853 AKJ96",
        "♠ void ♥KT87 ♦A853 ♣AKJ96",
        "S void H KT87 D A853 C AKJ96",
        "♠ ♥KT87 ♦A853 ♣AKJ96",
        "HKT87 DA853 CAKJ96",
    ],
)
def test_a_void(typed):
    assert read(south=typed).hands[1] == held(".KT87.A853.AKJ96")


@pytest.mark.parametrize(
    "both",
    [
        f"{NORTH} {SOUTH}",
        f"{NORTH}/{SOUTH}",
        f"{NORTH} opposite {SOUTH}",
        "♠A76 ♥QJ94 ♦62 ♣Q753 ♠KQJ5 ♥K 10 ♦A83 ♣A964",
        "North ♠A76 ♥QJ94 ♦62 ♣Q753 South ♠KQJ5 ♥KT ♦A83 ♣A964",
        "A76 QJ94 62 Q753 KQJ5 KT A83 A964",
    ],
)
def test_both_hands_in_one_text(both):
    assert read(north=both, south=None) == read()


@pytest.mark.parametrize(
    ("letters", "north", "south", "lead"),
    [
        ("de", "A76.DB94.62.D753", "♠KDB5 ♥K10 ♦A83 ♣A964", "DK"),
        ("nl", "A76.VB94.62.V753", "S:HVB5 H:HT D:A83 C:A964", "DH"),
        ("sv", "E76.DKn94.62.D753", "KDKn5 K10 E83 E964", "♦K"),
    ],
)
def test_national_letters(letters, north, south, lead):
    assert read(letters=letters, north=north, south=south, lead=lead) == read()


def test_an_x_is_the_lowest_card_that_no_defender_has_shown():
    small = {"north": "Axx.QJ9x.xx.Qxxx", "south": "KQJx.KT.Axx.A9xx"}
    assert read(**small).hands == (held("A43.QJ92.54.Q654"), held("KQJ2.KT.A32.A932"))
    hand = read(**small, lead="D2", played="D9 D4 D3", east="S2")
    assert hand.hands == (held("A54.QJ92.96.Q654"), held("KQJ3.KT.A53.A932"))


@pytest.mark.parametrize("lead", ["DK", "dk", "KD", "♦K", "K♦", "♦ K", "K ♦", "D:K", "diamond K"])
def test_the_lead(lead):
    assert play(read(lead=lead)) == "DK"


@pytest.mark.parametrize("contract", ["3NT", "3n", "3 NT", "3NTX", "3NT redoubled", "3SA"])
def test_the_contract(contract):
    assert (read(contract=contract).target, read(contract=contract).strain) == (9, "NT")


@pytest.mark.parametrize(
    "played",
    [
        "DK D2 D4 D3 DT D6 S2",
        "D2 D4 D3 DT D6 S2",
        "dk,d2,d4,d3; d10,d6,s2",
        "DKD2D4D3DTD6S2",
        "KD 2D 4D 3D 10D 6D 2S",
        "♦K-2-4-3 / ♦10-6-♠2",
        "2 4 3 | ♦ 10 6 ♠ 2",
        ["DK", "D2", "D4", "D3", "DT", "D6", "S2"],
    ],
)
def test_the_play(played):
    assert play(read(played=played)) == "DK D2 D4 D3 DT D6 S2"


def test_a_bare_rank_follows_the_suit_led_and_the_play_may_give_the_lead():
    assert play(read(lead=None, played="DK 2 S2 3")) == "DK D2 S2 D3"


def test_what_the_bidding_told():
    hand = read(west_length=["D:5-6", "S:0-2"], west_points="5 to 15", east="H:A8, CK")
    assert hand.shown[WEST] == Shown(frozenset(), ((0, 2), (0, 13), (5, 6), (0, 13)), (5, 15))
    assert {*map(str, hand.shown[EAST].cards)} == {"HA", "H8", "CK"}


@pytest.mark.parametrize(("declarer", "leader"), [("N", "east"), ("E", "west"), ("W", "west")])
def test_a_defender_goes_by_his_real_seat_unless_east_west_declare(declarer, leader):
    hand = read(declarer=declarer, **{leader: "HA"})
    assert ([*map(str, hand.shown[WEST].cards)], hand.shown[EAST]) == (["HA"], Shown())
    assert read_whole_hand(whole_hand_fields(hand)) == hand


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({"north": "A76.QJ94.62.Q75"}, "North has 12 cards (3-4-2-3), but a hand holds 13; add 1"),
        ({"south": "KQJ5.KT2.A83.A964"}, "South has 14 cards"),
        ({"south": "KQJ5.KT.A83.Q964"}, "the queen of clubs is in both hands"),
        ({"south": "KQJ5.KK.A83.A964"}, 'South\'s hearts "KK": the king is repeated'),
        ({"south": "KDB5.KT.A83.A964"}, 'try letters="de"'),
        ({"south": "KQJ5.KT.A83"}, "give four suits"),
        ({"south": None}, "only one hand was given"),
        ({"north": "xxxxxxx.Q.62.Q75", "south": "xxxxxxx.K.A8.A96"}, "over 13 spades"),
        ({"contract": None}, "the contract is not known"),
        ({"contract": "8NT"}, 'contract "8NT": give a level from 1 to 7'),
        ({"lead": None}, "the opening lead is not known"),
        ({"lead": "DA"}, "West cannot lead the ace of diamonds, which is South's"),
        ({"lead": "K"}, "give the suit of the king"),
        ({"lead": "Dx"}, "x is no particular card"),
        ({"lead": "DK DQ"}, "name the one card"),
        ({"played": "D5"}, "trick 1: North plays the 5 of diamonds, which is not in that hand"),
        ({"played": "S6"}, "North plays the 6 of spades but still has diamonds"),
        ({"played": "D2 D3"}, "East plays the 3 of diamonds, which is South's"),
        ({"played": "D2 DK"}, "East plays the king of diamonds, which has been played already"),
        ({"played": "D2 S2 D3 DQ D6 D4"}, "trick 2: East plays the 4 of diamonds after showing"),
        ({"played": "D2 S2 DA D3 S3"}, "the defenders hold eight diamonds, which cannot fit"),
        ({"played": "D2 Z4"}, '"Z4" is not a card'),
        ({"west": "SA"}, "West cannot hold the ace of spades, which is North's"),
        ({"east": "DK"}, "East cannot hold the king of diamonds, which is West's"),
        ({"west": "T98.A2.KQJ97.T82"}, "without seeing a defender's hand"),
        ({"west_length": "5"}, "give the suit, a colon"),
        ({"west_length": "D:9"}, "the defenders hold eight diamonds"),
        ({"west_length": "D:0"}, "West said to have 0 and with 1 placed"),
        ({"west_length": "D:5+", "east_length": "D:4+"}, "the defenders hold eight diamonds"),
        ({"west_length": "S:6|H:7"}, "West would have at least 14 cards"),
        ({"west_length": "S:0|H:0-1|C:0-3"}, "East would have at least 14 cards"),
        ({"west_points": "15+"}, "West cannot have 15 or more points: the defenders hold 14"),
        ({"west_points": "0-2"}, "he has 3 to 14"),
        ({"west_points": "10-12", "east_points": "6+"}, "East cannot have 6 or more points"),
    ],
)
def test_bad_input_gets_one_line_with_its_cause(fields, said):
    with pytest.raises(InputError) as refused:
        read(**fields)
    assert said in str(refused.value) and "\n" not in str(refused.value)


@pytest.mark.parametrize(
    ("fields", "is_belied"),
    [
        ({"played": "D2 DQ D3 DJ"}, False),  # from K-J doubleton
        ({"played": "D2 DQ D3 DJ D6 D4 D8 DT"}, True),
        ({"east": "DQ", "west_length": "D:3+"}, True),
        ({"lead": "DJ", "east": "DT", "west_length": "D:3+"}, True),
        ({"lead": "DJ", "west": "DQ"}, True),
        ({"lead": "DJ", "west": "DK", "west_length": "D:3+"}, False),
        ({"west_length": "D:5", "west_points": "3-4"}, True),  # no room for the queen
    ],
)
def test_a_lead_is_believed_until_no_deal_fits_it(fields, is_belied):
    assert read(**fields).distrust == is_belied


def test_a_later_play_may_belie_the_bidding_but_not_the_laws():
    hand = read(played="D2", east_length="D:3")
    assert play(read_further_play(hand, ["DK", "D2", "S2"])) == "DK D2 S2"
    for played, said in [
        ("DK D6 D4", "begins DK D2"),
        ("DK D2", "East's turn"),
        ("D2 DA", "South"),
    ]:
        with pytest.raises(InputError, match=said):
            read_further_play(hand, played)


@pytest.mark.parametrize("seed", range(12))
def test_whatever_is_true_of_a_real_deal_is_accepted_and_read_back(seed):
    dealer = random.Random(seed)
    pack = dealer.sample(PACK, 52)
    hands = [pack[start::4] for start in range(4)]  # from West, clockwise
    fields = {"contract": "3NT"}
    for seat, hand in zip(("west", "north", "east", "south"), hands, strict=True):
        fields[seat] = " ".join(hand if seat in ("north", "south") else hand[:2])
        if seat in ("west", "east"):
            fields[f"{seat}_length"] = {s: sum(card[0] == s for card in hand) for s in "SHD"}
            fields[f"{seat}_points"] = sum("JQKA".find(card[1]) + 1 for card in hand)
    played, player = [], 0
    for _ in range(dealer.choice([1, 7, 30, 52])):
        trick = played[len(played) // 4 * 4 :]
        following = [card for card in hands[player] if trick and card[0] == trick[0][0]]
        trick.append(card := dealer.choice(following or hands[player]))
        hands[player].remove(card)
        played.append(card)
        best = min((card for card in trick if card[0] == trick[0][0]), key=PACK.index)
        player = (player + 1 + (trick.index(best) if len(trick) == 4 else 0)) % 4
    hand = read_whole_hand(fields | {"played": played})
    assert play(hand) == " ".join(played)
    assert read_whole_hand(whole_hand_fields(hand)) == hand


def board(defenders=("T98.A2.KQJ97.T82", "432.87653.T54.KJ")):
    deal = f"E:{SOUTH} {defenders[0]} {NORTH} {defenders[1]}"
    return deals_in(f'[Deal "{deal}"]\n[Declarer "E"]\n[Contract "3NT"]\n[Play "S"]\nDK D2').boards[
        0
    ]


def test_a_board_is_seen_from_declarers_seat_and_without_the_defenders_hands():
    hand = read_board_hand(board(), "E", {})
    assert hand == read(declarer="E") and hand.seats.west == "South"
    assert read_board_hand(board(("432.8765.KT54.KJ", "T98.A32.QJ97.T82")), "E", {}) == hand


def test_options_take_the_place_of_a_boards_lead_and_contract():
    hand = read_board_hand(board(), "E", {"lead": "CB", "contract": "2NT", "letters": "de"})
    assert hand == read(declarer="E", lead="CJ", contract="2NT")
    with pytest.raises(InputError, match="the opening lead is not known"):
        read_board_hand(board(), "W", {})
