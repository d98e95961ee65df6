"""The command, `pg.score` and `scoring.score` give reports of the same texts that compare."""

import itertools
import json

import pytest

import perplexity_guide as pg
from perplexity_guide import scoring
from perplexity_guide.cli import main, preparing
from perplexity_guide.reports.comparison import compare
from perplexity_guide.reports.report import read_report
from tests.table_model import TableModel

MODEL = TableModel()


@pytest.mark.parametrize(
    "texts", [["a", "", "b"], ["", "low water", " \n", "high water", ""], ["", "ebb tide " * 9]]
)
def test_every_way_to_score_gives_reports_that_compare(texts, tmp_path, monkeypatch):
    monkeypatch.setattr(preparing, "load_model", lambda *_: MODEL)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "texts.json").write_text(json.dumps(texts))
    assert main(["score", "texts.json", "--model", "table", "--output", "command.json"]) == 0
    (tmp_path / "kept.json").write_text(scoring.score(texts, MODEL).to_json())
    skipping, keeping = pg.score(texts, MODEL), read_report("kept.json")

    assert [document.tokens for document in keeping.documents] == list(map(len, texts))
    for a, b in itertools.permutations([read_report("command.json"), skipping, keeping], 2):
        found = compare(a, b, resamples=1000)
        assert (found.measure, found.a, found.ratio) == ("perplexity", skipping.perplexity, 1)
        assert tuple(found.interval) == (1, 1)


def test_a_comparison_says_when_it_leaves_out_scored_white_space():
    texts = ["a", "  ", "b"]
    found = compare(pg.score(texts, MODEL), scoring.score(texts, MODEL))
    assert "B's tokens in blank texts are left out: 2." in found.warnings


def test_other_texts_are_still_refused():
    with pytest.raises(ValueError, match="different texts"):
        compare(pg.score(["a", "b"], MODEL), scoring.score(["a", "", "c"], MODEL))
