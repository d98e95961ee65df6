"""The numbers and figures of practice/reproducing-gpt2.md."""

from itertools import pairwise

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from drawing import style
from drawing.style import AMBER, FAINT, GREY, INK, MUTED, ON_FILL, label
from experiments.wikitext import PAPER, PUBLISHED, headlines, tally
from recordings import recording, stored

WIKITEXT, STORED, OURS = recording("wikitext"), stored("wikitext"), headlines()
TEXT, PER_LINE = WIKITEXT["text"], WIKITEXT["per_line"]

GUIDE, OVERLAPPING, FILE = tally("guide"), tally("guide_overlapping"), tally("file")
ARTICLES, HARNESS = tally("articles"), tally("harness")
LLAMA, LINES = tally("llama_cpp"), tally("lines")


def result_row(run: str, name: str, denominator: str) -> tuple[str, str, str, float | str]:
    return name, denominator, f"{OURS[run]:,.2f}", PUBLISHED.get(run, "")


RESULTS = [
    result_row("guide", "[Transformers guide](#guide), stride 1,024", f"{GUIDE.tokens:,} tokens"),
    result_row("guide_overlapping", "the same, stride 512", f"{OVERLAPPING.tokens:,} tokens"),
    result_row("llama_cpp", "[llama.cpp](#llama-cpp)", f"{LLAMA.tokens:,} tokens"),
    result_row("lines", "[mean over lines](#lines)", "each line's tokens"),
    result_row("harness", "[lm-evaluation-harness](#harness)", f"{HARNESS.words:,} words"),
]


def provenance() -> str:
    """Which of the stored runs were made by other code than the page's command."""
    earlier = WIKITEXT["release_1_runs"]
    if not earlier:
        return ""
    repeated = " and ".join(f"`{name}`" for name in WIKITEXT["runs"] if name not in earlier)
    return (
        f"This command made the runs {repeated}. The other {len(earlier)} were made with faster "
        "float32 kernels, which agree with it on those runs to better than one part in a million."
    )


AXIS_END, BAR_END = 45, 38  # a bar that would pass BAR_END is drawn broken


def protocols() -> Figure:
    """Each protocol's result as a bar, with one panel for each unit."""
    ours = headlines()
    per_token = {
        "Transformers guide, stride 512": ours["guide_overlapping"],
        "llama.cpp": ours["llama_cpp"],
        "Transformers guide, no overlap": ours["guide"],
        "mean over lines": ours["lines"],
    }
    per_word = {"lm-evaluation-harness": ours["harness"], "GPT-2 paper (not our run)": PAPER}
    fig, (top, bottom) = style.figure(
        4.1,
        nrows=2,
        gridspec_kw={"hspace": 0.12},
        height_ratios=[len(per_token), len(per_word)],
        alt=f"Perplexity per token: {_listed(per_token)}. Per word: {_listed(per_word)}.",
    )
    _bars(top, per_token, [AMBER] * len(per_token), "Perplexity per token")
    _bars(bottom, per_word, [AMBER, FAINT], "Perplexity per word")
    return fig


def to_harness() -> Figure:
    """From the guide's protocol to the harness's, per token and per word."""
    steps = {
        "the guide": tally("guide"),
        "1. no blank lines": tally("file"),
        "2. by article": tally("articles"),
        "3. detokenized": tally("harness"),
    }
    per_token = {name: total.perplexity for name, total in steps.items()}
    per_word = {name: total.word_perplexity for name, total in steps.items()}
    fig, (left, right) = style.figure(
        2.5,
        ncols=2,
        gridspec_kw={"wspace": 0.12},
        alt=f"Perplexity after each change. Per token: {_listed(per_token)}. "
        f"Per word: {_listed(per_word)}.",
    )
    _steps(left, per_token, reported=[0], margin=1.1)
    _steps(right, per_word, reported=[len(steps) - 1], margin=1.1)
    left.set_xlabel("per token")
    right.set(xlabel="per word", yticks=[])
    return fig


def to_llama_cpp() -> Figure:
    """From the guide's protocol to llama.cpp's."""
    steps = {
        "the guide": tally("guide").perplexity,
        "no blank lines": tally("file").perplexity,
        "half the window": tally("whole_chunks").perplexity,
        "second halves only": tally("llama_cpp").perplexity,
    }
    fig, ax = style.figure(2.3, alt=f"Perplexity per token after each change: {_listed(steps)}.")
    _steps(ax, steps, reported=[0, len(steps) - 1], margin=0.4)
    ax.set_xlabel("perplexity per token")
    return fig


def short_lines() -> Figure:
    """The short lines' fraction of the pooled NLL, and of the mean of perplexities."""
    found, lines = recording("wikitext"), tally("lines")
    short, count = found["per_line"]["short"], found["runs"]["lines"]["windows"]
    fractions = {
        "of the tokens": short["tokens"] / lines.tokens,
        "of the total NLL": short["total_nats"] / lines.total_nats,
        "of the lines": short["windows"] / count,
        "of the mean over lines": short["sum_of_perplexities"] / count / found["per_line"]["mean"],
    }
    said = ", ".join(f"{fraction:.0%} {name}" for name, fraction in fractions.items())
    fig, ax = style.canvas(38, alt=f"Short lines make up {said}.")
    label(ax, 38, 3, f"Lines of at most {short['at_most']} tokens make up", ha="left", color=MUTED)
    for row, (name, fraction) in enumerate(fractions.items()):
        y = 10 + 7.8 * row
        label(ax, 36, y, name, ha="right")
        ax.barh([y, y], [62, 62 * fraction], 6, 38, color=[FAINT, AMBER])
        dx, ha, color = (-5, "right", ON_FILL) if fraction > 0.5 else (5, "left", INK)
        label(ax, 38 + 62 * fraction, y, f"{fraction:.0%}", dx, ha=ha, color=color, weight="bold")
    return fig


def _listed(values: dict[str, float]) -> str:
    return "; ".join(f"{name}, {value:,.2f}" for name, value in values.items())


def _bars(ax: Axes, values: dict[str, float], colours: list[str], title: str) -> None:
    """One bar per row, with its name inside and its value at the right."""
    for row, ((name, value), colour) in enumerate(zip(values.items(), colours, strict=True)):
        ax.barh(row, min(value, BAR_END), 0.8, color=colour)
        label(ax, 0, row, name, dx=5, ha="left", color=ON_FILL if colour == AMBER else INK)
        label(ax, AXIS_END, row, f"{value:,.2f}", ha="right", weight="bold", size=style.TEXT)
        if value > BAR_END:
            for x in (BAR_END - 3, BAR_END - 2):
                ax.plot([x, x + 1], [row + 0.42, row - 0.42], color=style.PAPER, lw=2.5)
    ax.set(title=title, xlim=(0, AXIS_END), ylim=(len(values) - 0.4, -0.5))
    ax.set(xticks=[0, 10, 20, 30], yticks=[])
    ax.spines["left"].set_visible(False)


def _steps(ax: Axes, steps: dict[str, float], reported: list[int], margin: float) -> None:
    """One change per row, joined to the row above. The rows that a tool reports are amber.

    `margin` is the room for a label beside the points, as a fraction of their range.
    """
    values = list(steps.values())
    for row, (before, value) in enumerate(pairwise([values[0], *values])):
        ax.plot([before, before, value], [max(row - 1, 0), row, row], color=MUTED, lw=1.3, zorder=1)
        ax.plot(value, row, "o", color=AMBER if row in reported else GREY, mec=MUTED, ms=9)
        dx, ha = (8, "left") if value > before else (-8, "right")
        weight = "bold" if row in reported else "normal"
        label(ax, value, row, f"{value:.2f}", dx=dx, ha=ha, weight=weight)
    spread = max(values) - min(values)
    rises = values[0] < max(values)
    right = max(values) + (margin if rises else 0.15) * spread
    ax.set(xlim=(min(values) - margin * spread, right), ylim=(len(values) - 0.5, -0.5))
    ax.set_yticks(range(len(steps)), list(steps), color=INK)
    ax.spines["left"].set_visible(False)
    ax.tick_params(axis="y", length=0)
