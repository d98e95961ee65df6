"""The numbers and figures of walkthrough/1-guesses.md."""

from matplotlib.figure import Figure

from drawing import style
from drawing.bars import probs_and_bits
from drawing.style import AMBER, AMBER_TEXT, GREY, INK, MUTED, label
from experiments.example import PROBS, TOKENS
from perplexity_guide.teaching import toy


def toy_table() -> list[tuple[str, str]]:
    """Each context of the toy model, with the percentages of the words that may follow it."""
    rows = []
    for context, weights in toy.WEIGHTS.items():
        total = sum(weights.values())
        entries = [f"{word}&nbsp;{100 * weight / total:g}" for word, weight in weights.items()]
        rows.append((context.replace(toy.START, "(start)"), ", ".join(entries)))
    return rows


def predictions() -> Figure:
    """The next-token distributions of a good model and a bad one after "the cat"."""
    good = toy.distribution("cat")
    bad = toy.distribution("a")  # the distribution that suits another context
    fig, axes = style.figure(
        3.7,
        ncols=2,
        sharey=True,
        alt=f"Two bar charts over twelve words. A good model gives the observed token, sat, "
        f"{good['sat']:.2f}. A bad model gives it {bad['sat']:.3f} and most to cat, dog and big.",
    )
    for ax, title, probs in zip(axes, ["A good model", "A bad model"], [good, bad], strict=True):
        ax.barh(
            list(probs), probs.values(), 0.74, color=[AMBER if w == "sat" else GREY for w in probs]
        )
        for row, (word, p) in enumerate(probs.items()):
            if word == "sat":
                label(ax, p, row, f"{p:.3f}", dx=4, ha="left", color=AMBER_TEXT, weight="bold")
            elif p > 0.05:
                label(ax, p, row, f"{p:.3f}", dx=4, ha="left", color=MUTED)
        ax.set(title=title, xlim=(0, 0.6), ylim=(len(probs) - 0.4, -0.6), xticks=[])
        ax.spines["bottom"].set_visible(False)
        ax.tick_params(length=0, labelcolor=INK)
    axes[0].get_yticklabels()[toy.VOCABULARY.index("sat")].set(color=AMBER_TEXT, weight="bold")
    return fig


def observed() -> Figure:
    """Every prediction for the sentence as a strip of length 1."""
    said = ", ".join(f"{token} {p:.3f}" for token, p in zip(TOKENS, PROBS, strict=True))
    fig, ax = style.canvas(
        59, alt=f"Six strips of length 1, each with the observed token's probability: {said}."
    )
    for edge, text, side in [(15, "after", "right"), (19, "next-token distribution", "left")]:
        label(ax, edge, 3, text, ha=side, color=MUTED)
    label(ax, 99, 3, "observed", ha="right", color=MUTED)
    for row, prediction in enumerate(toy.predictions(" ".join(TOKENS))):
        y, x = 7 + 8.7 * row, 19.0
        label(ax, 15, y + 3.3, "(start)" if row == 0 else prediction.context, ha="right")
        probs = toy.distribution(prediction.context)
        for word in sorted(probs, key=lambda w: (w != prediction.token, -probs[w])):
            is_observed, width = word == prediction.token, 68 * probs[word]
            ax.bar(
                x,
                6.6,
                width,
                y,
                align="edge",
                fc=AMBER if is_observed else GREY,
                ec=style.PAPER,
                lw=0.7,
            )
            if is_observed:
                label(ax, x + width / 2, y + 3.3, f"{probs[word]:.3f}", color=style.ON_FILL)
            x += width
        label(ax, 99, y + 3.3, prediction.token, ha="right", color=AMBER_TEXT, weight="bold")
    return fig


def example_bars() -> Figure:
    return probs_and_bits(TOKENS, PROBS)
