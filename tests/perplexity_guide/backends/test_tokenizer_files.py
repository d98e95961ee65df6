"""A named model's ids are those of its own tokenizer, and a doubt about that is never hidden."""

import json
import subprocess
import sys
import warnings

import pytest
import transformers as tf
from tokenizers import Regex, Tokenizer, models, pre_tokenizers

from perplexity_guide.backends.causal_model import CausalModel
from perplexity_guide.cli.preparing import own_warnings
from perplexity_guide.errors import SettingWarning
from tests.tiny_models import TEXT, TEXT_FILE, changed, folder

pytestmark = pytest.mark.models

LIST = "Knots:\n\n1. Reef.\n\n2. Bowline.\n\n3. Hitch,  12 turns.\n"


def own_ids(path, text):
    tokenizer = Tokenizer.from_file(str(path / "tokenizer.json"))
    return tokenizer.encode(text, add_special_tokens=False).ids


def test_smollm2_splits_digits_and_keeps_its_template_and_start_token():
    name = "HuggingFaceTB/SmolLM2-135M-Instruct"
    model, own = CausalModel(name), Tokenizer.from_pretrained(name)
    assert model.tokenize(LIST).ids.tolist() == own.encode(LIST).ids
    assert model.tokenizer.chat_template == tf.AutoTokenizer.from_pretrained(name).chat_template
    assert model.start_id == own.token_to_id("<|endoftext|>")


@pytest.mark.parametrize("kind", ["GPT2Tokenizer", "Qwen2Tokenizer", "LlamaTokenizer"])
def test_the_class_does_not_replace_the_steps_of_the_file(tmp_path, kind):
    path = changed(tmp_path, file="tokenizer_config.json", tokenizer_class=kind)
    tokenizer = Tokenizer.from_file(str(path / "tokenizer.json"))
    steps = [pre_tokenizers.Split("e", "isolated"), tokenizer.pre_tokenizer]
    tokenizer.pre_tokenizer = pre_tokenizers.Sequence(steps)
    tokenizer.save(str(path / "tokenizer.json"))
    assert CausalModel(path).tokenize(TEXT).ids.tolist() == own_ids(path, TEXT)

    given = tf.AutoTokenizer.from_pretrained(path)
    assert CausalModel.from_model(CausalModel(path).network, given).tokenizer is given


def test_merges_are_not_skipped_at_random(tmp_path):
    path = changed(tmp_path)
    expected, saved = own_ids(path, TEXT), json.loads((path / "tokenizer.json").read_bytes())
    saved["model"]["dropout"] = 0.5
    (path / "tokenizer.json").write_text(json.dumps(saved))
    assert CausalModel(path).tokenize(TEXT).ids.tolist() == expected


def test_a_faulty_mistral_pattern_gets_a_warning_until_it_is_fixed(tmp_path):
    tf.MistralConfig().save_pretrained(tmp_path)
    (tmp_path / "config.json").write_text('{"model_type": "mistral"}')
    backend = Tokenizer(models.BPE({f"t{i}": i for i in range(100_001)}, []))
    steps = [pre_tokenizers.Split(Regex(r"\p{L}+"), "isolated"), pre_tokenizers.ByteLevel()]
    backend.pre_tokenizer = pre_tokenizers.Sequence(steps)
    tf.TokenizersBackend(tokenizer_object=backend).save_pretrained(tmp_path)
    with pytest.warns(SettingWarning, match="incorrect regex.*fix_mistral_regex=True"):
        CausalModel(tmp_path)
    tf.AutoTokenizer.from_pretrained(tmp_path, fix_mistral_regex=True).save_pretrained(tmp_path)
    CausalModel(tmp_path)


def test_the_command_shows_what_other_packages_warn_of(capsys):
    with own_warnings():
        for _ in range(2):
            tf.logging.get_logger("transformers.any").warning("The result\nwill be wrong.")
        warnings.warn("overflow", RuntimeWarning, stacklevel=1)
        warnings.warn("an old name", FutureWarning, stacklevel=1)
    assert [line for line in capsys.readouterr().err.splitlines() if "Warning:" in line] == [
        "Warning: Transformers says: The result will be wrong.",
        "Warning: a library says: overflow.",
    ]


def test_the_command_is_quiet_and_cannot_fetch_kernels():
    arguments = ["score", str(TEXT_FILE), "--model", folder("state-space"), "--documents", "lines"]
    program = (
        f"from perplexity_guide.cli import main; assert main({arguments}) == 0\n"
        "from transformers.utils import is_kernels_available; assert not is_kernels_available()"
    )
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
