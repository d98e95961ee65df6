"""The tutorial's program on the real model, against PyTorch, Transformers and the library."""

import math

import pytest
import torch
import torch.nn.functional as F
from pytest import approx

import perplexity_guide as pg
from scripts.evidence.record.shared.regions import run_listing

pytestmark = pytest.mark.models

TEXTS = ["the cat sat on the mat", "né 猫🙂", "the", "A big dog ran fast, and then it slept."]


@pytest.fixture
def program():
    return run_listing("six_steps").names


def model_nats(program, row, first_target=1):
    """The NLL of row[first_target:], from the model's own loss, with no padding."""
    ids = torch.tensor([row])
    labels = ids.clone()
    labels[0, :first_target] = -100
    return program.model(ids, labels=labels).loss.item() * (len(row) - first_target)


def test_loss_is_that_of_pytorch_the_model_and_the_library(program):
    ids, logits = program.ids, program.logits
    loss = program.loss.item()
    assert loss == approx(F.cross_entropy(logits[0, :-1], ids[0, 1:]).item(), rel=1e-5)
    assert loss == approx(model_nats(program, ids[0].tolist()) / 6, rel=1e-5)
    tally = pg.Tally.from_aligned_logits(logits[:, :-1].numpy(), ids[:, 1:].numpy())
    assert (loss, program.bits.item()) == approx((tally.nats_per_token, tally.bits_per_token), 1e-5)


@pytest.mark.parametrize("side", ["left", "right"])
def test_padding_changes_no_tokens_surprisal(program, side):
    rows = [[program.START, *program.encode(text)] for text in TEXTS]
    ids, mask = program.pad(rows, side)
    assert mask[2, 0] == (side == "right")
    surprisals = program.score_batch(ids, mask).split([len(row) - 1 for row in rows])
    assert [c.sum().item() for c in surprisals] == approx(
        [model_nats(program, r) for r in rows], 1e-4
    )


@pytest.mark.parametrize("side", ["left", "right"])
def test_a_real_end_token_is_scored_though_pads_share_its_id(program, side):
    end = program.tokenizer.pad_token_id
    assert end == program.tokenizer.eos_token_id
    rows = [[*program.encode("The end."), end], program.encode("the cat sat on the mat")]
    surprisals = program.score_batch(*program.pad(rows, side))
    assert len(surprisals) == 3 + 5  # with no start token, each row's first token is context only
    assert surprisals[:3].sum().item() == approx(model_nats(program, rows[0]), rel=1e-4)


def test_one_token_is_scored_after_the_start_token_and_refused_without(program):
    (cat,) = program.encode("cat")
    prob = program.model(torch.tensor([[program.START]])).logits[0, 0].softmax(-1)[cat].item()
    assert program.perplexity(program.score_text("cat", 8, 4)) == approx(1 / prob, rel=1e-3)
    with pytest.raises(ValueError, match="no tokens"):
        program.perplexity(program.score_batch(*program.pad([[cat]], "right")))


@pytest.mark.parametrize(
    ("repeats", "window", "stride"), [(1, 16, 15), (1, 20, 7), (1, 56, 1), (19, 1024, 1000)]
)
def test_windows_score_each_token_once(program, repeats, window, stride):
    text = " ".join([program.TEXT] * repeats)
    tokens = program.encode(text)
    assert len(tokens) >= window  # with the start token, it does not fit
    expected = sum(
        model_nats(
            program, [program.START, *tokens[w.start : w.stop]], w.first_target - w.start + 1
        )
        for w in pg.windows(len(tokens), window, stride, prefix=1)
    )
    surprisals = program.score_text(text, window, stride)
    assert len(surprisals) == len(tokens)
    assert surprisals.sum().item() == approx(expected, rel=1e-4)


def test_bits_per_byte_is_the_librarys(program):
    row = [program.START, *program.encode(program.TEXT)]
    tally = pg.Tally(model_nats(program, row), len(row) - 1).with_text(program.TEXT)
    surprisals = program.surprisals
    assert program.bits_per_byte(surprisals, program.TEXT) == approx(tally.bits_per_byte, rel=1e-4)
    assert program.perplexity(surprisals) == approx(tally.perplexity, rel=1e-4)


def test_the_end_tokens_name_in_a_text_stays_text(program):
    ids = program.encode("a <|endoftext|> b")
    assert program.START not in ids
    assert program.tokenizer.decode(ids) == "a <|endoftext|> b"


def test_a_huge_loss_gives_infinity(program):
    assert program.perplexity(torch.tensor([700.0, 900.0]).double()) == math.inf


@pytest.mark.parametrize(("window", "stride"), [(8, 8), (8, 0), (1025, 512)])
def test_impossible_windows_are_refused(program, window, stride):
    with pytest.raises(ValueError, match="stride < window <= 1024"):
        program.score_text("the cat", window, stride)


def test_an_empty_text_is_refused(program):
    nothing = program.score_text("", 8, 4)
    with pytest.raises(ValueError, match="no tokens"):
        program.perplexity(nothing)
    with pytest.raises(ValueError, match="no bytes"):
        program.bits_per_byte(nothing, "")
