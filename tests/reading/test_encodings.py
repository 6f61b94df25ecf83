import io

import pytest

from tutor.model.errors import InputError
from tutor.system.files import as_text

WESTERN = ["Søren", "José", "Müller", "Hélène", "Núñez", "Åsa", "Œuvre", "1–3", "—", "“Eight ever”"]
FILES = ["north,south,note\nAQ,32,{}", '[Board "1"]\n[South "{}"]\n', 'format = 1\ntitle = "{}"\n']
UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"]


def read(content):
    return as_text(io.BytesIO(content), "it", "CSV").read()


@pytest.mark.parametrize("encoding", [*UNICODE, "cp1252"])
def test_a_short_file_reads_as_it_was_written(encoding):
    words = WESTERN + ["♠AQ", "♥ ♦ ♣", "Łucja Żak"] * (encoding in UNICODE)
    texts = [file.format(word) for file in FILES for word in words]
    assert [read(text.encode(encoding)) for text in texts] == texts


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_one_letter_at_the_end_of_a_large_file_decides(encoding):
    assert read(("AQ,32,a note\n" * 100_000 + "AQ,32,José\n").encode(encoding))[-5:] == "José\n"


@pytest.mark.parametrize("text", ["", "north,south\nAQ,32\n\x1a", "a,\x1b[31mred\a", "BM,ID3\n1,2"])
def test_odd_text_is_still_text(text):
    assert read(text.encode()) == text


def test_what_is_not_text_is_named():
    with pytest.raises(InputError, match="it is compressed; save it as CSV"):
        read(b"\x1f\x8b\x08" + bytes(20))
