"""What background/tokenization.md says holds in its results."""

from collections import Counter
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from experiments import compression
from lessons.background import tokenization


def test_merges_by_hand():
    merges = tokenization.learn("cat cat cat mat", 3)  # "at" four times, then "cat" three times
    assert [tokenization.spell(chr(256 + i), merges) for i in range(3)] == [b"at", b"cat", b" cat"]
    assert len(tokenization.tokenize("cat cat mat", merges)) == 1 + 1 + 3


@given(st.text("ab", max_size=40))
def test_each_merge_is_a_commonest_pair_when_counted_afresh(word):
    for i, merge in enumerate(tokenization.learn(word, 100)):
        counts = Counter(a + b for a, b in pairwise(word))
        assert counts[merge] == max(counts.values())
        word = word.replace(merge, chr(256 + i))
    assert len(word) <= 1


@given(st.text())
def test_any_text_comes_back_whole(text):
    merges = tokenization.learn("the café cat sat on the mat, 猫 猫", 20)
    tokens = tokenization.tokenize(text, merges)
    assert b"".join(tokenization.spell(token, merges) for token in tokens) == text.encode()


def test_no_merges_is_the_byte_bigram():
    expected = compression.model_bits_per_byte()[2]
    assert tokenization.row(256).tally.bits_per_byte == pytest.approx(expected)


def test_a_larger_vocabulary_raises_perplexity_and_lowers_the_total():
    for small, large in pairwise(tokenization.row(size).tally for size in tokenization.SIZES):
        assert large.bytes == small.bytes
        assert large.tokens < small.tokens
        assert large.perplexity > small.perplexity
        assert large.bits_per_byte < small.bits_per_byte
