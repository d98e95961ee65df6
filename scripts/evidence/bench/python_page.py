"""A bare page that drives the site's Python, for the benchmark and the tests."""

from pathlib import Path

from scripts.paths import SNIPPETS
from scripts.site import python_files
from scripts.tools import node

# `run` gives the result or the reader's message, with all that the listener was told.
PAGE = """<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">
<script src="client.js"></script>
<script>
const python = new engine.Python("assets/python");
async function run(job, signal = new AbortController().signal, started = () => {}) {
  if (typeof job === "string") job = { box: { code: job, goesOn: false } };
  const found = { output: [], loading: [] };
  const loading = (fraction) => found.loading.push(fraction);
  const output = (kind, text) => found.output.push([kind, text]);
  found.result = await python
    .run({ data: false, style: "prompt", before: [], ...job }, { signal, loading, started, output })
    .catch((error) => error.message);
  return { ...found, text: found.output.map(([, text]) => text).join("") };
}
</script>
"""


def write_page(folder: Path) -> Path:
    """The page alone. It expects Python's files in the same folder, as a built site has them."""
    client, _ = node.bundle(SNIPPETS / "runner/engine/client.ts", "--global-name=engine")
    (folder / "client.js").write_text(client, "utf-8")
    (folder / "python.html").write_text(PAGE, "utf-8")
    return folder / "python.html"


def write_python(folder: Path) -> None:
    (folder / python_files.SITE_FOLDER).mkdir(parents=True)
    for name, script in python_files.scripts().items():
        (folder / python_files.SITE_FOLDER / name).write_text(script, "utf-8")
