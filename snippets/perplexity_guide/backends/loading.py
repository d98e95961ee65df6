"""Load a checkpoint's configuration, tokenizer and weights. No code from the Hub is ever run."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import torch
import transformers

from perplexity_guide.backends import checks
from perplexity_guide.backends.adapters import Adapter
from perplexity_guide.backends.checkpoint import CONFIGS, Checkpoint, locate
from perplexity_guide.backends.gguf_files import load_unpacked
from perplexity_guide.backends.gguf_settings import apply_settings, stated_settings
from perplexity_guide.backends.tokenizer_files import read_tokenizer, warn_of_doubts

# Quantizations that are unpacked on loading, since Transformers runs them by kernels from the Hub.
UNPACKED = ("fp8", "metal", "mxfp4", "mxfp8")


def find_checkpoint(name: str, revision: str | None) -> Checkpoint:
    """Locate the model, and check that the packages which read its format are installed."""
    with loading(name):
        checkpoint = locate(name, revision)
    needed = ["peft"] if checkpoint.adapter else []
    needed += ["gguf", "accelerate"] if checkpoint.base.gguf_file else []
    if missing := [package for package in needed if not find_spec(package)]:
        kind = "has an adapter" if checkpoint.adapter else "is a GGUF file"
        raise ValueError(f"{name} {kind}, which needs {missing[0]}: run pip install {missing[0]}")
    return checkpoint


def load_config(name: str, checkpoint: Checkpoint) -> Any:
    """The base model's configuration, if it is that of a causal model that can be loaded."""
    base = checkpoint.base
    is_elsewhere = checkpoint.adapter not in (None, base)
    with loading(base.name, f", the base of {name}") if is_elsewhere else loading(name):
        stated = stated_settings(base.gguf_path()) if base.gguf_file else None
        config = transformers.AutoConfig.from_pretrained(base.name, **base.options)
        if stated:
            apply_settings(config, *stated)
    checks.check_kind(name, config, config.architectures or [])
    for part in (config, config.get_text_config()):
        if quantization := getattr(part, "quantization_config", None):
            checks.check_quantization(name, quantization)
            if quantization.get("quant_method") in UNPACKED:
                quantization["dequantize"] = True
    return config


def load_tokenizer(name: str, checkpoint: Checkpoint) -> Any:
    """The tokenizer that was saved with the adapter, or else the base model's."""
    with loading(name):
        base, adapter = checkpoint
        source = adapter if adapter and adapter.find("tokenizer_config.json") else base
        tokenizer = read_tokenizer(source)
    if len(tokenizer) <= len(tokenizer.all_special_ids) + 1:
        raise ValueError(f"{name} has no tokenizer: save one there with save_pretrained")
    warn_of_doubts(name, tokenizer)
    return tokenizer


def load_network(
    name: str, checkpoint: Checkpoint, config: Any, device: torch.device, dtype: str
) -> Any:
    """The torch module with every weight in place, in evaluation mode on the device."""
    base = checkpoint.base
    with loading(name):
        adapter = Adapter(checkpoint.adapter) if checkpoint.adapter else None
        load = partial(
            _auto_class(config, adapter).from_pretrained,
            base.name,
            config=config,
            dtype=dtype,
            # Kernels are code from the Hub. A GPU gets some by default, and a configuration can
            # name others.
            use_kernels=False,
            attn_implementation=None,
            experts_implementation=None,
            output_loading_info=True,
            # Look for an adapter where there is none. If Transformers loaded it here, it would
            # report on the adapter's weights alone.
            adapter_kwargs={"subfolder": "no-adapter"} if adapter else None,
            **base.options,
        )
        network, found = load_unpacked(load, base.gguf_path()) if base.gguf_file else load()
    checks.check_weights(name, found["missing_keys"], found["unexpected_keys"])
    if adapter:
        with loading(name):
            network, missing, unused = adapter.applied_to(network)
        checks.check_weights(name, missing, unused)
    with loading(name):
        return network.to(device).eval()


def find_device(name: str) -> torch.device:
    """The device of this name, if it works. `auto` is a GPU if there is one."""
    if name == "auto":
        found = (
            torch.accelerator.current_accelerator() if torch.accelerator.is_available() else None
        )
        return found or torch.device("cpu")
    try:
        torch.zeros(1, device=name).tolist()
    except (RuntimeError, AssertionError, ImportError) as error:
        raise ValueError(f"cannot use the device {name}: {first_line(error)}") from error
    return torch.device(name)


@contextmanager
def loading(name: str, role: str = "") -> Iterator[None]:
    """Transformers fails in many ways and at length. Give the cause in one line."""
    try:
        yield
    except Exception as error:
        raise ValueError(f"cannot load the model {name}{role}: {_cause(name, error)}") from error


def first_line(error: Exception) -> str:
    return str(error).strip().partition("\n")[0][:200].rstrip(".") or type(error).__name__


def _auto_class(config: Any, adapter: Adapter | None) -> Any:
    """A model that also reads images, such as Mistral 3 or Qwen-VL, is causal over text alone."""
    is_causal = type(config) in transformers.MODEL_FOR_CAUSAL_LM_MAPPING
    needs_images = not is_causal or (adapter and adapter.is_for_images)
    if needs_images and type(config) in transformers.MODEL_FOR_IMAGE_TEXT_TO_TEXT_MAPPING:
        return transformers.AutoModelForImageTextToText
    return transformers.AutoModelForCausalLM


def _cause(name: str, error: Exception) -> str:
    cause, folder = first_line(error), Path(name)
    if "trust_remote_code" in str(error):
        return "it needs its own code, and perplexity-guide never runs a model's code"
    if "size mismatch" in str(error) or "ignore_mismatched_sizes" in str(error):
        return "the shapes of its weights do not fit its configuration, or its base model"
    if folder.is_dir() and not any((folder / file).exists() for file in CONFIGS):
        if gguf := next(folder.glob("*.gguf"), None):
            return f"name the GGUF file itself, such as {gguf}"
        return "the folder has no config.json"
    if cause.startswith("Repo id must"):
        return "there is no such folder, and it is not a name on the Hub"
    if cause.startswith("We couldn't connect"):
        return "there is no such folder, and the Hub has no such model or cannot be reached"
    if "Unrecognized configuration class" in cause:
        return checks.NOT_CAUSAL
    return cause
