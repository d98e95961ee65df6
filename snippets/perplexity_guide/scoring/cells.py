"""Get back the value that a cell of a data frame, of Arrow or of CSV stands for."""

import ast
import json
import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import numpy as np

from perplexity_guide.scoring.values import as_written

MESSAGES = re.compile(r"""\s*\[\s*'?\{(?=.*?["'](role|from)["']\s*:)\s*["']\w+["']\s*:""", re.S)
# NumPy prints `[{...} {...}]` and `array([...], dtype=object)`. A string is matched to skip it.
NUMPY_SYNTAX = re.compile(
    r"""(?P<item>'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+"|\})(?P<gap>\s+(?=[{'"]))?"""
    r"|\barray(?=\()|,\s*dtype=\w+"
)


def from_frame(value: Any) -> Any:
    """A data frame has NaN or NA for a blank, and NumPy's arrays for lists that came from Arrow."""
    if type(value) is str:
        return value
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, Mapping):
        return {key: from_frame(item) for key, item in value.items()}
    if isinstance(value, list):
        return list(map(from_frame, value))
    is_nan = isinstance(value, float) and value != value
    return None if is_nan or type(value).__name__ in ("NAType", "NaTType") else value


def from_arrow(value: Any, kind: Any, json_decoded: bool = False) -> Any:
    """A value of the Arrow type `kind`, as it was written. What is typed as JSON was left whole."""
    if getattr(kind, "extension_name", None) == "arrow.json":
        return json.loads(value) if isinstance(value, str) and not json_decoded else value
    if isinstance(value, Mapping) and hasattr(kind, "get_field_index"):
        kinds = {field.name: field.type for field in kind}
        filled = ((key, item) for key, item in value.items() if item is not None)
        return {key: from_arrow(item, kinds.get(key), json_decoded) for key, item in filled}
    if isinstance(value, list) and hasattr(kind, "item_type"):  # a map, as a list of pairs
        return {key: from_arrow(item, kind.item_type, json_decoded) for key, item in value}
    if isinstance(value, list) and hasattr(kind, "value_type"):
        return [from_arrow(item, kind.value_type, json_decoded) for item in value]
    return as_written(value)


def spells_messages(value: Any) -> bool:
    """Whether this is a list of messages that has been written into a cell as a string."""
    return isinstance(value, str) and bool(MESSAGES.match(value))


def came_through_arrow(cell: Any) -> bool:
    """Arrow hands pandas a list as an array, which CSV then holds as NumPy prints it."""
    if isinstance(cell, str):
        return cell.startswith("[{'") and _as_python(cell) != cell
    return isinstance(cell, np.ndarray)


def from_string(value: Any, place: str) -> Any:
    """The list or object that a cell spells in JSON, or as Python or NumPy prints it.

    >>> from_string("[{'role': 'user'} {'role': 'assistant'}]", "a cell")
    [{'role': 'user'}, {'role': 'assistant'}]
    """
    if not (isinstance(value, str) and value.lstrip().startswith(("[", "{"))):
        return value
    with suppress(ValueError, RecursionError):
        return json.loads(value)
    try:
        # Passing through JSON refuses the `...` that NumPy prints for the middle of a long array.
        found = json.loads(json.dumps(ast.literal_eval(_as_python(value).strip())))
        if isinstance(found, list):  # `datasets` writes an item of its type Json as a string
            return [json.loads(item) if isinstance(item, str) else item for item in found]
        return found
    except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        raise ValueError(f"{place} is not valid JSON or Python, and may be cut short") from None


def _as_python(printed: str) -> str:
    return NUMPY_SYNTAX.sub(lambda found: (found["item"] or "") + "," * bool(found["gap"]), printed)
