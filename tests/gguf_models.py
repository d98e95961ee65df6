"""Tiny models of each GGUF architecture, saved in float32 with llama.cpp's names and layouts."""

import json
import math

import gguf
import torch
import transformers as tf

from tests.tiny_models import SHARED, byte_tokenizer

# No setting is at its class's default, so one that is dropped changes the result.
ROPE = {"rope_type": "default", "rope_theta": 70.0}
YARN = ROPE | {"rope_type": "yarn", "factor": 4.0, "original_max_position_embeddings": 16}
LONG = ROPE | {"rope_type": "longrope", "long_factor": [1.0, 3.0], "short_factor": [1.0, 1.5]}
DENSE = SHARED | {"hidden_size": 32, "intermediate_size": 48, "num_hidden_layers": 2}
DENSE |= {"num_attention_heads": 4, "num_key_value_heads": 2, "max_position_embeddings": 64}
DENSE |= {"pad_token_id": 0, "rope_parameters": ROPE}
RMS = DENSE | {"rms_norm_eps": 0.01}
WIDE = RMS | {"head_dim": 16}
EXPERTS = {"num_experts": 4, "num_experts_per_tok": 2, "moe_intermediate_size": 24}
WITH_SHARED = EXPERTS | {"shared_expert_intermediate_size": 40}
GEMMA = WIDE | {"sliding_window": 8, "query_pre_attn_scalar": 16, "num_hidden_layers": 26}
GEMMA_2 = GEMMA | {"attn_logit_softcapping": 5.0, "final_logit_softcapping": 3.0}
LINEAR = ROPE | {"rope_type": "linear", "factor": 8.0}
GEMMA_3 = GEMMA | {
    "rope_parameters": {"full_attention": LINEAR, "sliding_attention": ROPE | {"rope_theta": 9.0}}
}
HALF = {"partial_rotary_factor": 0.5}
QWEN_35 = WIDE | {
    "layer_types": ["linear_attention", "full_attention"],
    "rope_parameters": ROPE | HALF | {"mrope_section": [2, 1, 1], "mrope_interleaved": True},
    **dict.fromkeys(["linear_key_head_dim", "linear_value_head_dim"], 8),
    **dict.fromkeys(["linear_num_key_heads", "linear_num_value_heads"], 2),
}
PHI = RMS | {"sliding_window": 8, "rope_parameters": ROPE | HALF}
PHI_LONG = PHI | {"rope_parameters": LONG | HALF, "original_max_position_embeddings": 16}
LFM = {"layer_types": ["conv", "full_attention"], "block_auto_adjust_ff_dim": False}
OLD = SHARED | {"hidden_size": 32, "num_hidden_layers": 2, "layer_norm_epsilon": 0.01}
# The architecture's name in GGUF, then its type and settings in Transformers.
MODELS = {
    "llama": ("llama", WIDE),
    "llama linear": ("llama", WIDE | {"rope_parameters": LINEAR}),
    "qwen2": ("qwen2", RMS),
    "qwen2 yarn": ("qwen2", RMS | {"rope_parameters": YARN}),
    "qwen2moe": ("qwen2_moe", RMS | WITH_SHARED),
    "qwen3": ("qwen3", WIDE),
    "qwen3moe": ("qwen3_moe", WIDE | EXPERTS | {"norm_topk_prob": True}),
    "qwen35": ("qwen3_5_text", QWEN_35),
    "qwen35moe": ("qwen3_5_moe_text", QWEN_35 | WITH_SHARED),
    "gemma2": ("gemma2", GEMMA_2),
    "gemma2 27b": ("gemma2", GEMMA_2 | {"num_hidden_layers": 46, "query_pre_attn_scalar": 8}),
    "gemma3": ("gemma3_text", GEMMA_3),
    "phi3": ("phi3", PHI),
    "phi3 longrope": ("phi3", PHI_LONG),
    "starcoder2": ("starcoder2", DENSE | {"norm_epsilon": 0.01}),
    "stablelm": ("stablelm", DENSE | {"layer_norm_eps": 0.01, "rope_parameters": ROPE | HALF}),
    "lfm2": ("lfm2", DENSE | LFM | {"norm_eps": 0.01}),
    "gpt2": ("gpt2", OLD | {"n_head": 4, "n_positions": 64, "n_inner": 48}),
    "bloom": ("bloom", OLD | {"n_head": 4}),
    "mamba": ("mamba", OLD | {"state_size": 4}),
}
# A setting in GGUF, and the attributes that may hold it.
SETTINGS = {
    "block_count": "num_hidden_layers",
    "context_length": "max_position_embeddings",
    "embedding_length": "hidden_size",
    "feed_forward_length": "intermediate_size n_inner",
    "attention.head_count": "num_attention_heads",
    "attention.head_count_kv": "num_key_value_heads",
    "attention.key_length": "head_dim",
    "attention.value_length": "head_dim",
    "attention.layer_norm_rms_epsilon": "rms_norm_eps norm_eps",
    "attention.layer_norm_epsilon": "layer_norm_epsilon layer_norm_eps norm_epsilon",
    "attention.sliding_window": "sliding_window",
    "attn_logit_softcapping": "attn_logit_softcapping",
    "final_logit_softcapping": "final_logit_softcapping",
    "expert_count": "num_experts",
    "expert_used_count": "num_experts_per_tok",
    "expert_feed_forward_length": "moe_intermediate_size",
    "expert_shared_feed_forward_length": "shared_expert_intermediate_size",
    "shortconv.l_cache": "conv_L_cache",
    "ssm.conv_kernel": "conv_kernel linear_conv_kernel_dim",
    "ssm.state_size": "state_size linear_key_head_dim",
    "ssm.time_step_rank": "time_step_rank linear_num_value_heads",
    "ssm.group_count": "linear_num_key_heads",
}


def tiny(name, **changes):
    kind, settings = MODELS[name]
    torch.manual_seed(0)
    config = tf.AutoConfig.for_model(kind, **json.loads(json.dumps(settings | changes)))
    return tf.AutoModelForCausalLM.from_config(config).eval()


def save(network, architecture, path, split="gpt-2", tokenizer=None, added=()):
    writer = gguf.GGUFWriter(path, architecture)
    for key, value in _settings(network.config, architecture).items():
        if key.startswith("rope_factors"):
            writer.add_tensor(key, torch.tensor(value).numpy())
        else:
            writer.add_key_value(f"{architecture}.{key}", value, gguf.GGUFValueType.get_type(value))
    model = json.loads((tokenizer or byte_tokenizer().backend_tokenizer).to_str())["model"]
    writer.add_tokenizer_model("llama" if model["unk_token"] else "gpt2")
    writer.add_tokenizer_pre(split)
    writer.add_token_list([*sorted(model["vocab"], key=model["vocab"].get), *added])
    if added:
        writer.add_token_types([3] + [1] * (len(model["vocab"]) - 1) + [3] * len(added))
    writer.add_token_merges([" ".join(pair) for pair in model["merges"]])
    writer.add_eos_token_id(0)
    [kind] = (kind for kind, name in gguf.MODEL_ARCH_NAMES.items() if name == architecture)
    names = gguf.get_tensor_name_map(kind, network.config.num_hidden_layers)
    for name, weight in network.named_parameters():
        for key, part in _laid_out(name, weight.detach(), network.config, architecture):
            spellings = (key, key.removeprefix("transformer."))
            renamed = next(
                filter(None, (names.get_name(s, (".weight", ".bias")) for s in spellings))
            )
            writer.add_tensor(renamed, part.contiguous().numpy())
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
    return path


def _settings(config, architecture):
    found = {
        key: value
        for key, names in SETTINGS.items()
        for name in names.split()
        if (value := getattr(config, name, None))
    }
    if architecture == "lfm2":
        found["attention.head_count_kv"] = [0, config.num_key_value_heads]
    if architecture == "mamba":
        found["attention.layer_norm_rms_epsilon"] = found.pop("attention.layer_norm_epsilon")
        found["ssm.inner_size"] = found.pop("feed_forward_length")
    if architecture.startswith("qwen35"):
        found |= {"ssm.inner_size": 16, "full_attention_interval": 2}
        found["rope.dimension_sections"] = [2, 1, 1, 0]
    if not (rope := getattr(config, "rope_parameters", None)):
        return found
    if "full_attention" in rope:
        found["rope.freq_base_swa"] = rope["sliding_attention"]["rope_theta"]
        rope = rope["full_attention"]
    head = found.get("attention.key_length", config.hidden_size // config.num_attention_heads)
    found["rope.freq_base"] = rope["rope_theta"]
    found["rope.dimension_count"] = int(head * rope.get("partial_rotary_factor", 1))
    if original := rope.get("original_max_position_embeddings"):
        found["rope.scaling.original_context_length"] = original
    if rope["rope_type"] == "longrope":
        found["rope.scaling.attn_factor"] = math.sqrt(1 + math.log(64 / original, original))
        found |= {
            f"rope_factors_{kind}.weight": rope[f"{kind}_factor"] for kind in ("long", "short")
        }
    elif rope["rope_type"] != "default":
        found |= {"rope.scaling.type": rope["rope_type"], "rope.scaling.factor": rope["factor"]}
    return found


def _laid_out(name, weight, config, architecture):
    """The names and values of the tensors that llama.cpp's converter makes of one weight."""
    if name.endswith("experts.gate_up_proj"):
        names = (name.replace("gate_up_proj", f"{part}_proj.weight") for part in ("gate", "up"))
        return zip(names, weight.chunk(2, dim=1), strict=True)
    if name.endswith("experts.down_proj"):
        name += ".weight"
    elif name.endswith("dt_bias"):
        name = name.replace("dt_bias", "dt_proj.bias")
    elif name.endswith("A_log"):
        weight = -weight.exp()
    elif name.endswith(("conv1d.weight", "conv.conv.weight", "shared_expert_gate.weight")):
        weight = weight.squeeze()
    elif architecture.startswith(("gemma", "qwen35")) and name.endswith("norm.weight"):
        weight = weight + ("linear_attn.norm" not in name)
    elif architecture == "llama" and name.endswith(("q_proj.weight", "k_proj.weight")):
        weight = weight.unflatten(0, (-1, 2, config.head_dim // 2)).swapaxes(1, 2).flatten(0, 2)
    elif architecture == "bloom" and "query_key_value" in name:
        weight = weight.unflatten(0, (config.n_head, 3, -1)).swapaxes(0, 1).flatten(0, 2)
    elif architecture == "gpt2" and ".c_" in name:
        weight = weight.t()
    return [(name, weight)]
