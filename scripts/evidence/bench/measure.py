"""Clocks and memory gauges."""

import math
import resource
import statistics
import sys
import time
from collections.abc import Callable, Mapping
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from typing import TypeVar

Result = TypeVar("Result")


def race(contenders: Mapping[str, Callable[[], float]], rounds: int) -> dict[str, dict[str, float]]:
    """Each contender's median time by the clock, and its value."""
    runs = {name: partial(timed, contender) for name, contender in contenders.items()}
    return {
        name: {"seconds": statistics.median(times), "perplexity": value}
        for name, (value, times) in take_turns(runs, rounds, tolerance=1e-4).items()
    }


def take_turns(
    contenders: Mapping[str, Callable[[], tuple[float, float]]], rounds: int, tolerance: float
) -> dict[str, tuple[float, list[float]]]:
    """Each contender's value, and the times that it gave. In turns, so that noise falls on all."""
    seconds: dict[str, list[float]] = {name: [] for name in contenders}
    values = {}
    for _ in range(rounds):
        for name, contender in contenders.items():
            values[name], spent = contender()
            seconds[name].append(spent)
    if not math.isclose(min(values.values()), max(values.values()), rel_tol=tolerance):
        raise ValueError(f"the contenders disagree, so their times mean nothing: {values}")
    return {name: (values[name], seconds[name]) for name in contenders}


def timed(function: Callable[..., Result], *arguments: object) -> tuple[Result, float]:
    """A call's result, and its time by the clock."""
    began = time.perf_counter()
    return function(*arguments), time.perf_counter() - began


def peak_megabytes() -> float:
    """The most memory that this process has held so far."""
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6


def in_new_process(function: Callable[..., Result], *arguments: object) -> Result:
    """A process's peak never falls, so each measurement gets its own."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()
