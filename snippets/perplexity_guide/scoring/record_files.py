"""Open a file of records, so that it can be checked first and then scored."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

from perplexity_guide.errors import SettingError
from perplexity_guide.files import MEGABYTE, open_binary, reading, source_name
from perplexity_guide.scoring.cells import spells_messages
from perplexity_guide.scoring.formats import READERS
from perplexity_guide.scoring.modes import choose_mode
from perplexity_guide.scoring.records import Keys, Record, parse

MODES = tuple(READERS)
MAX_PIPED_MEGABYTES = 2000


@dataclass(frozen=True)
class RecordFile:
    """An open file. Iterating reads its records one at a time, from the first."""

    file: IO[bytes]
    source: str
    mode: str
    keys: Keys

    def __iter__(self) -> Iterator[Record]:
        self.file.seek(0)
        values = READERS[self.mode](self.file, self.source, self.keys)
        for number, (place, value) in enumerate(values, start=1):
            record = parse(value, number, self.keys, place)
            # CSV has no types, so only its look tells a list of messages from a text.
            if self.mode == "csv" and any(map(spells_messages, (record.text, record.prompt))):
                problem = f"{place} has a list of messages where a text should be. For chats"
                raise SettingError(problem, messages_key=...)
            yield record


@contextmanager
def open_records(name: str | Path, mode: str | None, keys: Keys) -> Iterator[RecordFile]:
    """A file's records. With no `mode`, it follows from the file's ending."""
    source = source_name(name)
    with ExitStack() as stack:
        file = stack.enter_context(open_binary(name))
        with reading(source):
            if name == "-" or not Path(name).is_file():  # a pipe can be read only once
                file = _copy(file, stack.enter_context(TemporaryFile()), source)
            start = file.read(4096)
        yield RecordFile(file, source, choose_mode(source, start, mode, keys), keys)


def _copy(pipe: IO[bytes], copy: IO[bytes], source: str) -> IO[bytes]:
    while block := pipe.read(MEGABYTE):
        copy.write(block)
        if copy.tell() > MAX_PIPED_MEGABYTES * MEGABYTE:
            raise ValueError(
                f"{source} is larger than the limit of {MAX_PIPED_MEGABYTES:,} MB for a pipe: "
                "save it as a file"
            )
    copy.seek(0)
    return copy
