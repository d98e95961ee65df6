"""What uses/long-context.md says holds in its results."""

import math

from pytest import approx

from lessons.uses import long_context


def test_the_long_context_helps_most_tokens_little_and_the_names_much():
    assert long_context.GAINS.total() == long_context.LONG.tokens == long_context.SHORT.tokens
    assert long_context.LITTLE_CHANGED > 0.75
    assert long_context.RATIO.high < 1
    assert long_context.NAME_LONG.high < long_context.NAME_SHORT.low
    saved = (long_context.SHORT.total_nats - long_context.LONG.total_nats) / math.log(2)
    assert sum(bits * count for bits, count in long_context.GAINS.items()) == approx(saved, rel=0.1)


def test_the_two_runs_agree_until_the_short_window_is_full():
    long, short = map(long_context.by_position, ("by_position", "by_position_short"))
    assert [t.total_nats for t in long[:2]] == approx([t.total_nats for t in short[:2]], rel=1e-3)
