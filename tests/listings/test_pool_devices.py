"""Two real processes with uneven shards give what one process gives."""

import re

import pytest

from perplexity_guide.backends.causal_model import CausalModel
from perplexity_guide.scoring import score
from scripts.evidence.record.long_texts import run
from tests.tiny_models import TEXT, folder

pytestmark = pytest.mark.models


@pytest.mark.parametrize(
    "documents", [[TEXT[:130], "the sea", TEXT[150:300]], ["the sea"]], ids=["uneven", "one empty"]
)
def test_pooling_across_processes(tmp_path, documents):
    (tmp_path / "text.txt").write_text("\n".join(documents), encoding="utf-8")
    printed = run(tmp_path / "text.txt", folder("gpt2"))
    alone = score(documents, CausalModel(folder("gpt2"))).total
    first, second = map(int, re.findall(r"(\d+) tokens", printed))
    assert first + second == alone.tokens
    assert first > 10 * second
    assert float(printed.split()[-1]) == pytest.approx(alone.perplexity, rel=1e-4)
