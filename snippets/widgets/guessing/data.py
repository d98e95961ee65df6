"""The game's passages, with each model's recorded cross-entropy on the hidden part."""

from recordings import recording


def data() -> dict[str, object]:
    recorded = recording("entropy_of_english")
    passages = [
        {
            "opening": passage["opening"],
            "hidden": passage["hidden"],
            "models": [
                {"name": f"{recorded['order']}-gram", "bits": passage["ngram"]["bits"]},
                {"name": "GPT-2", "bits": passage["gpt2_bits"]},
            ],
        }
        for passage in recorded["passages"]
    ]
    return {"passages": passages}
