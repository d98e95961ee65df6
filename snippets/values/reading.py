"""The recorded results of uses/reading.md."""

import math
from typing import Any

from experiments.uses import reading
from experiments.uses.estimates import mean
from figures.coloured_text import fragment, shaded_pieces

RUN = reading.RUN
EFFECTS = reading.effects(reading.MAIN_VERB)
EFFECT, UNCORRECTED = mean(EFFECTS), mean(reading.effects(reading.MAIN_VERB, "token_bits"))
LARGEST_CORRECTION = max(
    abs(word["bits"] - word["token_bits"])
    for sentence in RUN["comma"] + RUN["no_comma"]
    for word in sentence
)
PAIR_ROWS = [
    (
        name,
        f"{reading.right(condition)}/{len(RUN[condition])}",
        f"{mean([nats / math.log(2) for nats in RUN[condition]]):.1f}",
    )
    for name, condition in [("match in number", "nouns_match"), ("differ", "nouns_differ")]
]


def shaded_words(sentence: list[dict[str, Any]]) -> str:
    return shaded_pieces((f"{word['word']} ", word["bits"]) for word in sentence)


EXAMPLE = RUN["no_comma"][0], RUN["comma"][0]
GARDEN_PATH_LINK = fragment(*(" ".join(word["word"] for word in words) for words in EXAMPLE))
PAIR_LINK = fragment(*RUN["example_pair"])
