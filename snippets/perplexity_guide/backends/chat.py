"""Put a chat into the model's own template, and find the tokens of the turns to score."""

import re
from bisect import bisect_left, bisect_right
from typing import Any

import numpy as np

from perplexity_guide.backends.chat_spans import write_chat
from perplexity_guide.backends.chat_template import ChatTemplate
from perplexity_guide.backends.protocol import Chat, ChatTokens


def special_tokens(tokenizer: Any) -> dict[int, str]:
    """The name of each special token, by id. `<unk>` stands for text, and is not among them."""
    added = getattr(tokenizer, "added_tokens_decoder", {})
    ids = {*tokenizer.all_special_ids, *(i for i, token in added.items() if token.special)}
    names = {i: tokenizer.convert_ids_to_tokens(i) for i in sorted(ids - {None})}
    return {i: name for i, name in names.items() if name.strip("<>[]|").lower() != "unk"}


def tokenize_chat(tokenizer: Any, chat: Chat, special: re.Pattern[str]) -> ChatTokens:
    """A token that is partly in a scored turn is scored. `special` matches any special token."""
    text, spans, is_whole = write_chat(ChatTemplate(tokenizer, chat), chat, special)
    encoded = tokenizer(text, add_special_tokens=False, return_offsets_mapping=True, verbose=False)
    if "offset_mapping" not in encoded:
        raise ValueError("scoring a chat needs a tokenizer that is saved as tokenizer.json")
    ids, offsets = encoded["input_ids"], encoded["offset_mapping"]
    targets, done = [], 0
    for span in spans:
        first = max(done, bisect_right(offsets, span.start, key=lambda token: token[1]))
        done = bisect_left(offsets, span.end, key=lambda token: token[0])
        targets.append(range(first, done))

    contents = [special.sub("", text[span.start : span.stop]) for span in spans]
    spelled = (
        tokenizer.decode(ids[target.start : target.stop], clean_up_tokenization_spaces=False)
        for target in targets
    )
    pairs = zip(contents, spelled, strict=True)
    return ChatTokens(
        np.array(ids, dtype=np.int32),
        lossless=is_whole and all(one.strip() in special.sub("", again) for one, again in pairs),
        targets=[target for target in targets if target],
        text="".join(contents),
        words=sum(len(content.split()) for content in contents),
        has_start_token=ids[0] == tokenizer.bos_token_id and ids.count(ids[0]) == 1,
    )
