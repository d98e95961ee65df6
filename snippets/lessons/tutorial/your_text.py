"""The numbers of tutorial/your-text.md."""

import html
from typing import Any

from drawing import coloured_text
from recordings import recording
from widgets.your_text.data import OPTIONS, examples

RECORDED = recording("your_text")
LARGER = recording("your_text_larger")
MODELS = dict(zip(LARGER, ["Pythia-14M", "Pythia-70M", "GPT-2"], strict=True))

GPT2_MILLIONS = LARGER["openai-community/gpt2"]["parameters"] / 1e6
COMMAND = "perplexity-guide score text.txt " + OPTIONS.replace("--", "\\\n  --")

ARE, IS = (coloured_text.tally(scored) for scored in RECORDED["agreement"])
ENGLISH, JAPANESE = (coloured_text.tally(scored) for scored in RECORDED["language"])


def printed_examples() -> str:
    """Every example as Markdown that needs no script."""
    blocks = [coloured_text.legend()]
    for example in examples():
        blocks.append(f"**{example['title']}.** {html.escape(example['note'])}")
        for scored in example["texts"]:
            blocks += [coloured_text.shaded(scored), _figures(scored)]
    return "\n\n".join(blocks)


def _figures(scored: dict[str, Any]) -> str:
    tally = coloured_text.tally(scored)
    return (
        f"<small>Perplexity {tally.perplexity:,.2f}, over {tally.tokens} tokens; "
        f"{tally.bits_per_byte:.2f} bits per byte.</small>"
    )


def larger_rows() -> list[list[str]]:
    """Each model's bits per byte on each example's first text."""
    rows = []
    for name, example in zip(RECORDED, examples(), strict=True):
        if name not in ("shuffled", "language"):  # whose titles describe their second text
            figures = (found["examples"][name]["bits_per_byte"] for found in LARGER.values())
            rows.append([example["title"], *(f"{figure:.2f}" for figure in figures)])
    return rows


def perplexities(example: str) -> list[float]:
    """The perplexity of an example's first text under each model."""
    return [found["examples"][example]["perplexity"] for found in LARGER.values()]
