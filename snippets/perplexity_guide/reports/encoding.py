"""Encode values as JSON that every parser accepts, and so without Infinity or NaN."""

import json
import math
from collections.abc import Callable
from typing import Any


def strict_json(value: Any, indent: int | None = 1) -> str:
    """A result as JSON: infinity is the string "inf", and NaN is refused.

    >>> print(strict_json({"perplexity": math.inf}))
    {
     "perplexity": "inf"
    }
    """
    return json.dumps(_map_scalars(_spell_infinity, value), allow_nan=False, indent=indent)


def in_json_types(value: Any) -> Any:
    """A value from a user's record, of which nothing is refused. It may hold a date or a NaN.

    >>> in_json_types({"ratios": (math.nan, math.inf), "hash": b"ab"})
    {'ratios': [None, 'inf'], 'hash': "b'ab'"}
    """
    return _map_scalars(_json_scalar, value)


def _map_scalars(convert: Callable[[Any], Any], value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _map_scalars(convert, item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_map_scalars(convert, item) for item in value]
    return convert(value)


def _spell_infinity(value: Any) -> Any:
    return str(value) if value in (math.inf, -math.inf) else value


def _json_scalar(value: Any) -> Any:
    if isinstance(value, float):
        return None if math.isnan(value) else _spell_infinity(value)
    return value if isinstance(value, str | int | None) else str(value)
