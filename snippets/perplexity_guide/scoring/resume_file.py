"""Keep each batch's scores on disk, so that a run that was stopped can resume.

A resumed run starts again from the first record, and takes from the file what the model has
already computed. A batch is found by a hash of the model and of its own tokens, so a change to the
model, the records or the settings can never bring back a stale score.
"""

import hashlib
import json
import warnings
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from perplexity_guide.backends.protocol import Backend, Description
from perplexity_guide.errors import SettingWarning
from perplexity_guide.scoring.stream import Predict, Rows, Scores

KEY_LENGTH = 64


class ResumeFile:
    """A file with a line for each batch: its hash, then its scores.

    Lines that are in the file already are kept, and are used only if `resume` is true.
    """

    def __init__(self, path: Path, resume: bool) -> None:
        self.path, self._resume = path, resume
        self.reused = 0
        """How many windows came from the file."""
        self._saving = True
        self._offsets: dict[bytes, int] = {}
        if resume and path.exists():
            with path.open("rb") as file:
                for line in file:
                    if line.endswith(b"]}]}\n"):  # a crash may have cut the line short
                        self._offsets[line[:KEY_LENGTH]] = file.tell() - len(line)

    def keeping(self, predict: Predict, description: Description) -> Predict:
        """Wrap `predict`, so that a batch comes from the file if it is there, and is saved if not.

        `description` identifies the model that it will be called with.
        """

        def kept(model: Backend, rows: Rows, first_targets: Sequence[int]) -> list[Scores]:
            batch = json.dumps([description, predict.__name__, rows])
            key = hashlib.sha256(batch.encode()).hexdigest().encode()
            counts = [len(row) - first for row, first in zip(rows, first_targets, strict=True)]
            if scores := self._read(key, counts):
                self.reused += len(rows)
            else:
                scores = predict(model, rows, first_targets)
                if self._saving:
                    self._write(key, scores)
            return scores

        return kept

    def _write(self, key: bytes, scores: list[Scores]) -> None:
        entry = json.dumps({"scores": scores}, default=np.ndarray.tolist).encode()
        try:
            self.path.touch(0o600)  # the scores of a text say much about it
            with self.path.open("ab") as file:
                file.write(b"\n")
                if self._resume:
                    self._offsets.setdefault(key, file.tell())
                file.write(key + entry + b"\n")
        except OSError as error:  # the result does not need this file
            self._saving = False
            problem = f"no more progress is kept: cannot write {self.path}: {error.strerror}"
            warnings.warn(SettingWarning(problem), stacklevel=1)

    def _read(self, key: bytes, counts: list[int]) -> list[Scores] | None:
        """The scores of each row's last targets, if that many were saved."""
        if key not in self._offsets:
            return None
        try:
            with self.path.open("rb") as file:
                file.seek(self._offsets[key])
                line = file.readline()
            saved = json.loads(line.removeprefix(key))["scores"]
        except (OSError, ValueError):  # a lost or damaged line is computed again
            return None
        if any(len(row["logprob"]) < count for row, count in zip(saved, counts, strict=True)):
            return None
        return [
            {name: np.array(column[-count:]) for name, column in row.items()}
            for row, count in zip(saved, counts, strict=True)
        ]
