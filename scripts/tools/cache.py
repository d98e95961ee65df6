"""What the build fetches or is slow to make, kept outside the repository."""

import hashlib
import os
from collections.abc import Callable, Iterable
from pathlib import Path
from tempfile import NamedTemporaryFile

VERSIONS = 8  # of each thing that is made, so that editing does not fill the disk


def folder() -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "perplexity-guide")


def write(path: Path, content: bytes) -> None:
    """Write all or nothing, since several builds may run at once."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with NamedTemporaryFile(dir=path.parent, delete=False) as file:
        file.write(content)
    Path(file.name).replace(path)


def made(name: str, inputs: Iterable[bytes], make: Callable[[], bytes]) -> bytes:
    """What `make` returns, from the cache if it was made from the same inputs and is intact."""
    key = hashlib.sha256(b"".join(map(_digest, inputs))).hexdigest()[:32]
    path = folder() / f"{name}-{key}.bin"
    kept = path.read_bytes() if path.exists() else b""
    if kept[:32] == _digest(kept[32:]):
        return kept[32:]
    content = make()
    for old in sorted(folder().glob(f"{name}-*.bin"), key=os.path.getmtime)[: 1 - VERSIONS]:
        old.unlink(missing_ok=True)
    write(path, _digest(content) + content)
    return content


def _digest(content: bytes) -> bytes:
    return hashlib.sha256(content).digest()
