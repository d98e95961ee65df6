"""Apply every setting that a GGUF file states to its configuration, or refuse the file.

Transformers reads some of them, and silently leaves the others at its classes' defaults. Here a
setting is taken off the list when it is applied, and one that is left over is an error.
"""

from pathlib import Path
from typing import Any

from perplexity_guide.backends.checks import NOT_CAUSAL
from perplexity_guide.backends.gguf_files import INSTEAD

# Each is tested against its own float32 weights.
ARCHITECTURES = (
    *("bloom", "gemma2", "gemma3", "gpt2", "lfm2", "llama", "mamba", "phi3", "qwen2", "qwen2moe"),
    *("qwen3", "qwen35", "qwen35moe", "qwen3moe", "stablelm", "starcoder2"),
)
# Prefixes of the settings that Transformers reads, or that the shapes of the weights decide.
ALREADY_READ = (
    *("attention.head_count", "attention.layer_norm_", "attention.value_length", "block_count"),
    *("context_length", "embedding_length", "feed_forward_length", "full_attention_interval"),
    *("nextn_predict_layers", "rope.dimension_sections", "rope.scaling.finetuned"),
    *("shortconv.l_cache", "ssm.conv_kernel", "ssm.group_count", "ssm.inner_size"),
    *("ssm.state_size", "ssm.time_step_rank", "use_parallel_residual", "vocab_size"),
)
ATTRIBUTES = {
    "attention.sliding_window": "sliding_window",
    "attn_logit_softcapping": "attn_logit_softcapping",
    "final_logit_softcapping": "final_logit_softcapping",
    "expert_count": "num_experts",
    "expert_used_count": "num_experts_per_tok",
    "expert_feed_forward_length": "moe_intermediate_size",
    "expert_shared_feed_forward_length": "shared_expert_intermediate_size",
}
PARTLY_ROTARY = ("phi3", "qwen35", "qwen35moe", "stablelm")
# A file does not state Gemma's scale of attention. As in llama.cpp, the depth tells the size.
GEMMA_DEPTHS = {"gemma2": (26, 42, 46), "gemma3": (18, 26, 34, 48, 62)}


def stated_settings(path: Path) -> tuple[str, dict[str, Any]]:
    """The file's architecture, if it is a tested one, and its settings without that prefix."""
    from gguf import GGUFReader
    from transformers.integrations.gguf.reader import read_gguf_metadata

    metadata, tensors = read_gguf_metadata(str(path))  # much faster than `GGUFReader`
    architecture = metadata["general.architecture"]
    if architecture not in ARCHITECTURES:
        raise ValueError(f"GGUF files of {architecture!r:.40} are not supported: {INSTEAD}")
    prefix = f"{architecture}."
    stated = {key.removeprefix(prefix): metadata[key] for key in metadata if key.startswith(prefix)}
    if "rope_factors_long.weight" in tensors:
        factors = (each for each in GGUFReader(path).tensors if "rope_factors" in each.name)
        stated |= {tensor.name: tensor.data.tolist() for tensor in factors}
    return architecture, stated


def apply_settings(config: Any, architecture: str, stated: dict[str, Any]) -> None:
    """Change the configuration that Transformers made, so that it describes the file."""
    left = {key: value for key, value in stated.items() if not key.startswith(ALREADY_READ)}
    for key, attribute in ATTRIBUTES.items():
        if key in left and hasattr(config, attribute):
            setattr(config, attribute, left.pop(key) or None)
    if "attention.key_length" in left:
        config.head_dim = left.pop("attention.key_length")
    if not left.pop("attention.causal", True):
        raise ValueError(NOT_CAUSAL)
    config.pad_token_id = None  # nothing is masked, and a class's default may not be in the file
    if architecture == "gpt2":
        config.n_positions, config.n_inner = stated["context_length"], stated["feed_forward_length"]
    if architecture in GEMMA_DEPTHS:
        config.query_pre_attn_scalar = _gemma_scalar(config, GEMMA_DEPTHS[architecture])
    if getattr(config, "rope_parameters", None):
        _apply_rope(config, architecture, left)
    if lost := [key for key, value in left.items() if value]:  # 0 turns a feature off
        raise ValueError(f"Transformers would ignore its setting {lost[0]!r:.60}: {INSTEAD}")


def _gemma_scalar(config: Any, depths: tuple[int, ...]) -> int:
    if config.num_hidden_layers not in depths:
        raise ValueError(f"it has no released Gemma's depth to tell its attention scale: {INSTEAD}")
    is_27b = config.num_hidden_layers == depths[-1]
    return int(config.hidden_size // config.num_attention_heads if is_27b else config.head_dim)


def _apply_rope(config: Any, architecture: str, left: dict[str, Any]) -> None:
    """Move the settings of the rotary position embedding from `left` to the configuration."""
    rope = config.rope_parameters.get("full_attention", config.rope_parameters)
    rope["rope_theta"] = left.pop("rope.freq_base", rope["rope_theta"])
    if local := config.rope_parameters.get("sliding_attention"):
        local["rope_theta"] = left.pop("rope.freq_base_swa", local["rope_theta"])
    head = getattr(config, "head_dim", None) or config.hidden_size // config.num_attention_heads
    if architecture in PARTLY_ROTARY:
        rope["partial_rotary_factor"] = left.pop("rope.dimension_count", head) / head
    elif left.get("rope.dimension_count") == head:
        del left["rope.dimension_count"]

    original = left.pop("rope.scaling.original_context_length", config.max_position_embeddings)
    kind = left.pop("rope.scaling.type", "linear" if "rope.scaling.factor" in left else "none")
    if "rope_factors_long.weight" in left:
        config.original_max_position_embeddings = original
        rope |= {
            "rope_type": "longrope",
            "long_factor": left.pop("rope_factors_long.weight"),
            "short_factor": left.pop("rope_factors_short.weight"),
            "attention_factor": left.pop("rope.scaling.attn_factor", 1.0),
            "factor": config.max_position_embeddings / original,
            "original_max_position_embeddings": original,
        }
    elif kind in ("linear", "yarn") and "rope.scaling.factor" in left:
        rope |= {"rope_type": kind, "factor": left.pop("rope.scaling.factor")}
        rope |= {"original_max_position_embeddings": original} if kind == "yarn" else {}
    elif kind != "none":
        raise ValueError(f"Transformers would ignore its {kind:.40} position scaling: {INSTEAD}")
