"""The same records give one result in every table, as pandas, `datasets` and Excel write it."""

import csv
import json
import random
import warnings

import datasets
import pandas as pd
import pyarrow
import pytest
from pyarrow import parquet

import perplexity_guide as pg
from perplexity_guide.api import as_records
from perplexity_guide.errors import SettingWarning
from perplexity_guide.scoring.record_files import open_records
from perplexity_guide.scoring.records import Keys
from tests.table_model import TableModel

PIECES = ["tide", " ", ",", ";", "\t", "\n", '"', "'", "\\", "} {", "array(", "NA", "7"]
ARGUMENTS = [{"port": "Oban"}, {"hour": 6}, {"hour": 6.5}, {"days": [1, 2]}]
ROLES = ("human", "gpt")
MODEL = TableModel()


def some_records(kind, seed):
    rng = random.Random(seed)

    def text():
        return "".join(rng.choices(PIECES, k=rng.randint(1, 5))) + "."

    def say(role):
        return {"role": role, "content": text()}

    def with_tools():
        arguments = rng.choice(ARGUMENTS)
        call = {"type": "function", "function": {"name": "f", "arguments": arguments}}
        tool = {"name": "f", "parameters": {name: {"type": "any"} for name in arguments}}
        answer = say("assistant") | {"tool_calls": [call]}
        return {"messages": [say("user"), answer], "tools": [tool]}

    shapes = {
        "texts": lambda: {"text": text()},
        "completions": lambda: {"prompt": text(), "completion": text()},
        "chats": lambda: {"messages": [say("user"), say("assistant")], "system": text()},
        "ShareGPT": lambda: {"conversations": [{"from": r, "value": text()} for r in ROLES]},
        "answers": lambda: {"prompt": [say("user")], "completion": [say("assistant")]},
        "tool calls": with_tools,
    }
    records = [shapes[kind]() for _ in range(6)]
    records[rng.randint(1, 4)] = dict.fromkeys(records[0])
    return [{"id": f"r{i}", **record} for i, record in enumerate(records)] if seed % 2 else records


def excel(records, path, delimiter, encoding):
    """Capitals in the header, CRLF, and nothing at all for an empty row of one column."""
    with path.open("w", encoding=encoding, newline="") as file:
        writer = csv.writer(file, delimiter=delimiter)
        writer.writerow(name.title() for name in records[0])
        for record in records:
            cells = [json.dumps(v) if isinstance(v, list) else v for v in record.values()]
            writer.writerow(cells) if cells != [None] else file.write("\r\n")


def frame(records):
    return pd.DataFrame(records)


def dataset(records):
    return datasets.Dataset.from_list(records)


def with_json_type(records):
    nested = [name for name, value in records[0].items() if isinstance(value, list)]
    features = dataset(records).features | {n: datasets.List(datasets.Json()) for n in nested}
    return datasets.Dataset.from_list(records, datasets.Features(features))


FILES = {
    "pandas.jsonl": lambda r, path: frame(r).to_json(path, orient="records", lines=True),
    "pandas.json": lambda r, path: frame(r).to_json(path, orient="records"),
    "pandas.csv": lambda r, path: frame(r).to_csv(path),
    "pandas.tsv": lambda r, path: frame(r).to_csv(path, sep="\t", index=False),
    "pandas.parquet": lambda r, path: frame(r).to_parquet(path),
    "datasets.jsonl": lambda r, path: dataset(r).to_json(path),
    "datasets.csv": lambda r, path: dataset(r).to_csv(path),
    "datasets.parquet": lambda r, path: dataset(r).to_parquet(path),
    "json-type.csv": lambda r, path: with_json_type(r).to_csv(path),
    "json-type.parquet": lambda r, path: with_json_type(r).to_parquet(path),
    "excel.csv": lambda r, path: excel(r, path, ",", "utf-8-sig"),
    "excel.tsv": lambda r, path: excel(r, path, "\t", "utf-16"),
}
IN_MEMORY = {
    "frame": frame,
    "rows": lambda r: frame(r).to_dict("records"),
    "frame with NA": lambda r: frame(r).convert_dtypes(),
    "frame from Arrow": lambda r: dataset(r).to_pandas(),
    "dataset": dataset,
    "dataset of the type Json": with_json_type,
    "streamed dataset": lambda r: dataset(r).to_iterable_dataset(),
}


def spelled(records):
    """All that a model would get. A string tells 6 from 6.0."""
    return [(r.number, r.blank or json.dumps([r.prompt, r.text, r.chat])) for r in records]


def read(path, **keys):
    with open_records(path, None, Keys(**keys)) as records:
        return list(records)


@pytest.mark.filterwarnings("ignore:.*(typed table|taken as CSV's quoting)")
@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(
    "kind", ["texts", "completions", "chats", "ShareGPT", "answers", "tool calls"]
)
def test_the_same_records_give_one_result(kind, seed, tmp_path):
    records = some_records(kind, seed)
    right, report = spelled(as_records(records, Keys())), pg.score(records, MODEL)
    assert (len(report.documents), report.skipped_records) == (5, 1)
    for name, write in FILES.items():
        with warnings.catch_warnings(action="ignore"):
            write(records, tmp_path / name)
        assert spelled(read(tmp_path / name)) == right, name
    for name, convert in IN_MEMORY.items():
        assert spelled(as_records(convert(records), Keys())) == right, name
    assert pg.score(frame(records), MODEL) == pg.score(dataset(records), MODEL) == report


def test_the_type_json_keeps_its_nulls_and_its_points(tmp_path):
    call = {"function": {"name": "f", "arguments": {"zoom": 2.0, "unit": None}}}
    records = [{"messages": [{"role": "assistant", "content": "", "tool_calls": [call]}]}]
    typed = with_json_type(records)
    typed.to_parquet(tmp_path / "x.parquet")
    right = spelled(as_records(records, Keys()))
    assert spelled(read(tmp_path / "x.parquet")) == spelled(as_records(typed, Keys())) == right


def test_parquet_is_not_unpacked_hundreds_of_rows_at_a_time(tmp_path):
    parquet.write_table(pyarrow.table({"text": ["a" * 10**5] * 300}), tmp_path / "x.parquet")
    before = pyarrow.total_allocated_bytes()
    with open_records(tmp_path / "x.parquet", None, Keys()) as records:
        assert max(pyarrow.total_allocated_bytes() for _ in records) - before < 5 * 10**6


@pytest.fixture
def texts(tmp_path):
    def texts(name, data):
        (tmp_path / name).write_text(data, encoding="utf-8")
        return [record.text for record in read(tmp_path / name)]

    return texts


@pytest.mark.parametrize(
    ("name", "data", "right"),
    [
        ("x.tsv", 'id\ttext\n1\t"Stop," he said.\n', ['"Stop," he said.']),
        ("x.tsv", 'id\ttext\n1\t"Stop."\n2\tA 6" nail\n', ['"Stop."', 'A 6" nail']),
        ("x.tsv", 'id\ttext\n1\t"""Stop."""\n', ['"Stop."']),
        ("x.tsv", "text\nslow, then fast\n", ["slow, then fast"]),
        ("x.csv", "ID;Text\n1;a, b\n", ["a, b"]),
        ("x.csv", "sep=;\ntext\na, b\n", ["a, b"]),
        ("x.csv", 'id;"two\nlines";text\n1;2;a\n', ["a"]),
        ("x.csv", "id|text\n1|a\n", ["a"]),
        ("x.csv", 'id, text\n1, "a, b"\n', ["a, b"]),
        ("x.csv", "id,text\n1,a,\n\ufeffid,text\n2,b\n", ["a", "b"]),
        ("x.csv", "Text\na\n\nb\n\n", ["a", "", "b"]),
        ("x.csv", "Text,text\na,b\n", ["b"]),
        ("x.jsonl", '{"Text": "a"}\n{"text": NaN}', ["a", ""]),
    ],
)
def test_a_table_as_people_save_it(texts, name, data, right):
    assert texts(name, data) == right


@pytest.mark.parametrize(
    ("name", "data", "right", "doubt"),
    [
        ("x.tsv", 'id\ttext\n1\t"Go.\n2\tNow."\n', ['"Go.', 'Now."'], "part of the text"),
        ("x.tsv", 'id\ttext\n1\t"Go, now."\n', ["Go, now."], "CSV's quoting"),
        ("x.csv", "Study 2;\n;\nid;text\n1;a\n", ["a"], "header .* is on line 3"),
    ],
)
def test_a_reading_that_the_file_leaves_open_is_stated(texts, name, data, right, doubt):
    with pytest.warns(SettingWarning, match=doubt):
        assert texts(name, data) == right


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("x.txt", "Item ID\tText\n1\ta\n", "documents='csv'"),
        ("x.csv", "kind;body\ntext;a\nimage;b\n", r"its keys are \['kind', 'body'\]"),
        ("x.csv", "Text,TEXT\na,b\n", 'two columns named "text"'),
        ("x.csv", 'id,text\n1,"Stop," he said.\n', "line 2 .* quotation mark"),
        ("x.tsv", 'id\ttext\n1\t"Stop," he said.\n2\ta\tb\n', "line 3 has 3 cells"),
        ("x.csv", "text\n\"[{'role': 'user', 'content': 'a'}]\"\n", "list of messages"),
        ("x.csv", "messages\n\"[{'role': 'user', 'content': 'a\"\n", "cut short"),
    ],
)
def test_a_table_is_refused_for_its_true_cause(texts, name, data, cause):
    with pytest.raises(ValueError, match=cause):
        texts(name, data)
