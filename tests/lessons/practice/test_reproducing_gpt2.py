"""What practice/reproducing-gpt2.md says holds in its results."""

from itertools import pairwise

import numpy as np
import pytest

from experiments.wikitext import LLAMA_CPP, PAPER, headlines, tally
from lessons.practice import reproducing_gpt2
from recordings import recording, stored
from scripts.evidence.store import revision


def test_each_step_towards_the_harness_lowers_the_perplexity_in_both_units():
    page = reproducing_gpt2
    steps = [page.GUIDE, page.FILE, page.ARTICLES, page.HARNESS]
    assert all(np.diff([step.perplexity for step in steps]) < 0)
    assert all(np.diff([step.word_perplexity for step in steps]) < 0)


RUNS = recording("wikitext")


def test_the_text_is_the_whole_official_test_split():
    official = "173c87a53759e0201f33e0ccf978e510c2042d7f2cb78229d9a50d79b9e7dd08"
    assert (RUNS["text"]["sha256"], RUNS["text"]["bytes"]) == (official, 1_290_590)


@pytest.mark.models
def test_the_model_is_still_the_one_that_was_run():
    [(model, commit)] = stored("wikitext")["models"].items()
    assert (model, commit) == ("openai-community/gpt2", revision(model))


def test_the_guides_protocol_gives_the_published_figure():
    assert (round(tally("guide").perplexity, 2), tally("guide").tokens) == (29.94, 287_363)


def test_the_harness_protocol_gives_the_published_figure():
    assert round(tally("harness").word_perplexity, 2) == 37.37


def test_the_llama_cpp_protocol_gives_what_the_tool_printed():
    assert RUNS["runs"]["llama_cpp"]["windows"] == LLAMA_CPP["chunks"]
    assert tally("llama_cpp").perplexity == pytest.approx(LLAMA_CPP["perplexity"], rel=1e-4)


def test_no_protocol_gives_the_papers_figure():
    assert all(abs(value - PAPER) > 0.05 for value in headlines().values())


def test_each_gap_runs_the_way_that_the_page_says():
    ppl = {name: tally(name).perplexity for name in RUNS["runs"]}
    assert ppl["guide_overlapping"] < ppl["guide"]
    assert ppl["llama_cpp"] < ppl["whole_chunks"] > ppl["file"]
    assert ppl["file"] < ppl["lines"] < RUNS["per_line"]["mean"]
    assert tally("harness").total_nats < min(tally(n).total_nats for n in ("guide", "articles"))


def test_short_lines_are_a_sliver_of_the_text_and_most_of_the_mean():
    short, lines = RUNS["per_line"]["short"], RUNS["runs"]["lines"]
    assert short["tokens"] < 0.05 * lines["tokens"]
    assert short["sum_of_perplexities"] > 0.5 * RUNS["per_line"]["mean"] * lines["windows"]


def test_every_doubling_of_the_context_lowers_the_loss():
    losses = [band["total_nats"] / band["tokens"] for band in RUNS["by_context"]]
    assert all(more > less for more, less in pairwise(losses))
