"""Logits in blocks are the model's own, and their memory does not grow with the window."""

import numpy as np
import pytest
import torch
import transformers as tf
from torch.utils._python_dispatch import TorchDispatchMode

from perplexity_guide.backends import forward, tiles
from perplexity_guide.backends.causal_model import CausalModel
from tests.tiny_models import EVERY_CAUSAL, MODERN, byte_tokenizer, folder, own_logprobs

pytestmark = pytest.mark.models

ROWS = [np.random.default_rng(n).integers(400, size=n).tolist() for n in (20, 2, 9, 14)]
FIRST_TARGETS = [11, 1, 8, 1]


@pytest.fixture
def small_blocks(monkeypatch):
    monkeypatch.setattr(forward, "block_size", lambda _: 5)


def assert_own_logprobs(model):
    found = model.logprobs(ROWS, FIRST_TARGETS)
    for logprobs, row, first in zip(found, ROWS, FIRST_TARGETS, strict=True):
        assert logprobs == pytest.approx(own_logprobs(model.network, row)[first - 1 :], abs=1e-4)
    return found


@pytest.mark.parametrize("kind", EVERY_CAUSAL)
def test_a_padded_batch_in_blocks_gives_the_models_own_logprobs(kind, small_blocks):
    model = CausalModel(folder(kind))
    found = np.concatenate(assert_own_logprobs(model))

    sizes = []
    layer = model.network.get_output_embeddings()
    layer.register_forward_hook(lambda _, __, out: sizes.append(out.shape[-2]))
    whole = np.concatenate(list(model.distributions(ROWS, FIRST_TARGETS)))
    assert sizes == [5, 5, 5, 5, 4]  # the scored positions, and no padding
    targets = [i for row, first in zip(ROWS, FIRST_TARGETS, strict=True) for i in row[first:]]
    assert whole[range(24), targets] == pytest.approx(found, abs=1e-5)


@pytest.mark.parametrize("kind", ["gpt2", "llama", "pythia"])
def test_a_plain_output_layer_in_many_tiles_gives_the_models_own_logprobs(kind, monkeypatch):
    monkeypatch.setattr(tiles, "TILE", 7 * 33)
    monkeypatch.setattr(tiles, "MOST_POSITIONS", 7)
    monkeypatch.setattr(forward, "logits_in_blocks", lambda *_: pytest.fail("no tile was used"))
    assert_own_logprobs(CausalModel(folder(kind), device="cpu"))


def test_an_output_layer_with_a_hook_is_not_bypassed():
    model = CausalModel.from_model(tf.LlamaForCausalLM(tf.LlamaConfig(**MODERN)), byte_tokenizer())
    model.network.lm_head.register_forward_hook(lambda _, __, logits: 2 * logits)
    assert_own_logprobs(model)


def test_logits_changed_in_place_are_the_models_own(small_blocks):
    class Scaled(tf.LlamaForCausalLM):
        def forward(self, **inputs):
            output = super().forward(**inputs)
            output.logits.mul_(3)
            return output

    assert_own_logprobs(CausalModel.from_model(Scaled(tf.LlamaConfig(**MODERN)), byte_tokenizer()))


def test_logits_that_need_more_than_the_hidden_state_are_the_models_own(small_blocks):
    class FavoursRepeats(tf.LlamaForCausalLM):
        def forward(self, input_ids, **options):
            output = super().forward(input_ids, **options)
            output.logits = output.logits + 5 * torch.nn.functional.one_hot(input_ids, 400)
            return output

    network = FavoursRepeats(tf.LlamaConfig(**MODERN))
    assert_own_logprobs(CausalModel.from_model(network, byte_tokenizer()))


def test_a_short_row_is_not_padded_past_the_switch_of_longrope():
    rope = {"rope_type": "longrope", "short_factor": [1.0] * 4, "long_factor": [9.0] * 4}
    config = tf.Phi3Config(
        rope_parameters=rope, original_max_position_embeddings=16, pad_token_id=0, **MODERN
    )
    assert_own_logprobs(CausalModel.from_model(tf.Phi3ForCausalLM(config).eval(), byte_tokenizer()))


def test_targets_may_have_gaps():
    model = CausalModel(folder("llama"))
    gaps, none = model.logprobs_at([ROWS[0], ROWS[2]], [[2, 3, 17], []])
    assert gaps == pytest.approx(own_logprobs(model.network, ROWS[0])[[1, 2, 16]], abs=1e-5)
    assert none.size == 0
    assert model.logprobs_at([ROWS[2]], [[]])[0].size == 0


def test_a_first_token_cannot_be_a_target():
    with pytest.raises(ValueError, match="first token has no context"):
        CausalModel(folder("gpt2")).logprobs([[1, 2]], [0])


class LargestTensor(TorchDispatchMode):
    size = 0

    def __torch_dispatch__(self, function, _types, args=(), kwargs=None):
        result = function(*args, **kwargs or {})
        self.size = max(self.size, result.numel() if torch.is_tensor(result) else 0)
        return result


@pytest.mark.parametrize("architecture", [tf.LlamaForCausalLM, tf.CohereForCausalLM])
def test_the_largest_tensor_does_not_grow_with_the_window(architecture):
    sizes = MODERN | {"vocab_size": 150_000, "max_position_embeddings": 1024}
    network = architecture(architecture.config_class(**sizes))
    model, largest = CausalModel.from_model(network, byte_tokenizer()), []
    for window in (100, 400):
        with LargestTensor() as watch:
            model.logprobs([list(range(window))], [1])
        largest.append(watch.size)
    assert largest[0] == largest[1] <= forward.FEWEST_POSITIONS * 150_000
