"""Load the weights of a GGUF file. Transformers drops some silently: restore them, or refuse."""

from collections.abc import Callable
from pathlib import Path
from typing import Any
from unittest.mock import patch

import torch
from transformers import GgufConfig

INSTEAD = "measure it with llama.cpp's llama-perplexity"


def load_unpacked(from_pretrained: Callable[..., Any], path: Path) -> tuple[Any, Any]:
    """The network with all of the file's weights unpacked, and Transformers' account of them."""
    from gguf import GGUFReader

    # For some architectures Transformers fetches kernels from the Hub, with no setting to stop it.
    with patch("transformers.integrations.gguf.kernels.kernelize_ggml_layers"):
        network, found = from_pretrained(quantization_config=GgufConfig(dequantize=True))
    reader = GGUFReader(path)
    tensors = {tensor.name: tensor for tensor in reader.tensors}
    if network.config.model_type == "llama" and (factors := tensors.pop("rope_freqs.weight", None)):
        network.model.rotary_emb.inv_freq /= torch.tensor(factors.data)  # Llama 3.1 and later
    _check_all_used(network, tensors)
    return network, found


def _check_all_used(network: Any, tensors: dict[str, Any]) -> None:
    """The loader does not list the tensors that it leaves out, so count the numbers instead."""
    loaded = set(network.state_dict(keep_vars=True).values())  # a tied weight counts once
    skipped = ["rope_factors_"]  # these are in the configuration
    if network.config.tie_word_embeddings:
        skipped.append("output.weight")
    if any(".nextn." in name for name in tensors):  # a last block that only drafts tokens
        skipped.append(f"blk.{network.config.num_hidden_layers}.")
    saved = [tensor for name, tensor in tensors.items() if not name.startswith(tuple(skipped))]
    if sum(tensor.n_elements for tensor in saved) > sum(tensor.numel() for tensor in loaded):
        raise ValueError(f"Transformers would leave some of its weights unused: {INSTEAD}")
