"""Add up the stream of scored tokens into a report."""

import hashlib
import json
import warnings
from dataclasses import replace

from perplexity_guide.backends.protocol import Backend
from perplexity_guide.core.tally import Tally
from perplexity_guide.errors import SettingError, SettingWarning
from perplexity_guide.reports.report import MOST_WINDOWS, Protocol, Report, WindowTotal
from perplexity_guide.scoring.planning import Document, Settings
from perplexity_guide.scoring.records import Record
from perplexity_guide.scoring.stream import Stream, by_document

# UTF-8 never uses these bytes, so a hash sees where one part ends and the next begins.
BETWEEN_DOCUMENTS, AFTER_PROMPT, BEFORE_CHAT = b"\xff", b"\xfe", b"\xfd"


def add_up(stream: Stream, model: Backend, settings: Settings, mode: str | None = None) -> Report:
    """The total of each window and each document, with the evaluation protocol.

    `mode` is recorded as the way that the input was split into records.
    """
    tallies: list[Tally] = []
    numbers: list[int] = []
    totals: list[WindowTotal] = []
    texts, tokens = hashlib.sha256(), hashlib.sha256()
    parts, start_ids = set[str](), list[int]()
    skipped = unscored = largest_batch = 0
    lossless, separator = True, b""

    for document, windows in by_document(stream):
        if document.record.blank:
            skipped += 1
            continue
        if max(len(tallies) + 1, len(totals) + len(document.windows)) > MOST_WINDOWS:
            raise ValueError(f"a report holds at most {MOST_WINDOWS:,} windows: split the input")
        tally = Tally()
        for scored in windows:
            if scored.logprobs.size:
                totals.append(WindowTotal(len(tallies), *scored.window, scored.tally.total_nats))
                tally += totals[-1].tally
            largest_batch = max(largest_batch, scored.batch_size)
        if document.record.chat or document.record.text.strip():  # as if blanks were skipped
            texts.update(separator + _text_bytes(document.record))
            tokens.update(_token_bytes(document))
            separator = BETWEEN_DOCUMENTS
        tallies.append(replace(tally, bytes=document.bytes, words=document.words))
        numbers.append(document.record.number)
        parts.add(document.record.part)
        start_ids = start_ids or document.prefix
        unscored += sum(map(len, document.targets)) - tally.tokens
        lossless &= document.lossless

    if not totals:
        raise _nothing_scored(skipped, unscored)
    if parts == {"assistant"}:
        _warn_of_start_token(settings)
    protocol = Protocol(
        **model.describe()._asdict(),
        tokenizer_sha256=tokens.hexdigest(),
        text_sha256=texts.hexdigest(),
        documents=mode or ("whole" if len(tallies) == 1 else "list"),
        window=settings.window,
        stride=settings.stride,
        bos=bool(start_ids),
        start_token=model.tokenization.token_name(start_ids[0]) if start_ids else None,
        batch_size=settings.batch_size or largest_batch,
        scored=parts.pop() if len(parts) == 1 else "mixed",
    )
    return Report(protocol, tallies, totals, unscored, lossless, numbers, skipped)


def _warn_of_start_token(settings: Settings) -> None:
    """A stride of a whole window needs start tokens off, so there that setting has its use."""
    if settings.start_token is not None:
        problem = "the start token that was named has no effect"
    elif not settings.bos and settings.stride < settings.window:
        problem = "turning start tokens off has no effect on a first window"
    else:
        return
    cause = "every record is a chat, which opens as its template says"
    warnings.warn(SettingWarning(f"{problem}: {cause}"), stacklevel=1)


def _nothing_scored(skipped: int, unscored: int) -> ValueError:
    if unscored:
        return SettingError("there is no token to score: a lone token has no context", bos=True)
    return ValueError(f"there is no token to score{': every record is blank' if skipped else ''}")


def _text_bytes(record: Record) -> bytes:
    """The record's content and which part of it is scored, whatever the tokenizer."""
    if record.chat:
        parts = record.chat if record.chat.options else record.chat[:-1]
        return BEFORE_CHAT + json.dumps(parts, sort_keys=True, default=str).encode()
    prompt = record.prompt.encode() + AFTER_PROMPT if record.prompt else b""
    return prompt + record.text.encode()


def _token_bytes(document: Document) -> bytes:
    all_scored = document.targets == [range(len(document.ids))]
    targets = b"" if all_scored else str(document.targets).encode()
    return document.ids.astype("<i4").tobytes() + targets + BETWEEN_DOCUMENTS * 4
