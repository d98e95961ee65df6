"""What practice/training.md says holds in its results."""

import pytest

from lessons.practice import training


def test_the_run_overfits():
    assert sorted(training.TRAINING, reverse=True) == training.TRAINING
    assert 0 < training.BEST_EPOCH < len(training.VALIDATION) - 1


def test_only_the_callbacks_figure_is_the_same_at_every_batch_size():
    from_loss, logged = zip(*training.RUN["by_batch_size"].values(), strict=True)
    assert len(set(from_loss)) == len(from_loss)
    assert logged == pytest.approx([training.RUN["score"]] * len(logged), rel=1e-5)
