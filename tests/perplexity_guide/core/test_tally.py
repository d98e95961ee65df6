import dataclasses
import math

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from perplexity_guide import Tally

RATIOS = ["perplexity", "nats_per_token", "bits_per_token", "bits_per_byte", "word_perplexity"]
QUARTERS = Tally.from_probs([1 / 4] * 6)  # 12 bits


def test_every_ratio_by_hand():
    tally = QUARTERS.with_text("unhappy cats\npurr")
    assert (tally.tokens, tally.bytes, tally.words) == (6, 17, 3)
    assert tally.total_nats == approx(12 * math.log(2))
    assert [getattr(tally, name) for name in RATIOS] == approx([4, math.log(4), 2, 12 / 17, 16])


def test_a_tally_cannot_be_changed():
    with pytest.raises(dataclasses.FrozenInstanceError):
        QUARTERS.tokens = 1


@pytest.mark.parametrize("anything", [math.nan, 7.0, -7.0, None])
def test_a_masked_position_may_hold_anything(anything):
    assert Tally.from_probs([[0.25, anything]], mask=[[1, 0]]).perplexity == approx(4)
    assert Tally.from_logprobs([-2, anything], 2, mask=[True, False]).perplexity == approx(4)


def test_log_probabilities_are_natural_unless_told_and_may_round_above_zero():
    assert Tally.from_logprobs([-1, -2]) == Tally(3, 2)
    assert Tally.from_logprobs([1e-6]) == Tally(0, 1)


def test_zero_and_overflow_give_infinity():
    assert Tally.from_probs([0.5, 0]).perplexity == math.inf
    assert Tally.from_logprobs([-math.inf]).with_text("a").bits_per_byte == math.inf
    assert Tally.from_logprobs([-1e308, -1e308]).total_nats == math.inf
    assert Tally.from_logprobs([-400, -400]).with_text("word").word_perplexity == math.inf


@pytest.mark.parametrize("name", RATIOS)
@pytest.mark.parametrize("empty", [Tally(), Tally.from_probs([]), Tally.from_probs([1], [0])])
def test_an_empty_tally_has_no_ratio(empty, name):
    assert empty == Tally()
    with pytest.raises(ValueError, match=r"^this tally is empty: no tokens were scored$"):
        getattr(empty.with_text("text"), name)


def test_texts_pool_and_an_empty_tally_changes_nothing():
    a, b = Tally(1, 2).with_text("a b"), Tally(3, 4).with_text("猫")
    assert Tally() + a + Tally() + b == sum([a, b]) == Tally(4, 6, bytes=6, words=3)
    assert Tally().with_text("xy") + a == a + Tally().with_text("xy") == Tally(1, 2, 5, 3)
    assert (a + Tally(1, 1, bytes=1)).words is None
    assert (Tally(1, 1, bytes=1) + a).words is None


@pytest.mark.parametrize("unit", ["byte", "word"])
def test_a_figure_per_byte_or_word_needs_the_text_of_every_part(unit):
    told = QUARTERS.with_text("a b")
    name = "bits_per_byte" if unit == "byte" else "word_perplexity"
    for tally in (QUARTERS, told + QUARTERS, QUARTERS + told, told + QUARTERS + told):
        assert tally.perplexity == approx(4)
        with pytest.raises(ValueError, match=f"^a per-{unit} figure needs the text of every part"):
            getattr(tally, name)
    with pytest.raises(ValueError, match=f"^the text has no {unit}s"):
        getattr(QUARTERS.with_text(""), name)


def test_text_is_added_once_before_or_after_pooling():
    assert (QUARTERS + QUARTERS).with_text("abc").bits_per_byte == approx(24 / 3)
    told = QUARTERS.with_text("")
    for tally in (told, told + QUARTERS, QUARTERS + told + QUARTERS):
        with pytest.raises(ValueError, match=r"^this tally already has text: .* twice$"):
            tally.with_text("again")


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Tally.from_logprobs([0.001]), r"^log-probabilities must be 0 or less \(.*\), but"),
        (lambda: Tally.from_logprobs([math.nan]), "one is NaN"),
        (lambda: Tally.from_logprobs(["x"]), "^log-probabilities must be numbers"),
        (lambda: Tally.from_logprobs([-1], base=1), "base"),
        (lambda: Tally.from_probs([1.5]), "between 0 and 1"),
        (lambda: Tally.from_probs(["x"]), "^probabilities must be numbers"),
        (lambda: Tally.from_probs([1, 1], mask=[1]), r"mask has shape \(1,\), .* \(2,\)"),
        (lambda: Tally.from_probs([1], mask=[2]), r"^mask entries must be .*\), but one is 2$"),
        (lambda: Tally.from_probs([1], mask=["x"]), "^the mask must be numbers"),
        (lambda: Tally(math.nan, 1), "^total_nats must be 0 or more, not nan$"),
        (lambda: Tally(1, -1), "^tokens must be"),
        (lambda: Tally(1, 1, -1), "^bytes must be"),
        (lambda: Tally(1, 1, 1, -1), "^words must be"),
        (lambda: Tally(1, 1, None, -1), "^words must be"),
    ],
)
def test_bad_input_is_refused_with_the_cause(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_only_tallies_add():
    for add in (lambda: QUARTERS + 1, lambda: 1 + QUARTERS):
        with pytest.raises(TypeError):
            add()


@given(st.lists(st.lists(st.floats(1e-9, 1), max_size=8), max_size=8))
def test_any_split_of_the_tokens_pools_to_the_same_total(parts):
    pooled = sum(map(Tally.from_probs, parts), Tally())
    probs = [p for part in parts for p in part]
    assert pooled.tokens == len(probs)
    assert pooled.total_nats == approx(-sum(map(math.log, probs)))
