"""What uses/scaling.md says holds in its results."""

from pytest import approx

from experiments import ladder
from experiments.estimates import perplexity
from lessons.uses import scaling


def test_pythias_exponent_is_under_the_published_one_and_is_not_constant():
    assert 0 < scaling.ALL.low < scaling.ALL.high < ladder.KAPLAN_EXPONENT
    assert scaling.SMALL.high < scaling.LARGE.low
    assert perplexity(ladder.NEURAL["Pythia-410M"]).high < scaling.PREDICTED


def test_the_fit_recovers_an_exact_power_law(monkeypatch):
    sizes = ladder.PYTHIA_SIZES
    monkeypatch.setattr(ladder, "loss", lambda model: ladder.kaplan_loss(sizes[model]))
    assert ladder.exponent.__wrapped__().value == approx(0.076)
    assert ladder.fitted_loss(1e9) == approx(2.376, abs=1e-3)
