"""The Trainer callback, in real training runs of a tiny model."""

import math
import re

import nbclient
import nbformat
import numpy as np
import pytest
import torch
import transformers as tf

import perplexity_guide as pg
from perplexity_guide.errors import SettingWarning
from perplexity_guide.training import PerplexityCallback
from scripts.paths import ROOT
from tests.tiny_models import TEXT, byte_tokenizer, folder, own_logprobs, with_lora

pytestmark = pytest.mark.models

TOKENIZER = byte_tokenizer()
TOKENIZER.pad_token = TOKENIZER.eos_token
TEXTS = [" ".join(TEXT.split()[3 * n : 4 * n + 2]) for n in range(7)]
ROWS = [[0, *TOKENIZER.encode(text)] for text in TEXTS]
EXAMPLES = [{"input_ids": row, "labels": row} for row in ROWS]


@pytest.fixture
def make_trainer(tmp_path):
    def make(kind="llama", adapt=None, examples=EXAMPLES, collator=None, **settings):
        network = tf.AutoModelForCausalLM.from_pretrained(folder(kind))
        defaults = {"eval_strategy": "epoch", "save_strategy": "no", "num_train_epochs": 2}
        defaults |= {"learning_rate": 0.01}
        arguments = tf.TrainingArguments(
            tmp_path, use_cpu=True, disable_tqdm=True, **defaults | settings
        )
        return tf.Trainer(
            adapt(network) if adapt else network,
            arguments,
            collator or tf.DataCollatorForSeq2Seq(TOKENIZER),
            train_dataset=EXAMPLES,
            eval_dataset=examples,
            processing_class=TOKENIZER,
        )

    return make


def logged(trainer, key="eval_perplexity"):
    return [log[key] for log in trainer.state.log_history if key in log]


def evaluated(trainer, **options):
    trainer.add_callback(PerplexityCallback(trainer))
    return trainer.evaluate(**options)


def own_perplexity(network, scored=lambda logprobs: logprobs):
    logprobs = [scored(own_logprobs(network.eval(), row)) for row in ROWS]
    return math.exp(-np.concatenate(logprobs).mean())


@pytest.mark.parametrize(("kind", "adapt"), [("gpt2", None), ("llama", with_lora)])
def test_training_logs_the_perplexity_and_is_not_changed_by_it(make_trainer, kind, adapt):
    alone = make_trainer(kind, adapt)
    alone.train()
    trainer = make_trainer(kind, adapt)
    trainer.add_callback(PerplexityCallback(trainer))
    trainer.add_callback(PerplexityCallback(trainer, iter(TEXTS), name="of_records"))
    trainer.train()

    first, last = logged(trainer)
    assert first > last == pytest.approx(own_perplexity(trainer.model), rel=1e-5)
    assert logged(trainer, "eval_of_records") == pytest.approx([first, last], rel=1e-5)
    pairs = zip(alone.model.parameters(), trainer.model.parameters(), strict=True)
    assert all(torch.equal(*pair) for pair in pairs)  # both models train with dropout


def test_the_figure_does_not_move_with_the_batch_size_as_the_trainers_loss_does(make_trainer):
    found = [evaluated(make_trainer(per_device_eval_batch_size=size)) for size in (1, 3, 7)]
    assert len({metrics["eval_perplexity"] for metrics in found}) == 1
    assert len({round(metrics["eval_loss"], 3) for metrics in found}) == 3
    assert found[-1]["eval_perplexity"] == pytest.approx(math.exp(found[-1]["eval_loss"]), rel=1e-5)


def test_only_labelled_tokens_are_scored_and_padding_is_not_read(make_trainer):
    def example(row):
        labels = [token if i % 3 else -100 for i, token in enumerate(row)]
        mask = [0, 0] + [1] * len(row)
        return {"input_ids": [9, 9, *row], "labels": [9, 9, *labels], "attention_mask": mask}

    unlabelled = {"input_ids": [1, 2], "labels": [-100, -100], "attention_mask": [1, 1]}
    trainer = make_trainer(examples=[*map(example, ROWS), unlabelled])
    expected = own_perplexity(trainer.model, lambda logprobs: np.delete(logprobs, np.s_[2::3]))
    assert evaluated(trainer)["eval_perplexity"] == pytest.approx(expected, rel=1e-5)


NUMBERS = np.array([number for number, row in enumerate(ROWS[:3], start=1) for _ in row] + [0, 0])
POSITIONS = [i for row in ROWS[:3] for i in range(len(row))] + [0, 0]
SEES = np.tril(NUMBERS[:, None] == NUMBERS)[None]
PACKINGS = {
    "positions": {"position_ids": POSITIONS},
    "positions and ones": {"position_ids": POSITIONS, "attention_mask": np.sign(NUMBERS)},
    "positions and numbers": {"position_ids": POSITIONS, "attention_mask": NUMBERS},
    "numbers": {"attention_mask": NUMBERS},
    "a square of truths": {"attention_mask": SEES},
    "a square of scores": {"attention_mask": np.where(SEES, 0, -1e9).astype("float32")},
}


@pytest.mark.parametrize("packing", PACKINGS)
def test_packed_sequences_do_not_see_one_another(make_trainer, packing):
    ids = [token for row in ROWS[:3] for token in row]
    packed = {"input_ids": [*ids, 9, 9], "labels": [*ids, -100, -100], **PACKINGS[packing]}
    trainer = make_trainer(examples=[packed], collator=tf.default_data_collator)
    apart = evaluated(make_trainer(examples=EXAMPLES[:3]))["eval_perplexity"]
    assert evaluated(trainer)["eval_perplexity"] == pytest.approx(apart)


@pytest.mark.parametrize("marks", ["return_seq_idx", "return_flash_attn_kwargs"])
def test_packed_sequences_may_be_marked_as_for_flash_attention(make_trainer, marks):
    flatten = tf.DataCollatorWithFlattening(return_position_ids=False, **{marks: True})
    trainer = make_trainer(examples=EXAMPLES[:1], collator=lambda _: flatten(EXAMPLES))
    assert evaluated(trainer)["eval_perplexity"] == pytest.approx(own_perplexity(trainer.model))


def test_each_of_several_evaluation_sets_has_its_own_key(make_trainer):
    trainer = make_trainer(examples={"all": EXAMPLES, "one": EXAMPLES[:1]})
    metrics = evaluated(trainer)
    assert metrics["eval_all_perplexity"] == pytest.approx(own_perplexity(trainer.model))
    assert metrics["eval_one_perplexity"] == pytest.approx(math.exp(metrics["eval_one_loss"]))


def test_it_can_choose_the_best_checkpoint(make_trainer):
    best = {"metric_for_best_model": "perplexity", "greater_is_better": False}
    trainer = make_trainer(save_strategy="epoch", load_best_model_at_end=True, **best)
    trainer.add_callback(PerplexityCallback(trainer))
    trainer.train()
    assert trainer.state.best_metric == min(logged(trainer))


@pytest.mark.parametrize("stopping_first", [True, False])
def test_early_stopping_sees_it_in_either_order(make_trainer, stopping_first):
    best = {"metric_for_best_model": "perplexity", "greater_is_better": False}
    trainer = make_trainer(learning_rate=0, num_train_epochs=6, **best)
    callbacks = [PerplexityCallback(trainer), tf.EarlyStoppingCallback(1)]
    for callback in reversed(callbacks) if stopping_first else callbacks:
        trainer.add_callback(callback)
    trainer.train()
    assert trainer.state.epoch == 2


def test_the_lessons_code_logs_it_in_a_jupyter_kernel(tmp_path):
    lesson = (ROOT / "docs/practice/training.md").read_text("utf-8")
    small_trainer, add_and_train = re.findall(r"```python {.models}\n(.*?)```", lesson, re.DOTALL)
    cells = [
        f"""import transformers as hf
        tokenizer = hf.AutoTokenizer.from_pretrained({folder("llama")!r})
        model = hf.AutoModelForCausalLM.from_pretrained({folder("llama")!r})
        texts = {TEXTS[:2]!r}""",
        small_trainer.replace('"<|padding|>"', "tokenizer.eos_token"),
        add_and_train,
        """assert "NotebookProgressCallback" in trainer.callback_handler.callback_list
        assert sum("eval_perplexity" in log for log in trainer.state.log_history) == 3
        trainer.pop_callback(PerplexityCallback)
        trainer.add_callback(PerplexityCallback(trainer))
        assert "test_perplexity" in trainer.evaluate(metric_key_prefix="test")""",
    ]
    code = [nbformat.v4.new_code_cell(re.sub(r"(?m)^ +", "", cell)) for cell in cells]
    notebook = nbformat.v4.new_notebook(cells=code)
    nbclient.execute(notebook, cwd=str(tmp_path), timeout=None)
    assert "<th>Perplexity</th>" in str(notebook.cells[2].outputs)


def test_records_are_scored_each_epoch_if_the_trainer_never_evaluates(make_trainer):
    records = [{"prompt": "The harbour", "completion": " at dawn"}]
    trainer = make_trainer(examples=None, eval_strategy="no", logging_strategy="epoch")
    trainer.add_callback(PerplexityCallback(trainer, records, window=4))
    trainer.train()
    assert len(logged(trainer)) == len(logged(trainer, "loss")) == 2
    assert (
        logged(trainer)[-1]
        == pg.score(records, trainer.model, TOKENIZER, window=4).total.perplexity
    )


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({}, "never evaluates"),
        ({"records": [{"txt": "a"}]}, "has no key"),
        ({"records": "a text"}, "must be a list"),
        ({"records": TEXTS, "window": 99}, "beyond the context"),
    ],
)
def test_a_mistake_stops_training_before_its_first_step(make_trainer, arguments, message):
    trainer = make_trainer(eval_strategy="no")
    trainer.add_callback(PerplexityCallback(trainer, **arguments))
    with pytest.raises(ValueError, match=message):
        trainer.train()
    assert trainer.state.global_step == 0


@pytest.mark.parametrize(
    ("example", "message"),
    [
        ({"input_ids": [1, 2, 3]}, "has no labels"),
        ({"input_ids": [1, 2, 3], "labels": [2, 3, 4]}, "do not shift them"),
        ({"input_ids": [1, 2, 3], "labels": [1, -100, -100]}, "every label"),
    ],
)
def test_unusable_labels_are_refused(make_trainer, example, message):
    with pytest.raises(ValueError, match=message):
        evaluated(make_trainer(examples=[example], collator=tf.default_data_collator))


def test_nan_logits_warn_and_do_not_stop_the_run(make_trainer):
    trainer = make_trainer()
    trainer.model.model.norm.weight.data[0] = torch.nan
    with pytest.warns(SettingWarning, match="no perplexity was logged.*NaN"):
        assert "eval_perplexity" not in evaluated(trainer)
