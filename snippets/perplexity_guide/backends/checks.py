"""Refuse a model that would give a plausible but meaningless number."""

import re
from collections.abc import Iterable
from typing import Any

import torch
from torch import Tensor
from transformers.quantizers.auto import AutoHfQuantizer

from perplexity_guide.backends.forward import (
    all_logits,
    has_plain_output,
    logits_in_blocks,
    vocabulary_size,
)

NOT_CAUSAL = "perplexity needs a causal model, which sees only the tokens before each target"
FOR_MASKED = "Measure its pseudo-perplexity, as the guide's page practice/masked-models.html shows"
FOR_ENCODER_DECODER = (
    "Measure the perplexity of a target given its source, "
    "as the guide's page practice/chat-models.html shows"
)
NEEDS_KERNELS = ("eetq", "fbgemm_fp8", "nvfp4")

# Saved tensors that the prediction of text does not use.
HARMLESS = re.compile(
    r"""
    \.(attn|attention)\.(bias|masked_bias|causal_mask)$       # masks, in old checkpoints
    | \.(inv_freq|position_ids|_float_tensor)$                # positions, in old checkpoints
    | ^(v_head|multiple_choice_head|mtp)\.                    # output layers for other tasks
    | (^|\.)(vision_model|vision_tower|visual|multi_modal_projector)\.  # the reader of images
    """,
    re.VERBOSE,
)


def check_kind(name: str, config: Any, architectures: Iterable[str]) -> None:
    """Refuse a model whose configuration or class says that it is not causal."""
    if config.is_encoder_decoder:
        raise ValueError(f"{name} is an encoder-decoder model: {NOT_CAUSAL}. {FOR_ENCODER_DECODER}")
    if any(kind.endswith("ForMaskedLM") for kind in architectures):
        raise ValueError(f"{name} is a masked model: {NOT_CAUSAL}. {FOR_MASKED}")


def check_quantization(name: str, settings: dict[str, Any]) -> None:
    """Transformers would load weights in an unknown quantization as they are, without scales."""
    if settings.get("load_in_8bit") or settings.get("load_in_4bit"):
        return
    method = settings.get("quant_method")
    if method in NEEDS_KERNELS:
        problem = "runs only by code from the Hub"
    elif not (method and AutoHfQuantizer.supports_quant_method(settings)):
        problem = "cannot load"
    else:
        return
    raise ValueError(
        f"{name} is quantized by a method that Transformers {problem} ({method or 'unnamed'}): "
        "export it with plain weights, or serve it and give the responses to "
        "perplexity-guide logprobs"
    )


def check_weights(name: str, missing: Iterable[str], unused: Iterable[str]) -> None:
    """Transformers fills in missing weights at random, and drops those that it has no place for."""
    if missing := sorted(missing):
        raise ValueError(f"{name} is not a whole language model: it lacks {missing[0]}")
    if unused := sorted(key for key in unused if not HARMLESS.search(key)):
        raise ValueError(
            f"{name} has weights that its model would leave unused, such as {unused[0]}: check "
            "that its configuration belongs to these weights, and names any quantization"
        )


def check_causal(name: str, network: Any) -> None:
    """Refuse a model in which changing the second token changes the prediction after the first."""
    token = vocabulary_size(network) // 2
    a, b = (all_logits(network, torch.tensor([[token, later]])) for later in (token - 1, token))
    if _differ(a[0, 0], b[0, 0], network.dtype):
        raise ValueError(
            f"{name} sees later tokens, as a masked model does: {NOT_CAUSAL}. {FOR_MASKED}"
        )


def works_in_blocks(network: Any) -> bool:
    """Whether `logits_in_blocks` gives the model's own logits. A few architectures need more than
    the last hidden state to compute them, and must compute all of a window's at once."""
    inputs = vocabulary_size(network) // 2 + torch.tensor([[0, -1, 0], [-1, -1, 0]])
    scored = torch.tensor([[False, True, True], [True, True, False]])
    expected = all_logits(network, inputs)
    try:
        found = torch.cat(list(logits_in_blocks(network, inputs, scored, size=2)))
    except (AttributeError, IndexError, RuntimeError, ValueError):
        return False
    expected = expected[scored.to(expected.device)]
    return found.shape == expected.shape and not _differ(expected, found, network.dtype)


def works_in_tiles(network: Any) -> bool:
    """Whether its logits are just its hidden states times one float32 matrix on the CPU."""
    layer = network.get_output_embeddings()
    if type(layer) is not torch.nn.Linear or layer.bias is not None:
        return False
    weight = layer.weight
    if len(weight) < vocabulary_size(network):  # then a target may have no logit
        return False
    if type(weight) is not torch.nn.Parameter or not weight.is_cpu or weight.dtype != torch.float32:
        return False
    return has_plain_output(network)


def _differ(a: Tensor, b: Tensor, dtype: torch.dtype) -> bool:
    """By more than rounding. In a mixture of experts, other tokens change how sums are rounded."""
    a, b = (logits.float().nan_to_num(neginf=0) for logits in (a, b))
    possible = a > torch.finfo(torch.float16).min  # some models rule tokens out by a huge logit
    rounding = max(1e-3, 8 * torch.finfo(dtype).eps)
    return bool(((a - b) * possible).abs().max() > rounding * (a * possible).abs().max())
