"""The numbers and figures of background/entropy-of-english.md."""

import textwrap

from matplotlib.figure import Figure

from drawing import style
from drawing.style import AMBER, CYAN_TEXT, DOTTED, MUTED, PANEL, VIOLET, label
from experiments.guessing import bounds
from recordings import recording

RECORDED = recording("entropy_of_english")
ORDER = RECORDED["order"]
LONG_GAME = RECORDED["long_game"]
LENGTH = len(RECORDED["passages"][0]["hidden"])
SHORT_GAMES = next(piece for piece in LONG_GAME["pieces"] if piece["length"] == LENGTH)
HEADER = ["Bits per character", *(f"Passage {n + 1}" for n in range(len(RECORDED["passages"])))]


def models() -> list[list[str]]:
    """What the two models make of each passage."""
    passages = RECORDED["passages"]
    games = [bounds(passage["ngram"]["guesses"]) for passage in passages]
    rows = {
        f"{ORDER}-gram, upper bound": [game.upper for game in games],
        f"{ORDER}-gram, lower bound": [game.lower for game in games],
        f"{ORDER}-gram, cross-entropy": [passage["ngram"]["bits"] for passage in passages],
        "GPT-2, cross-entropy": [passage["gpt2_bits"] for passage in passages],
    }
    return [[name, *(f"{bits:.2f}" for bits in row)] for name, row in rows.items()]


COLUMNS = 20


def played() -> Figure:
    """The first passage of the game, as the character n-gram played it."""
    passage = recording("entropy_of_english")["passages"][0]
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
    game = recording("entropy_of_english")["long_game"]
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
