"""The numbers and figure of practice/quantization.md.

How far each recorded quantized copy is from its original.
"""

from typing import NamedTuple

from matplotlib.figure import Figure

from drawing import style
from drawing.style import CYAN, CYAN_TEXT, INK, VIOLET, label
from experiments import quantized
from recordings import recording

ROUNDED, GGUF = recording("quantized"), recording("quantization")


class Change(NamedTuple):
    """A quantized copy against its original, with the keys that `diverge` gives."""

    mean_kl_nats: float
    p99_kl_nats: float
    same_top_token: float
    perplexity_ratio: float

    def cells(self) -> list[str]:
        kl = [f"{self.mean_kl_nats:.5f}", f"{self.p99_kl_nats:.4f}"]
        return [*kl, f"{self.same_top_token:.1%}"]


def rounded(copy: str) -> Change:
    found = ROUNDED[copy]
    return Change(found["kl"], found["kl_99"], found["agreement"], quantized.ratio(copy))


def gguf(name: str, tool: str = "ours") -> Change:
    return Change(**GGUF["formats"][name][tool])


COPIES = {f"distilgpt2, {copy}": rounded(copy) for copy in quantized.COPIES}
COPIES |= {f"SmolLM2, {name}": gguf(name) for name in GGUF["formats"]}


HEADER = ["Mean KL", "99th percentile", "Same top token"]
BY_COPY = [[name, *change.cells()] for name, change in COPIES.items()]
BY_TOOL = [
    [f"{name}, {label}", *gguf(name, tool).cells()]
    for name in GGUF["formats"]
    for tool, label in {"ours": "`diverge`", "llama.cpp": "llama.cpp"}.items()
]


def changes() -> Figure:
    rises = [copy.perplexity_ratio - 1 for copy in COPIES.values()]
    flips = [1 - copy.same_top_token for copy in COPIES.values()]
    said = "; ".join(
        f"{name}, perplexity {rise:+.1%} and {flip:.1%} of top tokens"
        for name, rise, flip in zip(COPIES, rises, flips, strict=True)
    )
    fig, ax = style.figure(3.6, alt=f"What quantization changed: {said}.")
    series = [
        (rises, -0.19, CYAN, CYAN_TEXT, "{:+.1%}", " in perplexity"),
        (flips, 0.19, VIOLET, VIOLET, "{:.1%}", " of top tokens differ"),
    ]
    for values, offset, fill, ink, form, meaning in series:
        for row, value in enumerate(values):
            ax.barh(row + offset, 100 * value, 0.34, color=fill)
            text = form.format(value).replace("-", "−") + (meaning if row == 0 else "")
            label(ax, max(100 * value, 0), row + offset, text, dx=5, ha="left", color=ink)
    ax.set_yticks(range(len(COPIES)), list(COPIES), color=INK)
    ax.tick_params("y", length=0)
    ax.invert_yaxis()
    ax.set(xlim=(None, 125 * max(rises + flips)), xlabel="change from the original (%)")
    return fig
