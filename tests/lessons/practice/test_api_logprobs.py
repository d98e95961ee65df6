"""What practice/api-logprobs.md says holds in its results."""

from lessons.practice.api_logprobs import LOGPROBS
from scripts.site import pages


def test_the_api_figure_shows_the_logprobs_that_the_page_types():
    assert f"logs = {LOGPROBS}" in pages.read("practice/api-logprobs.md")
