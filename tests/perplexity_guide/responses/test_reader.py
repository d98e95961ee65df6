"""The layouts in which responses are saved."""

import json

import pytest

from perplexity_guide.responses import parse
from tests.api_responses import entries


@pytest.mark.parametrize(
    "layout",
    [
        "{0}\n{0}\n",
        "\n{0}\r\n\r\n  \n{0}",
        "[{0}, {0}]",
        "{1}\n{1}",
        "{0}{0}",
        ": ping\n\ndata: {0}\n\ndata:{0}\n\ndata: [DONE]\n\n",
    ],
)
def test_every_layout_of_a_file_gives_the_same_responses(layout):
    response = {"logprobs": entries(("data: [DONE]\u2028猫", -1))}
    compact, indented = json.dumps(response, ensure_ascii=False), json.dumps(response, indent=2)
    assert parse(layout.format(compact, indented)) == [response, response]


@pytest.mark.parametrize(
    ("text", "cause"),
    [('{"a": 1}\n{"a": ', "line 2"), ("{'a': None}", "not JSON"), ("[" * 10**5, "too deeply")],
    ids=["cut short", "python", "nested"],
)
def test_broken_json_is_refused(text, cause):
    with pytest.raises(ValueError, match=cause):
        parse(text)
