"""A saved adapter scores as it did in memory, or the reason is given."""

import json

import peft
import pytest
import transformers as tf

from perplexity_guide.backends.causal_model import CausalModel
from perplexity_guide.errors import SettingWarning
from tests.gguf_models import QWEN_35
from tests.tiny_models import byte_tokenizer, folder, own_logprobs, with_lora

pytestmark = [pytest.mark.models, pytest.mark.filterwarnings("ignore::UserWarning:peft")]
ROW = [5, 399, 7, 31]


def llama():
    return tf.AutoModelForCausalLM.from_pretrained(folder("llama"))


def assert_same_when_saved(network, path, row=ROW):
    network.eval().save_pretrained(path)
    [found] = CausalModel(path, device="cpu").logprobs([row], [1])
    assert found == pytest.approx(own_logprobs(network, row), abs=1e-4)


def saved_with(path, **settings):
    with_lora(llama()).save_pretrained(path)
    file = path / "adapter_config.json"
    file.write_text(json.dumps(json.loads(file.read_text()) | settings))
    return CausalModel(path)


@pytest.mark.parametrize(
    "trained",
    [{"modules_to_save": ["embed_tokens", "lm_head"]}, {"trainable_token_indices": [400, 401]}],
)
def test_added_tokens_as_peft_saves_them_by_default(tmp_path, trained):
    network = llama()
    network.resize_token_embeddings(408, mean_resizing=False)
    lora = peft.LoraConfig(task_type="CAUSAL_LM", init_lora_weights=False, **trained)
    assert_same_when_saved(peft.get_peft_model(network, lora), tmp_path, [5, 401, 7, 400])


def test_an_adapter_of_the_class_that_reads_images(tmp_path):
    vision = {"depth": 1, "hidden_size": 16, "intermediate_size": 16, "num_heads": 2}
    config = tf.Qwen3_5Config(text_config=json.loads(json.dumps(QWEN_35)), vision_config=vision)
    for part in (tf.Qwen3_5ForConditionalGeneration(config), byte_tokenizer()):
        part.save_pretrained(tmp_path / "base")
    network = tf.AutoModelForImageTextToText.from_pretrained(tmp_path / "base")
    assert_same_when_saved(with_lora(network), tmp_path / "adapter")


@pytest.mark.parametrize("start", ["lora_ga", "pissa_niter_2"])
def test_an_initialization_that_changed_the_base_is_refused(tmp_path, start):
    with pytest.raises(ValueError, match="changed the base model's weights"):
        saved_with(tmp_path, init_lora_weights=start).describe()


def test_a_setting_that_peft_drops_is_not_hidden(tmp_path):
    with pytest.warns(UserWarning, match="a_later_setting"):
        saved_with(tmp_path, a_later_setting=True).describe()


def test_other_positions_in_a_configuration_beside_the_adapter(tmp_path):
    config = llama().config
    config.rope_parameters |= {"rope_type": "linear", "factor": 4.0}
    config.save_pretrained(tmp_path)
    with pytest.warns(SettingWarning, match="another rope_parameters"):
        saved_with(tmp_path).describe()
