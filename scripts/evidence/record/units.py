"""One sentence as GPT-2 cuts and scores it, and how many tokens it takes in four languages."""

from typing import Any

MODELS = ["openai-community/gpt2"]

TEXT = "The cat sat on the mat, dreaming of crème brûlée."
LANGUAGES = {
    "English": "The cat sat on the mat.",
    "German": "Die Katze saß auf der Matte.",
    "Greek": "Η γάτα κάθισε στο χαλάκι.",
    "Japanese": "猫がマットの上に座った。",
}


def record() -> dict[str, Any]:
    import torch
    from transformers import AutoModelForCausalLM, AutoTokenizer

    from perplexity_guide.core.logits import target_logprobs

    tokenizer: Any = AutoTokenizer.from_pretrained(MODELS[0])
    model: Any = AutoModelForCausalLM.from_pretrained(MODELS[0])
    ids = tokenizer.encode(TEXT)
    with torch.no_grad():  # after a start token, so that every byte of the text is scored
        logits = model(torch.tensor([[tokenizer.bos_token_id, *ids]])).logits[0, :-1]
    return {
        "text": TEXT,
        "vocabulary_size": len(tokenizer),
        "tokens": [tokenizer.decode([token]) for token in ids],
        "logprobs": target_logprobs(logits, ids).round(4).tolist(),
        "languages": [
            {"language": language, "text": text, "tokens": len(tokenizer.encode(text))}
            for language, text in LANGUAGES.items()
        ],
    }
