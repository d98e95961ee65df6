"""Score documents, and keep each one's totals."""

from functools import lru_cache
from typing import Any

import perplexity_guide as pg
from perplexity_guide.api import Records
from perplexity_guide.backends.causal_model import CausalModel

Totals = dict[str, Any]


@lru_cache(maxsize=1)
def load(name: str) -> CausalModel:
    return CausalModel(name, device="cpu")


def totals(tally: pg.Tally) -> Totals:
    """The arguments that make this tally again."""
    nats = round(tally.total_nats, 4)
    return {"total_nats": nats, "tokens": tally.tokens, "bytes": tally.bytes, "words": tally.words}


def scored(records: Records, model: str) -> list[Totals]:
    """Each record is scored alone, after the start token, in float32."""
    return [totals(document) for document in pg.score(records, load(model)).documents]
