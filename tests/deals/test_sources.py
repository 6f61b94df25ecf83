import random

import pytest

from tutor.model.errors import InputError
from tutor.reading.deals.board import Damaged, hand_text
from tutor.reading.deals.sources import read_deals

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


def mangled(data, chance):
    for _ in range(chance.randint(1, 5)):
        start = chance.randrange(len(data) + 1)
        end = start + chance.choice([0, 1, 1, 3, 20])
        mark = bytes([chance.choice(b'|[]{}";:.,-#%&=\n 019AKSx')])
        other = chance.randrange(len(data) + 1)
        patch = chance.choice([b"", mark, mark * 30, chance.randbytes(2), data[other : other + 30]])
        data = data[:start] + patch + data[end:]
    return data


@pytest.mark.parametrize("sample", [PBN, LIN, LINKS], ids=["pbn", "lin", "links"])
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
            assert [len(hand) for hand in held] in ([13] * 2, [13] * 4)
            assert len(set().union(*held)) == 13 * len(held)
    assert len(outcomes) == 2  # the damage was neither always fatal nor never
