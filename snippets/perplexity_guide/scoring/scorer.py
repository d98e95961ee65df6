"""The one way from records to a result. The command and every function that scores use it."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial

from perplexity_guide.backends.long_texts import LONGEST_PIECE
from perplexity_guide.backends.protocol import Backend
from perplexity_guide.core.scored import ScoredToken
from perplexity_guide.reports.divergence import Divergence
from perplexity_guide.reports.report import Report
from perplexity_guide.scoring import divergence
from perplexity_guide.scoring.planning import Document, Settings, plan
from perplexity_guide.scoring.records import Record
from perplexity_guide.scoring.resume_file import ResumeFile
from perplexity_guide.scoring.stream import (
    Predict,
    Progress,
    ScoredWindow,
    Stream,
    predict_tokens,
    score_windows,
    scored_tokens,
)
from perplexity_guide.scoring.totals import add_up
from perplexity_guide.scoring.words import ScoredWord, predict_words, scored_words

Inputs = Iterable[Record | Document]
"""Records, or documents whose tokens and windows the caller has chosen."""


@dataclass(frozen=True)
class Scorer:
    """A back end with its settings. Every result is a sum over its `stream`."""

    model: Backend
    settings: Settings
    progress: Progress = iter
    resume_file: ResumeFile | None = None

    def check(self, records: Iterable[Record]) -> None:
        """Tokenize the records that can be refused, so that a long run does not fail near its end.

        Those are chats, which a template may not take, and texts too long to tokenize at once.
        """
        doubtful = (record for record in records if record.chat or record.size > LONGEST_PIECE)
        for _ in plan(doubtful, self.model, self.settings):
            pass

    def stream(self, inputs: Inputs, predict: Predict = predict_tokens) -> Iterator[ScoredWindow]:
        """Tokenize each record, cut it into windows, and run those through the model in batches.

        Records are read as they are needed, so memory does not grow with the input.
        """
        documents = plan(inputs, self.model, self.settings)
        if self.resume_file:
            predict = self.resume_file.keeping(predict, self.model.describe())
        return score_windows(
            documents, self.model, self.settings.batch_size, self.progress, predict
        )

    def report(
        self,
        inputs: Inputs,
        mode: str | None = None,
        predict: Predict = predict_tokens,
        through: Callable[[Stream], Stream] = iter,
    ) -> Report:
        """Add up the stream. `mode` is recorded as the way that a file was split into records.

        The stream passes `through` a function on its way, so that one run of the model can also
        give rows or other totals.
        """
        return add_up(through(self.stream(inputs, predict)), self.model, self.settings, mode)

    def tokens(self, inputs: Inputs) -> Iterator[ScoredToken]:
        """Each scored token, with its text."""
        return scored_tokens(self.stream(inputs), self.model.tokenization)

    def words(self, inputs: Inputs) -> Iterator[ScoredWord]:
        """Each scored word, with the correction for the boundary that ends it."""
        return scored_words(self.stream(inputs, predict_words), self.model.tokenization)

    def diverge(self, inputs: Inputs, against: Backend, mode: str | None = None) -> Divergence:
        """KL(model, against) and top-token agreement, at the tokens that `report` adds up."""
        divergence.check_same_tokenizer(self.model, against)
        totals = divergence.Totals()
        predict = partial(divergence.predict_both, against=against)
        report = self.report(inputs, mode, predict, through=partial(map, totals.add))
        return totals.result(report, against)
