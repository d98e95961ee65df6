import io
import sys

import pytest

from perplexity_guide.files import read_text

TEXT = "né 猫\n\nend\n"


@pytest.fixture(params=["file", "standard input"])
def read(request, tmp_path, monkeypatch):
    def read(data, **options):
        if request.param == "file":
            (tmp_path / "text").write_bytes(data)
            return read_text(tmp_path / "text", **options)
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data), encoding="ascii"))
        return read_text("-", **options)

    return read


@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_a_byte_order_mark_and_line_endings_change_nothing(read, mark, ending):
    assert read((mark + TEXT.replace("\n", ending)).encode()) == TEXT


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_every_encoding_of_unicode_gives_the_same_text(read, encoding):
    assert read(TEXT.encode(encoding)) == TEXT


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "is empty$"),
        (b"\xef\xbb\xbf", "is empty$"),
        (b" \r\n\n", "is empty but for white space"),
        ("one\ncafé\n".encode("cp1252"), r"not UTF-8 text \(line 2\)"),
        (TEXT.encode("utf-16")[:-1], "not UTF-16-LE: truncated"),
        (b"one\0two", "NUL byte"),
        ("猫".encode()[:2], "not UTF-8"),
    ],
)
def test_what_is_not_text_is_refused(read, data, message):
    with pytest.raises(ValueError, match=message):
        read(data)


def test_the_size_limit_is_exact(read):
    assert len(read(b"a" * 1000, max_megabytes=0.001)) == 1000
    with pytest.raises(ValueError, match=r"larger than the limit of 0\.001 MB"):
        read(b"a" * 1001, max_megabytes=0.001)


def test_a_folder_is_refused(tmp_path):
    with pytest.raises(ValueError, match="cannot read"):
        read_text(tmp_path)
