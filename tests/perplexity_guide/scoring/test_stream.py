"""Scoring on a table of probabilities, held to a reference that takes one token at a time."""

import hashlib
import itertools
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

import perplexity_guide as pg
from perplexity_guide.scoring import batching, totals
from tests.table_model import END, START, TableModel

MODEL = TableModel()
TEXT = "The tide goes out twice a day, and the harbour dries to its wall."
texts = st.text("ab c\n", min_size=1, max_size=40).filter(str.strip)


def turn(role, content, **more):
    return {"role": role, "content": content, **more}


def reference(ids, positions, window, stride, prefix):
    """Each position's log-probability in the earliest window that holds it."""
    found = {}
    for position in positions:
        start = 0
        while start + window - len(prefix) <= position:
            start += stride
        if context := prefix + ids[start:position]:
            found[position] = MODEL.after(context)[ids[position]]
    return found


@st.composite
def settings(draw):
    window, bos = draw(st.integers(2, 12)), draw(st.booleans())
    stride, size = draw(st.integers(1, window - bos)), draw(st.sampled_from([None, 1, 3]))
    return {"window": window, "stride": stride, "bos": bos, "batch_size": size}


def scores_by_place(records, options):
    tokens = pg.score_tokens(records, MODEL, **options)
    return [((token.document, token.position), token.logprob) for token in tokens]


@given(st.lists(st.tuples(st.text("xy", max_size=20), texts), min_size=1, max_size=4), settings())
def test_completions_agree_with_the_reference_in_the_order_of_the_input(pairs, options):
    expected, prefix = [], [START] if options["bos"] else []
    for document, (prompt, completion) in enumerate(pairs):
        ids = list((prompt + completion).encode())
        targets = range(len(prompt), len(ids))
        found = reference(ids, targets, options["window"], options["stride"], prefix)
        expected += [((document, position), logprob) for position, logprob in found.items()]
    records = [{"prompt": prompt, "completion": completion} for prompt, completion in pairs]
    assert scores_by_place(records, options) == expected
    if expected:
        report = pg.score(records, MODEL, **options)
        assert report.total.total_nats == pytest.approx(-sum(logprob for _, logprob in expected))
        assert report.total.bytes == sum(len(completion) for _, completion in pairs)
        assert report.unscored_tokens == report.total.bytes - len(expected)


@given(st.lists(texts, min_size=2, max_size=5), settings())
def test_a_chat_scores_each_answer_and_its_end_token_with_no_start_token(contents, options):
    messages = list(map(turn, itertools.cycle(["user", "assistant"]), contents))
    ids, targets = [], []
    for message in messages:
        ids += [*f"{message['role']}:{message['content']}".encode(), END]
        if message["role"] == "assistant":
            targets += range(len(ids) - len(message["content"]) - 1, len(ids))
    expected = reference(ids, targets, options["window"], options["stride"], [])
    found = scores_by_place([{"messages": messages}], options)
    assert found == [((0, position), logprob) for position, logprob in expected.items()]


def test_a_chats_report_counts_the_answers_alone():
    messages = [
        turn("user", "Hi"),
        turn("assistant", "a b"),
        turn("user", "?"),
        turn("assistant", "c"),
    ]
    report = pg.score([{"messages": messages}], MODEL)
    assert (report.total.tokens, report.total.bytes, report.total.words) == (6, 4, 3)
    assert (report.protocol.scored, report.protocol.bos) == ("assistant", False)
    assert sum(window.tally.tokens for window in report.windows) == 6
    last_alone = pg.score([{"prompt": messages[:3], "completion": messages[3:]}], MODEL)
    messages[1]["weight"] = 0
    assert last_alone.total == pg.score([{"messages": messages}], MODEL).total
    assert last_alone.total.tokens == 2


def test_white_space_that_ends_a_prompt_is_scored_with_the_completion():
    moved, given = (
        pg.score([{"prompt": prompt, "completion": completion}], MODEL).total
        for prompt, completion in [("is ", "Paris"), ("is", " Paris")]
    )
    assert moved == given
    assert (moved.tokens, moved.bytes, moved.words) == (6, 6, 1)


def test_blank_records_are_counted_and_the_others_keep_their_numbers():
    records = ["a", " ", {"text": None}, {"messages": [turn("user", "Hi")]}, {"text": "b"}, ""]
    report = pg.score(records, MODEL)
    assert (report.records, report.skipped_records) == ([1, 5], 4)
    assert [window.document for window in report.windows] == [0, 1]
    assert [token.document for token in pg.score_tokens(records, MODEL)] == [0, 4]
    assert [token.record for token in pg.score_tokens(records, MODEL)] == report.records
    assert [word.record for word in pg.score_words(records, MODEL)] == report.records


def test_the_hashes_tell_which_part_of_a_text_was_scored():
    records = [
        "abc",
        {"prompt": "a", "completion": "bc"},
        {"prompt": "x", "completion": "bc"},
        "bc",
    ]
    protocols = [pg.score([record], MODEL).protocol for record in records]
    assert len({protocol.text_sha256 for protocol in protocols}) == 4
    assert len({protocol.tokenizer_sha256 for protocol in protocols}) == 4
    released = hashlib.sha256(b"a\0\0\0b\0\0\0c\0\0\0\xff\xff\xff\xff").hexdigest()
    assert protocols[0].tokenizer_sha256 == released
    assert pg.score(records, MODEL).protocol.scored == "mixed"


def test_the_hash_is_sha256_and_sees_where_documents_end():
    def text_hash(texts):
        return pg.score(texts, MODEL).protocol.text_sha256

    assert text_hash(["né\n", "b"]) == hashlib.sha256(b"n\xc3\xa9\n\xffb").hexdigest()
    splits = (["ab"], ["a", "b"], ["a\nb"], ["b", "a"], ["a\xffb"])
    assert len(set(map(text_hash, splits))) == len(splits)


def test_a_named_start_token_opens_every_window():
    model = TableModel()
    report = pg.score([TEXT], model, window=8, start_token="</s>")
    assert report.protocol.start_token == "</s>"
    assert {row[0] for batch in model.batches for row in batch} == {END}


def test_records_are_read_only_as_they_are_needed(monkeypatch):
    monkeypatch.setattr(batching, "POOL_TOKENS", 100)
    endless = map(str, itertools.count(1000))
    assert len(list(itertools.islice(pg.score_tokens(endless, MODEL), 400))) == 400
    assert next(endless) == "1100"


def test_a_long_text_comes_a_batch_at_a_time():
    model = TableModel()
    next(pg.score_tokens([TEXT * 50], model, batch_size=2))
    assert list(map(len, model.batches)) == [2]


def test_the_default_batch_holds_more_short_windows_than_long_ones(monkeypatch):
    monkeypatch.setattr(batching, "CPU_BATCH_TOKENS", 40)
    model = TableModel()
    report = pg.score(["ab", "c" * 20] * 6, model)
    assert list(map(len, model.batches)) == [2, 2, 2, 6]
    assert report.protocol.batch_size == 6


def test_a_lone_token_needs_the_start_token():
    assert pg.score(["a"], MODEL).total.tokens == 1
    assert [d.tokens for d in pg.score(["a", "ab"], MODEL, bos=False).documents] == [0, 1]
    with pytest.raises(ValueError, match=r"no token to score.*bos=True"):
        pg.score(["a"], MODEL, bos=False)


def test_no_report_is_made_that_could_not_be_read(monkeypatch):
    monkeypatch.setattr(totals, "MOST_WINDOWS", 3)
    with pytest.raises(ValueError, match="at most 3 windows"):
        pg.score(list("abcd"), MODEL)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"window": 33}, "beyond the context.*window=32"),
        ({"window": 1}, "2 tokens or more"),
        ({"window": 8, "stride": 8}, "stride=7 or bos=False"),
        ({"window": 8, "stride": 9}, "stride=7"),
        ({"window": 8, "stride": 9, "bos": False}, "stride=8"),
        ({"stride": 0}, "at least 1"),
        ({"batch_size": 0}, "1 or more"),
        ({"start_token": "<s>", "bos": False}, "turned off"),
        ({"dtype": "float16"}, "this one is loaded"),
        ({"tokenizer": object()}, "goes with a model in memory"),
    ],
)
def test_bad_settings_name_the_fix(options, message):
    with pytest.raises(ValueError, match=message):
        pg.score([TEXT], MODEL, **options)


def test_a_misspelled_option_is_refused():
    with pytest.raises(TypeError, match="batchsize"):
        pg.score([TEXT], MODEL, batchsize=2)


class DataFrame(list):
    columns = ("text",)


@pytest.mark.parametrize("records", [TEXT, {"text": TEXT}, DataFrame(["text"]), [], [" "]])
def test_letters_column_names_and_nothing_are_not_scored(records):
    with pytest.raises(ValueError, match=r"must be a list|no token to score"):
        pg.score(records, MODEL)


def test_scoring_runs_without_torch():
    program = (
        "import sys; sys.modules['torch'] = sys.modules['transformers'] = None\n"
        "import perplexity_guide as pg; from tests.table_model import TableModel\n"
        "print(pg.score(['abc'], TableModel()).total.tokens); pg.score(['abc'], 'gpt2')"
    )
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert done.stdout == "3\n"
    assert "from the extra [models]" in done.stderr
