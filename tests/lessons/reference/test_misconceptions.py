"""What reference/misconceptions.md says holds in its results."""

import numpy as np

from lessons.reference import misconceptions


def test_200_tokens_underflow_in_float32_but_not_in_float64():
    assert misconceptions.underflow_length(0.3, np.float32) == 87
    assert misconceptions.underflow_length(0.3, np.float64) == 619
