"""The bootstrap, held to a full enumeration of resamples and to simulated test sets."""

import itertools
import math

import numpy as np
import pytest

from perplexity_guide import Tally
from perplexity_guide.reports import bootstrap
from perplexity_guide.reports.bootstrap import (
    Interval,
    check_draws,
    interval,
    paired_interval,
    resampled_losses,
)

TOKENS = [100, 200, 150, 50, 300, 200]
BEFORE = [2.1, 3.0, 2.5, 3.6, 2.2, 2.8]
AFTER = [2.12, 3.03, 2.51, 3.64, 2.22, 2.83]


def tallies(losses, tokens=TOKENS):
    return [Tally(loss * n, int(n)) for loss, n in zip(losses, tokens, strict=True)]


@pytest.mark.parametrize("seed", range(3))
def test_exercise_12_the_paired_interval_excludes_one(seed):
    exact = (1.0174, 1.0305)  # over all 6^6 resamples
    a, b = tallies(BEFORE), tallies(AFTER)
    assert tuple(paired_interval(a, b, seed=seed)) == pytest.approx(exact, abs=5e-4)
    assert tuple(paired_interval(a, b, resamples=10**6, seed=seed)) == pytest.approx(
        exact, abs=1e-4
    )


def test_exercise_12_the_separate_intervals_overlap():
    before, after = interval(tallies(BEFORE)), interval(tallies(AFTER))
    every = [
        math.exp(sum(BEFORE[i] * TOKENS[i] for i in drawn) / sum(TOKENS[i] for i in drawn))
        for drawn in itertools.product(range(6), repeat=6)
    ]
    assert tuple(before) == pytest.approx(np.quantile(every, [0.025, 0.975]), rel=0.01)
    assert before.low < after.low < before.high


def test_the_seed_fixes_the_interval():
    a, b = tallies(BEFORE), tallies(AFTER)
    assert paired_interval(a, b, seed=1) == paired_interval(a, b, seed=1) != paired_interval(a, b)


def test_a_model_against_itself_gives_exactly_one():
    assert paired_interval(tallies(BEFORE), tallies(BEFORE)) == (1, 1)


def test_swapping_the_models_inverts_the_interval():
    low, high = paired_interval(tallies(BEFORE), tallies(AFTER))
    assert tuple(paired_interval(tallies(AFTER), tallies(BEFORE))) == pytest.approx(
        (1 / high, 1 / low)
    )


def test_bits_per_byte_ignores_the_token_counts():
    a = [Tally(100, 30, bytes=90), Tally(400, 50, bytes=200)]
    b = [Tally(90, 7, bytes=90), Tally(200, 99, bytes=200)]
    assert tuple(paired_interval(a, b, "bits_per_byte")) == pytest.approx((200 / 400, 90 / 100))


def test_a_resample_with_nothing_scored_is_left_out():
    found = paired_interval([Tally(), Tally(1, 1)], [Tally(), Tally(2, 1)])
    assert tuple(found) == pytest.approx((math.e, math.e))


def test_a_ratio_too_large_for_a_float_is_infinite():
    assert paired_interval([Tally(1, 1)] * 2, [Tally(900, 1)] * 2) == (math.inf, math.inf)


def coverage(documents, measure, trials=600):
    """How often the interval holds the ratio of the population that the test sets come from."""
    rng = np.random.default_rng(documents)
    tokens = rng.lognormal(5, 0.6, 20_000).round()
    before = rng.normal(3, 0.4, tokens.size)
    after = before + 0.01 * before + rng.normal(0, 0.3 / np.sqrt(tokens))
    mean_a, mean_b = (np.average(losses, weights=tokens) for losses in (before, after))
    truth = math.exp(mean_b - mean_a) if measure == "perplexity" else mean_b / mean_a
    hits = 0
    for trial in range(trials):
        drawn = rng.integers(tokens.size, size=documents)
        a, b = (
            [Tally(losses[i] * tokens[i], int(tokens[i]), 4 * int(tokens[i])) for i in drawn]
            for losses in (before, after)
        )
        hits += truth in paired_interval(a, b, measure, resamples=1000, seed=trial)
    return hits / trials


@pytest.mark.parametrize("measure", ["perplexity", "bits_per_byte"])
def test_the_interval_holds_the_truth_about_95_times_in_100(measure):
    assert 0.925 <= coverage(100, measure) <= 0.975  # three standard errors of 600 trials


def test_with_few_documents_the_interval_is_too_narrow():
    assert coverage(5, "perplexity") < 0.88


TWO = [Tally(1, 1), Tally(2, 1)]


@pytest.mark.parametrize(
    ("a", "b", "options", "cause"),
    [
        (TWO[:1], TWO[:1], {}, "at least 2 documents, not 1"),
        ([], [], {}, "at least 2 documents, not 0"),
        (TWO, TWO * 2, {}, "there are 2 and 4"),
        (TWO, [Tally()] * 2, {}, "need tokens"),
        (TWO, TWO, {"measure": "bits_per_byte"}, "need bytes"),
        (
            TWO,
            TWO,
            {"measure": "bpb"},
            "^the measure must be one of perplexity, bits_per_byte, not",
        ),
        (TWO, [Tally(math.inf, 1)] * 2, {}, "^a document has an infinite loss"),
        (TWO, [Tally(1e308, 1)] * 2, {}, "infinite loss"),
        (
            [Tally(0, 1, 1)] * 2,
            [Tally(0, 1, 1)] * 2,
            {"measure": "bits_per_byte"},
            "^both models have a loss of zero",
        ),
        (TWO, TWO, {"resamples": 999}, "from 1,000 to 1,000,000"),
        (TWO, TWO, {"resamples": 10**6 + 1}, "from 1,000 to 1,000,000"),
        (TWO, TWO, {"seed": -1}, "the seed"),
    ],
)
def test_what_has_no_interval_is_refused(a, b, options, cause):
    with pytest.raises(ValueError, match=cause):
        paired_interval(a, b, **options)


def test_an_interval_holds_its_ends():
    assert [x in Interval(1, 2) for x in (0.9, 1, 2, 2.1)] == [False, True, True, False]


@pytest.mark.parametrize("seed", [0, 5])
def test_the_interval_drops_one_resample_in_forty_at_each_end(seed):
    documents = tallies(np.linspace(1, 3, 40) ** 2, range(10, 50))
    chosen = {"seed": seed} if seed else {}
    losses = np.sort(resampled_losses(documents, resamples=2000, **chosen))
    assert interval(documents, 2000, **chosen) == interval(documents, 2000, seed)
    assert tuple(interval(documents, 2000, seed)) == pytest.approx(np.exp(losses[[50, 1949]]))


@pytest.mark.parametrize("resamples", [1000, 1024, 1025])
def test_the_draws_are_as_many_as_were_asked_for(resamples):
    assert len(resampled_losses([Tally(1, 1)] * 64, resamples=resamples)) == resamples


def test_too_many_draws_are_refused_with_the_number_of_resamples_that_fits(monkeypatch):
    monkeypatch.setattr(bootstrap, "MOST_DRAWS", 6003)
    advice = "^2,000 resamples of 4 documents .* 6,003 draws. .*: use resamples=1500$"
    with pytest.raises(ValueError, match=advice):
        paired_interval(TWO * 2, TWO * 2, resamples=2000)


def test_the_limit_on_draws_can_be_reached():
    assert check_draws(10**4, 10**6, seed=0) is None
    with pytest.raises(ValueError, match="fewer resamples"):
        check_draws(10**4 + 1, 10**6, seed=0)


def test_a_ratio_to_a_model_with_no_loss_is_infinite():
    perfect, other = [Tally(0, 1, 1)] * 2, [Tally(1, 1, 1)] * 2
    assert paired_interval(perfect, other, "bits_per_byte") == (math.inf, math.inf)


def test_random_groups_give_the_interval_that_the_documents_would(monkeypatch):
    rng = np.random.default_rng(0)
    tokens = rng.lognormal(3, 0.6, 6500).round()
    before = np.sort(rng.normal(3, 0.4, tokens.size))  # so that groups of neighbours would differ
    a, b = tallies(before, tokens), tallies(before * rng.normal(1.01, 0.01, tokens.size), tokens)
    exact = [interval(a, 2000), paired_interval(a, b, resamples=2000)]
    monkeypatch.setattr(bootstrap, "MOST_UNITS", 2000)
    grouped = [interval(a, 2000), paired_interval(a, b, resamples=2000)]
    for found, expected in zip(grouped, exact, strict=True):
        assert found != expected
        assert tuple(found) == pytest.approx(expected, abs=0.08 * (expected.high - expected.low))


def test_as_many_documents_as_the_limit_are_not_grouped(monkeypatch):
    expected = resampled_losses(tallies(BEFORE)).tolist()
    monkeypatch.setattr(bootstrap, "MOST_UNITS", len(BEFORE))
    assert resampled_losses(tallies(BEFORE)).tolist() == expected


def test_the_limit_on_draws_counts_groups():
    assert check_draws(10**8, 10**4, seed=0) is None
