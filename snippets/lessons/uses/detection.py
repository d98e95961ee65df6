"""The numbers and figure of uses/detection.md.

A detector that flags every passage whose perplexity is under a threshold.
"""

from statistics import geometric_mean, median

from matplotlib.figure import Figure

from drawing import style
from drawing.dots import dot_rows, threshold_line
from experiments.estimates import proportion, tallies
from recordings import recording

RUN = recording("detection")
HUMAN, SAMPLED = (
    {name: [one.perplexity for one in tallies(documents)] for name, documents in RUN[kind].items()}
    for kind in ("human", "sampled")
)
THRESHOLD = geometric_mean([median(HUMAN["novel"]), median(SAMPLED["0.8"])])


def flagged(perplexities: list[float]) -> int:
    return sum(perplexity < THRESHOLD for perplexity in perplexities)


GROUPS = {
    "*Moby-Dick*": HUMAN["novel"],
    "A speech": HUMAN["speech"],
    "A licence": HUMAN["licence"],
    **{f"GPT-2, T = {temperature}": group for temperature, group in SAMPLED.items()},
}
ROWS = [
    (name, f"{median(group):.0f}", f"{proportion(flagged(group), len(group)):.0%}")
    for name, group in GROUPS.items()
]
FLAGGED = {name: f"{flagged(group)} of {len(group)}" for name, group in (HUMAN | SAMPLED).items()}


def detector() -> Figure:
    human = {f"human: {name}": row for name, row in HUMAN.items()}
    sampled = {f"GPT-2, T = {name}": row for name, row in SAMPLED.items()}
    rows = human | sampled
    said = "; ".join(f"{n}, {flagged(row)} of {len(row)}" for n, row in rows.items())
    fig, ax = style.figure(3.6, alt=f"A dot for each passage's perplexity. Flagged: {said}.")
    dot_rows(ax, rows, violet=list(sampled))
    threshold_line(ax, THRESHOLD, "flagged", "passed")
    style.log_ticks(ax, "x", [1, 3, 10, 30, 100, 300])
    ax.set_xlabel("perplexity under GPT-2")
    return fig
