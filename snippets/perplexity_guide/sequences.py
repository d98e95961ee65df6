"""Compare the beginnings of two texts, or of two sequences of token ids."""

from collections.abc import Iterable
from itertools import takewhile
from operator import eq


def common_prefix_length(a: Iterable[object], b: Iterable[object]) -> int:
    """For how many items two sequences begin alike.

    >>> common_prefix_length("cats", "cart"), common_prefix_length([5, 7], [5, 7, 9])
    (2, 2)
    """
    return sum(1 for _ in takewhile(bool, map(eq, a, b)))
