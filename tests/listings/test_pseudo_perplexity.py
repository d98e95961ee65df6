"""The masked-model program on real BERT, against the published figure and the model's own loss."""

import pytest
import torch
from pytest import approx

from scripts.evidence.record.shared.regions import run_listing

pytestmark = pytest.mark.models


@pytest.fixture
def program():
    return run_listing("pseudo_perplexity").names


def test_hello_world_has_the_published_scores(program):
    # From the README of https://github.com/awslabs/mlm-scoring, which ran MXNet.
    logprobs = program.pseudo_logprobs("Hello world!")
    assert logprobs.tolist() == approx([-6.1267, -5.5014, -0.7825], abs=1e-3)
    assert logprobs.sum().item() == approx(-12.4107, abs=1e-3)


@pytest.mark.parametrize(
    ("hide_rest", "place", "shown"),
    [
        (False, 1, "a [MASK] ##si ##chord fell"),
        (True, 1, "a [MASK] [MASK] [MASK] fell"),
        (True, 2, "a harp [MASK] [MASK] fell"),
        (True, 0, "[MASK] harp ##si ##chord fell"),
    ],
)
def test_each_score_is_the_models_loss_with_the_right_tokens_hidden(
    program, hide_rest, place, shown
):
    to_ids = program.tokenizer.convert_tokens_to_ids
    ids = torch.tensor([to_ids(["[CLS]", *shown.split(), "[SEP]"])])
    labels = torch.full_like(ids, -100)
    labels[0, place + 1] = to_ids(["a", "harp", "##si"][place])
    logprobs = program.pseudo_logprobs("a harpsichord fell", hide_rest)
    assert -logprobs[place].item() == approx(
        program.model(ids, labels=labels).loss.item(), abs=1e-4
    )


def test_the_masks_name_in_a_text_stays_text(program):
    assert len(program.pseudo_logprobs("[MASK]")) > 2  # two brackets and the letters


@pytest.mark.parametrize("text", ["", " \n", "cat " * 511])
def test_no_tokens_or_too_many_are_refused(program, text):
    with pytest.raises(ValueError, match="1 to 510 tokens"):
        program.pseudo_logprobs(text)
