"""The running example, worked out once for the figures and the prose."""

import math

import perplexity_guide as pg
from perplexity_guide import toy

TEXT, GARBLED = toy.PRESETS[0], toy.PRESETS[2]
TOKENS = toy.tokenize(TEXT)
N = len(TOKENS)
V = len(toy.VOCABULARY)
PROBS = toy.target_probs(TEXT)
PRODUCT = math.prod(PROBS)
BITS: list[float] = pg.surprisal(PROBS).tolist()
TOTAL = sum(BITS)
H = pg.cross_entropy(PROBS)
PPL = pg.perplexity(PROBS)
