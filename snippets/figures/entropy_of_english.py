"""The pictures of the note on the entropy of English."""

import textwrap

from matplotlib.figure import Figure

from experiments.guessing import bounds
from figures import style
from figures.style import AMBER, CYAN_TEXT, DOTTED, MUTED, PANEL, VIOLET, label
from recordings import recording

COLUMNS = 20


def played() -> Figure:
    """The first passage of the game, as the character n-gram played it."""
    passage = recording("guessing")["passages"][0]
    guesses = passage["ngram"]["guesses"]
    lower, upper = bounds(guesses)
    fig, ax = style.canvas(
        62,
        alt=f"The text “{passage['hidden']}”, with the number of guesses under each character. "
        f"{guesses.count(1)} of the {len(guesses)} took one guess.",
    )
    opening = textwrap.fill(passage["opening"] + "…", 48)
    label(ax, 0.5, 1, opening, ha="left", va="top", color=MUTED)
    width = 99 / COLUMNS
    for i, (character, count) in enumerate(zip(passage["hidden"], guesses, strict=True)):
        x, y = 0.5 + width * (i % COLUMNS), 13 + 14 * (i // COLUMNS)
        style.box(ax, x, y, width - 0.5, 6.5, character.strip(), AMBER if count > 1 else PANEL)
        label(ax, x + width / 2 - 0.25, y + 9.7, str(count), color=MUTED)
    result = f"Bounds: {lower:.2f} to {upper:.2f} bits per character"
    label(ax, 0.5, 58.5, result, ha="left", weight="bold")
    return fig


def bias() -> Figure:
    game = recording("guessing")["long_game"]
    lengths = [piece["length"] for piece in game["pieces"]]
    fig, ax = style.figure(
        3.1,
        alt="Both bounds against the length of the game. Short games give lower and more scattered "
        f"values, which approach {game['lower']:.2f} and {game['upper']:.2f} bits in long ones.",
    )
    for name, colour in [("upper", CYAN_TEXT), ("lower", VIOLET)]:
        mean, low, high = (
            [piece[name][key] for piece in game["pieces"]] for key in ("mean", "low", "high")
        )
        ax.fill_between(lengths, low, high, color=colour, alpha=0.16, lw=0)
        ax.plot(lengths, mean, "o-", color=colour)
        ax.plot([lengths[0], lengths[-1]], [game[name]] * 2, ls=DOTTED, color=colour, lw=1.3)
        text = f"{name}\nbound"
        label(ax, lengths[-1], game[name], text, dx=9, ha="left", color=colour, weight="bold")
    style.log_ticks(ax, "x", lengths)
    ax.set(ylim=(0, 3), yticks=range(4), xlabel="characters guessed", ylabel="bits per character")
    return fig
