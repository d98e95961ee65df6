"""Apply a saved PEFT adapter to its base model, so that it computes what it did in training."""

import warnings
from typing import Any

import torch
from transformers import AutoConfig

from perplexity_guide.backends.checkpoint import Location
from perplexity_guide.errors import SettingWarning

# These change the base model's weights as training starts, in a way that loading cannot repeat.
UNREPEATABLE = ("lora_ga", "pissa_niter")
POSITION_SETTINGS = ("rope_parameters", "max_position_embeddings", "sliding_window")


class Adapter:
    """An adapter's settings and weights."""

    def __init__(self, source: Location) -> None:
        import peft

        self._source = source
        self._options: dict[str, Any] = {"revision": source.revision}
        self._config = peft.PeftConfig.from_pretrained(source.name, **self._options)
        self._config.inference_mode = True
        if (start := str(getattr(self._config, "init_lora_weights", ""))).startswith(UNREPEATABLE):
            raise ValueError(
                f"its initialization {start} changed the base model's weights, which were not "
                "saved: score the model in memory, or save it after merge_and_unload"
            )
        self._weights = peft.load_peft_weights(source.name, device="cpu", **self._options)

    @property
    def is_for_images(self) -> bool:
        """Whether it was trained on the class that reads images too, whose layers are renamed."""
        return any(".language_model." in key for key in self._weights)

    def applied_to(self, network: Any) -> tuple[Any, list[str], list[str]]:
        """The network under the adapter, and the names of the weights missing and unused."""
        import peft

        self._warn_of_other_positions(network.config)
        # From here on, PEFT's warnings are about training and saving.
        with warnings.catch_warnings(action="ignore"):
            _resize_for(network, self._weights)
            network = peft.PeftModelForCausalLM(network, self._config)
            name = self._source.name
            found = network.load_adapter(name, "default", torch_device="cpu", **self._options)
        # After a resize, PEFT saves a second copy of the embeddings that it trained.
        unused = [k for k in found.unexpected_keys if not k.endswith(".modules_to_save.weight")]
        return network, found.missing_keys, unused

    def _warn_of_other_positions(self, base: Any) -> None:
        """PEFT never reads a config.json beside an adapter, but training may have followed it."""
        if not self._source.find("config.json"):
            return
        own = AutoConfig.from_pretrained(self._source.name, **self._source.options)
        for key in POSITION_SETTINGS:
            if getattr(own.get_text_config(), key, 0) != getattr(base.get_text_config(), key, 0):
                problem = (
                    f"the config.json of {self._source.name} sets another {key} than its base "
                    "model, whose value is used. If it was trained so, merge it and score that"
                )
                warnings.warn(SettingWarning(problem), stacklevel=1)


def _resize_for(network: Any, saved: dict[str, torch.Tensor]) -> None:
    """Make room for the tokens that were added in training, if the adapter holds their weights.

    It must hold those of both the input and the output layer, or some would be left at random.
    """
    layers = (network.get_input_embeddings(), network.get_output_embeddings())
    names = [name for name, module in network.named_modules() if module in layers]
    ends = (".", ".base_layer.", ".token_adapter.base_layer.")
    keys = (f"base_model.model.{name}{end}" for name in names for end in ends)
    rows = [len(saved[f"{key}weight"]) for key in keys if f"{key}weight" in saved]
    if len(rows) == len(layers) and rows[0] != len(layers[0].weight):
        network.resize_token_embeddings(rows[0], mean_resizing=False)
