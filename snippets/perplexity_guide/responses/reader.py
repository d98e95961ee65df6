"""Read saved responses one at a time: JSONL, a JSON list, or a stream of server-sent events."""

import io
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from perplexity_guide.files import as_text, open_binary, source_name
from perplexity_guide.json_stream import json_values

# What may stand between two responses: white space, byte-order marks, and the field names, other
# fields and comments of server-sent events.
SEPARATOR = re.compile(r"[\s\ufeff]+|data:|\[DONE\]|(event|id|retry)?:.*")


def read(name: str | Path) -> Iterator[Any]:
    """Yield the responses in a file, or in standard input if the name is `-`, in flat memory.

    The file holds what `parse` accepts. A name that ends in `.gz` is unzipped.

    >>> list(read("no-such-file.jsonl"))
    Traceback (most recent call last):
    ValueError: cannot read no-such-file.jsonl: No such file or directory
    """
    with open_binary(name) as file, as_text(file, source_name(name)) as text:
        yield from json_values(text, SEPARATOR)


def parse(text: str) -> list[Any]:
    """The responses in a file's text: one, a list, one per line, or the chunks of a saved stream.

    >>> parse('{"id": 1}\\n\\n{"id": 2}')
    [{'id': 1}, {'id': 2}]
    """
    return list(json_values(io.StringIO(text, newline=None), SEPARATOR))
