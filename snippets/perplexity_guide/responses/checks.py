"""Check a response's tokens against its own text and token counts, whatever its format."""

import math
import re

from perplexity_guide.core.inputs import LOGPROB_ROUNDING
from perplexity_guide.responses.response import Completion, Part, Response, Token

# The most probable of V tokens has a probability of at least 1/V, and no vocabulary is this large.
LOWEST_BEST_LOGPROB = -math.log(10**7)
FEWEST_PLACEHOLDERS = 5  # a model can well be certain of a shorter answer
SPECIAL_TOKEN = re.compile(r"<[^<>]+>|\[[A-Z_/]+\]")  # such as <|im_end|>, </s> or [EOS]
# White space, and the ways in which tokenizers spell it.
WHITE_SPACE = re.compile(r"\s|[ĠĊĉč▁]|<0x0[9AD]>")
# Any other script, and the ways in which servers spell part of a character.
NOT_ASCII = re.compile(r"[^\x00-\x7f]|bytes:|\\x[0-9a-f]{2}|<0x[0-9A-F]{2}>")


def check_logprobs(tokens: list[Token], response: Response) -> None:
    """Refuse values that are not the model's log-probabilities."""
    for token in tokens:
        if token.logprob is None:
            raise ValueError(
                f"the token {token.text!r:.40} has no log-probability; "
                "only a prompt's first may lack one"
            )
        if math.isnan(token.logprob):
            raise ValueError(f"the log-probability of {token.text!r:.40} is NaN")
        if response.speculative and token.logprob == 0 and not token.alternatives:
            raise ValueError(
                "it was generated with speculative decoding, for which llama.cpp writes 0.0 in "
                "place of log-probabilities: ask a server that has no draft model"
            )
    values = [token.logprob for token in tokens] + [token.best_alternative for token in tokens]
    highest = max((value for value in values if value is not None), default=0)
    if highest > LOGPROB_ROUNDING:
        _refuse_logits(f"log-probabilities must be 0 or less, but one is {highest:.6g}")
    if highest < LOWEST_BEST_LOGPROB and all(token.alternatives > 1 for token in tokens):
        _refuse_logits(f"even its most probable tokens have values of {highest:.6g} or less")


def looks_like_placeholders(logprobs: list[float]) -> bool:
    """Whether every value after the first is exactly 0, in more than a few tokens.

    A server may give the first token its real value, and 0 to those that a draft model proposed.
    """
    return len(logprobs) >= FEWEST_PLACEHOLDERS and not any(logprobs[1:])


def _refuse_logits(evidence: str) -> None:
    raise ValueError(
        f"{evidence}. They may be logits, which vLLM returns when its logprobs_mode is "
        "raw_logits or processed_logits: run it with raw_logprobs"
    )


def unlisted_tokens(
    response: Response, completion: Completion, picked: list[Completion], part: Part
) -> int:
    """How many tokens of the part the server counted, and gave no log-probability."""
    everything = list(response.completions.values())
    in_prompt = 0
    if completion.prompt and not completion.echoed and len(everything) == 1:
        in_prompt = _count_unlisted(len(completion.prompt), response.prompt_count)
    if part == "prompt":
        return in_prompt
    in_output = _count_unlisted(len(completion.output), completion.generated_count)
    # A count for the whole response says nothing about one choice of several.
    is_first_of_all = len(picked) == len(everything) and completion is picked[0]
    is_all_echo = completion.echoed and not completion.output  # the prompt's end may be unknown
    if is_first_of_all and completion.generated_count is None and not is_all_echo:
        listed = sum(len(each.output) for each in everything)
        in_output = _count_unlisted(listed, response.generated_count, len(everything))
    return in_output if part == "output" else in_prompt + in_output


def _count_unlisted(listed: int, counted: int | None, completions: int = 1) -> int:
    """How many of the counted tokens are not listed. Listing too many is an error."""
    if counted is None:
        return 0
    if listed > counted + completions:  # each may list a start or end token that is not counted
        raise ValueError(f"it lists {listed} tokens where it counts only {counted}")
    return max(counted - listed, 0)


def matches_text(completion: Completion) -> bool:
    """Whether the tokens spell the text that came with them. An echo's text has the prompt too."""
    prompt, output = completion.prompt, completion.output
    if not _spells(prompt, completion.prompt_text):
        return False
    if not output and not completion.echoed:
        return True
    return _spells(output, completion.text) or _spells(prompt + output, completion.text)


def output_bytes(completion: Completion) -> int | None:
    """The size of an output that matches its text, or None unless every token came with bytes."""
    tokens, text = completion.output, completion.text
    if any(token.utf8 is None for token in tokens):
        return None
    utf8 = b"".join(token.utf8 or b"" for token in _without_special_tokens(tokens, text or ""))
    if text is None or completion.echoed or utf8.decode(errors="replace") == text:
        return len(utf8)
    return len(text.encode(errors="replace"))  # the tokens spell white space in their own way


def _spells(tokens: list[Token], text: str | None) -> bool:
    """Compare all but white space. Without the tokens' bytes, only ASCII can be compared."""
    tokens = _without_special_tokens(tokens, text or "")
    if text is None or any(_is_unnamed(token) for token in tokens):
        return True
    if all(token.utf8 is not None for token in tokens):
        spelled = b"".join(token.utf8 or b"" for token in tokens).decode(errors="replace")
        return WHITE_SPACE.sub("", spelled) == WHITE_SPACE.sub("", text)
    spelled = "".join(token.text or "" for token in tokens)
    return _visible_ascii(spelled) == _visible_ascii(text)


def _visible_ascii(text: str) -> str:
    return WHITE_SPACE.sub("", NOT_ASCII.sub("", text))


def _is_unnamed(token: Token) -> bool:
    return token.text is None or token.text.startswith("token_id:")  # vLLM's spelling of an id


def _without_special_tokens(tokens: list[Token], text: str) -> list[Token]:
    """Drop a start token and an end token, which are listed by name and are not in the text."""
    if tokens and tokens[0].logprob is None and _is_special(tokens[0], text):
        tokens = tokens[1:]
    if tokens and _is_special(tokens[-1], text):
        tokens = tokens[:-1]
    return tokens


def _is_special(token: Token, text: str) -> bool:
    name = token.text or ""
    is_text = text.startswith(name) if token.logprob is None else text.endswith(name)
    return SPECIAL_TOKEN.fullmatch(name) is not None and not is_text
