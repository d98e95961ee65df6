"""What practice/quantization.md says holds in its results."""

import pytest

from lessons.practice.quantization import GGUF, gguf


@pytest.mark.parametrize("name", GGUF["formats"])
def test_diverge_agrees_with_llama_cpp_on_the_same_weights_and_tokens(name):
    ours, theirs = gguf(name), gguf(name, "llama.cpp")
    assert GGUF["perplexity"]["ours"] == pytest.approx(GGUF["perplexity"]["llama.cpp"], rel=1e-3)
    assert ours.mean_kl_nats == pytest.approx(theirs.mean_kl_nats, rel=0.01)
    assert ours.p99_kl_nats == pytest.approx(theirs.p99_kl_nats, rel=0.05)
    assert ours.same_top_token == pytest.approx(theirs.same_top_token, abs=0.005)
    assert ours.perplexity_ratio == pytest.approx(theirs.perplexity_ratio, rel=0.005)
