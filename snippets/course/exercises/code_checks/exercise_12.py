"""Exercise 12: the paired bootstrap interval of a ratio of perplexities."""

from typing import Any

import numpy as np

from course.homework.checks import Case, Function, run_cases

FUNCTION = "ratio_interval"
TOLERANCE = 0.05  # of the interval's width, which leaves room for random resampling


def check(function: Function) -> None:
    six = (
        [260, 90, 210, 130, 300, 160],
        [2.0, 3.4, 2.6, 3.9, 2.3, 3.1],
        [2.07, 3.83, 2.76, 4.24, 2.28, 3.35],
    )
    five = ([120, 200, 80, 160, 240], [3.2, 2.4, 2.9, 3.5, 2.7], [3.0, 2.45, 2.57, 3.38, 2.68])
    two = ([30, 70], [2.0, 3.0], [2.1, 3.5])
    mistakes = [
        ((1.0887, 1.3840), "Weight each document's loss by its number of tokens."),
        ((0.5362, 2.6952), "That is not paired. Use the same resample for both models."),
        (
            (0.7480, 0.9481),
            "That ratio is inverted. Divide the perplexity after by the one before.",
        ),
        ((0.0533, 0.2903), "That is the difference of the losses. Exponentiate it."),
        ((1.0223, 1.0897), "That is the ratio of the losses. Divide the perplexities."),
        ((1.0680, 1.3053), "That is a 90% interval. Leave out 2.5% at each end."),
    ]
    ends = "Return the 2.5th and 97.5th percentiles of the resampled ratios."
    size = "A resample draws as many documents as there are, with replacement."
    run_cases(
        function,
        Case(tuple(map(np.array, six)), (1.0548, 1.3369), ends, mistakes),
        Case(tuple(map(np.array, five)), (0.8071, 1.0013), size),
        Case(tuple(map(np.array, two)), (1.1052, 1.6487), ends),
        same=same_interval,
    )


def same_interval(found: Any, expected: tuple[float, float]) -> bool:
    try:
        low, high = map(float, found)
    except (TypeError, ValueError):
        return False
    room = TOLERANCE * (expected[1] - expected[0])
    return abs(low - expected[0]) <= room and abs(high - expected[1]) <= room
