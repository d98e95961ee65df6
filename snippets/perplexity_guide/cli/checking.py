"""Check every record before a model loads, and make sure that those are the records scored."""

from collections.abc import Iterator

from perplexity_guide.reports.report import MOST_WINDOWS
from perplexity_guide.scoring.record_files import RecordFile
from perplexity_guide.scoring.records import Record


class CheckedRecords:
    """A file that was read once without fault. Reading it again fails if it has changed."""

    def __init__(self, file: RecordFile) -> None:
        self._file, self._hash = file, 0
        self.mode, self.characters = file.mode, 0
        missing, found_one = set(file.keys.keep), False
        for record in file:
            if record.number > MOST_WINDOWS:
                raise ValueError(f"{file.source} has more than {MOST_WINDOWS:,} records: split it")
            self.characters += record.size
            self._hash = _with_record(self._hash, record)
            missing -= record.kept.keys()
            found_one = found_one or not record.blank
        if not found_one:
            raise ValueError(
                f"there is nothing to score in {file.source}: it is empty, or every text, "
                'completion and message with the role "assistant" is blank'
            )
        if missing:
            raise ValueError(f'no record of {file.source} has the key "{min(missing)}" to keep')

    def __iter__(self) -> Iterator[Record]:
        changed = f"{self._file.source} changed while it was being scored"
        found = 0
        try:
            for record in self._file:
                found = _with_record(found, record)
                yield record
        except ValueError as error:
            raise ValueError(f"{changed}: {error}") from None
        if found != self._hash:
            raise ValueError(changed)


def _with_record(so_far: int, record: Record) -> int:
    return hash((so_far, record.text, record.prompt, repr(record.chat), repr(record.kept)))
