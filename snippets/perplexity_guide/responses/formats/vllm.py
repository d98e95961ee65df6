"""vLLM's `prompt_logprobs`: at each position, a map that holds the observed token and the top k."""

import math
from typing import Any

from perplexity_guide.responses.fields import Json, as_object, as_whole, get_list, make_token
from perplexity_guide.responses.marker import MARKER
from perplexity_guide.responses.response import Completion, Token


def add_prompt(completion: Completion, choice: Json, data: Json) -> None:
    """Read the prompt's tokens from the choice or, in a chat response, from the top level."""
    holder = data if data.get("prompt_logprobs") else choice
    maps = get_list(holder, "prompt_logprobs")
    ids = [as_whole(each, "a token's id") for each in get_list(holder, "prompt_token_ids")]
    completion.prompt_length = len(maps) or len(ids) or None
    is_echo = completion.output and completion.output[0].logprob is None
    if not maps or (is_echo and not ids):  # the echo shows which token was observed
        return
    if ids and len(ids) != len(maps):
        raise ValueError(f"it has {len(ids)} prompt_token_ids, but {len(maps)} prompt_logprobs")
    completion.prompt = [
        _look_up(candidates, ids[position] if ids else None)
        for position, candidates in enumerate(maps)
    ]


def _look_up(candidates: Any, token_id: int | None) -> Token:
    if candidates is None:
        return Token(None, None, token_id)
    by_id = {
        str(key): as_object(entry, "a token's entry")
        for key, entry in as_object(candidates, "a prompt position").items()
    }
    if token_id is None and len(by_id) != 1:
        raise ValueError(
            "it lists several tokens at a position, and no prompt_token_ids to say which was "
            'observed: ask vLLM again with "return_token_ids": true, or with "prompt_logprobs": 0'
        )
    key = next(iter(by_id)) if token_id is None else str(token_id)
    if key not in by_id:
        raise ValueError(f"prompt token {token_id} is not among its position's entries")
    logprob = by_id[key].get("logprob")
    return make_token(
        by_id[key].get("decoded_token"),
        -math.inf if logprob == MARKER else logprob,  # in vLLM's own field it has one meaning
        int(key) if key.isdecimal() else None,
        alternatives=[entry.get("logprob") for entry in by_id.values()],
    )
