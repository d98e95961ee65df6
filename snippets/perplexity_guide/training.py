"""Log perplexity during training with Transformers' `Trainer`. It needs the extra `[models]`."""

import warnings
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
import torch
from transformers import TrainerCallback

from perplexity_guide.api import Records, score
from perplexity_guide.backends.causal_model import CausalModel
from perplexity_guide.backends.in_memory import unwrap
from perplexity_guide.core.tally import Tally
from perplexity_guide.core.windows import Window
from perplexity_guide.errors import SettingError, SettingWarning
from perplexity_guide.scoring.planning import Document, choose_settings
from perplexity_guide.scoring.records import Record
from perplexity_guide.scoring.scorer import Scorer

IGNORE_INDEX = -100
NO_TOKENIZER = object()  # a tokenized evaluation set needs none


class PerplexityCallback(TrainerCallback):
    """Log `eval_perplexity` at each evaluation. It does not depend on the batch size.

    With no records, it scores the trainer's evaluation set: the tokens that the data collator
    labels, in one example at a time. With records, it is the perplexity that `score` gives with
    these `options`, and is logged after each epoch if the trainer never evaluates. `name` replaces
    the word `perplexity` in the key. Add it with `trainer.add_callback`.
    """

    def __init__(
        self,
        trainer: Any,
        records: Records | None = None,
        name: str = "perplexity",
        **options: Any,
    ) -> None:
        if options and records is None:
            raise ValueError(f"{min(options)} is a setting for scoring records, and none are given")
        self._trainer, self._name = trainer, name
        self._records = list(records) if isinstance(records, Iterator) else records
        self._options = {"tokenizer": trainer.processing_class, **options}

    def on_train_begin(self, args: Any, state: Any, control: Any, **_: Any) -> None:
        """Fail now on a mistake, and not after hours of training."""
        self._go_first()
        if self._records is not None:
            self._of_records(self._records)
        elif args.eval_strategy == "no":
            raise ValueError("the trainer never evaluates: set eval_strategy, or give records")
        else:
            unwrap(self._trainer.model)

    def on_prediction_step(self, args: Any, state: Any, control: Any, **_: Any) -> None:
        self._go_first()  # `evaluate` may be called with no training

    def on_epoch_end(self, args: Any, state: Any, control: Any, **_: Any) -> None:
        if args.eval_strategy == "no":
            self._log("eval", None, control)

    def on_evaluate(self, args: Any, state: Any, control: Any, **given: Any) -> None:
        metrics = given["metrics"]
        runtime = next((key for key in metrics if key.endswith("_runtime")), "eval")
        prefix = runtime.removesuffix("_runtime") if self._records is None else "eval"
        # `evaluate` returns these metrics, and `metric_for_best_model` is looked up in them.
        metrics |= self._log(prefix, given["eval_dataloader"], control)

    def _go_first(self) -> None:
        """Callbacks get the metrics in turn, so move ahead of those that read or change them.

        Early stopping looks for the perplexity there. Jupyter's table shows what it finds, and
        removes the key that names the evaluation set.
        """
        handler = self._trainer.callback_handler
        # A new list, because the trainer is in a loop over the old one.
        handler.callbacks = sorted(
            handler.callbacks, key=lambda callback: not isinstance(callback, PerplexityCallback)
        )

    def _log(self, prefix: str, loader: Any, control: Any) -> dict[str, float]:
        try:
            total = (
                self._of_examples(loader)
                if self._records is None
                else self._of_records(self._records)
            )
        except SettingError as error:  # NaN logits, or no memory: training may yet recover
            warnings.warn(SettingWarning(f"no perplexity was logged: {error}"), stacklevel=1)
            return {}
        found = {f"{prefix}_{self._name}": total.perplexity}
        should_log = control.should_log
        self._trainer.log(dict(found))
        control.should_log = should_log  # logging clears it, and the trainer's own log may be due
        return found

    def _of_records(self, records: Records) -> Tally:
        return score(records, self._trainer.model, **self._options).total

    def _of_examples(self, loader: Any) -> Tally:
        model = CausalModel.from_model(self._trainer.model, NO_TOKENIZER)
        batches = (loader.collate_fn([example]) for example in loader.dataset)
        sequences = (sequence for batch in batches for sequence in _labelled_sequences(batch))
        documents = (_document(number, *pair) for number, pair in enumerate(sequences, start=1))
        stream = Scorer(model, choose_settings(model)).stream(documents)
        total = sum((scored.tally for scored in stream), Tally())
        if not total.tokens:
            raise ValueError(
                "there is no token to score: every label of the evaluation set is -100"
            )
        return total


def _labelled_sequences(batch: Mapping[str, Any]) -> Iterator[tuple[Any, Any]]:
    """The ids and labels of a batch of one, without padding, and with packed sequences apart."""
    if "labels" not in batch:
        raise ValueError(
            "the evaluation set has no labels: use DataCollatorForLanguageModeling, or give records"
        )
    ids, labels = (np.asarray(batch[key][0]) for key in ("input_ids", "labels"))
    if ids.shape != labels.shape or ((labels != ids) & (labels != IGNORE_INDEX))[1:].any():
        raise ValueError(
            "a label must be its input id or -100: the model shifts labels, so do not shift them"
        )
    numbers = _sequence_numbers(batch, len(ids))
    real = numbers != 0
    starts = np.diff(numbers[real]) != 0
    if "position_ids" in batch:
        starts |= np.diff(np.asarray(batch["position_ids"]).reshape(-1, len(ids))[0][real]) <= 0
    if "seq_idx" in batch:
        starts |= np.diff(np.asarray(batch["seq_idx"][0])[real]) != 0
    if "cu_seq_lens_q" in batch:
        starts |= np.isin(np.flatnonzero(real)[1:], np.asarray(batch["cu_seq_lens_q"]))
    cuts = np.flatnonzero(starts) + 1
    yield from zip(np.split(ids[real], cuts), np.split(labels[real], cuts), strict=True)


def _sequence_numbers(batch: Mapping[str, Any], length: int) -> Any:
    """The attention mask as packing collators write it, 1 1 1 2 2 0, where 0 is padding."""
    if batch.get("attention_mask") is None:
        return np.ones(length, int)
    mask = torch.as_tensor(batch["attention_mask"][0])
    if mask.ndim == 1:
        return mask.long().numpy()
    # A square says which tokens each may see: by true, or by adding 0 to the score.
    sees = (mask == 0 if (mask < 0).any() else mask != 0).reshape(-1, length, length)[0].numpy()
    return np.cumsum([True, *~sees.diagonal(-1)]) * sees.diagonal()


def _document(number: int, ids: Any, labels: Any) -> Document:
    """One window over the whole sequence, as in training. Its first token has no context."""
    scored = np.flatnonzero(labels[1:] != IGNORE_INDEX) + 1
    if not scored.size:
        return Document(Record(number), ids, targets=[])
    runs = np.split(scored, np.flatnonzero(np.diff(scored) > 1) + 1)
    targets = [range(run[0], run[-1] + 1) for run in runs]
    return Document(Record(number), ids, targets, [Window(0, targets[-1].stop, targets[0].start)])
