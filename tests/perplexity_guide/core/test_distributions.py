import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

import perplexity_guide as pg

SOURCE, MODEL = [1 / 2, 1 / 4, 1 / 4], [1 / 4, 1 / 4, 1 / 2]


def test_entropy_and_divergence_by_hand():
    assert pg.entropy(SOURCE) == 1 / 2 * 1 + 1 / 4 * 2 + 1 / 4 * 2
    assert pg.entropy(SOURCE, base=4) == 0.75
    assert pg.distribution_perplexity(SOURCE) == approx(2**1.5)
    assert pg.kl_divergence(SOURCE, MODEL) == 1 / 2 * (2 - 1) + 1 / 4 * (1 - 2)
    assert pg.kl_divergence(SOURCE, MODEL, base=4) == 0.125


def test_an_outcome_that_never_happens_is_free_and_one_ruled_out_is_not():
    assert pg.distribution_perplexity([1, 0, 0]) == 1
    assert pg.kl_divergence([1, 0, 0], [0.5, 0.5, 0]) == 1
    assert pg.kl_divergence([0.5, 0.5], [1, 0]) == math.inf


def test_rounding_in_a_sum_is_forgiven_and_taken_out():
    assert pg.entropy([0.50002, 0.50002]) == 1


def test_softmax_by_hand():
    logits = np.log([[1, 3], [4, 4]])
    assert pg.softmax(logits) == approx(np.array([[1 / 4, 3 / 4], [1 / 2, 1 / 2]]))
    assert pg.softmax(logits[0], temperature=0.5) == approx([1 / 10, 9 / 10])
    assert pg.softmax([logits]) == approx(np.array([[[1 / 4, 3 / 4], [1 / 2, 1 / 2]]]))
    assert pg.softmax([7]) == [1]


def test_extreme_logits_stay_finite_or_become_zero():
    assert pg.log_softmax([1e308, -1e308, -math.inf]).tolist() == [0, -math.inf, -math.inf]
    assert pg.softmax([[1000, 1000], [-1000, -1000]]) == approx(np.full((2, 2), 0.5))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: pg.entropy([0.5, 0.25]), "^a distribution must sum to 1, .* sums to 0.75$"),
        (lambda: pg.entropy([]), "sums to 0$"),
        (lambda: pg.entropy([[0.5, 0.5]]), r"^a distribution is one row .* \(1, 2\)$"),
        (lambda: pg.entropy(1), r"^a distribution is one row .* \(\)$"),
        (lambda: pg.kl_divergence([1], SOURCE), "^the source has 1 outcomes, .* has 3$"),
        (lambda: pg.softmax([0, 1], 0), "^the temperature must be .* not 0$"),
        (lambda: pg.softmax([0, 1], math.inf), "temperature"),
        (lambda: pg.softmax(3), "^logits need a last axis .* vocabulary$"),
        (lambda: pg.softmax([[]]), "last axis"),
        (lambda: pg.softmax(["cat"]), "^logits must be numbers"),
        (lambda: pg.softmax([0, math.nan]), "^the largest logit .* finite, but one is NaN$"),
        (lambda: pg.softmax([-math.inf]), "one is -inf"),
    ],
)
def test_bad_input_is_refused_with_the_cause(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@given(st.lists(st.tuples(st.floats(-20, 20), st.floats(-20, 20)), min_size=1, max_size=9))
def test_cross_entropy_is_entropy_plus_a_divergence_that_is_never_negative(pairs):
    p, q = pg.softmax(np.transpose(pairs))
    assert pg.kl_divergence(p, q) >= pg.kl_divergence(p, p) == 0
    assert pg.entropy(p) + pg.kl_divergence(p, q) == approx(-np.sum(p * np.log2(q)), abs=1e-9)
