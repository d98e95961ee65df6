"""Tokenizing by pieces gives the very ids of tokenizing all at once."""

from functools import cache
from unittest import mock

import pytest
from hypothesis import given
from hypothesis import strategies as st
from transformers import AutoTokenizer

from perplexity_guide.backends import long_texts
from tests.tiny_models import TEXT, piece_tokenizer

pytestmark = pytest.mark.models
FRAGMENTS = [*TEXT.split(" "), " ", "  ", "\n", "\n\n", "'s", "1234567", "e\u0301", "🙂", "हिन्दी"]


@cache
def tokenizer(kind):
    return piece_tokenizer() if kind == "pieces" else AutoTokenizer.from_pretrained(kind)


@pytest.mark.parametrize("kind", ["distilbert/distilgpt2", "pieces"])
@given(st.lists(st.sampled_from(FRAGMENTS), max_size=60), st.sampled_from(["", " "]))
def test_pieces_give_the_same_ids(kind, fragments, joint):
    text = TEXT + joint.join(fragments)
    with mock.patch.multiple(long_texts, PIECE=70, MARGIN=40):
        ids = long_texts.tokenize(tokenizer(kind), text).ids
    assert ids.tolist() == tokenizer(kind).encode(text, add_special_tokens=False)


def test_the_tokenizer_never_gets_much_more_than_a_piece():
    real = tokenizer("distilbert/distilgpt2")
    watched = mock.Mock(wraps=real, side_effect=real)
    text = TEXT * 300
    tokens = long_texts.tokenize(watched, text)
    assert max(len(call.args[0]) for call in watched.call_args_list) < len(text) / 2.5
    assert tokens.ids.tolist() == real.encode(text, verbose=False)
    assert tokens.lossless


def test_a_text_with_no_word_end_goes_in_whole():
    with mock.patch.multiple(long_texts, PIECE=70, MARGIN=40):
        ids = long_texts.tokenize(tokenizer("pieces"), "a" * 500).ids
    assert ids.tolist() == tokenizer("pieces").encode("a" * 500, add_special_tokens=False)


@pytest.mark.parametrize("character", ["a", " ", "猫"])
def test_a_text_with_nowhere_to_cut_is_refused_before_it_is_tokenized(character):
    with pytest.raises(ValueError, match="no break between words"):
        long_texts.tokenize(lambda *_, **__: pytest.fail("it was tokenized"), character * 2_000_000)
