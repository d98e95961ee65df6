"""Save a Llama model that has a byte-level tokenizer as a GGUF file, in float32.

llama.cpp's own converter is not in its binary packages. This covers the one architecture that the
check against llama.cpp and the tests need.
"""

import json
from pathlib import Path
from typing import Any

import gguf


def save_gguf(
    network: Any, tokenizer: Any, path: Path, extra: dict[str, Any] | None = None
) -> None:
    """`extra` holds further tensors, or text metadata, by name."""
    writer = gguf.GGUFWriter(path, "llama")
    writer.add_name(path.stem)
    _add_config(writer, network.config)
    _add_tokenizer(writer, tokenizer)
    _add_weights(writer, network)
    for name, value in (extra or {}).items():
        if isinstance(value, str):
            writer.add_string(name, value)
        else:
            writer.add_tensor(name, value)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def _add_config(writer: gguf.GGUFWriter, config: Any) -> None:
    writer.add_file_type(gguf.LlamaFileType.ALL_F32)
    writer.add_vocab_size(config.vocab_size)
    writer.add_context_length(config.max_position_embeddings)
    writer.add_block_count(config.num_hidden_layers)
    writer.add_embedding_length(config.hidden_size)
    writer.add_feed_forward_length(config.intermediate_size)
    writer.add_head_count(config.num_attention_heads)
    writer.add_head_count_kv(config.num_key_value_heads)
    writer.add_layer_norm_rms_eps(config.rms_norm_eps)
    writer.add_rope_dimension_count(config.head_dim)
    writer.add_rope_freq_base(config.rope_parameters["rope_theta"])


def _add_tokenizer(writer: gguf.GGUFWriter, tokenizer: Any) -> None:
    tokens = tokenizer.convert_ids_to_tokens(range(len(tokenizer)))
    special = tokenizer.get_added_vocab()
    steps = json.loads(tokenizer.backend_tokenizer.to_str())
    merges = steps["model"]["merges"]
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm" if "Digits" in str(steps["pre_tokenizer"]) else "gpt-2")
    writer.add_token_list(tokens)
    writer.add_token_types(
        [gguf.TokenType.CONTROL if token in special else gguf.TokenType.NORMAL for token in tokens]
    )
    writer.add_token_merges([" ".join(pair) for pair in merges])
    writer.add_bos_token_id(tokenizer.eos_token_id)
    writer.add_eos_token_id(tokenizer.eos_token_id)
    writer.add_add_bos_token(False)


def _add_weights(writer: gguf.GGUFWriter, network: Any) -> None:
    config = network.config
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config.num_hidden_layers)
    for name, parameter in network.named_parameters():
        weight = parameter.detach().float().numpy()
        if name.endswith(("q_proj.weight", "k_proj.weight")):
            # Transformers rotates a head's two halves together, and llama.cpp adjacent rows.
            halves = weight.reshape(-1, 2, config.head_dim // 2, weight.shape[1])
            weight = halves.swapaxes(1, 2).reshape(weight.shape)
        writer.add_tensor(f"{names.get_name(name.removesuffix('.weight'))}.weight", weight)
