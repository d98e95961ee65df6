"""The same records give the same result in every format, however the file was saved."""

import gzip
import io
import json

import pyarrow
import pytest
from pyarrow import parquet

from perplexity_guide.scoring import formats
from perplexity_guide.scoring.record_files import open_records
from perplexity_guide.scoring.records import Keys

ROWS = [{"id": "a", "text": 'né, "猫";\nend'}, {"id": "b", "text": ""}, {"id": "c", "text": "two"}]
JSONL = "\n\n".join(json.dumps(row, ensure_ascii=False) for row in ROWS)
FILES = {
    "x.jsonl": JSONL,
    "lines.json": JSONL,
    "x.JSON": json.dumps(ROWS, indent=1),
    "x.csv": 'id,text\na,"né, ""猫"";\nend"\n\nb,\nc,two\n',
    "semicolons.csv": ';\n"id"; text\na;"né, ""猫"";\nend"\nb;\nc;two',
    "x.tsv": 'id\ttext\na\t"né, ""猫"";\nend"\nb\t\nc\ttwo\n',
}


@pytest.fixture
def read(tmp_path):
    def read(name, data, mode=None):
        (tmp_path / name).write_bytes(data.encode() if isinstance(data, str) else data)
        with open_records(tmp_path / name, mode, Keys(keep=["id"])) as records:
            first = list(records)
            assert list(records) == first
        return [{**record.kept, "text": record.text} for record in first]

    return read


def as_parquet(rows):
    parquet.write_table(pyarrow.Table.from_pylist(rows), data := io.BytesIO())
    return data.getvalue()


@pytest.mark.parametrize("name", FILES)
def test_every_text_format(read, name):
    windows = "\ufeff" + FILES[name].replace("\n", "\r\n")
    assert read(name, FILES[name]) == read(name, windows) == ROWS
    assert read(name, windows.encode("utf-16-le")) == ROWS
    assert read(f"{name}.gz", gzip.compress(windows.encode())) == ROWS


def test_parquet(read):
    data = as_parquet([{**row, "text": row["text"] or None, "other": [1]} for row in ROWS])
    assert read("x.parquet", data) == read("x.parquet.gz", gzip.compress(data)) == ROWS
    assert read("data", data, "parquet") == ROWS


@pytest.mark.parametrize(
    ("name", "data", "mode", "actual"),
    [
        ("x.csv", FILES["x.csv"], "lines", "csv"),
        ("x.txt", FILES["x.csv"], None, "csv"),
        ("x.txt", JSONL, None, "jsonl"),
        ("x.txt", JSONL, "lines", "jsonl"),
        ("x", FILES["x.JSON"], None, "json"),
        ("x", '["one", "two"]', None, "json"),
    ],
)
def test_a_data_file_is_prose_only_on_request(read, name, data, mode, actual):
    with pytest.raises(ValueError, match=f"documents='{actual}'"):
        read(name, data, mode)
    assert read(name, data, "whole") == [{"text": data}]


@pytest.mark.parametrize(
    "text", ["[1] A note.", "{braces} open it", "text", "Read the text, then", "PARIS"]
)
def test_prose_is_not_taken_for_data(read, text):
    assert read("x.txt", text) == [{"text": text}]


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("x.pdf", b"%PDF-1.7\n", "a PDF file"),
        ("x.rtf", b"{\\rtf1 words}", "Rich Text"),
        ("x.docx", b"PK\x03\x04\x14", "a Word"),
        ("x.jsonl", gzip.compress(b"{}", mtime=0), "ends in .gz"),
        ("x.jsonl.gz", gzip.compress(JSONL.encode(), mtime=0)[:-12], "cannot read.*ended before"),
        ("x.jsonl.gz", JSONL, "cannot read.*Not a gzipped file"),
        ("x.jsonl", b'{"text": "a"}\n{"text": "caf\xe9"}', r"not UTF-8 text \(line 2\)"),
        ("x.json", b'[{"text": "caf\xe9"}]', "not UTF-8"),
        ("x.json", '[{"text": "a"},', "not JSON"),
        ("x.csv", "text\none, two", "line 2 has 2 cells and the header has 1"),
        ("x.csv", 'id,text\n1,"open', "not valid CSV"),
        ("x.csv", "text,text\n1,2", 'two columns named "text"'),
        ("x.csv", "id,body\n1,2", r"its keys are \['id', 'body'\]"),
        ("x.parquet", b"PAR1 and no more", "as Parquet"),
        ("x.parquet", as_parquet([{"body": "a"}]), r"its keys are \['body'\]"),
    ],
    ids=lambda value: repr(value)[:20],
)
def test_a_bad_file_is_refused_with_the_cause(read, name, data, message):
    with pytest.raises(ValueError, match=message):
        read(name, data)


def test_the_limit_is_on_a_record_and_not_on_the_file(read, monkeypatch):
    monkeypatch.setattr(formats, "MAX_MEGABYTES", 0.0001)
    assert len(read("x.txt", "short\n" * 500, "lines")) == 500
    with pytest.raises(ValueError, match="line 2 is longer than the limit"):
        read("x.txt", "short\n" + "long" * 30, "lines")
