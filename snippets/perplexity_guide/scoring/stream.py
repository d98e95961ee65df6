"""The stream of scored tokens. Totals, rows and pictures are all functions over it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby, islice
from typing import NamedTuple

import numpy as np

from perplexity_guide.backends.protocol import Backend, Tokenization
from perplexity_guide.core.inputs import Floats
from perplexity_guide.core.scored import ScoredToken
from perplexity_guide.core.tally import Tally
from perplexity_guide.core.windows import Window
from perplexity_guide.scoring.batching import Job, batches, pools
from perplexity_guide.scoring.planning import Document, target_runs

Rows = Sequence[list[int]]
Scores = dict[str, Floats]
"""Named columns, with a value for each target. Its natural log-probability is `logprob`."""
Predict = Callable[[Backend, Rows, Sequence[int]], list[Scores]]
"""From rows of ids, and the position of the first target in each, to each row's scores."""
Progress = Callable[[list[list[Job]]], Iterable[list[Job]]]


class ScoredWindow(NamedTuple):
    """The scores of `document.ids[window.first_target : window.stop]`."""

    document: Document
    window: Window
    scores: Scores
    batch_size: int

    @property
    def logprobs(self) -> Floats:
        """The natural log-probability of each target."""
        return self.scores["logprob"]

    @property
    def tally(self) -> Tally:
        return Tally.from_logprobs(self.logprobs)


Stream = Iterable[ScoredWindow]


def predict_tokens(model: Backend, rows: Rows, first_targets: Sequence[int]) -> list[Scores]:
    """The log-probability of each target, which is all that a perplexity needs."""
    return [{"logprob": row} for row in model.logprobs(rows, first_targets)]


def score_windows(
    documents: Iterable[Document],
    model: Backend,
    batch_size: int | None,
    progress: Progress,
    predict: Predict,
) -> Iterator[ScoredWindow]:
    """Score the documents in batches, and yield each window's scores in the input's order.

    A window that holds several turns of a chat comes once for each turn. A document with nothing
    to score comes once, with no scores.
    """
    for pool in pools(documents, batch_size):
        planned = batches(pool, batch_size, model.describe().device)
        results = _run(progress(planned), pool, model, predict)
        waiting: dict[Job, ScoredWindow] = {}
        for record, document in pool.items():
            if not document.windows:
                yield ScoredWindow(
                    document, Window(0, 0, 0), {"logprob": np.array([])}, batch_size=0
                )
            for window in document.windows:
                while Job(record, window) not in waiting:
                    waiting |= next(results)
                yield from _targets_alone(waiting.pop(Job(record, window)))
        next(results, None)  # lets `progress` count the last batch


def by_document(stream: Stream) -> Iterator[tuple[Document, Iterator[ScoredWindow]]]:
    """Each document, with its own part of the stream."""
    return groupby(stream, key=lambda scored: scored.document)


def scored_tokens(stream: Stream, tokenization: Tokenization) -> Iterator[ScoredToken]:
    """The stream a token at a time, each with its text."""
    for document, windows in by_document(stream):
        texts, spelled = tokenization.spell(document.ids), 0
        for scored in windows:
            _, stop, first = scored.window
            rows = zip(
                range(first, stop),
                document.ids[first:stop].tolist(),
                islice(texts, first - spelled, stop - spelled),
                scored.logprobs.tolist(),
                strict=True,
            )
            yield from (ScoredToken(document.record.number - 1, *row) for row in rows)
            spelled = stop


def _run(
    planned: Iterable[list[Job]], pool: dict[int, Document], model: Backend, predict: Predict
) -> Iterator[dict[Job, ScoredWindow]]:
    for batch in planned:
        rows, first_targets = zip(*(pool[job.record].row(job.window) for job in batch), strict=True)
        yield {
            job: ScoredWindow(pool[job.record], job.window, scores, len(batch))
            for job, scores in zip(batch, predict(model, rows, first_targets), strict=True)
        }


def _targets_alone(scored: ScoredWindow) -> Iterator[ScoredWindow]:
    """Leave out what lies between two turns of a chat."""
    start, stop, first = scored.window
    for run in target_runs(scored.document.targets, first, stop):
        part = slice(run.start - first, run.stop - first)
        scores = {name: column[part] for name, column in scored.scores.items()}
        yield scored._replace(window=Window(start, run.stop, run.start), scores=scores)
