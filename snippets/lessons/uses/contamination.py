"""The numbers and figure of uses/contamination.md.

The perplexity of old and new texts, by the size of the model.
"""

from matplotlib.figure import Figure

from drawing import style
from drawing.coloured_text import fragment
from drawing.style import CYAN_TEXT, DASHED, VIOLET, label
from experiments.estimates import Estimate, ratio, tallies, total
from experiments.ladder import NAMES
from recordings import recording

RUN = recording("contamination")
PASSAGES = {
    NAMES[model]: {text: tallies(documents) for text, documents in texts.items()}
    for model, texts in RUN["models"].items()
}
SMALLEST, *_, LARGEST = PASSAGES
TEXTS = list(PASSAGES[LARGEST])


def fall(text: str) -> Estimate:
    """The smallest model's perplexity divided by the largest model's."""
    return ratio(PASSAGES[LARGEST][text], PASSAGES[SMALLEST][text])


SMALL, LARGE = (
    {text: total(PASSAGES[model][text]).perplexity for text in TEXTS}
    for model in (SMALLEST, LARGEST)
)
ROWS = [(text, f"{SMALL[text]:.1f}", f"{LARGE[text]:.1f}", f"{fall(text):.1f}") for text in TEXTS]
NOTICE = RUN["examples"]["new notices"].split(". ")[0] + "."
NOTICE_LINK = fragment(RUN["examples"]["new notices"])


def memorization() -> Figure:
    runs = PASSAGES
    lines = {t: [total(run[t]).perplexity for run in runs.values()] for t in TEXTS}
    said = "; ".join(f"{text}, {line[0]:.1f} to {line[-1]:.1f}" for text, line in lines.items())
    fig, ax = style.figure(3.5, alt=f"Perplexity from the smallest model to the largest: {said}.")
    for text, line in lines.items():
        colour, dashes = (VIOLET, "-") if text.startswith("old") else (CYAN_TEXT, DASHED)
        ax.plot(line, marker="o", color=colour, ls=dashes)
        dy = {"old licence": 6, "new notices": -6}.get(text, 0)  # these two end close together
        label(ax, len(line) - 1, line[-1], text, dx=9, dy=dy, ha="left", color=colour)
    ax.set_xticks(range(len(runs)), [model.removeprefix("Pythia-") for model in runs])
    style.log_ticks(ax, "y", [3, 10, 30, 100, 300])
    ax.spines["bottom"].set_bounds(-0.2, len(runs) - 1)
    ax.set(xlim=(-0.2, len(runs) + 0.1), xlabel="size of Pythia", ylabel="perplexity")
    return fig
