"""The recorders: each module here makes the recording of its own name in snippets/recordings/.

A recorder has `MODELS`, a list of hub names, and `record()`, which returns JSON. One that takes
minutes or needs another program says `SLOW = True`, and runs only when it is named. One that needs
arguments has `main(command, arguments)`, which parses them and saves the recording.
"""

import pkgutil
from importlib import import_module
from types import ModuleType

COMMAND = f"python -m {__name__}"


def names() -> list[str]:
    modules = pkgutil.iter_modules(__path__)
    return [module.name for module in modules if not module.ispkg and module.name != "__main__"]


def recorder(name: str) -> ModuleType:
    return import_module(f"{__name__}.{name}")


def short_names() -> list[str]:
    """The recordings that `make record` renews, and that the tests make again in full."""
    return [name for name in names() if not getattr(recorder(name), "SLOW", False)]
