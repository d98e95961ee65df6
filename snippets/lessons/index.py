"""The numbers and figure of index.md."""

from matplotlib.figure import Figure

from drawing.bars import probs_and_bits
from widgets.bars import data
from widgets.sentence.data import EXAMPLES

SENTENCE = EXAMPLES["Surprising"]


def four_tokens() -> Figure:
    return probs_and_bits(data.TOKENS, data.PROBS)
