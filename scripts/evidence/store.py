"""Write a recording together with what made it."""

import json
from collections.abc import Iterable
from importlib.metadata import version
from pathlib import Path

from huggingface_hub import hf_hub_download

from recordings import FOLDER


def revision(model: str) -> str:
    """The commit of a hub model: the name of the folder that its files are cached in."""
    return Path(hf_hub_download(model, "config.json")).parent.name


def save(name: str, result: object, command: str, models: Iterable[str]) -> None:
    recording = {
        "command": command,
        "models": {model: revision(model) for model in models},
        "versions": {package: version(package) for package in ("numpy", "torch", "transformers")},
        "result": result,
    }
    text = json.dumps(recording, indent=1, ensure_ascii=False, allow_nan=False)
    (FOLDER / f"{name}.json").write_text(text + "\n", "utf-8")
