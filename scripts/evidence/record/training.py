"""Fine-tune pythia-14m on too little text, and log its perplexity after each epoch.

Training magnifies the differences between processors, so no test makes this recording again.
"""

import math
from tempfile import TemporaryDirectory
from typing import Any

import torch
import transformers as tf

import perplexity_guide as pg
from experiments import book
from perplexity_guide.training import PerplexityCallback

MODEL = "EleutherAI/pythia-14m"
MODELS = [MODEL]
SLOW = True
PARAGRAPHS, WORDS, EPOCHS = 48, 40, 6
EVALUATION_BATCH_SIZES = (1, 4, 16)


def record() -> dict[str, Any]:
    with TemporaryDirectory() as folder:
        return _train(folder)


def _train(folder: str) -> dict[str, Any]:
    tokenizer = tf.AutoTokenizer.from_pretrained(MODEL, pad_token="<|padding|>")
    model = tf.AutoModelForCausalLM.from_pretrained(MODEL, dtype=torch.float32)
    training, validation = _paragraphs("train"), _paragraphs("validation")
    arguments = tf.TrainingArguments(
        folder,
        num_train_epochs=EPOCHS,
        learning_rate=1e-4,
        lr_scheduler_type="constant",
        eval_strategy="epoch",
        eval_on_start=True,
        save_strategy="no",
        use_cpu=True,
    )
    trainer = tf.Trainer(
        model,
        arguments,
        tf.DataCollatorForLanguageModeling(tokenizer, mlm=False),
        train_dataset=[tokenizer(tokenizer.eos_token + text) for text in training],
        eval_dataset=[tokenizer(tokenizer.eos_token + text) for text in validation],
        processing_class=tokenizer,
    )
    on_training_set = PerplexityCallback(trainer, training, name="training")
    trainer.add_callback(PerplexityCallback(trainer))
    trainer.add_callback(on_training_set)
    trainer.train()
    logged = list(trainer.state.log_history)
    trainer.remove_callback(on_training_set)

    by_batch_size = {}
    for size in EVALUATION_BATCH_SIZES:
        arguments.per_device_eval_batch_size = size
        metrics = trainer.evaluate()
        by_batch_size[size] = [math.exp(metrics["eval_loss"]), metrics["eval_perplexity"]]
    final = pg.score(validation, model, tokenizer).total
    return {
        "paragraphs": PARAGRAPHS,
        "words": WORDS,
        "validation_tokens": final.tokens,
        "training": [log["eval_training"] for log in logged if "eval_training" in log],
        "validation": [log["eval_perplexity"] for log in logged if "eval_perplexity" in log],
        "by_batch_size": by_batch_size,
        "score": final.perplexity,
    }


def _paragraphs(split: book.Split) -> list[str]:
    lines = filter(str.strip, book.text(split).splitlines())
    return [" ".join(line.split()[:WORDS]) for line in lines][:PARAGRAPHS]
