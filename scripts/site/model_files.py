"""Pack the model as scripts, which `snippets/widgets/your_text/client.ts` reads."""

import gzip

from scripts.paths import SNIPPETS
from scripts.site import parts
from scripts.tools import node
from widgets.your_text import pythia

WORKER = SNIPPETS / "widgets/your_text/engine/worker.ts"


def scripts() -> dict[str, str]:
    """Each file's name and content."""
    files = pythia.read()
    # Weights hardly compress, so gzip only stores them here. It is used for its checksum.
    packed = gzip.compress(files["model.safetensors"] + files["tokenizer.json"], 0, mtime=0)
    pieces = parts.split("part", packed)
    worker, _ = node.bundle(WORKER)
    engine = {
        "worker": parts.as_text(gzip.compress(worker.encode(), mtime=0)),
        "parts": len(pieces),
        "tokenizerBytes": len(files["tokenizer.json"]),
    }
    return {**pieces, "engine.js": parts.script(engine)}
