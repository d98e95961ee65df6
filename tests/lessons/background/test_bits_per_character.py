"""What background/bits-per-character.md says holds in its results."""

import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lessons.background.bits_per_character import decode, encode
from perplexity_guide.ngram import NgramModel

MODEL = NgramModel([list("abba"), list("cab")], k=0.3, unknown=False)


@given(st.lists(st.sampled_from("abc"), max_size=30))
def test_a_code_unpacks_and_is_within_two_bits_of_the_surprisal(tokens):
    code = encode(MODEL, tokens)
    surprisal = -sum(map(math.log2, MODEL.target_probs([tokens])))
    assert decode(MODEL, code) == tokens
    assert surprisal < len(code) <= surprisal + 2 + 1e-9


def test_a_fair_coin_by_hand():
    coin = NgramModel([["a"]], order=1, unknown=False)  # the end token is 0, and a is 1
    assert encode(coin, ["a", "a"]) == "1100"


def test_a_token_that_would_be_lost_is_refused():
    with pytest.raises(ValueError, match="'z' has no code"):
        encode(NgramModel([["a"]], k=1), ["z"])


def test_bits_with_no_end_are_refused():
    with pytest.raises(ValueError, match="ran out"):
        decode(NgramModel([["a"]], order=1, unknown=False), "111")
