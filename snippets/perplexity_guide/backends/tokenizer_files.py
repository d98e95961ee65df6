"""Read the tokenizer that a model was trained with.

`AutoTokenizer` takes only the vocabulary from `tokenizer.json`, and builds the other steps from its
class. That changes the ids wherever the two differ, as in SmolLM2, which splits digits first.
"""

import json
import warnings
from pathlib import Path
from typing import Any

from tokenizers import AddedToken, Tokenizer, normalizers, pre_tokenizers
from transformers import AutoTokenizer, TokenizersBackend

from perplexity_guide.backends.checkpoint import Location
from perplexity_guide.backends.gguf_files import INSTEAD
from perplexity_guide.errors import SettingWarning

# A GGUF file only names its pre-tokenizer. These names need steps that Transformers leaves out.
AS_GPT2 = ("gpt-2", "phi-2")
SPLIT_DIGITS = ("smollm", "starcoder", "refact")
WHOLE_WORDS_FIRST = ("llama3", "llama-v3", "llama-bpe", "lfm2", "tekken")
CONTROL, USER_DEFINED = 3, 4  # GGUF's types of the tokens that were added to a vocabulary
COMPOSE_ACCENTS = ("qwen2", "qwen35", "deepseek-r1-qwen")


def read_tokenizer(source: Location) -> Any:
    """The pipeline of `tokenizer.json` or of the GGUF file; without either, that of its class."""
    if source.gguf_file:
        return _from_gguf(source.gguf_path())
    # With this setting, Transformers marks a doubtful Mistral tokenizer and leaves it as it is.
    options = {**source.options, "fix_mistral_regex": False}
    tokenizer = AutoTokenizer.from_pretrained(source.name, **options)
    if type(tokenizer) is not TokenizersBackend and source.find("tokenizer.json"):
        # Some checkpoints, such as GPT-2's, leave it to the class to name the special tokens.
        named: dict[str, Any] = tokenizer.special_tokens_map
        tokenizer = TokenizersBackend.from_pretrained(source.name, **named, **options)
    if tokenizer.is_fast and getattr(tokenizer.backend_tokenizer.model, "dropout", None):
        tokenizer.backend_tokenizer.model.dropout = None  # it skips merges at random, for training
    return tokenizer


def warn_of_doubts(name: str, tokenizer: Any) -> None:
    """Say so where the files leave it open how the model's training texts were split."""
    from transformers.integrations.gguf.gguf_tokenizer_mapping import GGUF_PRE_TOKENIZER_SPLITS

    backend: Any = getattr(tokenizer, "backend_tokenizer", None)
    split = tokenizer.init_kwargs.get("gguf_split", "gpt-2")
    if split not in (*GGUF_PRE_TOKENIZER_SPLITS, *AS_GPT2, *SPLIT_DIGITS):
        problem = (
            f"the pre-tokenizer of {name} is not known ({split!r:.40}), so text is split as in "
            f"GPT-2 and the perplexity may be too high: {INSTEAD}"
        )
    # Mistral's own pattern tells capitals from small letters. The faulty one does not.
    elif hasattr(backend, "fix_mistral_regex") and b"{Lu}" not in _pattern(backend):
        problem = (
            f"Transformers reports an incorrect regex in the tokenizer.json of {name}, which is "
            "used as it is, so the perplexity may be too high. If the model was trained with "
            "Mistral's own tokenizer, load this one with fix_mistral_regex=True, and save it "
            "beside the weights or give it to pg.score"
        )
    else:
        return
    warnings.warn(SettingWarning(problem), stacklevel=1)


def _pattern(backend: Any) -> bytes:
    return bytes(backend.pre_tokenizer.__getstate__())


def _from_gguf(path: Path) -> Any:
    from transformers.integrations.gguf.gguf_tokenizer_mapping import (
        convert_gguf_tokenizer,
        get_gguf_tokenizer,
    )

    architecture, stated, options = get_gguf_tokenizer(str(path))
    backend: Any = convert_gguf_tokenizer(architecture, stated)[0]
    if stated["tokenizer_type"] == "gpt2":
        backend = _with_added_tokens(backend, stated)
        options["gguf_split"] = split = stated.get("pre_tokenizer_type", "default")
        backend.model.ignore_merges = split in WHOLE_WORDS_FIRST
        if split in SPLIT_DIGITS:
            digits = pre_tokenizers.Digits(individual_digits=True)
            backend.pre_tokenizer = pre_tokenizers.Sequence([digits, backend.pre_tokenizer])
        if split in COMPOSE_ACCENTS:
            backend.normalizer = normalizers.NFC()
    elif isinstance(backend.pre_tokenizer, pre_tokenizers.Metaspace):
        # As in SentencePiece and llama.cpp, a space is added even if the text starts with one.
        prefix = [normalizers.Prepend("▁")] if stated.get("add_prefix_space", True) else []
        backend.normalizer = normalizers.Sequence([*prefix, normalizers.Replace(" ", "▁")])
        backend.pre_tokenizer = None
    return TokenizersBackend(tokenizer_object=backend, **options)


def _with_added_tokens(backend: Any, stated: dict[str, Any]) -> Any:
    """Transformers respells added tokens that are not ASCII, such as DeepSeek's, and loses them."""
    kinds = dict(enumerate(stated.get("token_type", [])))
    added = {stated["tokens"][i]: i for i, kind in kinds.items() if kind in (CONTROL, USER_DEFINED)}
    saved = json.loads(backend.to_str())
    ids = set(added.values())
    saved["model"]["vocab"] = {
        n: i for n, i in saved["model"]["vocab"].items() if i not in ids
    } | added
    saved["added_tokens"] = []
    backend = Tokenizer.from_str(json.dumps(saved))
    backend.add_tokens(
        [
            AddedToken(name, special=kinds[i] == CONTROL, normalized=False)
            for name, i in added.items()
        ]
    )
    return backend
