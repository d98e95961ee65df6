"""A GGUF file computes what its own float32 weights do, or is refused."""

import pytest
from tokenizers import Tokenizer, models

from perplexity_guide.backends.causal_model import CausalModel
from perplexity_guide.errors import SettingWarning
from tests.gguf_models import MODELS, save, tiny
from tests.tiny_models import own_logprobs, piece_tokenizer

pytestmark = pytest.mark.models

ROW = list(range(5, 400, 13))


@pytest.mark.parametrize("name", MODELS)
def test_each_architecture_gives_its_own_probabilities_with_no_kernel(tmp_path, monkeypatch, name):
    asked = []
    monkeypatch.setattr("kernels.LayerRepository.load", lambda repo: asked.append(repo) or 1 / 0)
    network = tiny(name)
    model = CausalModel(save(network, name.split()[0], tmp_path / "m.gguf"))
    assert model.logprobs([ROW], [1])[0] == pytest.approx(own_logprobs(network, ROW), abs=1e-3)
    assert asked == []


def test_every_accepted_architecture_is_tested():
    from perplexity_guide.backends.gguf_settings import ARCHITECTURES

    assert set(ARCHITECTURES) == {name.split()[0] for name in MODELS}


@pytest.mark.parametrize(
    ("name", "architecture", "message"),
    [("gemma2", "gemma2", "attention scale"), ("llama", "deci", "'deci' are not supported")],
)
def test_a_file_that_leaves_its_result_open_is_refused(tmp_path, name, architecture, message):
    path = save(tiny(name, num_hidden_layers=2), architecture, tmp_path / "m.gguf")
    with pytest.raises(ValueError, match=f"{message}.*llama-perplexity"):
        CausalModel(path)


@pytest.mark.parametrize(
    ("split", "text", "tokens"),
    [
        ("gpt-2", "12", ["12"]),
        ("smollm", "12", ["1", "2"]),
        ("gpt-2", "ab", ["a", "b"]),
        ("llama-bpe", "ab", ["ab"]),
        ("qwen2", "e\N{COMBINING ACUTE ACCENT}", ["Ã", "©"]),
    ],
)
def test_the_text_is_split_as_the_file_names(tmp_path, split, text, tokens):
    names = ["<|endoftext|>", "1", "2", "12", "a", "b", "ab", "e", "Ã", "©"]
    tokenizer = Tokenizer(models.BPE({name: i for i, name in enumerate(names)}, [("1", "2")]))
    model = CausalModel(save(tiny("llama"), "llama", tmp_path / "m.gguf", split, tokenizer))
    assert [names[i] for i in model.tokenize(text).ids] == tokens


def test_an_unknown_way_to_split_gets_a_warning(tmp_path):
    with pytest.warns(SettingWarning, match="pre-tokenizer .* not known.*llama-perplexity"):
        CausalModel(save(tiny("llama"), "llama", tmp_path / "m.gguf", "a-new-one"))


def test_sentencepiece_adds_a_space_even_before_a_space(tmp_path):
    own = piece_tokenizer().backend_tokenizer
    save(tiny("llama"), "llama", tmp_path / "m.gguf", "default", own)
    model = CausalModel(tmp_path / "m.gguf")
    for text in ("the boat", " the boat", "  the  wall"):
        assert model.tokenize(text).ids.tolist() == own.encode(text, add_special_tokens=False).ids


def test_added_tokens_that_are_not_ascii_keep_their_ids(tmp_path):
    save(tiny("qwen2"), "qwen2", tmp_path / "m.gguf", "qwen2", added=["<｜User｜>"])
    tokenizer = CausalModel(tmp_path / "m.gguf").tokenizer
    assert (len(tokenizer), tokenizer.encode("<｜User｜>", add_special_tokens=False)) == (
        401,
        [400],
    )
