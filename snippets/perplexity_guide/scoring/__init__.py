"""Scoring. Start with `scorer`, which puts the other modules together in this order:

    record_files  a file's records, with `modes` to tell its format and `formats` to read it
    records       their texts, prompts and chats, with `cells` to undo what a table did to them
    planning      tokens, targets and windows
    batching      windows of like length
    stream        the back end's log-probabilities, a window at a time
    totals        the report

`words`, `rows` and `divergence` are further functions over the stream, and `resume_file` keeps it.
"""

from collections.abc import Sequence

from perplexity_guide.backends.protocol import Backend
from perplexity_guide.reports.report import Report
from perplexity_guide.scoring.planning import choose_settings
from perplexity_guide.scoring.records import Record
from perplexity_guide.scoring.scorer import Scorer
from perplexity_guide.scoring.stream import Progress


def score(
    documents: Sequence[str],
    model: Backend,
    window: int | None = None,
    stride: int | None = None,
    bos: bool = True,
    batch_size: int = 1,
    mode: str | None = None,
    progress: Progress = iter,
) -> Report:
    """Score plain texts with a back end, so that `report.documents[i]` belongs to `documents[i]`.

    A blank text is kept, where `pg.score` skips it. `compare` takes a report of each, and leaves
    the blank texts out. `mode` is recorded as the way that the documents were split. `progress`
    may be `tqdm`. For prompts, chats and models in memory, use `pg.score`.
    """
    if isinstance(documents, str):
        raise ValueError("documents must be a list of texts: put a single text in brackets")
    settings = choose_settings(model, window, stride, bos, batch_size=batch_size)
    records = (Record(number, text) for number, text in enumerate(documents, start=1))
    return Scorer(model, settings, progress).report(records, mode)
