import pytest
from pytest import approx

import perplexity_guide as pg
from perplexity_guide import toy
from tests.toy_scores import EXPECTED


@pytest.mark.parametrize("text", toy.PRESETS)
def test_the_ten_reference_scores(text):
    found = [pg.perplexity(toy.target_probs(text, a)) for a in (toy.CONFIDENT, toy.UNCERTAIN)]
    assert found == approx(EXPECTED[text], rel=1e-12)


@pytest.mark.parametrize("alpha", [0, 0.08, 1])
@pytest.mark.parametrize("context", [toy.START, *toy.VOCABULARY])
def test_every_distribution_sums_to_one(context, alpha):
    assert sum(toy.distribution(context, alpha).values()) == approx(1)


def test_an_unknown_word_is_charged_and_leaves_the_context():
    assert toy.predictions("the wolf cat", alpha=0.6)[1:] == [
        ("the", "wolf", approx(0.6 / 12), False),
        ("the", "cat", approx(0.4 * 0.34 + 0.6 / 12), True),
    ]
    assert toy.target_probs("wolf", strict=True) == [0]
    assert toy.predictions("wolf")[0].prob == approx(0.08 / 12)


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("\ufeffThe CAT,sat...\r\n", ["the", "cat", "sat"]),
        ("cat's cat’s 'cat' cats'", ["cat's", "cat's", "cat", "cats"]),
        ("cafe\u0301 café", ["café", "café"]),
        ("बिल्ली 猫。42", ["बिल्ली", "猫", "42"]),
        ("cat👩\u200d🔬dog ❤\ufe0f", ["cat", "👩\u200d🔬", "dog", "❤\ufe0f"]),
        ("می\u200cروم", ["می\u200cروم"]),
        ("\U0001fae9", ["\U0001fae9"]),  # an emoji newer than some Pythons
        ("\u0301cat", ["cat"]),  # an accent with no letter before it
        ("<b>^cat</b>", ["b", "cat", "b"]),
        (" ?! — … ", []),
    ],
)
def test_tokenize(text, tokens):
    assert toy.tokenize(text) == tokens


@pytest.mark.parametrize("alpha", [-0.1, 1.1, float("nan")])
def test_alpha_lies_between_0_and_1(alpha):
    with pytest.raises(ValueError, match="alpha must lie between 0 and 1"):
        toy.predictions("the", alpha)


def test_a_context_must_be_known():
    with pytest.raises(ValueError, match="not 'wolf'"):
        toy.distribution("wolf")
