import pytest

from scripts.evidence.record.shared import corpora


def test_passages_begin_sentences_and_do_not_overlap():
    text = " ".join(f"S{n} b c." for n in range(10))
    assert corpora.passages(text, 3, 4) == ["S0 b c. S1", "S3 b c. S4", "S6 b c. S7"]
    assert corpora.passages(text, 5, 6)[1] == "S2 b c. S3 b c."


def test_a_text_that_is_too_short_is_refused():
    with pytest.raises(ValueError, match="too short for 2 passages of 3 words"):
        corpora.passages("One two three. Four five.", 2, 3)


def test_an_address_holds_only_what_was_said():
    text = corpora.address(2021)
    assert text.startswith("Thank you. Thank you.")
    assert [mark for mark in ("pplause", "THE PRESIDENT", "’", "“") if mark in text] == []
