import math

import pytest
from pytest import approx

from experiments import estimates
from perplexity_guide import Tally

A = [Tally(200, 100), Tally(900, 300), Tally(150, 50)]


@pytest.mark.parametrize(("count", "trials"), [(0, 20), (17, 20), (10, 10), (779, 984)])
def test_the_ends_of_wilsons_interval_are_where_the_score_test_rejects(count, trials):
    found = estimates.proportion(count, trials)
    assert 0 <= found.low < found.high <= 1
    for end in (found.low, found.high):
        assert (found.value - end) ** 2 == approx(1.959964**2 * end * (1 - end) / trials, abs=1e-8)


def test_the_interval_of_a_mean_is_about_two_standard_errors_each_way():
    assert estimates.mean([-1, 1] * 200) == approx((0, -0.098, 0.098), abs=0.006)


def test_perplexity_pools_the_tokens():
    assert estimates.perplexity(A) == approx((math.exp(1250 / 450), math.exp(2), math.exp(3)))


def test_a_ratio_is_paired():
    b = [Tally(a.total_nats + a.tokens * math.log(2), a.tokens) for a in A]
    assert estimates.ratio(A, b) == approx((2, 2, 2))
