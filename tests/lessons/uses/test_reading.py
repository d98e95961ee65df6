"""What uses/reading.md says holds in its results."""

import numpy as np

from experiments.estimates import mean
from lessons.uses import reading


def test_every_garden_path_raises_the_main_verbs_surprisal():
    assert min(reading.effects(reading.MAIN_VERB)) > 0
    assert reading.RUN["comma"][0][reading.MAIN_VERB]["word"] == "fell"


def test_every_minimal_pair_is_right_and_a_differing_noun_narrows_the_margin():
    assert reading.right("nouns_match") == reading.right("nouns_differ") == 24
    assert mean(np.subtract(reading.RUN["nouns_match"], reading.RUN["nouns_differ"])).low > 0
