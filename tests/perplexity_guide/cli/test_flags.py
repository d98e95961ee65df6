"""A flag has an effect or gets a message. The model is a table."""

import json
from pathlib import Path

import pytest

import perplexity_guide as pg
from perplexity_guide.cli import main, preparing
from perplexity_guide.errors import SettingWarning
from tests.table_model import NAMES, Characters, TableModel

CHAT = {"id": 1, "messages": [{"role": "assistant", "content": "At noon."}]}
SCORING = ["score", "diverge --against table"]


@pytest.fixture
def model(monkeypatch):
    monkeypatch.setattr(Characters, "vocabulary", lambda _: dict(enumerate(NAMES)), raising=False)
    return TableModel()


@pytest.fixture
def run(tmp_path, monkeypatch, capsys, model):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(preparing, "load_model", lambda *_: model)
    Path("text.txt").write_text("Low water is at noon.")
    Path("strings.json").write_text('["Low water"]')
    Path("chats.jsonl").write_text(json.dumps(CHAT))
    Path("mixed.jsonl").write_text(json.dumps(CHAT) + '\n{"text": "Low water"}')
    return lambda command: (main([*command.split(), "--model", "table"]), *capsys.readouterr())


@pytest.mark.parametrize("command", SCORING)
@pytest.mark.parametrize(
    ("plain", "idle", "message"),
    [
        ("text.txt", "--model other", "--model other has no effect, because --model table"),
        ("text.txt --window 8", "--win 4", "--window 4 has no effect"),
        ("text.txt --bos", "--no-bos", "--no-bos has no effect, because --bos"),
        ("text.txt", "--text-key body", '"body" has no effect on plain text'),
        ("text.txt", "--text-key text", '"text" has no effect on plain text'),
        ("strings.json", "--text-key body", '"body" has no effect on plain text'),
        ("chats.jsonl", "--start-token </s>", "start token that was named has no effect"),
        ("chats.jsonl", "--no-bos", "turning start tokens off has no effect"),
        ("chats.jsonl", "--bos", "--bos has no effect"),
    ],
)
def test_a_flag_with_no_effect_gets_one_warning(run, command, plain, idle, message):
    status, out, err = run(f"{command} {idle} {plain}")
    assert (status, out, "") == run(f"{command} {plain}")
    assert (err.count("\n"), message in err) == (1, True)


def test_keep_needs_rows_or_a_page(run):
    assert "--keep has no effect" in run("score chats.jsonl --keep id --output a.json")[2]
    assert run("score chats.jsonl --keep id --html a.html")[2] == ""


@pytest.mark.parametrize(
    "flags",
    [
        "text.txt --model table",
        "mixed.jsonl --start-token </s>",
        "mixed.jsonl --no-bos",
        "chats.jsonl --no-bos --window 8 --stride 8",
    ],
)
def test_a_flag_that_does_what_it_says_gets_none(run, flags):
    assert run(f"score {flags}")[::2] == (0, "")


def test_an_empty_value_is_refused(capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["score", "missing.jsonl", "--model", "table", "--text-key", ""])
    assert "--text-key: its value is empty" in capsys.readouterr().err


def test_every_command_warns_of_a_repeated_flag(capsys):
    main(["logprobs", "missing.json", "--part", "prompt", "--part", "output"])
    assert "--part prompt has no effect" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("record", "setting"),
    [(CHAT, {"start_token": "</s>"}), (CHAT, {"bos": False}), ("Low water", {"text_key": "body"})],
)
def test_the_library_warns_of_the_same_settings(model, record, setting):
    with pytest.warns(SettingWarning, match="has no effect"):
        pg.score([record], model, **setting)


@pytest.mark.parametrize("command", SCORING)
def test_a_chat_that_the_template_refuses_stops_the_run_before_any_score(run, model, command):
    class NoChats(Characters):
        def tokenize_chat(self, chat):
            raise ValueError("the template refuses it")

    model.tokenization = NoChats()
    texts = (json.dumps({"text": "tide " * 40}) + "\n") * 5000
    Path("late.jsonl").write_text(texts + json.dumps(CHAT))
    model.logprobs = model.distributions = lambda *_: pytest.fail("a record was scored")
    status, _, err = run(f"{command} late.jsonl")
    assert (status, "record 5001: the template refuses it" in err) == (1, True)
