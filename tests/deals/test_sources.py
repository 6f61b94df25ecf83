import random

import pytest

from tutor.model.errors import InputError
from tutor.reading.deals.board import Damaged, hand_text
from tutor.reading.deals.players import declared_by
from tutor.reading.deals.sources import deals_in, read_deals

PBN = """% PBN 2.1
[Event "Soirée d'été"]
[Board "3"]
[Vulnerable "EW"] { a comment }
[Deal "N:AQ2.K54.T98.7632 KJ9.QJT.7654.KQ4 543.A32.AKQJ.A85 T876.9876.32.JT9"]
[Auction "S"]
1NT Pass 3NT AP

[Declarer "N"]
[Contract "2C"]
"""
CARDS = "S543HA32DAKQJCA85,ST876H9876D32CJT9,SAQ2HK54DT98C7632,"
LIN = f"vg|A,1,I,3,3,B,0,C,0|rs|3NS=,2CN=|\nqx|o3|md|1{CARDS}|sv|e|mb|1Np3Nppp|\nqx|c3|sv|e|"
LINKS = (
    f"https://example.invalid/handviewer.html?lin=md%7C1{CARDS}%7Cah%7CBoard%203%7C\n"
    "https://example.invalid/handviewer.html?n=SAQ2HK54DT98C7632&s=S543HA32DAKQJCA85&b=3&a=-3NS\n"
)
DRAWN = "North\n♠ AQ2\n♥ K54\n♦ T98\n♣ 7632\nSouth: S 543 H A32 D AKQJ C A85\n3NT by South, lead ♣J"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "latin-1", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r", "\r\r\n"])
def test_encodings_and_line_ends_make_no_difference(tmp_path, encoding, newline):
    path = tmp_path / "named-wrongly.lin"
    path.write_bytes(PBN.replace("\n", newline).encode(encoding))
    read = [(board.declarer, hand_text(board.hands["N"])) for board in read_deals(path).boards]
    assert read == [("S", "AQ2.K54.T98.7632"), ("N", "AQ2.K54.T98.7632")]


def test_a_file_over_fifty_megabytes_is_refused(tmp_path):
    path = tmp_path / "huge.pbn"
    with path.open("wb") as file:
        file.truncate(50_000_001)
    with pytest.raises(InputError, match="over 50 MB"):
        read_deals(path)


@pytest.mark.parametrize("text", ["", "north,south\nAQ,32\n"])
def test_a_file_of_something_else_is_refused(tmp_path, text):
    path = tmp_path / "other.pbn"
    path.write_text(text)
    with pytest.raises(InputError, match="has no deals"):
        read_deals(path)


BRI = "".join(f"{card:02}" for card in range(1, 40)).encode()
DGE = b"\x06AQ2\x03K54\x04A873\x05Q62" * 4


@pytest.mark.parametrize("record", [BRI + b" " * 32 + bytes(18), DGE + bytes(60), BRI + DGE])
def test_a_dealing_machines_file_is_named(tmp_path, record):
    (path := tmp_path / "tuesday").write_bytes(record * 2)
    with pytest.raises(InputError, match=r"dealing machine's file.*as PBN"):
        read_deals(path)


def declared(*names):
    game = '[Board "{}"]\n[South "{}"]\n[Declarer "S"]\n[Deal "N:AQ... - 32... -"]\n\n'
    return "".join(game.format(*each) for each in enumerate(names, 1)).replace('[South ""]\n', "")


def test_a_plain_value_redefines_a_standing_tag():
    boards = deals_in(declared("##Ann", "", "Bea", "", "#")).boards
    assert [board.players["S"] for board in boards] == ["Ann", "Ann", "Bea", "Bea", "Bea"]


@pytest.mark.parametrize("encoding", ["cp1250", "utf-8"])
@pytest.mark.parametrize("typed", ["Łucja Żak", "lucja zak", "ucja", "Łucja"])
def test_a_player_is_found_by_the_plain_letters_of_her_name(tmp_path, encoding, typed):
    (path := tmp_path / "club.pbn").write_text(declared("Lucy Oak", "Łucja Żak"), encoding)
    assert [board.number for board in declared_by(read_deals(path).boards, typed)] == [2]


def mangled(data, chance):
    for _ in range(chance.randint(1, 5)):
        start = chance.randrange(len(data) + 1)
        end = start + chance.choice([0, 1, 1, 3, 20])
        mark = bytes([chance.choice(b'|[]{}";:.,-#%&=\n 019AKSx')])
        other = chance.randrange(len(data) + 1)
        patch = chance.choice([b"", mark, mark * 30, chance.randbytes(2), data[other : other + 30]])
        data = data[:start] + patch + data[end:]
    return data


@pytest.mark.parametrize("sample", [PBN, LIN, LINKS, DRAWN], ids=["pbn", "lin", "links", "drawn"])
def test_a_mangled_file_gives_legal_deals_or_a_reason(tmp_path, sample):
    chance, path, outcomes = random.Random(8), tmp_path / "mangled", set()
    for _ in range(600):
        path.write_bytes(mangled(sample.encode(), chance))
        try:
            boards = read_deals(path).boards
        except InputError:
            continue
        for board in boards:
            outcomes.add(type(board))
            if isinstance(board, Damaged):
                assert "\n" not in board.reason and "\x1b" not in board.reason
                continue
            held = [
                {(suit, card) for suit, cards in enumerate(hand) for card in cards}
                for hand in board.hands.values()
            ]
            size = len(held[0]) if board.extent == "ending" else 13
            assert [len(hand) for hand in held] in ([size] * 2, [size] * 4)
            assert len(set().union(*held)) == size * len(held)
    assert len(outcomes) == 2  # the damage was neither always fatal nor never
