"""Masked arrays, and tensors of any precision, in every public function."""

import math

import numpy as np
import pytest
from pytest import approx

import perplexity_guide as pg
from perplexity_guide import Tally

MASKED = np.ma.array([0.5, 0.5, 1e-9], mask=[0, 0, 1])


@pytest.mark.parametrize(
    "probs",
    [MASKED, [MASKED, MASKED], list(MASKED), np.ma.masked_invalid([0.5, math.nan])],
    ids=["array", "rows", "entries", "invalid"],
)
def test_a_masked_probability_is_not_scored(probs):
    assert pg.perplexity(probs) == 2
    assert Tally.from_probs(probs).perplexity == approx(2)
    assert pg.cross_entropy(probs) == pg.surprisal(probs).mean() == 1


def test_a_masked_array_is_computed_in_float64():
    probs = np.array([0.3, 0.7], np.float16)
    assert pg.surprisal(np.ma.array(probs)).tolist() == pg.surprisal(probs.tolist()).tolist()


def test_a_masked_array_combines_with_a_mask():
    assert Tally.from_logprobs(np.ma.log2(MASKED), base=2, mask=[0, 1, 1]).tokens == 1
    assert Tally.from_probs([0.5] * 3, mask=np.ma.array([1, 1, 1], mask=[0, 0, 1])).tokens == 2
    assert pg.surprisal(MASKED).tolist() == [1, 1, None]
    with pytest.raises(ValueError, match="no tokens"):
        pg.perplexity(np.ma.masked_all(3))


def test_a_masked_logit_or_outcome_has_probability_zero():
    logits = np.ma.array([[0, 0, 9]] * 2, mask=[[0, 0, 1]] * 2)
    assert pg.softmax(logits).tolist() == [[0.5, 0.5, 0]] * 2
    for form in (logits, list(logits)):
        assert Tally.from_aligned_logits(form, [0, 1]).perplexity == approx(2)
    assert pg.entropy(np.ma.array([0.5, 0.5, 7], mask=[0, 0, 1])) == 1
    assert pg.kl_divergence([0.5, 0.25, 0.25], MASKED) == math.inf


def test_a_masked_target_is_not_scored():
    targets = np.ma.array([0, 99], mask=[0, 1])
    assert Tally.from_aligned_logits(np.zeros((2, 4)), targets).tokens == 1


def test_a_tally_holds_python_numbers():
    total = sum([Tally(np.float16(345.5), np.int8(100), np.uint8(200), np.array([3]))] * 1000)
    assert total == Tally(345_500, 100_000, 200_000, 3000)
    assert [type(each) for each in (total.total_nats, total.tokens)] == [float, int]
    assert type(Tally(np.float32(3), 1).total_nats) is float
    with pytest.raises(ValueError, match=r"total_nats must be one number, not .* shape \(2,\)"):
        Tally(np.ones(2), 2)


def test_windows_count_in_python_numbers():
    assert pg.windows(*np.array([250, 200, 100], np.uint8)) == pg.windows(250, 200, 100)


@pytest.mark.parametrize("form", [list, np.array])
def test_a_distribution_typed_by_hand_must_sum_closely_to_one(form):
    with pytest.raises(ValueError, match="must sum to 1"):
        pg.entropy(form([2.0**-n for n in range(1, 9)]))


@pytest.mark.parametrize("form", [np.array, list, iter, lambda p: p.astype(np.float32)])
def test_a_float16_distribution_may_sum_loosely_to_one_in_any_form(form):
    assert pg.entropy(form(np.array([0.5 + 2**-11, 0.5], np.float16))) == approx(1)


@pytest.mark.parametrize("probs", [[0.333] * 3, [0.5 + 2**-12, 0.5]])
def test_a_float32_distribution_must_sum_closely_to_one(probs):
    with pytest.raises(ValueError, match="must sum to 1"):
        pg.entropy(np.array(probs, np.float32))


@pytest.mark.parametrize(
    ("call", "name"),
    [
        (pg.surprisal, "probabilities"),
        (pg.entropy, "probabilities"),
        (lambda word: pg.surprisal(0.5, base=word), "the base"),
        (lambda word: pg.softmax([0, 1], temperature=word), "the temperature"),
        (lambda word: Tally.from_aligned_logits([[0]], [0], ignore_index=word), "ignore_index"),
    ],
)
def test_an_argument_that_is_not_a_number_is_named(call, name):
    with pytest.raises(ValueError, match=f"^{name} must be numbers"):
        call("cat")


@pytest.mark.models
def test_bfloat16_losses_are_summed_in_float64():
    import torch

    loss = torch.tensor(346.0, dtype=torch.bfloat16, requires_grad=True)
    total = sum(Tally(loss, torch.tensor(100)) for _ in range(1000))
    assert total == Tally(346_000, 100_000)


@pytest.mark.models
@pytest.mark.parametrize("dtype", ["bfloat16", "float16"])
@pytest.mark.parametrize("size", [5, 150_000])
def test_a_softmax_in_half_precision_is_a_distribution(dtype, size):
    import torch

    logits = torch.randn(20, size, generator=torch.manual_seed(0)).mul(3).to(getattr(torch, dtype))
    for row in logits:
        exact, rounded = row.double().softmax(0), row.softmax(0)
        expected = approx(pg.distribution_perplexity(exact), rel=0.02)
        assert pg.distribution_perplexity(rounded) == expected
        assert pg.distribution_perplexity(rounded.float().numpy()) == expected
        assert pg.kl_divergence(rounded, exact) < 0.01


@pytest.mark.models
@pytest.mark.parametrize("dtype", ["bfloat16", "float32"])
def test_lists_of_tensors_that_need_gradients(dtype):
    import torch

    def tensor(value):
        return torch.tensor(value, dtype=getattr(torch, dtype), requires_grad=True)

    halves, rows = [tensor(0.5), tensor(0.5)], [tensor([1.0, 1.0]), tensor([2.0, 2.0])]
    assert pg.perplexity(halves) == pg.perplexity(iter(halves)) == 2
    assert pg.distribution_perplexity(halves) == 2
    assert Tally.from_probs([halves]).perplexity == approx(2)
    assert pg.kl_divergence(halves, halves) == 0
    assert pg.surprisal(halves, base=tensor(2.0)).tolist() == [1, 1]
    assert Tally.from_logprobs([-row for row in rows], base=2).bits_per_token == approx(1.5)
    assert pg.softmax(rows, temperature=tensor(2.0)).tolist() == [[0.5, 0.5]] * 2
    assert Tally.from_aligned_logits(rows, list(torch.tensor([0, 1]))).perplexity == approx(2)
