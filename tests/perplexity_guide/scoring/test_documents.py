import pytest

from perplexity_guide.scoring.documents import split_documents


def test_whole_keeps_every_character():
    assert split_documents("\n a\n\n\nb \n") == ["\n a\n\n\nb \n"]


def test_lines_drops_newlines_and_blank_lines_and_nothing_else():
    text = "\n a \n \t\nb\u2028c\x0cd\n\n"
    assert split_documents(text, "lines") == [" a ", "b\u2028c\x0cd"]


def test_jsonl_reads_the_key_text_and_skips_blanks():
    text = '\n{"text": "a\u2028b\\n", "id": 1}\n \n{"text": ""}\n{"id": 2, "text": "\\u732b"}'
    assert split_documents(text, "jsonl") == ["a\u2028b\n", "猫"]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("plain words", "line 3 is not valid JSON"),
        ('{"text": "cut off', "line 3 is not valid JSON"),
        ("[" * 100_000, "line 3 is not valid JSON"),
        ('[{"text": "a"}]', "line 3 is not a JSON object"),
        ('{"content": "a"}', r"line 3 has no key \"text\"; its keys are \['content'\]"),
        ('{"text": ["a"]}', "line 3 must be a string"),
        ('{"text": "\\ud83d"}', "line 3 holds half of a surrogate pair"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_record_is_named_by_its_line(line, message):
    with pytest.raises(ValueError, match=message):
        split_documents('{"text": "fine"}\n\n' + line, "jsonl")


def test_nothing_to_score_and_unknown_modes_are_refused():
    with pytest.raises(ValueError, match="every document is blank"):
        split_documents('{"text": " "}', "jsonl")
    with pytest.raises(ValueError, match="one of whole, lines, jsonl"):
        split_documents("a", "paragraphs")
