"""Check the values of a record, and undo what a table has done to them."""

import warnings
from collections.abc import Mapping
from typing import Any

from perplexity_guide.errors import SettingWarning

FILLED_IN = (
    "these tool calls or tools have been through a typed table such as Parquet, which adds nulls "
    "and turns 2 into 2.0. So nulls are left out, and whole numbers are written without a point. "
    "To keep either, store the arguments and the tools as strings of JSON"
)


def checked_string(value: Any, place: str) -> str:
    """A text that can be encoded. `place` is what to call it in a message."""
    if value is None:
        return ""
    if not isinstance(value, str):
        raise ValueError(f"{place} must be a string, not {value!r:.40}")
    try:
        value.encode()
    except UnicodeEncodeError:
        raise ValueError(f"{place} holds half of a surrogate pair, or is not UTF-8") from None
    return value


def as_written(value: Any) -> Any:
    """A nested value as it was before Arrow gave every object the keys and types of all the others.

    >>> as_written({"port": "Oban", "hour": None})
    {'port': 'Oban'}
    """
    if isinstance(value, Mapping):
        return {key: as_written(item) for key, item in value.items() if item is not None}
    if isinstance(value, list):
        return list(map(as_written, value))
    if isinstance(value, float) and value.is_integer():
        warnings.warn(SettingWarning(FILLED_IN), stacklevel=1)
        return int(value)
    return value
