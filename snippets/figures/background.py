"""The pictures of the theory pages that need no more than the toy model."""

import numpy as np
from matplotlib.figure import Figure

import perplexity_guide as pg
from experiments import sources, tempering
from figures import style
from figures.example import PROBS, TOKENS, N
from figures.style import (
    AMBER,
    AMBER_TEXT,
    CYAN,
    CYAN_TEXT,
    DASHED,
    DOTTED,
    GREY,
    INK,
    MUTED,
    ON_FILL,
    PAPER,
    ROSE,
    VIOLET,
    label,
)
from perplexity_guide import toy


def options() -> Figure:
    """Perplexity as the geometric mean of 1 / P, which levels the bars on a logarithmic axis."""
    sizes, mean = [1 / p for p in PROBS], pg.perplexity(PROBS)
    fig, ax = style.figure(
        2.8,
        alt=f"A bar for each of the six tokens, at 1 over its probability on a logarithmic axis: "
        f"from {min(sizes):.2f} to {max(sizes):.2f}. A line marks their geometric mean, "
        f"{mean:.2f}.",
    )
    ax.bar(range(N), [size - 1 for size in sizes], 0.78, bottom=1, color=CYAN)
    for x, size in enumerate(sizes):
        label(ax, x, 1, f"{size:.2f}", dy=11, color=ON_FILL)
    ax.plot([-0.6, N - 0.5], [mean, mean], ls=DASHED, color=AMBER_TEXT)
    name = f"geometric\nmean {mean:.2f}"
    label(ax, N - 0.5, mean, name, dx=5, ha="left", color=AMBER_TEXT, weight="bold")
    ax.set_xticks(range(N), TOKENS, color=INK, size=style.TEXT)
    ax.tick_params("x", length=0)
    style.log_ticks(ax, "y", [1, 2, 3, 4, 5])
    ax.set(xlim=(-0.6, N + 1.2), ylim=(1, 5.2), ylabel="1 / P (log scale)")
    return fig


def entropy_area() -> Figure:
    probs = list(sources.PETS.values())
    bits, entropy = pg.surprisal(probs), pg.entropy(probs)
    fig, ax = style.figure(
        2.9,
        alt="Four blocks, each as wide as a word's probability and as tall as its surprisal. "
        f"Their average height is {entropy} bits.",
    )
    starts = np.cumsum([0, *probs[:-1]])
    ax.bar(starts, bits, probs, align="edge", fc=CYAN, ec=PAPER, lw=1.5)
    for word, start, p in zip(sources.PETS, starts, probs, strict=True):
        label(ax, start + p / 2, 0.5, f"{word}\n1/{1 / p:.0f}", color=ON_FILL)
    ax.plot([0, 1], [entropy, entropy], ls=DASHED, color=AMBER_TEXT)
    text = f"entropy: {entropy} bits"
    label(ax, 0, entropy, text, dx=6, dy=11, ha="left", color=AMBER_TEXT, weight="bold")
    ax.set(xlim=(0, 1), xticks=[0, 1], yticks=[0, 1, 2, 3])
    ax.set(xlabel="probability, laid end to end", ylabel="surprisal in bits")
    return fig


def coin() -> Figure:
    fig, ax = style.figure(
        2.7,
        alt="The entropy of a coin against its chance of heads: an arch that is 0 at both ends "
        "and 1 bit at one half.",
    )
    heads = (1 - np.cos(np.linspace(0, np.pi, 61))) / 2
    ax.plot(heads, [pg.entropy([p, 1 - p]) for p in heads], color=CYAN, lw=3)
    bent = pg.entropy([0.9, 0.1])
    ax.plot([0.5, 0.9], [1, bent], "o", ms=9, color=AMBER, mec=PAPER)
    label(ax, 0.5, 1, "fair: 1 bit", dy=14, color=AMBER_TEXT)
    label(ax, 0.9, bent, f"9 heads in 10: {bent:.2f} bits", dx=-10, ha="right", color=AMBER_TEXT)
    ax.set(xlim=(0, 1), ylim=(0, 1.2), xticks=[0, 0.5, 1], yticks=[0, 0.5, 1])
    ax.set(xlabel="probability of heads", ylabel="entropy in bits")
    return fig


def two_perplexities() -> Figure:
    """The perplexity of the model's predictions, beside its perplexity on the text."""
    texts = [toy.PRESETS[0], toy.PRESETS[2]]
    values = [(sources.prediction_perplexity(t), pg.perplexity(toy.target_probs(t))) for t in texts]
    said = [f"On “{t}” {a:.2f} and {b:.2f}." for t, (a, b) in zip(texts, values, strict=True)]
    fig, axes = style.figure(
        2.6, nrows=2, alt=f"2 to the entropy, and to the cross-entropy. {' '.join(said)}"
    )
    for ax, text, pair in zip(axes, texts, values, strict=True):
        ax.barh(["from entropy", "from cross-entropy"], pair, 0.72, color=[GREY, CYAN])
        for row, value in enumerate(pair):
            label(ax, value, row, f"{value:.2f}", dx=4, ha="left", weight="bold")
        ax.set(title=text, xlim=(0, 103), ylim=(1.5, -0.5), xticks=[])
        ax.spines["bottom"].set_visible(False)
        ax.tick_params(length=0, labelcolor=INK)
    return fig


def gap() -> Figure:
    source = list(sources.PETS.values())
    models = {
        "q = p": source,
        "swap cat, dog": [1 / 4, 1 / 2, 1 / 8, 1 / 8],
        "cat 13/16": [13 / 16, 1 / 16, 1 / 16, 1 / 16],
        "swap cat, bird": [1 / 8, 1 / 4, 1 / 8, 1 / 2],
    }
    floor, gaps = pg.entropy(source), [pg.kl_divergence(source, q) for q in models.values()]
    fig, ax = style.figure(
        2.7,
        alt=f"The cross-entropy of four models of one source. Each bar is the entropy, {floor} "
        f"bits, plus a KL divergence: {', '.join(f'{gap:.2f}' for gap in gaps)}.",
    )
    ax.barh(list(models), floor, 0.7, color=CYAN)
    ax.barh(list(models), gaps, 0.7, left=floor, color=VIOLET)
    for row, extra in enumerate(gaps):
        label(ax, floor / 2, row, f"{floor:.2f}", color=ON_FILL)
        label(ax, floor + extra, row, f"+ {extra:.2f}", dx=4, ha="left", color=VIOLET)
    label(ax, 0, -0.8, "model q", dx=-4, ha="right", color=MUTED)
    label(ax, floor / 2, -0.8, "entropy", color=CYAN_TEXT, weight="bold")
    label(ax, floor, -0.8, "KL divergence", dx=4, ha="left", color=VIOLET, weight="bold")
    ax.set(xlim=(0, 3.2), ylim=(3.6, -1.1), xticks=[0, 1, 2, 3], xlabel="cross-entropy in bits")
    ax.spines["left"].set_visible(False)
    ax.tick_params("y", length=0, labelcolor=INK)
    return fig


def floor() -> Figure:
    """Two models score several texts that were sampled from the first of them."""
    limit = 2 ** sources.entropy_rate()
    fig, ax = style.figure(
        3.2,
        alt=f"Perplexity so far, over {sources.RUNS} long texts sampled from the toy model. The "
        f"toy's own lines begin on both sides of {limit:.2f} and converge to it. Those of the toy "
        "with a larger alpha converge to a higher value.",
    )
    counts = np.unique(np.geomspace(10, sources.LENGTH, 45).round().astype(int))
    models = [
        (toy.CONFIDENT, "the true model", CYAN_TEXT, -16),
        (toy.UNCERTAIN, "a larger alpha", VIOLET, 16),
    ]
    for alpha, name, colour, dy in models:
        for seed in range(sources.RUNS):
            totals = np.cumsum(pg.surprisal(toy.target_probs(sources.sample(seed), alpha)))
            so_far = 2 ** (totals[counts - 1] / counts)
            ax.plot(counts, so_far, color=colour, lw=1, alpha=0.8)
        label(ax, counts[-1], so_far[-1], name, dy=dy, ha="right", color=colour, weight="bold")
    ax.axhline(limit, ls=DASHED, color=AMBER_TEXT, lw=1.6)
    label(ax, counts[-1], limit, f"bound\n{limit:.2f}", dx=5, ha="left", color=AMBER_TEXT)
    style.log_ticks(ax, "x", [10, 100, 1000, 10000])
    ax.set(xlim=(10, counts[-1]), xlabel="tokens scored", ylabel="perplexity so far")
    return fig


def label_smoothing() -> Figure:
    size, epsilon = len(toy.VOCABULARY), 0.1
    best = 1 - epsilon + epsilon / size
    fig, ax = style.figure(
        3.0,
        alt="Two losses against the observed token's probability. The plain loss falls to 0 at "
        f"probability 1. The smoothed loss is lowest at {best:.2f}, and rises after it.",
    )

    def smoothed(p: float) -> float:
        nats = pg.surprisal([p, *[(1 - p) / (size - 1)] * (size - 1)], base=np.e)
        return float((1 - epsilon) * nats[0] + epsilon * nats.mean())

    probs = np.append(np.linspace(0.25, 0.95, 36), 1 - np.geomspace(0.04, 1e-6, 24))
    ax.plot(probs, pg.surprisal(probs, base=np.e), color=CYAN_TEXT)
    ax.plot(probs, list(map(smoothed, probs)), color=VIOLET)
    ax.plot(best, smoothed(best), "o", ms=9, color=AMBER, mec=PAPER)
    label(ax, best, smoothed(best), f"lowest at {best:.2f}", dx=-6, dy=-15, color=AMBER_TEXT)
    label(ax, 0.5, smoothed(0.5), "smoothed loss", dy=12, ha="left", color=VIOLET, weight="bold")
    label(ax, 0.55, 0.42, "plain loss", ha="right", color=CYAN_TEXT, weight="bold")
    ax.set(xlim=(0.25, 1.01), ylim=(0, 1.6), xticks=[0.25, 0.5, 0.75, 1], yticks=[0, 0.5, 1, 1.5])
    ax.set(xlabel="probability of the observed token", ylabel="loss in nats")
    return fig


def temperatures() -> Figure:
    """The temperature explorer, at rest."""
    at_four = [f"{n.lower()} {tempering.perplexity(t, 4):.1f}" for n, t in tempering.TEXTS.items()]
    fig, ax = style.figure(
        3.2,
        alt="Perplexity against temperature for three sentences. The fluent one is best below 1, "
        f"the others above it. All approach 12; at temperature 4: {', '.join(at_four)}.",
    )
    looks = [(CYAN_TEXT, 2.6, -14), (VIOLET, 0.7, -24), (ROSE, 1.6, 12)]
    for (name, text), (colour, x, dy) in zip(tempering.TEXTS.items(), looks, strict=True):
        curve = [tempering.perplexity(text, t) for t in tempering.TEMPERATURES]
        ax.plot(tempering.TEMPERATURES, curve, color=colour)
        y = tempering.perplexity(text, x)
        label(ax, x, y, name.lower(), dy=dy, ha="left", color=colour, weight="bold")
    size = len(toy.VOCABULARY)
    ax.axhline(size, ls=DOTTED, color=MUTED, lw=1.3)
    label(ax, 4, size, f"V = {size}", dx=5, ha="left", color=MUTED)
    style.log_ticks(ax, "y", [1, 3, 10, 30, 100])
    ax.set(xlim=(0.25, 4), ylim=(1, 100), xticks=[1, 2, 3, 4])
    ax.set(xlabel="temperature T", ylabel="perplexity")
    return fig


def softmax_steps() -> Figure:
    logits = np.array([2.0, 1.0, -1.0])
    columns = {"logit z": logits, "exp(z)": np.exp(logits), "probability": pg.softmax(logits)}
    said = "; ".join(f"{name} {values.round(3).tolist()}" for name, values in columns.items())
    fig, axes = style.figure(2.3, ncols=3, alt=f"Three bar charts over sat, ran and dog: {said}.")
    for ax, (title, values) in zip(axes, columns.items(), strict=True):
        ax.bar(["sat", "ran", "dog"], values, 0.74, color=[AMBER, GREY, GREY])
        for x, value in enumerate(values):
            text = f"{value:g}" if values is logits else f"{value:.2f}"
            label(ax, x, max(value, 0), text.replace("-", "−"), dy=9)
        ax.plot([-0.45, 2.45], [0, 0], color=MUTED, lw=0.8)
        ax.set_title(title, loc="center")
        ax.set(ylim=(-0.55 * values.max(), 1.25 * values.max()), yticks=[])
        ax.margins(x=0.14)
        ax.spines[:].set_visible(False)
        ax.tick_params(length=0, labelcolor=INK)
    return fig


def truncation() -> Figure:
    probs = dict(sorted(toy.distribution("the").items(), key=lambda item: -item[1])[:5])
    top = list(probs.values())[:2]
    kept = [*(p / sum(top) for p in top), 0, 0, 0]
    fig, axes = style.figure(
        2.1,
        ncols=2,
        sharey=True,
        alt=f"The five likeliest words after “the”. The observed token, mat, has "
        f"{probs['mat']:.3f}. When only the top two are kept, it has 0.",
    )
    panels = {"The model": list(probs.values()), "Its top 2": kept}
    for ax, (title, values) in zip(axes, panels.items(), strict=True):
        ax.barh(list(probs), values, 0.74, color=[AMBER if w == "mat" else GREY for w in probs])
        for row, (word, p) in enumerate(zip(probs, values, strict=True)):
            look = {"color": AMBER_TEXT, "weight": "bold"} if word == "mat" else {"color": MUTED}
            label(ax, p, row, f"{p:.3f}" if p else "0", 4, 0, ha="left", **look)
        ax.set(title=title, xlim=(0, 0.75), ylim=(4.6, -0.6), xticks=[])
        ax.spines["bottom"].set_visible(False)
        ax.tick_params(length=0, labelcolor=INK)
    return fig


def intervals() -> Figure:
    """Arithmetic coding of the example's first three tokens."""
    predictions = toy.predictions(" ".join(TOKENS[:3]))
    fig, ax = style.canvas(
        53,
        alt="Three strips, each divided among twelve words. The parts for the, cat and sat are "
        f"kept in turn, which leaves an interval {np.prod(PROBS[:3]):.3f} wide.",
    )
    left, span, low, width = 11, 78, 0.0, 1.0

    def strip(y: float, edges: list[float], kept: int, text: str) -> tuple[float, float]:
        xs = left + span * np.array(edges)
        colours = [AMBER if i == kept else GREY for i in range(len(xs) - 1)]
        ax.bar(xs[:-1], 6, np.diff(xs), y, align="edge", color=colours, ec=PAPER, lw=0.7)
        label(ax, (xs[kept] + xs[kept + 1]) / 2, y + 3, text, color=ON_FILL, weight="bold")
        label(ax, left, y + 3, f"{low:.3f}", dx=-3, ha="right", color=MUTED)
        label(ax, left + span, y + 3, f"{low + width:.3f}", dx=3, ha="left", color=MUTED)
        return xs[kept], xs[kept + 1]

    for row, prediction in enumerate(predictions):
        edges = np.cumsum([0, *toy.distribution(prediction.context).values()]).tolist()
        y, kept = 1 + 15 * row, toy.VOCABULARY.index(prediction.token)
        for start, end in zip(
            strip(y, edges, kept, prediction.token), (left, left + span), strict=True
        ):
            ax.plot([start, end], [y + 6, y + 15], color=AMBER_TEXT, lw=1)
        low, width = low + width * edges[kept], width * prediction.prob
    strip(46, [0, 1], 0, f"width {width:.3f}, or {pg.surprisal(width):.1f} bits")
    return fig
