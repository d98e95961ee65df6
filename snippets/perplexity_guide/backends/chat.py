"""Put a chat into the model's own template, and find the tokens of the turns to score.

Few templates mark the assistant's turns. So the chat is rendered again with one turn replaced by
a placeholder, and whatever changes is that turn's content.
"""

from bisect import bisect_left, bisect_right
from typing import Any

import numpy as np

from perplexity_guide.backends.long_texts import LONGEST_PIECE
from perplexity_guide.backends.protocol import Chat, ChatTokens, Message
from perplexity_guide.sequences import common_prefix_length

PLACEHOLDER = "\ue000placeholder\ue000"  # private-use characters, which no template changes


def special_tokens(tokenizer: Any) -> dict[int, str]:
    """The name of each special token, by id. `<unk>` stands for text, and is not among them."""
    added = getattr(tokenizer, "added_tokens_decoder", {})
    ids = {*tokenizer.all_special_ids, *(i for i, token in added.items() if token.special)}
    names = {i: tokenizer.convert_ids_to_tokens(i) for i in sorted(ids - {None})}
    return {i: name for i, name in names.items() if name.strip("<>[]|").lower() != "unk"}


def tokenize_chat(tokenizer: Any, chat: Chat, special: dict[int, str]) -> ChatTokens:
    """A token that is partly in a scored turn's content is scored."""
    if not tokenizer.chat_template:
        raise ValueError(
            "the model has no chat template: use a model that is tuned for chat, "
            'or write each record out as {"prompt": "...", "completion": "..."}'
        )
    rendered = _render(tokenizer, chat.messages, chat.tools)
    if len(rendered) > LONGEST_PIECE:
        raise ValueError(f"the chat is longer than the limit of {LONGEST_PIECE:,} characters")
    encoded = tokenizer(
        rendered, add_special_tokens=False, return_offsets_mapping=True, verbose=False
    )
    if "offset_mapping" not in encoded:
        raise ValueError("scoring a chat needs a tokenizer that is saved as tokenizer.json")
    ids = encoded["input_ids"]
    starts, stops = zip(*encoded["offset_mapping"], strict=True)

    def end_of_turn(stop: int) -> int:
        """Go on through the special token that follows the content, if there is one."""
        for position in range(stop, len(ids)):
            if ids[position] in special:
                return position + 1
            if rendered[starts[position] : stops[position]].strip():
                break
        return stop

    targets, contents = [], []
    for turn in chat.turns:
        start, stop = _content_span(tokenizer, chat, turn, rendered)
        targets.append(range(bisect_right(stops, start), end_of_turn(bisect_left(starts, stop))))
        content = rendered[start:stop]
        for token in {ids[position] for position in targets[-1]} & special.keys():
            content = content.replace(special[token], "")
        contents.append(content)

    spelled = tokenizer.decode(ids, clean_up_tokenization_spaces=False)
    return ChatTokens(
        np.array(ids, dtype=np.int32),
        lossless=all(content.strip() in spelled for content in contents),
        targets=targets,
        text="".join(contents),
        words=sum(len(content.split()) for content in contents),
        has_start_token=ids[0] == tokenizer.bos_token_id and ids.count(ids[0]) == 1,
    )


def _content_span(tokenizer: Any, chat: Chat, turn: int, rendered: str) -> tuple[int, int]:
    """Where one turn's content, tool calls included, starts and stops in the rendered chat."""
    messages = list(chat.messages)
    messages[turn] = {"role": "assistant", "content": PLACEHOLDER}
    before, *after = _render(tokenizer, messages, chat.tools).split(PLACEHOLDER)
    if len(after) != 1:
        raise ValueError(f"the chat template does not show message {turn + 1} exactly once")
    start = common_prefix_length(before, rendered)
    stop = len(rendered) - common_prefix_length(after[0][::-1], rendered[start:][::-1])
    if start == stop and chat.messages[turn].get("tool_calls"):
        raise ValueError(f"the chat template does not show the tool calls of message {turn + 1}")
    return start, stop


def _render(tokenizer: Any, messages: list[Message], tools: list[Any] | None) -> str:
    try:
        return str(tokenizer.apply_chat_template(messages, tools=tools, tokenize=False))
    except Exception as error:  # a template is a program, and may raise anything
        raise ValueError(f"the model's chat template refuses it: {error!s:.200}") from None
