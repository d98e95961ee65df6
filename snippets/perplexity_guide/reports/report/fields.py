"""Take typed values from parsed JSON, and name the key of any that does not fit."""

import math
import sys
from collections.abc import Mapping
from typing import Any

DESCRIPTIONS = {
    float: 'a number of 0 or more, or "inf"',
    int: "a whole number of 0 or more",
    bool: "true or false",
    list: "a list",
    dict: "an object",
}


def take(data: Any, types: Mapping[str, Any], where: str = "it", **defaults: Any) -> dict[str, Any]:
    """The named keys of a JSON object. Only one with a default may be missing.

    >>> take({"tokens": 3.0, "note": "mine"}, {"tokens": int, "skipped": int}, skipped=0)
    {'tokens': 3, 'skipped': 0}
    """
    if not isinstance(data, dict):
        raise ValueError(f"{where} is not a JSON object")
    values = {}
    for key, wanted in types.items():
        if key not in data and key not in defaults:
            raise ValueError(f'{where} has no "{key}"')
        value = data[key] if key in data else defaults[key]
        if wanted is float and value == "inf":
            value = math.inf
        elif not _fits(value, wanted):
            description = DESCRIPTIONS.get(wanted, "text")
            raise ValueError(f'"{key}" must be {description}, not {value!r:.40}')
        values[key] = wanted(value) if wanted in (int, float) else value
    return values


def _fits(value: Any, wanted: Any) -> bool:
    if wanted is int:
        return type(value) in (int, float) and 0 <= value <= sys.maxsize and value % 1 == 0
    if wanted is float:
        return type(value) in (int, float) and 0 <= value <= sys.float_info.max
    return isinstance(value, wanted)
