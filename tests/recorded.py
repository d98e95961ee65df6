"""Compare a part of a slow experiment, run afresh, with its recording."""

from pytest import approx

from scripts.evidence.record.shared.tallies import scored

TINY, SMALL, GPT2 = "EleutherAI/pythia-14m", "EleutherAI/pythia-70m", "openai-community/gpt2"


def close(documents):
    return [
        {k: approx(v, rel=1e-3, abs=0.01) if isinstance(v, float) else v for k, v in row.items()}
        for row in documents
    ]


def assert_first_of_each_group(groups, model, kept):
    assert {name: len(group) for name, group in groups.items()} == {n: len(kept[n]) for n in kept}
    fresh = scored([group[0] for group in groups.values()], model)
    assert fresh == close(kept[name][0] for name in groups)
