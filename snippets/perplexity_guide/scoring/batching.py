"""Group windows of similar length, so that little of a batch is padding."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from perplexity_guide.core.windows import Window
from perplexity_guide.scoring.planning import Document

POOL_TOKENS = 2**16  # how far ahead the records are read, to find windows of like length
POOL_DOCUMENTS = 2**12
# A processor is fastest on a batch that fits its caches, and a GPU on one that keeps it busy.
CPU_BATCH_TOKENS = 1024
GPU_BATCH_TOKENS = 8192


class Job(NamedTuple):
    """One window of one record, which is named by its place in the input, from 1."""

    record: int
    window: Window

    @property
    def length(self) -> int:
        return self.window.stop - self.window.start


def pools(documents: Iterable[Document], batch_size: int | None) -> Iterator[dict[int, Document]]:
    """Runs of consecutive documents, each under the number of its record."""
    pool: dict[int, Document] = {}
    tokens = 0
    for document in documents:
        pool[document.record.number] = document
        tokens += len(document.ids)
        enough = tokens >= POOL_TOKENS or len(pool) >= POOL_DOCUMENTS
        if enough and len(pool) >= (batch_size or 1):
            yield pool
            pool, tokens = {}, 0
    if pool:
        yield pool


def batches(pool: dict[int, Document], batch_size: int | None, device: str) -> list[list[Job]]:
    """The pool's windows, longest first, so that memory runs out early if at all."""
    most_tokens = CPU_BATCH_TOKENS if device == "cpu" else GPU_BATCH_TOKENS

    def fits(job: Job, batch: list[Job]) -> bool:
        longest = batch[0].length
        return len(batch) < (batch_size or most_tokens // longest) and 2 * job.length > longest

    jobs = [Job(record, window) for record, document in pool.items() for window in document.windows]
    found: list[list[Job]] = []
    for job in sorted(jobs, key=lambda job: job.length, reverse=True):
        if found and fits(job, found[-1]):
            found[-1].append(job)
        else:
            found.append([job])
    return found
