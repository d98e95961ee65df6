import json
import math
from dataclasses import replace
from pathlib import Path

import pytest

from perplexity_guide import Tally
from perplexity_guide.reports.encoding import strict_json
from perplexity_guide.reports.report import (
    MOST_WINDOWS,
    WindowTotal,
    read_report,
)
from perplexity_guide.reports.report.reading import MAX_MEGABYTES
from perplexity_guide.reports.summary import sentence, summary

# Written by version 1.0.0. Never renew it: people keep reports, and this one stands for theirs.
RELEASED = Path(__file__).parents[2] / "data" / "report-format-1.json"


@pytest.fixture
def reopen(tmp_path):
    def reopen(text):
        (tmp_path / "report.json").write_bytes(text.encode())
        return read_report(tmp_path / "report.json")

    return reopen


def test_a_released_report_still_opens():
    report, stored = read_report(RELEASED), json.loads(RELEASED.read_text())
    assert report.protocol.model == "distilbert/distilgpt2"
    assert (report.protocol.window, report.protocol.stride, report.protocol.bos) == (32, 16, True)
    assert len(report.documents) == 4
    assert report.total.perplexity == pytest.approx(stored["perplexity"])


def test_no_released_key_has_changed():
    stored = json.loads(RELEASED.read_text())
    written = json.loads(read_report(RELEASED).to_json())
    assert written["protocol"].pop("scored") == "text"
    for key, value in stored.items():
        assert written[key] == (pytest.approx(value) if isinstance(value, float) else value)


def test_a_resaved_report_with_more_keys_opens_alike(reopen):
    data = json.loads(RELEASED.read_text(), parse_int=float) | {"note": "mine"}
    text = "\ufeff" + json.dumps(data, indent=4, sort_keys=True).replace("\n", "\r\n")
    assert reopen(text) == read_report(RELEASED)


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-8-sig"])
def test_a_report_saved_by_powershell_opens_alike(tmp_path, encoding):
    (tmp_path / "report.json").write_text(RELEASED.read_text(), encoding, newline="\r\n")
    assert read_report(tmp_path / "report.json") == read_report(RELEASED)


def test_the_largest_report_is_within_the_readers_limit():
    largest, nats = 10**8, 1.2345678901234567e-100
    one, two = (
        replace(
            read_report(RELEASED),
            documents=[Tally(nats, largest, largest, largest)] * count,
            windows=[WindowTotal(MOST_WINDOWS, largest, 2 * largest, largest, nats)] * count,
            records=[MOST_WINDOWS] * count,
        )
        for count in (1, 2)
    )
    assert (len(two.to_json()) - len(one.to_json())) * MOST_WINDOWS < MAX_MEGABYTES * 10**6


@pytest.mark.parametrize(("nats", "written"), [(math.inf, "inf"), (1600.0, 1600.0)])
def test_infinity_is_a_string_and_comes_back(reopen, nats, written):
    report = replace(
        read_report(RELEASED),
        documents=[Tally(nats, 2, 5, 1)],
        windows=[WindowTotal(0, 0, 2, 0, nats)],
    )
    data = json.loads(report.to_json(), parse_constant=pytest.fail)
    assert (data["perplexity"], data["word_perplexity"]) == ("inf", "inf")
    assert data["total_nats"] == data["windows"][0]["total_nats"] == written
    assert reopen(report.to_json()) == report
    assert "perplexity of inf" in summary(report)


def test_nan_is_never_written():
    with pytest.raises(ValueError, match="not JSON compliant"):
        strict_json([math.nan])


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda r: r.update(format=2), "has format 2"),
        (lambda r: r.pop("format"), 'no "format"'),
        (lambda r: r["protocol"].pop("stride"), 'the protocol has no "stride"'),
        (lambda r: r["protocol"].update(bos="yes"), "true or false"),
        (lambda r: r["protocol"].update(model=None), "must be text"),
        (lambda r: r.update(documents={}), "must be a list"),
        (lambda r: r["documents"].append(3), "a document is not a JSON object"),
        (lambda r: r["documents"][0].update(tokens=True), "whole number"),
        (lambda r: r["documents"][0].update(tokens=1.5), "whole number"),
        (lambda r: r["documents"][0].update(total_nats=math.nan), "0 or more"),
        (lambda r: r["documents"][0].update(total_nats=-1), "0 or more"),
        (lambda r: r["documents"][0].update(total_nats=10**400), "0 or more"),
        (lambda r: r["documents"].pop(), "documents do not add up"),
        (lambda r: r.update(bytes=1), "documents do not add up"),
        (lambda r: r["windows"].pop(), "windows do not add up"),
        (lambda r: r["windows"][0].update(document=9), "outside the documents"),
        (lambda r: r["windows"][0].update(stop=0), "has no target"),
    ],
)
def test_a_damaged_report_is_refused_with_the_cause(reopen, damage, message):
    data = json.loads(RELEASED.read_text())
    damage(data)
    with pytest.raises(ValueError, match=f"report.json is not a report.*{message}"):
        reopen(json.dumps(data))


@pytest.mark.parametrize("text", ["Perplexity 29.94", "[]", "[" * 100_000], ids=len)
def test_other_files_are_refused(reopen, text):
    with pytest.raises(ValueError, match="is not a report of score --json"):
        reopen(text)


def test_the_sentence_holds_the_whole_protocol():
    report = read_report(RELEASED)
    protocol, words = report.protocol, sentence(report)
    stated = [protocol.model, protocol.model_revision[:12], protocol.text_sha256[:12]]
    stated += ["4 documents, one a line", "window of 32", "stride of 16", "<|endoftext|> opening"]
    stated += ["float32 on cpu", "transformers 5.27.1", f"{report.total.tokens} scored tokens"]
    assert [part for part in stated if part not in words] == []


@pytest.mark.parametrize(
    ("flaw", "warning"),
    [
        ({"unscored_tokens": 3}, "3 tokens of the text went unscored"),
        ({"lossless": False}, "altered"),
    ],
)
def test_unscored_bytes_are_flagged_beside_the_figures_that_they_lower(flaw, warning):
    report = read_report(RELEASED)
    lines = summary(replace(report, **flaw)).splitlines()
    assert [warning in line for line in lines] == [False, True, True, False, True]
    assert warning not in summary(report)
