"""The numbers and figure of practice/good-perplexity.md."""

from matplotlib.figure import Figure

from drawing import style
from drawing.style import CYAN, CYAN_TEXT, GREY, INK, MUTED, label
from experiments import ladder
from experiments.estimates import perplexity, ratio, total

RUN, BITS = ladder.RUN, ladder.bits_per_byte()
BZIP2 = ladder.compressed("bzip2")
BY_TEXT = {
    "A software licence": ladder.OTHER_TEXTS["licence"],
    "A speech of 2021": ladder.NEURAL["GPT-2 small"],
    "*Moby-Dick*": ladder.OTHER_TEXTS["novel"],
}
LICENCE, SPEECH, NOVEL = map(total, BY_TEXT.values())
TEXT_ROWS = [
    (
        name,
        f"{perplexity(documents):.0f}",
        f"{total(documents).word_perplexity:.0f}",
        f"{2 ** total(documents).bits_per_byte:.1f}",
    )
    for name, documents in BY_TEXT.items()
]

SMOL = total(ladder.NEURAL["SmolLM2-135M"])
SMOL_RATIO, MEDIUM_RATIO = (
    ratio(ladder.NEURAL["GPT-2 small"], ladder.NEURAL[model], "bits_per_byte")
    for model in ("SmolLM2-135M", "GPT-2 medium")
)


def models() -> Figure:
    results = ladder.bits_per_byte()
    said = "; ".join(f"{name}, {bits:.2f}" for name, bits in results.items())
    fig, ax = style.figure(4.2, alt=f"A bar for each model's bits per byte on one text: {said}.")
    for row, (name, bits) in enumerate(results.items()):
        ax.barh(row, bits, 0.72, color=CYAN if name in ladder.NEURAL else GREY)
        label(ax, bits, row, f"{bits:.2f}", dx=5, ha="left")
    label(ax, 8, 2, "baselines", ha="right", color=MUTED)
    label(ax, 8, 7.5, "pretrained\nneural models", ha="right", color=CYAN_TEXT)
    ax.set_yticks(range(len(results)), list(results), color=INK)
    ax.tick_params("y", length=0)
    ax.set(xlim=(0, 9.2), ylim=(len(results) - 0.4, -0.6), xlabel="bits per byte")
    return fig
