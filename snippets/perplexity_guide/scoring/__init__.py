"""Scoring, in the order of its modules:

    documents   a file's records, with `modes` to tell its format and `formats` to read it
    records     their texts, prompts and chats
    planning    tokens, targets and windows
    batching    windows of like length
    stream      the back end's log-probabilities, a window at a time
    totals      the report

`words`, `rows`, `divergence` and `checkpoint` are further functions over the stream.
"""

from collections.abc import Sequence

from perplexity_guide.backends.protocol import Backend
from perplexity_guide.reports.report import Report
from perplexity_guide.scoring.batching import Job
from perplexity_guide.scoring.planning import DEFAULT_WINDOW, choose_settings, plan
from perplexity_guide.scoring.records import Record
from perplexity_guide.scoring.stream import Progress, score_windows
from perplexity_guide.scoring.totals import add_up

__all__ = ["DEFAULT_WINDOW", "Job", "score"]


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
    """Score plain texts with a back end, and keep every one in the report, even if it is blank.

    `mode` is recorded as the way that the documents were split. `progress` may be `tqdm`.
    For prompts, chats and models in memory, use `pg.score`.
    """
    if isinstance(documents, str):
        raise ValueError("documents must be a list of texts: put a single text in brackets")
    settings = choose_settings(model, window, stride, bos, batch_size=batch_size)
    records = (Record(number, text) for number, text in enumerate(documents, start=1))
    stream = score_windows(plan(records, model, settings), model, batch_size, progress)
    return add_up(stream, model, settings, mode)
