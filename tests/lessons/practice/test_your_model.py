"""What practice/your-model.md says holds in its results."""

from lessons.practice import your_model


def test_a_few_tokens_do_not_carry_most_of_the_nll():
    assert round(your_model.top_fraction(5), 2) == 0.18
    half = your_model.tokens_for_half()
    assert your_model.top_fraction(half - 1) < 0.5 <= your_model.top_fraction(half)
