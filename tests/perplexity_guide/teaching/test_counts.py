from collections import Counter

from perplexity_guide.teaching.counts import Counts

GRAMS = {("a",): 9, ("a", "b"): 3, ("a", "c"): 1, ("c", "b"): 2, ("c", "a", "b"): 2}


def test_totals_and_followers_by_hand():
    counts = Counts(Counter(GRAMS), vocabulary_size=3)
    assert counts.totals == {(): 9, ("a",): 4, ("c",): 2, ("c", "a"): 2}
    assert counts.followers == {(): ["a"], ("a",): ["b", "c"], ("c",): ["b"], ("c", "a"): ["b"]}


def test_a_continuation_count_is_the_number_of_distinct_tokens_before_an_n_gram():
    continuations = Counts(Counter(GRAMS), vocabulary_size=3).continuations
    assert continuations.grams == {("b",): 2, ("c",): 1, ("a", "b"): 1}
    assert continuations.vocabulary_size == 3
