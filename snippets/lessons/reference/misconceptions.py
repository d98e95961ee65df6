"""The numbers of reference/misconceptions.md."""

from typing import Any

import numpy as np


def underflow_length(probability: float, dtype: type[np.floating[Any]]) -> int:
    """The number of factors at which a product of equal probabilities first rounds to zero."""
    products = np.cumprod(np.full(10_000, probability, dtype))
    return int(np.flatnonzero(products == 0)[0]) + 1
